//! The findings that the walk itself comes upon.

use super::finding::{Finding, Rule, Severity};
use crate::device::EngineClass;
use crate::fault::{Fault, FaultKind, Place};
use crate::hw::validity;
use crate::machine::{Command, Effect};

/// What the commands so far say in excuse of a fault.
#[derive(Clone, Copy, Default)]
pub(super) struct Excuses {
    /// The latest command has no definition, and lies among the opcodes of a video engine's codecs.
    is_at_codec_command: bool,
    /// The submission has waited on a semaphore, during which the CPU may patch the batch.
    has_waited: bool,
}

impl Excuses {
    #[inline]
    pub fn note(&mut self, command: &Command<'_>, effects: &[Effect]) {
        self.is_at_codec_command = command.layout.is_none()
            && matches!(
                command.engine.class(),
                EngineClass::Video | EngineClass::VideoEnhance
            )
            && validity::is_media(command.header());
        self.has_waited |= effects
            .iter()
            .any(|effect| matches!(effect, Effect::Wait(_)));
    }
}

/// `None` if the input is not at fault.
pub(super) fn finding(fault: &Fault, excuses: Excuses) -> Option<Finding<'static>> {
    let rule = match fault.kind {
        FaultKind::DamagedFile => Rule::DamagedFile,
        FaultKind::BadContext => Rule::BadContext,
        FaultKind::UnknownCommand => Rule::UnknownOpcode,
        FaultKind::UnmappedBatch => Rule::UnmappedPointer,
        FaultKind::UnendedBatch => Rule::UnendedBatch,
        FaultKind::Cycle => Rule::EndlessLoop,
        FaultKind::Limit => Rule::LimitReached,
        FaultKind::NotCaptured | FaultKind::NotComputed => return None,
    };
    let mut message = match fault.place {
        Place::Byte(offset) => format!("file offset {offset:#x}: {}", fault.message),
        Place::Line(line) => format!("line {line}: {}", fault.message),
        Place::Address(_) => fault.message.clone(),
    };
    let mut severity = Severity::Error;
    if rule == Rule::UnknownOpcode && excuses.is_at_codec_command {
        severity = Severity::Warning;
        message += "; the definitions may lack this video command";
    } else if rule == Rule::EndlessLoop && excuses.has_waited {
        severity = Severity::Warning;
        message += ", unless the CPU changes the batch while it waits";
    }
    Some(Finding {
        rule,
        severity,
        submission: fault.submission,
        address: fault.address(),
        command: None,
        draw: None,
        writer: None,
        message,
        target: None,
    })
}
