<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: values that several topics and all later generations share, where they differ from gen125_enums.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_enums.xml"/>

  <enum name="UNIFIED_COMPRESSION_FORMAT">
    <value value="0" name="CMF_R8"/>
    <value value="1" name="CMF_R8_G8"/>
    <value value="2" name="CMF_R8_G8_B8_A8"/>
    <value value="3" name="CMF_R10_G10_B10_A2"/>
    <value value="4" name="CMF_R11_G11_B10"/>
    <value value="5" name="CMF_R16"/>
    <value value="6" name="CMF_R16_G16"/>
    <value value="7" name="CMF_R16_G16_B16_A16"/>
    <value value="8" name="CMF_R32"/>
    <value value="9" name="CMF_R32_G32"/>
    <value value="10" name="CMF_R32_G32_B32_A32"/>
    <value value="11" name="CMF_Y16_U16_Y16_V16"/>
    <value value="15" name="CMF_ML8"/>
  </enum>

  <enum name="DISPATCH_PRIORITY">
    <value value="0" name="Normal"/>
    <value value="1" name="High"/>
  </enum>

  <enum name="PREF_SLM_ALLOCATION_SIZE">
    <value value="0" name="SLM_ENCODES_0K"/>
    <value value="1" name="SLM_ENCODES_16K"/>
    <value value="2" name="SLM_ENCODES_32K"/>
    <value value="3" name="SLM_ENCODES_64K"/>
    <value value="4" name="SLM_ENCODES_96K"/>
    <value value="5" name="SLM_ENCODES_128K"/>
    <value value="6" name="SLM_ENCODES_160K"/>
    <value value="7" name="SLM_ENCODES_192K"/>
    <value value="8" name="SLM_ENCODES_224K"/>
    <value value="9" name="SLM_ENCODES_256K"/>
    <value value="10" name="SLM_ENCODES_384K"/>
  </enum>
</genxml>
