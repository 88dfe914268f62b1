<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen5: all but the blitter commands, where they differ from gen45_commands.xml. -->
<genxml name="Gen5" gen="5">
  <import name="gen45_commands.xml">
    <exclude name="MI_OVERLAY_FLIP"/>
  </import>

  <instruction name="MI_FLUSH" opcode="0x0200" length="1">
    <field dword="0" bits="6:6" name="Protected Memory Enable" type="bool"/>
    <field dword="0" bits="5:5" name="Indirect State Pointers Disable" type="bool"/>
    <field dword="0" bits="4:4" name="Generic Media State Clear" type="bool"/>
    <field dword="0" bits="3:3" name="Global Snapshot Count Reset" type="uint"/>
    <field dword="0" bits="2:2" name="Render Cache Flush Inhibit" type="uint"/>
    <field dword="0" bits="1:1" name="State/Instruction Cache Invalidate" type="uint"/>
  </instruction>

  <instruction name="MI_SUSPEND_FLUSH" opcode="0x0580" length="1">
    <field dword="0" bits="0:0" name="Suspend Flush" type="bool"/>
  </instruction>

  <instruction name="STATE_BASE_ADDRESS" opcode="0x6101" length="8" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_HIER_DEPTH_BUFFER" opcode="0x790f" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_STENCIL_BUFFER" opcode="0x790e" length="3" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_CLEAR_PARAMS" opcode="0x7910" length="2" length_bits="8" engine="render" partial="true"/>
</genxml>
