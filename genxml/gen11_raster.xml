<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: clipping, setup and rasterisation commands, where they differ from gen9_raster.xml. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_raster.xml"/>

  <!-- A setting changes only if its mask, 16 bits higher, is set. -->
  <instruction name="3DSTATE_3D_MODE" opcode="0x791e" length="2" length_bits="8" engine="render">
    <field dword="1" bits="6:6" name="Slice Hashing Table Enable" type="bool"/>
    <field dword="1" bits="3:2" name="Subslice Hashing Mode" type="uint">
      <value value="0" name="hashing 8x8"/>
      <value value="1" name="hashing 16x4"/>
      <value value="2" name="hashing 8x4"/>
      <value value="3" name="hashing 16x16"/>
    </field>
    <field dword="1" bits="1:0" name="Cross Slice Hashing Mode" type="uint">
      <value value="0" name="Normal Mode"/>
      <value value="1" name="Disable"/>
      <value value="3" name="hashing 32x32"/>
    </field>
    <field dword="1" bits="31:16" name="Mask" type="uint"/>
  </instruction>

  <instruction name="3DSTATE_SLICE_TABLE_STATE_POINTERS" opcode="0x7920" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:6" name="Slice Hash Table State Pointer" type="offset"/>
    <field dword="1" bits="0:0" name="Slice Hash State Pointer Valid" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_PTBR_TILE_PASS_INFO" opcode="0x7922" length_bits="8" engine="render" partial="true"/>
</genxml>
