<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: pixel shading, depth, stencil and blending commands, where they differ from gen11_pixel.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_pixel.xml">
    <exclude name="3DSTATE_CPS"/>
  </import>

  <instruction name="3DSTATE_CPS_POINTERS" opcode="0x7822" length="2" length_bits="16" engine="render" partial="true"/>
  <instruction name="3DSTATE_AMFS" opcode="0x786f" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_AMFS_TEXTURE_POINTERS" opcode="0x7872" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CONSTANT_TS_POINTER" opcode="0x7873" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DEPTH_BOUNDS" opcode="0x7871" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_STENCIL_BUFFER" opcode="0x7806" length="8" length_bits="8" engine="render" partial="true"/>
</genxml>
