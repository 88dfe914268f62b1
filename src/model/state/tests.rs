//! Tests of the state in force.

use proptest::prelude::*;

use super::*;
use crate::hw::Stage;
use crate::hw::Width;
use crate::machine::{Decoder, Event};
use crate::testing::fixtures::*;
use crate::testing::{Trace, sample, seeded};

const VS: u32 = 1;
const PS: u32 = 16;

fn snapshots(decoder: &Decoder) -> Vec<Snapshot<'_>> {
    let (mut walker, mut snapshots) = (decoder.events(), Vec::new());
    let detail = Detail { vertex_data: true };
    while let Some(event) = walker.next() {
        if let Event::Command(command) = event
            && let Some(mut snapshot) = walker.snapshot(&command, detail)
        {
            if let Some(previous) = walker.previous_draw() {
                snapshot.compare_with(previous, &mut decoder.events(), detail);
            }
            snapshots.push(snapshot);
        }
    }
    snapshots
}

fn part<'s, 'd>(snapshot: &'s Snapshot<'d>, name: &str) -> &'s Part<'d> {
    snapshot
        .parts
        .iter()
        .find(|part| part.name.to_string() == name)
        .expect(name)
}

fn entry<'s>(snapshot: &'s Snapshot<'_>, name: &str, label: &str) -> Entry<'s> {
    part(snapshot, name)
        .entries()
        .into_iter()
        .find(|entry| entry.label == label)
        .expect(label)
}

fn number(datum: &Datum<'_>) -> u64 {
    match datum {
        Datum::Field(field) => field.raw(),
        Datum::Dwords(bytes) => crate::spec::dword(bytes, 0).into(),
        _ => panic!("not a number"),
    }
}

fn value(snapshot: &Snapshot<'_>, name: &str, label: &str) -> u64 {
    number(&entry(snapshot, name, label).value)
}

fn data(snapshot: &Snapshot<'_>, name: &str) -> Vec<u32> {
    let Content::Data(bytes) = &part(snapshot, name).content else {
        panic!("{name} is not data")
    };
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|bytes| u32::from_le_bytes(*bytes))
        .collect()
}

#[test]
fn vertex_buffers_add_up_by_index() {
    let keep_address = [0x7808_0003, 1 << 26 | 20, 0, 0, 0];
    let commands: [&[u32]; 5] = [
        &vertex_buffer(0, 8, DATA),
        &vertex_buffer(1, 12, DATA + 64),
        &keep_address,
        &vertex_element(1),
        &draw(3),
    ];
    let decoder = trace_of(&commands).decoder();
    let snapshot = &snapshots(&decoder)[0];
    let [first, second] = ["VERTEX_BUFFER_STATE[0]", "VERTEX_BUFFER_STATE[1]"];
    assert_eq!(
        [first, second].map(|name| value(snapshot, name, "Buffer Pitch")),
        [8, 20]
    );
    assert_eq!(
        [first, second].map(|name| part(snapshot, name).usage),
        [Usage::Unused, Usage::Used]
    );
    assert_eq!(
        value(snapshot, second, "Buffer Starting Address"),
        u64::from(DATA + 64)
    );
}

#[test]
fn a_base_keeps_its_value_and_its_setter_unless_it_is_modified() {
    let only_surface = bases(Some(DATA), None);
    let decoder = trace_of(&[
        &bases(Some(0x5000), Some(DYNAMIC)),
        &only_surface,
        &only_surface,
        &draw(3),
    ])
    .decoder();
    let snapshot = &snapshots(&decoder)[0];
    let [surface, dynamic] = ["Surface", "Dynamic"].map(|heap| {
        entry(
            snapshot,
            "STATE_BASE_ADDRESS",
            &format!("{heap} State Base Address"),
        )
    });
    assert_eq!(
        (number(&surface.value), surface.kept_from),
        (DATA.into(), None)
    );
    assert_eq!(
        (number(&dynamic.value), dynamic.kept_from.unwrap().address),
        (DYNAMIC.into(), BATCH)
    );
}

#[test]
fn modify_disable_and_write_masks_keep_earlier_bits() {
    let only_stencil = [0x784e_1002, 1 << 3, 0, 0];
    let commands: [&[u32]; 5] = [
        &depth_function(4),
        &only_stencil,
        &load(0x7004, 0x0003_0003),
        &load(0x7004, 0x0005_000c),
        &draw(3),
    ];
    let decoder = trace_of(&commands).decoder();
    let snapshot = &snapshots(&decoder)[0];
    let fields = ["Depth Test Function", "Stencil Test Enable"];
    assert_eq!(
        fields.map(|field| value(snapshot, "3DSTATE_WM_DEPTH_STENCIL", field)),
        [4, 1]
    );
    assert_eq!(value(snapshot, "CACHE_MODE_1", "Value"), 0x0007_0006);
}

