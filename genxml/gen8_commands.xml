<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen8: all but the blitter and video commands, where they differ from Gen9's. -->
<genxml name="Gen8" gen="8">
  <import name="gen9_enums.xml"/>
  <import name="gen9_mi.xml">
    <exclude name="MI_FORCE_WAKEUP"/>
  </import>
  <import name="gen9_pipeline.xml"/>
  <import name="gen9_vertex.xml">
    <exclude name="3DSTATE_VF_COMPONENT_PACKING"/>
  </import>
  <import name="gen9_bindings.xml">
    <exclude name="3DSTATE_URB_CLEAR"/>
    <exclude name="3DSTATE_RS_CONSTANT_POINTER"/>
  </import>
  <import name="gen9_geometry.xml"/>
  <import name="gen9_raster.xml"/>
  <import name="gen9_pixel.xml"/>
  <import name="gen9_compute.xml">
    <exclude name="MEDIA_POOL_STATE"/>
  </import>
  <import name="gen9_state.xml"/>

  <!-- ==== Command streamer ==== -->

  <instruction name="MI_BATCH_BUFFER_START" amends="true">
    <field dword="1" bits="47:2" name="Batch Buffer Start Address" type="address"/>
  </instruction>

  <instruction name="MI_CONDITIONAL_BATCH_BUFFER_END" amends="true">
    <exclude name="Compare Mask Mode"/>
    <field dword="2" bits="47:3" name="Compare Address" type="address"/>
  </instruction>

  <instruction name="MI_FLUSH_DW" amends="true">
    <exclude name="Flush LLC"/>
  </instruction>

  <instruction name="MI_SEMAPHORE_WAIT" amends="true">
    <exclude name="Register Poll Mode"/>
    <field dword="2" bits="47:2" name="Semaphore Address" type="address"/>
  </instruction>

  <instruction name="MI_MATH" opcode="0x0d00" length_bits="6">
    <group dword="1" count="0" size="32">
      <field dword="0" bits="31:0" name="Instruction" type="MI_MATH_ALU_INSTRUCTION"/>
    </group>
  </instruction>

  <instruction name="MI_WAIT_FOR_EVENT" opcode="0x0180" length="1" partial="true"/>
  <instruction name="MI_LOAD_SCAN_LINES_INCL" opcode="0x0900" length="2" length_bits="6" partial="true"/>
  <instruction name="MI_DISPLAY_FLIP" opcode="0x0a00" length="3" length_bits="8" partial="true"/>
  <instruction name="MI_URB_CLEAR" opcode="0x0c80" length="2" length_bits="8" partial="true"/>

  <!-- ==== Pipeline ==== -->

  <instruction name="PIPELINE_SELECT" amends="true">
    <exclude name="Mask Bits"/>
    <exclude name="Force Media Awake"/>
    <exclude name="Media Sampler DOP Clock Gate Enable"/>
  </instruction>

  <instruction name="STATE_BASE_ADDRESS" amends="true" length="16">
    <exclude name="Bindless Surface State *"/>
  </instruction>

  <instruction name="PIPE_CONTROL" amends="true">
    <exclude name="Flush LLC"/>
  </instruction>

  <instruction name="SWTESS_BASE_ADDRESS" opcode="0x6103" length="2" length_bits="8" engine="render" partial="true"/>

  <!-- ==== Vertices and geometry ==== -->

  <instruction name="3DSTATE_VF" amends="true">
    <exclude name="Sequential Draw Cut Index Enable"/>
    <exclude name="Component Packing Enable"/>
  </instruction>

  <instruction name="3DSTATE_HS" amends="true">
    <exclude name="Dispatch Mode"/>
    <exclude name="Include Primitive ID"/>
    <exclude name="Dispatch GRF Start Register For URB Data [5]"/>
  </instruction>

  <instruction name="3DSTATE_TE" amends="true">
    <field dword="1" bits="2:1" name="TE Mode" type="uint">
      <value value="0" name="HW_TESS"/>
      <value value="1" name="SW_TESS"/>
    </field>
  </instruction>

  <instruction name="3DSTATE_DS" amends="true" length="9">
    <exclude name="DUAL_PATCH Kernel Start Pointer"/>
    <field dword="3" bits="31:31" name="Single Domain Point Dispatch" type="uint"/>
    <field dword="7" bits="3:3" name="Dispatch Mode" type="uint">
      <value value="0" name="SIMD4X2"/>
      <value value="1" name="SIMD8_SINGLE_PATCH"/>
    </field>
  </instruction>

  <instruction name="3DSTATE_GS" amends="true">
    <exclude name="Maximum Number of Threads"/>
    <exclude name="Dispatch GRF Start Register For URB Data [5:4]"/>
    <field dword="7" bits="31:24" name="Maximum Number of Threads" type="uint"/>
  </instruction>

  <!-- ==== Rasterization ==== -->

  <!-- Cherry View already has the wider line width of Gen9. -->
  <instruction name="3DSTATE_SF" amends="true">
    <field dword="1" bits="29:12" name="CHV Line Width" type="u11.7"/>
    <field dword="2" bits="27:18" name="Line Width" type="u3.7"/>
  </instruction>

  <instruction name="3DSTATE_RASTER" amends="true">
    <exclude name="Viewport Z Far Clip Test Enable"/>
    <exclude name="Conservative Rasterization Enable"/>
    <field dword="1" bits="0:0" name="Viewport Z Clip Test Enable" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_SBE" amends="true" length="4">
    <exclude name="Attribute Active Component Format"/>
  </instruction>

  <instruction name="3DSTATE_SAMPLE_PATTERN" amends="true">
    <exclude name="16x Sample*"/>
  </instruction>

  <!-- ==== Pixels ==== -->

  <instruction name="3DSTATE_PS" amends="true">
    <field dword="6" bits="6:6" name="Render Target Resolve Enable" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_PS_EXTRA" amends="true">
    <exclude name="Pixel Shader Computes Stencil"/>
    <exclude name="Pixel Shader Pulls Bary"/>
    <field dword="1" bits="1:1" name="Pixel Shader Uses Input Coverage Mask" type="bool"/>
  </instruction>

  <instruction name="3DSTATE_WM_DEPTH_STENCIL" amends="true" length="3">
    <exclude name="Stencil Reference Value"/>
    <exclude name="Backface Stencil Reference Value"/>
  </instruction>

  <instruction name="3DSTATE_DEPTH_BUFFER" amends="true">
    <exclude name="Tiled Resource Mode"/>
    <exclude name="Mip Tail Start LOD"/>
    <field dword="1" bits="31:29" name="Surface Type" type="STATE_SURFACE_TYPE"/>
  </instruction>

  <!-- ==== Compute ==== -->

  <instruction name="MEDIA_VFE_STATE" amends="true">
    <field dword="3" bits="6:6" name="Bypass Gateway Control" type="uint"/>
  </instruction>

  <struct name="INTERFACE_DESCRIPTOR_DATA" amends="true">
    <exclude name="Global Barrier Enable"/>
    <field dword="6" bits="20:16" name="Shared Local Memory Size" type="uint">
      <value value="0" name="Encodes 0k"/>
      <value value="1" name="Encodes 4k"/>
      <value value="2" name="Encodes 8k"/>
      <value value="4" name="Encodes 16k"/>
      <value value="8" name="Encodes 32k"/>
      <value value="16" name="Encodes 64k"/>
    </field>
  </struct>

  <!-- ==== State in memory ==== -->

  <!-- A fast clear can only give each channel 0 or 1. -->
  <struct name="RENDER_SURFACE_STATE" amends="true">
    <exclude name="Tiled Resource Mode"/>
    <exclude name="Mip Tail Start LOD"/>
    <exclude name="Quilt *"/>
    <exclude name="Hierarchical Depth Clear Value"/>
    <exclude name="Red Clear Color"/>
    <exclude name="Green Clear Color"/>
    <exclude name="Blue Clear Color"/>
    <exclude name="Alpha Clear Color"/>
    <field dword="0" bits="26:18" name="Surface Format" type="uint"/>
    <field dword="6" bits="2:0" name="Auxiliary Surface Mode" type="uint">
      <value value="0" name="AUX_NONE"/>
      <value value="1" name="AUX_MCS"/>
      <value value="2" name="AUX_APPEND"/>
      <value value="3" name="AUX_HIZ"/>
    </field>
    <field dword="6" bits="13:0" name="Y Offset for U or UV Plane" type="uint"/>
    <field dword="7" bits="31:31" name="Red Clear Color" type="uint"/>
    <field dword="7" bits="30:30" name="Green Clear Color" type="uint"/>
    <field dword="7" bits="29:29" name="Blue Clear Color" type="uint"/>
    <field dword="7" bits="28:28" name="Alpha Clear Color" type="uint"/>
  </struct>

  <struct name="SAMPLER_STATE" amends="true">
    <exclude name="Reduction Type*"/>
    <field dword="0" bits="26:22" name="Base Mip Level" type="u4.1"/>
  </struct>

  <struct name="COLOR_CALC_STATE" amends="true">
    <field dword="0" bits="31:24" name="Stencil Reference Value" type="uint"/>
    <field dword="0" bits="23:16" name="Backface Stencil Reference Value" type="uint"/>
  </struct>
</genxml>
