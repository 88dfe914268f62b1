<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: command streamer (MI) commands, where they differ from gen12_mi.xml. -->
<genxml name="Gen12.5" gen="12.5">
  <import name="gen12_mi.xml"/>

  <instruction name="MI_PRT_BATCH_BUFFER_START" opcode="0x1c80" length="3" length_bits="8">
    <field dword="0" bits="8:8" name="Address Space Indicator" type="uint">
      <value value="0" name="GGTT"/>
      <value value="1" name="PPGTT"/>
    </field>
    <field dword="1" bits="63:2" name="Batch Buffer Start Address" type="address"/>
  </instruction>

  <instruction name="MI_MATH" opcode="0x0d00" length_bits="8">
    <field dword="0" bits="15:15" name="Predication Enable" type="bool"/>
    <field dword="0" bits="14:8" name="MOCS" type="uint"/>
    <group dword="1" count="0" size="32">
      <field dword="0" bits="31:0" name="Instruction" type="MI_MATH_ALU_INSTRUCTION"/>
    </group>
  </instruction>

  <instruction name="MI_FLUSH_DW" opcode="0x1300" length="5" length_bits="6">
    <field dword="0" bits="21:21" name="Store Data Index" type="uint"/>
    <field dword="0" bits="18:18" name="TLB Invalidate" type="bool"/>
    <field dword="0" bits="16:16" name="Flush CCS" type="bool"/>
    <field dword="0" bits="15:14" name="Post-Sync Operation" type="uint"/>
    <field dword="0" bits="9:9" name="Flush LLC" type="bool"/>
    <field dword="0" bits="8:8" name="Notify Enable" type="bool"/>
    <field dword="0" bits="7:7" name="Video Pipeline Cache Invalidate" type="bool"/>
    <field dword="1" bits="47:3" name="Address" type="address"/>
    <field dword="1" bits="2:2" name="Destination Address Type" type="DESTINATION_GTT"/>
    <field dword="3" bits="63:0" name="Immediate Data" type="uint"/>
  </instruction>

  <!-- Bits 22:17 are a sub-opcode. Of the Gen12.5 parts, Ponte Vecchio has this command. -->
  <instruction name="MI_MEM_FENCE" opcode="0x0480" opcode_mask="0xfffe" length="1">
    <field dword="0" bits="1:0" name="Fence Type" type="uint">
      <value value="0" name="RELEASE"/>
      <value value="1" name="ACQUIRE"/>
      <value value="3" name="MI_WRITE"/>
    </field>
  </instruction>

  <enum name="ALU_OPCODE">
    <value value="0" name="NOOP"/>
    <value value="1" name="FENCE_RD"/>
    <value value="2" name="FENCE_WR"/>
    <value value="128" name="LOAD"/>
    <value value="129" name="LOAD0"/>
    <value value="130" name="LOADIND"/>
    <value value="256" name="ADD"/>
    <value value="257" name="SUB"/>
    <value value="258" name="AND"/>
    <value value="259" name="OR"/>
    <value value="260" name="XOR"/>
    <value value="261" name="SHL"/>
    <value value="262" name="SHR"/>
    <value value="263" name="SAR"/>
    <value value="384" name="STORE"/>
    <value value="385" name="STOREIND"/>
    <value value="1152" name="LOADINV"/>
    <value value="1153" name="LOAD1"/>
    <value value="1408" name="STOREINV"/>
  </enum>

  <!-- Ponte Vecchio is the first that can take the target from a register, and the one with 57-bit addresses. -->
  <instruction name="MI_BATCH_BUFFER_START" amends="true">
    <field dword="0" bits="18:18" name="Indirect Address Enable" type="bool"/>
  </instruction>

  <instruction name="MI_BATCH_BUFFER_END" amends="true">
    <field dword="0" bits="15:15" name="Predicate Enable" type="bool"/>
  </instruction>

  <instruction name="MI_CONDITIONAL_BATCH_BUFFER_END" amends="true">
    <field dword="0" bits="15:15" name="Predicate Enable" type="bool"/>
  </instruction>

  <instruction name="MI_SET_PREDICATE" amends="true">
    <field dword="0" bits="5:4" name="Predicate Enable WPARID" type="uint">
      <value value="0" name="NOOP Never"/>
      <value value="1" name="NOOP On Zero Value"/>
      <value value="2" name="NOOP On Non-Zero Value"/>
    </field>
  </instruction>

  <instruction name="MI_LOAD_REGISTER_MEM" amends="true">
    <field dword="0" bits="16:16" name="Workload Partition ID Offset Enable" type="bool"/>
    <field dword="0" bits="15:15" name="MOCS Enable" type="bool"/>
    <field dword="0" bits="14:8" name="MOCS" type="uint"/>
  </instruction>

  <instruction name="MI_STORE_REGISTER_MEM" amends="true">
    <field dword="0" bits="16:16" name="Workload Partition ID Offset Enable" type="bool"/>
    <field dword="0" bits="15:15" name="MOCS Enable" type="bool"/>
    <field dword="0" bits="14:8" name="MOCS" type="uint"/>
  </instruction>

  <instruction name="MI_STORE_DATA_IMM" amends="true">
    <field dword="0" bits="20:20" name="MOCS Enable" type="bool"/>
    <field dword="0" bits="19:13" name="MOCS" type="uint"/>
    <field dword="0" bits="11:11" name="Workload Partition ID Offset Enable" type="bool"/>
    <field dword="1" bits="56:2" name="Address" type="address"/>
  </instruction>

  <instruction name="MI_ATOMIC" amends="true">
    <field dword="1" bits="56:2" name="Memory Address" type="address"/>
    <field dword="1" bits="0:0" name="Workload Partition ID Offset Enable" type="bool"/>
  </instruction>

  <instruction name="MI_SEMAPHORE_WAIT" amends="true">
    <field dword="0" bits="18:18" name="Workload Partition ID Offset Enable" type="bool"/>
    <field dword="0" bits="17:17" name="Indirect Semaphore Data Dword" type="bool"/>
    <field dword="0" bits="9:8" name="Semaphore Wait Context Switch Mode" type="uint"/>
    <field dword="4" bits="31:22" name="Context Switch Wait Time" type="uint"/>
    <field dword="4" bits="9:2" name="Wait Token Number" type="uint"/>
  </instruction>
</genxml>
