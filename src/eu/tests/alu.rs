//! Each operation against Rust's own arithmetic.

use half::f16;
use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

/// Any bits, with the edge cases of integers and floats among them.
pub(super) fn dword() -> impl Strategy<Value = u32> {
    const EDGES: [u32; 12] = [
        0,
        1,
        31,
        32,
        0x8000,
        0x7fff_ffff,
        0x8000_0000,
        u32::MAX,
        0x0080_0000,
        0x3f80_0000,
        0x7f80_0000,
        0xff80_0000,
    ];
    let plain_float = (-1000.0_f32..1000.0).prop_map(f32::to_bits);
    prop_oneof![any::<u32>(), plain_float, prop::sample::select(&EDGES[..])]
}

/// What `text` leaves in `g40`, with the sources' lanes from `g10`, `g20` and `g30` on. Denormals are kept.
fn results(platform: &str, text: &str, [a, b, c]: [&[u32]; 3]) -> Vec<u64> {
    let setup = Setup::new(platform, text)
        .with(10, a)
        .with(20, b)
        .with(30, c);
    Ran::of(Work {
        float_control: 0x4c0,
        ..setup.work()
    })
    .known("g40")
}

type Dwords = fn(u32, u32, u32) -> u32;

#[rustfmt::skip]
const INTEGER_CASES: &[(&str, Dwords)] = &[
    ("add(8) g40:D g10:D -g20:D", |a, b, _| a.wrapping_sub(b)),
    ("add.sat(8) g40:D g10:D g20:D", |a, b, _| (a as i32).saturating_add(b as i32) as u32),
    ("add.sat(8) g40:UD g10:UD g20:UD", |a, b, _| a.saturating_add(b)),
    ("add.sat(8) g40:D g10:D -g20:D", |a, b, _| (a as i32).saturating_add((b as i32).wrapping_neg()) as u32),
    ("mov(8) acc0:D g20:D \n add.sat(8) g40:D g10:D -acc0:D", |a, b, _| (a as i32).saturating_sub(b as i32) as u32),
    ("mov(8) g40:D |g10<2>:W", |a, _, _| (a as i16).wrapping_abs() as u32),
    ("add3(8) g40:D g10:D g20:D g30:D", |a, b, c| a.wrapping_add(b).wrapping_add(c)),
    ("addc(8) g50 g10 g20 accwr \n mov(8) g40 acc0", |a, b, _| a.overflowing_add(b).1.into()),
    ("subb(8) g50 g10 g20 accwr \n mov(8) g40 acc0", |a, b, _| a.overflowing_sub(b).1.into()),
    ("avg(8) g40:UD g10:UD g20:UD", |a, b, _| (u64::from(a) + u64::from(b)).div_ceil(2) as u32),
    ("mul(8) g40:D g10:D g20<2>:W", |a, b, _| a.wrapping_mul(b as i16 as u32)),
    ("mul(8) acc0 g10 g20<2>:UW \n mach(8) g40 g10 g20 accwr", |a, b, _| ((u64::from(a) * u64::from(b)) >> 32) as u32),
    ("mach(8) g40:D g10:D g20:D accwr", |a, b, _| ((i64::from(a as i32) * i64::from(b as i32)) >> 32) as u32),
    ("mad(8) g40:D g10:D g20:D g30<2>:UW", |a, b, c| a.wrapping_add(b.wrapping_mul(c & 0xffff))),
    ("mov(8) g40:D |g10:D", |a, _, _| (a as i32).unsigned_abs()),
    ("mov(8) g40:D g10.1<4>:B", |a, _, _| (a >> 8) as i8 as u32),
    ("mov.sat(8) g40<2>:UW g10:D", |a, _, _| (a as i32).clamp(0, 0xffff) as u32),
    ("and(8) g40 g10 ~g20", |a, b, _| a & !b),
    ("or(8) g40 g10 g20", |a, b, _| a | b),
    ("xor(8) g40 g10 g20", |a, b, _| a ^ b),
    ("not(8) g40 g10", |a, _, _| !a),
    ("bfn.0xca(8) g40 g10 g20 g30", |a, b, c| c & b | !c & a),
    ("shl(8) g40 g10 g20", |a, b, _| a.wrapping_shl(b)),
    ("shr(8) g40 g10 g20", |a, b, _| a.wrapping_shr(b)),
    ("shr(8) g40 g10 7", |a, _, _| a >> 7),
    ("asr(8) g40:D g10:D g20", |a, b, _| (a as i32).wrapping_shr(b) as u32),
    ("rol(8) g40 g10 g20", |a, b, _| a.rotate_left(b)),
    ("ror(8) g40 g10 g20", |a, b, _| a.rotate_right(b)),
    ("bfrev(8) g40 g10", |a, _, _| a.reverse_bits()),
    ("cbit(8) g40 g10", |a, _, _| a.count_ones()),
    ("lzd(8) g40 g10", |a, _, _| a.leading_zeros()),
    ("fbl(8) g40 g10", |a, _, _| if a == 0 { u32::MAX } else { a.trailing_zeros() }),
    ("fbh(8) g40 g10", |a, _, _| if a == 0 { u32::MAX } else { a.leading_zeros() }),
    ("bfe(8) g40 g10 g20 g30", |a, b, c| c >> (b % 32) & ((1 << (a % 32)) - 1)),
    ("bfi1(8) g50 5 8 \n bfi2(8) g40 g50 g10 g20", |a, b, _| a << 8 & 0x1f00 | b & !0x1f00),
    ("sel.l(8) g40:D g10:D g20:D", |a, b, _| (a as i32).min(b as i32) as u32),
    ("sel.ge(8) g40 g10 g20", |a, b, _| a.max(b)),
    ("cmp.le(8) g40:D g10:D g20:D", |a, b, _| u32::from(a as i32 <= b as i32).wrapping_neg()),
    ("cmp.g(8) null g10 g20 \n (-f0) sel(8) g40 g10 g30", |a, b, c| if a > b { c } else { a }),
    ("or(8) g20 g20 1 \n math.intdiv(8) g40 g10 g20", |a, b, _| a / (b | 1)),
    ("or(8) g20 g20 1 \n math.intmod(8) g40:D g10:D g20:D", |a, b, _| (a as i32).wrapping_rem(b as i32 | 1) as u32),
    ("or(8) g20 g20 1 \n math.intdivmod(8) g39 g10 g20", |a, b, _| a % (b | 1)),
    ("dp4a(8) g40 g10 g20 g30", |a, b, c| {
        let products = b.to_le_bytes().into_iter().zip(c.to_le_bytes());
        products.fold(a, |sum, (b, c)| sum.wrapping_add(u32::from(b) * u32::from(c)))
    }),
    ("mov(8) g40:F g10:D", |a, _, _| (a as i32 as f32).to_bits()),
    ("mov(8) g40:F g10:UD", |a, _, _| (a as f32).to_bits()),
    ("mov(8) g40:D g10:F", |a, _, _| f32::from_bits(a) as i32 as u32),
    ("mov(8) g40:UD g10:F", |a, _, _| f32::from_bits(a) as u32),
    ("cmp.nz(8) g40:F g10:F g20:F", |a, b, _| u32::from(f32::from_bits(a) != f32::from_bits(b)).wrapping_neg()),
];

