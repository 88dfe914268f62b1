<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: vertex fetch and draw commands. -->
<genxml name="Gen9" gen="9">

  <!-- ==== Vertex fetch ==== -->

  <instruction name="3DSTATE_VERTEX_BUFFERS" opcode="0x7808" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VERTEX_ELEMENTS" opcode="0x7809" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_INDEX_BUFFER" opcode="0x780a" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VF" opcode="0x780c" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VF_TOPOLOGY" opcode="0x784b" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VF_INSTANCING" opcode="0x7849" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VF_SGVS" opcode="0x784a" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VF_STATISTICS" opcode="0x680b" length="1" engine="render" partial="true"/>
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
</genxml>
