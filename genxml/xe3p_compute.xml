<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3p: compute and media pipeline commands, where they differ from xe3_compute.xml. -->
<genxml name="Xe3p" gen="35">
  <import name="xe3_compute.xml"/>

  <!-- It carries what CFE_STATE held, and its kernel's address is whole, not an offset. -->
  <instruction name="COMPUTE_WALKER_2" opcode="0x7220" opcode_mask="0xfffc" length="64" length_bits="8" engine="render|compute">
    <field dword="0" bits="17:15" name="CFE SubOpcode Variant" type="uint"/>
    <field dword="0" bits="14:14" name="Post Sync Allocated" type="bool"/>
    <field dword="0" bits="13:13" name="Dispatch Complete" type="bool"/>
    <field dword="0" bits="11:11" name="Preempt High Priority" type="bool"/>
    <field dword="0" bits="10:10" name="Indirect Parameter Enable" type="bool"/>
    <field dword="0" bits="9:9" name="Workload Partition Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="3" bits="31:16" name="Maximum Number of Threads" type="uint"/>
    <field dword="3" bits="13:12" name="Thread Arbitration Policy" type="uint"/>
    <field dword="3" bits="10:9" name="Over Dispatch Control" type="uint"/>
    <field dword="3" bits="7:7" name="Compute Overdispatch Disable" type="bool"/>
    <field dword="3" bits="5:5" name="Dynamic Stack ID Control" type="bool"/>
    <field dword="3" bits="3:2" name="Stack ID Control" type="uint">
      <value value="0" name="2K"/>
      <value value="1" name="1K"/>
      <value value="2" name="512"/>
      <value value="3" name="256"/>
    </field>
    <field dword="3" bits="0:0" name="Thread Dispatch Policy" type="uint"/>
    <field dword="4" bits="31:30" name="SIMD Size" type="WALKER_SIMD"/>
    <field dword="4" bits="29:29" name="Generate Local ID" type="bool"/>
    <field dword="4" bits="28:26" name="Emit Local" type="uint">
      <value value="0" name="Emit None"/>
      <value value="1" name="Emit X"/>
      <value value="3" name="Emit XY"/>
      <value value="7" name="Emit XYZ"/>
    </field>
    <field dword="4" bits="25:25" name="Emit Inline Parameter" type="bool"/>
    <field dword="4" bits="24:22" name="Walk Order" type="uint">
      <value value="0" name="Walk 012"/>
      <value value="1" name="Walk 021"/>
      <value value="2" name="Walk 102"/>
      <value value="3" name="Walk 120"/>
      <value value="4" name="Walk 201"/>
      <value value="5" name="Walk 210"/>
    </field>
    <field dword="4" bits="21:19" name="Tile Layout" type="uint">
      <value value="0" name="Linear"/>
      <value value="1" name="TileY 32bpe"/>
      <value value="2" name="TileY 64bpe"/>
      <value value="3" name="TileY 128bpe"/>
    </field>
    <field dword="4" bits="18:17" name="Message SIMD" type="WALKER_SIMD"/>
    <field dword="4" bits="7:5" name="Dispatch Walk Order" type="uint"/>
    <field dword="4" bits="4:3" name="Thread Group Batch Size" type="uint">
      <value value="0" name="TG_BATCH_1"/>
      <value value="1" name="TG_BATCH_2"/>
      <value value="2" name="TG_BATCH_4"/>
      <value value="3" name="TG_BATCH_8"/>
    </field>
    <field dword="4" bits="0:0" name="Compute Dispatch All walker Enable" type="bool"/>
    <field dword="5" bits="31:0" name="Execution Mask" type="uint"/>
    <field dword="6" bits="29:20" name="Local Z Maximum" type="uint"/>
    <field dword="6" bits="19:10" name="Local Y Maximum" type="uint"/>
    <field dword="6" bits="9:0" name="Local X Maximum" type="uint"/>
    <field dword="7" bits="31:0" name="Thread Group ID X Dimension" type="uint"/>
    <field dword="8" bits="31:0" name="Thread Group ID Y Dimension" type="uint"/>
    <field dword="9" bits="31:0" name="Thread Group ID Z Dimension" type="uint"/>
    <field dword="10" bits="31:0" name="Thread Group ID Starting X" type="uint"/>
    <field dword="11" bits="31:0" name="Thread Group ID Starting Y" type="uint"/>
    <field dword="12" bits="31:0" name="Thread Group ID Starting Z" type="uint"/>
    <field dword="13" bits="24:24" name="XeCU Full Empty Check Enable" type="bool"/>
    <field dword="13" bits="23:23" name="Quantum Locality Check Enable" type="bool"/>
    <field dword="13" bits="19:16" name="Quantum Size" type="uint"/>
    <field dword="13" bits="13:12" name="Dispatch All Mod Value" type="uint"/>
    <field dword="13" bits="9:8" name="Partition Type" type="uint">
      <value value="1" name="PartitionX"/>
      <value value="2" name="PartitionY"/>
      <value value="3" name="PartitionZ"/>
    </field>
    <field dword="13" bits="7:0" name="Partition ID" type="uint"/>
    <field dword="14" bits="31:0" name="Partition Size" type="uint"/>
    <field dword="15" bits="31:0" name="Preempt X" type="uint"/>
    <field dword="16" bits="31:0" name="Preempt Y" type="uint"/>
    <field dword="17" bits="31:0" name="Preempt Z" type="uint"/>
    <field dword="18" bits="31:26" name="APQID" type="uint"/>
    <field dword="18" bits="25:19" name="Post Sync ID" type="uint"/>
    <field dword="18" bits="18:5" name="Over dispatch TG count" type="uint"/>
    <field dword="18" bits="4:0" name="Walker ID" type="uint"/>
    <field dword="19" bits="255:0" name="Interface Descriptor" type="INTERFACE_DESCRIPTOR_DATA_2"/>
    <field dword="27" bits="159:0" name="Post Sync" type="POSTSYNC_DATA_2"/>
    <group dword="32" count="16" size="32">
      <field dword="0" bits="31:0" name="Inline Data" type="uint"/>
    </group>
    <field dword="48" bits="159:0" name="Post Sync Opn1" type="POSTSYNC_DATA_2"/>
    <field dword="53" bits="159:0" name="Post Sync Opn2" type="POSTSYNC_DATA_2"/>
    <field dword="58" bits="159:0" name="Post Sync Opn3" type="POSTSYNC_DATA_2"/>
    <field dword="63" bits="9:0" name="Preempt CS Interrupt Vector" type="uint"/>
  </instruction>

  <struct name="INTERFACE_DESCRIPTOR_DATA_2" length="8">
    <field dword="0" bits="63:6" name="Kernel Start Pointer" type="address"/>
    <field dword="2" bits="30:26" name="Registers Per Thread" type="uint">
      <value value="0" name="32"/>
      <value value="1" name="64"/>
      <value value="2" name="96"/>
      <value value="3" name="128"/>
      <value value="4" name="160"/>
      <value value="5" name="192"/>
      <value value="7" name="256"/>
      <value value="15" name="512"/>
    </field>
    <field dword="2" bits="20:20" name="Thread Preemption" type="bool"/>
    <field dword="2" bits="19:19" name="Denorm Mode" type="DENORM_MODE"/>
    <field dword="2" bits="18:18" name="Single Program Flow" type="bool"/>
    <field dword="2" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="2" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="2" bits="7:7" name="Software Exception Enable" type="bool"/>
    <field dword="2" bits="1:0" name="EU Thread Scheduling Mode Override" type="uint">
      <value value="0" name="HW Default"/>
      <value value="1" name="Oldest First"/>
      <value value="2" name="Round Robin"/>
      <value value="3" name="Stall Based Round Robin"/>
    </field>
    <field dword="5" bits="31:28" name="Number Of Barriers" type="uint">
      <value value="0" name="NONE"/>
      <value value="1" name="B1"/>
      <value value="2" name="B2"/>
      <value value="3" name="B4"/>
      <value value="4" name="B8"/>
      <value value="5" name="B16"/>
      <value value="6" name="B24"/>
      <value value="7" name="B32"/>
    </field>
    <field dword="5" bits="27:25" name="Thread Group Dispatch Size" type="uint"/>
    <field dword="5" bits="23:22" name="Rounding Mode" type="ROUNDING_MODE"/>
    <field dword="5" bits="20:16" name="Shared Local Memory Size" type="uint">
      <value value="0" name="Encodes 0K"/>
      <value value="1" name="Encodes 1K"/>
      <value value="2" name="Encodes 2K"/>
      <value value="3" name="Encodes 4K"/>
      <value value="4" name="Encodes 8K"/>
      <value value="5" name="Encodes 16K"/>
      <value value="6" name="Encodes 32K"/>
      <value value="7" name="Encodes 64K"/>
      <value value="8" name="Encodes 24K"/>
      <value value="9" name="Encodes 48K"/>
      <value value="10" name="Encodes 96K"/>
      <value value="11" name="Encodes 128K"/>
      <value value="12" name="Encodes 192K"/>
      <value value="13" name="Encodes 256K"/>
      <value value="14" name="Encodes 320K"/>
      <value value="15" name="Encodes 384K"/>
      <value value="16" name="Encodes 3K"/>
      <value value="17" name="Encodes 5K"/>
      <value value="18" name="Encodes 6K"/>
      <value value="19" name="Encodes 7K"/>
      <value value="20" name="Encodes 9K"/>
      <value value="21" name="Encodes 10K"/>
      <value value="22" name="Encodes 11K"/>
      <value value="23" name="Encodes 12K"/>
      <value value="24" name="Encodes 13K"/>
      <value value="25" name="Encodes 14K"/>
      <value value="26" name="Encodes 15K"/>
    </field>
    <field dword="5" bits="15:15" name="BTD Mode" type="uint"/>
    <field dword="5" bits="13:13" name="Thread group forward progress guarantee" type="bool"/>
    <field dword="5" bits="7:0" name="Number of Threads in GPGPU Thread Group" type="uint"/>
    <field dword="6" bits="18:16" name="PS Async Thread Limit" type="uint"/>
    <field dword="6" bits="13:12" name="Z Async Throttle settings" type="uint"/>
    <field dword="6" bits="10:8" name="Z Pass Async Compute Thread Limit" type="uint"/>
    <field dword="7" bits="11:10" name="Dynamic Preferred SLM Increase" type="uint"/>
    <field dword="7" bits="3:0" name="Preferred SLM Allocation Size" type="uint">
      <value value="0" name="SLM_ENCODES_0K"/>
      <value value="1" name="SLM_ENCODES_16K"/>
      <value value="2" name="SLM_ENCODES_32K"/>
      <value value="3" name="SLM_ENCODES_64K"/>
      <value value="4" name="SLM_ENCODES_96K"/>
      <value value="5" name="SLM_ENCODES_128K"/>
      <value value="6" name="SLM_ENCODES_160K"/>
      <value value="7" name="SLM_ENCODES_192K"/>
      <value value="8" name="SLM_ENCODES_256K"/>
      <value value="9" name="SLM_ENCODES_320K"/>
      <value value="10" name="SLM_ENCODES_384K"/>
    </field>
  </struct>

  <struct name="POSTSYNC_DATA_2" length="5">
    <field dword="0" bits="31:24" name="Atomic Opcode" type="Atomic_OPCODE"/>
    <field dword="0" bits="21:21" name="Immediate Data Size" type="uint"/>
    <field dword="0" bits="20:20" name="Atomic Data Size" type="uint">
      <value value="0" name="DWORD"/>
      <value value="1" name="QWORD"/>
    </field>
    <field dword="0" bits="19:19" name="Serialize Post Sync Ops" type="bool"/>
    <field dword="0" bits="17:16" name="Operation" type="uint">
      <value value="0" name="No Write"/>
      <value value="1" name="Write Immediate Data"/>
      <value value="2" name="Atomic"/>
      <value value="3" name="Write Timestamp"/>
    </field>
    <field dword="0" bits="14:14" name="L2 Transient Flush" type="bool"/>
    <field dword="0" bits="13:13" name="L2 Flush" type="bool"/>
    <field dword="0" bits="12:12" name="Dataport Subslice Cache Flush" type="bool"/>
    <field dword="0" bits="11:11" name="System Memory Fence Request" type="bool"/>
    <field dword="0" bits="10:4" name="MOCS" type="uint"/>
    <field dword="0" bits="3:3" name="Interrupt Signal Enable" type="bool"/>
    <field dword="0" bits="2:2" name="Dataport Pipeline Flush" type="bool"/>
    <field dword="1" bits="63:0" name="Destination Address" type="address"/>
    <field dword="3" bits="63:0" name="Immediate Data" type="uint"/>
  </struct>
</genxml>
