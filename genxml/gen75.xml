<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen7.5: the newest file of each topic. -->
<genxml name="Gen7.5" gen="7.5">
  <import name="gen4_blitter.xml"/>
  <import name="gen75_state.xml"/>
  <import name="gen75_video.xml"/>
</genxml>
