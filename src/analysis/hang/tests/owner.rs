//! Whose registers an Xe dump holds.

use super::*;
use crate::capture::dump::Evidence;
use crate::capture::dump::tests::ascii85;

const CONTEXT: u64 = 0x2_4000;

/// An engine's block with its parser just past the draw.
fn block(name: &str, registers: &str) -> String {
    format!(
        "{name} (physical), logical instance=0\n\tRING_HEAD: 0x00000010\n\tRING_TAIL: 0x00000040\n\
         \tACTHD: {:#018x}\n\tIPEHR: {:#010x}\n{registers}",
        BATCH + 28,
        DRAW[0]
    )
}

fn in_ring(start: u64) -> String {
    format!("\tRING_START: {start:#018x}\n")
}

/// A dump as Linux 6.12 writes it, where only the image has the ring's address.
fn linux_6_12(has_image: bool, blocks: &[String]) -> String {
    let mut image = [0; 17];
    (image[1], image[16]) = (0x1108_100d, END);
    (image[8], image[9]) = (0x2038, RING as u32);
    (image[12], image[14], image[15]) = (0x2168, 0x2140, (BATCH as u32 + 8) | 1);
    let image = format!(
        "\t[HWCTX].length: 0x44\n\t[HWCTX].data: {}\n",
        ascii85(&bytes_of(&image))
    );
    let batch = ascii85(&bytes_of(&[&DRAW[..], &[END]].concat()));
    format!(
        "**** Xe Device Coredump ****\nPCI ID: {TGL:#06x}\nGuC ID: 3\n\tHW Context Desc: {CONTEXT:#010x}\n{}\
         **** Job ****\nbatch_addr[0]: {BATCH:#018x}\n**** HW Engines ****\n{}\
         **** VM state ****\n[{BATCH:x}].length: 0x20\n[{BATCH:x}].data: {batch}\n",
        if has_image { &image } else { "" },
        blocks.concat()
    )
}

#[test]
fn the_image_or_the_descriptor_tells_whose_the_registers_are() {
    let submitted =
        |context: u64| format!("\tRING_EXECLIST_SQ_CONTENTS: {:#018x}\n", context | 0x719);
    for (has_image, registers, certainty) in [
        (true, in_ring(RING), "confirmed"),
        (true, in_ring(OTHER), "unknown"),
        (false, submitted(CONTEXT), "confirmed"),
        (false, submitted(OTHER), "unknown"),
        (false, in_ring(RING), "likely"),
    ] {
        let text = linux_6_12(has_image, &[block("rcs0", &registers)]);
        assert_eq!(answer(text).1, certainty, "{has_image} {registers}");
    }
}

#[test]
fn of_several_busy_engines_only_the_failed_queues_is_blamed() {
    let hung = |second_ring: u64| {
        let blocks = [
            block("ccs0", &in_ring(OTHER)),
            block("ccs1", &in_ring(second_ring)),
        ];
        let decoder = open(linux_6_12(true, &blocks));
        let hang = only_hang(&decoder);
        (
            hang.state.engine.instance(),
            hang.state.hung.unwrap(),
            hang.verdict.certainty(),
        )
    };
    assert_eq!(hung(RING), (1, Evidence::RanTheQueue, "confirmed"));
    assert_eq!(hung(OTHER), (0, Evidence::FirstOfClass, "unknown"));
}

#[test]
fn the_image_places_a_job_whose_engine_has_moved_on() {
    let decoder = open(linux_6_12(true, &[block("rcs0", &in_ring(OTHER))]));
    let hang = only_hang(&decoder);
    assert!(hang.blamed.is_none());
    assert_eq!(hang.saved_at.unwrap().name(), Some("3DPRIMITIVE"));
}
