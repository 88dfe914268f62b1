<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: registers that batches load, where they differ from gen11_registers.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_registers.xml">
    <exclude name="L3CNTLREG"/>
  </import>

  <register name="CS_CHICKEN1" num="0x2580" length="1">
    <field dword="0" bits="10:10" name="Disable Preemption and High Priority Pausing due to 3DPRIMITIVE Command" type="bool"/>
    <field dword="0" bits="0:0" name="Replay Mode" type="uint">
      <value value="0" name="Mid-cmdbuffer Preemption"/>
      <value value="1" name="Object Level Preemption"/>
    </field>
    <field dword="0" bits="26:26" name="Disable Preemption and High Priority Pausing due to 3DPRIMITIVE Command Mask" type="bool"/>
    <field dword="0" bits="16:16" name="Replay Mode Mask" type="bool"/>
    <field dword="0" bits="2:1" name="Media And GPGPU Pre-emption Control" type="uint">
      <value value="0" name="Mid-thread Pre-emption"/>
      <value value="1" name="Thread Group Pre-emption"/>
      <value value="2" name="Command Level Pre-emption"/>
    </field>
    <field dword="0" bits="18:17" name="Media And GPGPU Pre-emption Control Mask" type="uint"/>
  </register>

  <register name="COMMON_SLICE_CHICKEN1" num="0x7010" length="1">
    <field dword="0" bits="14:14" name="RCC RHWO Optimization Disable" type="bool"/>
    <field dword="0" bits="9:9" name="HIZ Plane Optimization disable bit" type="bool"/>
    <field dword="0" bits="30:30" name="RCC RHWO Optimization Disable Mask" type="bool"/>
    <field dword="0" bits="25:25" name="HIZ Plane Optimization disable bit Mask" type="bool"/>
  </register>

  <register name="HIZ_CHICKEN" num="0x7018" length="1">
    <field dword="0" bits="13:13" name="HZ Depth Test LE/GE Optimization Disable" type="bool"/>
    <field dword="0" bits="29:29" name="HZ Depth Test LE/GE Optimization Disable Mask" type="bool"/>
  </register>

  <register name="FF_MODE2" num="0x6604" length="1">
    <field dword="0" bits="31:24" name="GS Timer Value" type="uint"/>
    <field dword="0" bits="23:16" name="TDS Timer Value" type="uint"/>
    <field dword="0" bits="15:8" name="HS Timer Value" type="uint"/>
    <field dword="0" bits="7:0" name="VS Timer Value" type="uint"/>
  </register>

  <register name="L3ALLOC" num="0xb134" length="1">
    <field dword="0" bits="31:25" name="All Allocation" type="uint"/>
    <field dword="0" bits="24:18" name="DC Allocation" type="uint"/>
    <field dword="0" bits="17:11" name="RO Allocation" type="uint"/>
    <field dword="0" bits="7:1" name="URB Allocation" type="uint"/>
    <field dword="0" bits="9:9" name="L3 Full Way Allocation Enable" type="bool"/>
    <field dword="0" bits="0:0" name="Allocation Error" type="uint"/>
  </register>

  <register name="GFX_AUX_TABLE_BASE_ADDR" num="0x4200" length="2">
    <field dword="0" bits="63:0" name="Address" type="uint"/>
  </register>

  <register name="COMPCS0_AUX_TABLE_BASE_ADDR" num="0x42c0" length="2">
    <field dword="0" bits="63:0" name="Address" type="uint"/>
  </register>

  <register name="VD0_AUX_TABLE_BASE_ADDR" num="0x4210" length="2">
    <field dword="0" bits="63:0" name="Address" type="uint"/>
  </register>

  <register name="GFX_CCS_AUX_INV" num="0x4208" length="1">
    <field dword="0" bits="0:0" name="Aux Inv" type="bool"/>
  </register>

  <register name="COMPCS0_CCS_AUX_INV" num="0x42c8" length="1">
    <field dword="0" bits="0:0" name="Aux Inv" type="bool"/>
  </register>

  <register name="VD0_CCS_AUX_INV" num="0x4218" length="1">
    <field dword="0" bits="0:0" name="Aux Inv" type="bool"/>
  </register>
</genxml>
