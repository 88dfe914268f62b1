<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen8: all but the blitter commands, where they differ from gen75_commands.xml. -->
<genxml name="Gen8" gen="8">
  <import name="gen75_commands.xml">
    <exclude name="MI_FLUSH"/>
    <exclude name="MI_SEMAPHORE_MBOX"/>
    <exclude name="3DSTATE_RAST_MULTISAMPLE"/>
    <exclude name="3DSTATE_DEPTH_STENCIL_STATE_POINTERS"/>
    <exclude name="GPGPU_OBJECT"/>
  </import>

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
    <field dword="1" bits="47:2" name="Batch Buffer Start Address" type="address"/>
  </instruction>


  <instruction name="MI_STORE_DATA_IMM" opcode="0x1000" length="4" length_bits="10">
    <field dword="0" bits="22:22" name="Use Global GTT" type="bool"/>
    <field dword="0" bits="21:21" name="Store Qword" type="uint"/>
    <field dword="1" bits="47:2" name="Address" type="address"/>
    <field dword="1" bits="0:0" name="Core Mode Enable" type="uint"/>
    <field dword="3" bits="63:0" name="Immediate Data" type="uint"/>
  </instruction>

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
  <instruction name="MI_UPDATE_GTT" opcode="0x1180" length_bits="10" partial="true"/>
  <instruction name="MI_REPORT_PERF_COUNT" opcode="0x1400" length="4" length_bits="6" partial="true"/>
  <instruction name="MI_FLUSH_DW" opcode="0x1300" length="5" length_bits="6" partial="true"/>
  <instruction name="MI_SEMAPHORE_SIGNAL" opcode="0x0d80" length="2" length_bits="8" partial="true"/>
  <instruction name="MI_SEMAPHORE_WAIT" opcode="0x0e00" length="4" length_bits="8">
    <field dword="0" bits="22:22" name="Memory Type" type="MEMORY_TYPE"/>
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
    <field dword="2" bits="47:2" name="Semaphore Address" type="address"/>
  </instruction>
  <instruction name="MI_LOAD_URB_MEM" opcode="0x1600" length="4" length_bits="8" partial="true"/>
  <instruction name="MI_STORE_URB_MEM" opcode="0x1680" length="4" length_bits="8" partial="true"/>
  <instruction name="STATE_BASE_ADDRESS" opcode="0x6101" length="16" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_POOL_ALLOC" opcode="0x7919" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="STATE_SIP" opcode="0x6102" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_INDEX_BUFFER" opcode="0x780a" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VF_TOPOLOGY" opcode="0x784b" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VF_INSTANCING" opcode="0x7849" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VF_SGVS" opcode="0x784a" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CONSTANT_VS" opcode="0x7815" length="11" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CONSTANT_HS" opcode="0x7819" length="11" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CONSTANT_DS" opcode="0x781a" length="11" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CONSTANT_GS" opcode="0x7816" length="11" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CONSTANT_PS" opcode="0x7817" length="11" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_GATHER_POOL_ALLOC" opcode="0x791a" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VS" opcode="0x7810" length="9" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_HS" opcode="0x781b" length="9" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DS" opcode="0x781d" length="9" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_GS" opcode="0x7811" length="10" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_STREAMOUT" opcode="0x781e" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SO_BUFFER" opcode="0x7918" length="8" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SF" opcode="0x7813" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_RASTER" opcode="0x7850" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SBE" opcode="0x781f" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SBE_SWIZ" opcode="0x7851" length="11" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_MULTISAMPLE" opcode="0x780d" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SAMPLE_PATTERN" opcode="0x791c" length="9" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_WM" opcode="0x7814" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_WM_CHROMAKEY" opcode="0x784c" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_PS" opcode="0x7820" length="12" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_PS_EXTRA" opcode="0x784f" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_WM_DEPTH_STENCIL" opcode="0x784e" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DEPTH_BUFFER" opcode="0x7805" length="8" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_HIER_DEPTH_BUFFER" opcode="0x7807" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_STENCIL_BUFFER" opcode="0x7806" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_WM_HZ_OP" opcode="0x7852" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_PS_BLEND" opcode="0x784d" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="MEDIA_VFE_STATE" opcode="0x7000" length="9" length_bits="16" engine="render" partial="true"/>

  <instruction name="GPGPU_CSR_BASE_ADDRESS" opcode="0x6104" length="3" length_bits="8" engine="render">
    <field dword="1" bits="63:12" name="GPGPU CSR Base Address" type="address"/>
  </instruction>

  <instruction name="GPGPU_WALKER" opcode="0x7105" length="15" length_bits="8" engine="render">
    <field dword="0" bits="10:10" name="Indirect Parameter Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="5:0" name="Interface Descriptor Offset" type="uint"/>
    <field dword="2" bits="16:0" name="Indirect Data Length" type="uint"/>
    <field dword="3" bits="31:6" name="Indirect Data Start Address" type="offset"/>
    <field dword="4" bits="31:30" name="SIMD Size" type="SIMD_WIDTH"/>
    <field dword="4" bits="21:16" name="Thread Depth Counter Maximum" type="uint"/>
    <field dword="4" bits="13:8" name="Thread Height Counter Maximum" type="uint"/>
    <field dword="4" bits="5:0" name="Thread Width Counter Maximum" type="uint"/>
    <field dword="5" bits="31:0" name="Thread Group ID Starting X" type="uint"/>
    <field dword="7" bits="31:0" name="Thread Group ID X Dimension" type="uint"/>
    <field dword="8" bits="31:0" name="Thread Group ID Starting Y" type="uint"/>
    <field dword="10" bits="31:0" name="Thread Group ID Y Dimension" type="uint"/>
    <field dword="11" bits="31:0" name="Thread Group ID Starting/Resume Z" type="uint"/>
    <field dword="12" bits="31:0" name="Thread Group ID Z Dimension" type="uint"/>
    <field dword="13" bits="31:0" name="Right Execution Mask" type="uint"/>
    <field dword="14" bits="31:0" name="Bottom Execution Mask" type="uint"/>
  </instruction>

  <instruction name="MEDIA_OBJECT_GRPID" opcode="0x7106" length_bits="16" engine="render" partial="true"/>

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

  <instruction name="MI_CONDITIONAL_BATCH_BUFFER_END" amends="true" length="4" other_lengths="3">
    <field dword="2" bits="47:3" name="Compare Address" type="address"/>
  </instruction>

  <instruction name="MI_LOAD_REGISTER_MEM" amends="true" length="4">
    <field dword="2" bits="63:2" name="Memory Address" type="address"/>
  </instruction>

  <instruction name="MI_STORE_REGISTER_MEM" amends="true" length="4">
    <field dword="2" bits="63:2" name="Memory Address" type="address"/>
  </instruction>

  <instruction name="PIPE_CONTROL" amends="true" length="6">
    <field dword="2" bits="47:2" name="Address" type="address"/>
    <field dword="4" bits="63:0" name="Immediate Data" type="uint"/>
  </instruction>
</genxml>
