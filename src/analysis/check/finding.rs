//! The rules, and what they report.

use std::collections::VecDeque;
use std::str::FromStr;

use rustc_hash::FxHashSet;

use crate::analysis::{Selection, suggestion};
use crate::machine::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Rule {
    DamagedFile,
    BadContext,
    UnknownOpcode,
    WrongLength,
    UnendedBatch,
    EndlessLoop,
    LimitReached,
    MustBeOne,
    MustBeZero,
    ReservedBits,
    InvalidEnum,
    MisalignedPointer,
    UnmappedPointer,
    MissingMemory,
    IndexRange,
    VertexRange,
    MissingState,
    UndecodableShader,
}

impl Rule {
    /// In the order of the variants. Scripts rely on these names, so they never change.
    pub const NAMED: [(Self, &str); 18] = [
        (Self::DamagedFile, "damaged-file"),
        (Self::BadContext, "bad-context"),
        (Self::UnknownOpcode, "unknown-opcode"),
        (Self::WrongLength, "wrong-length"),
        (Self::UnendedBatch, "unended-batch"),
        (Self::EndlessLoop, "endless-loop"),
        (Self::LimitReached, "limit-reached"),
        (Self::MustBeOne, "must-be-one"),
        (Self::MustBeZero, "must-be-zero"),
        (Self::ReservedBits, "reserved-bits"),
        (Self::InvalidEnum, "invalid-enum"),
        (Self::MisalignedPointer, "misaligned-pointer"),
        (Self::UnmappedPointer, "unmapped-pointer"),
        (Self::MissingMemory, "missing-memory"),
        (Self::IndexRange, "index-range"),
        (Self::VertexRange, "vertex-range"),
        (Self::MissingState, "missing-state"),
        (Self::UndecodableShader, "undecodable-shader"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }
}

impl FromStr for Rule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let typed = text.trim().to_ascii_lowercase().replace('_', "-");
        let found = Self::NAMED.iter().find(|(_, name)| *name == typed);
        let names = Self::NAMED.map(|(_, name)| name);
        found
            .map(|(rule, _)| *rule)
            .ok_or_else(|| format!("no such rule{}", suggestion(&typed, names)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Severity {
    /// Odd, but a correct driver could have caused it.
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Finding<'d> {
    pub rule: Rule,
    pub severity: Severity,
    pub submission: Option<u64>,
    /// Of the command at fault.
    pub address: Option<u64>,
    pub command: Option<&'d str>,
    /// The draw that it spoils, where it came to light at one.
    pub draw: Option<u64>,
    pub message: String,
    /// Where the pointer in question leads. It is kept out of `message`, so that repeats compare equal.
    pub target: Option<u64>,
}

impl Finding<'_> {
    /// The command, the message and the target in one.
    pub fn sentence(&self) -> String {
        let command = self
            .command
            .map(|name| format!("{name}: "))
            .unwrap_or_default();
        let target = self
            .target
            .map(|target| format!(" ({target:#010x})"))
            .unwrap_or_default();
        format!("{command}{}{target}", self.message)
    }
}

/// Findings about selected commands that have yet to be handed out.
pub(super) struct Report<'d> {
    selection: &'d Selection,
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

    /// A trace that leaves out a heap would otherwise get a warning for every pointer into it.
    pub fn is_first_gap_in_page(&mut self, command: &Command<'_>, address: u64) -> bool {
        self.selection.admits_command(command) && self.pages_with_gaps.insert(address >> 12)
    }

    pub fn error(&mut self, rule: Rule, command: &Command<'d>, message: String) {
        self.add(rule, Severity::Error, command, message, None);
    }

    /// Returns the finding, if the command is selected.
    #[cold]
    pub fn add(
        &mut self,
        rule: Rule,
        severity: Severity,
        command: &Command<'d>,
        message: String,
        target: Option<u64>,
    ) -> Option<&mut Finding<'d>> {
        self.selection.admits_command(command).then_some(())?;
        self.findings.push_back(Finding {
            rule,
            severity,
            submission: Some(command.submission),
            address: Some(command.address),
            command: command.name(),
            draw: command.draw().map(|(number, _)| number),
            message,
            target,
        });
        self.findings.back_mut()
    }
}
