//! A record's dword and field lines, with the labels written once and the values left blank.

use crate::render::text::{hex_digits, hex_width};
use crate::render::{Palette, Text, write_label, write_value};
use crate::spec::{FieldPlace, Record, dword};

/// Where the low eight digits of a dword's address stand in a record's text.
#[derive(Clone, Copy)]
pub(super) struct Hole {
    at: u32,
    dword: u32,
}

impl Hole {
    #[inline]
    pub fn fill(self, address: u64, text: &mut [u8]) {
        text[self.at as usize..][..8].copy_from_slice(&hex_digits(address as u32 + 4 * self.dword));
    }
}

enum Blank {
    /// The address and value of the dword with this index.
    Dword(u32),
    Value(FieldPlace),
}

/// It fits every record of one layout and length.
#[derive(Default)]
pub(super) struct Form {
    text: Vec<u8>,
    /// Each with its place in `text`.
    blanks: Vec<(usize, Blank)>,
}

impl Form {
    /// Every dword, each followed by the fields that end in it.
    pub fn of(record: Record<'_>) -> Self {
        let mut form = Self::default();
        let shown = form.add_fields(record);
        form.add_dwords(record, shown, record.end / 32);
        form
    }

    pub fn size(&self) -> usize {
        self.text.len() + size_of_val(self.blanks.as_slice())
    }

    /// Writes the text of `bytes`, which lie at `address`, and notes where addresses stand in it.
    pub fn fill(
        &self,
        bytes: &[u8],
        address: u64,
        palette: &Palette,
        out: &mut Vec<u8>,
        holes: &mut Vec<Hole>,
    ) {
        let (start, mut written) = (out.len(), 0);
        for (at, blank) in &self.blanks {
            out.extend_from_slice(&self.text[written..*at]);
            written = *at;
            match blank {
                Blank::Value(place) => write_value(&place.read(bytes), palette, out),
                &Blank::Dword(index) => {
                    let address = address.wrapping_add(4 * u64::from(index));
                    let at = (out.len() - start + "0x".len() + hex_width(address) - 8) as u32;
                    holes.push(Hole { at, dword: index });
                    out.hex(address)
                        .str(":  ")
                        .hex(dword(bytes, index as usize));
                }
            }
        }
        out.extend_from_slice(&self.text[written..]);
    }

    /// Returns the first dword that has no line yet.
    fn add_fields(&mut self, record: Record<'_>) -> u32 {
        let mut shown = record.start / 32;
        for field in record.fields() {
            shown = self.add_dwords(record, shown, field.end().div_ceil(32));
            write_label(&field, &[], self.text.str("    "));
            self.text.str(": ");
            self.blanks
                .push((self.text.len(), Blank::Value(field.place())));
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
            self.blanks.push((self.text.len(), Blank::Dword(index)));
            self.text
                .str(" : Dword ")
                .decimal(index - record.start / 32)
                .str("\n");
        }
        end.max(first)
    }
}
