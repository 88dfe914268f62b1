<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3p: commands of the video codec and video enhancement engines, where they differ from xe3_video.xml. -->
<genxml name="Xe3p" gen="35">
  <import name="xe3_video.xml"/>

  <instruction name="MFX_PAK_INSERT_OBJECT" opcode="0x700c" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFC_JPEG_HUFF_TABLE_STATE" opcode="0x7703" length="176" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFC_JPEG_SCAN_OBJECT" opcode="0x7709" length="3" length_bits="12" engine="video" partial="true"/>
  <instruction name="SFC_STATE" amends="true" length="67"/>
  <instruction name="HCP_SFC_STATE" amends="true" length="67"/>
  <instruction name="AVP_SFC_STATE" amends="true" length="67"/>
  <instruction name="VEBOX_STATE" opcode="0x7404" length="25" length_bits="12" engine="video_enhance" partial="true"/>
</genxml>
