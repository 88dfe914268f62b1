<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: commands of the video codec and video enhancement engines, where they differ from gen125_video.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_video.xml"/>

  <instruction name="VVCP_PIPE_MODE_SELECT" opcode="0x73c0" length="6" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="7:5" name="Codec Standard Select" type="uint">
      <value value="3" name="VVC"/>
    </field>
    <field dword="1" bits="0:0" name="Codec Select" type="CODEC_DIRECTION"/>
  </instruction>

  <instruction name="VVCP_SURFACE_STATE" opcode="0x73c1" length="5" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="31:27" name="Surface ID" type="uint"/>
    <field dword="1" bits="16:0" name="Surface Pitch Minus 1" type="uint"/>
    <field dword="2" bits="31:27" name="Surface Format" type="CODEC_SURFACE_FORMAT"/>
    <field dword="2" bits="14:0" name="Y Offset for UCb" type="uint"/>
  </instruction>

  <instruction name="VVCP_PIPE_BUF_ADDR_STATE" opcode="0x73c2" length="184" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="63:0" name="Decoded Picture - Address" type="address"/>
  </instruction>

  <instruction name="VVCP_PIC_STATE" opcode="0x73d0" length="33" length_bits="12" engine="video" partial="true">
    <field dword="9" bits="31:16" name="Picture Height In Luma Samples" type="uint"/>
    <field dword="9" bits="15:0" name="Picture Width In Luma Samples" type="uint"/>
  </instruction>

  <instruction name="VVCP_IND_OBJ_BASE_ADDR_STATE" opcode="0x73c3" length="4" length_bits="12" engine="video" partial="true"/>
  <instruction name="VVCP_DPB_STATE" opcode="0x73c4" length="91" length_bits="12" engine="video" partial="true"/>
  <instruction name="VVCP_VD_CONTROL_STATE" opcode="0x73ca" length="3" length_bits="12" engine="video" partial="true"/>
  <instruction name="VVCP_MEM_DATA_ACCESS" opcode="0x73cf" length="6" length_bits="12" engine="video" partial="true"/>
  <instruction name="VVCP_REF_IDX_STATE" opcode="0x73d2" length="17" length_bits="12" engine="video" partial="true"/>
  <instruction name="VVCP_WEIGHTOFFSET_STATE" opcode="0x73d3" length="48" length_bits="12" engine="video" partial="true"/>
  <instruction name="VVCP_SLICE_STATE" opcode="0x73d4" length="48" length_bits="12" engine="video" partial="true"/>
  <instruction name="VVCP_TILE_CODING" opcode="0x73d5" length="5" length_bits="12" engine="video" partial="true"/>
  <instruction name="VVCP_BSD_OBJECT" opcode="0x73e0" length="3" length_bits="12" engine="video" partial="true"/>
  <instruction name="AQM_SURFACE_STATE" opcode="0x7281" length="5" length_bits="12" engine="video" partial="true"/>
  <instruction name="AQM_PIPE_BUF_ADDR_STATE" opcode="0x7282" length="49" length_bits="12" engine="video" partial="true"/>
  <instruction name="AQM_PIC_STATE" opcode="0x7283" length="19" length_bits="12" engine="video" partial="true"/>
  <instruction name="AQM_FRAME_START" opcode="0x7284" length="2" length_bits="12" engine="video" partial="true"/>
  <instruction name="AQM_VD_CONTROL_STATE" opcode="0x7285" length="3" length_bits="12" engine="video" partial="true"/>
  <instruction name="AQM_SLICE_STATE" opcode="0x7288" length="3" length_bits="12" engine="video" partial="true"/>
  <instruction name="AQM_TILE_CODING" opcode="0x7295" length="5" length_bits="12" engine="video" partial="true"/>
  <instruction name="AVP_PIPE_BUF_ADDR_STATE" amends="true" length="215"/>
  <instruction name="VDENC_CMD1" amends="true" length="39"/>
  <instruction name="VEBOX_STATE" amends="true" length="23"/>
</genxml>
