//! Where the next command of a submission is: rings, jumps, calls and returns.
//!
//! These commands have the same layout in every generation, so the walk does not depend on the definitions.

use std::borrow::Cow;

use rpds::HashTrieSetSync;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::event::{Jump, JumpKind};
use crate::capture::{Space, Start};
use crate::device::Generation;
use crate::fault::FaultKind;
use crate::memory::{MAX_STORED_DWORDS, MAX_STORED_PAGES, Memory};
use crate::spec::dword;

/// The hardware has three levels.
const MAX_DEPTH: usize = 8;
/// Chained jumps in one batch, each of which is remembered.
const MAX_CHAINS: usize = 1 << 21;

/// Bits 31:23 of a header.
pub(super) const MI_BATCH_BUFFER_END: u32 = 0x0a;
const MI_STORE_DATA_IMM: u32 = 0x20;
const MI_BATCH_BUFFER_START: u32 = 0x31;

const JUMP_PROCESS_SPACE: u32 = 1 << 8;
const JUMP_PREDICATED: u32 = 1 << 15;
const JUMP_SECOND_LEVEL: u32 = 1 << 22;
const STORE_GLOBAL_SPACE: u32 = 1 << 22;

/// A fault that has yet to be given its submission.
#[derive(Clone)]
pub(super) struct Problem {
    pub kind: FaultKind,
    pub address: u64,
    pub message: String,
}

#[derive(Clone, Copy, Default)]
struct Ring {
    base: u64,
    size: u32,
    head: u32,
    left: u32,
}

#[derive(Clone)]
struct Batch {
    space: Space,
    /// Where the latest jump led, and the next command.
    entry: u64,
    next: u64,
    /// Each chained jump so far, with the state of memory that it met. One buffer can run
    /// twice with different return addresses stored in it, so an address alone proves no cycle.
    chains: Option<HashTrieSetSync<(u64, u64), FxBuildHasher>>,
}

