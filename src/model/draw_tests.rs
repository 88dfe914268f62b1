//! Tests of the descriptions of draws.

use super::draw::*;
use crate::hw::{Area, LocalSize, Size};
use crate::machine::{Decoder, Event};
use crate::testing::fixtures::*;
use crate::testing::{Trace, sample};

const VERTEX_COUNT: u32 = 0x2434;
const GPR0: u32 = 0x2600;
const INDIRECT_DRAW: [u32; 7] = [0x7b00_0405, 0, 99, 99, 99, 99, 99];

fn draws(decoder: &Decoder) -> Vec<Draw<'_>> {
    let (mut walker, mut draws) = (decoder.events(), Vec::new());
    while let Some(event) = walker.next() {
        if let Event::Command(command) = event {
            draws.extend(walker.draw(&command));
        }
    }
    draws
}

fn vertices<'d>(draw: &Draw<'d>) -> Vertices<'d> {
    match draw.shape {
        Shape::Vertices(vertices) => vertices,
        work => panic!("{work:?}"),
    }
}

fn counts(trace: &Trace) -> Vec<Option<u32>> {
    draws(&trace.decoder())
        .iter()
        .map(|draw| vertices(draw).count)
        .collect()
}

/// The vertex count of an indirect draw after `commands`, where `DATA` holds 5 and 6.
fn count_after(commands: &[&[u32]]) -> Option<u32> {
    let mut trace = Trace::tiger_lake();
    trace
        .write(DATA.into(), &[5, 6])
        .run(BATCH, &[&commands.concat()[..], &INDIRECT_DRAW].concat());
    counts(&trace)[0]
}

fn copy_register(from: u32, to: u32) -> [u32; 3] {
    [0x1500_0001, from, to]
}

fn store_register(register: u32, address: u32) -> [u32; 4] {
    [0x1200_0002, register, address, 0]
}

#[test]
fn indirect_counts_follow_registers_and_memory() {
    let from_data = load_from(VERTEX_COUNT, DATA);
    assert_eq!(count_after(&[&load(VERTEX_COUNT, 7)]), Some(7));
    assert_eq!(count_after(&[&from_data]), Some(5));
    assert_eq!(
        count_after(&[&load(GPR0, 8), &copy_register(GPR0, VERTEX_COUNT)]),
        Some(8)
    );
    assert_eq!(
        count_after(&[&load(GPR0, 9), &store_register(GPR0, DATA), &from_data]),
        Some(9)
    );
    let copy_memory = [0x1700_0003, DATA, 0, DATA + 4, 0];
    assert_eq!(count_after(&[&copy_memory, &from_data]), Some(6));
    let store = [0x1000_0002, DATA, 0, 4];
    assert_eq!(count_after(&[&store, &from_data]), Some(4));
    let relative_load = [0x1108_0001, VERTEX_COUNT - 0x2000, 3];
    assert_eq!(count_after(&[&relative_load]), Some(3));
}

#[test]
fn what_only_the_gpu_can_know_is_unknown() {
    let from_data = load_from(VERTEX_COUNT, DATA);
    assert_eq!(count_after(&[]), None);
    assert_eq!(count_after(&[&load_from(VERTEX_COUNT, 0x7000_0000)]), None);
    let math_into_gpr0 = [0x0d00_0000, 0x180 << 20 | 0x31];
    assert_eq!(
        count_after(&[
            &load(GPR0, 8),
            &math_into_gpr0,
            &copy_register(GPR0, VERTEX_COUNT)
        ]),
        None
    );
    let stream_offset = 0x5280;
    assert_eq!(
        count_after(&[
            &load(stream_offset, 0),
            &store_register(stream_offset, DATA),
            &from_data
        ]),
        None
    );
    let write_depth_count = [0x7a00_0004, 2 << 14, DATA, 0, 0, 0];
    assert_eq!(count_after(&[&write_depth_count, &from_data]), None);
    let (predicate, no_predicate) = ([0x0080_0001], [0x0080_0000]);
    assert_eq!(
        count_after(&[
            &load(VERTEX_COUNT, 1),
            &predicate,
            &load(VERTEX_COUNT, 2),
            &no_predicate
        ]),
        None
    );
}

#[test]
fn a_store_lasts_until_the_file_changes_its_bytes() {
    let mut trace = Trace::tiger_lake();
    let read = [&load_from(VERTEX_COUNT, DATA)[..], &INDIRECT_DRAW].concat();
    trace
        .write(DATA.into(), &[5])
        .run(BATCH, &[0x1000_0002, DATA, 0, 4]);
    trace
        .run(BATCH, &read)
        .write(DATA.into(), &[6])
        .run(BATCH, &read);
    assert_eq!(counts(&trace), [Some(4), Some(6)]);
}

