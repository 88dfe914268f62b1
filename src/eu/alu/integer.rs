//! Integer operations. Each works on the exact values of its sources, and the destination keeps what fits.

use super::float::Modes;
use super::number::{FloatFormat, Test};
use super::{Alu, Exceptions, FlagRule, Workspace, lanes_where};
use crate::eu::operand::{Lanes, Operand, extend, limits};
use crate::eu::tracked::ones;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum IntegerOperation {
    Move,
    /// The first source where the third is not zero, and otherwise the second.
    Select,
    /// The first source if it passes against the second, and otherwise the second.
    Extreme(Test),
    /// The first source if the third passes against zero, and otherwise the second.
    SelectByThird(Test),
    Compare(Test),
    Not,
    And,
    Or,
    Xor,
    /// Any function of three bits, by its truth table.
    Boolean(u8),
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    RotateLeft,
    RotateRight,
    Add,
    AddThree,
    Subtract,
    Carry,
    Borrow,
    Average,
    Multiply,
    MultiplyHigh,
    /// The first source plus the product of the others.
    MultiplyAdd,
    /// The first source plus the products of the four bytes of the others.
    DotOfBytes,
    Quotient,
    Remainder,
    ReverseBits,
    ExtractBits,
    MaskOfBits,
    InsertBits,
    CountBits,
    LeadingZeros,
    FirstHighBit,
    FirstLowBit,
}

#[inline]
pub(super) fn value_of(operand: &Operand, bits: u64) -> i128 {
    let value = extend(operand, bits);
    let value = if operand.absolute { value.abs() } else { value };
    let value = if operand.negate { -value } else { value };
    // The least signed value is its own negation, except in the accumulator, which has a bit to spare.
    let wraps = operand.sign != 0 && value == operand.sign.into() && !operand.is_accumulator();
    let value = if wraps { -value } else { value };
    if operand.invert { !value } else { value }
}

/// The bits of a shift's second source that count.
pub(super) fn shift_mask(source: &Operand, destination: &Operand) -> u32 {
    if source.size == 8 || destination.size == 8 {
        63
    } else {
        31
    }
}

pub(super) fn compute(
    alu: &Alu,
    operation: IntegerOperation,
    destination: &Operand,
    modes: Modes,
    lanes: usize,
    workspace: &mut Workspace,
) -> Exceptions {
    use IntegerOperation::*;
    let first = &alu.sources[0];
    let count = |value: i128| value as u32 & shift_mask(first, destination);
    let width = 8 * first.size as u32;
    let each = Each {
        alu,
        destination,
        modes,
        inputs: &workspace.inputs,
        results: &mut workspace.results[..lanes],
    };
    match operation {
        Move => each.map(|a, _, _| a),
        Select => each.map(|a, b, choice| if choice != 0 { a } else { b }),
        Extreme(test) => each.map(|a, b, _| if test.passes(a, b) { a } else { b }),
        SelectByThird(test) => each.map(|a, b, c| if test.passes(c, 0) { a } else { b }),
        Compare(test) => each.map(|a, b, _| -i128::from(test.passes(a, b))),
        Not => each.map(|a, _, _| !a),
        And => each.map(|a, b, _| a & b),
        Or => each.map(|a, b, _| a | b),
        Xor => each.map(|a, b, _| a ^ b),
        Boolean(table) => each.map(|a, b, c| boolean(table, [a, b, c])),
        ShiftLeft => each.map(|a, b, _| a << count(b)),
        ShiftRight => each.map(|a, b, _| shift_right(first, a, count(b))),
        ShiftRightSigned => each.map(|a, b, _| shift_right_signed(first, a, count(b))),
        RotateLeft => each.map(|a, b, _| rotate_left(a, b as u32, width)),
        RotateRight => each.map(|a, b, _| rotate_left(a, (b as u32).wrapping_neg(), width)),
        Add => each.map(|a, b, _| a + b),
        AddThree => each.map(|a, b, c| a + b + c),
        Subtract => each.map(|a, b, _| a - b),
        Carry => each.map(|a, b, _| (a as u32).overflowing_add(b as u32).1.into()),
        Borrow => each.map(|a, b, _| ((a as u32) < b as u32).into()),
        Average => each.map(|a, b, _| (a + b + 1) >> 1),
        Multiply => each.map(|a, b, _| a.wrapping_mul(b)),
        MultiplyHigh => each.map(|a, b, _| a.wrapping_mul(b) >> 32),
        MultiplyAdd => each.map(|a, b, c| a.wrapping_add(b.wrapping_mul(c))),
        DotOfBytes => each.map(|a, b, c| a + dot_of_bytes(&alu.sources[1..], b, c)),
        Quotient => each.divide(i128::checked_div),
        Remainder => each.divide(i128::checked_rem),
        ReverseBits => each.map(|a, _, _| (a as u32).reverse_bits().into()),
        ExtractBits => {
            each.map(|a, b, c| extract_bits(a as u32, b as u32, c, destination.sign != 0))
        }
        MaskOfBits => each.map(|a, b, _| (((1_u32 << (a & 31)) - 1) << (b & 31)).into()),
        InsertBits => {
            each.map(|mask, b, c| b << ((mask as u32).trailing_zeros() % 32) & mask | c & !mask)
        }
        CountBits => each.map(|a, _, _| (a as u64 & ones(first.size)).count_ones().into()),
        LeadingZeros => each.map(|a, _, _| (a as u32).leading_zeros().into()),
        FirstHighBit => {
            each.map(|a, _, _| found((if a < 0 { !a } else { a } as u32).leading_zeros()))
        }
        FirstLowBit => each.map(|a, _, _| found((a as u32).trailing_zeros())),
    }
}

