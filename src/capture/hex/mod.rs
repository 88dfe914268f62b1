//! Machine code that is spelt in hex: the rows of a dump, or an array in a program's source.

mod array;
mod rows;
mod spelling;
#[cfg(test)]
mod tests;

use crate::text::{printable, without_colours};

/// The most text that is read, and the most bytes that it may spell.
const MAX_BYTES: usize = 256 << 20;
/// How much of a line a message quotes.
const QUOTED_CHARACTERS: usize = 40;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum HexError {
    #[error("it is text, but holds no rows of hex numbers and no array of them")]
    NoNumbers,
    #[error("as hex text it is over the limit of {} MiB", MAX_BYTES >> 20)]
    TooLong,
    #[error("line {line}: {cause}")]
    At { line: usize, cause: String },
}

impl HexError {
    fn at(line: usize, word: &str, cause: &str) -> Self {
        let word: String = word.chars().take(QUOTED_CHARACTERS).collect();
        let cause = format!("\"{}\" {cause}", printable(word.as_bytes()));
        Self::At { line, cause }
    }
}

/// Commands and kernels always hold bytes that text does not, such as the zeros of a batch's end.
pub(super) fn is_text(bytes: &[u8]) -> bool {
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    !bytes.iter().any(is_control) && bytes.iter().any(u8::is_ascii_graphic)
}

/// The little-endian bytes that `text` spells.
pub(super) fn parse(text: &[u8]) -> Result<Vec<u8>, HexError> {
    if text.len() > MAX_BYTES {
        return Err(HexError::TooLong);
    }
    let text = without_colours(&String::from_utf8_lossy(text))
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
        .replace('\u{feff}', "");
    let bytes = match array::parse(&text)? {
        Some(bytes) => bytes,
        None => rows::parse(&text)?,
    };
    if bytes.is_empty() {
        return Err(HexError::NoNumbers);
    }
    Ok(bytes)
}

/// The digits of a word that starts with `0x`.
fn after_prefix(word: &str) -> Option<&str> {
    word.strip_prefix("0x").or_else(|| word.strip_prefix("0X"))
}

fn hex_value(digits: &str) -> Option<u64> {
    let is_hex = digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    u64::from_str_radix(digits, 16).ok().filter(|_| is_hex)
}
