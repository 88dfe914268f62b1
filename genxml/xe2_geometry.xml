<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: the stages from vertex shading to stream output, where they differ from gen12_geometry.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen12_geometry.xml"/>

  <instruction name="3DSTATE_HS" opcode="0x781b" length="8" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_TE" opcode="0x781c" length="5" length_bits="8" engine="render" partial="true"/>
</genxml>
