<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: commands common to the render and compute pipelines, where they differ from gen9_pipeline.xml. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_pipeline.xml">
    <exclude name="STATE_PREFETCH"/>
  </import>

  <instruction name="STATE_BASE_ADDRESS" opcode="0x6101" length="22" length_bits="8" engine="render" partial="true"/>
</genxml>
