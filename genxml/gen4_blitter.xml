<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen4: blitter commands. -->
<genxml name="Gen4" gen="4">

  <!-- ==== Fills and copies ==== -->

  <!-- A pitch counts bytes on a linear surface and dwords on a tiled one. X2 and Y2 lie just outside the
       rectangle. -->
  <instruction name="XY_COLOR_BLT" opcode="0x5400" length="6" length_bits="8" engine="blitter">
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
    <field dword="4" bits="31:0" name="Destination Base Address" type="address"/>
    <field dword="5" bits="31:0" name="Solid Pattern Color" type="int"/>
  </instruction>

  <instruction name="XY_SRC_COPY_BLT" opcode="0x54c0" length="8" length_bits="8" engine="blitter">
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
    <field dword="4" bits="31:0" name="Destination Base Address" type="address"/>
    <field dword="5" bits="31:16" name="Source Y1 Coordinate" type="int"/>
    <field dword="5" bits="15:0" name="Source X1 Coordinate" type="int"/>
    <field dword="6" bits="15:0" name="Source Pitch" type="int"/>
    <field dword="7" bits="31:0" name="Source Base Address" type="address"/>
  </instruction>

  <instruction name="COLOR_BLT" opcode="0x5000" length="5" length_bits="6" engine="blitter">
    <field dword="0" bits="21:20" name="32bpp Byte Mask" type="uint"/>
    <field dword="1" bits="25:24" name="Color Depth" type="BLIT_COLOR_DEPTH"/>
    <field dword="1" bits="23:16" name="Raster Operation" type="uint"/>
    <field dword="1" bits="15:0" name="Destination Pitch" type="int"/>
    <field dword="2" bits="31:16" name="Destination Height" type="uint"/>
    <field dword="2" bits="15:0" name="Destination Width In Bytes" type="uint"/>
    <field dword="3" bits="31:0" name="Destination Address" type="address"/>
    <field dword="4" bits="31:0" name="Solid Pattern Color" type="int"/>
  </instruction>

  <instruction name="SRC_COPY_BLT" opcode="0x50c0" length="6" length_bits="6" engine="blitter">
    <field dword="0" bits="21:20" name="32bpp Byte Mask" type="uint"/>
    <field dword="1" bits="25:24" name="Color Depth" type="BLIT_COLOR_DEPTH"/>
    <field dword="1" bits="23:16" name="Raster Operation" type="uint"/>
    <field dword="1" bits="15:0" name="Destination Pitch" type="int"/>
    <field dword="2" bits="31:16" name="Destination Height" type="uint"/>
    <field dword="2" bits="15:0" name="Destination Width In Bytes" type="uint"/>
    <field dword="3" bits="31:0" name="Destination Address" type="address"/>
    <field dword="4" bits="15:0" name="Source Pitch" type="int"/>
    <field dword="5" bits="31:0" name="Source Address" type="address"/>
  </instruction>

  <!-- ==== Setup, and the blits that rely on it ==== -->

  <instruction name="XY_SETUP_BLT" opcode="0x4040" length="8" length_bits="8" engine="blitter">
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
    <field dword="4" bits="31:0" name="Destination Base Address" type="address"/>
    <field dword="5" bits="31:0" name="Background Color" type="uint"/>
    <field dword="6" bits="31:0" name="Foreground Color" type="uint"/>
    <field dword="7" bits="31:0" name="Pattern Base Address" type="uint"/>
  </instruction>

  <instruction name="XY_SETUP_CLIP_BLT" opcode="0x40c0" length="3" length_bits="8" engine="blitter">
    <field dword="0" bits="11:11" name="Tiling Enable" type="bool"/>
    <field dword="1" bits="31:16" name="ClipRect Y1 Coordinate" type="int"/>
    <field dword="1" bits="15:0" name="ClipRect X1 Coordinate" type="int"/>
    <field dword="2" bits="31:16" name="ClipRect Y2 Coordinate" type="int"/>
    <field dword="2" bits="15:0" name="ClipRect X2 Coordinate" type="int"/>
  </instruction>

  <instruction name="XY_SETUP_MONO_PATTERN_SL_BLT" opcode="0x4440" length="9" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_PIXEL_BLT" opcode="0x4900" length="2" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_SCANLINES_BLT" opcode="0x4940" length="3" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_TEXT_BLT" opcode="0x4980" length="4" length_bits="8" engine="blitter" partial="true"/>

  <instruction name="XY_TEXT_IMMEDIATE_BLT" opcode="0x4c40" length="3" length_bits="8" engine="blitter">
    <field dword="0" bits="16:16" name="Packing" type="uint">
      <value value="0" name="Bit Packed"/>
      <value value="1" name="Byte Packed"/>
    </field>
    <field dword="0" bits="11:11" name="Tiling Enable" type="bool"/>
    <field dword="1" bits="31:16" name="Destination Y1 Coordinate" type="int"/>
    <field dword="1" bits="15:0" name="Destination X1 Coordinate" type="int"/>
    <field dword="2" bits="31:16" name="Destination Y2 Coordinate" type="int"/>
    <field dword="2" bits="15:0" name="Destination X2 Coordinate" type="int"/>
    <group dword="3" count="0" size="32">
      <field dword="0" bits="31:0" name="Immediate Data" type="uint"/>
    </group>
  </instruction>

  <!-- ==== Patterns, monochrome sources and chroma keys ==== -->

  <instruction name="XY_PAT_BLT" opcode="0x5440" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_PAT_BLT_IMMEDIATE" opcode="0x5c80" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_PAT_CHROMA_BLT" opcode="0x5d80" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_PAT_CHROMA_BLT_IMMEDIATE" opcode="0x5dc0" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_MONO_PAT_BLT" opcode="0x5480" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_MONO_PAT_FIXED_BLT" opcode="0x5640" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_MONO_SRC_COPY_BLT" opcode="0x5500" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_MONO_SRC_COPY_IMMEDIATE_BLT" opcode="0x5c40" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_SRC_COPY_CHROMA_BLT" opcode="0x5cc0" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_FULL_BLT" opcode="0x5540" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_FULL_MONO_SRC_BLT" opcode="0x5580" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_FULL_MONO_PATTERN_BLT" opcode="0x55c0" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_FULL_MONO_PATTERN_MONO_SRC_BLT" opcode="0x5600" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_FULL_IMMEDIATE_PATTERN_BLT" opcode="0x5d00" length_bits="8" engine="blitter" partial="true"/>
  <instruction name="XY_FULL_MONO_SRC_IMMEDIATE_PATTERN_BLT" opcode="0x5d40" length_bits="8" engine="blitter" partial="true"/>

  <!-- ==== Values ==== -->

  <enum name="BLIT_COLOR_DEPTH">
    <value value="0" name="8 bit"/>
    <value value="1" name="565"/>
    <value value="2" name="1555"/>
    <value value="3" name="32 bit"/>
  </enum>
</genxml>
