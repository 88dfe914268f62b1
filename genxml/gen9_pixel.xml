<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: pixel shading, depth, stencil and blending commands. -->
<genxml name="Gen9" gen="9">

  <!-- ==== Pixel shading ==== -->

  <instruction name="3DSTATE_WM" opcode="0x7814" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_WM_CHROMAKEY" opcode="0x784c" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_PS" opcode="0x7820" length="12" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_PS_EXTRA" opcode="0x784f" length="2" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Depth and stencil ==== -->

  <instruction name="3DSTATE_WM_DEPTH_STENCIL" opcode="0x784e" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DEPTH_BUFFER" opcode="0x7805" length="8" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_HIER_DEPTH_BUFFER" opcode="0x7807" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_STENCIL_BUFFER" opcode="0x7806" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CLEAR_PARAMS" opcode="0x7804" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_WM_HZ_OP" opcode="0x7852" length="5" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Blending ==== -->

  <instruction name="3DSTATE_PS_BLEND" opcode="0x784d" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_BLEND_STATE_POINTERS" opcode="0x7824" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CC_STATE_POINTERS" opcode="0x780e" length="2" length_bits="8" engine="render" partial="true"/>
</genxml>
