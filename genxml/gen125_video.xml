<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: commands of the video codec and video enhancement engines, where they differ from gen12_video.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_video.xml"/>

  <instruction name="MFX_SURFACE_STATE" amends="true">
    <field dword="3" bits="1:0" name="Tile Mode" type="uint"/>
  </instruction>

  <instruction name="AVP_PIPE_BUF_ADDR_STATE" amends="true" length="212">
    <field dword="188" bits="63:0" name="Original Uncompressed Picture Source Buffer Address" type="address"/>
  </instruction>

  <instruction name="AVP_PAK_OBJECT" opcode="0x71a1" length="5" length_bits="12" engine="video" partial="true"/>
  <instruction name="AVP_PAK_INSERT_OBJECT" opcode="0x71a2" length_bits="12" engine="video" partial="true"/>
  <instruction name="AVP_FILM_GRAIN_STATE" opcode="0x71b4" length="45" length_bits="12" engine="video" partial="true"/>
  <instruction name="VDENC_AVC_SLICE_STATE" opcode="0x708c" length="4" length_bits="12" engine="video" partial="true"/>
  <instruction name="VDENC_HEVC_VP9_TILE_SLICE_STATE" opcode="0x708d" length="28" length_bits="12" engine="video" partial="true"/>
  <instruction name="AVP_PIPE_MODE_SELECT" amends="true" length="7"/>
  <instruction name="AVP_IND_OBJ_BASE_ADDR_STATE" amends="true" length="9"/>
  <instruction name="AVP_PIC_STATE" amends="true" length="76"/>
  <instruction name="AVP_TILE_CODING" amends="true" length="7"/>
  <instruction name="VDENC_PIPE_BUF_ADDR_STATE" amends="true" length="89"/>
  <instruction name="VDENC_IMG_STATE" amends="true" length="26"/>
  <instruction name="VDENC_WALKER_STATE" amends="true" length="3"/>
  <instruction name="VDENC_WEIGHTSOFFSETS_STATE" amends="true" length="7"/>
  <instruction name="VDENC_CMD1" amends="true" length="33"/>
  <instruction name="VDENC_CMD2" amends="true" length="62"/>
  <instruction name="VEBOX_STATE" amends="true" length="21"/>
  <instruction name="VEB_DI_IECP" amends="true" length="27"/>
  <instruction name="SFC_STATE" amends="true" length="61"/>
  <instruction name="HCP_SFC_STATE" amends="true" length="61"/>

  <!-- The scaler has other opcodes again when the AV1 pipeline feeds it. -->
  <instruction name="AVP_SFC_STATE" opcode="0x7681" length="61" length_bits="12" engine="video" partial="true">
    <field dword="2" bits="29:16" name="Input Frame Resolution Height" type="uint"/>
    <field dword="2" bits="13:0" name="Input Frame Resolution Width" type="uint"/>
    <field dword="7" bits="29:16" name="Output Frame Height" type="uint"/>
    <field dword="7" bits="13:0" name="Output Frame Width" type="uint"/>
    <field dword="17" bits="47:12" name="Output Frame Surface Base Address" type="address"/>
  </instruction>

  <instruction name="AVP_SFC_LOCK" opcode="0x7680" length="2" length_bits="12" engine="video" partial="true"/>
  <instruction name="AVP_SFC_AVS_STATE" opcode="0x7682" length="4" length_bits="12" engine="video" partial="true"/>
  <instruction name="AVP_SFC_IEF_STATE" opcode="0x7683" length="24" length_bits="12" engine="video" partial="true"/>
  <instruction name="AVP_SFC_FRAME_START" opcode="0x7684" length="2" length_bits="12" engine="video" partial="true"/>
  <instruction name="AVP_SFC_AVS_LUMA_COEFF_TABLE" opcode="0x7685" length="129" length_bits="12" engine="video" partial="true"/>
  <instruction name="AVP_SFC_AVS_CHROMA_COEFF_TABLE" opcode="0x7686" length="65" length_bits="12" engine="video" partial="true"/>
</genxml>
