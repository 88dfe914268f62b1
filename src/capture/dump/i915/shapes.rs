//! The shapes of single lines in an i915 error state.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{space0, space1};
use nom::combinator::{all_consuming, map_opt};
use nom::sequence::{delimited, preceded};
use smallvec::{SmallVec, smallvec};

use crate::capture::dump::syntax::{self, engine_named, split_once, strip_prefix, strip_suffix};
use crate::capture::dump::{BufferKind, Process};
use crate::device::Engine;

/// The engine name on a line that opens a block of registers.
pub(super) fn block_name(words: &str) -> Option<&str> {
    let Some(name) = strip_suffix(words, " command stream:") else {
        return strip_prefix(words, "missing guc capture node for ");
    };
    // A sentence in a mail can end the same way.
    let is_name = !name.contains(' ') || engine_named(name).is_some();
    strip_prefix(name, "global --- guc error capture on ").or(is_name.then_some(name))
}

pub(super) struct BufferHeader<'a> {
    pub(super) engine: Option<Engine>,
    pub(super) process: Option<Process>,
    pub(super) name: &'a str,
    pub(super) kind: BufferKind,
    pub(super) address: u64,
}

/// `<engine>[ (submitted by <process>)] --- <name> = <address>`.
pub(super) fn buffer_header(words: &str) -> Option<BufferHeader<'_>> {
    let (title, address) = words.rsplit_once(" = ")?;
    let (address, _) = syntax::value(address)?;
    let (owner, name) = match title.rsplit_once("--- ") {
        Some(parts) => parts,
        None if title.eq_ignore_ascii_case("semaphore page") => ("global", title),
        None => return None,
    };
    let kind = match name.to_ascii_lowercase().as_str() {
        "gtt_offset" if split_once(owner, "(w/a)").is_some() => BufferKind::WorkaroundBatch,
        "gtt_offset" | "batch" => BufferKind::Batch,
        "user" => BufferKind::User,
        "ringbuffer" | "ring" => BufferKind::Ring,
        "hw context" => BufferKind::Context,
        "hw status" => BufferKind::Status,
        "wa context" | "wa batchbuffer" | "wa ctx batch buffer" => BufferKind::WorkaroundBatch,
        _ => BufferKind::Other,
    };
    let process = split_once(owner, "(submitted by ").and_then(|(_, text)| syntax::process(text));
    Some(BufferHeader {
        engine: engine_named(owner),
        process,
        name,
        kind,
        address,
    })
}

/// `seqno 0x7c, emitted 1, tail 0x628` or `pid 9, seqno 2:0000007c!, prio 0, head 0, tail 628`.
pub(super) fn request_seqno(words: &str) -> Option<u32> {
    let mut parts = words.split(',');
    let field = parts.find_map(|part| strip_prefix(part.trim(), "seqno "))?;
    let digits = field.rsplit(':').next()?.trim_end_matches(['!', '+']);
    u32::try_from(syntax::hex(digits)?).ok()
}

pub(super) struct HexRow {
    pub(super) offset: u32,
    pub(super) words: SmallVec<[u32; 4]>,
}

fn number<'a>(fewest: usize) -> impl Parser<&'a [u8], Output = u32, Error = ()> {
    map_opt(
        take_while_m_n(fewest, 8, |byte: u8| byte.is_ascii_hexdigit()),
        |digits: &[u8]| {
            digits.iter().try_fold(0, |value, &digit| {
                Some(value << 4 | char::from(digit).to_digit(16)?)
            })
        },
    )
}

/// `00000004 :  03cc0500`, or `[0010]` and four words.
pub(super) fn hex_row(line: &[u8]) -> Option<HexRow> {
    let word = || preceded(space1, number(8));
    let single = (number(8), preceded((space0, tag(":")), word())).map(|(offset, word)| HexRow {
        offset,
        words: smallvec![word],
    });
    let four = (
        delimited(tag("["), number(4), tag("]")),
        word(),
        word(),
        word(),
        word(),
    )
        .map(|(offset, a, b, c, d)| HexRow {
            offset,
            words: smallvec![a, b, c, d],
        });
    all_consuming(alt((single, four)))
        .parse(line)
        .ok()
        .map(|(_, row)| row)
}
