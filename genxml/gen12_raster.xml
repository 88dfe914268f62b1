<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: clipping, setup and rasterisation commands, where they differ from gen11_raster.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_raster.xml"/>

  <instruction name="3DSTATE_SF" opcode="0x7813" length="4" length_bits="8" engine="render">
    <field dword="1" bits="29:12" name="Line Width" type="u11.7"/>
    <field dword="1" bits="11:11" name="Legacy Global Depth Bias Enable" type="bool"/>
    <field dword="1" bits="10:10" name="Statistics Enable" type="bool"/>
    <field dword="1" bits="1:1" name="Viewport Transform Enable" type="bool"/>
    <field dword="2" bits="30:29" name="Deref Block Size" type="DEREF_BLOCK_SIZE"/>
    <field dword="2" bits="17:16" name="Line End Cap Antialiasing Region Width" type="ANTIALIASING_WIDTH"/>
    <field dword="3" bits="31:31" name="Last Pixel Enable" type="bool"/>
    <field dword="3" bits="30:29" name="Triangle Strip/List Provoking Vertex Select" type="uint"/>
    <field dword="3" bits="28:27" name="Line Strip/List Provoking Vertex Select" type="uint"/>
    <field dword="3" bits="26:25" name="Triangle Fan Provoking Vertex Select" type="uint"/>
    <field dword="3" bits="14:14" name="AA Line Distance Mode" type="uint">
      <value value="1" name="AALINEDISTANCE_TRUE"/>
    </field>
    <field dword="3" bits="13:13" name="Smooth Point Enable" type="bool"/>
    <field dword="3" bits="12:12" name="Vertex Sub Pixel Precision Select" type="SUBPIXEL_PRECISION"/>
    <field dword="3" bits="11:11" name="Point Width Source" type="uint">
      <value value="0" name="Vertex"/>
      <value value="1" name="State"/>
    </field>
    <field dword="3" bits="10:0" name="Point Width" type="u8.3"/>
  </instruction>

  <instruction name="3DSTATE_3D_MODE" opcode="0x791e" length="2" length_bits="8" engine="render">
    <field dword="1" bits="6:6" name="Slice Hashing Table Enable" type="bool"/>
    <field dword="1" bits="5:5" name="Subslice Hashing Table Enable" type="bool"/>
    <field dword="1" bits="4:4" name="3D Scoreboard Hashing Mode" type="bool"/>
    <field dword="1" bits="1:0" name="Cross Slice Hashing Mode" type="uint">
      <value value="0" name="Normal Mode"/>
      <value value="1" name="Disable"/>
      <value value="3" name="hashing 32x32"/>
    </field>
    <field dword="1" bits="22:22" name="Slice Hashing Table Enable Mask" type="bool"/>
    <field dword="1" bits="21:21" name="Subslice Hashing Table Enable Mask" type="bool"/>
    <field dword="1" bits="20:20" name="3D Scoreboard Hashing Mode Mask" type="bool"/>
    <field dword="1" bits="17:16" name="Cross Slice Hashing Mode Mask" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_SUBSLICE_HASH_TABLE" opcode="0x791f" length="14" length_bits="8" engine="render" partial="true"/>

  <enum name="DEREF_BLOCK_SIZE">
    <value value="0" name="Block Deref Size 32"/>
    <value value="1" name="Per Poly Deref Mode"/>
    <value value="2" name="Block Deref Size 8"/>
  </enum>
</genxml>
