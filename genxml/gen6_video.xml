<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen6: commands of the video codec and video enhancement engines. -->
<genxml name="Gen6" gen="6">
  <enum name="CODEC_DIRECTION">
    <value value="0" name="Decode"/>
    <value value="1" name="Encode"/>
  </enum>

  <instruction name="MFX_WAIT" opcode="0x6800" length="1" length_bits="6" bias="1" engine="video">
    <field dword="0" bits="8:8" name="MFX Sync Control Flag" type="uint"/>
  </instruction>

  <instruction name="MFX_PIPE_MODE_SELECT" opcode="0x7000" length="4" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="9:9" name="Post Deblocking Output Enable" type="bool"/>
    <field dword="1" bits="8:8" name="Pre Deblocking Output Enable" type="bool"/>
    <field dword="1" bits="4:4" name="Codec Select" type="CODEC_DIRECTION"/>
    <field dword="1" bits="1:0" name="Standard Select" type="uint">
      <value value="0" name="MPEG2"/>
      <value value="1" name="VC1"/>
      <value value="2" name="AVC"/>
    </field>
  </instruction>

  <!-- Width, height and pitch are each one less than the true value. -->
  <instruction name="MFX_SURFACE_STATE" opcode="0x7001" length="6" length_bits="12" engine="video" partial="true">
    <field dword="2" bits="31:19" name="Height" type="uint"/>
    <field dword="2" bits="18:6" name="Width" type="uint"/>
    <field dword="3" bits="19:3" name="Surface Pitch" type="uint"/>
  </instruction>

  <instruction name="MFX_PIPE_BUF_ADDR_STATE" opcode="0x7002" length="24" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="31:6" name="Pre Deblocking Destination - Address" type="address"/>
    <field dword="2" bits="31:6" name="Post Deblocking Destination - Address" type="address"/>
    <field dword="3" bits="31:6" name="Original Uncompressed Picture Source - Address" type="address"/>
  </instruction>

  <instruction name="MFX_IND_OBJ_BASE_ADDR_STATE" opcode="0x7003" length="11" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="31:12" name="MFX Indirect Bitstream Object - Address" type="address"/>
  </instruction>

  <instruction name="MFX_BSP_BUF_BASE_ADDR_STATE" opcode="0x7004" length="4" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_STATE_POINTER" opcode="0x7006" length="2" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFD_IT_OBJECT" opcode="0x7029" length_bits="12" engine="video" partial="true"/>

  <!-- The size is in macroblocks of 16 by 16 pixels, less one from Gen7. -->
  <instruction name="MFX_AVC_IMG_STATE" opcode="0x7100" length="13" length_bits="12" engine="video" partial="true">
    <field dword="2" bits="23:16" name="Frame Height" type="uint"/>
    <field dword="2" bits="7:0" name="Frame Width" type="uint"/>
  </instruction>

  <instruction name="MFX_AVC_QM_STATE" opcode="0x7101" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_AVC_DIRECTMODE_STATE" opcode="0x7102" length="69" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_AVC_SLICE_STATE" opcode="0x7103" length="10" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_AVC_REF_IDX_STATE" opcode="0x7104" length="10" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_AVC_WEIGHTOFFSET_STATE" opcode="0x7105" length="50" length_bits="12" engine="video" partial="true"/>

  <instruction name="MFD_AVC_BSD_OBJECT" opcode="0x7128" length="6" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="31:0" name="Indirect BSD Data Length" type="uint"/>
    <field dword="2" bits="28:0" name="Indirect BSD Data Start Address" type="offset"/>
  </instruction>

  <instruction name="MFC_AVC_FQM_STATE" opcode="0x7142" length="113" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFC_AVC_PAK_INSERT_OBJECT" opcode="0x7148" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFC_AVC_PAK_OBJECT" opcode="0x7149" length="11" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFC_STITCH_OBJECT" opcode="0x714a" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_VC1_PIC_STATE" opcode="0x7200" length="6" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_VC1_PRED_PIPE_STATE" opcode="0x7201" length="4" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_VC1_DIRECTMODE_STATE" opcode="0x7202" length="3" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFD_VC1_BSD_OBJECT" opcode="0x7228" length="4" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_MPEG2_PIC_STATE" opcode="0x7300" length="3" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_MPEG2_QM_STATE" opcode="0x7301" length="18" length_bits="12" engine="video" partial="true"/>

  <instruction name="MFD_MPEG2_BSD_OBJECT" opcode="0x7328" length="5" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="31:0" name="Indirect BSD Data Length" type="uint"/>
    <field dword="2" bits="28:0" name="Indirect BSD Data Start Address" type="offset"/>
  </instruction>
</genxml>
