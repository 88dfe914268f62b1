//! A field as the decode prints it.

use std::fmt;

use super::{Palette, Text};
use crate::spec::{FieldValue, Value};

/// The name with its indices, such as `Entry[0][1]`. Those in `outer` come first.
pub(crate) fn write_label(field: &FieldValue<'_>, outer: &[u32], out: &mut Vec<u8>) {
    out.str(field.name());
    for index in outer.iter().chain(field.indices()) {
        out.str("[").decimal(*index).str("]");
    }
}

/// The value, with its name if it has one: `4 (LEQUAL)`.
#[inline]
pub(crate) fn write_value(field: &FieldValue<'_>, palette: &Palette, out: &mut Vec<u8>) {
    match field.value() {
        Value::Unsigned(digit @ 0..10) => out.push(b'0' + digit as u8),
        Value::Unsigned(number) => _ = out.decimal(number),
        Value::Signed(number) => _ = out.decimal(number),
        Value::Bool(true) => palette.set_flag.write("true", out),
        Value::Bool(false) => _ = out.str("false"),
        Value::Float(number) => write_float(number, out),
        Value::Address(address) => _ = out.hex(address),
        Value::Wide(bytes) => _ = out.display(Wide(bytes)),
        Value::Struct(record) => _ = out.str("<struct ").str(record.name()).str(">"),
    }
    if let Some(name) = field.value_name() {
        out.str(" (").str(name).str(")");
    }
}

/// C's `%f`.
fn write_float(number: f32, out: &mut Vec<u8>) {
    const MILLION: u64 = 1_000_000;
    let sign = if number.is_sign_negative() { "-" } else { "" };
    // This product is exact. The library's formatter takes its slow path for just the round numbers that state holds.
    let millionths = (f64::from(number.abs()) * MILLION as f64).round_ties_even();
    if number.is_nan() {
        out.str(sign).str("nan");
    } else if millionths < u64::MAX as f64 {
        let (mut digits, millionths) = (itoa::Buffer::new(), millionths as u64);
        out.str(sign)
            .str(digits.format(millionths / MILLION))
            .str(".");
        out.str(&digits.format(MILLION + millionths % MILLION)[1..]);
    } else {
        out.display(format_args!("{:.6}", f64::from(number)));
    }
}

/// A little-endian number of any length, in hex.
pub(super) struct Wide<'a>(pub &'a [u8]);

impl fmt::Display for Wide<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("0x")?;
        self.0
            .iter()
            .rev()
            .try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn six_decimals_are_those_of_the_exact_value(
            number in prop_oneof![any::<f32>(), (-5000..5000).prop_map(|n| n as f32 / 128.0)]
        ) {
            let mut text = Vec::new();
            super::write_float(number, &mut text);
            prop_assert_eq!(String::from_utf8(text).unwrap(), format!("{:.6}", f64::from(number)));
        }
    }
}