#[test]
fn a_dispatch_may_have_written_its_storage_buffers() {
    const TABLE: u32 = 0x40;
    const SURFACE: u32 = 0x80;
    let mut trace = Trace::tiger_lake();
    trace.write(DYNAMIC.into(), &[0, 0, 0, 0, TABLE | 1, 0, 1, 0]);
    trace.write((DYNAMIC + TABLE).into(), &[SURFACE]);
    let raw_buffer_of_64_bytes = [
        4 << 29 | 0x1ff << 18,
        0,
        63,
        0,
        0,
        0,
        0,
        0,
        DATA,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
    ];
    trace
        .write((DYNAMIC + SURFACE).into(), &raw_buffer_of_64_bytes)
        .write(DATA.into(), &[5; 17]);
    let walker = [
        0x7105_000d,
        0,
        0,
        0,
        1 << 30 | 2,
        0,
        0,
        4,
        0,
        0,
        3,
        0,
        2,
        0x1f,
        !0,
    ];
    let commands: [&[u32]; 7] = [
        &bases(Some(DYNAMIC), Some(DYNAMIC)),
        &[0x7002_0002, 0, 32, 0],
        &walker,
        &load_from(VERTEX_COUNT, DATA + 60),
        &INDIRECT_DRAW,
        &load_from(VERTEX_COUNT, DATA + 64),
        &INDIRECT_DRAW,
    ];
    let decoder = trace.run(BATCH, &commands.concat()).decoder();
    let draws = draws(&decoder);
    let local = LocalSize {
        dimensions: None,
        invocations: Some(2 * 16 + 5),
        simd: Some(16),
    };
    assert_eq!(
        draws[0].shape,
        Shape::Groups(Groups {
            counts: [4, 3, 2].map(Some),
            local
        })
    );
    assert_eq!(
        [vertices(&draws[1]).count, vertices(&draws[2]).count],
        [None, Some(5)]
    );
}

#[test]
fn topology_and_registers_belong_to_a_context() {
    let mut trace = trace_of(&[&[0x784b_0000, 5], &load(VERTEX_COUNT, 7)]);
    trace.write(BATCH, &[&INDIRECT_DRAW[..], &[Trace::BATCH_END]].concat());
    let decoder = trace
        .submit_to(Trace::RENDER, 1, BATCH)
        .submit(BATCH)
        .decoder();
    let described = |draw: &Draw<'_>| {
        (
            vertices(draw).topology.map(|topology| topology.number),
            vertices(draw).count,
        )
    };
    assert_eq!(
        draws(&decoder).iter().map(described).collect::<Vec<_>>(),
        [(None, None), (Some(5), Some(7))]
    );
}

#[test]
fn indexed_arguments_in_a_buffer_put_the_base_vertex_fourth() {
    let mut trace = Trace::new(0x64a0);
    let header = sample("lnl-vk.aub.zst")
        .events()
        .find_map(|event| match event {
            crate::Event::Command(command) if command.name() == Some("EXECUTE_INDIRECT_DRAW") => {
                Some(command.header())
            }
            _ => None,
        });
    let indexed_with_count = [header.unwrap() | 1 << 10, 9, (DATA + 20) | 1, 0, DATA, 0];
    trace.write(DATA.into(), &[12, 7, 3, -5_i32 as u32, 2, 4]);
    let decoder = trace.run(BATCH, &indexed_with_count).decoder();
    let draw = draws(&decoder).remove(0);
    let expected = Vertices {
        topology: None,
        is_indexed: true,
        count: Some(12),
        first: Some(3),
        instances: Some(7),
        first_instance: Some(2),
        base_vertex: Some(-5),
    };
    assert_eq!(
        (vertices(&draw), draw.counted),
        (expected, Counted::Buffer { sets: Some(4) })
    );
}

#[test]
fn a_blit_has_the_size_of_its_destination() {
    let fill = [
        0x5400_0005,
        0xf0 << 16 | 256,
        2 << 16 | 1,
        25 << 16 | 20,
        DATA,
        0,
        0,
        Trace::BATCH_END,
    ];
    let mut trace = Trace::tiger_lake();
    let decoder = trace
        .write(BATCH, &fill)
        .submit_to(Trace::COPY, 0, BATCH)
        .decoder();
    let area = Area {
        size: Size {
            width: 19,
            height: 23,
        },
        is_in_bytes: false,
    };
    assert_eq!(draws(&decoder)[0].shape, Shape::Blit(Some(area)));
}
