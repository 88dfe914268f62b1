<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3p: commands common to the render and compute pipelines, where they differ from xe3_pipeline.xml. -->
<genxml name="Xe3p" gen="35">
  <import name="xe3_pipeline.xml"/>

  <instruction name="PIPE_CONTROL" amends="true">
    <field dword="0" bits="15:15" name="Disable Go Sync With Walker Post Sync" type="bool"/>
    <field dword="0" bits="12:12" name="Queue Drain Mode" type="bool"/>
    <field dword="1" bits="16:14" name="Post Sync Operation" type="uint">
      <value value="0" name="No Write"/>
      <value value="1" name="Write Immediate Data"/>
      <value value="2" name="Write PS Depth Count"/>
      <value value="3" name="Write Timestamp"/>
      <value value="4" name="Write Immediate Data 32b"/>
    </field>
  </instruction>

  <instruction name="RESOURCE_BARRIER" amends="true">
    <field dword="0" bits="15:15" name="Disable Go Sync With Walker Post Sync" type="bool"/>
    <field dword="0" bits="12:12" name="Queue Drain Mode" type="bool"/>
  </instruction>

  <instruction name="STATE_BASE_ADDRESS" amends="true">
    <field dword="3" bits="30:30" name="Base Address Disable" type="bool"/>
    <field dword="3" bits="29:28" name="Sampler Arbitration Control" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_BTD" amends="true">
    <field dword="1" bits="20:18" name="Dynamic Stack Management Reduction Cap" type="uint"/>
    <field dword="1" bits="17:15" name="Dynamic Stack Management Scaling Factor" type="uint"/>
    <field dword="1" bits="14:12" name="Dynamic Stack Management Hit Reward" type="uint"/>
    <field dword="1" bits="11:9" name="Dynamic Stack Management Miss Penalty" type="uint"/>
    <field dword="1" bits="3:3" name="Maximum BTD Lane Occupancy" type="uint"/>
  </instruction>
</genxml>
