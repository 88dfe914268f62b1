<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: pixel shading, depth, stencil and blending commands, where they differ from gen12_pixel.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_pixel.xml"/>

  <instruction name="3DSTATE_CPSIZE_CONTROL_BUFFER" opcode="0x7883" length="8" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DEPTH_BUFFER" opcode="0x7805" length="10" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_WM_HZ_OP" opcode="0x7852" length="6" length_bits="8" engine="render" partial="true"/>
</genxml>
