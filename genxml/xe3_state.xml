<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3: the structures in memory that commands point to, where they differ from xe2_state.xml. -->
<genxml name="Xe3" gen="30">
  <import name="xe2_state.xml">
    <exclude name="CPS_COMBINER"/>
    <exclude name="CPS_STATE"/>
  </import>

  <enum name="MAP_FILTER">
    <value value="0" name="NEAREST"/>
    <value value="1" name="LINEAR"/>
    <value value="2" name="ANISOTROPIC"/>
    <value value="3" name="ANISOTROPIC_FAST"/>
    <value value="6" name="MONO"/>
  </enum>

  <struct name="BLEND_STATE_ENTRY" amends="true">
    <field dword="1" bits="5:5" name="Simple Float Blend Enable" type="bool"/>
  </struct>
</genxml>
