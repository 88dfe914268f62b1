//! One submission of the result, while the walk passes over the original's.

use std::io::Write;

use super::copier::Copier;
use super::jumps::Jumps;
use super::opening::Opening;
use super::pages::{Keep, Wanted};
use super::uses::{self, Uses};
use super::{TrimError, Trimmed};
use crate::analysis::Span;
use crate::capture::{PAGE_MASK, PAGE_SIZE, Space, Start, Submission};
use crate::device::{Engine, EngineClass};
use crate::hw::DrawKind;
use crate::hw::encode::Commands;
use crate::hw::registers::SET_PREDICATE_RESULT;
use crate::hw::streamer::{Operand, Operation};
use crate::machine::{Command, Memory, Unknown, Walker};
use crate::model::bindings::Bindings;
use crate::model::state::Detail;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// The commands that ran follow each other in one new batch, with no jumps.
    LaidOut,
    /// The ring starts the original's batches.
    InPlace,
}

pub(super) struct Piece<'d> {
    submission: Submission,
    engine: Engine,
    form: Form,
    /// As it was before the first command.
    memory: Memory<'d>,
    opening: Option<Opening>,
    /// Those of the new batch, or of the ring.
    commands: Commands,
    jumps: Jumps,
    wanted: Wanted,
    bindings: Bindings,
}

impl<'d> Piece<'d> {
    /// `kinds` is the work that the context will do, if this is its first submission.
    pub fn begin(
        walker: &mut Walker<'d>,
        submission: Submission,
        form: Form,
        kinds: Option<&[DrawKind]>,
    ) -> Self {
        let (generation, class) = (walker.decoder().generation(), walker.engine_class());
        let engine = if class == submission.engine.class() {
            submission.engine
        } else {
            Engine::new(class, 0)
        };
        let mut commands = Commands::new(generation, engine);
        if let (Form::InPlace, Start::Batch { space, address }) = (form, submission.start) {
            commands.start_batch(Operand { space, address });
        }
        walker.memory().note_pages();
        let mut wanted = Wanted::default();
        let opening = kinds.map(|kinds| {
            Opening::of(
                walker,
                kinds,
                Commands::new(generation, engine),
                &mut wanted,
            )
        });
        Self {
            submission,
            engine,
            form,
            memory: walker.memory().frozen(),
            opening,
            commands,
            jumps: Jumps::default(),
            wanted,
            bindings: Bindings::default(),
        }
    }

    /// Keeps each page that the walk or a view has read, so that the same views work on the result.
    fn take_noted_pages(&mut self, walker: &mut Walker<'d>) {
        for (space, page) in walker.memory().take_noted_pages() {
            let is_ring = match self.submission.start {
                Start::Ring { base, size, .. } => {
                    space == Space::Ggtt && page.wrapping_sub(base & !PAGE_MASK) < size.into()
                }
                _ => false,
            };
            if !is_ring {
                self.wanted.add(Keep::Contents, space, page..page + 1);
            }
        }
    }

    pub fn add(&mut self, walker: &mut Walker<'d>, command: &Command<'d>, trimmed: &mut Trimmed) {
        let operation = Operation::decode(
            &command.bytes,
            walker.decoder().generation(),
            command.engine,
        );
        trimmed.has_batch |= command.depth > 0;
        // The rest of a dump's ring is the kernel's own, and works on memory that no dump holds.
        if command.depth == 0 && command.jump.is_none() && walker.decoder().capture().is_partial() {
            return;
        }
        match self.form {
            Form::InPlace if command.depth == 0 => self.commands.bytes.extend(&*command.bytes),
            Form::InPlace => {}
            Form::LaidOut => {
                self.lay_out(command, operation);
                if !self.jumps.is_any_open() && is_jumped_over(command, walker) {
                    trimmed.doubtful_command.get_or_insert(command.address);
                }
            }
        }
        for Operand { space, address } in operation.into_iter().flat_map(Operation::operands) {
            let address = walker.memory().masked(address);
            // No store is longer than its command, or than a report of the performance counters.
            self.wanted.add(
                Keep::Contents,
                space,
                address..address + command.bytes.len().max(256) as u64,
            );
        }
        let mut referents = Vec::new();
        walker.referents(command, &mut referents);
        let is_video = self.is_video();
        let mut uses = Uses {
            wanted: &mut self.wanted,
            memory: walker.memory(),
        };
        match command.record().filter(|_| operation.is_none()) {
            Some(record) if is_video => uses.add_video_buffers(record),
            Some(record) => uses.add_command(record, &referents),
            None => {}
        }
        self.add_work(walker, command, trimmed);
        self.take_noted_pages(walker);
    }

    fn is_video(&self) -> bool {
        matches!(
            self.engine.class(),
            EngineClass::Video | EngineClass::VideoEnhance
        )
    }

