//! Float operations. Each works on doubles, in such a way that the destination is rounded only once.
//!
//! The math functions give the nearest value, where the hardware's is only close to that.

use super::number::{FloatFormat, Precision, Rounding, Test};
use super::{Alu, Exceptions, Workspace, lanes_where};
use crate::eu::operand::{MAX_LANES, Operand, extend, limits};
use crate::eu::outcome::Cause;
use crate::eu::registers::CONTROL;
use crate::eu::thread::Thread;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FloatOperation {
    Move,
    /// The first source where the third is not zero, and otherwise the second.
    Select,
    /// The first source if it passes against the second, and otherwise the second. A number beats a NaN.
    Extreme(Test),
    /// The first source if the third passes against zero, and otherwise the second.
    SelectByThird(Test),
    Compare(Test),
    /// As a comparison, but a number beats a NaN.
    CompareNumbers(Test),
    Add,
    Multiply,
    /// The first source plus the product of the others, rounded once.
    MultiplyAdd,
    /// The first source says how much of the second to take, and the rest comes from the third.
    Blend,
    /// The products of pairs of sources, plus the last source if it has no partner.
    SumOfProducts,
    Fraction,
    Round(Rounding),
    Inverse,
    Log,
    Exp,
    Sqrt,
    InverseSqrt,
    Sin,
    Cos,
    Divide,
    Pow,
}

/// The rounding and denormal modes in `cr0.0`.
#[derive(Clone, Copy)]
pub(super) struct Modes(u32);

impl Modes {
    #[inline]
    pub(super) fn of(thread: &Thread) -> Result<Self, Cause> {
        const USED: u64 = 0x4f1;
        const ALTERNATE: u64 = 1;
        match thread.registers.word(CONTROL, 4).masked(USED).value() {
            Some(bits) if bits & ALTERNATE == 0 => Ok(Self(bits as u32)),
            _ => Err(Cause::Unsupported("a float mode other than IEEE's")),
        }
    }

    fn rounding(self) -> Rounding {
        match self.0 >> 4 & 3 {
            0 => Rounding::NearestEven,
            1 => Rounding::Up,
            2 => Rounding::Down,
            _ => Rounding::TowardZero,
        }
    }

    pub(super) fn rounds_to_nearest(self) -> bool {
        self.rounding() == Rounding::NearestEven
    }

    fn flushes(self, format: FloatFormat) -> bool {
        match format {
            FloatFormat::DOUBLE => self.0 & 1 << 6 == 0,
            FloatFormat::SINGLE => self.0 & 1 << 7 == 0,
            FloatFormat::HALF => self.0 & 1 << 10 == 0,
            _ => false,
        }
    }

    fn precision(self, format: Option<FloatFormat>) -> Precision {
        let follows_mode = matches!(
            format,
            None | Some(FloatFormat::HALF | FloatFormat::SINGLE | FloatFormat::DOUBLE)
        );
        Precision {
            rounding: if follows_mode {
                self.rounding()
            } else {
                Rounding::NearestEven
            },
            is_double: format == Some(FloatFormat::DOUBLE),
        }
    }

    #[inline]
    pub(super) fn integer_to_float(
        self,
        integer: i128,
        format: FloatFormat,
        saturate: bool,
    ) -> u64 {
        let precision = self.precision(Some(format));
        let integer = if saturate {
            integer.clamp(0, 1)
        } else {
            integer
        };
        format.narrow(precision.convert(integer), precision.rounding)
    }

    /// A conversion keeps the denormals of half floats in either mode, and a move within one type keeps any.
    fn flushes_in(self, alu: &Alu, operation: FloatOperation, format: FloatFormat) -> bool {
        let is_move = matches!(operation, FloatOperation::Move | FloatOperation::Select);
        let converts = alu.sources[0].data_type != alu.result.destination.data_type;
        self.flushes(format) && (!is_move || converts && format != FloatFormat::HALF)
    }
}

