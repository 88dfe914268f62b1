//! What is wrong in a command stream. A false alarm is worse than a missing rule, so doubt means silence or a warning.

mod draws;
mod fields;
mod finding;
mod lengths;
mod operands;
mod pointers;
mod roles;
mod summary;
#[cfg(test)]
mod tests;

pub(crate) use finding::{Finding, Rule, Severity};
pub(crate) use summary::Summary;

use super::{Contexts, Selection};
use crate::capture::Submission;
use crate::device::EngineClass;
use crate::fault::{Fault, FaultKind, Place};
use crate::machine::{Command, Decoder, Event, JumpKind, Walker};
use crate::spec::{Definitions, Layout, Source};
use draws::{Context, DrawRules};
use fields::FieldRules;
use finding::Report;
use lengths::Length;
use operands::Operand;
use pointers::PointerRules;

/// An iterator over the findings in a selected part of a capture, in the order that they come to light.
pub(crate) struct Checker<'d> {
    walker: Walker<'d>,
    selection: &'d Selection,
    /// By layout id.
    commands: Vec<(Length, Vec<Operand>)>,
    fields: FieldRules,
    draws: DrawRules<'d>,
    pointers: PointerRules<'d>,
    contexts: Contexts<Context<'d>>,
    report: Report<'d>,
    /// The latest command is one for a video codec, and has no definition.
    is_at_codec_command: bool,
    /// This submission has run a command that can leave a loop, on results that the capture lacks.
    has_branched: bool,
    checked: u64,
    uncaptured: Vec<Fault>,
}

/// The built-in definitions, where another source is in use. Each source has gaps and
/// mistakes, so what either accepts is accepted.
struct SecondOpinion(Option<Definitions>);

impl SecondOpinion {
    fn on(definitions: &Definitions) -> Self {
        let load = || Definitions::load(definitions.generation(), &[Source::BuiltIn]).ok();
        Self(
            (*definitions.source() != Source::BuiltIn)
                .then(load)
                .flatten(),
        )
    }

    fn of(&self, layout: &Layout) -> Option<&Layout> {
        let definitions = self.0.as_ref()?;
        let by_name = definitions.layout(&layout.name).map(|layout| &**layout);
        by_name.or_else(|| definitions.instruction(layout.header?.opcode, EngineClass::Render))
    }
}

impl<'d> Checker<'d> {
    pub fn new(decoder: &'d Decoder, selection: &'d Selection) -> Self {
        let definitions = decoder.definitions();
        let second = SecondOpinion::on(definitions);
        let bind = |layout| {
            let length = Length::of(layout, second.of(layout), decoder.generation());
            (length, Operand::all_of(layout))
        };
        Self {
            walker: decoder.events(),
            selection,
            commands: definitions.layouts().map(bind).collect(),
            fields: FieldRules::new(second),
            draws: DrawRules::new(decoder),
            pointers: PointerRules::new(decoder),
            contexts: Contexts::default(),
            report: Report::new(selection),
            is_at_codec_command: false,
            has_branched: false,
            checked: 0,
            uncaptured: Vec::new(),
        }
    }

    /// How many selected commands have been checked so far.
    pub fn checked(&self) -> u64 {
        self.checked
    }

    /// The batches so far that went unchecked because a hang dump lacks them.
    pub fn uncaptured(&self) -> &[Fault] {
        &self.uncaptured
    }

    fn begin(&mut self, submission: &Submission) {
        self.contexts.switch_to(submission.context);
        self.contexts.running.begin_submission();
        self.has_branched = false;
        // Between two submissions of a hang dump, others may have run.
        if self.walker.decoder().capture().is_partial() {
            self.contexts.running.lose_track();
        }
    }

