//! What a run gives back.

use std::collections::BTreeMap;

use super::inputs::SurfaceName;
use super::page::{ByteMask, Page};
use crate::hw::surface::Surface;

/// Each list of incidents keeps this many, and only the first for any one instruction.
const MAX_INCIDENTS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Outcome {
    /// By rising address.
    pub(crate) pages: Vec<WrittenPage>,
    /// The surfaces that were written through.
    pub(crate) written_surfaces: BTreeMap<SurfaceName, Surface>,
    /// The dwords that went to the URB, by their byte address there. A handle is taken as such an address.
    pub(crate) urb: BTreeMap<u16, Option<u32>>,
    pub(crate) counters: Counters,
    /// Accesses to unmapped memory. Such a read gives unknown, and such a write is dropped.
    pub(crate) faults: Vec<Incident>,
    /// Where unknown values came in, the earliest first. Nothing that was written need depend on them.
    pub(crate) unknown_inputs: Vec<Incident>,
    /// Why groups did not run to their end.
    pub(crate) stops: Vec<Incident>,
}

impl Outcome {
    /// Whether every thread ran to its end. If not, writes may be missing from [`Self::pages`], anywhere that the
    /// kernel can write. What a stopped group wrote, and every target of an atomic, is then marked as unknown.
    pub(crate) fn is_complete(&self) -> bool {
        self.stops.is_empty()
    }

    /// Adds what later groups did, apart from their pages.
    pub(super) fn append(&mut self, later: Self) {
        self.written_surfaces.extend(later.written_surfaces);
        self.urb.extend(later.urb);
        self.counters.add(&later.counters);
        for fault in later.faults {
            fault.add_to(&mut self.faults);
        }
        for input in later.unknown_inputs {
            input.add_to(&mut self.unknown_inputs);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WrittenPage {
    pub(crate) address: u64,
    pub(crate) written: ByteMask,
    /// Only the written bytes mean anything, and only they are ever marked as unknown.
    pub(crate) page: Box<Page>,
}

/// Something that one instruction of one thread met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the instruction at {offset:#x} {cause}")]
pub(crate) struct Incident {
    /// From the kernel's start.
    pub(crate) offset: usize,
    pub(crate) group: u64,
    pub(crate) thread: usize,
    pub(crate) cause: Cause,
}

impl Incident {
    pub(super) fn add_to(self, incidents: &mut Vec<Self>) {
        let is_new = incidents.iter().all(|old| old.offset != self.offset);
        if is_new && incidents.len() < MAX_INCIDENTS {
            incidents.push(self);
        }
    }
}

/// Each text goes on from "the instruction".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("reads {0:#x}, which is not mapped")]
    UnmappedRead(u64),
    #[error("writes {0:#x}, which is not mapped")]
    UnmappedWrite(u64),
    #[error("reads {0:#x}, whose value is unknown")]
    UnknownMemory(u64),
    #[error("uses a surface whose state is unknown or damaged")]
    UnknownSurface,
    #[error("branches on an unknown value")]
    UnknownBranch,
    #[error("writes to an unknown address")]
    UnknownAddress,
    #[error("sends a message whose descriptor or header is unknown")]
    UnknownMessage,
    #[error("has no defined result for its operands")]
    Undefined,
    #[error("needs {0}, which aubscope does not run")]
    Unsupported(&'static str),
    #[error("is not valid")]
    Invalid,
    #[error("leads out of the kernel")]
    LeftKernel,
    #[error("is where the run was interrupted")]
    Interrupted,
    #[error("is past the budget of {0} instructions")]
    Budget(u64),
    #[error("is past the limit of {0} MiB of memory touched")]
    MemoryLimit(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counters {
    /// Those that ran to their end.
    pub(crate) groups: u64,
    pub(crate) threads: u64,
    /// How often each of the kernel's instructions ran, in the order of the code.
    pub(crate) runs: Vec<u64>,
    /// The lanes that were active in those runs, added up.
    pub(crate) active_lanes: Vec<u64>,
    messages: [u64; MessageKind::ALL.len()],
    /// Of memory, without shared local memory and scratch space.
    pub(crate) bytes_read: u64,
    pub(crate) bytes_written: u64,
}

impl Counters {
    pub(super) fn new(instructions: usize) -> Self {
        Self {
            runs: vec![0; instructions],
            active_lanes: vec![0; instructions],
            ..Self::default()
        }
    }

    pub(crate) fn instructions(&self) -> u64 {
        self.runs.iter().sum()
    }

    /// One for each active lane of each instruction that ran.
    pub(crate) fn lane_operations(&self) -> u64 {
        self.active_lanes.iter().sum()
    }

    /// The kinds of message that were sent, and how often.
    pub(crate) fn messages(&self) -> impl Iterator<Item = (MessageKind, u64)> {
        let counts = MessageKind::ALL.into_iter().zip(self.messages);
        counts.filter(|&(_, count)| count > 0)
    }

    pub(super) fn count_message(&mut self, kind: MessageKind) {
        self.messages[kind as usize] += 1;
    }

    fn add(&mut self, other: &Self) {
        let add_each = |sums: &mut [u64], counts: &[u64]| {
            for (sum, count) in sums.iter_mut().zip(counts) {
                *sum += count;
            }
        };
        self.groups += other.groups;
        self.threads += other.threads;
        self.bytes_read += other.bytes_read;
        self.bytes_written += other.bytes_written;
        add_each(&mut self.runs, &other.runs);
        add_each(&mut self.active_lanes, &other.active_lanes);
        add_each(&mut self.messages, &other.messages);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MessageKind {
    Load,
    Store,
    Atomic,
    ImageLoad,
    ImageStore,
    ImageAtomic,
    Shared,
    Scratch,
    Sampler,
    RenderTarget,
    Fence,
    Barrier,
    EndOfThread,
    Other,
}

impl MessageKind {
    /// In the order of the declaration.
    const ALL: [Self; 14] = {
        use MessageKind::*;
        [
            Load,
            Store,
            Atomic,
            ImageLoad,
            ImageStore,
            ImageAtomic,
            Shared,
            Scratch,
            Sampler,
            RenderTarget,
            Fence,
            Barrier,
            EndOfThread,
            Other,
        ]
    };

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Load => "load",
            Self::Store => "store",
            Self::Atomic => "atomic",
            Self::ImageLoad => "image load",
            Self::ImageStore => "image store",
            Self::ImageAtomic => "image atomic",
            Self::Shared => "shared memory",
            Self::Scratch => "scratch",
            Self::Sampler => "sampler",
            Self::RenderTarget => "render target",
            Self::Fence => "fence",
            Self::Barrier => "barrier",
            Self::EndOfThread => "end of thread",
            Self::Other => "other",
        }
    }
}
