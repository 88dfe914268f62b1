//! What a capture holds, in file order: submissions, comments and faults, and the memory that they see.

use std::ops::Range;

use super::mapping::Mapping;
use super::pages::{Epoch, Pages, Pool};
use crate::device::Engine;
use crate::fault::Fault;

/// Faults in the file's framing that are kept. One takes forty times the memory of the shortest record.
const MAX_FAULTS: u64 = 100_000;

pub(super) const ADDRESS_MASK: u64 = (1 << 48) - 1;
pub(super) const WIDE_ADDRESS_MASK: u64 = (1 << 57) - 1;
/// With no page tables to count, a space's number tells its size: from here up it has 57 bits.
pub(super) const FIRST_WIDE_SPACE: u16 = 0x8000;

/// The bits of an address that count in the space with this number.
pub(super) fn address_mask(space: u16) -> u64 {
    if space >= FIRST_WIDE_SPACE {
        WIDE_ADDRESS_MASK
    } else {
        ADDRESS_MASK
    }
}

/// The two address spaces that a command can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    /// The global address space, which holds rings and context images.
    Ggtt,
    /// The address space of the context's process.
    Ppgtt,
}

/// Work handed to one engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Submission {
    pub(crate) number: u64,
    pub(crate) engine: Engine,
    /// Submissions with the same value share their state.
    pub(crate) context: u64,
    pub(crate) start: Start,
    pub(crate) view: View,
    /// In a hang dump, where its engine's parser was.
    pub(crate) stop: Option<Stop>,
    /// In a trace, where its record lies in the file.
    pub(super) offset: usize,
}

/// The address that ACTHD stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Ring(u64),
    Batch(u64),
}

impl Stop {
    pub fn address(self) -> u64 {
        let (Self::Ring(address) | Self::Batch(address)) = self;
        address
    }
}

impl Submission {
    /// Its position in the file, from 0, across all engines.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The engine that runs it.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// False for a hang dump's saved context image, which is state in the form of commands and ran no work.
    pub fn is_executed(&self) -> bool {
        !matches!(self.start, Start::Buffer { .. })
    }
}

/// Memory as one submission sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub epoch: Epoch,
    pub global: Mapping,
    pub process: Mapping,
}

impl View {
    pub fn flat(epoch: Epoch, pool: Pool) -> Self {
        Self {
            epoch,
            global: Mapping::Flat(pool),
            process: Mapping::Flat(pool),
        }
    }

    pub fn mapping(&self, space: Space) -> Mapping {
        match space {
            Space::Ggtt => self.global,
            Space::Ppgtt => self.process,
        }
    }

    /// The bits of an address that count. Commands hold addresses sign-extended.
    pub fn address_mask(&self) -> u64 {
        match self.process {
            Mapping::Flat(Pool::Flat(space)) => address_mask(space),
            Mapping::Tables { levels: 5, .. } => WIDE_ADDRESS_MASK,
            _ => ADDRESS_MASK,
        }
    }
}

/// Where a submission's commands are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// `length` bytes from `head`, wrapping at `size`, of the ring at `base` in the global space.
    Ring {
        base: u64,
        size: u32,
        head: u32,
        length: u32,
    },
    /// A batch, up to its `MI_BATCH_BUFFER_END`.
    Batch { space: Space, address: u64 },
    /// A dump's buffer with this number, read as commands up to `end` though no engine is known to have run it.
    Buffer {
        space: Space,
        address: u64,
        end: u64,
        buffer: usize,
    },
    /// Its context could not be read, and a fault follows; or a dump does not say what ran.
    Nowhere,
}

#[derive(Clone, Debug)]
pub(crate) enum Entry {
    Submission(Box<Submission>),
    /// Text in the file.
    Comment(Range<usize>),
    Fault(Box<Fault>),
}

#[derive(Default)]
pub(crate) struct Index {
    pub pages: Pages,
    pub entries: Vec<Entry>,
    /// In a trace, where the record that is being added lies in the file.
    pub offset: usize,
    submissions: u64,
    faults: u64,
}

impl Index {
    /// The moment that the next submission will see.
    pub fn epoch(&self) -> Epoch {
        Epoch(u32::try_from(self.submissions).unwrap_or(u32::MAX))
    }

    /// Adds a submission and returns its number.
    pub fn submit(&mut self, engine: Engine, context: u64, start: Start, view: View) -> u64 {
        let number = self.submissions;
        self.entries.push(Entry::Submission(Box::new(Submission {
            number,
            engine,
            context,
            start,
            view,
            stop: None,
            offset: self.offset,
        })));
        self.submissions += 1;
        number
    }

    /// Says where the engine of the submission just added had stopped.
    pub fn stop_latest_at(&mut self, stop: Option<Stop>) {
        if let Some(Entry::Submission(submission)) = self.entries.last_mut() {
            submission.stop = stop;
        }
    }

    pub fn report(&mut self, mut fault: Fault) {
        self.faults += 1;
        if self.faults == MAX_FAULTS {
            fault.message += &format!(
                "; that is the limit of {MAX_FAULTS} damaged places, and later ones are passed over"
            );
        }
        if self.faults <= MAX_FAULTS {
            self.entries.push(Entry::Fault(Box::new(fault)));
        }
    }
}
