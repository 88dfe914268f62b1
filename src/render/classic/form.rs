//! A record's dword and field lines, which become those of the next record by changing the values that differ.

use std::ops::Range;

use crate::render::text::hex_digits;
use crate::render::{Paint, Palette, Text, write_label, write_value};
use crate::spec::{FieldPlace, Record, dword};

/// Names are padded to this, so that a coloured line is a bar.
pub(super) const NAME_COLUMNS: usize = 80;

/// Where the low eight digits of a dword's address stand in a record's text.
#[derive(Clone, Copy)]
pub(super) struct Hole {
    at: u32,
    /// From the record's address.
    offset: u32,
}

/// Makes `text` that of the same record at `address`, which has the same upper half.
#[inline]
pub(super) fn fill_holes(holes: &[Hole], address: u64, text: &mut [u8]) {
    for hole in holes {
        let (at, digits) = (hole.at as usize, hex_digits(address as u32 + hole.offset));
        text[at..at + 8].copy_from_slice(&digits);
    }
}

/// A piece of text that depends on the record's bytes.
enum Blank {
    /// The value of the dword with this index.
    Dword(u32),
    Value(Box<FieldPlace>),
}

/// The text of one record. It can be changed to that of any other with the same layout, length and upper half of its address.
#[derive(Default)]
pub(super) struct Form {
    pub text: Vec<u8>,
    pub holes: Vec<Hole>,
    bytes: Vec<u8>,
    /// For each blank, the dwords that it depends on; then where its text lies.
    dwords: Vec<DwordSet>,
    places: Vec<Range<u32>>,
    blanks: Vec<Blank>,
}

/// A bit for each dword of a record. In a long one, dwords share bits.
type DwordSet = u64;

impl Form {
    /// A command's own line if there is a `heading`; then every dword, each followed by the fields that end in it.
    pub fn of(
        record: Record<'_>,
        address: u64,
        heading: Option<&Paint>,
        palette: &Palette,
    ) -> Self {
        let mut form = Self {
            bytes: record.bytes.into(),
            ..Self::default()
        };
        if let Some(paint) = heading {
            form.text.str(&paint.open);
            form.add_dword(0, address);
            write_name(record, paint, &mut form.text);
        }
        let shown = form.add_fields(record, address, palette);
        form.add_dwords(record, address, shown..record.end / 32);
        form
    }

    pub fn size(&self) -> usize {
        self.text.len() + self.blanks.len() * (size_of::<Blank>() + size_of::<FieldPlace>())
    }

    /// Makes it the text of `bytes`, but for the addresses. `scratch` is any buffer.
    pub fn change_to(&mut self, bytes: &[u8], palette: &Palette, scratch: &mut Vec<u8>) {
        let stale = differing_dwords(bytes, &self.bytes);
        let mut next = 0;
        while let Some(skipped) = self.dwords[next..].iter().position(|own| own & stale != 0) {
            let index = next + skipped;
            next = index + 1;
            match &self.blanks[index] {
                Blank::Dword(number) => {
                    let digits = hex_digits(dword(bytes, *number as usize));
                    self.text[self.places[index].start as usize..][..8].copy_from_slice(&digits);
                }
                Blank::Value(field) if !field.may_differ(bytes, &self.bytes) => {}
                Blank::Value(field) => {
                    scratch.clear();
                    write_value(&field.read(bytes), palette, scratch);
                    self.replace(index, scratch);
                }
            }
        }
        self.bytes.copy_from_slice(bytes);
    }

    fn replace(&mut self, blank: usize, new: &[u8]) {
        let Range { start, end } = self.places[blank];
        let (from, old_end, length) = (start as usize, end as usize, self.text.len());
        let new_end = from + new.len();
        if new_end != old_end {
            self.text.resize(length.max(length + new_end - old_end), 0);
            self.text.copy_within(old_end..length, new_end);
            self.text.truncate(length + new_end - old_end);
            let moved = |at: u32| at.wrapping_add((new_end as u32).wrapping_sub(end));
            self.places[blank].end = moved(end);
            for later in &mut self.places[blank + 1..] {
                *later = moved(later.start)..moved(later.end);
            }
            for later in self
                .holes
                .iter_mut()
                .rev()
                .take_while(|hole| hole.at > start)
            {
                later.at = moved(later.at);
            }
        }
        self.text[from..new_end].copy_from_slice(new);
    }

    /// Makes the text from `start` on a blank.
    fn add_blank(&mut self, start: usize, dwords: Range<u32>, blank: Blank) {
        self.dwords
            .push(dwords.fold(0, |set, index| set | only(index as usize)));
        self.places.push(start as u32..self.text.len() as u32);
        self.blanks.push(blank);
    }

    /// Returns the first dword that has no line yet.
    fn add_fields(&mut self, record: Record<'_>, address: u64, palette: &Palette) -> u32 {
        let mut shown = record.start / 32;
        for field in record.fields() {
            let end = field.end().div_ceil(32);
            shown = self.add_dwords(record, address, shown..end);
            write_label(&field, &[], self.text.str("    "));
            let start = self.text.str(": ").len();
            write_value(&field, palette, &mut self.text);
            let nested = field.nested();
            if nested.is_none() {
                self.add_blank(
                    start,
                    field.start / 32..end,
                    Blank::Value(field.place().into()),
                );
            }
            self.text.str("\n");
            // A nested struct shows its dwords again, numbered from 0.
            if let Some(nested) = nested {
                self.add_fields(nested, address, palette);
            }
        }
        shown
    }

    /// Returns the first dword that has no line yet.
    fn add_dwords(&mut self, record: Record<'_>, address: u64, dwords: Range<u32>) -> u32 {
        for index in dwords.clone() {
            self.add_dword(index, address);
            self.text
                .str(" : Dword ")
                .decimal(index - record.start / 32)
                .str("\n");
        }
        dwords.end.max(dwords.start)
    }

    /// Its address and its value.
    fn add_dword(&mut self, index: u32, address: u64) {
        let offset = 4 * index;
        let at = self.text.hex(address.wrapping_add(offset.into())).len() as u32 - 8;
        self.holes.push(Hole { at, offset });
        let start = self
            .text
            .str(":  ")
            .hex(dword(&self.bytes, index as usize))
            .len()
            - 8;
        self.add_blank(start, index..index + 1, Blank::Dword(index));
    }
}

/// The end of a command's own line, after its address and first dword.
pub(super) fn write_name(record: Record<'_>, paint: &Paint, text: &mut Vec<u8>) {
    text.str(":  ").str(record.name());
    text.right_aligned("", NAME_COLUMNS.saturating_sub(record.name().len()));
    text.str(&paint.close).str("\n");
}

fn only(dword: usize) -> DwordSet {
    1 << (dword % DwordSet::BITS as usize)
}

/// Both are whole dwords.
fn differing_dwords(new: &[u8], old: &[u8]) -> DwordSet {
    let pairs = new.as_chunks::<4>().0.iter().zip(old.as_chunks::<4>().0);
    let differing = pairs.enumerate().filter(|(_, (new, old))| new != old);
    differing.fold(0, |set, (index, _)| set | only(index))
}
