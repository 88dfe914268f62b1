//! The second walk, which works out each difference once and counts the pairs of draws that have it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::actions;
use super::alignment::hash;
use super::canonical::Canonicalizer;
use super::findings::{Diff, Difference, Finding};
use super::parts::{Draws, match_parts};
use super::survey::Survey;
use super::view::View;
use crate::analysis::Selection;
use crate::machine::{Decoder, Walker};
use crate::model::Draw;
use crate::model::state::Detail;

pub(super) const IN_FULL: Detail = Detail { vertex_data: true };

/// Indices of [`Diff::differences`].
type Places = Vec<u32>;

pub(super) struct Comparer<'s, 'd> {
    decoders: [&'d Decoder; 2],
    surveys: &'s [Survey<'d>; 2],
    sides: [Side<'s, 'd>; 2],
    diff: Diff<'d>,
    /// Each difference so far, by a hash of its part, field and values.
    reported: FxHashMap<u64, u32>,
    /// By the hashes of two parts.
    of_parts: FxHashMap<[Option<u64>; 2], Places>,
    /// By one draw's hash less the other's. Equal parts cancel out in that, so it stands for the unequal ones.
    of_draws: FxHashMap<u64, Places>,
    /// By the hashes of two runs of actions.
    of_actions: FxHashMap<[u64; 2], Places>,
}

struct Side<'s, 'd> {
    walker: Walker<'d>,
    selection: &'s Selection,
    canonicalizer: Canonicalizer,
}

impl<'d> Side<'_, 'd> {
    fn draw(&mut self, number: u64) -> Option<Draw<'d>> {
        let command = self.walker.seek_draw(number)?;
        self.walker.draw(&command)
    }

    fn view(&mut self, number: u64) -> Option<View<'d>> {
        let command = self.walker.seek_draw(number)?;
        let snapshot = self.walker.snapshot(&command, IN_FULL)?;
        Some(View::new(
            snapshot,
            self.selection,
            &mut self.canonicalizer,
            &mut self.walker,
        ))
    }
}

impl<'s, 'd> Comparer<'s, 'd> {
    pub fn new(
        decoders: [&'d Decoder; 2],
        selections: [&'s Selection; 2],
        surveys: &'s [Survey<'d>; 2],
    ) -> Self {
        Self {
            decoders,
            surveys,
            sides: [0, 1].map(|side| Side {
                walker: decoders[side].events(),
                selection: selections[side],
                canonicalizer: Canonicalizer::new(decoders, side),
            }),
            diff: Diff::default(),
            reported: FxHashMap::default(),
            of_parts: FxHashMap::default(),
            of_draws: FxHashMap::default(),
            of_actions: FxHashMap::default(),
        }
    }

    pub fn finish(self) -> Diff<'d> {
        self.diff
    }

    /// `index` is of the draw in its survey.
    pub fn add_unpaired(&mut self, side: usize, index: usize) {
        let draw = self.sides[side].draw(self.surveys[side].draws[index].number);
        let finding = draw.map(|draw| Finding::Unpaired(side, Box::new(draw)));
        self.diff.findings.extend(finding);
    }

    /// Compares two draws, and the actions before them.
    pub fn add_pair(&mut self, indices: [usize; 2], actions: Option<[Range<usize>; 2]>) {
        let numbers = [0, 1].map(|side| self.surveys[side].draws[indices[side]].number);
        let [a, b] = [0, 1].map(|side| self.surveys[side].digests[indices[side]].whole);
        let (first_new, gap) = (self.diff.differences.len(), a.wrapping_sub(b));
        let mut places = actions.map_or_else(Vec::new, |actions| self.compare_actions(&actions));
        let mut draws = None;
        if gap != 0
            && !self.of_draws.contains_key(&gap)
            && let [Some(a), Some(b)] = [0, 1].map(|side| self.sides[side].view(numbers[side]))
        {
            let found = self.compare_draws([&a, &b]);
            self.of_draws.insert(gap, found);
            draws = Some([a.snapshot.draw, b.snapshot.draw]);
        }
        places.extend(self.of_draws.get(&gap).into_iter().flatten());
        self.diff.pairs += 1;
        self.diff.differing_pairs += u64::from(!places.is_empty());
        self.count(places);

        let new = first_new..self.diff.differences.len();
        let seek = || {
            Some([
                self.sides[0].draw(numbers[0])?,
                self.sides[1].draw(numbers[1])?,
            ])
        };
        if !new.is_empty()
            && let Some(draws) = draws.or_else(seek)
        {
            self.diff
                .findings
                .push(Finding::Changed(Box::new(draws), new));
        }
    }

    /// Compares the actions after each capture's last draw.
    pub fn add_end(&mut self) {
        // These belong to no pair, so they are listed even if a pair had the same.
        self.reported.clear();
        self.of_actions.clear();
        let last = self.surveys.each_ref().map(|survey| survey.draws.last());
        let actions = [0, 1].map(|side| {
            last[side].map_or(0, |draw| draw.actions_end)..self.surveys[side].actions.len()
        });
        let first_new = self.diff.differences.len();
        let places = self.compare_actions(&actions);
        if !places.is_empty() {
            let numbers = last.map(|draw| draw.map(|draw| draw.number));
            let new = first_new..self.diff.differences.len();
            self.diff.findings.push(Finding::AtEnd(numbers, new));
        }
        self.count(places);
    }

    fn count(&mut self, mut places: Places) {
        places.sort_unstable();
        places.dedup();
        for place in places {
            self.diff.differences[place as usize].pairs += 1;
        }
    }

    fn compare_actions(&mut self, ranges: &[Range<usize>; 2]) -> Places {
        let logs = self.surveys.each_ref().map(|survey| &survey.actions);
        let hashes = [0, 1].map(|side| logs[side].hash_of(ranges[side].clone()));
        if hashes[0] != hashes[1] && !self.of_actions.contains_key(&hashes) {
            let is_across_generations = self.sides[0].canonicalizer.is_across_generations();
            let places = self.report(actions::compare(logs, ranges, is_across_generations));
            self.of_actions.insert(hashes, places);
        }
        self.of_actions.get(&hashes).cloned().unwrap_or_default()
    }

    fn compare_draws(&mut self, views: [&View<'d>; 2]) -> Places {
        let decoders = self.decoders;
        let draws = Draws { decoders, views };
        let mut places = self.report(draws.difference_in_running());
        for indices in match_parts(views) {
            let hashes = [0, 1].map(|side| Some(views[side].items[indices[side]?].hash));
            if !draws.is_comparable(indices) {
                continue;
            }
            if !self.of_parts.contains_key(&hashes) {
                let found = self.report(draws.differences(indices));
                self.of_parts.insert(hashes, found);
            }
            places.extend(&self.of_parts[&hashes]);
        }
        places
    }

    /// Keeps the differences that have not been met, and returns where all of them are. Each comes with a hash of its values.
    fn report(&mut self, found: impl IntoIterator<Item = (u64, Difference<'d>)>) -> Places {
        let differences = &mut self.diff.differences;
        let place = |(values, difference): (u64, Difference<'d>)| {
            let key = hash((difference.topic, difference.name, &difference.field, values));
            *self.reported.entry(key).or_insert_with(|| {
                differences.push(difference);
                differences.len() as u32 - 1
            })
        };
        found.into_iter().map(place).collect()
    }
}
