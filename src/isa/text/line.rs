//! Appends text and numbers to a listing, in columns, without `fmt` on the common paths.

pub(super) struct Line<'a> {
    out: &'a mut Vec<u8>,
    /// Where column 0 is.
    start: usize,
}

impl<'a> Line<'a> {
    pub(super) fn new(out: &'a mut Vec<u8>) -> Self {
        Self {
            start: out.len(),
            out,
        }
    }

    pub(super) fn end(&mut self) {
        self.out.push(b'\n');
        self.start = self.out.len();
    }

    /// Moves to `column`, and by at least one space.
    #[inline]
    pub(super) fn tab(&mut self, column: usize) -> &mut Self {
        let len = (self.start + column).max(self.out.len() + 1);
        self.out.resize(len, b' ');
        self
    }

    #[inline]
    pub(super) fn text(&mut self, text: &str) -> &mut Self {
        self.out.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    pub(super) fn text_if(&mut self, wanted: bool, text: &str) -> &mut Self {
        if wanted { self.text(text) } else { self }
    }

    /// Writes a register number, stride or other value that is mostly one digit.
    #[inline]
    pub(super) fn small(&mut self, value: u8) -> &mut Self {
        if value < 10 {
            self.out.push(b'0' + value);
            return self;
        }
        self.decimal(value)
    }

    pub(super) fn decimal(&mut self, value: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(value))
    }

    pub(super) fn hex(&mut self, value: impl Into<u64>, least_digits: u32) -> &mut Self {
        let value: u64 = value.into();
        let digits = (u64::BITS - value.leading_zeros())
            .div_ceil(4)
            .max(least_digits);
        let digit = |place: u32| b"0123456789abcdef"[(value >> (4 * place)) as usize & 0xf];
        self.out.extend((0..digits).rev().map(digit));
        self
    }

    /// Writes the letter of one of the four components.
    pub(super) fn component(&mut self, index: u8) -> &mut Self {
        self.out.push(b"xyzw"[usize::from(index & 3)]);
        self
    }

    pub(super) fn components(&mut self, mask: u8) -> &mut Self {
        for index in (0..4).filter(|index| mask & (1 << index) != 0) {
            self.component(index);
        }
        self
    }

    /// Writes what C's `%g` does: six significant digits, less trailing zeros.
    pub(super) fn float(&mut self, value: f64) -> &mut Self {
        self.text_if(value.is_sign_negative(), "-");
        let value = value.abs();
        if !value.is_finite() {
            return self.text(if value.is_nan() { "nan" } else { "inf" });
        }
        if value < 1e6 && f64::from(value as u32) == value {
            return self.decimal(value as u32);
        }
        let (digits, exponent) = significant_digits(value);
        match exponent {
            -4..0 => self
                .text("0.")
                .text(&"0".repeat((-exponent - 1) as usize))
                .text(digits.trim_end_matches('0')),
            0..6 => self.with_point(&digits, exponent as usize + 1),
            _ => self
                .with_point(&digits, 1)
                .text(if exponent < 0 { "e-" } else { "e+" })
                .text_if(exponent.abs() < 10, "0")
                .decimal(exponent.abs()),
        }
    }

    fn with_point(&mut self, digits: &str, whole_digits: usize) -> &mut Self {
        let (whole, fraction) = digits.split_at(whole_digits);
        let fraction = fraction.trim_end_matches('0');
        self.text(whole)
            .text_if(!fraction.is_empty(), ".")
            .text(fraction)
    }
}

/// Rounds a positive, finite number to six digits, and gives the first one's power of ten.
fn significant_digits(value: f64) -> (String, i32) {
    let text = format!("{value:.5e}");
    let (mantissa, exponent) = text.split_once('e').expect("the format has an exponent");
    let exponent = exponent.parse().expect("the exponent is a number");
    (mantissa.replace('.', ""), exponent)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_read_as_in_c() {
        for (value, expected) in [
            (0.0, "0"),
            (-0.0, "-0"),
            (0.875, "0.875"),
            (-1.5, "-1.5"),
            (100000.0, "100000"),
            (999999.5, "1e+06"),
            (100000.5, "100000"),
            (16777216.0, "1.67772e+07"),
            (0.0001, "0.0001"),
            (0.00001, "1e-05"),
            (1.0 / 255.0, "0.00392157"),
            (5e-324, "4.94066e-324"),
            (f64::MAX, "1.79769e+308"),
            (f64::NEG_INFINITY, "-inf"),
            (f64::NAN.copysign(-1.0), "-nan"),
        ] {
            let mut out = Vec::new();
            Line::new(&mut out).float(value);
            assert_eq!(String::from_utf8(out).unwrap(), expected);
        }
    }
}
