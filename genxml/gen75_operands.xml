<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen7.5: operands of the command streamer's arithmetic and atomics, which later generations share. -->
<genxml name="Gen7.5" gen="7.5">
  <enum name="MEMORY_TYPE">
    <value value="0" name="Per Process Graphics Address"/>
    <value value="1" name="Global Graphics Address"/>
  </enum>

  <enum name="ALU_OPERAND">
    <value value="0" name="REG0"/>
    <value value="1" name="REG1"/>
    <value value="2" name="REG2"/>
    <value value="3" name="REG3"/>
    <value value="4" name="REG4"/>
    <value value="5" name="REG5"/>
    <value value="6" name="REG6"/>
    <value value="7" name="REG7"/>
    <value value="8" name="REG8"/>
    <value value="9" name="REG9"/>
    <value value="10" name="REG10"/>
    <value value="11" name="REG11"/>
    <value value="12" name="REG12"/>
    <value value="13" name="REG13"/>
    <value value="14" name="REG14"/>
    <value value="15" name="REG15"/>
    <value value="32" name="SRCA"/>
    <value value="33" name="SRCB"/>
    <value value="49" name="ACCU"/>
    <value value="50" name="ZF"/>
    <value value="51" name="CF"/>
  </enum>

  <!-- Bit 10 of an opcode inverts its operand. -->
  <enum name="ALU_OPCODE">
    <value value="0" name="NOOP"/>
    <value value="128" name="LOAD"/>
    <value value="129" name="LOAD0"/>
    <value value="256" name="ADD"/>
    <value value="257" name="SUB"/>
    <value value="258" name="AND"/>
    <value value="259" name="OR"/>
    <value value="260" name="XOR"/>
    <value value="384" name="STORE"/>
    <value value="1152" name="LOADINV"/>
    <value value="1153" name="LOAD1"/>
    <value value="1408" name="STOREINV"/>
  </enum>

  <struct name="MI_MATH_ALU_INSTRUCTION" length="1">
    <field dword="0" bits="31:20" name="ALU Opcode" type="ALU_OPCODE"/>
    <field dword="0" bits="19:10" name="Operand 1" type="ALU_OPERAND"/>
    <field dword="0" bits="9:0" name="Operand 2" type="ALU_OPERAND"/>
  </struct>

  <!-- Bits 6:5 give the operand size: 4, 8 or 16 bytes. -->
  <enum name="Atomic_OPCODE">
    <value value="1" name="AND"/>
    <value value="2" name="OR"/>
    <value value="3" name="XOR"/>
    <value value="4" name="MOVE"/>
    <value value="5" name="INC"/>
    <value value="6" name="DEC"/>
    <value value="7" name="ADD"/>
    <value value="8" name="SUB"/>
    <value value="9" name="RSUB"/>
    <value value="10" name="IMAX"/>
    <value value="11" name="IMIN"/>
    <value value="12" name="UMAX"/>
    <value value="13" name="UMIN"/>
    <value value="14" name="CMP_WR"/>
    <value value="15" name="PREDEC"/>
    <value value="33" name="AND8B"/>
    <value value="34" name="OR8B"/>
    <value value="35" name="XOR8B"/>
    <value value="36" name="MOVE8B"/>
    <value value="37" name="INC8B"/>
    <value value="38" name="DEC8B"/>
    <value value="39" name="ADD8B"/>
    <value value="40" name="SUB8B"/>
    <value value="41" name="RSUB8B"/>
    <value value="42" name="IMAX8B"/>
    <value value="43" name="IMIN8B"/>
    <value value="44" name="UMAX8B"/>
    <value value="45" name="UMIN8B"/>
    <value value="46" name="CMP_WR8B"/>
    <value value="47" name="PREDEC8B"/>
    <value value="78" name="CMP_WR16B"/>
  </enum>
</genxml>
