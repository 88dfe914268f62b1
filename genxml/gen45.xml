<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen4.5: the newest file of each topic. -->
<genxml name="Gen4.5" gen="4.5">
  <import name="gen4_enums.xml"/>
  <import name="gen4_blitter.xml"/>
  <import name="gen45_commands.xml"/>
</genxml>
