//! Reading any row, by walking to it from a checkpoint.

use super::blame::Blamed;
use super::index::Index;
use crate::machine::{Command, Cursor, Decoder, Event, Walker};
use crate::model::Referent;
use crate::model::draw::Draw;

/// The place before a row.
pub(super) struct Checkpoint {
    pub row: usize,
    cursor: Cursor,
}

/// A walker and the state in force, both just after the latest row read.
pub(super) struct Reader<'d> {
    pub walker: Walker<'d>,
    /// If the latest row is one.
    pub draw: Option<Draw<'d>>,
    /// What a hang dump blames.
    pub blamed: Vec<Blamed>,
    next_row: usize,
    /// A screen asks for the selected row several times over.
    latest: Option<Event<'d>>,
}

impl<'d> Reader<'d> {
    pub fn new(decoder: &'d Decoder) -> Self {
        Self {
            walker: decoder.events(),
            draw: None,
            blamed: Vec::new(),
            next_row: 0,
            latest: None,
        }
    }

    pub fn save(&self) -> Checkpoint {
        Checkpoint {
            row: self.next_row,
            cursor: self.walker.save(),
        }
    }

    /// `None` if `row` is not indexed yet.
    pub fn read(&mut self, index: &Index, row: usize) -> Option<Event<'d>> {
        let checkpoint = index.checkpoint(row)?;
        if !(checkpoint.row..=row + 1).contains(&self.next_row) {
            self.walker.resume(checkpoint.cursor.clone());
            self.next_row = checkpoint.row;
        }
        if let Some(skipped) = row.checked_sub(self.next_row) {
            self.latest = self.nth(skipped);
        }
        self.latest.clone()
    }

    pub fn blame(&self, command: &Command<'_>) -> Option<&Blamed> {
        self.blamed.iter().find(|blamed| blamed.is(command))
    }

    /// What `command`, the latest row, points to.
    pub fn referents(&mut self, command: &Command<'d>) -> Vec<Referent<'d>> {
        let mut referents = Vec::new();
        self.walker.referents(command, &mut referents);
        referents
    }
}

impl<'d> Iterator for Reader<'d> {
    type Item = Event<'d>;

    #[inline]
    fn next(&mut self) -> Option<Event<'d>> {
        let event = self.walker.next()?;
        self.draw = match &event {
            Event::Command(command) => self.walker.draw(command),
            _ => None,
        };
        self.next_row += 1;
        Some(event)
    }
}
