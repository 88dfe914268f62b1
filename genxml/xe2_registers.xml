<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: registers that batches load, where they differ from gen125_registers.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_registers.xml">
    <exclude name="L3ALLOC"/>
  </import>

  <register name="CACHE_MODE_0" num="0x7000" length="1">
    <field dword="0" bits="15:15" name="Disable Repacking for Compression" type="bool"/>
    <field dword="0" bits="10:10" name="RCZ PMA Not-Promoted Allocation stall optimization Disable due to change in depth parameters" type="bool"/>
    <field dword="0" bits="9:9" name="Sampler L2 TLB Prefetch Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Depth Related Cache Pipelined Flush Disable" type="bool"/>
    <field dword="0" bits="5:5" name="Msaa Fast Clear Enabled" type="bool"/>
    <field dword="0" bits="4:4" name="Late Z Alloc Disable" type="bool"/>
    <field dword="0" bits="3:3" name="Hierarchical Z Disable" type="bool"/>
    <field dword="0" bits="2:2" name="Hierarchical Z RAW Stall Optimization Disable" type="bool"/>
    <field dword="0" bits="31:31" name="Disable Repacking for Compression Mask" type="bool"/>
    <field dword="0" bits="26:26" name="RCZ PMA Not-Promoted Allocation stall optimization Disable due to change in depth parameters Mask" type="bool"/>
    <field dword="0" bits="25:25" name="Sampler L2 TLB Prefetch Enable Mask" type="bool"/>
    <field dword="0" bits="24:24" name="Depth Related Cache Pipelined Flush Disable Mask" type="bool"/>
    <field dword="0" bits="21:21" name="Msaa Fast Clear Enabled Mask" type="bool"/>
    <field dword="0" bits="20:20" name="Late Z Alloc Disable Mask" type="bool"/>
    <field dword="0" bits="19:19" name="Hierarchical Z Disable Mask" type="bool"/>
    <field dword="0" bits="18:18" name="Hierarchical Z RAW Stall Optimization Disable Mask" type="bool"/>
    <field dword="0" bits="14:12" name="MSAA Compression Plane Number Threshold for eLLC" type="uint" retired="true"/>
    <field dword="0" bits="6:6" name="STC Read-Hit Wonly Optimization Disable" type="bool" retired="true"/>
    <field dword="0" bits="1:1" name="Disable clock gating in the pixel backend" type="bool" retired="true"/>
    <field dword="0" bits="0:0" name="Disable Byte sharing for 3D TYF LOD1 surfaces for 32/64/128 bpp" type="bool" retired="true"/>
    <field dword="0" bits="30:28" name="MSAA Compression Plane Number Threshold for eLLC Mask" type="uint" retired="true"/>
    <field dword="0" bits="22:22" name="STC Read-Hit Wonly Optimization Disable Mask" type="bool" retired="true"/>
    <field dword="0" bits="17:17" name="Disable clock gating in the pixel backend Mask" type="bool" retired="true"/>
    <field dword="0" bits="16:16" name="Disable Byte sharing for 3D TYF LOD1 surfaces for 32/64/128 bpp Mask" type="bool" retired="true"/>
  </register>
</genxml>
