//! A run's counters, for each instruction and added up.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::eu::{Counters, Kernel};
use crate::isa::Isa;

pub(crate) struct Totals {
    pub groups: u64,
    pub threads: u64,
    pub instructions: u64,
    /// One for each active lane of each instruction that ran.
    pub lane_operations: u64,
    /// Of the lanes that control flow can disable, the share that were active. `None` if there were none.
    pub active_share: Option<f64>,
    pub bytes_read: u64,
    pub bytes_written: u64,
    /// Both of these have the commonest first.
    pub opcodes: Vec<(&'static str, u64)>,
    pub messages: Vec<(&'static str, u64)>,
}

impl Totals {
    pub fn of(kernel: &Kernel, counters: &Counters) -> Self {
        let mut opcodes = BTreeMap::new();
        let (mut active, mut possible) = (0, 0);
        for (index, instruction) in kernel.listed().enumerate() {
            let runs = counters.runs[index];
            *opcodes.entry(instruction.mnemonic).or_default() += runs;
            if let Some(lanes) = instruction.masked_lanes {
                active += counters.active_lanes[index];
                possible += runs * lanes as u64;
            }
        }
        let messages = counters
            .messages()
            .map(|(kind, count)| (kind.name(), count));
        Self {
            groups: counters.groups,
            threads: counters.threads,
            instructions: counters.instructions(),
            lane_operations: counters.lane_operations(),
            active_share: share(active, possible),
            bytes_read: counters.bytes_read,
            bytes_written: counters.bytes_written,
            opcodes: commonest_first(opcodes),
            messages: commonest_first(messages),
        }
    }
}

fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn commonest_first(
    counts: impl IntoIterator<Item = (&'static str, u64)>,
) -> Vec<(&'static str, u64)> {
    let mut counts = Vec::from_iter(counts.into_iter().filter(|(_, count)| *count > 0));
    counts.sort_by_key(|(_, count)| Reverse(*count));
    counts
}

/// One line of a kernel's listing.
pub(crate) struct Line {
    pub offset: usize,
    /// The number of the label that stands before it.
    pub label: Option<usize>,
    pub text: String,
    pub runs: u64,
    /// `None` if it never ran, or control flow cannot disable its lanes.
    pub active_share: Option<f64>,
}

/// The lines of `code` by rising offset, with no counts yet.
pub(crate) fn listing(isa: Isa, code: &[u8]) -> Vec<Line> {
    let lines = isa.texts(code).map(|(entry, label, text)| Line {
        offset: entry.offset,
        label,
        text,
        runs: 0,
        active_share: None,
    });
    lines.collect()
}

impl Line {
    /// The line that covers `offset`.
    pub fn at(lines: &[Self], offset: usize) -> Option<&Self> {
        lines[..lines.partition_point(|line| line.offset <= offset)].last()
    }

    /// Gives each of `lines` its counts from a run of `kernel`.
    pub fn count(lines: &mut [Self], kernel: &Kernel, counters: &Counters) {
        for (index, instruction) in kernel.listed().enumerate() {
            if let Ok(found) = lines.binary_search_by_key(&instruction.offset, |line| line.offset) {
                let runs = counters.runs[index];
                let possible = runs * instruction.masked_lanes.unwrap_or(0) as u64;
                lines[found].runs = runs;
                lines[found].active_share = share(counters.active_lanes[index], possible);
            }
        }
    }
}
