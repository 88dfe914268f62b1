//! Writes listings in the syntax and columns of Mesa's disassembler.

mod entries;
mod instruction;
mod line;
mod message;
mod operand;

use rustc_hash::FxHashMap;

use super::Isa;
use super::opcode::Form;
use entries::{Entry, are_zeros};
use line::Line;

/// The label number of each offset that a jump leads to, in order of first mention.
type Labels = FxHashMap<i64, usize>;

/// The entries of a listing that are neither an instruction nor padding.
#[derive(Default)]
pub(crate) struct Invalid {
    pub(crate) first_offset: Option<usize>,
    pub(crate) count: usize,
}

impl Invalid {
    pub(crate) fn note(&mut self, entry: &Entry<'_>) {
        if entry.instruction.is_none() && !entry.is_padding {
            self.first_offset.get_or_insert(entry.offset);
            self.count += 1;
        }
    }
}

impl Isa {
    /// Appends a listing of all of `code` to `out`, as ASCII.
    pub(crate) fn write_listing(self, code: &[u8], out: &mut Vec<u8>) -> Invalid {
        let mut invalid = Invalid::default();
        let labels = self.labels(code);
        let mut line = Line::new(out);
        for entry in self.entries(code) {
            if let Some(&label) = labels.get(&(entry.offset as i64)) {
                line.text("\nLABEL").decimal(label).text(":").end();
            }
            self.write_entry(&mut line, &entry, &labels);
            invalid.note(&entry);
        }
        invalid
    }

    /// Each entry of `code`, with the number of the label before it and its text on one line.
    pub(crate) fn texts(
        self,
        code: &[u8],
    ) -> impl Iterator<Item = (Entry<'_>, Option<usize>, String)> {
        let labels = self.labels(code);
        self.entries(code).map(move |entry| {
            let mut text = Vec::new();
            self.write_entry(&mut Line::new(&mut text), &entry, &labels);
            let text = String::from_utf8_lossy(&text);
            let words: Vec<&str> = text.split_whitespace().collect();
            let label = labels.get(&(entry.offset as i64)).copied();
            (entry, label, words.join(" "))
        })
    }

    fn labels(self, code: &[u8]) -> Labels {
        let mut labels = Labels::default();
        for slot in self.slots_with_zeros_folded(code) {
            if slot.form().is_some_and(Form::is_control_flow)
                && let Some(instruction) = self.decode(&slot)
                && let Some(jump) = instruction.jump
            {
                for target in jump.targets(slot.offset) {
                    let next = labels.len();
                    labels.entry(target).or_insert(next);
                }
            }
        }
        labels
    }

    fn write_entry(self, line: &mut Line<'_>, entry: &Entry<'_>, labels: &Labels) {
        match &entry.instruction {
            Some(decoded) => instruction::write(line, decoded, entry.offset, labels, self.encoding),
            None => write_bytes(line, entry),
        }
    }
}

fn write_bytes(line: &mut Line<'_>, entry: &Entry<'_>) {
    let kind = if entry.is_padding {
        "(padding)"
    } else {
        "(invalid)"
    };
    line.text(kind)
        .tab(16)
        .text("offset 0x")
        .hex(entry.offset as u64, 4)
        .text(":");
    if entry.bytes.len() > 1 && are_zeros(entry.bytes) {
        line.text(" ")
            .decimal(entry.bytes.len())
            .text(" zero bytes");
    } else {
        for &byte in entry.bytes {
            line.text(" ").hex(byte, 2);
        }
    }
    line.end();
}
