<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12.5: the structures that lead from a ray tracing dispatch to its shaders. -->
<genxml name="Gen12.5" gen="12.5">
  <!-- The hardware reads the first twelve dwords. The rest is Mesa's, for its shaders. -->
  <struct name="RT_DISPATCH_GLOBALS" length="20">
    <field dword="0" bits="63:0" name="Mem Base Address" type="address"/>
    <field dword="2" bits="63:0" name="Call Stack Handler" type="BINDLESS_SHADER_RECORD"/>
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
    <field dword="8" bits="63:0" name="Hit Group Table" type="RT_SHADER_TABLE"/>
    <field dword="10" bits="63:0" name="Miss Group Table" type="RT_SHADER_TABLE"/>
    <field dword="16" bits="63:0" name="Callable Group Table" type="RT_SHADER_TABLE"/>
    <field dword="18" bits="63:0" name="Resume Shader Table" type="address"/>
  </struct>

  <struct name="RT_SHADER_TABLE" length="2">
    <field dword="0" bits="47:0" name="Base Address" type="address"/>
    <field dword="1" bits="31:16" name="Stride" type="uint"/>
  </struct>

  <struct name="BINDLESS_SHADER_RECORD" length="2">
    <field dword="0" bits="31:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="0" bits="4:4" name="Bindless Shader Dispatch Mode" type="uint">
      <value value="0" name="RT_SIMD16"/>
      <value value="1" name="RT_SIMD8"/>
    </field>
    <field dword="0" bits="2:0" name="Offset To Local Arguments" type="uint"/>
  </struct>

  <!-- Each entry of a shader table starts with one of these three handles. -->
  <struct name="RT_GENERAL_SBT_HANDLE" length="8">
    <field dword="0" bits="63:0" name="General" type="BINDLESS_SHADER_RECORD"/>
  </struct>

  <struct name="RT_TRIANGLES_SBT_HANDLE" length="8">
    <field dword="0" bits="63:0" name="Closest Hit" type="BINDLESS_SHADER_RECORD"/>
    <field dword="2" bits="63:0" name="Any Hit" type="BINDLESS_SHADER_RECORD"/>
  </struct>

  <struct name="RT_PROCEDURAL_SBT_HANDLE" length="8">
    <field dword="0" bits="63:0" name="Closest Hit" type="BINDLESS_SHADER_RECORD"/>
    <field dword="2" bits="63:0" name="Intersection" type="BINDLESS_SHADER_RECORD"/>
  </struct>
</genxml>
