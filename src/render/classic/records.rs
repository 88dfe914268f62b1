//! Dword and field lines, and a cache of them.
//!
//! Drivers send the same few hundred commands over and over at new addresses. Copying their text and
//! writing the addresses into it is what makes the decode fast; see `docs/performance.md`.

use std::hash::BuildHasher;
use std::mem;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::form::{Form, Hole, fill_holes};
use crate::render::{Paint, Palette};
use crate::spec::Record;

/// Of templates, for each thread. More costs more in page faults than it saves.
const MAX_CACHED_BYTES: usize = 1 << 20;
/// A full cache is kept until it has missed this much text, so a working set that is too large for it still hits in part.
const MAX_MISSED_BYTES: usize = 3 * MAX_CACHED_BYTES;

/// Changing a form takes time by the square of its length, so a longer record gets a new one.
const MAX_RECORD_BYTES: usize = 1 << 10;
/// Of all forms, for each thread.
const MAX_FORM_BYTES: usize = 8 << 20;
/// How many of the latest records that missed are remembered, by their hashes.
const SIGHTINGS: usize = 4096;

/// The line above a record's dwords.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Heading {
    None,
    Command,
    /// A command that starts or ends a batch.
    Batch,
}

impl Heading {
    pub fn paint(self, palette: &Palette) -> Option<&Paint> {
        match self {
            Self::None => None,
            Self::Command => Some(&palette.command),
            Self::Batch => Some(&palette.batch),
        }
    }
}

/// Records that agree in this and in their length differ only in their values and the low digits of their addresses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape {
    layout: usize,
    heading: Heading,
    /// Of the address.
    upper_half: u32,
}

/// The text of one record.
struct Template {
    shape: Shape,
    /// In the arena: the record's bytes, then its text.
    bytes: Range<usize>,
    text: Range<usize>,
    holes: Range<usize>,
}

pub(crate) struct RecordWriter {
    palette: Palette,
    /// By shape and length.
    forms: FxHashMap<(Shape, usize), Form>,
    form_bytes: usize,
    scratch: Vec<u8>,
    templates: FxHashMap<u64, Template>,
    arena: Vec<u8>,
    holes: Vec<Hole>,
    missed_bytes: usize,
    /// Most records that are new never come again. Keeping those would only cost page faults.
    sightings: Vec<u32>,
}

impl RecordWriter {
    pub fn new(palette: Palette) -> Self {
        Self {
            palette,
            forms: FxHashMap::default(),
            form_bytes: 0,
            scratch: Vec::new(),
            templates: FxHashMap::default(),
            arena: Vec::with_capacity(MAX_CACHED_BYTES + MAX_CACHED_BYTES / 16),
            holes: Vec::new(),
            missed_bytes: 0,
            sightings: vec![0; SIGHTINGS],
        }
    }

    /// Writes every dword of `record`, which lies at `address`, each followed by the fields that end in it.
    #[inline]
    pub fn write(&mut self, record: Record<'_>, address: u64, out: &mut Vec<u8>) {
        self.write_under(Heading::None, record, address, out);
    }

    pub(super) fn write_under(
        &mut self,
        heading: Heading,
        record: Record<'_>,
        address: u64,
        out: &mut Vec<u8>,
    ) {
        let end = u64::from(address as u32) + record.bytes.len() as u64;
        // Its addresses do not all have the same upper half.
        if end > u32::MAX.into() {
            return out.append(
                &mut Form::of(record, address, heading.paint(&self.palette), &self.palette).text,
            );
        }
        let shape = Shape {
            layout: record.layout.id,
            heading,
            upper_half: (address >> 32) as u32,
        };
        let key = FxBuildHasher.hash_one((shape, record.bytes));
        let fits = |template: &&Template| {
            template.shape == shape && self.arena[template.bytes.clone()] == *record.bytes
        };
        let Some(template) = self.templates.get(&key).filter(fits) else {
            return self.write_new(key, shape, record, address, out);
        };
        let start = out.len();
        out.extend_from_slice(&self.arena[template.text.clone()]);
        fill_holes(
            &self.holes[template.holes.clone()],
            address,
            &mut out[start..],
        );
    }

