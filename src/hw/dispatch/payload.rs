//! What a compute thread finds in its registers when it starts.

use std::ops::Range;

use super::{Constants, Dispatch};
use crate::device::Generation;
use crate::hw::launch::Scratch;

/// No thread has more, so damaged lengths are cut to this.
const MAX_REGISTER_BYTES: u64 = 16 << 10;

/// A piece of a thread's first registers. What no piece covers is unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PayloadPart {
    /// A dword of which only the bits in `known` are given.
    Bits {
        at: usize,
        value: u32,
        known: u32,
    },
    Bytes {
        at: usize,
        bytes: Vec<u8>,
    },
    /// These bytes of the dispatch's constants.
    Constants {
        at: usize,
        from: Range<usize>,
    },
}

impl Dispatch {
    /// The offsets in the registers of a group's X, Y and Z id, a dword each.
    pub const GROUP_ID_OFFSETS: [usize; 3] = [4, 24, 28];

    /// The registers of one thread of any group, apart from the group's id.
    pub fn payload(
        &self,
        thread: u32,
        register_bytes: usize,
        scratch: Option<&Scratch>,
    ) -> Vec<PayloadPart> {
        let mut parts = self.header(thread, scratch);
        let mut at = register_bytes;
        for bytes in self.generated(thread) {
            let length = bytes.len().next_multiple_of(register_bytes);
            parts.push(PayloadPart::Bytes { at, bytes });
            at += length;
        }
        for from in self.constant_ranges(thread) {
            let length = from.len();
            parts.push(PayloadPart::Constants { at, from });
            at += length;
        }
        parts
    }

    /// The first register. Ids of barriers and the like depend on where the hardware puts a group, and are left out.
    fn header(&self, thread: u32, scratch: Option<&Scratch>) -> Vec<PayloadPart> {
        let scratch = match scratch {
            Some(Scratch::Plain { offset, .. }) => *offset as u32,
            // The first offset is the command's number in units of 64 bytes, and threads get that number from bit 10 up.
            Some(Scratch::Surface(offsets)) => {
                offsets.first().map_or(0, |offset| (offset << 4) as u32)
            }
            None => 0,
        };
        let bits = |dword: usize, value: u32, known: u32| PayloadPart::Bits {
            at: 4 * dword,
            value: value & known,
            known,
        };
        let mut parts = vec![
            bits(3, self.sampler_offset, !0x1f),
            bits(4, self.table_offset, !0x1f),
            // Kernels find private memory by the low bits, which need only differ among the threads that run at once.
            bits(5, scratch & !0x3ff | thread, u32::MAX),
        ];
        if self.generation >= Generation::GEN12_5 {
            parts.push(bits(0, self.indirect_data_offset, !0x3f));
            parts.push(bits(2, self.threads << 24 | thread, 0xff00_00ff));
        }
        parts
    }

    /// The local ids along each axis and then the inline data. Each starts a register.
    fn generated(&self, thread: u32) -> Vec<Vec<u8>> {
        let mut rows = Vec::new();
        if let Some(ids) = self.local_ids {
            let places = thread * self.simd..(thread + 1) * self.simd;
            for axis in ids.emitted_axes() {
                let row = places
                    .clone()
                    .flat_map(|place| ids.of(place)[axis].to_le_bytes());
                rows.push(row.collect());
            }
        }
        if !self.inline_data.is_empty() {
            rows.push(self.inline_data.clone());
        }
        rows
    }

    /// In memory, the constants that all threads share come first, and then each thread's own.
    fn constant_ranges(&self, thread: u32) -> Vec<Range<usize>> {
        let own_bytes = self
            .needs
            .thread_constant_bytes
            .unwrap_or(0)
            .min(MAX_REGISTER_BYTES) as usize;
        let start = self.skipped_constant_bytes;
        let shared =
            start..start + self.needs.shared_constant_bytes.min(MAX_REGISTER_BYTES) as usize;
        let own_start = shared.end + thread as usize * own_bytes;
        let own = own_start..own_start + own_bytes;
        match self.constants {
            Constants::None => Vec::new(),
            Constants::Curbe => vec![shared, own],
            Constants::Indirect => vec![own, shared],
        }
    }
}
