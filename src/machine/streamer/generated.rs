//! Commands that a shader writes.
//!
//! The shader is handed the address at which to write them. So when the walk comes to an address that some storing
//! work holds a pointer to, that work is run, and the commands there are read as it left them.

use std::ops::Range;

use super::step::Step;
use crate::capture::{PAGE_SIZE, Space};
use crate::fault::FaultKind;
use crate::machine::flow::Problem;
use crate::machine::journal::PointerHolder;
use crate::machine::memory::Depth;
use crate::machine::value::{Source, Unknown};

/// A driver's ring of generated commands begins with at most this many bytes that the CPU wrote.
const MAX_RING_PROLOGUE: u64 = 64;
/// The commands between the jump into such a ring and the place where the batch goes on take no more than this.
const MAX_RING_LOOP: u64 = PAGE_SIZE as u64;

impl Step<'_, '_> {
    /// If a shader wrote the commands from `address` on, makes the walk read them so.
    pub(super) fn meet_generated_commands(
        &mut self,
        space: Space,
        address: u64,
    ) -> Result<(), Problem> {
        let Some(holder) = self.holder_of(space, address) else {
            return Ok(());
        };
        match self.memory.value(space, address).source {
            Ok(Source::Work(_)) => {}
            Err(cause @ Unknown::Work(_)) => return Err(self.pass_over(address, &holder, &cause)),
            _ => return Ok(()),
        }
        let buffer = holder
            .pointers
            .iter()
            .find(|buffer| buffer.start == address);
        let end = self.end_of_writes(space, buffer.cloned().unwrap_or_default());
        let flow = &mut self.streamer.flow;
        flow.generations += 1;
        if let Some(batch) = flow.batches.last_mut() {
            batch.generated = address..end;
        }
        Ok(())
    }

    fn holder_of(&mut self, space: Space, address: u64) -> Option<PointerHolder> {
        let batch = self.streamer.flow.batches.last()?;
        // After passing over commands that it could not generate, the walk stands as if the place had jumped to itself.
        let has_passed_over = batch.entry == address && batch.entered_from == Some(address);
        if has_passed_over
            || self.memory.is_plain(space, address)
            || self.decoder.capture.dump().is_some()
        {
            return None;
        }
        let entries = self.decoder.journal.entries();
        entries.pointer_holder(address, self.streamer.time).cloned()
    }

    /// Where the shader's writes to `buffer` end, at the first page that it left alone.
    fn end_of_writes(&mut self, space: Space, buffer: Range<u64>) -> u64 {
        let mut end = buffer.start;
        for start in buffer.step_by(PAGE_SIZE) {
            let contents = self.memory.contents(space, start, PAGE_SIZE);
            let mut spans = contents.spans.iter();
            match spans
                .rfind(|span| matches!(span.source, Ok(Source::Work(_)) | Err(Unknown::Work(_))))
            {
                Some(span) => end = start + span.bytes.end as u64,
                None => break,
            }
        }
        end
    }

    /// If the GPU wrote any of the `length` bytes at `address` with something unknown, leaves them and says so.
    #[cold]
    pub(super) fn unknown_bytes(
        &mut self,
        space: Space,
        address: u64,
        length: usize,
    ) -> Option<Problem> {
        let generated = self.streamer.flow.batches.last()?.generated.clone();
        let depth = if generated.contains(&address) {
            Depth::Shaders
        } else {
            Depth::Stores
        };
        let contents = self.memory.contents_to(depth, space, address, length);
        let (_, cause) = contents
            .gaps()
            .find(|(_, cause)| !matches!(cause, Unknown::Conditional(_)))?;
        if matches!(cause, Unknown::NotCaptured(_)) {
            return None;
        }
        let holder = self
            .decoder
            .journal
            .entries()
            .pointer_holder(generated.start, self.streamer.time)
            .cloned();
        if let Some(holder) = holder.filter(|_| depth == Depth::Shaders) {
            return Some(self.pass_over(address, &holder, cause));
        }
        self.streamer.flow.leave();
        let message =
            format!("the rest of this batch is left out, as the command here is unknown: {cause}");
        Some(Problem::new(FaultKind::NotComputed, address, message))
    }

    /// Goes on behind commands that could not be generated. What memory holds in their place never ran.
    #[cold]
    fn pass_over(&mut self, address: u64, holder: &PointerHolder, cause: &Unknown) -> Problem {
        let mut message = format!(
            "the commands that {} generates here are missing: {cause}",
            holder.write.writer
        );
        let flow = &mut self.streamer.flow;
        let behind = flow.batches.last().and_then(|batch| {
            let start = if batch.generated.contains(&address) {
                batch.generated.start
            } else {
                address
            };
            let jump = batch
                .entered_from
                .filter(|_| start.wrapping_sub(batch.entry) <= MAX_RING_PROLOGUE);
            place_behind(start, address, jump, &holder.pointers)
        });
        match (behind, flow.batches.last_mut()) {
            (Some(behind), Some(batch)) => {
                (batch.entry, batch.entered_from, batch.next) = (behind, Some(behind), behind);
                batch.generated = 0..0;
            }
            _ => {
                flow.leave();
                message += "; so is the rest of this batch";
            }
        }
        Problem::new(FaultKind::NotComputed, address, message)
    }
}

/// The shader ends its commands with a jump to where the batch goes on, so that address is among its `pointers`.
///
/// Its commands start at `start` and are known up to `address`. If the batch has just jumped there from `jump`, they
/// may lie in a ring of their own.
fn place_behind(
    start: u64,
    address: u64,
    jump: Option<u64>,
    pointers: &[Range<u64>],
) -> Option<u64> {
    let within = |range: Range<u64>| {
        pointers
            .iter()
            .map(|buffer| buffer.start)
            .filter(move |at| range.contains(at))
    };
    let behind_ring = jump.and_then(|jump| {
        within(jump + 1..jump + MAX_RING_LOOP)
            .filter(|at| *at != start)
            .max()
    });
    let own_buffer = pointers.iter().find(|buffer| buffer.start == start)?;
    behind_ring.or_else(|| within(address + 1..own_buffer.end).min())
}
