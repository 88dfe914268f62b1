<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: the stages from vertex shading to stream output. -->
<genxml name="Gen9" gen="9">

  <!-- ==== Geometry stages ==== -->

  <!-- Kernel start pointers count from the instruction base address. -->
  <instruction name="3DSTATE_VS" opcode="0x7810" length="9" length_bits="8" engine="render">
    <field dword="1" bits="63:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="3" bits="31:31" name="Single Vertex Dispatch" type="bool"/>
    <field dword="3" bits="30:30" name="Vector Mask Enable" type="bool"/>
    <field dword="3" bits="29:27" name="Sampler Count" type="SAMPLER_COUNT"/>
    <field dword="3" bits="25:18" name="Binding Table Entry Count" type="uint"/>
    <field dword="3" bits="17:17" name="Thread Dispatch Priority" type="DISPATCH_PRIORITY"/>
    <field dword="3" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="3" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="3" bits="12:12" name="Accesses UAV" type="bool"/>
    <field dword="3" bits="7:7" name="Software Exception Enable" type="bool"/>
    <field dword="4" bits="63:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="4" bits="3:0" name="Per-Thread Scratch Space" type="uint"/>
    <field dword="6" bits="24:20" name="Dispatch GRF Start Register For URB Data" type="uint"/>
    <field dword="6" bits="16:11" name="Vertex URB Entry Read Length" type="uint"/>
    <field dword="6" bits="9:4" name="Vertex URB Entry Read Offset" type="uint"/>
    <field dword="7" bits="31:23" name="Maximum Number of Threads" type="uint"/>
    <field dword="7" bits="10:10" name="Statistics Enable" type="bool"/>
    <field dword="7" bits="2:2" name="SIMD8 Dispatch Enable" type="bool"/>
    <field dword="7" bits="1:1" name="Vertex Cache Disable" type="bool"/>
    <field dword="7" bits="0:0" name="Enable" type="bool"/>
    <field dword="8" bits="26:21" name="Vertex URB Entry Output Read Offset" type="uint"/>
    <field dword="8" bits="20:16" name="Vertex URB Entry Output Length" type="uint"/>
    <field dword="8" bits="15:8" name="User Clip Distance Clip Test Enable Bitmask" type="uint"/>
    <field dword="8" bits="7:0" name="User Clip Distance Cull Test Enable Bitmask" type="uint"/>
  </instruction>

  <!-- The hull shader is the tessellation control stage. -->
  <instruction name="3DSTATE_HS" opcode="0x781b" length="9" length_bits="8" engine="render">
    <field dword="1" bits="29:27" name="Sampler Count" type="SAMPLER_COUNT"/>
    <field dword="1" bits="25:18" name="Binding Table Entry Count" type="uint"/>
    <field dword="1" bits="17:17" name="Thread Dispatch Priority" type="DISPATCH_PRIORITY"/>
    <field dword="1" bits="16:16" name="Floating Point Mode" type="uint">
      <value value="0" name="IEEE-754"/>
      <value value="1" name="alternate"/>
    </field>
    <field dword="1" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="1" bits="12:12" name="Software Exception Enable" type="bool"/>
    <field dword="2" bits="31:31" name="Enable" type="bool"/>
    <field dword="2" bits="29:29" name="Statistics Enable" type="bool"/>
    <field dword="2" bits="16:8" name="Maximum Number of Threads" type="uint"/>
    <field dword="2" bits="3:0" name="Instance Count" type="uint"/>
    <field dword="3" bits="63:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="5" bits="63:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="5" bits="3:0" name="Per-Thread Scratch Space" type="uint"/>
    <field dword="7" bits="28:28" name="Dispatch GRF Start Register For URB Data [5]" type="uint"/>
    <field dword="7" bits="27:27" name="Single Program Flow" type="bool"/>
    <field dword="7" bits="26:26" name="Vector Mask Enable" type="bool"/>
    <field dword="7" bits="25:25" name="Accesses UAV" type="bool"/>
    <field dword="7" bits="24:24" name="Include Vertex Handles" type="bool"/>
    <field dword="7" bits="23:19" name="Dispatch GRF Start Register For URB Data" type="uint"/>
    <field dword="7" bits="18:17" name="Dispatch Mode" type="uint">
      <value value="0" name="SINGLE_PATCH"/>
      <value value="1" name="DUAL_PATCH"/>
      <value value="2" name="8_PATCH"/>
    </field>
    <field dword="7" bits="16:11" name="Vertex URB Entry Read Length" type="uint"/>
    <field dword="7" bits="9:4" name="Vertex URB Entry Read Offset" type="uint"/>
    <field dword="7" bits="0:0" name="Include Primitive ID" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_TE" opcode="0x781c" length="4" length_bits="8" engine="render">
    <field dword="1" bits="13:12" name="Partitioning" type="uint">
      <value value="0" name="INTEGER"/>
      <value value="1" name="ODD_FRACTIONAL"/>
      <value value="2" name="EVEN_FRACTIONAL"/>
    </field>
    <field dword="1" bits="9:8" name="Output Topology" type="uint">
      <value value="0" name="POINT"/>
      <value value="1" name="LINE"/>
      <value value="2" name="TRI_CW"/>
      <value value="3" name="TRI_CCW"/>
    </field>
    <field dword="1" bits="5:4" name="TE Domain" type="uint">
      <value value="0" name="QUAD"/>
      <value value="1" name="TRI"/>
      <value value="2" name="ISOLINE"/>
    </field>
    <field dword="1" bits="2:1" name="TE Mode" type="uint">
      <value value="0" name="HW_TESS"/>
    </field>
    <field dword="1" bits="0:0" name="TE Enable" type="bool"/>
    <field dword="2" bits="31:0" name="Maximum Tessellation Factor Odd" type="float"/>
    <field dword="3" bits="31:0" name="Maximum Tessellation Factor Not Odd" type="float"/>
  </instruction>

  <!-- The domain shader is the tessellation evaluation stage. -->
  <instruction name="3DSTATE_DS" opcode="0x781d" length="11" length_bits="8" engine="render">
    <field dword="1" bits="63:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="3" bits="30:30" name="Vector Mask Enable" type="bool"/>
    <field dword="3" bits="29:27" name="Sampler Count" type="SAMPLER_COUNT"/>
    <field dword="3" bits="25:18" name="Binding Table Entry Count" type="uint"/>
    <field dword="3" bits="17:17" name="Thread Dispatch Priority" type="DISPATCH_PRIORITY"/>
    <field dword="3" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="3" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="3" bits="14:14" name="Accesses UAV" type="bool"/>
    <field dword="3" bits="7:7" name="Software Exception Enable" type="bool"/>
    <field dword="4" bits="63:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="4" bits="3:0" name="Per-Thread Scratch Space" type="uint"/>
    <field dword="6" bits="24:20" name="Dispatch GRF Start Register For URB Data" type="uint"/>
    <field dword="6" bits="17:11" name="Patch URB Entry Read Length" type="uint"/>
    <field dword="6" bits="9:4" name="Patch URB Entry Read Offset" type="uint"/>
    <field dword="7" bits="29:21" name="Maximum Number of Threads" type="uint"/>
    <field dword="7" bits="10:10" name="Statistics Enable" type="bool"/>
    <field dword="7" bits="4:3" name="Dispatch Mode" type="uint">
      <value value="0" name="SIMD4X2"/>
      <value value="1" name="SIMD8_SINGLE_PATCH"/>
      <value value="2" name="SIMD8_SINGLE_OR_DUAL_PATCH"/>
    </field>
    <field dword="7" bits="2:2" name="Compute W Coordinate Enable" type="bool"/>
    <field dword="7" bits="1:1" name="Cache Disable" type="bool"/>
    <field dword="7" bits="0:0" name="Enable" type="bool"/>
    <field dword="8" bits="26:21" name="Vertex URB Entry Output Read Offset" type="uint"/>
    <field dword="8" bits="20:16" name="Vertex URB Entry Output Length" type="uint"/>
    <field dword="8" bits="15:8" name="User Clip Distance Clip Test Enable Bitmask" type="uint"/>
    <field dword="8" bits="7:0" name="User Clip Distance Cull Test Enable Bitmask" type="uint"/>
    <field dword="9" bits="63:6" name="DUAL_PATCH Kernel Start Pointer" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_GS" opcode="0x7811" length="10" length_bits="8" engine="render">
    <field dword="1" bits="63:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="3" bits="31:31" name="Single Program Flow" type="bool"/>
    <field dword="3" bits="30:30" name="Vector Mask Enable" type="bool"/>
    <field dword="3" bits="29:27" name="Sampler Count" type="SAMPLER_COUNT"/>
    <field dword="3" bits="25:18" name="Binding Table Entry Count" type="uint"/>
    <field dword="3" bits="17:17" name="Thread Dispatch Priority" type="DISPATCH_PRIORITY"/>
    <field dword="3" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="3" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="3" bits="12:12" name="Accesses UAV" type="bool"/>
    <field dword="3" bits="11:11" name="Mask Stack Exception Enable" type="bool"/>
    <field dword="3" bits="7:7" name="Software Exception Enable" type="bool"/>
    <field dword="3" bits="5:0" name="Expected Vertex Count" type="uint"/>
    <field dword="4" bits="63:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="4" bits="3:0" name="Per-Thread Scratch Space" type="uint"/>
    <field dword="6" bits="30:29" name="Dispatch GRF Start Register For URB Data [5:4]" type="uint"/>
    <field dword="6" bits="28:23" name="Output Vertex Size" type="uint"/>
    <field dword="6" bits="22:17" name="Output Topology" type="3D_Prim_Topo_Type"/>
    <field dword="6" bits="16:11" name="Vertex URB Entry Read Length" type="uint"/>
    <field dword="6" bits="9:4" name="Vertex URB Entry Read Offset" type="uint"/>
    <field dword="6" bits="10:10" name="Include Vertex Handles" type="bool"/>
    <field dword="6" bits="3:0" name="Dispatch GRF Start Register For URB Data" type="uint"/>
    <field dword="7" bits="23:20" name="Control Data Header Size" type="uint"/>
    <field dword="7" bits="19:15" name="Instance Control" type="uint"/>
    <field dword="7" bits="14:13" name="Default Stream Id" type="uint"/>
    <field dword="7" bits="12:11" name="Dispatch Mode" type="uint">
      <value value="1" name="Dual Instance"/>
      <value value="2" name="Dual Object"/>
      <value value="3" name="SIMD8"/>
    </field>
    <field dword="7" bits="10:10" name="Statistics Enable" type="bool"/>
    <field dword="7" bits="9:5" name="Invocations Increment Value" type="uint"/>
    <field dword="7" bits="4:4" name="Include Primitive ID" type="bool"/>
    <field dword="7" bits="3:3" name="Hint" type="uint"/>
    <field dword="7" bits="2:2" name="Reorder Mode" type="REORDER_MODE"/>
    <field dword="7" bits="1:1" name="Discard Adjacency" type="bool"/>
    <field dword="7" bits="0:0" name="Enable" type="bool"/>
    <field dword="8" bits="31:31" name="Control Data Format" type="uint">
      <value value="0" name="CUT"/>
      <value value="1" name="SID"/>
    </field>
    <field dword="8" bits="30:30" name="Static Output" type="bool"/>
    <field dword="8" bits="26:16" name="Static Output Vertex Count" type="uint"/>
    <field dword="8" bits="8:0" name="Maximum Number of Threads" type="uint"/>
    <field dword="9" bits="26:21" name="Vertex URB Entry Output Read Offset" type="uint"/>
    <field dword="9" bits="20:16" name="Vertex URB Entry Output Length" type="uint"/>
    <field dword="9" bits="15:8" name="User Clip Distance Clip Test Enable Bitmask" type="uint"/>
    <field dword="9" bits="7:0" name="User Clip Distance Cull Test Enable Bitmask" type="uint"/>
  </instruction>

  <!-- ==== Stream output ==== -->

  <instruction name="3DSTATE_STREAMOUT" opcode="0x781e" length="5" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="SO Function Enable" type="bool"/>
    <field dword="1" bits="30:30" name="Rendering Disable" type="bool"/>
    <field dword="1" bits="28:27" name="Render Stream Select" type="uint"/>
    <field dword="1" bits="26:26" name="Reorder Mode" type="REORDER_MODE"/>
    <field dword="1" bits="25:25" name="SO Statistics Enable" type="bool"/>
    <field dword="1" bits="24:23" name="Force Rendering" type="uint">
      <value value="1" name="Reserved"/>
      <value value="2" name="Force_Off"/>
      <value value="3" name="Force_on"/>
    </field>
    <field dword="2" bits="5:5" name="Stream 0 Vertex Read Offset" type="uint"/>
    <field dword="2" bits="4:0" name="Stream 0 Vertex Read Length" type="uint"/>
    <field dword="3" bits="11:0" name="Buffer 0 Surface Pitch" type="uint"/>
    <field dword="2" bits="13:13" name="Stream 1 Vertex Read Offset" type="uint"/>
    <field dword="2" bits="12:8" name="Stream 1 Vertex Read Length" type="uint"/>
    <field dword="3" bits="27:16" name="Buffer 1 Surface Pitch" type="uint"/>
    <field dword="2" bits="21:21" name="Stream 2 Vertex Read Offset" type="uint"/>
    <field dword="2" bits="20:16" name="Stream 2 Vertex Read Length" type="uint"/>
    <field dword="4" bits="11:0" name="Buffer 2 Surface Pitch" type="uint"/>
    <field dword="2" bits="29:29" name="Stream 3 Vertex Read Offset" type="uint"/>
    <field dword="2" bits="28:24" name="Stream 3 Vertex Read Length" type="uint"/>
    <field dword="4" bits="27:16" name="Buffer 3 Surface Pitch" type="uint"/>
  </instruction>

  <!-- Its length takes nine bits, to hold 128 entries. -->
  <instruction name="3DSTATE_SO_DECL_LIST" opcode="0x7917" length_bits="9" engine="render">
    <field dword="1" bits="3:0" name="Stream to Buffer Selects [0]" type="uint"/>
    <field dword="2" bits="7:0" name="Num Entries [0]" type="uint"/>
    <field dword="1" bits="7:4" name="Stream to Buffer Selects [1]" type="uint"/>
    <field dword="2" bits="15:8" name="Num Entries [1]" type="uint"/>
    <field dword="1" bits="11:8" name="Stream to Buffer Selects [2]" type="uint"/>
    <field dword="2" bits="23:16" name="Num Entries [2]" type="uint"/>
    <field dword="1" bits="15:12" name="Stream to Buffer Selects [3]" type="uint"/>
    <field dword="2" bits="31:24" name="Num Entries [3]" type="uint"/>
    <group dword="3" count="0" size="64">
      <field dword="0" bits="63:0" name="Entry" type="SO_DECL_ENTRY"/>
    </group>
  </instruction>

  <instruction name="3DSTATE_SO_BUFFER" opcode="0x7918" length="8" length_bits="8" engine="render">
    <field dword="1" bits="30:29" name="SO Buffer Index" type="uint"/>
    <field dword="1" bits="31:31" name="SO Buffer Enable" type="bool"/>
    <field dword="1" bits="28:22" name="MOCS" type="uint"/>
    <field dword="1" bits="21:21" name="Stream Offset Write Enable" type="bool"/>
    <field dword="1" bits="20:20" name="Stream Output Buffer Offset Address Enable" type="bool"/>
    <field dword="2" bits="47:2" name="Surface Base Address" type="address"/>
    <field dword="4" bits="29:0" name="Surface Size" type="uint"/>
    <field dword="5" bits="47:2" name="Stream Output Buffer Offset Address" type="address"/>
    <field dword="7" bits="31:0" name="Stream Offset" type="uint"/>
  </instruction>

  <struct name="SO_DECL_ENTRY" length="2">
    <field dword="0" bits="15:0" name="Stream 0 Decl" type="SO_DECL"/>
    <field dword="0" bits="31:16" name="Stream 1 Decl" type="SO_DECL"/>
    <field dword="1" bits="15:0" name="Stream 2 Decl" type="SO_DECL"/>
    <field dword="1" bits="31:16" name="Stream 3 Decl" type="SO_DECL"/>
  </struct>

  <struct name="SO_DECL" length="1">
    <field dword="0" bits="13:12" name="Output Buffer Slot" type="uint"/>
    <field dword="0" bits="11:11" name="Hole Flag" type="bool"/>
    <field dword="0" bits="9:4" name="Register Index" type="uint"/>
    <field dword="0" bits="3:0" name="Component Mask" type="uint"/>
  </struct>
</genxml>
