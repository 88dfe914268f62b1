<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: compute and media pipeline commands, where they differ from gen9_compute.xml. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_compute.xml">
    <exclude name="MEDIA_POOL_STATE"/>
  </import>

  <instruction name="MEDIA_VFE_STATE" opcode="0x7000" length="9" length_bits="16" engine="render">
    <field dword="1" bits="47:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="1" bits="7:4" name="Stack Size" type="uint"/>
    <field dword="1" bits="3:0" name="Per Thread Scratch Space" type="uint"/>
    <field dword="3" bits="31:16" name="Maximum Number of Threads" type="uint"/>
    <field dword="3" bits="15:8" name="Number of URB Entries" type="uint"/>
    <field dword="3" bits="2:2" name="Dispatch Load Balance" type="uint">
      <value value="0" name="Least Loaded"/>
      <value value="1" name="Color LSB"/>
    </field>
    <field dword="4" bits="7:0" name="Maximum Number of Dual-Subslices" type="uint"/>
    <field dword="5" bits="31:16" name="URB Entry Allocation Size" type="uint"/>
    <field dword="5" bits="15:0" name="CURBE Allocation Size" type="uint"/>
  </instruction>

  <instruction name="MEDIA_STATE_FLUSH" opcode="0x7004" length="2" length_bits="16" engine="render">
    <field dword="1" bits="7:7" name="Flush to GO" type="bool"/>
    <field dword="1" bits="5:0" name="Interface Descriptor Offset" type="uint"/>
  </instruction>

  <instruction name="MEDIA_OBJECT" opcode="0x7100" length_bits="15" engine="render" partial="true">
    <field dword="1" bits="5:0" name="Interface Descriptor Offset" type="uint"/>
    <field dword="2" bits="16:0" name="Indirect Data Length" type="uint"/>
    <field dword="3" bits="31:0" name="Indirect Data Start Address" type="offset"/>
    <group dword="6" count="0" size="32">
      <field dword="0" bits="31:0" name="Inline Data" type="uint"/>
    </group>
  </instruction>

  <instruction name="MEDIA_OBJECT_PRT" opcode="0x7102" length="16" length_bits="15" engine="render" partial="true">
    <field dword="1" bits="5:0" name="Interface Descriptor Offset" type="uint"/>
    <group dword="4" count="12" size="32">
      <field dword="0" bits="31:0" name="Inline Data" type="uint"/>
    </group>
  </instruction>

  <instruction name="MEDIA_OBJECT_WALKER" opcode="0x7103" length_bits="15" engine="render" partial="true">
    <field dword="1" bits="5:0" name="Interface Descriptor Offset" type="uint"/>
    <field dword="2" bits="16:0" name="Indirect Data Length" type="uint"/>
    <field dword="3" bits="31:0" name="Indirect Data Start Address" type="offset"/>
    <group dword="17" count="0" size="32">
      <field dword="0" bits="31:0" name="Inline Data" type="uint"/>
    </group>
  </instruction>
</genxml>
