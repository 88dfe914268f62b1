//! The differences between the state at two draws.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::side::View;
use super::{Difference, Finding, Value};
use crate::analysis::draws::Draw;
use crate::analysis::state::{Content, Datum, Name, Part, Section, Usage};
use crate::walk::{Decoder, Shader};

/// A finding, and a difference within it.
type Place = (usize, usize);

/// A field's name, a hash of its two values as they are compared, and the values to show.
type Unequal<'d> = (Option<String>, u64, [Value<'d>; 2]);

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
                Box::new(views.map(|view| view.snapshot.draw)),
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
        unequal(parts.map(|part| part.map(|part| &part.content)), canonical)
            .into_iter()
            .map(place)
            .collect()
    }

    /// Whether both parts have a known effect, or the lack of one is news by itself.
    fn is_comparable(&self, views: [&View<'d>; 2], indices: [Option<usize>; 2]) -> bool {
        let has_effect = |side: usize, index: usize| {
            let part = &views[side].snapshot.parts[index];
            let has_code = !matches!(part.content, Content::Shader(Shader { kernel: None, .. }))
                || !views[side].canonical(index).is_empty();
            part.usage == Usage::Used && has_code && !matches!(part.content, Content::Missing)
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
        let is_missing = |other: &Part<'_>| {
            other.section == part.section && matches!(other.content, Content::Missing)
        };
        let is_foreign = || match &part.content {
            Content::Record { layout, .. } => decoder.definitions().layout(&layout.name).is_none(),
            _ => decoder.definitions().layout(part.set_by.command).is_none(),
        };
        match &part.content {
            Content::Shader(_) if is_off => false,
            // A hang dump starts in the middle of its context's life.
            _ if is_off || decoder.capture().is_partial() && part.address.is_none() => true,
            _ => is_foreign() || part.address.is_some() && snapshot.parts.iter().any(is_missing),
        }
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

fn unequal<'d>(contents: [Option<&Content<'d>>; 2], canonical: [&[u8]; 2]) -> Vec<Unequal<'d>> {
    match contents {
        [Some(Content::Shader(_)), _] | [_, Some(Content::Shader(_))] => {
            shaders(contents, canonical)
        }
        [Some(Content::Data(a)), Some(Content::Data(b))] => data([a, b], canonical),
        [Some(a), Some(b)] => fields([a, b], canonical),
        _ => {
            let values = contents.map(|content| content.map_or(Value::Absent, |_| Value::Present));
            vec![(None, contents[0].is_some().into(), values)]
        }
    }
}

fn shaders<'d>(contents: [Option<&Content<'d>>; 2], canonical: [&[u8]; 2]) -> Vec<Unequal<'d>> {
    let shaders = contents.map(|content| match content {
        Some(Content::Shader(shader)) => Some(shader),
        _ => None,
    });
    let code = [0, 1].map(|side| {
        shaders[side].map(|shader| {
            shader
                .kernel
                .as_ref()
                .map_or(canonical[side], |kernel| kernel.code())
        })
    });
    let mut found = Vec::new();
    if code[0] != code[1] {
        let values = [0, 1].map(|side| match shaders[side].map(|shader| &shader.kernel) {
            Some(Some(kernel)) => Value::Kernel(kernel.clone()),
            Some(None) => Value::Code(canonical[side].to_vec()),
            None => Value::Absent,
        });
        found.push((Some("code".into()), FxBuildHasher.hash_one(code), values));
    }
    if let [Some(a), Some(b)] = contents {
        let widths = fields([a, b], canonical).into_iter();
        found.extend(widths.filter(|(field, ..)| field.as_deref() == Some("SIMD Width")));
    }
    found
}

