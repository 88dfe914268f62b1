<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: clipping, setup and rasterisation commands. -->
<genxml name="Gen9" gen="9">

  <!-- ==== Clipping and viewports ==== -->

  <instruction name="3DSTATE_CLIP" opcode="0x7812" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VIEWPORT_STATE_POINTERS_SF_CLIP" opcode="0x7821" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VIEWPORT_STATE_POINTERS_CC" opcode="0x7823" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SCISSOR_STATE_POINTERS" opcode="0x780f" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DRAWING_RECTANGLE" opcode="0x7900" length="4" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Setup and rasterisation ==== -->

  <instruction name="3DSTATE_SF" opcode="0x7813" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_RASTER" opcode="0x7850" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SBE" opcode="0x781f" length="6" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SBE_SWIZ" opcode="0x7851" length="11" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_AA_LINE_PARAMETERS" opcode="0x790a" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_LINE_STIPPLE" opcode="0x7908" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_POLY_STIPPLE_OFFSET" opcode="0x7906" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_POLY_STIPPLE_PATTERN" opcode="0x7907" length="33" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Multisampling ==== -->

  <instruction name="3DSTATE_MULTISAMPLE" opcode="0x780d" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SAMPLE_MASK" opcode="0x7818" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SAMPLE_PATTERN" opcode="0x791c" length="9" length_bits="8" engine="render" partial="true"/>
</genxml>
