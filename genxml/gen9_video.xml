<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: commands of the video codec and video enhancement engines, where they differ from gen8_video.xml. -->
<genxml name="Gen9" gen="9">
  <import name="gen8_video.xml"/>

  <instruction name="MFX_PIPE_MODE_SELECT" amends="true">
    <field dword="1" bits="13:13" name="VDEnc Mode" type="uint">
      <value value="0" name="MBEnc Mode"/>
      <value value="1" name="VDEnc Mode"/>
    </field>
  </instruction>

  <instruction name="MFX_PIPE_BUF_ADDR_STATE" amends="true" length="65"/>
  <instruction name="MFX_AVC_IMG_STATE" amends="true" length="21"/>
  <instruction name="MFX_VP8_ENCODER_CFG" opcode="0x7441" length="30" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFX_VP8_BSP_BUF_BASE_ADDR_STATE" opcode="0x7443" length="32" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFC_JPEG_HUFF_TABLE_STATE" opcode="0x7743" length="176" length_bits="12" engine="video" partial="true"/>
  <instruction name="MFC_JPEG_SCAN_OBJECT" opcode="0x7749" length="3" length_bits="12" engine="video" partial="true"/>

  <instruction name="VD_PIPELINE_FLUSH" opcode="0x7780" length="2" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="19:19" name="MFX Pipeline Command Flush" type="bool"/>
    <field dword="1" bits="17:17" name="VD-ENC Pipeline Command Flush" type="bool"/>
    <field dword="1" bits="16:16" name="HEVC Pipeline Command Flush" type="bool"/>
    <field dword="1" bits="4:4" name="VD Command/Message Parser Done" type="bool"/>
    <field dword="1" bits="3:3" name="MFX Pipeline Done" type="bool"/>
    <field dword="1" bits="1:1" name="VD-ENC Pipeline Done" type="bool"/>
    <field dword="1" bits="0:0" name="HEVC Pipeline Done" type="bool"/>
  </instruction>

  <enum name="CODEC_SURFACE_FORMAT">
    <value value="0" name="YUY2"/>
    <value value="1" name="RGB_8"/>
    <value value="2" name="AYUV4444"/>
    <value value="3" name="P010Variant"/>
    <value value="4" name="PLANAR_420_8"/>
    <value value="5" name="YCRCB_SwapY"/>
    <value value="6" name="YCRCB_SwapUV"/>
    <value value="7" name="YCRCB_SwapUVY"/>
    <value value="8" name="Y216/Y210"/>
    <value value="9" name="RGB_10"/>
    <value value="10" name="Y410"/>
    <value value="11" name="NV21 Planar_420_8"/>
    <value value="12" name="Y416"/>
    <value value="13" name="P010"/>
    <value value="14" name="P016"/>
    <value value="17" name="Y216Variant"/>
    <value value="18" name="Y416Variant"/>
    <value value="19" name="YUY2Variant"/>
    <value value="20" name="AYUV4444Variant"/>
  </enum>

  <instruction name="HCP_PIPE_MODE_SELECT" opcode="0x7380" length="6" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="7:5" name="Codec Standard Select" type="uint">
      <value value="0" name="HEVC"/>
      <value value="1" name="VP9"/>
    </field>
    <field dword="1" bits="0:0" name="Codec Select" type="CODEC_DIRECTION"/>
  </instruction>

  <instruction name="HCP_SURFACE_STATE" opcode="0x7381" length="3" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="31:28" name="Surface ID" type="uint">
      <value value="0" name="Current Decoded Picture"/>
      <value value="1" name="Source Input Picture"/>
      <value value="2" name="Prev Reference Picture"/>
      <value value="3" name="Golden Reference Picture"/>
      <value value="4" name="AltRef Reference Picture"/>
      <value value="5" name="Reference Picture"/>
    </field>
    <field dword="1" bits="16:0" name="Surface Pitch" type="uint"/>
    <field dword="2" bits="31:28" name="Surface Format" type="CODEC_SURFACE_FORMAT"/>
    <field dword="2" bits="14:0" name="Y Offset for U(Cb)" type="uint"/>
  </instruction>

  <instruction name="HCP_PIPE_BUF_ADDR_STATE" opcode="0x7382" length="104" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="63:0" name="Decoded Picture - Address" type="address"/>
    <group dword="37" count="8" size="64">
      <field dword="0" bits="63:0" name="Reference Picture - Address" type="address"/>
    </group>
    <field dword="54" bits="63:0" name="Original Uncompressed Picture Source - Address" type="address"/>
  </instruction>

  <instruction name="HCP_IND_OBJ_BASE_ADDR_STATE" opcode="0x7383" length="14" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="63:0" name="HCP Indirect Bitstream Object - Base Address" type="address"/>
    <field dword="9" bits="63:0" name="HCP PAK-BSE Object - Base Address" type="address"/>
  </instruction>

  <!-- The size counts the smallest coding blocks, less one. -->
  <instruction name="HCP_PIC_STATE" opcode="0x7390" length="32" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="25:16" name="Frame Height In Minimum Coding Block Size" type="uint"/>
    <field dword="1" bits="9:0" name="Frame Width In Minimum Coding Block Size" type="uint"/>
    <field dword="2" bits="1:0" name="Min CU Size" type="uint">
      <value value="0" name="8x8"/>
      <value value="1" name="16x16"/>
      <value value="2" name="32x32"/>
      <value value="3" name="64x64"/>
    </field>
  </instruction>

  <!-- The size is in pixels, less one. -->
  <instruction name="HCP_VP9_PIC_STATE" opcode="0x73b0" length="12" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="29:16" name="Frame Height" type="uint"/>
    <field dword="1" bits="13:0" name="Frame Width" type="uint"/>
  </instruction>

  <instruction name="HCP_BSD_OBJECT" opcode="0x73a0" length="3" length_bits="12" engine="video">
    <field dword="1" bits="31:0" name="Indirect BSD Data Length" type="uint"/>
    <field dword="2" bits="28:0" name="Indirect BSD Data Start Address" type="offset"/>
  </instruction>

  <instruction name="HCP_QM_STATE" opcode="0x7384" length="18" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_FQM_STATE" opcode="0x7385" length="34" length_bits="12" engine="video" partial="true"/>
  <instruction name="HEVC_VP9_RDOQ_STATE" opcode="0x7388" length="130" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_TILE_STATE" opcode="0x7391" length="13" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_REF_IDX_STATE" opcode="0x7392" length="18" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_WEIGHTOFFSET_STATE" opcode="0x7393" length="34" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_SLICE_STATE" opcode="0x7394" length="11" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_PAK_OBJECT" opcode="0x73a1" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_PAK_INSERT_OBJECT" opcode="0x73a2" length_bits="12" engine="video" partial="true"/>
  <instruction name="HCP_VP9_SEGMENT_STATE" opcode="0x73b2" length="7" length_bits="12" engine="video" partial="true"/>
  <instruction name="HUC_PIPE_MODE_SELECT" opcode="0x7580" length="3" length_bits="12" engine="video" partial="true"/>
  <instruction name="HUC_IMEM_STATE" opcode="0x7581" length="5" length_bits="12" engine="video" partial="true"/>
  <instruction name="HUC_DMEM_STATE" opcode="0x7582" length="6" length_bits="12" engine="video" partial="true"/>
  <instruction name="HUC_CFG_STATE" opcode="0x7583" length="2" length_bits="12" engine="video" partial="true"/>
  <instruction name="HUC_VIRTUAL_ADDR_STATE" opcode="0x7584" length="49" length_bits="12" engine="video" partial="true"/>
  <instruction name="HUC_IND_OBJ_BASE_ADDR_STATE" opcode="0x7585" length="11" length_bits="12" engine="video" partial="true"/>
  <instruction name="HUC_STREAM_OBJECT" opcode="0x75a0" length="5" length_bits="12" engine="video" partial="true"/>
  <instruction name="HUC_START" opcode="0x75a1" length="2" length_bits="12" engine="video" partial="true"/>

  <instruction name="VDENC_PIPE_MODE_SELECT" opcode="0x7080" length="2" length_bits="12" engine="video" partial="true">
    <field dword="1" bits="3:0" name="Standard Select" type="uint">
      <value value="0" name="HEVC"/>
      <value value="1" name="VP9"/>
      <value value="2" name="AVC"/>
      <value value="3" name="AV1"/>
    </field>
  </instruction>

  <!-- Width, height and pitch are each one less than the true value. -->
  <instruction name="VDENC_SRC_SURFACE_STATE" opcode="0x7081" length="6" length_bits="12" engine="video" partial="true">
    <field dword="2" bits="31:18" name="Height" type="uint"/>
    <field dword="2" bits="17:4" name="Width" type="uint"/>
    <field dword="3" bits="19:3" name="Surface Pitch" type="uint"/>
  </instruction>

  <instruction name="VDENC_PIPE_BUF_ADDR_STATE" opcode="0x7084" length="37" length_bits="12" engine="video" partial="true">
    <field dword="10" bits="63:0" name="Original Uncompressed Picture - Address" type="address"/>
  </instruction>

  <instruction name="VDENC_REF_SURFACE_STATE" opcode="0x7082" length="6" length_bits="12" engine="video" partial="true"/>
  <instruction name="VDENC_DS_REF_SURFACE_STATE" opcode="0x7083" length="6" length_bits="12" engine="video" partial="true"/>
  <instruction name="VDENC_IMG_STATE" opcode="0x7085" length="35" length_bits="12" engine="video" partial="true"/>
  <instruction name="VDENC_CONST_QPT_STATE" opcode="0x7086" length="61" length_bits="12" engine="video" partial="true"/>
  <instruction name="VDENC_WALKER_STATE" opcode="0x7087" length="4" length_bits="12" engine="video" partial="true"/>
  <instruction name="VDENC_WEIGHTSOFFSETS_STATE" opcode="0x7088" length="3" length_bits="12" engine="video" partial="true"/>
  <instruction name="VEBOX_SURFACE_STATE" amends="true" length="9"/>
  <instruction name="VEBOX_STATE" amends="true" length="16"/>
  <instruction name="VEB_DI_IECP" amends="true" length="24"/>
  <instruction name="VEBOX_TILING_CONVERT" opcode="0x7401" length="5" length_bits="12" engine="video_enhance" partial="true"/>

  <!-- Each size is one less than the true value. -->
  <instruction name="SFC_STATE" opcode="0x7501" length="34" length_bits="12" engine="video|video_enhance" partial="true">
    <field dword="2" bits="27:16" name="Input Frame Resolution Height" type="uint"/>
    <field dword="2" bits="11:0" name="Input Frame Resolution Width" type="uint"/>
    <field dword="7" bits="27:16" name="Output Frame Height" type="uint"/>
    <field dword="7" bits="11:0" name="Output Frame Width" type="uint"/>
    <field dword="17" bits="47:12" name="Output Frame Surface Base Address" type="address"/>
  </instruction>

  <instruction name="SFC_LOCK" opcode="0x7500" length="2" length_bits="12" engine="video|video_enhance" partial="true"/>
  <instruction name="SFC_AVS_STATE" opcode="0x7502" length="3" length_bits="12" engine="video|video_enhance" partial="true"/>
  <instruction name="SFC_IEF_STATE" opcode="0x7503" length="24" length_bits="12" engine="video|video_enhance" partial="true"/>
  <instruction name="SFC_FRAME_START" opcode="0x7504" length="2" length_bits="12" engine="video|video_enhance" partial="true"/>
  <instruction name="SFC_AVS_LUMA_COEFF_TABLE" opcode="0x7505" length="129" length_bits="12" engine="video|video_enhance" partial="true"/>
  <instruction name="SFC_AVS_CHROMA_COEFF_TABLE" opcode="0x7506" length="65" length_bits="12" engine="video|video_enhance" partial="true"/>
</genxml>
