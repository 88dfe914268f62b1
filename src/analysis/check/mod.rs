//! What is wrong in a command stream. A false alarm is worse than a missing rule, so doubt means silence or a warning.

mod commands;
mod draws;
mod faults;
mod fields;
mod finding;
mod hazards;
mod mapping;
mod missing;
mod pointers;
mod report;
mod summary;
#[cfg(test)]
mod tests;

pub(crate) use finding::{Finding, Rule, Severity};
pub(crate) use summary::Summary;

use super::Selection;
use crate::capture::Submission;
use crate::fault::{Fault, FaultKind};
use crate::machine::{Command, Decoder, Event, Walker};
use commands::CommandRules;
use draws::DrawRules;
use faults::Excuses;
use fields::FieldRules;
use hazards::Hazards;
use missing::MissingState;
use report::Report;

/// An iterator over the findings in a selected part of a capture, in the order that they come to light.
pub(crate) struct Checker<'d> {
    walker: Walker<'d>,
    selection: &'d Selection,
    fields: FieldRules,
    commands: CommandRules,
    missing: MissingState,
    draws: DrawRules<'d>,
    hazards: Hazards,
    report: Report<'d>,
    excuses: Excuses,
    checked: u64,
    unchecked: Vec<Fault>,
}

impl<'d> Checker<'d> {
    pub fn new(decoder: &'d Decoder, selection: &'d Selection) -> Self {
        let hardware = decoder.hardware();
        let fields = FieldRules::new(decoder.definitions());
        Self {
            walker: decoder.events(),
            selection,
            commands: CommandRules::new(decoder.definitions(), &fields),
            fields,
            missing: MissingState::new(hardware),
            draws: DrawRules::new(hardware),
            hazards: Hazards::new(hardware),
            report: Report::new(selection),
            excuses: Excuses::default(),
            checked: 0,
            unchecked: Vec::new(),
        }
    }

    /// How many selected commands have been checked so far.
    pub fn checked(&self) -> u64 {
        self.checked
    }

    /// Why parts of the capture went unchecked so far: a hang dump lacks them, or the GPU computes them.
    pub fn unchecked(&self) -> &[Fault] {
        &self.unchecked
    }

    fn begin_submission(&mut self) {
        self.excuses = Excuses::default();
        // The kernel flushes and invalidates every cache between two batches.
        self.hazards.forget();
    }

    fn command(&mut self, command: &Command<'d>) {
        // The hardware saves a context image in forms of its own.
        if !self
            .walker
            .submission()
            .is_some_and(Submission::is_executed)
        {
            return;
        }
        self.checked += u64::from(self.selection.admits_command(command));
        self.excuses.note(command, self.walker.effects());
        let Some(layout) = command.layout else { return };
        if !self
            .commands
            .check_length(command, layout, &mut self.report)
        {
            // It may have swallowed other commands, whose dwords would pass for its fields.
            return self.lose_track();
        }
        let is_cut_short =
            command.bytes.len() < layout.instruction_length(command.header()) as usize * 4;
        if is_cut_short {
            return;
        }
        for flaw in self.fields.flaws(layout, &command.bytes) {
            let culprit = self.report.blame(command);
            self.report
                .add(&culprit, flaw.rule, flaw.severity, flaw.message, None);
        }
        if !command.is_skipped() {
            self.check_effects(command);
        }
    }

    /// Checks what a command that runs does to memory and, if it is a draw, all that it uses.
    fn check_effects(&mut self, command: &Command<'d>) {
        let (context, report) = (self.context(), &mut self.report);
        self.commands
            .check_operands(command, &mut self.walker, report);
        if command.draw_kind.is_none() {
            return self
                .hazards
                .check_command(command, &mut self.walker, report);
        }
        let Some(mut work) = self.walker.work(command) else {
            return;
        };
        // Drivers send empty draws as workarounds, and set no state for them.
        if draws::is_empty(&work) {
            return;
        }
        self.missing.check(&work, context, report);
        self.hazards.check_work(&mut work, report);
        self.draws
            .check(command, &mut self.walker, &mut self.fields, report);
    }

    fn fault(&mut self, fault: &Fault, is_selected: bool) {
        if fault.kind != FaultKind::UnknownCommand {
            self.lose_track();
        }
        match faults::finding(fault, self.excuses) {
            None => self.unchecked.push(fault.clone()),
            // Damage to the file may have taken anything with it, the selected part too.
            Some(finding) if is_selected || finding.rule == Rule::DamagedFile => {
                self.report.findings.push_back(finding);
            }
            Some(_) => {}
        }
    }

    /// Commands went unseen, and they may have set any state or been barriers.
    fn lose_track(&mut self) {
        self.missing.excuse(self.context());
        self.draws.excuse_settings(&self.walker.state());
        self.hazards.forget();
    }

    fn context(&self) -> u64 {
        self.walker
            .submission()
            .map_or(0, |submission| submission.context)
    }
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
                Event::Submission(_) => self.begin_submission(),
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
