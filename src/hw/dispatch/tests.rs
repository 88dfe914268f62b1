use super::*;
use crate::spec::{Definitions, Source};

/// Reads a walker with these dwords and zeros in all others. `descriptor` is for a walker that has none within it.
fn read(
    generation: Generation,
    name: &str,
    dwords: &[(usize, u32)],
    descriptor: &[u32],
) -> Result<Dispatch, Lack> {
    let hardware = Hardware::new(Definitions::load(generation, &[Source::BuiltIn]).unwrap());
    let layout = hardware.binder(name).unwrap().layout;
    let mut walker = vec![0; layout.byte_length()];
    for &(index, dword) in dwords {
        walker[4 * index..][..4].copy_from_slice(&dword.to_le_bytes());
    }
    let descriptor = match descriptor {
        [] => walker.clone(),
        dwords => dwords
            .iter()
            .flat_map(|dword| dword.to_le_bytes())
            .collect(),
    };
    WalkerFields::bind(&hardware)
        .of(layout)
        .unwrap()
        .read(&walker, &descriptor)
}

fn after_the_header(dispatch: &Dispatch, thread: u32, register_bytes: usize) -> Vec<PayloadPart> {
    let mut parts = dispatch.payload(thread, register_bytes, None);
    parts.retain(|part| !matches!(part, PayloadPart::Bits { .. }));
    parts
}

#[test]
fn the_source_of_constants_decides_their_order() {
    // Each thread has one register of its own, and all share two.
    let descriptor = [0, 0, 0, 0, 0, 1 << 16, 3, 2];
    let constants = |indirect_bytes| {
        let dwords = [(2, indirect_bytes), (4, 2)];
        let dispatch = read(Generation::GEN9, "GPGPU_WALKER", &dwords, &descriptor).unwrap();
        after_the_header(&dispatch, 1, 32)
    };
    let part = |at, from| PayloadPart::Constants { at, from };
    assert_eq!(constants(0), [part(32, 0..64), part(96, 96..128)]);
    assert_eq!(constants(160), [part(32, 96..128), part(64, 0..64)]);
}

#[test]
fn the_last_thread_of_a_row_and_the_last_row_are_masked() {
    let dwords = [(4, 1 << 30 | 1 << 8 | 1), (13, 0x00ff), (14, 0x0f0f)];
    let dispatch = read(Generation::GEN9, "GPGPU_WALKER", &dwords, &[0; 8]).unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|thread| dispatch.lanes(thread)),
        [0xffff, 0x00ff, 0x0f0f, 0x000f]
    );
}

#[test]
fn local_ids_follow_the_walk_order_and_inline_data_follows_them() {
    // SIMD8, with the ids along X and Y of a group of 4 by 3, Y first, and inline data.
    let control = 1 << 29 | 3 << 26 | 1 << 25 | 2 << 22;
    let dwords = [(4, control), (6, 2 << 10 | 3), (23, 2), (31, 7)];
    let dispatch = read(Generation::GEN12_5, "COMPUTE_WALKER", &dwords, &[]).unwrap();
    let row = |at, words: &[u16]| PayloadPart::Bytes {
        at,
        bytes: words.iter().flat_map(|word| word.to_le_bytes()).collect(),
    };
    let mut inline = [0; 16];
    inline[0] = 7;
    let expected = [
        row(32, &[0, 0, 0, 1, 1, 1, 2, 2]),
        row(64, &[0, 1, 2, 0, 1, 2, 0, 1]),
        row(96, &inline),
    ];
    assert_eq!(after_the_header(&dispatch, 0, 32), expected);
}

#[test]
fn every_walker_is_bound_and_needs_threads() {
    for (generation, name) in [
        (Generation::XE2, "COMPUTE_WALKER"),
        (Generation::XE3, "EXECUTE_INDIRECT_DISPATCH"),
        (Generation::XE3P, "COMPUTE_WALKER_2"),
    ] {
        assert_eq!(
            read(generation, name, &[], &[]).unwrap_err(),
            "1 to 128 threads in each group"
        );
    }
}
