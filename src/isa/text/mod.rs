//! Writes listings in the syntax and columns of Mesa's disassembler.

mod instruction;
mod line;
mod message;
mod operand;

use rustc_hash::FxHashMap;

use super::opcode::Form;
use super::{Isa, Item};
use line::Line;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ListingSummary {
    pub(crate) instructions: usize,
    /// The lines that show bytes that are no instruction.
    pub(crate) invalid: usize,
}

/// The label number of each offset that a jump leads to, in order of first mention.
type Labels = FxHashMap<i64, usize>;

impl Isa {
    /// Appends a listing of all of `code` to `out`, as ASCII.
    pub(crate) fn write_listing(self, code: &[u8], out: &mut Vec<u8>) -> ListingSummary {
        let labels = self.labels(code);
        let mut summary = ListingSummary::default();
        let mut line = Line::new(out);
        for item in self.instructions(code) {
            if let Some(&label) = labels.get(&(item.offset as i64)) {
                line.text("\nLABEL").decimal(label).text(":").end();
            }
            match &item.instruction {
                Some(decoded) => {
                    summary.instructions += 1;
                    instruction::write(&mut line, decoded, item.offset, &labels);
                }
                None => {
                    summary.invalid += 1;
                    write_invalid(&mut line, &item);
                }
            }
        }
        summary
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
