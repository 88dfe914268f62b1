<?xml version="1.0" encoding="UTF-8"?>
<!-- Xe3: the structures that lead from a ray tracing dispatch to its shaders, where they differ from gen125_rays.xml. -->
<genxml name="Xe3" gen="30">
  <import name="gen125_rays.xml"/>

  <struct name="RT_DISPATCH_GLOBALS" length="21">
    <field dword="0" bits="63:0" name="Mem Base Address" type="address"/>
    <field dword="2" bits="63:0" name="Call Stack Handler" type="CALL_STACK_HANDLER"/>
    <field dword="4" bits="31:0" name="Async RT Stack Size" type="uint"/>
    <field dword="5" bits="15:0" name="Num DSS RT Stacks" type="uint"/>
    <field dword="6" bits="2:0" name="Max BVH Levels" type="uint"/>
    <field dword="7" bits="0:0" name="Flags" type="uint">
      <value value="1" name="RT_DEPTH_TEST_LESS_EQUAL"/>
    </field>
    <field dword="12" bits="31:0" name="SW Stack Size" type="uint"/>
    <field dword="13" bits="31:0" name="Launch Width" type="uint"/>
    <field dword="14" bits="31:0" name="Launch Height" type="uint"/>
    <field dword="15" bits="31:0" name="Launch Depth" type="uint"/>
    <field dword="6" bits="28:16" name="Miss Group Stride" type="uint"/>
    <field dword="6" bits="15:3" name="Hit Group Stride" type="uint"/>
    <field dword="8" bits="63:0" name="Hit Group Table" type="address"/>
    <field dword="10" bits="63:0" name="Miss Group Table" type="address"/>
    <field dword="16" bits="63:0" name="Callable Group Table" type="address"/>
    <field dword="18" bits="12:0" name="Callable Group Stride" type="uint"/>
    <field dword="19" bits="63:0" name="Resume Shader Table" type="address"/>
  </struct>

  <struct name="BINDLESS_SHADER_RECORD" length="2">
    <field dword="0" bits="31:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="0" bits="4:4" name="Bindless Shader Dispatch Mode" type="uint">
      <value value="0" name="RT_SIMD16"/>
    </field>
    <field dword="0" bits="2:0" name="Offset To Local Arguments" type="uint"/>
    <field dword="1" bits="31:28" name="Registers Per Thread" type="uint"/>
  </struct>

  <struct name="CALL_STACK_HANDLER" length="2">
    <field dword="0" bits="31:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="0" bits="4:4" name="Bindless Shader Dispatch Mode" type="uint">
      <value value="0" name="RT_SIMD16"/>
    </field>
    <field dword="0" bits="2:0" name="Offset To Local Arguments" type="uint"/>
    <field dword="1" bits="30:27" name="Registers Per Thread" type="uint"/>
  </struct>
</genxml>
