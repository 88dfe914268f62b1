<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: the task and mesh stages. -->
<genxml name="Gen12.5" gen="12.5">
  <instruction name="3DSTATE_TASK_CONTROL" opcode="0x787c" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_TASK_SHADER" opcode="0x787d" length="7" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_TASK_SHADER_DATA" opcode="0x787e" length="10" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_TASK_REDISTRIB" opcode="0x7879" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_MESH_CONTROL" opcode="0x7877" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_MESH_SHADER" opcode="0x787a" length="8" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_MESH_SHADER_DATA" opcode="0x787b" length="10" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_MESH_DISTRIB" opcode="0x7878" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CLIP_MESH" opcode="0x7881" length="2" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SBE_MESH" opcode="0x7882" length="2" length_bits="8" engine="render" partial="true"/>
</genxml>
