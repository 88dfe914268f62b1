<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: compute and media pipeline commands, where they differ from gen12_compute.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_compute.xml">
    <exclude name="MEDIA_VFE_STATE"/>
    <exclude name="GPGPU_CSR_BASE_ADDRESS"/>
    <exclude name="MEDIA_CURBE_LOAD"/>
    <exclude name="MEDIA_INTERFACE_DESCRIPTOR_LOAD"/>
    <exclude name="MEDIA_STATE_FLUSH"/>
    <exclude name="GPGPU_WALKER"/>
    <exclude name="MEDIA_OBJECT"/>
    <exclude name="MEDIA_OBJECT_PRT"/>
    <exclude name="MEDIA_OBJECT_WALKER"/>
    <exclude name="MEDIA_OBJECT_GRPID"/>
  </import>

  <instruction name="CFE_STATE" opcode="0x7200" length="6" length_bits="8" engine="render|compute" partial="true"/>

  <instruction name="STATE_COMPUTE_MODE" opcode="0x6105" length="2" length_bits="8" engine="render|compute">
    <field dword="1" bits="15:15" name="Large GRF Mode" type="bool"/>
    <field dword="1" bits="13:13" name="Disable L1 Invalidate for non-L1-cacheable Writes" type="bool"/>
    <field dword="1" bits="11:11" name="Disable Atomic on Clear Data" type="bool"/>
    <field dword="1" bits="6:6" name="Disable SLM Read Merge Optimization" type="bool"/>
    <field dword="1" bits="5:5" name="Fast Clear Disabled on Compressed Surface" type="bool"/>
    <field dword="1" bits="4:3" name="Force Non-Coherent DG2" type="uint">
      <value value="0" name="Force Disabled"/>
      <value value="1" name="Force CPU Non-Coherent"/>
      <value value="2" name="Force GPU Non-Coherent"/>
    </field>
    <field dword="1" bits="9:7" name="Pixel Async Compute Thread Limit" type="uint">
      <value value="0" name="Disabled"/>
      <value value="1" name="Max 2"/>
      <value value="2" name="Max 8"/>
      <value value="3" name="Max 16"/>
      <value value="4" name="Max 24"/>
      <value value="5" name="Max 32"/>
      <value value="6" name="Max 40"/>
      <value value="7" name="Max 48"/>
    </field>
    <field dword="1" bits="4:3" name="Z Async Throttle settings" type="uint">
      <value value="0" name="Defer to Pixel Async Compute Thread Limit"/>
      <value value="1" name="Max 32"/>
      <value value="2" name="Max 40"/>
      <value value="3" name="Max 48"/>
    </field>
    <field dword="1" bits="2:0" name="Z Pass Async Compute Thread Limit" type="uint">
      <value value="0" name="Max 60"/>
      <value value="1" name="Max 64"/>
      <value value="2" name="Max 56"/>
      <value value="3" name="Max 48"/>
    </field>
    <field dword="1" bits="31:31" name="Large GRF Mode Mask" type="bool"/>
    <field dword="1" bits="29:29" name="Disable L1 Invalidate for non-L1-cacheable Writes Mask" type="bool"/>
    <field dword="1" bits="27:27" name="Disable Atomic on Clear Data Mask" type="bool"/>
    <field dword="1" bits="22:22" name="Disable SLM Read Merge Optimization Mask" type="bool"/>
    <field dword="1" bits="21:21" name="Fast Clear Disabled on Compressed Surface Mask" type="bool"/>
    <field dword="1" bits="20:19" name="Force Non-Coherent DG2 Mask" type="uint"/>
    <field dword="1" bits="25:23" name="Pixel Async Compute Thread Limit Mask" type="uint"/>
    <field dword="1" bits="20:19" name="Z Async Throttle settings Mask" type="uint"/>
    <field dword="1" bits="18:16" name="Z Pass Async Compute Thread Limit Mask" type="uint"/>
    <field dword="1" bits="31:16" name="Mask1" type="uint"/>
  </instruction>

  <instruction name="COMPUTE_WALKER" opcode="0x7208" length="39" length_bits="8" engine="render|compute" partial="true"/>
  <instruction name="EXECUTE_INDIRECT_DISPATCH" opcode="0x7c01" length="44" length_bits="8" engine="render|compute" partial="true"/>
</genxml>
