<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: registers that hang dumps show, where they differ from gen12_status.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_status.xml"/>

  <register name="CCS_INSTDONE" num="0x1a06c" length="1">
    <field dword="0" bits="21:21" name="CS Done" type="bool"/>
    <field dword="0" bits="17:17" name="TSG Done" type="bool"/>
    <field dword="0" bits="16:16" name="VFE Done" type="bool"/>
    <field dword="0" bits="0:0" name="Ring Enable" type="bool"/>
  </register>

  <register name="INSTDONE_GEOM" num="0x666c" length="1">
    <field dword="0" bits="22:22" name="SDE Done" type="bool"/>
    <field dword="0" bits="17:17" name="TSG0 Done" type="bool"/>
    <field dword="0" bits="14:14" name="SVG Done" type="bool"/>
    <field dword="0" bits="13:13" name="URBM Done" type="bool"/>
    <field dword="0" bits="11:11" name="TDG1 Done" type="bool"/>
    <field dword="0" bits="9:9" name="SF Done" type="bool"/>
    <field dword="0" bits="8:8" name="CL Done" type="bool"/>
    <field dword="0" bits="7:7" name="SOL Done" type="bool"/>
    <field dword="0" bits="6:6" name="GS Done" type="bool"/>
    <field dword="0" bits="5:5" name="DS Done" type="bool"/>
    <field dword="0" bits="4:4" name="TE Done" type="bool"/>
    <field dword="0" bits="3:3" name="HS Done" type="bool"/>
    <field dword="0" bits="2:2" name="VS Done" type="bool"/>
    <field dword="0" bits="1:1" name="VFL Done" type="bool"/>
  </register>

  <register name="SC_INSTDONE" num="0x7100" length="1">
    <field dword="0" bits="27:27" name="AMFS Done" type="bool"/>
    <field dword="0" bits="26:26" name="PSS Done" type="bool"/>
    <field dword="0" bits="25:25" name="SFBE Done" type="bool"/>
    <field dword="0" bits="24:24" name="TDC Done" type="bool"/>
    <field dword="0" bits="23:23" name="GW3 Done" type="bool"/>
    <field dword="0" bits="22:22" name="GW2 Done" type="bool"/>
    <field dword="0" bits="21:21" name="GW1 Done" type="bool"/>
    <field dword="0" bits="20:20" name="GW0 Done" type="bool"/>
    <field dword="0" bits="19:19" name="DC3 Done" type="bool"/>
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
    <field dword="0" bits="3:3" name="HIZ Done" type="bool"/>
    <field dword="0" bits="2:2" name="WMBE Done" type="bool"/>
    <field dword="0" bits="1:1" name="WMFE Done" type="bool"/>
    <field dword="0" bits="0:0" name="SVL Done" type="bool"/>
  </register>

  <register name="SC_INSTDONE_EXTRA" num="0x7104" length="1">
    <field dword="0" bits="26:26" name="PSS Done" type="bool"/>
    <field dword="0" bits="24:24" name="TDC1 Done" type="bool"/>
    <field dword="0" bits="23:23" name="GW7 Done" type="bool"/>
    <field dword="0" bits="22:22" name="GW6 Done" type="bool"/>
    <field dword="0" bits="21:21" name="GW5 Done" type="bool"/>
    <field dword="0" bits="20:20" name="GW4 Done" type="bool"/>
    <field dword="0" bits="19:19" name="DC7 Done" type="bool"/>
    <field dword="0" bits="18:18" name="DC6 Done" type="bool"/>
    <field dword="0" bits="17:17" name="DC5 Done" type="bool"/>
    <field dword="0" bits="16:16" name="DC4 Done" type="bool"/>
    <field dword="0" bits="13:13" name="DAPRBE1 Done" type="bool"/>
    <field dword="0" bits="12:12" name="DAPB1 Done" type="bool"/>
    <field dword="0" bits="11:11" name="RCPFE1 Done" type="bool"/>
    <field dword="0" bits="10:10" name="RCPBE1 Done" type="bool"/>
    <field dword="0" bits="9:9" name="RCC1 Done" type="bool"/>
  </register>

  <register name="SC_INSTDONE_EXTRA2" num="0x7108" length="1">
    <field dword="0" bits="13:13" name="DAPRBE2 Done" type="bool"/>
    <field dword="0" bits="12:12" name="DAPB2 Done" type="bool"/>
    <field dword="0" bits="11:11" name="RCPFE2 Done" type="bool"/>
    <field dword="0" bits="10:10" name="RCPBE2 Done" type="bool"/>
    <field dword="0" bits="9:9" name="RCC2 Done" type="bool"/>
  </register>

  <register name="ROW_INSTDONE" num="0xe164" length="1">
    <field dword="0" bits="30:30" name="EU13 Done SS1" type="bool"/>
    <field dword="0" bits="29:29" name="EU12 Done SS1" type="bool"/>
    <field dword="0" bits="28:28" name="EU11 Done SS1" type="bool"/>
    <field dword="0" bits="27:27" name="EU10 Done SS1" type="bool"/>
    <field dword="0" bits="26:26" name="TSL Done" type="bool"/>
    <field dword="0" bits="24:24" name="EU13 Done SS0" type="bool"/>
    <field dword="0" bits="23:23" name="EU12 Done SS0" type="bool"/>
    <field dword="0" bits="22:22" name="EU11 Done SS0" type="bool"/>
    <field dword="0" bits="21:21" name="EU10 Done SS0" type="bool"/>
    <field dword="0" bits="20:20" name="BTD DONE COMPUTE" type="bool"/>
    <field dword="0" bits="19:19" name="EU03 Done SS0" type="bool"/>
    <field dword="0" bits="18:18" name="EU02 Done SS0" type="bool"/>
    <field dword="0" bits="17:17" name="EU01 Done SS0" type="bool"/>
    <field dword="0" bits="16:16" name="EU00 Done SS0" type="bool"/>
    <field dword="0" bits="15:15" name="MA0 Done SS0" type="bool"/>
    <field dword="0" bits="14:14" name="RT DONE COMPUTE" type="bool"/>
    <field dword="0" bits="13:13" name="BTD DONE RENDER" type="bool"/>
    <field dword="0" bits="12:12" name="IC Done" type="bool"/>
    <field dword="0" bits="11:11" name="MA0 done SS1" type="bool"/>
    <field dword="0" bits="10:10" name="EU03 done SS1" type="bool"/>
    <field dword="0" bits="9:9" name="EU02 done SS1" type="bool"/>
    <field dword="0" bits="8:8" name="EU01 done SS1" type="bool"/>
    <field dword="0" bits="7:7" name="EU00 done SS1" type="bool"/>
    <field dword="0" bits="6:6" name="TDL Done" type="bool"/>
    <field dword="0" bits="5:5" name="RT DONE RENDER" type="bool"/>
    <field dword="0" bits="4:4" name="CPSS Done" type="bool"/>
    <field dword="0" bits="3:3" name="DAPR Done" type="bool"/>
    <field dword="0" bits="2:2" name="TDP Done" type="bool"/>
    <field dword="0" bits="1:1" name="PSD Done" type="bool"/>
    <field dword="0" bits="0:0" name="BC Done" type="bool"/>
  </register>

  <register name="SAMPLER_INSTDONE" num="0xe160" length="1">
    <field dword="0" bits="31:31" name="VMEM L3REQARB1 Done" type="bool"/>
    <field dword="0" bits="30:30" name="VMEM L3REQARB0 Done" type="bool"/>
    <field dword="0" bits="29:29" name="VMEM SOARB1 Done" type="bool"/>
    <field dword="0" bits="28:28" name="VMEM SOARB0 Done" type="bool"/>
    <field dword="0" bits="27:27" name="LSC L3 INTF Idle" type="bool"/>
    <field dword="0" bits="26:26" name="LSC SEQ INTF Idle" type="bool"/>
    <field dword="0" bits="25:25" name="LSC SEQ3 Idle" type="bool"/>
    <field dword="0" bits="24:24" name="LSC SEQ2 Idle" type="bool"/>
    <field dword="0" bits="23:23" name="LSC SEQ1 Idle" type="bool"/>
    <field dword="0" bits="22:22" name="LSC SEQ0 Idle" type="bool"/>
    <field dword="0" bits="21:21" name="LSC L1BANK3 Idle" type="bool"/>
    <field dword="0" bits="20:20" name="LSC L1BANK2 Idle" type="bool"/>
    <field dword="0" bits="19:19" name="LSC L1BANK1 Idle" type="bool"/>
    <field dword="0" bits="18:18" name="LSC L1BANK0 Idle" type="bool"/>
    <field dword="0" bits="16:16" name="SO Done" type="bool"/>
    <field dword="0" bits="15:15" name="FL Done" type="bool"/>
    <field dword="0" bits="14:14" name="SC Done" type="bool"/>
    <field dword="0" bits="13:13" name="BDM Done" type="bool"/>
    <field dword="0" bits="12:12" name="DM Done" type="bool"/>
    <field dword="0" bits="11:11" name="MT Done" type="bool"/>
    <field dword="0" bits="9:9" name="FT Done" type="bool"/>
    <field dword="0" bits="8:8" name="ST Done" type="bool"/>
    <field dword="0" bits="7:7" name="ST ARB Done" type="bool"/>
    <field dword="0" bits="6:6" name="SSLA Done" type="bool"/>
    <field dword="0" bits="5:5" name="DG Done" type="bool"/>
    <field dword="0" bits="4:4" name="PL Done" type="bool"/>
    <field dword="0" bits="3:3" name="SVSM Done" type="bool"/>
    <field dword="0" bits="2:2" name="SVSM ARB Done" type="bool"/>
    <field dword="0" bits="1:1" name="SVSM ADAPTER Done" type="bool"/>
    <field dword="0" bits="0:0" name="SI Done" type="bool"/>
  </register>
</genxml>
