<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: the structures in memory that commands point to. -->
<genxml name="Gen9" gen="9">

  <!-- ==== Surfaces ==== -->

  <!-- A binding table entry, which counts from the surface state base address. -->
  <struct name="BINDING_TABLE_STATE" length="1">
    <field dword="0" bits="31:6" name="Surface State Pointer" type="offset"/>
  </struct>

  <enum name="STATE_SURFACE_TYPE">
    <value value="0" name="SURFTYPE_1D"/>
    <value value="1" name="SURFTYPE_2D"/>
    <value value="2" name="SURFTYPE_3D"/>
    <value value="3" name="SURFTYPE_CUBE"/>
    <value value="4" name="SURFTYPE_BUFFER"/>
    <value value="5" name="SURFTYPE_STRBUF"/>
    <value value="7" name="SURFTYPE_NULL"/>
  </enum>

  <enum name="TILE_MODE">
    <value value="0" name="LINEAR"/>
    <value value="1" name="WMAJOR"/>
    <value value="2" name="XMAJOR"/>
    <value value="3" name="YMAJOR"/>
  </enum>

  <enum name="AUXILIARY_SURFACE_MODE">
    <value value="0" name="AUX_NONE"/>
    <value value="1" name="AUX_CCS_D"/>
    <value value="2" name="AUX_APPEND"/>
    <value value="3" name="AUX_HIZ"/>
    <value value="5" name="AUX_CCS_E"/>
  </enum>

  <enum name="Shader Channel Select">
    <value value="0" name="ZERO"/>
    <value value="1" name="ONE"/>
    <value value="4" name="RED"/>
    <value value="5" name="GREEN"/>
    <value value="6" name="BLUE"/>
    <value value="7" name="ALPHA"/>
  </enum>

  <struct name="RENDER_SURFACE_STATE" length="16">
    <!-- Kind and layout. -->
    <field dword="0" bits="31:29" name="Surface Type" type="STATE_SURFACE_TYPE"/>
    <field dword="0" bits="28:28" name="Surface Array" type="bool"/>
    <field dword="0" bits="27:18" name="Surface Format" type="uint"/>
    <field dword="0" bits="17:16" name="Surface Vertical Alignment" type="VERTICAL_ALIGNMENT"/>
    <field dword="0" bits="15:14" name="Surface Horizontal Alignment" type="HORIZONTAL_ALIGNMENT"/>
    <field dword="0" bits="13:12" name="Tile Mode" type="TILE_MODE"/>
    <field dword="0" bits="11:11" name="Vertical Line Stride" type="uint"/>
    <field dword="0" bits="10:10" name="Vertical Line Stride Offset" type="uint"/>
    <field dword="5" bits="19:18" name="Tiled Resource Mode" type="uint">
      <value value="0" name="NONE"/>
      <value value="1" name="4KB"/>
      <value value="2" name="64KB"/>
    </field>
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
    <field dword="1" bits="23:19" name="Base Mip Level" type="u4.1"/>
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
    <!-- Caching. -->
    <field dword="0" bits="9:9" name="Sampler L2 Bypass Mode Disable" type="bool"/>
    <field dword="0" bits="8:8" name="Render Cache Read Write Mode" type="uint">
      <value value="0" name="Write-Only Cache"/>
      <value value="1" name="Read-Write Cache"/>
    </field>
    <field dword="1" bits="30:24" name="MOCS" type="uint"/>
    <field dword="5" bits="14:14" name="Coherency Type" type="uint">
      <value value="0" name="GPU coherent"/>
      <value value="1" name="IA coherent"/>
    </field>
    <!-- The auxiliary surface, compression and fast clears. -->
    <field dword="6" bits="30:16" name="Auxiliary Surface QPitch" type="uint"/>
    <field dword="6" bits="11:3" name="Auxiliary Surface Pitch" type="uint"/>
    <field dword="6" bits="2:0" name="Auxiliary Surface Mode" type="AUXILIARY_SURFACE_MODE"/>
    <field dword="10" bits="63:12" name="Auxiliary Surface Base Address" type="address"/>
    <field dword="10" bits="31:21" name="Auxiliary Table Index for Media Compressed Surface" type="uint"/>
    <field dword="7" bits="31:31" name="Memory Compression Mode" type="uint">
      <value value="0" name="Horizontal"/>
      <value value="1" name="Vertical"/>
    </field>
    <field dword="7" bits="30:30" name="Memory Compression Enable" type="bool"/>
    <field dword="12" bits="31:0" name="Hierarchical Depth Clear Value" type="float"/>
    <field dword="12" bits="31:0" name="Red Clear Color" type="int"/>
    <field dword="13" bits="31:0" name="Green Clear Color" type="int"/>
    <field dword="14" bits="31:0" name="Blue Clear Color" type="int"/>
    <field dword="15" bits="31:0" name="Alpha Clear Color" type="int"/>
    <field dword="10" bits="9:5" name="Quilt Height" type="uint"/>
    <field dword="10" bits="4:0" name="Quilt Width" type="uint"/>
    <!-- Planar YUV surfaces, which reuse the bits of the auxiliary surface. -->
    <field dword="6" bits="31:31" name="Separate UV Plane Enable" type="bool"/>
    <field dword="6" bits="29:16" name="X Offset for U or UV Plane" type="uint"/>
    <field dword="6" bits="13:0" name="Y Offset for U or UV Plane" type="uint"/>
    <field dword="11" bits="29:16" name="X Offset for V Plane" type="uint"/>
    <field dword="11" bits="13:0" name="Y Offset for V Plane" type="uint"/>
  </struct>

  <!-- ==== Samplers ==== -->

  <enum name="MAP_FILTER">
    <value value="0" name="NEAREST"/>
    <value value="1" name="LINEAR"/>
    <value value="2" name="ANISOTROPIC"/>
    <value value="6" name="MONO"/>
  </enum>

  <enum name="Texture Coordinate Mode">
    <value value="0" name="WRAP"/>
    <value value="1" name="MIRROR"/>
    <value value="2" name="CLAMP"/>
    <value value="3" name="CUBE"/>
    <value value="4" name="CLAMP_BORDER"/>
    <value value="5" name="MIRROR_ONCE"/>
    <value value="6" name="HALF_BORDER"/>
  </enum>

  <struct name="SAMPLER_STATE" length="4">
    <field dword="0" bits="31:31" name="Sampler Disable" type="bool"/>
    <field dword="0" bits="29:29" name="Texture Border Color Mode" type="uint">
      <value value="0" name="DX10/OGL"/>
      <value value="1" name="DX9"/>
    </field>
    <field dword="0" bits="28:27" name="LOD PreClamp Mode" type="uint">
      <value value="0" name="NONE"/>
      <value value="2" name="OGL"/>
    </field>
    <field dword="0" bits="26:22" name="Coarse LOD Quality Mode" type="uint"/>
    <field dword="0" bits="21:20" name="Mip Mode Filter" type="uint">
      <value value="0" name="NONE"/>
      <value value="1" name="NEAREST"/>
      <value value="3" name="LINEAR"/>
    </field>
    <field dword="0" bits="19:17" name="Mag Mode Filter" type="MAP_FILTER"/>
    <field dword="0" bits="16:14" name="Min Mode Filter" type="MAP_FILTER"/>
    <field dword="0" bits="13:1" name="Texture LOD Bias" type="s4.8"/>
    <field dword="0" bits="0:0" name="Anisotropic Algorithm" type="uint">
      <value value="0" name="LEGACY"/>
      <value value="1" name="EWA Approximation"/>
    </field>
    <field dword="1" bits="31:20" name="Min LOD" type="u4.8"/>
    <field dword="1" bits="19:8" name="Max LOD" type="u4.8"/>
    <field dword="1" bits="7:7" name="ChromaKey Enable" type="bool"/>
    <field dword="1" bits="6:5" name="ChromaKey Index" type="uint"/>
    <field dword="1" bits="4:4" name="ChromaKey Mode" type="uint">
      <value value="0" name="KEYFILTER_KILL_ON_ANY_MATCH"/>
      <value value="1" name="KEYFILTER_REPLACE_BLACK"/>
    </field>
    <field dword="1" bits="3:1" name="Shadow Function" type="3D_Compare_Function"/>
    <field dword="1" bits="0:0" name="Cube Surface Control Mode" type="uint">
      <value value="0" name="PROGRAMMED"/>
      <value value="1" name="OVERRIDE"/>
    </field>
    <field dword="2" bits="23:6" name="Border Color Pointer" type="offset"/>
    <field dword="2" bits="0:0" name="LOD Clamp Magnification Mode" type="uint">
      <value value="0" name="MIPNONE"/>
      <value value="1" name="MIPFILTER"/>
    </field>
    <field dword="3" bits="23:22" name="Reduction Type" type="uint">
      <value value="0" name="STD_FILTER"/>
      <value value="1" name="COMPARISON"/>
      <value value="2" name="MINIMUM"/>
      <value value="3" name="MAXIMUM"/>
    </field>
    <field dword="3" bits="21:19" name="Maximum Anisotropy" type="ANISOTROPY"/>
    <field dword="3" bits="18:18" name="U Address Mag Filter Rounding Enable" type="bool"/>
    <field dword="3" bits="17:17" name="U Address Min Filter Rounding Enable" type="bool"/>
    <field dword="3" bits="16:16" name="V Address Mag Filter Rounding Enable" type="bool"/>
    <field dword="3" bits="15:15" name="V Address Min Filter Rounding Enable" type="bool"/>
    <field dword="3" bits="14:14" name="R Address Mag Filter Rounding Enable" type="bool"/>
    <field dword="3" bits="13:13" name="R Address Min Filter Rounding Enable" type="bool"/>
    <field dword="3" bits="12:11" name="Trilinear Filter Quality" type="uint">
      <value value="0" name="FULL"/>
      <value value="1" name="HIGH"/>
      <value value="2" name="MED"/>
      <value value="3" name="LOW"/>
    </field>
    <field dword="3" bits="10:10" name="Non-normalized Coordinate Enable" type="bool"/>
    <field dword="3" bits="9:9" name="Reduction Type Enable" type="bool"/>
    <field dword="3" bits="8:6" name="TCX Address Control Mode" type="Texture Coordinate Mode"/>
    <field dword="3" bits="5:3" name="TCY Address Control Mode" type="Texture Coordinate Mode"/>
    <field dword="3" bits="2:0" name="TCZ Address Control Mode" type="Texture Coordinate Mode"/>
  </struct>

  <enum name="ANISOTROPY">
    <value value="0" name="RATIO 2:1"/>
    <value value="1" name="RATIO 4:1"/>
    <value value="2" name="RATIO 6:1"/>
    <value value="3" name="RATIO 8:1"/>
    <value value="4" name="RATIO 10:1"/>
    <value value="5" name="RATIO 12:1"/>
    <value value="6" name="RATIO 14:1"/>
    <value value="7" name="RATIO 16:1"/>
  </enum>

  <!-- ==== Viewports and scissors ==== -->

  <!-- m00, m11 and m22 scale; m30, m31 and m32 translate. -->
  <struct name="SF_CLIP_VIEWPORT" length="16">
    <field dword="0" bits="31:0" name="Viewport Matrix Element m00" type="float"/>
    <field dword="1" bits="31:0" name="Viewport Matrix Element m11" type="float"/>
    <field dword="2" bits="31:0" name="Viewport Matrix Element m22" type="float"/>
    <field dword="3" bits="31:0" name="Viewport Matrix Element m30" type="float"/>
    <field dword="4" bits="31:0" name="Viewport Matrix Element m31" type="float"/>
    <field dword="5" bits="31:0" name="Viewport Matrix Element m32" type="float"/>
    <field dword="8" bits="31:0" name="X Min Clip Guardband" type="float"/>
    <field dword="9" bits="31:0" name="X Max Clip Guardband" type="float"/>
    <field dword="10" bits="31:0" name="Y Min Clip Guardband" type="float"/>
    <field dword="11" bits="31:0" name="Y Max Clip Guardband" type="float"/>
    <field dword="12" bits="31:0" name="X Min ViewPort" type="float"/>
    <field dword="13" bits="31:0" name="X Max ViewPort" type="float"/>
    <field dword="14" bits="31:0" name="Y Min ViewPort" type="float"/>
    <field dword="15" bits="31:0" name="Y Max ViewPort" type="float"/>
  </struct>

  <struct name="CC_VIEWPORT" length="2">
    <field dword="0" bits="31:0" name="Minimum Depth" type="float"/>
    <field dword="1" bits="31:0" name="Maximum Depth" type="float"/>
  </struct>

  <!-- Both corners lie inside the rectangle. -->
  <struct name="SCISSOR_RECT" length="2">
    <field dword="0" bits="31:16" name="Scissor Rectangle Y Min" type="uint"/>
    <field dword="0" bits="15:0" name="Scissor Rectangle X Min" type="uint"/>
    <field dword="1" bits="31:16" name="Scissor Rectangle Y Max" type="uint"/>
    <field dword="1" bits="15:0" name="Scissor Rectangle X Max" type="uint"/>
  </struct>

  <!-- ==== Blending ==== -->

  <!-- An entry follows for each render target; nothing here says how many. -->
  <struct name="BLEND_STATE" length="1">
    <field dword="0" bits="31:31" name="Alpha To Coverage Enable" type="bool"/>
    <field dword="0" bits="30:30" name="Independent Alpha Blend Enable" type="bool"/>
    <field dword="0" bits="29:29" name="Alpha To One Enable" type="bool"/>
    <field dword="0" bits="28:28" name="Alpha To Coverage Dither Enable" type="bool"/>
    <field dword="0" bits="27:27" name="Alpha Test Enable" type="bool"/>
    <field dword="0" bits="26:24" name="Alpha Test Function" type="3D_Compare_Function"/>
    <field dword="0" bits="23:23" name="Color Dither Enable" type="bool"/>
    <field dword="0" bits="22:21" name="X Dither Offset" type="uint"/>
    <field dword="0" bits="20:19" name="Y Dither Offset" type="uint"/>
    <group dword="1" count="0" size="64">
      <field dword="0" bits="63:0" name="Entry" type="BLEND_STATE_ENTRY"/>
    </group>
  </struct>

  <struct name="BLEND_STATE_ENTRY" length="2">
    <field dword="0" bits="31:31" name="Color Buffer Blend Enable" type="bool"/>
    <field dword="0" bits="30:26" name="Source Blend Factor" type="3D_Color_Buffer_Blend_Factor"/>
    <field dword="0" bits="25:21" name="Destination Blend Factor" type="3D_Color_Buffer_Blend_Factor"/>
    <field dword="0" bits="20:18" name="Color Blend Function" type="3D_Color_Buffer_Blend_Function"/>
    <field dword="0" bits="17:13" name="Source Alpha Blend Factor" type="3D_Color_Buffer_Blend_Factor"/>
    <field dword="0" bits="12:8" name="Destination Alpha Blend Factor" type="3D_Color_Buffer_Blend_Factor"/>
    <field dword="0" bits="7:5" name="Alpha Blend Function" type="3D_Color_Buffer_Blend_Function"/>
    <field dword="0" bits="3:3" name="Write Disable Alpha" type="bool"/>
    <field dword="0" bits="2:2" name="Write Disable Red" type="bool"/>
    <field dword="0" bits="1:1" name="Write Disable Green" type="bool"/>
    <field dword="0" bits="0:0" name="Write Disable Blue" type="bool"/>
    <field dword="1" bits="31:31" name="Logic Op Enable" type="bool"/>
    <field dword="1" bits="30:27" name="Logic Op Function" type="3D_Logic_Op_Function"/>
    <field dword="1" bits="4:4" name="Pre-Blend Source Only Clamp Enable" type="bool"/>
    <field dword="1" bits="3:2" name="Color Clamp Range" type="uint">
      <value value="0" name="COLORCLAMP_UNORM"/>
      <value value="1" name="COLORCLAMP_SNORM"/>
      <value value="2" name="COLORCLAMP_RTFORMAT"/>
    </field>
    <field dword="1" bits="1:1" name="Pre-Blend Color Clamp Enable" type="bool"/>
    <field dword="1" bits="0:0" name="Post-Blend Color Clamp Enable" type="bool"/>
  </struct>

  <enum name="3D_Color_Buffer_Blend_Function">
    <value value="0" name="ADD"/>
    <value value="1" name="SUBTRACT"/>
    <value value="2" name="REVERSE_SUBTRACT"/>
    <value value="3" name="MIN"/>
    <value value="4" name="MAX"/>
  </enum>

  <!-- Each value is the operation's truth table. -->
  <enum name="3D_Logic_Op_Function">
    <value value="0" name="CLEAR"/>
    <value value="1" name="NOR"/>
    <value value="2" name="AND_INVERTED"/>
    <value value="3" name="COPY_INVERTED"/>
    <value value="4" name="AND_REVERSE"/>
    <value value="5" name="INVERT"/>
    <value value="6" name="XOR"/>
    <value value="7" name="NAND"/>
    <value value="8" name="AND"/>
    <value value="9" name="EQUIV"/>
    <value value="10" name="NOOP"/>
    <value value="11" name="OR_INVERTED"/>
    <value value="12" name="COPY"/>
    <value value="13" name="OR_REVERSE"/>
    <value value="14" name="OR"/>
    <value value="15" name="SET"/>
  </enum>

  <!-- Alpha Test Format says which reading of dword 1 holds. -->
  <struct name="COLOR_CALC_STATE" length="6">
    <field dword="0" bits="15:15" name="Round Disable Function Disable" type="bool"/>
    <field dword="0" bits="0:0" name="Alpha Test Format" type="uint">
      <value value="0" name="ALPHATEST_UNORM8"/>
      <value value="1" name="ALPHATEST_FLOAT32"/>
    </field>
    <field dword="1" bits="31:0" name="Alpha Reference Value As UNORM8" type="uint"/>
    <field dword="1" bits="31:0" name="Alpha Reference Value As FLOAT32" type="float"/>
    <field dword="2" bits="31:0" name="Blend Constant Color Red" type="float"/>
    <field dword="3" bits="31:0" name="Blend Constant Color Green" type="float"/>
    <field dword="4" bits="31:0" name="Blend Constant Color Blue" type="float"/>
    <field dword="5" bits="31:0" name="Blend Constant Color Alpha" type="float"/>
  </struct>
</genxml>
