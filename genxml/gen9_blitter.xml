<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: blitter commands, where they differ from gen8_blitter.xml. -->
<genxml name="Gen9" gen="9">
  <import name="gen8_blitter.xml"/>

  <!-- The two Tile Y Type bits pick the newer form of Y tiling: Yf, or Tile4 from Gen12.5. -->
  <instruction name="XY_FAST_COPY_BLT" opcode="0x5080" length="10" length_bits="8" engine="blitter">
    <field dword="0" bits="21:20" name="Source Tiling Method" type="FAST_COPY_TILING"/>
    <field dword="0" bits="14:13" name="Destination Tiling Method" type="FAST_COPY_TILING"/>
    <field dword="1" bits="31:31" name="Source Tile Y Type" type="uint"/>
    <field dword="1" bits="30:30" name="Destination Tile Y Type" type="uint"/>
    <field dword="1" bits="26:24" name="Color Depth" type="uint">
      <value value="0" name="8 bit"/>
      <value value="1" name="565"/>
      <value value="3" name="32 bit"/>
      <value value="4" name="64 bit"/>
      <value value="5" name="128 bit"/>
    </field>
    <field dword="1" bits="15:0" name="Destination Pitch" type="int"/>
    <field dword="2" bits="31:16" name="Destination Y1 Coordinate" type="int"/>
    <field dword="2" bits="15:0" name="Destination X1 Coordinate" type="int"/>
    <field dword="3" bits="31:16" name="Destination Y2 Coordinate" type="int"/>
    <field dword="3" bits="15:0" name="Destination X2 Coordinate" type="int"/>
    <field dword="4" bits="63:0" name="Destination Base Address" type="address"/>
    <field dword="6" bits="31:16" name="Source Y1 Coordinate" type="int"/>
    <field dword="6" bits="15:0" name="Source X1 Coordinate" type="int"/>
    <field dword="7" bits="15:0" name="Source Pitch" type="int"/>
    <field dword="8" bits="63:0" name="Source Base Address" type="address"/>
  </instruction>

  <enum name="FAST_COPY_TILING">
    <value value="0" name="LINEAR"/>
    <value value="1" name="X"/>
    <value value="2" name="Y"/>
    <value value="3" name="64"/>
  </enum>
</genxml>
