<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: registers that batches load, where they differ from gen9_registers.xml. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_registers.xml"/>

  <register name="GT_MODE" num="0x7008" length="1">
    <!-- BTP_18_8 multiplies binding table pointers by 8. -->
    <field dword="0" bits="10:10" name="Binding Table Alignment" type="uint">
      <value value="0" name="BTP_15_5"/>
      <value value="1" name="BTP_18_8"/>
    </field>
    <field dword="0" bits="26:26" name="Binding Table Alignment Mask" type="bool"/>
  </register>

  <register name="CACHE_MODE_0" num="0x7000" length="1">
    <field dword="0" bits="15:15" name="Disable Repacking for Compression" type="bool"/>
    <field dword="0" bits="14:12" name="MSAA Compression Plane Number Threshold for eLLC" type="uint"/>
    <field dword="0" bits="10:10" name="RCZ PMA Not-Promoted Allocation stall optimization Disable due to change in depth parameters" type="bool"/>
    <field dword="0" bits="9:9" name="Sampler L2 TLB Prefetch Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Depth Related Cache Pipelined Flush Disable" type="bool"/>
    <field dword="0" bits="6:6" name="STC Read-Hit Wonly Optimization Disable" type="bool"/>
    <field dword="0" bits="5:5" name="STC PMA Optimization Disable" type="bool"/>
    <field dword="0" bits="4:4" name="RCC Eviction Policy" type="bool"/>
    <field dword="0" bits="3:3" name="Hierarchical Z Disable" type="bool"/>
    <field dword="0" bits="1:1" name="Disable clock gating in the pixel backend" type="bool"/>
    <field dword="0" bits="0:0" name="Disable Byte sharing for 3D TYF LOD1 surfaces for 32/64/128 bpp" type="bool"/>
    <field dword="0" bits="31:31" name="Disable Repacking for Compression Mask" type="bool"/>
    <field dword="0" bits="30:28" name="MSAA Compression Plane Number Threshold for eLLC Mask" type="uint"/>
    <field dword="0" bits="26:26" name="RCZ PMA Not-Promoted Allocation stall optimization Disable due to change in depth parameters Mask" type="bool"/>
    <field dword="0" bits="25:25" name="Sampler L2 TLB Prefetch Enable Mask" type="bool"/>
    <field dword="0" bits="24:24" name="Depth Related Cache Pipelined Flush Disable Mask" type="bool"/>
    <field dword="0" bits="22:22" name="STC Read-Hit Wonly Optimization Disable Mask" type="bool"/>
    <field dword="0" bits="21:21" name="STC PMA Optimization Disable Mask" type="bool"/>
    <field dword="0" bits="20:20" name="RCC Eviction Policy Mask" type="bool"/>
    <field dword="0" bits="19:19" name="Hierarchical Z Disable Mask" type="bool"/>
    <field dword="0" bits="17:17" name="Disable clock gating in the pixel backend Mask" type="bool"/>
    <field dword="0" bits="16:16" name="Disable Byte sharing for 3D TYF LOD1 surfaces for 32/64/128 bpp Mask" type="bool"/>
  </register>

  <register name="CACHE_MODE_1" num="0x7004" length="1">
    <field dword="0" bits="15:15" name="Color Compression Disable" type="bool"/>
    <field dword="0" bits="14:14" name="Blend Optimization Fix Disable" type="bool"/>
    <field dword="0" bits="13:13" name="NP Early Z Fails Disable" type="uint"/>
    <field dword="0" bits="9:9" name="MSC RAW Hazard Avoidance Bit" type="bool"/>
    <field dword="0" bits="5:5" name="MCS Cache Disable" type="bool"/>
    <field dword="0" bits="3:3" name="RCZ PMA Promoted 2 Not-Promoted Allocation stall optimization Disable" type="bool"/>
    <field dword="0" bits="1:1" name="Partial Resolve Disable In VC" type="bool"/>
    <field dword="0" bits="31:31" name="Color Compression Disable Mask" type="bool"/>
    <field dword="0" bits="30:30" name="Blend Optimization Fix Disable Mask" type="bool"/>
    <field dword="0" bits="29:29" name="NP Early Z Fails Disable Mask" type="bool"/>
    <field dword="0" bits="25:25" name="MSC RAW Hazard Avoidance Bit Mask" type="bool"/>
    <field dword="0" bits="21:21" name="MCS Cache Disable Mask" type="bool"/>
    <field dword="0" bits="19:19" name="RCZ PMA Promoted 2 Not-Promoted Allocation stall optimization Disable Mask" type="bool"/>
    <field dword="0" bits="17:17" name="Partial Resolve Disable In VC Mask" type="bool"/>
  </register>

  <register name="L3CNTLREG" num="0x7034" length="1">
    <field dword="0" bits="31:25" name="All Allocation" type="uint"/>
    <field dword="0" bits="24:18" name="DC Allocation" type="uint"/>
    <field dword="0" bits="17:11" name="RO Allocation" type="uint"/>
    <field dword="0" bits="7:1" name="URB Allocation" type="uint"/>
    <field dword="0" bits="10:10" name="Use Full Ways" type="bool"/>
    <field dword="0" bits="9:9" name="Error Detection Behavior Control" type="bool"/>
  </register>
</genxml>
