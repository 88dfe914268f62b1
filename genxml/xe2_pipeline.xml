<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: commands common to the render and compute pipelines, where they differ from gen125_pipeline.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_pipeline.xml"/>

  <instruction name="RESOURCE_BARRIER" opcode="0xac00" opcode_mask="0xfc00" length="5" length_bits="8" engine="render|compute" partial="true"/>
</genxml>
