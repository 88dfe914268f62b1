//! Writes listings in the syntax and columns of Mesa's disassembler.

mod instruction;
mod line;
mod message;
mod operand;

use rustc_hash::FxHashMap;

use super::opcode::Form;
use super::{Isa, Item};
use line::Line;

/// The label number of each offset that a jump leads to, in order of first mention.
type Labels = FxHashMap<i64, usize>;

/// The items of a listing that are no instruction.
#[derive(Default)]
pub(crate) struct Invalid {
    pub(crate) first_offset: Option<usize>,
    pub(crate) count: usize,
}

impl Invalid {
    pub(crate) fn note(&mut self, item: &Item<'_>) {
        if item.instruction.is_none() {
            self.first_offset.get_or_insert(item.offset);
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
        for item in self.instructions(code) {
            if let Some(&label) = labels.get(&(item.offset as i64)) {
                line.text("\nLABEL").decimal(label).text(":").end();
            }
            write_item(&mut line, &item, &labels);
            invalid.note(&item);
        }
        invalid
    }

    /// Each item of `code`, with the number of the label before it and its text on one line.
    pub(crate) fn texts(
        self,
        code: &[u8],
    ) -> impl Iterator<Item = (Item<'_>, Option<usize>, String)> {
        let labels = self.labels(code);
        self.instructions(code).map(move |item| {
            let mut text = Vec::new();
            write_item(&mut Line::new(&mut text), &item, &labels);
            let text = String::from_utf8_lossy(&text);
            let words: Vec<&str> = text.split_whitespace().collect();
            (
                item,
                labels.get(&(item.offset as i64)).copied(),
                words.join(" "),
            )
        })
    }

    fn labels(self, code: &[u8]) -> Labels {
        let mut labels = Labels::default();
        for slot in self
            .slots(code)
            .filter(|slot| slot.form().is_some_and(Form::is_control_flow))
        {
            let jump = self.decode(&slot).and_then(|instruction| instruction.jump);
            for target in jump.iter().flat_map(|jump| jump.targets(slot.offset)) {
                let next = labels.len();
                labels.entry(target).or_insert(next);
            }
        }
        labels
    }
}

fn write_item(line: &mut Line<'_>, item: &Item<'_>, labels: &Labels) {
    match &item.instruction {
        Some(decoded) => instruction::write(line, decoded, item.offset, labels),
        None => write_invalid(line, item),
    }
}

fn write_invalid(line: &mut Line<'_>, item: &Item<'_>) {
    line.text("(invalid)")
        .tab(16)
        .text("offset 0x")
        .hex(item.offset as u64, 4)
        .text(":");
    for &byte in item.bytes {
        line.text(" ").hex(byte, 2);
    }
    line.end();
}
