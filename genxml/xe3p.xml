<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3p: the newest file of each topic. -->
<genxml name="Xe3p" gen="35">
  <import name="xe2_enums.xml"/>
  <import name="xe3p_mi.xml"/>
  <import name="xe3p_pipeline.xml"/>
  <import name="xe2_vertex.xml"/>
  <import name="xe3p_bindings.xml"/>
  <import name="xe3_geometry.xml"/>
  <import name="xe3p_mesh.xml"/>
  <import name="xe3p_raster.xml"/>
  <import name="xe3p_pixel.xml"/>
  <import name="xe3p_compute.xml"/>
  <import name="xe2_blitter.xml"/>
  <import name="xe3_state.xml"/>
  <import name="xe2_registers.xml"/>
  <import name="xe2_status.xml"/>
  <import name="xe3_rays.xml"/>
  <import name="xe3p_video.xml"/>
</genxml>
