//! Dword and field lines, and a cache of them.
//!
//! Drivers send the same few hundred commands over and over at new addresses. Copying their text and
//! writing the addresses into it is what makes the decode fast; see `docs/performance.md`.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::render::text::{hex_digits, hex_width};
use crate::render::{Palette, Text, write_label, write_value};
use crate::spec::{Record, dword};

/// For each thread. When it is full it starts again.
const MAX_CACHED_BYTES: usize = 2 << 20;

/// Where the low eight digits of a dword's address stand in a record's text.
#[derive(Clone, Copy)]
struct Hole {
    at: u32,
    dword: u32,
}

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
    templates: FxHashMap<u64, Template>,
    arena: Vec<u8>,
    holes: Vec<Hole>,
}

impl RecordWriter {
    pub fn new(palette: Palette) -> Self {
        Self {
            palette,
            templates: FxHashMap::default(),
            arena: Vec::new(),
            holes: Vec::new(),
        }
    }

    /// Writes every dword of `record`, which lies at `address`, each followed by the fields that end in it.
    pub fn write(&mut self, record: Record<'_>, address: u64, out: &mut Vec<u8>) {
        // A template fits any address with the same upper half.
        let upper = address >> 32;
        if address.saturating_add(record.bytes.len() as u64) >> 32 != upper {
            return Lines {
                palette: &self.palette,
                address,
                start: out.len(),
                out,
                holes: &mut Vec::new(),
            }
            .record(record);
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
            let text = &mut out[start..];
            for hole in &self.holes[template.holes.clone()] {
                text[hole.at as usize..][..8]
                    .copy_from_slice(&hex_digits(address as u32 + 4 * hole.dword));
            }
        }
    }

    fn write_new(&mut self, key: u64, record: Record<'_>, address: u64, out: &mut Vec<u8>) {
        if self.arena.len() > MAX_CACHED_BYTES {
            self.templates.clear();
            self.arena.clear();
            self.holes.clear();
        }
        let (start, first_hole) = (out.len(), self.holes.len());
        Lines {
            palette: &self.palette,
            address,
            start,
            out,
            holes: &mut self.holes,
        }
        .record(record);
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
                holes: first_hole..self.holes.len(),
            },
        );
    }
}

struct Lines<'a> {
    palette: &'a Palette,
    address: u64,
    /// Where in `out` the outermost record's text starts.
    start: usize,
    out: &'a mut Vec<u8>,
    holes: &'a mut Vec<Hole>,
}

impl Lines<'_> {
    fn record(&mut self, record: Record<'_>) {
        let mut shown = record.start / 32;
        for field in record.fields() {
            shown = self.dwords(record, shown..field.end().div_ceil(32));
            self.out.str("    ");
            write_label(&field, &[], self.out);
            self.out.str(": ");
            write_value(&field, self.palette, self.out);
            self.out.str("\n");
            // A nested struct shows its dwords again, numbered from 0.
            if let Some(nested) = field.nested() {
                self.record(nested);
            }
        }
        if record.start == 0 {
            self.dwords(record, shown..record.end / 32);
        }
    }

    /// Writes the lines of `dwords`, and returns the first that is still to be shown.
    fn dwords(&mut self, record: Record<'_>, dwords: Range<u32>) -> u32 {
        for index in dwords.clone() {
            let address = self.address.wrapping_add(4 * u64::from(index));
            self.holes.push(Hole {
                at: (self.out.len() - self.start + "0x".len() + hex_width(address) - 8) as u32,
                dword: index,
            });
            self.out
                .hex(address)
                .str(":  ")
                .hex(dword(record.bytes, index as usize));
            self.out
                .str(" : Dword ")
                .decimal(index - record.start / 32)
                .str("\n");
        }
        dwords.end.max(dwords.start)
    }
}
