//! What the walker yields.

use std::borrow::Cow;
use std::fmt;

use super::value::Known;
use crate::capture::{Space, Submission};
use crate::device::Engine;
use crate::fault::Fault;
use crate::hw::{DrawKind, streamer};
use crate::spec::{self, FieldValue, Layout, Record};

/// One step of a walk.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A submission starts. Its commands follow.
    Submission(Submission),
    /// The GPU runs a command. Those of a hang dump's saved context image come too, and none of them is a draw.
    Command(Command<'a>),
    /// A comment that the trace's writer left, with control characters escaped, or a remark on a context image.
    Comment(String),
    /// Part of the input cannot be decoded. The walk goes on.
    Fault(Fault),
}

/// What a command that starts a batch does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jump {
    pub kind: JumpKind,
    pub space: Space,
    pub target: u64,
    pub is_predicated: bool,
    /// The target comes from a register.
    pub is_indirect: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JumpKind {
    /// From the ring, or to a deeper level. The end of the batch returns behind it.
    Call,
    /// The batch goes on at the target and never returns.
    Chain,
    /// The walk goes on behind it. Its predicate is false or unknown, or its target is unknown; or it leads only a
    /// little way ahead, and the commands up to there are yielded as skipped.
    NotTaken,
}

/// One command, borrowed from the capture.
#[derive(Clone)]
pub struct Command<'a> {
    pub(crate) submission: u64,
    pub(crate) engine: Engine,
    pub(crate) space: Space,
    pub(crate) address: u64,
    /// Whole dwords, at least one.
    pub(crate) bytes: Cow<'a, [u8]>,
    pub(crate) layout: Option<&'a Layout>,
    /// 0 in the ring, 1 in a batch, and one more for each call.
    pub(crate) depth: u8,
    /// How many draws came before: its own number if it is one, else that of the next.
    pub(crate) draws_before: u64,
    pub(crate) draw_kind: Option<DrawKind>,
    pub(crate) jump: Option<Jump>,
    /// False if a predicate makes the GPU skip it.
    pub(crate) executes: Known<bool>,
    /// The draw whose shader wrote it.
    pub(crate) generated_by: Option<u64>,
    /// How many zero dwords in a row end with it; 0 for any other command.
    pub(crate) zero_run: u32,
}

impl<'a> Command<'a> {
    /// Its name, or `None` if no definition matches.
    pub fn name(&self) -> Option<&'a str> {
        Some(&self.layout?.name)
    }

    /// Its GPU address.
    pub fn address(&self) -> u64 {
        self.address
    }

    /// The number of the submission that runs it.
    pub fn submission(&self) -> u64 {
        self.submission
    }

    /// The engine that runs it.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Its number and kind, if it is a draw. Draws count from 0 across the whole capture.
    pub fn draw(&self) -> Option<(u64, DrawKind)> {
        Some((self.draws_before, self.draw_kind?))
    }

    /// Its dwords, the header first.
    pub fn dwords(&self) -> impl ExactSizeIterator<Item = u32> {
        self.bytes
            .as_chunks()
            .0
            .iter()
            .map(|bytes| u32::from_le_bytes(*bytes))
    }

    /// Its fields in bit order; none if no definition matches.
    pub fn fields(&self) -> impl Iterator<Item = FieldValue<'_>> {
        self.record().into_iter().flat_map(|record| record.fields())
    }

    /// The first field called `name`, in the command or a struct within it.
    pub fn field(&self, name: &str) -> Option<FieldValue<'_>> {
        self.record()?.field(name)
    }

    pub(crate) fn record(&self) -> Option<Record<'_>> {
        Some(Record::new(self.layout?, &self.bytes))
    }

    /// Whether the GPU is known to skip it.
    #[inline]
    pub(crate) fn is_skipped(&self) -> bool {
        matches!(self.executes, Ok(false))
    }

    pub(crate) fn starts_or_ends_batch(&self) -> bool {
        self.jump.is_some() || streamer::is_batch_end(self.header())
    }

    pub(crate) fn header(&self) -> u32 {
        spec::dword(&self.bytes, 0)
    }
}

impl fmt::Debug for Command<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:#x}: {} ",
            self.address,
            self.name().unwrap_or("unknown")
        )?;
        f.debug_list().entries(self.fields()).finish()
    }
}
