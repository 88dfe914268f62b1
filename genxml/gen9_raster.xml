<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: clipping, setup and rasterisation commands. -->
<genxml name="Gen9" gen="9">

  <!-- ==== Clipping and viewports ==== -->

  <!-- Maximum VP Index is the number of viewports and scissor rectangles, less one. -->
  <instruction name="3DSTATE_CLIP" opcode="0x7812" length="4" length_bits="8" engine="render">
    <field dword="1" bits="20:20" name="Force User Clip Distance Cull Test Enable Bitmask" type="bool"/>
    <field dword="1" bits="19:19" name="Vertex Sub Pixel Precision Select" type="SUBPIXEL_PRECISION"/>
    <field dword="1" bits="18:18" name="Early Cull Enable" type="bool"/>
    <field dword="1" bits="17:17" name="Force User Clip Distance Clip Test Enable Bitmask" type="bool"/>
    <field dword="1" bits="16:16" name="Force Clip Mode" type="bool"/>
    <field dword="1" bits="10:10" name="Statistics Enable" type="bool"/>
    <field dword="1" bits="7:0" name="User Clip Distance Cull Test Enable Bitmask" type="uint"/>
    <field dword="2" bits="31:31" name="Clip Enable" type="bool"/>
    <field dword="2" bits="30:30" name="API Mode" type="uint">
      <value value="0" name="APIMODE_OGL"/>
      <value value="1" name="APIMODE_D3D"/>
    </field>
    <field dword="2" bits="28:28" name="Viewport XY Clip Test Enable" type="bool"/>
    <field dword="2" bits="26:26" name="Guardband Clip Test Enable" type="bool"/>
    <field dword="2" bits="23:16" name="User Clip Distance Clip Test Enable Bitmask" type="uint"/>
    <field dword="2" bits="15:13" name="Clip Mode" type="uint">
      <value value="0" name="CLIPMODE_NORMAL"/>
      <value value="3" name="CLIPMODE_REJECT_ALL"/>
      <value value="4" name="CLIPMODE_ACCEPT_ALL"/>
    </field>
    <field dword="2" bits="9:9" name="Perspective Divide Disable" type="bool"/>
    <field dword="2" bits="8:8" name="Non-Perspective Barycentric Enable" type="bool"/>
    <field dword="2" bits="5:4" name="Triangle Strip/List Provoking Vertex Select" type="uint"/>
    <field dword="2" bits="3:2" name="Line Strip/List Provoking Vertex Select" type="uint"/>
    <field dword="2" bits="1:0" name="Triangle Fan Provoking Vertex Select" type="uint"/>
    <field dword="3" bits="27:17" name="Minimum Point Width" type="u8.3"/>
    <field dword="3" bits="16:6" name="Maximum Point Width" type="u8.3"/>
    <field dword="3" bits="5:5" name="Force Zero RTA Index Enable" type="bool"/>
    <field dword="3" bits="3:0" name="Maximum VP Index" type="uint"/>
  </instruction>

  <!-- State pointers count from the dynamic state base address. -->
  <instruction name="3DSTATE_VIEWPORT_STATE_POINTERS_SF_CLIP" opcode="0x7821" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:6" name="SF Clip Viewport Pointer" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_VIEWPORT_STATE_POINTERS_CC" opcode="0x7823" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:5" name="CC Viewport Pointer" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_SCISSOR_STATE_POINTERS" opcode="0x780f" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:5" name="Scissor Rect Pointer" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_DRAWING_RECTANGLE" opcode="0x7900" length="4" length_bits="8" engine="render">
    <field dword="0" bits="15:14" name="Core Mode Select" type="uint">
      <value value="0" name="Legacy"/>
      <value value="1" name="Core 0 Enabled"/>
      <value value="2" name="Core 1 Enabled"/>
    </field>
    <field dword="1" bits="31:16" name="Clipped Drawing Rectangle Y Min" type="uint"/>
    <field dword="1" bits="15:0" name="Clipped Drawing Rectangle X Min" type="uint"/>
    <field dword="2" bits="31:16" name="Clipped Drawing Rectangle Y Max" type="uint"/>
    <field dword="2" bits="15:0" name="Clipped Drawing Rectangle X Max" type="uint"/>
    <field dword="3" bits="31:16" name="Drawing Rectangle Origin Y" type="int"/>
    <field dword="3" bits="15:0" name="Drawing Rectangle Origin X" type="int"/>
  </instruction>

  <!-- ==== Setup and rasterisation ==== -->

  <instruction name="3DSTATE_SF" opcode="0x7813" length="4" length_bits="8" engine="render">
    <field dword="1" bits="29:12" name="Line Width" type="u11.7"/>
    <field dword="1" bits="11:11" name="Legacy Global Depth Bias Enable" type="bool"/>
    <field dword="1" bits="10:10" name="Statistics Enable" type="bool"/>
    <field dword="1" bits="1:1" name="Viewport Transform Enable" type="bool"/>
    <field dword="2" bits="17:16" name="Line End Cap Antialiasing Region Width" type="ANTIALIASING_WIDTH"/>
    <field dword="3" bits="31:31" name="Last Pixel Enable" type="bool"/>
    <field dword="3" bits="30:29" name="Triangle Strip/List Provoking Vertex Select" type="uint"/>
    <field dword="3" bits="28:27" name="Line Strip/List Provoking Vertex Select" type="uint"/>
    <field dword="3" bits="26:25" name="Triangle Fan Provoking Vertex Select" type="uint"/>
    <field dword="3" bits="14:14" name="AA Line Distance Mode" type="uint">
      <value value="1" name="AALINEDISTANCE_TRUE"/>
    </field>
    <field dword="3" bits="13:13" name="Smooth Point Enable" type="bool"/>
    <field dword="3" bits="12:12" name="Vertex Sub Pixel Precision Select" type="SUBPIXEL_PRECISION"/>
    <field dword="3" bits="11:11" name="Point Width Source" type="uint">
      <value value="0" name="Vertex"/>
      <value value="1" name="State"/>
    </field>
    <field dword="3" bits="10:0" name="Point Width" type="u8.3"/>
  </instruction>

  <instruction name="3DSTATE_RASTER" opcode="0x7850" length="5" length_bits="8" engine="render">
    <field dword="1" bits="26:26" name="Viewport Z Far Clip Test Enable" type="bool"/>
    <field dword="1" bits="24:24" name="Conservative Rasterization Enable" type="bool"/>
    <field dword="1" bits="23:22" name="API Mode" type="uint">
      <value value="0" name="DX9/OGL"/>
      <value value="1" name="DX10.0"/>
      <value value="2" name="DX10.1+"/>
    </field>
    <field dword="1" bits="21:21" name="Front Winding" type="uint">
      <value value="0" name="Clockwise"/>
      <value value="1" name="Counter Clockwise"/>
    </field>
    <field dword="1" bits="20:18" name="Forced Sample Count" type="uint">
      <value value="0" name="NUMRASTSAMPLES_0"/>
      <value value="1" name="NUMRASTSAMPLES_1"/>
      <value value="2" name="NUMRASTSAMPLES_2"/>
      <value value="3" name="NUMRASTSAMPLES_4"/>
      <value value="4" name="NUMRASTSAMPLES_8"/>
      <value value="5" name="NUMRASTSAMPLES_16"/>
    </field>
    <field dword="1" bits="17:16" name="Cull Mode" type="uint">
      <value value="0" name="BOTH"/>
      <value value="1" name="NONE"/>
      <value value="2" name="FRONT"/>
      <value value="3" name="BACK"/>
    </field>
    <field dword="1" bits="14:14" name="Force Multisampling" type="uint"/>
    <field dword="1" bits="13:13" name="Smooth Point Enable" type="bool"/>
    <field dword="1" bits="12:12" name="DX Multisample Rasterization Enable" type="bool"/>
    <field dword="1" bits="11:10" name="DX Multisample Rasterization Mode" type="uint">
      <value value="0" name="MSRASTMODE_ OFF_PIXEL"/>
      <value value="1" name="MSRASTMODE_ OFF_PATTERN"/>
      <value value="2" name="MSRASTMODE_ ON_PIXEL"/>
      <value value="3" name="MSRASTMODE_ ON_PATTERN"/>
    </field>
    <field dword="1" bits="9:9" name="Global Depth Offset Enable Solid" type="bool"/>
    <field dword="1" bits="8:8" name="Global Depth Offset Enable Wireframe" type="bool"/>
    <field dword="1" bits="7:7" name="Global Depth Offset Enable Point" type="bool"/>
    <field dword="1" bits="6:5" name="Front Face Fill Mode" type="FILL_MODE"/>
    <field dword="1" bits="4:3" name="Back Face Fill Mode" type="FILL_MODE"/>
    <field dword="1" bits="2:2" name="Antialiasing Enable" type="bool"/>
    <field dword="1" bits="1:1" name="Scissor Rectangle Enable" type="bool"/>
    <field dword="1" bits="0:0" name="Viewport Z Near Clip Test Enable" type="bool"/>
    <field dword="2" bits="31:0" name="Global Depth Offset Constant" type="float"/>
    <field dword="3" bits="31:0" name="Global Depth Offset Scale" type="float"/>
    <field dword="4" bits="31:0" name="Global Depth Offset Clamp" type="float"/>
  </instruction>

  <!-- The setup back end routes vertex attributes to the pixel shader's inputs. -->
  <instruction name="3DSTATE_SBE" opcode="0x781f" length="6" length_bits="8" engine="render">
    <field dword="1" bits="29:29" name="Force Vertex URB Entry Read Length" type="bool"/>
    <field dword="1" bits="28:28" name="Force Vertex URB Entry Read Offset" type="bool"/>
    <field dword="1" bits="27:22" name="Number of SF Output Attributes" type="uint"/>
    <field dword="1" bits="21:21" name="Attribute Swizzle Enable" type="bool"/>
    <field dword="1" bits="20:20" name="Point Sprite Texture Coordinate Origin" type="uint">
      <value value="0" name="UPPERLEFT"/>
      <value value="1" name="LOWERLEFT"/>
    </field>
    <field dword="1" bits="19:19" name="Primitive ID Override Component W" type="bool"/>
    <field dword="1" bits="18:18" name="Primitive ID Override Component Z" type="bool"/>
    <field dword="1" bits="17:17" name="Primitive ID Override Component Y" type="bool"/>
    <field dword="1" bits="16:16" name="Primitive ID Override Component X" type="bool"/>
    <field dword="1" bits="15:11" name="Vertex URB Entry Read Length" type="uint"/>
    <field dword="1" bits="10:5" name="Vertex URB Entry Read Offset" type="uint"/>
    <field dword="1" bits="4:0" name="Primitive ID Override Attribute Select" type="uint"/>
    <field dword="2" bits="31:0" name="Point Sprite Texture Coordinate Enable" type="uint"/>
    <field dword="3" bits="31:0" name="Constant Interpolation Enable" type="uint"/>
    <group dword="4" count="32" size="2">
      <field dword="0" bits="1:0" name="Attribute Active Component Format" type="uint">
        <value value="0" name="DISABLED"/>
        <value value="1" name="XY"/>
        <value value="2" name="XYZ"/>
        <value value="3" name="XYZW"/>
      </field>
    </group>
  </instruction>

  <instruction name="3DSTATE_SBE_SWIZ" opcode="0x7851" length="11" length_bits="8" engine="render">
    <group dword="1" count="16" size="16">
      <field dword="0" bits="15:0" name="Attribute" type="SF_OUTPUT_ATTRIBUTE_DETAIL"/>
    </group>
    <group dword="9" count="16" size="4">
      <field dword="0" bits="3:0" name="Attribute Wrap Shortest Enables" type="uint"/>
    </group>
  </instruction>

  <instruction name="3DSTATE_AA_LINE_PARAMETERS" opcode="0x790a" length="3" length_bits="8" engine="render">
    <field dword="1" bits="31:24" name="AA Point Coverage Bias" type="u0.8"/>
    <field dword="1" bits="23:16" name="AA Coverage Bias" type="u0.8"/>
    <field dword="1" bits="15:8" name="AA Point Coverage Slope" type="u0.8"/>
    <field dword="1" bits="7:0" name="AA Coverage Slope" type="u0.8"/>
    <field dword="2" bits="31:24" name="AA Point Coverage EndCap Bias" type="u0.8"/>
    <field dword="2" bits="23:16" name="AA Coverage EndCap Bias" type="u0.8"/>
    <field dword="2" bits="15:8" name="AA Point Coverage EndCap Slope" type="u0.8"/>
    <field dword="2" bits="7:0" name="AA Coverage EndCap Slope" type="u0.8"/>
  </instruction>

  <instruction name="3DSTATE_LINE_STIPPLE" opcode="0x7908" length="3" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="Modify Enable (Current Repeat Counter, Current Stipple Index)" type="bool"/>
    <field dword="1" bits="29:21" name="Current Repeat Counter" type="uint"/>
    <field dword="1" bits="19:16" name="Current Stipple Index" type="uint"/>
    <field dword="1" bits="15:0" name="Line Stipple Pattern" type="uint"/>
    <field dword="2" bits="31:15" name="Line Stipple Inverse Repeat Count" type="u1.16"/>
    <field dword="2" bits="8:0" name="Line Stipple Repeat Count" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_POLY_STIPPLE_OFFSET" opcode="0x7906" length="2" length_bits="8" engine="render">
    <field dword="1" bits="12:8" name="Polygon Stipple X Offset" type="uint"/>
    <field dword="1" bits="4:0" name="Polygon Stipple Y Offset" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_POLY_STIPPLE_PATTERN" opcode="0x7907" length="33" length_bits="8" engine="render">
    <group dword="1" count="32" size="32">
      <field dword="0" bits="31:0" name="Pattern Row" type="uint"/>
    </group>
  </instruction>

  <!-- ==== Multisampling ==== -->

  <!-- The number of samples is stored as its base 2 logarithm. -->
  <instruction name="3DSTATE_MULTISAMPLE" opcode="0x780d" length="2" length_bits="8" engine="render">
    <field dword="1" bits="5:5" name="Pixel Position Offset Enable" type="bool"/>
    <field dword="1" bits="4:4" name="Pixel Location" type="uint">
      <value value="0" name="CENTER"/>
      <value value="1" name="UL_CORNER"/>
    </field>
    <field dword="1" bits="3:1" name="Number of Multisamples" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_SAMPLE_MASK" opcode="0x7818" length="2" length_bits="8" engine="render">
    <field dword="1" bits="15:0" name="Sample Mask" type="uint"/>
  </instruction>

  <!-- A byte per sample, in sixteenths of a pixel. The 8x pattern has its upper four samples in the earlier dword. -->
  <instruction name="3DSTATE_SAMPLE_PATTERN" opcode="0x791c" length="9" length_bits="8" engine="render">
    <field dword="8" bits="23:20" name="1x Sample0 X Offset" type="u0.4"/>
    <field dword="8" bits="19:16" name="1x Sample0 Y Offset" type="u0.4"/>
    <field dword="8" bits="7:4" name="2x Sample0 X Offset" type="u0.4"/>
    <field dword="8" bits="3:0" name="2x Sample0 Y Offset" type="u0.4"/>
    <field dword="8" bits="15:12" name="2x Sample1 X Offset" type="u0.4"/>
    <field dword="8" bits="11:8" name="2x Sample1 Y Offset" type="u0.4"/>
    <field dword="7" bits="7:4" name="4x Sample0 X Offset" type="u0.4"/>
    <field dword="7" bits="3:0" name="4x Sample0 Y Offset" type="u0.4"/>
    <field dword="7" bits="15:12" name="4x Sample1 X Offset" type="u0.4"/>
    <field dword="7" bits="11:8" name="4x Sample1 Y Offset" type="u0.4"/>
    <field dword="7" bits="23:20" name="4x Sample2 X Offset" type="u0.4"/>
    <field dword="7" bits="19:16" name="4x Sample2 Y Offset" type="u0.4"/>
    <field dword="7" bits="31:28" name="4x Sample3 X Offset" type="u0.4"/>
    <field dword="7" bits="27:24" name="4x Sample3 Y Offset" type="u0.4"/>
    <field dword="6" bits="7:4" name="8x Sample0 X Offset" type="u0.4"/>
    <field dword="6" bits="3:0" name="8x Sample0 Y Offset" type="u0.4"/>
    <field dword="6" bits="15:12" name="8x Sample1 X Offset" type="u0.4"/>
    <field dword="6" bits="11:8" name="8x Sample1 Y Offset" type="u0.4"/>
    <field dword="6" bits="23:20" name="8x Sample2 X Offset" type="u0.4"/>
    <field dword="6" bits="19:16" name="8x Sample2 Y Offset" type="u0.4"/>
    <field dword="6" bits="31:28" name="8x Sample3 X Offset" type="u0.4"/>
    <field dword="6" bits="27:24" name="8x Sample3 Y Offset" type="u0.4"/>
    <field dword="5" bits="7:4" name="8x Sample4 X Offset" type="u0.4"/>
    <field dword="5" bits="3:0" name="8x Sample4 Y Offset" type="u0.4"/>
    <field dword="5" bits="15:12" name="8x Sample5 X Offset" type="u0.4"/>
    <field dword="5" bits="11:8" name="8x Sample5 Y Offset" type="u0.4"/>
    <field dword="5" bits="23:20" name="8x Sample6 X Offset" type="u0.4"/>
    <field dword="5" bits="19:16" name="8x Sample6 Y Offset" type="u0.4"/>
    <field dword="5" bits="31:28" name="8x Sample7 X Offset" type="u0.4"/>
    <field dword="5" bits="27:24" name="8x Sample7 Y Offset" type="u0.4"/>
    <field dword="1" bits="7:4" name="16x Sample0 X Offset" type="u0.4"/>
    <field dword="1" bits="3:0" name="16x Sample0 Y Offset" type="u0.4"/>
    <field dword="1" bits="15:12" name="16x Sample1 X Offset" type="u0.4"/>
    <field dword="1" bits="11:8" name="16x Sample1 Y Offset" type="u0.4"/>
    <field dword="1" bits="23:20" name="16x Sample2 X Offset" type="u0.4"/>
    <field dword="1" bits="19:16" name="16x Sample2 Y Offset" type="u0.4"/>
    <field dword="1" bits="31:28" name="16x Sample3 X Offset" type="u0.4"/>
    <field dword="1" bits="27:24" name="16x Sample3 Y Offset" type="u0.4"/>
    <field dword="2" bits="7:4" name="16x Sample4 X Offset" type="u0.4"/>
    <field dword="2" bits="3:0" name="16x Sample4 Y Offset" type="u0.4"/>
    <field dword="2" bits="15:12" name="16x Sample5 X Offset" type="u0.4"/>
    <field dword="2" bits="11:8" name="16x Sample5 Y Offset" type="u0.4"/>
    <field dword="2" bits="23:20" name="16x Sample6 X Offset" type="u0.4"/>
    <field dword="2" bits="19:16" name="16x Sample6 Y Offset" type="u0.4"/>
    <field dword="2" bits="31:28" name="16x Sample7 X Offset" type="u0.4"/>
    <field dword="2" bits="27:24" name="16x Sample7 Y Offset" type="u0.4"/>
    <field dword="3" bits="7:4" name="16x Sample8 X Offset" type="u0.4"/>
    <field dword="3" bits="3:0" name="16x Sample8 Y Offset" type="u0.4"/>
    <field dword="3" bits="15:12" name="16x Sample9 X Offset" type="u0.4"/>
    <field dword="3" bits="11:8" name="16x Sample9 Y Offset" type="u0.4"/>
    <field dword="3" bits="23:20" name="16x Sample10 X Offset" type="u0.4"/>
    <field dword="3" bits="19:16" name="16x Sample10 Y Offset" type="u0.4"/>
    <field dword="3" bits="31:28" name="16x Sample11 X Offset" type="u0.4"/>
    <field dword="3" bits="27:24" name="16x Sample11 Y Offset" type="u0.4"/>
    <field dword="4" bits="7:4" name="16x Sample12 X Offset" type="u0.4"/>
    <field dword="4" bits="3:0" name="16x Sample12 Y Offset" type="u0.4"/>
    <field dword="4" bits="15:12" name="16x Sample13 X Offset" type="u0.4"/>
    <field dword="4" bits="11:8" name="16x Sample13 Y Offset" type="u0.4"/>
    <field dword="4" bits="23:20" name="16x Sample14 X Offset" type="u0.4"/>
    <field dword="4" bits="19:16" name="16x Sample14 Y Offset" type="u0.4"/>
    <field dword="4" bits="31:28" name="16x Sample15 X Offset" type="u0.4"/>
    <field dword="4" bits="27:24" name="16x Sample15 Y Offset" type="u0.4"/>
  </instruction>

  <!-- ==== Shared parts ==== -->

  <enum name="SUBPIXEL_PRECISION">
    <value value="0" name="8 Bit"/>
    <value value="1" name="4 Bit"/>
  </enum>

  <enum name="FILL_MODE">
    <value value="0" name="SOLID"/>
    <value value="1" name="WIREFRAME"/>
    <value value="2" name="POINT"/>
  </enum>

  <struct name="SF_OUTPUT_ATTRIBUTE_DETAIL" length="1">
    <field dword="0" bits="15:15" name="Component Override W" type="bool"/>
    <field dword="0" bits="14:14" name="Component Override Z" type="bool"/>
    <field dword="0" bits="13:13" name="Component Override Y" type="bool"/>
    <field dword="0" bits="12:12" name="Component Override X" type="bool"/>
    <field dword="0" bits="11:11" name="Swizzle Control Mode" type="uint"/>
    <field dword="0" bits="10:9" name="Constant Source" type="uint">
      <value value="0" name="CONST_0000"/>
      <value value="1" name="CONST_0001_FLOAT"/>
      <value value="2" name="CONST_1111_FLOAT"/>
      <value value="3" name="PRIM_ID"/>
    </field>
    <field dword="0" bits="7:6" name="Swizzle Select" type="uint">
      <value value="0" name="INPUTATTR"/>
      <value value="1" name="INPUTATTR_FACING"/>
      <value value="2" name="INPUTATTR_W"/>
      <value value="3" name="INPUTATTR_FACING_W"/>
    </field>
    <field dword="0" bits="4:0" name="Source Attribute" type="uint"/>
  </struct>
</genxml>
