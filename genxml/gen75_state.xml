<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen7.5: structures in memory, where they differ from Gen8's. -->
<genxml name="Gen7.5" gen="7.5">
  <import name="gen75_3d.xml"/>

  <struct name="BINDING_TABLE_STATE" amends="true">
    <field dword="0" bits="31:5" name="Surface State Pointer" type="offset"/>
  </struct>

  <!-- Dword 6 holds the MCS, an append counter or the UV plane's place, by the kind of surface. -->
  <struct name="RENDER_SURFACE_STATE" amends="true" length="8">
    <exclude name="Coherency Type"/>
    <exclude name="EWA Disable For Cube"/>
    <exclude name="Sampler L2 Bypass Mode Disable"/>
    <exclude name="Surface Base Address"/>
    <exclude name="Auxiliary *"/>
    <exclude name="X Offset for *"/>
    <exclude name="Y Offset for *"/>
    <exclude name="Separate UV Plane Enable"/>
    <field dword="0" bits="17:16" name="Surface Vertical Alignment" type="uint">
      <value value="0" name="VALIGN_2"/>
      <value value="1" name="VALIGN_4"/>
    </field>
    <field dword="0" bits="15:15" name="Surface Horizontal Alignment" type="uint">
      <value value="0" name="HALIGN_4"/>
      <value value="1" name="HALIGN_8"/>
    </field>
    <field dword="0" bits="14:14" name="Tiled Surface" type="bool"/>
    <field dword="0" bits="13:13" name="Tile Walk" type="uint">
      <value value="0" name="TILEWALK_XMAJOR"/>
      <value value="1" name="TILEWALK_YMAJOR"/>
    </field>
    <field dword="0" bits="12:12" name="Vertical Line Stride" type="uint"/>
    <field dword="0" bits="11:11" name="Vertical Line Stride Offset" type="uint"/>
    <field dword="0" bits="10:10" name="Surface Array Spacing" type="uint">
      <value value="0" name="ARYSPC_FULL"/>
      <value value="1" name="ARYSPC_LOD0"/>
    </field>
    <field dword="1" bits="31:0" name="Surface Base Address" type="address"/>
    <field dword="3" bits="20:18" name="Integer Surface Format" type="uint"/>
    <field dword="4" bits="30:29" name="Render Target Rotation" type="uint">
      <value value="0" name="RTROTATE_0DEG"/>
      <value value="1" name="RTROTATE_90DEG"/>
      <value value="3" name="RTROTATE_270DEG"/>
    </field>
    <field dword="5" bits="23:20" name="Y Offset" type="uint"/>
    <field dword="5" bits="19:16" name="MOCS" type="uint"/>
    <field dword="6" bits="31:12" name="Auxiliary Surface Base Address" type="address"/>
    <field dword="6" bits="11:3" name="Auxiliary Surface Pitch" type="uint"/>
    <field dword="6" bits="0:0" name="MCS Enable" type="bool"/>
    <field dword="6" bits="31:6" name="Append Counter Address" type="address"/>
    <field dword="6" bits="1:1" name="Append Counter Enable" type="bool"/>
    <field dword="6" bits="29:16" name="X Offset for UV Plane" type="uint"/>
    <field dword="6" bits="13:0" name="Y Offset for UV Plane" type="uint"/>
  </struct>

  <struct name="SAMPLER_STATE" amends="true">
    <exclude name="ChromaKey *"/>
    <exclude name="LOD Clamp Magnification Mode"/>
    <field dword="0" bits="28:28" name="LOD PreClamp Enable" type="uint">
      <value value="1" name="OGL"/>
    </field>
    <field dword="2" bits="31:5" name="Border Color Pointer" type="offset"/>
    <field dword="3" bits="25:25" name="ChromaKey Enable" type="bool"/>
    <field dword="3" bits="24:23" name="ChromaKey Index" type="uint"/>
    <field dword="3" bits="22:22" name="ChromaKey Mode" type="uint">
      <value value="0" name="KEYFILTER_KILL_ON_ANY_MATCH"/>
      <value value="1" name="KEYFILTER_REPLACE_BLACK"/>
    </field>
  </struct>

  <struct name="SF_CLIP_VIEWPORT" amends="true">
    <exclude name="X Min ViewPort"/>
    <exclude name="X Max ViewPort"/>
    <exclude name="Y Min ViewPort"/>
    <exclude name="Y Max ViewPort"/>
  </struct>

  <!-- There is no header: each render target's entry has all the settings. -->
  <struct name="BLEND_STATE" length="0">
    <group dword="0" count="0" size="64">
      <field dword="0" bits="63:0" name="Entry" type="BLEND_STATE_ENTRY"/>
    </group>
  </struct>

  <struct name="BLEND_STATE_ENTRY" length="2">
    <field dword="0" bits="31:31" name="Color Buffer Blend Enable" type="bool"/>
    <field dword="0" bits="30:30" name="Independent Alpha Blend Enable" type="bool"/>
    <field dword="0" bits="28:26" name="Alpha Blend Function" type="3D_Color_Buffer_Blend_Function"/>
    <field dword="0" bits="24:20" name="Source Alpha Blend Factor" type="3D_Color_Buffer_Blend_Factor"/>
    <field dword="0" bits="19:15" name="Destination Alpha Blend Factor" type="3D_Color_Buffer_Blend_Factor"/>
    <field dword="0" bits="13:11" name="Color Blend Function" type="3D_Color_Buffer_Blend_Function"/>
    <field dword="0" bits="9:5" name="Source Blend Factor" type="3D_Color_Buffer_Blend_Factor"/>
    <field dword="0" bits="4:0" name="Destination Blend Factor" type="3D_Color_Buffer_Blend_Factor"/>
    <field dword="1" bits="31:31" name="AlphaToCoverage Enable" type="bool"/>
    <field dword="1" bits="30:30" name="AlphaToOne Enable" type="bool"/>
    <field dword="1" bits="29:29" name="AlphaToCoverage Dither Enable" type="bool"/>
    <field dword="1" bits="27:27" name="Write Disable Alpha" type="bool"/>
    <field dword="1" bits="26:26" name="Write Disable Red" type="bool"/>
    <field dword="1" bits="25:25" name="Write Disable Green" type="bool"/>
    <field dword="1" bits="24:24" name="Write Disable Blue" type="bool"/>
    <field dword="1" bits="22:22" name="Logic Op Enable" type="bool"/>
    <field dword="1" bits="21:18" name="Logic Op Function" type="3D_Logic_Op_Function"/>
    <field dword="1" bits="16:16" name="Alpha Test Enable" type="bool"/>
    <field dword="1" bits="15:13" name="Alpha Test Function" type="3D_Compare_Function"/>
    <field dword="1" bits="12:12" name="Color Dither Enable" type="bool"/>
    <field dword="1" bits="11:10" name="X Dither Offset" type="uint"/>
    <field dword="1" bits="9:8" name="Y Dither Offset" type="uint"/>
    <field dword="1" bits="3:2" name="Color Clamp Range" type="uint">
      <value value="0" name="COLORCLAMP_UNORM"/>
      <value value="1" name="COLORCLAMP_SNORM"/>
      <value value="2" name="COLORCLAMP_RTFORMAT"/>
    </field>
    <field dword="1" bits="1:1" name="Pre-Blend Color Clamp Enable" type="bool"/>
    <field dword="1" bits="0:0" name="Post-Blend Color Clamp Enable" type="bool"/>
  </struct>

  <struct name="DEPTH_STENCIL_STATE" length="3">
    <field dword="0" bits="31:31" name="Stencil Test Enable" type="bool"/>
    <field dword="0" bits="30:28" name="Stencil Test Function" type="3D_Compare_Function"/>
    <field dword="0" bits="27:25" name="Stencil Fail Op" type="3D_Stencil_Operation"/>
    <field dword="0" bits="24:22" name="Stencil Pass Depth Fail Op" type="3D_Stencil_Operation"/>
    <field dword="0" bits="21:19" name="Stencil Pass Depth Pass Op" type="3D_Stencil_Operation"/>
    <field dword="0" bits="18:18" name="Stencil Buffer Write Enable" type="bool"/>
    <field dword="0" bits="15:15" name="Double Sided Stencil Enable" type="bool"/>
    <field dword="0" bits="14:12" name="Backface Stencil Test Function" type="3D_Compare_Function"/>
    <field dword="0" bits="11:9" name="Backface Stencil Fail Op" type="3D_Stencil_Operation"/>
    <field dword="0" bits="8:6" name="Backface Stencil Pass Depth Fail Op" type="3D_Stencil_Operation"/>
    <field dword="0" bits="5:3" name="Backface Stencil Pass Depth Pass Op" type="3D_Stencil_Operation"/>
    <field dword="1" bits="31:24" name="Stencil Test Mask" type="uint"/>
    <field dword="1" bits="23:16" name="Stencil Write Mask" type="uint"/>
    <field dword="1" bits="15:8" name="Backface Stencil Test Mask" type="uint"/>
    <field dword="1" bits="7:0" name="Backface Stencil Write Mask" type="uint"/>
    <field dword="2" bits="31:31" name="Depth Test Enable" type="bool"/>
    <field dword="2" bits="29:27" name="Depth Test Function" type="3D_Compare_Function"/>
    <field dword="2" bits="26:26" name="Depth Buffer Write Enable" type="bool"/>
  </struct>
</genxml>