#[derive(Clone, Default)]
pub(super) struct Flow {
    ring: Ring,
    /// The running batch last.
    batches: SmallVec<[Batch; 2]>,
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
                flow.batches.push(Batch {
                    space,
                    entry: address,
                    next: address,
                    chains: None,
                })
            }
            Start::Nowhere => {}
        }
        flow
    }

    /// Where the next command is; `None` once the submission is done.
    #[inline]
    pub fn position(&self) -> Option<(Space, u64)> {
        match self.batches.last() {
            Some(batch) => Some((batch.space, batch.next)),
            None => (self.ring.left >= 4).then(|| {
                (
                    Space::Ggtt,
                    self.ring.base.wrapping_add(self.ring.head.into()),
                )
            }),
        }
    }

    pub fn depth(&self) -> u8 {
        self.batches.len() as u8
    }

    /// Takes the next `length` bytes, or as many as there are.
    #[inline]
    pub fn take<'c>(&mut self, memory: &mut Memory<'c>, length: usize) -> Cow<'c, [u8]> {
        if let Some(batch) = self.batches.last_mut() {
            let bytes = memory.read(batch.space, batch.next, length);
            batch.next = memory.masked(batch.next + length as u64);
            return bytes;
        }
        let Ring {
            base,
            size,
            head,
            left,
        } = &mut self.ring;
        let length = (length as u32).min(*left);
        let before_wrap = length.min(size.saturating_sub(*head));
        let mut bytes = memory.read(
            Space::Ggtt,
            base.wrapping_add((*head).into()),
            before_wrap as usize,
        );
        if before_wrap < length && bytes.len() == before_wrap as usize {
            bytes.to_mut().extend_from_slice(&memory.read(
                Space::Ggtt,
                *base,
                (length - before_wrap) as usize,
            ));
        }
        *head = head.wrapping_add(length).checked_rem(*size).unwrap_or(0);
        *left -= length;
        bytes
    }

    /// Leaves the running batch, or the ring if none runs.
    pub fn leave(&mut self) {
        if self.batches.pop().is_none() {
            self.ring.left = 0;
        }
    }

    /// Leaves a ring or batch whose memory ran out at `address`.
    pub fn run_out(&mut self, address: u64, is_partial: bool) -> Problem {
        let (kind, message) = match self.batches.last() {
            None if is_partial => (
                FaultKind::NotCaptured,
                "the ring is not in the capture".into(),
            ),
            None => (
                FaultKind::BadContext,
                "the ring is not mapped, or never written".into(),
            ),
            Some(batch) if batch.entry != address => (
                FaultKind::UnendedBatch,
                format!(
                    "the batch at {:#010x} runs out of memory with no MI_BATCH_BUFFER_END",
                    batch.entry
                ),
            ),
            Some(_) if is_partial => (
                FaultKind::NotCaptured,
                "a jump leads here, but this batch is not in the capture".into(),
            ),
            Some(_) => (
                FaultKind::UnmappedBatch,
                "a jump leads here, but the trace holds no memory at this address".into(),
            ),
        };
        self.leave();
        Problem {
            kind,
            address,
            message,
        }
    }

    /// Acts on the command at `address` if it steers the walk.
    #[inline]
    pub fn steer(
        &mut self,
        address: u64,
        bytes: &[u8],
        generation: Generation,
        memory: &mut Memory<'_>,
    ) -> (Option<Jump>, Option<Problem>) {
        match dword(bytes, 0) >> 23 {
            MI_BATCH_BUFFER_START => {
                let jump = self.decode_jump(bytes, generation, memory);
                return (Some(jump), self.jump(address, jump, memory).err());
            }
            MI_BATCH_BUFFER_END => drop(self.batches.pop()),
            MI_STORE_DATA_IMM if memory.stores.is_full() => {
                *self = Self::default();
                let message = format!(
                    "gave up on this submission at the limit of stores to {MAX_STORED_DWORDS} dwords or {MAX_STORED_PAGES} pages"
                );
                return (
                    None,
                    Some(Problem {
                        kind: FaultKind::Limit,
                        address,
                        message,
                    }),
                );
            }
            MI_STORE_DATA_IMM => store(bytes, generation, memory),
            _ => {}
        }
        (None, None)
    }

    /// As [`steer`](Self::steer), in a buffer that is only listed: what would leave it ends it.
    #[cold]
    pub fn stay(&mut self, bytes: &[u8], generation: Generation, memory: &Memory<'_>) {
        let leaves = match dword(bytes, 0) >> 23 {
            MI_BATCH_BUFFER_START => {
                self.decode_jump(bytes, generation, memory).kind == JumpKind::Chain
            }
            opcode => opcode == MI_BATCH_BUFFER_END,
        };
        if leaves {
            self.leave();
        }
    }

    fn decode_jump(&self, bytes: &[u8], generation: Generation, memory: &Memory<'_>) -> Jump {
        let header = dword(bytes, 0);
        let flags = if generation >= Generation::GEN7_5 {
            header
        } else {
            0
        };
        let kind = if flags & JUMP_PREDICATED != 0 {
            JumpKind::NotTaken
        } else if flags & JUMP_SECOND_LEVEL != 0 || self.batches.is_empty() {
            JumpKind::Call
        } else {
            JumpKind::Chain
        };
        let space = if header & JUMP_PROCESS_SPACE != 0 {
            Space::Ppgtt
        } else {
            Space::Ggtt
        };
        Jump {
            kind,
            space,
            target: memory.masked(address_in(bytes, 1)),
        }
    }

    fn jump(
        &mut self,
        address: u64,
        Jump {
            kind,
            space,
            target,
        }: Jump,
        memory: &Memory<'_>,
    ) -> Result<(), Problem> {
        let problem = |kind: FaultKind, message: String| {
            Err(Problem {
                kind,
                address,
                message,
            })
        };
        match (kind, &mut *self.batches) {
            (JumpKind::NotTaken, _) => {}
            (JumpKind::Chain, [.., batch]) => {
                let chains = batch.chains.get_or_insert_with(|| {
                    HashTrieSetSync::new_with_hasher_with_ptr_kind(FxBuildHasher)
                });
                let known = chains.size();
                chains.insert_mut((address, memory.stores.fingerprint()));
                if chains.size() == known {
                    self.leave();
                    return problem(
                        FaultKind::Cycle,
                        format!("the jump to {target:#010x} closes a cycle that would never end"),
                    );
                } else if known == MAX_CHAINS {
                    self.leave();
                    return problem(
                        FaultKind::Limit,
                        format!(
                            "this batch chains more often than the limit of {MAX_CHAINS} times"
                        ),
                    );
                }
                (batch.space, batch.entry, batch.next) = (space, target, target);
            }
            (_, [callers @ .., batch])
                if callers
                    .iter()
                    .any(|caller| (caller.space, caller.next) == (batch.space, batch.next)) =>
            {
                // Going on after it would try every order of a batch's calls to itself.
                self.batches.clear();
                return problem(
                    FaultKind::Cycle,
                    format!(
                        "the call to {target:#010x} is part of a cycle: the batch calls itself"
                    ),
                );
            }
            (_, batches) if batches.len() == MAX_DEPTH => {
                self.batches.clear();
                return problem(
                    FaultKind::Limit,
                    format!(
                        "the call to {target:#010x} nests deeper than the limit of {MAX_DEPTH} batches"
                    ),
                );
            }
            _ => self.batches.push(Batch {
                space,
                entry: target,
                next: target,
                chains: None,
            }),
        }
        Ok(())
    }
}

/// The dword-aligned address in dwords `index` and, if the command has it, `index + 1`.
fn address_in(bytes: &[u8], index: usize) -> u64 {
    (u64::from(dword(bytes, index + 1)) << 32 | u64::from(dword(bytes, index))) & !3
}

/// Vulkan's secondary command buffers return through a jump whose target is stored just before they run.
fn store(bytes: &[u8], generation: Generation, memory: &mut Memory<'_>) {
    let space = if dword(bytes, 0) & STORE_GLOBAL_SPACE != 0 {
        Space::Ggtt
    } else {
        Space::Ppgtt
    };
    let address = if generation >= Generation::GEN8 {
        address_in(bytes, 1)
    } else {
        u64::from(dword(bytes, 2) & !3)
    };
    // All the data counts, whatever Store Qword says.
    for (index, value) in (0..).zip(bytes.as_chunks().0.iter().skip(3)) {
        memory.store(
            space,
            address.wrapping_add(4 * index),
            u32::from_le_bytes(*value),
        );
    }
}
