<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen6: the newest file of each topic. -->
<genxml name="Gen6" gen="6">
  <import name="gen4_enums.xml"/>
  <import name="gen4_blitter.xml"/>
  <import name="gen6_commands.xml"/>
  <import name="gen6_video.xml"/>
</genxml>
