//! Which bits of a result are unknown, given those of its sources.
//!
//! Moves, logic and shifts keep track of single bits, since kernels pick fields out of words whose rest is unknown.

use super::float::FloatOperation;
use super::integer::{self, IntegerOperation};
use super::number::FloatFormat;
use super::{Alu, Formula, MAX_SOURCES, Output};
use crate::eu::operand::{self, Lanes, Operand, lanes_of};
use crate::eu::thread::{Thread, Truths};

/// The unknown bits of each source, in the enabled lanes.
pub(super) struct Inputs([Lanes; MAX_SOURCES]);

impl Inputs {
    /// Returns `None` if there are none.
    pub(super) fn read(
        alu: &Alu,
        thread: &Thread,
        enabled: Truths,
        predicate: Truths,
    ) -> Option<Box<Self>> {
        let mut inputs: Option<Box<Self>> = None;
        for lane in lanes_of(enabled.possible()) {
            for (index, source) in alu.sources.iter().enumerate() {
                let unknown = match alu.selects && index == 2 {
                    true => u64::from(predicate.unknown >> lane & 1),
                    false => source.read_lane(&thread.registers, lane).unknown,
                };
                if unknown != 0 {
                    inputs
                        .get_or_insert_with(|| Box::new(Self(Default::default())))
                        .0[index][lane] = unknown;
                }
            }
        }
        inputs
    }

    /// The unknown bits of one lane of `output`.
    pub(super) fn spread(&self, alu: &Alu, output: &Output, values: &[Lanes], lane: usize) -> u64 {
        let all_if = |unknown: u64| if unknown == 0 { 0 } else { u64::MAX };
        let any = self.0.iter().fold(0, |any, source| any | source[lane]);
        let keeps_bits = !alu.saturate && FloatFormat::of(output.destination.data_type).is_none();
        let chosen = usize::from(values[2][lane] == 0);
        let is_choice_known = self.0[2][lane] == 0;
        match output.formula {
            Formula::Integer(IntegerOperation::Select) if is_choice_known && keeps_bits => {
                extend(&alu.sources[chosen], self.0[chosen][lane])
            }
            Formula::Integer(IntegerOperation::Select) | Formula::Float(FloatOperation::Select)
                if is_choice_known =>
            {
                all_if(self.0[chosen][lane])
            }
            Formula::Integer(operation) if keeps_bits && any != 0 && alu.sources.len() <= 2 => {
                let [a, b] = [0, alu.sources.len() - 1].map(|index| Partial {
                    value: integer::value_of(&alu.sources[index], values[index][lane]) as u64,
                    unknown: extend(&alu.sources[index], self.0[index][lane]),
                });
                spread_bits(operation, &alu.sources[0], &output.destination, a, b)
            }
            _ => all_if(any),
        }
    }
}

/// A source's value after its modifiers, and which bits of that are unknown.
#[derive(Clone, Copy)]
struct Partial {
    value: u64,
    unknown: u64,
}

fn extend(source: &Operand, unknown: u64) -> u64 {
    match unknown != 0 && (source.negate || source.absolute) {
        true => u64::MAX,
        false => operand::extend(source, unknown) as u64,
    }
}

fn spread_bits(
    operation: IntegerOperation,
    first: &Operand,
    destination: &Operand,
    a: Partial,
    b: Partial,
) -> u64 {
    use IntegerOperation::*;
    let either = a.unknown | b.unknown;
    let count_mask = integer::shift_mask(first, destination);
    let (count, is_count_known) = (
        b.value as u32 & count_mask,
        b.unknown as u32 & count_mask == 0,
    );
    match operation {
        Move | Not | Xor => either,
        And => either & (a.value | a.unknown) & (b.value | b.unknown),
        Or => either & (!a.value | a.unknown) & (!b.value | b.unknown),
        ShiftLeft if is_count_known => a.unknown << count,
        ShiftRight if is_count_known => integer::shift_right(first, a.unknown.into(), count) as u64,
        ShiftRightSigned if is_count_known => {
            integer::shift_right_signed(first, a.unknown.into(), count) as u64
        }
        // A carry goes only upwards.
        Add | Subtract | Multiply => either | either.wrapping_neg(),
        _ => u64::MAX,
    }
}
