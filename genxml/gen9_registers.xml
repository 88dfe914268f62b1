<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: registers that batches load. -->
<genxml name="Gen9" gen="9">

  <!-- ==== Modes. A write changes a bit only if its mask, 16 bits higher, is set ==== -->

  <!-- Unless its address offset is disabled, push constant buffer 0 counts from the dynamic state base address.
       These controls were in INSTPM before Gen9. -->
  <register name="CS_DEBUG_MODE2" num="0x20d8" length="1">
    <field dword="0" bits="4:4" name="CONSTANT_BUFFER Address Offset Disable" type="bool"/>
    <field dword="0" bits="1:1" name="Media Instruction Disable" type="bool"/>
    <field dword="0" bits="0:0" name="3D Rendering Instruction Disable" type="bool"/>
    <field dword="0" bits="20:20" name="CONSTANT_BUFFER Address Offset Disable Mask" type="bool"/>
    <field dword="0" bits="17:17" name="Media Instruction Disable Mask" type="bool"/>
    <field dword="0" bits="16:16" name="3D Rendering Instruction Disable Mask" type="bool"/>
    <field dword="0" bits="7:7" name="Disable Gather at Set Shader" type="bool"/>
    <field dword="0" bits="23:23" name="Disable Gather at Set Shader Mask" type="bool"/>
  </register>

  <register name="GT_MODE" num="0x7008" length="1">
    <field dword="0" bits="12:11" name="Slice Hashing" type="uint">
      <value value="0" name="NORMAL"/>
      <value value="1" name="DISABLED"/>
      <value value="2" name="32x16"/>
      <value value="3" name="32x32"/>
    </field>
    <field dword="0" bits="9:8" name="Subslice Hashing" type="uint">
      <value value="0" name="8x8"/>
      <value value="1" name="16x4"/>
      <value value="2" name="8x4"/>
      <value value="3" name="16x16"/>
    </field>
    <field dword="0" bits="28:27" name="Slice Hashing Mask" type="uint"/>
    <field dword="0" bits="25:24" name="Subslice Hashing Mask" type="uint"/>
  </register>

  <register name="CACHE_MODE_0" num="0x7000" length="1">
    <field dword="0" bits="15:15" name="Sampler L2 Disable" type="bool"/>
    <field dword="0" bits="14:12" name="MSAA Compression Plane Number Threshold for eLLC" type="uint"/>
    <field dword="0" bits="11:11" name="Sampler Set Remapping for 3D Disable" type="bool"/>
    <field dword="0" bits="9:9" name="Sampler L2 TLB Prefetch Enable" type="bool"/>
    <field dword="0" bits="7:6" name="Sampler L2 Request Arbitration" type="uint">
      <value value="0" name="Round Robin"/>
      <value value="1" name="Fetch are Highest Priority"/>
      <value value="2" name="Constants are Highest Priority"/>
    </field>
    <field dword="0" bits="5:5" name="STC PMA Optimization Enable" type="bool"/>
    <field dword="0" bits="4:4" name="RCC Eviction Policy" type="bool"/>
    <field dword="0" bits="2:2" name="Hierarchical Z RAW Stall Optimization Disable" type="bool"/>
    <field dword="0" bits="1:1" name="Disable clock gating in the pixel backend" type="bool"/>
    <field dword="0" bits="0:0" name="Null tile fix disable" type="bool"/>
    <field dword="0" bits="31:31" name="Sampler L2 Disable Mask" type="bool"/>
    <field dword="0" bits="30:28" name="MSAA Compression Plane Number Threshold for eLLC Mask" type="uint"/>
    <field dword="0" bits="27:27" name="Sampler Set Remapping for 3D Disable Mask" type="bool"/>
    <field dword="0" bits="25:25" name="Sampler L2 TLB Prefetch Enable Mask" type="bool"/>
    <field dword="0" bits="23:22" name="Sampler L2 Request Arbitration Mask" type="uint"/>
    <field dword="0" bits="21:21" name="STC PMA Optimization Enable Mask" type="bool"/>
    <field dword="0" bits="20:20" name="RCC Eviction Policy Mask" type="bool"/>
    <field dword="0" bits="18:18" name="Hierarchical Z RAW Stall Optimization Disable Mask" type="bool"/>
    <field dword="0" bits="17:17" name="Disable clock gating in the pixel backend Mask" type="bool"/>
    <field dword="0" bits="16:16" name="Null tile fix disable Mask" type="bool"/>
  </register>

  <register name="CACHE_MODE_1" num="0x7004" length="1">
    <field dword="0" bits="15:15" name="Color Compression Disable" type="bool"/>
    <field dword="0" bits="14:14" name="Blend Optimization Fix Disable" type="bool"/>
    <field dword="0" bits="13:13" name="NP Early Z Fails Disable" type="uint"/>
    <field dword="0" bits="12:12" name="HIZ Eviction Policy" type="uint"/>
    <field dword="0" bits="11:11" name="NP PMA Fix Enable" type="uint"/>
    <field dword="0" bits="9:9" name="MSC RAW Hazard Avoidance Bit" type="bool"/>
    <field dword="0" bits="8:7" name="Sampler Cache Set XOR selection" type="uint"/>
    <field dword="0" bits="6:6" name="4X4 RCPFE-STC Optimization Disable" type="bool"/>
    <field dword="0" bits="5:5" name="MCS Cache Disable" type="bool"/>
    <field dword="0" bits="4:4" name="Float Blend Optimization Enable" type="bool"/>
    <field dword="0" bits="3:3" name="Depth Read Hit Write-Only Optimization Disable" type="bool"/>
    <field dword="0" bits="2:2" name="RCZ Read after expansion control fix 2" type="bool"/>
    <field dword="0" bits="1:1" name="Partial Resolve Disable In VC" type="bool"/>
    <field dword="0" bits="31:31" name="Color Compression Disable Mask" type="bool"/>
    <field dword="0" bits="30:30" name="Blend Optimization Fix Disable Mask" type="bool"/>
    <field dword="0" bits="29:29" name="NP Early Z Fails Disable Mask" type="bool"/>
    <field dword="0" bits="28:28" name="HIZ Eviction Policy Mask" type="bool"/>
    <field dword="0" bits="27:27" name="NP PMA Fix Enable Mask" type="bool"/>
    <field dword="0" bits="25:25" name="MSC RAW Hazard Avoidance Bit Mask" type="bool"/>
    <field dword="0" bits="24:23" name="Sampler Cache Set XOR selection Mask" type="uint"/>
    <field dword="0" bits="22:22" name="4X4 RCPFE-STC Optimization Disable Mask" type="bool"/>
    <field dword="0" bits="21:21" name="MCS Cache Disable Mask" type="bool"/>
    <field dword="0" bits="20:20" name="Float Blend Optimization Enable Mask" type="bool"/>
    <field dword="0" bits="19:19" name="Depth Read Hit Write-Only Optimization Disable Mask" type="bool"/>
    <field dword="0" bits="18:18" name="RCZ Read after expansion control fix 2 Mask" type="bool"/>
    <field dword="0" bits="17:17" name="Partial Resolve Disable In VC Mask" type="bool"/>
  </register>

  <!-- ==== Workarounds ==== -->

  <register name="CS_CHICKEN1" num="0x2580" length="1">
    <field dword="0" bits="0:0" name="Replay Mode" type="uint">
      <value value="0" name="Mid-cmdbuffer Preemption"/>
      <value value="1" name="Object Level Preemption"/>
    </field>
    <field dword="0" bits="16:16" name="Replay Mode Mask" type="bool"/>
    <field dword="0" bits="2:1" name="Media And GPGPU Pre-emption Control" type="uint">
      <value value="0" name="Mid-thread Pre-emption"/>
      <value value="1" name="Thread Group Pre-emption"/>
      <value value="2" name="Command Level Pre-emption"/>
    </field>
    <field dword="0" bits="18:17" name="Media And GPGPU Pre-emption Control Mask" type="uint"/>
  </register>

  <!-- ==== L3 partitioning and compression tables ==== -->

  <register name="L3CNTLREG" num="0x7034" length="1">
    <field dword="0" bits="31:25" name="All Allocation" type="uint"/>
    <field dword="0" bits="24:18" name="DC Allocation" type="uint"/>
    <field dword="0" bits="17:11" name="RO Allocation" type="uint"/>
    <field dword="0" bits="7:1" name="URB Allocation" type="uint"/>
    <field dword="0" bits="0:0" name="SLM Enable" type="bool"/>
  </register>

  <!-- ==== Stream output ==== -->

  <register name="SO_WRITE_OFFSET0" num="0x5280" length="1">
    <field dword="0" bits="31:2" name="Write Offset" type="offset"/>
  </register>

  <register name="SO_WRITE_OFFSET1" num="0x5284" length="1">
    <field dword="0" bits="31:2" name="Write Offset" type="offset"/>
  </register>

  <register name="SO_WRITE_OFFSET2" num="0x5288" length="1">
    <field dword="0" bits="31:2" name="Write Offset" type="offset"/>
  </register>

  <register name="SO_WRITE_OFFSET3" num="0x528c" length="1">
    <field dword="0" bits="31:2" name="Write Offset" type="offset"/>
  </register>
</genxml>
