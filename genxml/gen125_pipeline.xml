<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: commands common to the render and compute pipelines, where they differ from gen12_pipeline.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_pipeline.xml"/>

  <instruction name="STATE_PREFETCH" opcode="0x6003" length="4" length_bits="8" engine="render|compute">
    <field dword="1" bits="30:24" name="MOCS" type="uint"/>
    <field dword="1" bits="20:20" name="Parser Stall" type="bool"/>
    <field dword="1" bits="16:16" name="Kernel Instruction Prefetch" type="bool"/>
    <field dword="1" bits="9:0" name="Prefetch Size" type="uint"/>
    <field dword="2" bits="63:6" name="Address" type="address"/>
  </instruction>

  <instruction name="STATE_SYSTEM_MEM_FENCE_ADDRESS" opcode="0x6109" length="3" length_bits="8" engine="render|compute">
    <field dword="0" bits="15:15" name="Context Restore Invalid" type="bool"/>
    <field dword="1" bits="63:12" name="System Memory Fence Address" type="address"/>
  </instruction>

  <instruction name="3DSTATE_BTD" opcode="0x6106" length="6" length_bits="8" engine="render|compute" partial="true"/>
</genxml>
