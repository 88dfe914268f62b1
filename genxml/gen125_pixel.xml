<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: pixel shading, depth, stencil and blending commands, where they differ from gen12_pixel.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_pixel.xml"/>

  <instruction name="3DSTATE_WM" opcode="0x7814" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="Statistics Enable" type="bool"/>
    <field dword="1" bits="30:30" name="Legacy Depth Buffer Clear Enable" type="bool"/>
    <field dword="1" bits="28:28" name="Legacy Depth Buffer Resolve Enable" type="bool"/>
    <field dword="1" bits="27:27" name="Legacy Hierarchical Depth Buffer Resolve Enable" type="bool"/>
    <field dword="1" bits="26:26" name="Legacy Diamond Line Rasterization" type="bool"/>
    <field dword="1" bits="25:24" name="Walking Granularity" type="uint">
      <value value="0" name="16x16 granularity"/>
      <value value="1" name="32x32 granularity"/>
      <value value="2" name="64x64 granularity"/>
    </field>
    <field dword="1" bits="23:23" name="Walker Direction" type="uint">
      <value value="0" name="Snake Walk"/>
      <value value="1" name="Z Walk"/>
    </field>
    <field dword="1" bits="22:21" name="Early Depth/Stencil Control" type="uint">
      <value value="0" name="EDSC_NORMAL"/>
      <value value="1" name="EDSC_PSEXEC"/>
      <value value="2" name="EDSC_PREPS"/>
    </field>
    <field dword="1" bits="20:19" name="Force Thread Dispatch Enable" type="FORCE_MODE"/>
    <field dword="1" bits="18:17" name="Position ZW Interpolation Mode" type="uint">
      <value value="0" name="INTERP_PIXEL"/>
      <value value="2" name="INTERP_CENTROID"/>
      <value value="3" name="INTERP_SAMPLE"/>
    </field>
    <field dword="1" bits="16:11" name="Barycentric Interpolation Mode" type="uint">
      <value value="1" name="BIM_PERSPECTIVE_PIXEL"/>
      <value value="2" name="BIM_PERSPECTIVE_CENTROID"/>
      <value value="4" name="BIM_PERSPECTIVE_SAMPLE"/>
      <value value="8" name="BIM_LINEAR_PIXEL"/>
      <value value="16" name="BIM_LINEAR_CENTROID"/>
      <value value="32" name="BIM_LINEAR_SAMPLE"/>
    </field>
    <field dword="1" bits="9:8" name="Line End Cap Antialiasing Region Width" type="ANTIALIASING_WIDTH"/>
    <field dword="1" bits="7:6" name="Line Antialiasing Region Width" type="ANTIALIASING_WIDTH"/>
    <field dword="1" bits="4:4" name="Polygon Stipple Enable" type="bool"/>
    <field dword="1" bits="3:3" name="Line Stipple Enable" type="bool"/>
    <field dword="1" bits="2:2" name="Point Rasterization Rule" type="uint">
      <value value="0" name="RASTRULE_UPPER_LEFT"/>
      <value value="1" name="RASTRULE_UPPER_RIGHT"/>
    </field>
    <field dword="1" bits="1:0" name="Force Kill Pixel Enable" type="FORCE_MODE"/>
  </instruction>

  <instruction name="3DSTATE_PS" opcode="0x7820" length="12" length_bits="8" engine="render">
    <!-- A lone width uses kernel 0. With several, SIMD8 uses kernel 0, SIMD32 kernel 1 and SIMD16 kernel 2. -->
    <field dword="1" bits="63:6" name="Kernel Start Pointer 0" type="offset"/>
    <field dword="8" bits="63:6" name="Kernel Start Pointer 1" type="offset"/>
    <field dword="10" bits="63:6" name="Kernel Start Pointer 2" type="offset"/>
    <field dword="6" bits="2:2" name="32 Pixel Dispatch Enable" type="bool"/>
    <field dword="6" bits="1:1" name="16 Pixel Dispatch Enable" type="bool"/>
    <field dword="6" bits="0:0" name="8 Pixel Dispatch Enable" type="bool"/>
    <field dword="6" bits="5:5" name="Dual SIMD8 Dispatch Enable" type="bool"/>
    <field dword="7" bits="22:16" name="Dispatch GRF Start Register For Constant/Setup Data 0" type="uint"/>
    <field dword="7" bits="14:8" name="Dispatch GRF Start Register For Constant/Setup Data 1" type="uint"/>
    <field dword="7" bits="6:0" name="Dispatch GRF Start Register For Constant/Setup Data 2" type="uint"/>
    <!-- What the kernels share. -->
    <field dword="3" bits="31:31" name="Single Program Flow" type="bool"/>
    <field dword="3" bits="30:30" name="Vector Mask Enable" type="bool"/>
    <field dword="3" bits="29:27" name="Sampler Count" type="SAMPLER_COUNT"/>
    <field dword="3" bits="25:18" name="Binding Table Entry Count" type="uint"/>
    <field dword="3" bits="17:17" name="Thread Dispatch Priority" type="DISPATCH_PRIORITY"/>
    <field dword="3" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="3" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="3" bits="26:26" name="Single Precision Denormal Mode" type="uint">
      <value value="0" name="Flushed to Zero"/>
      <value value="1" name="Retained"/>
    </field>
    <field dword="3" bits="15:14" name="Rounding Mode" type="ROUNDING_MODE"/>
    <field dword="3" bits="11:11" name="Mask Stack Exception Enable" type="bool"/>
    <field dword="3" bits="7:7" name="Software Exception Enable" type="bool"/>
    <field dword="4" bits="31:10" name="Scratch Space Buffer" type="uint"/>
    <field dword="6" bits="31:23" name="Maximum Number of Threads Per PSD" type="uint"/>
    <field dword="6" bits="11:11" name="Push Constant Enable" type="bool"/>
    <field dword="6" bits="9:9" name="Overlapping Subspans Enable" type="bool"/>
    <field dword="6" bits="8:8" name="Render Target Fast Clear Enable" type="bool"/>
    <field dword="6" bits="7:6" name="Render Target Resolve Type" type="RESOLVE_TYPE"/>
    <field dword="6" bits="4:3" name="Position XY Offset Select" type="uint">
      <value value="0" name="POSOFFSET_NONE"/>
      <value value="2" name="POSOFFSET_CENTROID"/>
      <value value="3" name="POSOFFSET_SAMPLE"/>
    </field>
  </instruction>

  <instruction name="3DSTATE_PS_EXTRA" opcode="0x784f" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="Pixel Shader Valid" type="bool"/>
    <field dword="1" bits="30:30" name="Pixel Shader Does not write to RT" type="uint"/>
    <field dword="1" bits="29:29" name="oMask Present to Render Target" type="bool"/>
    <field dword="1" bits="28:28" name="Pixel Shader Kills Pixel" type="bool"/>
    <field dword="1" bits="27:26" name="Pixel Shader Computed Depth Mode" type="uint">
      <value value="0" name="PSCDEPTH_OFF"/>
      <value value="1" name="PSCDEPTH_ON"/>
      <value value="2" name="PSCDEPTH_ON_GE"/>
      <value value="3" name="PSCDEPTH_ON_LE"/>
    </field>
    <field dword="1" bits="25:25" name="Force Computed Depth" type="bool"/>
    <field dword="1" bits="24:24" name="Pixel Shader Uses Source Depth" type="bool"/>
    <field dword="1" bits="23:23" name="Pixel Shader Uses Source W" type="bool"/>
    <field dword="1" bits="22:22" name="Pixel Shader Requires Requested Coarse Pixel Shading Size" type="bool"/>
    <field dword="1" bits="21:21" name="Pixel Shader Requires Source Depth and/or W Plane Coefficients" type="bool"/>
    <field dword="1" bits="20:20" name="Pixel Shader Requires Perspective Bary Plane Coefficients" type="bool"/>
    <field dword="1" bits="19:19" name="Pixel Shader Requires Non-Perspective Bary Plane Coefficients" type="bool"/>
    <field dword="1" bits="18:18" name="Pixel Shader Requires Subpixel Sample Offsets" type="bool"/>
    <field dword="1" bits="17:17" name="Enable PS Dependency On CPsize Change" type="bool"/>
    <field dword="1" bits="9:9" name="Simple PS Hint" type="bool"/>
    <field dword="1" bits="8:8" name="Attribute Enable" type="bool"/>
    <field dword="1" bits="7:7" name="Pixel Shader Disables Alpha To Coverage" type="bool"/>
    <field dword="1" bits="6:6" name="Pixel Shader Is Per Sample" type="bool"/>
    <field dword="1" bits="5:5" name="Pixel Shader Computes Stencil" type="bool"/>
    <field dword="1" bits="4:4" name="Pixel Shader Is Per Coarse Pixel" type="bool"/>
    <field dword="1" bits="3:3" name="Pixel Shader Pulls Bary" type="bool"/>
    <field dword="1" bits="2:2" name="Pixel Shader Has UAV" type="bool"/>
    <field dword="1" bits="1:0" name="Input Coverage Mask State" type="uint">
      <value value="0" name="NONE"/>
      <value value="1" name="NORMAL"/>
      <value value="2" name="INNER_CONSERVATIVE"/>
      <value value="3" name="DEPTH_COVERAGE"/>
    </field>
  </instruction>

  <!-- The image that gives each part of the screen its shading rate. -->
  <instruction name="3DSTATE_CPSIZE_CONTROL_BUFFER" opcode="0x7883" length="8" length_bits="8" engine="render">
    <field dword="1" bits="31:29" name="Surface Type" type="uint"/>
    <field dword="1" bits="25:25" name="Lossless Compression Enable" type="bool"/>
    <field dword="1" bits="16:0" name="Surface Pitch" type="uint"/>
    <field dword="2" bits="63:0" name="Surface Base Address" type="address"/>
    <field dword="4" bits="30:17" name="Height" type="uint"/>
    <field dword="4" bits="14:1" name="Width" type="uint"/>
    <field dword="5" bits="30:20" name="Depth" type="uint"/>
    <field dword="5" bits="18:8" name="Minimum Array Element" type="uint"/>
    <field dword="5" bits="6:0" name="MOCS" type="uint"/>
    <field dword="6" bits="31:30" name="Tiled Mode" type="uint">
      <value value="1" name="TILE64"/>
      <value value="3" name="TILE4"/>
    </field>
    <field dword="6" bits="29:26" name="Mip Tail Start LOD" type="uint"/>
    <field dword="7" bits="31:21" name="Render Target View Extent" type="uint"/>
    <field dword="7" bits="19:16" name="Surf LOD" type="uint"/>
    <field dword="7" bits="14:0" name="Surface QPitch" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_DEPTH_BUFFER" opcode="0x7805" length="10" length_bits="8" engine="render">
    <field dword="1" bits="31:29" name="Surface Type" type="DEPTH_SURFACE_TYPE"/>
    <field dword="1" bits="28:28" name="Depth Write Enable" type="bool"/>
    <field dword="1" bits="27:27" name="Null Page Coherency Enable" type="bool"/>
    <field dword="1" bits="26:24" name="Surface Format" type="uint">
      <value value="1" name="D32_FLOAT"/>
      <value value="3" name="D24_UNORM_X8_UINT"/>
      <value value="5" name="D16_UNORM"/>
    </field>
    <field dword="1" bits="23:23" name="Corner Texel Mode" type="bool"/>
    <field dword="1" bits="22:22" name="Hierarchical Depth Buffer Enable" type="bool"/>
    <field dword="1" bits="21:21" name="Depth Buffer Compression Enable" type="bool"/>
    <field dword="1" bits="19:19" name="Control Surface Enable" type="bool"/>
    <field dword="1" bits="17:0" name="Surface Pitch" type="uint"/>
    <field dword="2" bits="63:0" name="Surface Base Address" type="address"/>
    <field dword="4" bits="30:17" name="Height" type="uint"/>
    <field dword="4" bits="14:1" name="Width" type="uint"/>
    <field dword="5" bits="30:20" name="Depth" type="uint"/>
    <field dword="5" bits="18:8" name="Minimum Array Element" type="uint"/>
    <field dword="5" bits="6:0" name="MOCS" type="uint"/>
    <field dword="6" bits="31:30" name="Tiled Mode" type="DEPTH_TILING"/>
    <field dword="6" bits="29:26" name="Mip Tail Start LOD" type="uint"/>
    <field dword="6" bits="5:5" name="Compression Mode" type="bool"/>
    <field dword="6" bits="4:0" name="Render Compression Format" type="uint"/>
    <field dword="7" bits="31:21" name="Render Target View Extent" type="uint"/>
    <field dword="7" bits="19:16" name="LOD" type="uint"/>
    <field dword="7" bits="14:0" name="Surface QPitch" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_STENCIL_BUFFER" opcode="0x7806" length="8" length_bits="8" engine="render">
    <field dword="1" bits="31:29" name="Surface Type" type="DEPTH_SURFACE_TYPE"/>
    <field dword="1" bits="28:28" name="Stencil Write Enable" type="bool"/>
    <field dword="1" bits="27:27" name="Null Page Coherency Enable" type="bool"/>
    <field dword="1" bits="25:25" name="Stencil Compression Enable" type="bool"/>
    <field dword="1" bits="24:24" name="Control Surface Enable" type="bool"/>
    <field dword="1" bits="23:23" name="Corner Texel Mode" type="bool"/>
    <field dword="1" bits="16:0" name="Surface Pitch" type="uint"/>
    <field dword="2" bits="63:0" name="Surface Base Address" type="address"/>
    <field dword="4" bits="30:17" name="Height" type="uint"/>
    <field dword="4" bits="14:1" name="Width" type="uint"/>
    <field dword="5" bits="30:20" name="Depth" type="uint"/>
    <field dword="5" bits="18:8" name="Minimum Array Element" type="uint"/>
    <field dword="5" bits="6:0" name="MOCS" type="uint"/>
    <field dword="6" bits="31:30" name="Tiled Mode" type="DEPTH_TILING"/>
    <field dword="6" bits="29:26" name="Mip Tail Start LOD" type="uint"/>
    <field dword="6" bits="5:5" name="Compression Mode" type="bool"/>
    <field dword="6" bits="4:0" name="Render Compression Format" type="uint"/>
    <field dword="7" bits="31:21" name="Render Target View Extent" type="uint"/>
    <field dword="7" bits="19:16" name="Surf LOD" type="uint"/>
    <field dword="7" bits="14:0" name="Surface QPitch" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_WM_HZ_OP" opcode="0x7852" length="6" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="Stencil Buffer Clear Enable" type="bool"/>
    <field dword="1" bits="30:30" name="Depth Buffer Clear Enable" type="bool"/>
    <field dword="1" bits="29:29" name="Scissor Rectangle Enable" type="bool"/>
    <field dword="1" bits="28:28" name="Depth Buffer Resolve Enable" type="bool"/>
    <field dword="1" bits="27:27" name="Hierarchical Depth Buffer Resolve Enable" type="bool"/>
    <field dword="1" bits="26:26" name="Pixel Position Offset Enable" type="bool"/>
    <field dword="1" bits="25:25" name="Full Surface Depth and Stencil Clear" type="bool"/>
    <field dword="1" bits="24:24" name="Stencil Buffer Resolve Enable" type="bool"/>
    <field dword="1" bits="23:16" name="Stencil Clear Value" type="uint"/>
    <field dword="1" bits="15:13" name="Number of Multisamples" type="uint"/>
    <field dword="2" bits="31:16" name="Clear Rectangle Y Min" type="uint"/>
    <field dword="2" bits="15:0" name="Clear Rectangle X Min" type="uint"/>
    <field dword="3" bits="31:16" name="Clear Rectangle Y Max" type="uint"/>
    <field dword="3" bits="15:0" name="Clear Rectangle X Max" type="uint"/>
    <field dword="4" bits="15:0" name="Sample Mask" type="uint"/>
    <field dword="1" bits="9:9" name="Depth Buffer Partial Resolve Enable" type="bool"/>
  </instruction>

  <enum name="DEPTH_TILING">
    <value value="1" name="TILE64"/>
    <value value="3" name="TILE4"/>
  </enum>
</genxml>
