<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: clipping, setup and rasterisation commands, where they differ from gen125_raster.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_raster.xml"/>

  <instruction name="3DSTATE_DRAWING_RECTANGLE_FAST" opcode="0x7800" length="4" length_bits="8" engine="render">
    <field dword="0" bits="15:14" name="Core Mode Select" type="uint">
      <value value="0" name="Legacy"/>
      <value value="1" name="Core 0 Enabled"/>
      <value value="2" name="Core 1 Enabled"/>
    </field>
    <field dword="1" bits="31:16" name="Clipped Drawing Rectangle Y Min" type="uint"/>
    <field dword="1" bits="15:0" name="Clipped Drawing Rectangle X Min" type="uint"/>
    <field dword="2" bits="31:16" name="Clipped Drawing Rectangle Y Max" type="uint"/>
    <field dword="2" bits="15:0" name="Clipped Drawing Rectangle X Max" type="uint"/>
    <field dword="3" bits="31:16" name="Drawing Rectangle Origin Y" type="int"/>
    <field dword="3" bits="15:0" name="Drawing Rectangle Origin X" type="int"/>
  </instruction>

  <instruction name="3DSTATE_3D_MODE" opcode="0x791e" length="5" length_bits="8" engine="render">
    <field dword="1" bits="11:11" name="Enable OOO reads in RCPB" type="bool"/>
    <field dword="1" bits="10:10" name="DX10 OGL Border Mode for YCRCB" type="bool"/>
    <field dword="1" bits="6:6" name="Slice Hashing Table Enable" type="bool"/>
    <field dword="1" bits="5:5" name="Subslice Hashing Table Enable" type="bool"/>
    <field dword="1" bits="4:4" name="3D Scoreboard Hashing Mode" type="bool"/>
    <field dword="1" bits="1:0" name="Cross Slice Hashing Mode" type="uint">
      <value value="0" name="Normal Mode"/>
      <value value="1" name="Disable"/>
      <value value="3" name="hashing 32x32"/>
    </field>
    <field dword="2" bits="9:9" name="State Cache redirect to CS section enable" type="bool"/>
    <field dword="2" bits="6:0" name="AMFS MOCS" type="uint"/>
    <field dword="3" bits="15:15" name="RCC RHWO Optimization Disable" type="bool"/>
    <field dword="1" bits="27:27" name="Enable OOO reads in RCPB Mask" type="bool"/>
    <field dword="1" bits="26:26" name="DX10 OGL Border Mode for YCRCB Mask" type="bool"/>
    <field dword="1" bits="22:22" name="Slice Hashing Table Enable Mask" type="bool"/>
    <field dword="1" bits="21:21" name="Subslice Hashing Table Enable Mask" type="bool"/>
    <field dword="1" bits="20:20" name="3D Scoreboard Hashing Mode Mask" type="bool"/>
    <field dword="1" bits="17:16" name="Cross Slice Hashing Mode Mask" type="uint"/>
    <field dword="2" bits="25:25" name="State Cache redirect to CS section enable Mask" type="bool"/>
    <field dword="2" bits="22:16" name="AMFS MOCS Mask" type="uint"/>
    <field dword="3" bits="31:31" name="RCC RHWO Optimization Disable Mask" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_CLIP" amends="true">
    <field dword="2" bits="7:6" name="Triangle Strip Odd Provoking Vertex Select" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_SF" amends="true">
    <field dword="3" bits="24:23" name="Triangle Strip Odd Provoking Vertex Select" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_SBE" amends="true">
    <field dword="1" bits="31:31" name="Vertex Attributes Bypass" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_RASTER" amends="true">
    <field dword="1" bits="27:27" name="Legacy Bary Assignment Disable" type="bool"/>
  </instruction>
</genxml>
