//! Collects the findings about selected commands.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::finding::{Finding, Rule, Severity};
use crate::analysis::Selection;
use crate::capture::PAGE_MASK;
use crate::machine::{Command, Setting, State};

/// The command that a finding is about.
#[derive(Clone, Copy)]
pub(super) struct Culprit<'d> {
    submission: u64,
    address: u64,
    name: Option<&'d str>,
    /// The draw that it is, or at which the finding came to light.
    pub draw: Option<u64>,
    /// The draw that wrote what it reads too early.
    pub writer: Option<u64>,
    pub is_selected: bool,
}

pub(super) struct Report<'d> {
    selection: &'d Selection,
    /// Those that have yet to be handed out.
    pub findings: VecDeque<Finding<'d>>,
    pages_with_gaps: FxHashSet<u64>,
}

impl<'d> Report<'d> {
    pub fn new(selection: &'d Selection) -> Self {
        Self {
            selection,
            findings: VecDeque::new(),
            pages_with_gaps: FxHashSet::default(),
        }
    }

    pub fn blame(&self, command: &Command<'d>) -> Culprit<'d> {
        Culprit {
            submission: command.submission,
            address: command.address,
            name: command.name(),
            draw: command.draw().map(|(number, _)| number),
            writer: None,
            is_selected: self.selection.admits_command(command),
        }
    }

    /// Blames the command behind `setting`, which `draw` uses.
    pub fn blame_setting(
        &self,
        setting: &Setting,
        state: &State<'_, 'd>,
        draw: &Command<'d>,
    ) -> Culprit<'d> {
        let command = setting
            .site
            .layout
            .map(|id| state.hardware.layout(id as usize));
        Culprit {
            submission: setting.site.submission,
            address: setting.site.address,
            name: command.map(|layout| layout.name.as_str()),
            draw: Some(draw.draws_before),
            writer: None,
            is_selected: self
                .selection
                .admits_setting(command, state.record(setting), draw),
        }
    }

    /// A trace that leaves out a heap would otherwise get a warning for every pointer into it.
    pub fn is_first_gap_in_page(&mut self, address: u64) -> bool {
        self.pages_with_gaps.insert(address & !PAGE_MASK)
    }

    /// Does nothing unless the culprit is selected.
    #[cold]
    pub fn add(
        &mut self,
        culprit: &Culprit<'d>,
        rule: Rule,
        severity: Severity,
        message: String,
        target: Option<u64>,
    ) {
        if !culprit.is_selected {
            return;
        }
        self.findings.push_back(Finding {
            rule,
            severity,
            submission: Some(culprit.submission),
            address: Some(culprit.address),
            command: culprit.name,
            draw: culprit.draw,
            writer: culprit.writer,
            message,
            target,
        });
    }
}