pub(super) fn compute(
    alu: &Alu,
    operation: FloatOperation,
    destination: &Operand,
    modes: Modes,
    lanes: usize,
    workspace: &mut Workspace,
) -> Exceptions {
    let Workspace {
        inputs,
        floats,
        results,
    } = workspace;
    for ((source, bits), values) in alu.sources.iter().zip(&*inputs).zip(&mut *floats) {
        let flushes = |format| modes.flushes_in(alu, operation, format);
        widen(source, flushes, &bits[..lanes], values);
    }
    let results = &mut results[..lanes];
    if let FloatOperation::Compare(test) | FloatOperation::CompareNumbers(test) = operation {
        let prefers_numbers = operation != FloatOperation::Compare(test);
        for (result, (&a, &b)) in results.iter_mut().zip(floats[0].iter().zip(&floats[1])) {
            let holds = match prefers_numbers && b.is_nan() {
                true => !test.is_inequality(),
                false => test.passes(a, b),
            };
            *result = u64::from(holds).wrapping_neg();
        }
        return Exceptions::default();
    }
    let format = FloatFormat::of(destination.data_type);
    let precision = modes.precision(format);
    let values = &mut [0.0; MAX_LANES][..lanes];
    let undefined = evaluate(operation, precision, &floats[..alu.sources.len()], values);
    if alu.saturate && format.is_some() {
        for value in &mut *values {
            *value = if *value > 0.0 { value.min(1.0) } else { 0.0 };
        }
    }
    match format {
        Some(format) => {
            let flushes = modes.flushes_in(alu, operation, format);
            narrow(format, precision.rounding, flushes, values, results);
        }
        None => truncate(destination, values, results),
    }
    let overflowed = match format {
        Some(format) if alu.writes_flag() => {
            lanes_where(results, |bits| format.widen(bits).is_infinite())
        }
        _ => 0,
    };
    Exceptions {
        undefined,
        overflowed,
    }
}

/// Returns the lanes whose result is not known.
fn evaluate(
    operation: FloatOperation,
    precision: Precision,
    sources: &[[f64; MAX_LANES]],
    values: &mut [f64],
) -> u32 {
    use FloatOperation::*;
    let lanes = values.len();
    let each = Each {
        sources,
        values,
        makes_nans: !matches!(operation, Move | Select | Extreme(_) | SelectByThird(_)),
    };
    match operation {
        Move => each.map(|a, _, _| a),
        Select => each.map(|a, b, choice| if choice != 0.0 { a } else { b }),
        Extreme(test) => each.map(|a, b, _| extreme(test, a, b)),
        SelectByThird(test) => each.map(|a, b, c| if test.passes(c, 0.0) { a } else { b }),
        Add => each.map(|a, b, _| precision.add(a, b)),
        Multiply => each.map(|a, b, _| precision.multiply(a, b)),
        MultiplyAdd if !precision.is_double => each.map(|a, b, c| precision.add(a, b * c)),
        MultiplyAdd if precision.is_native() => each.map(|a, b, c| b.mul_add(c, a)),
        Blend => each.map(|a, b, c| precision.add(a * b, (1.0 - a) * c)),
        SumOfProducts => {
            for (lane, value) in each.values.iter_mut().enumerate() {
                let product = |pair: &[[f64; MAX_LANES]]| {
                    pair.iter().map(|source| source[lane]).product::<f64>()
                };
                *value = sources.chunks(2).map(product).sum();
            }
        }
        Fraction => each.map(|a, _, _| precision.add(a, -floor(a))),
        Round(Rounding::NearestEven) => each.map(|a, _, _| a.round_ties_even()),
        Round(Rounding::Up) => each.map(|a, _, _| -floor(-a)),
        Round(Rounding::Down) => each.map(|a, _, _| floor(a)),
        Round(Rounding::TowardZero) => each.map(|a, _, _| a.trunc()),
        Inverse => each.map(|a, _, _| a.recip()),
        Log => each.map(|a, _, _| a.log2()),
        Exp => each.map(|a, _, _| a.exp2()),
        Sqrt => each.map(|a, _, _| a.sqrt()),
        InverseSqrt => each.map(|a, _, _| a.sqrt().recip()),
        Sin => each.map(|a, _, _| a.sin()),
        Cos => each.map(|a, _, _| a.cos()),
        Divide => each.map(|a, b, _| a / b),
        Pow => {
            each.map(|a, b, _| a.powf(b));
            return lanes_where(&sources[0][..lanes], |base| base < 0.0);
        }
        MultiplyAdd | Compare(_) | CompareNumbers(_) => return u32::MAX,
    }
    0
}

