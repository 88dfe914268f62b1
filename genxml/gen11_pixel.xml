<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: pixel shading, depth, stencil and blending commands, where they differ from gen9_pixel.xml. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_pixel.xml"/>

  <instruction name="3DSTATE_CPS" opcode="0x7822" length="9" length_bits="8" engine="render" partial="true"/>
</genxml>
