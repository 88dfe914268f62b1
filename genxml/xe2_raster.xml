<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: clipping, setup and rasterisation commands, where they differ from gen125_raster.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_raster.xml"/>

  <instruction name="3DSTATE_DRAWING_RECTANGLE_FAST" opcode="0x7800" length="4" length_bits="8" engine="render" partial="true"/>
</genxml>
