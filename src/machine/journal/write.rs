//! What the journal holds.

use std::ops::Range;
use std::sync::Arc;

use crate::capture::Space;
use crate::machine::value::{Dword, Writer};

/// A point in the run of a capture. Each command, and each dword that one stores, has one of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Time(pub(in crate::machine) u64);

impl Time {
    pub(in crate::machine) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// An address without its sign extension. Where both spaces are one, it is in the process's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::machine) struct Key {
    pub is_global: bool,
    pub address: u64,
}

impl Key {
    pub fn space(self) -> Space {
        if self.is_global {
            Space::Ggtt
        } else {
            Space::Ppgtt
        }
    }

    pub fn at(self, address: u64) -> Self {
        Self { address, ..self }
    }
}

/// A dword that a command stored.
#[derive(Clone)]
pub(in crate::machine) struct Store {
    pub time: Time,
    pub value: Dword,
}

/// Memory of the process that some work may write. It is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Region {
    pub start: u64,
    pub end: u64,
    pub kind: RegionKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RegionKind {
    /// The blitter writes it, and may put commands, state or kernels there.
    Blit,
    Buffer,
    /// The CPU does not change a page of an image that the GPU wrote, unless the memory has been put to another use.
    Image,
}

impl Region {
    /// `None` if `range` is empty.
    pub fn new(range: Range<u64>, kind: RegionKind) -> Option<Self> {
        let (start, end) = (range.start, range.end);
        (start < end).then_some(Self { start, end, kind })
    }

    /// It sorts before every region that starts at `start`.
    pub(super) fn first_at(start: u64) -> Self {
        let (end, kind) = (0, RegionKind::Blit);
        Self { start, end, kind }
    }
}

/// One piece of work that may write a region.
#[derive(Clone, Copy, Debug)]
pub(in crate::machine) struct Write {
    pub time: Time,
    pub writer: Writer,
    /// False for the application's triangles.
    pub can_run: bool,
}

/// All that one piece of work may write.
#[derive(Clone, Default)]
pub(crate) struct Footprint {
    pub regions: Vec<Region>,
    /// For each pointer that it may store through, the rest of the buffer. One may lead to commands that it generates.
    pub pointers: Option<Arc<[Range<u64>]>>,
}
