//! The fields of a command or struct, a line each.

use super::subject::Detail;
use crate::render::{Look, Text, write_label, write_value};
use crate::spec::{FieldValue, Record, Type, dword};
use crate::tui::page::{PALETTE, Page};

/// A field that holds an address or an offset.
pub(super) struct Pointer {
    pub line: usize,
    pub value: u64,
    pub is_offset: bool,
}

/// Writes the fields of commands and structs, and notes the pointers among them.
pub(super) struct Fields<'p> {
    pub page: &'p mut Page,
    pub pointers: Vec<Pointer>,
    detail: Detail,
}

impl<'p> Fields<'p> {
    pub fn new(page: &'p mut Page, detail: Detail) -> Self {
        Self {
            page,
            pointers: Vec::new(),
            detail,
        }
    }

    pub fn record(&mut self, record: Record<'_>, address: u64) {
        let shows_dwords = self.detail.shows_dwords || record.layout.partial;
        let mut dwords = Dwords::new(if shows_dwords { record.bytes } else { &[] }, address);
        self.members(record, 1, &mut dwords);
        dwords.write_up_to(usize::MAX, self.page);
        if record.layout.partial {
            let remark = "The built-in definitions lack some of its fields; Mesa's Intel driver or --xml has them.";
            self.page.line(Look::Faint, remark);
        }
    }

    fn members(&mut self, record: Record<'_>, depth: usize, dwords: &mut Dwords<'_>) {
        for field in record.fields() {
            dwords.write_up_to(field.start as usize / 32 + 1, self.page);
            let before = self.page.len();
            self.field(&field, depth);
            if let Some(nested) = field.nested() {
                let after = self.page.len();
                self.members(nested, depth + 1, dwords);
                if self.detail.hides_zeros && self.page.len() == after {
                    self.page.truncate(before);
                }
            }
        }
    }

    fn field(&mut self, field: &FieldValue<'_>, depth: usize) {
        let is_struct = field.nested().is_some();
        let is_zero = !is_struct && field.is_zero();
        if is_zero && self.detail.hides_zeros {
            return;
        }
        if !is_zero && matches!(field.field.ty, Type::Address | Type::Offset) {
            self.pointers.push(Pointer {
                line: self.page.len(),
                value: field.raw(),
                is_offset: matches!(field.field.ty, Type::Offset),
            });
        }
        write_label(field, &[], self.page.text().right_aligned("", 2 * depth));
        self.page.text().str(": ");
        let look = if is_zero || is_struct {
            Look::Faint
        } else {
            Look::Value
        };
        write_value(field, &PALETTE, self.page.text_as(look));
        self.page
            .end_line(if is_zero { Look::Faint } else { Look::Plain });
    }
}

/// The raw dwords of a record, each shown before the first field that starts in it.
pub(super) struct Dwords<'a> {
    bytes: &'a [u8],
    address: u64,
    shown: usize,
}

impl<'a> Dwords<'a> {
    pub fn new(bytes: &'a [u8], address: u64) -> Self {
        Self {
            bytes,
            address,
            shown: 0,
        }
    }

    pub fn write_up_to(&mut self, end: usize, page: &mut Page) {
        while self.shown < end.min(self.bytes.len() / 4) {
            let address = self.address.wrapping_add(4 * self.shown as u64);
            let text = page.text().hex(address);
            text.str(":  ").hex(dword(self.bytes, self.shown));
            text.str(" : Dword ").decimal(self.shown);
            page.end_row(Look::Batch);
            self.shown += 1;
        }
    }
}
