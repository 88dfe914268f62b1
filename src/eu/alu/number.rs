//! Float formats, rounding, and comparisons.

use crate::isa::instruction::{Condition, DataType};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::eu) enum Rounding {
    NearestEven,
    Up,
    Down,
    TowardZero,
}

/// A format laid out as IEEE 754 does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::eu) struct FloatFormat {
    exponent_bits: u32,
    mantissa_bits: u32,
    /// Unused bits below the mantissa.
    padding: u32,
}

impl FloatFormat {
    pub(in crate::eu) const HALF: Self = Self::new(5, 10);
    pub(in crate::eu) const SINGLE: Self = Self::new(8, 23);
    pub(in crate::eu) const DOUBLE: Self = Self::new(11, 52);

    const fn new(exponent_bits: u32, mantissa_bits: u32) -> Self {
        Self {
            exponent_bits,
            mantissa_bits,
            padding: 0,
        }
    }

    #[inline]
    pub(in crate::eu) fn of(data_type: DataType) -> Option<Self> {
        match data_type {
            DataType::F => Some(Self::SINGLE),
            DataType::HF => Some(Self::HALF),
            DataType::DF => Some(Self::DOUBLE),
            DataType::BF => Some(Self::new(8, 7)),
            DataType::BF8 => Some(Self::new(5, 2)),
            DataType::TF32 => Some(Self {
                padding: 13,
                ..Self::new(8, 10)
            }),
            _ => None,
        }
    }

    fn least_exponent(self) -> i32 {
        2 - (1 << (self.exponent_bits - 1))
    }

    fn infinity(self) -> u64 {
        ((1 << self.exponent_bits) - 1) << self.mantissa_bits
    }

    fn sign(self) -> u64 {
        1 << (self.exponent_bits + self.mantissa_bits)
    }

    /// Turns a denormal into a zero of the same sign.
    #[inline]
    pub(super) fn flush(self, bits: u64) -> u64 {
        match bits & self.infinity() << self.padding {
            0 => bits & self.sign() << self.padding,
            _ => bits,
        }
    }

    /// The exact value of `bits`.
    #[inline]
    pub(in crate::eu) fn widen(self, bits: u64) -> f64 {
        match self {
            Self::SINGLE => f32::from_bits(bits as u32).into(),
            Self::DOUBLE => f64::from_bits(bits),
            _ => self.widen_small(bits >> self.padding),
        }
    }

    fn widen_small(self, bits: u64) -> f64 {
        let magnitude = bits & (self.sign() - 1);
        let one = 1 << self.mantissa_bits;
        let (exponent, mantissa) = ((magnitude / one) as i32, magnitude % one);
        let unit =
            |exponent| power_of_two(self.least_exponent() + exponent - self.mantissa_bits as i32);
        let value = match exponent {
            _ if magnitude > self.infinity() => f64::NAN,
            _ if magnitude == self.infinity() => f64::INFINITY,
            0 => mantissa as f64 * unit(0),
            _ => (one + mantissa) as f64 * unit(exponent - 1),
        };
        if bits & self.sign() == 0 {
            value
        } else {
            -value
        }
    }

    /// The bits of `value`, rounded to this format.
    #[inline]
    pub(in crate::eu) fn narrow(self, value: f64, rounding: Rounding) -> u64 {
        match (self, rounding) {
            (Self::SINGLE, Rounding::NearestEven) => (value as f32).to_bits().into(),
            (Self::DOUBLE, _) => value.to_bits(),
            _ => self.narrow_by_steps(value, rounding) << self.padding,
        }
    }

    fn narrow_by_steps(self, value: f64, rounding: Rounding) -> u64 {
        let sign = if value.is_sign_negative() {
            self.sign()
        } else {
            0
        };
        if !value.is_finite() {
            return sign | self.infinity() | u64::from(value.is_nan()) << (self.mantissa_bits - 1);
        }
        let is_away = rounding
            == if sign == 0 {
                Rounding::Up
            } else {
                Rounding::Down
            };
        let exponent = ((value.abs().to_bits() >> 52) as i32 - 1023).max(self.least_exponent());
        // The magnitude in units of the format's last place.
        let units = value.abs() * power_of_two(self.mantissa_bits as i32 - exponent);
        let units = match rounding {
            Rounding::NearestEven => units.round_ties_even(),
            _ if is_away => units.ceil(),
            _ => units.floor(),
        };
        // The leading one of a normal number carries into the exponent.
        let magnitude =
            (((exponent - self.least_exponent()) as u64) << self.mantissa_bits) + units as u64;
        let reaches_infinity = is_away || rounding == Rounding::NearestEven;
        sign | magnitude.min(self.infinity() - u64::from(!reaches_infinity))
    }
}

