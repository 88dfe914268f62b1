//! One side's value in a difference.

use serde::ser::{Serialize, Serializer};
use sha1::{Digest, Sha1};

use crate::analysis::diff::Value;
use crate::render::state::{self, write_datum};
use crate::render::{Palette, Text};
use crate::text::counted;

/// In text, of one run of data.
const MAX_SHOWN_DWORDS: usize = 3;

pub(super) fn write_value(value: &Value<'_>, palette: &Palette, out: &mut Vec<u8>) {
    match value {
        Value::Kernel(kernel) => {
            let instructions = counted(kernel.statistics().instructions as u64, "instruction");
            out.display(format_args!("{instructions} ({:.8})", kernel.sha1()));
        }
        Value::Code(code) => {
            _ = out.display(format_args!("{} bytes ({:.8})", code.len(), digest(code)))
        }
        Value::Flags(flags) => _ = out.str("(").str(flags).str(")"),
        Value::Data(bytes) if bytes.len() > 4 * MAX_SHOWN_DWORDS => {
            let start = Value::Data(bytes[..4 * MAX_SHOWN_DWORDS].to_vec());
            write_value(&start, palette, out);
            out.str(" ...");
        }
        _ => match value.datum() {
            Some(datum) => write_datum(&datum, palette, out),
            None => _ = out.str("none"),
        },
    }
}

fn digest(code: &[u8]) -> String {
    Sha1::digest(code)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

pub(super) struct Json<'a>(pub &'a Value<'a>);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Code(code) => digest(code).serialize(serializer),
            Value::Flags(flags) => flags.serialize(serializer),
            Value::Truth(truth) => truth.serialize(serializer),
            value => (value.datum().as_ref().map(state::Json)).serialize(serializer),
        }
    }
}
