<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: compute and media pipeline commands. -->
<genxml name="Gen9" gen="9">

  <!-- ==== Compute front end ==== -->

  <instruction name="MEDIA_VFE_STATE" opcode="0x7000" length="9" length_bits="16" engine="render" partial="true"/>

  <!-- Where preempted threads save their context. -->
  <instruction name="GPGPU_CSR_BASE_ADDRESS" opcode="0x6104" length="3" length_bits="8" engine="render">
    <field dword="1" bits="63:12" name="GPGPU CSR Base Address" type="address"/>
  </instruction>

  <instruction name="MEDIA_CURBE_LOAD" opcode="0x7001" length="4" length_bits="16" engine="render" partial="true"/>
  <instruction name="MEDIA_INTERFACE_DESCRIPTOR_LOAD" opcode="0x7002" length="4" length_bits="16" engine="render" partial="true"/>
  <instruction name="MEDIA_STATE_FLUSH" opcode="0x7004" length="2" length_bits="16" engine="render" partial="true"/>
  <instruction name="MEDIA_POOL_STATE" opcode="0x7005" length="6" length_bits="16" engine="render" partial="true"/>

  <!-- ==== Dispatches ==== -->

  <instruction name="GPGPU_WALKER" opcode="0x7105" length="15" length_bits="8" engine="render">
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

  <instruction name="MEDIA_OBJECT" opcode="0x7100" length_bits="16" engine="render" partial="true"/>
  <instruction name="MEDIA_OBJECT_PRT" opcode="0x7102" length="16" length_bits="16" engine="render" partial="true"/>
  <instruction name="MEDIA_OBJECT_WALKER" opcode="0x7103" length_bits="16" engine="render" partial="true"/>
  <instruction name="MEDIA_OBJECT_GRPID" opcode="0x7106" length_bits="16" engine="render" partial="true"/>
</genxml>
