//! The short cut for dwords gives what the general code gives.

use proptest::prelude::*;
use proptest::sample::select;

use super::alu::dword;
use super::*;
use crate::eu::kernel::Effect;
use crate::testing::seeded;

/// Each with its number of sources.
const OPERATIONS: &[(&str, usize)] = &[
    ("mov", 1),
    ("not", 1),
    ("frc", 1),
    ("rndd", 1),
    ("rndu", 1),
    ("rndz", 1),
    ("rnde", 1),
    ("add", 2),
    ("mul", 2),
    ("and", 2),
    ("or", 2),
    ("xor", 2),
    ("shl", 2),
    ("shr", 2),
    ("asr", 2),
    ("sel", 2),
    ("cmp", 2),
    ("mad", 3),
    ("add3", 3),
];

fn instruction() -> impl Strategy<Value = String> {
    let source = (
        select(&["", "", "", "-", "|", "-|"][..]),
        select(&["", "", "<0>", "<2>", "<4>"][..]),
        select(&["D", "D", "UD", "UD", "W", "UW", "B", "UB"][..]),
    );
    let controls = (
        select(&["", "(+f0)", "(-f0)"][..]),
        select(&["", "", ".z", ".nz", ".l", ".ge"][..]),
        select(&[8, 16, 32][..]),
        select(&["g40:D", "g40:UD", "g40:F", "g10:D", "null:D"][..]),
    );
    (
        select(OPERATIONS),
        controls,
        any::<bool>(),
        prop::array::uniform3(source),
    )
        .prop_map(
            |((name, count), (predicate, condition, lanes, destination), is_float, sources)| {
                let mut text = format!("{predicate} {name}{condition}({lanes}) {destination}");
                for (index, (modifiers, stride, integer)) in sources.iter().enumerate().take(count)
                {
                    let data_type = if is_float { "F" } else { integer };
                    text += &format!(" {modifiers}g{}{stride}:{data_type}", 10 + 2 * index);
                }
                text
            },
        )
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn it_changes_no_result(
        text in instruction(),
        dwords in prop::collection::vec(dword(), 7),
        lanes in prop_oneof![Just(u32::MAX), any::<u32>()],
        unknown_byte in 0..2000_usize,
        float_control in select(&[0, 0, 0x80, 0x30][..]),
    ) {
        let text = format!("cmp.l(32) null:D g10:D g12:D \n {text} \n mov(32) g50 g40 nomask");
        let dwords = Vec::from_iter(dwords.into_iter().cycle().take(200));
        let mut setup = Setup::new("lnl", &text).with(10, &dwords).with(40, &dwords);
        setup.launch.dispatch_mask = lanes;
        setup.launch.payload.set_unknown(unknown_byte..unknown_byte + 1);
        let quick = Ran::of(Work { float_control, ..setup.work() });
        for instruction in &mut setup.kernel.instructions {
            if let Effect::Alu(alu) = &mut instruction.effect {
                alu.forgo_short_cut();
            }
        }
        let general = Ran::of(Work { float_control, ..setup.work() });
        prop_assert_eq!(quick.steps, general.steps);
    }
}

#[test]
fn a_multiply_add_is_rounded_once() {
    // The product is just under half of the addend's last place, and the sum as a double is a tie.
    let addend = 1_f32.next_up();
    let factors = [1_f32.next_up(), (1.0 - f32::EPSILON) * f32::EPSILON / 2.0];
    let [a, b, c] = [addend, factors[0], factors[1]].map(f32::to_bits);
    let ran = Setup::new("tgl", &format!("mad(8) g40:F {a}:F {b}:F {c}:F")).run();
    assert_eq!(ran.known("g40"), [u64::from(a); 8]);
}