type Singles = fn(f32, f32, f32) -> f32;

#[rustfmt::skip]
const FLOAT_CASES: &[(&str, Singles)] = &[
    ("add(8) g40:F g10:F -|g20:F", |a, b, _| a - b.abs()),
    ("add.sat(8) g40:F g10:F g20:F", |a, b, _| if a + b > 0.0 { (a + b).min(1.0) } else { 0.0 }),
    ("mul(8) g40:F g10:F g20:F", |a, b, _| a * b),
    ("mad(8) g40:F g10:F g20:F g30:F", |a, b, c| b.mul_add(c, a)),
    ("mov(8) acc0:F g10:F \n mac(8) g40:F g20:F g30:F", |a, b, c| b.mul_add(c, a)),
    ("rndd(8) g40:F g10:F", |a, _, _| a.floor()),
    ("rndu(8) g40:F g10:F", |a, _, _| a.ceil()),
    ("rndz(8) g40:F g10:F", |a, _, _| a.trunc()),
    ("rnde(8) g40:F g10:F", |a, _, _| a.round_ties_even()),
    ("frc(8) g40:F g10:F", |a, _, _| a - a.floor()),
    ("csel.l(8) g40:F g10:F g20:F g30:F", |a, b, c| if c < 0.0 { a } else { b }),
    ("math.sqrt(8) g40:F g10:F", |a, _, _| a.sqrt()),
    ("math.inv(8) g40:F g10:F", |a, _, _| a.recip()),
    ("mov(8) g50<2>:HF g10:F \n mov(8) g40:F g50<2>:HF", |a, _, _| f16::from_f32(a).to_f32()),
];

