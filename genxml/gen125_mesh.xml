<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: the task and mesh stages. -->
<genxml name="Gen12.5" gen="12.5">

  <instruction name="3DSTATE_TASK_CONTROL" opcode="0x787c" length="3" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="TaskShader Enable" type="uint"/>
    <field dword="1" bits="30:30" name="Statistics Enable" type="bool"/>
    <field dword="1" bits="29:29" name="Fused EU Dispatch" type="bool"/>
    <field dword="1" bits="28:28" name="Thread Dispatch Priority" type="uint">
      <value value="1" name="High"/>
    </field>
    <field dword="1" bits="8:0" name="Maximum Number of ThreadGroups" type="uint"/>
    <field dword="2" bits="31:10" name="Scratch Space Buffer" type="uint"/>
  </instruction>

  <!-- Task and mesh shaders run in thread groups, as compute shaders do. Local X Maximum is the group's size less
       one. -->
  <instruction name="3DSTATE_TASK_SHADER" opcode="0x787d" length="7" length_bits="8" engine="render">
    <field dword="1" bits="63:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="3" bits="19:19" name="Denorm Mode" type="DENORM_MODE"/>
    <field dword="3" bits="18:18" name="Single Program Flow" type="uint"/>
    <field dword="3" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="3" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="3" bits="11:11" name="Mask Stack Exception Enable" type="bool"/>
    <field dword="3" bits="10:10" name="Software Exception Enable" type="bool"/>
    <field dword="3" bits="9:0" name="Local X Maximum" type="uint"/>
    <field dword="4" bits="30:28" name="Number of Barriers" type="uint"/>
    <field dword="4" bits="27:24" name="Preferred SLM Allocation Size" type="uint"/>
    <field dword="4" bits="23:22" name="Rounding Mode" type="ROUNDING_MODE"/>
    <field dword="4" bits="21:21" name="Barrier Enable" type="bool"/>
    <field dword="4" bits="20:16" name="Shared Local Memory Size" type="uint"/>
    <field dword="4" bits="9:0" name="Number of Threads in GPGPU Thread Group" type="uint"/>
    <field dword="5" bits="31:30" name="SIMD Size" type="SIMD_WIDTH"/>
    <field dword="5" bits="29:28" name="Message SIMD" type="SIMD_WIDTH"/>
    <field dword="5" bits="22:22" name="XP0 Required" type="uint"/>
    <field dword="5" bits="21:21" name="Accesses UAV" type="bool"/>
    <field dword="5" bits="20:20" name="Systolic Mode Enable" type="bool"/>
    <field dword="5" bits="19:19" name="Emit Inline Parameter" type="bool"/>
    <field dword="5" bits="18:18" name="Emit Local ID X" type="bool"/>
    <field dword="5" bits="17:17" name="L3 Prefetch Disable" type="bool"/>
    <field dword="5" bits="16:0" name="Indirect Data Length" type="uint"/>
    <field dword="6" bits="31:0" name="Execution Mask" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_TASK_SHADER_DATA" opcode="0x787e" length="10" length_bits="8" engine="render">
    <field dword="1" bits="31:6" name="Indirect Data Start Address" type="offset"/>
    <group dword="2" count="8" size="32">
      <field dword="0" bits="31:0" name="Inline Data" type="uint"/>
    </group>
  </instruction>

  <instruction name="3DSTATE_TASK_REDISTRIB" opcode="0x7879" length="2" length_bits="8" engine="render">
    <field dword="1" bits="17:16" name="Local BOT Accumulator Threshold" type="uint">
      <value value="0" name="MULTIPLIER_0"/>
      <value value="1" name="MULTIPLIER_1"/>
      <value value="2" name="MULTIPLIER_2"/>
      <value value="3" name="MULTIPLIER_4"/>
    </field>
    <field dword="1" bits="12:10" name="Small TaskThreshold" type="uint"/>
    <field dword="1" bits="7:4" name="Target Mesh Batch Size" type="uint"/>
    <field dword="1" bits="3:2" name="Task Redistribution Level" type="uint">
      <value value="0" name="TASKREDISTRIB_TASK"/>
      <value value="1" name="TASKREDISTRIB_BOM"/>
    </field>
    <field dword="1" bits="1:0" name="Task Redistribution Mode" type="uint">
      <value value="0" name="TASKREDISTRIB_OFF"/>
      <value value="1" name="TASKREDISTRIB_RR_STRICT"/>
      <value value="2" name="TASKREDISTRIB_RR_FREE"/>
    </field>
  </instruction>

  <instruction name="3DSTATE_MESH_CONTROL" opcode="0x7877" length="3" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="MeshShader Enable" type="uint"/>
    <field dword="1" bits="30:30" name="Statistics Enable" type="bool"/>
    <field dword="1" bits="29:29" name="Fused EU Dispatch" type="bool"/>
    <field dword="1" bits="28:28" name="Thread Dispatch Priority" type="uint">
      <value value="1" name="High"/>
    </field>
    <field dword="1" bits="8:0" name="Maximum Number of ThreadGroups" type="uint"/>
    <field dword="2" bits="31:10" name="Scratch Space Buffer" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_MESH_SHADER" opcode="0x787a" length="8" length_bits="8" engine="render">
    <field dword="1" bits="63:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="3" bits="19:19" name="Denorm Mode" type="DENORM_MODE"/>
    <field dword="3" bits="18:18" name="Single Program Flow" type="uint"/>
    <field dword="3" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="3" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="3" bits="11:11" name="Mask Stack Exception Enable" type="bool"/>
    <field dword="3" bits="10:10" name="Software Exception Enable" type="bool"/>
    <field dword="3" bits="9:0" name="Local X Maximum" type="uint"/>
    <field dword="4" bits="30:28" name="Number of Barriers" type="uint"/>
    <field dword="4" bits="27:24" name="Preferred SLM Allocation Size" type="PREF_SLM_ALLOCATION_SIZE"/>
    <field dword="4" bits="23:22" name="Rounding Mode" type="ROUNDING_MODE"/>
    <field dword="4" bits="21:21" name="Barrier Enable" type="bool"/>
    <field dword="4" bits="20:16" name="Shared Local Memory Size" type="uint"/>
    <field dword="4" bits="9:0" name="Number of Threads in GPGPU Thread Group" type="uint"/>
    <field dword="5" bits="31:30" name="SIMD Size" type="SIMD_WIDTH"/>
    <field dword="5" bits="29:28" name="Message SIMD" type="SIMD_WIDTH"/>
    <field dword="5" bits="22:22" name="XP0 Required" type="uint"/>
    <field dword="5" bits="21:21" name="Accesses UAV" type="bool"/>
    <field dword="5" bits="20:20" name="Systolic Mode Enable" type="bool"/>
    <field dword="5" bits="19:19" name="Emit Inline Parameter" type="bool"/>
    <field dword="5" bits="18:18" name="Emit Local ID X" type="bool"/>
    <field dword="5" bits="17:17" name="L3 Prefetch Disable" type="bool"/>
    <field dword="5" bits="16:0" name="Indirect Data Length" type="uint"/>
    <field dword="6" bits="31:0" name="Execution Mask" type="uint"/>
    <field dword="7" bits="31:31" name="Per-Primitive Data Present" type="uint"/>
    <field dword="7" bits="29:28" name="Output Topology" type="uint">
      <value value="0" name="POINT"/>
      <value value="1" name="LINE"/>
      <value value="2" name="TRI"/>
    </field>
    <field dword="7" bits="27:25" name="Index Format" type="uint">
      <value value="0" name="U888X"/>
      <value value="1" name="U101010X"/>
      <value value="3" name="U32"/>
      <value value="4" name="U8"/>
      <value value="5" name="U16"/>
    </field>
    <field dword="7" bits="24:20" name="Per-Vertex Data Pitch" type="uint"/>
    <field dword="7" bits="16:12" name="Per-Primitive Data Pitch" type="uint"/>
    <field dword="7" bits="9:0" name="Maximum Primitive Count" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_MESH_SHADER_DATA" opcode="0x787b" length="10" length_bits="8" engine="render">
    <field dword="1" bits="31:6" name="Indirect Data Start Address" type="offset"/>
    <group dword="2" count="8" size="32">
      <field dword="0" bits="31:0" name="Inline Data" type="uint"/>
    </group>
  </instruction>

  <instruction name="3DSTATE_MESH_DISTRIB" opcode="0x7878" length="2" length_bits="8" engine="render">
    <field dword="1" bits="13:10" name="Task Distribution Batch Size" type="uint"/>
    <field dword="1" bits="7:4" name="Mesh Distribution Batch Size" type="uint"/>
    <field dword="1" bits="2:2" name="Distribution Mode" type="uint">
      <value value="0" name="RR_STRICT"/>
      <value value="1" name="RR_FREE"/>
    </field>
    <field dword="1" bits="1:1" name="Task Distribution Disable" type="bool"/>
    <field dword="1" bits="0:0" name="Mesh Distribution Disable" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_CLIP_MESH" opcode="0x7881" length="2" length_bits="8" engine="render">
    <field dword="1" bits="16:16" name="Primitive Header Enable" type="uint"/>
    <field dword="1" bits="15:8" name="User Clip Distance Clip Test Enable Bitmask" type="uint"/>
    <field dword="1" bits="7:0" name="User Clip Distance Cull Test Enable Bitmask" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_SBE_MESH" opcode="0x7882" length="2" length_bits="8" engine="render">
    <field dword="1" bits="21:16" name="Per-Primitive URB Entry Output Read Offset" type="uint"/>
    <field dword="1" bits="15:11" name="Per-Primitive URB Entry Output Read Length" type="uint"/>
    <field dword="1" bits="10:5" name="Per-Vertex URB Entry Output Read Offset" type="uint"/>
    <field dword="1" bits="4:0" name="Per-Vertex URB Entry Output Read Length" type="uint"/>
  </instruction>
</genxml>
