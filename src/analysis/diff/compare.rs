//! The differences between the state at two draws.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::side::{Item, View};
use super::values::{Unequal, unequal};
use super::{Difference, Finding};
use crate::hw::Section;
use crate::machine::Decoder;
use crate::model::draw::Draw;
use crate::model::state::{Content, Name, Part, Usage};

/// A finding, and a difference within it.
type Place = (usize, usize);

pub(super) struct Comparer<'d> {
    decoders: [&'d Decoder; 2],
    pub findings: Vec<Finding<'d>>,
    pub differing_pairs: u64,
    /// Each difference so far, by a hash of its part, field and values.
    reported: FxHashMap<u64, Place>,
    /// What two parts with these hashes differ in, so that no two are compared twice.
    compared: FxHashMap<[Option<u64>; 2], Vec<Place>>,
}

impl<'d> Comparer<'d> {
    pub fn new(decoders: [&'d Decoder; 2]) -> Self {
        Self {
            decoders,
            findings: Vec::new(),
            differing_pairs: 0,
            reported: FxHashMap::default(),
            compared: FxHashMap::default(),
        }
    }

    pub fn add_unpaired(&mut self, side: usize, draw: Option<Draw<'d>>) {
        self.findings
            .extend(draw.map(|draw| Finding::Unpaired(side, draw)));
    }

    pub fn compare(&mut self, views: [&View<'d>; 2]) {
        let (mut new, mut differs) = (Vec::new(), false);
        for indices in match_parts(views) {
            let items = [0, 1].map(|side| indices[side].map(|index| &views[side].items[index]));
            let hashes = items.map(|item| item.map(|item| item.hash));
            if hashes[0] == hashes[1] || !self.is_comparable(views, indices) {
                continue;
            }
            if !self.compared.contains_key(&hashes) {
                let places = self.report(views, indices, &mut new);
                self.compared.insert(hashes, places);
            }
            for &(finding, index) in &self.compared[&hashes] {
                let differences = match self.findings.get_mut(finding) {
                    Some(Finding::Changed(_, differences)) => differences,
                    _ => &mut new,
                };
                differences[index].pairs += 1;
                differs = true;
            }
        }
        self.differing_pairs += u64::from(differs);
        if !new.is_empty() {
            new.shrink_to_fit();
            self.findings.push(Finding::Changed(
                Box::new(views.map(|view| view.snapshot.draw.clone())),
                new,
            ));
        }
    }

    /// Appends to `new` those differences of two parts that have not been met, and returns where all of them are.
    fn report(
        &mut self,
        views: [&View<'d>; 2],
        indices: [Option<usize>; 2],
        new: &mut Vec<Difference<'d>>,
    ) -> Vec<Place> {
        let parts =
            [0, 1].map(|side| indices[side].map(|index| &views[side].snapshot.parts[index]));
        let canonical =
            [0, 1].map(|side| indices[side].map_or(&[][..], |index| views[side].canonical(index)));
        let Some(part) = parts[0].or(parts[1]) else {
            return Vec::new();
        };
        let name = match part.name {
            Name::COUNTS => Name::plain(part.set_by.command, None),
            name => name,
        };
        let unequal = unequal(
            parts.map(|part| part.map(|part| &part.content)),
            canonical,
            self.is_across_generations(),
        );
        let place = |(field, hash, values): Unequal<'d>| {
            let key = FxBuildHasher.hash_one((name, &field, hash));
            *self.reported.entry(key).or_insert_with(|| {
                new.push(Difference {
                    section: part.section,
                    name,
                    field,
                    values,
                    addresses: parts.map(|part| part.map(|part| part.set_by.address)),
                    pairs: 0,
                });
                (self.findings.len(), new.len() - 1)
            })
        };
        unequal.into_iter().map(place).collect()
    }

    /// Whether both parts have a known effect, or the lack of one is news by itself.
    fn is_comparable(&self, views: [&View<'d>; 2], indices: [Option<usize>; 2]) -> bool {
        let has_effect = |side: usize, index: usize| {
            views[side].snapshot.parts[index].usage == Usage::Used
                && !views[side].items[index].is_missing
        };
        let (side, index) = match indices {
            [Some(a), Some(b)] => return has_effect(0, a) && has_effect(1, b),
            [Some(a), None] => (0, a),
            [None, Some(b)] => (1, b),
            [None, None] => return false,
        };
        has_effect(side, index)
            && !views[side].items[index].is_blank
            && !self.explains_lack(
                1 - side,
                views[1 - side],
                &views[side].snapshot.parts[index],
            )
    }

    /// Whether something else is the reason why `view` has nothing like `part`.
    fn explains_lack(&self, side: usize, view: &View<'d>, part: &Part<'d>) -> bool {
        let (decoder, snapshot) = (self.decoders[side], &view.snapshot);
        let is_off = snapshot
            .idle_stages
            .iter()
            .any(|stage| Section::of_stage(*stage) == part.section);
        let is_missing = |(other, item): (&Part<'_>, &Item<'_>)| {
            other.section == part.section && item.is_missing
        };
        let is_element = matches!(part.name, Name::Plain { index: Some(_), .. });
        let is_foreign = || {
            self.is_across_generations() && !is_element
                || decoder.definitions().layout(part.set_by.command).is_none()
        };
        match &part.content {
            Content::Shader(_) if is_off => false,
            // A hang dump starts in the middle of its context's life.
            _ if is_off
                || decoder.capture().is_partial()
                    && !snapshot
                        .parts
                        .iter()
                        .any(|other| other.set_by.command == part.set_by.command) =>
            {
                true
            }
            _ if part.address.is_some()
                && snapshot.parts.iter().zip(&view.items).any(is_missing) =>
            {
                true
            }
            Content::Shader(_) => false,
            _ => is_foreign(),
        }
    }

    fn is_across_generations(&self) -> bool {
        self.decoders[0].generation() != self.decoders[1].generation()
    }
}

/// The index in each view of every part that either has, in pipeline order with shaders first.
fn match_parts(views: [&View<'_>; 2]) -> Vec<[Option<usize>; 2]> {
    let items = views[1].items.iter().enumerate();
    let mut in_b: FxHashMap<_, _> = items.map(|(index, item)| (item.identity, index)).collect();
    let items = views[0].items.iter().enumerate();
    let mut matches: Vec<_> = items
        .map(|(index, item)| [Some(index), in_b.remove(&item.identity)])
        .collect();
    matches.retain(|indices| match *indices {
        [Some(a), Some(b)] => views[0].items[a].hash != views[1].items[b].hash,
        _ => true,
    });
    matches.extend(in_b.into_values().map(|index| [None, Some(index)]));
    matches.sort_by_key(|indices| {
        let side = usize::from(indices[0].is_none());
        let part = indices[side].map(|index| &views[side].snapshot.parts[index]);
        (
            part.map(|part| (part.section, !matches!(part.content, Content::Shader(_)))),
            side,
            *indices,
        )
    });
    matches
}
