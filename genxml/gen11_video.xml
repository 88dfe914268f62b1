<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: commands of the video codec and video enhancement engines, where they differ from gen9_video.xml. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_video.xml"/>

  <instruction name="HCP_SURFACE_STATE" amends="true" length="4">
    <field dword="2" bits="31:27" name="Surface Format" type="CODEC_SURFACE_FORMAT"/>
  </instruction>

  <instruction name="HCP_PIC_STATE" amends="true" length="38">
    <field dword="1" bits="26:16" name="Frame Height In Minimum Coding Block Size" type="uint"/>
    <field dword="1" bits="10:0" name="Frame Width In Minimum Coding Block Size" type="uint"/>
  </instruction>

  <instruction name="VEBOX_SURFACE_STATE" amends="true">
    <field dword="3" bits="31:27" name="Surface Format" type="VEBOX_FORMAT"/>
  </instruction>

  <instruction name="HCP_TILE_CODING" opcode="0x7395" length="16" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_VP9_PAK_OBJECT" opcode="0x73b5" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_PIPE_BUF_ADDR_STATE" amends="true" length="68"/>
  <instruction name="MFD_AVC_BSD_OBJECT" amends="true" length="7"/>
  <instruction name="MFD_AVC_SLICEADDR" amends="true" length="4"/>
  <instruction name="HCP_PIPE_BUF_ADDR_STATE" amends="true" length="121"/>
  <instruction name="HCP_IND_OBJ_BASE_ADDR_STATE" amends="true" length="29"/>
  <instruction name="HCP_TILE_STATE" amends="true" length="17"/>
  <instruction name="HCP_WEIGHTOFFSET_STATE" amends="true" length="42"/>
  <instruction name="HCP_VP9_PIC_STATE" amends="true" length="42"/>
  <instruction name="HCP_VP9_SEGMENT_STATE" amends="true" length="8"/>
  <instruction name="VDENC_DS_REF_SURFACE_STATE" amends="true" length="10"/>
  <instruction name="VDENC_PIPE_BUF_ADDR_STATE" amends="true" length="62"/>
  <instruction name="VDENC_WALKER_STATE" amends="true" length="10"/>
  <instruction name="VDENC_WEIGHTSOFFSETS_STATE" amends="true" length="5"/>
  <instruction name="VEBOX_STATE" amends="true" length="19"/>
  <instruction name="SFC_AVS_STATE" amends="true" length="4"/>
</genxml>
