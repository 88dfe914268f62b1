//! The walk itself, and the cursor that lets it be saved and resumed.

use std::borrow::Cow;

use rpds::HashTrieMapSync;

use super::Decoder;
use super::event::{Command, Event};
use super::flow::{Flow, Problem};
use super::follow::Follower;
use super::kernel::RecentKernels;
use super::listing;
use super::referent::Referent;
use super::state::State;
use crate::capture::{Entry, Start, Stop, Submission};
use crate::fault::{Fault, FaultKind, Place};
use crate::memory::{Memory, Stores};
use crate::spec::implied_length;
use crate::text::printable;

/// Commands in one submission, beyond one for each dword of the file. Only calls that multiply can get there.
const MAX_COMMANDS: u64 = 1 << 24;
/// The same once a submission has reached that, so that a trace which repeats it still ends soon.
const MAX_COMMANDS_AFTER_RUNAWAY: u64 = 1 << 16;
/// Zero dwords in a row, 1 MiB, after which a batch is taken to have no end.
const MAX_ZERO_RUN: u32 = 1 << 18;
/// After this many in a row, what is being read is not a batch.
const MAX_UNKNOWN_RUN: u32 = 32;
/// A look-ahead stops where the count of commands is a multiple of this, so that its result does not depend on where it began.
const LOOK_AHEAD_WINDOW: u64 = 1 << 14;

/// A place in a walk. It is small, and cloning it copies nothing that grows.
#[derive(Clone, Default)]
pub(crate) struct Cursor {
    next_entry: usize,
    submission: Option<Submission>,
    flow: Flow,
    state: State,
    other_contexts: HashTrieMapSync<u64, State>,
    /// Held by [`Memory`] while a walker runs.
    stores: Stores,
    /// Found at the latest command, and yielded next.
    pending: Option<Box<Problem>>,
    draws: u64,
    /// In this submission.
    commands: u64,
    unknown_run: u32,
    zero_run: u32,
    has_run_away: bool,
}

impl Cursor {
    /// How many draws lie before this place.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// The submission that this place is in.
    pub fn submission(&self) -> Option<&Submission> {
        self.submission.as_ref()
    }

    /// Whether an engine is known to have more to run in this submission.
    #[inline]
    fn is_executing(&self) -> bool {
        self.flow.position().is_some()
            && self
                .submission
                .as_ref()
                .is_some_and(Submission::is_executed)
    }

    /// Changes at each draw, submission and window.
    fn stretch(&self) -> (usize, u64, u64) {
        (
            self.next_entry,
            self.draws,
            self.commands.div_ceil(LOOK_AHEAD_WINDOW),
        )
    }
}

