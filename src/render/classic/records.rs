//! Dword and field lines, and a cache of them.
//!
//! Drivers send the same few hundred commands over and over at new addresses. Copying their text and
//! writing the addresses into it is what makes the decode fast; see `docs/performance.md`.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::form::{Form, Hole};
use crate::render::Palette;
use crate::spec::Record;

/// Of templates and of forms, for each thread. More costs more in page faults than it saves.
const MAX_CACHED_BYTES: usize = 1 << 20;
/// A full cache is kept until it has missed this much text, so a working set that is too large for it still hits in part.
const MAX_MISSED_BYTES: usize = 3 * MAX_CACHED_BYTES;

/// The text of one record, which fits any address with the same upper half.
struct Template {
    layout: usize,
    address: u64,
    /// In the arena: the record's bytes, then its text.
    bytes: Range<usize>,
    text: Range<usize>,
    holes: Range<usize>,
}

pub(crate) struct RecordWriter {
    palette: Palette,
    /// By layout id and length.
    forms: FxHashMap<(usize, usize), Form>,
    form_bytes: usize,
    templates: FxHashMap<u64, Template>,
    arena: Vec<u8>,
    holes: Vec<Hole>,
    missed_bytes: usize,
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
        }
    }

    /// Writes every dword of `record`, which lies at `address`, each followed by the fields that end in it.
    pub fn write(&mut self, record: Record<'_>, address: u64, out: &mut Vec<u8>) {
        let upper = address >> 32;
        if address.saturating_add(record.bytes.len() as u64) >> 32 != upper {
            let holes = self.fill_form(record, address, out);
            return self.holes.truncate(holes.start);
        }
        let key = FxBuildHasher.hash_one((record.layout.id, upper, record.bytes));
        let fits = |template: &&Template| {
            template.layout == record.layout.id
                && template.address >> 32 == upper
                && self.arena[template.bytes.clone()] == *record.bytes
        };
        let Some(template) = self.templates.get(&key).filter(fits) else {
            return self.write_new(key, record, address, out);
        };
        let start = out.len();
        out.extend_from_slice(&self.arena[template.text.clone()]);
        if template.address != address {
            for hole in &self.holes[template.holes.clone()] {
                hole.fill(address, &mut out[start..]);
            }
        }
    }

    fn write_new(&mut self, key: u64, record: Record<'_>, address: u64, out: &mut Vec<u8>) {
        if self.missed_bytes > MAX_MISSED_BYTES {
            self.missed_bytes = 0;
            self.templates.clear();
            self.arena.clear();
            self.holes.clear();
        }
        let start = out.len();
        let holes = self.fill_form(record, address, out);
        if self.arena.len() > MAX_CACHED_BYTES {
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
                layout: record.layout.id,
                address,
                bytes,
                text,
                holes,
            },
        );
    }

    /// Returns the holes that it added.
    fn fill_form(&mut self, record: Record<'_>, address: u64, out: &mut Vec<u8>) -> Range<usize> {
        if self.form_bytes > MAX_CACHED_BYTES {
            self.forms.clear();
            self.form_bytes = 0;
        }
        let form = self
            .forms
            .entry((record.layout.id, record.bytes.len()))
            .or_insert_with(|| {
                let form = Form::of(record);
                self.form_bytes += form.size();
                form
            });
        let first_hole = self.holes.len();
        form.fill(record.bytes, address, &self.palette, out, &mut self.holes);
        first_hole..self.holes.len()
    }
}
