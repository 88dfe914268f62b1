<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: compute and media pipeline commands, where they differ from gen9_compute.xml. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_compute.xml">
    <exclude name="MEDIA_POOL_STATE"/>
  </import>

  <instruction name="MEDIA_OBJECT" opcode="0x7100" length_bits="15" engine="render" partial="true"/>
  <instruction name="MEDIA_OBJECT_PRT" opcode="0x7102" length="16" length_bits="15" engine="render" partial="true"/>
  <instruction name="MEDIA_OBJECT_WALKER" opcode="0x7103" length_bits="15" engine="render" partial="true"/>
</genxml>
