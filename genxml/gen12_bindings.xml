<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: commands that give shader stages their constants, surfaces, samplers and URB space, where they differ from gen11_bindings.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_bindings.xml"/>

  <!-- One entry follows for each bit set in Pointer Buffer Mask, lowest first. -->
  <instruction name="3DSTATE_CONSTANT_ALL" opcode="0x786d" length="2" length_bits="8" engine="render">
    <field dword="0" bits="12:12" name="Pixel Shader Update Enable" type="bool"/>
    <field dword="0" bits="11:11" name="Geometry Shader Update Enable" type="bool"/>
    <field dword="0" bits="10:10" name="Domain Shader Update Enable" type="bool"/>
    <field dword="0" bits="9:9" name="Hull Shader Update Enable" type="bool"/>
    <field dword="0" bits="12:8" name="Shader Update Enable" type="uint"/>
    <field dword="0" bits="8:8" name="Vertex Shader Update Enable" type="bool"/>
    <field dword="1" bits="31:31" name="Update Mode" type="bool"/>
    <field dword="1" bits="19:16" name="Pointer Buffer Mask" type="uint"/>
    <field dword="1" bits="6:0" name="MOCS" type="uint"/>
    <group dword="2" count="0" size="64">
      <field dword="0" bits="63:0" name="Constant Body" type="3DSTATE_CONSTANT_ALL_DATA"/>
    </group>
  </instruction>

  <instruction name="3DSTATE_URB_ALLOC_VS" opcode="0x7858" length="3" length_bits="8" engine="render">
    <field dword="1" bits="28:21" name="VS URB Starting Address Slice N" type="uint"/>
    <field dword="1" bits="17:10" name="VS URB Starting Address Slice0" type="uint"/>
    <field dword="1" bits="9:0" name="VS URB Entry Allocation Size" type="uint"/>
    <field dword="2" bits="31:16" name="VS Number of URB Entries Slice N" type="uint"/>
    <field dword="2" bits="15:0" name="VS Number of URB Entries Slice0" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_URB_ALLOC_HS" opcode="0x7859" length="3" length_bits="8" engine="render">
    <field dword="1" bits="28:21" name="HS URB Starting Address Slice N" type="uint"/>
    <field dword="1" bits="17:10" name="HS URB Starting Address Slice0" type="uint"/>
    <field dword="1" bits="9:0" name="HS URB Entry Allocation Size" type="uint"/>
    <field dword="2" bits="31:16" name="HS Number of URB Entries Slice N" type="uint"/>
    <field dword="2" bits="15:0" name="HS Number of URB Entries Slice0" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_URB_ALLOC_DS" opcode="0x785a" length="3" length_bits="8" engine="render">
    <field dword="1" bits="28:21" name="DS URB Starting Address Slice N" type="uint"/>
    <field dword="1" bits="17:10" name="DS URB Starting Address Slice0" type="uint"/>
    <field dword="1" bits="9:0" name="DS URB Entry Allocation Size" type="uint"/>
    <field dword="2" bits="31:16" name="DS Number of URB Entries Slice N" type="uint"/>
    <field dword="2" bits="15:0" name="DS Number of URB Entries Slice0" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_URB_ALLOC_GS" opcode="0x785b" length="3" length_bits="8" engine="render">
    <field dword="1" bits="28:21" name="GS URB Starting Address Slice N" type="uint"/>
    <field dword="1" bits="17:10" name="GS URB Starting Address Slice0" type="uint"/>
    <field dword="1" bits="9:0" name="GS URB Entry Allocation Size" type="uint"/>
    <field dword="2" bits="31:16" name="GS Number of URB Entries Slice N" type="uint"/>
    <field dword="2" bits="15:0" name="GS Number of URB Entries Slice0" type="uint"/>
  </instruction>

  <struct name="3DSTATE_CONSTANT_ALL_DATA" length="2">
    <field dword="0" bits="63:5" name="Pointer To Constant Buffer" type="address"/>
    <field dword="0" bits="4:0" name="Constant Buffer Read Length" type="uint"/>
  </struct>
</genxml>
