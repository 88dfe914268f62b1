//! Damage in the input, as a value that travels with the events.

use std::fmt;

/// Something in a capture that could not be decoded. Decoding goes on after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(crate) kind: FaultKind,
    pub(crate) place: Place,
    pub(crate) submission: Option<u64>,
    pub(crate) message: String,
}

/// What sort of [`Fault`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// The file is cut short or malformed.
    DamagedFile,
    /// A submission's context or ring cannot be read.
    BadContext,
    /// No definition matches a command's first dword.
    UnknownCommand,
    /// A jump leads to memory that the trace never writes.
    UnmappedBatch,
    /// A batch runs out of memory before its `MI_BATCH_BUFFER_END`.
    UnendedBatch,
    /// Jumps or calls repeat for ever.
    Cycle,
    /// A stated limit was reached.
    Limit,
    /// A hang dump lacks the memory that a jump leads to. Kernels capture only part of it, so this is no error.
    NotCaptured,
    /// The GPU works out what it runs here, and that cannot be repeated. The input is not at fault, so this is no error.
    NotComputed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// In the file once it is unpacked.
    Byte(u64),
    Line(u64),
    Address(u64),
}

impl Fault {
    pub(crate) fn in_file(place: Place, message: String) -> Self {
        Self {
            kind: FaultKind::DamagedFile,
            place,
            submission: None,
            message,
        }
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The submission that it lies in, if any.
    pub fn submission(&self) -> Option<u64> {
        self.submission
    }

    /// Its GPU address, unless it lies in the file's framing.
    pub fn address(&self) -> Option<u64> {
        match self.place {
            Place::Address(address) => Some(address),
            Place::Byte(_) | Place::Line(_) => None,
        }
    }

    /// Whether the input is at fault, rather than only incomplete by its nature.
    pub fn is_error(&self) -> bool {
        !matches!(self.kind, FaultKind::NotCaptured | FaultKind::NotComputed)
    }
}

/// The place, then the cause.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(submission) = self.submission {
            write!(f, "submission {submission}, ")?;
        }
        match self.place {
            Place::Byte(offset) => write!(f, "file offset {offset:#x}")?,
            Place::Line(line) => write!(f, "line {line}")?,
            Place::Address(address) => write!(f, "address {address:#010x}")?,
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Fault {}
