<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: vertex fetch and draw commands, where they differ from gen11_vertex.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_vertex.xml"/>

  <instruction name="3DSTATE_INDEX_BUFFER" opcode="0x780a" length="5" length_bits="8" engine="render">
    <field dword="1" bits="11:11" name="L3 Bypass Disable" type="bool"/>
    <field dword="1" bits="9:8" name="Index Format" type="uint">
      <value value="0" name="BYTE"/>
      <value value="1" name="WORD"/>
      <value value="2" name="DWORD"/>
    </field>
    <field dword="1" bits="6:0" name="MOCS" type="uint"/>
    <field dword="2" bits="63:0" name="Buffer Starting Address" type="address"/>
    <field dword="4" bits="31:0" name="Buffer Size" type="uint"/>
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
    <field dword="7" bits="31:0" name="Extended Parameter 0" type="uint"/>
    <field dword="8" bits="31:0" name="Extended Parameter 1" type="uint"/>
    <field dword="9" bits="31:0" name="Extended Parameter 2" type="uint"/>
  </instruction>

  <struct name="VERTEX_BUFFER_STATE" length="4">
    <field dword="0" bits="31:26" name="Vertex Buffer Index" type="uint"/>
    <field dword="0" bits="25:25" name="L3 Bypass Disable" type="bool"/>
    <field dword="0" bits="22:16" name="MOCS" type="uint"/>
    <field dword="0" bits="14:14" name="Address Modify Enable" type="bool"/>
    <field dword="0" bits="13:13" name="Null Vertex Buffer" type="bool"/>
    <field dword="0" bits="11:0" name="Buffer Pitch" type="uint"/>
    <field dword="1" bits="63:0" name="Buffer Starting Address" type="address"/>
    <field dword="3" bits="31:0" name="Buffer Size" type="uint"/>
  </struct>
</genxml>
