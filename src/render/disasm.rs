//! A bare kernel as JSON Lines.

use super::json::write_line;
use crate::isa::{Invalid, Isa};

/// A JSON line for each instruction of a bare kernel.
pub(crate) fn write_instructions(isa: Isa, code: &[u8], out: &mut Vec<u8>) -> Invalid {
    let mut invalid = Invalid::default();
    for (item, label, text) in isa.texts(code) {
        let digits = item.bytes.iter().map(|byte| format!("{byte:02x}"));
        let mut line = serde_json::json!({
            "offset": item.offset,
            "code": digits.collect::<String>(),
            "opcode": item.instruction.map(|instruction| instruction.opcode.mnemonic),
            "text": text,
        });
        if let Some(label) = label {
            line["label"] = format!("LABEL{label}").into();
        }
        write_line(&line, out);
        invalid.note(&item);
    }
    invalid
}
