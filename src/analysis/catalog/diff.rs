//! What differs between the definitions of two generations.

use std::collections::BTreeMap;

use super::fields::{PlacedField, placed_fields};
use super::{Body, Item};
use crate::spec::{Enum, Header, Layout, Type};

/// Something that only the first side has, only the second, or both in different forms.
#[derive(Clone, Copy)]
pub(crate) enum Sides<T> {
    Removed(T),
    Added(T),
    Changed(T, T),
}

impl<T: Copy> Sides<T> {
    fn of(old: Option<T>, new: Option<T>) -> Option<Self> {
        match (old, new) {
            (Some(old), Some(new)) => Some(Self::Changed(old, new)),
            (Some(old), None) => Some(Self::Removed(old)),
            (None, Some(new)) => Some(Self::Added(new)),
            (None, None) => None,
        }
    }

    pub fn before(self) -> Option<T> {
        match self {
            Self::Removed(old) | Self::Changed(old, _) => Some(old),
            Self::Added(_) => None,
        }
    }

    pub fn after(self) -> Option<T> {
        match self {
            Self::Added(new) | Self::Changed(_, new) => Some(new),
            Self::Removed(_) => None,
        }
    }

    /// The second side's form if it has one.
    pub fn latest(self) -> T {
        match self {
            Self::Removed(latest) | Self::Added(latest) | Self::Changed(_, latest) => latest,
        }
    }
}

pub(crate) struct Difference<'a> {
    pub item: Sides<&'a Item<'a>>,
    pub fields: Vec<FieldDifference<'a>>,
    /// For an enum.
    pub values: Vec<ValueDifference<'a>>,
    /// A side leaves fields out, so only those that both have were compared.
    pub is_partial: bool,
}

pub(crate) struct FieldDifference<'a> {
    pub field: Sides<PlacedField<'a>>,
    pub values: Vec<ValueDifference<'a>>,
}

pub(crate) struct ValueDifference<'a> {
    pub value: u64,
    pub name: Sides<&'a str>,
}

/// Pairs the items by kind and name, and keeps those that differ.
pub(crate) fn differences<'a>(old: &[&'a Item<'a>], new: &[&'a Item<'a>]) -> Vec<Difference<'a>> {
    let mut pairs: BTreeMap<_, [Option<&Item<'_>>; 2]> = BTreeMap::new();
    for (side, items) in [old, new].into_iter().enumerate() {
        for item in items {
            pairs.entry((item.category, &item.name)).or_default()[side] = Some(item);
        }
    }
    pairs
        .into_values()
        .filter_map(|[old, new]| compare_items(Sides::of(old, new)?))
        .collect()
}

fn compare_items<'a>(item: Sides<&'a Item<'a>>) -> Option<Difference<'a>> {
    let mut difference = Difference {
        item,
        fields: Vec::new(),
        values: Vec::new(),
        is_partial: false,
    };
    let Sides::Changed(old, new) = item else {
        return Some(difference);
    };
    match (&old.body, &new.body) {
        (Body::Enum(old), Body::Enum(new)) => {
            difference.values = compare_values(Some(old), Some(new))
        }
        (Body::Layout(old), Body::Layout(new)) => {
            difference.is_partial = old.partial || new.partial;
            difference.fields = compare_fields(old, new);
        }
        _ => difference.is_partial = true,
    }
    let outline = |item: &Item<'_>| {
        let opcode = item.header().map(|Header { opcode, .. }| opcode);
        (opcode, item.offset(), item.dwords())
    };
    let is_same = outline(old) == outline(new)
        && difference.fields.is_empty()
        && difference.values.is_empty();
    (!is_same).then_some(difference)
}

fn compare_fields<'a>(old: &'a Layout, new: &'a Layout) -> Vec<FieldDifference<'a>> {
    let has_same_name = |a: &PlacedField<'_>, b: &PlacedField<'_>| a.field.name == b.field.name;
    let has_same_bits = |a: &PlacedField<'_>, b: &PlacedField<'_>| {
        (a.start, a.field.width) == (b.start, b.field.width)
    };
    let (mut removed, mut added) = (placed_fields(old), placed_fields(new));
    // A name can occur twice in a layout, so the surest pairs are taken first. The last kind is a renamed field.
    let mut fields = take_pairs(&mut removed, &mut added, |a, b| {
        has_same_name(a, b) && has_same_bits(a, b)
    });
    fields.extend(take_pairs(&mut removed, &mut added, has_same_name));
    if !old.partial && !new.partial {
        fields.extend(take_pairs(&mut removed, &mut added, has_same_bits));
    }
    // That a partial layout lacks a field says nothing about the hardware.
    fields.extend(
        removed
            .into_iter()
            .filter(|_| !new.partial)
            .map(Sides::Removed),
    );
    fields.extend(added.into_iter().filter(|_| !old.partial).map(Sides::Added));
    fields.sort_by_key(|field| field.latest().start);
    fields.into_iter().filter_map(compare_field).collect()
}

/// Takes out of both lists the fields that `matches` pairs up.
fn take_pairs<'a>(
    old: &mut Vec<PlacedField<'a>>,
    new: &mut Vec<PlacedField<'a>>,
    matches: impl Fn(&PlacedField<'a>, &PlacedField<'a>) -> bool,
) -> Vec<Sides<PlacedField<'a>>> {
    let mut pairs = Vec::new();
    old.retain(|old| {
        let place = new.iter().position(|new| matches(old, new));
        pairs.extend(place.map(|place| Sides::Changed(*old, new.remove(place))));
        place.is_none()
    });
    pairs
}

fn compare_field(field: Sides<PlacedField<'_>>) -> Option<FieldDifference<'_>> {
    let Sides::Changed(old, new) = field else {
        return Some(FieldDifference {
            field,
            values: Vec::new(),
        });
    };
    let values = compare_values(old.field.values.as_deref(), new.field.values.as_deref());
    let place = |placed: PlacedField<'_>| (placed.start, placed.field.width, placed.repeat);
    let is_same = old.field.name == new.field.name
        && place(old) == place(new)
        && reads_alike(&old.field.ty, &new.field.ty)
        && values.is_empty();
    (!is_same).then_some(FieldDifference { field, values })
}

/// Files differ on whether a flag or an enum is a plain number, which changes no value.
fn reads_alike(old: &Type, new: &Type) -> bool {
    match (old, new) {
        (Type::Uint | Type::Bool | Type::Enum, Type::Uint | Type::Bool | Type::Enum) => true,
        (Type::UnsignedFixed { fraction: old }, Type::UnsignedFixed { fraction: new })
        | (Type::SignedFixed { fraction: old, .. }, Type::SignedFixed { fraction: new, .. }) => {
            old == new
        }
        _ => std::mem::discriminant(old) == std::mem::discriminant(new),
    }
}

fn compare_values<'a>(old: Option<&'a Enum>, new: Option<&'a Enum>) -> Vec<ValueDifference<'a>> {
    let mut pairs: BTreeMap<u64, [Option<&str>; 2]> = BTreeMap::new();
    for (side, listed) in [old, new].into_iter().enumerate() {
        for (value, name) in listed.iter().flat_map(|listed| &listed.values) {
            pairs.entry(*value).or_default()[side].get_or_insert(name);
        }
    }
    let differing = pairs.into_iter().filter(|(_, [old, new])| old != new);
    differing
        .filter_map(|(value, [old, new])| {
            Some(ValueDifference {
                value,
                name: Sides::of(old, new)?,
            })
        })
        .collect()
}
