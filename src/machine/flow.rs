//! Where the next command of a submission is: the ring, and the batches that it has called.

use std::ops::Range;

use rpds::HashTrieMapSync;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::journal::Time;
use crate::capture::{Space, Start};
use crate::fault::FaultKind;
use crate::hw::names::BATCH_END;
use crate::hw::streamer::Operand;

/// A fault that has yet to be given its submission.
#[derive(Clone)]
pub(super) struct Problem {
    pub kind: FaultKind,
    pub address: u64,
    pub message: String,
}

impl Problem {
    #[cold]
    pub fn new(kind: FaultKind, address: u64, message: impl ToString) -> Self {
        let message = message.to_string();
        Self {
            kind,
            address,
            message,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Ring {
    pub base: u64,
    pub size: u32,
    pub head: u32,
    /// Bytes up to the tail.
    pub left: u32,
}

#[derive(Clone)]
pub(super) struct Batch {
    pub space: Space,
    /// Where the latest jump led, and where that jump was. A submission's own batch has no such jump.
    pub entry: u64,
    pub entered_from: Option<u64>,
    pub next: u64,
    /// The last time that each of its chained jumps was taken, by the jump's address.
    pub visits: Option<HashTrieMapSync<u64, Visit, FxBuildHasher>>,
    /// The commands there are read as a shader left them.
    pub generated: Range<u64>,
}

/// What a jump found when it was taken. If it finds the same again, the batch repeats for ever.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub time: Time,
    pub registers: u64,
    pub decisions: u64,
    pub generations: u64,
}

/// A jump or an end whose condition is unknown. The commands that it would pass over may not run.
#[derive(Clone, Copy)]
pub(super) struct Doubt {
    pub command: u64,
    pub time: Time,
    /// Where both paths meet again. Without it, or if it is never reached, they meet when the batch ends.
    pub target: Option<Operand>,
    /// How many batches were running.
    pub depth: u8,
}

#[derive(Clone, Default)]
pub(super) struct Flow {
    pub ring: Ring,
    /// The running batch last.
    pub batches: SmallVec<[Batch; 2]>,
    /// The earliest first.
    pub doubts: Vec<Doubt>,
    /// The commands up to this address of the running batch are jumped over.
    pub skipped_until: Option<u64>,
    /// How often the walk has come to commands that a shader wrote.
    pub generations: u64,
}

impl Batch {
    pub fn at(Operand { space, address }: Operand, entered_from: Option<u64>) -> Self {
        Self {
            space,
            entry: address,
            entered_from,
            next: address,
            visits: None,
            generated: 0..0,
        }
    }
}

impl Flow {
    pub fn new(start: Start) -> Self {
        let mut flow = Self::default();
        match start {
            Start::Ring {
                base,
                size,
                head,
                length,
            } => {
                flow.ring = Ring {
                    base,
                    size,
                    head,
                    left: length,
                }
            }
            Start::Batch { space, address } | Start::Buffer { space, address, .. } => {
                flow.batches
                    .push(Batch::at(Operand { space, address }, None));
            }
            Start::Nowhere => {}
        }
        flow
    }

    /// Where the next command is; `None` once the submission is done.
    #[inline]
    pub fn position(&self) -> Option<(Space, u64)> {
        let Ring {
            base, head, left, ..
        } = self.ring;
        match self.batches.last() {
            Some(batch) => Some((batch.space, batch.next)),
            None => (left >= 4).then(|| (Space::Ggtt, base.wrapping_add(head.into()))),
        }
    }

    #[inline]
    pub fn depth(&self) -> u8 {
        self.batches.len() as u8
    }

    /// Returns from the running batch, if any runs.
    pub fn end_batch(&mut self) {
        self.batches.pop();
        self.skipped_until = None;
        let depth = self.depth();
        self.doubts.retain(|doubt| doubt.depth <= depth);
    }

    pub fn end_all_batches(&mut self) {
        self.batches.clear();
        self.doubts.retain(|doubt| doubt.depth == 0);
    }

    /// Leaves the running batch, or the ring if none runs.
    pub fn leave(&mut self) {
        if self.batches.is_empty() {
            self.ring.left = 0;
        }
        self.end_batch();
    }

    /// Leaves a ring or batch whose memory ran out at `address`.
    #[cold]
    pub fn run_out(&mut self, address: u64, is_partial: bool) -> Problem {
        let problem = |kind: FaultKind, message: &str| Problem::new(kind, address, message);
        let problem = match self.batches.last() {
            None if is_partial => problem(FaultKind::NotCaptured, "the ring is not in the capture"),
            None => problem(
                FaultKind::BadContext,
                "the ring is not mapped, or never written",
            ),
            Some(batch) if batch.entry != address => problem(
                FaultKind::UnendedBatch,
                &format!(
                    "the batch at {:#010x} runs out of memory with no {BATCH_END}",
                    batch.entry
                ),
            ),
            Some(Batch {
                entered_from: None, ..
            }) if is_partial => problem(
                FaultKind::NotCaptured,
                "the job's batch is not in the capture",
            ),
            Some(_) if is_partial => problem(
                FaultKind::NotCaptured,
                "a jump leads here, but this batch is not in the capture",
            ),
            Some(_) => problem(
                FaultKind::UnmappedBatch,
                "a jump leads here, but the trace holds no memory at this address",
            ),
        };
        self.leave();
        problem
    }
}