type Qwords = fn(u64, u64) -> u64;

#[rustfmt::skip]
const WIDE_CASES: &[(&str, Qwords)] = &[
    ("add(4) g40:Q g10:Q -g20:Q", u64::wrapping_sub),
    ("shl(4) g40:UQ g10:UQ g20<2>:UD", |a, b| a.wrapping_shl(b as u32)),
    ("asr(4) g40:Q g10:Q g20<2>:UD", |a, b| (a as i64).wrapping_shr(b as u32) as u64),
    ("mul(4) g40:Q g10<2>:D g20<2>:D", |a, b| (i64::from(a as i32) * i64::from(b as i32)) as u64),
    ("mov(4) g40:DF g10:UQ", |a, _| (a as f64).to_bits()),
    ("mov(4) g40<2>:F g10:Q", |a, _| (a as i64 as f32).to_bits().into()),
    ("mov(4) g40:Q g10:DF", |a, _| f64::from_bits(a) as i64 as u64),
    ("mov(4) g50:DF g10:Q \n mov(4) g52:DF g20:Q \n mad(4) g40:DF g50:DF g50:DF g52:DF", |a, b| {
        let (a, b) = (a as i64 as f64, b as i64 as f64);
        a.mul_add(b, a).to_bits()
    }),
];

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn integers_match_rust(lanes in prop::array::uniform3(prop::array::uniform8(dword()))) {
        let [a, b, c] = &lanes;
        for (text, function) in INTEGER_CASES {
            let expected = Vec::from_iter((0..8).map(|lane| u64::from(function(a[lane], b[lane], c[lane]))));
            prop_assert_eq!(results("dg2", text, [a, b, c]), expected, "{}", text);
        }
    }

    #[test]
    fn floats_match_rust(lanes in prop::array::uniform3(prop::array::uniform8(dword()))) {
        let [a, b, c] = lanes.map(|lanes| lanes.map(f32::from_bits));
        let comparable = |value: f32| (!value.is_nan()).then_some(value.to_bits());
        for (text, function) in FLOAT_CASES {
            let found = results("dg2", text, [&lanes[0], &lanes[1], &lanes[2]]);
            for (lane, found) in found.into_iter().enumerate() {
                let expected = function(a[lane], b[lane], c[lane]);
                prop_assert_eq!(comparable(f32::from_bits(found as u32)), comparable(expected), "{}", text);
            }
        }
    }

    #[test]
    fn qwords_match_rust(lanes in prop::array::uniform2(prop::array::uniform8(dword()))) {
        let qword = |dwords: &[u32], lane: usize| u64::from(dwords[2 * lane + 1]) << 32 | u64::from(dwords[2 * lane]);
        let [a, b] = &lanes;
        for (text, function) in WIDE_CASES {
            let expected = Vec::from_iter((0..4).map(|lane| function(qword(a, lane), qword(b, lane))));
            prop_assert_eq!(results("lnl", text, [a, b, &[]]), expected, "{}", text);
        }
    }
}

#[test]
fn the_control_register_picks_the_rounding() {
    let tiny = 1e-10_f32.to_bits();
    let (one, minus_one) = (1_f32, -1_f32);
    let sums = |mode: u32| {
        let text = format!(
            "mov(1) cr0 {} nomask \n add(2) g40:F g10:F g20:F",
            mode << 4
        );
        let found = results(
            "tgl",
            &text,
            [&[one.to_bits(), minus_one.to_bits()], &[tiny, tiny], &[]],
        );
        Vec::from_iter(found.into_iter().map(|bits| f32::from_bits(bits as u32)))
    };
    assert_eq!(sums(0), [one, minus_one]);
    assert_eq!(sums(1), [one.next_up(), minus_one.next_up()]);
    assert_eq!(sums(2), [one, minus_one]);
    assert_eq!(sums(3), [one, minus_one.next_up()]);
}

