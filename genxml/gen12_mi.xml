<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: command streamer (MI) commands, where they differ from gen11_mi.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_mi.xml"/>

  <instruction name="MI_STORE_DATA_IMM" opcode="0x1000" length="4" length_bits="10">
    <field dword="0" bits="22:22" name="Use Global GTT" type="bool"/>
    <field dword="0" bits="21:21" name="Store Qword" type="uint"/>
    <field dword="0" bits="10:10" name="Force Write Completion Check " type="bool"/>
    <field dword="1" bits="47:2" name="Address" type="address"/>
    <field dword="1" bits="0:0" name="Core Mode Enable" type="uint"/>
    <field dword="3" bits="63:0" name="Immediate Data" type="uint"/>
  </instruction>

  <instruction name="MI_ARB_CHECK" opcode="0x0280" length="1">
    <field dword="0" bits="8:8" name="Pre-Parser Disable Mask" type="bool"/>
    <field dword="0" bits="0:0" name="Pre-Parser Disable" type="bool"/>
  </instruction>

  <instruction name="MI_SET_APPID" opcode="0x0700" length="1">
    <field dword="0" bits="7:7" name="Protected Memory Application ID Type" type="uint">
      <value value="0" name="DISPLAY_APP"/>
      <value value="1" name="TRANSCODE_APP"/>
    </field>
    <field dword="0" bits="6:0" name="Protected Memory Application ID" type="uint"/>
  </instruction>

  <instruction name="MI_FORCE_WAKEUP" opcode="0x0e80" length="2" length_bits="8">
    <field dword="1" bits="31:16" name="Mask Bits" type="uint"/>
    <field dword="1" bits="9:9" name="MFX Power Well Control" type="bool"/>
    <field dword="1" bits="8:8" name="HEVC Power Well Control" type="bool"/>
    <field dword="1" bits="4:4" name="Force Media-Slice3 Awake" type="uint"/>
    <field dword="1" bits="3:3" name="Force Media-Slice2 Awake" type="uint"/>
    <field dword="1" bits="2:2" name="Force Media-Slice1 Awake" type="uint"/>
    <field dword="1" bits="1:1" name="Force Render Awake" type="uint"/>
    <field dword="1" bits="0:0" name="Force Media-Slice0 Awake" type="uint"/>
  </instruction>

  <instruction name="MI_BATCH_BUFFER_START" amends="true">
    <field dword="0" bits="21:21" name="POSH Start" type="bool"/>
    <field dword="0" bits="20:20" name="POSH Enable" type="bool"/>
    <field dword="0" bits="19:19" name="Enable Command Cache" type="bool"/>
  </instruction>

  <!-- MAD is the data at the address, IDD the data in the command. The batch goes on while the comparison holds. -->
  <instruction name="MI_CONDITIONAL_BATCH_BUFFER_END" amends="true">
    <field dword="0" bits="18:18" name="End Current Batch Buffer Level" type="bool"/>
    <field dword="0" bits="14:12" name="Compare Operation" type="uint">
      <value value="0" name="MAD_GREATER_THAN_IDD"/>
      <value value="1" name="MAD_GREATER_THAN_OR_EQUAL_IDD"/>
      <value value="2" name="MAD_LESS_THAN_IDD"/>
      <value value="3" name="MAD_LESS_THAN_OR_EQUAL_IDD"/>
      <value value="4" name="MAD_EQUAL_IDD"/>
      <value value="5" name="MAD_NOT_EQUAL_IDD"/>
    </field>
  </instruction>

  <instruction name="MI_LOAD_REGISTER_IMM" amends="true">
    <field dword="0" bits="17:17" name="MMIO Remap Enable" type="bool"/>
  </instruction>

  <instruction name="MI_LOAD_REGISTER_MEM" amends="true">
    <field dword="0" bits="17:17" name="MMIO Remap Enable" type="bool"/>
  </instruction>

  <instruction name="MI_LOAD_REGISTER_REG" amends="true">
    <field dword="0" bits="17:17" name="MMIO Remap Enable Destination" type="bool"/>
    <field dword="0" bits="16:16" name="MMIO Remap Enable Source" type="bool"/>
  </instruction>

  <instruction name="MI_STORE_REGISTER_MEM" amends="true">
    <field dword="0" bits="17:17" name="MMIO Remap Enable" type="bool"/>
  </instruction>

  <instruction name="MI_SEMAPHORE_WAIT" amends="true" other_lengths="5">
    <field dword="4" bits="9:5" name="Wait Token Number" type="uint"/>
  </instruction>
</genxml>
