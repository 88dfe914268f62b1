//! Dword and field lines, and a cache of them.
//!
//! Drivers send the same few hundred commands over and over at new addresses. Copying their text and
//! writing the addresses into it is what makes the decode fast; see `docs/performance.md`.

use std::hash::BuildHasher;
use std::mem;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::form::{Form, Hole, upper_half};
use crate::render::{Paint, Palette};
use crate::spec::Record;

/// Of templates and of forms, for each thread. More costs more in page faults than it saves.
const MAX_CACHED_BYTES: usize = 1 << 20;
/// A full cache is kept until it has missed this much text, so a working set that is too large for it still hits in part.
const MAX_MISSED_BYTES: usize = 3 * MAX_CACHED_BYTES;

/// How many of the latest records that missed are remembered, by their hashes.
const SIGHTINGS: usize = 4096;

/// The line above a record's dwords.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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

/// Records that agree in this differ only in their values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape {
    layout: usize,
    heading: Heading,
}

/// The text of one record, which fits any address with the same upper half.
struct Template {
    shape: Shape,
    address: u64,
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
        let shape = Shape {
            layout: record.layout.id,
            heading,
        };
        let Some(upper) = upper_half(address, record.bytes) else {
            let holes = self.fill_form(shape, record, address, out);
            return self.holes.truncate(holes.start);
        };
        let key = FxBuildHasher.hash_one((shape, upper, record.bytes));
        let fits = |template: &&Template| {
            template.shape == shape
                && template.address >> 32 == upper
                && self.arena[template.bytes.clone()] == *record.bytes
        };
        let Some(template) = self.templates.get(&key).filter(fits) else {
            return self.write_new(key, shape, record, address, out);
        };
        let start = out.len();
        out.extend_from_slice(&self.arena[template.text.clone()]);
        if template.address != address {
            let text = &mut out[start..];
            for hole in &self.holes[template.holes.clone()] {
                hole.fill(address, text);
            }
        }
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
        if self.missed_bytes > MAX_MISSED_BYTES {
            self.missed_bytes = 0;
            self.templates.clear();
            self.arena.clear();
            self.holes.clear();
        }
        let start = out.len();
        let holes = self.fill_form(shape, record, address, out);
        let sign = (key >> 32) as u32;
        if mem::replace(&mut self.sightings[key as usize % SIGHTINGS], sign) != sign {
            return self.holes.truncate(holes.start);
        } else if self.arena.len() > MAX_CACHED_BYTES {
            self.missed_bytes += out.len() - start;
            return self.holes.truncate(holes.start);
        }
        let mut keep = |bytes: &[u8]| {
            self.arena.extend_from_slice(bytes);
            self.arena.len() - bytes.len()..self.arena.len()
        };
        let (bytes, text) = (keep(record.bytes), keep(&out[start..]));
        self.templates.insert(
            key,
            Template {
                shape,
                address,
                bytes,
                text,
                holes,
            },
        );
    }

    /// Returns the holes that it added.
    fn fill_form(
        &mut self,
        shape: Shape,
        record: Record<'_>,
        address: u64,
        out: &mut Vec<u8>,
    ) -> Range<usize> {
        if self.form_bytes > MAX_CACHED_BYTES {
            self.forms.clear();
            self.form_bytes = 0;
        }
        let form = self
            .forms
            .entry((shape, record.bytes.len()))
            .or_insert_with(|| {
                let form = Form::of(record, shape.heading.paint(&self.palette));
                self.form_bytes += form.size();
                form
            });
        let first_hole = self.holes.len();
        form.fill(record.bytes, address, &self.palette, out, &mut self.holes);
        first_hole..self.holes.len()
    }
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
