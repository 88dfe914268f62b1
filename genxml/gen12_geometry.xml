<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: the stages from vertex shading to stream output, where they differ from gen11_geometry.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_geometry.xml"/>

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
      <value value="2" name="8_PATCH"/>
    </field>
    <field dword="7" bits="16:11" name="Vertex URB Entry Read Length" type="uint"/>
    <field dword="7" bits="9:4" name="Vertex URB Entry Read Offset" type="uint"/>
    <field dword="7" bits="3:1" name="Patch Count Threshold" type="uint"/>
    <field dword="7" bits="0:0" name="Include Primitive ID" type="bool"/>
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
    <field dword="4" bits="63:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="4" bits="3:0" name="Per-Thread Scratch Space" type="uint"/>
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

  <instruction name="3DSTATE_PRIMITIVE_REPLICATION" opcode="0x786c" length="6" length_bits="8" engine="render">
    <field dword="1" bits="31:16" name="Replica Mask" type="uint"/>
    <field dword="1" bits="3:0" name="Replication Count" type="uint"/>
    <group dword="2" count="16" size="4">
      <field dword="0" bits="3:0" name="Viewport Offset" type="uint"/>
    </group>
    <group dword="4" count="16" size="4">
      <field dword="0" bits="3:0" name="RTAI Offset" type="uint"/>
    </group>
  </instruction>

  <instruction name="3DSTATE_SO_BUFFER_INDEX_0" opcode="0x7860" length="8" length_bits="8" engine="render">
    <field dword="1" bits="223:0" name="SO Buffer Index State Body" type="3DSTATE_SO_BUFFER_INDEX_BODY"/>
  </instruction>

  <instruction name="3DSTATE_SO_BUFFER_INDEX_1" opcode="0x7861" length="8" length_bits="8" engine="render">
    <field dword="1" bits="223:0" name="SO Buffer Index State Body" type="3DSTATE_SO_BUFFER_INDEX_BODY"/>
  </instruction>

  <instruction name="3DSTATE_SO_BUFFER_INDEX_2" opcode="0x7862" length="8" length_bits="8" engine="render">
    <field dword="1" bits="223:0" name="SO Buffer Index State Body" type="3DSTATE_SO_BUFFER_INDEX_BODY"/>
  </instruction>

  <instruction name="3DSTATE_SO_BUFFER_INDEX_3" opcode="0x7863" length="8" length_bits="8" engine="render">
    <field dword="1" bits="223:0" name="SO Buffer Index State Body" type="3DSTATE_SO_BUFFER_INDEX_BODY"/>
  </instruction>

  <struct name="3DSTATE_SO_BUFFER_INDEX_BODY" length="7">
    <field dword="0" bits="31:31" name="SO Buffer Enable" type="bool"/>
    <field dword="0" bits="28:22" name="MOCS" type="uint"/>
    <field dword="0" bits="21:21" name="Stream Offset Write Enable" type="bool"/>
    <field dword="0" bits="20:20" name="Stream Output Buffer Offset Address Enable" type="bool"/>
    <field dword="1" bits="47:2" name="Surface Base Address" type="address"/>
    <field dword="3" bits="29:0" name="Surface Size" type="uint"/>
    <field dword="4" bits="47:2" name="Stream Output Buffer Offset Address" type="address"/>
    <field dword="6" bits="31:0" name="Stream Offset" type="uint"/>
  </struct>

  <!-- Mesa sends the fifth dword in 26.1, and not in 25.0. -->
  <instruction name="3DSTATE_TE" amends="true" other_lengths="5">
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
</genxml>
