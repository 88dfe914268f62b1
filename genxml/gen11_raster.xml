<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: clipping, setup and rasterisation commands, where they differ from gen9_raster.xml. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_raster.xml"/>

  <instruction name="3DSTATE_3D_MODE" opcode="0x791e" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SLICE_TABLE_STATE_POINTERS" opcode="0x7920" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_PTBR_TILE_PASS_INFO" opcode="0x7922" length_bits="8" engine="render" partial="true"/>
</genxml>
