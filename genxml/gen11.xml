<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: the newest file of each topic. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_enums.xml"/>
  <import name="gen11_mi.xml"/>
  <import name="gen11_pipeline.xml"/>
  <import name="gen11_vertex.xml"/>
  <import name="gen11_bindings.xml"/>
  <import name="gen11_geometry.xml"/>
  <import name="gen11_raster.xml"/>
  <import name="gen11_pixel.xml"/>
  <import name="gen11_compute.xml"/>
  <import name="gen9_blitter.xml"/>
  <import name="gen11_state.xml"/>
  <import name="gen11_registers.xml"/>
  <import name="gen11_status.xml"/>
  <import name="gen11_video.xml"/>
</genxml>
