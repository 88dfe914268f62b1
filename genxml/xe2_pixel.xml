<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: pixel shading, depth, stencil and blending commands, where they differ from gen125_pixel.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_pixel.xml">
    <exclude name="3DSTATE_CLEAR_PARAMS"/>
  </import>

  <instruction name="3DSTATE_PS" opcode="0x7820" length="12" length_bits="8" engine="render">
    <!-- Two kernels, each with its own enable and width. -->
    <field dword="1" bits="63:6" name="Kernel Start Pointer 0" type="offset"/>
    <field dword="1" bits="1:1" name="Kernel[0] : SIMD Width" type="uint">
      <value value="0" name="SIMD16"/>
      <value value="1" name="SIMD32"/>
    </field>
    <field dword="1" bits="0:0" name="Kernel 0 Enable" type="bool"/>
    <field dword="8" bits="63:6" name="Kernel Start Pointer 1" type="offset"/>
    <field dword="8" bits="1:1" name="Kernel[1] : SIMD Width" type="uint">
      <value value="0" name="SIMD16"/>
      <value value="1" name="SIMD32"/>
    </field>
    <field dword="8" bits="0:0" name="Kernel 1 Enable" type="bool"/>
    <field dword="7" bits="31:31" name="Kernel 1 Selection Priority" type="uint">
      <value value="0" name="PRI_SIMD"/>
      <value value="1" name="PRI_POLY"/>
    </field>
    <field dword="7" bits="29:27" name="Kernel[0] : Maximum Polys per Thread" type="uint"/>
    <field dword="7" bits="26:24" name="Kernel[0] : Poly Packing Policy" type="uint">
      <value value="0" name="POLY_PACK4_DYNAMIC"/>
      <value value="1" name="POLY_PACK8_DYNAMIC"/>
      <value value="2" name="POLY_PACK16_DYNAMIC"/>
      <value value="3" name="POLY_PACK16_FIXED"/>
      <value value="4" name="POLY_PACK8_FIXED"/>
    </field>
    <field dword="7" bits="23:16" name="Dispatch GRF Start Register For Constant/Setup Data 0" type="uint"/>
    <field dword="7" bits="15:8" name="Dispatch GRF Start Register For Constant/Setup Data 1" type="uint"/>
    <!-- What the kernels share. -->
    <field dword="3" bits="31:31" name="Single Program Flow" type="uint">
      <value value="0" name="Multiple"/>
      <value value="1" name="Single"/>
    </field>
    <field dword="3" bits="30:30" name="Vector Mask Enable" type="uint">
      <value value="0" name="Dmask"/>
      <value value="1" name="Vmask"/>
    </field>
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
    <field dword="6" bits="21:21" name="Pixel Scoreboard Disable" type="bool"/>
    <field dword="6" bits="19:12" name="Clear/Resolve BTI for Render Target" type="uint"/>
    <field dword="6" bits="10:10" name="3D Scoreboard Address Size select" type="uint">
      <value value="0" name="2x2"/>
      <value value="1" name="4x2"/>
    </field>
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
    <field dword="1" bits="16:16" name="Pixel Shader Requires Centroid Offsets" type="bool"/>
    <field dword="1" bits="9:9" name="Simple PS Hint" type="bool"/>
    <field dword="1" bits="7:7" name="Pixel Shader Disables Alpha To Coverage" type="bool"/>
    <field dword="1" bits="6:6" name="Pixel Shader Is Per Sample" type="bool"/>
    <field dword="1" bits="5:5" name="Pixel Shader Computes Stencil" type="bool"/>
    <field dword="1" bits="4:4" name="Pixel Shader Is Per Coarse Pixel" type="bool"/>
    <field dword="1" bits="2:2" name="Pixel Shader Has UAV" type="bool"/>
    <field dword="1" bits="1:0" name="Input Coverage Mask State" type="uint">
      <value value="0" name="NONE"/>
      <value value="1" name="NORMAL"/>
      <value value="2" name="INNER_CONSERVATIVE"/>
      <value value="3" name="DEPTH_COVERAGE"/>
    </field>
  </instruction>

  <instruction name="3DSTATE_DEPTH_BUFFER" opcode="0x7805" length="8" length_bits="8" engine="render">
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
    <field dword="1" bits="17:0" name="Surface Pitch" type="uint"/>
    <field dword="2" bits="63:0" name="Surface Base Address" type="address"/>
    <field dword="4" bits="30:17" name="Height" type="uint"/>
    <field dword="4" bits="14:1" name="Width" type="uint"/>
    <field dword="5" bits="30:20" name="Depth" type="uint"/>
    <field dword="5" bits="18:8" name="Minimum Array Element" type="uint"/>
    <field dword="5" bits="6:0" name="MOCS" type="uint"/>
    <field dword="6" bits="31:30" name="Tiled Mode" type="DEPTH_TILING"/>
    <field dword="6" bits="29:26" name="Mip Tail Start LOD" type="uint"/>
    <field dword="6" bits="3:0" name="Render Compression Format" type="UNIFIED_COMPRESSION_FORMAT"/>
    <field dword="7" bits="31:21" name="Render Target View Extent" type="uint"/>
    <field dword="7" bits="19:16" name="LOD" type="uint"/>
    <field dword="7" bits="14:0" name="Surface QPitch" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_STENCIL_BUFFER" opcode="0x7806" length="8" length_bits="8" engine="render">
    <field dword="1" bits="31:29" name="Surface Type" type="DEPTH_SURFACE_TYPE"/>
    <field dword="1" bits="28:28" name="Stencil Write Enable" type="bool"/>
    <field dword="1" bits="27:27" name="Null Page Coherency Enable" type="bool"/>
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
    <field dword="6" bits="3:0" name="Compression Format" type="UNIFIED_COMPRESSION_FORMAT"/>
    <field dword="7" bits="31:21" name="Render Target View Extent" type="uint"/>
    <field dword="7" bits="19:16" name="Surf LOD" type="uint"/>
    <field dword="7" bits="14:0" name="Surface QPitch" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_WM_HZ_OP" opcode="0x7852" length="6" length_bits="8" engine="render">
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="31:31" name="Stencil Buffer Clear Enable" type="bool"/>
    <field dword="1" bits="30:30" name="Depth Buffer Clear Enable" type="bool"/>
    <field dword="1" bits="29:29" name="Scissor Rectangle Enable" type="bool"/>
    <field dword="1" bits="28:28" name="Depth Buffer Resolve Enable" type="bool"/>
    <field dword="1" bits="27:27" name="Hierarchical Depth Buffer Resolve Enable" type="bool"/>
    <field dword="1" bits="26:26" name="Pixel Position Offset Enable" type="bool"/>
    <field dword="1" bits="25:25" name="Full Surface Depth and Stencil Clear" type="bool"/>
    <field dword="1" bits="24:24" name="Stencil Buffer Resolve Enable" type="bool"/>
    <field dword="1" bits="23:16" name="Stencil Clear Value" type="uint"/>
    <field dword="1" bits="15:13" name="Number of Multisamples" type="uint">
      <value value="0" name="1"/>
      <value value="1" name="2"/>
      <value value="2" name="4"/>
      <value value="3" name="8"/>
      <value value="4" name="16"/>
    </field>
    <field dword="1" bits="9:9" name="Depth Buffer Partial Resolve Enable" type="bool"/>
    <field dword="2" bits="31:16" name="Clear Rectangle Y Min" type="uint"/>
    <field dword="2" bits="15:0" name="Clear Rectangle X Min" type="uint"/>
    <field dword="3" bits="31:16" name="Clear Rectangle Y Max" type="uint"/>
    <field dword="3" bits="15:0" name="Clear Rectangle X Max" type="uint"/>
    <field dword="4" bits="15:0" name="Sample Mask" type="uint"/>
    <field dword="5" bits="31:0" name="Depth Clear Value" type="float"/>
  </instruction>

  <enum name="RESOLVE_TYPE">
    <value value="0" name="RESOLVE_DISABLED"/>
  </enum>

  <instruction name="3DSTATE_CPSIZE_CONTROL_BUFFER" amends="true">
    <exclude name="Lossless Compression Enable"/>
    <field dword="6" bits="3:0" name="Compression Format" type="UNIFIED_COMPRESSION_FORMAT"/>
  </instruction>
</genxml>
