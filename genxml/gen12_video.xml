<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: commands of the video codec and video enhancement engines, where they differ from gen11_video.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_video.xml"/>

  <instruction name="VD_PIPELINE_FLUSH" amends="true">
    <field dword="1" bits="20:20" name="AVP Pipeline Command Flush" type="bool"/>
    <field dword="1" bits="5:5" name="AVP Pipeline Done" type="bool"/>
  </instruction>

  <instruction name="VD_CONTROL_STATE" opcode="0x738a" length="3" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="0:0" name="Pipeline Initialization" type="bool"/>
    <field dword="2" bits="2:2" name="Memory Implicit Flush" type="bool"/>
    <field dword="2" bits="1:1" name="Scalable Mode Pipe Unlock" type="bool"/>
    <field dword="2" bits="0:0" name="Scalable Mode Pipe Lock" type="bool"/>
  </instruction>

  <instruction name="AVP_PIPE_MODE_SELECT" opcode="0x7180" length="6" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="7:5" name="Codec Standard Select" type="uint">
      <value value="2" name="AV1"/>
    </field>
    <field dword="1" bits="0:0" name="Codec Select" type="CODEC_DIRECTION"/>
  </instruction>

  <instruction name="AVP_SURFACE_STATE" opcode="0x7181" length="5" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="31:28" name="Surface ID" type="uint"/>
    <field dword="1" bits="16:0" name="Surface Pitch Minus 1" type="uint"/>
    <field dword="2" bits="31:27" name="Surface Format" type="CODEC_SURFACE_FORMAT"/>
    <field dword="2" bits="14:0" name="Y Offset for UCb" type="uint"/>
  </instruction>

  <instruction name="AVP_PIPE_BUF_ADDR_STATE" opcode="0x7182" length="188" length_bits="12" engine="video" partial="true">
    <group dword="1" count="8" size="64">
      <field dword="0" bits="63:0" name="Reference Picture - Address" type="address"/>
    </group>
    <field dword="18" bits="63:0" name="Decoded Output Frame Buffer Address" type="address"/>
  </instruction>

  <instruction name="AVP_IND_OBJ_BASE_ADDR_STATE" opcode="0x7183" length="6" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="63:0" name="AVP Indirect Bitstream Object Base Address" type="address"/>
  </instruction>

  <!-- The size is in pixels, less one. -->
  <instruction name="AVP_PIC_STATE" opcode="0x71b0" length="51" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="31:16" name="Frame Height" type="uint"/>
    <field dword="1" bits="15:0" name="Frame Width" type="uint"/>
  </instruction>

  <instruction name="AVP_BSD_OBJECT" opcode="0x71a0" length="3" length_bits="12" engine="video">
    <field dword="1" bits="31:0" name="Tile Indirect BSD Data Length" type="uint"/>
    <field dword="2" bits="31:0" name="Tile Indirect Data Start Address" type="uint"/>
  </instruction>

  <instruction name="AVP_VD_CONTROL_STATE" opcode="0x718a" length="3" length_bits="12" engine="video" partial="true"/>
  <instruction name="AVP_INTER_PRED_STATE" opcode="0x7192" length="15" length_bits="12" engine="video" partial="true"/>
  <instruction name="AVP_TILE_CODING" opcode="0x7195" length="6" length_bits="12" engine="video" partial="true">
    <field dword="2" bits="25:16" name="Tile Row Position in SB Unit" type="uint"/>
    <field dword="2" bits="9:0" name="Tile Column Position in SB Unit" type="uint"/>
  </instruction>
  <instruction name="AVP_SEGMENT_STATE" opcode="0x71b2" length="4" length_bits="12" engine="video" partial="true"/>
  <instruction name="AVP_INLOOP_FILTER_STATE" opcode="0x71b3" length="15" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_PALETTE_INITIALIZER_STATE" opcode="0x7389" length="194" length_bits="12" engine="video" partial="true"/>
  <instruction name="VDENC_CMD2" opcode="0x7089" length="51" length_bits="12" engine="video" partial="true"/>
  <instruction name="VDENC_CMD1" opcode="0x708a" length="31" length_bits="12" engine="video" partial="true"/>
  <instruction name="VDENC_CONTROL_STATE" opcode="0x708b" length="2" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_PIPE_MODE_SELECT" amends="true" length="7"/>
  <instruction name="HCP_SURFACE_STATE" amends="true" length="5"/>
  <instruction name="HCP_PIC_STATE" amends="true" length="41"/>
  <instruction name="HCP_SLICE_STATE" amends="true" length="13"/>
  <instruction name="HCP_TILE_CODING" amends="true" length="20"/>
  <instruction name="HEVC_VP9_RDOQ_STATE" amends="true" length="154"/>
  <instruction name="VDENC_PIPE_MODE_SELECT" amends="true" length="6"/>
  <instruction name="VDENC_PIPE_BUF_ADDR_STATE" amends="true" length="71"/>
  <instruction name="VDENC_WALKER_STATE" amends="true" length="27"/>
  <instruction name="VDENC_WEIGHTSOFFSETS_STATE" amends="true" length="3"/>

  <instruction name="SFC_STATE" amends="true" length="50">
    <field dword="2" bits="29:16" name="Input Frame Resolution Height" type="uint"/>
    <field dword="2" bits="13:0" name="Input Frame Resolution Width" type="uint"/>
    <field dword="7" bits="29:16" name="Output Frame Height" type="uint"/>
    <field dword="7" bits="13:0" name="Output Frame Width" type="uint"/>
  </instruction>

  <!-- The scaler has other opcodes when the HEVC pipeline feeds it. -->
  <instruction name="HCP_SFC_STATE" opcode="0x7481" length="50" length_bits="12" engine="video" partial="true">
    <field dword="2" bits="29:16" name="Input Frame Resolution Height" type="uint"/>
    <field dword="2" bits="13:0" name="Input Frame Resolution Width" type="uint"/>
    <field dword="7" bits="29:16" name="Output Frame Height" type="uint"/>
    <field dword="7" bits="13:0" name="Output Frame Width" type="uint"/>
    <field dword="17" bits="47:12" name="Output Frame Surface Base Address" type="address"/>
  </instruction>

  <instruction name="HCP_SFC_LOCK" opcode="0x7480" length="2" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_SFC_AVS_STATE" opcode="0x7482" length="4" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_SFC_IEF_STATE" opcode="0x7483" length="24" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_SFC_FRAME_START" opcode="0x7484" length="2" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_SFC_AVS_LUMA_COEFF_TABLE" opcode="0x7485" length="129" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_SFC_AVS_CHROMA_COEFF_TABLE" opcode="0x7486" length="65" length_bits="12" engine="video" partial="true"/>
</genxml>
