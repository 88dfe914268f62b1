<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: commands common to the render and compute pipelines. -->
<genxml name="Gen9" gen="9">

  <!-- ==== Pipeline selection and base addresses ==== -->

  <instruction name="PIPELINE_SELECT" opcode="0x6904" length="1" engine="render" partial="true"/>
  <instruction name="STATE_BASE_ADDRESS" opcode="0x6101" length="19" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_BINDING_TABLE_POOL_ALLOC" opcode="0x7919" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="STATE_SIP" opcode="0x6102" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="STATE_PREFETCH" opcode="0x6003" length="2" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Barriers ==== -->

  <instruction name="PIPE_CONTROL" opcode="0x7a00" length="6" length_bits="8" engine="render" partial="true"/>
</genxml>
