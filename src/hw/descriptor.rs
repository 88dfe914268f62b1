//! What an interface descriptor gives each group of a dispatch.

use std::ops::Range;

use super::binder::{Binder, Optional};
use crate::device::Generation;
use crate::spec::{Layout, Record};

pub(super) const KIB: u64 = 1024;
/// The most that an interface descriptor can say of a binding table, however long it is.
pub(crate) const MAX_DESCRIPTOR_TABLE_HINT: u32 = 31;
/// Read lengths count registers of this size.
const REGISTER_BYTES: u64 = 32;
/// From Gen9, by the value of `Shared Local Memory Size`. Xe-HPC added those after 64.
const SHARED_MEMORY_KIB: [u64; 15] = [0, 1, 2, 4, 8, 16, 32, 64, 24, 48, 96, 128, 192, 256, 384];

/// What an interface descriptor says of a group. Each figure is `None` where the definitions do not give it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GroupNeeds {
    pub threads: Option<u64>,
    pub shared_memory_bytes: Option<u64>,
    pub has_barrier: Option<bool>,
    /// Before Gen12.5: the push constants that all threads share, and those that each gets for itself.
    pub shared_constant_bytes: u64,
    pub thread_constant_bytes: Option<u64>,
}

/// The fields of an interface descriptor, in memory or within a walker, and the walker's inline data.
pub(crate) struct DescriptorFields {
    generation: Generation,
    threads: Optional,
    shared_memory: Optional,
    barriers: Optional,
    thread_constants: Optional,
    shared_constants: Optional,
    /// The bytes of the command that go to each thread's registers as they are.
    pub inline_data: Range<usize>,
}

impl DescriptorFields {
    pub(super) fn bind(binder: Binder<'_>) -> Self {
        Self {
            generation: binder.generation(),
            threads: binder.optional("Number of Threads in GPGPU Thread Group"),
            shared_memory: binder.optional("Shared Local Memory Size"),
            barriers: binder.optional_any(&["Number Of Barriers", "Barrier Enable"]),
            thread_constants: binder.optional("Constant URB Entry Read Length"),
            shared_constants: binder.optional("Cross-Thread Constant Data Read Length"),
            inline_data: inline_data(binder.layout),
        }
    }

    pub fn read(&self, bytes: &[u8]) -> GroupNeeds {
        let shared_memory = self.shared_memory.read(bytes);
        let registers_to_bytes = |registers: u64| registers.saturating_mul(REGISTER_BYTES);
        GroupNeeds {
            threads: self.threads.read(bytes),
            shared_memory_bytes: shared_memory.and_then(|code| self.shared_bytes(code)),
            has_barrier: self.barriers.read(bytes).map(|count| count > 0),
            shared_constant_bytes: registers_to_bytes(self.shared_constants.read_or_zero(bytes)),
            thread_constant_bytes: self.thread_constants.read(bytes).map(registers_to_bytes),
        }
    }

    fn shared_bytes(&self, code: u64) -> Option<u64> {
        let kib = match code {
            _ if self.generation < Generation::GEN9 => code.checked_mul(4)?,
            14 if self.generation >= Generation::XE3P => 320,
            15 if self.generation >= Generation::XE3P => 384,
            _ => *SHARED_MEMORY_KIB.get(usize::try_from(code).ok()?)?,
        };
        kib.checked_mul(KIB)
    }
}

fn inline_data(layout: &Layout) -> Range<usize> {
    let blank = vec![0; layout.byte_length()];
    let mut bits: Option<Range<u32>> = None;
    Record::new(layout, &blank).find(&mut |field| {
        if field.name() == "Inline Data" {
            bits.get_or_insert(field.start..field.start).end = field.end();
        }
        false
    });
    bits.map_or(0..0, |bits| bits.start as usize / 8..bits.end as usize / 8)
}
