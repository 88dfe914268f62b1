//! The commands that the text gives only in part. There may be thousands, so each kind is reported once.

use super::command::Command;
use crate::fault::{Fault, FaultKind, Place};
use crate::text::counted;

#[derive(Default)]
pub(super) struct Gaps {
    /// Mesa's decoder stops at a command's last field, so every whole text has such commands.
    without_tail: Tally,
    /// Lines are missing, or the decoder was told to print only headers.
    without_fields: Tally,
}

#[derive(Default)]
struct Tally {
    first_line: Option<u64>,
    count: u64,
}

impl Gaps {
    pub fn note(&mut self, command: &Command, length: usize) {
        let tally = match command.dwords.len() {
            _ if command.dwords.iter().take(length).any(Option::is_none) => {
                &mut self.without_fields
            }
            printed if printed >= length => return,
            1 if !command.has_dword_lines => &mut self.without_fields,
            _ => &mut self.without_tail,
        };
        tally.first_line.get_or_insert(command.line);
        tally.count += 1;
    }

    pub fn faults(&self) -> impl Iterator<Item = Fault> {
        let tails = self.without_tail.fault(
            FaultKind::NotCaptured,
            "the last dwords, which the decoder had no field for",
        );
        let fields = self.without_fields.fault(
            FaultKind::DamagedFile,
            "dwords with fields, so nothing that depends on those can be trusted",
        );
        tails.into_iter().chain(fields)
    }
}

impl Tally {
    fn fault(&self, kind: FaultKind, what: &str) -> Option<Fault> {
        let commands = counted(self.count, "command");
        let message = format!("of {commands} from here on, the text lacks {what}");
        let fault = Fault::in_file(Place::Line(self.first_line?), message);
        Some(Fault { kind, ..fault })
    }
}
