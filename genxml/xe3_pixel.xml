<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3: pixel shading, depth, stencil and blending commands, where they differ from xe2_pixel.xml. -->
<genxml name="Xe3" gen="30">
  <import name="xe2_pixel.xml">
    <exclude name="3DSTATE_CPS_POINTERS"/>
  </import>

  <instruction name="3DSTATE_COARSE_PIXEL" opcode="0x7889" length="2" length_bits="16" engine="render" partial="true"/>
</genxml>
