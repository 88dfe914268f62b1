<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: values that several topics and all later generations share, where they differ from gen9_enums.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen9_enums.xml"/>

  <enum name="HORIZONTAL_ALIGNMENT">
    <value value="0" name="HALIGN_16"/>
    <value value="1" name="HALIGN_32"/>
    <value value="2" name="HALIGN_64"/>
    <value value="3" name="HALIGN_128"/>
  </enum>
</genxml>
