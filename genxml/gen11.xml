<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: the newest file of each topic. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_enums.xml"/>
  <import name="gen11_mi.xml"/>
  <import name="gen11_pipeline.xml"/>
  <import name="gen11_vertex.xml"/>
  <import name="gen11_bindings.xml"/>
  <import name="gen9_geometry.xml"/>
  <import name="gen11_raster.xml"/>
  <import name="gen11_pixel.xml"/>
  <import name="gen11_compute.xml"/>
  <import name="gen9_blitter.xml"/>
</genxml>
