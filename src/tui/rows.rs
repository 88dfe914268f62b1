//! The capture as numbered rows, with all that has been found out about them so far.

use super::blame::Blamed;
use super::findings::{Findings, Note};
use super::frames::Frames;
use super::index::{Checkpoint, Direction, Index, Kind};
use crate::machine::{Command, Decoder, Event, Walker};
use crate::model::Referent;

pub(super) struct Rows<'d> {
    pub index: Index,
    /// It stands just after the latest row that was read.
    pub walker: Walker<'d>,
    /// `None` until the check has ended.
    pub findings: Option<Findings>,
    /// `None` until the passes have been found.
    pub frames: Option<Frames>,
    /// What a hang dump blames.
    pub blamed: Vec<Blamed>,
    next_row: usize,
    /// A screen asks for the selected row several times over.
    latest: Option<Event<'d>>,
}

impl<'d> Rows<'d> {
    pub fn new(decoder: &'d Decoder) -> Self {
        Self {
            index: Index::default(),
            walker: decoder.events(),
            findings: None,
            frames: None,
            blamed: Blamed::all(decoder),
            next_row: 0,
            latest: None,
        }
    }

    pub fn decoder(&self) -> &'d Decoder {
        self.walker.decoder()
    }

    /// `None` if `row` is not indexed yet.
    pub fn read(&mut self, row: usize) -> Option<Event<'d>> {
        let checkpoint = self.index.checkpoint(row)?;
        if !(checkpoint.row..=row + 1).contains(&self.next_row) {
            self.walker.resume(checkpoint.cursor.clone());
            self.next_row = checkpoint.row;
        }
        if let Some(skipped) = row.checked_sub(self.next_row) {
            (self.latest, self.next_row) = (self.walker.nth(skipped), row + 1);
        }
        self.latest.clone()
    }

    pub fn command(&mut self, row: usize) -> Option<Command<'d>> {
        match self.read(row)? {
            Event::Command(command) => Some(command),
            _ => None,
        }
    }

    /// What another thread needs in order to walk to `row`.
    pub fn bookmark(&self, row: usize) -> Option<Bookmark> {
        let checkpoint = self.index.checkpoint(row)?.clone();
        Some(Bookmark { checkpoint, row })
    }

    pub fn blame(&self, command: &Command<'_>) -> Option<&Blamed> {
        self.blamed.iter().find(|blamed| blamed.is(command))
    }

    pub fn notes(&self, row: usize) -> &[Note] {
        let findings = self.findings.as_ref();
        findings.map_or(&[], |findings| findings.at(row))
    }

    /// What `command`, the latest row, points to.
    pub fn referents(&mut self, command: &Command<'d>) -> Vec<Referent<'d>> {
        let mut referents = Vec::new();
        self.walker.referents(command, &mut referents);
        referents
    }

    /// The row of the draw that `row` leads up to or, past a submission's last draw, of that one.
    /// A hung command waits for what came before it.
    pub fn draw_for(&mut self, row: usize) -> Option<usize> {
        let command = self.command(row);
        let has_hung = command.is_some_and(|command| self.blame(&command).is_some());
        let index = &self.index;
        let submission = index.children(index.ancestors(row).last().unwrap_or(row));
        let find = |rows, direction| index.find(rows, direction, |shape| shape.kind == Kind::Draw);
        let next = find(row..submission.end, Direction::Forward);
        let latest = find(submission.start..row + 1, Direction::Backward);
        if has_hung {
            latest.or(next)
        } else {
            next.or(latest)
        }
    }

    /// The same, except that a clear or resolve of the depth buffer stands for itself.
    pub fn work_for(&mut self, row: usize) -> Option<usize> {
        match self.index.shape(row)?.kind {
            Kind::DepthOperation => Some(row),
            _ => self.draw_for(row),
        }
    }
}

pub(super) struct Bookmark {
    checkpoint: Checkpoint,
    row: usize,
}

impl Bookmark {
    /// A new walker, and the command of the row, which is its latest.
    pub fn open(self, decoder: &Decoder) -> Option<(Walker<'_>, Command<'_>)> {
        let mut walker = decoder.events();
        walker.resume(self.checkpoint.cursor);
        match walker.nth(self.row - self.checkpoint.row)? {
            Event::Command(command) => Some((walker, command)),
            _ => None,
        }
    }
}
