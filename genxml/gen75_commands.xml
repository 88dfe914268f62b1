<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen7.5: all but the blitter commands, where they differ from gen7_commands.xml. -->
<genxml name="Gen7.5" gen="7.5">
  <import name="gen75_operands.xml"/>
  <import name="gen7_commands.xml"/>

  <instruction name="MI_BATCH_BUFFER_START" opcode="0x1880" length="2" length_bits="8">
    <field dword="0" bits="22:22" name="Second Level Batch Buffer" type="uint">
      <value value="0" name="First level batch"/>
      <value value="1" name="Second level batch"/>
    </field>
    <field dword="0" bits="16:16" name="Add Offset Enable" type="bool"/>
    <field dword="0" bits="15:15" name="Predication Enable" type="bool"/>
    <field dword="0" bits="13:13" name="Non-Privileged" type="bool"/>
    <field dword="0" bits="11:11" name="Clear Command Buffer Enable" type="bool"/>
    <field dword="0" bits="10:10" name="Resource Streamer Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Address Space Indicator" type="uint">
      <value value="0" name="GGTT"/>
      <value value="1" name="PPGTT"/>
    </field>
    <field dword="1" bits="31:2" name="Batch Buffer Start Address" type="address"/>
  </instruction>

  <instruction name="MI_SET_PREDICATE" opcode="0x0080" length="1">
    <field dword="0" bits="1:0" name="PREDICATE ENABLE" type="uint"/>
  </instruction>
  <instruction name="MI_LOAD_REGISTER_REG" opcode="0x1500" length="3" length_bits="8">
    <field dword="1" bits="22:2" name="Source Register Address" type="offset"/>
    <field dword="2" bits="22:2" name="Destination Register Address" type="offset"/>
  </instruction>
  <instruction name="MI_MATH" opcode="0x0d00" length_bits="6">
    <group dword="1" count="0" size="32">
      <field dword="0" bits="31:0" name="Instruction" type="MI_MATH_ALU_INSTRUCTION"/>
    </group>
  </instruction>
  <instruction name="MI_RS_CONTROL" opcode="0x0300" length="1" partial="true"/>
  <instruction name="MI_RS_CONTEXT" opcode="0x0780" length="1" partial="true"/>
  <instruction name="MI_RS_STORE_DATA_IMM" opcode="0x1580" length="4" length_bits="8" partial="true"/>
  <instruction name="MI_URB_ATOMIC_ALLOC" opcode="0x0480" length="1" partial="true"/>
  <instruction name="MI_LOAD_URB_MEM" opcode="0x1600" length="3" length_bits="8" partial="true"/>
  <instruction name="MI_STORE_URB_MEM" opcode="0x1680" length="3" length_bits="8" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_POOL_ALLOC" opcode="0x7919" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VF" opcode="0x780c" length="2" length_bits="8" engine="render" partial="true"/>

  <instruction name="3DPRIMITIVE" opcode="0x7b00" length="7" length_bits="8" engine="render">
    <field dword="0" bits="10:10" name="Indirect Parameter Enable" type="bool"/>
    <field dword="0" bits="9:9" name="UAV Coherency Required" type="bool"/>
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

  <instruction name="3DSTATE_GATHER_POOL_ALLOC" opcode="0x791a" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_GATHER_CONSTANT_VS" opcode="0x7834" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_GATHER_CONSTANT_HS" opcode="0x7836" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_GATHER_CONSTANT_DS" opcode="0x7837" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_GATHER_CONSTANT_GS" opcode="0x7835" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_GATHER_CONSTANT_PS" opcode="0x7838" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_EDIT_VS" opcode="0x7843" length_bits="9" engine="render" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_EDIT_HS" opcode="0x7845" length_bits="9" engine="render" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_EDIT_DS" opcode="0x7846" length_bits="9" engine="render" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_EDIT_GS" opcode="0x7844" length_bits="9" engine="render" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_EDIT_PS" opcode="0x7847" length_bits="9" engine="render" partial="true"/>
  <instruction name="3DSTATE_DX9_CONSTANT_BUFFER_POOL_ALLOC" opcode="0x791b" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DX9_CONSTANTF_VS" opcode="0x7839" length_bits="11" engine="render" partial="true"/>
  <instruction name="3DSTATE_DX9_CONSTANTF_PS" opcode="0x783a" length_bits="11" engine="render" partial="true"/>
  <instruction name="3DSTATE_DX9_CONSTANTI_VS" opcode="0x783b" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DX9_CONSTANTI_PS" opcode="0x783c" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DX9_CONSTANTB_VS" opcode="0x783d" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DX9_CONSTANTB_PS" opcode="0x783e" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DX9_LOCAL_VALID_VS" opcode="0x783f" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DX9_LOCAL_VALID_PS" opcode="0x7840" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DX9_GENERATE_ACTIVE_VS" opcode="0x7841" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DX9_GENERATE_ACTIVE_PS" opcode="0x7842" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_RAST_MULTISAMPLE" opcode="0x790e" length="6" length_bits="8" engine="render" partial="true"/>

  <!-- Where preempted threads save their context. -->
  <instruction name="GPGPU_CSR_BASE_ADDRESS" opcode="0x6104" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:12" name="GPGPU CSR Base Address" type="address"/>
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

  <instruction name="MI_STORE_REGISTER_MEM" amends="true">
    <field dword="0" bits="21:21" name="Predicate Enable" type="bool"/>
  </instruction>
</genxml>
