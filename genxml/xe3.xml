<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3: the newest file of each topic. -->
<genxml name="Xe3" gen="30">
  <import name="xe2_enums.xml"/>
  <import name="xe2_mi.xml"/>
  <import name="xe3_pipeline.xml"/>
  <import name="xe2_vertex.xml"/>
  <import name="gen125_bindings.xml"/>
  <import name="xe3_geometry.xml"/>
  <import name="xe3_mesh.xml"/>
  <import name="xe2_raster.xml"/>
  <import name="xe3_pixel.xml"/>
  <import name="xe3_compute.xml"/>
  <import name="xe2_blitter.xml"/>
  <import name="xe3_state.xml"/>
  <import name="xe2_registers.xml"/>
  <import name="xe2_status.xml"/>
  <import name="xe3_rays.xml"/>
  <import name="xe3_video.xml"/>
</genxml>
