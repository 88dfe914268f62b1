//! Where a line of a page leads.

use crate::capture::Space;
use crate::hw::BufferKind;
use crate::model::Buffer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    Row(usize),
    /// The latest run of a command, at or before the row.
    EarlierCommand {
        submission: u64,
        address: u64,
        row: usize,
    },
    /// Of the same page.
    Line(usize),
    Kernel(u64),
    Memory(Region),
    /// The history of the draw's binding with this number.
    Binding(usize),
    /// The line about the draw's binding at this address.
    Bound(u64),
    Pass(usize),
}

/// A place in memory, with as much as is known of what lies there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Region {
    pub address: u64,
    /// `None` for whichever holds the address.
    pub space: Option<Space>,
    pub size: Option<u64>,
    pub kind: Option<BufferKind>,
}

impl Region {
    pub fn at(address: u64) -> Self {
        Self {
            address,
            space: None,
            size: None,
            kind: None,
        }
    }

    pub fn of(buffer: &Buffer) -> Self {
        Self {
            address: buffer.address,
            space: Some(Space::Ppgtt),
            size: Some(buffer.size),
            kind: Some(buffer.kind),
        }
    }

    pub fn is_buffer(self) -> bool {
        self.kind.is_some()
    }
}
