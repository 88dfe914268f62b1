<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen8: blitter commands, where they differ from gen4_blitter.xml. -->
<genxml name="Gen8" gen="8">
  <import name="gen4_blitter.xml">
    <exclude name="COLOR_BLT"/>
    <exclude name="SRC_COPY_BLT"/>
  </import>

  <instruction name="XY_COLOR_BLT" opcode="0x5400" length="7" length_bits="8" engine="blitter">
    <field dword="0" bits="21:20" name="32bpp Byte Mask" type="uint"/>
    <field dword="0" bits="11:11" name="Tiling Enable" type="bool"/>
    <field dword="1" bits="30:30" name="Clipping Enabled" type="bool"/>
    <field dword="1" bits="25:24" name="Color Depth" type="BLIT_COLOR_DEPTH"/>
    <field dword="1" bits="23:16" name="Raster Operation" type="uint"/>
    <field dword="1" bits="15:0" name="Destination Pitch" type="int"/>
    <field dword="2" bits="31:16" name="Destination Y1 Coordinate" type="int"/>
    <field dword="2" bits="15:0" name="Destination X1 Coordinate" type="int"/>
    <field dword="3" bits="31:16" name="Destination Y2 Coordinate" type="int"/>
    <field dword="3" bits="15:0" name="Destination X2 Coordinate" type="int"/>
    <field dword="4" bits="63:0" name="Destination Base Address" type="address"/>
    <field dword="6" bits="31:0" name="Solid Pattern Color" type="int"/>
  </instruction>

  <instruction name="XY_SRC_COPY_BLT" opcode="0x54c0" length="10" length_bits="8" engine="blitter">
    <field dword="0" bits="21:20" name="32bpp Byte Mask" type="uint"/>
    <field dword="0" bits="15:15" name="Source Tiling Enable" type="bool"/>
    <field dword="0" bits="11:11" name="Destination Tiling Enable" type="bool"/>
    <field dword="1" bits="30:30" name="Clipping Enabled" type="bool"/>
    <field dword="1" bits="25:24" name="Color Depth" type="BLIT_COLOR_DEPTH"/>
    <field dword="1" bits="23:16" name="Raster Operation" type="uint"/>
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

  <instruction name="XY_SETUP_BLT" opcode="0x4040" length="10" length_bits="8" engine="blitter">
    <field dword="0" bits="21:20" name="32bpp Byte Mask" type="uint"/>
    <field dword="0" bits="11:11" name="Tiling Enable" type="bool"/>
    <field dword="1" bits="29:29" name="Mono Source Transparency Mode" type="bool"/>
    <field dword="1" bits="30:30" name="Clipping Enabled" type="bool"/>
    <field dword="1" bits="25:24" name="Color Depth" type="BLIT_COLOR_DEPTH"/>
    <field dword="1" bits="23:16" name="Raster Operation" type="uint"/>
    <field dword="1" bits="15:0" name="Destination Pitch" type="int"/>
    <field dword="2" bits="31:16" name="ClipRect Y1 Coordinate" type="int"/>
    <field dword="2" bits="15:0" name="ClipRect X1 Coordinate" type="int"/>
    <field dword="3" bits="31:16" name="ClipRect Y2 Coordinate" type="int"/>
    <field dword="3" bits="15:0" name="ClipRect X2 Coordinate" type="int"/>
    <field dword="4" bits="63:0" name="Destination Base Address" type="address"/>
    <field dword="6" bits="31:0" name="Background Color" type="uint"/>
    <field dword="7" bits="31:0" name="Foreground Color" type="uint"/>
    <field dword="8" bits="63:0" name="Pattern Base Address" type="address"/>
  </instruction>

  <instruction name="XY_SETUP_MONO_PATTERN_SL_BLT" opcode="0x4440" length="10" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_TEXT_BLT" opcode="0x4980" length="5" length_bits="8" engine="blitter" partial="true"/>
</genxml>
