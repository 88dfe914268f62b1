<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: the newest file of each topic. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen125_enums.xml"/>
  <import name="gen125_mi.xml"/>
  <import name="gen125_pipeline.xml"/>
  <import name="gen125_vertex.xml"/>
  <import name="gen125_bindings.xml"/>
  <import name="gen125_geometry.xml"/>
  <import name="gen125_mesh.xml"/>
  <import name="gen125_raster.xml"/>
  <import name="gen125_pixel.xml"/>
  <import name="gen125_compute.xml"/>
  <import name="gen125_blitter.xml"/>
  <import name="gen125_state.xml"/>
  <import name="gen125_registers.xml"/>
  <import name="gen125_status.xml"/>
  <import name="gen125_rays.xml"/>
  <import name="gen125_video.xml"/>
</genxml>
