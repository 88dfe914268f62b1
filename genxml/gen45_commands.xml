<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen4.5: all but the blitter commands, where they differ from gen4_commands.xml. -->
<genxml name="Gen4.5" gen="4.5">
  <import name="gen4_commands.xml"/>

  <instruction name="MI_UPDATE_GTT" opcode="0x1180" length_bits="6" partial="true"/>
  <instruction name="PIPELINE_SELECT" opcode="0x6904" length="1" engine="render" partial="true"/>
  <instruction name="3DSTATE_VF_STATISTICS" opcode="0x680b" length="1" engine="render" partial="true"/>

  <instruction name="3DPRIMITIVE" opcode="0x7b00" length="6" length_bits="8" engine="render">
    <field dword="0" bits="15:15" name="Vertex Access Type" type="VERTEX_ACCESS"/>
    <field dword="0" bits="14:10" name="Primitive Topology Type" type="3D_Prim_Topo_Type"/>
    <field dword="0" bits="9:9" name="Indirect Vertex Count" type="uint"/>
    <field dword="1" bits="31:0" name="Vertex Count Per Instance" type="uint"/>
    <field dword="2" bits="31:0" name="Start Vertex Location" type="uint"/>
    <field dword="3" bits="31:0" name="Instance Count" type="uint"/>
    <field dword="4" bits="31:0" name="Start Instance Location" type="uint"/>
    <field dword="5" bits="31:0" name="Base Vertex Location" type="int"/>
  </instruction>

  <instruction name="3DSTATE_SAMPLER_PALETTE_LOAD1" opcode="0x790c" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_AA_LINE_PARAMETERS" opcode="0x790a" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DEPTH_BUFFER" opcode="0x7905" length="6" length_bits="8" engine="render" partial="true"/>
  <instruction name="MEDIA_OBJECT_PRT" opcode="0x7102" length="16" length_bits="16" engine="render" partial="true"/>

  <instruction name="PIPE_CONTROL" amends="true">
    <field dword="0" bits="10:10" name="Texture Cache Flush Enable" type="bool"/>
  </instruction>
</genxml>