    #[inline(never)]
    fn write_new(
        &mut self,
        key: u64,
        shape: Shape,
        record: Record<'_>,
        address: u64,
        out: &mut Vec<u8>,
    ) {
        self.make_room();
        let palette = &self.palette;
        let length = record.bytes.len();
        let can_change_form = length <= MAX_RECORD_BYTES && length.is_multiple_of(4);
        if !can_change_form && let Some(old) = self.forms.remove(&(shape, length)) {
            self.form_bytes -= old.size();
        }
        let form = self.forms.entry((shape, length));
        let form = form
            .and_modify(|form| form.change_to(record.bytes, palette, &mut self.scratch))
            .or_insert_with(|| {
                let form = Form::of(record, address, shape.heading.paint(palette), palette);
                self.form_bytes += form.size();
                form
            });
        let start = out.len();
        out.extend_from_slice(&form.text);
        fill_holes(&form.holes, address, &mut out[start..]);

        let sign = (key >> 32) as u32;
        if mem::replace(&mut self.sightings[key as usize % SIGHTINGS], sign) != sign {
            return;
        } else if self.arena.len() > MAX_CACHED_BYTES {
            self.missed_bytes += form.text.len();
            return;
        }
        let template = Template {
            shape,
            bytes: append(&mut self.arena, record.bytes),
            text: append(&mut self.arena, &form.text),
            holes: append(&mut self.holes, &form.holes),
        };
        self.templates.insert(key, template);
    }

    fn make_room(&mut self) {
        if self.missed_bytes > MAX_MISSED_BYTES {
            self.missed_bytes = 0;
            self.templates.clear();
            self.arena.clear();
            self.holes.clear();
        }
        if self.form_bytes > MAX_FORM_BYTES {
            self.forms.clear();
            self.form_bytes = 0;
        }
    }
}

/// Returns where `items` now lie.
fn append<T: Copy>(list: &mut Vec<T>, items: &[T]) -> Range<usize> {
    list.extend_from_slice(items);
    list.len() - items.len()..list.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::device::Generation;
    use crate::spec::{Definitions, Source};

    #[test]
    fn a_record_has_the_same_text_whatever_came_before_it() {
        let definitions = Definitions::load(Generation::GEN12, &[Source::BuiltIn]).unwrap();
        let names = ["3DSTATE_PS", "MI_LOAD_REGISTER_IMM", "RENDER_SURFACE_STATE"];
        let addresses = [
            0,
            0x1234_5678,
            0xffff_fff0,
            0x1_0000_0040,
            0xeffe_ffc0_3a10,
            u64::MAX - 11,
        ];
        let record = (
            prop::sample::select(names.to_vec()),
            prop::sample::select(vec![6, 48, 300]),
            prop::sample::select(addresses.to_vec()),
            prop::sample::select(vec![Heading::None, Heading::Command, Heading::Batch]),
            prop::option::of((0..300_usize, any::<u8>())),
        );
        proptest!(crate::testing::seeded(16), |(records in prop::collection::vec(record, 300))| {
            let new_writer = || RecordWriter::new(Palette::new(true));
            let (mut writer, mut bytes) = (new_writer(), [0; 300]);
            for (name, length, address, heading, change) in records {
                change.inspect(|(at, byte)| bytes[*at] = *byte);
                let record = Record::new(definitions.layout(name).unwrap(), &bytes[..length]);
                let mut first = Vec::new();
                new_writer().write_under(heading, record, address, &mut first);
                // The third comes from a template, which the second made for another address.
                for address in [address, address ^ 0x100, address] {
                    let mut text = Vec::new();
                    writer.write_under(heading, record, address, &mut text);
                    prop_assert_eq!(text == first, addresses.contains(&address));
                }
            }
        });
    }
}
