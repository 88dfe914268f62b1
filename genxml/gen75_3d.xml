<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen7.5: the 3D pipeline, where it differs from Gen8's. -->
<genxml name="Gen7.5" gen="7.5">
  <import name="gen75_commands.xml"/>

  <!-- ==== Vertices ==== -->

  <instruction name="3DSTATE_INDEX_BUFFER" opcode="0x780a" length="3" length_bits="8" engine="render">
    <field dword="0" bits="15:12" name="MOCS" type="uint"/>
    <field dword="0" bits="9:8" name="Index Format" type="uint">
      <value value="0" name="BYTE"/>
      <value value="1" name="WORD"/>
      <value value="2" name="DWORD"/>
    </field>
    <field dword="1" bits="31:0" name="Buffer Starting Address" type="address"/>
    <field dword="2" bits="31:0" name="Buffer Ending Address" type="address"/>
  </instruction>

  <struct name="VERTEX_BUFFER_STATE" amends="true">
    <field dword="0" bits="20:20" name="Buffer Access Type" type="uint">
      <value value="0" name="VERTEXDATA"/>
      <value value="1" name="INSTANCEDATA"/>
    </field>
    <field dword="0" bits="19:16" name="MOCS" type="uint"/>
    <field dword="0" bits="12:12" name="Vertex Fetch Invalidate" type="bool"/>
    <field dword="1" bits="31:0" name="Buffer Starting Address" type="address"/>
    <field dword="2" bits="31:0" name="End Address" type="address"/>
    <field dword="3" bits="31:0" name="Instance Data Step Rate" type="uint"/>
  </struct>

  <enum name="3D_Vertex_Component_Control">
    <value value="0" name="NOSTORE"/>
    <value value="1" name="STORE_SRC"/>
    <value value="2" name="STORE_0"/>
    <value value="3" name="STORE_1_FP"/>
    <value value="4" name="STORE_1_INT"/>
    <value value="5" name="STORE_VID"/>
    <value value="6" name="STORE_IID"/>
    <value value="7" name="STORE_PID"/>
  </enum>

  <!-- ==== Geometry stages ==== -->

  <instruction name="3DSTATE_VS" opcode="0x7810" length="6" length_bits="8" engine="render">
    <field dword="1" bits="31:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="2" bits="31:31" name="Single Vertex Dispatch" type="bool"/>
    <field dword="2" bits="30:30" name="Vector Mask Enable" type="bool"/>
    <field dword="2" bits="29:27" name="Sampler Count" type="SAMPLER_COUNT"/>
    <field dword="2" bits="25:18" name="Binding Table Entry Count" type="uint"/>
    <field dword="2" bits="17:17" name="Thread Priority" type="DISPATCH_PRIORITY"/>
    <field dword="2" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="2" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="2" bits="12:12" name="VS accesses UAV" type="bool"/>
    <field dword="2" bits="7:7" name="Software Exception Enable" type="bool"/>
    <field dword="3" bits="31:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="3" bits="3:0" name="Per-Thread Scratch Space" type="uint"/>
    <field dword="4" bits="24:20" name="Dispatch GRF Start Register For URB Data" type="uint"/>
    <field dword="4" bits="16:11" name="Vertex URB Entry Read Length" type="uint"/>
    <field dword="4" bits="9:4" name="Vertex URB Entry Read Offset" type="uint"/>
    <field dword="5" bits="31:23" name="Maximum Number of Threads" type="uint"/>
    <field dword="5" bits="10:10" name="Statistics Enable" type="bool"/>
    <field dword="5" bits="1:1" name="Vertex Cache Disable" type="bool"/>
    <field dword="5" bits="0:0" name="Enable" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_HS" opcode="0x781b" length="7" length_bits="8" engine="render">
    <field dword="1" bits="29:27" name="Sampler Count" type="SAMPLER_COUNT"/>
    <field dword="1" bits="25:18" name="Binding Table Entry Count" type="uint"/>
    <field dword="1" bits="17:17" name="Thread Dispatch Priority" type="DISPATCH_PRIORITY"/>
    <field dword="1" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="1" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="1" bits="12:12" name="Software Exception Enable" type="bool"/>
    <field dword="1" bits="7:0" name="Maximum Number of Threads" type="uint"/>
    <field dword="2" bits="31:31" name="Enable" type="bool"/>
    <field dword="2" bits="29:29" name="Statistics Enable" type="bool"/>
    <field dword="2" bits="3:0" name="Instance Count" type="uint"/>
    <field dword="3" bits="31:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="4" bits="31:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="4" bits="3:0" name="Per-Thread Scratch Space" type="uint"/>
    <field dword="5" bits="27:27" name="Single Program Flow" type="bool"/>
    <field dword="5" bits="26:26" name="Vector Mask Enable" type="bool"/>
    <field dword="5" bits="25:25" name="HS accesses UAV" type="bool"/>
    <field dword="5" bits="24:24" name="Include Vertex Handles" type="bool"/>
    <field dword="5" bits="23:19" name="Dispatch GRF Start Register For URB Data" type="uint"/>
    <field dword="5" bits="16:11" name="Vertex URB Entry Read Length" type="uint"/>
    <field dword="5" bits="9:4" name="Vertex URB Entry Read Offset" type="uint"/>
    <field dword="6" bits="12:0" name="Semaphore Handle" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_DS" opcode="0x781d" length="6" length_bits="8" engine="render">
    <field dword="1" bits="31:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="2" bits="31:31" name="Single Domain Point Dispatch" type="uint"/>
    <field dword="2" bits="30:30" name="Vector Mask Enable" type="bool"/>
    <field dword="2" bits="29:27" name="Sampler Count" type="SAMPLER_COUNT"/>
    <field dword="2" bits="25:18" name="Binding Table Entry Count" type="uint"/>
    <field dword="2" bits="17:17" name="Thread Dispatch Priority" type="DISPATCH_PRIORITY"/>
    <field dword="2" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="2" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="2" bits="14:14" name="Accesses UAV" type="bool"/>
    <field dword="2" bits="7:7" name="Software Exception Enable" type="bool"/>
    <field dword="3" bits="31:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="3" bits="3:0" name="Per-Thread Scratch Space" type="uint"/>
    <field dword="4" bits="24:20" name="Dispatch GRF Start Register For URB Data" type="uint"/>
    <field dword="4" bits="17:11" name="Patch URB Entry Read Length" type="uint"/>
    <field dword="4" bits="9:4" name="Patch URB Entry Read Offset" type="uint"/>
    <field dword="5" bits="29:21" name="Maximum Number of Threads" type="uint"/>
    <field dword="5" bits="10:10" name="Statistics Enable" type="bool"/>
    <field dword="5" bits="2:2" name="Compute W Coordinate Enable" type="bool"/>
    <field dword="5" bits="1:1" name="DS Cache Disable" type="bool"/>
    <field dword="5" bits="0:0" name="Enable" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_GS" opcode="0x7811" length="7" length_bits="8" engine="render">
    <field dword="1" bits="31:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="2" bits="31:31" name="Single Program Flow" type="bool"/>
    <field dword="2" bits="30:30" name="Vector Mask Enable" type="bool"/>
    <field dword="2" bits="29:27" name="Sampler Count" type="SAMPLER_COUNT"/>
    <field dword="2" bits="25:18" name="Binding Table Entry Count" type="uint"/>
    <field dword="2" bits="17:17" name="Thread Priority" type="DISPATCH_PRIORITY"/>
    <field dword="2" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="2" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="2" bits="12:12" name="GS accesses UAV" type="bool"/>
    <field dword="2" bits="11:11" name="Mask Stack Exception Enable" type="bool"/>
    <field dword="2" bits="7:7" name="Software Exception Enable" type="bool"/>
    <field dword="3" bits="31:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="3" bits="3:0" name="Per-Thread Scratch Space" type="uint"/>
    <field dword="4" bits="28:23" name="Output Vertex Size" type="uint"/>
    <field dword="4" bits="22:17" name="Output Topology" type="3D_Prim_Topo_Type"/>
    <field dword="4" bits="16:11" name="Vertex URB Entry Read Length" type="uint"/>
    <field dword="4" bits="10:10" name="Include Vertex Handles" type="bool"/>
    <field dword="4" bits="9:4" name="Vertex URB Entry Read Offset" type="uint"/>
    <field dword="4" bits="3:0" name="Dispatch GRF Start Register For URB Data" type="uint"/>
    <field dword="5" bits="31:24" name="Maximum Number of Threads" type="uint"/>
    <field dword="5" bits="23:20" name="Control Data Header Size" type="uint"/>
    <field dword="5" bits="19:15" name="Instance Control" type="uint"/>
    <field dword="5" bits="14:13" name="Default StreamID" type="uint"/>
    <field dword="5" bits="12:11" name="Dispatch Mode" type="uint">
      <value value="0" name="SINGLE"/>
      <value value="1" name="DUAL_INSTANCE"/>
      <value value="2" name="DUAL_OBJECT"/>
    </field>
    <field dword="5" bits="10:10" name="Statistics Enable" type="bool"/>
    <field dword="5" bits="9:5" name="GS Invocations Increment Value" type="uint"/>
    <field dword="5" bits="4:4" name="Include Primitive ID" type="bool"/>
    <field dword="5" bits="3:3" name="Hint" type="uint"/>
    <field dword="5" bits="2:2" name="Reorder Mode" type="REORDER_MODE"/>
    <field dword="5" bits="1:1" name="Discard Adjacency" type="bool"/>
    <field dword="5" bits="0:0" name="Enable" type="bool"/>
    <field dword="6" bits="31:31" name="Control Data Format" type="uint">
      <value value="0" name="GSCTL_CUT"/>
      <value value="1" name="GSCTL_SID"/>
    </field>
    <field dword="6" bits="12:0" name="Semaphore Handle" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_STREAMOUT" amends="true" length="3">
    <exclude name="Force Rendering"/>
    <exclude name="Buffer *"/>
    <field dword="1" bits="11:11" name="SO Buffer Enable [3]" type="bool"/>
    <field dword="1" bits="10:10" name="SO Buffer Enable [2]" type="bool"/>
    <field dword="1" bits="9:9" name="SO Buffer Enable [1]" type="bool"/>
    <field dword="1" bits="8:8" name="SO Buffer Enable [0]" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_SO_BUFFER" opcode="0x7918" length="4" length_bits="8" engine="render">
    <field dword="1" bits="30:29" name="SO Buffer Index" type="uint"/>
    <field dword="1" bits="28:25" name="MOCS" type="uint"/>
    <field dword="1" bits="11:0" name="Surface Pitch" type="uint"/>
    <field dword="2" bits="31:2" name="Surface Base Address" type="address"/>
    <field dword="3" bits="31:2" name="Surface End Address" type="address"/>
  </instruction>

  <instruction name="3DSTATE_URB_VS" amends="true">
    <field dword="1" bits="30:25" name="VS URB Starting Address" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_URB_HS" amends="true">
    <field dword="1" bits="30:25" name="HS URB Starting Address" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_URB_DS" amends="true">
    <field dword="1" bits="30:25" name="DS URB Starting Address" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_URB_GS" amends="true">
    <field dword="1" bits="30:25" name="GS URB Starting Address" type="uint"/>
  </instruction>

  <!-- ==== Rasterization ==== -->

  <enum name="CULL_MODE">
    <value value="0" name="BOTH"/>
    <value value="1" name="NONE"/>
    <value value="2" name="FRONT"/>
    <value value="3" name="BACK"/>
  </enum>

  <instruction name="3DSTATE_CLIP" amends="true">
    <field dword="1" bits="20:20" name="Front Winding" type="uint"/>
    <field dword="1" bits="17:16" name="Cull Mode" type="CULL_MODE"/>
    <field dword="2" bits="27:27" name="Viewport Z Clip Test Enable" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_SF" amends="true" length="7">
    <exclude name="Smooth Point Enable"/>
    <field dword="1" bits="14:12" name="Depth Buffer Surface Format" type="uint">
      <value value="0" name="D32_FLOAT_S8X24_UINT"/>
      <value value="1" name="D32_FLOAT"/>
      <value value="2" name="D24_UNORM_S8_UINT"/>
      <value value="3" name="D24_UNORM_X8_UINT"/>
      <value value="5" name="D16_UNORM"/>
    </field>
    <field dword="1" bits="9:9" name="Global Depth Offset Enable Solid" type="bool"/>
    <field dword="1" bits="8:8" name="Global Depth Offset Enable Wireframe" type="bool"/>
    <field dword="1" bits="7:7" name="Global Depth Offset Enable Point" type="bool"/>
    <field dword="1" bits="6:5" name="FrontFace Fill Mode" type="FILL_MODE"/>
    <field dword="1" bits="4:3" name="BackFace Fill Mode" type="FILL_MODE"/>
    <field dword="1" bits="0:0" name="Front Winding" type="uint"/>
    <field dword="2" bits="31:31" name="Antialiasing Enable" type="bool"/>
    <field dword="2" bits="30:29" name="Cull Mode" type="CULL_MODE"/>
    <field dword="2" bits="14:14" name="Line Stipple Enable" type="bool"/>
    <field dword="2" bits="11:11" name="Scissor Rectangle Enable" type="bool"/>
    <field dword="2" bits="10:10" name="RT Independent Rasterization Enable" type="bool"/>
    <field dword="2" bits="9:8" name="Multisample Rasterization Mode" type="uint"/>
    <field dword="4" bits="31:0" name="Global Depth Offset Constant" type="float"/>
    <field dword="5" bits="31:0" name="Global Depth Offset Scale" type="float"/>
    <field dword="6" bits="31:0" name="Global Depth Offset Clamp" type="float"/>
  </instruction>

  <instruction name="3DSTATE_SBE" opcode="0x781f" length="14" length_bits="8" engine="render">
    <field dword="1" bits="28:28" name="Attribute Swizzle Control Mode" type="uint"/>
    <field dword="1" bits="27:22" name="Number of SF Output Attributes" type="uint"/>
    <field dword="1" bits="21:21" name="Attribute Swizzle Enable" type="bool"/>
    <field dword="1" bits="20:20" name="Point Sprite Texture Coordinate Origin" type="uint">
      <value value="0" name="UPPERLEFT"/>
      <value value="1" name="LOWERLEFT"/>
    </field>
    <field dword="1" bits="15:11" name="Vertex URB Entry Read Length" type="uint"/>
    <field dword="1" bits="9:4" name="Vertex URB Entry Read Offset" type="uint"/>
    <group dword="2" count="16" size="16">
      <field dword="0" bits="15:0" name="Attribute" type="SF_OUTPUT_ATTRIBUTE_DETAIL"/>
    </group>
    <field dword="10" bits="31:0" name="Point Sprite Texture Coordinate Enable" type="uint"/>
    <field dword="11" bits="31:0" name="Constant Interpolation Enable" type="uint"/>
    <field dword="12" bits="3:0" name="Attribute 0 WrapShortest Enables" type="uint"/>
    <field dword="12" bits="7:4" name="Attribute 1 WrapShortest Enables" type="uint"/>
    <field dword="12" bits="11:8" name="Attribute 2 WrapShortest Enables" type="uint"/>
    <field dword="12" bits="15:12" name="Attribute 3 WrapShortest Enables" type="uint"/>
    <field dword="12" bits="19:16" name="Attribute 4 WrapShortest Enables" type="uint"/>
    <field dword="12" bits="23:20" name="Attribute 5 WrapShortest Enables" type="uint"/>
    <field dword="12" bits="27:24" name="Attribute 6 WrapShortest Enables" type="uint"/>
    <field dword="12" bits="31:28" name="Attribute 7 WrapShortest Enables" type="uint"/>
    <field dword="13" bits="3:0" name="Attribute 8 WrapShortest Enables" type="uint"/>
    <field dword="13" bits="7:4" name="Attribute 9 WrapShortest Enables" type="uint"/>
    <field dword="13" bits="11:8" name="Attribute 10 WrapShortest Enables" type="uint"/>
    <field dword="13" bits="15:12" name="Attribute 11 WrapShortest Enables" type="uint"/>
    <field dword="13" bits="19:16" name="Attribute 12 WrapShortest Enables" type="uint"/>
    <field dword="13" bits="23:20" name="Attribute 13 WrapShortest Enables" type="uint"/>
    <field dword="13" bits="27:24" name="Attribute 14 WrapShortest Enables" type="uint"/>
    <field dword="13" bits="31:28" name="Attribute 15 WrapShortest Enables" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_AA_LINE_PARAMETERS" amends="true">
    <exclude name="AA Point *"/>
  </instruction>

  <instruction name="3DSTATE_MULTISAMPLE" opcode="0x790d" length="4" length_bits="8" engine="render">
    <field dword="1" bits="5:5" name="Multi Sample Enable" type="bool"/>
    <field dword="1" bits="4:4" name="Pixel Location" type="uint">
      <value value="0" name="CENTER"/>
      <value value="1" name="UL_CORNER"/>
    </field>
    <field dword="1" bits="3:1" name="Number of Multisamples" type="uint">
      <value value="0" name="NUMSAMPLES_1"/>
      <value value="2" name="NUMSAMPLES_4"/>
      <value value="3" name="NUMSAMPLES_8"/>
    </field>
    <field dword="2" bits="7:4" name="Sample0 X Offset" type="u0.4"/>
    <field dword="2" bits="3:0" name="Sample0 Y Offset" type="u0.4"/>
    <field dword="2" bits="15:12" name="Sample1 X Offset" type="u0.4"/>
    <field dword="2" bits="11:8" name="Sample1 Y Offset" type="u0.4"/>
    <field dword="2" bits="23:20" name="Sample2 X Offset" type="u0.4"/>
    <field dword="2" bits="19:16" name="Sample2 Y Offset" type="u0.4"/>
    <field dword="2" bits="31:28" name="Sample3 X Offset" type="u0.4"/>
    <field dword="2" bits="27:24" name="Sample3 Y Offset" type="u0.4"/>
    <field dword="3" bits="7:4" name="Sample4 X Offset" type="u0.4"/>
    <field dword="3" bits="3:0" name="Sample4 Y Offset" type="u0.4"/>
    <field dword="3" bits="15:12" name="Sample5 X Offset" type="u0.4"/>
    <field dword="3" bits="11:8" name="Sample5 Y Offset" type="u0.4"/>
    <field dword="3" bits="23:20" name="Sample6 X Offset" type="u0.4"/>
    <field dword="3" bits="19:16" name="Sample6 Y Offset" type="u0.4"/>
    <field dword="3" bits="31:28" name="Sample7 X Offset" type="u0.4"/>
    <field dword="3" bits="27:24" name="Sample7 Y Offset" type="u0.4"/>
  </instruction>

  <instruction name="3DSTATE_SAMPLE_MASK" amends="true">
    <field dword="1" bits="7:0" name="Sample Mask" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_RAST_MULTISAMPLE" opcode="0x790e" length="6" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Pixels ==== -->

  <instruction name="3DSTATE_WM" amends="true" length="3">
    <field dword="1" bits="30:30" name="Depth Buffer Clear" type="bool"/>
    <field dword="1" bits="29:29" name="Thread Dispatch Enable" type="bool"/>
    <field dword="1" bits="28:28" name="Depth Buffer Resolve Enable" type="bool"/>
    <field dword="1" bits="27:27" name="Hierarchical Depth Buffer Resolve Enable" type="bool"/>
    <field dword="1" bits="25:25" name="Pixel Shader Kills Pixel" type="bool"/>
    <field dword="1" bits="24:23" name="Pixel Shader Computed Depth Mode" type="uint">
      <value value="0" name="PSCDEPTH_OFF"/>
      <value value="1" name="PSCDEPTH_ON"/>
      <value value="2" name="PSCDEPTH_ON_GE"/>
      <value value="3" name="PSCDEPTH_ON_LE"/>
    </field>
    <field dword="1" bits="20:20" name="Pixel Shader Uses Source Depth" type="bool"/>
    <field dword="1" bits="19:19" name="Pixel Shader Uses Source W" type="bool"/>
    <field dword="1" bits="10:10" name="Pixel Shader Uses Input Coverage Mask" type="bool"/>
    <field dword="1" bits="5:5" name="RT Independent Rasterization Enable" type="bool"/>
    <field dword="1" bits="1:0" name="Multisample Rasterization Mode" type="uint">
      <value value="0" name="MSRASTMODE_OFF_PIXEL"/>
      <value value="1" name="MSRASTMODE_OFF_PATTERN"/>
      <value value="2" name="MSRASTMODE_ON_PIXEL"/>
      <value value="3" name="MSRASTMODE_ON_PATTERN"/>
    </field>
    <field dword="2" bits="31:31" name="Multisample Dispatch Mode" type="uint">
      <value value="0" name="MSDISPMODE_PERSAMPLE"/>
      <value value="1" name="MSDISPMODE_PERPIXEL"/>
    </field>
    <field dword="2" bits="30:30" name="PS UAV-only" type="uint">
      <value value="0" name="OFF"/>
      <value value="1" name="ON"/>
    </field>
  </instruction>

  <instruction name="3DSTATE_PS" opcode="0x7820" length="8" length_bits="8" engine="render">
    <field dword="1" bits="31:6" name="Kernel Start Pointer 0" type="offset"/>
    <field dword="6" bits="31:6" name="Kernel Start Pointer 1" type="offset"/>
    <field dword="7" bits="31:6" name="Kernel Start Pointer 2" type="offset"/>
    <field dword="2" bits="31:31" name="Single Program Flow" type="bool"/>
    <field dword="2" bits="30:30" name="Vector Mask Enable" type="bool"/>
    <field dword="2" bits="29:27" name="Sampler Count" type="SAMPLER_COUNT"/>
    <field dword="2" bits="25:18" name="Binding Table Entry Count" type="uint"/>
    <field dword="2" bits="17:17" name="Thread Priority" type="DISPATCH_PRIORITY"/>
    <field dword="2" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="2" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="2" bits="26:26" name="Denormal Mode" type="uint">
      <value value="0" name="FTZ"/>
      <value value="1" name="RET"/>
    </field>
    <field dword="2" bits="15:14" name="Rounding Mode" type="ROUNDING_MODE"/>
    <field dword="2" bits="11:11" name="Mask Stack Exception Enable" type="bool"/>
    <field dword="2" bits="7:7" name="Software Exception Enable" type="bool"/>
    <field dword="3" bits="31:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="3" bits="3:0" name="Per Thread Scratch Space" type="uint"/>
    <field dword="4" bits="31:23" name="Maximum Number of Threads" type="uint"/>
    <field dword="4" bits="19:12" name="Sample Mask" type="uint"/>
    <field dword="4" bits="11:11" name="Push Constant Enable" type="bool"/>
    <field dword="4" bits="10:10" name="Attribute Enable" type="bool"/>
    <field dword="4" bits="9:9" name="oMask Present to RenderTarget" type="bool"/>
    <field dword="4" bits="8:8" name="Render Target Fast Clear Enable" type="bool"/>
    <field dword="4" bits="7:7" name="Dual Source Blend Enable" type="bool"/>
    <field dword="4" bits="6:6" name="Render Target Resolve Enable" type="bool"/>
    <field dword="4" bits="5:5" name="PS Accesses UAV" type="bool"/>
    <field dword="4" bits="4:3" name="Position XY Offset Select" type="uint">
      <value value="0" name="POSOFFSET_NONE"/>
      <value value="2" name="POSOFFSET_CENTROID"/>
      <value value="3" name="POSOFFSET_SAMPLE"/>
    </field>
    <field dword="4" bits="2:2" name="32 Pixel Dispatch Enable" type="bool"/>
    <field dword="4" bits="1:1" name="16 Pixel Dispatch Enable" type="bool"/>
    <field dword="4" bits="0:0" name="8 Pixel Dispatch Enable" type="bool"/>
    <field dword="5" bits="22:16" name="Dispatch GRF Start Register For Constant/Setup Data 0" type="uint"/>
    <field dword="5" bits="14:8" name="Dispatch GRF Start Register For Constant/Setup Data 1" type="uint"/>
    <field dword="5" bits="6:0" name="Dispatch GRF Start Register For Constant/Setup Data 2" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_DEPTH_BUFFER" amends="true" length="7">
    <exclude name="Render Target View Extent"/>
    <exclude name="Surface QPitch"/>
    <field dword="2" bits="31:0" name="Surface Base Address" type="address"/>
    <field dword="3" bits="31:18" name="Height" type="uint"/>
    <field dword="3" bits="17:4" name="Width" type="uint"/>
    <field dword="3" bits="3:0" name="LOD" type="uint"/>
    <field dword="4" bits="31:21" name="Depth" type="uint"/>
    <field dword="4" bits="20:10" name="Minimum Array Element" type="uint"/>
    <field dword="4" bits="3:0" name="MOCS" type="uint"/>
    <field dword="5" bits="31:16" name="Depth Coordinate Offset Y" type="int"/>
    <field dword="5" bits="15:0" name="Depth Coordinate Offset X" type="int"/>
    <field dword="6" bits="31:21" name="Render Target View Extent" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_HIER_DEPTH_BUFFER" amends="true" length="3">
    <exclude name="Surface QPitch"/>
    <field dword="1" bits="28:25" name="MOCS" type="uint"/>
    <field dword="2" bits="31:0" name="Surface Base Address" type="address"/>
  </instruction>

  <instruction name="3DSTATE_STENCIL_BUFFER" amends="true" length="3">
    <exclude name="Surface QPitch"/>
    <field dword="1" bits="28:25" name="MOCS" type="uint"/>
    <field dword="2" bits="31:0" name="Surface Base Address" type="address"/>
  </instruction>

  <!-- The value is in the format of the depth buffer. -->
  <instruction name="3DSTATE_CLEAR_PARAMS" amends="true">
    <field dword="1" bits="31:0" name="Depth Clear Value" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_BLEND_STATE_POINTERS" amends="true">
    <field dword="1" bits="0:0" type="mbo"/>
  </instruction>

  <instruction name="3DSTATE_CC_STATE_POINTERS" amends="true">
    <field dword="1" bits="0:0" type="mbo"/>
  </instruction>

  <instruction name="3DSTATE_DEPTH_STENCIL_STATE_POINTERS" opcode="0x7825" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:6" name="Pointer to DEPTH_STENCIL_STATE" type="offset"/>
    <field dword="1" bits="0:0" type="mbo"/>
  </instruction>
</genxml>
