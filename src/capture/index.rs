//! What a capture holds, in file order: submissions, comments and faults, and the memory that they see.

use std::ops::Range;

use super::mapping::Mapping;
use super::pages::{Epoch, Pages};
use crate::device::Engine;
use crate::fault::Fault;

/// The two address spaces that a command can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    /// The GGTT.
    Global,
    /// The context's PPGTT.
    Process,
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
}

/// Memory as one submission sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub epoch: Epoch,
    pub global: Mapping,
    pub process: Mapping,
}

impl View {
    pub fn flat(epoch: Epoch, pool: super::Pool) -> Self {
        Self {
            epoch,
            global: Mapping::Flat(pool),
            process: Mapping::Flat(pool),
        }
    }

    /// The bits of an address that count. Commands hold addresses sign-extended.
    pub fn address_mask(&self) -> u64 {
        let bits = if matches!(self.process, Mapping::Tables { levels: 5, .. }) {
            57
        } else {
            48
        };
        (1 << bits) - 1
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
    /// Its context could not be read; a fault follows.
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
    submissions: u64,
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
        })));
        self.submissions += 1;
        number
    }

    pub fn report(&mut self, fault: Fault) {
        self.entries.push(Entry::Fault(Box::new(fault)));
    }
}
