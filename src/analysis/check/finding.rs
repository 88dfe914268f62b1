//! The rules, and what they report.

use std::str::FromStr;

use crate::analysis::suggestion;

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
    MissingBarrier,
}

impl Rule {
    /// In the order of the variants. Scripts rely on these names, so they never change.
    pub const NAMED: [(Self, &str); 19] = [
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
        (Self::MissingBarrier, "missing-barrier"),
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
    pub(super) fn error_if(is_sure: bool) -> Self {
        if is_sure { Self::Error } else { Self::Warning }
    }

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
    /// It leaves out `writer` and `target`, so that repeats compare equal.
    pub message: String,
    /// The draw that wrote what is read too early.
    pub writer: Option<u64>,
    /// Where the pointer in question leads.
    pub target: Option<u64>,
}

impl Finding<'_> {
    /// The command, the message, the writer and the target in one.
    pub fn sentence(&self) -> String {
        let command = self
            .command
            .map(|name| format!("{name}: "))
            .unwrap_or_default();
        let target = self
            .target
            .map(|target| format!(" ({target:#010x})"))
            .unwrap_or_default();
        let writer = self
            .writer
            .map(|draw| format!(" since draw {draw} wrote it"))
            .unwrap_or_default();
        format!("{command}{}{writer}{target}", self.message)
    }
}
