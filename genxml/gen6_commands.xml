<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen6: all but the blitter commands, where they differ from gen5_commands.xml. -->
<genxml name="Gen6" gen="6">
  <import name="gen5_commands.xml">
    <exclude name="CONSTANT_BUFFER"/>
    <exclude name="URB_FENCE"/>
    <exclude name="CS_URB_STATE"/>
    <exclude name="3DSTATE_PIPELINED_POINTERS"/>
    <exclude name="3DSTATE_GLOBAL_DEPTH_OFFSET_CLAMP"/>
    <exclude name="3DSTATE_CONSTANT_COLOR"/>
    <exclude name="MEDIA_STATE_POINTERS"/>
    <exclude name="MEDIA_OBJECT_EX"/>
  </import>

  <instruction name="MI_BATCH_BUFFER_START" opcode="0x1880" length="2" length_bits="8">
    <field dword="0" bits="11:11" name="Clear Command Buffer Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Address Space Indicator" type="uint">
      <value value="0" name="GGTT"/>
      <value value="1" name="PPGTT"/>
    </field>
    <field dword="1" bits="31:2" name="Batch Buffer Start Address" type="address"/>
  </instruction>

  <instruction name="MI_CONDITIONAL_BATCH_BUFFER_END" opcode="0x1b00" length="2" length_bits="8" partial="true"/>

  <instruction name="MI_LOAD_REGISTER_IMM" opcode="0x1100" length="3" length_bits="8">
    <field dword="0" bits="11:8" name="Byte Write Disables" type="uint"/>
    <field dword="1" bits="22:2" name="Register Offset" type="offset"/>
    <field dword="2" bits="31:0" name="Data DWord" type="uint"/>
    <group dword="3" count="0" size="64">
      <field dword="0" bits="22:2" name="Register Offset" type="offset"/>
      <field dword="1" bits="31:0" name="Data DWord" type="uint"/>
    </group>
  </instruction>

  <instruction name="MI_STORE_DATA_IMM" opcode="0x1000" length="4" length_bits="6">
    <field dword="0" bits="22:22" name="Use Global GTT" type="bool"/>
    <field dword="2" bits="31:2" name="Address" type="address"/>
    <field dword="2" bits="0:0" name="Core Mode Enable" type="uint"/>
    <field dword="3" bits="63:0" name="Immediate Data" type="uint"/>
  </instruction>

  <instruction name="MI_STORE_DATA_INDEX" opcode="0x1080" length="3" length_bits="8">
    <field dword="1" bits="11:2" name="Offset" type="uint"/>
    <field dword="2" bits="31:0" name="Data DWord 0" type="uint"/>
    <field dword="3" bits="31:0" name="Data DWord 1" type="uint"/>
  </instruction>

  <instruction name="MI_UPDATE_GTT" opcode="0x1180" length_bits="8" partial="true"/>
  <instruction name="MI_REPORT_PERF_COUNT" opcode="0x1400" length="3" length_bits="6" partial="true"/>

  <instruction name="MI_FLUSH" opcode="0x0200" length="1">
    <field dword="0" bits="5:5" name="Indirect State Pointers Disable" type="bool"/>
    <field dword="0" bits="4:4" name="Generic Media State Clear" type="bool"/>
    <field dword="0" bits="3:3" name="Global Snapshot Count Reset" type="uint"/>
    <field dword="0" bits="2:2" name="Render Cache Flush Inhibit" type="uint"/>
    <field dword="0" bits="1:1" name="State/Instruction Cache Invalidate" type="uint"/>
  </instruction>

  <instruction name="MI_FLUSH_DW" opcode="0x1300" length="4" length_bits="6" partial="true"/>
  <instruction name="MI_CLFLUSH" opcode="0x1380" length_bits="6" partial="true"/>
  <instruction name="MI_SEMAPHORE_MBOX" opcode="0x0b00" length="3" length_bits="8" partial="true"/>
  <instruction name="MI_SET_CONTEXT" opcode="0x0c00" length="2" length_bits="8" partial="true"/>
  <instruction name="MI_DISPLAY_FLIP" opcode="0x0a00" length="4" length_bits="8" partial="true"/>
  <instruction name="MI_URB_CLEAR" opcode="0x0c80" length="2" length_bits="8" partial="true"/>
  <instruction name="STATE_BASE_ADDRESS" opcode="0x6101" length="10" length_bits="8" engine="render" partial="true"/>

  <instruction name="PIPE_CONTROL" opcode="0x7a00" length="5" length_bits="8" engine="render" partial="true">
    <field dword="1" bits="20:20" name="Command Streamer Stall Enable" type="bool"/>
    <field dword="1" bits="18:18" name="TLB Invalidate" type="bool"/>
    <field dword="1" bits="15:14" name="Post Sync Operation" type="uint">
      <value value="0" name="No Write"/>
      <value value="1" name="Write Immediate Data"/>
      <value value="2" name="Write PS Depth Count"/>
      <value value="3" name="Write Timestamp"/>
    </field>
    <field dword="1" bits="13:13" name="Depth Stall Enable" type="bool"/>
    <field dword="1" bits="12:12" name="Render Target Cache Flush Enable" type="bool"/>
    <field dword="1" bits="11:11" name="Instruction Cache Invalidate Enable" type="bool"/>
    <field dword="1" bits="10:10" name="Texture Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="8:8" name="Notify Enable" type="bool"/>
    <field dword="1" bits="4:4" name="VF Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="3:3" name="Constant Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="2:2" name="State Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="1:1" name="Stall At Pixel Scoreboard" type="bool"/>
    <field dword="1" bits="0:0" name="Depth Cache Flush Enable" type="bool"/>
  </instruction>

  <instruction name="3DPRIMITIVE" opcode="0x7b00" length="6" length_bits="8" engine="render">
    <field dword="0" bits="15:15" name="Vertex Access Type" type="VERTEX_ACCESS"/>
    <field dword="0" bits="14:10" name="Primitive Topology Type" type="3D_Prim_Topo_Type"/>
    <field dword="0" bits="9:9" name="Internal Vertex Count" type="uint"/>
    <field dword="1" bits="31:0" name="Vertex Count Per Instance" type="uint"/>
    <field dword="2" bits="31:0" name="Start Vertex Location" type="uint"/>
    <field dword="3" bits="31:0" name="Instance Count" type="uint"/>
    <field dword="4" bits="31:0" name="Start Instance Location" type="uint"/>
    <field dword="5" bits="31:0" name="Base Vertex Location" type="int"/>
  </instruction>

  <instruction name="3DSTATE_CONSTANT_VS" opcode="0x7815" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CONSTANT_GS" opcode="0x7816" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CONSTANT_PS" opcode="0x7817" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_POINTERS" opcode="0x7801" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SAMPLER_STATE_POINTERS" opcode="0x7802" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_MONOFILTER_SIZE" opcode="0x7911" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_URB" opcode="0x7805" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VS" opcode="0x7810" length="6" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_GS" opcode="0x7811" length="7" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_GS_SVB_INDEX" opcode="0x790b" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CLIP" opcode="0x7812" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VIEWPORT_STATE_POINTERS" opcode="0x780d" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SCISSOR_STATE_POINTERS" opcode="0x780f" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SF" opcode="0x7813" length="20" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_MULTISAMPLE" opcode="0x790d" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SAMPLE_MASK" opcode="0x7818" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_WM" opcode="0x7814" length="9" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DEPTH_BUFFER" opcode="0x7905" length="7" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CC_STATE_POINTERS" opcode="0x780e" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="MEDIA_VFE_STATE" opcode="0x7000" length="8" length_bits="16" engine="render" partial="true"/>
  <instruction name="MEDIA_CURBE_LOAD" opcode="0x7001" length="4" length_bits="16" engine="render" partial="true"/>
  <instruction name="MEDIA_INTERFACE_DESCRIPTOR_LOAD" opcode="0x7002" length="4" length_bits="16" engine="render" partial="true"/>
  <instruction name="MEDIA_GATEWAY_STATE" opcode="0x7003" length="2" length_bits="16" engine="render" partial="true"/>
  <instruction name="MEDIA_STATE_FLUSH" opcode="0x7004" length="2" length_bits="16" engine="render" partial="true"/>
  <instruction name="MEDIA_OBJECT_WALKER" opcode="0x7103" length_bits="16" engine="render" partial="true"/>

  <register name="INSTPM" num="0x20c0" length="1">
    <field dword="0" bits="6:6" name="CONSTANT_BUFFER Address Offset Disable" type="bool"/>
    <field dword="0" bits="3:3" name="Media Instruction Disable" type="bool"/>
    <field dword="0" bits="2:2" name="3D Rendering Instruction Disable" type="bool"/>
    <field dword="0" bits="1:1" name="3D State Instruction Disable" type="bool"/>
    <field dword="0" bits="22:22" name="CONSTANT_BUFFER Address Offset Disable Mask" type="bool"/>
    <field dword="0" bits="19:19" name="Media Instruction Disable Mask" type="bool"/>
    <field dword="0" bits="18:18" name="3D Rendering Instruction Disable Mask" type="bool"/>
    <field dword="0" bits="17:17" name="3D State Instruction Disable Mask" type="bool"/>
  </register>
</genxml>
