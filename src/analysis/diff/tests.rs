//! Tests of the comparison of captures.

use proptest::prelude::*;

use super::*;
use crate::model::state::{Content, Datum};
use crate::spec::Type;
use crate::testing::fixtures::*;
use crate::testing::{Trace, sample, seeded};

/// A line for each finding.
fn findings(a: &Trace, b: &Trace) -> Vec<String> {
    let (decoders, everything) = ([a.decoder(), b.decoder()], Selection::default());
    let diff = diff(decoders.each_ref(), [&everything; 2]);
    let mut lines = Vec::new();
    for finding in &diff.findings {
        let (place, differences) = match finding {
            Finding::Unpaired(side, draw) => {
                lines.push(format!("{} only in {side}", draw.number));
                continue;
            }
            Finding::Changed(draws, range) => {
                (format!("{}/{}", draws[0].number, draws[1].number), range)
            }
            Finding::AtEnd(_, range) => ("end".into(), range),
        };
        lines.extend(
            diff.differences[differences.clone()]
                .iter()
                .map(|difference| {
                    let field = difference.field.as_deref().unwrap_or("all");
                    format!("{place} {}: {field} x{}", difference.name, difference.pairs)
                }),
        );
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
fn two_parts_that_swap_their_values_differ() {
    let trace = |[first, second]: [u32; 2]| {
        let buffers = [
            vertex_buffer(0, first, DATA),
            vertex_buffer(1, second, DATA),
        ];
        trace_of(&[buffers.as_flattened(), &draw(3)])
    };
    assert_eq!(findings(&trace([4, 8]), &trace([8, 4])).len(), 2);
}

#[test]
fn a_register_counts_from_its_load_on_and_on_its_own_context() {
    let trace = |value: u32| {
        let mut trace = trace_of(&[&draw(3), &load(0x7300, value), &draw(6), &draw(9)]);
        trace.write(0x8000, &[&draw(12)[..], &[Trace::BATCH_END]].concat());
        trace.submit_to(Trace::RENDER, 1, 0x8000);
        trace
    };
    let found = findings(&trace(0x1_0001), &trace(0x1_0000));
    assert!(
        matches!(&found[..], [one] if one.starts_with("1/1 ") && one.ends_with(" x2")),
        "{found:?}"
    );
}

const STALL: u32 = 1 << 20;
const FLUSH_TARGETS: u32 = 1 << 12;
const INVALIDATE_TEXTURES: u32 = 1 << 10;

fn barrier(flags: u32) -> [u32; 6] {
    [0x7a00_0004, flags, 0, 0, 0, 0]
}

#[test]
fn barriers_are_compared_in_order_wherever_they_stand() {
    let trace = |between: &[u32], after: &[u32]| {
        let [between, after] =
            [between, after].map(|flags| Vec::from_iter(flags.iter().copied().flat_map(barrier)));
        trace_of(&[&draw(3), &between, &draw(6), &after])
    };
    let sound = trace(&[FLUSH_TARGETS | STALL, INVALIDATE_TEXTURES], &[STALL]);
    let against = |between: &[u32], after: &[u32]| findings(&sound, &trace(between, after));
    assert_eq!(
        against(&[FLUSH_TARGETS, INVALIDATE_TEXTURES], &[STALL]),
        ["1/1 PIPE_CONTROL: Command Streamer Stall Enable x1"]
    );
    assert_eq!(
        against(&[INVALIDATE_TEXTURES], &[STALL]),
        ["1/1 PIPE_CONTROL: all x1"]
    );
    assert_ne!(
        against(&[INVALIDATE_TEXTURES, FLUSH_TARGETS | STALL], &[STALL]),
        NONE
    );
    assert_eq!(
        against(&[FLUSH_TARGETS | STALL, INVALIDATE_TEXTURES], &[]),
        ["end PIPE_CONTROL: all x1"]
    );
}

#[test]
fn a_depth_clear_is_compared_with_its_value() {
    let trace = |operation: u32, depth: f32| {
        let value = |depth: f32| [0x7804_0001, depth.to_bits(), 1];
        let run = |operation: u32| [0x7852_0003, operation, 0, 0, 0];
        trace_of(&[
            &value(depth),
            &run(operation),
            &run(0),
            &value(0.0),
            &draw(3),
        ])
    };
    let clear = trace(1 << 30, 1.0);
    assert_eq!(
        findings(&clear, &trace(0, 1.0)),
        ["0/0 3DSTATE_WM_HZ_OP: all x1"]
    );
    assert_eq!(
        findings(&clear, &trace(1 << 30, 0.5)),
        ["0/0 3DSTATE_CLEAR_PARAMS: Depth Clear Value x1"]
    );
}

#[test]
fn whether_a_draw_runs_is_compared() {
    let trace = |predicate: u32| {
        let mut predicated = draw(6);
        predicated[0] |= 1 << 8;
        trace_of(&[&load(0x2418, predicate), &draw(3), &predicated])
    };
    assert_eq!(
        findings(&trace(1), &trace(0)),
        ["1/1 3DPRIMITIVE: executes x1"]
    );
}

#[test]
fn urb_entries_count_with_no_vertex_shader() {
    let no_shader = [0x7810_0007, 0, 0, 0, 0, 0, 0, 0, 0];
    let trace = |entries: u32| trace_of(&[&no_shader, &[0x7830_0000, entries], &draw(3)]);
    assert_eq!(
        findings(&trace(64), &trace(128)),
        ["0/0 3DSTATE_URB_VS: VS Number of URB Entries x1"]
    );
}

#[test]
fn each_stream_of_a_declaration_is_its_own() {
    let streaming = [0x781e_0003, 1 << 31, 0, 0, 0];
    let trace = |entry: u32| trace_of(&[&streaming, &[0x7917_0003, 1, 1, entry, 0], &draw(3)]);
    assert_eq!(
        findings(&trace(0xf), &trace(0x30_000f)),
        ["0/0 3DSTATE_SO_DECL_LIST: Stream 1 Decl Register Index[0] x1"]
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

/// Commands that every draw through the vertex pipeline uses, and whose fields switch no other state on or off.
const IN_FORCE: [&str; 16] = [
    "3DSTATE_AA_LINE_PARAMETERS",
    "3DSTATE_CLIP",
    "3DSTATE_DEPTH_BUFFER",
    "3DSTATE_DRAWING_RECTANGLE",
    "3DSTATE_LINE_STIPPLE",
    "3DSTATE_MULTISAMPLE",
    "3DSTATE_PS_BLEND",
    "3DSTATE_RASTER",
    "3DSTATE_SAMPLE_PATTERN",
    "3DSTATE_SBE",
    "3DSTATE_SBE_SWIZ",
    "3DSTATE_SF",
    "3DSTATE_STENCIL_BUFFER",
    "3DSTATE_URB_VS",
    "3DSTATE_VF",
    "3DSTATE_VF_SGVS",
];

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn one_changed_field_is_named_and_no_other(
        noise in prop::collection::vec(any::<u32>(), 101),
        [command, field, bit] in any::<[prop::sample::Index; 3]>(),
        first in 0..4_usize,
    ) {
        let decoder = Trace::tiger_lake().decoder();
        let layouts = IN_FORCE.map(|name| &**decoder.definitions().layout(name).unwrap());
        let mut noise = noise.iter().copied().cycle();
        let commands = layouts.map(|layout| {
            let header = layout.header.unwrap();
            let rest = noise.by_ref().take(layout.length as usize - 1);
            Vec::from_iter([header.opcode | (layout.length - header.bias)].into_iter().chain(rest))
        });
        let command = command.index(IN_FORCE.len());
        let bytes = commands[command].iter().flat_map(|dword| dword.to_le_bytes()).collect();
        let content = Content::Record { layout: layouts[command], bytes };
        let fields = content.values().into_iter().filter_map(|(label, value)| match value {
            Datum::Field(field) if !matches!(field.field.ty, Type::Address | Type::Offset) => Some((label, field.start..field.end())),
            _ => None,
        });
        let fields: Vec<_> = fields.collect();
        let (label, bits) = field.get(&fields);
        let bit = bits.start + bit.index(bits.len()) as u32;
        // Some fields are other names for the same bits.
        prop_assume!(fields.iter().filter(|(_, other)| other.contains(&bit)).count() == 1);
        let mut changed = commands[command].clone();
        changed[bit as usize / 32] ^= 1 << (bit % 32);

        let trace = |resent: &[u32]| {
            let draws = [3, 6, 9, 12].map(draw);
            trace_of(&[&commands.concat(), draws[..first].as_flattened(), resent, draws[first..].as_flattened()])
        };
        let expected = format!("{first}/{first} {}: {label} x{}", IN_FORCE[command], 4 - first);
        prop_assert_eq!(findings(&trace(&commands[command]), &trace(&changed)), [expected]);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_draw_has_the_same_digest_alone_as_in_a_run(batches in changing_state()) {
        let decoder = trace_of_changes(batches).decoder();
        let digests = |draws: Option<Span>| {
            let mut selection = Selection::default();
            selection.draws = draws;
            let digests = Survey::of([&decoder; 2], 0, &selection, IN_FULL).digests;
            Vec::from_iter(digests.iter().map(|digest| (digest.whole, digest.core)))
        };
        for (number, in_run) in (0..).zip(digests(None)) {
            prop_assert_eq!(digests(Some(Span { first: number, last: number })), [in_run]);
        }
    }
}
