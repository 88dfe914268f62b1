<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: the structures in memory that commands point to, where they differ from gen11_state.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_state.xml"/>

  <enum name="TILE_MODE">
    <value value="0" name="LINEAR"/>
    <value value="2" name="XMAJOR"/>
    <value value="3" name="YMAJOR"/>
  </enum>

  <enum name="AUXILIARY_SURFACE_MODE">
    <value value="0" name="AUX_NONE"/>
    <value value="1" name="AUX_CCS_D"/>
    <value value="2" name="AUX_APPEND"/>
    <value value="4" name="AUX_MCS_LCE"/>
    <value value="5" name="AUX_CCS_E"/>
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
    <field dword="2" bits="31:31" name="Depth Stencil Resource" type="bool"/>
    <field dword="3" bits="20:20" name="Tile Address Mapping Mode" type="uint">
      <value value="0" name="Gfx9"/>
      <value value="1" name="Gfx10+"/>
    </field>
    <field dword="3" bits="19:19" name="Standard Tiling Mode Extensions" type="uint"/>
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
    <field dword="1" bits="31:31" name="Enable Unorm Path In Color Pipe" type="bool"/>
    <field dword="1" bits="18:18" name="Corner Texel Mode" type="uint"/>
    <field dword="1" bits="17:17" name="Double Fetch Disable" type="bool"/>
    <field dword="1" bits="15:15" name="Sample Tap Discard Disable" type="bool"/>
    <field dword="3" bits="18:18" name="Null Probing Enable" type="uint"/>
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
    <field dword="10" bits="11:11" name="Caching Expanded Formats" type="uint"/>
    <!-- The auxiliary surface, compression and fast clears. -->
    <field dword="6" bits="30:16" name="Auxiliary Surface QPitch" type="uint"/>
    <field dword="6" bits="11:3" name="Auxiliary Surface Pitch" type="uint"/>
    <field dword="6" bits="2:0" name="Auxiliary Surface Mode" type="AUXILIARY_SURFACE_MODE"/>
    <field dword="10" bits="63:12" name="Auxiliary Surface Base Address" type="address"/>
    <field dword="4" bits="31:31" name="Decompress In L3" type="bool"/>
    <field dword="7" bits="31:31" name="Memory Compression Mode" type="uint">
      <value value="0" name="Horizontal"/>
    </field>
    <field dword="7" bits="30:30" name="Memory Compression Enable" type="bool"/>
    <field dword="10" bits="10:10" name="Clear Value Address Enable" type="bool"/>
    <field dword="12" bits="47:6" name="Clear Value Address" type="address"/>
    <!-- Planar YUV surfaces, which reuse the bits of the auxiliary surface. -->
    <field dword="6" bits="31:31" name="Separate UV Plane Enable" type="bool"/>
    <field dword="6" bits="30:30" name="Half Pitch for Chroma" type="uint"/>
    <field dword="6" bits="29:16" name="X Offset for U or UV Plane" type="uint"/>
    <field dword="6" bits="15:15" name="YUV Interpolation Enable" type="bool"/>
    <field dword="6" bits="13:0" name="Y Offset for U or UV Plane" type="uint"/>
    <field dword="10" bits="9:5" name="Quilt Height" type="uint" retired="true"/>
    <field dword="10" bits="4:0" name="Quilt Width" type="uint" retired="true"/>
  </struct>

  <struct name="SAMPLER_STATE" length="4">
    <field dword="0" bits="31:31" name="Sampler Disable" type="bool"/>
    <field dword="0" bits="30:30" name="CPS LOD Compensation Enable" type="bool"/>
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
    <field dword="2" bits="31:6" name="Border Color Pointer" type="offset"/>
    <field dword="2" bits="5:5" name="Force gather4 Behavior" type="bool"/>
    <field dword="2" bits="3:3" name="Return Filter Weight for Border Texels" type="uint"/>
    <field dword="2" bits="2:2" name="Return Filter Weight for Null Texels" type="uint"/>
    <field dword="2" bits="1:1" name="SRGB DECODE" type="uint">
      <value value="0" name="DECODE_EXT"/>
      <value value="1" name="SKIP_DECODE_EXT"/>
    </field>
    <field dword="2" bits="0:0" name="LOD Clamp Magnification Mode" type="uint">
      <value value="0" name="MIPNONE"/>
      <value value="1" name="MIPFILTER"/>
    </field>
    <field dword="3" bits="26:26" name="Low Quality Filter" type="bool"/>
    <field dword="3" bits="24:24" name="Allow Low Quality LOD Calculation" type="bool"/>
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

  <!-- Coarse pixel shading, one for each viewport. -->
  <struct name="CPS_STATE" length="8">
    <field dword="0" bits="14:14" name="Scale Axis" type="uint">
      <value value="0" name="X Axis"/>
      <value value="1" name="Y Axis"/>
    </field>
    <field dword="0" bits="13:12" name="Coarse Pixel Shading Mode" type="uint">
      <value value="0" name="CPS_MODE_NONE"/>
      <value value="1" name="CPS_MODE_CONSTANT"/>
      <value value="2" name="CPS_MODE_RADIAL"/>
    </field>
    <field dword="0" bits="11:11" name="Statistics Enable" type="bool"/>
    <field dword="0" bits="10:0" name="Min CP Size X" type="s3.7"/>
    <field dword="0" bits="26:16" name="Min CP Size Y" type="s3.7"/>
    <field dword="1" bits="10:0" name="Max CP Size X" type="s3.7"/>
    <field dword="1" bits="26:16" name="Max CP Size Y" type="s3.7"/>
    <field dword="2" bits="15:0" name="Y Focal" type="s15.0"/>
    <field dword="3" bits="15:0" name="X Focal" type="s15.0"/>
    <field dword="4" bits="31:0" name="M y" type="float"/>
    <field dword="5" bits="31:0" name="M x" type="float"/>
    <field dword="6" bits="31:0" name="R min" type="float"/>
    <field dword="7" bits="31:0" name="Aspect" type="float"/>
  </struct>
</genxml>
