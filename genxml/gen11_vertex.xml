<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: vertex fetch and draw commands, where they differ from gen9_vertex.xml. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_vertex.xml"/>

  <instruction name="3DSTATE_VF" opcode="0x780c" length="2" length_bits="8" engine="render">
    <field dword="0" bits="11:11" name="VertexID Offset Enable" type="bool"/>
    <field dword="0" bits="10:10" name="Sequential Draw Cut Index Enable" type="bool"/>
    <field dword="0" bits="9:9" name="Component Packing Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Indexed Draw Cut Index Enable" type="bool"/>
    <field dword="1" bits="31:0" name="Cut Index" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_VF_SGVS_2" opcode="0x7856" length="3" length_bits="8" engine="render">
    <field dword="1" bits="15:15" name="XP0 Enable" type="bool"/>
    <field dword="1" bits="14:13" name="XP0 Component Number" type="COMPONENT_NUMBER"/>
    <field dword="1" bits="5:0" name="XP0 Element Offset" type="uint"/>
    <field dword="1" bits="12:12" name="XP0 Source Select" type="uint">
      <value value="0" name="XP0_PARAMETER"/>
      <value value="1" name="VERTEX_LOCATION"/>
    </field>
    <field dword="1" bits="31:31" name="XP1 Enable" type="bool"/>
    <field dword="1" bits="30:29" name="XP1 Component Number" type="COMPONENT_NUMBER"/>
    <field dword="1" bits="21:16" name="XP1 Element Offset" type="uint"/>
    <field dword="1" bits="28:28" name="XP1 Source Select" type="uint">
      <value value="0" name="XP1_PARAMETER"/>
      <value value="1" name="Starting Instance Location"/>
    </field>
    <field dword="2" bits="15:15" name="XP2 Enable" type="bool"/>
    <field dword="2" bits="14:13" name="XP2 Component Number" type="COMPONENT_NUMBER"/>
    <field dword="2" bits="5:0" name="XP2 Element Offset" type="uint"/>
  </instruction>

  <instruction name="3DPRIMITIVE" opcode="0x7b00" length="7" length_bits="8" engine="render">
    <field dword="0" bits="11:11" name="Extended Parameters Present" type="bool"/>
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

  <!-- The same opcode as 3DPRIMITIVE, with bit 11 set and three more dwords. -->
  <instruction name="3DPRIMITIVE_EXTENDED" opcode="0x7b00" length="10" length_bits="8" engine="render">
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
</genxml>
