//! Tests of the comparison of captures.

use proptest::prelude::*;

use super::alignment::{self, Digest};
use super::*;
use crate::hw::DrawKind;
use crate::testing::fixtures::*;
use crate::testing::{Trace, sample, seeded};

/// A line for each finding.
fn findings(a: &Trace, b: &Trace) -> Vec<String> {
    let (decoders, everything) = ([a.decoder(), b.decoder()], Selection::default());
    let mut lines = Vec::new();
    for finding in diff([&decoders[0], &decoders[1]], [&everything; 2]).findings {
        match finding {
            Finding::Unpaired(side, draw) => lines.push(format!("{} only in {side}", draw.number)),
            Finding::Changed(draws, differences) => {
                lines.extend(differences.iter().map(|difference| {
                    let field = difference.field.as_deref().unwrap_or("all");
                    format!(
                        "{}/{} {}: {field} x{}",
                        draws[0].number, draws[1].number, difference.name, difference.pairs
                    )
                }))
            }
        }
    }
    lines
}

const NONE: [&str; 0] = [];

/// A textured draw whose every buffer lies `shift` bytes further on.
fn scene(shift: u32, edit: impl FnOnce(&mut Trace, u32)) -> Trace {
    let (heap, data, offset) = (DYNAMIC + 16 * shift, DATA + 16 * shift, 64 + shift);
    let mut trace = Trace::tiger_lake();
    trace
        .write((heap + offset).into(), &[0, 10])
        .write((heap + offset + 32).into(), &[offset + 64]);
    let surface = [
        1 << 29,
        0,
        63 << 16 | 63,
        0,
        0,
        0,
        0,
        0,
        data,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
    ];
    trace.write((heap + offset + 64).into(), &surface);
    let constants_with_a_pointer = [1, 2, 0, data, 0x7000, 0, 0, 0];
    trace.write(0x7000 << 32 | u64::from(data), &[0]);
    trace
        .write(data.into(), &constants_with_a_pointer)
        .write((data + 32).into(), &[7, 8, 9]);
    edit(&mut trace, heap + offset);
    let commands: [&[u32]; 8] = [
        &bases(Some(heap), Some(heap)),
        &ONE_VIEWPORT,
        &scissor_pointer(offset),
        &[
            0x7820_000a,
            0,
            0,
            1 << 18,
            0,
            0,
            1,
            0,
            0,
            0,
            0,
            0,
            0x782a_0000,
            offset + 32,
        ],
        &constants(16, 0, data, false),
        &vertex_buffer(0, 4, data + 32),
        &vertex_element(0),
        &draw(3),
    ];
    trace.run(BATCH + u64::from(shift), &commands.concat());
    trace
}

#[test]
fn where_things_lie_makes_no_difference() {
    assert_eq!(
        findings(&scene(0, |_, _| {}), &scene(0x1000, |_, _| {})),
        NONE
    );
}

#[test]
fn a_number_that_is_an_address_in_only_one_capture_is_still_the_same_number() {
    let with_number = |is_mapped: bool| {
        scene(0, |trace, _| {
            trace.write(DATA.into(), &[0, 0x7100]);
            if is_mapped {
                trace.write(0x7100 << 32, &[0]);
            }
        })
    };
    assert_eq!(findings(&with_number(true), &with_number(false)), NONE);
}

#[test]
fn small_numbers_are_not_taken_for_the_addresses_of_heaps() {
    let with_number = |number: u32| {
        scene(0, |trace, _| {
            trace
                .write(1 << 32, &[0])
                .write(2 << 32, &[0])
                .write(DATA.into(), &[0, number]);
        })
    };
    assert_eq!(
        findings(&with_number(1), &with_number(2)),
        ["0/0 PS push constants[0]: Dword 1 x1"]
    );
}

#[test]
fn what_pointers_lead_to_does() {
    let changed = scene(0x1000, |trace, state| {
        let data = u64::from(DATA + 0x1_0000);
        trace
            .write((state + 4).into(), &[11])
            .write((state + 72).into(), &[63 << 16 | 31]);
        trace.write(data + 4, &[5]).write(data + 36, &[0, 0]);
    });
    let expected = [
        "0/0 vertex attribute[0]: Dwords 1-2 x1",
        "0/0 SCISSOR_RECT[0]: Scissor Rectangle X Max x1",
        "0/0 PS RENDER_SURFACE_STATE[0]: Width x1",
        "0/0 PS push constants[0]: Dword 1 x1",
    ];
    assert_eq!(findings(&scene(0, |_, _| {}), &changed), expected);
}

#[test]
fn order_repetition_blank_state_and_submission_boundaries_make_no_difference() {
    let a = trace_of(&[
        &depth_function(4),
        &ONE_VIEWPORT,
        &[0x784b_0000, 4],
        &draw(3),
        &draw(6),
    ]);
    let blank_line_parameters = [0x790a_0001, 0, 0];
    let mut b = trace_of(&[
        &[0x784b_0000, 4],
        &depth_function(1),
        &blank_line_parameters,
        &depth_function(4),
        &draw(3),
    ]);
    b.run(
        BATCH,
        &[&load(0x2600, 5)[..], &depth_function(4), &draw(6)].concat(),
    );
    assert_eq!(findings(&a, &b), NONE);
}

