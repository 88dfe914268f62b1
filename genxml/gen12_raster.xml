<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: clipping, setup and rasterisation commands, where they differ from gen11_raster.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_raster.xml"/>

  <instruction name="3DSTATE_SUBSLICE_HASH_TABLE" opcode="0x791f" length="14" length_bits="8" engine="render" partial="true"/>
</genxml>
