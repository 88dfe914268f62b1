//! Single instructions, with their high dword first and white space squeezed.

use super::*;

// From Mesa's compilers.

#[test]
#[rustfmt::skip]
fn gen6() {
    assert_texts("snb", &[
        (0x00000000_00000000_204f10e6_00600101, "mov(8) m2<1>D 0D { align16 1Q };"),
        (0x04c72002_3fc101c8_031e0001_0060015b, "mad(8) m3<1>F g16<4,4,1>F g1<4,4,1>.wF g19<4,4,1>F { align16 1Q };"),
        (0x8608c400_006e0024_200f0fdc_06600131, "send(8) null<1>F m1<4>F 0x8608c400 urb MsgDesc: offset 0 urb_write interleave used complete mlen 3 rlen 0 { align16 1Q EOT };"),
        (0x88019400_008d0020_20000fc8_05600032, "sendc(8) null<1>UW m1<8,8,1>F 0x88019400 render MsgDesc: RT write SIMD8 LastRT Surface = 0 mlen 4 rlen 0 { align1 1Q EOT };"),
        (0x00010306_2063f601, "mov(8) m3<1>F g1<4>F { align16 1Q compacted };"),
        (0x08417001_008d0040_20c00fc9_02600031, "send(8) g6<1>UW m2<8,8,1>F 0x08417001 sampler MsgDesc: ld SIMD8 Surface = 1 Sampler = 0 mlen 4 rlen 4 { align1 1Q };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn gen7() {
    assert_texts("ivb", &[
        (0x00000000_00050040_20e08339_00600001, "mov(8) g7<1>DF g2<0,2,1>DF { align1 2N };"),
        (0x00000000_00000000_270352fd_00600101, "mov(8) g56<1>.xyF 0x0VF /* [0F, 0F, 0F, 0F]VF */ { align16 1Q };"),
        (0x0187200c_3900a1c8_0b1e0000_0060015b, "mad(8) g11<1>F g10<4,4,1>F g6<4,4,1>F g6<4,4,1>F { align16 1Q };"),
        (0x0219400b_006e0224_220f0c25_06600131, "send(8) g16<1>D g17<4>UD 0x0219400b urb MsgDesc: offset 1 read OWord per-slot interleave mlen 1 rlen 1 { align16 1Q };"),
        (0x03040507_2001cb40, "add(8) g5<1>D g4<8,8,1>D 3D { align1 1Q compacted };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn gen7_5() {
    assert_texts("hsw", &[
        (0x00000000_00000000_260073f9_0000020a, "dim(1) g48<1>DF 0x0F /* 0F */ { align1 WE_all 1N };"),
        (0x02009500_008d0100_20000c28_0c600031, "send(8) null<1>UW g8<8,8,1>UD 0x02009500 dp data 1 MsgDesc: (DC untyped atomic op, Surface = 0, SIMD8, inc) mlen 1 rlen 0 { align1 1Q };"),
        (0xffffffff_00000000_20a110e5_00660101, "(+f0.0.any4h) mov(8) g5<1>.xD -1D { align16 1Q };"),
        (0x00000200_006e0e44_24af0029_02600131, "send(8) g37<1>UW g114<4>UD a0<0>.xUD 0x00000200 sampler MsgDesc: indirect { align16 1Q };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn gen8() {
    assert_texts("bdw", &[
        (0x00010001_168d4060_20801208_00600005, "and(8) g4<1>UD ~g3<8,8,1>UW 0x0001UW { align1 1Q };"),
        (0x08104800_2000a15b, "mad(8) g10<1>F g9<4,4,1>F g4<4,4,1>F g4<4,4,1>F { align16 1Q compacted };"),
        (0x00000000_01e08000_2240020c_00600001, "mov(8) g18<1>UD g[a0]<VxH,1,0>UD { align1 WE_all 1Q };"),
        (0x0c088007_068d0300_20000240_06600031, "send(8) null<1>UW g24<8,8,1>UD 0x0c088007 urb MsgDesc: offset 0 SIMD8 write masked mlen 6 rlen 0 { align1 1Q };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn gen9() {
    assert_texts("skl", &[
        (0x02009702_000004c1_00022010_0c600033, "sends(8) nullUD g38UD g34UD 0x02009702 0x00000040 dp data 1 MsgDesc: (DC untyped atomic op, Surface = 2, SIMD8, add) mlen 1 ex_mlen 1 rlen 0 { align1 1Q };"),
        (0x008d0620_3a000180_27603ae8_0080205a, "pln(16) g59<1>F g12<0,1,0>F g49<8,8,1>F { align1 2H };"),
        (0x00000010_08000000_00000e00_00600025, "endif(8) JIP: LABEL0 { align1 1Q };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn gen11() {
    assert_texts("icl", &[
        (0x01080107_2001cb40, "add(8) g1<1>D g8<8,8,1>D 1D { align1 1Q compacted };"),
        (0x00000100_2000ab01, "mov(8) g1<1>F 0x0VF /* [0F, 0F, 0F, 0F]VF */ { align1 1Q compacted };"),
        (0x88031400_00100f60_00000000_05600034, "sendsc(8) nullUD g123UD nullUD 0x08031400 0x00100000 render MsgDesc: RT write SIMD8 LastRT Surface = 0 mlen 4 ex_mlen 0 rlen 0 { align1 1Q EOT };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn gen12() {
    assert_texts("tgl", &[
        (0x00000000_00341b05_19060660_0003f161, "mov(8) g25<2>D g27<4,4,1>D { align1 1Q @7 $1.dst };"),
        (0x00460001_5a466105_2c050aa0_0003b038, "math rsq(8) g44<1>F g97<8,8,1>F null<8,8,1>F { align1 1Q @3 $0 };"),
        (0x00010000_a1010061, "mov(8) g1<1>F 0x0F /* 0F */ { align1 1Q compacted };"),
        (0xfd500103_a1040040, "add(8) g4<1>D g1<8,8,1>D -43D { align1 1Q compacted };"),
        (0x071f0201_2004005b, "mad(16) g4<1>F g2<8,8,1>F g7.0<0,1,0>F g31<1,1,1>F { align1 1H compacted };"),
        (0x00000000_20001e04_2f050000_00034031, "send(8) g47UD g30UD nullUD a0<0>UD 0x00000000 sampler MsgDesc: indirect ex_mlen 0 { align1 1Q $0 };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn gen12_5() {
    assert_texts("dg2", &[
        (0x00010504_06050504_0f048660_80030052, "add3(8) g15<1>D g5.0<0,1,0>D g5.0<0,1,0>D 1W { align1 WE_all 1Q };"),
        (0x0500210c_fa18258e_00000000_00034231, "send(8) nullUD g37UD g33UD 0x6204050c 0x02000040 ugm MsgDesc: ( atomic_add, a32, d32, V1, L1UC_L3WB dst_len = 0, src0_len = 1, src1_len = 1 bti ) BTI 2 base_offset 0 { align1 1Q $2 };"),
        (0x00180000_fa3e000c_0a040000_80204231, "send(1) g10UD g0UD nullUD 0x0200651f 0x00000000 ugm MsgDesc: ( fence, a32, tile, none_6, normal_routing dst_len = 0, src0_len = 1, src1_len = 0 flat ) base_offset 0 { align1 WE_all 5N $2 };"),
        (0x00000000_30007e0c_00000004_80050931, "send(32) nullUD g126UD nullUD 0x02000000 0x00000000 gateway MsgDesc: (open) mlen 1 ex_mlen 0 rlen 0 { align1 WE_all A@1 EOT };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn xe2() {
    assert_texts("lnl", &[
        (0x00900744_6a08010c_00000000_0010c031, "send(16) nullUD g1UD g7UD 0x02024504 0x00000200 urb MsgDesc: ( store, a32, d32, V8, L1UC_L3UC dst_len = 0, src0_len = 1, src1_len = 8 flat ) base_offset 0 { align1 1H $0 };"),
        (0x00c40000_52007744_00000004_00140932, "sendc(32) nullUD g119UD nullUD 0x10031100 0x00000000 render MsgDesc: RT write SIMD32 LastRT Surface = 0 mlen 8 ex_mlen 0 rlen 0 { align1 A@1 EOT };"),
        (0x01242c14_20022a14_23240000_00174231, "send(32) g35UD g42UD g44UD 0x04449001 0x00000080 sampler MsgDesc: lod SIMD32 Surface = 1 Sampler = 0 mlen 2 ex_mlen 2 rlen 4 { align1 I@2 $2 };"),
        (0x01010a0b_e6c8005b, "mad(16) g11<1>F g10.0<0,1,0>F g1.8<0,1,0>F g1.0<0,1,0>F { align1 WE_all 1H compacted };"),
        (0x00000000_000000f4_31010110_80000061, "mov(1) f1<1>UW g0.30<0,1,0>UW { align1 WE_all 1N };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn xe3() {
    assert_texts("ptl", &[
        (0x00000000_20006000_0e050000_0010c031, "send(16) g14UD r[s0.0] nullUD a0<0>UD 0x00000000 sampler MsgDesc: indirect ex_mlen 0 { align1 1H $0 };"),
        (0x02020706_e6c8005b, "mad(16) g6<1>F g7.0<0,1,0>F g2.8<0,1,0>F g2.0<0,1,0>F { align1 WE_all 1H compacted };"),
    ]);
}

// From Intel's assembler.

#[test]
#[rustfmt::skip]
fn gen9_macros_mixed_floats_and_register_jumps() {
    assert_texts("skl", &[
        (0x01002006_02002004_0102d800_0040015d, "madm(4) g1.mme1<1>DF g2.mme2<4,4,1>DF g3.nomme<4,4,1>DF g4.mme4<4,4,1>DF { align16 1N };"),
        (0x00000000_00450108_20000a04_0000002d, "ret(1) g8.2<0,1,0>D { align1 WE_all 1N };"),
        (0x000000a4_0a001400_34000004_00000020, "jmpi(1) g5.1<0,1,0>D { align1 WE_all 1N };"),
        (0x01072006_390021c8_011e0010_0060015b, "mad(8) g1<1>F g2<4,4,1>F g3<4,4,1>HF g4<4,4,1>F { align16 1Q };"),
        (0x00000000_81e085f8_a7fc8a28_00600001, "mov(8) g[a0.3 -4]<1>D g[a0.2 -8]<VxH,1,0>D { align1 1Q };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn gen11_three_source_destinations() {
    assert_texts("icl", &[
        (0x0240840c_00206201_0b004008_0060005b, "mad(8) g11<1>F g6.1<0,1,0>F g6.0<0,1,0>F g9<1,1,1>F { align1 1Q };"),
        (0x01080406_4022002b_01004808_0060005b, "mad(8) g1<1>F acc0<2,2,1>NF g3.1<0,1,0>F g4.1<0,1,0>F { align1 1Q };"),
        (0x01080406_40202201_01404008_0000005b, "mad(1) g1.2<1>F g2.1<0,1,0>F g3.1<0,1,0>F g4.1<0,1,0>F { align1 1N };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn gen12_5_systolic_boolean_and_strided_forms() {
    assert_texts("dg2", &[
        (0x28041e04_01010204_01073aa0_0003005a, "dpasw.8x8(8) g1<1>F g2<1,1,0>F g30<1,1,0>HF g40<1,1,0>HF { align1 1Q };"),
        (0x04050304_926a0204_01042228_0004006b, "bfn.0x96.g.f0.0(16) g1<1>UD g2<1,1,0>UD g3<1,1,0>UD g4<1,1,1>UD { align1 1H };"),
        (0x04140314_01010214_01150190_0003005b, "mad(8) g1.1<2>HF g2.1<0,1,0>HF g3.1<0,1,0>HF g4.1<0,1,0>HF { align1 1Q };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn xe_hpc() {
    assert_texts("pvc", &[
        (0x28041e04_04600204_01073e60_00100059, "dpas.8x8(16) g1<1>D g2<1,1,0>D g30<1,1,0>S4 g40<1,1,0>U2 { align1 1H };"),
        (0x28041e04_05050204_01071aa0_00100059, "dpas.8x4(16) g1<1>F g2<1,1,0>F g30<1,1,0>BF g40<1,1,0>BF { align1 1H };"),
        (0x00100344_eb100214_010d0bb0_000c0038, "math invm.eo.f0.0(8) g1.mme1<1>DF g2.mme2<1,1,0>DF g3.nomme<1,1,0>DF { align1 1Q };"),
        (0x00000000_0080028c_01850002_00100061, "mov(16) g1.33<1>UB g2.35<0,1,0>UB { align1 1H };"),
        (0x00000394_56000294_01950660_00f09140, "add.l.f3.1(16) g1.9<1>D g2.9<0,1,0>D g3.9<0,1,0>D { align1 1H $17.dst };"),
        (0x03000201_20000040, "add(16) g1<1>Q g2<1,1,0>Q g3<0,1,0>Q { align1 1H compacted };"),
        (0xfffffffb_ffffffff_01054770_00000061, "mov(1) g1<1>Q 0xfffffffffffffffbQ { align1 1N };"),
        (0x00100304_06100204_01050660_00100053, "macl(16) g1<1>D g2<1,1,0>D g3<1,1,0>D { align1 1H };"),
        (0x00000000_00000514_08240000_8000002c, "call(1) g8.2<1>D g5.1<0,1,0>D { align1 WE_all 1N };"),
        (0x00000000_00712ff0_3ff90668_00100061, "mov(16) g[a0.3 -4]<1>D g[a0.2 -8]<VxH,1,0>D { align1 1H };"),
    ]);
}

// Constructed from the tables.

#[test]
#[rustfmt::skip]
fn a_token_with_a_distance_is_set_only_by_instructions_that_run_out_of_order() {
    assert_texts("mtl", &[
        (0x00000000_00100204_01050bb0_00039261, "mov(8) g1<1>DF g2<1,1,0>DF { align1 1Q @1 $2 };"),
        (0x00000000_00100204_01050aa0_00039261, "mov(8) g1<1>F g2<1,1,0>F { align1 1Q @1 $2.dst };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn xe3_waits_on_the_scalar_pipe() {
    assert_texts("ptl", &[
        (0x00000000_00100204_01050aa0_00103161, "mov(16) g1<1>F g2<1,1,0>F { align1 1H S@1 };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn subregister_entry_10_is_the_same_on_gen7_and_gen8() {
    assert_texts("hsw", &[
        (0x20202000_20292b40, "add(8) g32<1>UD g32.5<0,1,0>UD g32<0,1,0>UD { align1 1Q compacted };"),
    ]);
}
