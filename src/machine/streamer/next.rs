//! From one command to the next.

use std::borrow::Cow;

use super::fetch::Fetched;
use super::step::{Running, Step};
use crate::capture::{Space, Start};
use crate::fault::{Fault, FaultKind, Place};
use crate::hw::names::BATCH_END;
use crate::hw::registers::PREDICATE_RESULT;
use crate::hw::streamer::{Operand, Operation};
use crate::hw::{Meaning, Pointer};
use crate::machine::event::{Command, Event};
use crate::machine::flow::{Flow, Problem};
use crate::machine::memory::Depth;
use crate::machine::settings::Site;
use crate::machine::value::{Known, Source, Unknown, both_hold};
use crate::spec::{dword, implied_length};

/// Commands in one submission, beyond one for each dword of the file. Only loops and calls that multiply can get there.
const MAX_COMMANDS: u64 = 1 << 24;
/// The same for the dwords that it stores, each of which is remembered.
const MAX_STORES: u64 = 1 << 22;
/// Either limit once a submission has reached one, so that a trace which repeats it still ends soon.
const LIMIT_AFTER_RUNAWAY: u64 = 1 << 16;
/// Zero dwords in a row, 1 MiB, after which a batch is taken to have no end.
const MAX_ZERO_RUN: u32 = 1 << 18;
/// After this many in a row, what is being read is not a batch.
const MAX_UNKNOWN_RUN: u32 = 32;