/// Applies one function to each lane.
struct Each<'a> {
    sources: &'a [[f64; MAX_LANES]],
    values: &'a mut [f64],
    /// The sign of a NaN that the host makes differs among hosts, so each becomes the same one.
    makes_nans: bool,
}

impl Each<'_> {
    #[inline]
    fn map(self, function: impl Fn(f64, f64, f64) -> f64) {
        // A source that the instruction lacks is not used, so any other can stand in for it.
        let [a, b, c] = [0, 1, 2].map(|index| self.sources.get(index).unwrap_or(&self.sources[0]));
        for (value, ((&a, &b), &c)) in self.values.iter_mut().zip(a.iter().zip(b).zip(c)) {
            let result = function(a, b, c);
            *value = if self.makes_nans && result.is_nan() {
                f64::NAN
            } else {
                result
            };
        }
    }
}

/// As [`f64::floor`], which is a call for each lane on x86-64's baseline.
#[inline]
fn floor(value: f64) -> f64 {
    const ALL_WHOLE: f64 = (1_u64 << 52) as f64;
    if value.abs() < ALL_WHOLE {
        let whole = (value as i64 as f64).copysign(value);
        if whole > value { whole - 1.0 } else { whole }
    } else {
        value
    }
}

fn extreme(test: Test, a: f64, b: f64) -> f64 {
    let takes_first = match (a.is_nan(), b.is_nan()) {
        (true, _) => false,
        (false, true) => true,
        // A negative zero counts as less than a positive one.
        _ => test.passes(a.total_cmp(&b), std::cmp::Ordering::Equal),
    };
    if takes_first { a } else { b }
}

#[inline]
fn widen(
    source: &Operand,
    flushes: impl Fn(FloatFormat) -> bool,
    bits: &[u64],
    values: &mut [f64],
) {
    let lanes = values.iter_mut().zip(bits);
    match FloatFormat::of(source.data_type) {
        // The commonest case gets a loop of its own, in which the format is a constant.
        Some(FloatFormat::SINGLE) if flushes(FloatFormat::SINGLE) => {
            lanes.for_each(|(value, &bits)| {
                *value = FloatFormat::SINGLE.widen(FloatFormat::SINGLE.flush(bits))
            });
        }
        Some(format) if flushes(format) => {
            lanes.for_each(|(value, &bits)| *value = format.widen(format.flush(bits)))
        }
        Some(format) => lanes.for_each(|(value, &bits)| *value = format.widen(bits)),
        None => lanes.for_each(|(value, &bits)| *value = extend(source, bits) as f64),
    }
    let values = &mut values[..bits.len()];
    if source.absolute {
        values.iter_mut().for_each(|value| *value = value.abs());
    }
    if source.negate {
        values.iter_mut().for_each(|value| *value = -*value);
    }
}

#[inline]
fn narrow(
    format: FloatFormat,
    rounding: Rounding,
    flushes: bool,
    values: &[f64],
    results: &mut [u64],
) {
    let lanes = results.iter_mut().zip(values);
    if (format, rounding) == (FloatFormat::SINGLE, Rounding::NearestEven) {
        lanes.for_each(|(bits, &value)| *bits = (value as f32).to_bits().into());
    } else {
        lanes.for_each(|(bits, &value)| *bits = format.narrow(value, rounding));
    }
    if flushes {
        results
            .iter_mut()
            .for_each(|bits| *bits = format.flush(*bits));
    }
}

/// A float becomes an integer by rounding toward zero and clamping. A NaN becomes zero.
fn truncate(destination: &Operand, values: &[f64], results: &mut [u64]) {
    let (least, most) = limits(destination);
    for (bits, &value) in results.iter_mut().zip(values) {
        *bits = match destination.sign {
            0 => (value as u64).min(most as u64),
            _ => (value as i64).clamp(least as i64, most as i64) as u64,
        };
    }
}
