//! A short cut for the commonest instructions: those that give a dword in each of 8, 16 or 32 lanes.
//!
//! The lanes are plain arrays here, so the compiler turns each loop into vector code. On meeting anything rare, such as
//! an unknown input, a NaN or a denormal, the short cut gives up, and the general code runs the instruction.

use std::array::from_fn;

use super::float::{FloatOperation, Modes};
use super::integer::IntegerOperation;
use super::number::{Rounding, Test};
use super::{Alu, FlagRule, Formula};
use crate::eu::operand::{Operand, Place, lane_mask};
use crate::eu::thread::{Control, Thread, Truths};
use crate::eu::tracked::Tracked;
use crate::isa::instruction::DataType;

const SIGN: u32 = 1 << 31;

/// Each lane's own bit in a mask of lanes.
const LANE_BITS: [u32; 32] = {
    let mut bits = [0; 32];
    let mut lane = 0;
    while lane < 32 {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

/// How the dwords of an instruction's sources are to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Signed,
    Unsigned,
    Float,
}

impl Alu {
    /// `None` if the short cut does not apply to this instruction.
    pub(super) fn quick_kind(&self) -> Option<Kind> {
        let destination = &self.result.destination;
        let is_plain = !self.saturate && self.accumulated.is_none() && self.writable == u32::MAX;
        let is_packed = match destination.place {
            Place::Null => destination.size == 4,
            Place::Linear { step, .. } => step == 4 && destination.size == 4,
            _ => false,
        };
        let has_simple_flag = !matches!(self.flag, Some(FlagRule::Overflow | FlagRule::Always));
        let has_simple_sources = self.sources.len() <= 3
            && self
                .sources
                .iter()
                .all(|source| source.size <= 4 && !matches!(source.place, Place::Null));
        if !(is_plain && is_packed && has_simple_flag && has_simple_sources) {
            return None;
        }
        match self.result.formula {
            Formula::Integer(operation) => self.integer_kind(operation),
            Formula::Float(operation) => self.float_kind(operation),
            Formula::Unknown(_) => None,
        }
    }

    fn integer_kind(&self, operation: IntegerOperation) -> Option<Kind> {
        use IntegerOperation::*;
        let any = |holds: fn(&Operand) -> bool| self.sources.iter().any(holds);
        let kind = match any(|source| source.data_type == DataType::UD) {
            true => Kind::Unsigned,
            false => Kind::Signed,
        };
        // Wrapping hides from these whether a source was signed or negated. The others need its exact value.
        let is_exact = !any(Operand::has_modifier)
            && (kind == Kind::Signed || !any(|source| source.sign != 0));
        let applies = match (operation, self.result.destination.data_type) {
            _ if any(|source| source.absolute || source.negate && source.size < 4) => false,
            (Move | Compare(_), DataType::F) => is_exact,
            (_, DataType::D | DataType::UD) => match operation {
                Move | Select | Not | And | Or | Xor | Add | AddThree | Multiply | MultiplyAdd
                | ShiftLeft | ShiftRight | ShiftRightSigned => true,
                Compare(_) | Extreme(_) => is_exact,
                _ => false,
            },
            _ => false,
        };
        applies.then_some(kind)
    }

    fn float_kind(&self, operation: FloatOperation) -> Option<Kind> {
        use FloatOperation::*;
        let has_singles = self
            .sources
            .iter()
            .all(|source| source.data_type == DataType::F);
        let applies = matches!(
            (operation, self.result.destination.data_type),
            (Move | Compare(_), DataType::D | DataType::UD | DataType::F)
                | (
                    Add | Multiply | MultiplyAdd | Fraction | Round(_),
                    DataType::F
                )
        );
        (has_singles && applies).then_some(Kind::Float)
    }

    /// Runs it on the `enabled` ones of `N` lanes. Returns `None`, with nothing changed, if it gives up.
    ///
    /// `choices` has the lanes of a `sel` that take the first source.
    #[inline]
    pub(super) fn run_quickly<const N: usize>(
        &self,
        kind: Kind,
        thread: &mut Thread,
        control: &Control,
        enabled: u32,
        choices: u32,
    ) -> Option<()> {
        let lanes = spread::<N>(enabled);
        let mut sources = [[0; N]; 3];
        for (source, values) in self.sources.iter().zip(&mut sources) {
            read(source, &thread.registers, &lanes, values)?;
        }
        let destination = &self.result.destination;
        let uses_floats = kind == Kind::Float || destination.data_type == DataType::F;
        if uses_floats && !Modes::of(thread).ok()?.rounds_to_nearest() {
            return None;
        }
        let results = match self.result.formula {
            Formula::Integer(IntegerOperation::Select) => {
                blend(&spread(choices), &sources[0], &sources[1])
            }
            Formula::Integer(operation) => integers(operation, kind, destination, &sources)?,
            Formula::Float(operation) => floats(operation, destination, &lanes, &sources)?,
            Formula::Unknown(_) => return None,
        };
        if let Place::Linear { start, .. } = destination.place {
            write(&mut thread.registers, start, enabled, &lanes, &results);
        }
        if let Some(rule) = self.flag {
            let yes = flags(rule, destination.data_type, &results);
            thread.set_flags(control, Truths { yes, unknown: 0 }, enabled);
        }
        Some(())
    }
}

/// All ones in the lanes of `mask`, and zero in the others.
#[inline]
fn spread<const N: usize>(mask: u32) -> [u32; N] {
    from_fn(|lane| all_if(mask & LANE_BITS[lane] != 0))
}

#[inline]
fn all_if(holds: bool) -> u32 {
    u32::from(holds).wrapping_neg()
}

#[inline]
fn blend<const N: usize>(takes_first: &[u32; N], first: &[u32; N], second: &[u32; N]) -> [u32; N] {
    from_fn(|lane| first[lane] & takes_first[lane] | second[lane] & !takes_first[lane])
}

/// Whether any of `lanes` has a bit set in `values`.
#[inline]
fn any_within<const N: usize>(lanes: &[u32; N], values: [u32; N]) -> bool {
    (0..N).fold(0, |any, lane| any | lanes[lane] & values[lane]) != 0
}

#[inline]
fn load<const N: usize>(bytes: &[u8], start: usize) -> [u32; N] {
    let (dwords, _) = bytes[start..][..4 * N].as_chunks();
    from_fn(|lane| u32::from_le_bytes(dwords[lane]))
}

#[inline]
fn store<const N: usize>(bytes: &mut [u8], start: usize, values: &[u32; N]) {
    let (dwords, _) = bytes[start..][..4 * N].as_chunks_mut();
    for (dword, value) in dwords.iter_mut().zip(values) {
        *dword = value.to_le_bytes();
    }
}

/// Extends each lane to a dword and applies the modifiers. `None` if one of `lanes` is not wholly known.
#[inline]
fn read<const N: usize>(
    source: &Operand,
    registers: &Tracked,
    lanes: &[u32; N],
    values: &mut [u32; N],
) -> Option<()> {
    match source.place {
        Place::Constant(bits) => *values = [bits as u32; N],
        Place::Linear { start, step: 0 } => {
            *values = [registers.word(start, source.size).value()? as u32; N];
        }
        Place::Linear { start, step: 4 } if start + 4 * N <= registers.len() => {
            let own_bits = u32::MAX >> (32 - 8 * source.size);
            let unknown = load(&registers.unknown, start).map(|bits| bits & own_bits);
            if any_within(lanes, unknown) {
                return None;
            }
            *values = load(&registers.bytes, start).map(|bits| bits & own_bits);
        }
        _ => {
            let mut wide = [0; N];
            if source.read(registers, &mut wide) {
                return None;
            }
            *values = wide.map(|bits| bits as u32);
        }
    }
    if source.size < 4 {
        let sign = source.sign as u32;
        *values = values.map(|bits| (bits ^ sign).wrapping_sub(sign));
    }
    if source.has_modifier() {
        *values = values.map(|bits| modify(source, bits));
    }
    Some(())
}

#[inline]
fn modify(source: &Operand, bits: u32) -> u32 {
    if source.data_type == DataType::F {
        bits & !(SIGN & all_if(source.absolute)) ^ SIGN & all_if(source.negate)
    } else {
        let negated = (bits ^ all_if(source.negate)).wrapping_add(source.negate.into());
        negated ^ all_if(source.invert)
    }
}

#[inline]
fn write<const N: usize>(
    registers: &mut Tracked,
    start: usize,
    enabled: u32,
    lanes: &[u32; N],
    results: &[u32; N],
) {
    if enabled == lane_mask(N) {
        store(&mut registers.bytes, start, results);
        store(&mut registers.unknown, start, &[0; N]);
    } else {
        let bits = blend(lanes, results, &load(&registers.bytes, start));
        let unknown = blend(lanes, &[0; N], &load(&registers.unknown, start));
        store(&mut registers.bytes, start, &bits);
        store(&mut registers.unknown, start, &unknown);
    }
}

#[inline]
fn each<const N: usize, T: Copy, R>(
    [a, b, c]: &[[T; N]; 3],
    function: impl Fn(T, T, T) -> R,
) -> [R; N] {
    from_fn(|lane| function(a[lane], b[lane], c[lane]))
}

#[inline]
fn integers<const N: usize>(
    operation: IntegerOperation,
    kind: Kind,
    destination: &Operand,
    sources: &[[u32; N]; 3],
) -> Option<[u32; N]> {
    use IntegerOperation::*;
    // Flipping the sign bit puts signed values in the order of unsigned ones.
    let flip = SIGN & all_if(kind == Kind::Signed);
    let passes = |test: Test, a: u32, b: u32| test.passes(a ^ flip, b ^ flip);
    Some(match operation {
        Move if destination.data_type != DataType::F => sources[0],
        Move if kind == Kind::Signed => sources[0].map(|a| (a as i32 as f32).to_bits()),
        Move => sources[0].map(|a| (a as f32).to_bits()),
        Not => sources[0].map(|a| !a),
        And => each(sources, |a, b, _| a & b),
        Or => each(sources, |a, b, _| a | b),
        Xor => each(sources, |a, b, _| a ^ b),
        Add | AddThree => each(sources, |a, b, c| a.wrapping_add(b).wrapping_add(c)),
        Multiply => each(sources, |a, b, _| a.wrapping_mul(b)),
        MultiplyAdd => each(sources, |a, b, c| a.wrapping_add(b.wrapping_mul(c))),
        ShiftLeft => shift(sources, u32::wrapping_shl),
        ShiftRight => shift(sources, u32::wrapping_shr),
        ShiftRightSigned => shift(sources, |a, count| (a as i32).wrapping_shr(count) as u32),
        Compare(test) => each(sources, |a, b, _| all_if(passes(test, a, b))),
        Extreme(test) => each(sources, |a, b, _| if passes(test, a, b) { a } else { b }),
        _ => return None,
    })
}

/// The oldest vector instructions shift only by one count for all lanes, so that case has its own loop.
#[inline]
fn shift<const N: usize>(sources: &[[u32; N]; 3], function: impl Fn(u32, u32) -> u32) -> [u32; N] {
    let [values, counts, _] = sources;
    match any_within(&[u32::MAX; N], counts.map(|count| count ^ counts[0])) {
        true => each(sources, |value, count, _| function(value, count)),
        false => values.map(|value| function(value, counts[0])),
    }
}

#[inline]
fn floats<const N: usize>(
    operation: FloatOperation,
    destination: &Operand,
    lanes: &[u32; N],
    bits: &[[u32; N]; 3],
) -> Option<[u32; N]> {
    use FloatOperation::*;
    if any_within(lanes, each(bits, |a, b, c| rare(a) | rare(b) | rare(c))) {
        return None;
    }
    let sources = &bits.map(|source| source.map(f32::from_bits));
    let values = match (operation, destination.data_type) {
        (Compare(test), _) => return Some(each(sources, |a, b, _| all_if(test.passes(a, b)))),
        (Move, DataType::D) => return Some(sources[0].map(|a| a as i32 as u32)),
        (Move, DataType::UD) => return Some(sources[0].map(|a| a as u32)),
        (Move, _) => sources[0],
        (Add, _) => each(sources, |a, b, _| a + b),
        (Multiply, _) => each(sources, |a, b, _| a * b),
        (MultiplyAdd, _) => each(sources, multiply_add),
        (Fraction, _) => sources[0].map(|a| a - floor(a) + 0.0),
        (Round(Rounding::NearestEven), _) => sources[0].map(nearest),
        (Round(Rounding::Down), _) => sources[0].map(floor),
        (Round(Rounding::Up), _) => sources[0].map(|a| -floor(-a)),
        (Round(Rounding::TowardZero), _) => sources[0].map(|a| floor(a.abs()).copysign(a)),
        _ => return None,
    };
    let results = values.map(f32::to_bits);
    (!any_within(lanes, results.map(rare))).then_some(results)
}

/// All ones for a NaN, a denormal, or the least normal number, to which a denormal may have been rounded.
#[inline]
fn rare(bits: u32) -> u32 {
    let magnitude = f32::from_bits(bits & !SIGN);
    all_if(magnitude.is_nan() | (magnitude > 0.0) & (magnitude <= f32::MIN_POSITIVE))
}

/// A NaN where rounding twice might differ from rounding once: when the first gives a tie between two singles.
#[inline]
fn multiply_add(a: f32, b: f32, c: f32) -> f32 {
    const LOST_BITS: u32 = (1 << 29) - 1;
    const TIE: u32 = 1 << 28;
    let (addend, product) = (f64::from(a), f64::from(b) * f64::from(c));
    let sum = addend + product;
    let is_tie = sum.to_bits() as u32 & LOST_BITS == TIE;
    let is_exact = (sum - addend == product) & (sum - product == addend);
    if is_tie & !is_exact {
        f32::NAN
    } else {
        sum as f32
    }
}

/// As [`f32::round_ties_even`], which is a call for each lane on x86-64's baseline.
#[inline]
fn nearest(value: f32) -> f32 {
    /// From here on, singles have no fraction, so the addition does the rounding.
    const ALL_WHOLE: f32 = (1 << 23) as f32;
    let rounded = (value.abs() + ALL_WHOLE - ALL_WHOLE).copysign(value);
    if value.abs() < ALL_WHOLE {
        rounded
    } else {
        value
    }
}

#[inline]
fn floor(value: f32) -> f32 {
    let nearest = nearest(value);
    if nearest > value {
        nearest - 1.0
    } else {
        nearest
    }
}

#[inline]
fn flags<const N: usize>(rule: FlagRule, data_type: DataType, results: &[u32; N]) -> u32 {
    match (rule, data_type) {
        (FlagRule::Result(test), DataType::F) => {
            gather(results, |bits| test.passes(f32::from_bits(bits), 0.0))
        }
        (FlagRule::Result(test), DataType::D) => {
            gather(results, |bits| test.passes(bits as i32, 0))
        }
        (FlagRule::Result(test), _) => gather(results, |bits| test.passes(bits, 0)),
        _ => gather(results, |bits| bits != 0),
    }
}

/// The mask of the lanes whose value `holds`.
#[inline]
fn gather<const N: usize>(values: &[u32; N], holds: impl Fn(u32) -> bool) -> u32 {
    (0..N).fold(0, |mask, lane| {
        mask | LANE_BITS[lane] & all_if(holds(values[lane]))
    })
}
