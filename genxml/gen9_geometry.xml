<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen9: the stages from vertex shading to stream output. -->
<genxml name="Gen9" gen="9">

  <!-- ==== Geometry stages ==== -->

  <instruction name="3DSTATE_VS" opcode="0x7810" length="9" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_HS" opcode="0x781b" length="9" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_TE" opcode="0x781c" length="4" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_DS" opcode="0x781d" length="11" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_GS" opcode="0x7811" length="10" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Stream output ==== -->

  <instruction name="3DSTATE_STREAMOUT" opcode="0x781e" length="5" length_bits="8" engine="render" partial="true"/>
  <instruction name="3DSTATE_SO_DECL_LIST" opcode="0x7917" length_bits="9" engine="render" partial="true"/>
  <instruction name="3DSTATE_SO_BUFFER" opcode="0x7918" length="8" length_bits="8" engine="render" partial="true"/>
</genxml>
