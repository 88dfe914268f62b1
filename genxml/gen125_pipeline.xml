<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: commands common to the render and compute pipelines, where they differ from gen12_pipeline.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_pipeline.xml"/>

  <instruction name="PIPELINE_SELECT" opcode="0x6904" length="1" engine="render|compute">
    <field dword="0" bits="15:8" name="Mask Bits" type="uint"/>
    <field dword="0" bits="7:7" name="Systolic Mode Enable" type="bool"/>
    <field dword="0" bits="5:5" name="Force Media Awake" type="bool"/>
    <field dword="0" bits="4:4" name="Media Sampler DOP Clock Gate Enable" type="bool"/>
    <field dword="0" bits="1:0" name="Pipeline Selection" type="uint">
      <value value="0" name="3D"/>
      <value value="1" name="Media"/>
      <value value="2" name="GPGPU"/>
    </field>
  </instruction>

  <instruction name="STATE_BASE_ADDRESS" opcode="0x6101" length="22" length_bits="8" engine="render|compute">
    <field dword="1" bits="63:12" name="General State Base Address" type="address"/>
    <field dword="1" bits="10:4" name="General State MOCS" type="uint"/>
    <field dword="1" bits="0:0" name="General State Base Address Modify Enable" type="bool"/>
    <field dword="12" bits="31:12" name="General State Buffer Size" type="uint"/>
    <field dword="12" bits="0:0" name="General State Buffer Size Modify Enable" type="bool"/>
    <field dword="3" bits="25:23" name="L1 Cache Control" type="L1_CACHE_CONTROL"/>
    <field dword="3" bits="22:16" name="Stateless Data Port Access MOCS" type="uint"/>
    <field dword="4" bits="63:12" name="Surface State Base Address" type="address"/>
    <field dword="4" bits="10:4" name="Surface State MOCS" type="uint"/>
    <field dword="4" bits="0:0" name="Surface State Base Address Modify Enable" type="bool"/>
    <field dword="6" bits="63:12" name="Dynamic State Base Address" type="address"/>
    <field dword="6" bits="10:4" name="Dynamic State MOCS" type="uint"/>
    <field dword="6" bits="0:0" name="Dynamic State Base Address Modify Enable" type="bool"/>
    <field dword="13" bits="31:12" name="Dynamic State Buffer Size" type="uint"/>
    <field dword="13" bits="0:0" name="Dynamic State Buffer Size Modify Enable" type="bool"/>
    <field dword="8" bits="63:12" name="Indirect Object Base Address" type="address"/>
    <field dword="8" bits="10:4" name="Indirect Object MOCS" type="uint"/>
    <field dword="8" bits="0:0" name="Indirect Object Base Address Modify Enable" type="bool"/>
    <field dword="14" bits="31:12" name="Indirect Object Buffer Size" type="uint"/>
    <field dword="14" bits="0:0" name="Indirect Object Buffer Size Modify Enable" type="bool"/>
    <field dword="10" bits="63:12" name="Instruction Base Address" type="address"/>
    <field dword="10" bits="10:4" name="Instruction MOCS" type="uint"/>
    <field dword="10" bits="0:0" name="Instruction Base Address Modify Enable" type="bool"/>
    <field dword="15" bits="31:12" name="Instruction Buffer Size" type="uint"/>
    <field dword="15" bits="0:0" name="Instruction Buffer size Modify Enable" type="bool"/>
    <field dword="16" bits="63:12" name="Bindless Surface State Base Address" type="address"/>
    <field dword="16" bits="10:4" name="Bindless Surface State MOCS" type="uint"/>
    <field dword="16" bits="0:0" name="Bindless Surface State Base Address Modify Enable" type="bool"/>
    <field dword="18" bits="31:0" name="Bindless Surface State Size" type="uint"/>
    <field dword="19" bits="63:12" name="Bindless Sampler State Base Address" type="address"/>
    <field dword="19" bits="10:4" name="Bindless Sampler State MOCS" type="uint"/>
    <field dword="19" bits="0:0" name="Bindless Sampler State Base Address Modify Enable" type="bool"/>
    <field dword="21" bits="31:12" name="Bindless Sampler State Buffer Size" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_BINDING_TABLE_POOL_ALLOC" opcode="0x7919" length="4" length_bits="8" engine="render|compute">
    <field dword="1" bits="63:12" name="Binding Table Pool Base Address" type="address"/>
    <field dword="1" bits="6:0" name="MOCS" type="uint"/>
    <field dword="3" bits="31:12" name="Binding Table Pool Buffer Size" type="uint">
      <value value="0" name="No Valid Data"/>
    </field>
  </instruction>

  <instruction name="STATE_PREFETCH" opcode="0x6003" length="4" length_bits="8" engine="render|compute">
    <field dword="1" bits="30:24" name="MOCS" type="uint"/>
    <field dword="1" bits="20:20" name="Parser Stall" type="bool"/>
    <field dword="1" bits="16:16" name="Kernel Instruction Prefetch" type="bool"/>
    <field dword="1" bits="9:0" name="Prefetch Size" type="uint"/>
    <field dword="2" bits="63:6" name="Address" type="address"/>
  </instruction>

  <instruction name="STATE_SYSTEM_MEM_FENCE_ADDRESS" opcode="0x6109" length="3" length_bits="8" engine="render|compute">
    <field dword="0" bits="15:15" name="Context Restore Invalid" type="bool"/>
    <field dword="1" bits="63:12" name="System Memory Fence Address" type="address"/>
  </instruction>

  <!-- Bindless thread dispatch, which ray tracing uses. -->
  <instruction name="3DSTATE_BTD" opcode="0x6106" length="6" length_bits="8" engine="render|compute">
    <field dword="1" bits="4:3" name="AMFS Mode" type="uint">
      <value value="0" name="NORMAL"/>
      <value value="1" name="TOUCH"/>
      <value value="2" name="BACKFILL"/>
      <value value="3" name="FALLBACK"/>
    </field>
    <field dword="1" bits="1:0" name="Dispatch Timeout Counter" type="uint">
      <value value="0" name="64 clocks"/>
      <value value="1" name="128 clocks"/>
      <value value="2" name="192 clocks"/>
      <value value="3" name="256 clocks"/>
    </field>
    <field dword="2" bits="63:10" name="Memory Backed Buffer Base Pointer" type="address"/>
    <field dword="2" bits="2:0" name="Per DSS Memory Backed Buffer Size" type="uint"/>
    <field dword="4" bits="31:10" name="Scratch Space Buffer" type="uint"/>
  </instruction>

  <instruction name="PIPE_CONTROL" opcode="0x7a00" length="6" length_bits="8" engine="render|compute">
    <!-- Flushes. -->
    <field dword="0" bits="13:13" name="CCS Flush Enable" type="bool"/>
    <field dword="0" bits="11:11" name="Untyped Data Port Cache Flush Enable" type="bool"/>
    <field dword="0" bits="9:9" name="HDC Pipeline Flush Enable" type="bool"/>
    <field dword="1" bits="30:30" name="L3 Fabric Flush" type="bool"/>
    <field dword="1" bits="28:28" name="Tile Cache Flush Enable" type="bool"/>
    <field dword="1" bits="26:26" name="Flush LLC" type="bool"/>
    <field dword="1" bits="25:25" name="AMFS Flush Enable" type="bool"/>
    <field dword="1" bits="12:12" name="Render Target Cache Flush Enable" type="bool"/>
    <field dword="1" bits="7:7" name="Pipe Control Flush Enable" type="bool"/>
    <field dword="1" bits="5:5" name="DC Flush Enable" type="bool"/>
    <field dword="1" bits="0:0" name="Depth Cache Flush Enable" type="bool"/>
    <!-- Invalidations. -->
    <field dword="0" bits="10:10" name="L3 Read Only Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="29:29" name="Command Cache Invalidate Enable" type="bool"/>
    <field dword="1" bits="18:18" name="TLB Invalidate" type="bool"/>
    <field dword="1" bits="11:11" name="Instruction Cache Invalidate Enable" type="bool"/>
    <field dword="1" bits="10:10" name="Texture Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="4:4" name="VF Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="3:3" name="Constant Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="2:2" name="State Cache Invalidation Enable" type="bool"/>
    <!-- Stalls. -->
    <field dword="1" bits="20:20" name="Command Streamer Stall Enable" type="bool"/>
    <field dword="1" bits="19:19" name="Depth Stall Sync Enable" type="bool"/>
    <field dword="1" bits="17:17" name="PSS Stall Sync Enable" type="bool"/>
    <field dword="1" bits="13:13" name="Depth Stall Enable" type="bool"/>
    <field dword="1" bits="1:1" name="Stall At Pixel Scoreboard" type="bool"/>
    <!-- Changes of state. -->
    <field dword="1" bits="31:31" name="TBIMR Force Batch Closure" type="uint">
      <value value="0" name="No Batch Closure"/>
      <value value="1" name="Close Batch"/>
    </field>
    <field dword="1" bits="27:27" name="Protected Memory Disable" type="bool"/>
    <field dword="1" bits="22:22" name="Protected Memory Enable" type="bool"/>
    <field dword="1" bits="16:16" name="Generic Media State Clear" type="bool"/>
    <field dword="1" bits="9:9" name="Indirect State Pointers Disable" type="bool"/>
    <field dword="1" bits="6:6" name="Protected Memory Application ID" type="bool"/>
    <!-- What happens once all that is done. -->
    <field dword="0" bits="14:14" name="Workload Partition ID Offset Enable" type="bool"/>
    <field dword="1" bits="24:24" name="Destination Address Type" type="DESTINATION_GTT"/>
    <field dword="1" bits="23:23" name="LRI Post Sync Operation" type="uint">
      <value value="0" name="No LRI Operation"/>
      <value value="1" name="MMIO Write Immediate Data"/>
    </field>
    <field dword="1" bits="21:21" name="Store Data Index" type="uint"/>
    <field dword="1" bits="15:14" name="Post Sync Operation" type="uint">
      <value value="0" name="No Write"/>
      <value value="1" name="Write Immediate Data"/>
      <value value="2" name="Write PS Depth Count"/>
      <value value="3" name="Write Timestamp"/>
    </field>
    <field dword="1" bits="8:8" name="Notify Enable" type="bool"/>
    <field dword="4" bits="63:0" name="Immediate Data" type="uint"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="2" bits="56:2" name="Address" type="address"/>
  </instruction>
</genxml>