    fn command(&mut self, command: &Command<'d>) {
        if !self
            .walker
            .submission()
            .is_some_and(Submission::is_executed)
        {
            // The hardware saves a context image in forms of its own, so it only gives the bases.
            if let Some(layout) = command.layout {
                self.draws.track(
                    command,
                    layout,
                    &mut self.contexts.running,
                    &mut self.walker,
                );
            }
            return;
        }
        self.checked += u64::from(self.selection.admits_command(command));
        self.has_branched |= may_branch(command);
        let Some(layout) = command.layout else {
            let is_video = matches!(
                command.engine.class(),
                EngineClass::Video | EngineClass::VideoEnhance
            );
            self.is_at_codec_command = is_video && lengths::is_media(command.header());
            return;
        };
        let (length, operands) = &self.commands[layout.id];
        let dwords = layout.instruction_length(command.header());
        if let Some(complaint) = length.complaint(dwords) {
            self.report.error(Rule::WrongLength, command, complaint);
            // It may have swallowed other commands, whose dwords would pass for its fields.
            return self.contexts.running.lose_track();
        } else if command.bytes.len() < dwords as usize * 4 {
            return;
        }
        for flaw in self.fields.flaws(layout, &command.bytes) {
            self.report
                .add(flaw.rule, flaw.severity, command, flaw.message, None);
        }
        for operand in operands {
            operand.check(command, &mut self.walker, &mut self.report);
            if let Some(destination) = operand.blit_destination(command) {
                self.pointers
                    .note_blit(self.walker.memory().masked(destination));
            }
        }
        self.draws.track(
            command,
            layout,
            &mut self.contexts.running,
            &mut self.walker,
        );
        if command.draw_kind.is_some()
            && let Some(used) = self.draws.check(
                command,
                layout,
                &mut self.contexts.running,
                &self.walker,
                &mut self.report,
            )
        {
            self.pointers
                .check(used, &mut self.walker, &mut self.fields, &mut self.report);
        }
    }

    fn fault(&mut self, fault: &Fault, is_selected: bool) {
        let (mut severity, mut message) = (Severity::Error, fault.message.clone());
        if fault.kind != FaultKind::UnknownCommand {
            self.contexts.running.lose_track();
        }
        let rule = match fault.kind {
            FaultKind::DamagedFile => Rule::DamagedFile,
            FaultKind::BadContext => Rule::BadContext,
            FaultKind::UnknownCommand => Rule::UnknownOpcode,
            FaultKind::UnmappedBatch => Rule::UnmappedPointer,
            FaultKind::UnendedBatch => Rule::UnendedBatch,
            FaultKind::Cycle => Rule::EndlessLoop,
            FaultKind::Limit => Rule::LimitReached,
            FaultKind::NotCaptured | FaultKind::NotComputed => {
                return self.uncaptured.push(fault.clone());
            }
        };
        if rule == Rule::UnknownOpcode && self.is_at_codec_command {
            severity = Severity::Warning;
            message += "; the definitions cover few video commands";
        } else if rule == Rule::EndlessLoop && self.has_branched {
            severity = Severity::Warning;
            message += ", unless a condition ends it";
        }
        match fault.place {
            Place::Byte(offset) => message = format!("file offset {offset:#x}: {message}"),
            Place::Line(line) => message = format!("line {line}: {message}"),
            Place::Address(_) => {}
        }
        // Damage to the file may have taken anything with it, the selected part too.
        if is_selected || rule == Rule::DamagedFile {
            self.report.findings.push_back(Finding {
                rule,
                severity,
                submission: fault.submission,
                address: fault.address(),
                command: None,
                draw: None,
                message,
                target: None,
            });
        }
    }
}

fn may_branch(command: &Command<'_>) -> bool {
    /// Bits 31:23 of `MI_SET_PREDICATE`, of `MI_SEMAPHORE_WAIT`, during which the CPU may patch
    /// the batch, and of `MI_CONDITIONAL_BATCH_BUFFER_END`.
    const CONDITIONS: [u32; 3] = [0x01, 0x1c, 0x36];
    CONDITIONS.contains(&(command.header() >> 23))
        || command
            .jump
            .is_some_and(|jump| jump.kind == JumpKind::NotTaken)
}

impl<'d> Iterator for Checker<'d> {
    type Item = Finding<'d>;

    fn next(&mut self) -> Option<Finding<'d>> {
        while self.report.findings.is_empty() {
            let event = self
                .walker
                .next()
                .filter(|event| !self.selection.is_past(event))?;
            match &event {
                Event::Submission(submission) => self.begin(submission),
                Event::Command(command) => self.command(command),
                Event::Fault(fault) => {
                    self.fault(fault, self.selection.admits(&event, &self.walker))
                }
                Event::Comment(_) => {}
            }
        }
        self.report.findings.pop_front()
    }
}