#[test]
fn constants_are_replaced_by_stage_and_kept_by_buffer() {
    let mut trace = Trace::tiger_lake();
    trace.write(DATA.into(), &[[1; 8], [2; 8], [3; 8]].concat());
    let commands: [&[u32]; 5] = [
        &constants(VS | PS, 0, DATA, false),
        &constants(PS, 2, DATA + 32, true),
        &draw(3),
        &constants(PS, 1, DATA + 64, false),
        &draw(3),
    ];
    let decoder = trace.run(BATCH, &commands.concat()).decoder();
    let firsts = |snapshot: &Snapshot<'_>| -> Vec<String> {
        let names = snapshot
            .parts
            .iter()
            .map(|part| part.name.to_string())
            .filter(|name| name.contains("push"));
        names
            .map(|name| format!("{name} {}", data(snapshot, &name)[0]))
            .collect()
    };
    let snapshots = snapshots(&decoder);
    assert_eq!(
        firsts(&snapshots[0]),
        [
            "VS push constants[0] 1",
            "PS push constants[0] 1",
            "PS push constants[1] 2"
        ]
    );
    assert_eq!(
        firsts(&snapshots[1]),
        ["VS push constants[0] 1", "PS push constants[0] 3"]
    );
}

#[test]
fn changes_are_since_the_contexts_own_draw_with_memory_as_it_was() {
    let mut trace = Trace::tiger_lake();
    let setup: [&[u32]; 5] = [
        &bases(None, Some(DYNAMIC)),
        &ONE_VIEWPORT,
        &scissor_pointer(64),
        &depth_function(4),
        &draw(3),
    ];
    trace
        .write((DYNAMIC + 64).into(), &[0, 10])
        .run(BATCH, &setup.concat());
    trace
        .write(
            BATCH,
            &[&depth_function(7)[..], &draw(3), &[Trace::BATCH_END]].concat(),
        )
        .submit_to(Trace::RENDER, 1, BATCH);
    let redundant: [&[u32]; 3] = [&depth_function(5), &depth_function(4), &draw(3)];
    let decoder = trace
        .write((DYNAMIC + 64).into(), &[0, 20])
        .run(BATCH, &redundant.concat())
        .decoder();
    let snapshots = snapshots(&decoder);
    assert_eq!(
        snapshots
            .iter()
            .map(|snapshot| snapshot.previous)
            .collect::<Vec<_>>(),
        [None, None, Some(0)]
    );
    let changes = snapshots[2]
        .parts
        .iter()
        .flat_map(Part::entries)
        .filter_map(|entry| match entry.change {
            Change::Same => None,
            Change::New => panic!("{} is new", entry.label),
            Change::From(before) => Some((entry.label, number(&before), number(&entry.value))),
        });
    assert_eq!(
        changes.collect::<Vec<_>>(),
        [("Scissor Rectangle X Max".to_owned(), 10, 20)]
    );
}

#[test]
fn attributes_are_read_through_the_indices() {
    let mut trace = Trace::tiger_lake();
    trace
        .write(DATA.into(), &[10, 0, 11, 0, 12, 0])
        .write(DYNAMIC.into(), &[2, 0, 2]);
    let commands: [&[u32]; 4] = [
        &vertex_buffer(0, 8, DATA),
        &vertex_element(0),
        &index_buffer(DYNAMIC),
        &indexed_draw(3),
    ];
    let decoder = trace.run(BATCH, &commands.concat()).decoder();
    let snapshot = &snapshots(&decoder)[0];
    assert_eq!(data(snapshot, "indices"), [2, 0, 2]);
    assert_eq!(data(snapshot, "vertex attribute[0]"), [12, 10, 12]);
}

#[test]
fn only_the_kernels_that_run_are_listed() {
    let decoder = sample("lnl-vk.aub.zst");
    let snapshots = snapshots(&decoder);
    let stages = |draw: usize| {
        let mut stages: Vec<Stage> = snapshots[draw]
            .shaders()
            .map(|shader| shader.stage)
            .collect();
        stages.dedup();
        stages
    };
    assert_eq!(stages(0), [Stage::Fragment]);
    assert_eq!(stages(7), [Stage::Task, Stage::Mesh, Stage::Fragment]);
    assert_eq!(stages(8), [Stage::Vertex, Stage::Fragment]);
    let dispatched: Vec<_> = snapshots[15]
        .shaders()
        .map(|shader| (shader.stage, shader.width))
        .collect();
    assert_eq!(dispatched, [(Stage::Compute, Width::Simd(32))]);
}

