<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3p: command streamer (MI) commands, where they differ from xe2_mi.xml. -->
<genxml name="Xe3p" gen="35">
  <import name="xe2_mi.xml"/>

  <instruction name="MI_SEMAPHORE_WAIT_64" opcode="0x1d80" length="7" length_bits="8" partial="true"/>
</genxml>
