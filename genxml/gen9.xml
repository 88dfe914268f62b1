<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: the newest file of each topic. -->
<genxml name="Gen9" gen="9">
  <import name="gen9_enums.xml"/>
  <import name="gen9_mi.xml"/>
  <import name="gen9_pipeline.xml"/>
  <import name="gen9_vertex.xml"/>
  <import name="gen9_bindings.xml"/>
  <import name="gen9_geometry.xml"/>
  <import name="gen9_raster.xml"/>
  <import name="gen9_pixel.xml"/>
  <import name="gen9_compute.xml"/>
  <import name="gen9_blitter.xml"/>
  <import name="gen9_state.xml"/>
  <import name="gen9_registers.xml"/>
  <import name="gen9_status.xml"/>
  <import name="gen9_video.xml"/>
</genxml>
