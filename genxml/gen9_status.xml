<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: registers that hang dumps show. -->
<genxml name="Gen9" gen="9">

  <!-- ==== Engines. A clear Done bit marks a unit that is still busy ==== -->

  <register name="INSTDONE_1" num="0x206c" length="1">
    <field dword="0" bits="23:23" name="RCCFBC CS Done" type="bool"/>
    <field dword="0" bits="22:22" name="SDE Done" type="bool"/>
    <field dword="0" bits="21:21" name="CS Done" type="bool"/>
    <field dword="0" bits="20:20" name="RS Done" type="bool"/>
    <field dword="0" bits="19:19" name="GAM Done" type="bool"/>
    <field dword="0" bits="18:18" name="GAFM Done" type="bool"/>
    <field dword="0" bits="17:17" name="TSG Done" type="bool"/>
    <field dword="0" bits="16:16" name="VFE Done" type="bool"/>
    <field dword="0" bits="15:15" name="GAFS Done" type="bool"/>
    <field dword="0" bits="14:14" name="SVG Done" type="bool"/>
    <field dword="0" bits="13:13" name="URBM Done" type="bool"/>
    <field dword="0" bits="12:12" name="TDG Done" type="bool"/>
    <field dword="0" bits="9:9" name="SF Done" type="bool"/>
    <field dword="0" bits="8:8" name="CL Done" type="bool"/>
    <field dword="0" bits="7:7" name="SOL Done" type="bool"/>
    <field dword="0" bits="6:6" name="GS Done" type="bool"/>
    <field dword="0" bits="5:5" name="DS Done" type="bool"/>
    <field dword="0" bits="4:4" name="TE Done" type="bool"/>
    <field dword="0" bits="3:3" name="HS Done" type="bool"/>
    <field dword="0" bits="2:2" name="VS Done" type="bool"/>
    <field dword="0" bits="1:1" name="VFG Done" type="bool"/>
    <field dword="0" bits="0:0" name="PRB0 Ring Enable" type="bool"/>
  </register>

  <register name="BCS_INSTDONE" num="0x2206c" length="1">
    <field dword="0" bits="3:3" name="BCS Done" type="bool"/>
    <field dword="0" bits="2:2" name="GAB IDLE" type="bool"/>
    <field dword="0" bits="1:1" name="Blitter IDLE" type="bool"/>
    <field dword="0" bits="0:0" name="Ring Enable" type="bool"/>
  </register>

  <!-- The video engines' registers moved in Gen11. -->
  <register name="VCS_INSTDONE" num="0x1206c" length="1">
    <field dword="0" bits="31:31" name="GAC Done" type="bool"/>
    <field dword="0" bits="30:30" name="VCS Done" type="bool"/>
    <field dword="0" bits="28:28" name="VTQ Done" type="bool"/>
    <field dword="0" bits="27:27" name="VPR Done" type="bool"/>
    <field dword="0" bits="26:26" name="VIN Done" type="bool"/>
    <field dword="0" bits="25:25" name="VCR Done" type="bool"/>
    <field dword="0" bits="24:24" name="VCI Done" type="bool"/>
    <field dword="0" bits="23:23" name="VHR Done" type="bool"/>
    <field dword="0" bits="22:22" name="VBP Done" type="bool"/>
    <field dword="0" bits="21:21" name="JPG Done" type="bool"/>
    <field dword="0" bits="20:20" name="VAM Done" type="bool"/>
    <field dword="0" bits="19:19" name="VAC Done" type="bool"/>
    <field dword="0" bits="18:18" name="VIS Done" type="bool"/>
    <field dword="0" bits="17:17" name="VMD Done" type="bool"/>
    <field dword="0" bits="16:16" name="VAD Done" type="bool"/>
    <field dword="0" bits="15:15" name="VCD Done" type="bool"/>
    <field dword="0" bits="14:14" name="VCP Done" type="bool"/>
    <field dword="0" bits="13:13" name="VMX Done" type="bool"/>
    <field dword="0" bits="12:12" name="VDS Done" type="bool"/>
    <field dword="0" bits="11:11" name="VIT Done" type="bool"/>
    <field dword="0" bits="10:10" name="VIP Done" type="bool"/>
    <field dword="0" bits="9:9" name="VMC Done" type="bool"/>
    <field dword="0" bits="8:8" name="VOP Done" type="bool"/>
    <field dword="0" bits="7:7" name="VLF Done" type="bool"/>
    <field dword="0" bits="6:6" name="BSP Done" type="bool"/>
    <field dword="0" bits="5:5" name="VFT Done" type="bool"/>
    <field dword="0" bits="4:4" name="MPC Done" type="bool"/>
    <field dword="0" bits="3:3" name="SEC Done" type="bool"/>
    <field dword="0" bits="2:2" name="QRC Done" type="bool"/>
    <field dword="0" bits="1:1" name="USB Done" type="bool"/>
    <field dword="0" bits="0:0" name="Ring Enable" type="bool"/>
  </register>

  <register name="VECS_INSTDONE" num="0x1a06c" length="1">
    <field dword="0" bits="31:31" name="GAM Done" type="bool"/>
    <field dword="0" bits="30:30" name="VECS Done" type="bool"/>
    <field dword="0" bits="0:0" name="Ring Enable" type="bool"/>
  </register>

  <register name="RCS_RING_BUFFER_CTL" num="0x203c" length="1">
    <field dword="0" bits="20:12" name="Buffer Length (in pages - 1)" type="uint"/>
    <field dword="0" bits="11:11" name="RBWait" type="bool"/>
    <field dword="0" bits="10:10" name="Semaphore Wait" type="bool"/>
    <field dword="0" bits="2:1" name="Automatic Report Head Pointer" type="HEAD_REPORT"/>
    <field dword="0" bits="0:0" name="Ring Buffer Enable" type="bool"/>
  </register>

  <register name="BCS_RING_BUFFER_CTL" num="0x2203c" length="1">
    <field dword="0" bits="20:12" name="Buffer Length (in pages - 1)" type="uint"/>
    <field dword="0" bits="11:11" name="RBWait" type="bool"/>
    <field dword="0" bits="10:10" name="Semaphore Wait" type="bool"/>
    <field dword="0" bits="2:1" name="Automatic Report Head Pointer" type="HEAD_REPORT"/>
    <field dword="0" bits="0:0" name="Ring Buffer Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Disable Register Accesses" type="bool"/>
  </register>

  <register name="VCS_RING_BUFFER_CTL" num="0x1203c" length="1">
    <field dword="0" bits="20:12" name="Buffer Length (in pages - 1)" type="uint"/>
    <field dword="0" bits="11:11" name="RBWait" type="bool"/>
    <field dword="0" bits="10:10" name="Semaphore Wait" type="bool"/>
    <field dword="0" bits="2:1" name="Automatic Report Head Pointer" type="HEAD_REPORT"/>
    <field dword="0" bits="0:0" name="Ring Buffer Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Disable Register Accesses" type="bool"/>
  </register>

  <register name="VECS_RING_BUFFER_CTL" num="0x1a03c" length="1">
    <field dword="0" bits="20:12" name="Buffer Length (in pages - 1)" type="uint"/>
    <field dword="0" bits="11:11" name="RBWait" type="bool"/>
    <field dword="0" bits="10:10" name="Semaphore Wait" type="bool"/>
    <field dword="0" bits="2:1" name="Automatic Report Head Pointer" type="HEAD_REPORT"/>
    <field dword="0" bits="0:0" name="Ring Buffer Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Disable Register Accesses" type="bool"/>
  </register>

  <enum name="HEAD_REPORT">
    <value value="0" name="MI_AUTOREPORT_OFF"/>
    <value value="1" name="MI_AUTOREPORT_64KB"/>
    <value value="2" name="MI_AUTOREPORT_4KB"/>
    <value value="3" name="MI_AUTOREPORT_128KB"/>
  </enum>

  <!-- ==== Slices ==== -->

  <register name="SC_INSTDONE" num="0x7100" length="1">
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
    <field dword="0" bits="8:8" name="RCZ Done" type="bool"/>
    <field dword="0" bits="6:6" name="SBE Done" type="bool"/>
    <field dword="0" bits="5:5" name="IZ Done" type="bool"/>
    <field dword="0" bits="4:4" name="STC Done" type="bool"/>
    <field dword="0" bits="3:3" name="HIZ Done" type="bool"/>
    <field dword="0" bits="2:2" name="WMBE Done" type="bool"/>
    <field dword="0" bits="1:1" name="WMFE Done" type="bool"/>
    <field dword="0" bits="0:0" name="SVL Done" type="bool"/>
  </register>

  <!-- ==== Subslices ==== -->

  <register name="ROW_INSTDONE" num="0xe164" length="1">
    <field dword="0" bits="26:26" name="MA1 Done SS0" type="bool"/>
    <field dword="0" bits="24:24" name="EU13 Done SS0" type="bool"/>
    <field dword="0" bits="23:23" name="EU12 Done SS0" type="bool"/>
    <field dword="0" bits="22:22" name="EU11 Done SS0" type="bool"/>
    <field dword="0" bits="21:21" name="EU10 Done SS0" type="bool"/>
    <field dword="0" bits="19:19" name="EU03 Done SS0" type="bool"/>
    <field dword="0" bits="18:18" name="EU02 Done SS0" type="bool"/>
    <field dword="0" bits="17:17" name="EU01 Done SS0" type="bool"/>
    <field dword="0" bits="16:16" name="EU00 Done SS0" type="bool"/>
    <field dword="0" bits="15:15" name="MA0 Done" type="bool"/>
    <field dword="0" bits="12:12" name="IC Done" type="bool"/>
    <field dword="0" bits="6:6" name="TDL Done" type="bool"/>
    <field dword="0" bits="3:3" name="DAPR Done" type="bool"/>
    <field dword="0" bits="1:1" name="PSD Done" type="bool"/>
    <field dword="0" bits="0:0" name="BC Done" type="bool"/>
  </register>

  <register name="SAMPLER_INSTDONE" num="0xe160" length="1">
    <field dword="0" bits="19:19" name="BDM Done" type="bool"/>
    <field dword="0" bits="18:18" name="SVSM Adapter" type="bool"/>
    <field dword="0" bits="17:17" name="SVSM ARB1" type="bool"/>
    <field dword="0" bits="16:16" name="SVSM ARB2" type="bool"/>
    <field dword="0" bits="15:15" name="SVSM ARB3" type="bool"/>
    <field dword="0" bits="14:14" name="CRE Done" type="bool"/>
    <field dword="0" bits="13:13" name="IEF Done" type="bool"/>
    <field dword="0" bits="12:12" name="AVS Done" type="bool"/>
    <field dword="0" bits="11:11" name="MT0 Done" type="bool"/>
    <field dword="0" bits="10:10" name="SI0 Done" type="bool"/>
    <field dword="0" bits="9:9" name="SVSM Done" type="bool"/>
    <field dword="0" bits="8:8" name="QC Done" type="bool"/>
    <field dword="0" bits="7:7" name="FL0 Done" type="bool"/>
    <field dword="0" bits="6:6" name="SC Done" type="bool"/>
    <field dword="0" bits="5:5" name="DM0 Done" type="bool"/>
    <field dword="0" bits="4:4" name="FT0 Done" type="bool"/>
    <field dword="0" bits="3:3" name="DG0 Done" type="bool"/>
    <field dword="0" bits="2:2" name="SO0 Done" type="bool"/>
    <field dword="0" bits="1:1" name="PL0 Done" type="bool"/>
    <field dword="0" bits="0:0" name="IME Done" type="bool"/>
  </register>

  <!-- ==== Address translation ==== -->

  <register name="FAULT_REG" num="0x4094" length="1">
    <field dword="0" bits="14:12" name="Engine ID" type="uint">
      <value value="0" name="GFX"/>
      <value value="1" name="MFX0"/>
      <value value="2" name="MFX1"/>
      <value value="3" name="VEBX"/>
      <value value="4" name="BLT"/>
      <value value="5" name="GUC"/>
    </field>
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
</genxml>
