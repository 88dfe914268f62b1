<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: pixel shading, depth, stencil and blending commands, where they differ from gen9_pixel.xml. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_pixel.xml"/>

  <instruction name="3DSTATE_PS_EXTRA" opcode="0x784f" length="2" length_bits="8" engine="render">
    <field dword="1" bits="31:31" name="Pixel Shader Valid" type="bool"/>
    <field dword="1" bits="30:30" name="Pixel Shader Does not write to RT" type="uint"/>
    <field dword="1" bits="29:29" name="oMask Present to Render Target" type="bool"/>
    <field dword="1" bits="28:28" name="Pixel Shader Kills Pixel" type="bool"/>
    <field dword="1" bits="27:26" name="Pixel Shader Computed Depth Mode" type="uint">
      <value value="0" name="PSCDEPTH_OFF"/>
      <value value="1" name="PSCDEPTH_ON"/>
      <value value="2" name="PSCDEPTH_ON_GE"/>
      <value value="3" name="PSCDEPTH_ON_LE"/>
    </field>
    <field dword="1" bits="25:25" name="Force Computed Depth" type="bool"/>
    <field dword="1" bits="24:24" name="Pixel Shader Uses Source Depth" type="bool"/>
    <field dword="1" bits="23:23" name="Pixel Shader Uses Source W" type="bool"/>
    <field dword="1" bits="22:22" name="Pixel Shader Requires Requested Coarse Pixel Shading Size" type="bool"/>
    <field dword="1" bits="21:21" name="Pixel Shader Requires Source Depth and/or W Plane Coefficients" type="bool"/>
    <field dword="1" bits="20:20" name="Pixel Shader Requires Perspective Bary Plane Coefficients" type="bool"/>
    <field dword="1" bits="19:19" name="Pixel Shader Requires Non-Perspective Bary Plane Coefficients" type="bool"/>
    <field dword="1" bits="18:18" name="Pixel Shader Requires Subpixel Sample Offsets" type="bool"/>
    <field dword="1" bits="9:9" name="Simple PS Hint" type="bool"/>
    <field dword="1" bits="8:8" name="Attribute Enable" type="bool"/>
    <field dword="1" bits="7:7" name="Pixel Shader Disables Alpha To Coverage" type="bool"/>
    <field dword="1" bits="6:6" name="Pixel Shader Is Per Sample" type="bool"/>
    <field dword="1" bits="5:5" name="Pixel Shader Computes Stencil" type="bool"/>
    <field dword="1" bits="4:4" name="Pixel Shader Is Per Coarse Pixel" type="bool"/>
    <field dword="1" bits="3:3" name="Pixel Shader Pulls Bary" type="bool"/>
    <field dword="1" bits="2:2" name="Pixel Shader Has UAV" type="bool"/>
    <field dword="1" bits="1:0" name="Input Coverage Mask State" type="uint">
      <value value="0" name="NONE"/>
      <value value="1" name="NORMAL"/>
      <value value="2" name="INNER_CONSERVATIVE"/>
      <value value="3" name="DEPTH_COVERAGE"/>
    </field>
  </instruction>

  <instruction name="3DSTATE_CPS" opcode="0x7822" length="9" length_bits="8" engine="render" partial="true"/>

  <enum name="RESOLVE_TYPE">
    <value value="0" name="RESOLVE_DISABLED"/>
    <value value="1" name="RESOLVE_PARTIAL"/>
    <value value="2" name="FAST_CLEAR_0"/>
    <value value="3" name="RESOLVE_FULL"/>
  </enum>

  <instruction name="3DSTATE_HIER_DEPTH_BUFFER" amends="true">
    <field dword="1" bits="24:23" name="Tiled Resource Mode" type="uint" retired="true"/>
  </instruction>
</genxml>
