use proptest::prelude::*;

use super::*;
use crate::hw::surface::{Format, SurfaceKind, Tiling};

/// Push constants from register 0 on, and a few dwords of memory, of which entry 0 binds those from `BOUND` on.
#[derive(Default)]
struct Given {
    payload: Vec<(usize, u32)>,
    memory: Vec<(u64, u32)>,
}

const BOUND: u64 = 0x7000;

impl Inputs for Given {
    fn payload(&self, offset: usize) -> Option<u32> {
        let found = self.payload.iter().find(|(at, _)| *at == offset);
        found.map(|(_, value)| *value)
    }

    fn dword(&self, address: u64) -> Option<u32> {
        let found = self.memory.iter().find(|(at, _)| *at == address);
        found.map(|(_, value)| *value)
    }

    fn surface(&self, name: SurfaceName) -> Option<Surface> {
        let generation = crate::Generation::GEN12;
        (name == SurfaceName::Entry(0)).then(|| Surface {
            kind: SurfaceKind::Buffer,
            elements: 4096,
            ..Surface::plain(generation, BOUND, Format::RAW, [1, 1], 1, Tiling::Linear)
        })
    }

    fn surface_at(&self, _: u64) -> Option<Surface> {
        None
    }

    fn general_state_base(&self) -> Option<u64> {
        Some(0)
    }
}

fn isa(platform: &str) -> Isa {
    Isa::for_device(platform.parse().unwrap()).unwrap()
}

fn uses(platform: &str, code: &[u8], given: &Given) -> Vec<(Action, Target)> {
    let uses = Reach::of(isa(platform), code).map_or(Vec::new(), |reach| reach.uses(given));
    Vec::from_iter(uses.iter().map(|found| (found.action, found.target)))
}

fn buffer(address: u64, bytes: Option<u64>) -> Target {
    Target::Buffer { address, bytes }
}

/// Samples two textures, whose handles anv pushes in dwords 0 and 2 of register 4.
const TWO_TEXTURES: &[u8] = include_bytes!("tgl-two-textures.bin");
/// Copies from `parts[i]` to another buffer. All their descriptors are in the buffer at entry 0.
const BUFFER_ARRAY: &[u8] = include_bytes!("tgl-buffer-array.bin");
/// Walks a tree, and loads and stores through three pointers in its push constants.
const POINTERS: &[u8] = include_bytes!("tgl-pointers.bin");

#[test]
fn pushed_handles_name_their_surfaces() {
    let given = Given {
        payload: vec![(128, 0xc0 << 6), (136, 0x2c0 << 6)],
        ..Given::default()
    };
    let sampled = |offset| {
        (
            Action::Sample,
            Target::Surface(SurfaceName::Bindless(offset)),
        )
    };
    assert_eq!(
        uses("tgl", TWO_TEXTURES, &given),
        [sampled(0xc0), sampled(0x2c0)]
    );
}

#[test]
fn a_handle_that_is_not_given_is_untold() {
    let found = uses("tgl", TWO_TEXTURES, &Given::default());
    assert_eq!(found, [(Action::Sample, Target::UntoldSurface)]);
}

#[test]
fn descriptors_give_sizes_and_an_array_gives_its_first_buffer() {
    let descriptors = [(0, 0x8000, 2080), (16, 0x1000, 4096), (64, 0x2000, 1024)];
    let memory = descriptors
        .into_iter()
        .flat_map(|(offset, low, bytes)| (BOUND + offset..).step_by(4).zip([low, 5, bytes, 0]));
    let given = Given {
        memory: memory.collect(),
        ..Given::default()
    };
    let expected = [
        (Action::Load, buffer(0x5_0000_1000, Some(4096))),
        (Action::Load, buffer(0x5_0000_2000, Some(1024))),
        (Action::Load, Target::UntoldPointer),
        (Action::Store, buffer(0x5_0000_8000, Some(2080))),
    ];
    assert_eq!(uses("tgl", BUFFER_ARRAY, &given), expected);
}

#[test]
fn pushed_pointers_have_no_end_and_chased_ones_are_untold() {
    let given = Given {
        payload: Vec::from_iter((128..).step_by(4).zip([0x1000, 5, 0x2000, 5, 0x3000, 5])),
        ..Given::default()
    };
    let expected = [
        (Action::Load, buffer(0x5_0000_1000, None)),
        (Action::Load, buffer(0x5_0000_2000, None)),
        (Action::Load, buffer(0x5_0000_3000, None)),
        (Action::Load, Target::UntoldPointer),
        (Action::Store, buffer(0x5_0000_2000, None)),
    ];
    assert_eq!(uses("tgl", POINTERS, &given), expected);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_kernels_give_ordered_uses(
        platform in prop::sample::select(&["skl", "tgl", "dg2", "ptl"][..]),
        damage in prop::collection::vec((0..POINTERS.len(), any::<u8>()), 0..400),
        value: u32,
    ) {
        let mut code = POINTERS.to_vec();
        for (at, byte) in damage {
            code[at] = byte;
        }
        let given = Given {
            payload: (0..512).step_by(4).map(|at| (at, value)).collect(),
            ..Given::default()
        };
        prop_assert!(uses(platform, &code, &given).is_sorted_by(|a, b| a < b));
    }
}
