mod flow;
mod memory;
mod round_trip;
mod streamer;

use super::*;
use crate::testing::Trace;

const BATCH: u64 = 0x10_0000;
const END: u32 = Trace::BATCH_END;
const SECOND_LEVEL: u32 = 1 << 22;

/// An `MI_NOOP` that can be told from others.
fn marker(number: u32) -> u32 {
    1 << 22 | number
}

fn commands(decoder: &Decoder) -> impl Iterator<Item = Command<'_>> {
    decoder.events().filter_map(|event| match event {
        Event::Command(command) => Some(command),
        _ => None,
    })
}
