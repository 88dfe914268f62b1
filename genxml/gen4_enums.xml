<?xml version="1.0" encoding="UTF-8"?>
<!-- Gen4: values that several topics and all later generations share. -->
<genxml name="Gen4" gen="4">

  <!-- Patch lists exist from Gen7; the narrower field of earlier draws cannot hold them. -->
  <enum name="3D_Prim_Topo_Type">
    <value value="1" name="POINTLIST"/>
    <value value="2" name="LINELIST"/>
    <value value="3" name="LINESTRIP"/>
    <value value="4" name="TRILIST"/>
    <value value="5" name="TRISTRIP"/>
    <value value="6" name="TRIFAN"/>
    <value value="7" name="QUADLIST"/>
    <value value="8" name="QUADSTRIP"/>
    <value value="9" name="LINELIST_ADJ"/>
    <value value="10" name="LINESTRIP_ADJ"/>
    <value value="11" name="TRILIST_ADJ"/>
    <value value="12" name="TRISTRIP_ADJ"/>
    <value value="13" name="TRISTRIP_REVERSE"/>
    <value value="14" name="POLYGON"/>
    <value value="15" name="RECTLIST"/>
    <value value="16" name="LINELOOP"/>
    <value value="17" name="POINTLIST_BF"/>
    <value value="18" name="LINESTRIP_CONT"/>
    <value value="19" name="LINESTRIP_BF"/>
    <value value="20" name="LINESTRIP_CONT_BF"/>
    <value value="22" name="TRIFAN_NOSTIPPLE"/>
    <value value="32" name="PATCHLIST_1"/>
    <value value="33" name="PATCHLIST_2"/>
    <value value="34" name="PATCHLIST_3"/>
    <value value="35" name="PATCHLIST_4"/>
    <value value="36" name="PATCHLIST_5"/>
    <value value="37" name="PATCHLIST_6"/>
    <value value="38" name="PATCHLIST_7"/>
    <value value="39" name="PATCHLIST_8"/>
    <value value="40" name="PATCHLIST_9"/>
    <value value="41" name="PATCHLIST_10"/>
    <value value="42" name="PATCHLIST_11"/>
    <value value="43" name="PATCHLIST_12"/>
    <value value="44" name="PATCHLIST_13"/>
    <value value="45" name="PATCHLIST_14"/>
    <value value="46" name="PATCHLIST_15"/>
    <value value="47" name="PATCHLIST_16"/>
    <value value="48" name="PATCHLIST_17"/>
    <value value="49" name="PATCHLIST_18"/>
    <value value="50" name="PATCHLIST_19"/>
    <value value="51" name="PATCHLIST_20"/>
    <value value="52" name="PATCHLIST_21"/>
    <value value="53" name="PATCHLIST_22"/>
    <value value="54" name="PATCHLIST_23"/>
    <value value="55" name="PATCHLIST_24"/>
    <value value="56" name="PATCHLIST_25"/>
    <value value="57" name="PATCHLIST_26"/>
    <value value="58" name="PATCHLIST_27"/>
    <value value="59" name="PATCHLIST_28"/>
    <value value="60" name="PATCHLIST_29"/>
    <value value="61" name="PATCHLIST_30"/>
    <value value="62" name="PATCHLIST_31"/>
    <value value="63" name="PATCHLIST_32"/>
  </enum>

  <enum name="SIMD_WIDTH">
    <value value="0" name="SIMD8"/>
    <value value="1" name="SIMD16"/>
    <value value="2" name="SIMD32"/>
  </enum>

  <enum name="VERTEX_ACCESS">
    <value value="0" name="SEQUENTIAL"/>
    <value value="1" name="RANDOM"/>
  </enum>

  <enum name="DESTINATION_GTT">
    <value value="0" name="PPGTT"/>
    <value value="1" name="GGTT"/>
  </enum>
</genxml>