    fn lay_out(&mut self, command: &Command<'_>, operation: Option<Operation<'_>>) {
        let offset = self.commands.bytes.len();
        self.jumps.arrive(command.address, offset);
        let is_kept = match (operation, command.jump) {
            (Some(Operation::Jump(request)), Some(jump)) => {
                let may_pass_over =
                    request.is_predicated && !command.is_skipped() && jump.target > command.address;
                may_pass_over
                    && !request.is_second_level
                    && !request.is_indirect
                    && self
                        .jumps
                        .add(offset..offset + command.bytes.len(), jump.target)
            }
            (Some(Operation::Jump(_) | Operation::End { .. } | Operation::EndUnless { .. }), _) => {
                false
            }
            _ => command.header() != 0,
        };
        if is_kept {
            self.commands.bytes.extend(&*command.bytes);
        }
    }

    fn add_work(&mut self, walker: &mut Walker<'d>, command: &Command<'d>, trimmed: &mut Trimmed) {
        let Some(mut work) = walker.work(command) else {
            return;
        };
        self.bindings.fill(&mut work);
        uses::add_bindings(&mut work, &self.bindings, &mut self.wanted);
        if let Some(snapshot) = walker.snapshot(command, Detail::default()) {
            let pipeline = *walker.pipeline();
            Uses {
                wanted: &mut self.wanted,
                memory: walker.memory(),
            }
            .add_state(&snapshot, &self.bindings, &pipeline);
        }
        if let Some((number, _)) = command.draw() {
            trimmed.draws = Some(Span {
                first: trimmed.draws.map_or(number, |draws| draws.first),
                last: number,
            });
            if self.bindings.untold.is_any() {
                trimmed.untold_draw.get_or_insert(number);
            }
        }
    }

    pub fn write(
        mut self,
        copier: &mut Copier<'_, 'd, impl Write>,
        trimmed: &mut Trimmed,
    ) -> Result<(), TrimError> {
        let (decoder, Submission { number, view, .. }) = (self.memory.decoder(), self.submission);
        let wanted = std::mem::take(&mut self.wanted);
        let pages = wanted
            .pages(decoder.capture(), &view)
            .ok_or(TrimError::TooMuchMemory(number))?;
        let mut batch = Commands::new(decoder.generation(), self.engine);
        for unknown in copier.copy(&pages, &wanted, view, self.engine, &mut self.memory)? {
            batch.store_timestamp(unknown);
        }
        let opening_bytes = self.opening.as_ref().map_or(0, |opening| {
            opening.commands.bytes.len() + 16 * opening.unknown_registers.len()
        });
        let room =
            (2 * PAGE_SIZE + batch.bytes.len() + opening_bytes + self.commands.bytes.len()) as u64;
        let scratch = copier.free_address(&pages, view, room);
        self.add_opening(&mut batch, scratch);
        let mut ring = Commands::new(decoder.generation(), self.engine);
        let start = scratch + PAGE_SIZE as u64;
        if self.form == Form::LaidOut {
            self.jumps
                .place(&mut self.commands.bytes, start + batch.bytes.len() as u64);
            batch.bytes.append(&mut self.commands.bytes);
        }
        if !batch.bytes.is_empty() {
            batch.end_batch();
            copier.add_own(scratch, &[&[0; PAGE_SIZE], &batch.bytes[..]].concat());
            ring.start_batch(Operand::in_ppgtt(start));
        }
        ring.bytes.append(&mut self.commands.bytes);
        trimmed.submissions += 1;
        copier.submit(&self.submission, self.engine, ring.bytes)
    }

    /// `scratch` is a dword from which to load unknown values.
    fn add_opening(&mut self, batch: &mut Commands, scratch: u64) {
        let Some(mut opening) = self.opening.take() else {
            return;
        };
        // A new submission skips nothing, whatever the register held.
        let skipping = opening
            .skipping
            .filter(|value| self.form == Form::LaidOut || *value == Some(0));
        if !opening.unknown_registers.is_empty() || skipping == Some(None) {
            batch.store_timestamp(Operand::in_ppgtt(scratch));
        }
        for key in opening.unknown_registers {
            batch.load_register_from(key, scratch);
        }
        batch.bytes.append(&mut opening.commands.bytes);
        match skipping {
            Some(Some(value)) => batch.load_register(SET_PREDICATE_RESULT, value),
            Some(None) => batch.load_register_from(SET_PREDICATE_RESULT, scratch),
            None => {}
        }
    }
}

/// Whether a jump or an end, and no predicate of its own, is why the latest command may not run.
fn is_jumped_over(command: &Command<'_>, walker: &Walker<'_>) -> bool {
    let state = walker.state();
    let is_switched_off = state
        .register(SET_PREDICATE_RESULT)
        .known()
        .is_some_and(|value| value & 1 != 0);
    let work = command
        .layout
        .and_then(|layout| state.hardware.meaning(layout).work.as_ref());
    let is_predicated =
        is_switched_off || work.is_some_and(|work| work.is_predicated(&command.bytes));
    match &command.executes {
        _ if command.starts_or_ends_batch() => false,
        Ok(executes) => !executes && !is_predicated,
        Err(cause) => matches!(cause, Unknown::Conditional(_)),
    }
}