/// `exponent` must be that of a normal double.
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// How a double that was rounded to the nearest is corrected, so that the destination gets the right value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Precision {
    pub(super) rounding: Rounding,
    /// The destination is a double, so nothing rounds the value again.
    pub(super) is_double: bool,
}

impl Precision {
    /// Whether the host's own rounding of doubles is the right one.
    #[inline]
    pub(super) fn is_native(self) -> bool {
        self.is_double && self.rounding == Rounding::NearestEven
    }

    /// `error` has the sign of the exact value less `nearest`.
    #[inline]
    pub(super) fn settle(self, nearest: f64, error: f64) -> f64 {
        let is_below = error > 0.0;
        let moves = match self.rounding {
            _ if error == 0.0 || error.is_nan() => false,
            // An odd last bit stands for all that was lost, so a second rounding cannot go wrong.
            _ if !self.is_double => nearest.to_bits() & 1 == 0,
            Rounding::NearestEven => false,
            Rounding::Up => is_below,
            Rounding::Down => !is_below,
            Rounding::TowardZero => is_below == (nearest < 0.0),
        };
        match (moves, is_below) {
            (false, _) => nearest,
            (true, true) => nearest.next_up(),
            (true, false) => nearest.next_down(),
        }
    }

    #[inline]
    pub(super) fn add(self, a: f64, b: f64) -> f64 {
        let sum = a + b;
        if sum == 0.0 && self.rounding == Rounding::Down {
            return -(-a - b);
        }
        if sum.is_infinite() && a.is_finite() && b.is_finite() {
            return self.settle(sum, -sum);
        }
        // Knuth's two-sum, which finds exactly what the addition lost.
        let b_part = sum - a;
        self.settle(sum, (a - (sum - b_part)) + (b - b_part))
    }

    #[inline]
    pub(super) fn multiply(self, a: f64, b: f64) -> f64 {
        let product = a * b;
        // A product of two singles is exact as a double.
        if !self.is_double || self.is_native() {
            return product;
        }
        self.settle(product, a.mul_add(b, -product))
    }

    pub(super) fn convert(self, integer: i128) -> f64 {
        match i32::try_from(integer) {
            Ok(small) => small.into(),
            Err(_) => {
                let nearest = integer as f64;
                self.settle(nearest, integer.saturating_sub(nearest as i128) as f64)
            }
        }
    }
}

/// Which outcomes of a comparison pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Test {
    less: bool,
    equal: bool,
    greater: bool,
    unordered: bool,
}

impl Test {
    pub(super) fn of(condition: Condition) -> Option<Self> {
        let [less, equal, greater, unordered] = match condition {
            Condition::Zero => [false, true, false, false],
            Condition::NotZero => [true, false, true, true],
            Condition::Greater => [false, false, true, false],
            Condition::GreaterOrEqual => [false, true, true, false],
            Condition::Less => [true, false, false, false],
            Condition::LessOrEqual => [true, true, false, false],
            Condition::Unordered => [false, false, false, true],
            Condition::RoundIncrement | Condition::Overflow => return None,
        };
        Some(Self {
            less,
            equal,
            greater,
            unordered,
        })
    }

    #[inline]
    pub(super) fn passes<T: PartialOrd>(self, a: T, b: T) -> bool {
        // No short cuts, since a branch on each lane's data would be mispredicted.
        let (less, equal, greater) = (a < b, a == b, a > b);
        less & self.less
            | equal & self.equal
            | greater & self.greater
            | !(less | equal | greater) & self.unordered
    }

    /// Whether two values that are not ordered count as different.
    pub(super) fn is_inequality(self) -> bool {
        self.less && self.greater
    }
}
