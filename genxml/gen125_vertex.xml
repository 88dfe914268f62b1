<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: vertex fetch and draw commands, where they differ from gen12_vertex.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_vertex.xml"/>

  <instruction name="3DSTATE_VF" opcode="0x780c" length="2" length_bits="8" engine="render">
    <field dword="0" bits="12:12" name="Geometry Distribution Enable" type="bool"/>
    <field dword="0" bits="11:11" name="VertexID Offset Enable" type="bool"/>
    <field dword="0" bits="10:10" name="Sequential Draw Cut Index Enable" type="bool"/>
    <field dword="0" bits="9:9" name="Component Packing Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Indexed Draw Cut Index Enable" type="bool"/>
    <field dword="1" bits="31:0" name="Cut Index" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_VF_SGVS_2" opcode="0x7856" length="3" length_bits="8" engine="render">
    <field dword="1" bits="15:15" name="XP0 Enable" type="uint"/>
    <field dword="1" bits="14:13" name="XP0 Component Number" type="COMPONENT_NUMBER"/>
    <field dword="1" bits="5:0" name="XP0 Element Offset" type="uint"/>
    <field dword="1" bits="12:12" name="XP0 Source Select" type="uint">
      <value value="0" name="XP0_PARAMETER"/>
      <value value="1" name="VERTEX_LOCATION"/>
    </field>
    <field dword="1" bits="31:31" name="XP1 Enable" type="uint"/>
    <field dword="1" bits="30:29" name="XP1 Component Number" type="COMPONENT_NUMBER"/>
    <field dword="1" bits="21:16" name="XP1 Element Offset" type="uint"/>
    <field dword="1" bits="28:28" name="XP1 Source Select" type="uint">
      <value value="0" name="XP1_PARAMETER"/>
      <value value="1" name="Starting Instance Location"/>
    </field>
    <field dword="2" bits="15:15" name="XP2 Enable" type="uint"/>
    <field dword="2" bits="14:13" name="XP2 Component Number" type="COMPONENT_NUMBER"/>
    <field dword="2" bits="5:0" name="XP2 Element Offset" type="uint"/>
  </instruction>

  <!-- How a draw is shared among the geometry pipelines. -->
  <instruction name="3DSTATE_VFG" opcode="0x7857" length="4" length_bits="8" engine="render">
    <field dword="1" bits="4:4" name="Distribution Mode" type="uint">
      <value value="0" name="RR_STRICT"/>
      <value value="1" name="RR_FREE"/>
    </field>
    <field dword="1" bits="3:3" name="List Cut Index Enable" type="bool"/>
    <field dword="1" bits="2:2" name="Granularity Threshold Disable" type="bool"/>
    <field dword="1" bits="1:0" name="Distribution Granularity" type="uint">
      <value value="0" name="Batch Level Granularity"/>
      <value value="1" name="Instance Level Granularity"/>
      <value value="2" name="Draw Level Granularity"/>
    </field>
    <field dword="2" bits="26:24" name="List N Batch Size Scale" type="uint"/>
    <field dword="2" bits="18:16" name="List 3 Batch Size Scale" type="uint"/>
    <field dword="2" bits="10:8" name="List 2 Batch Size Scale" type="uint"/>
    <field dword="2" bits="2:0" name="List 1 Batch Size Scale" type="uint"/>
    <field dword="3" bits="20:16" name="Patch Batch Size Multiplier" type="uint"/>
    <field dword="3" bits="10:8" name="Patch Batch Size Scale" type="uint"/>
    <field dword="3" bits="2:0" name="Strip Batch Size Scale" type="uint"/>
  </instruction>

  <instruction name="3DPRIMITIVE" opcode="0x7b00" length="7" length_bits="8" engine="render">
    <field dword="0" bits="13:13" name="TBIMR Enable" type="uint"/>
    <field dword="0" bits="11:11" name="Extended Parameters Present" type="uint"/>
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
    <field dword="7" bits="31:0" name="Extended Parameter 0" type="uint"/>
    <field dword="8" bits="31:0" name="Extended Parameter 1" type="uint"/>
    <field dword="9" bits="31:0" name="Extended Parameter 2" type="uint"/>
  </instruction>

  <instruction name="3DPRIMITIVE_EXTENDED" opcode="0x7b00" length="10" length_bits="8" engine="render">
    <field dword="0" bits="13:13" name="TBIMR Enable" type="uint"/>
    <field dword="0" bits="11:11" name="Extended Parameters Present" type="bool" default="1"/>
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
    <field dword="7" bits="31:0" name="Extended Parameter 0" type="uint"/>
    <field dword="8" bits="31:0" name="Extended Parameter 1" type="uint"/>
    <field dword="9" bits="31:0" name="Extended Parameter 2" type="uint"/>
  </instruction>

  <instruction name="3DMESH_1D" opcode="0x7b01" length="3" length_bits="8" engine="render">
    <field dword="0" bits="14:14" name="Extended Parameter 0 Present" type="uint"/>
    <field dword="0" bits="13:13" name="TBIMR Enabled" type="uint"/>
    <field dword="0" bits="10:10" name="Indirect Parameter Enable" type="bool"/>
    <field dword="0" bits="9:9" name="UAV Coherency Required" type="bool"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="31:0" name="ThreadGroup Count X" type="uint"/>
    <field dword="2" bits="31:0" name="Starting ThreadGroup ID X" type="uint"/>
    <field dword="3" bits="31:0" name="Extended Parameter 0 (XP0)" type="uint"/>
  </instruction>

  <instruction name="3DMESH_3D" opcode="0x7b02" length="4" length_bits="8" engine="render">
    <field dword="0" bits="14:14" name="Extended Parameter 0 Present" type="uint"/>
    <field dword="0" bits="13:13" name="TBIMR Enabled" type="uint"/>
    <field dword="0" bits="10:10" name="Indirect Parameter Enable" type="bool"/>
    <field dword="0" bits="9:9" name="UAV Coherency Required" type="bool"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="31:0" name="ThreadGroup Count X" type="uint"/>
    <field dword="2" bits="31:0" name="ThreadGroup Count Y" type="uint"/>
    <field dword="3" bits="31:0" name="ThreadGroup Count Z" type="uint"/>
    <field dword="4" bits="31:0" name="Extended Parameter 0 (XP0)" type="uint"/>
  </instruction>

  <instruction name="EXECUTE_INDIRECT_DRAW" opcode="0x7c00" length="6" length_bits="8" engine="render">
    <field dword="0" bits="15:12" name="MOCS" type="uint"/>
    <field dword="0" bits="11:10" name="Argument Format" type="uint">
      <value value="0" name="DRAW"/>
      <value value="1" name="DRAWINDEXED"/>
      <value value="2" name="MESH_3D"/>
      <value value="3" name="MESH_1D"/>
    </field>
    <field dword="0" bits="9:9" name="TBIMR Enabled" type="uint"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="31:0" name="Max Count" type="uint"/>
    <field dword="2" bits="63:2" name="Count Buffer Address" type="address"/>
    <field dword="2" bits="0:0" name="Count Buffer Indirect Enable" type="bool"/>
    <field dword="4" bits="63:2" name="Argument Buffer Start Address" type="address"/>
  </instruction>
</genxml>
