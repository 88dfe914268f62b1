<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen8: commands of the video codec and video enhancement engines, where they differ from gen75_video.xml. -->
<genxml name="Gen8" gen="8">
  <import name="gen75_video.xml"/>

  <instruction name="MFX_SURFACE_STATE" amends="true">
    <field dword="1" bits="3:0" name="Surface ID" type="uint">
      <value value="0" name="Reference Picture"/>
      <value value="4" name="Source Input Picture"/>
      <value value="5" name="Reconstructed Scaled Reference Picture"/>
    </field>
  </instruction>

  <instruction name="MFX_PIPE_BUF_ADDR_STATE" amends="true">
    <field dword="1" bits="47:6" name="Pre Deblocking Destination - Address" type="address"/>
    <field dword="4" bits="47:6" name="Post Deblocking Destination - Address" type="address"/>
    <field dword="7" bits="47:6" name="Original Uncompressed Picture Source - Address" type="address"/>
  </instruction>

  <instruction name="MFX_IND_OBJ_BASE_ADDR_STATE" amends="true">
    <field dword="1" bits="63:0" name="MFX Indirect Bitstream Object - Address" type="address"/>
    <field dword="21" bits="63:0" name="MFC Indirect PAK-BSE Object - Address" type="address"/>
  </instruction>

  <!-- The size is in macroblocks, less one. -->
  <instruction name="MFX_VP8_PIC_STATE" opcode="0x7400" length="38" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="23:16" name="Frame Height" type="uint"/>
    <field dword="1" bits="7:0" name="Frame Width" type="uint"/>
  </instruction>

  <instruction name="MFD_VP8_BSD_OBJECT" opcode="0x7428" length="22" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_VP8_PAK_OBJECT" opcode="0x7449" length="7" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_AVC_IMG_STATE" amends="true" length="17"/>
  <instruction name="MFX_AVC_SLICE_STATE" amends="true" length="11"/>
  <instruction name="VEBOX_SURFACE_STATE" amends="true" length="7"/>
  <instruction name="VEBOX_STATE" amends="true" length="12"/>

  <instruction name="VEB_DI_IECP" amends="true" length="20">
    <field dword="2" bits="47:12" name="Current Frame Input Address" type="address"/>
    <field dword="12" bits="47:12" name="Current Frame Output Address" type="address"/>
  </instruction>
</genxml>
