<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: vertex fetch and draw commands, where they differ from gen125_vertex.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_vertex.xml"/>

  <instruction name="STATE_BYTE_STRIDE" opcode="0x6005" length="2" length_bits="8" engine="render">
    <field dword="0" bits="8:8" name="Byte Stride Enable" type="bool"/>
    <field dword="1" bits="31:2" name="Byte Stride" type="uint"/>
  </instruction>
</genxml>
