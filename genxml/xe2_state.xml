<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: the structures in memory that commands point to, where they differ from gen125_state.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_state.xml"/>

  <enum name="AUXILIARY_SURFACE_MODE">
    <value value="0" name="AUX_NONE"/>
    <value value="1" name="AUX_APPEND"/>
    <value value="2" name="AUX_MCS"/>
  </enum>

  <struct name="RENDER_SURFACE_STATE" length="16">
    <!-- Kind and layout. -->
    <field dword="0" bits="31:29" name="Surface Type" type="STATE_SURFACE_TYPE"/>
    <field dword="0" bits="28:28" name="Surface Array" type="bool"/>
    <field dword="0" bits="26:18" name="Surface Format" type="uint"/>
    <field dword="0" bits="17:16" name="Surface Vertical Alignment" type="VERTICAL_ALIGNMENT"/>
    <field dword="0" bits="15:14" name="Surface Horizontal Alignment" type="HORIZONTAL_ALIGNMENT"/>
    <field dword="0" bits="13:12" name="Tile Mode" type="TILE_MODE"/>
    <field dword="0" bits="11:11" name="Vertical Line Stride" type="uint"/>
    <field dword="0" bits="10:10" name="Vertical Line Stride Offset" type="uint"/>
    <field dword="2" bits="31:31" name="Depth Stencil Resource" type="bool"/>
    <field dword="8" bits="63:0" name="Surface Base Address" type="address"/>
    <!-- Extents and pitch are stored less one. A buffer spreads its last index over Width, Height and Depth. -->
    <field dword="2" bits="13:0" name="Width" type="uint"/>
    <field dword="2" bits="29:16" name="Height" type="uint"/>
    <field dword="3" bits="31:21" name="Depth" type="uint"/>
    <field dword="3" bits="17:0" name="Surface Pitch" type="uint"/>
    <field dword="1" bits="14:0" name="Surface QPitch" type="uint"/>
    <field dword="4" bits="28:18" name="Minimum Array Element" type="uint"/>
    <field dword="4" bits="17:7" name="Render Target View Extent" type="uint"/>
    <field dword="5" bits="31:25" name="X Offset" type="uint"/>
    <field dword="5" bits="23:21" name="Y Offset" type="uint"/>
    <!-- Mip levels and samples. -->
    <field dword="1" bits="23:19" name="Base Mip Level" type="uint"/>
    <field dword="5" bits="11:8" name="Mip Tail Start LOD" type="uint"/>
    <field dword="5" bits="7:4" name="Surface Min LOD" type="uint"/>
    <field dword="5" bits="3:0" name="MIP Count / LOD" type="uint"/>
    <field dword="7" bits="11:0" name="Resource Min LOD" type="u4.8"/>
    <field dword="4" bits="6:6" name="Multisampled Surface Storage Format" type="uint">
      <value value="0" name="MSFMT_MSS"/>
      <value value="1" name="MSFMT_DEPTH_STENCIL"/>
    </field>
    <field dword="4" bits="5:3" name="Number of Multisamples" type="MULTISAMPLE_COUNT"/>
    <field dword="4" bits="2:0" name="Multisample Position Palette Index" type="uint"/>
    <!-- Sampling. -->
    <field dword="0" bits="7:6" name="Media Boundary Pixel Mode" type="uint">
      <value value="0" name="NORMAL_MODE"/>
      <value value="2" name="PROGRESSIVE_FRAME"/>
      <value value="3" name="INTERLACED_FRAME"/>
    </field>
    <field dword="0" bits="5:5" name="Cube Face Enable - Negative X" type="bool"/>
    <field dword="0" bits="4:4" name="Cube Face Enable - Positive X" type="bool"/>
    <field dword="0" bits="3:3" name="Cube Face Enable - Negative Y" type="bool"/>
    <field dword="0" bits="2:2" name="Cube Face Enable - Positive Y" type="bool"/>
    <field dword="0" bits="1:1" name="Cube Face Enable - Negative Z" type="bool"/>
    <field dword="0" bits="0:0" name="Cube Face Enable - Positive Z" type="bool"/>
    <field dword="1" bits="18:18" name="Corner Texel Mode" type="bool"/>
    <field dword="1" bits="15:15" name="Sample Tap Discard Disable" type="bool"/>
    <field dword="4" bits="30:29" name="Render Target And Sample Unorm Rotation" type="uint">
      <value value="0" name="0DEG"/>
      <value value="1" name="90DEG"/>
      <value value="2" name="180DEG"/>
      <value value="3" name="270DEG"/>
    </field>
    <field dword="5" bits="20:20" name="EWA Disable For Cube" type="bool"/>
    <field dword="7" bits="27:25" name="Shader Channel Select Red" type="Shader Channel Select"/>
    <field dword="7" bits="24:22" name="Shader Channel Select Green" type="Shader Channel Select"/>
    <field dword="7" bits="21:19" name="Shader Channel Select Blue" type="Shader Channel Select"/>
    <field dword="7" bits="18:16" name="Shader Channel Select Alpha" type="Shader Channel Select"/>
    <field dword="13" bits="31:31" name="Disallowlowqualityfiltering" type="bool"/>
    <!-- Caching. -->
    <field dword="0" bits="9:9" name="Enable Sampler Route to LSC" type="bool"/>
    <field dword="0" bits="8:8" name="Render Cache Read Write Mode" type="uint">
      <value value="0" name="Write-Only Cache"/>
      <value value="1" name="Read-Write Cache"/>
    </field>
    <field dword="1" bits="30:24" name="MOCS" type="uint"/>
    <field dword="5" bits="18:16" name="L1 Cache Control" type="L1_CACHE_CONTROL"/>
    <!-- The auxiliary surface, compression and fast clears. -->
    <field dword="6" bits="29:16" name="X Offset for U or UV Plane" type="uint"/>
    <field dword="6" bits="30:16" name="Auxiliary Surface QPitch" type="uint"/>
    <field dword="6" bits="12:3" name="Auxiliary Surface Pitch" type="uint"/>
    <field dword="6" bits="2:0" name="Auxiliary Surface Mode" type="AUXILIARY_SURFACE_MODE"/>
    <field dword="10" bits="63:12" name="Auxiliary Surface Base Address" type="address"/>
    <field dword="12" bits="3:0" name="Compression Format" type="UNIFIED_COMPRESSION_FORMAT"/>
    <field dword="10" bits="63:2" name="Append Counter Address" type="address"/>
    <field dword="10" bits="11:11" name="Procedural Texture" type="bool"/>
    <field dword="10" bits="3:0" name="Mip Region Width In Log2" type="uint"/>
    <field dword="10" bits="7:4" name="Mip Region Height In Log2" type="uint"/>
    <field dword="12" bits="7:4" name="Mip Region Depth In Log2" type="uint"/>
    <!-- Planar YUV surfaces, which reuse the bits of the auxiliary surface. -->
    <field dword="6" bits="15:15" name="YUV Interpolation Enable" type="bool"/>
    <field dword="6" bits="13:0" name="Y Offset for U or UV Plane" type="uint"/>
    <field dword="11" bits="29:16" name="X Offset for V Plane" type="uint"/>
    <field dword="11" bits="13:0" name="Y Offset for V Plane" type="uint"/>
  </struct>
</genxml>
