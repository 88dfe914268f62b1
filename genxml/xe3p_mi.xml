<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3p: command streamer (MI) commands, where they differ from xe2_mi.xml. -->
<genxml name="Xe3p" gen="35">
  <import name="xe2_mi.xml"/>

  <instruction name="MI_SEMAPHORE_WAIT_64" opcode="0x1d80" length="7" length_bits="8">
    <field dword="0" bits="22:22" name="Memory Type" type="MEMORY_TYPE"/>
    <field dword="0" bits="21:21" name="Fast Mode Poll" type="bool"/>
    <field dword="0" bits="20:20" name="Semaphore Interrupt" type="bool"/>
    <field dword="0" bits="19:19" name="64b Compare Disable" type="bool"/>
    <field dword="0" bits="18:18" name="Workload Partition ID Offset Enable" type="bool"/>
    <field dword="0" bits="17:17" name="Indirect Semaphore Data Dword" type="bool"/>
    <field dword="0" bits="16:16" name="Register Poll Mode" type="bool"/>
    <field dword="0" bits="15:15" name="Command Controlled Inhibit Context Switch" type="bool"/>
    <field dword="0" bits="14:12" name="Compare Operation" type="uint">
      <value value="0" name="SAD_GREATER_THAN_SDD"/>
      <value value="1" name="SAD_GREATER_THAN_OR_EQUAL_SDD"/>
      <value value="2" name="SAD_LESS_THAN_SDD"/>
      <value value="3" name="SAD_LESS_THAN_OR_EQUAL_SDD"/>
      <value value="4" name="SAD_EQUAL_SDD"/>
      <value value="5" name="SAD_NOT_EQUAL_SDD"/>
    </field>
    <field dword="0" bits="11:11" name="Queue Switch Mode" type="uint"/>
    <field dword="0" bits="10:8" name="SW Token Info" type="uint"/>
    <field dword="1" bits="63:0" name="Semaphore Data Dword" type="uint"/>
    <field dword="3" bits="63:2" name="Semaphore Address" type="address"/>
    <field dword="5" bits="63:0" name="Semaphore Token" type="uint"/>
  </instruction>

  <instruction name="MI_SEMAPHORE_WAIT" amends="true">
    <field dword="0" bits="19:19" name="64b Compare Enable With GPR" type="bool"/>
    <field dword="0" bits="11:11" name="Queue Switch Mode" type="uint"/>
  </instruction>
</genxml>
