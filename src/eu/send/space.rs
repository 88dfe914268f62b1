//! The kinds of memory that a message's addresses count in, and single reads and writes of them.

use super::Ports;
use super::atomic;
use super::instruction::Call;
use super::texel::View;
use crate::eu::outcome::Cause;
use crate::eu::overlay::Unmapped;
use crate::eu::tracked::{Tracked, Word, ones};
use crate::hw::surface::SurfaceKind;
use crate::isa::message::{Action, Atomic, Binding, Layout, MemoryRequest};

/// The most scratch space that one thread can have.
const MAX_SCRATCH_BYTES: u64 = 2 << 20;

/// Making room for this many bytes of shared memory or scratch space takes about as long as an instruction.
const BYTES_PER_INSTRUCTION: usize = 256;

#[derive(Clone, Copy)]
pub(super) enum Space {
    /// Past `size`, reads give zero and writes are dropped.
    Memory {
        base: u64,
        size: u64,
    },
    Shared,
    Scratch,
}

impl Space {
    pub(super) const POINTERS: Self = Self::Memory {
        base: 0,
        size: u64::MAX,
    };
}

impl Ports<'_> {
    pub(super) fn space(
        &mut self,
        request: &MemoryRequest,
        call: &Call<'_>,
    ) -> Result<Space, Cause> {
        if call.is_to_scratch(request) {
            return Ok(Space::Scratch);
        }
        match request.binding {
            Binding::Shared => Ok(Space::Shared),
            Binding::Stateless if request.address_bytes == 8 => Ok(Space::POINTERS),
            Binding::Stateless | Binding::StatelessOrScratch => {
                let from_header = match request.layout {
                    Layout::Joined { header: true, .. } => call.header_base().value(),
                    _ => Some(0),
                };
                let (base, offset) = self
                    .wiring
                    .general_state_base
                    .zip(from_header)
                    .ok_or(Cause::UnknownMessage)?;
                Ok(Space::Memory {
                    base: base.wrapping_add(offset),
                    size: u64::MAX,
                })
            }
            binding => {
                let bound = self.bind(binding, View::Texture, request.action != Action::Load)?;
                let surface = &bound.surface;
                match surface.kind {
                    SurfaceKind::Scratch => Ok(Space::Scratch),
                    SurfaceKind::Buffer | SurfaceKind::Null => Ok(Space::Memory {
                        base: surface.address,
                        size: surface.buffer_bytes(),
                    }),
                    _ => Err(Cause::Unsupported("untyped access to an image")),
                }
            }
        }
    }

    #[inline]
    fn contains(&self, space: Space, offset: u64, size: usize) -> bool {
        let end = match space {
            Space::Memory { size, .. } => size,
            Space::Shared => self.wiring.shared_bytes.into(),
            Space::Scratch => MAX_SCRATCH_BYTES,
        };
        offset.saturating_add(size as u64) <= end
    }

    #[inline]
    fn address(&self, base: u64, offset: u64) -> u64 {
        base.wrapping_add(offset) & u64::MAX >> (64 - self.wiring.address_bits)
    }

    /// Reads 1 to 8 bytes.
    #[inline]
    pub(super) fn load(
        &mut self,
        space: Space,
        scratch: &Tracked,
        offset: u64,
        size: usize,
    ) -> Word {
        match space {
            Space::Scratch => scratch.word(offset.min(MAX_SCRATCH_BYTES) as usize, size),
            _ if !self.contains(space, offset, size) => Word::ZERO,
            Space::Shared => self.shared.word(offset as usize, size),
            Space::Memory { base, .. } => self.load_memory(self.address(base, offset), size),
        }
    }

    #[inline]
    pub(super) fn load_memory(&mut self, address: u64, size: usize) -> Word {
        self.outcome.counters.bytes_read += size as u64;
        match self.memory.load(address, size) {
            Ok(word) => {
                if word.unknown != 0 {
                    let first = address.wrapping_add((word.unknown.trailing_zeros() / 8).into());
                    self.note_unknown(Cause::UnknownMemory(first));
                }
                word
            }
            Err(Unmapped) => {
                self.note_fault(Cause::UnmappedRead(address));
                self.note_unknown(Cause::UnmappedRead(address));
                Word::UNKNOWN.masked(ones(size))
            }
        }
    }

    /// Writes 1 to 8 bytes.
    #[inline]
    pub(super) fn store(
        &mut self,
        space: Space,
        scratch: &mut Tracked,
        offset: u64,
        size: usize,
        word: Word,
    ) {
        if !self.contains(space, offset, size) {
            return;
        }
        let local = match space {
            Space::Memory { base, .. } => {
                return self.store_memory(self.address(base, offset), size, word, false);
            }
            Space::Shared => &mut self.shared,
            Space::Scratch => scratch,
        };
        let growth = (offset as usize).saturating_sub(local.len());
        self.extra_cost += (growth / BYTES_PER_INSTRUCTION) as u64;
        local.set_word(offset as usize, size, word);
    }

    #[inline]
    pub(super) fn store_memory(&mut self, address: u64, size: usize, word: Word, is_atomic: bool) {
        self.outcome.counters.bytes_written += size as u64;
        if self.memory.store(address, size, word, is_atomic).is_err() {
            self.note_fault(Cause::UnmappedWrite(address));
        }
    }

    /// Runs one lane's atomic, and returns its response.
    pub(super) fn update(
        &mut self,
        space: Space,
        scratch: &mut Tracked,
        offset: u64,
        update: Update,
    ) -> Word {
        let Update {
            operation,
            size,
            operands,
            is_doubtful,
        } = update;
        if !self.contains(space, offset, size) {
            return Word::ZERO;
        }
        let old = self.load(space, scratch, offset, size);
        let new = match is_doubtful {
            true => Word::UNKNOWN,
            false => atomic::apply(operation, size, old, operands),
        };
        match space {
            _ if operation == Atomic::Load => {}
            Space::Memory { base, .. } => {
                self.store_memory(self.address(base, offset), size, new, true)
            }
            _ => self.store(space, scratch, offset, size, new),
        }
        if operation == Atomic::PreDecrement {
            new
        } else {
            old
        }
    }

    #[cold]
    fn note_fault(&mut self, cause: Cause) {
        self.incident(cause).add_to(&mut self.outcome.faults);
    }
}

/// One lane's part in an atomic.
#[derive(Clone, Copy)]
pub(super) struct Update {
    pub(super) operation: Atomic,
    pub(super) size: usize,
    pub(super) operands: [Word; 2],
    /// It is not known whether the lane takes part.
    pub(super) is_doubtful: bool,
}
