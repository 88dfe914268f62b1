<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: pixel shading, depth, stencil and blending commands, where they differ from gen125_pixel.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_pixel.xml">
    <exclude name="3DSTATE_CLEAR_PARAMS"/>
  </import>

  <instruction name="3DSTATE_DEPTH_BUFFER" opcode="0x7805" length="8" length_bits="8" engine="render" partial="true"/>
</genxml>
