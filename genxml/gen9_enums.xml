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
</genxml>
