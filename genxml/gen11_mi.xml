<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: command streamer (MI) commands, where they differ from gen9_mi.xml. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_mi.xml">
    <exclude name="MI_URB_ATOMIC_ALLOC"/>
    <exclude name="MI_LOAD_URB_MEM"/>
    <exclude name="MI_STORE_URB_MEM"/>
  </import>

  <instruction name="MI_BATCH_BUFFER_START" opcode="0x1880" length="3" length_bits="8">
    <field dword="0" bits="22:22" name="Second Level Batch Buffer" type="uint">
      <value value="0" name="First level batch"/>
      <value value="1" name="Second level batch"/>
    </field>
    <field dword="0" bits="15:15" name="Predication Enable" type="bool"/>
    <field dword="0" bits="10:10" name="Resource Streamer Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Address Space Indicator" type="uint">
      <value value="0" name="GGTT"/>
      <value value="1" name="PPGTT"/>
    </field>
    <field dword="1" bits="63:2" name="Batch Buffer Start Address" type="address"/>
  </instruction>

  <instruction name="MI_BATCH_BUFFER_END" opcode="0x0500" length="1">
    <field dword="0" bits="0:0" name="End Context" type="bool"/>
  </instruction>

  <instruction name="MI_SET_PREDICATE" opcode="0x0080" length="1">
    <field dword="0" bits="3:0" name="Predicate Enable" type="uint">
      <value value="0" name="NOOP Never"/>
      <value value="1" name="NOOP On Result2 Clear"/>
      <value value="2" name="NOOP On Result2 Set"/>
      <value value="3" name="NOOP On Result Clear"/>
      <value value="4" name="NOOP On Result Set"/>
      <value value="15" name="NOOP Always"/>
    </field>
  </instruction>

  <instruction name="MI_LOAD_REGISTER_IMM" opcode="0x1100" length="3" length_bits="8">
    <field dword="0" bits="19:19" name="Add CS MMIO Start Offset" type="uint"/>
    <field dword="0" bits="11:8" name="Byte Write Disables" type="uint"/>
    <field dword="1" bits="22:2" name="Register Offset" type="offset"/>
    <field dword="2" bits="31:0" name="Data DWord" type="uint"/>
    <group dword="3" count="0" size="64">
      <field dword="0" bits="22:2" name="Register Offset" type="offset"/>
      <field dword="1" bits="31:0" name="Data DWord" type="uint"/>
    </group>
  </instruction>

  <instruction name="MI_LOAD_REGISTER_MEM" opcode="0x1480" length="4" length_bits="8">
    <field dword="0" bits="22:22" name="Use Global GTT" type="bool"/>
    <field dword="0" bits="21:21" name="Async Mode Enable" type="bool"/>
    <field dword="0" bits="20:20" name="Add Loop Variable" type="uint"/>
    <field dword="0" bits="19:19" name="Add CS MMIO Start Offset" type="uint"/>
    <field dword="1" bits="22:2" name="Register Address" type="offset"/>
    <field dword="2" bits="63:2" name="Memory Address" type="address"/>
  </instruction>

  <instruction name="MI_LOAD_REGISTER_REG" opcode="0x1500" length="3" length_bits="8">
    <field dword="0" bits="19:19" name="Add CS MMIO Start Offset Destination" type="uint"/>
    <field dword="0" bits="18:18" name="Add CS MMIO Start Offset Source" type="uint"/>
    <field dword="1" bits="22:2" name="Source Register Address" type="offset"/>
    <field dword="2" bits="22:2" name="Destination Register Address" type="offset"/>
  </instruction>

  <instruction name="MI_STORE_REGISTER_MEM" opcode="0x1200" length="4" length_bits="8">
    <field dword="0" bits="22:22" name="Use Global GTT" type="bool"/>
    <field dword="0" bits="21:21" name="Predicate Enable" type="bool"/>
    <field dword="0" bits="19:19" name="Add CS MMIO Start Offset" type="uint"/>
    <field dword="1" bits="22:2" name="Register Address" type="offset"/>
    <field dword="2" bits="63:2" name="Memory Address" type="address"/>
  </instruction>

  <instruction name="MI_SEMAPHORE_SIGNAL" opcode="0x0d80" length="2" length_bits="8">
    <field dword="0" bits="21:21" name="Post-Sync Operation" type="bool"/>
    <field dword="0" bits="18:15" name="Target Engine Select" type="uint">
      <value value="0" name="RCS"/>
      <value value="1" name="VCS0"/>
      <value value="2" name="BCS"/>
      <value value="3" name="VECS"/>
      <value value="4" name="VCS1"/>
      <value value="6" name="VCS2"/>
      <value value="7" name="VCS3"/>
      <value value="8" name="VCS4"/>
      <value value="9" name="VCS5"/>
      <value value="10" name="VCS6"/>
      <value value="11" name="VCS7"/>
      <value value="12" name="VECS1"/>
      <value value="13" name="VECS2"/>
      <value value="14" name="VECS3"/>
    </field>
    <field dword="1" bits="31:0" name="Target Context ID" type="uint"/>
  </instruction>

  <instruction name="MI_ARB_ON_OFF" opcode="0x0400" length="1">
    <field dword="0" bits="1:1" name="Allow Lite Restore" type="bool"/>
    <field dword="0" bits="0:0" name="Arbitration Enable" type="bool"/>
  </instruction>

  <instruction name="MI_FORCE_WAKEUP" opcode="0x0e80" length="2" length_bits="8">
    <field dword="1" bits="31:16" name="Mask Bits" type="uint"/>
    <field dword="1" bits="4:4" name="Force Media-Slice3 Awake" type="uint"/>
    <field dword="1" bits="3:3" name="Force Media-Slice2 Awake" type="uint"/>
    <field dword="1" bits="2:2" name="Force Media-Slice1 Awake" type="uint"/>
    <field dword="1" bits="1:1" name="Force Render Awake" type="uint"/>
    <field dword="1" bits="0:0" name="Force Media-Slice0 Awake" type="uint"/>
  </instruction>

  <instruction name="MI_WAIT_FOR_EVENT_2" opcode="0x0200" length="1">
    <field dword="0" bits="14:12" name="Display Pipe Scan Line Wait Enable" type="uint"/>
    <field dword="0" bits="10:8" name="Display Pipe Vertical Blank Wait Enable" type="uint"/>
    <field dword="0" bits="5:0" name="Display Plane Flip Pending Wait Enable" type="uint"/>
  </instruction>

  <instruction name="MI_LOAD_SCAN_LINES_INCL" opcode="0x0900" length="2" length_bits="6">
    <field dword="0" bits="21:19" name="Display (Plane) Select" type="uint">
      <value value="0" name="Display Plane 1 A"/>
      <value value="1" name="Display Plane 1 B"/>
      <value value="4" name="Display Plane 1 C"/>
      <value value="5" name="Display Plane 1 D"/>
    </field>
    <field dword="0" bits="18:17" name="Scan Line Event Done Forward" type="uint"/>
    <field dword="1" bits="28:16" name="Start Scan Line Number" type="uint"/>
    <field dword="1" bits="12:0" name="End Scan Line Number" type="uint"/>
  </instruction>

  <instruction name="MI_LOAD_SCAN_LINES_EXCL" opcode="0x0980" length="2" length_bits="6">
    <field dword="0" bits="21:19" name="Display (Plane) Select" type="uint">
      <value value="0" name="Display Plane A"/>
      <value value="1" name="Display Plane B"/>
      <value value="4" name="Display Plane C"/>
      <value value="5" name="Display Plane D"/>
    </field>
    <field dword="1" bits="28:16" name="Start Scan Line Number" type="uint"/>
    <field dword="1" bits="12:0" name="End Scan Line Number" type="uint"/>
  </instruction>

  <instruction name="MI_DISPLAY_FLIP" opcode="0x0a00" length="3" length_bits="8">
    <field dword="0" bits="22:22" name="Async Flip Indicator" type="bool"/>
    <field dword="0" bits="13:8" name="Display Plane Select" type="uint">
      <value value="0" name="Display Plane 1"/>
      <value value="1" name="Display Plane 2"/>
      <value value="2" name="Display Plane 3"/>
      <value value="4" name="Display Plane 4"/>
      <value value="5" name="Display Plane 5"/>
      <value value="6" name="Display Plane 6"/>
      <value value="7" name="Display Plane 7"/>
      <value value="8" name="Display Plane 8"/>
      <value value="9" name="Display Plane 9"/>
      <value value="10" name="Display Plane 10"/>
      <value value="11" name="Display Plane 11"/>
      <value value="12" name="Display Plane 12"/>
      <value value="13" name="Display Plane 13"/>
      <value value="14" name="Display Plane 14"/>
      <value value="15" name="Display Plane 15"/>
      <value value="16" name="Display Plane 16"/>
      <value value="17" name="Display Plane 17"/>
      <value value="18" name="Display Plane 18"/>
      <value value="19" name="Display Plane 19"/>
      <value value="20" name="Display Plane 20"/>
      <value value="21" name="Display Plane 21"/>
      <value value="22" name="Display Plane 22"/>
      <value value="23" name="Display Plane 23"/>
      <value value="24" name="Display Plane 24"/>
      <value value="25" name="Display Plane 25"/>
      <value value="26" name="Display Plane 26"/>
      <value value="27" name="Display Plane 27"/>
      <value value="28" name="Display Plane 28"/>
      <value value="29" name="Display Plane 29"/>
      <value value="30" name="Display Plane 30"/>
      <value value="31" name="Display Plane 31"/>
      <value value="32" name="Display Plane 32"/>
    </field>
    <field dword="1" bits="31:31" name="Stereoscopic 3D Mode" type="bool"/>
    <field dword="1" bits="15:6" name="Display Buffer Pitch" type="uint"/>
    <field dword="1" bits="2:0" name="Tile Parameter" type="uint"/>
    <field dword="2" bits="31:12" name="Display Buffer Base Address" type="address"/>
    <field dword="2" bits="11:11" name="VRR Master Flip" type="uint"/>
    <field dword="2" bits="1:0" name="Flip Type" type="uint">
      <value value="0" name="Sync Flip"/>
      <value value="1" name="Async Flip"/>
      <value value="2" name="Stereo 3D Flip"/>
    </field>
    <field dword="3" bits="31:12" name="Left Eye Display Buffer Base Address" type="address"/>
  </instruction>
</genxml>
