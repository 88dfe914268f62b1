<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: commands common to the render and compute pipelines, where they differ from gen11_pipeline.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_pipeline.xml"/>

  <instruction name="PIPELINE_SELECT" opcode="0x6904" length="1" engine="render|compute" partial="true"/>
  <instruction name="STATE_BASE_ADDRESS" opcode="0x6101" length="22" length_bits="8" engine="render|compute" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_POOL_ALLOC" opcode="0x7919" length="4" length_bits="8" engine="render|compute" partial="true"/>
  <instruction name="STATE_SIP" opcode="0x6102" length="3" length_bits="8" engine="render|compute" partial="true"/>
  <instruction name="PIPE_CONTROL" opcode="0x7a00" length="6" length_bits="8" engine="render|compute" partial="true"/>
</genxml>
