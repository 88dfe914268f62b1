<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: commands that give shader stages their constants, surfaces, samplers and URB space, where they differ from gen12_bindings.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_bindings.xml"/>

  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_VS" opcode="0x7826" length="2" length_bits="8" engine="render">
    <field dword="1" bits="20:5" name="Pointer to VS Binding Table" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_HS" opcode="0x7827" length="2" length_bits="8" engine="render">
    <field dword="1" bits="20:5" name="Pointer to HS Binding Table" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_DS" opcode="0x7828" length="2" length_bits="8" engine="render">
    <field dword="1" bits="20:5" name="Pointer to DS Binding Table" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_GS" opcode="0x7829" length="2" length_bits="8" engine="render">
    <field dword="1" bits="20:5" name="Pointer to GS Binding Table" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_PS" opcode="0x782a" length="2" length_bits="8" engine="render">
    <field dword="1" bits="20:5" name="Pointer to PS Binding Table" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_URB_ALLOC_TASK" opcode="0x7880" length="3" length_bits="8" engine="render">
    <field dword="1" bits="28:21" name="TASK URB Starting Address SliceN" type="uint"/>
    <field dword="1" bits="17:10" name="TASK URB Starting Address Slice0" type="uint"/>
    <field dword="1" bits="9:0" name="TASK URB Entry Allocation Size" type="uint"/>
    <field dword="2" bits="31:16" name="TASK Number of URB Entries SliceN" type="uint"/>
    <field dword="2" bits="15:0" name="TASK Number of URB Entries Slice0" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_URB_ALLOC_MESH" opcode="0x787f" length="3" length_bits="8" engine="render">
    <field dword="1" bits="28:21" name="MESH URB Starting Address SliceN" type="uint"/>
    <field dword="1" bits="17:10" name="MESH URB Starting Address Slice0" type="uint"/>
    <field dword="1" bits="9:0" name="MESH URB Entry Allocation Size" type="uint"/>
    <field dword="2" bits="31:16" name="MESH Number of URB Entries SliceN" type="uint"/>
    <field dword="2" bits="15:0" name="MESH Number of URB Entries Slice0" type="uint"/>
  </instruction>
</genxml>