#[test]
fn denormals_are_flushed_by_arithmetic_but_not_by_a_move() {
    let ran = Setup::new("tgl", "mul(8) g40:F 1:F 0x3f800000:F \n mov(8) g41:F 1:F").run();
    assert_eq!(
        (ran.known("g40"), ran.known("g41")),
        (vec![0; 8], vec![1; 8])
    );
}

#[test]
fn each_lane_can_have_its_own_address() {
    let text = "mad(8) a0:UW 348:W g1<2>:W -4:W \n mov(8) g40 g[a0]";
    let dwords = [10, 11, 12, 13, 14, 15, 16, 17];
    assert_eq!(
        results("tgl", text, [&dwords, &[], &[]]),
        [17, 16, 15, 14, 13, 12, 11, 10]
    );
}

#[test]
fn vector_immediates_give_each_lane_an_element() {
    let ran = Setup::new(
        "tgl",
        "mov(8) g40:D 0xf8765432:V \n mov(4) g41:F 0xb8403000:VF",
    )
    .run();
    assert_eq!(
        ran.known("g40"),
        [2, 3, 4, 5, 6, 7, 0xffff_fff8, 0xffff_ffff]
    );
    assert_eq!(
        ran.known("g41"),
        [0.0, 1.0, 2.0, -1.5_f32].map(|value| u64::from(value.to_bits()))
    );
}

#[test]
fn only_what_depends_on_an_unknown_bit_is_unknown() {
    let text = "shl(8) g10 g99 16 \n or(8) g11 g10 g1 \n and(8) g12 g11 0xffff";
    let ran = Setup::new("tgl", text).run();
    assert_eq!(ran.values("g11"), [LaneValue::Unknown; 8]);
    assert_eq!(ran.known("g12"), [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn a_division_by_zero_is_unknown_and_names_its_instruction() {
    let ran = Setup::new("tgl", "nop(1) \n math.intdiv(2) g40 6 g1").run();
    assert_eq!(ran.values("g40"), [LaneValue::Unknown, LaneValue::Bits(6)]);
    let incident = ran.outcome.unknown_inputs[0];
    assert_eq!((incident.offset, incident.cause), (16, Cause::Undefined));
}

#[test]
fn an_operation_that_is_not_run_spoils_only_its_result() {
    let ran = Setup::new("lnl", "srnd(16) g40:HF g1:F g1:F \n mov(16) g41 7").run();
    assert_eq!(ran.values("g40"), [LaneValue::Unknown; 16]);
    assert_eq!(ran.known("g41"), [7; 16]);
    assert_eq!(
        ran.outcome.unknown_inputs[0].cause,
        Cause::Unsupported("srnd")
    );
}

#[test]
fn a_matrix_product_is_added_to_its_first_source() {
    let left = |row: i32, index: i32| index - 20 * row;
    let right = |index: i32, column: i32| 3 * index + column;
    let pack =
        |element: &dyn Fn(i32) -> i32| u32::from_le_bytes([0, 1, 2, 3].map(|at| element(at) as u8));
    let left_dwords =
        Vec::from_iter((0..16).map(|dword| pack(&|at| left(dword / 8, dword % 8 * 4 + at))));
    let right_dwords =
        Vec::from_iter((0..64).map(|dword| pack(&|at| right(dword / 8 * 4 + at, dword % 8))));
    let setup = Setup::new("dg2", "dpas.8x2(8) g40:D g1:D g10:UB g20:B");
    let ran = setup.with(10, &right_dwords).with(20, &left_dwords).run();
    for (row, register) in [(0, "g40"), (1, "g41")] {
        let sum = |column| {
            (0..32)
                .map(|index| left(row, index) * right(index, column))
                .sum::<i32>()
        };
        let expected = (0..8).map(|column| u64::from((8 * row + column + sum(column)) as u32));
        assert_eq!(ran.known(register), Vec::from_iter(expected));
    }
}
