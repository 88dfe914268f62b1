<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: blitter commands, where they differ from gen9_blitter.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen9_blitter.xml"/>

  <instruction name="XY_FAST_COLOR_BLT" opcode="0x5100" length="11" length_bits="8" engine="blitter">
    <field dword="0" bits="21:19" name="Color Depth" type="BLOCK_COLOR_DEPTH"/>
    <field dword="1" bits="31:30" name="Destination Tiling" type="BLOCK_TILING"/>
    <field dword="1" bits="27:21" name="Destination MOCS" type="uint"/>
    <field dword="1" bits="17:0" name="Destination Pitch" type="uint"/>
    <field dword="2" bits="31:16" name="Destination Y1" type="int"/>
    <field dword="2" bits="15:0" name="Destination X1" type="int"/>
    <field dword="3" bits="31:16" name="Destination Y2" type="int"/>
    <field dword="3" bits="15:0" name="Destination X2" type="int"/>
    <field dword="4" bits="63:0" name="Destination Base Address" type="address"/>
    <field dword="6" bits="29:16" name="Destination Y Offset" type="uint"/>
    <field dword="6" bits="13:0" name="Destination X Offset" type="uint"/>
    <group dword="7" count="4" size="32">
      <field dword="0" bits="31:0" name="Fill Color" type="uint"/>
    </group>
  </instruction>

  <instruction name="XY_BLOCK_COPY_BLT" opcode="0x5040" length="12" length_bits="8" engine="blitter">
    <field dword="0" bits="21:19" name="Color Depth" type="BLOCK_COLOR_DEPTH"/>
    <!-- Destination. -->
    <field dword="1" bits="31:30" name="Destination Tiling" type="BLOCK_TILING"/>
    <field dword="1" bits="27:21" name="Destination MOCS" type="uint"/>
    <field dword="1" bits="17:0" name="Destination Pitch" type="uint"/>
    <field dword="2" bits="31:16" name="Destination Y1" type="int"/>
    <field dword="2" bits="15:0" name="Destination X1" type="int"/>
    <field dword="3" bits="31:16" name="Destination Y2" type="int"/>
    <field dword="3" bits="15:0" name="Destination X2" type="int"/>
    <field dword="4" bits="63:0" name="Destination Base Address" type="address"/>
    <field dword="6" bits="29:16" name="Destination Y Offset" type="uint"/>
    <field dword="6" bits="13:0" name="Destination X Offset" type="uint"/>
    <!-- Source. -->
    <field dword="7" bits="31:16" name="Source Y1" type="int"/>
    <field dword="7" bits="15:0" name="Source X1" type="int"/>
    <field dword="8" bits="31:30" name="Source Tiling" type="BLOCK_TILING"/>
    <field dword="8" bits="27:21" name="Source MOCS" type="uint"/>
    <field dword="8" bits="17:0" name="Source Pitch" type="uint"/>
    <field dword="9" bits="63:0" name="Source Base Address" type="address"/>
    <field dword="11" bits="29:16" name="Source Y Offset" type="uint"/>
    <field dword="11" bits="13:0" name="Source X Offset" type="uint"/>
  </instruction>

  <enum name="BLOCK_COLOR_DEPTH">
    <value value="0" name="8_BIT"/>
    <value value="1" name="16_BIT"/>
    <value value="2" name="32_BIT"/>
    <value value="3" name="64_BIT"/>
    <value value="4" name="96_BIT"/>
    <value value="5" name="128_BIT"/>
  </enum>

  <enum name="BLOCK_TILING">
    <value value="0" name="LINEAR"/>
    <value value="1" name="Y"/>
  </enum>

  <instruction name="XY_FAST_COPY_BLT" amends="true">
    <field dword="1" bits="29:29" name="Source Target Memory" type="uint">
      <value value="0" name="LOCAL_MEM"/>
      <value value="1" name="SYSTEM_MEM"/>
    </field>
    <field dword="1" bits="28:28" name="Destination Target Memory" type="uint">
      <value value="0" name="LOCAL_MEM"/>
      <value value="1" name="SYSTEM_MEM"/>
    </field>
  </instruction>
</genxml>
