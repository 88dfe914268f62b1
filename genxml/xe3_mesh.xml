<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3: the task and mesh stages, where they differ from xe2_mesh.xml. -->
<genxml name="Xe3" gen="30">
  <import name="xe2_mesh.xml"/>

  <instruction name="3DSTATE_TASK_SHADER" opcode="0x787d" length="7" length_bits="8" engine="render">
    <field dword="1" bits="63:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="3" bits="25:20" name="Registers Per Thread" type="uint"/>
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

  <instruction name="3DSTATE_MESH_SHADER" opcode="0x787a" length="8" length_bits="8" engine="render">
    <field dword="1" bits="63:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="3" bits="25:20" name="Registers Per Thread" type="uint"/>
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
</genxml>
