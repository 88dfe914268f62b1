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

  <enum name="PREF_SLM_ALLOCATION_SIZE">
    <value value="8" name="SLM_ENCODES_0K"/>
    <value value="9" name="SLM_ENCODES_16K"/>
    <value value="10" name="SLM_ENCODES_32K"/>
    <value value="11" name="SLM_ENCODES_64K"/>
    <value value="12" name="SLM_ENCODES_96K"/>
    <value value="13" name="SLM_ENCODES_128K"/>
    <value value="14" name="SLM_ENCODES_192K"/>
    <value value="15" name="SLM_ENCODES_256K"/>
  </enum>

  <enum name="L1_CACHE_CONTROL">
    <value value="0" name="WBP"/>
    <value value="1" name="UC"/>
    <value value="2" name="WB"/>
    <value value="3" name="WT"/>
    <value value="4" name="WS"/>
  </enum>
</genxml>