impl<'d> Step<'_, 'd> {
    /// The next event of the running submission.
    #[inline]
    pub fn next_event(&mut self) -> Option<Event<'d>> {
        self.effects.clear();
        if let Some(problem) = self.streamer.pending.take() {
            return self.report(*problem);
        }
        if let Start::Buffer { end, .. } = self.streamer.submission.as_ref()?.start
            && let Some(remark) = self.skip_padding(end)
        {
            return Some(Event::Comment(remark));
        }
        let (space, address) = self.streamer.flow.position()?;
        (self.streamer.time, self.streamer.work_time) = (self.streamer.time.next(), None);
        self.memory.set_time(self.streamer.moment());
        match self.header(space, address) {
            Ok(header) => self.command(space, address, header).map(Event::Command),
            Err(problem) => self.report(problem),
        }
    }

    #[cold]
    fn report(
        &self,
        Problem {
            kind,
            address,
            message,
        }: Problem,
    ) -> Option<Event<'d>> {
        let submission = self.streamer.submission.as_ref()?;
        if !submission.is_executed() {
            return Some(Event::Comment(message));
        }
        Some(Event::Fault(Fault {
            kind,
            place: Place::Address(address),
            submission: Some(submission.number),
            message,
        }))
    }

    /// The first dword of the command at `address`, unless the walk cannot go on there.
    #[inline]
    fn header(&mut self, space: Space, address: u64) -> Result<u32, Problem> {
        let tally = &self.streamer.tally;
        if tally.commands.max(tally.stores) >= LIMIT_AFTER_RUNAWAY {
            self.check_limits(address)?;
        }
        if self
            .memory
            .at_hand(space, address, Depth::Stores)
            .is_empty()
        {
            self.meet_generated_commands(space, address)?;
        }
        let Fetched { bytes, .. } = self.peek(4);
        if bytes.len() < 4 {
            return Err(self.run_out(space, address, 4));
        }
        let header = dword(&bytes, 0);
        let Self { streamer, .. } = self;
        streamer.tally.zero_run = if header == 0 {
            streamer.tally.zero_run + 1
        } else {
            0
        };
        if streamer.tally.zero_run > MAX_ZERO_RUN && streamer.flow.depth() > 0 {
            return Err(self.endless_zeros(address));
        }
        Ok(header)
    }

    #[inline]
    fn command(&mut self, space: Space, address: u64, header: u32) -> Option<Command<'d>> {
        let (definitions, class) = (self.decoder.definitions(), self.streamer.class);
        let layout = definitions.instruction(header, class);
        let dwords = match layout {
            Some(layout) => layout.instruction_length(header),
            None => implied_length(header, class, definitions.generation()).unwrap_or(1),
        };
        let length = 4 * dwords as usize;
        let Fetched { bytes, source } = self.peek(length);
        let submission = self.streamer.submission.as_ref()?;
        let mut command = Command {
            submission: submission.number,
            engine: submission.engine,
            space,
            address,
            bytes,
            layout,
            depth: self.streamer.flow.depth(),
            draws_before: self.streamer.draws,
            draw_kind: None,
            jump: None,
            executes: Ok(true),
            generated_by: source.draw(),
            zero_run: self.streamer.tally.zero_run,
        };
        let is_executed = submission.is_executed();
        self.streamer.tally.commands += 1;
        self.streamer.tally.decisions += u64::from(source != Source::Capture);
        let result = if command.bytes.len() < length && !self.is_abridged(&command, length) {
            Err(self.cut_command(&mut command, header, dwords))
        } else {
            self.advance(length);
            self.carry_out(&mut command, is_executed)
        };
        if let Err(problem) = result {
            self.streamer.pending = Some(Box::new(problem));
        }
        Some(command)
    }

    /// A decoder's text leaves out the dwords behind a command's last field, and the capture says so once.
    #[cold]
    fn is_abridged(&mut self, command: &Command<'_>, length: usize) -> bool {
        self.decoder.capture.is_transcript()
            && self
                .memory
                .holds(command.space, command.address + length as u64)
    }

    #[inline]
    fn carry_out(&mut self, command: &mut Command<'d>, is_executed: bool) -> Result<(), Problem> {
        self.streamer
            .flow
            .skipped_until
            .take_if(|end| *end <= command.address);
        match self.streamer.flow.skipped_until {
            Some(_) => command.executes = Ok(false),
            None => self.act_on(command, is_executed)?,
        }
        match command.layout {
            Some(layout) => {
                self.pass_on(command, self.decoder.hardware.meaning(layout), is_executed)
            }
            None => return self.unknown_command(command, is_executed),
        }
        Ok(())
    }

    /// Decides whether `command` runs, and does what it tells the command streamer.
    #[inline]
    fn act_on(&mut self, command: &mut Command<'d>, is_executed: bool) -> Result<(), Problem> {
        let operation =
            Operation::decode(&command.bytes, self.decoder.generation(), command.engine);
        if !matches!(self.streamer.skipping, Ok(false)) || !self.streamer.flow.doubts.is_empty() {
            command.executes = self.condition(command, operation.as_ref());
        }
        let Some(operation) = operation else {
            return Ok(());
        };
        let running = Running {
            site: Site::of(command),
            doubt: command.executes.clone().err(),
        };
        match operation {
            _ if !is_executed => self.list(operation, &running),
            Operation::Jump(request) => {
                let (jump, result) = self.jump(request, command.address, &mut command.executes);
                command.jump = Some(jump);
                return result;
            }
            Operation::End { is_predicated } => {
                self.end(is_predicated, command.address, &mut command.executes)
            }
            _ if command.is_skipped() => {}
            _ => self.operate(operation, &running),
        }
        Ok(())
    }

    /// Whether `command` runs, as far as the commands before it decide that.
    #[cold]
    fn condition(
        &mut self,
        command: &Command<'_>,
        operation: Option<&Operation<'_>>,
    ) -> Known<bool> {
        let here = Operand {
            space: command.space,
            address: command.address,
        };
        let doubts = &mut self.streamer.flow.doubts;
        doubts.retain(|doubt| doubt.target != Some(here));
        // Jumps and ends have a flag of their own for this predicate, and nothing else could turn it off again.
        let is_exempt = matches!(
            operation,
            Some(Operation::Jump(_) | Operation::End { .. } | Operation::SetPredicate(_))
        );
        let is_skipped = if is_exempt {
            Ok(false)
        } else {
            self.streamer.skipping.clone()
        };
        match (is_skipped, doubts.first()) {
            (Ok(true), _) => Ok(false),
            (_, Some(doubt)) => Err(Unknown::Conditional(doubt.command)),
            (is_skipped, None) => is_skipped.map(|_| true),
        }
    }

    /// Takes note of a command that is meant for the pipelines behind the command streamer.
    #[inline]
    fn pass_on(&mut self, command: &mut Command<'d>, meaning: &Meaning, is_executed: bool) {
        self.streamer.tally.unknown_run = 0;
        if !command.is_skipped() {
            meaning.update(&command.bytes, &mut self.streamer.pipeline);
            if meaning.loads_units {
                self.load_units(meaning, &command.bytes);
            }
        }
        if !is_executed || !meaning.is_work(&command.bytes, &self.streamer.pipeline) {
            return;
        }
        self.streamer.work_time = Some(self.streamer.time);
        self.memory.set_time(self.streamer.moment());
        if let Some(work) = &meaning.work {
            command.draw_kind = Some(work.kind(&command.bytes));
            self.streamer.draws += 1;
            if work.is_predicated(&command.bytes) && !command.is_skipped() {
                command.executes = both_hold(command.executes.clone(), self.flag(PREDICATE_RESULT));
            }
        }
    }

    /// Gen4 and Gen5 read each unit's state from memory when the command that points to it runs.
    #[cold]
    fn load_units(&mut self, meaning: &Meaning, bytes: &[u8]) {
        let (hardware, pipeline) = (&self.decoder.hardware, &mut self.streamer.pipeline);
        meaning.pointers(bytes, &mut |pointer| {
            let Pointer::Structs(unit) = pointer else {
                return;
            };
            let layout = hardware.layout(unit.layout);
            if let Some(state) = self.memory.read_exact(
                Space::Ppgtt,
                pipeline.address(unit.at),
                layout.byte_length(),
            ) {
                hardware.meaning(layout).update(&state, pipeline);
            }
        });
    }

    #[cold]
    fn check_limits(&mut self, address: u64) -> Result<(), Problem> {
        let streamer = &mut *self.streamer;
        let in_file = streamer.submission.map_or(0, |submission| {
            self.decoder.capture.bytes_before(&submission) / 4
        });
        let limit = |usual: u64| {
            in_file
                + if streamer.has_run_away {
                    LIMIT_AFTER_RUNAWAY
                } else {
                    usual
                }
        };
        let reached = match streamer.tally {
            tally if tally.commands >= limit(MAX_COMMANDS) => {
                format!("{} commands", tally.commands)
            }
            tally if tally.stores >= limit(MAX_STORES) => format!("{} stored dwords", tally.stores),
            _ => return Ok(()),
        };
        (streamer.flow, streamer.has_run_away) = (Flow::default(), true);
        let message = format!("gave up on this submission at the limit of {reached}");
        Err(Problem::new(FaultKind::Limit, address, message))
    }

    #[cold]
    fn endless_zeros(&mut self, address: u64) -> Problem {
        self.streamer.tally.zero_run = 0;
        self.streamer.flow.leave();
        let message = format!(
            "the batch has no {BATCH_END}: stopped after the limit of {MAX_ZERO_RUN} zero dwords in a row"
        );
        Problem::new(FaultKind::UnendedBatch, address, message)
    }

    /// Cuts `command` to the whole dwords that memory holds, which are at least its header.
    #[cold]
    fn cut_command(&mut self, command: &mut Command<'d>, header: u32, wanted: u32) -> Problem {
        let rest = command
            .bytes
            .get(4..command.bytes.len() & !3)
            .unwrap_or_default();
        command.bytes = Cow::Owned([&header.to_le_bytes(), rest].concat());
        if let Some(problem) =
            self.unknown_bytes(command.space, command.address, 4 * wanted as usize)
        {
            return problem;
        }
        let name = command.name().unwrap_or("an unknown command");
        let holder = if command.depth == 0 {
            "ring"
        } else {
            "batch's memory"
        };
        self.streamer.flow.leave();
        let held = command.bytes.len() / 4;
        let message = format!("{name} is {wanted} dwords long, but the {holder} ends after {held}");
        Problem::new(FaultKind::UnendedBatch, command.address, message)
    }

    #[cold]
    fn run_out(&mut self, space: Space, address: u64, length: usize) -> Problem {
        let is_partial = self.decoder.capture.is_partial();
        self.unknown_bytes(space, address, length)
            .unwrap_or_else(|| self.streamer.flow.run_out(address, is_partial))
    }

    #[cold]
    fn unknown_command(&mut self, command: &Command<'_>, is_executed: bool) -> Result<(), Problem> {
        let mut message = format!("unknown instruction {:08x}", command.header());
        let streamer = &mut *self.streamer;
        streamer.tally.unknown_run += 1;
        if streamer.tally.unknown_run == MAX_UNKNOWN_RUN {
            streamer.tally.unknown_run = 0;
            streamer.flow.leave();
            message += &format!(
                "; with {MAX_UNKNOWN_RUN} in a row this is no batch, so the rest of it is skipped"
            );
        } else if !is_executed {
            // A listing shows that a command is unknown, and needs a remark only where that ends it.
            return Ok(());
        }
        Err(Problem::new(
            FaultKind::UnknownCommand,
            command.address,
            message,
        ))
    }
}
