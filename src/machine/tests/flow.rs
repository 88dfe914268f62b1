//! Jumps, calls, stores and what goes wrong with them.

use super::*;
use crate::FaultKind;

const OTHER: u64 = 0x7f00_0020_0000;
/// It sets the bit of `MI_MODE` that lets a second-level batch call a third.
const NESTING_ON: [u32; 3] = [0x1100_0001, 0x209c, 0x1000_1000];

/// The markers that run, and each fault's kind and address.
fn walk(trace: &Trace) -> (Vec<u32>, Vec<(FaultKind, u64)>) {
    let (mut markers, mut faults) = (Vec::new(), Vec::new());
    for event in trace.decoder().events() {
        match event {
            Event::Command(command) if command.header() >> 22 == 1 => {
                markers.push(command.header() & 0xffff)
            }
            Event::Fault(fault) => faults.push((fault.kind(), fault.address().unwrap())),
            _ => {}
        }
    }
    (markers, faults)
}

fn around(jump: [u32; 3]) -> Vec<u32> {
    [&[marker(1)][..], &jump, &[marker(3)]].concat()
}

fn with_jump(flags: u32) -> Vec<u32> {
    let mut trace = Trace::tiger_lake();
    trace.write(OTHER, &[marker(2), END, marker(9)]);
    let (markers, faults) = walk(trace.run(BATCH, &around(Trace::jump(OTHER, flags))));
    assert_eq!(faults, []);
    markers
}

#[test]
fn a_call_returns_a_chain_does_not_and_a_jump_on_an_unknown_predicate_falls_through() {
    assert_eq!(with_jump(SECOND_LEVEL), [1, 2, 3]);
    assert_eq!(with_jump(0), [1, 2]);
    assert_eq!(with_jump(1 << 15), [1, 3]);
}

#[test]
fn a_long_chain_is_followed_to_its_end() {
    let mut trace = Trace::tiger_lake();
    for link in 0..500 {
        let address = BATCH + 64 * u64::from(link);
        trace.write(
            address,
            &[&[marker(link)][..], &Trace::jump(address + 64, 0)].concat(),
        );
    }
    trace.write(BATCH + 64 * 500, &[END]).submit(BATCH);
    assert_eq!(walk(&trace), ((0..500).collect(), vec![]));
}

#[test]
fn a_store_patches_the_jump_that_a_secondary_returns_through() {
    let run_secondary = |back: u64| {
        let store = [
            0x1020_0003,
            (OTHER + 8) as u32,
            (OTHER >> 32) as u32,
            back as u32,
            0,
        ];
        [&store[..], &Trace::jump(OTHER, 0)].concat()
    };
    let mut trace = Trace::tiger_lake();
    trace.write(OTHER, &[&[marker(7)][..], &Trace::jump(0, 0)].concat());
    let batch = [
        run_secondary(BATCH + 32),
        vec![marker(1)],
        run_secondary(BATCH + 68),
        vec![marker(2)],
    ];
    assert_eq!(
        walk(trace.run(BATCH, &batch.concat())),
        (vec![7, 1, 7, 2], vec![])
    );
}

#[test]
fn a_cycle_stops_within_a_few_turns_and_the_next_submission_runs() {
    // The first second-level jump is a call, and those after it chain.
    for (flags, markers) in [(0, vec![1, 1, 2]), (SECOND_LEVEL, vec![1, 1, 1, 2])] {
        let mut trace = Trace::tiger_lake();
        trace.run(
            BATCH,
            &[&[marker(1)][..], &Trace::jump(BATCH, flags)].concat(),
        );
        let found = walk(trace.run(OTHER, &[marker(2)]));
        assert_eq!(found, (markers, vec![(FaultKind::Cycle, BATCH + 4)]));
    }
}

#[test]
fn a_batch_that_calls_itself_many_times_is_one_fault() {
    let mut trace = Trace::tiger_lake();
    trace.write(OTHER, &Trace::jump(OTHER, SECOND_LEVEL).repeat(20));
    trace.run(BATCH, &[&NESTING_ON[..], &Trace::jump(OTHER, 0)].concat());
    assert_eq!(walk(&trace).1, [(FaultKind::Cycle, OTHER)]);
}

