//! Whether an address leads anywhere.

use crate::capture::{Space, Start};
use crate::machine::Walker;

/// Whether the capture has page tables, and they lack `address`.
pub(super) fn is_unmapped(address: u64, walker: &mut Walker<'_>) -> bool {
    let (device, memory) = (walker.decoder().capture().device(), walker.memory());
    // compute-runtime's own writer has four levels of tables for 57-bit GPUs too, and loses what lies above them.
    let has_short_tables = device.address_bits() > 48 && memory.masked(u64::MAX) >> 48 == 0;
    let is_lost = has_short_tables && !matches!(address >> 48, 0 | 0xffff);
    !is_lost && memory.maps(address) == Some(false) && !is_captured(address, walker)
}

/// Whether the capture itself holds the byte at `address`. What the GPU has stored there does not count.
#[cold]
fn is_captured(address: u64, walker: &Walker<'_>) -> bool {
    let memory = walker
        .submission()
        .map(|submission| walker.decoder().captured_memory(submission));
    memory.is_some_and(|mut memory| memory.holds(Space::Ppgtt, address))
}

/// Whether `address` is mapped, if the capture tells.
pub(super) fn maps(address: u64, walker: &mut Walker<'_>) -> Option<bool> {
    // Before Gen8 there are no tables, but intel_dump_gpu puts the ring above every buffer.
    let has_ring_on_top = walker.decoder().capture().origin().is_intel_dump_gpu();
    let is_below_ring = match walker.submission().map(|submission| submission.start) {
        Some(Start::Ring { base, .. }) if has_ring_on_top => Some(address < base),
        _ => None,
    };
    walker.memory().maps(address).or(is_below_ring)
}
