//! How the words of one row stand for bytes.

use super::{after_prefix, hex_value};

/// No tool puts a column of characters beside a longer row.
const LONGEST_ROW_WITH_CHARACTERS: usize = 1024;

#[derive(Clone, Copy)]
pub(super) enum Spelling {
    /// Each word is a little-endian number of this many bytes.
    Numbers(usize),
    /// Each word has this many digits, for bytes in the order of the file.
    Bytes(usize),
}

impl Spelling {
    /// `is_labelled` says that a colon or brackets marked the rows' offsets.
    pub fn of<'a>(mut rows: impl Iterator<Item = &'a str> + Clone, is_labelled: bool) -> Self {
        let first_row = without_remark(rows.clone().next().unwrap_or_default());
        let words: Vec<&str> = words(first_row).collect();
        let first = words.first().copied().unwrap_or_default();
        if let Some(digits) = after_prefix(first) {
            let is_even = words.len() > 1 && words.iter().all(|word| word.len() == first.len());
            return match digits.len() {
                width @ (2 | 4 | 16) if is_even => Self::Numbers(width / 2),
                _ => Self::Numbers(4),
            };
        }
        // Only its characters tell that xxd has grouped bytes as they come, and not as numbers.
        let is_grouped = |row: &str| {
            let [numbers, bytes] = [Self::Numbers(first.len() / 2), Self::Bytes(first.len())];
            bytes.beside_characters(row).is_some() && numbers.beside_characters(row).is_none()
        };
        match first.len() {
            // xxd pairs bytes by default, where hexdump and od, which have no colon, show 16-bit numbers.
            4 if is_labelled => Self::Bytes(4),
            width @ (8 | 16) if rows.any(is_grouped) => Self::Bytes(width),
            width @ (2 | 4 | 8 | 16) => Self::Numbers(width / 2),
            width @ 17.. => Self::Bytes(width),
            _ => Self::Numbers(4),
        }
    }

    /// The bytes of a row, or the first word that spells none.
    pub fn bytes(self, row: &str) -> Result<Vec<u8>, &str> {
        match self.beside_characters(row) {
            Some(bytes) => Ok(bytes),
            None => self.read(without_remark(row)),
        }
    }

    /// The bytes of a row that ends in those very bytes as characters, which may well look like numbers.
    fn beside_characters(self, row: &str) -> Option<Vec<u8>> {
        if row.len() > LONGEST_ROW_WITH_CHARACTERS {
            return None;
        }
        row.match_indices("  ").find_map(|(gap, _)| {
            let bytes = self.read(&row[..gap]).ok()?;
            let shown = |byte: &u8| match byte {
                b' '..=b'~' => char::from(*byte),
                _ => '.',
            };
            let characters: String = bytes.iter().map(shown).collect();
            (characters.trim() == row[gap..].trim()).then_some(bytes)
        })
    }

    fn read(self, numbers: &str) -> Result<Vec<u8>, &str> {
        let (mut bytes, mut words) = (Vec::new(), words(numbers).peekable());
        while let Some(word) = words.next() {
            self.push(word, words.peek().is_none(), &mut bytes)
                .ok_or(word)?;
        }
        Ok(bytes)
    }

    fn push(self, word: &str, is_last: bool, bytes: &mut Vec<u8>) -> Option<()> {
        let digits = digits(word)?;
        let is_prefixed = digits.len() < word.len();
        match self {
            // Without 0x, a short word has more likely lost a digit than its leading zeros.
            Self::Numbers(size)
                if digits.len() == size * 2 || is_prefixed && digits.len() < size * 2 =>
            {
                bytes.extend(&hex_value(digits)?.to_le_bytes()[..size]);
            }
            Self::Bytes(width)
                if digits.len().is_multiple_of(2) && (digits.len() == width || is_last) =>
            {
                for at in (0..digits.len()).step_by(2) {
                    bytes.push(hex_value(&digits[at..at + 2])? as u8);
                }
            }
            _ => return None,
        }
        Some(())
    }
}

/// Drops a comment, and a column of characters or of assembly that a wide gap sets apart.
fn without_remark(row: &str) -> &str {
    let row = &row[..row.find(['|', '#', '/', '>']).unwrap_or(row.len())];
    let width = words(row).next().map_or(0, str::len);
    let is_number = |word: &str| {
        digits(word).is_some() && (word.len() == width || after_prefix(word).is_some())
    };
    let mut length = 0;
    for cell in row.split_inclusive("  ") {
        if length > 0 && !words(cell).all(is_number) {
            break;
        }
        length += cell.len();
    }
    &row[..length]
}

pub(super) fn digits(word: &str) -> Option<&str> {
    let digits = after_prefix(word).unwrap_or(word);
    let is_hex = digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    (is_hex && !digits.is_empty()).then_some(digits)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    words.filter(|word| !word.is_empty())
}
