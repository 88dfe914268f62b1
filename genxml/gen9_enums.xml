<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: values that several topics and all later generations share, where they differ from gen4_enums.xml. -->
<genxml name="Gen9" gen="9">
  <import name="gen4_enums.xml"/>

  <enum name="VERTICAL_ALIGNMENT">
    <value value="1" name="VALIGN_4"/>
    <value value="2" name="VALIGN_8"/>
    <value value="3" name="VALIGN_16"/>
  </enum>

  <enum name="HORIZONTAL_ALIGNMENT">
    <value value="1" name="HALIGN_4"/>
    <value value="2" name="HALIGN_8"/>
    <value value="3" name="HALIGN_16"/>
  </enum>

  <enum name="MULTISAMPLE_COUNT">
    <value value="0" name="MULTISAMPLECOUNT_1"/>
    <value value="1" name="MULTISAMPLECOUNT_2"/>
    <value value="2" name="MULTISAMPLECOUNT_4"/>
    <value value="3" name="MULTISAMPLECOUNT_8"/>
    <value value="4" name="MULTISAMPLECOUNT_16"/>
  </enum>

  <enum name="FLOATING_POINT_MODE">
    <value value="0" name="IEEE-754"/>
    <value value="1" name="Alternate"/>
  </enum>

  <enum name="ROUNDING_MODE">
    <value value="0" name="RTNE"/>
    <value value="1" name="RU"/>
    <value value="2" name="RD"/>
    <value value="3" name="RTZ"/>
  </enum>

  <enum name="DENORM_MODE">
    <value value="0" name="Ftz"/>
    <value value="1" name="SetByKernel"/>
  </enum>

  <enum name="DISPATCH_PRIORITY">
    <value value="1" name="High"/>
  </enum>

  <!-- Samplers are prefetched in fours. -->
  <enum name="SAMPLER_COUNT">
    <value value="0" name="No Samplers"/>
    <value value="1" name="1-4 Samplers"/>
    <value value="2" name="5-8 Samplers"/>
    <value value="3" name="9-12 Samplers"/>
    <value value="4" name="13-16 Samplers"/>
  </enum>

  <enum name="REORDER_MODE">
    <value value="0" name="LEADING"/>
    <value value="1" name="TRAILING"/>
  </enum>

  <enum name="ANTIALIASING_WIDTH">
    <value value="0" name="0.5 pixels"/>
    <value value="1" name="1.0 pixels"/>
    <value value="2" name="2.0 pixels"/>
    <value value="3" name="4.0 pixels"/>
  </enum>

  <enum name="3D_Compare_Function">
    <value value="0" name="ALWAYS"/>
    <value value="1" name="NEVER"/>
    <value value="2" name="LESS"/>
    <value value="3" name="EQUAL"/>
    <value value="4" name="LEQUAL"/>
    <value value="5" name="GREATER"/>
    <value value="6" name="NOTEQUAL"/>
    <value value="7" name="GEQUAL"/>
  </enum>

  <!-- Bit 4 makes a factor its complement. -->
  <enum name="3D_Color_Buffer_Blend_Factor">
    <value value="1" name="ONE"/>
    <value value="2" name="SRC_COLOR"/>
    <value value="3" name="SRC_ALPHA"/>
    <value value="4" name="DST_ALPHA"/>
    <value value="5" name="DST_COLOR"/>
    <value value="6" name="SRC_ALPHA_SATURATE"/>
    <value value="7" name="CONST_COLOR"/>
    <value value="8" name="CONST_ALPHA"/>
    <value value="9" name="SRC1_COLOR"/>
    <value value="10" name="SRC1_ALPHA"/>
    <value value="17" name="ZERO"/>
    <value value="18" name="INV_SRC_COLOR"/>
    <value value="19" name="INV_SRC_ALPHA"/>
    <value value="20" name="INV_DST_ALPHA"/>
    <value value="21" name="INV_DST_COLOR"/>
    <value value="23" name="INV_CONST_COLOR"/>
    <value value="24" name="INV_CONST_ALPHA"/>
    <value value="25" name="INV_SRC1_COLOR"/>
    <value value="26" name="INV_SRC1_ALPHA"/>
  </enum>
</genxml>
