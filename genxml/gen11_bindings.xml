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
</genxml>
