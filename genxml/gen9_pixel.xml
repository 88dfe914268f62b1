<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: pixel shading, depth, stencil and blending commands. -->
<genxml name="Gen9" gen="9">

  <!-- ==== Pixel shading ==== -->

  <instruction name="3DSTATE_WM" opcode="0x7814" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="Statistics Enable" type="bool"/>
    <field dword="1" bits="30:30" name="Legacy Depth Buffer Clear Enable" type="bool"/>
    <field dword="1" bits="28:28" name="Legacy Depth Buffer Resolve Enable" type="bool"/>
    <field dword="1" bits="27:27" name="Legacy Hierarchical Depth Buffer Resolve Enable" type="bool"/>
    <field dword="1" bits="26:26" name="Legacy Diamond Line Rasterization" type="bool"/>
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

  <instruction name="3DSTATE_WM_CHROMAKEY" opcode="0x784c" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="ChromaKey Kill Enable" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_PS" opcode="0x7820" length="12" length_bits="8" engine="render">
    <!-- A lone width uses kernel 0. With several, SIMD8 uses kernel 0, SIMD32 kernel 1 and SIMD16 kernel 2. -->
    <field dword="1" bits="63:6" name="Kernel Start Pointer 0" type="offset"/>
    <field dword="8" bits="63:6" name="Kernel Start Pointer 1" type="offset"/>
    <field dword="10" bits="63:6" name="Kernel Start Pointer 2" type="offset"/>
    <field dword="6" bits="2:2" name="32 Pixel Dispatch Enable" type="bool"/>
    <field dword="6" bits="1:1" name="16 Pixel Dispatch Enable" type="bool"/>
    <field dword="6" bits="0:0" name="8 Pixel Dispatch Enable" type="bool"/>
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
    <field dword="4" bits="63:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="4" bits="3:0" name="Per Thread Scratch Space" type="uint"/>
    <field dword="6" bits="31:23" name="Maximum Number of Threads Per PSD" type="uint"/>
    <field dword="6" bits="11:11" name="Push Constant Enable" type="bool"/>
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
    <field dword="1" bits="8:8" name="Attribute Enable" type="bool"/>
    <field dword="1" bits="7:7" name="Pixel Shader Disables Alpha To Coverage" type="bool"/>
    <field dword="1" bits="6:6" name="Pixel Shader Is Per Sample" type="bool"/>
    <field dword="1" bits="5:5" name="Pixel Shader Computes Stencil" type="bool"/>
    <field dword="1" bits="3:3" name="Pixel Shader Pulls Bary" type="bool"/>
    <field dword="1" bits="2:2" name="Pixel Shader Has UAV" type="bool"/>
    <field dword="1" bits="1:0" name="Input Coverage Mask State" type="uint">
      <value value="0" name="NONE"/>
      <value value="1" name="NORMAL"/>
      <value value="2" name="INNER_CONSERVATIVE"/>
      <value value="3" name="DEPTH_COVERAGE"/>
    </field>
  </instruction>

  <!-- ==== Depth and stencil ==== -->

  <instruction name="3DSTATE_WM_DEPTH_STENCIL" opcode="0x784e" length="4" length_bits="8" engine="render">
    <field dword="1" bits="7:5" name="Depth Test Function" type="3D_Compare_Function"/>
    <field dword="1" bits="4:4" name="Double Sided Stencil Enable" type="bool"/>
    <field dword="1" bits="3:3" name="Stencil Test Enable" type="bool"/>
    <field dword="1" bits="2:2" name="Stencil Buffer Write Enable" type="bool"/>
    <field dword="1" bits="1:1" name="Depth Test Enable" type="bool"/>
    <field dword="1" bits="0:0" name="Depth Buffer Write Enable" type="bool"/>
    <!-- Front faces. -->
    <field dword="1" bits="10:8" name="Stencil Test Function" type="3D_Compare_Function"/>
    <field dword="1" bits="31:29" name="Stencil Fail Op" type="3D_Stencil_Operation"/>
    <field dword="1" bits="28:26" name="Stencil Pass Depth Fail Op" type="3D_Stencil_Operation"/>
    <field dword="1" bits="25:23" name="Stencil Pass Depth Pass Op" type="3D_Stencil_Operation"/>
    <field dword="2" bits="31:24" name="Stencil Test Mask" type="uint"/>
    <field dword="2" bits="23:16" name="Stencil Write Mask" type="uint"/>
    <field dword="3" bits="15:8" name="Stencil Reference Value" type="uint"/>
    <!-- Back faces, when the stencil is double sided. -->
    <field dword="1" bits="22:20" name="Backface Stencil Test Function" type="3D_Compare_Function"/>
    <field dword="1" bits="19:17" name="Backface Stencil Fail Op" type="3D_Stencil_Operation"/>
    <field dword="1" bits="16:14" name="Backface Stencil Pass Depth Fail Op" type="3D_Stencil_Operation"/>
    <field dword="1" bits="13:11" name="Backface Stencil Pass Depth Pass Op" type="3D_Stencil_Operation"/>
    <field dword="2" bits="15:8" name="Backface Stencil Test Mask" type="uint"/>
    <field dword="2" bits="7:0" name="Backface Stencil Write Mask" type="uint"/>
    <field dword="3" bits="7:0" name="Backface Stencil Reference Value" type="uint"/>
  </instruction>

  <!-- The pitch and every extent are stored less one. -->
  <instruction name="3DSTATE_DEPTH_BUFFER" opcode="0x7805" length="8" length_bits="8" engine="render">
    <field dword="1" bits="31:29" name="Surface Type" type="DEPTH_SURFACE_TYPE"/>
    <field dword="1" bits="28:28" name="Depth Write Enable" type="bool"/>
    <field dword="1" bits="27:27" name="Stencil Write Enable" type="bool"/>
    <field dword="1" bits="22:22" name="Hierarchical Depth Buffer Enable" type="bool"/>
    <field dword="1" bits="20:18" name="Surface Format" type="uint">
      <value value="1" name="D32_FLOAT"/>
      <value value="3" name="D24_UNORM_X8_UINT"/>
      <value value="5" name="D16_UNORM"/>
    </field>
    <field dword="1" bits="17:0" name="Surface Pitch" type="uint"/>
    <field dword="2" bits="63:0" name="Surface Base Address" type="address"/>
    <field dword="4" bits="31:18" name="Height" type="uint"/>
    <field dword="4" bits="17:4" name="Width" type="uint"/>
    <field dword="4" bits="3:0" name="LOD" type="uint"/>
    <field dword="5" bits="31:21" name="Depth" type="uint"/>
    <field dword="5" bits="20:10" name="Minimum Array Element" type="uint"/>
    <field dword="5" bits="6:0" name="MOCS" type="uint"/>
    <field dword="6" bits="31:30" name="Tiled Resource Mode" type="DEPTH_TILING"/>
    <field dword="6" bits="29:26" name="Mip Tail Start LOD" type="uint"/>
    <field dword="7" bits="31:21" name="Render Target View Extent" type="uint"/>
    <field dword="7" bits="14:0" name="Surface QPitch" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_HIER_DEPTH_BUFFER" opcode="0x7807" length="5" length_bits="8" engine="render">
    <field dword="1" bits="31:25" name="MOCS" type="uint"/>
    <field dword="1" bits="16:0" name="Surface Pitch" type="uint"/>
    <field dword="2" bits="63:0" name="Surface Base Address" type="address"/>
    <field dword="4" bits="14:0" name="Surface QPitch" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_STENCIL_BUFFER" opcode="0x7806" length="5" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="Stencil Buffer Enable" type="bool"/>
    <field dword="1" bits="28:22" name="MOCS" type="uint"/>
    <field dword="1" bits="16:0" name="Surface Pitch" type="uint"/>
    <field dword="2" bits="63:0" name="Surface Base Address" type="address"/>
    <field dword="4" bits="14:0" name="Surface QPitch" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_CLEAR_PARAMS" opcode="0x7804" length="3" length_bits="8" engine="render">
    <field dword="1" bits="31:0" name="Depth Clear Value" type="float"/>
    <field dword="2" bits="0:0" name="Depth Clear Value Valid" type="bool"/>
  </instruction>

  <!-- Clears or resolves depth and stencil with no draw. A second one, all zero, ends the operation. -->
  <instruction name="3DSTATE_WM_HZ_OP" opcode="0x7852" length="5" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="Stencil Buffer Clear Enable" type="bool"/>
    <field dword="1" bits="30:30" name="Depth Buffer Clear Enable" type="bool"/>
    <field dword="1" bits="29:29" name="Scissor Rectangle Enable" type="bool"/>
    <field dword="1" bits="28:28" name="Depth Buffer Resolve Enable" type="bool"/>
    <field dword="1" bits="27:27" name="Hierarchical Depth Buffer Resolve Enable" type="bool"/>
    <field dword="1" bits="26:26" name="Pixel Position Offset Enable" type="bool"/>
    <field dword="1" bits="25:25" name="Full Surface Depth and Stencil Clear" type="bool"/>
    <field dword="1" bits="23:16" name="Stencil Clear Value" type="uint"/>
    <field dword="1" bits="15:13" name="Number of Multisamples" type="uint"/>
    <field dword="2" bits="31:16" name="Clear Rectangle Y Min" type="uint"/>
    <field dword="2" bits="15:0" name="Clear Rectangle X Min" type="uint"/>
    <field dword="3" bits="31:16" name="Clear Rectangle Y Max" type="uint"/>
    <field dword="3" bits="15:0" name="Clear Rectangle X Max" type="uint"/>
    <field dword="4" bits="15:0" name="Sample Mask" type="uint"/>
  </instruction>

  <!-- ==== Blending ==== -->

  <!-- Repeats the blend state of render target 0 for the pixel dispatcher. -->
  <instruction name="3DSTATE_PS_BLEND" opcode="0x784d" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="Alpha To Coverage Enable" type="bool"/>
    <field dword="1" bits="30:30" name="Has Writeable RT" type="bool"/>
    <field dword="1" bits="29:29" name="Color Buffer Blend Enable" type="bool"/>
    <field dword="1" bits="28:24" name="Source Alpha Blend Factor" type="3D_Color_Buffer_Blend_Factor"/>
    <field dword="1" bits="23:19" name="Destination Alpha Blend Factor" type="3D_Color_Buffer_Blend_Factor"/>
    <field dword="1" bits="18:14" name="Source Blend Factor" type="3D_Color_Buffer_Blend_Factor"/>
    <field dword="1" bits="13:9" name="Destination Blend Factor" type="3D_Color_Buffer_Blend_Factor"/>
    <field dword="1" bits="8:8" name="Alpha Test Enable" type="bool"/>
    <field dword="1" bits="7:7" name="Independent Alpha Blend Enable" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_BLEND_STATE_POINTERS" opcode="0x7824" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:6" name="Blend State Pointer" type="offset"/>
    <field dword="1" bits="0:0" name="Blend State Pointer Valid" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_CC_STATE_POINTERS" opcode="0x780e" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:6" name="Color Calc State Pointer" type="offset"/>
    <field dword="1" bits="0:0" name="Color Calc State Pointer Valid" type="bool"/>
  </instruction>

  <!-- ==== Values ==== -->

  <enum name="FORCE_MODE">
    <value value="1" name="ForceOff"/>
    <value value="2" name="ForceON"/>
  </enum>

  <enum name="3D_Stencil_Operation">
    <value value="0" name="KEEP"/>
    <value value="1" name="ZERO"/>
    <value value="2" name="REPLACE"/>
    <value value="3" name="INCRSAT"/>
    <value value="4" name="DECRSAT"/>
    <value value="5" name="INCR"/>
    <value value="6" name="DECR"/>
    <value value="7" name="INVERT"/>
  </enum>

  <enum name="DEPTH_SURFACE_TYPE">
    <value value="1" name="SURFTYPE_2D"/>
    <value value="3" name="SURFTYPE_CUBE"/>
    <value value="7" name="SURFTYPE_NULL"/>
  </enum>

  <enum name="DEPTH_TILING">
    <value value="0" name="NONE"/>
    <value value="1" name="TILEYF"/>
    <value value="2" name="TILEYS"/>
  </enum>

  <enum name="RESOLVE_TYPE">
    <value value="0" name="RESOLVE_DISABLED"/>
    <value value="1" name="RESOLVE_PARTIAL"/>
    <value value="3" name="RESOLVE_FULL"/>
  </enum>
</genxml>