/// Applies one function to each lane.
struct Each<'a> {
    alu: &'a Alu,
    destination: &'a Operand,
    modes: Modes,
    inputs: &'a [Lanes],
    results: &'a mut [u64],
}

impl Each<'_> {
    #[inline]
    fn map(self, function: impl Fn(i128, i128, i128) -> i128) -> Exceptions {
        let Self {
            alu,
            destination,
            inputs,
            ..
        } = self;
        // A source that the instruction lacks is not used, so any other can stand in for it.
        let sources = [0, 1, 2].map(|index| alu.sources.get(index).unwrap_or(&alu.sources[0]));
        let inputs = inputs[0].iter().zip(&inputs[1]).zip(&inputs[2]);
        if alu.only_wraps {
            // With no use for the upper halves, the compiler works on 64 bits here.
            for (result, ((&a, &b), &c)) in self.results.iter_mut().zip(inputs) {
                *result = function(
                    extend(sources[0], a),
                    extend(sources[1], b),
                    extend(sources[2], c),
                ) as u64;
            }
            return Exceptions::default();
        }
        let (least, most) = limits(destination);
        let mut exceptions = Exceptions::default();
        for (lane, (result, ((&a, &b), &c))) in self.results.iter_mut().zip(inputs).enumerate() {
            let exact = function(
                value_of(sources[0], a),
                value_of(sources[1], b),
                value_of(sources[2], c),
            );
            exceptions.overflowed |= u32::from(exact < least || exact > most) << lane;
            *result = match FloatFormat::of(destination.data_type) {
                Some(format) if !alu.compares() => {
                    self.modes.integer_to_float(exact, format, alu.saturate)
                }
                _ if alu.saturate => exact.clamp(least, most) as u64,
                _ => exact as u64,
            };
        }
        exceptions
    }

    fn divide(self, function: fn(i128, i128) -> Option<i128>) -> Exceptions {
        let by_zero = lanes_where(&self.inputs[1][..self.results.len()], |divisor| {
            divisor == 0
        });
        Exceptions {
            undefined: by_zero,
            ..self.map(|a, b, _| function(a, b).unwrap_or(0))
        }
    }
}

impl Alu {
    /// Whether each result is just the low bits of what the sources give as they are.
    pub(super) fn needs_only_wrapping(&self) -> bool {
        let converts =
            FloatFormat::of(self.result.destination.data_type).is_some() && !self.compares();
        !converts
            && !self.saturate
            && !matches!(self.flag, Some(FlagRule::Overflow))
            && !self.sources.iter().any(Operand::has_modifier)
    }

    fn compares(&self) -> bool {
        matches!(self.flag, Some(FlagRule::AnyBit))
    }
}

/// Bit n of `table` is the result where the sources' bits, the first lowest, spell n.
fn boolean(table: u8, sources: [i128; 3]) -> i128 {
    let matching = |row: u8| {
        let literal = |index: usize| {
            if row >> index & 1 != 0 {
                sources[index]
            } else {
                !sources[index]
            }
        };
        literal(0) & literal(1) & literal(2)
    };
    (0..8)
        .filter(|row| table >> row & 1 != 0)
        .fold(0, |bits, row| bits | matching(row))
}

#[inline]
pub(super) fn shift_right(source: &Operand, value: i128, count: u32) -> i128 {
    ((value as u64 & ones(source.size.max(4))) >> count).into()
}

#[inline]
pub(super) fn shift_right_signed(source: &Operand, value: i128, count: u32) -> i128 {
    let unused = 64 - 8 * source.size.max(4);
    ((value as i64) << unused >> unused >> count).into()
}

fn rotate_left(value: i128, count: u32, width: u32) -> i128 {
    let bits = value as u128 & ((1 << width) - 1);
    let shifted = bits << (count % width);
    ((shifted | shifted >> width) & ((1 << width) - 1)) as i128
}

fn dot_of_bytes(sources: &[Operand], a: i128, b: i128) -> i128 {
    let byte = |source: &Operand, value: i128, index: u32| match source.sign {
        0 => i128::from((value >> (8 * index)) as u8),
        _ => i128::from((value >> (8 * index)) as i8),
    };
    (0..4)
        .map(|index| byte(&sources[0], a, index) * byte(&sources[1], b, index))
        .sum()
}

fn extract_bits(width: u32, offset: u32, value: i128, is_signed: bool) -> i128 {
    let (width, offset) = (width & 31, offset & 31);
    if width == 0 {
        return 0;
    }
    let width = width.min(32 - offset);
    let at_top = (value as u32) << (32 - width - offset);
    match is_signed {
        true => (at_top as i32 >> (32 - width)).into(),
        false => (at_top >> (32 - width)).into(),
    }
}

/// A bit's position, or all ones where the search found none.
fn found(position: u32) -> i128 {
    if position == 32 { -1 } else { position.into() }
}
