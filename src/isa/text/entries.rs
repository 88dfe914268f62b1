//! Splits code into the entries of a listing: instructions, padding and invalid bytes.
//!
//! Intel's compiler pads a kernel with zeros, because the hardware fetches instructions ahead,
//! and drivers put zeros between the kernels of a library.

use crate::isa::instruction::Instruction;
use crate::isa::{COMPACTED_BYTES, Isa, Slot};

/// An instruction, a run of zeros, or other bytes that are no instruction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'a> {
    pub(crate) offset: usize,
    /// Never empty.
    pub(crate) bytes: &'a [u8],
    pub(crate) instruction: Option<Instruction>,
    /// Zeros after the end of a kernel, as against zeros that a thread would run into.
    pub(crate) is_padding: bool,
}

impl Isa {
    /// The entries cover each byte of `code` once, in order.
    pub(super) fn entries(self, code: &[u8]) -> impl Iterator<Item = Entry<'_>> {
        // Intel's compiler may put instructions that never run between the end and the padding.
        let mut has_ended = false;
        self.slots_with_zeros_folded(code).map(move |slot| {
            let instruction = self.decode(&slot);
            let is_padding = has_ended && are_zeros(slot.bytes);
            if is_padding {
                has_ended = false;
            }
            if let Some(instruction) = &instruction {
                has_ended |= instruction.ends_thread() || instruction.always_jumps();
            }
            Entry {
                offset: slot.offset,
                bytes: slot.bytes,
                instruction,
                is_padding,
            }
        })
    }

    /// Like [`Self::slots`], but a run of zeros is one slot.
    pub(super) fn slots_with_zeros_folded(self, code: &[u8]) -> impl Iterator<Item = Slot<'_>> {
        let mut offset = 0;
        std::iter::from_fn(move || {
            let rest = &code[offset..];
            let slot = match leading_zeros(rest) {
                [] => Slot {
                    offset,
                    ..self.slots(rest).next()?
                },
                bytes => Slot {
                    offset,
                    bytes,
                    word: None,
                    opcode: None,
                },
            };
            offset = slot.end();
            Some(slot)
        })
    }
}

pub(super) fn are_zeros(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

/// The zeros at the start of `code`, up to a place where an instruction can start.
fn leading_zeros(code: &[u8]) -> &[u8] {
    let len = code
        .chunks(COMPACTED_BYTES)
        .take_while(|chunk| are_zeros(chunk))
        .map(<[u8]>::len)
        .sum();
    &code[..len]
}
