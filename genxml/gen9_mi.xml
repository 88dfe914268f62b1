<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: command streamer (MI) commands. -->
<genxml name="Gen9" gen="9">
  <import name="gen75_operands.xml"/>

  <!-- ==== Control flow ==== -->

  <instruction name="MI_NOOP" opcode="0x0000" length="1">
    <field dword="0" bits="22:22" name="Identification Number Register Write Enable" type="bool"/>
    <field dword="0" bits="21:0" name="Identification Number" type="uint"/>
  </instruction>

  <instruction name="MI_BATCH_BUFFER_START" opcode="0x1880" length="3" length_bits="8">
    <field dword="0" bits="22:22" name="Second Level Batch Buffer" type="uint">
      <value value="0" name="First level batch"/>
      <value value="1" name="Second level batch"/>
    </field>
    <field dword="0" bits="16:16" name="Add Offset Enable" type="bool"/>
    <field dword="0" bits="15:15" name="Predication Enable" type="bool"/>
    <field dword="0" bits="10:10" name="Resource Streamer Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Address Space Indicator" type="uint">
      <value value="0" name="GGTT"/>
      <value value="1" name="PPGTT"/>
    </field>
    <field dword="1" bits="63:2" name="Batch Buffer Start Address" type="address"/>
  </instruction>

  <instruction name="MI_BATCH_BUFFER_END" opcode="0x0500" length="1"/>

  <instruction name="MI_CONDITIONAL_BATCH_BUFFER_END" opcode="0x1b00" length="4" length_bits="8">
    <field dword="0" bits="22:22" name="Use Global GTT" type="bool"/>
    <field dword="0" bits="21:21" name="Compare Semaphore" type="bool"/>
    <field dword="0" bits="19:19" name="Compare Mask Mode" type="uint">
      <value value="0" name="Compare Mask Mode Disabled"/>
      <value value="1" name="Compare Mask Mode Enabled"/>
    </field>
    <field dword="1" bits="31:0" name="Compare Data Dword" type="uint"/>
    <field dword="2" bits="63:3" name="Compare Address" type="address"/>
  </instruction>

  <instruction name="MI_PREDICATE" opcode="0x0600" length="1">
    <field dword="0" bits="7:6" name="Load Operation" type="uint">
      <value value="0" name="KEEP"/>
      <value value="2" name="LOAD"/>
      <value value="3" name="LOADINV"/>
    </field>
    <field dword="0" bits="4:3" name="Combine Operation" type="uint">
      <value value="0" name="SET"/>
      <value value="1" name="AND"/>
      <value value="2" name="OR"/>
      <value value="3" name="XOR"/>
    </field>
    <field dword="0" bits="1:0" name="Compare Operation" type="uint">
      <value value="0" name="TRUE"/>
      <value value="1" name="FALSE"/>
      <value value="2" name="SRCS_EQUAL"/>
      <value value="3" name="DELTAS_EQUAL"/>
    </field>
  </instruction>

  <instruction name="MI_SET_PREDICATE" opcode="0x0080" length="1">
    <field dword="0" bits="3:0" name="Predicate Enable" type="uint">
      <value value="0" name="NOOP Never"/>
      <value value="1" name="NOOP On Result2 Clear"/>
      <value value="2" name="NOOP On Result2 Set"/>
      <value value="3" name="NOOP On Result Clear"/>
      <value value="4" name="NOOP On Result Set"/>
      <value value="5" name="Execute when one slice enabled."/>
      <value value="6" name="Execute when two slices are enabled."/>
      <value value="7" name="Execute when three slices are enabled."/>
      <value value="15" name="NOOP Always"/>
    </field>
  </instruction>

  <instruction name="MI_TOPOLOGY_FILTER" opcode="0x0680" length="1">
    <field dword="0" bits="5:0" name="Topology Filter Value" type="3D_Prim_Topo_Type"/>
  </instruction>

  <!-- ==== Registers and arithmetic ==== -->

  <!-- One offset and value pair is required; any further pairs start at dword 3. -->
  <instruction name="MI_LOAD_REGISTER_IMM" opcode="0x1100" length="3" length_bits="8">
    <field dword="0" bits="11:8" name="Byte Write Disables" type="uint"/>
    <field dword="1" bits="22:2" name="Register Offset" type="offset"/>
    <field dword="2" bits="31:0" name="Data DWord" type="uint"/>
    <group dword="3" count="0" size="64">
      <field dword="0" bits="22:2" name="Register Offset" type="offset"/>
      <field dword="1" bits="31:0" name="Data DWord" type="uint"/>
    </group>
  </instruction>

  <instruction name="MI_LOAD_REGISTER_MEM" opcode="0x1480" length="4" length_bits="8">
    <field dword="0" bits="22:22" name="Use Global GTT" type="bool"/>
    <field dword="0" bits="21:21" name="Async Mode Enable" type="bool"/>
    <field dword="1" bits="22:2" name="Register Address" type="offset"/>
    <field dword="2" bits="63:2" name="Memory Address" type="address"/>
  </instruction>

  <instruction name="MI_LOAD_REGISTER_REG" opcode="0x1500" length="3" length_bits="8">
    <field dword="1" bits="22:2" name="Source Register Address" type="offset"/>
    <field dword="2" bits="22:2" name="Destination Register Address" type="offset"/>
  </instruction>

  <instruction name="MI_STORE_REGISTER_MEM" opcode="0x1200" length="4" length_bits="8">
    <field dword="0" bits="22:22" name="Use Global GTT" type="bool"/>
    <field dword="0" bits="21:21" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="22:2" name="Register Address" type="offset"/>
    <field dword="2" bits="63:2" name="Memory Address" type="address"/>
  </instruction>

  <instruction name="MI_MATH" opcode="0x0d00" length_bits="8">
    <group dword="1" count="0" size="32">
      <field dword="0" bits="31:0" name="Instruction" type="MI_MATH_ALU_INSTRUCTION"/>
    </group>
  </instruction>

  <!-- ==== Memory ==== -->

  <!-- Everything from dword 3 to the end of the command is stored, however long it is. -->
  <instruction name="MI_STORE_DATA_IMM" opcode="0x1000" length="4" length_bits="10">
    <field dword="0" bits="22:22" name="Use Global GTT" type="bool"/>
    <field dword="0" bits="21:21" name="Store Qword" type="uint"/>
    <field dword="1" bits="47:2" name="Address" type="address"/>
    <field dword="1" bits="0:0" name="Core Mode Enable" type="uint"/>
    <field dword="3" bits="63:0" name="Immediate Data" type="uint"/>
  </instruction>

  <!-- Writes to the hardware status page; the offset counts dwords. -->
  <instruction name="MI_STORE_DATA_INDEX" opcode="0x1080" length="3" length_bits="8">
    <field dword="0" bits="21:21" name="Use Per-Process Hardware Status Page" type="uint"/>
    <field dword="1" bits="11:2" name="Offset" type="uint"/>
    <field dword="2" bits="31:0" name="Data DWord 0" type="uint"/>
    <field dword="3" bits="31:0" name="Data DWord 1" type="uint"/>
  </instruction>

  <instruction name="MI_COPY_MEM_MEM" opcode="0x1700" length="5" length_bits="8">
    <field dword="0" bits="22:22" name="Use Global GTT Source" type="bool"/>
    <field dword="0" bits="21:21" name="Use Global GTT Destination" type="bool"/>
    <field dword="1" bits="63:2" name="Destination Memory Address" type="address"/>
    <field dword="3" bits="63:2" name="Source Memory Address" type="address"/>
  </instruction>

  <!-- The operands follow, interleaved, only when Inline Data is set. -->
  <instruction name="MI_ATOMIC" opcode="0x1780" length="3" length_bits="8">
    <field dword="0" bits="22:22" name="Memory Type" type="MEMORY_TYPE"/>
    <field dword="0" bits="21:21" name="Post-Sync Operation" type="bool"/>
    <field dword="0" bits="20:19" name="Data Size" type="uint">
      <value value="0" name="DWORD"/>
      <value value="1" name="QWORD"/>
      <value value="2" name="OCTWORD"/>
      <value value="3" name="RESERVED"/>
    </field>
    <field dword="0" bits="18:18" name="Inline Data" type="bool"/>
    <field dword="0" bits="17:17" name="CS STALL" type="bool"/>
    <field dword="0" bits="16:16" name="Return Data Control" type="bool"/>
    <field dword="0" bits="15:8" name="ATOMIC OPCODE" type="Atomic_OPCODE"/>
    <field dword="1" bits="47:2" name="Memory Address" type="address"/>
    <field dword="3" bits="31:0" name="Operand1 Data Dword 0" type="uint"/>
    <field dword="4" bits="31:0" name="Operand2 Data Dword 0" type="uint"/>
    <field dword="5" bits="31:0" name="Operand1 Data Dword 1" type="uint"/>
    <field dword="6" bits="31:0" name="Operand2 Data Dword 1" type="uint"/>
    <field dword="7" bits="31:0" name="Operand1 Data Dword 2" type="uint"/>
    <field dword="8" bits="31:0" name="Operand2 Data Dword 2" type="uint"/>
    <field dword="9" bits="31:0" name="Operand1 Data Dword 3" type="uint"/>
    <field dword="10" bits="31:0" name="Operand2 Data Dword 3" type="uint"/>
  </instruction>

  <instruction name="MI_UPDATE_GTT" opcode="0x1180" length_bits="10">
    <field dword="1" bits="31:12" name="Entry Address" type="address"/>
    <group dword="2" count="0" size="64">
      <field dword="0" bits="63:0" name="Entry Data" type="uint"/>
    </group>
  </instruction>

  <instruction name="MI_REPORT_PERF_COUNT" opcode="0x1400" length="4" length_bits="6">
    <field dword="1" bits="63:6" name="Memory Address" type="address"/>
    <field dword="1" bits="4:4" name="Core Mode Enable" type="uint"/>
    <field dword="1" bits="0:0" name="Use Global GTT" type="bool"/>
    <field dword="3" bits="31:0" name="Report ID" type="uint"/>
  </instruction>

  <instruction name="MI_REPORT_HEAD" opcode="0x0380" length="1"/>

  <!-- ==== Flushes and synchronisation ==== -->

  <instruction name="MI_FLUSH_DW" opcode="0x1300" length="5" length_bits="6">
    <field dword="0" bits="21:21" name="Store Data Index" type="uint"/>
    <field dword="0" bits="18:18" name="TLB Invalidate" type="bool"/>
    <field dword="0" bits="15:14" name="Post-Sync Operation" type="uint"/>
    <field dword="0" bits="9:9" name="Flush LLC" type="bool"/>
    <field dword="0" bits="8:8" name="Notify Enable" type="bool"/>
    <field dword="0" bits="7:7" name="Video Pipeline Cache Invalidate" type="bool"/>
    <field dword="1" bits="47:3" name="Address" type="address"/>
    <field dword="1" bits="2:2" name="Destination Address Type" type="DESTINATION_GTT"/>
    <field dword="3" bits="63:0" name="Immediate Data" type="uint"/>
  </instruction>

  <instruction name="MI_CLFLUSH" opcode="0x1380" length_bits="10">
    <field dword="0" bits="22:22" name="Use Global GTT" type="bool"/>
    <field dword="1" bits="47:12" name="Page Base Address" type="address"/>
    <field dword="1" bits="11:6" name="Starting Cacheline Offset" type="uint"/>
    <group dword="3" count="0" size="32">
      <field dword="0" bits="31:0" name="DW Representing a Half Cache Line" type="uint"/>
    </group>
  </instruction>

  <instruction name="MI_SUSPEND_FLUSH" opcode="0x0580" length="1">
    <field dword="0" bits="0:0" name="Suspend Flush" type="bool"/>
  </instruction>

  <instruction name="MI_SEMAPHORE_SIGNAL" opcode="0x0d80" length="2" length_bits="8">
    <field dword="0" bits="21:21" name="Post-Sync Operation" type="bool"/>
    <field dword="0" bits="17:15" name="Target Engine Select" type="uint">
      <value value="0" name="RCS"/>
      <value value="1" name="VCS0"/>
      <value value="2" name="BCS"/>
      <value value="3" name="VECS"/>
      <value value="4" name="VCS1"/>
    </field>
    <field dword="1" bits="31:0" name="Target Context ID" type="uint"/>
  </instruction>

  <!-- SAD is the data at the semaphore's address, SDD the data dword in the command. -->
  <instruction name="MI_SEMAPHORE_WAIT" opcode="0x0e00" length="4" length_bits="8">
    <field dword="0" bits="22:22" name="Memory Type" type="MEMORY_TYPE"/>
    <field dword="0" bits="16:16" name="Register Poll Mode" type="bool"/>
    <field dword="0" bits="15:15" name="Wait Mode" type="uint">
      <value value="0" name="Signal Mode"/>
      <value value="1" name="Polling Mode"/>
    </field>
    <field dword="0" bits="14:12" name="Compare Operation" type="uint">
      <value value="0" name="SAD_GREATER_THAN_SDD"/>
      <value value="1" name="SAD_GREATER_THAN_OR_EQUAL_SDD"/>
      <value value="2" name="SAD_LESS_THAN_SDD"/>
      <value value="3" name="SAD_LESS_THAN_OR_EQUAL_SDD"/>
      <value value="4" name="SAD_EQUAL_SDD"/>
      <value value="5" name="SAD_NOT_EQUAL_SDD"/>
    </field>
    <field dword="1" bits="31:0" name="Semaphore Data Dword" type="uint"/>
    <field dword="2" bits="63:2" name="Semaphore Address" type="address"/>
  </instruction>

  <instruction name="MI_USER_INTERRUPT" opcode="0x0100" length="1"/>

  <!-- ==== Scheduling and contexts ==== -->

  <instruction name="MI_ARB_CHECK" opcode="0x0280" length="1"/>

  <instruction name="MI_ARB_ON_OFF" opcode="0x0400" length="1">
    <field dword="0" bits="0:0" name="Arbitration Enable" type="bool"/>
  </instruction>

  <instruction name="MI_SET_CONTEXT" opcode="0x0c00" length="2" length_bits="8">
    <field dword="1" bits="31:12" name="Logical Context Address" type="address"/>
    <field dword="1" bits="8:8" name="Reserved, Must be 1" type="uint"/>
    <field dword="1" bits="4:4" name="Core Mode Enable" type="bool"/>
    <field dword="1" bits="3:3" name="Resource Streamer State Save Enable" type="bool"/>
    <field dword="1" bits="2:2" name="Resource Streamer State Restore Enable" type="bool"/>
    <field dword="1" bits="1:1" name="Force Restore" type="uint"/>
    <field dword="1" bits="0:0" name="Restore Inhibit" type="uint"/>
  </instruction>

  <instruction name="MI_FORCE_WAKEUP" opcode="0x0e80" length="2" length_bits="8">
    <field dword="1" bits="31:16" name="Mask Bits" type="uint"/>
    <field dword="1" bits="1:1" name="Force Render Awake" type="uint"/>
    <field dword="1" bits="0:0" name="Force Media Awake" type="uint"/>
  </instruction>

  <!-- ==== Display ==== -->

  <instruction name="MI_WAIT_FOR_EVENT" opcode="0x0180" length="1">
    <!-- By pipe. -->
    <field dword="0" bits="0:0" name="Display Plane 1 A Scan Line Wait Enable" type="bool"/>
    <field dword="0" bits="3:3" name="Display Plane 1 A Vertical Blank Wait Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Display Plane 1 B Scan Line Wait Enable" type="bool"/>
    <field dword="0" bits="11:11" name="Display Plane 1 B Vertical Blank Wait Enable" type="bool"/>
    <field dword="0" bits="14:14" name="Display Plane 1 C Scan Line Wait Enable" type="bool"/>
    <field dword="0" bits="21:21" name="Display Plane 1 C Vertical Blank Wait Enable" type="bool"/>
    <!-- By plane. -->
    <field dword="0" bits="1:1" name="Display Plane 1 Flip Pending Wait Enable" type="bool"/>
    <field dword="0" bits="9:9" name="Display Plane 2 Flip Pending Wait Enable" type="bool"/>
    <field dword="0" bits="15:15" name="Display Plane 3 Flip Pending Wait Enable" type="bool"/>
    <field dword="0" bits="2:2" name="Display Plane 4 Flip Pending Wait Enable" type="bool"/>
    <field dword="0" bits="10:10" name="Display Plane 5 Flip Pending Wait Enable" type="bool"/>
    <field dword="0" bits="20:20" name="Display Plane 6 Flip Pending Wait Enable" type="bool"/>
    <field dword="0" bits="6:6" name="Display Plane 7 Flip Pending Wait Enable" type="bool"/>
    <field dword="0" bits="7:7" name="Display Plane 8 Flip Pending Wait Enable" type="bool"/>
    <field dword="0" bits="16:16" name="Display Plane 9 Flip Pending Wait Enable" type="bool"/>
    <field dword="0" bits="17:17" name="Display Plane 10 Flip Pending Wait Enable" type="bool"/>
    <field dword="0" bits="18:18" name="Display Plane 11 Flip Pending Wait Enable" type="bool"/>
    <field dword="0" bits="19:19" name="Display Plane 12 Flip Pending Wait Enable" type="bool"/>
  </instruction>

  <instruction name="MI_LOAD_SCAN_LINES_INCL" opcode="0x0900" length="2" length_bits="6">
    <field dword="0" bits="21:19" name="Display (Plane) Select" type="uint">
      <value value="0" name="Display Plane 1 A"/>
      <value value="1" name="Display Plane 1 B"/>
      <value value="4" name="Display Plane 1 C"/>
    </field>
    <field dword="0" bits="18:17" name="Scan Line Event Done Forward" type="uint"/>
    <field dword="1" bits="28:16" name="Start Scan Line Number" type="uint"/>
    <field dword="1" bits="12:0" name="End Scan Line Number" type="uint"/>
  </instruction>

  <instruction name="MI_LOAD_SCAN_LINES_EXCL" opcode="0x0980" length="2" length_bits="6">
    <field dword="0" bits="21:19" name="Display (Plane) Select" type="uint">
      <value value="0" name="Display Plane A"/>
      <value value="1" name="Display Plane B"/>
      <value value="4" name="Display Plane C"/>
    </field>
    <field dword="1" bits="28:16" name="Start Scan Line Number" type="uint"/>
    <field dword="1" bits="12:0" name="End Scan Line Number" type="uint"/>
  </instruction>

  <instruction name="MI_DISPLAY_FLIP" opcode="0x0a00" length="3" length_bits="8">
    <field dword="0" bits="22:22" name="Async Flip Indicator" type="bool"/>
    <field dword="0" bits="12:8" name="Display Plane Select" type="uint">
      <value value="0" name="Display Plane 1"/>
      <value value="1" name="Display Plane 2"/>
      <value value="2" name="Display Plane 3"/>
      <value value="4" name="Display Plane 4"/>
      <value value="5" name="Display Plane 5"/>
      <value value="6" name="Display Plane 6"/>
      <value value="7" name="Display Plane 7"/>
      <value value="8" name="Display Plane 8"/>
      <value value="9" name="Display Plane 9"/>
      <value value="10" name="Display Plane 10"/>
      <value value="11" name="Display Plane 11"/>
      <value value="12" name="Display Plane 12"/>
    </field>
    <field dword="1" bits="31:31" name="Stereoscopic 3D Mode" type="bool"/>
    <field dword="1" bits="15:6" name="Display Buffer Pitch" type="uint"/>
    <field dword="1" bits="2:0" name="Tile Parameter" type="uint"/>
    <field dword="2" bits="31:12" name="Display Buffer Base Address" type="address"/>
    <field dword="2" bits="1:0" name="Flip Type" type="uint">
      <value value="0" name="Sync Flip"/>
      <value value="1" name="Async Flip"/>
      <value value="2" name="Stereo 3D Flip"/>
    </field>
    <field dword="3" bits="31:12" name="Left Eye Display Buffer Base Address" type="address"/>
  </instruction>

  <!-- ==== Resource streamer and URB ==== -->

  <instruction name="MI_RS_CONTROL" opcode="0x0300" length="1">
    <field dword="0" bits="0:0" name="Resource Streamer Control" type="uint">
      <value value="0" name="Stop"/>
      <value value="1" name="Start"/>
    </field>
  </instruction>

  <instruction name="MI_RS_CONTEXT" opcode="0x0780" length="1">
    <field dword="0" bits="0:0" name="Resource Streamer Save" type="uint">
      <value value="0" name="Restore"/>
      <value value="1" name="Save"/>
    </field>
  </instruction>

  <instruction name="MI_RS_STORE_DATA_IMM" opcode="0x1580" length="4" length_bits="8">
    <field dword="1" bits="63:2" name="Destination Address" type="address"/>
    <field dword="1" bits="0:0" name="Core Mode Enable" type="uint"/>
    <field dword="3" bits="31:0" name="Data DWord 0" type="uint"/>
  </instruction>

  <instruction name="MI_URB_ATOMIC_ALLOC" opcode="0x0480" length="1">
    <field dword="0" bits="19:12" name="URB Atomic Storage Offset" type="uint"/>
    <field dword="0" bits="8:0" name="URB Atomic Storage Size" type="uint"/>
  </instruction>

  <instruction name="MI_LOAD_URB_MEM" opcode="0x1600" length="4" length_bits="8">
    <field dword="1" bits="14:2" name="URB Address" type="uint"/>
    <field dword="2" bits="63:6" name="Memory Address" type="address"/>
  </instruction>

  <instruction name="MI_STORE_URB_MEM" opcode="0x1680" length="4" length_bits="8">
    <field dword="1" bits="14:2" name="URB Address" type="uint"/>
    <field dword="2" bits="63:6" name="Memory Address" type="address"/>
  </instruction>
</genxml>