#[test]
fn a_mebibyte_of_zeros_ends_a_batch() {
    let mut trace = Trace::tiger_lake();
    trace.run(BATCH, &vec![0; (1 << 18) + 1]);
    assert_eq!(
        walk(&trace).1,
        [(FaultKind::UnendedBatch, BATCH + (1 << 20))]
    );
}

#[test]
fn calls_nest_no_deeper_than_the_limit() {
    let mut trace = Trace::tiger_lake();
    for level in 0..20 {
        let address = BATCH + 64 * level;
        trace.write(
            address,
            &[&Trace::jump(address + 64, SECOND_LEVEL)[..], &[END]].concat(),
        );
    }
    assert_eq!(
        walk(trace.run(OTHER, &[&NESTING_ON[..], &Trace::jump(BATCH, 0)].concat())).1,
        [(FaultKind::Limit, BATCH + 64 * 7)]
    );
}

#[test]
fn the_caller_goes_on_after_an_unmapped_or_unended_batch() {
    let batch = around(Trace::jump(OTHER, SECOND_LEVEL));
    let mut trace = Trace::tiger_lake();
    assert_eq!(
        walk(trace.run(BATCH, &batch)),
        (vec![1, 3], vec![(FaultKind::UnmappedBatch, OTHER)])
    );

    let mut trace = Trace::tiger_lake();
    trace.write(OTHER, &[marker(2)]).run(BATCH, &batch);
    assert_eq!(
        walk(&trace),
        (vec![1, 2, 3], vec![(FaultKind::UnendedBatch, OTHER + 4)])
    );
}

#[test]
fn an_unknown_command_is_stepped_over_by_its_implied_length() {
    let mut trace = Trace::tiger_lake();
    trace.run(BATCH, &[0x7bfe_0001, marker(8), marker(9), marker(1)]);
    assert_eq!(
        walk(&trace),
        (vec![1], vec![(FaultKind::UnknownCommand, BATCH)])
    );
}

#[test]
fn each_submission_sees_memory_as_it_was_then_while_the_ring_wraps() {
    let mut trace = Trace::tiger_lake();
    for number in 0..600 {
        trace.run(BATCH, &[marker(number)]);
    }
    assert_eq!(walk(&trace), ((0..600).collect(), vec![]));
}

#[test]
fn a_cursor_saved_anywhere_resumes_to_the_same_events() {
    let decoder = crate::testing::sample("lnl-vk.aub.zst");
    let describe = |event: Event<'_>| match event {
        Event::Command(command) => (
            command.address,
            command.draws_before,
            command.bytes.to_vec(),
        ),
        _ => Default::default(),
    };
    let all: Vec<_> = decoder.events().map(describe).collect();
    let (mut scout, mut other) = (decoder.events(), decoder.events());
    for at in (0..all.len()).step_by(17) {
        other.resume(scout.save());
        assert!(
            other.by_ref().map(describe).eq(all[at..].iter().cloned()),
            "from event {at}"
        );
        scout.nth(16);
    }
}

#[test]
fn a_batch_before_gen8_runs_again_without_being_written_again() {
    const HASWELL: u16 = 0x0412;
    let block = |operation: u32, address: u32, data: &[u32]| {
        [
            &[0xe0c1_0003, operation, 0, address, 4 * data.len() as u32],
            data,
        ]
        .concat()
    };
    let batch = block(0x101, 0x1_0000, &[marker(1), END]);
    let ring = block(0x202, 0x1_2000, &[0x1880_0000, 0x1_0000]);
    let mut trace = Trace::new(HASWELL);
    let dwords = [batch, ring.clone(), ring].concat();
    trace
        .bytes
        .extend(dwords.iter().flat_map(|dword| dword.to_le_bytes()));
    assert_eq!(walk(&trace), (vec![1, 1], vec![]));
    assert_eq!(
        commands(&trace.decoder()).next().unwrap().address(),
        0x1_2000
    );
}
