//! A place in a walk, and the step from one command to the next.

use std::borrow::Cow;

use rpds::HashTrieMapSync;

use super::event::{Command, Event};
use super::flow::{Flow, Problem};
use super::state::State;
use super::{Decoder, listing};
use crate::capture::{Start, Submission};
use crate::fault::{Fault, FaultKind, Place};
use crate::memory::{Memory, Stores};
use crate::spec::implied_length;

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

/// Changes at each draw, submission and window.
pub(super) type Stretch = (usize, u64, u64);

/// A place in a walk. It is small, and cloning it copies nothing that grows.
#[derive(Clone, Default)]
pub(crate) struct Cursor {
    pub(super) next_entry: usize,
    submission: Option<Submission>,
    flow: Flow,
    pub(super) state: State,
    other_contexts: HashTrieMapSync<u64, State>,
    /// Held by [`Memory`] while a walker runs.
    pub(super) stores: Stores,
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
    pub(super) fn is_executing(&self) -> bool {
        self.flow.position().is_some()
            && self
                .submission
                .as_ref()
                .is_some_and(Submission::is_executed)
    }

    pub(super) fn ends_window(&self) -> bool {
        self.commands.is_multiple_of(LOOK_AHEAD_WINDOW)
    }

    pub(super) fn stretch(&self) -> Stretch {
        (
            self.next_entry,
            self.draws,
            self.commands.div_ceil(LOOK_AHEAD_WINDOW),
        )
    }

    pub(super) fn begin(&mut self, submission: Submission) {
        if let Some(previous) = self
            .submission
            .filter(|previous| previous.context != submission.context)
        {
            self.other_contexts.insert_mut(previous.context, self.state);
            self.state = self
                .other_contexts
                .get(&submission.context)
                .copied()
                .unwrap_or_default();
        }
        self.state.begin_submission();
        (self.submission, self.flow) = (Some(submission), Flow::new(submission.start));
        (self.commands, self.unknown_run, self.zero_run) = (0, 0, 0);
    }

    /// The next event of the running submission.
    #[inline(never)]
    pub(super) fn step<'d>(
        &mut self,
        decoder: &'d Decoder,
        memory: &mut Memory<'d>,
    ) -> Option<Event<'d>> {
        let submission = self.submission.as_ref()?;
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
        if let Some(problem) = self.pending.take() {
            return fault(*problem);
        }
        if let Start::Buffer { end, .. } = submission.start
            && let Some(remark) = listing::skip_padding(&mut self.flow, memory, end)
        {
            return Some(Event::Comment(remark));
        }
        let (space, address) = self.flow.position()?;
        if self.commands >= MAX_COMMANDS_AFTER_RUNAWAY
            && self.commands >= self.command_limit(decoder)
        {
            (self.flow, self.has_run_away) = (Flow::default(), true);
            let message = format!(
                "gave up on this submission at the limit of {} commands",
                self.commands
            );
            return fault(Problem {
                kind: FaultKind::Limit,
                address,
                message,
            });
        }
        let Some(header) = memory.dword(space, address) else {
            return fault(self.flow.run_out(address, decoder.capture.is_partial()));
        };

        self.zero_run = if header == 0 { self.zero_run + 1 } else { 0 };
        if self.zero_run > MAX_ZERO_RUN && self.flow.depth() > 0 {
            return fault(self.endless_zeros(address));
        }

        let generation = decoder.generation();
        let layout = decoder.definitions.instruction(header, engine.class());
        let dwords = match layout {
            Some(layout) => layout.instruction_length(header),
            None => implied_length(header, engine.class(), generation).unwrap_or(1),
        };
        let (depth, draws_before) = (self.flow.depth(), self.draws);
        let mut bytes = self.flow.take(memory, dwords as usize * 4);
        self.commands += 1;

        let (mut jump, mut problem, mut draw_kind) = (None, None, None);
        if bytes.len() < dwords as usize * 4 {
            bytes = whole_dwords(bytes, header);
            problem = Some(self.cut_command(
                address,
                layout.map(|layout| &*layout.name),
                bytes.len() / 4,
                dwords,
            ));
        } else {
            if is_executed {
                (jump, problem) = self.flow.steer(address, &bytes, generation, memory);
            } else {
                self.flow.stay(&bytes, generation, memory);
            }
            if let Some(layout) = layout {
                let binding = &decoder.bindings[layout.id];
                binding.track(&bytes, engine, &mut self.state, memory);
                draw_kind = binding.draw_kind(&bytes).filter(|_| is_executed);
                self.draws += u64::from(draw_kind.is_some());
                self.unknown_run = 0;
            } else if problem.is_none() {
                // A listing shows that a command is unknown, and needs a remark only where that ends it.
                problem = Some(self.unknown_command(address, header))
                    .filter(|_| is_executed || self.unknown_run == 0);
            }
        }
        self.pending = problem.map(Box::new);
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
