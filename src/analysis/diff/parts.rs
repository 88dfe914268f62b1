//! Which parts of two draws stand for the same state, and how they differ.

use rustc_hash::FxHashMap;

use super::alignment::hash;
use super::findings::{Difference, Topic, Value};
use super::values::unequal;
use super::view::{Item, View};
use crate::hw::Section;
use crate::machine::Decoder;
use crate::model::state::{Content, Name, Part, Usage};

/// A pair of draws. Its parts are named by their index in each view, if it has them.
pub(super) struct Draws<'v, 'd> {
    pub decoders: [&'d Decoder; 2],
    pub views: [&'v View<'d>; 2],
}

impl<'d> Draws<'_, 'd> {
    /// With a hash of its values, if only one of the two runs, or is known to.
    pub fn difference_in_running(&self) -> Option<(u64, Difference<'d>)> {
        let executes = self.views.map(View::executes);
        let draws = self.views.map(|view| &view.snapshot.draw);
        let differs = executes[0] != executes[1] && self.views.iter().all(|view| view.has_command);
        let difference = differs.then(|| Difference {
            topic: Topic::State(Section::Draw),
            name: Name::plain(draws[0].command, None),
            field: Some("executes".into()),
            values: executes.map(Value::Truth),
            addresses: draws.map(|draw| Some(draw.address)),
            pairs: 0,
        });
        Some((hash(executes), difference?))
    }

    /// Each with a hash of its values.
    pub fn differences(&self, indices: [Option<usize>; 2]) -> Vec<(u64, Difference<'d>)> {
        let parts = [0, 1].map(|side| Some(&self.views[side].snapshot.parts[indices[side]?]));
        let canonical = [0, 1]
            .map(|side| indices[side].map_or(&[][..], |index| self.views[side].canonical(index)));
        let Some(part) = parts[0].or(parts[1]) else {
            return Vec::new();
        };
        let difference = |field, values| Difference {
            topic: Topic::State(part.section),
            name: match part.name {
                Name::COUNTS => Name::plain(part.set_by.command, None),
                name => name,
            },
            field,
            values,
            addresses: parts.map(|part| part.map(|part| part.set_by.address)),
            pairs: 0,
        };
        let contents = parts.map(|part| part.map(|part| &part.content));
        let fields = unequal(contents, canonical, self.is_across_generations()).into_iter();
        fields
            .map(|(field, hash, values)| (hash, difference(field, values)))
            .collect()
    }

    /// Whether both parts have a known effect, or the lack of one is news by itself.
    pub fn is_comparable(&self, indices: [Option<usize>; 2]) -> bool {
        let views = self.views;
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
            && !self.explains_lack(1 - side, &views[side].snapshot.parts[index])
    }

    /// Whether something else is the reason why `view` has nothing like `part`.
    fn explains_lack(&self, side: usize, part: &Part<'d>) -> bool {
        let view = self.views[side];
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
            // How many sets run is a difference of its own.
            Content::Counts(..) => is_element,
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
pub(super) fn match_parts(views: [&View<'_>; 2]) -> Vec<[Option<usize>; 2]> {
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
