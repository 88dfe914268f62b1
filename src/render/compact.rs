//! A line for each command, with its non-zero fields.

use super::classic::ACTHD_MARK;
use super::{EventWriter, Notice, Output, Palette, Text, write_label, write_value};
use crate::spec::Record;
use crate::walk::{Event, Walker};

pub(crate) struct Compact {
    palette: Palette,
}

impl Compact {
    pub fn new(palette: Palette) -> Self {
        Self { palette }
    }

    /// The fields that are not zero, after two spaces.
    pub fn write_fields(&self, record: Record<'_>, out: &mut Vec<u8>) {
        self.fields(record, &[], &mut "  ", out);
    }

    /// Members of nested structs stand with the rest, under the indices of the struct that holds them.
    fn fields(&self, record: Record<'_>, outer: &[u32], separator: &mut &str, out: &mut Vec<u8>) {
        for field in record.fields() {
            if let Some(nested) = field.nested() {
                self.fields(nested, &[outer, field.indices()].concat(), separator, out);
            } else if !field.is_zero() && !field.is_length_of(record) {
                out.str(std::mem::replace(separator, ", "));
                write_label(&field, outer, out);
                out.str(": ");
                write_value(&field, &self.palette, out);
            }
        }
    }
}

impl<'d> EventWriter<'d> for Compact {
    fn write(
        &mut self,
        event: &Event<'d>,
        walker: &mut Walker<'d>,
        Output { text, notices, .. }: &mut Output<'_>,
    ) {
        let Event::Command(command) = event else {
            return;
        };
        text.decimal(command.submission)
            .str(" ")
            .display(command.engine)
            .str(" ")
            .hex(command.address)
            .str(if walker.is_at_acthd(command) {
                ACTHD_MARK
            } else {
                ""
            })
            .str("  ");
        match command.record() {
            Some(record) => {
                self.palette.emphasis.write(record.name(), text);
                if let Some((number, _)) = command.draw() {
                    text.str(" (draw ").decimal(number).str(")");
                }
                self.write_fields(record, text);
                if record.layout.partial {
                    command
                        .dwords()
                        .for_each(|dword| _ = text.str(" ").hex(dword));
                    notices.push(Notice::PartialDefinition);
                }
            }
            None => {
                self.palette.error.write("unknown instruction", text);
                command
                    .dwords()
                    .for_each(|dword| _ = text.str(" ").hex(dword));
            }
        }
        text.str("\n");
    }
}