/// The length, and each run of unequal dwords.
fn data<'d>(bytes: [&[u8]; 2], canonical: [&[u8]; 2]) -> Vec<Unequal<'d>> {
    let mut found = Vec::new();
    let lengths = bytes.map(|bytes| bytes.len() as i64);
    if lengths[0] != lengths[1] {
        found.push((
            Some("Bytes".into()),
            FxBuildHasher.hash_one(lengths),
            lengths.map(Value::Number),
        ));
    }
    let [a, b] = canonical.map(|bytes| bytes.as_chunks::<4>().0);
    let unequal: Vec<usize> = (0..a.len().min(b.len()))
        .filter(|index| a[*index] != b[*index])
        .collect();
    for run in unequal.chunk_by(|one, next| one + 1 == *next) {
        let (first, last) = (run[0], run[run.len() - 1]);
        let field = if first == last {
            format!("Dword {first}")
        } else {
            format!("Dwords {first}-{last}")
        };
        let hash = FxBuildHasher.hash_one([&a[first..=last], &b[first..=last]]);
        found.push((
            Some(field),
            hash,
            bytes.map(|bytes| Value::Dwords(bytes[4 * first..4 * last + 4].to_vec())),
        ));
    }
    found
}

fn fields<'d>(contents: [&Content<'d>; 2], canonical: [&[u8]; 2]) -> Vec<Unequal<'d>> {
    let masked = [0, 1].map(|side| match contents[side] {
        Content::Record { layout, .. } => Content::Record {
            layout,
            bytes: canonical[side].to_vec().into(),
        },
        other => other.clone(),
    });
    let [in_a, in_b] = [&masked[0], &masked[1]].map(Content::values);
    let shown = contents.map(|content| Arc::new(content.clone()));
    let is_same_layout = matches!(contents, [Content::Record { layout: a, .. }, Content::Record { layout: b, .. }] if a.name == b.name && a.length == b.length && a.members.len() == b.members.len());
    let mut positions_in_b: FxHashMap<&str, usize> = in_b
        .iter()
        .enumerate()
        .map(|(position, (label, _))| (&**label, position))
        .collect();
    let mut positions: Vec<_> = in_a
        .iter()
        .enumerate()
        .map(|(position, (label, _))| [Some(position), positions_in_b.remove(&**label)])
        .collect();
    positions.extend(
        positions_in_b
            .into_values()
            .map(|position| [None, Some(position)]),
    );
    positions[in_a.len()..].sort_unstable();

    let mut found = Vec::new();
    for positions in positions {
        let [a, b] = [
            positions[0].map(|position| &in_a[position]),
            positions[1].map(|position| &in_b[position]),
        ];
        let label = match (a, b) {
            (Some((label, a)), Some((_, b))) if !means_the_same(a, b) => label,
            // The elements by which one command is longer.
            (Some((label, only)), None) | (None, Some((label, only)))
                if is_same_layout && !matches!(only, Datum::Field(field) if field.is_zero()) =>
            {
                label
            }
            _ => continue,
        };
        let hash = FxBuildHasher.hash_one([a, b].map(|value| value.map(|(_, datum)| hash(datum))));
        let values = [0, 1].map(|side| {
            positions[side].map_or(Value::Absent, |position| {
                Value::Field(shown[side].clone(), position)
            })
        });
        found.push((Some(label.clone()), hash, values));
    }
    // A register's fields say more than its whole value.
    if matches!(contents[0], Content::Register { .. }) && found.len() > 1 {
        found.remove(0);
    }
    found
}

/// Generations encode some values differently.
fn means_the_same(a: &Datum<'_>, b: &Datum<'_>) -> bool {
    use crate::spec::Value::{Float, Signed};
    let (Datum::Field(field_a), Datum::Field(field_b)) = (a, b) else {
        return a.is_same(b);
    };
    match (field_a.value(), field_b.value()) {
        (Float(a), Float(b)) => a.to_bits() == b.to_bits(),
        (Signed(a), Signed(b)) => a == b,
        _ => a.is_same(b),
    }
}

fn hash(datum: &Datum<'_>) -> u64 {
    match datum {
        Datum::Field(field) => match field.value() {
            crate::spec::Value::Wide(bytes) => FxBuildHasher.hash_one(bytes),
            _ => field.raw(),
        },
        Datum::Number(number) => number.cast_unsigned(),
        Datum::Dwords(bytes) => FxBuildHasher.hash_one(bytes),
        Datum::Code(kernel) => FxBuildHasher.hash_one(kernel.sha1()),
        Datum::Text(text) => FxBuildHasher.hash_one(text),
    }
}
