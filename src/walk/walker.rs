//! The walk: a cursor with memory to read, and what the latest command points to.

use super::Decoder;
use super::cursor::{Cursor, Stretch};
use super::event::{Command, Event};
use super::follow::Follower;
use super::kernel::RecentKernels;
use super::referent::Referent;
use super::state::State;
use crate::capture::{Entry, Stop, Submission};
use crate::memory::{Memory, Stores};
use crate::text::printable;

/// An iterator over a capture's [`Event`]s, from [`Decoder::events`].
pub struct Walker<'d> {
    decoder: &'d Decoder,
    cursor: Cursor,
    memory: Memory<'d>,
    kernels: RecentKernels,
    /// The state at the next draw, and the stretch that it was worked out for.
    ahead: Option<(Stretch, State)>,
}

impl<'d> Walker<'d> {
    pub(super) fn new(decoder: &'d Decoder) -> Self {
        Self {
            decoder,
            cursor: Cursor::default(),
            memory: Memory::new(&decoder.capture),
            kernels: RecentKernels::default(),
            ahead: None,
        }
    }

    pub(crate) fn decoder(&self) -> &'d Decoder {
        self.decoder
    }

    /// The place after the latest event.
    pub(crate) fn save(&self) -> Cursor {
        let mut cursor = self.cursor.clone();
        cursor.stores = self.memory.stores.clone();
        cursor
    }

    /// Goes on from a place that any walker of the same decoder saved.
    pub(crate) fn resume(&mut self, cursor: Cursor) {
        if let Some(submission) = cursor.submission() {
            self.memory.enter(submission.view, cursor.stores.clone());
        }
        self.cursor = cursor;
    }

    /// The submission that the latest event lies in.
    pub(crate) fn submission(&self) -> Option<&Submission> {
        self.cursor.submission()
    }

    /// How many draws have been yielded.
    pub(crate) fn draws(&self) -> u64 {
        self.cursor.draws()
    }

    /// The running context's state after the latest command.
    pub(crate) fn state(&self) -> &State {
        &self.cursor.state
    }

    /// Memory as it is after the latest command.
    pub(crate) fn memory(&mut self) -> &mut Memory<'d> {
        &mut self.memory
    }

    /// Whether a hang dump's ACTHD lies in `command`, the latest one.
    #[inline]
    pub(crate) fn is_at_acthd(&self, command: &Command<'_>) -> bool {
        self.submission()
            .and_then(|submission| submission.stop)
            .is_some_and(|stop| {
                matches!(stop, Stop::Ring(_)) == (command.depth == 0)
                    && stop.address().wrapping_sub(command.address) < command.bytes.len() as u64
            })
    }

    /// Appends what `command`, the latest one, points to. Counts come from the state in force at the next draw.
    pub(crate) fn referents(&mut self, command: &Command<'d>, found: &mut Vec<Referent<'d>>) {
        let Some(binding) = command
            .layout
            .map(|layout| &self.decoder.bindings[layout.id])
        else {
            return;
        };
        if binding.looks_ahead() && command.draw_kind.is_none() {
            let at_draw = self.state_at_next_draw();
            self.follow(command, Some(&at_draw), found);
        } else {
            self.follow(command, None, found);
        }
    }

    /// Appends what an earlier command of this context points to now: at a draw, that is what the draw uses.
    pub(crate) fn referents_now(&mut self, command: &Command<'d>, found: &mut Vec<Referent<'d>>) {
        self.follow(command, None, found);
    }

    fn follow(
        &mut self,
        command: &Command<'d>,
        at_draw: Option<&State>,
        found: &mut Vec<Referent<'d>>,
    ) {
        let (decoder, state) = (self.decoder, &self.cursor.state);
        if let Some(layout) = command.layout {
            let at_draw = at_draw.unwrap_or(state);
            let mut follower = Follower {
                decoder,
                memory: &mut self.memory,
                kernels: &mut self.kernels,
                state,
                at_draw,
                found,
            };
            decoder.bindings[layout.id].follow(command, &mut follower);
        }
    }

    /// Drivers set a pointer before the command that says how much lies behind it.
    fn state_at_next_draw(&mut self) -> State {
        let stretch = self.cursor.stretch();
        if let Some((_, state)) = self.ahead.filter(|(known, _)| *known == stretch) {
            return state;
        }
        let here = self.save();
        while self.cursor.stretch() == stretch
            && !self.cursor.ends_window()
            && self.step().is_some()
        {}
        let state = self.cursor.state;
        self.resume(here);
        self.ahead = Some((stretch, state));
        state
    }

    #[inline]
    fn step(&mut self) -> Option<Event<'d>> {
        self.cursor.step(self.decoder, &mut self.memory)
    }

    /// The next of what the file lists between commands.
    #[cold]
    fn next_entry(&mut self) -> Option<Event<'d>> {
        let entry = self.decoder.capture.entry(self.cursor.next_entry)?;
        self.cursor.next_entry += 1;
        Some(match entry {
            Entry::Submission(submission) => {
                self.cursor.begin(*submission);
                self.memory.enter(submission.view, Stores::default());
                Event::Submission(*submission)
            }
            Entry::Comment(range) => Event::Comment(printable(
                self.decoder.capture.bytes()[range].trim_ascii_end(),
            )),
            Entry::Fault(fault) => Event::Fault(*fault),
        })
    }
}

impl<'d> Iterator for Walker<'d> {
    type Item = Event<'d>;

    #[inline]
    fn next(&mut self) -> Option<Event<'d>> {
        // Returning the event as it is saves copying it, which showed in the profile.
        if self.cursor.is_executing() {
            self.step()
        } else {
            self.step().or_else(|| self.next_entry())
        }
    }
}

impl std::fmt::Debug for Walker<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Walker")
            .field("submission", &self.submission())
            .field("draws", &self.draws())
            .finish_non_exhaustive()
    }
}
