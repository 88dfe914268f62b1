<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3p: clipping, setup and rasterisation commands, where they differ from xe2_raster.xml. -->
<genxml name="Xe3p" gen="35">
  <import name="xe2_raster.xml"/>

  <instruction name="3DSTATE_VIEWPORT_STATE_POINTERS_SF_CLIP_2" opcode="0x78a1" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_VIEWPORT_STATE_POINTERS_CC_2" opcode="0x788d" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SCISSOR_STATE_POINTERS_2" opcode="0x788f" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CUSTOM_SAMPLE_PATTERN" opcode="0x7802" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SLICE_TABLE_STATE_POINTER_2" opcode="0x79a0" length_bits="8" engine="render" partial="true"/>
</genxml>
