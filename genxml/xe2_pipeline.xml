<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: commands common to the render and compute pipelines, where they differ from gen125_pipeline.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_pipeline.xml"/>

  <instruction name="PIPELINE_SELECT" opcode="0x6904" length="1" engine="render|compute">
    <field dword="0" bits="15:8" name="Mask Bits" type="uint"/>
    <field dword="0" bits="1:0" name="Pipeline Selection" type="uint">
      <value value="0" name="3D"/>
      <value value="1" name="Media"/>
      <value value="2" name="GPGPU"/>
    </field>
  </instruction>

  <instruction name="STATE_CONTEXT_DATA_BASE_ADDRESS" opcode="0x610b" length="3" length_bits="8" engine="render|compute">
    <field dword="1" bits="63:12" name="Context Data Base Address" type="address"/>
  </instruction>

  <instruction name="3DSTATE_BTD" opcode="0x6106" length="6" length_bits="8" engine="render|compute">
    <field dword="1" bits="31:31" name="BTD Mid thread preemption" type="bool"/>
    <field dword="1" bits="8:7" name="Controls the maximum number of outstanding Ray Queries per SS" type="uint">
      <value value="0" name="128"/>
      <value value="1" name="256"/>
      <value value="2" name="512"/>
      <value value="3" name="1024"/>
    </field>
    <field dword="1" bits="2:0" name="Dispatch Timeout Counter" type="uint">
      <value value="0" name="64 clocks"/>
      <value value="1" name="128 clocks"/>
      <value value="2" name="192 clocks"/>
      <value value="3" name="256 clocks"/>
      <value value="4" name="512 clocks"/>
      <value value="5" name="1024 clocks"/>
      <value value="6" name="2048 clocks"/>
      <value value="7" name="4096 clocks"/>
    </field>
    <field dword="2" bits="63:10" name="Memory Backed Buffer Base Pointer" type="address"/>
    <field dword="2" bits="2:0" name="Per DSS Memory Backed Buffer Size" type="uint">
      <value value="0" name="2KB"/>
      <value value="1" name="4KB"/>
      <value value="2" name="8KB"/>
      <value value="3" name="16KB"/>
      <value value="4" name="32KB"/>
      <value value="5" name="64KB"/>
      <value value="6" name="128KB"/>
    </field>
    <field dword="4" bits="31:10" name="Scratch Space Buffer" type="uint"/>
  </instruction>

  <instruction name="PIPE_CONTROL" opcode="0x7a00" length="6" length_bits="8" engine="render|compute">
    <!-- Flushes. -->
    <field dword="0" bits="13:13" name="CCS Flush Enable" type="bool"/>
    <field dword="0" bits="11:11" name="Untyped Data Port Cache Flush Enable" type="bool"/>
    <field dword="0" bits="9:9" name="HDC Pipeline Flush Enable" type="bool"/>
    <field dword="1" bits="26:26" name="Flush LLC" type="bool"/>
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
    <field dword="1" bits="27:27" name="Protected Memory Disable" type="bool"/>
    <field dword="1" bits="22:22" name="Protected Memory Enable" type="bool"/>
    <field dword="1" bits="9:9" name="Indirect State Pointers Disable" type="bool"/>
    <!-- What happens once all that is done. -->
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
    <field dword="0" bits="14:14" name="Workload Partition ID Offset Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="31:31" name="TBIMR Force Batch Closure" type="uint">
      <value value="0" name="No Batch Closure"/>
      <value value="1" name="Close Batch"/>
    </field>
    <field dword="1" bits="30:30" name="Flush EU Stall Buffer" type="bool"/>
    <field dword="1" bits="25:25" name="AMFS Flush Enable" type="bool"/>
    <field dword="1" bits="6:6" name="Protected Memory Application ID" type="bool"/>
    <field dword="2" bits="56:2" name="Address" type="address"/>
  </instruction>

  <instruction name="RESOURCE_BARRIER" opcode="0xac00" opcode_mask="0xfc00" length="5" length_bits="8" engine="render|compute">
    <field dword="0" bits="24:24" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="127:0" name="Resource Barrier Body" type="RESOURCE_BARRIER_BODY"/>
  </instruction>

  <enum name="RESOURCE_BARRIER_STAGE">
    <value value="0" name="None"/>
    <value value="1" name="TOP"/>
    <value value="2" name="Color"/>
    <value value="4" name="Gpgpu"/>
    <value value="6" name="Color and Compute"/>
    <value value="16" name="Geom"/>
    <value value="20" name="Geometry and Compute"/>
    <value value="32" name="Raster"/>
    <value value="64" name="Depth"/>
    <value value="128" name="Pixel"/>
  </enum>

  <struct name="RESOURCE_BARRIER_BODY" length="4">
    <field dword="0" bits="31:30" name="Barrier Type" type="uint">
      <value value="0" name="Immediate"/>
      <value value="1" name="Signal"/>
      <value value="2" name="Wait"/>
      <value value="3" name="UAV"/>
    </field>
    <field dword="0" bits="23:12" name="Signal Stage" type="RESOURCE_BARRIER_STAGE"/>
    <field dword="0" bits="11:0" name="Wait Stage" type="RESOURCE_BARRIER_STAGE"/>
    <field dword="1" bits="29:29" name="Constant Cache" type="bool"/>
    <field dword="1" bits="28:28" name="AMFS" type="bool"/>
    <field dword="1" bits="27:27" name="VF (RO)" type="bool"/>
    <field dword="1" bits="26:26" name="State (RO)" type="bool"/>
    <field dword="1" bits="25:25" name="Texture (RO)" type="bool"/>
    <field dword="1" bits="24:24" name="L1 Dataport UAV Flush" type="bool"/>
    <field dword="1" bits="23:23" name="Color Cache" type="bool"/>
    <field dword="1" bits="22:22" name="Depth Cache" type="bool"/>
    <field dword="1" bits="21:21" name="L1 Dataport Cache Invalidate" type="bool"/>
    <field dword="2" bits="63:3" name="Barrier ID Address" type="address"/>
  </struct>

  <!-- Context images hold it. Only its opcode and its length field are public. -->
  <instruction name="STATE_WRITE_INLINE" opcode="0x8000" opcode_mask="0xfc00" length_bits="8">
    <group dword="1" count="0" size="32">
      <field dword="0" bits="31:0" name="Data" type="uint"/>
    </group>
  </instruction>
</genxml>