#[test]
fn a_draw_has_the_same_state_however_the_walker_got_there() {
    let decoder = sample("tgl-gl.aub.zst");
    let setters = |snapshot: &Snapshot<'_>| {
        format!(
            "{:?}",
            Vec::from_iter(snapshot.parts.iter().map(|part| (part.name, part.set_by)))
        )
    };
    let (in_order, mut walker) = (snapshots(&decoder), decoder.events());
    for number in [4, 1, 5, 0] {
        let command = walker.seek_draw(number).unwrap();
        let snapshot = walker
            .snapshot(&command, Detail { vertex_data: true })
            .unwrap();
        assert_eq!(setters(&snapshot), setters(&in_order[number as usize]));
    }
}

#[test]
fn registers_beyond_the_limit_are_said_to_be_left_out() {
    let loads: Vec<u32> = (0..=MAX_REGISTERS as u32)
        .flat_map(|index| load(0x10000 + 4 * index, 1))
        .collect();
    let decoder = trace_of(&[&loads[3..], &draw(3), &loads[..3], &draw(3)]).decoder();
    let lacks: Vec<bool> = snapshots(&decoder)
        .iter()
        .map(|snapshot| snapshot.lacks_registers)
        .collect();
    assert_eq!(lacks, [false, true]);
}

/// Calls `visit` with what a [`History`] gives for each draw.
fn follow_history(decoder: &Decoder, mut visit: impl FnMut(&Snapshot<'_>, &Labels)) {
    let (mut walker, mut history) = (decoder.events(), History::new(decoder.events()));
    while let Some(event) = walker.next() {
        if let Event::Command(command) = event
            && command.draw().is_some()
        {
            let snapshot = history
                .changes(&command, &mut walker, Detail { vertex_data: true })
                .unwrap();
            visit(&snapshot, history.labels());
            history.remember(snapshot);
        }
    }
}

fn assert_history_finds_every_change(decoder: &Decoder) {
    let text = |datum: &Datum<'_>| match datum {
        Datum::Field(field) => field.raw().to_string(),
        Datum::Dwords(bytes) | Datum::Data(bytes) => format!("{bytes:?}"),
        _ => String::new(),
    };
    let line = |part: &Part<'_>, entry: &Entry<'_>| match &entry.change {
        Change::Same => None,
        Change::New => Some(format!(
            "{} {}: {}",
            part.name,
            entry.label,
            text(&entry.value)
        )),
        Change::From(old) => Some(format!(
            "{} {}: {} was {}",
            part.name,
            entry.label,
            text(&entry.value),
            text(old)
        )),
    };
    let mut wholes = snapshots(decoder).into_iter();
    follow_history(decoder, |snapshot, labels| {
        let (mut found, mut expected) = (Vec::new(), Vec::new());
        for part in &snapshot.parts {
            found.extend(
                labels
                    .changed_entries(part)
                    .iter()
                    .filter_map(|entry| line(part, entry)),
            );
        }
        for part in &wholes.next().unwrap().parts {
            expected.extend(part.entries().iter().filter_map(|entry| line(part, entry)));
        }
        assert_eq!(found, expected, "draw {}", snapshot.draw.number);
    });
    assert!(wholes.next().is_none());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_history_finds_the_changes_that_whole_snapshots_have(batches in changing_state()) {
        assert_history_finds_every_change(&trace_of_changes(batches).decoder());
    }
}

#[test]
fn a_history_finds_the_changes_in_drivers_traces() {
    for name in [
        "tgl-gl.aub.zst",
        "lnl-vk.aub.zst",
        "tgl-vk-generated.aub.zst",
        "neo-skl.aub.zst",
    ] {
        assert_history_finds_every_change(&sample(name));
    }
}

#[test]
fn a_history_looks_only_at_what_was_sent_since_the_last_draw() {
    let commands: [&[u32]; 6] = [
        &load(0x7004, 0),
        &depth_function(1),
        &scissor_pointer(0),
        &draw(3),
        &depth_function(2),
        &draw(3),
    ];
    let mut names = Vec::new();
    follow_history(&trace_of(&commands).decoder(), |snapshot, _| {
        names = Vec::from_iter(snapshot.parts.iter().map(|part| part.name.to_string()));
    });
    assert_eq!(names, ["3DPRIMITIVE", "3DSTATE_WM_DEPTH_STENCIL"]);
}
