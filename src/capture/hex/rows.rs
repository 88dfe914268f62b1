//! Rows of hex numbers, as xxd, hexdump, od, a debugger or a driver prints them.

use super::spelling::{Spelling, digits, words};
use super::{HexError, MAX_BYTES, after_prefix, hex_value};

/// A line that starts with numbers.
struct Row<'a> {
    line: usize,
    offset: Option<&'a str>,
    /// The numbers, and whatever follows them.
    rest: &'a str,
    /// Whether a line with a `*` stands above it, for copies of the row before.
    follows_repeat: bool,
}

/// How a tool counts its offsets: their radix, and the bytes in one step.
const COUNTINGS: [(u32, u64); 4] = [(16, 1), (8, 1), (10, 1), (16, 4)];

/// A row's bytes, and where it says that they lie.
struct Piece<'a> {
    line: usize,
    offset: Option<&'a str>,
    bytes: Vec<u8>,
    follows_repeat: bool,
}

pub(super) fn parse(text: &str) -> Result<Vec<u8>, HexError> {
    let mut rows = rows(text)?;
    let is_labelled = rows.first().is_some_and(|row| row.offset.is_some());
    if has_bare_offsets(&rows) {
        rows.iter_mut().for_each(Row::take_bare_offset);
    }
    let spelling = Spelling::of(rows.iter().map(|row| row.rest), is_labelled);
    let pieces = rows.iter().map(|row| row.piece(spelling));
    let pieces: Vec<Piece<'_>> = pieces.collect::<Result<_, _>>()?;
    let mut joined = COUNTINGS
        .into_iter()
        .map(|counting| join(&pieces, counting));
    let in_hex_bytes = joined.next().unwrap_or(Err(HexError::NoNumbers));
    in_hex_bytes.or_else(|error| joined.find_map(Result::ok).ok_or(error))
}

/// Other text may stand above and below the rows. Between them it would hide that some are missing.
fn rows(text: &str) -> Result<Vec<Row<'_>>, HexError> {
    let (mut rows, mut follows_repeat, mut stranger) = (Vec::new(), false, None);
    for (line, words) in (1..).zip(text.split('\n')) {
        let words = words.trim_start_matches(['>', ' ', '\t']).trim_end();
        if words.is_empty() || words.starts_with('#') || words.starts_with("//") {
            continue;
        }
        let (label, rest) = split_label(words);
        if words == "*" {
            follows_repeat = true;
        } else if !starts_with_number(rest, rows.is_empty() && label.is_none()) {
            stranger = stranger.or((!rows.is_empty()).then_some((line, words)));
        } else if let Some((line, words)) = stranger {
            return Err(HexError::at(line, words, "is not a row of hex numbers"));
        } else {
            let follows_repeat = std::mem::take(&mut follows_repeat);
            rows.push(Row {
                line,
                offset: label,
                rest: rest.trim_start(),
                follows_repeat,
            });
        }
    }
    match stranger {
        Some((line, words)) if looks_like_row(words) => {
            Err(HexError::at(line, words, "is not a row of hex numbers"))
        }
        _ => Ok(rows),
    }
}

/// Takes off `0010:`, `[0010]`, `00000010 :` or a debugger's `0x7f0010 <batch+16>:`.
fn split_label(line: &str) -> (Option<&str>, &str) {
    let parts = match line.strip_prefix('[') {
        Some(bracketed) => bracketed.split_once(']'),
        None => line.split_once(':'),
    };
    let labelled = parts.and_then(|(label, rest)| {
        let label = label.split(" <").next()?.trim();
        digits(label).map(|digits| (Some(digits), rest.trim_start_matches(':')))
    });
    labelled.unwrap_or((None, line))
}

/// A title may start with a word such as `A` or `2026`, so a first row must show more than one of those.
fn starts_with_number(text: &str, may_be_title: bool) -> bool {
    let mut words = words(text);
    let Some(first) = words.next().and_then(digits) else {
        return false;
    };
    !may_be_title || first.len() >= 6 || words.take(3).all(|word| digits(word).is_some())
}

/// Whether a line that could not be read was meant as a row, rather than as words below the rows.
fn looks_like_row(line: &str) -> bool {
    let (label, rest) = split_label(line);
    label.is_some() || words(rest).any(|word| digits(word).is_some_and(|digits| digits.len() == 8))
}

/// hexdump and od do not mark their offsets, but those differ from data in width, or count up from 0.
fn has_bare_offsets(rows: &[Row<'_>]) -> bool {
    let unlabelled = rows.iter().take(2).filter(|row| row.offset.is_none());
    let starts: Vec<Vec<&str>> = unlabelled
        .map(|row| {
            words(row.rest)
                .take_while(|word| digits(word).is_some())
                .collect()
        })
        .collect();
    match &starts[..] {
        [first, ..] if first.len() < 2 => false,
        [first, ..] if first[0].len() != first[1].len() => {
            matches!(first[1].len(), 2 | 4 | 8 | 16) && after_prefix(first[1]).is_none()
        }
        [first, second] => {
            let value = |row: &[&str]| hex_value(digits(row.first()?)?);
            let data_bytes = (first.len() as u64 - 1) * 4;
            first[0].len() == 8
                && first.len() % 4 == 1
                && value(first).and_then(|offset| offset.checked_add(data_bytes)) == value(second)
        }
        _ => false,
    }
}

impl<'a> Row<'a> {
    fn take_bare_offset(&mut self) {
        if self.offset.is_none() {
            let (first, rest) = self.rest.split_once([' ', '\t']).unwrap_or((self.rest, ""));
            (self.offset, self.rest) = (digits(first), rest.trim_start());
        }
    }

    fn piece(&self, spelling: Spelling) -> Result<Piece<'a>, HexError> {
        let cause = "is not a hex number like the others";
        let bytes = spelling.bytes(self.rest);
        Ok(Piece {
            line: self.line,
            offset: self.offset,
            bytes: bytes.map_err(|word| HexError::at(self.line, word, cause))?,
            follows_repeat: self.follows_repeat,
        })
    }
}

/// Lays the pieces end to end, and holds their offsets against that.
fn join(pieces: &[Piece<'_>], (radix, step): (u32, u64)) -> Result<Vec<u8>, HexError> {
    let (mut bytes, mut base, mut previous) = (Vec::new(), None, &[][..]);
    for piece in pieces {
        if let Some(word) = piece.offset {
            let misplaced = || {
                let cause = "is not the offset that follows the row before; rows are missing or out of order";
                HexError::at(piece.line, word, cause)
            };
            let offset = u64::from_str_radix(word, radix).map_err(|_| misplaced())?;
            let offset = offset.wrapping_mul(step);
            let base = *base.get_or_insert(offset.wrapping_sub(bytes.len() as u64));
            let place = offset.wrapping_sub(base);
            let may_repeat =
                piece.follows_repeat && !previous.is_empty() && place <= MAX_BYTES as u64;
            while may_repeat && (bytes.len() as u64) < place {
                bytes.extend(previous);
            }
            // A tool that shows whole numbers pads the last, and then gives the true length.
            let is_length = piece.bytes.is_empty() && (bytes.len() as u64).wrapping_sub(place) < 8;
            if place != bytes.len() as u64 && !is_length {
                return Err(misplaced());
            }
            bytes.truncate(place as usize);
        } else if piece.follows_repeat {
            return Err(HexError::at(
                piece.line,
                "*",
                "stands above a row with no offset",
            ));
        }
        bytes.extend(&piece.bytes);
        previous = &piece.bytes;
    }
    Ok(bytes)
}
