<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: blitter commands, where they differ from gen125_blitter.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_blitter.xml">
    <exclude name="BLOCK_AUX_MODE"/>
  </import>

  <instruction name="XY_FAST_COLOR_BLT" opcode="0x5100" length="16" length_bits="8" engine="blitter">
    <field dword="0" bits="21:19" name="Color Depth" type="BLOCK_COLOR_DEPTH"/>
    <field dword="0" bits="13:12" name="Special Mode of Operation" type="uint">
      <value value="0" name="NONE"/>
      <value value="1" name="USE_AUX_SPECIAL_OPERATIONS_MODE"/>
    </field>
    <field dword="0" bits="11:9" name="Number of Multisamples" type="MULTISAMPLE_COUNT"/>
    <field dword="1" bits="31:30" name="Destination Tiling" type="BLOCK_TILING"/>
    <field dword="1" bits="27:24" name="Destination MOCS index" type="uint"/>
    <field dword="1" bits="21:21" name="Destination Encrypt En" type="bool"/>
    <field dword="1" bits="17:0" name="Destination Pitch" type="uint"/>
    <field dword="2" bits="31:16" name="Destination Y1" type="int"/>
    <field dword="2" bits="15:0" name="Destination X1" type="int"/>
    <field dword="3" bits="31:16" name="Destination Y2" type="int"/>
    <field dword="3" bits="15:0" name="Destination X2" type="int"/>
    <field dword="4" bits="63:0" name="Destination Base Address" type="address"/>
    <field dword="6" bits="29:16" name="Destination Y Offset" type="uint"/>
    <field dword="6" bits="13:0" name="Destination X Offset" type="uint"/>
    <field dword="6" bits="31:31" name="Destination Target Memory" type="uint">
      <value value="0" name="LOCAL_MEM"/>
      <value value="1" name="SYSTEM_MEM"/>
    </field>
    <group dword="7" count="4" size="32">
      <field dword="0" bits="31:0" name="Fill Color" type="uint"/>
    </group>
    <field dword="11" bits="3:0" name="Destination Compression Format" type="uint"/>
    <field dword="12" bits="31:29" name="AUX_SPECIAL_OPERATIONS_MODE" type="uint">
      <value value="0" name="FAST_CLEAR_HW_FORMAT_CONVERSION"/>
      <value value="1" name="FAST_CLEAR_BYPASS_HW_FORMAT_CONVERSION"/>
      <value value="2" name="FORCE_UNCOMPRESS"/>
    </field>
    <field dword="12" bits="8:0" name="Surface Format" type="uint"/>
    <field dword="13" bits="31:29" name="Destination Surface Type" type="BLOCK_SURFACE_TYPE"/>
    <field dword="13" bits="27:14" name="Destination Surface Width" type="uint"/>
    <field dword="13" bits="13:0" name="Destination Surface Height" type="uint"/>
    <field dword="14" bits="31:21" name="Destination Surface Depth" type="uint"/>
    <field dword="14" bits="18:4" name="Destination Surface QPitch" type="uint"/>
    <field dword="14" bits="3:0" name="Destination LOD" type="uint"/>
    <field dword="15" bits="31:21" name="Destination Array Index" type="uint"/>
    <field dword="15" bits="18:18" name="Destination Depth/Stencil Resource" type="bool"/>
    <field dword="15" bits="11:8" name="Destination Mip Tail Start LOD" type="uint"/>
    <field dword="15" bits="4:3" name="Destination Vertical Align" type="VERTICAL_ALIGNMENT"/>
    <field dword="15" bits="1:0" name="Destination Horizontal Align" type="HORIZONTAL_ALIGNMENT"/>
  </instruction>

  <instruction name="XY_BLOCK_COPY_BLT" opcode="0x5040" length="22" length_bits="8" engine="blitter">
    <field dword="0" bits="21:19" name="Color Depth" type="BLOCK_COLOR_DEPTH"/>
    <field dword="0" bits="13:12" name="Special Mode of Operation" type="uint">
      <value value="0" name="NONE"/>
      <value value="1" name="FULL_RESOLVE"/>
      <value value="2" name="PARTIAL_RESOLVE"/>
    </field>
    <!-- Destination. -->
    <field dword="1" bits="31:30" name="Destination Tiling" type="BLOCK_TILING"/>
    <field dword="1" bits="27:24" name="Destination MOCS index" type="uint"/>
    <field dword="1" bits="21:21" name="Destination Encrypt En" type="uint"/>
    <field dword="1" bits="17:0" name="Destination Pitch" type="uint"/>
    <field dword="2" bits="31:16" name="Destination Y1" type="int"/>
    <field dword="2" bits="15:0" name="Destination X1" type="int"/>
    <field dword="3" bits="31:16" name="Destination Y2" type="int"/>
    <field dword="3" bits="15:0" name="Destination X2" type="int"/>
    <field dword="4" bits="63:0" name="Destination Base Address" type="address"/>
    <field dword="6" bits="29:16" name="Destination Y Offset" type="uint"/>
    <field dword="6" bits="13:0" name="Destination X Offset" type="uint"/>
    <field dword="6" bits="31:31" name="Destination Target Memory" type="BLOCK_MEMORY"/>
    <field dword="14" bits="47:6" name="Destination Clear Address" type="address"/>
    <field dword="14" bits="5:5" name="Destination Clear Value Enable" type="bool"/>
    <field dword="14" bits="4:0" name="Destination Compression Format" type="uint"/>
    <field dword="16" bits="31:29" name="Destination Surface Type" type="BLOCK_SURFACE_TYPE"/>
    <field dword="16" bits="27:14" name="Destination Surface Width" type="uint"/>
    <field dword="16" bits="13:0" name="Destination Surface Height" type="uint"/>
    <field dword="17" bits="31:21" name="Destination Surface Depth" type="uint"/>
    <field dword="17" bits="18:4" name="Destination Surface QPitch" type="uint"/>
    <field dword="17" bits="3:0" name="Destination LOD" type="uint"/>
    <field dword="18" bits="31:21" name="Destination Array Index" type="uint"/>
    <field dword="18" bits="11:8" name="Destination Mip Tail Start LOD" type="uint"/>
    <field dword="18" bits="4:3" name="Destination Vertical Align" type="VERTICAL_ALIGNMENT"/>
    <field dword="18" bits="1:0" name="Destination Horizontal Align" type="HORIZONTAL_ALIGNMENT"/>
    <!-- Source. -->
    <field dword="7" bits="31:16" name="Source Y1" type="int"/>
    <field dword="7" bits="15:0" name="Source X1" type="int"/>
    <field dword="8" bits="31:30" name="Source Tiling" type="BLOCK_TILING"/>
    <field dword="8" bits="27:24" name="Source MOCS index" type="uint"/>
    <field dword="8" bits="21:21" name="Source Encrypt En" type="bool"/>
    <field dword="8" bits="17:0" name="Source Pitch" type="uint"/>
    <field dword="9" bits="63:0" name="Source Base Address" type="address"/>
    <field dword="11" bits="31:31" name="Source Target Memory" type="BLOCK_MEMORY"/>
    <field dword="11" bits="29:16" name="Source Y Offset" type="uint"/>
    <field dword="11" bits="13:0" name="Source X Offset" type="uint"/>
    <field dword="12" bits="47:6" name="Source Clear Address" type="address"/>
    <field dword="12" bits="5:5" name="Source Clear Value Enable" type="bool"/>
    <field dword="12" bits="4:0" name="Source Compression Format" type="uint"/>
    <field dword="19" bits="31:29" name="Source Surface Type" type="BLOCK_SURFACE_TYPE"/>
    <field dword="19" bits="27:14" name="Source Surface Width" type="uint"/>
    <field dword="19" bits="13:0" name="Source Surface Height" type="uint"/>
    <field dword="20" bits="31:21" name="Source Surface Depth" type="uint"/>
    <field dword="20" bits="18:4" name="Source Surface QPitch" type="uint"/>
    <field dword="20" bits="3:0" name="Source LOD" type="uint"/>
    <field dword="21" bits="31:21" name="Source Array Index" type="uint"/>
    <field dword="21" bits="11:8" name="Source Mip Tail Start LOD" type="uint"/>
    <field dword="21" bits="4:3" name="Source Vertical Align" type="VERTICAL_ALIGNMENT"/>
    <field dword="21" bits="1:0" name="Source Horizontal Align" type="HORIZONTAL_ALIGNMENT"/>
  </instruction>

  <instruction name="MEM_COPY" opcode="0x5680" length="10" length_bits="8" engine="blitter">
    <field dword="0" bits="19:19" name="Mode" type="uint">
      <value value="0" name="BYTE_COPY"/>
      <value value="1" name="PAGE_COPY"/>
    </field>
    <field dword="0" bits="18:17" name="Copy Type" type="uint">
      <value value="0" name="LINEAR_COPY"/>
      <value value="1" name="MATRIX_COPY"/>
    </field>
    <field dword="0" bits="12:9" name="Compression Format" type="UNIFIED_COMPRESSION_FORMAT"/>
    <field dword="1" bits="23:0" name="Transfer Width" type="uint"/>
    <field dword="2" bits="17:0" name="Transfer Height" type="uint"/>
    <field dword="3" bits="17:0" name="Source Pitch" type="uint"/>
    <field dword="4" bits="17:0" name="Destination Pitch" type="uint"/>
    <field dword="5" bits="63:0" name="Source Base Address" type="address"/>
    <field dword="7" bits="63:0" name="Destination Base Address" type="address"/>
    <field dword="9" bits="31:28" name="Source MOCS index" type="uint"/>
    <field dword="9" bits="25:25" name="Source Encrypt En" type="bool"/>
    <field dword="9" bits="6:3" name="Destination MOCS index" type="uint"/>
    <field dword="9" bits="0:0" name="Destination Encrypt En" type="bool"/>
  </instruction>

  <instruction name="MEM_SET" opcode="0x56c0" length="7" length_bits="8" engine="blitter">
    <field dword="0" bits="20:19" name="Mode" type="uint">
      <value value="0" name="FILL_MODE"/>
      <value value="1" name="EVICT_MODE"/>
    </field>
    <field dword="0" bits="18:17" name="Fill Type" type="uint">
      <value value="0" name="LINEAR_FILL"/>
      <value value="1" name="MATRIX_FILL"/>
      <value value="2" name="FAST_CLEAR_LINEAR_FILL"/>
      <value value="3" name="FAST_CLEAR_MATRIX_FILL"/>
    </field>
    <field dword="0" bits="12:9" name="Compression Format" type="UNIFIED_COMPRESSION_FORMAT"/>
    <field dword="1" bits="23:0" name="Fill Width" type="uint"/>
    <field dword="2" bits="17:0" name="Fill Height" type="uint"/>
    <field dword="3" bits="17:0" name="Destination Pitch" type="uint"/>
    <field dword="4" bits="63:0" name="Destination Base Address" type="address"/>
    <field dword="6" bits="31:24" name="Fill Data" type="uint"/>
    <field dword="6" bits="6:3" name="Destination MOCS index" type="uint"/>
    <field dword="6" bits="0:0" name="Destination Encrypt En" type="bool"/>
  </instruction>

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
    <field dword="1" bits="23:20" name="Destination MOCS index" type="uint"/>
    <field dword="1" bits="15:0" name="Destination Pitch" type="int"/>
    <field dword="2" bits="31:16" name="Destination Y1 Coordinate" type="int"/>
    <field dword="2" bits="15:0" name="Destination X1 Coordinate" type="int"/>
    <field dword="3" bits="31:16" name="Destination Y2 Coordinate" type="int"/>
    <field dword="3" bits="15:0" name="Destination X2 Coordinate" type="int"/>
    <field dword="4" bits="63:0" name="Destination Base Address" type="address"/>
    <field dword="6" bits="31:16" name="Source Y1 Coordinate" type="int"/>
    <field dword="6" bits="15:0" name="Source X1 Coordinate" type="int"/>
    <field dword="7" bits="23:20" name="Source MOCS index" type="uint"/>
    <field dword="7" bits="15:0" name="Source Pitch" type="int"/>
    <field dword="8" bits="63:0" name="Source Base Address" type="address"/>
  </instruction>

  <!-- The size counts pages of the main surface, less one. -->
  <instruction name="XY_CTRL_SURF_COPY_BLT" opcode="0x5200" length="5" length_bits="8" engine="blitter">
    <field dword="0" bits="21:21" name="Source Access Type" type="uint">
      <value value="0" name="INDIRECT"/>
      <value value="1" name="DIRECT"/>
    </field>
    <field dword="0" bits="20:20" name="Destination Access Type" type="uint">
      <value value="0" name="INDIRECT"/>
      <value value="1" name="DIRECT"/>
    </field>
    <field dword="0" bits="18:9" name="Size of Control Surface Copy" type="uint"/>
    <field dword="1" bits="56:0" name="Source Address" type="address"/>
    <field dword="2" bits="31:28" name="Source MOCS index" type="uint"/>
    <field dword="3" bits="56:0" name="Destination Address" type="address"/>
    <field dword="4" bits="31:28" name="Destination MOCS index" type="uint"/>
  </instruction>
</genxml>
