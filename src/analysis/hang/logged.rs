//! What a kernel log's error code suggests.

use crate::capture::dump::LoggedHang;
use crate::device::{EngineClass, Generation};
use crate::hw::hang::{Wait, command_in_signature};
use crate::spec::Definitions;

/// A command that may have been in IPEHR.
pub(crate) struct Suggestion {
    pub command: String,
    pub wait: Option<Wait>,
}

/// The generations that a hang's error code may be from, likeliest first.
pub(crate) fn generations_of(hang: &LoggedHang) -> &'static [Generation] {
    match hang.ecode.as_ref().and_then(|ecode| ecode.version) {
        Some(8) => &[Generation::GEN8],
        Some(9 | 10) => &[Generation::GEN9],
        Some(11) => &[Generation::GEN11],
        Some(12) if hang.class == Some(EngineClass::Compute) => &[Generation::GEN12_5],
        Some(12) => &[Generation::GEN12, Generation::GEN12_5],
        _ => &[],
    }
}

pub(crate) fn suggestion(hang: &LoggedHang, definitions: &Definitions) -> Option<Suggestion> {
    let ecode = hang.ecode.as_ref()?;
    let class = ecode.classes.first().copied().or(hang.class)?;
    let command = command_in_signature(definitions, class, ecode.signature?)?;
    Some(Suggestion {
        command: command.name.clone(),
        wait: Wait::of(command),
    })
}
