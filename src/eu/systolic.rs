//! `dpas`: the product of two small matrices, added to a third.
//!
//! Floats are summed as doubles and rounded once. How the hardware rounds on the way is not documented.

use super::alu::{FloatFormat, Rounding};
use super::operand::lanes_of;
use super::outcome::Cause;
use super::registers;
use super::thread::{Control, Thread};
use super::tracked::{Tracked, Word};
use crate::isa::Isa;
use crate::isa::instruction::{DataType, Function, Instruction, Location, Operand, Value};

/// The most products that one lane adds in one step.
const MAX_PRODUCTS_PER_STEP: usize = 8;

#[derive(Debug)]
pub(super) struct Systolic {
    /// These two have a row for each repeat, and a column for each lane.
    destination: Matrix,
    addend: Option<Matrix>,
    /// Each lane has a column, of which each of its dwords holds consecutive elements.
    right: Matrix,
    /// Its rows lie end to end.
    left: Matrix,
    rows: usize,
    /// How many products make one result.
    products: usize,
}

#[derive(Clone, Copy, Debug)]
struct Matrix {
    start: usize,
    data_type: DataType,
}

impl Matrix {
    /// `None` for the null register.
    fn decode(isa: Isa, operand: Option<Operand>) -> Result<Option<Self>, Cause> {
        let Operand { data_type, value } = operand.ok_or(Cause::Invalid)?;
        let Value::Register(register) = value else {
            return Err(Cause::Invalid);
        };
        let Location::Direct {
            file,
            number,
            offset,
        } = register.location
        else {
            return Err(Cause::Invalid);
        };
        if data_type == DataType::HF8 {
            return Err(Cause::Unsupported("the HF8 type"));
        }
        let bytes = registers::locate(isa, file, number, true)?;
        let start = bytes.map(|bytes| bytes.start + usize::from(offset));
        Ok(start.map(|start| Self { start, data_type }))
    }

    fn bits(self) -> usize {
        self.data_type.bits().into()
    }

    /// A double holds every element, and every sum of integers, exactly. `None` if it is unknown.
    fn element(self, registers: &Tracked, index: usize) -> Option<f64> {
        use DataType::{B, D, S2, S4, W};
        let (first_bit, unused) = (index * self.bits(), 64 - self.bits());
        let word = registers.word(self.start + first_bit / 8, self.data_type.size().into());
        let at_top = word.value()? >> (first_bit % 8) << unused;
        Some(match (FloatFormat::of(self.data_type), self.data_type) {
            (Some(format), _) => format.widen(at_top >> unused),
            (None, S2 | S4 | B | W | D) => (at_top as i64 >> unused) as f64,
            (None, _) => (at_top >> unused) as f64,
        })
    }
}

impl Systolic {
    pub(super) fn decode(isa: Isa, instruction: &Instruction) -> Result<Self, Cause> {
        let Some(Function::Systolic { depth, repeat }) = instruction.function else {
            return Err(Cause::Invalid);
        };
        let present = |operand| Matrix::decode(isa, operand)?.ok_or(Cause::Invalid);
        let [addend, right, left] = instruction.sources;
        let (destination, right, left) = (
            present(instruction.destination)?,
            present(right)?,
            present(left)?,
        );
        let per_step = (32 / right.bits().max(left.bits())).min(MAX_PRODUCTS_PER_STEP);
        let results = usize::from(repeat) * usize::from(instruction.channels);
        let end = destination.start + results * usize::from(destination.data_type.size());
        if per_step == 0 || end > registers::file_bytes(isa) || instruction.saturate {
            return Err(Cause::Invalid);
        }
        Ok(Self {
            destination,
            addend: Matrix::decode(isa, addend)?,
            right,
            left,
            rows: repeat.into(),
            products: usize::from(depth) * per_step,
        })
    }

    /// The bytes of the registers that it writes.
    pub(super) fn written(&self, control: &Control) -> std::ops::Range<usize> {
        let Matrix { start, data_type } = self.destination;
        start..start + self.rows * control.lanes * usize::from(data_type.size())
    }

    /// About how many plain instructions take as long.
    pub(super) fn cost(&self) -> u64 {
        (self.rows * self.products) as u64
    }

    pub(super) fn run(&self, thread: &mut Thread, control: &Control, mask: u32) {
        let enabled = thread.predicate(control).within(mask);
        let Matrix { start, data_type } = self.destination;
        let size = usize::from(data_type.size());
        // All is read before anything is written, since the destination may be a source too.
        let mut results = Vec::new();
        for row in 0..self.rows {
            for lane in lanes_of(enabled.possible()) {
                let sum = self.sum(&thread.registers, control.lanes, row, lane);
                let bits = sum.map(|sum| match FloatFormat::of(data_type) {
                    Some(format) => format.narrow(sum, Rounding::NearestEven),
                    None => sum as i64 as u64,
                });
                let word = Word::from(bits.filter(|_| enabled.yes >> lane & 1 != 0));
                results.push((start + (row * control.lanes + lane) * size, word));
            }
        }
        for (offset, word) in results {
            thread.registers.set_word(offset, size, word);
        }
    }

    fn sum(&self, registers: &Tracked, lanes: usize, row: usize, lane: usize) -> Option<f64> {
        let per_dword = 32 / self.right.bits();
        let mut sum = match self.addend {
            Some(addend) => addend.element(registers, row * lanes + lane)?,
            None => 0.0,
        };
        for index in 0..self.products {
            let dword = index / per_dword * lanes + lane;
            let right = self
                .right
                .element(registers, dword * per_dword + index % per_dword)?;
            sum += right * self.left.element(registers, row * self.products + index)?;
        }
        Some(sum)
    }
}
