//! The result of a comparison. Arrays of two hold what concerns the first capture, then the second.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::listing::{Line, compare_listings};
use crate::fault::Fault;
use crate::hw::Section;
use crate::machine::Kernel;
use crate::model::Draw;
use crate::model::state::{Content, Datum, Name};

#[derive(Default)]
pub(crate) struct Diff<'d> {
    pub findings: Vec<Finding<'d>>,
    /// Each is listed once, where it is first met.
    pub differences: Vec<Difference<'d>>,
    pub draws: [u64; 2],
    pub pairs: u64,
    pub differing_pairs: u64,
    pub faults: [Vec<Fault>; 2],
    pub gaps: [Gaps<'d>; 2],
    /// Whether to list the instructions in which kernels differ.
    pub wants_listings: bool,
}

/// What could not be compared in one capture.
#[derive(Default)]
pub(crate) struct Gaps<'d> {
    /// Draws with state that the capture holds no memory for.
    pub missing: Tally,
    /// Draws with a value that the GPU works out, and that cannot be told.
    pub unknown: Tally,
    /// Commands that are neither work, state nor barriers, and so count only by their effects.
    pub commands: BTreeSet<&'d str>,
    /// There are commands whose fields or pointers the definitions do not give.
    pub definitions: bool,
    /// See [`Snapshot::lacks_registers`](crate::model::state::Snapshot::lacks_registers).
    pub registers: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub first_draw: Option<u64>,
    pub draws: u64,
}

impl Tally {
    pub(super) fn add(&mut self, draw: u64) {
        self.first_draw.get_or_insert(draw);
        self.draws += 1;
    }
}

/// Ranges are of [`Diff::differences`].
pub(crate) enum Finding<'d> {
    /// Only the capture with this index has the draw.
    Unpaired(usize, Box<Draw<'d>>),
    /// The differences that start at this pair of draws, or just before it.
    Changed(Box<[Draw<'d>; 2]>, Range<usize>),
    /// Those after the last draws, which have these numbers.
    AtEnd([Option<u64>; 2], Range<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Barrier,
    /// A clear or resolve of the depth buffer, or the state that it uses.
    DepthOperation,
    State(Section),
}

pub(crate) struct Difference<'d> {
    pub topic: Topic,
    pub name: Name<'d>,
    /// `None` if one capture lacks the whole part.
    pub field: Option<String>,
    pub values: [Value<'d>; 2],
    /// Of the commands that set the part.
    pub addresses: [Option<u64>; 2],
    /// How many pairs of draws differ in this same way.
    pub pairs: u64,
}

impl Difference<'_> {
    /// The merged instructions of two kernels, if that is what differs.
    pub fn listing(&self) -> Option<Vec<Line>> {
        let [Value::Kernel(a), Value::Kernel(b)] = &self.values else {
            return None;
        };
        Some(compare_listings(
            [a, b].map(|kernel| (kernel.isa, kernel.code())),
        ))
    }
}

pub(crate) enum Value<'d> {
    Absent,
    /// The part as a whole is there.
    Present,
    /// The same, with the names of the flags that it sets.
    Flags(String),
    /// One of [`Content::values`], by position.
    Field(Arc<Content<'d>>, usize),
    Number(i64),
    /// `None` if it is unknown.
    Truth(Option<bool>),
    Data(Vec<u8>),
    Kernel(Arc<Kernel>),
    /// A kernel of Gen4 or Gen5, which cannot be disassembled.
    Code(Vec<u8>),
}

impl Value<'_> {
    /// As `state` would show it, if it is of a kind that `state` has.
    pub fn datum(&self) -> Option<Datum<'_>> {
        match self {
            Self::Absent | Self::Code(_) | Self::Flags(_) => None,
            Self::Present => Some(Datum::Text("set")),
            Self::Field(content, position) => Some(content.values().into_iter().nth(*position)?.1),
            Self::Number(number) => Some(Datum::Number(*number)),
            Self::Truth(Some(true)) => Some(Datum::Text("true")),
            Self::Truth(Some(false)) => Some(Datum::Text("false")),
            Self::Truth(None) => Some(Datum::Text("unknown")),
            Self::Data(bytes) => Some(Datum::Data(bytes)),
            Self::Kernel(kernel) => Some(Datum::Code(kernel)),
        }
    }
}
