<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: the task and mesh stages, where they differ from gen125_mesh.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_mesh.xml"/>

  <instruction name="3DSTATE_MESH_CONTROL" opcode="0x7877" length="3" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="MeshShader Enable" type="uint"/>
    <field dword="1" bits="30:30" name="Statistics Enable" type="bool"/>
    <field dword="1" bits="29:29" name="Fused EU Dispatch" type="bool"/>
    <field dword="1" bits="28:28" name="Thread Dispatch Priority" type="uint">
      <value value="1" name="High"/>
    </field>
    <field dword="1" bits="8:0" name="Maximum Number of ThreadGroups" type="uint"/>
    <field dword="2" bits="31:10" name="Scratch Space Buffer" type="uint"/>
    <field dword="1" bits="27:27" name="VP and RTA Index Autostrip Enable" type="bool"/>
  </instruction>
</genxml>
