<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen8: the newest file of each topic. -->
<genxml name="Gen8" gen="8">
  <import name="gen8_blitter.xml"/>
  <import name="gen8_commands.xml"/>
  <import name="gen8_video.xml"/>
</genxml>
