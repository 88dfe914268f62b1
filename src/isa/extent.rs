//! Finds where a kernel ends. Commands point to a kernel's start and do not give its length.

use super::encoding::OPCODE;
use super::opcode::Form;
use super::{COMPACTED_BYTES, Isa, NATIVE_BYTES};

/// A kernel that has not ended after this many bytes is cut off.
pub(crate) const MAX_KERNEL_BYTES: usize = 16 << 20;

/// This many unassigned opcodes in a row are data, not damaged code.
const MAX_UNASSIGNED_RUN: usize = 8;

const ILLEGAL_OPCODE: u32 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KernelExtent {
    /// The bytes through the last instruction.
    pub(crate) len: usize,
    /// `len`, plus the `nop` with which Mesa pads a kernel to a multiple of 16 bytes, if the
    /// given bytes have one. The compiler's SHA-1 covers this much.
    pub(crate) padded_len: usize,
    pub(crate) end: KernelEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KernelEnd {
    EndOfThread,
    /// The kernel may go on after the given bytes.
    OutOfBytes,
    /// Zeroed memory or other data follows, with no end of thread before it.
    Illegal,
    /// The kernel goes on past [`MAX_KERNEL_BYTES`].
    Limit,
}

impl Isa {
    /// Measures the kernel that starts at the first byte of `code`.
    ///
    /// It ends with its end-of-thread message, unless a jump or call leads past that. Then it
    /// ends with the first instruction that never falls through and that no jump leads past.
    pub(crate) fn kernel_extent(self, code: &[u8]) -> KernelExtent {
        let (len, end) = self.find_end(&code[..code.len().min(MAX_KERNEL_BYTES)]);
        let next = self.slots(&code[len..]).next();
        let padded = len % NATIVE_BYTES != 0
            && next.is_some_and(|slot| {
                slot.form() == Some(Form::Nop) && slot.bytes.len() == COMPACTED_BYTES
            });
        KernelExtent {
            len,
            padded_len: if padded { len + COMPACTED_BYTES } else { len },
            end,
        }
    }

    fn find_end(self, code: &[u8]) -> (usize, KernelEnd) {
        let mut len = 0;
        let mut assigned_len = 0;
        let mut unassigned_run = 0;
        let mut furthest_target = 0;
        // Where the kernel ends if the jumps past its end of thread lead to no code.
        let mut possible_end = None;
        for slot in self.slots(code) {
            let Some(word) = slot.word else { break };
            len = slot.end();
            let Some(form) = slot.form() else {
                unassigned_run += 1;
                if OPCODE.read(word) == ILLEGAL_OPCODE || unassigned_run == MAX_UNASSIGNED_RUN {
                    return match possible_end {
                        Some(end) => (end, KernelEnd::EndOfThread),
                        None => (assigned_len, KernelEnd::Illegal),
                    };
                }
                continue;
            };
            assigned_len = len;
            unassigned_run = 0;
            // Hand-written subroutines return by a move to `ip`, so any opcode can end those.
            let can_matter = form.is_send() || form.is_control_flow() || possible_end.is_some();
            if can_matter && let Some(instruction) = self.decode(&slot) {
                let targets = instruction
                    .jump
                    .iter()
                    .flat_map(|jump| jump.targets(slot.offset));
                furthest_target = targets
                    .filter(|&target| target < MAX_KERNEL_BYTES as i64)
                    .fold(furthest_target, i64::max);
                if instruction.ends_thread()
                    || (possible_end.is_some() && instruction.always_jumps())
                {
                    if furthest_target < len as i64 {
                        return (len, KernelEnd::EndOfThread);
                    }
                    possible_end = Some(len);
                }
            }
        }
        if code.len() == MAX_KERNEL_BYTES {
            (len, KernelEnd::Limit)
        } else {
            (len, KernelEnd::OutOfBytes)
        }
    }
}
