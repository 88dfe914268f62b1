<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3: pixel shading, depth, stencil and blending commands, where they differ from xe2_pixel.xml. -->
<genxml name="Xe3" gen="30">
  <import name="xe2_pixel.xml">
    <exclude name="3DSTATE_CPS_POINTERS"/>
  </import>

  <instruction name="3DSTATE_PS" opcode="0x7820" length="12" length_bits="8" engine="render">
    <!-- Two kernels, each with its own enable and width. -->
    <field dword="1" bits="63:6" name="Kernel Start Pointer 0" type="offset"/>
    <field dword="1" bits="1:1" name="Kernel[0] : SIMD Width" type="uint">
      <value value="0" name="SIMD16"/>
      <value value="1" name="SIMD32"/>
    </field>
    <field dword="1" bits="0:0" name="Kernel 0 Enable" type="bool"/>
    <field dword="8" bits="63:6" name="Kernel Start Pointer 1" type="offset"/>
    <field dword="8" bits="1:1" name="Kernel[1] : SIMD Width" type="uint">
      <value value="0" name="SIMD16"/>
      <value value="1" name="SIMD32"/>
    </field>
    <field dword="8" bits="0:0" name="Kernel 1 Enable" type="bool"/>
    <field dword="7" bits="31:31" name="Kernel 1 Selection Priority" type="uint">
      <value value="0" name="PRI_SIMD"/>
      <value value="1" name="PRI_POLY"/>
    </field>
    <field dword="7" bits="29:27" name="Kernel[0] : Maximum Polys per Thread" type="uint"/>
    <field dword="7" bits="26:24" name="Kernel[0] : Poly Packing Policy" type="uint">
      <value value="0" name="POLY_PACK4_DYNAMIC"/>
      <value value="1" name="POLY_PACK8_DYNAMIC"/>
      <value value="2" name="POLY_PACK16_DYNAMIC"/>
      <value value="3" name="POLY_PACK16_FIXED"/>
      <value value="4" name="POLY_PACK8_FIXED"/>
    </field>
    <field dword="7" bits="23:16" name="Dispatch GRF Start Register For Constant/Setup Data 0" type="uint"/>
    <field dword="7" bits="15:8" name="Dispatch GRF Start Register For Constant/Setup Data 1" type="uint"/>
    <!-- What the kernels share. -->
    <field dword="3" bits="31:31" name="Single Program Flow" type="uint">
      <value value="0" name="Multiple"/>
      <value value="1" name="Single"/>
    </field>
    <field dword="3" bits="30:30" name="Vector Mask Enable" type="uint">
      <value value="0" name="Dmask"/>
      <value value="1" name="Vmask"/>
    </field>
    <field dword="3" bits="29:27" name="Sampler Count" type="SAMPLER_COUNT"/>
    <field dword="3" bits="25:18" name="Binding Table Entry Count" type="uint"/>
    <field dword="3" bits="17:17" name="Thread Dispatch Priority" type="DISPATCH_PRIORITY"/>
    <field dword="3" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="3" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="3" bits="26:26" name="Single Precision Denormal Mode" type="uint">
      <value value="0" name="Flushed to Zero"/>
      <value value="1" name="Retained"/>
    </field>
    <field dword="3" bits="15:14" name="Rounding Mode" type="ROUNDING_MODE"/>
    <field dword="3" bits="11:11" name="Mask Stack Exception Enable" type="bool"/>
    <field dword="3" bits="7:7" name="Software Exception Enable" type="bool"/>
    <field dword="3" bits="5:0" name="Registers Per Thread" type="uint"/>
    <field dword="4" bits="31:10" name="Scratch Space Buffer" type="uint"/>
    <field dword="6" bits="31:23" name="Maximum Number of Threads Per PSD" type="uint"/>
    <field dword="6" bits="21:21" name="Pixel Scoreboard Disable" type="bool"/>
    <field dword="6" bits="19:12" name="Clear/Resolve BTI for Render Target" type="uint"/>
    <field dword="6" bits="10:10" name="3D Scoreboard Address Size select" type="uint">
      <value value="0" name="2x2"/>
      <value value="1" name="4x2"/>
    </field>
    <field dword="6" bits="9:9" name="Overlapping Subspans Enable" type="bool"/>
    <field dword="6" bits="8:8" name="Render Target Fast Clear Enable" type="bool"/>
    <field dword="6" bits="7:6" name="Render Target Resolve Type" type="RESOLVE_TYPE"/>
    <field dword="6" bits="4:3" name="Position XY Offset Select" type="uint">
      <value value="0" name="POSOFFSET_NONE"/>
      <value value="2" name="POSOFFSET_CENTROID"/>
      <value value="3" name="POSOFFSET_SAMPLE"/>
    </field>
  </instruction>

  <instruction name="3DSTATE_COARSE_PIXEL" opcode="0x7889" length="2" length_bits="16" engine="render" partial="true"/>
</genxml>
