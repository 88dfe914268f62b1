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
    match number {
        _ if number.to_bits() == 0 => out.str("0.000000"),
        _ if number.is_nan() => out.str(if number.is_sign_negative() {
            "-nan"
        } else {
            "nan"
        }),
        _ => out.display(format_args!("{:.6}", f64::from(number))),
    };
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
