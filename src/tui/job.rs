//! Finding a row that may be far away, or not indexed yet.
//!
//! The work is done in short steps between keys, so cancelling a job is dropping it.

use std::collections::VecDeque;
use std::ops::Range;

use memchr::memmem::Finder;

use super::fields::{self, Detail};
use super::index::{Direction, Index, Kind};
use super::page::Page;
use super::reader::Reader;
use super::tree::Filter;
use crate::machine::Event;

/// Rows that a scan reads in one step: a few milliseconds' worth.
const STEP_ROWS: usize = 1024;

/// A row that the index alone can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Numbered(Kind, usize),
    Last(Kind),
    /// The nearest of a kind, past a row.
    Neighbour(Kind, usize, Direction),
    /// The first submission, which a writer's comments can push off the screen.
    Start,
    End,
}

pub(super) enum Progress {
    Found(usize),
    Missing,
    /// Nothing can be done until more is indexed.
    Waiting,
    Working,
}

impl Goal {
    pub fn progress(self, index: &Index) -> Progress {
        let (row, may_come) = match self {
            Self::Last(_) | Self::End if !index.is_complete() => (None, true),
            Self::Numbered(kind, number) => (index.nth(kind, number), true),
            Self::Last(kind) => {
                let last = index.total(kind).checked_sub(1);
                (last.and_then(|last| index.nth(kind, last)), false)
            }
            Self::Start => (index.nth(Kind::Submission, 0), true),
            Self::Neighbour(Kind::Problem, row, direction) => {
                let fault = index.neighbour(row, direction, |shape| shape.kind == Kind::Problem);
                let finding = index
                    .findings
                    .as_ref()
                    .and_then(|findings| findings.neighbour(row, direction));
                let nearest = fault
                    .into_iter()
                    .chain(finding)
                    .min_by_key(|other| other.abs_diff(row));
                (nearest, true)
            }
            Self::Neighbour(kind, row, direction) => (
                index.neighbour(row, direction, |shape| shape.kind == kind),
                direction == Direction::Forward,
            ),
            Self::End => (index.rows().checked_sub(1), false),
        };
        match row {
            Some(row) => Progress::Found(row),
            None if may_come && !index.is_complete() => Progress::Waiting,
            None if matches!(self, Self::Neighbour(Kind::Problem, ..))
                && index.findings.is_none() =>
            {
                Progress::Waiting
            }
            None => Progress::Missing,
        }
    }

    /// Why it is not there.
    pub fn absence(self, index: &Index) -> String {
        match self {
            Self::Start | Self::End => "the capture holds no commands".into(),
            Self::Neighbour(Kind::Problem, ..) => "no more problems that way".into(),
            Self::Numbered(kind, _) | Self::Last(kind) | Self::Neighbour(kind, ..)
                if index.is_complete() && index.total(kind) == 0 =>
            {
                format!("there is no {} at all", kind.name())
            }
            Self::Numbered(kind, number) => format!(
                "there is no {} {number}; they run from 0 to {}",
                kind.name(),
                index.total(kind).saturating_sub(1)
            ),
            Self::Neighbour(kind, _, Direction::Backward) => format!("no earlier {}", kind.name()),
            Self::Neighbour(kind, ..) | Self::Last(kind) => format!("no later {}", kind.name()),
        }
    }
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

    pub fn step<'d>(&mut self, index: &Index, reader: &mut Reader<'d>) -> Progress {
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
        let rows = match self.direction {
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
        self.read += rows.len();
        let direction = self.direction;
        let mut found = rows.filter(|row| self.is_at(*row, index, reader));
        // Rows can be read only forward, so going backward it is the last of the step that counts.
        let found = match direction {
            Direction::Forward => found.next(),
            Direction::Backward => found.max(),
        };
        found.map_or(Progress::Working, Progress::Found)
    }

    fn is_at<'d>(&mut self, row: usize, index: &Index, reader: &mut Reader<'d>) -> bool {
        let passes = |filter: Filter| {
            filter == Filter::Everything
                || index.shape(row).is_some_and(|shape| filter.passes(shape))
        };
        match (&self.wanted, reader.read(index, row)) {
            (Wanted::Text(needle, filter, detail), Some(event)) if passes(*filter) => {
                self.page.clear(None);
                fields::write(&event, row, index, reader, *detail, &mut self.page);
                let line = self.page.find(needle, 0..usize::MAX, Direction::Forward);
                self.matched_line = line.or(self.matched_line);
                line.is_some()
            }
            (Wanted::Address(address), Some(Event::Command(command))) => {
                let offset = reader
                    .walker
                    .memory()
                    .masked(*address)
                    .wrapping_sub(command.address);
                offset < command.bytes.len() as u64
            }
            (Wanted::Layout(id, filter), Some(Event::Command(command))) => {
                command.layout.is_some_and(|layout| layout.id == *id) && passes(*filter)
            }
            (Wanted::Blamed, Some(Event::Command(command))) => reader.blame(&command).is_some(),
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
