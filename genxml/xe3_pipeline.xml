<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3: commands common to the render and compute pipelines, where they differ from xe2_pipeline.xml. -->
<genxml name="Xe3" gen="30">
  <import name="xe2_pipeline.xml"/>

  <instruction name="3DSTATE_BTD" amends="true">
    <field dword="1" bits="30:30" name="RT Mem Structures 64b Mode Enable" type="bool"/>
  </instruction>
</genxml>
