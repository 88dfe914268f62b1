//! Where an engine stopped, and which part of its ring leads there.

use std::ops::Range;

use super::{Buffer, BufferKind, EngineState, HangDump};
use crate::capture::{Start, Stop};
use crate::device::Generation;

/// `MI_BATCH_BUFFER_START` without its flags, and with the length that it has before Gen8.
const JUMP: u32 = 0x1880_0000;
/// Before Gen6, bits 7:6 are flags too.
const JUMP_MASK: u32 = 0xff80_003f;
const WIDE_JUMP_BYTES: u32 = 12;
const USER_INTERRUPT: u32 = 0x0100_0000;
/// How far before HEAD a request's jump is sought. A whole request takes a few hundred bytes.
const MAX_LOOK_BACK: u32 = 4096;
const MAX_RING_BYTES: usize = 2 << 20;

impl Buffer {
    /// The addresses that it takes up, whether or not its contents were captured.
    pub(crate) fn span(&self) -> Range<u64> {
        self.address.map_or(0..0, |address| {
            let start = address & self.address_mask;
            start..start.saturating_add(self.size)
        })
    }
}

impl HangDump {
    /// The buffers that i915 saved for this engine, or all of Xe's.
    pub(crate) fn buffers_of(&self, state: &EngineState) -> impl Iterator<Item = &Buffer> {
        let engine = state.engine;
        self.buffers
            .iter()
            .filter(move |buffer| buffer.engine.is_none_or(|owner| owner == engine))
    }

    /// The ring that i915 saved for this engine.
    pub(crate) fn ring_of(&self, state: &EngineState) -> Option<&Buffer> {
        self.buffers_of(state)
            .find(|buffer| buffer.kind == BufferKind::Ring)
    }

    /// Where the engine's parser is, if its registers tell.
    pub(crate) fn stop(&self, state: &EngineState) -> Option<Stop> {
        if self.moved_on(state).is_some() {
            return None;
        }
        if !state.in_ring() {
            return Some(Stop::Batch(self.masked(state.acthd()?)));
        }
        let base = state
            .ring_start()
            .or_else(|| self.ring_addresses(state).next())?;
        Some(Stop::Ring(
            self.masked(base.wrapping_add(state.head()?.into())),
        ))
    }
}

/// A saved ring, stale parts included.
pub(super) struct Ring<'a> {
    base: u64,
    /// Never 0.
    size: u32,
    bytes: &'a [u8],
    has_wide_jumps: bool,
    address_mask: u64,
}

impl<'a> Ring<'a> {
    pub fn new(dump: &'a HangDump, buffer: &Buffer, generation: Generation) -> Option<Self> {
        let bytes = dump.bytes(buffer);
        (4..=MAX_RING_BYTES).contains(&bytes.len()).then(|| Self {
            base: buffer.span().start,
            size: bytes.len() as u32 & !3,
            bytes,
            has_wide_jumps: generation >= Generation::GEN8,
            address_mask: dump.address_mask(),
        })
    }

    /// From the start of the running request, or else from the last jump or interrupt before HEAD, to TAIL.
    /// It comes with the targets of the jumps in it.
    pub fn running_part(mut self, state: &EngineState) -> Option<(Start, Vec<u64>)> {
        // The registers are another context's if the engine had moved on when they were read.
        let are_its_registers =
            !state.is_switched_off() && state.ring_start().is_none_or(|start| start == self.base);
        if are_its_registers {
            // The file may hold less of the ring than there was.
            self.size = self.size.max(state.ring_size().unwrap_or(0));
        }
        let size = self.size;
        let distance = |from: u32, to: u32| (to + size - from) % size;
        let in_ring = |offset: Option<u32>| offset.filter(|offset| *offset <= size);
        let request = in_ring(state.request_head).map(|head| head & !3);
        let (first, tail) = match in_ring(state.head()).zip(in_ring(state.tail())) {
            Some((head, tail)) if are_its_registers => {
                if head == tail && state.hung.is_none() {
                    return None;
                }
                let reach = MAX_LOOK_BACK.min(size - 4 - distance(head, tail));
                // An interrupt ends a request, so a jump before it is to a batch that has finished.
                let may_be_between = state.in_ring() && head != tail;
                let is_landmark = |offset: &u32| {
                    self.jump_at(*offset).is_some() && !self.follows_a_jump(*offset)
                        || may_be_between && self.dword(*offset) == Some(USER_INTERRUPT)
                };
                let last_landmark = || {
                    (4..=reach)
                        .step_by(4)
                        .map(|back| distance(back, head))
                        .find(is_landmark)
                };
                let is_running = |start: &u32| distance(*start, head) <= distance(*start, tail);
                let first = request.filter(is_running).or_else(last_landmark);
                (first.unwrap_or(head), tail)
            }
            _ => (request?, in_ring(state.request_tail)? & !3),
        };
        let length = distance(first, tail);
        let targets = (first..first + length)
            .step_by(4)
            .filter_map(|offset| self.jump_at(offset))
            .collect();
        let start = Start::Ring {
            base: self.base,
            size,
            head: first % size,
            length,
        };
        Some((start, targets))
    }

    /// The target of every jump, whenever it ran.
    pub fn targets(&self) -> impl Iterator<Item = u64> {
        (0..self.size)
            .step_by(4)
            .filter_map(|offset| self.jump_at(offset))
    }

    /// From DG2 on, i915 follows the jump to a batch with one to a workaround of its own.
    fn follows_a_jump(&self, offset: u32) -> bool {
        let earlier = offset.checked_sub(WIDE_JUMP_BYTES);
        self.has_wide_jumps && earlier.is_some_and(|earlier| self.jump_at(earlier).is_some())
    }

    fn dword(&self, offset: u32) -> Option<u32> {
        let bytes = self.bytes.get((offset % self.size) as usize..)?;
        Some(u32::from_le_bytes(*bytes.first_chunk()?))
    }

    fn jump_at(&self, offset: u32) -> Option<u64> {
        let dword = |index: u32| self.dword(offset + 4 * index);
        if dword(0)? & JUMP_MASK != JUMP | u32::from(self.has_wide_jumps) {
            return None;
        }
        let high = if self.has_wide_jumps { dword(2)? } else { 0 };
        Some((u64::from(high) << 32 | u64::from(dword(1)?)) & self.address_mask & !3)
    }
}
