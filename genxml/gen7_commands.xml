<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen7: all but the blitter commands, where they differ from gen6_commands.xml. -->
<genxml name="Gen7" gen="7">
  <import name="gen6_commands.xml">
    <exclude name="3DSTATE_BINDING_TABLE_POINTERS"/>
    <exclude name="3DSTATE_SAMPLER_STATE_POINTERS"/>
    <exclude name="3DSTATE_URB"/>
    <exclude name="3DSTATE_GS_SVB_INDEX"/>
    <exclude name="3DSTATE_VIEWPORT_STATE_POINTERS"/>
    <exclude name="MEDIA_GATEWAY_STATE"/>
  </import>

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
  <instruction name="MI_TOPOLOGY_FILTER" opcode="0x0680" length="1" partial="true"/>
  <instruction name="MI_LOAD_REGISTER_MEM" opcode="0x1480" length="3" length_bits="8">
    <field dword="0" bits="22:22" name="Use Global GTT" type="bool"/>
    <field dword="0" bits="21:21" name="Async Mode Enable" type="bool"/>
    <field dword="1" bits="22:2" name="Register Address" type="offset"/>
    <field dword="2" bits="31:2" name="Memory Address" type="address"/>
  </instruction>
  <instruction name="MI_CLFLUSH" opcode="0x1380" length_bits="10" partial="true"/>
  <instruction name="MI_DISPLAY_FLIP" opcode="0x0a00" length="3" length_bits="8" partial="true"/>
  <instruction name="SWTESS_BASE_ADDRESS" opcode="0x6103" length="2" length_bits="8" engine="render" partial="true"/>

  <instruction name="3DPRIMITIVE" opcode="0x7b00" length="7" length_bits="8" engine="render">
    <field dword="0" bits="10:10" name="Indirect Parameter Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="9:9" name="End Offset Enable" type="bool"/>
    <field dword="1" bits="8:8" name="Vertex Access Type" type="VERTEX_ACCESS"/>
    <field dword="1" bits="5:0" name="Primitive Topology Type" type="3D_Prim_Topo_Type"/>
    <field dword="2" bits="31:0" name="Vertex Count Per Instance" type="uint"/>
    <field dword="3" bits="31:0" name="Start Vertex Location" type="uint"/>
    <field dword="4" bits="31:0" name="Instance Count" type="uint"/>
    <field dword="5" bits="31:0" name="Start Instance Location" type="uint"/>
    <field dword="6" bits="31:0" name="Base Vertex Location" type="int"/>
  </instruction>

  <instruction name="3DSTATE_CONSTANT_VS" opcode="0x7815" length="7" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CONSTANT_HS" opcode="0x7819" length="7" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CONSTANT_DS" opcode="0x781a" length="7" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CONSTANT_GS" opcode="0x7816" length="7" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CONSTANT_PS" opcode="0x7817" length="7" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_PUSH_CONSTANT_ALLOC_VS" opcode="0x7912" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_PUSH_CONSTANT_ALLOC_HS" opcode="0x7913" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_PUSH_CONSTANT_ALLOC_DS" opcode="0x7914" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_PUSH_CONSTANT_ALLOC_GS" opcode="0x7915" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_PUSH_CONSTANT_ALLOC_PS" opcode="0x7916" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_VS" opcode="0x7826" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_HS" opcode="0x7827" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_DS" opcode="0x7828" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_GS" opcode="0x7829" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_PS" opcode="0x782a" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SAMPLER_STATE_POINTERS_VS" opcode="0x782b" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SAMPLER_STATE_POINTERS_HS" opcode="0x782c" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SAMPLER_STATE_POINTERS_DS" opcode="0x782d" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SAMPLER_STATE_POINTERS_GS" opcode="0x782e" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SAMPLER_STATE_POINTERS_PS" opcode="0x782f" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_URB_VS" opcode="0x7830" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_URB_HS" opcode="0x7831" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_URB_DS" opcode="0x7832" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_URB_GS" opcode="0x7833" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_HS" opcode="0x781b" length="7" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_TE" opcode="0x781c" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DS" opcode="0x781d" length="6" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_STREAMOUT" opcode="0x781e" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SO_DECL_LIST" opcode="0x7917" length_bits="9" engine="render" partial="true"/>
  <instruction name="3DSTATE_SO_BUFFER" opcode="0x7918" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VIEWPORT_STATE_POINTERS_SF_CLIP" opcode="0x7821" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VIEWPORT_STATE_POINTERS_CC" opcode="0x7823" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SF" opcode="0x7813" length="7" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SBE" opcode="0x781f" length="14" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_MULTISAMPLE" opcode="0x790d" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_WM" opcode="0x7814" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_PS" opcode="0x7820" length="8" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DEPTH_STENCIL_STATE_POINTERS" opcode="0x7825" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DEPTH_BUFFER" opcode="0x7805" length="7" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_HIER_DEPTH_BUFFER" opcode="0x7807" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_STENCIL_BUFFER" opcode="0x7806" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CLEAR_PARAMS" opcode="0x7804" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_BLEND_STATE_POINTERS" opcode="0x7824" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CC_STATE_POINTERS" opcode="0x780e" length="2" length_bits="8" engine="render" partial="true"/>

  <instruction name="GPGPU_WALKER" opcode="0x7105" length="11" length_bits="8" engine="render">
    <field dword="0" bits="10:10" name="Indirect Parameter Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="4:0" name="Interface Descriptor Offset" type="uint"/>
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

  <instruction name="GPGPU_OBJECT" opcode="0x7104" length="8" length_bits="8" engine="render" partial="true"/>

  <instruction name="MI_STORE_REGISTER_MEM" opcode="0x1200" length="3" length_bits="8">
    <field dword="0" bits="22:22" name="Use Global GTT" type="bool"/>
    <field dword="1" bits="22:2" name="Register Address" type="offset"/>
    <field dword="2" bits="31:2" name="Memory Address" type="address"/>
  </instruction>

  <instruction name="MI_CONDITIONAL_BATCH_BUFFER_END" opcode="0x1b00" length="3" other_lengths="2" length_bits="8">
    <field dword="0" bits="22:22" name="Use Global GTT" type="bool"/>
    <field dword="0" bits="21:21" name="Compare Semaphore" type="bool"/>
    <field dword="1" bits="31:0" name="Compare Data Dword" type="uint"/>
    <field dword="2" bits="31:3" name="Compare Address" type="address"/>
  </instruction>

  <instruction name="PIPE_CONTROL" opcode="0x7a00" length="5" other_lengths="4" length_bits="8" engine="render">
    <field dword="1" bits="12:12" name="Render Target Cache Flush Enable" type="bool"/>
    <field dword="1" bits="7:7" name="Pipe Control Flush Enable" type="bool"/>
    <field dword="1" bits="5:5" name="DC Flush Enable" type="bool"/>
    <field dword="1" bits="0:0" name="Depth Cache Flush Enable" type="bool"/>
    <field dword="1" bits="18:18" name="TLB Invalidate" type="bool"/>
    <field dword="1" bits="11:11" name="Instruction Cache Invalidate Enable" type="bool"/>
    <field dword="1" bits="10:10" name="Texture Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="4:4" name="VF Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="3:3" name="Constant Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="2:2" name="State Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="20:20" name="Command Streamer Stall Enable" type="bool"/>
    <field dword="1" bits="13:13" name="Depth Stall Enable" type="bool"/>
    <field dword="1" bits="1:1" name="Stall At Pixel Scoreboard" type="bool"/>
    <field dword="1" bits="19:19" name="Global Snapshot Count Reset" type="bool"/>
    <field dword="1" bits="16:16" name="Generic Media State Clear" type="bool"/>
    <field dword="1" bits="9:9" name="Indirect State Pointers Disable" type="bool"/>
    <field dword="1" bits="24:24" name="Destination Address Type" type="uint">
      <value value="0" name="PPGTT"/>
      <value value="1" name="GGTT"/>
    </field>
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
    <field dword="2" bits="31:2" name="Address" type="address"/>
    <field dword="3" bits="63:0" name="Immediate Data" type="uint"/>
  </instruction>
</genxml>
