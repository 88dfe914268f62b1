//! The values in which two parts differ.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::findings::Value;
use crate::hw::Width;
use crate::model::state::{Content, Datum};
use crate::spec::{self, FieldValue, dword};

/// A field's name, a hash of its two values as they are compared, and the values to show.
pub(super) type Unequal<'d> = (Option<String>, u64, [Value<'d>; 2]);

/// `canonical` holds the bytes that stand for each of `contents`.
pub(super) fn unequal<'d>(
    contents: [Option<&Content<'d>>; 2],
    canonical: [&[u8]; 2],
    is_across_generations: bool,
) -> Vec<Unequal<'d>> {
    match contents {
        [Some(Content::Shader(_)), _] | [_, Some(Content::Shader(_))] => {
            shaders(contents, canonical)
        }
        [Some(Content::Data(a)), Some(Content::Data(b))] => data([a, b], canonical),
        [Some(Content::Unknown(_)), Some(_)] | [Some(_), Some(Content::Unknown(_))] => {
            let values = contents.map(|content| match content {
                Some(unknown @ Content::Unknown(_)) => Value::Field(Arc::new(unknown.clone()), 0),
                _ => Value::Present,
            });
            let side = matches!(values[0], Value::Present);
            vec![(Some("Contents".into()), side.into(), values)]
        }
        [Some(a), Some(b)] => fields([a, b], canonical, is_across_generations),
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
    if let [Some(a), Some(b)] = shaders
        && a.width != b.width
        && a.width != Width::Unknown
        && b.width != Width::Unknown
    {
        // A shader's first value is its width.
        let values =
            [a, b].map(|shader| Value::Field(Arc::new(Content::Shader(shader.clone())), 0));
        let label = Content::Shader(a.clone()).values().swap_remove(0).0;
        found.push((
            Some(label),
            FxBuildHasher.hash_one([a.width, b.width]),
            values,
        ));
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
        .filter(|index| {
            a[*index] != b[*index] && dword(bytes[0], *index) != dword(bytes[1], *index)
        })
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
            bytes.map(|bytes| Value::Data(bytes[4 * first..4 * last + 4].to_vec())),
        ));
    }
    found
}

fn fields<'d>(
    contents: [&Content<'d>; 2],
    canonical: [&[u8]; 2],
    is_across_generations: bool,
) -> Vec<Unequal<'d>> {
    let masked = [0, 1].map(|side| match contents[side] {
        Content::Record { layout, .. } => Content::Record {
            layout,
            bytes: canonical[side].to_vec().into(),
        },
        other => other.clone(),
    });
    let values = [&masked[0], &masked[1]].map(Content::values);
    let is_same_layout = !is_across_generations
        && matches!(contents, [Content::Record { layout: a, .. }, Content::Record { layout: b, .. }] if a.name == b.name);
    let data = |positions: [Option<usize>; 2]| {
        [0, 1].map(|side| positions[side].map(|position| &values[side][position].1))
    };

    let mut unequal = match_labels(&values);
    // The same number may be an address in only one capture.
    let unmasked = contents.map(Content::values);
    let is_equal_unmasked = |positions: &[Option<usize>; 2]| match [0, 1]
        .map(|side| unmasked[side].get(positions[side]?))
    {
        [Some((_, a)), Some((_, b))] => means_the_same(a, b, is_across_generations),
        _ => false,
    };
    unequal.retain(|positions| match data(*positions) {
        [Some(a), Some(b)] => {
            !means_the_same(a, b, is_across_generations) && !is_equal_unmasked(positions)
        }
        // The elements by which one command is longer.
        [Some(only), None] | [None, Some(only)] => {
            is_same_layout && !matches!(only, Datum::Field(field) if field.is_zero())
        }
        [None, None] => false,
    });
    let fields: Vec<_> = unequal
        .iter()
        .filter_map(|positions| as_fields(data(*positions)))
        .collect();
    unequal.retain(
        |positions| match (as_fields(data(*positions)), contents[0]) {
            (Some(wide), _) => !is_alias(wide, &fields),
            // A register's fields say more than its whole value.
            (None, Content::Register { .. }) => fields.is_empty(),
            (None, _) => true,
        },
    );

    let shown = contents.map(|content| Arc::new(content.clone()));
    let describe = |positions: [Option<usize>; 2]| {
        let label = (0..2).find_map(|side| Some(values[side][positions[side]?].0.clone()));
        let hash = FxBuildHasher.hash_one(data(positions).map(|datum| datum.map(hash)));
        let value = |side: usize| {
            positions[side].map_or(Value::Absent, |position| {
                Value::Field(shown[side].clone(), position)
            })
        };
        (label, hash, [0, 1].map(value))
    };
    unequal.into_iter().map(describe).collect()
}

