//! What `aubscope check` finds in commands, by row.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::index::Direction;
use crate::analysis::Selection;
use crate::analysis::check::{Checker, Finding, Severity};
use crate::machine::{Decoder, Event};
use crate::render::Look;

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

    /// The first error in `rows`, or else their first warning.
    pub fn gravest(&self, rows: Range<usize>) -> Option<&Note> {
        let mut notes = self
            .notes
            .range(rows.start..rows.end.max(rows.start))
            .flat_map(|(_, own)| own);
        let error = notes.clone().find(|note| note.look == Look::Problem);
        error.or_else(|| notes.next())
    }

    /// The first of `rows`, or going backward the last, that has any.
    pub fn find(&self, rows: Range<usize>, direction: Direction) -> Option<usize> {
        let mut found = self.notes.range(rows).map(|(row, _)| *row);
        match direction {
            Direction::Forward => found.next(),
            Direction::Backward => found.next_back(),
        }
    }
}
