<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: compute and media pipeline commands, where they differ from gen125_compute.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_compute.xml"/>

  <instruction name="CFE_STATE" opcode="0x7200" length="6" length_bits="8" engine="render|compute">
    <field dword="1" bits="31:10" name="Scratch Space Buffer" type="uint"/>
    <field dword="3" bits="31:16" name="Maximum Number of Threads" type="uint"/>
    <field dword="3" bits="15:14" name="Over Dispatch Control" type="uint">
      <value value="0" name="Over Dispatch None"/>
      <value value="1" name="Over Dispatch Low"/>
      <value value="2" name="Over Dispatch Normal"/>
      <value value="3" name="Over Dispatch High"/>
    </field>
    <field dword="3" bits="13:13" name="Single Slice Dispatch CCS Mode" type="bool"/>
    <field dword="3" bits="12:12" name="Compute Dispatch All walker Enable" type="bool"/>
    <field dword="3" bits="1:0" name="Stack ID Control" type="uint">
      <value value="0" name="StackIDs 2048"/>
      <value value="1" name="StackIDs 1024"/>
      <value value="2" name="StackIDs 512"/>
      <value value="3" name="StackIDs 256"/>
    </field>
  </instruction>

  <instruction name="STATE_COMPUTE_MODE" opcode="0x6105" length="3" length_bits="8" engine="render|compute">
    <field dword="1" bits="15:15" name="Large GRF Mode" type="bool"/>
    <field dword="1" bits="14:13" name="EU Thread Scheduling Mode Override" type="uint"/>
    <field dword="1" bits="9:7" name="Async Compute Thread Limit" type="uint">
      <value value="0" name="Disabled"/>
      <value value="1" name="Max 2"/>
      <value value="2" name="Max 8"/>
      <value value="3" name="Max 16"/>
      <value value="4" name="Max 24"/>
      <value value="5" name="Max 32"/>
      <value value="6" name="Max 40"/>
      <value value="7" name="Max 48"/>
    </field>
    <field dword="1" bits="4:3" name="Z Async Throttle settings" type="uint">
      <value value="0" name="Defer to Async Compute Thread Limit"/>
      <value value="1" name="Max 32"/>
      <value value="2" name="Max 40"/>
      <value value="3" name="Max 48"/>
    </field>
    <field dword="1" bits="2:0" name="Z Pass Async Compute Thread Limit" type="uint">
      <value value="0" name="Max 60"/>
      <value value="1" name="Max 64"/>
      <value value="2" name="Max 56"/>
      <value value="3" name="Max 48"/>
      <value value="4" name="Max 40"/>
      <value value="5" name="Max 32"/>
    </field>
    <field dword="2" bits="4:3" name="Midthread Preemption Overdispatch Thread group count" type="uint">
      <value value="0" name="OD_TG_M2"/>
      <value value="1" name="OD_TG_M4"/>
      <value value="2" name="OD_TG_M8"/>
      <value value="3" name="OD_TG_M16"/>
    </field>
    <field dword="2" bits="2:0" name="Midthread Preemption Delay Timer" type="uint">
      <value value="0" name="MTP_TIMER_VAL_0"/>
      <value value="1" name="MTP_TIMER_VAL_50"/>
      <value value="2" name="MTP_TIMER_VAL_100"/>
      <value value="3" name="MTP_TIMER_VAL_150"/>
    </field>
    <field dword="1" bits="31:31" name="Large GRF Mode Mask" type="bool"/>
    <field dword="1" bits="30:29" name="EU Thread Scheduling Mode Override Mask" type="uint"/>
    <field dword="1" bits="25:23" name="Async Compute Thread Limit Mask" type="uint"/>
    <field dword="1" bits="20:19" name="Z Async Throttle settings Mask" type="uint"/>
    <field dword="1" bits="18:16" name="Z Pass Async Compute Thread Limit Mask" type="uint"/>
    <field dword="2" bits="20:19" name="Midthread Preemption Overdispatch Thread group count Mask" type="uint"/>
    <field dword="2" bits="18:16" name="Midthread Preemption Delay Timer Mask" type="uint"/>
    <field dword="2" bits="11:11" name="Memory allocation for Scratch and Midthread Preemption buffers" type="uint">
      <value value="0" name="Full"/>
      <value value="1" name="Min"/>
    </field>
    <field dword="2" bits="27:27" name="Memory allocation for Scratch and Midthread Preemption buffers Mask" type="uint"/>
    <field dword="2" bits="6:6" name="UAV Coherency Mode" type="uint">
      <value value="0" name="Drain DataPort Mode"/>
      <value value="1" name="Flush Dataport L1"/>
    </field>
    <field dword="2" bits="22:22" name="UAV Coherency Mode Mask" type="uint"/>
    <field dword="2" bits="5:5" name="Midthread Preemption Overdispatch Test mode" type="uint">
      <value value="0" name="Regular"/>
      <value value="1" name="Test mode"/>
    </field>
    <field dword="2" bits="21:21" name="Midthread Preemption Overdispatch Test mode Mask" type="uint"/>
    <field dword="1" bits="31:16" name="Mask1" type="uint"/>
    <field dword="2" bits="31:16" name="Mask2" type="uint"/>
  </instruction>

  <instruction name="COMPUTE_WALKER" opcode="0x7208" opcode_mask="0xfffc" length="40" length_bits="8" engine="render|compute">
    <field dword="0" bits="17:15" name="CFE SubOpcode Variant" type="uint"/>
    <field dword="0" bits="14:14" name="Systolic Mode Enable" type="bool"/>
    <field dword="0" bits="10:10" name="Indirect Parameter Enable" type="bool"/>
    <field dword="0" bits="9:9" name="Workload Partition Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="1247:0" name="body" type="COMPUTE_WALKER_BODY"/>
  </instruction>

  <instruction name="EXECUTE_INDIRECT_DISPATCH" opcode="0x7c01" length="45" length_bits="8" engine="render|compute">
    <field dword="0" bits="15:12" name="MOCS" type="uint"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="31:0" name="Max Count" type="uint"/>
    <field dword="2" bits="63:2" name="Count Buffer Address" type="address"/>
    <field dword="2" bits="0:0" name="Count Buffer Indirect Enable" type="bool"/>
    <field dword="4" bits="63:2" name="Argument Buffer Start Address" type="address"/>
    <field dword="6" bits="1247:0" name="COMPUTE_WALKER_BODY" type="COMPUTE_WALKER_BODY"/>
  </instruction>

  <enum name="WALKER_SIMD">
    <value value="1" name="SIMT16"/>
    <value value="2" name="SIMT32"/>
  </enum>

  <struct name="COMPUTE_WALKER_BODY" length="39">
    <field dword="1" bits="31:30" name="Partition Type" type="uint">
      <value value="1" name="PartitionX"/>
      <value value="2" name="PartitionY"/>
      <value value="3" name="PartitionZ"/>
    </field>
    <field dword="1" bits="29:18" name="Partition Dispatch Parameter" type="uint"/>
    <field dword="1" bits="17:17" name="L3 prefetch disable" type="bool"/>
    <field dword="1" bits="16:0" name="Indirect Data Length" type="uint"/>
    <field dword="2" bits="31:6" name="Indirect Data Start Address" type="offset"/>
    <field dword="3" bits="31:30" name="SIMD Size" type="WALKER_SIMD"/>
    <field dword="3" bits="29:29" name="Generate Local ID" type="bool"/>
    <field dword="3" bits="28:26" name="Emit Local" type="uint">
      <value value="0" name="Emit None"/>
      <value value="1" name="Emit X"/>
      <value value="3" name="Emit XY"/>
      <value value="7" name="Emit XYZ"/>
    </field>
    <field dword="3" bits="25:25" name="Emit Inline Parameter" type="bool"/>
    <field dword="3" bits="24:22" name="Walk Order" type="uint">
      <value value="0" name="Walk 012"/>
      <value value="1" name="Walk 021"/>
      <value value="2" name="Walk 102"/>
      <value value="3" name="Walk 120"/>
      <value value="4" name="Walk 201"/>
      <value value="5" name="Walk 210"/>
    </field>
    <field dword="3" bits="21:19" name="Tile Layout" type="uint">
      <value value="0" name="Linear"/>
      <value value="1" name="TileY 32bpe"/>
      <value value="2" name="TileY 64bpe"/>
      <value value="3" name="TileY 128bpe"/>
    </field>
    <field dword="3" bits="18:17" name="Message SIMD" type="WALKER_SIMD"/>
    <field dword="3" bits="6:5" name="Dispatch Walk Order" type="uint">
      <value value="0" name="Linear Walk"/>
      <value value="1" name="Y order walk"/>
    </field>
    <field dword="3" bits="0:0" name="Compute Dispatch All walker Enable" type="uint">
      <value value="0" name="Disabled"/>
      <value value="1" name="Enabled"/>
    </field>
    <field dword="4" bits="31:0" name="Execution Mask" type="uint"/>
    <field dword="5" bits="29:20" name="Local Z Maximum" type="uint"/>
    <field dword="5" bits="19:10" name="Local Y Maximum" type="uint"/>
    <field dword="5" bits="9:0" name="Local X Maximum" type="uint"/>
    <field dword="6" bits="31:0" name="Thread Group ID X Dimension" type="uint"/>
    <field dword="7" bits="31:0" name="Thread Group ID Y Dimension" type="uint"/>
    <field dword="8" bits="31:0" name="Thread Group ID Z Dimension" type="uint"/>
    <field dword="9" bits="31:0" name="Thread Group ID Starting X" type="uint"/>
    <field dword="10" bits="31:0" name="Thread Group ID Starting Y" type="uint"/>
    <field dword="11" bits="31:0" name="Thread Group ID Starting Z" type="uint"/>
    <field dword="12" bits="31:0" name="Partition ID" type="uint"/>
    <field dword="13" bits="31:0" name="Partition Size" type="uint"/>
    <field dword="14" bits="31:0" name="Preempt X" type="uint"/>
    <field dword="15" bits="31:0" name="Preempt Y" type="uint"/>
    <field dword="16" bits="31:0" name="Preempt Z" type="uint"/>
    <field dword="17" bits="23:8" name="Over dispatch TG count" type="uint"/>
    <field dword="17" bits="3:0" name="Walker ID" type="uint"/>
    <field dword="18" bits="255:0" name="Interface Descriptor" type="INTERFACE_DESCRIPTOR_DATA"/>
    <field dword="26" bits="159:0" name="Post Sync" type="POSTSYNC_DATA"/>
    <group dword="31" count="8" size="32">
      <field dword="0" bits="31:0" name="Inline Data" type="uint"/>
    </group>
  </struct>

  <struct name="POSTSYNC_DATA" length="5">
    <field dword="0" bits="12:12" name="Dataport Subslice Cache Flush" type="bool"/>
    <field dword="0" bits="11:11" name="System Memory Fence Request" type="bool"/>
    <field dword="0" bits="10:4" name="MOCS" type="uint"/>
    <field dword="0" bits="2:2" name="HDC Pipeline Flush" type="bool"/>
    <field dword="0" bits="1:0" name="Operation" type="uint">
      <value value="0" name="No Write"/>
      <value value="1" name="Write Immediate Data"/>
      <value value="3" name="Write Timestamp"/>
    </field>
    <field dword="1" bits="63:0" name="Destination Address" type="address"/>
    <field dword="3" bits="63:0" name="Immediate Data" type="uint"/>
  </struct>

  <enum name="SLM_SIZE">
    <value value="0" name="Encodes 0K"/>
    <value value="1" name="Encodes 1K"/>
    <value value="2" name="Encodes 2K"/>
    <value value="3" name="Encodes 4K"/>
    <value value="4" name="Encodes 8K"/>
    <value value="5" name="Encodes 16K"/>
    <value value="6" name="Encodes 32K"/>
    <value value="7" name="Encodes 64K"/>
    <value value="10" name="Encodes 96K"/>
    <value value="11" name="Encodes 128K"/>
    <value value="12" name="Encodes 192K"/>
    <value value="13" name="Encodes 256K"/>
    <value value="14" name="Encodes 384K"/>
  </enum>

  <struct name="INTERFACE_DESCRIPTOR_DATA" length="8">
    <field dword="0" bits="31:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="2" bits="20:20" name="Thread Preemption" type="bool"/>
    <field dword="2" bits="19:19" name="Denorm Mode" type="DENORM_MODE"/>
    <field dword="2" bits="18:18" name="Single Program Flow" type="bool"/>
    <field dword="2" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="2" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="2" bits="7:7" name="Software Exception Enable" type="bool"/>
    <field dword="3" bits="31:5" name="Sampler State Pointer" type="offset"/>
    <field dword="3" bits="4:2" name="Sampler Count" type="DESCRIPTOR_SAMPLER_COUNT"/>
    <field dword="4" bits="20:5" name="Binding Table Pointer" type="offset"/>
    <field dword="4" bits="4:0" name="Binding Table Entry Count" type="uint"/>
    <field dword="5" bits="31:31" name="BTD Mode" type="uint"/>
    <field dword="5" bits="30:28" name="Number Of Barriers" type="uint">
      <value value="0" name="NONE"/>
      <value value="1" name="B1"/>
      <value value="2" name="B2"/>
      <value value="3" name="B4"/>
      <value value="4" name="B8"/>
      <value value="5" name="B16"/>
      <value value="6" name="B24"/>
      <value value="7" name="B32"/>
    </field>
    <field dword="5" bits="27:26" name="Thread Group Dispatch Size" type="uint">
      <value value="0" name="TG size 8"/>
      <value value="1" name="TG size 4"/>
      <value value="2" name="TG size 2"/>
      <value value="3" name="TG size 1"/>
    </field>
    <field dword="5" bits="23:22" name="Rounding Mode" type="ROUNDING_MODE"/>
    <field dword="5" bits="20:16" name="Shared Local Memory Size" type="SLM_SIZE"/>
    <field dword="5" bits="13:13" name="Thread group forward progress guarantee" type="bool"/>
    <field dword="5" bits="9:0" name="Number of Threads in GPGPU Thread Group" type="uint"/>
    <field dword="7" bits="3:0" name="Preferred SLM Allocation Size" type="PREF_SLM_ALLOCATION_SIZE"/>
  </struct>
</genxml>
