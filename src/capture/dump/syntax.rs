//! Values that both drivers write. Text here has single spaces, and letter case is ignored.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while_m_n};
use nom::character::complete::one_of;
use nom::combinator::{eof, map_res, peek};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use super::Process;
use crate::device::Engine;
use crate::text::printable;

/// An engine under any of its names: `rcs0`, `render`, `blitter ring`, `Video (BSD)`.
pub(super) fn engine_named(name: &str) -> Option<Engine> {
    let name = name.split('(').next()?.trim();
    let name = strip_prefix(name, "gen6 ").unwrap_or(name);
    strip_suffix(name, " ring").unwrap_or(name).parse().ok()
}

pub(super) fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

pub(super) fn strip_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, tail) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    tail.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// Splits at the first `separator`, which is in lower case.
pub(super) fn split_once<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let at = text.to_ascii_lowercase().find(separator)?;
    Some((&text[..at], &text[at + separator.len()..]))
}

pub(super) fn key_value(text: &str) -> Option<(&str, &str)> {
    text.split_once(':')
        .map(|(key, value)| (key.trim(), value.trim()))
}

pub(super) fn stored(text: &str) -> String {
    printable(text.as_bytes())
}

/// A hexadecimal number of any width, with or without `0x`.
pub(super) fn hex(text: &str) -> Option<u64> {
    u64::from_str_radix(strip_prefix(text, "0x").unwrap_or(text), 16).ok()
}

fn digits<'a>(
    count: usize,
) -> impl Parser<&'a str, Output = u64, Error = nom::error::Error<&'a str>> {
    let run = take_while_m_n(count, count, |c: char| c.is_ascii_hexdigit());
    map_res(run, |run| u64::from_str_radix(run, 16))
}

/// `0x` and 8 or 16 digits, or two words as `high low`, `high_low` or `high 0xlow`. The widths
/// are exact, so that a number cut short is never taken for a smaller one.
fn wide_number(text: &str) -> IResult<&str, u64> {
    let separator = alt((tag_no_case(" 0x"), tag(" "), tag("_")));
    let halves =
        separated_pair(digits(8), separator, digits(8)).map(|(high, low)| high << 32 | low);
    preceded(tag_no_case("0x"), alt((halves, digits(16), digits(8)))).parse(text)
}

/// A register's value or a buffer's address, and the remark in brackets that may follow it.
pub(super) fn value(text: &str) -> Option<(u64, &str)> {
    let end = alt((eof, preceded(tag(" "), peek(one_of("[(").map(|_| "")))));
    let (remark, value) = terminated(wide_number, end).parse(text).ok()?;
    Some((value, remark))
}

/// `[value, value, …]`.
pub(super) fn value_list(text: &str) -> Option<Vec<u64>> {
    let items = text.strip_prefix('[')?.strip_suffix(']')?.split(',');
    items.map(|item| Some(value(item.trim())?.0)).collect()
}

/// `name [pid]` and whatever follows it, or a bare name.
pub(super) fn process(text: &str) -> Option<Process> {
    let with_pid = text.match_indices('[').find_map(|(at, _)| {
        let (pid, _) = text[at + 1..].split_once(']')?;
        Some((&text[..at], pid.parse::<i32>().ok()?))
    });
    let (name, pid) = with_pid.unwrap_or((text, 0));
    let pid = u32::try_from(pid).ok().filter(|&pid| pid > 0);
    (!name.trim().is_empty()).then(|| Process {
        name: stored(name.trim()),
        pid,
    })
}
