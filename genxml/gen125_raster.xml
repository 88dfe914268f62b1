<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: clipping, setup and rasterisation commands, where they differ from gen12_raster.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_raster.xml"/>

  <instruction name="3DSTATE_3D_MODE" opcode="0x791e" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_TBIMR_TILE_PASS_INFO" opcode="0x786e" length="4" length_bits="8" engine="render" partial="true"/>
</genxml>
