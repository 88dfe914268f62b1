//! Arbitrary kernels end, with no panic and within the budget.

use proptest::prelude::*;

use super::*;
use crate::eu::kernel::Effect;
use crate::hw::surface::{Format, Tiling};
use crate::testing::seeded;

const BUDGET: u64 = 2_000;
const PLATFORMS: [&str; 8] = ["bdw", "skl", "icl", "tgl", "dg2", "pvc", "lnl", "ptl"];

/// Words with few bits set are more often valid. One in three is a `send`.
fn word() -> impl Strategy<Value = u128> {
    let opcode = prop_oneof![0..128_u128, 0..128_u128, Just(0x31)];
    (any::<[u128; 2]>(), opcode).prop_map(|([a, b], opcode)| a & b & !0x7f & !(1 << 29) | opcode)
}

fn run_code(platform: &str, code: &[u8], registers: &[u32], format: u32) -> Outcome {
    let kernel = Kernel::new(isa(platform), code, 0).unwrap();
    let mut setup = Setup {
        groups: 2,
        threads: 2,
        ..Setup::of(kernel)
    };
    // A thread stops at the first instruction that cannot be run, which would hide all the others.
    for instruction in &mut setup.kernel.instructions {
        if matches!(instruction.effect, Effect::Stop(_)) {
            instruction.effect = Effect::Nothing;
        }
    }
    let generation = platform.parse::<crate::Device>().unwrap().generation();
    let image = Surface::plain(
        generation,
        BUFFER,
        Format::from_number(format),
        [8, 8],
        256,
        Tiling::Linear,
    );
    setup.surfaces = vec![image; 240];
    setup.launch.pixels = Some(Pixels {
        covered: u32::MAX,
        ..Pixels::default()
    });
    let setup = setup.with(0, &registers.repeat(256));
    Ran::of(Work {
        budget: BUDGET,
        general_state_base: Some(BUFFER),
        ..setup.work()
    })
    .outcome
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn they_end_within_the_budget(
        words in prop::collection::vec(word(), 0..40),
        registers in prop::array::uniform16(prop_oneof![0..8_u32, super::alu::dword()]),
        format in 0xc0..0x150_u32,
    ) {
        let code = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
        for platform in PLATFORMS {
            let outcome = run_code(platform, &code, &registers, format);
            prop_assert!(outcome.counters.instructions() <= BUDGET);
            prop_assert_eq!(outcome.is_complete(), outcome.counters.groups == 2);
        }
    }
}
