<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: the newest file of each topic. -->
<genxml name="Xe2" gen="20">
  <import name="xe2_enums.xml"/>
  <import name="xe2_mi.xml"/>
  <import name="xe2_pipeline.xml"/>
  <import name="xe2_vertex.xml"/>
  <import name="gen125_bindings.xml"/>
  <import name="xe2_geometry.xml"/>
  <import name="xe2_mesh.xml"/>
  <import name="xe2_raster.xml"/>
  <import name="xe2_pixel.xml"/>
  <import name="xe2_compute.xml"/>
  <import name="xe2_blitter.xml"/>
  <import name="xe2_state.xml"/>
  <import name="xe2_registers.xml"/>
  <import name="xe2_status.xml"/>
  <import name="gen125_rays.xml"/>
  <import name="xe2_video.xml"/>
</genxml>
