<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen4: the newest file of each topic. -->
<genxml name="Gen4" gen="4">
  <import name="gen4_enums.xml"/>
  <import name="gen4_blitter.xml"/>
  <import name="gen4_commands.xml"/>
</genxml>
