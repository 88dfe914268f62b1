<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen4: all but the blitter commands. -->
<genxml name="Gen4" gen="4">

  <!-- ==== Control flow ==== -->

  <instruction name="MI_NOOP" opcode="0x0000" length="1">
    <field dword="0" bits="22:22" name="Identification Number Register Write Enable" type="bool"/>
    <field dword="0" bits="21:0" name="Identification Number" type="uint"/>
  </instruction>

  <instruction name="MI_BATCH_BUFFER_START" opcode="0x1880" length="2" length_bits="6">
    <!-- Bits 7:6 are not part of the length here: the kernel sets bit 7 in every jump. -->
    <field dword="0" bits="8:8" name="Buffer Security Indicator" type="uint">
      <value value="0" name="Secure"/>
      <value value="1" name="Non-secure"/>
    </field>
    <field dword="0" bits="7:7" name="Memory Space Select" type="uint">
      <value value="0" name="Physical"/>
      <value value="1" name="Graphics"/>
    </field>
    <field dword="1" bits="31:2" name="Batch Buffer Start Address" type="address"/>
  </instruction>

  <instruction name="MI_BATCH_BUFFER_END" opcode="0x0500" length="1"/>

  <!-- ==== Registers and arithmetic ==== -->

  <!-- One offset and value pair is required; any further pairs start at dword 3. -->
  <instruction name="MI_LOAD_REGISTER_IMM" opcode="0x1100" length="3" length_bits="6">
    <field dword="0" bits="11:8" name="Byte Write Disables" type="uint"/>
    <field dword="1" bits="31:2" name="Register Offset" type="offset"/>
    <field dword="2" bits="31:0" name="Data DWord" type="uint"/>
    <group dword="3" count="0" size="64">
      <field dword="0" bits="31:2" name="Register Offset" type="offset"/>
      <field dword="1" bits="31:0" name="Data DWord" type="uint"/>
    </group>
  </instruction>

  <instruction name="MI_STORE_REGISTER_MEM" opcode="0x1200" length="3" length_bits="8" partial="true"/>

  <!-- ==== Memory ==== -->

  <!-- Everything from dword 3 to the end of the command is stored, however long it is. -->
  <instruction name="MI_STORE_DATA_IMM" opcode="0x1000" length="5" length_bits="6">
    <field dword="0" bits="22:22" name="Memory Address Type" type="bool"/>
    <field dword="1" bits="3:0" name="Physical Start Address Extension" type="address"/>
    <field dword="2" bits="31:2" name="Address" type="address"/>
    <field dword="3" bits="63:0" name="Immediate Data" type="uint"/>
  </instruction>

  <!-- Writes to the hardware status page; the offset counts dwords. -->
  <instruction name="MI_STORE_DATA_INDEX" opcode="0x1080" length="3" length_bits="6">
    <field dword="1" bits="11:2" name="Offset" type="uint"/>
    <field dword="2" bits="31:0" name="Data DWord 0" type="uint"/>
    <field dword="3" bits="31:0" name="Data DWord 1" type="uint"/>
  </instruction>

  <instruction name="MI_REPORT_HEAD" opcode="0x0380" length="1"/>

  <!-- ==== Flushes and synchronisation ==== -->

  <instruction name="MI_FLUSH" opcode="0x0200" length="1">
    <field dword="0" bits="3:3" name="Global Snapshot Count Reset" type="uint"/>
    <field dword="0" bits="2:2" name="Render Cache Flush Inhibit" type="uint"/>
    <field dword="0" bits="1:1" name="State/Instruction Cache Invalidate" type="uint"/>
  </instruction>

  <instruction name="MI_USER_INTERRUPT" opcode="0x0100" length="1"/>

  <!-- ==== Scheduling and contexts ==== -->

  <instruction name="MI_ARB_CHECK" opcode="0x0280" length="1"/>

  <instruction name="MI_ARB_ON_OFF" opcode="0x0400" length="1">
    <field dword="0" bits="0:0" name="Arbitration Enable" type="bool"/>
  </instruction>

  <instruction name="MI_SET_CONTEXT" opcode="0x0c00" length="2" length_bits="6" partial="true"/>

  <!-- ==== Display ==== -->

  <instruction name="MI_WAIT_FOR_EVENT" opcode="0x0180" length="1" partial="true"/>
  <instruction name="MI_LOAD_SCAN_LINES_INCL" opcode="0x0900" length="2" length_bits="6" partial="true"/>
  <instruction name="MI_LOAD_SCAN_LINES_EXCL" opcode="0x0980" length="2" length_bits="6" partial="true"/>
  <instruction name="MI_DISPLAY_FLIP" opcode="0x0a00" length="4" length_bits="6" partial="true"/>
  <instruction name="MI_OVERLAY_FLIP" opcode="0x0880" length="2" length_bits="6" partial="true"/>

  <!-- ==== Pipeline selection and base addresses ==== -->

  <instruction name="PIPELINE_SELECT" opcode="0x6104" length="1" engine="render" partial="true"/>
  <instruction name="STATE_BASE_ADDRESS" opcode="0x6101" length="6" length_bits="8" engine="render" partial="true"/>
  <instruction name="STATE_SIP" opcode="0x6102" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="STATE_PREFETCH" opcode="0x6003" length="2" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Barriers ==== -->

  <instruction name="PIPE_CONTROL" opcode="0x7a00" length="4" length_bits="8" engine="render" partial="true">
    <field dword="0" bits="15:14" name="Post Sync Operation" type="uint">
      <value value="0" name="No Write"/>
      <value value="1" name="Write Immediate Data"/>
      <value value="2" name="Write PS Depth Count"/>
      <value value="3" name="Write Timestamp"/>
    </field>
    <field dword="0" bits="13:13" name="Depth Stall Enable" type="bool"/>
    <field dword="0" bits="12:12" name="Write Cache Flush" type="bool"/>
    <field dword="0" bits="11:11" name="Instruction Cache Invalidate Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Notify Enable" type="bool"/>
  </instruction>

  <!-- ==== Vertex fetch ==== -->

  <instruction name="3DSTATE_VERTEX_BUFFERS" opcode="0x7808" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VERTEX_ELEMENTS" opcode="0x7809" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_INDEX_BUFFER" opcode="0x780a" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VF_STATISTICS" opcode="0x780b" length="1" engine="render" partial="true"/>

  <!-- ==== Draws ==== -->

  <!-- RANDOM access is an indexed draw. -->
  <instruction name="3DPRIMITIVE" opcode="0x7b00" length="6" length_bits="8" engine="render">
    <field dword="0" bits="15:15" name="Vertex Access Type" type="VERTEX_ACCESS"/>
    <field dword="0" bits="14:10" name="Primitive Topology Type" type="3D_Prim_Topo_Type"/>
    <field dword="1" bits="31:0" name="Vertex Count Per Instance" type="uint"/>
    <field dword="2" bits="31:0" name="Start Vertex Location" type="uint"/>
    <field dword="3" bits="31:0" name="Instance Count" type="uint"/>
    <field dword="4" bits="31:0" name="Start Instance Location" type="uint"/>
    <field dword="5" bits="31:0" name="Base Vertex Location" type="int"/>
  </instruction>

  <!-- ==== Push constants ==== -->

  <instruction name="CONSTANT_BUFFER" opcode="0x6002" length="2" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Binding tables and samplers ==== -->

  <instruction name="3DSTATE_BINDING_TABLE_POINTERS" opcode="0x7801" length="6" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SAMPLER_PALETTE_LOAD0" opcode="0x7902" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CHROMA_KEY" opcode="0x7904" length="4" length_bits="8" engine="render" partial="true"/>

  <!-- ==== URB partitioning ==== -->

  <instruction name="URB_FENCE" opcode="0x6000" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="CS_URB_STATE" opcode="0x6001" length="2" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Geometry stages ==== -->

  <instruction name="3DSTATE_PIPELINED_POINTERS" opcode="0x7800" length="7" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Clipping and viewports ==== -->

  <instruction name="3DSTATE_DRAWING_RECTANGLE" opcode="0x7900" length="4" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Setup and rasterisation ==== -->

  <instruction name="3DSTATE_GLOBAL_DEPTH_OFFSET_CLAMP" opcode="0x7909" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_LINE_STIPPLE" opcode="0x7908" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_POLY_STIPPLE_OFFSET" opcode="0x7906" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_POLY_STIPPLE_PATTERN" opcode="0x7907" length="33" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Depth and stencil ==== -->

  <instruction name="3DSTATE_DEPTH_BUFFER" opcode="0x7905" length="5" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Blending ==== -->

  <instruction name="3DSTATE_CONSTANT_COLOR" opcode="0x7901" length="5" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Compute front end ==== -->

  <instruction name="MEDIA_STATE_POINTERS" opcode="0x7000" length="3" length_bits="16" engine="render" partial="true"/>

  <!-- ==== Dispatches ==== -->

  <instruction name="MEDIA_OBJECT" opcode="0x7100" length_bits="16" engine="render" partial="true"/>
  <instruction name="MEDIA_OBJECT_EX" opcode="0x7101" length_bits="16" engine="render" partial="true"/>
</genxml>
