<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: clipping, setup and rasterisation commands, where they differ from gen12_raster.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_raster.xml"/>

  <instruction name="3DSTATE_3D_MODE" opcode="0x791e" length="5" other_lengths="2" length_bits="8" engine="render">
    <field dword="1" bits="6:6" name="Slice Hashing Table Enable" type="bool"/>
    <field dword="1" bits="5:5" name="Subslice Hashing Table Enable" type="bool"/>
    <field dword="1" bits="4:4" name="3D Scoreboard Hashing Mode" type="bool"/>
    <field dword="1" bits="1:0" name="Cross Slice Hashing Mode" type="uint">
      <value value="0" name="Normal Mode"/>
      <value value="1" name="Disable"/>
      <value value="3" name="hashing 32x32"/>
    </field>
    <field dword="3" bits="10:10" name="Fast Clear Optimization Enable" type="bool"/>
    <field dword="1" bits="22:22" name="Slice Hashing Table Enable Mask" type="bool"/>
    <field dword="1" bits="21:21" name="Subslice Hashing Table Enable Mask" type="bool"/>
    <field dword="1" bits="20:20" name="3D Scoreboard Hashing Mode Mask" type="bool"/>
    <field dword="1" bits="17:16" name="Cross Slice Hashing Mode Mask" type="uint"/>
    <field dword="3" bits="26:26" name="Fast Clear Optimization Enable Mask" type="bool"/>
    <field dword="1" bits="10:10" name="DX10 OGL Border Mode for YCRCB" type="bool"/>
    <field dword="1" bits="26:26" name="DX10 OGL Border Mode for YCRCB Mask" type="bool"/>
    <field dword="3" bits="15:15" name="RCC RHWO Optimization Disable" type="bool"/>
    <field dword="3" bits="31:31" name="RCC RHWO Optimization Disable Mask" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_TBIMR_TILE_PASS_INFO" opcode="0x786e" length="4" length_bits="8" engine="render" partial="true"/>

  <enum name="DEREF_BLOCK_SIZE">
    <value value="0" name="Block Deref Size 32"/>
    <value value="1" name="Per Poly Deref Mode"/>
    <value value="2" name="Block Deref Size 8"/>
    <value value="3" name="Mesh Shader EODB"/>
  </enum>
</genxml>
