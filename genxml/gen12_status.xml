<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: registers that hang dumps show, where they differ from gen11_status.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_status.xml"/>

  <register name="SC_INSTDONE" num="0x7100" length="1">
    <field dword="0" bits="27:27" name="AMFS Done" type="bool"/>
    <field dword="0" bits="26:26" name="PSS Done" type="bool"/>
    <field dword="0" bits="25:25" name="SFBE Done" type="bool"/>
    <field dword="0" bits="24:24" name="TDC Done" type="bool"/>
    <field dword="0" bits="22:22" name="GW2 Done" type="bool"/>
    <field dword="0" bits="21:21" name="GW1 Done" type="bool"/>
    <field dword="0" bits="20:20" name="GW0 Done" type="bool"/>
    <field dword="0" bits="18:18" name="DC2 Done" type="bool"/>
    <field dword="0" bits="17:17" name="DC1 Done" type="bool"/>
    <field dword="0" bits="16:16" name="DC0 Done" type="bool"/>
    <field dword="0" bits="15:15" name="SARB Done" type="bool"/>
    <field dword="0" bits="13:13" name="DAPRBE Done" type="bool"/>
    <field dword="0" bits="12:12" name="DAPB Done" type="bool"/>
    <field dword="0" bits="11:11" name="RCPFE Done" type="bool"/>
    <field dword="0" bits="10:10" name="RCPBE Done" type="bool"/>
    <field dword="0" bits="9:9" name="RCC Done" type="bool"/>
    <field dword="0" bits="6:6" name="SBE Done" type="bool"/>
    <field dword="0" bits="5:5" name="IZFE Done" type="bool"/>
    <field dword="0" bits="4:4" name="IZBE Done 0" type="bool"/>
    <field dword="0" bits="3:3" name="HIZ Done" type="bool"/>
    <field dword="0" bits="2:2" name="WMBE Done" type="bool"/>
    <field dword="0" bits="1:1" name="WMFE Done" type="bool"/>
    <field dword="0" bits="0:0" name="SVL Done" type="bool"/>
  </register>

  <register name="ROW_INSTDONE" num="0xe164" length="1">
    <field dword="0" bits="30:30" name="EU13 Done SS1" type="bool"/>
    <field dword="0" bits="29:29" name="EU12 Done SS1" type="bool"/>
    <field dword="0" bits="28:28" name="EU11 Done SS1" type="bool"/>
    <field dword="0" bits="27:27" name="EU10 Done SS1" type="bool"/>
    <field dword="0" bits="24:24" name="EU13 Done SS0" type="bool"/>
    <field dword="0" bits="23:23" name="EU12 Done SS0" type="bool"/>
    <field dword="0" bits="22:22" name="EU11 Done SS0" type="bool"/>
    <field dword="0" bits="21:21" name="EU10 Done SS0" type="bool"/>
    <field dword="0" bits="19:19" name="EU03 Done SS0" type="bool"/>
    <field dword="0" bits="18:18" name="EU02 Done SS0" type="bool"/>
    <field dword="0" bits="17:17" name="EU01 Done SS0" type="bool"/>
    <field dword="0" bits="16:16" name="EU00 Done SS0" type="bool"/>
    <field dword="0" bits="15:15" name="MA0 Done SS0" type="bool"/>
    <field dword="0" bits="12:12" name="IC Done" type="bool"/>
    <field dword="0" bits="11:11" name="MA0 done SS1" type="bool"/>
    <field dword="0" bits="10:10" name="EU03 done SS1" type="bool"/>
    <field dword="0" bits="9:9" name="EU02 done SS1" type="bool"/>
    <field dword="0" bits="8:8" name="EU01 done SS1" type="bool"/>
    <field dword="0" bits="7:7" name="EU00 done SS1" type="bool"/>
    <field dword="0" bits="6:6" name="TDL Done" type="bool"/>
    <field dword="0" bits="4:4" name="CPSS Done" type="bool"/>
    <field dword="0" bits="3:3" name="DAPR Done" type="bool"/>
    <field dword="0" bits="2:2" name="TDP Done" type="bool"/>
    <field dword="0" bits="1:1" name="PSD Done" type="bool"/>
    <field dword="0" bits="0:0" name="BC Done" type="bool"/>
  </register>

  <register name="SAMPLER_INSTDONE" num="0xe160" length="1">
    <field dword="0" bits="31:31" name="RDE Done" type="bool"/>
    <field dword="0" bits="30:30" name="VMESC Done" type="bool"/>
    <field dword="0" bits="29:29" name="MS SUBSLICED FORK" type="bool"/>
    <field dword="0" bits="28:28" name="MEDIASAMPLER ARB1" type="bool"/>
    <field dword="0" bits="27:27" name="MEDIASAMPLER ARB2" type="bool"/>
    <field dword="0" bits="26:26" name="SI1 Done" type="bool"/>
    <field dword="0" bits="25:25" name="PL1 Done" type="bool"/>
    <field dword="0" bits="24:24" name="DG1 Done" type="bool"/>
    <field dword="0" bits="23:23" name="FL1 Done" type="bool"/>
    <field dword="0" bits="22:22" name="SO1 Done" type="bool"/>
    <field dword="0" bits="19:19" name="BDM Done" type="bool"/>
    <field dword="0" bits="18:18" name="SVSM Adapter" type="bool"/>
    <field dword="0" bits="17:17" name="SVSM ARB1" type="bool"/>
    <field dword="0" bits="16:16" name="SVSM ARB2" type="bool"/>
    <field dword="0" bits="15:15" name="Media Sampler Arb Done" type="bool"/>
    <field dword="0" bits="14:14" name="CRE Done" type="bool"/>
    <field dword="0" bits="13:13" name="VAFE Done" type="bool"/>
    <field dword="0" bits="12:12" name="AVS Done" type="bool"/>
    <field dword="0" bits="11:11" name="MT0 Done" type="bool"/>
    <field dword="0" bits="10:10" name="SI0 Done" type="bool"/>
    <field dword="0" bits="9:9" name="SVSM Done" type="bool"/>
    <field dword="0" bits="8:8" name="ST Done" type="bool"/>
    <field dword="0" bits="7:7" name="FL0 Done" type="bool"/>
    <field dword="0" bits="6:6" name="SC Done" type="bool"/>
    <field dword="0" bits="5:5" name="DM0 Done" type="bool"/>
    <field dword="0" bits="4:4" name="FT0 Done" type="bool"/>
    <field dword="0" bits="3:3" name="DG0 Done" type="bool"/>
    <field dword="0" bits="2:2" name="SO0 Done" type="bool"/>
    <field dword="0" bits="1:1" name="PL0 Done" type="bool"/>
    <field dword="0" bits="0:0" name="IME Done" type="bool"/>
  </register>

  <register name="FAULT_REG" num="0xcec4" length="1">
    <field dword="0" bits="16:12" name="Engine ID" type="uint"/>
    <field dword="0" bits="11:11" name="GTTSEL" type="DESTINATION_GTT"/>
    <field dword="0" bits="10:3" name="SRCID of Fault" type="uint"/>
    <field dword="0" bits="2:1" name="Fault Type" type="uint">
      <value value="0" name="Invalid PTE Fault"/>
      <value value="1" name="Invalid PDE Fault"/>
      <value value="2" name="Invalid PDPE Fault"/>
      <value value="3" name="Invalid PML4E Fault"/>
    </field>
    <field dword="0" bits="0:0" name="Valid Bit" type="bool"/>
  </register>

  <register name="GAM_DONE" num="0xcf68" length="1">
    <field dword="0" bits="30:30" name="XBL Done" type="bool"/>
    <field dword="0" bits="29:29" name="VEBOX1 TBL Done" type="bool"/>
    <field dword="0" bits="28:28" name="DRTN Done" type="bool"/>
    <field dword="0" bits="27:27" name="FLWCTRL Done" type="bool"/>
    <field dword="0" bits="26:26" name="CTRLCOMM Done" type="bool"/>
    <field dword="0" bits="25:25" name="CCS Done" type="bool"/>
    <field dword="0" bits="24:24" name="WKRS Done" type="bool"/>
    <field dword="0" bits="23:23" name="TR TLB Done" type="bool"/>
    <field dword="0" bits="22:22" name="TLB Miss ARB STG Done" type="bool"/>
    <field dword="0" bits="21:21" name="TLB Miss ARB MISC Done" type="bool"/>
    <field dword="0" bits="20:20" name="TLB Miss ARB COMP Done" type="bool"/>
    <field dword="0" bits="19:19" name="TLB Miss ARB GFX Done" type="bool"/>
    <field dword="0" bits="18:18" name="TLB Hit GFX STG Done" type="bool"/>
    <field dword="0" bits="17:17" name="TLB Hit ARB STG Done" type="bool"/>
    <field dword="0" bits="16:16" name="TLB Hit ARB MISC Done" type="bool"/>
    <field dword="0" bits="15:15" name="TLB Hit ARB COMP Done" type="bool"/>
    <field dword="0" bits="14:14" name="BLT TLB Done" type="bool"/>
    <field dword="0" bits="13:13" name="S TLB Done" type="bool"/>
    <field dword="0" bits="12:12" name="REQ STRM Done" type="bool"/>
    <field dword="0" bits="11:11" name="Data INGRESS Done" type="bool"/>
    <field dword="0" bits="10:10" name="CM INGRESS Done" type="bool"/>
    <field dword="0" bits="9:9" name="VEBOX0 TLB Done" type="bool"/>
    <field dword="0" bits="8:8" name="VDBOX2 TLB Done" type="bool"/>
    <field dword="0" bits="7:7" name="VDBOX0 TLB Done" type="bool"/>
    <field dword="0" bits="6:6" name="OAC TLB Done" type="bool"/>
    <field dword="0" bits="5:5" name="KCR TLB Done" type="bool"/>
    <field dword="0" bits="4:4" name="GUC TLB Done" type="bool"/>
    <field dword="0" bits="3:3" name="COMP TLB1 Done" type="bool"/>
    <field dword="0" bits="2:2" name="COMP TLB0 Done" type="bool"/>
    <field dword="0" bits="1:1" name="GFX TLB1 Done" type="bool"/>
    <field dword="0" bits="0:0" name="GFX TLB0 Done" type="bool"/>
  </register>
</genxml>
