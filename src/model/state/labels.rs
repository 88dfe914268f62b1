//! The values of a part that changed, found without naming all the others.

use rustc_hash::FxHashMap;

use super::part::{Content, Part};
use super::values::{Change, Datum, Entry};
use crate::spec::{FieldPlace, Layout};

/// Longer state is rare, and drivers use a few hundred shapes.
const MAX_RECORD_BYTES: usize = 1 << 10;
const MAX_SHAPES: usize = 1 << 10;

/// The labelled fields of records, by layout id and length. Making them for each part takes three quarters of the time that a game's changes do.
#[derive(Default)]
pub(crate) struct Labels(FxHashMap<(usize, usize), Vec<(String, FieldPlace)>>);

impl Labels {
    pub(super) fn learn(&mut self, parts: &[Part<'_>]) {
        if self.0.len() > MAX_SHAPES {
            self.0.clear();
        }
        for part in parts {
            if let Some((layout, bytes, _)) = records_of(part) {
                self.0
                    .entry((layout.id, bytes.len()))
                    .or_insert_with(|| fields_of(&part.content));
            }
        }
    }

    /// The entries of `part` that are not as they were at the draw before.
    pub fn changed_entries<'a>(&'a self, part: &'a Part<'_>) -> Vec<Entry<'a>> {
        let known = |(layout, new, old): (&Layout, &'a [u8], &'a [u8])| {
            Some((self.0.get(&(layout.id, new.len()))?, new, old))
        };
        let Some((fields, new, old)) = records_of(part).and_then(known) else {
            let mut entries = part.entries();
            entries.retain(|entry| !matches!(entry.change, Change::Same));
            return entries;
        };
        let changed = fields
            .iter()
            .filter(|(_, place)| place.may_differ(new, old))
            .filter_map(|(label, place)| {
                let [value, before] = [new, old].map(|bytes| Datum::Field(place.read(bytes)));
                (!value.is_same(&before))
                    .then(|| part.entry(label.clone(), value, Change::From(before)))
            });
        changed.collect()
    }
}

/// The layout, and the bytes now and before, of a part that is nothing but fields and has kept its shape.
fn records_of<'a>(part: &'a Part<'_>) -> Option<(&'a Layout, &'a [u8], &'a [u8])> {
    match (&part.content, part.before.as_deref()?) {
        (
            Content::Record { layout, bytes },
            Content::Record {
                layout: old_layout,
                bytes: old,
            },
        ) if (layout.id, bytes.len()) == (old_layout.id, old.len())
            && !layout.partial
            && bytes.len() <= MAX_RECORD_BYTES =>
        {
            Some((layout, bytes, old))
        }
        _ => None,
    }
}

fn fields_of(record: &Content<'_>) -> Vec<(String, FieldPlace)> {
    let placed = |(label, value)| match value {
        Datum::Field(field) => Some((label, field.place())),
        _ => None,
    };
    record.values().into_iter().filter_map(placed).collect()
}
