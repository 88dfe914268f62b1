<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: vertex fetch and draw commands. -->
<genxml name="Gen9" gen="9">

  <!-- ==== Vertex fetch ==== -->

  <instruction name="3DSTATE_VERTEX_BUFFERS" opcode="0x7808" length_bits="8" engine="render">
    <group dword="1" count="0" size="128">
      <field dword="0" bits="127:0" name="Vertex Buffer State" type="VERTEX_BUFFER_STATE"/>
    </group>
  </instruction>

  <instruction name="3DSTATE_VERTEX_ELEMENTS" opcode="0x7809" length_bits="8" engine="render">
    <group dword="1" count="0" size="64">
      <field dword="0" bits="63:0" name="Element" type="VERTEX_ELEMENT_STATE"/>
    </group>
  </instruction>

  <instruction name="3DSTATE_INDEX_BUFFER" opcode="0x780a" length="5" length_bits="8" engine="render">
    <field dword="1" bits="9:8" name="Index Format" type="uint">
      <value value="0" name="BYTE"/>
      <value value="1" name="WORD"/>
      <value value="2" name="DWORD"/>
    </field>
    <field dword="1" bits="6:0" name="MOCS" type="uint"/>
    <field dword="2" bits="63:0" name="Buffer Starting Address" type="address"/>
    <field dword="4" bits="31:0" name="Buffer Size" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_VF" opcode="0x780c" length="2" length_bits="8" engine="render">
    <field dword="0" bits="10:10" name="Sequential Draw Cut Index Enable" type="bool"/>
    <field dword="0" bits="9:9" name="Component Packing Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Indexed Draw Cut Index Enable" type="bool"/>
    <field dword="1" bits="31:0" name="Cut Index" type="uint"/>
  </instruction>

  <!-- This topology is the one in force: the draw's own field is ignored. -->
  <instruction name="3DSTATE_VF_TOPOLOGY" opcode="0x784b" length="2" length_bits="8" engine="render">
    <field dword="1" bits="5:0" name="Primitive Topology Type" type="3D_Prim_Topo_Type"/>
  </instruction>

  <instruction name="3DSTATE_VF_INSTANCING" opcode="0x7849" length="3" length_bits="8" engine="render">
    <field dword="1" bits="8:8" name="Instancing Enable" type="bool"/>
    <field dword="1" bits="5:0" name="Vertex Element Index" type="uint"/>
    <field dword="2" bits="31:0" name="Instance Data Step Rate" type="uint"/>
  </instruction>

  <!-- Where system-generated values go among the vertex elements. -->
  <instruction name="3DSTATE_VF_SGVS" opcode="0x784a" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="InstanceID Enable" type="bool"/>
    <field dword="1" bits="30:29" name="InstanceID Component Number" type="COMPONENT_NUMBER"/>
    <field dword="1" bits="21:16" name="InstanceID Element Offset" type="uint"/>
    <field dword="1" bits="15:15" name="VertexID Enable" type="bool"/>
    <field dword="1" bits="14:13" name="VertexID Component Number" type="COMPONENT_NUMBER"/>
    <field dword="1" bits="5:0" name="VertexID Element Offset" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_VF_STATISTICS" opcode="0x680b" length="1" engine="render">
    <field dword="0" bits="0:0" name="Statistics Enable" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_VF_COMPONENT_PACKING" opcode="0x7855" length="5" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Draws ==== -->

  <!-- RANDOM access is an indexed draw. -->
  <instruction name="3DPRIMITIVE" opcode="0x7b00" length="7" length_bits="8" engine="render">
    <field dword="0" bits="10:10" name="Indirect Parameter Enable" type="bool"/>
    <field dword="0" bits="9:9" name="UAV Coherency Required" type="bool"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="9:9" name="End Offset Enable" type="bool"/>
    <field dword="1" bits="8:8" name="Vertex Access Type" type="VERTEX_ACCESS"/>
    <field dword="1" bits="5:0" name="Primitive Topology Type" type="3D_Prim_Topo_Type"/>
    <field dword="2" bits="31:0" name="Vertex Count Per Instance" type="uint"/>
    <field dword="3" bits="31:0" name="Start Vertex Location" type="uint"/>
    <field dword="4" bits="31:0" name="Instance Count" type="uint"/>
    <field dword="5" bits="31:0" name="Start Instance Location" type="uint"/>
    <field dword="6" bits="31:0" name="Base Vertex Location" type="int"/>
  </instruction>

  <!-- ==== Buffers and elements ==== -->

  <struct name="VERTEX_BUFFER_STATE" length="4">
    <field dword="0" bits="31:26" name="Vertex Buffer Index" type="uint"/>
    <field dword="0" bits="22:16" name="MOCS" type="uint"/>
    <field dword="0" bits="14:14" name="Address Modify Enable" type="bool"/>
    <field dword="0" bits="13:13" name="Null Vertex Buffer" type="bool"/>
    <field dword="0" bits="11:0" name="Buffer Pitch" type="uint"/>
    <field dword="1" bits="63:0" name="Buffer Starting Address" type="address"/>
    <field dword="3" bits="31:0" name="Buffer Size" type="uint"/>
  </struct>

  <enum name="3D_Vertex_Component_Control">
    <value value="0" name="NOSTORE"/>
    <value value="1" name="STORE_SRC"/>
    <value value="2" name="STORE_0"/>
    <value value="3" name="STORE_1_FP"/>
    <value value="4" name="STORE_1_INT"/>
    <value value="7" name="STORE_PID"/>
  </enum>

  <enum name="COMPONENT_NUMBER">
    <value value="0" name="COMP_0"/>
    <value value="1" name="COMP_1"/>
    <value value="2" name="COMP_2"/>
    <value value="3" name="COMP_3"/>
  </enum>

  <struct name="VERTEX_ELEMENT_STATE" length="2">
    <field dword="0" bits="31:26" name="Vertex Buffer Index" type="uint"/>
    <field dword="0" bits="25:25" name="Valid" type="bool"/>
    <field dword="0" bits="24:16" name="Source Element Format" type="uint"/>
    <field dword="0" bits="15:15" name="Edge Flag Enable" type="bool"/>
    <field dword="0" bits="11:0" name="Source Element Offset" type="uint"/>
    <field dword="1" bits="30:28" name="Component 0 Control" type="3D_Vertex_Component_Control"/>
    <field dword="1" bits="26:24" name="Component 1 Control" type="3D_Vertex_Component_Control"/>
    <field dword="1" bits="22:20" name="Component 2 Control" type="3D_Vertex_Component_Control"/>
    <field dword="1" bits="18:16" name="Component 3 Control" type="3D_Vertex_Component_Control"/>
  </struct>
</genxml>
