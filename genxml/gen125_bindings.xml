<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: commands that give shader stages their constants, surfaces, samplers and URB space, where they differ from gen12_bindings.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_bindings.xml"/>

  <instruction name="3DSTATE_URB_ALLOC_TASK" opcode="0x7880" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_URB_ALLOC_MESH" opcode="0x787f" length="3" length_bits="8" engine="render" partial="true"/>
</genxml>
