<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: vertex fetch and draw commands, where they differ from gen12_vertex.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_vertex.xml"/>

  <instruction name="3DSTATE_VFG" opcode="0x7857" length="4" length_bits="8" engine="render" partial="true"/>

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

  <instruction name="3DMESH_1D" opcode="0x7b01" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DMESH_3D" opcode="0x7b02" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="EXECUTE_INDIRECT_DRAW" opcode="0x7c00" length="6" length_bits="8" engine="render" partial="true"/>
</genxml>
