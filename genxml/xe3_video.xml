<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3: commands of the video codec and video enhancement engines, where they differ from xe2_video.xml. -->
<genxml name="Xe3" gen="30">
  <import name="xe2_video.xml"/>

  <instruction name="VEB_DI_IECP" amends="true">
    <field dword="2" bits="56:12" name="Current Frame Input Address" type="address"/>
    <field dword="12" bits="56:12" name="Current Frame Output Address" type="address"/>
  </instruction>

  <instruction name="VDENC_PIPE_MODE_SELECT" amends="true" length="7"/>
  <instruction name="VDENC_PIPE_BUF_ADDR_STATE" amends="true" length="99"/>
  <instruction name="VDENC_CMD1" amends="true" length="49"/>
  <instruction name="VDENC_CMD2" amends="true" length="65"/>
  <instruction name="SFC_STATE" amends="true" length="63"/>
  <instruction name="HCP_SFC_STATE" amends="true" length="63"/>
  <instruction name="AVP_SFC_STATE" amends="true" length="63"/>
</genxml>
