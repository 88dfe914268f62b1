//! Findings counted, with equal ones folded together.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::finding::{Finding, Rule, Severity};

/// Different findings kept for each rule and severity. The rest are only counted.
const MAX_GROUPS: usize = 20;

#[derive(Default)]
pub(crate) struct Summary<'d> {
    pub errors: u64,
    pub warnings: u64,
    /// The first of each kind, in the order found, and how many there are in all.
    pub groups: Vec<(Finding<'d>, u64)>,
    /// Findings that are in no group.
    pub left_out: BTreeMap<(Rule, Severity), u64>,
    /// Indices into `groups`.
    kept: FxHashMap<(Rule, Severity), Vec<usize>>,
}

impl<'d> Summary<'d> {
    pub fn count(&mut self, finding: &Finding<'_>) {
        match finding.severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
        }
    }

    pub fn fold(&mut self, finding: Finding<'d>) {
        let key = (finding.rule, finding.severity);
        let kept = self.kept.entry(key).or_default();
        let equal = kept.iter().find(|&&index| {
            let (first, _) = &self.groups[index];
            first.command == finding.command && first.message == finding.message
        });
        match equal {
            Some(&index) => self.groups[index].1 += 1,
            None if kept.len() == MAX_GROUPS => *self.left_out.entry(key).or_default() += 1,
            None => {
                kept.push(self.groups.len());
                self.groups.push((finding, 1));
            }
        }
    }
}
