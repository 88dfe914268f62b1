<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen7.5: commands of the video codec and video enhancement engines, where they differ from gen7_video.xml. -->
<genxml name="Gen7.5" gen="7.5">
  <import name="gen7_video.xml"/>

  <instruction name="MFX_PIPE_BUF_ADDR_STATE" opcode="0x7002" length="61" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="31:6" name="Pre Deblocking Destination - Address" type="address"/>
    <field dword="4" bits="31:6" name="Post Deblocking Destination - Address" type="address"/>
    <field dword="7" bits="31:6" name="Original Uncompressed Picture Source - Address" type="address"/>
    <group dword="19" count="16" size="64">
      <field dword="0" bits="63:0" name="Reference Picture - Address" type="address"/>
    </group>
  </instruction>

  <instruction name="MFX_IND_OBJ_BASE_ADDR_STATE" amends="true" length="26"/>
  <instruction name="MFX_BSP_BUF_BASE_ADDR_STATE" amends="true" length="10"/>
  <instruction name="MFX_DBK_OBJECT" amends="true" length="13"/>
  <instruction name="MFX_AVC_DIRECTMODE_STATE" amends="true" length="71"/>
  <instruction name="MFD_AVC_PICID_STATE" opcode="0x7125" length="10" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFD_AVC_DPB_STATE" amends="true" length="27"/>
  <instruction name="MFC_AVC_PAK_OBJECT" amends="true" length="12"/>
  <instruction name="MFX_VC1_DIRECTMODE_STATE" amends="true" length="7"/>

  <!-- Width, height and pitch are each one less than the true value. -->
  <instruction name="VEBOX_SURFACE_STATE" opcode="0x7400" length="6" length_bits="12" engine="video_enhance" partial="true">
    <field dword="1" bits="0:0" name="Surface Identification" type="uint">
      <value value="0" name="Input"/>
      <value value="1" name="Output"/>
    </field>
    <field dword="2" bits="31:18" name="Height" type="uint"/>
    <field dword="2" bits="17:4" name="Width" type="uint"/>
    <field dword="3" bits="31:28" name="Surface Format" type="VEBOX_FORMAT"/>
    <field dword="3" bits="19:3" name="Surface Pitch" type="uint"/>
  </instruction>

  <instruction name="VEBOX_STATE" opcode="0x7402" length="6" length_bits="12" engine="video_enhance" partial="true"/>
  <instruction name="VEB_DI_IECP" opcode="0x7403" length="10" length_bits="12" engine="video_enhance" partial="true"/>

  <enum name="VEBOX_FORMAT">
    <value value="0" name="YCRCB_NORMAL"/>
    <value value="1" name="YCRCB_SWAPUVY"/>
    <value value="2" name="YCRCB_SWAPUV"/>
    <value value="3" name="YCRCB_SWAPY"/>
    <value value="4" name="PLANAR_420_8"/>
    <value value="5" name="PACKED_444A_8"/>
    <value value="6" name="PACKED_422_16"/>
    <value value="7" name="R10G10B10A2_UNORM"/>
    <value value="8" name="R8G8B8A8_UNORM"/>
    <value value="9" name="PACKED_444_16"/>
    <value value="10" name="PLANAR_422_16"/>
    <value value="11" name="Y8_UNORM"/>
    <value value="12" name="PLANAR_420_16"/>
    <value value="13" name="R16G16B16A16"/>
    <value value="14" name="BAYER_PATTERN"/>
    <value value="15" name="Y16_UNORM"/>
    <value value="16" name="PACKED_444_10"/>
    <value value="17" name="B8G8R8A8_UNORM"/>
  </enum>
</genxml>
