<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3p: compute and media pipeline commands, where they differ from xe3_compute.xml. -->
<genxml name="Xe3p" gen="35">
  <import name="xe3_compute.xml"/>

  <instruction name="COMPUTE_WALKER_2" opcode="0x7220" opcode_mask="0xfffc" length="64" length_bits="8" engine="render|compute" partial="true"/>
</genxml>
