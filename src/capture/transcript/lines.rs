//! The few kinds of line that say something exact. Fields, listings and other programs' output are passed over.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::text::without_colours;

/// Words of a line that are looked at. This leaves room for a time stamp and a logger's tags in front.
const MAX_WORDS: usize = 24;
/// No decoder prints a longer line.
const MAX_LINE_BYTES: usize = 4096;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Line {
    /// The first dword of a command. In libdrm's text, any other dword of one too.
    Command {
        address: u64,
        header: u32,
    },
    /// A dword of a command, of state or of a register. Its `index` counts within the innermost structure.
    Dword {
        address: u64,
        value: u32,
        index: Option<u32>,
    },
    /// The dwords that follow are a register's, with its offset for their address.
    Register,
    /// The dwords that follow are an interface descriptor's.
    Descriptor,
    /// The entries that follow are of the command's next binding table.
    TableHeading,
    TableEntry {
        index: u32,
        value: u32,
    },
    /// Nothing but decimal numbers, as the start of an index buffer is shown.
    Numbers(Vec<u32>),
    /// The jump just printed led to memory that the decoder did not have.
    MissingBatch,
    /// iris's note on the batch that follows.
    Flush {
        batch: BatchName,
        context: u32,
    },
    /// anv's note on the batches that follow.
    Queue(u32),
    /// Stands above each set of accumulated commands.
    Rule,
    PciId(u16),
    Program(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BatchName {
    Render,
    Compute,
    Blitter,
}

/// Each line that means something, with its number from 1.
pub(super) fn lines(mut text: &[u8]) -> impl Iterator<Item = (u64, Line)> {
    let all = std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(end))?;
        text = rest
            .strip_prefix(b"\r\n")
            .or(rest.get(1..))
            .unwrap_or_default();
        Some(line)
    });
    (1..)
        .zip(all)
        .filter_map(|(number, line)| Some((number, parse(line)?)))
}

fn parse(line: &[u8]) -> Option<Line> {
    let line = line.trim_ascii();
    if line.len() > MAX_LINE_BYTES || is_plain_field(line) {
        return None;
    }
    let mut line = String::from_utf8_lossy(line);
    if line.contains('\x1b') {
        line = Cow::Owned(without_colours(&line));
    }
    let lower_case = line.to_ascii_lowercase();
    let words = lower_case.split(|c: char| c.is_whitespace() || c == '\u{feff}');
    let words = words.filter(|word| !word.is_empty()).take(MAX_WORDS);
    let words: SmallVec<[&str; MAX_WORDS]> = words.collect();
    let from_any_word = (0..words.len()).find_map(|start| starting_with(&words[start..]));
    from_any_word.or_else(|| numbers(&words)).or_else(|| {
        let label = "application name:";
        let name = line[lower_case.find(label)? + label.len()..].trim();
        (!name.is_empty()).then(|| Line::Program(name.into()))
    })
}

/// Most lines are such, and need no closer look.
fn is_plain_field(line: &[u8]) -> bool {
    line.ends_with(b": false") || line.ends_with(b": 0")
}

fn starting_with(words: &[&str]) -> Option<Line> {
    Some(match *words {
        ["register", _, offset, ..] if offset.starts_with("(0x") => Line::Register,
        ["descriptor", _, offset, ..] if dword(offset).is_some() => Line::Descriptor,
        [_, "binding", "table:"] => Line::TableHeading,
        ["pointer", index, value, ..] => Line::TableEntry {
            index: index.strip_suffix(':')?.parse().ok()?,
            value: dword(value)?,
        },
        ["secondary", "batch", "at", _, "unavailable", ..]
        | ["max", "batch", "buffer", "jumps", "exceeded", ..] => Line::MissingBatch,
        [name, "batch", context, "flush", ..] => Line::Flush {
            batch: match name {
                "compute" => BatchName::Compute,
                "blitter" => BatchName::Blitter,
                _ => BatchName::Render,
            },
            context: context.trim_matches(['[', ']']).parse().ok()?,
        },
        ["batch", "for", "frame", _, "on", "queue", queue, ..] => Line::Queue(queue.parse().ok()?),
        ["----"] => Line::Rule,
        ["pci", "id:", id, ..] => {
            Line::PciId(u16::from_str_radix(id.strip_prefix("0x")?, 16).ok()?)
        }
        [address, "(acthd):", ref rest @ ..] => at_address(address, rest)?,
        [address, "head" | "tail", ref rest @ ..] | [address, ref rest @ ..] => {
            at_address(address.strip_suffix(':')?, rest)?
        }
        [] => return None,
    })
}

fn at_address(address: &str, rest: &[&str]) -> Option<Line> {
    // Another program's unfinished line may stand right in front of it.
    let (_, digits) = address.rsplit_once("0x")?;
    let address = u64::from_str_radix(digits, 16)
        .ok()
        .filter(|_| digits.len() >= 8)?;
    let (value, index) = match *rest {
        [value, ":", "dword", index, ..] => (value, index.parse().ok()),
        ["--", value, ..] => (value, None),
        ["unknown", "instruction", header, ..] => {
            return Some(Line::Command {
                address,
                header: dword(header)?,
            });
        }
        [header, _name, ..] if header.starts_with("0x") => {
            return Some(Line::Command {
                address,
                header: dword(header.strip_suffix(':')?)?,
            });
        }
        [value] => (value.strip_suffix(':')?, None),
        _ => return None,
    };
    Some(Line::Dword {
        address,
        value: dword(value)?,
        index,
    })
}

/// All eight digits must be there, so that a line which is cut short gives nothing.
fn dword(word: &str) -> Option<u32> {
    let digits = word.strip_prefix("0x").unwrap_or(word);
    u32::from_str_radix(digits, 16)
        .ok()
        .filter(|_| digits.len() == 8)
}

fn numbers(words: &[&str]) -> Option<Line> {
    let words = words.strip_suffix(&["..."]).unwrap_or(words);
    // They are printed as signed.
    let numbers = words
        .iter()
        .map(|word| word.parse().ok().map(i32::cast_unsigned));
    let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
    (!numbers.is_empty()).then_some(Line::Numbers(numbers))
}