/// An iterator over a capture's [`Event`]s, from [`Decoder::events`].
pub struct Walker<'d> {
    decoder: &'d Decoder,
    cursor: Cursor,
    memory: Memory<'d>,
    kernels: RecentKernels,
    /// The state at the next draw, and the stretch that it was worked out for.
    ahead: Option<((usize, u64, u64), State)>,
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
        Cursor {
            stores: self.memory.stores.clone(),
            ..self.cursor.clone()
        }
    }

    /// Goes on from a place that any walker of the same decoder saved.
    pub(crate) fn resume(&mut self, cursor: Cursor) {
        if let Some(submission) = &cursor.submission {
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
        self.cursor.draws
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
            && !self.cursor.commands.is_multiple_of(LOOK_AHEAD_WINDOW)
            && self.step().is_some()
        {}
        let state = self.cursor.state;
        self.resume(here);
        self.ahead = Some((stretch, state));
        state
    }

    /// The next event of the running submission.
    #[inline(never)]
    fn step(&mut self) -> Option<Event<'d>> {
        let Self {
            decoder,
            cursor,
            memory,
            ..
        } = self;
        let submission = cursor.submission.as_ref()?;
        let (number, engine, is_executed) = (
            submission.number,
            submission.engine,
            submission.is_executed(),
        );
        let fault = |Problem {
                         kind,
                         address,
                         message,
                     }| {
            if !is_executed {
                return Some(Event::Comment(message));
            }
            Some(Event::Fault(Fault {
                kind,
                place: Place::Address(address),
                submission: Some(number),
                message,
            }))
        };
        if let Some(problem) = cursor.pending.take() {
            return fault(*problem);
        }
        if let Start::Buffer { end, .. } = submission.start
            && let Some(remark) = listing::skip_padding(&mut cursor.flow, memory, end)
        {
            return Some(Event::Comment(remark));
        }
        let (space, address) = cursor.flow.position()?;
        if cursor.commands >= MAX_COMMANDS_AFTER_RUNAWAY
            && cursor.commands >= cursor.command_limit(decoder)
        {
            (cursor.flow, cursor.has_run_away) = (Flow::default(), true);
            let message = format!(
                "gave up on this submission at the limit of {} commands",
                cursor.commands
            );
            return fault(Problem {
                kind: FaultKind::Limit,
                address,
                message,
            });
        }
        let Some(header) = memory.dword(space, address) else {
            return fault(cursor.flow.run_out(address, decoder.capture.is_partial()));
        };

        cursor.zero_run = if header == 0 { cursor.zero_run + 1 } else { 0 };
        if cursor.zero_run > MAX_ZERO_RUN && cursor.flow.depth() > 0 {
            return fault(cursor.endless_zeros(address));
        }

        let generation = decoder.generation();
        let layout = decoder.definitions.instruction(header, engine.class());
        let dwords = match layout {
            Some(layout) => layout.instruction_length(header),
            None => implied_length(header, engine.class(), generation).unwrap_or(1),
        };
        let (depth, draws_before) = (cursor.flow.depth(), cursor.draws);
        let mut bytes = cursor.flow.take(memory, dwords as usize * 4);
        cursor.commands += 1;

        let (mut jump, mut problem, mut draw_kind) = (None, None, None);
        if bytes.len() < dwords as usize * 4 {
            bytes = whole_dwords(bytes, header);
            problem = Some(cursor.cut_command(
                address,
                layout.map(|layout| &*layout.name),
                bytes.len() / 4,
                dwords,
            ));
        } else {
            if is_executed {
                (jump, problem) = cursor.flow.steer(address, &bytes, generation, memory);
            } else {
                cursor.flow.stay(&bytes, generation, memory);
            }
            if let Some(layout) = layout {
                let binding = &decoder.bindings[layout.id];
                binding.track(&bytes, engine, &mut cursor.state, memory);
                draw_kind = binding.draw_kind(&bytes).filter(|_| is_executed);
                cursor.draws += u64::from(draw_kind.is_some());
                cursor.unknown_run = 0;
            } else if problem.is_none() {
                // A listing shows that a command is unknown, and needs a remark only where that ends it.
                problem = Some(cursor.unknown_command(address, header))
                    .filter(|_| is_executed || cursor.unknown_run == 0);
            }
        }
        cursor.pending = problem.map(Box::new);
        Some(Event::Command(Command {
            submission: number,
            engine,
            space,
            address,
            bytes,
            layout,
            depth,
            draws_before,
            draw_kind,
            jump,
        }))
    }

    /// The next of what the file lists between commands.
    #[cold]
    fn next_entry(&mut self) -> Option<Event<'d>> {
        let entry = self.decoder.capture.entry(self.cursor.next_entry)?;
        self.cursor.next_entry += 1;
        Some(match entry {
            Entry::Submission(submission) => {
                self.begin(*submission);
                Event::Submission(*submission)
            }
            Entry::Comment(range) => Event::Comment(printable(
                self.decoder.capture.bytes()[range].trim_ascii_end(),
            )),
            Entry::Fault(fault) => Event::Fault(*fault),
        })
    }

    fn begin(&mut self, submission: Submission) {
        let cursor = &mut self.cursor;
        if let Some(previous) = cursor
            .submission
            .filter(|previous| previous.context != submission.context)
        {
            cursor
                .other_contexts
                .insert_mut(previous.context, cursor.state);
            cursor.state = cursor
                .other_contexts
                .get(&submission.context)
                .copied()
                .unwrap_or_default();
        }
        (cursor.submission, cursor.flow) = (Some(submission), Flow::new(submission.start));
        (cursor.commands, cursor.unknown_run, cursor.zero_run) = (0, 0, 0);
        self.memory.enter(submission.view, Stores::default());
    }
}

impl Cursor {
    fn command_limit(&self, decoder: &Decoder) -> u64 {
        let spare = if self.has_run_away {
            MAX_COMMANDS_AFTER_RUNAWAY
        } else {
            MAX_COMMANDS
        };
        spare + decoder.capture.bytes().len() as u64 / 4
    }

    #[cold]
    fn endless_zeros(&mut self, address: u64) -> Problem {
        self.zero_run = 0;
        self.flow.leave();
        Problem {
            kind: FaultKind::UnendedBatch,
            address,
            message: format!(
                "the batch has no MI_BATCH_BUFFER_END: stopped after the limit of {MAX_ZERO_RUN} zero dwords in a row"
            ),
        }
    }

    #[cold]
    fn cut_command(
        &mut self,
        address: u64,
        name: Option<&str>,
        held: usize,
        wanted: u32,
    ) -> Problem {
        let (name, holder) = (
            name.unwrap_or("an unknown command"),
            if self.flow.depth() == 0 {
                "ring"
            } else {
                "batch's memory"
            },
        );
        self.flow.leave();
        let message = format!("{name} is {wanted} dwords long, but the {holder} ends after {held}");
        Problem {
            kind: FaultKind::UnendedBatch,
            address,
            message,
        }
    }

    #[cold]
    fn unknown_command(&mut self, address: u64, header: u32) -> Problem {
        let mut message = format!("unknown instruction {header:08x}");
        self.unknown_run += 1;
        if self.unknown_run == MAX_UNKNOWN_RUN {
            self.unknown_run = 0;
            self.flow.leave();
            message += &format!(
                "; with {MAX_UNKNOWN_RUN} in a row this is no batch, so the rest of it is skipped"
            );
        }
        Problem {
            kind: FaultKind::UnknownCommand,
            address,
            message,
        }
    }
}

/// The whole dwords of a cut command, which has at least its header.
fn whole_dwords(bytes: Cow<'_, [u8]>, header: u32) -> Cow<'_, [u8]> {
    let rest = bytes.get(4..bytes.len() & !3).unwrap_or_default();
    [&header.to_le_bytes(), rest].concat().into()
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
            .field("submission", &self.cursor.submission)
            .field("draws", &self.cursor.draws)
            .finish_non_exhaustive()
    }
}
