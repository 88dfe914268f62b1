<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: the newest file of each topic. -->
<genxml name="Gen12" gen="12">
  <import name="gen9_enums.xml"/>
  <import name="gen12_mi.xml"/>
  <import name="gen12_pipeline.xml"/>
  <import name="gen12_vertex.xml"/>
  <import name="gen12_bindings.xml"/>
  <import name="gen12_geometry.xml"/>
  <import name="gen12_raster.xml"/>
  <import name="gen12_pixel.xml"/>
  <import name="gen12_compute.xml"/>
  <import name="gen12_blitter.xml"/>
  <import name="gen12_state.xml"/>
  <import name="gen12_registers.xml"/>
  <import name="gen12_status.xml"/>
  <import name="gen12_video.xml"/>
</genxml>
