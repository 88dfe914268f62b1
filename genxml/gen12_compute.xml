<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen12: compute and media pipeline commands, where they differ from gen11_compute.xml. -->
<genxml name="Gen12" gen="12">
  <import name="gen11_compute.xml"/>

  <instruction name="MEDIA_VFE_STATE" opcode="0x7000" length="9" length_bits="16" engine="render|compute">
    <field dword="1" bits="47:10" name="Scratch Space Base Pointer" type="address"/>
    <field dword="1" bits="7:4" name="Stack Size" type="uint"/>
    <field dword="1" bits="3:0" name="Per Thread Scratch Space" type="uint"/>
    <field dword="3" bits="31:16" name="Maximum Number of Threads" type="uint"/>
    <field dword="3" bits="15:8" name="Number of URB Entries" type="uint"/>
    <field dword="3" bits="2:2" name="Dispatch Load Balance" type="uint">
      <value value="0" name="Least Loaded"/>
      <value value="1" name="Color LSB"/>
    </field>
    <field dword="4" bits="7:0" name="Maximum Number of Dual-Subslices" type="uint"/>
    <field dword="5" bits="31:16" name="URB Entry Allocation Size" type="uint"/>
    <field dword="5" bits="15:0" name="CURBE Allocation Size" type="uint"/>
  </instruction>

  <!-- A setting changes only if its mask, 16 bits higher, is set. -->
  <instruction name="STATE_COMPUTE_MODE" opcode="0x6105" length="2" length_bits="8" engine="render|compute">
    <field dword="1" bits="31:16" name="Mask" type="uint"/>
    <field dword="1" bits="13:13" name="Disable L1 Invalidate for non-L1-cacheable Writes" type="bool"/>
    <field dword="1" bits="12:12" name="Coherent Access L1 Cache Disable" type="bool"/>
    <field dword="1" bits="10:10" name="Binding Table Alignment" type="uint"/>
    <field dword="1" bits="4:3" name="Force Non-Coherent" type="uint">
      <value value="0" name="Force Disabled"/>
      <value value="1" name="Force CPU Non-Coherent"/>
      <value value="2" name="Force GPU Non-Coherent"/>
    </field>
  </instruction>

  <instruction name="GPGPU_CSR_BASE_ADDRESS" opcode="0x6104" length="3" length_bits="8" engine="render|compute">
    <field dword="1" bits="63:12" name="GPGPU CSR Base Address" type="address"/>
  </instruction>

  <instruction name="MEDIA_CURBE_LOAD" opcode="0x7001" length="4" length_bits="16" engine="render|compute">
    <field dword="2" bits="16:0" name="CURBE Total Data Length" type="uint"/>
    <field dword="3" bits="31:0" name="CURBE Data Start Address" type="uint"/>
  </instruction>

  <instruction name="MEDIA_INTERFACE_DESCRIPTOR_LOAD" opcode="0x7002" length="4" length_bits="16" engine="render|compute">
    <field dword="2" bits="16:0" name="Interface Descriptor Total Length" type="uint"/>
    <field dword="3" bits="31:0" name="Interface Descriptor Data Start Address" type="offset"/>
  </instruction>

  <instruction name="MEDIA_STATE_FLUSH" opcode="0x7004" length="2" length_bits="16" engine="render|compute">
    <field dword="1" bits="7:7" name="Flush to GO" type="bool"/>
    <field dword="1" bits="5:0" name="Interface Descriptor Offset" type="uint"/>
  </instruction>

  <instruction name="GPGPU_WALKER" opcode="0x7105" length="15" length_bits="8" engine="render|compute">
    <field dword="0" bits="10:10" name="Indirect Parameter Enable" type="bool"/>
    <field dword="0" bits="8:8" name="Predicate Enable" type="bool"/>
    <field dword="1" bits="5:0" name="Interface Descriptor Offset" type="uint"/>
    <field dword="2" bits="16:0" name="Indirect Data Length" type="uint"/>
    <field dword="3" bits="31:6" name="Indirect Data Start Address" type="offset"/>
    <field dword="4" bits="31:30" name="SIMD Size" type="SIMD_WIDTH"/>
    <field dword="4" bits="21:16" name="Thread Depth Counter Maximum" type="uint"/>
    <field dword="4" bits="13:8" name="Thread Height Counter Maximum" type="uint"/>
    <field dword="4" bits="5:0" name="Thread Width Counter Maximum" type="uint"/>
    <field dword="5" bits="31:0" name="Thread Group ID Starting X" type="uint"/>
    <field dword="7" bits="31:0" name="Thread Group ID X Dimension" type="uint"/>
    <field dword="8" bits="31:0" name="Thread Group ID Starting Y" type="uint"/>
    <field dword="10" bits="31:0" name="Thread Group ID Y Dimension" type="uint"/>
    <field dword="11" bits="31:0" name="Thread Group ID Starting/Resume Z" type="uint"/>
    <field dword="12" bits="31:0" name="Thread Group ID Z Dimension" type="uint"/>
    <field dword="13" bits="31:0" name="Right Execution Mask" type="uint"/>
    <field dword="14" bits="31:0" name="Bottom Execution Mask" type="uint"/>
  </instruction>

  <instruction name="MEDIA_OBJECT" opcode="0x7100" length_bits="15" engine="render|compute" partial="true">
    <field dword="1" bits="5:0" name="Interface Descriptor Offset" type="uint"/>
    <field dword="2" bits="16:0" name="Indirect Data Length" type="uint"/>
    <field dword="3" bits="31:0" name="Indirect Data Start Address" type="offset"/>
    <group dword="6" count="0" size="32">
      <field dword="0" bits="31:0" name="Inline Data" type="uint"/>
    </group>
  </instruction>

  <instruction name="MEDIA_OBJECT_PRT" opcode="0x7102" length="16" length_bits="15" engine="render|compute" partial="true">
    <field dword="1" bits="5:0" name="Interface Descriptor Offset" type="uint"/>
    <group dword="4" count="12" size="32">
      <field dword="0" bits="31:0" name="Inline Data" type="uint"/>
    </group>
  </instruction>

  <instruction name="MEDIA_OBJECT_WALKER" opcode="0x7103" length_bits="15" engine="render|compute" partial="true">
    <field dword="1" bits="5:0" name="Interface Descriptor Offset" type="uint"/>
    <field dword="2" bits="16:0" name="Indirect Data Length" type="uint"/>
    <field dword="3" bits="31:0" name="Indirect Data Start Address" type="offset"/>
    <group dword="17" count="0" size="32">
      <field dword="0" bits="31:0" name="Inline Data" type="uint"/>
    </group>
  </instruction>

  <instruction name="MEDIA_OBJECT_GRPID" opcode="0x7106" length_bits="16" engine="render|compute" partial="true">
    <field dword="1" bits="5:0" name="Interface Descriptor Offset" type="uint"/>
    <field dword="2" bits="16:0" name="Indirect Data Length" type="uint"/>
    <field dword="3" bits="31:0" name="Indirect Data Start Address" type="offset"/>
    <group dword="7" count="0" size="32">
      <field dword="0" bits="31:0" name="Inline Data" type="uint"/>
    </group>
  </instruction>

  <struct name="INTERFACE_DESCRIPTOR_DATA" length="8">
    <field dword="0" bits="47:6" name="Kernel Start Pointer" type="offset"/>
    <field dword="2" bits="20:20" name="Thread Preemption Disable" type="bool"/>
    <field dword="2" bits="19:19" name="Denorm Mode" type="DENORM_MODE"/>
    <field dword="2" bits="18:18" name="Single Program Flow" type="bool"/>
    <field dword="2" bits="17:17" name="Thread Priority" type="uint">
      <value value="0" name="Normal Priority"/>
      <value value="1" name="High Priority"/>
    </field>
    <field dword="2" bits="16:16" name="Floating Point Mode" type="FLOATING_POINT_MODE"/>
    <field dword="2" bits="13:13" name="Illegal Opcode Exception Enable" type="bool"/>
    <field dword="2" bits="11:11" name="Mask Stack Exception Enable" type="bool"/>
    <field dword="2" bits="7:7" name="Software Exception Enable" type="bool"/>
    <field dword="3" bits="31:5" name="Sampler State Pointer" type="offset"/>
    <field dword="3" bits="4:2" name="Sampler Count" type="DESCRIPTOR_SAMPLER_COUNT"/>
    <field dword="4" bits="15:5" name="Binding Table Pointer" type="offset"/>
    <field dword="4" bits="4:0" name="Binding Table Entry Count" type="uint"/>
    <field dword="5" bits="31:16" name="Constant URB Entry Read Length" type="uint"/>
    <field dword="5" bits="15:0" name="Constant URB Entry Read Offset" type="uint"/>
    <field dword="6" bits="23:22" name="Rounding Mode" type="ROUNDING_MODE"/>
    <field dword="6" bits="21:21" name="Barrier Enable" type="bool"/>
    <field dword="6" bits="20:16" name="Shared Local Memory Size" type="SLM_SIZE"/>
    <field dword="6" bits="15:15" name="Global Barrier Enable" type="bool"/>
    <field dword="6" bits="9:0" name="Number of Threads in GPGPU Thread Group" type="uint"/>
    <field dword="7" bits="7:0" name="Cross-Thread Constant Data Read Length" type="uint"/>
  </struct>
</genxml>
