//! What differs between two captures, draw by draw.
//!
//! One walk of each capture digests every draw, and the digests are aligned. A second walk looks
//! closely at only the pairs whose digests differ.

mod alignment;
mod canonical;
mod compare;
mod side;
#[cfg(test)]
mod tests;
mod values;

use std::sync::Arc;

use super::Selection;
use crate::fault::Fault;
use crate::hw::Section;
use crate::machine::{Decoder, Kernel};
use crate::model::Draw;
use crate::model::state::{Content, Datum, Name};
use compare::Comparer;
use side::{Side, Survey};

/// The numbers of two draws that match, or of one that only one capture has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pair {
    pub a: Option<u64>,
    pub b: Option<u64>,
}

/// Arrays of two hold what concerns the first capture, then the second.
pub(crate) struct Diff<'d> {
    pub findings: Vec<Finding<'d>>,
    pub draws: [u64; 2],
    pub pairs: u64,
    pub differing_pairs: u64,
    pub faults: [Vec<Fault>; 2],
    /// The first draw with state that the capture holds no memory for.
    pub lacks_memory: [Option<u64>; 2],
    pub gaps: Gaps,
}

/// What could not be compared.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gaps {
    /// Commands whose fields or pointers the definitions do not give.
    pub definitions: bool,
    /// See [`Snapshot::lacks_registers`](super::state::Snapshot::lacks_registers).
    pub registers: bool,
}

pub(crate) enum Finding<'d> {
    /// Only the capture with this index has the draw.
    Unpaired(usize, Draw<'d>),
    /// The differences that start at this pair of draws.
    Changed(Box<[Draw<'d>; 2]>, Vec<Difference<'d>>),
}

pub(crate) struct Difference<'d> {
    pub section: Section,
    pub name: Name<'d>,
    /// `None` if one capture lacks the whole part.
    pub field: Option<String>,
    pub values: [Value<'d>; 2],
    /// Of the commands that set the part.
    pub addresses: [Option<u64>; 2],
    /// How many pairs of draws differ in this same way.
    pub pairs: u64,
}

pub(crate) enum Value<'d> {
    Absent,
    /// The part as a whole is there.
    Present,
    /// One of [`Content::values`], by position.
    Field(Arc<Content<'d>>, usize),
    Number(i64),
    Data(Vec<u8>),
    Kernel(Arc<Kernel>),
    /// A kernel of Gen4 or Gen5, which cannot be disassembled.
    Code(Vec<u8>),
}

impl Value<'_> {
    pub fn datum(&self) -> Option<Datum<'_>> {
        match self {
            Self::Absent | Self::Code(_) => None,
            Self::Present => Some(Datum::Text("set")),
            Self::Field(content, position) => Some(content.values().into_iter().nth(*position)?.1),
            Self::Number(number) => Some(Datum::Number(*number)),
            Self::Data(bytes) => Some(Datum::Data(bytes)),
            Self::Kernel(kernel) => Some(Datum::Code(kernel)),
        }
    }
}

/// Pairs the draws of two captures. Every draw of each stands in the result once, in order.
pub(crate) fn align(a: &Decoder, b: &Decoder) -> Vec<Pair> {
    let everything = Selection::default();
    let [a, b] = survey([a, b], [&everything; 2]);
    let number = |survey: &Survey, index: Option<usize>| index.map(|index| survey.numbers[index]);
    let steps = alignment::align(&a.digests, &b.digests).into_iter();
    steps
        .map(|(in_a, in_b)| Pair {
            a: number(&a, in_a),
            b: number(&b, in_b),
        })
        .collect()
}

/// Compares the draws, and the parts of their state, that `selections` admit.
pub(crate) fn diff<'d>(decoders: [&'d Decoder; 2], selections: [&Selection; 2]) -> Diff<'d> {
    let [a, b] = survey(decoders, selections);
    let mut sides = [0, 1].map(|side| Side::new(decoders, side, selections[side]));
    let mut comparer = Comparer::new(decoders);
    let mut pairs = 0;
    for step in alignment::align(&a.digests, &b.digests) {
        match step {
            (Some(in_a), Some(in_b)) => {
                pairs += 1;
                if a.digests[in_a].state != b.digests[in_b].state
                    && let Some(view_a) = sides[0].view_of(a.numbers[in_a])
                    && let Some(view_b) = sides[1].view_of(b.numbers[in_b])
                {
                    comparer.compare([&view_a, &view_b]);
                }
            }
            (Some(index), None) => comparer.add_unpaired(0, sides[0].draw(a.numbers[index])),
            (None, Some(index)) => comparer.add_unpaired(1, sides[1].draw(b.numbers[index])),
            (None, None) => {}
        }
    }
    Diff {
        findings: comparer.findings,
        draws: [a.numbers.len() as u64, b.numbers.len() as u64],
        pairs,
        differing_pairs: comparer.differing_pairs,
        lacks_memory: [a.lacks_memory, b.lacks_memory],
        gaps: Gaps {
            definitions: a.gaps.definitions || b.gaps.definitions,
            registers: a.gaps.registers || b.gaps.registers,
        },
        faults: [a.faults, b.faults],
    }
}

fn survey(decoders: [&Decoder; 2], selections: [&Selection; 2]) -> [Survey; 2] {
    let survey = |side: usize| Side::new(decoders, side, selections[side]).survey();
    std::thread::scope(|scope| {
        let second = scope.spawn(|| survey(1));
        [
            survey(0),
            second
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        ]
    })
}
