<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen7.5: the command streamer, the pipeline and compute. What neither this nor Gen8 has is as on Gen7. -->
<genxml name="Gen7.5" gen="7.5">
  <import name="gen8_commands.xml">
    <exclude name="MI_ATOMIC"/>
    <exclude name="MI_COPY_MEM_MEM"/>
    <exclude name="MI_SEMAPHORE_SIGNAL"/>
    <exclude name="MI_SEMAPHORE_WAIT"/>
    <exclude name="3DSTATE_VF_TOPOLOGY"/>
    <exclude name="3DSTATE_VF_INSTANCING"/>
    <exclude name="3DSTATE_VF_SGVS"/>
    <exclude name="3DSTATE_RASTER"/>
    <exclude name="3DSTATE_SBE_SWIZ"/>
    <exclude name="3DSTATE_SAMPLE_PATTERN"/>
    <exclude name="3DSTATE_WM_CHROMAKEY"/>
    <exclude name="3DSTATE_PS_EXTRA"/>
    <exclude name="3DSTATE_WM_DEPTH_STENCIL"/>
    <exclude name="3DSTATE_WM_HZ_OP"/>
    <exclude name="3DSTATE_PS_BLEND"/>
    <exclude name="MEDIA_OBJECT_GRPID"/>
    <exclude name="MI_CONDITIONAL_BATCH_BUFFER_END"/>
    <exclude name="MI_LOAD_REGISTER_MEM"/>
    <exclude name="MI_STORE_DATA_IMM"/>
    <exclude name="MI_STORE_DATA_INDEX"/>
    <exclude name="MI_UPDATE_GTT"/>
    <exclude name="MI_REPORT_PERF_COUNT"/>
    <exclude name="MI_CLFLUSH"/>
    <exclude name="PIPE_CONTROL"/>
  </import>
  <import name="gen7_commands.xml"/>

  <!-- ==== Command streamer ==== -->

  <instruction name="MI_BATCH_BUFFER_START" amends="true" length="2">
    <field dword="0" bits="13:13" name="Non-Privileged" type="bool"/>
    <field dword="0" bits="11:11" name="Clear Command Buffer Enable" type="bool"/>
    <field dword="1" bits="31:2" name="Batch Buffer Start Address" type="address"/>
  </instruction>

  <instruction name="MI_SET_PREDICATE" opcode="0x0080" length="1">
    <field dword="0" bits="1:0" name="PREDICATE ENABLE" type="uint"/>
  </instruction>

  <instruction name="MI_STORE_REGISTER_MEM" amends="true" length="3">
    <field dword="2" bits="31:2" name="Memory Address" type="address"/>
  </instruction>

  <instruction name="MI_FLUSH_DW" amends="true" length="4">
    <field dword="0" bits="17:17" name="Synchronize GFDT Surface" type="bool"/>
    <field dword="1" bits="31:3" name="Address" type="address"/>
    <field dword="2" bits="63:0" name="Immediate Data" type="uint"/>
  </instruction>

  <instruction name="MI_RS_STORE_DATA_IMM" opcode="0x1580" length="4" length_bits="8" partial="true"/>
  <instruction name="MI_LOAD_URB_MEM" opcode="0x1600" length="3" length_bits="8" partial="true"/>
  <instruction name="MI_STORE_URB_MEM" opcode="0x1680" length="3" length_bits="8" partial="true"/>

  <!-- ==== Pipeline ==== -->

  <instruction name="STATE_BASE_ADDRESS" opcode="0x6101" length="10" length_bits="8" engine="render">
    <field dword="1" bits="7:4" name="Stateless Data Port Access MOCS" type="uint"/>
    <field dword="1" bits="31:12" name="General State Base Address" type="address"/>
    <field dword="1" bits="11:8" name="General State MOCS" type="uint"/>
    <field dword="1" bits="0:0" name="General State Base Address Modify Enable" type="bool"/>
    <field dword="2" bits="31:12" name="Surface State Base Address" type="address"/>
    <field dword="2" bits="11:8" name="Surface State MOCS" type="uint"/>
    <field dword="2" bits="0:0" name="Surface State Base Address Modify Enable" type="bool"/>
    <field dword="3" bits="31:12" name="Dynamic State Base Address" type="address"/>
    <field dword="3" bits="11:8" name="Dynamic State MOCS" type="uint"/>
    <field dword="3" bits="0:0" name="Dynamic State Base Address Modify Enable" type="bool"/>
    <field dword="4" bits="31:12" name="Indirect Object Base Address" type="address"/>
    <field dword="4" bits="11:8" name="Indirect Object MOCS" type="uint"/>
    <field dword="4" bits="0:0" name="Indirect Object Base Address Modify Enable" type="bool"/>
    <field dword="5" bits="31:12" name="Instruction Base Address" type="address"/>
    <field dword="5" bits="11:8" name="Instruction MOCS" type="uint"/>
    <field dword="5" bits="0:0" name="Instruction Base Address Modify Enable" type="bool"/>
    <field dword="6" bits="31:12" name="General State Access Upper Bound" type="address"/>
    <field dword="6" bits="0:0" name="General State Access Upper Bound Modify Enable" type="bool"/>
    <field dword="7" bits="31:12" name="Dynamic State Access Upper Bound" type="address"/>
    <field dword="7" bits="0:0" name="Dynamic State Access Upper Bound Modify Enable" type="bool"/>
    <field dword="8" bits="31:12" name="Indirect Object Access Upper Bound" type="address"/>
    <field dword="8" bits="0:0" name="Indirect Object Access Upper Bound Modify Enable" type="bool"/>
    <field dword="9" bits="31:12" name="Instruction Access Upper Bound" type="address"/>
    <field dword="9" bits="0:0" name="Instruction Access Upper Bound Modify Enable" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_BINDING_TABLE_POOL_ALLOC" opcode="0x7919" length="3" length_bits="8" engine="render">
    <field dword="1" bits="31:12" name="Binding Table Pool Base Address" type="address"/>
    <field dword="1" bits="11:11" name="Binding Table Pool Enable" type="bool"/>
    <field dword="1" bits="10:7" name="MOCS" type="uint"/>
    <field dword="2" bits="31:12" name="Binding Table Pool Upper Bound" type="address"/>
  </instruction>

  <instruction name="STATE_SIP" amends="true" length="2">
    <field dword="1" bits="31:4" name="System Instruction Pointer" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_GATHER_POOL_ALLOC" opcode="0x791a" length="3" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Push constants ==== -->

  <instruction name="3DSTATE_CONSTANT_VS" amends="true" length="7">
    <exclude name="MOCS"/>
    <field dword="1" bits="191:0" name="Constant Body" type="3DSTATE_CONSTANT_BODY"/>
  </instruction>

  <instruction name="3DSTATE_CONSTANT_HS" amends="true" length="7">
    <exclude name="MOCS"/>
    <field dword="1" bits="191:0" name="Constant Body" type="3DSTATE_CONSTANT_BODY"/>
  </instruction>

  <instruction name="3DSTATE_CONSTANT_DS" amends="true" length="7">
    <exclude name="MOCS"/>
    <field dword="1" bits="191:0" name="Constant Body" type="3DSTATE_CONSTANT_BODY"/>
  </instruction>

  <instruction name="3DSTATE_CONSTANT_GS" amends="true" length="7">
    <exclude name="MOCS"/>
    <field dword="1" bits="191:0" name="Constant Body" type="3DSTATE_CONSTANT_BODY"/>
  </instruction>

  <instruction name="3DSTATE_CONSTANT_PS" amends="true" length="7">
    <exclude name="MOCS"/>
    <field dword="1" bits="191:0" name="Constant Body" type="3DSTATE_CONSTANT_BODY"/>
  </instruction>

  <struct name="3DSTATE_CONSTANT_BODY" length="6">
    <group dword="0" count="4" size="16">
      <field dword="0" bits="15:0" name="Read Length" type="uint"/>
    </group>
    <field dword="2" bits="4:0" name="MOCS" type="uint"/>
    <group dword="2" count="4" size="32">
      <field dword="0" bits="31:5" name="Buffer" type="address"/>
    </group>
  </struct>

  <!-- ==== Compute ==== -->

  <instruction name="MEDIA_VFE_STATE" opcode="0x7000" length="8" length_bits="16" engine="render">
    <field dword="1" bits="31:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="1" bits="7:4" name="Stack Size" type="uint"/>
    <field dword="1" bits="3:0" name="Per Thread Scratch Space" type="uint"/>
    <field dword="2" bits="31:16" name="Maximum Number of Threads" type="uint"/>
    <field dword="2" bits="15:8" name="Number of URB Entries" type="uint"/>
    <field dword="2" bits="7:7" name="Reset Gateway Timer" type="uint"/>
    <field dword="2" bits="6:6" name="Bypass Gateway Control" type="uint"/>
    <field dword="2" bits="2:2" name="GPGPU Mode" type="bool"/>
    <field dword="3" bits="1:0" name="Half-Slice Disable" type="uint"/>
    <field dword="4" bits="31:16" name="URB Entry Allocation Size" type="uint"/>
    <field dword="4" bits="15:0" name="CURBE Allocation Size" type="uint"/>
    <field dword="5" bits="31:31" name="Scoreboard Enable" type="bool"/>
    <field dword="5" bits="30:30" name="Scoreboard Type" type="uint"/>
    <field dword="5" bits="7:0" name="Scoreboard Mask" type="uint"/>
    <field dword="6" bits="7:4" name="Scoreboard 0 Delta Y" type="int"/>
    <field dword="6" bits="3:0" name="Scoreboard 0 Delta X" type="int"/>
    <field dword="6" bits="15:12" name="Scoreboard 1 Delta Y" type="int"/>
    <field dword="6" bits="11:8" name="Scoreboard 1 Delta X" type="int"/>
    <field dword="6" bits="23:20" name="Scoreboard 2 Delta Y" type="int"/>
    <field dword="6" bits="19:16" name="Scoreboard 2 Delta X" type="int"/>
    <field dword="6" bits="31:28" name="Scoreboard 3 Delta Y" type="int"/>
    <field dword="6" bits="27:24" name="Scoreboard 3 Delta X" type="int"/>
    <field dword="7" bits="7:4" name="Scoreboard 4 Delta Y" type="int"/>
    <field dword="7" bits="3:0" name="Scoreboard 4 Delta X" type="int"/>
    <field dword="7" bits="15:12" name="Scoreboard 5 Delta Y" type="int"/>
    <field dword="7" bits="11:8" name="Scoreboard 5 Delta X" type="int"/>
    <field dword="7" bits="23:20" name="Scoreboard 6 Delta Y" type="int"/>
    <field dword="7" bits="19:16" name="Scoreboard 6 Delta X" type="int"/>
    <field dword="7" bits="31:28" name="Scoreboard 7 Delta Y" type="int"/>
    <field dword="7" bits="27:24" name="Scoreboard 7 Delta X" type="int"/>
  </instruction>

  <instruction name="GPGPU_CSR_BASE_ADDRESS" amends="true" length="2">
    <field dword="1" bits="31:12" name="GPGPU CSR Base Address" type="address"/>
  </instruction>

  <instruction name="MEDIA_STATE_FLUSH" amends="true">
    <field dword="1" bits="8:8" name="Disable Preemption" type="bool"/>
  </instruction>

  <instruction name="GPGPU_WALKER" opcode="0x7105" length="11" length_bits="8" engine="render">
    <field dword="0" bits="10:10" name="Indirect Parameter Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="5:0" name="Interface Descriptor Offset" type="uint"/>
    <field dword="2" bits="31:30" name="SIMD Size" type="SIMD_WIDTH"/>
    <field dword="2" bits="21:16" name="Thread Depth Counter Maximum" type="uint"/>
    <field dword="2" bits="13:8" name="Thread Height Counter Maximum" type="uint"/>
    <field dword="2" bits="5:0" name="Thread Width Counter Maximum" type="uint"/>
    <field dword="3" bits="31:0" name="Thread Group ID Starting X" type="uint"/>
    <field dword="4" bits="31:0" name="Thread Group ID X Dimension" type="uint"/>
    <field dword="5" bits="31:0" name="Thread Group ID Starting Y" type="uint"/>
    <field dword="6" bits="31:0" name="Thread Group ID Y Dimension" type="uint"/>
    <field dword="7" bits="31:0" name="Thread Group ID Starting Z" type="uint"/>
    <field dword="8" bits="31:0" name="Thread Group ID Z Dimension" type="uint"/>
    <field dword="9" bits="31:0" name="Right Execution Mask" type="uint"/>
    <field dword="10" bits="31:0" name="Bottom Execution Mask" type="uint"/>
  </instruction>

  <instruction name="GPGPU_OBJECT" opcode="0x7104" length="8" length_bits="8" engine="render" partial="true">
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="5:0" name="Interface Descriptor Offset" type="uint"/>
    <field dword="2" bits="16:0" name="Indirect Data Length" type="uint"/>
    <field dword="3" bits="31:0" name="Indirect Data Start Address" type="offset"/>
    <field dword="4" bits="31:0" name="Thread Group ID X" type="uint"/>
    <field dword="5" bits="31:0" name="Thread Group ID Y" type="uint"/>
    <field dword="6" bits="31:0" name="Thread Group ID Z" type="uint"/>
    <field dword="7" bits="31:0" name="Execution Mask" type="uint"/>
  </instruction>

  <struct name="INTERFACE_DESCRIPTOR_DATA" length="8">
    <field dword="0" bits="31:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="1" bits="18:18" name="Single Program Flow" type="bool"/>
    <field dword="1" bits="17:17" name="Thread Priority" type="DISPATCH_PRIORITY"/>
    <field dword="1" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="1" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="1" bits="11:11" name="Mask Stack Exception Enable" type="bool"/>
    <field dword="1" bits="7:7" name="Software Exception Enable" type="bool"/>
    <field dword="2" bits="31:5" name="Sampler State Pointer" type="offset"/>
    <field dword="2" bits="4:2" name="Sampler Count" type="DESCRIPTOR_SAMPLER_COUNT"/>
    <field dword="3" bits="15:5" name="Binding Table Pointer" type="offset"/>
    <field dword="3" bits="4:0" name="Binding Table Entry Count" type="uint"/>
    <field dword="4" bits="31:16" name="Constant URB Entry Read Length" type="uint"/>
    <field dword="5" bits="23:22" name="Rounding Mode" type="ROUNDING_MODE"/>
    <field dword="5" bits="21:21" name="Barrier Enable" type="bool"/>
    <field dword="5" bits="20:16" name="Shared Local Memory Size" type="uint"/>
    <field dword="5" bits="7:0" name="Number of Threads in GPGPU Thread Group" type="uint"/>
    <field dword="6" bits="7:0" name="Cross-Thread Constant Data Read Length" type="uint"/>
  </struct>
</genxml>
