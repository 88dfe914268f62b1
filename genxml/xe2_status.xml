<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe2: registers that hang dumps show, where they differ from gen125_status.xml. -->
<genxml name="Xe2" gen="20">
  <import name="gen125_status.xml">
    <exclude name="FAULT_REG"/>
  </import>
</genxml>
