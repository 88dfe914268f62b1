<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: commands that give shader stages their constants, surfaces, samplers and URB space, where they differ from gen9_bindings.xml. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_bindings.xml">
    <exclude name="3DSTATE_DX9_CONSTANT_BUFFER_POOL_ALLOC"/>
    <exclude name="3DSTATE_DX9_CONSTANTF_VS"/>
    <exclude name="3DSTATE_DX9_CONSTANTF_PS"/>
    <exclude name="3DSTATE_DX9_CONSTANTI_VS"/>
    <exclude name="3DSTATE_DX9_CONSTANTI_PS"/>
    <exclude name="3DSTATE_DX9_CONSTANTB_VS"/>
    <exclude name="3DSTATE_DX9_CONSTANTB_PS"/>
    <exclude name="3DSTATE_DX9_LOCAL_VALID_VS"/>
    <exclude name="3DSTATE_DX9_LOCAL_VALID_PS"/>
    <exclude name="3DSTATE_DX9_GENERATE_ACTIVE_VS"/>
    <exclude name="3DSTATE_DX9_GENERATE_ACTIVE_PS"/>
  </import>

  <instruction name="3DSTATE_CONSTANT_PS" opcode="0x7817" length="11" length_bits="8" engine="render">
    <field dword="0" bits="15:15" name="Disable Gather at Set Shader Hint" type="uint"/>
    <field dword="0" bits="14:8" name="MOCS" type="uint"/>
    <field dword="1" bits="319:0" name="Constant Body" type="3DSTATE_CONSTANT_BODY"/>
  </instruction>
</genxml>
