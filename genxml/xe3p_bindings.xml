<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3p: commands that give shader stages their constants, surfaces, samplers and URB space, where they differ from gen125_bindings.xml. -->
<genxml name="Xe3p" gen="35">
  <import name="gen125_bindings.xml"/>

  <instruction name="3DSTATE_URB_MEMORY" opcode="0x7901" length_bits="8" engine="render" partial="true"/>
</genxml>
