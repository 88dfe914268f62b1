//! What `aubscope check` finds in commands, by row.

use std::collections::{BTreeMap, HashMap};

use super::index::Direction;
use super::theme::Look;
use crate::analysis::Selection;
use crate::analysis::check::{Checker, Finding, Severity};
use crate::machine::{Decoder, Event};

/// One mistake in a driver is repeated at every draw, so the first ones tell it all.
const MAX_FINDINGS: usize = 10_000;

pub(super) struct Note {
    pub look: Look,
    pub rule: &'static str,
    pub text: String,
}

impl From<Finding<'_>> for Note {
    fn from(finding: Finding<'_>) -> Self {
        let (rule, severity) = (finding.rule.name(), finding.severity.name());
        Self {
            look: match finding.severity {
                Severity::Error => Look::Problem,
                Severity::Warning => Look::Warning,
            },
            rule,
            text: format!(
                "{severity} {rule}: {}",
                Finding {
                    command: None,
                    ..finding
                }
                .sentence()
            ),
        }
    }
}

#[derive(Default)]
pub(super) struct Findings {
    /// A command that runs more than once in a submission has them at its first run.
    notes: BTreeMap<usize, Vec<Note>>,
    count: usize,
}

impl Findings {
    pub fn collect(decoder: &Decoder) -> Self {
        let (everything, mut findings) = (Selection::default(), Self::default());
        let mut unplaced: HashMap<_, Vec<Note>> = HashMap::new();
        // The rest are faults, which have rows of their own.
        let in_commands =
            Checker::new(decoder, &everything).filter(|finding| finding.command.is_some());
        for finding in in_commands.take(MAX_FINDINGS) {
            let place = (finding.submission, finding.address);
            unplaced.entry(place).or_default().push(finding.into());
            findings.count += 1;
        }
        for (row, event) in decoder.events().enumerate() {
            if unplaced.is_empty() {
                break;
            } else if let Event::Command(command) = event
                && let Some(notes) =
                    unplaced.remove(&(Some(command.submission), Some(command.address)))
            {
                findings.notes.insert(row, notes);
            }
        }
        findings
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether the check stopped at its limit.
    pub fn is_cut(&self) -> bool {
        self.count >= MAX_FINDINGS
    }

    pub fn at(&self, row: usize) -> &[Note] {
        self.notes.get(&row).map_or(&[], Vec::as_slice)
    }

    /// The nearest row past `row` that has any.
    pub fn neighbour(&self, row: usize, direction: Direction) -> Option<usize> {
        let nearest = match direction {
            Direction::Forward => self.notes.range(row + 1..).next(),
            Direction::Backward => self.notes.range(..row).next_back(),
        };
        nearest.map(|(row, _)| *row)
    }
}
