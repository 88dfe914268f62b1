//! The bytes of a trace, which need not all be at hand.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::growing::Growing;
use super::seekable::Seekable;
use super::spool::{Bytes, Window};
use super::stream::Progress;
use crate::fault::Fault;

pub(crate) enum TraceFile {
    /// A plain file, or a small packed one.
    Whole(Bytes),
    Growing(Growing),
    Seekable(Seekable),
}

/// How far to read on when a query is over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Finish {
    /// To the checksum of what has been read.
    Frame,
    /// That far in a file, and to the end of a pipe.
    Pipe,
}

impl TraceFile {
    /// The file from `offset` on, as far as it is at hand. That is at least `wanted` bytes, unless it ends before.
    pub(super) fn rest(&self, offset: usize, wanted: usize) -> Window<'_> {
        let bytes = match self {
            Self::Whole(bytes) => bytes,
            Self::Growing(file) => file.grow_to(offset.saturating_add(wanted)),
            Self::Seekable(file) => return file.rest(offset, wanted),
        };
        Window::Borrowed(bytes.get(offset..).unwrap_or_default())
    }

    pub(super) fn source(&self) -> Source<'_> {
        match self {
            Self::Whole(bytes) => Source::Slice(bytes),
            Self::Growing(file) => Source::Slice(file.bytes()),
            Self::Seekable(file) => Source::Seekable(file),
        }
    }

    /// Why it ended early, if that has come to light.
    pub(super) fn damage(&self) -> Option<Fault> {
        match self {
            Self::Whole(_) => None,
            Self::Growing(file) => file.damage(),
            Self::Seekable(file) => file.damage(),
        }
    }

    /// Verifies all that has been read, and tells of any damage. Nothing more can be read afterwards.
    pub(crate) fn finish(&self, finish: Finish, progress: Progress<'_>) -> Option<Fault> {
        if let Self::Growing(file) = self {
            file.finish(finish == Finish::Pipe, progress);
        }
        self.damage()
    }

    /// The share of the file that lies before `offset`, from 0 to 1, as well as it can be told.
    pub(super) fn share_before(&self, offset: usize) -> f64 {
        match self {
            Self::Whole(bytes) => offset as f64 / bytes.len() as f64,
            Self::Growing(file) => file.share_read(),
            Self::Seekable(file) => offset as f64 / file.len() as f64,
        }
    }
}

impl fmt::Debug for TraceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("TraceFile")
    }
}

/// The bytes that an index points into.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Slice(&'a [u8]),
    Seekable(&'a Seekable),
}

impl<'a> Source<'a> {
    #[inline]
    pub fn get(self, range: Range<usize>) -> Option<Cow<'a, [u8]>> {
        match self {
            Self::Slice(bytes) => bytes.get(range).map(Cow::Borrowed),
            Self::Seekable(file) => file.get(range),
        }
    }
}
