<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3p: pixel shading, depth, stencil and blending commands, where they differ from xe3_pixel.xml. -->
<genxml name="Xe3p" gen="35">
  <import name="xe3_pixel.xml"/>

  <instruction name="3DSTATE_BLEND_STATE_POINTERS_2" opcode="0x78a0" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CC_STATE_POINTERS_2" opcode="0x788e" length_bits="8" engine="render" partial="true"/>
</genxml>
