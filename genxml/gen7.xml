<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen7: the newest file of each topic. -->
<genxml name="Gen7" gen="7">
  <import name="gen4_enums.xml"/>
  <import name="gen4_blitter.xml"/>
  <import name="gen7_commands.xml"/>
  <import name="gen7_video.xml"/>
</genxml>
