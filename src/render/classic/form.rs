//! A record's dword and field lines, of which only the values that differ from the last record's are written again.

use std::ops::Range;

use crate::render::text::{hex_digits, hex_width};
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

impl Hole {
    #[inline]
    pub fn fill(self, address: u64, text: &mut [u8]) {
        let digits = hex_digits((address as u32).wrapping_add(self.offset));
        text[self.at as usize..][..8].copy_from_slice(&digits);
    }
}

/// A bit for each dword of a record. In a long one, dwords share bits.
type DwordSet = u64;

enum Shown {
    /// The address and value of the dword with this index.
    Dword(u32),
    Value(FieldPlace),
}

/// A piece of text that depends on the record.
struct Blank {
    text: Range<usize>,
    /// The record's dwords that it depends on.
    dwords: DwordSet,
    shown: Shown,
}

/// It fits every record of one layout and length, and holds the text of the last.
#[derive(Default)]
pub(super) struct Form {
    text: Vec<u8>,
    blanks: Vec<Blank>,
    bytes: Vec<u8>,
    /// The upper half of the addresses in `text`, once there are any and if they agree.
    upper: Option<u64>,
}

impl Form {
    /// A command's own line if there is a `heading`; then every dword, each followed by the fields that end in it.
    pub fn of(record: Record<'_>, heading: Option<&Paint>) -> Self {
        let mut form = Self::default();
        if let Some(paint) = heading {
            form.text.str(&paint.open);
            form.add_blank(0..1, Shown::Dword(0));
            write_name(record, paint, &mut form.text);
        }
        let shown = form.add_fields(record);
        form.add_dwords(record, shown, record.end / 32);
        form
    }

    pub fn size(&self) -> usize {
        self.text.len() + size_of_val(self.blanks.as_slice())
    }

    /// Writes the text of `bytes`, which lie at `address`, and notes where addresses stand in it.
    pub fn fill(
        &mut self,
        bytes: &[u8],
        address: u64,
        palette: &Palette,
        out: &mut Vec<u8>,
        holes: &mut Vec<Hole>,
    ) {
        let upper = upper_half(address, bytes);
        let stale = match upper.is_some() && upper == self.upper {
            true => differing_dwords(bytes, &self.bytes),
            false => DwordSet::MAX,
        };
        let (start, first_hole) = (out.len(), holes.len());
        // The old text has been passed on up to `copied`, and what follows moves by `shift`.
        let (mut copied, mut shift) = (0, 0);
        for blank in &mut self.blanks {
            let old = blank.text.clone();
            blank.text = old.start.wrapping_add(shift)..old.end.wrapping_add(shift);
            if stale & blank.dwords != 0 {
                out.extend_from_slice(&self.text[copied..old.start]);
                blank.shown.write(bytes, address, palette, out);
                blank.text.end = out.len() - start;
                (copied, shift) = (old.end, blank.text.end.wrapping_sub(old.end));
            }
            if let Shown::Dword(index) = blank.shown {
                let offset = 4 * index;
                let width = hex_width(address.wrapping_add(offset.into()));
                let at = (blank.text.start + "0x".len() + width - 8) as u32;
                holes.push(Hole { at, offset });
            }
        }
        out.extend_from_slice(&self.text[copied..]);
        let text = &mut out[start..];
        for hole in &holes[first_hole..] {
            hole.fill(address, text);
        }
        self.upper = upper;
        bytes.clone_into(&mut self.bytes);
        (*text).clone_into(&mut self.text);
    }

    fn add_blank(&mut self, dwords: Range<u32>, shown: Shown) {
        self.blanks.push(Blank {
            text: self.text.len()..self.text.len(),
            dwords: dwords.fold(0, |set, index| set | only(index as usize)),
            shown,
        });
    }

    /// Returns the first dword that has no line yet.
    fn add_fields(&mut self, record: Record<'_>) -> u32 {
        let mut shown = record.start / 32;
        for field in record.fields() {
            let end = field.end().div_ceil(32);
            shown = self.add_dwords(record, shown, end);
            write_label(&field, &[], self.text.str("    "));
            self.text.str(": ");
            self.add_blank(field.start / 32..end, Shown::Value(field.place()));
            self.text.str("\n");
            // A nested struct shows its dwords again, numbered from 0.
            if let Some(nested) = field.nested() {
                self.add_fields(nested);
            }
        }
        shown
    }

    /// Returns the first dword that has no line yet.
    fn add_dwords(&mut self, record: Record<'_>, first: u32, end: u32) -> u32 {
        for index in first..end {
            self.add_blank(index..index + 1, Shown::Dword(index));
            self.text
                .str(" : Dword ")
                .decimal(index - record.start / 32)
                .str("\n");
        }
        end.max(first)
    }
}

impl Shown {
    #[inline]
    fn write(&self, bytes: &[u8], address: u64, palette: &Palette, out: &mut Vec<u8>) {
        match *self {
            Self::Value(ref place) => write_value(&place.read(bytes), palette, out),
            Self::Dword(index) => {
                out.hex(address.wrapping_add(4 * u64::from(index)))
                    .str(":  ")
                    .hex(dword(bytes, index as usize));
            }
        }
    }
}

/// The end of a command's own line, after its address and first dword.
pub(super) fn write_name(record: Record<'_>, paint: &Paint, text: &mut Vec<u8>) {
    text.str(":  ").str(record.name());
    text.right_aligned("", NAME_COLUMNS.saturating_sub(record.name().len()));
    text.str(&paint.close).str("\n");
}

/// The upper half of the addresses of `bytes`, unless that changes within them.
#[inline]
pub(super) fn upper_half(address: u64, bytes: &[u8]) -> Option<u64> {
    let end = address.checked_add(bytes.len() as u64)?;
    (end >> 32 == address >> 32).then_some(address >> 32)
}

fn only(dword: usize) -> DwordSet {
    1 << (dword % DwordSet::BITS as usize)
}

fn differing_dwords(new: &[u8], old: &[u8]) -> DwordSet {
    let ((new, rest), (old, _)) = (new.as_chunks::<4>(), old.as_chunks::<4>());
    let differing = (0..)
        .zip(new.iter().zip(old))
        .filter(|(_, (new, old))| new != old);
    let cut_short = if rest.is_empty() { 0 } else { only(new.len()) };
    differing.fold(cut_short, |set, (index, _)| set | only(index))
}
