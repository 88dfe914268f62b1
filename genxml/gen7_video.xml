<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen7: commands of the video codec and video enhancement engines, where they differ from gen6_video.xml. -->
<genxml name="Gen7" gen="7">
  <import name="gen6_video.xml">
    <exclude name="MFX_AVC_QM_STATE"/>
    <exclude name="MFC_AVC_FQM_STATE"/>
    <exclude name="MFC_AVC_PAK_INSERT_OBJECT"/>
    <exclude name="MFC_STITCH_OBJECT"/>
    <exclude name="MFX_VC1_PIC_STATE"/>
    <exclude name="MFX_MPEG2_QM_STATE"/>
  </import>

  <instruction name="MFX_PIPE_MODE_SELECT" amends="true" length="5">
    <field dword="1" bits="17:17" name="Decoder Short Format Mode" type="uint">
      <value value="0" name="Short Format Driver Interface"/>
      <value value="1" name="Long Format Driver Interface"/>
    </field>
    <field dword="1" bits="3:0" name="Standard Select" type="uint">
      <value value="0" name="MPEG2"/>
      <value value="1" name="VC1"/>
      <value value="2" name="AVC"/>
      <value value="3" name="JPEG"/>
      <value value="5" name="VP8"/>
      <value value="15" name="UVLD"/>
    </field>
  </instruction>

  <instruction name="MFX_SURFACE_STATE" amends="true">
    <field dword="2" bits="31:18" name="Height" type="uint"/>
    <field dword="2" bits="17:4" name="Width" type="uint"/>
    <field dword="3" bits="31:28" name="Surface Format" type="uint">
      <value value="0" name="YCRCB_NORMAL"/>
      <value value="1" name="YCRCB_SWAPUVY"/>
      <value value="2" name="YCRCB_SWAPUV"/>
      <value value="3" name="YCRCB_SWAPY"/>
      <value value="4" name="PLANAR_420_8"/>
      <value value="5" name="PLANAR_411_8"/>
      <value value="6" name="PLANAR_422_8"/>
      <value value="8" name="R10G10B10A2_UNORM"/>
      <value value="9" name="R8G8B8A8_UNORM"/>
      <value value="12" name="Y8_UNORM"/>
    </field>
    <field dword="3" bits="27:27" name="Interleave Chroma" type="bool"/>
    <field dword="3" bits="1:1" name="Tiled Surface" type="bool"/>
    <field dword="3" bits="0:0" name="Tile Walk" type="uint">
      <value value="0" name="XMAJOR"/>
      <value value="1" name="YMAJOR"/>
    </field>
    <field dword="4" bits="14:0" name="Y Offset for U(Cb)" type="uint"/>
    <field dword="5" bits="15:0" name="Y Offset for V(Cr)" type="uint"/>
  </instruction>

  <instruction name="MFX_AVC_IMG_STATE" amends="true" length="14">
    <field dword="4" bits="11:10" name="Chroma Format IDC" type="uint"/>
  </instruction>

  <!-- Each size in macroblocks or blocks is one less than the true value. -->
  <instruction name="MFX_MPEG2_PIC_STATE" amends="true" length="13">
    <field dword="3" bits="23:16" name="Frame Height In MBs" type="uint"/>
    <field dword="3" bits="7:0" name="Frame Width In MBs" type="uint"/>
  </instruction>

  <instruction name="MFD_VC1_SHORT_PIC_STATE" opcode="0x7220" length="5" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="23:16" name="Picture Height" type="uint"/>
    <field dword="1" bits="7:0" name="Picture Width" type="uint"/>
  </instruction>

  <instruction name="MFD_VC1_LONG_PIC_STATE" opcode="0x7221" length="6" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="23:16" name="Picture Height In MBs" type="uint"/>
    <field dword="1" bits="7:0" name="Picture Width In MBs" type="uint"/>
  </instruction>

  <instruction name="MFX_JPEG_PIC_STATE" opcode="0x7700" length="3" length_bits="12" engine="video" partial="true">
    <field dword="2" bits="28:16" name="Frame Height In Blocks" type="uint"/>
    <field dword="2" bits="12:0" name="Frame Width In Blocks" type="uint"/>
  </instruction>

  <instruction name="MFX_QM_STATE" opcode="0x7007" length="18" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_FQM_STATE" opcode="0x7008" length="34" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_DBK_OBJECT" opcode="0x7009" length="5" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_PAK_INSERT_OBJECT" opcode="0x7048" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_STITCH_OBJECT" opcode="0x704a" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFD_AVC_DPB_STATE" opcode="0x7126" length="11" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFD_AVC_SLICEADDR" opcode="0x7127" length="3" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFC_MPEG2_SLICEGROUP_STATE" opcode="0x7343" length="8" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFC_MPEG2_PAK_OBJECT" opcode="0x7349" length="9" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_JPEG_HUFF_TABLE_STATE" opcode="0x7702" length="53" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFD_JPEG_BSD_OBJECT" opcode="0x7728" length="6" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_AVC_WEIGHTOFFSET_STATE" amends="true" length="98"/>
  <instruction name="MFX_VC1_PRED_PIPE_STATE" amends="true" length="6"/>
  <instruction name="MFD_VC1_BSD_OBJECT" amends="true" length="5"/>
</genxml>
