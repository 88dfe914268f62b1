<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3p: the task and mesh stages, where they differ from xe3_mesh.xml. -->
<genxml name="Xe3p" gen="35">
  <import name="xe3_mesh.xml"/>

  <instruction name="3DSTATE_MESH_SHADER_DATA_EXT" opcode="0x788a" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_TASK_SHADER_DATA_EXT" opcode="0x788b" length_bits="8" engine="render" partial="true"/>
</genxml>
