<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: commands that give shader stages their constants, surfaces, samplers and URB space, where they differ from gen11_bindings.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_bindings.xml"/>

  <instruction name="3DSTATE_CONSTANT_ALL" opcode="0x786d" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_URB_ALLOC_VS" opcode="0x7858" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_URB_ALLOC_HS" opcode="0x7859" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_URB_ALLOC_DS" opcode="0x785a" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_URB_ALLOC_GS" opcode="0x785b" length="3" length_bits="8" engine="render" partial="true"/>
</genxml>