#[test]
fn a_difference_is_reported_where_it_starts() {
    let trace = |function: u32| {
        trace_of(&[
            &depth_function(4),
            &draw(3),
            &depth_function(function),
            &draw(6),
            &draw(9),
            &draw(12),
        ])
    };
    assert_eq!(
        findings(&trace(4), &trace(5)),
        ["1/1 3DSTATE_WM_DEPTH_STENCIL: Depth Test Function x3"]
    );
}

#[test]
fn an_added_draw_is_one_finding_whatever_it_leaves_bound() {
    let setup = [&vertex_buffer(0, 4, DATA)[..], &vertex_element(0), &draw(3)].concat();
    let added = [
        &vertex_buffer(1, 8, DATA)[..],
        &index_buffer(DATA),
        &indexed_draw(9),
    ]
    .concat();
    assert_eq!(
        findings(
            &trace_of(&[&setup, &draw(6)]),
            &trace_of(&[&setup, &added, &draw(6)])
        ),
        ["1 only in 1"]
    );
}

#[test]
fn a_changed_count_is_a_change_and_not_two_draws() {
    let trace = |count: u32| trace_of(&[&draw(3), &draw(count), &draw(9)]);
    assert_eq!(
        findings(&trace(6), &trace(7)),
        ["1/1 3DPRIMITIVE: Vertex Count Per Instance x1"]
    );
}

#[test]
fn an_added_draw_is_found_among_many_of_one_shape_that_all_differ() {
    let trace = |function: u32, values: &mut dyn Iterator<Item = u32>| {
        let sample_mask = |value: u32| [&[0x7818_0000, value][..], &draw(3)].concat();
        trace_of(&[
            &depth_function(function),
            &values.flat_map(sample_mask).collect::<Vec<_>>(),
        ])
    };
    let frames = || (0..1500).map(|draw| 1 + draw % 50);
    let (a, b) = (
        trace(4, &mut frames()),
        trace(
            5,
            &mut frames().take(777).chain([99]).chain(frames().skip(777)),
        ),
    );
    assert_eq!(
        findings(&a, &b),
        [
            "0/0 3DSTATE_WM_DEPTH_STENCIL: Depth Test Function x1500",
            "777 only in 1"
        ]
    );
}

#[test]
fn a_triangle_is_paired_with_the_same_triangle() {
    let pairs = align(&sample("tgl-tri.aub.zst"), &sample("tgl-gl.aub.zst"));
    assert_eq!(
        pairs[..2],
        [
            Pair {
                a: None,
                b: Some(0)
            },
            Pair {
                a: Some(0),
                b: Some(1)
            }
        ]
    );
    assert_eq!(pairs.len(), 6);
}

fn digests(values: &[u64]) -> Vec<Digest> {
    let digest = |&value: &u64| Digest {
        kind: if value % 5 == 0 {
            DrawKind::Dispatch
        } else {
            DrawKind::Draw
        },
        shape: value % 3,
        shaders: value % 7,
        news: value << 8,
        state: value,
    };
    values.iter().map(digest).collect()
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn any_fields_in_real_commands_equal_themselves_and_differ_without_a_panic(
        noise in prop::collection::vec(prop_oneof![Just(0), Just(!0), Just(DATA), any::<u32>()], 997),
    ) {
        let original = sample("tgl-gl.aub.zst");
        let noisy = |skipped: usize| {
            let (mut noise, mut dwords) = (noise.iter().cycle().skip(skipped), Vec::new());
            for event in original.events() {
                if let crate::Event::Command(command) = event
                    && !command.starts_or_ends_batch()
                {
                    dwords.push(command.header());
                    dwords.extend(noise.by_ref().take(command.dwords().len() - 1));
                }
            }
            let mut trace = Trace::tiger_lake();
            trace.write(0, &dwords).write(DATA.into(), &dwords).run(BATCH, &dwords);
            trace
        };
        prop_assert_eq!(findings(&noisy(0), &noisy(0)), NONE);
        prop_assert!(!findings(&noisy(0), &noisy(1)).is_empty());
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_draw_stands_once_in_order_and_kinds_never_mix(
        a in prop::collection::vec(0..400u64, 0..700),
        b in prop::collection::vec(0..400u64, 0..700),
    ) {
        let (a, b) = (digests(&a), digests(&b));
        let steps = alignment::align(&a, &b);
        prop_assert!(steps.iter().filter_map(|step| step.0).eq(0..a.len()));
        prop_assert!(steps.iter().filter_map(|step| step.1).eq(0..b.len()));
        for (in_a, in_b) in steps.iter().filter_map(|step| step.0.zip(step.1)) {
            prop_assert_eq!(a[in_a].kind, b[in_b].kind);
        }
    }

    #[test]
    fn removing_runs_leaves_the_rest_paired_exactly(
        a in prop::collection::vec(0..100_000u64, 1500..2000),
        first in 0..300usize,
        second in 800..1000usize,
        length in 1..450usize,
    ) {
        let b = [&a[..first], &a[first + length..second], &a[second + length..]].concat();
        let steps = alignment::align(&digests(&a), &digests(&b));
        let exact = steps.iter().filter_map(|step| step.0.zip(step.1)).filter(|(in_a, in_b)| a[*in_a] == b[*in_b]);
        prop_assert_eq!(exact.count(), b.len());
    }
}
