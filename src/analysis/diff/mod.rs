//! What differs between two captures, draw by draw.
//!
//! One walk of each capture digests every draw, and the digests are aligned. A second walk looks
//! closely at only those pairs that differ in a way that has not been met before.

mod actions;
mod alignment;
mod canonical;
mod compare;
mod findings;
mod listing;
mod parts;
mod sums;
mod survey;
#[cfg(test)]
mod tests;
mod values;
mod view;

use std::ops::Range;

pub(crate) use findings::{Diff, Difference, Finding, Gaps, Tally, Topic, Value};
pub(crate) use listing::Line;

use super::both::both;
use super::{Selection, Span};
use crate::machine::Decoder;
use crate::model::state::Detail;
use compare::{Comparer, IN_FULL};
use survey::Survey;

/// The numbers of two draws that match, or of one that only one capture has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pair {
    pub a: Option<u64>,
    pub b: Option<u64>,
}

/// Pairs the draws of two captures. Every draw of each stands in the result once, in order.
pub(crate) fn align(a: &Decoder, b: &Decoder) -> Vec<Pair> {
    let everything = Selection::default();
    let [a, b] = survey([a, b], [&everything; 2], Detail::default());
    let number = |survey: &Survey<'_>, index: usize| survey.draws[index].number;
    let steps = alignment::align(&a.digests, &b.digests).into_iter();
    steps
        .map(|(in_a, in_b)| Pair {
            a: in_a.map(|index| number(&a, index)),
            b: in_b.map(|index| number(&b, index)),
        })
        .collect()
}

/// Compares the draws, and the parts of their state, that `selections` admit.
pub(crate) fn diff<'d>(decoders: [&'d Decoder; 2], selections: [&Selection; 2]) -> Diff<'d> {
    let surveys = survey(decoders, selections, IN_FULL);
    let steps = alignment::align(&surveys[0].digests, &surveys[1].digests);
    compare(decoders, selections, surveys, steps)
}

/// Compares one draw of each capture, whatever lies around them. The two may be of the same capture.
pub(crate) fn diff_pair<'d>(
    decoders: [&'d Decoder; 2],
    selections: [&Selection; 2],
    draws: [u64; 2],
) -> Diff<'d> {
    let narrowed = [0, 1].map(|side| {
        let (mut selection, first, last) = (selections[side].clone(), draws[side], draws[side]);
        selection.draws = Some(Span { first, last });
        selection
    });
    let surveys = survey(decoders, narrowed.each_ref(), IN_FULL);
    let [a, b] = surveys
        .each_ref()
        .map(|survey| (!survey.draws.is_empty()).then_some(0));
    compare(decoders, selections, surveys, vec![(a, b)])
}

fn compare<'d>(
    decoders: [&'d Decoder; 2],
    selections: [&Selection; 2],
    surveys: [Survey<'d>; 2],
    steps: Vec<alignment::Step>,
) -> Diff<'d> {
    // A hang dump holds one batch out of many, so what it has before its first draw and after its last says nothing.
    let has_whole_ends = decoders
        .iter()
        .all(|decoder| decoder.capture().dump().is_none());
    let mut comparer = Comparer::new(decoders, selections, &surveys);
    let mut actions: [Range<usize>; 2] = Default::default();
    let mut is_first = true;
    for step in steps {
        match step {
            (Some(a), Some(b)) => {
                // The actions before an unpaired draw count toward the next pair.
                actions = [(0, a), (1, b)]
                    .map(|(side, index)| actions[side].end..surveys[side].draws[index].actions_end);
                let is_compared = has_whole_ends || !std::mem::take(&mut is_first);
                comparer.add_pair([a, b], is_compared.then(|| actions.clone()));
            }
            (Some(index), None) => comparer.add_unpaired(0, index),
            (None, Some(index)) => comparer.add_unpaired(1, index),
            (None, None) => {}
        }
    }
    if has_whole_ends {
        comparer.add_end();
    }
    let diff = comparer.finish();
    let [a, b] = surveys;
    Diff {
        draws: [a.draws.len() as u64, b.draws.len() as u64],
        faults: [a.faults, b.faults],
        gaps: [a.gaps, b.gaps],
        ..diff
    }
}

fn survey<'d>(
    decoders: [&'d Decoder; 2],
    selections: [&Selection; 2],
    detail: Detail,
) -> [Survey<'d>; 2] {
    let survey = |side: usize| Survey::of(decoders, side, selections[side], detail);
    both(|| survey(0), || survey(1)).into()
}
