//! Finding a row that may be far away, or not indexed yet.
//!
//! The work is done in short steps between keys, so cancelling a job is dropping it.

use std::collections::VecDeque;
use std::ops::Range;

use memchr::memmem::Finder;

use super::frames::Node;
use super::index::{Direction, Index, Kind};
use super::page::Page;
use super::pages::{self, Detail};
use super::rows::Rows;
use super::tree::Filter;
use crate::machine::Event;

/// Rows that a scan reads in one step: a few milliseconds' worth.
const STEP_ROWS: usize = 1024;

/// A place that is found with no reading of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Numbered(Kind, usize),
    Last(Kind),
    /// The nearest of a kind: going forward from this row on, and going backward before it.
    Neighbour(Kind, usize, Direction),
    /// By their numbers, where `None` is the last.
    Frame(Option<usize>),
    Pass(Option<usize>),
    /// The selection's place in the tree of frames.
    Frames,
    /// The first submission, which a writer's comments can push off the screen.
    Start,
    /// The row that shows at or near this one.
    Near(usize),
    End,
}

pub(super) enum Progress {
    Found(Node),
    Missing,
    /// Nothing can be done until more has been found out.
    Waiting,
    Working,
}

impl Goal {
    pub fn progress(self, rows: &Rows<'_>) -> Progress {
        let is_settled = match self {
            Self::Frame(_) | Self::Pass(_) | Self::Frames => rows.frames.is_some(),
            Self::Neighbour(Kind::Problem, ..) => {
                rows.findings.is_some() && rows.index.is_complete()
            }
            Self::Neighbour(.., Direction::Backward) => true,
            _ => rows.index.is_complete(),
        };
        match self.find(rows) {
            _ if matches!(self, Self::Last(_) | Self::End) && !is_settled => Progress::Waiting,
            Some(node) => Progress::Found(node),
            None if is_settled => Progress::Missing,
            None => Progress::Waiting,
        }
    }

    fn find(self, rows: &Rows<'_>) -> Option<Node> {
        let (index, frames) = (&rows.index, rows.frames.as_ref());
        let row = match self {
            Self::Numbered(kind, number) => index.nth(kind, number),
            Self::Last(kind) => index.nth(kind, index.total(kind).checked_sub(1)?),
            Self::Neighbour(kind, split, direction) => neighbour(kind, split, direction, rows),
            Self::Start => index.nth(Kind::Submission, 0),
            Self::Near(row) => (row < index.rows()).then_some(row),
            Self::End => index.rows().checked_sub(1),
            Self::Frame(Some(number)) => return frames?.frame(number as u64),
            Self::Frame(None) | Self::Frames => {
                return frames?.passes.frames.len().checked_sub(1).map(Node::Frame);
            }
            Self::Pass(number) => {
                let last = frames?.passes.list.len().checked_sub(1)?;
                let number = number.unwrap_or(last);
                return (number <= last).then_some(Node::Pass(number));
            }
        };
        row.map(Node::Row)
    }

    /// Why it is not there.
    pub fn absence(self, rows: &Rows<'_>) -> String {
        let (index, passes) = (&rows.index, rows.frames.as_ref().map(|own| &own.passes));
        let frames = passes.and_then(|passes| passes.frames.first().zip(passes.frames.last()));
        let beyond = |noun: &str, number: usize, first: u64, last: u64| {
            format!("there is no {noun} {number}; they run from {first} to {last}")
        };
        match (self, frames) {
            (Self::Frame(Some(number)), Some((first, last))) => {
                beyond("frame", number, first.number, last.number)
            }
            (Self::Pass(Some(number)), Some((_, last))) => {
                beyond("pass", number, 0, last.passes.end as u64 - 1)
            }
            (Self::Frame(_) | Self::Pass(_) | Self::Frames, _) => {
                "the capture has no draws, and so no frames".into()
            }
            (Self::Start | Self::End | Self::Near(_), _) => "the capture holds no commands".into(),
            (Self::Neighbour(Kind::Problem, ..), _) => "no more problems that way".into(),
            (Self::Numbered(kind, _) | Self::Last(kind) | Self::Neighbour(kind, ..), _)
                if index.is_complete() && index.total(kind) == 0 =>
            {
                format!("there is no {} at all", kind.name())
            }
            (Self::Numbered(kind, number), _) => beyond(
                kind.name(),
                number,
                0,
                index.total(kind).saturating_sub(1) as u64,
            ),
            (Self::Neighbour(kind, _, Direction::Backward), _) => {
                format!("no earlier {}", kind.name())
            }
            (Self::Neighbour(kind, ..) | Self::Last(kind), _) => {
                format!("no later {}", kind.name())
            }
        }
    }
}

