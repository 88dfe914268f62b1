<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: registers that batches load, where they differ from gen12_registers.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_registers.xml">
    <exclude name="GT_MODE"/>
  </import>

  <register name="COMMON_SLICE_CHICKEN1" num="0x7010" length="1">
    <field dword="0" bits="9:9" name="HIZ Plane Optimization disable bit" type="bool"/>
    <field dword="0" bits="25:25" name="HIZ Plane Optimization disable bit Mask" type="bool"/>
  </register>

  <register name="CHICKEN_RASTER_1" num="0x6204" length="1">
    <field dword="0" bits="5:5" name="AA Line Quality Fix" type="bool"/>
    <field dword="0" bits="21:21" name="AA Line Quality Fix Mask" type="bool"/>
  </register>

  <register name="BCS_AUX_TABLE_BASE_ADDR" num="0x4240" length="2">
    <field dword="0" bits="63:0" name="Address" type="uint"/>
  </register>

  <register name="BCS_CCS_AUX_INV" num="0x4248" length="1">
    <field dword="0" bits="0:0" name="Aux Inv" type="bool"/>
  </register>
</genxml>
