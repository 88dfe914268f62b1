//! Where a hang dump's engines are stuck.

use crate::analysis::hang::hangs;
use crate::machine::{Command, Decoder};

#[derive(Clone)]
pub(super) struct Blamed {
    submission: u64,
    address: u64,
    /// A word or two for the tree.
    pub mark: &'static str,
    pub explanation: String,
}

impl Blamed {
    /// One for each hung engine that the dump can place; none for a trace.
    pub fn all(decoder: &Decoder) -> Vec<Self> {
        let hangs = hangs(decoder, &mut |_| {});
        let placed = hangs.iter().filter_map(|hang| {
            let (engine, certainty) = (hang.state.engine, hang.verdict.certainty());
            let (command, mark, claim) = match &hang.blamed {
                Some(command) => (
                    command,
                    "HUNG",
                    format!("{engine} hung in this command ({certainty})"),
                ),
                None => (
                    hang.at.as_ref().or(hang.before.as_ref())?,
                    "STOPPED",
                    format!("{engine} stopped here, but no command can be blamed"),
                ),
            };
            Some(Self {
                submission: command.submission,
                address: command.address,
                mark,
                explanation: format!("{claim}; `aubscope hang` says why"),
            })
        });
        placed.collect()
    }

    pub fn is(&self, command: &Command<'_>) -> bool {
        (self.submission, self.address) == (command.submission, command.address)
    }
}