/// What the check finds counts as a problem too.
fn neighbour(kind: Kind, split: usize, direction: Direction, rows: &Rows<'_>) -> Option<usize> {
    let side = match direction {
        Direction::Forward => split..usize::MAX,
        Direction::Backward => 0..split,
    };
    let findings = rows.findings.as_ref().filter(|_| kind == Kind::Problem);
    let finding = findings.and_then(|findings| findings.find(side.clone(), direction));
    let own = rows.index.find(side, direction, |shape| shape.kind == kind);
    own.into_iter()
        .chain(finding)
        .min_by_key(|row| row.abs_diff(split))
}

pub(super) enum Wanted {
    /// In lower case, anywhere on the page of a row that passes the filter.
    Text(Box<Finder<'static>>, Filter, Detail),
    /// The command that holds this byte.
    Address(u64),
    /// A command with this definition, by its id.
    Layout(usize, Filter),
    /// The command that a hang dump blames.
    Blamed,
    /// The command of this submission at this address.
    Command { submission: u64, address: u64 },
}

/// Reads every row once, from a row to one end and then round from the other.
pub(super) struct Scan {
    pub wanted: Wanted,
    direction: Direction,
    /// What is left before and after the turn. The one that runs to the end grows with the index.
    left: VecDeque<Range<usize>>,
    read: usize,
    page: Page,
    matched_line: Option<usize>,
}

impl Scan {
    /// Forward, `split` is the first row to be read; backward, it is the last.
    pub fn new(wanted: Wanted, split: usize, direction: Direction) -> Self {
        let (before, after) = (0..split, split..usize::MAX);
        Self {
            wanted,
            direction,
            left: match direction {
                Direction::Forward => [after, before].into(),
                Direction::Backward => [before, after].into(),
            },
            read: 0,
            page: Page::default(),
            matched_line: None,
        }
    }

    /// In percent of what is indexed.
    pub fn share(&self, index: &Index) -> usize {
        self.read * 100 / index.rows().max(1)
    }

    pub fn has_matched_title(&self) -> bool {
        self.matched_line == Some(0)
    }

    /// Says so if it has gone round.
    pub fn turn(&self) -> Option<&'static str> {
        (self.left.len() < 2).then_some(match self.direction {
            Direction::Forward => "passed the end and went on from the start",
            Direction::Backward => "passed the start and went on from the end",
        })
    }

    pub fn step(&mut self, rows: &mut Rows<'_>) -> Progress {
        let index = &rows.index;
        let Some(left) = self.left.front_mut() else {
            return Progress::Missing;
        };
        if index.is_complete() {
            left.end = left.end.min(index.rows());
        }
        if left.start >= left.end {
            self.left.pop_front();
            return Progress::Working;
        }
        let part = match self.direction {
            Direction::Forward if left.start < index.rows() => {
                let end = left.end.min(index.rows()).min(left.start + STEP_ROWS);
                std::mem::replace(&mut left.start, end)..end
            }
            Direction::Backward if left.end <= index.rows() => {
                let start = left.start.max(left.end.saturating_sub(STEP_ROWS));
                start..std::mem::replace(&mut left.end, start)
            }
            _ => return Progress::Waiting,
        };
        self.read += part.len();
        let direction = self.direction;
        let mut found = part.filter(|row| self.is_at(*row, rows));
        // Rows can be read only forward, so going backward it is the last of the step that counts.
        let found = match direction {
            Direction::Forward => found.next(),
            Direction::Backward => found.max(),
        };
        found
            .map(Node::Row)
            .map_or(Progress::Working, Progress::Found)
    }

    fn is_at(&mut self, row: usize, rows: &mut Rows<'_>) -> bool {
        let shape = rows.index.shape(row);
        let passes = |filter: Filter| shape.is_some_and(|shape| filter.passes(shape));
        match (&self.wanted, rows.read(row)) {
            (Wanted::Text(needle, filter, detail), Some(event)) if passes(*filter) => {
                self.page.clear(None);
                pages::write_fields(&event, row, rows, *detail, &mut self.page);
                let line = self.page.find(needle, 0..usize::MAX, Direction::Forward);
                self.matched_line = line.or(self.matched_line);
                line.is_some()
            }
            (Wanted::Address(address), Some(Event::Command(command))) => {
                let offset = rows
                    .walker
                    .memory()
                    .masked(*address)
                    .wrapping_sub(command.address);
                offset < command.bytes.len() as u64
            }
            (Wanted::Layout(id, filter), Some(Event::Command(command))) => {
                command.layout.is_some_and(|layout| layout.id == *id) && passes(*filter)
            }
            (Wanted::Blamed, Some(Event::Command(command))) => rows.blame(&command).is_some(),
            (
                Wanted::Command {
                    submission,
                    address,
                },
                Some(Event::Command(command)),
            ) => (command.submission, command.address) == (*submission, *address),
            _ => false,
        }
    }
}

pub(super) enum Job {
    Go(Goal),
    Scan(Scan),
}
