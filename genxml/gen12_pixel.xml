<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: pixel shading, depth, stencil and blending commands, where they differ from gen11_pixel.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_pixel.xml">
    <exclude name="3DSTATE_CPS"/>
  </import>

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
    <field dword="4" bits="63:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="4" bits="3:0" name="Per Thread Scratch Space" type="uint"/>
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

  <instruction name="3DSTATE_CPS_POINTERS" opcode="0x7822" length="2" length_bits="16" engine="render">
    <field dword="1" bits="31:5" name="Coarse Pixel Shading State Array Pointer" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_AMFS" opcode="0x786f" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_AMFS_TEXTURE_POINTERS" opcode="0x7872" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CONSTANT_TS_POINTER" opcode="0x7873" length_bits="8" engine="render" partial="true"/>

  <instruction name="3DSTATE_WM_DEPTH_STENCIL" opcode="0x784e" length="4" length_bits="8" engine="render">
    <field dword="0" bits="12:12" name="Depth State Modify Disable" type="bool"/>
    <field dword="0" bits="11:11" name="Stencil State Modify Disable" type="bool"/>
    <field dword="0" bits="10:10" name="Stencil Write Mask Modify Disable" type="bool"/>
    <field dword="0" bits="9:9" name="Stencil Test Mask Modify Disable" type="bool"/>
    <field dword="0" bits="8:8" name="Stencil Reference Value Modify Disable" type="bool"/>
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

  <instruction name="3DSTATE_DEPTH_BOUNDS" opcode="0x7871" length="4" length_bits="8" engine="render">
    <field dword="0" bits="15:15" name="Depth Bounds Test Enable Modify Disable" type="bool"/>
    <field dword="0" bits="14:14" name="Depth Bounds Test Value Modify Disable" type="bool"/>
    <field dword="1" bits="0:0" name="Depth Bounds Test Enable" type="uint"/>
    <field dword="2" bits="31:0" name="Depth Bounds Test Min Value" type="float"/>
    <field dword="3" bits="31:0" name="Depth Bounds Test Max Value" type="float"/>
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
    <field dword="1" bits="21:21" name="Depth Buffer Compression Enable" type="bool"/>
    <field dword="1" bits="19:19" name="Control Surface Enable" type="bool"/>
    <field dword="1" bits="17:0" name="Surface Pitch" type="uint"/>
    <field dword="2" bits="63:0" name="Surface Base Address" type="address"/>
    <field dword="4" bits="30:17" name="Height" type="uint"/>
    <field dword="4" bits="14:1" name="Width" type="uint"/>
    <field dword="5" bits="30:20" name="Depth" type="uint"/>
    <field dword="5" bits="18:8" name="Minimum Array Element" type="uint"/>
    <field dword="5" bits="6:0" name="MOCS" type="uint"/>
    <field dword="6" bits="31:30" name="Tiled Resource Mode" type="DEPTH_TILING"/>
    <field dword="6" bits="29:26" name="Mip Tail Start LOD" type="uint"/>
    <field dword="7" bits="31:21" name="Render Target View Extent" type="uint"/>
    <field dword="7" bits="19:16" name="LOD" type="uint"/>
    <field dword="7" bits="14:0" name="Surface QPitch" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_HIER_DEPTH_BUFFER" opcode="0x7807" length="5" length_bits="8" engine="render">
    <field dword="1" bits="31:25" name="MOCS" type="uint"/>
    <field dword="1" bits="23:22" name="Tiled Mode" type="DEPTH_TILING"/>
    <field dword="1" bits="20:20" name="Hierarchical Depth Buffer Write Thru Enable" type="bool"/>
    <field dword="1" bits="16:0" name="Surface Pitch" type="uint"/>
    <field dword="2" bits="63:0" name="Surface Base Address" type="address"/>
    <field dword="4" bits="14:0" name="Surface QPitch" type="uint"/>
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
    <field dword="7" bits="31:21" name="Render Target View Extent" type="uint"/>
    <field dword="7" bits="19:16" name="Surf LOD" type="uint"/>
    <field dword="7" bits="14:0" name="Surface QPitch" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_WM_HZ_OP" opcode="0x7852" length="5" length_bits="8" engine="render">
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
  </instruction>
</genxml>
