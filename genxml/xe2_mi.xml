<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: command streamer (MI) commands, where they differ from gen125_mi.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_mi.xml"/>

  <instruction name="MI_SEMAPHORE_WAIT" opcode="0x0e00" length="5" length_bits="8">
    <field dword="0" bits="22:22" name="Memory Type" type="MEMORY_TYPE"/>
    <field dword="0" bits="18:18" name="Workload Partition ID Offset Enable" type="bool"/>
    <field dword="0" bits="17:17" name="Indirect Semaphore Data Dword" type="bool"/>
    <field dword="0" bits="16:16" name="Register Poll Mode" type="bool"/>
    <field dword="0" bits="15:15" name="Wait Mode" type="uint">
      <value value="0" name="Signal Mode"/>
      <value value="1" name="Polling Mode"/>
    </field>
    <field dword="0" bits="14:12" name="Compare Operation" type="uint">
      <value value="0" name="SAD_GREATER_THAN_SDD"/>
      <value value="1" name="SAD_GREATER_THAN_OR_EQUAL_SDD"/>
      <value value="2" name="SAD_LESS_THAN_SDD"/>
      <value value="3" name="SAD_LESS_THAN_OR_EQUAL_SDD"/>
      <value value="4" name="SAD_EQUAL_SDD"/>
      <value value="5" name="SAD_NOT_EQUAL_SDD"/>
    </field>
    <field dword="1" bits="31:0" name="Semaphore Data Dword" type="uint"/>
    <field dword="2" bits="63:2" name="Semaphore Address" type="address"/>
    <field dword="4" bits="9:2" name="Wait Token Number" type="uint"/>
  </instruction>

  <instruction name="MI_CONDITIONAL_BATCH_BUFFER_END" amends="true">
    <field dword="0" bits="20:20" name="Compare Buffer Encrypted Memory Read Enable" type="bool"/>
  </instruction>

  <instruction name="MI_LOAD_REGISTER_IMM" amends="true">
    <field dword="0" bits="12:12" name="Force Posted" type="bool"/>
  </instruction>
</genxml>