/// The position in each list of every label that either has.
fn match_labels([a, b]: &[Vec<(String, Datum<'_>)>; 2]) -> Vec<[Option<usize>; 2]> {
    let mut in_b: FxHashMap<&str, usize> = (0..)
        .zip(b)
        .map(|(position, (label, _))| (&**label, position))
        .collect();
    let mut positions: Vec<_> = (0..)
        .zip(a)
        .map(|(position, (label, _))| [Some(position), in_b.remove(&**label)])
        .collect();
    positions.extend(in_b.into_values().map(|position| [None, Some(position)]));
    positions[a.len()..].sort_unstable();
    positions
}

fn as_fields<'v, 'a>(data: [Option<&'v Datum<'a>>; 2]) -> Option<[&'v FieldValue<'a>; 2]> {
    match data {
        [Some(Datum::Field(a)), Some(Datum::Field(b))] => Some([a, b]),
        _ => None,
    }
}

/// Whether narrower fields that overlap `wide` account for every bit in which it differs. `unequal` is in bit order.
fn is_alias([a, b]: [&FieldValue<'_>; 2], unequal: &[[&FieldValue<'_>; 2]]) -> bool {
    let mut bits = a.raw() ^ b.raw();
    let later = &unequal[unequal.partition_point(|[other, _]| other.start < a.start)..];
    for [other, _] in later.iter().take_while(|[other, _]| other.start < a.end()) {
        if other.field.width < a.field.width && a.field.width <= 64 {
            bits &= !(((1 << other.field.width) - 1) << (other.start - a.start));
        }
    }
    bits == 0 && a.raw() != b.raw()
}

/// Generations encode some values differently.
fn means_the_same(a: &Datum<'_>, b: &Datum<'_>, is_across_generations: bool) -> bool {
    let Some([field_a, field_b]) = as_fields([Some(a), Some(b)]).filter(|_| is_across_generations)
    else {
        return a.is_same(b);
    };
    match (field_a.value(), field_b.value()) {
        (spec::Value::Float(a), spec::Value::Float(b)) => a.to_bits() == b.to_bits(),
        (spec::Value::Signed(a), spec::Value::Signed(b)) => a == b,
        _ => {
            a.is_same(b)
                || field_a
                    .value_name()
                    .is_some_and(|name| Some(name) == field_b.value_name())
        }
    }
}

fn hash(datum: &Datum<'_>) -> u64 {
    match datum {
        Datum::Field(field) => match field.value() {
            spec::Value::Wide(bytes) => FxBuildHasher.hash_one(bytes),
            _ => field.raw(),
        },
        Datum::Number(number) => number.cast_unsigned(),
        Datum::Dwords(bytes) | Datum::Data(bytes) => FxBuildHasher.hash_one(bytes),
        Datum::Code(kernel) => FxBuildHasher.hash_one(kernel.sha1()),
        Datum::Text(text) => FxBuildHasher.hash_one(text),
        Datum::Unknown(_) => u64::MAX,
    }
}
