<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen11: commands common to the render and compute pipelines, where they differ from gen9_pipeline.xml. -->
<genxml name="Gen11" gen="11">
  <import name="gen9_pipeline.xml">
    <exclude name="STATE_PREFETCH"/>
  </import>

  <instruction name="STATE_BASE_ADDRESS" opcode="0x6101" length="22" length_bits="8" engine="render">
    <field dword="1" bits="63:12" name="General State Base Address" type="address"/>
    <field dword="1" bits="10:4" name="General State MOCS" type="uint"/>
    <field dword="1" bits="0:0" name="General State Base Address Modify Enable" type="bool"/>
    <field dword="12" bits="31:12" name="General State Buffer Size" type="uint"/>
    <field dword="12" bits="0:0" name="General State Buffer Size Modify Enable" type="bool"/>
    <field dword="3" bits="22:16" name="Stateless Data Port Access MOCS" type="uint"/>
    <field dword="4" bits="63:12" name="Surface State Base Address" type="address"/>
    <field dword="4" bits="10:4" name="Surface State MOCS" type="uint"/>
    <field dword="4" bits="0:0" name="Surface State Base Address Modify Enable" type="bool"/>
    <field dword="6" bits="63:12" name="Dynamic State Base Address" type="address"/>
    <field dword="6" bits="10:4" name="Dynamic State MOCS" type="uint"/>
    <field dword="6" bits="0:0" name="Dynamic State Base Address Modify Enable" type="bool"/>
    <field dword="13" bits="31:12" name="Dynamic State Buffer Size" type="uint"/>
    <field dword="13" bits="0:0" name="Dynamic State Buffer Size Modify Enable" type="bool"/>
    <field dword="8" bits="63:12" name="Indirect Object Base Address" type="address"/>
    <field dword="8" bits="10:4" name="Indirect Object MOCS" type="uint"/>
    <field dword="8" bits="0:0" name="Indirect Object Base Address Modify Enable" type="bool"/>
    <field dword="14" bits="31:12" name="Indirect Object Buffer Size" type="uint"/>
    <field dword="14" bits="0:0" name="Indirect Object Buffer Size Modify Enable" type="bool"/>
    <field dword="10" bits="63:12" name="Instruction Base Address" type="address"/>
    <field dword="10" bits="10:4" name="Instruction MOCS" type="uint"/>
    <field dword="10" bits="0:0" name="Instruction Base Address Modify Enable" type="bool"/>
    <field dword="15" bits="31:12" name="Instruction Buffer Size" type="uint"/>
    <field dword="15" bits="0:0" name="Instruction Buffer size Modify Enable" type="bool"/>
    <field dword="16" bits="63:12" name="Bindless Surface State Base Address" type="address"/>
    <field dword="16" bits="10:4" name="Bindless Surface State MOCS" type="uint"/>
    <field dword="16" bits="0:0" name="Bindless Surface State Base Address Modify Enable" type="bool"/>
    <field dword="18" bits="31:12" name="Bindless Surface State Size" type="uint"/>
    <field dword="19" bits="63:12" name="Bindless Sampler State Base Address" type="address"/>
    <field dword="19" bits="10:4" name="Bindless Sampler State MOCS" type="uint"/>
    <field dword="19" bits="0:0" name="Bindless Sampler State Base Address Modify Enable" type="bool"/>
    <field dword="21" bits="31:12" name="Bindless Sampler State Buffer Size" type="uint"/>
  </instruction>

  <instruction name="PIPE_CONTROL" opcode="0x7a00" length="6" length_bits="8" engine="render">
    <!-- Flushes. -->
    <field dword="1" bits="26:26" name="Flush LLC" type="bool"/>
    <field dword="1" bits="12:12" name="Render Target Cache Flush Enable" type="bool"/>
    <field dword="1" bits="7:7" name="Pipe Control Flush Enable" type="bool"/>
    <field dword="1" bits="5:5" name="DC Flush Enable" type="bool"/>
    <field dword="1" bits="0:0" name="Depth Cache Flush Enable" type="bool"/>
    <!-- Invalidations. -->
    <field dword="1" bits="29:29" name="Command Cache Invalidate Enable" type="bool"/>
    <field dword="1" bits="18:18" name="TLB Invalidate" type="bool"/>
    <field dword="1" bits="11:11" name="Instruction Cache Invalidate Enable" type="bool"/>
    <field dword="1" bits="10:10" name="Texture Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="4:4" name="VF Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="3:3" name="Constant Cache Invalidation Enable" type="bool"/>
    <field dword="1" bits="2:2" name="State Cache Invalidation Enable" type="bool"/>
    <!-- Stalls. -->
    <field dword="1" bits="20:20" name="Command Streamer Stall Enable" type="bool"/>
    <field dword="1" bits="17:17" name="PSD Sync Enable" type="bool"/>
    <field dword="1" bits="13:13" name="Depth Stall Enable" type="bool"/>
    <field dword="1" bits="1:1" name="Stall At Pixel Scoreboard" type="bool"/>
    <!-- Changes of state. -->
    <field dword="1" bits="19:19" name="Global Snapshot Count Reset" type="bool"/>
    <field dword="1" bits="16:16" name="Generic Media State Clear" type="bool"/>
    <field dword="1" bits="9:9" name="Indirect State Pointers Disable" type="bool"/>
    <!-- What happens once all that is done. -->
    <field dword="1" bits="24:24" name="Destination Address Type" type="DESTINATION_GTT"/>
    <field dword="1" bits="23:23" name="LRI Post Sync Operation" type="uint">
      <value value="0" name="No LRI Operation"/>
      <value value="1" name="MMIO Write Immediate Data"/>
    </field>
    <field dword="1" bits="21:21" name="Store Data Index" type="uint"/>
    <field dword="1" bits="15:14" name="Post Sync Operation" type="uint">
      <value value="0" name="No Write"/>
      <value value="1" name="Write Immediate Data"/>
      <value value="2" name="Write PS Depth Count"/>
      <value value="3" name="Write Timestamp"/>
    </field>
    <field dword="1" bits="8:8" name="Notify Enable" type="bool"/>
    <field dword="2" bits="47:2" name="Address" type="address"/>
    <field dword="4" bits="63:0" name="Immediate Data" type="uint"/>
    <field dword="0" bits="9:9" name="HDC Pipeline Flush Enable" type="bool" retired="true"/>
  </instruction>
</genxml>
