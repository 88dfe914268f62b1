//! Forms that Intel's compiler and hand-written kernels have, and Mesa's compilers never emit.
//! Intel's assembler encoded them, unless a test says otherwise.

use super::*;
use crate::isa::instruction::Instruction;

fn decode(platform: &str, word: u128) -> Option<Instruction> {
    let bytes = code(&[word]);
    isa(platform).instructions(&bytes).next()?.instruction
}

#[test]
#[rustfmt::skip]
fn accumulators_have_a_type_of_their_own_until_gen12_5() {
    let word = 0x06840205_0a0a06e4_200002f0_0003005b;
    for platform in ["tgl", "dg2"] {
        assert_texts(platform, &[
            (word, "mad(8) acc0<1>NF g6.7<0,1,0>F g2<8,8,1>F g6.4<0,1,0>F { align1 1Q };"),
        ]);
    }
    assert!(decode("lnl", word).is_none());
}

#[test]
#[rustfmt::skip]
fn math_takes_an_immediate() {
    assert_texts("skl", &[
        (0x40004000_00000000_20205f48_04600038, "math sqrt(8) g1<1>HF 0x4000HF /* 2HF */ { align1 1Q };"),
        (0x40000000_3e8d0040_20203ae8_0a600038, "math pow(8) g1<1>F g2<8,8,1>F 0x40000000F /* 2F */ { align1 1Q };"),
    ]);
    assert_texts("tgl", &[
        (0x40004000_40000000_01054990_00030038, "math sqrt(8) g1<1>HF 0x4000HF /* 2HF */ { align1 1Q };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn macro_steps_name_their_accumulators_and_flag() {
    assert_texts("skl", &[
        (0x00000000_00600048_00213aeb_0f600138, "math rsqrtm.eo.f1.1(8) g1.mme1<1>F g2.nomme<4>F null<0>.xUD { align16 1Q };"),
    ]);
    assert_texts("icl", &[
        (0x01208806_e6402232_01108108_0060005d, "madm(8) g1.mme1<1>DF g2.mme2<4,4,1>DF -g3.mme7<4,4,1>DF g4.nomme<1,1,1>DF { align1 1Q };"),
        (0x00000000_00450046_20214b2a_0f600038, "math rsqrtm.eo.f1.0(8) g1.mme1<1>F g2.mme6<2,2,1>F null<0,1,0>UD { align1 1Q };"),
    ]);
    assert_texts("ptl", &[
        (0x0445033d_0b830215_010c0bb0_000c005d, "madm(8) g1.mme1<1>DF g2.mme2<4,4,1>DF -g3.mme7<4,4,1>DF g4.nomme<1,1,1>DF { align1 1Q };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn align16_picks_a_macro_accumulator_by_its_mask_or_swizzle() {
    assert_texts("skl", &[
        (0x00000000_006e0024_04430200_00600101, "mov(8) acc5<1>UD g1<4>UD { align16 1Q };"),
        (0x00000000_00600443_002f0008_00600101, "mov(8) g1<1>UD acc5<4>UD { align16 1Q };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_scalar_register_has_the_stack_pointers_number() {
    assert_texts("tgl", &[
        (0x00000000_00006040_01050330_00000061, "mov(1) g1<1>UQ sp0.1<0,1,0>UQ { align1 1N };"),
    ]);
    assert_texts("ptl", &[
        (0x05060708_01020304_60214330_00000061, "mov(1) s0.1<1>UQ 0x0102030405060708UQ { align1 1N };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_subregister_counts_elements_smaller_than_a_byte() {
    assert_texts("pvc", &[
        (0x28441e04_00540204_01071660_000c0059, "dpas.8x3(8) g1<1>D g2<1,1,0>D g30<1,1,0>U4 g40.32<1,1,0>S4 { align1 1Q };"),
    ]);
}

#[test]
#[rustfmt::skip]
fn jumps_through_registers_keep_their_type() {
    assert_texts("skl", &[
        (0x00000000_00450060_20000200_0080002d, "ret(16) g3<0,1,0>UD { align1 1H };"),
        (0x00000000_00450088_34000a20_00800023, "brc(16) g4.2<0,1,0>D { align1 1H };"),
    ]);
    assert_texts("hsw", &[
        (0x00000000_00000084_340001a4_00800021, "brd(16) g4.2<0,1,0>W { align1 1H };"),
    ]);
}

#[test]
fn a_message_has_no_write_to_the_accumulator() {
    let gen9 = listing("skl", &code(&[0x022000fc_0e4300c4_20200208_1c800031]));
    assert!(gen9.contains("{ align1 1H NoSrcDepSet ExDesc"), "{gen9}");
    let gen12 = listing("tgl", &code(&[0x00000000_2000060c_01140002_00040031]));
    assert!(gen12.contains("{ align1 1H Serialize }"), "{gen12}");
}

#[test]
fn a_lone_payload_is_not_read_from_the_extended_descriptor() {
    let text = listing("skl", &code(&[0x022000fc_0e4300c4_20200208_1c800031]));
    assert!(text.contains(" g6<0,1,0>UD "), "{text}");
    assert!(text.contains("ExDesc=0x12340000"), "{text}");
}

#[test]
fn an_instruction_holds_part_of_an_extended_descriptor_that_is_in_a_register() {
    let held = |platform: &str, word: u128| {
        let send = decode(platform, word).unwrap();
        (send.extended_descriptor_bits, send.second_payload_length)
    };
    let untyped_store = 0x002c0514_fa08068d_00020280_00100031;
    assert_eq!(held("lnl", untyped_store), (0x0100_8000, Some(2)));
    let gathered_load = 0x002c0020_fa006089_01060280_00100031;
    assert_eq!(held("ptl", gathered_load), (0x0100_8000, Some(0)));
    let coarse_sample = 0x00000514_2000060c_01160288_00100031;
    assert_eq!(held("pvc", coarse_sample), (0x800, Some(2)));
    assert_eq!(held("lnl", coarse_sample), (0x800, Some(2)));
}

#[test]
#[rustfmt::skip]
fn the_scoreboard_can_leave_the_accumulator_untracked() {
    assert_texts("pvc", &[
        (0x00000000_00100204_01050aa0_0010f061, "mov(16) g1<1>F g2<1,1,0>F { align1 1H NoAccSBSet };"),
    ]);
}

/// These are constructed from the tables.
#[test]
fn bits_with_no_meaning_are_invalid() {
    let mov = 0x00000000_00100204_01050aa0_00030061;
    assert!(decode("tgl", mov).is_some());
    let reserved_scoreboard = 0x70 << 8;
    assert!(decode("tgl", mov | reserved_scoreboard).is_none());

    let mov_to_bfloat = 0x00000000_00100204_01050ad0_00030061;
    assert!(decode("dg2", mov_to_bfloat).is_some());
    assert!(decode("tgl", mov_to_bfloat).is_none());

    let add = 0x00100304_0a100204_01050aa0_00030040;
    assert!(decode("tgl", add).is_some());
    let first_is_immediate = 1 << 46;
    assert!(decode("tgl", add | first_is_immediate).is_none());
}
