<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen5: the newest file of each topic. -->
<genxml name="Gen5" gen="5">
  <import name="gen4_enums.xml"/>
  <import name="gen4_blitter.xml"/>
  <import name="gen5_commands.xml"/>
</genxml>
