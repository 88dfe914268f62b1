<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: compute and media pipeline commands, where they differ from gen11_compute.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_compute.xml"/>

  <instruction name="MEDIA_VFE_STATE" opcode="0x7000" length="9" length_bits="16" engine="render|compute" partial="true"/>

  <!-- A setting changes only if its mask, 16 bits higher, is set. -->
  <instruction name="STATE_COMPUTE_MODE" opcode="0x6105" length="2" length_bits="8" engine="render|compute">
    <field dword="1" bits="31:16" name="Mask" type="uint"/>
    <field dword="1" bits="13:13" name="Disable L1 Invalidate for non-L1-cacheable Writes" type="bool"/>
    <field dword="1" bits="12:12" name="Coherent Access L1 Cache Disable" type="bool"/>
    <field dword="1" bits="10:10" name="Binding Table Alignment" type="uint"/>
    <field dword="1" bits="4:3" name="Force Non-Coherent" type="uint">
      <value value="0" name="Force Disabled"/>
      <value value="1" name="Force CPU Non-Coherent"/>
      <value value="2" name="Force GPU Non-Coherent"/>
    </field>
  </instruction>

  <instruction name="GPGPU_CSR_BASE_ADDRESS" opcode="0x6104" length="3" length_bits="8" engine="render|compute">
    <field dword="1" bits="63:12" name="GPGPU CSR Base Address" type="address"/>
  </instruction>

  <instruction name="MEDIA_CURBE_LOAD" opcode="0x7001" length="4" length_bits="16" engine="render|compute" partial="true"/>
  <instruction name="MEDIA_INTERFACE_DESCRIPTOR_LOAD" opcode="0x7002" length="4" length_bits="16" engine="render|compute" partial="true"/>
  <instruction name="MEDIA_STATE_FLUSH" opcode="0x7004" length="2" length_bits="16" engine="render|compute" partial="true"/>

  <instruction name="GPGPU_WALKER" opcode="0x7105" length="15" length_bits="8" engine="render|compute">
    <field dword="0" bits="10:10" name="Indirect Parameter Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="5:0" name="Interface Descriptor Offset" type="uint"/>
    <field dword="2" bits="16:0" name="Indirect Data Length" type="uint"/>
    <field dword="3" bits="31:6" name="Indirect Data Start Address" type="offset"/>
    <field dword="4" bits="31:30" name="SIMD Size" type="SIMD_WIDTH"/>
    <field dword="4" bits="21:16" name="Thread Depth Counter Maximum" type="uint"/>
    <field dword="4" bits="13:8" name="Thread Height Counter Maximum" type="uint"/>
    <field dword="4" bits="5:0" name="Thread Width Counter Maximum" type="uint"/>
    <field dword="5" bits="31:0" name="Thread Group ID Starting X" type="uint"/>
    <field dword="7" bits="31:0" name="Thread Group ID X Dimension" type="uint"/>
    <field dword="8" bits="31:0" name="Thread Group ID Starting Y" type="uint"/>
    <field dword="10" bits="31:0" name="Thread Group ID Y Dimension" type="uint"/>
    <field dword="11" bits="31:0" name="Thread Group ID Starting/Resume Z" type="uint"/>
    <field dword="12" bits="31:0" name="Thread Group ID Z Dimension" type="uint"/>
    <field dword="13" bits="31:0" name="Right Execution Mask" type="uint"/>
    <field dword="14" bits="31:0" name="Bottom Execution Mask" type="uint"/>
  </instruction>

  <instruction name="MEDIA_OBJECT" opcode="0x7100" length_bits="15" engine="render|compute" partial="true"/>
  <instruction name="MEDIA_OBJECT_PRT" opcode="0x7102" length="16" length_bits="15" engine="render|compute" partial="true"/>
  <instruction name="MEDIA_OBJECT_WALKER" opcode="0x7103" length_bits="15" engine="render|compute" partial="true"/>
  <instruction name="MEDIA_OBJECT_GRPID" opcode="0x7106" length_bits="16" engine="render|compute" partial="true"/>
</genxml>
