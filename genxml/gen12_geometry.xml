<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: the stages from vertex shading to stream output, where they differ from gen9_geometry.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen9_geometry.xml"/>

  <instruction name="3DSTATE_PRIMITIVE_REPLICATION" opcode="0x786c" length="6" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SO_BUFFER_INDEX_0" opcode="0x7860" length="8" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SO_BUFFER_INDEX_1" opcode="0x7861" length="8" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SO_BUFFER_INDEX_2" opcode="0x7862" length="8" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SO_BUFFER_INDEX_3" opcode="0x7863" length="8" length_bits="8" engine="render" partial="true"/>
</genxml>
