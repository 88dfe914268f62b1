<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: compute and media pipeline commands, where they differ from gen125_compute.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_compute.xml"/>

  <instruction name="STATE_COMPUTE_MODE" opcode="0x6105" length="3" length_bits="8" engine="render|compute">
    <field dword="1" bits="15:15" name="Large GRF Mode" type="bool"/>
    <field dword="1" bits="14:13" name="EU Thread Scheduling Mode Override" type="uint"/>
    <field dword="1" bits="9:7" name="Async Compute Thread Limit" type="uint">
      <value value="0" name="Disabled"/>
      <value value="1" name="Max 2"/>
      <value value="2" name="Max 8"/>
      <value value="3" name="Max 16"/>
      <value value="4" name="Max 24"/>
      <value value="5" name="Max 32"/>
      <value value="6" name="Max 40"/>
      <value value="7" name="Max 48"/>
    </field>
    <field dword="1" bits="4:3" name="Z Async Throttle settings" type="uint">
      <value value="0" name="Defer to Async Compute Thread Limit"/>
      <value value="1" name="Max 32"/>
      <value value="2" name="Max 40"/>
      <value value="3" name="Max 48"/>
    </field>
    <field dword="1" bits="2:0" name="Z Pass Async Compute Thread Limit" type="uint">
      <value value="0" name="Max 60"/>
      <value value="1" name="Max 64"/>
      <value value="2" name="Max 56"/>
      <value value="3" name="Max 48"/>
      <value value="4" name="Max 40"/>
      <value value="5" name="Max 32"/>
    </field>
    <field dword="2" bits="11:11" name="Memory allocation for Scratch and Midthread Preemption buffers" type="uint">
      <value value="0" name="Full"/>
      <value value="1" name="Min"/>
    </field>
    <field dword="2" bits="6:6" name="UAV Coherency Mode" type="uint">
      <value value="0" name="Drain DataPort Mode"/>
      <value value="1" name="Flush Dataport L1"/>
    </field>
    <field dword="2" bits="5:5" name="Midthread Preemption Overdispatch Test mode" type="uint">
      <value value="0" name="Regular"/>
      <value value="1" name="Test mode"/>
    </field>
    <field dword="2" bits="4:3" name="Midthread Preemption Overdispatch Thread group count" type="uint">
      <value value="0" name="OD_TG_M2"/>
      <value value="1" name="OD_TG_M4"/>
      <value value="2" name="OD_TG_M8"/>
      <value value="3" name="OD_TG_M16"/>
    </field>
    <field dword="2" bits="2:0" name="Midthread Preemption Delay Timer" type="uint">
      <value value="0" name="MTP_TIMER_VAL_0"/>
      <value value="1" name="MTP_TIMER_VAL_50"/>
      <value value="2" name="MTP_TIMER_VAL_100"/>
      <value value="3" name="MTP_TIMER_VAL_150"/>
    </field>
    <field dword="1" bits="31:31" name="Large GRF Mode Mask" type="bool"/>
    <field dword="1" bits="30:29" name="EU Thread Scheduling Mode Override Mask" type="uint"/>
    <field dword="1" bits="25:23" name="Async Compute Thread Limit Mask" type="uint"/>
    <field dword="1" bits="20:19" name="Z Async Throttle settings Mask" type="uint"/>
    <field dword="1" bits="18:16" name="Z Pass Async Compute Thread Limit Mask" type="uint"/>
    <field dword="2" bits="27:27" name="Memory allocation for Scratch and Midthread Preemption buffers Mask" type="bool"/>
    <field dword="2" bits="22:22" name="UAV Coherency Mode Mask" type="bool"/>
    <field dword="2" bits="21:21" name="Midthread Preemption Overdispatch Test mode Mask" type="bool"/>
    <field dword="2" bits="20:19" name="Midthread Preemption Overdispatch Thread group count Mask" type="uint"/>
    <field dword="2" bits="18:16" name="Midthread Preemption Delay Timer Mask" type="uint"/>
    <field dword="1" bits="31:16" name="Mask1" type="uint"/>
    <field dword="2" bits="31:16" name="Mask2" type="uint"/>
  </instruction>

  <instruction name="COMPUTE_WALKER" opcode="0x7208" opcode_mask="0xfffc" length="40" length_bits="8" engine="render|compute" partial="true"/>
  <instruction name="EXECUTE_INDIRECT_DISPATCH" opcode="0x7c01" length="45" length_bits="8" engine="render|compute" partial="true"/>
</genxml>
