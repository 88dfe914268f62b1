<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: the stages from vertex shading to stream output, where they differ from gen12_geometry.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_geometry.xml"/>

  <instruction name="3DSTATE_VS" opcode="0x7810" length="9" length_bits="8" engine="render">
    <field dword="1" bits="63:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="3" bits="30:30" name="Vector Mask Enable" type="bool"/>
    <field dword="3" bits="29:27" name="Sampler Count" type="SAMPLER_COUNT"/>
    <field dword="3" bits="25:18" name="Binding Table Entry Count" type="uint"/>
    <field dword="3" bits="17:17" name="Thread Dispatch Priority" type="DISPATCH_PRIORITY"/>
    <field dword="3" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="3" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="3" bits="12:12" name="Accesses UAV" type="bool"/>
    <field dword="3" bits="7:7" name="Software Exception Enable" type="bool"/>
    <field dword="4" bits="31:10" name="Scratch Space Buffer" type="uint"/>
    <field dword="6" bits="24:20" name="Dispatch GRF Start Register For URB Data" type="uint"/>
    <field dword="6" bits="16:11" name="Vertex URB Entry Read Length" type="uint"/>
    <field dword="6" bits="9:4" name="Vertex URB Entry Read Offset" type="uint"/>
    <field dword="7" bits="31:22" name="Maximum Number of Threads" type="uint"/>
    <field dword="7" bits="10:10" name="Statistics Enable" type="bool"/>
    <field dword="7" bits="9:9" name="SIMD8 Single Instance Dispatch Enable" type="bool"/>
    <field dword="7" bits="2:2" name="SIMD8 Dispatch Enable" type="bool"/>
    <field dword="7" bits="1:1" name="Vertex Cache Disable" type="bool"/>
    <field dword="7" bits="0:0" name="Enable" type="bool"/>
    <field dword="8" bits="26:21" name="Vertex URB Entry Output Read Offset" type="uint"/>
    <field dword="8" bits="20:16" name="Vertex URB Entry Output Length" type="uint"/>
    <field dword="8" bits="15:8" name="User Clip Distance Clip Test Enable Bitmask" type="uint"/>
    <field dword="8" bits="7:0" name="User Clip Distance Cull Test Enable Bitmask" type="uint"/>
  </instruction>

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
    <field dword="2" bits="4:0" name="Instance Count" type="uint"/>
    <field dword="3" bits="63:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="5" bits="31:10" name="Scratch Space Buffer" type="uint"/>
    <field dword="7" bits="28:28" name="Dispatch GRF Start Register For URB Data [5]" type="uint"/>
    <field dword="7" bits="27:27" name="Single Program Flow" type="bool"/>
    <field dword="7" bits="26:26" name="Vector Mask Enable" type="bool"/>
    <field dword="7" bits="25:25" name="Accesses UAV" type="bool"/>
    <field dword="7" bits="24:24" name="Include Vertex Handles" type="bool"/>
    <field dword="7" bits="23:19" name="Dispatch GRF Start Register For URB Data" type="uint"/>
    <field dword="7" bits="18:17" name="Dispatch Mode" type="uint">
      <value value="0" name="SINGLE_PATCH"/>
      <value value="2" name="8_PATCH"/>
    </field>
    <field dword="7" bits="16:11" name="Vertex URB Entry Read Length" type="uint"/>
    <field dword="7" bits="9:4" name="Vertex URB Entry Read Offset" type="uint"/>
    <field dword="7" bits="3:1" name="Patch Count Threshold" type="uint"/>
    <field dword="7" bits="0:0" name="Include Primitive ID" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_TE" opcode="0x781c" length="4" other_lengths="5" length_bits="8" engine="render">
    <field dword="1" bits="31:30" name="Local BOP Accumulator Threshold" type="uint">
      <value value="0" name="MULTIPLIER_0"/>
      <value value="1" name="MULTIPLIER_1"/>
      <value value="2" name="MULTIPLIER_2"/>
      <value value="3" name="MULTIPLIER_3"/>
    </field>
    <field dword="1" bits="29:26" name="Target Block Size" type="TESSELLATION_BLOCK_SIZE"/>
    <field dword="1" bits="25:24" name="Small Patch Threshold" type="uint">
      <value value="0" name="SPT_8_TRIANGLES"/>
      <value value="1" name="SPT_16_TRIANGLES"/>
      <value value="2" name="SPT_32_TRIANGLES"/>
      <value value="3" name="SPT_64_TRIANGLES"/>
    </field>
    <field dword="1" bits="18:17" name="Tessellation Distribution Level" type="uint">
      <value value="0" name="TEDLEVEL_PATCH"/>
    </field>
    <field dword="1" bits="15:14" name="Tessellation Distribution Mode" type="uint">
      <value value="0" name="TEDMODE_OFF"/>
      <value value="1" name="TEDMODE_RR_STRICT"/>
      <value value="2" name="TEDMODE_RR_FREE"/>
    </field>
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
    <field dword="1" bits="23:22" name="Patch Header Layout" type="uint">
      <value value="0" name="LEGACY"/>
      <value value="2" name="REVERSED"/>
      <value value="3" name="REVERSED_TRI_INSIDE_SEPARATE"/>
    </field>
    <field dword="1" bits="20:20" name="Tessellation Factor Format" type="uint">
      <value value="0" name="FLOAT32"/>
      <value value="1" name="FLOAT16"/>
    </field>
    <field dword="1" bits="19:19" name="Tessellation Scale Factor Enable" type="bool"/>
    <field dword="4" bits="31:0" name="Tessellation Scale Factor" type="float"/>
  </instruction>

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
    <field dword="4" bits="31:10" name="Scratch Space Buffer" type="uint"/>
    <field dword="6" bits="24:20" name="Dispatch GRF Start Register For URB Data" type="uint"/>
    <field dword="6" bits="17:11" name="Patch URB Entry Read Length" type="uint"/>
    <field dword="6" bits="9:4" name="Patch URB Entry Read Offset" type="uint"/>
    <field dword="7" bits="30:21" name="Maximum Number of Threads" type="uint"/>
    <field dword="7" bits="10:10" name="Statistics Enable" type="bool"/>
    <field dword="7" bits="9:9" name="Primitive ID Not Required" type="bool"/>
    <field dword="7" bits="4:3" name="Dispatch Mode" type="uint">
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
    <field dword="4" bits="31:10" name="Scratch Space Buffer" type="uint"/>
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

  <enum name="TESSELLATION_BLOCK_SIZE">
    <value value="0" name="64_TRIANGLES"/>
    <value value="1" name="96_TRIANGLES"/>
    <value value="2" name="128_TRIANGLES"/>
    <value value="3" name="192_TRIANGLES"/>
    <value value="4" name="256_TRIANGLES"/>
    <value value="5" name="384_TRIANGLES"/>
    <value value="6" name="512_TRIANGLES"/>
    <value value="7" name="768_TRIANGLES"/>
    <value value="8" name="1K_TRIANGLES"/>
    <value value="9" name="1.5K_TRIANGLES"/>
    <value value="10" name="2K_TRIANGLES"/>
    <value value="11" name="3K_TRIANGLES"/>
    <value value="12" name="4K_TRIANGLES"/>
    <value value="13" name="6K_TRIANGLES"/>
    <value value="14" name="8K_TRIANGLES"/>
    <value value="15" name="12K_TRIANGLES"/>
  </enum>
</genxml>
