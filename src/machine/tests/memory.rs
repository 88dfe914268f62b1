//! What the GPU writes, and how long it lasts.

use super::*;
use crate::capture::Space;
use crate::testing::fixtures::DATA;

const OTHER: u32 = 0x40_0000;

fn store(address: u32, value: u32) -> [u32; 4] {
    [0x1000_0002, address, 0, value]
}

/// The first `count` dwords at `address` once all has run.
fn at_end(trace: &Trace, address: u32, count: usize) -> Vec<Known<u32>> {
    let decoder = trace.decoder();
    let mut walker = decoder.events();
    walker.by_ref().for_each(drop);
    let contents = walker
        .memory()
        .contents(Space::Ppgtt, address.into(), 4 * count);
    (0..count)
        .map(|index| contents.dword(index).value())
        .collect()
}

fn blit(trace: &mut Trace, commands: &[&[u32]]) {
    let batch = [&commands.concat()[..], &[END]].concat();
    trace.write(BATCH, &batch).submit_to(Trace::COPY, 0, BATCH);
}

/// One row of 32-bit pixels.
fn fill(address: u32, pixels: u32, value: u32) -> [u32; 7] {
    [
        0x5430_0005,
        3 << 24 | 0xf0 << 16 | 256,
        0,
        1 << 16 | pixels,
        address,
        0,
        value,
    ]
}

fn copy(from: u32, to: u32, pixels: u32) -> [u32; 10] {
    [
        0x54f0_0008,
        3 << 24 | 0xcc << 16 | 256,
        0,
        1 << 16 | pixels,
        to,
        0,
        0,
        256,
        from,
        0,
    ]
}

#[test]
fn a_store_outlasts_the_same_old_bytes_but_not_new_ones() {
    let mut trace = Trace::tiger_lake();
    trace
        .write(DATA.into(), &[1, 2])
        .run(BATCH, &[store(DATA, 8), store(DATA + 4, 9)].concat());
    assert_eq!(
        at_end(trace.write(DATA.into(), &[1, 2]).run(BATCH, &[]), DATA, 2),
        [Ok(8), Ok(9)]
    );
    assert_eq!(
        at_end(trace.write(DATA.into(), &[1, 3]).run(BATCH, &[]), DATA, 2),
        [Ok(8), Ok(3)]
    );
    assert_eq!(
        at_end(trace.write(DATA.into(), &[1, 2]).run(BATCH, &[]), DATA, 2),
        [Ok(8), Ok(2)]
    );
}

#[test]
fn a_store_does_not_show_through_the_zeros_of_new_contents() {
    let mut trace = Trace::tiger_lake();
    trace
        .write(DATA.into(), &[1, 0, 1])
        .run(BATCH, &store(DATA + 4, 8));
    assert_eq!(
        at_end(
            trace.write(DATA.into(), &[2, 0, 2]).run(BATCH, &[]),
            DATA,
            3
        ),
        [Ok(2), Ok(0), Ok(2)]
    );
}

#[test]
fn blits_and_stores_take_effect_in_order() {
    let mut trace = Trace::tiger_lake();
    trace
        .write(DATA.into(), &[1, 2, 3, 4])
        .write(OTHER.into(), &[0; 4]);
    blit(
        &mut trace,
        &[
            &store(DATA, 5),
            &fill(DATA, 2, 7),
            &store(DATA + 4, 9),
            &copy(DATA, OTHER, 3),
            &store(DATA + 8, 6),
        ],
    );
    assert_eq!(at_end(&trace, DATA, 4), [7, 9, 6, 4].map(Ok));
    assert_eq!(at_end(&trace, OTHER, 4), [7, 9, 3, 0].map(Ok));
}

#[test]
fn a_copy_of_what_is_unknown_keeps_its_cause() {
    let mut trace = Trace::tiger_lake();
    trace
        .write(DATA.into(), &[1, 2, 3])
        .write(OTHER.into(), &[0; 3]);
    let write_time = [0x1300_c003, DATA, 0, 0, 0];
    blit(&mut trace, &[&write_time, &copy(DATA, OTHER, 3)]);
    let measured = Err(Unknown::Measured(BATCH));
    assert_eq!(
        at_end(&trace, OTHER, 3),
        [measured.clone(), measured, Ok(3)]
    );
}

#[test]
fn a_long_chain_of_copies_does_not_run_out_of_stack() {
    const COPIES: u32 = 600;
    let mut trace = Trace::tiger_lake();
    trace.write(DATA.into(), &[7; 1024]);
    let copies: Vec<u32> = (0..COPIES)
        .flat_map(|index| copy(DATA + 4 * index, DATA + 4 * index + 4, 1))
        .collect();
    blit(&mut trace, &[&store(DATA, 9), &copies]);
    assert_eq!(at_end(&trace, DATA + 4 * COPIES, 2), [Ok(9), Ok(7)]);
}

#[test]
fn an_earlier_place_sees_no_later_store() {
    let mut trace = Trace::tiger_lake();
    let decoder = trace
        .write(DATA.into(), &[1])
        .run(BATCH, &[store(DATA, 2), store(DATA, 3)].concat())
        .decoder();
    decoder.events().for_each(drop);
    let (mut walker, mut seen) = (decoder.events(), Vec::new());
    while walker.next().is_some() {
        seen.extend(walker.memory().value(Space::Ppgtt, DATA.into()).known());
    }
    seen.dedup();
    assert_eq!(seen, [1, 2, 3]);
}
