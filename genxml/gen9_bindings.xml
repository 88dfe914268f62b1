<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: commands that give shader stages their constants, surfaces, samplers and URB space. -->
<genxml name="Gen9" gen="9">

  <!-- ==== Push constants ==== -->

  <instruction name="3DSTATE_CONSTANT_VS" opcode="0x7815" length="11" length_bits="8" engine="render">
    <field dword="0" bits="14:8" name="MOCS" type="uint"/>
    <field dword="1" bits="319:0" name="Constant Body" type="3DSTATE_CONSTANT_BODY"/>
  </instruction>

  <instruction name="3DSTATE_CONSTANT_HS" opcode="0x7819" length="11" length_bits="8" engine="render">
    <field dword="0" bits="14:8" name="MOCS" type="uint"/>
    <field dword="1" bits="319:0" name="Constant Body" type="3DSTATE_CONSTANT_BODY"/>
  </instruction>

  <instruction name="3DSTATE_CONSTANT_DS" opcode="0x781a" length="11" length_bits="8" engine="render">
    <field dword="0" bits="14:8" name="MOCS" type="uint"/>
    <field dword="1" bits="319:0" name="Constant Body" type="3DSTATE_CONSTANT_BODY"/>
  </instruction>

  <instruction name="3DSTATE_CONSTANT_GS" opcode="0x7816" length="11" length_bits="8" engine="render">
    <field dword="0" bits="14:8" name="MOCS" type="uint"/>
    <field dword="1" bits="319:0" name="Constant Body" type="3DSTATE_CONSTANT_BODY"/>
  </instruction>

  <instruction name="3DSTATE_CONSTANT_PS" opcode="0x7817" length="11" length_bits="8" engine="render">
    <field dword="0" bits="14:8" name="MOCS" type="uint"/>
    <field dword="1" bits="319:0" name="Constant Body" type="3DSTATE_CONSTANT_BODY"/>
  </instruction>

  <instruction name="3DSTATE_PUSH_CONSTANT_ALLOC_VS" opcode="0x7912" length="2" length_bits="8" engine="render">
    <field dword="1" bits="20:16" name="Constant Buffer Offset" type="uint"/>
    <field dword="1" bits="5:0" name="Constant Buffer Size" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_PUSH_CONSTANT_ALLOC_HS" opcode="0x7913" length="2" length_bits="8" engine="render">
    <field dword="1" bits="20:16" name="Constant Buffer Offset" type="uint"/>
    <field dword="1" bits="5:0" name="Constant Buffer Size" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_PUSH_CONSTANT_ALLOC_DS" opcode="0x7914" length="2" length_bits="8" engine="render">
    <field dword="1" bits="20:16" name="Constant Buffer Offset" type="uint"/>
    <field dword="1" bits="5:0" name="Constant Buffer Size" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_PUSH_CONSTANT_ALLOC_GS" opcode="0x7915" length="2" length_bits="8" engine="render">
    <field dword="1" bits="20:16" name="Constant Buffer Offset" type="uint"/>
    <field dword="1" bits="5:0" name="Constant Buffer Size" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_PUSH_CONSTANT_ALLOC_PS" opcode="0x7916" length="2" length_bits="8" engine="render">
    <field dword="1" bits="20:16" name="Constant Buffer Offset" type="uint"/>
    <field dword="1" bits="5:0" name="Constant Buffer Size" type="uint"/>
  </instruction>

  <!-- ==== Binding tables and samplers ==== -->

  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_VS" opcode="0x7826" length="2" length_bits="8" engine="render">
    <field dword="1" bits="15:5" name="Pointer to VS Binding Table" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_HS" opcode="0x7827" length="2" length_bits="8" engine="render">
    <field dword="1" bits="15:5" name="Pointer to HS Binding Table" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_DS" opcode="0x7828" length="2" length_bits="8" engine="render">
    <field dword="1" bits="15:5" name="Pointer to DS Binding Table" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_GS" opcode="0x7829" length="2" length_bits="8" engine="render">
    <field dword="1" bits="15:5" name="Pointer to GS Binding Table" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_BINDING_TABLE_POINTERS_PS" opcode="0x782a" length="2" length_bits="8" engine="render">
    <field dword="1" bits="15:5" name="Pointer to PS Binding Table" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_SAMPLER_STATE_POINTERS_VS" opcode="0x782b" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:5" name="Pointer to VS Sampler State" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_SAMPLER_STATE_POINTERS_HS" opcode="0x782c" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:5" name="Pointer to HS Sampler State" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_SAMPLER_STATE_POINTERS_DS" opcode="0x782d" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:5" name="Pointer to DS Sampler State" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_SAMPLER_STATE_POINTERS_GS" opcode="0x782e" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:5" name="Pointer to GS Sampler State" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_SAMPLER_STATE_POINTERS_PS" opcode="0x782f" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:5" name="Pointer to PS Sampler State" type="offset"/>
  </instruction>

  <instruction name="3DSTATE_SAMPLER_PALETTE_LOAD0" opcode="0x7902" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SAMPLER_PALETTE_LOAD1" opcode="0x790c" length_bits="8" engine="render" partial="true"/>

  <instruction name="3DSTATE_CHROMA_KEY" opcode="0x7904" length="4" length_bits="8" engine="render">
    <field dword="1" bits="31:30" name="ChromaKey Table Index" type="uint"/>
    <field dword="2" bits="31:0" name="ChromaKey Low Value" type="uint"/>
    <field dword="3" bits="31:0" name="ChromaKey High Value" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_MONOFILTER_SIZE" opcode="0x7911" length="2" length_bits="8" engine="render" partial="true"/>

  <!-- ==== URB partitioning ==== -->

  <instruction name="3DSTATE_URB_VS" opcode="0x7830" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:25" name="VS URB Starting Address" type="uint"/>
    <field dword="1" bits="24:16" name="VS URB Entry Allocation Size" type="uint"/>
    <field dword="1" bits="15:0" name="VS Number of URB Entries" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_URB_HS" opcode="0x7831" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:25" name="HS URB Starting Address" type="uint"/>
    <field dword="1" bits="24:16" name="HS URB Entry Allocation Size" type="uint"/>
    <field dword="1" bits="15:0" name="HS Number of URB Entries" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_URB_DS" opcode="0x7832" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:25" name="DS URB Starting Address" type="uint"/>
    <field dword="1" bits="24:16" name="DS URB Entry Allocation Size" type="uint"/>
    <field dword="1" bits="15:0" name="DS Number of URB Entries" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_URB_GS" opcode="0x7833" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:25" name="GS URB Starting Address" type="uint"/>
    <field dword="1" bits="24:16" name="GS URB Entry Allocation Size" type="uint"/>
    <field dword="1" bits="15:0" name="GS Number of URB Entries" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_URB_CLEAR" opcode="0x791d" length="2" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Resource streamer ==== -->

  <instruction name="3DSTATE_GATHER_POOL_ALLOC" opcode="0x791a" length="4" length_bits="8" engine="render" partial="true"/>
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
  <instruction name="3DSTATE_RS_CONSTANT_POINTER" opcode="0x7854" length="4" length_bits="8" engine="render" partial="true"/>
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

  <!-- ==== Constant buffers ==== -->

  <!-- Read lengths count 32 bytes. -->
  <struct name="3DSTATE_CONSTANT_BODY" length="10">
    <group dword="0" count="4" size="16">
      <field dword="0" bits="15:0" name="Read Length" type="uint"/>
    </group>
    <group dword="2" count="4" size="64">
      <field dword="0" bits="63:5" name="Buffer" type="address"/>
    </group>
  </struct>
</genxml>
