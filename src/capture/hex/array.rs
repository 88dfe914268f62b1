//! An array as C, Rust or Python spell it, or only the lines between its brackets.

use super::{HexError, after_prefix, hex_value};

/// Words in a declaration that give the size of an element in bytes.
const TYPES: [(&[&str], usize); 4] = [
    (&["uint64_t", "u64", "__u64"], 8),
    (&["uint32_t", "u32", "__u32", "dword"], 4),
    (&["uint16_t", "u16", "__u16", "short"], 2),
    (&["uint8_t", "u8", "__u8", "char", "byte"], 1),
];

struct Element<'a> {
    line: usize,
    word: &'a str,
}

/// `None` if `text` is no array.
pub(super) fn parse(text: &str) -> Result<Option<Vec<u8>>, HexError> {
    let source = without_comments(text);
    let Some((start, end)) = body(&source) else {
        return Ok(None);
    };
    let line_at = |offset: usize| source[..offset].matches('\n').count() + 1;
    if let Some(second) = initialiser(&source[end..]) {
        let cause = "a second array starts here; keep only the one to be read".into();
        let line = line_at(end + second);
        return Err(HexError::At { line, cause });
    }
    let mut elements = Vec::new();
    for (line, words) in (line_at(start)..).zip(source[start..end].split('\n')) {
        let words = words.split(|c: char| c.is_whitespace() || ",;{}[]".contains(c));
        let words = words.filter(|word| !word.is_empty());
        elements.extend(words.map(|word| Element { line, word }));
    }
    let size = declared_size(&source[..start]).unwrap_or_else(|| implied_size(&elements));
    let mut bytes = Vec::new();
    for Element { line, word } in elements {
        let cause = "is not a number; macros and expressions are not worked out";
        let value = literal(word).ok_or_else(|| HexError::at(line, word, cause))?;
        let value = value.to_le_bytes();
        if value[size..].iter().any(|byte| *byte != 0) {
            let cause = format!("does not fit in an element of {} bits", size * 8);
            return Err(HexError::at(line, word, &cause));
        }
        bytes.extend(&value[..size]);
    }
    Ok(Some(bytes))
}

/// Blanks comments and preprocessor lines, and keeps the line ends.
fn without_comments(text: &str) -> String {
    let mut source = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.find(['/', '#']) {
        source.push_str(&rest[..at]);
        rest = &rest[at..];
        let length = if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map_or(rest.len(), |end| end + 4)
        } else if rest.starts_with("//") || rest.starts_with('#') {
            rest.find('\n').unwrap_or(rest.len())
        } else {
            source.push('/');
            1
        };
        source.push(' ');
        source.extend(rest[..length].matches('\n'));
        rest = &rest[length..];
    }
    source + rest
}

/// Where the elements start and end.
fn body(source: &str) -> Option<(usize, usize)> {
    let Some(start) = initialiser(source) else {
        return first_listed_line(source).map(|start| (start, source.len()));
    };
    let mut depth = 0;
    let end = source[start..].find(|c| {
        depth += i64::from(matches!(c, '{' | '[')) - i64::from(matches!(c, '}' | ']'));
        depth == 0
    });
    Some((start, end.map_or(source.len(), |end| start + end)))
}

/// Where the bracket of the first `= {` or `= [` is.
fn initialiser(source: &str) -> Option<usize> {
    source.match_indices('=').find_map(|(at, _)| {
        let value = source[at + 1..].trim_start().trim_start_matches('&');
        // The text beside the rows of a dump may hold these signs too.
        (value.starts_with(['{', '[']) && !is_dump_row(source, at))
            .then(|| source.len() - value.len())
    })
}

/// Whether the line that holds `offset` starts with a number, as no declaration does.
fn is_dump_row(source: &str, offset: usize) -> bool {
    let near = source.as_bytes()[..offset].iter().rev().take(200);
    let line = near.take_while(|byte| **byte != b'\n');
    let first = line.filter(|byte| !byte.is_ascii_whitespace()).last();
    first.is_some_and(u8::is_ascii_digit)
}

/// Where the first line such as `{ 0x00600001, 0x20200021 },` starts.
fn first_listed_line(source: &str) -> Option<usize> {
    let mut offset = 0;
    for line in source.split_inclusive('\n') {
        if starts_list(line) {
            return Some(offset);
        }
        offset += line.len();
    }
    None
}

fn starts_list(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '{' || c == '[');
    let length = text.find(|c: char| !c.is_ascii_alphanumeric());
    let (word, rest) = text.split_at(length.unwrap_or(text.len()));
    let is_listed = rest.trim_start().starts_with(',');
    is_listed && (after_prefix(word).is_some() || word == "0")
}

fn declared_size(before: &str) -> Option<usize> {
    // Rust has a semicolon within the type, as in `[u32; 8]`, so a declaration ends only with its line.
    let declaration = before.rsplit(";\n").next()?.to_ascii_lowercase();
    let mut words = declaration.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.find_map(|word| Some(TYPES.iter().find(|(names, _)| names.contains(&word))?.1))
}

/// With no type to go by, elements are dwords unless every one is spelt as a byte.
fn implied_size(elements: &[Element<'_>]) -> usize {
    let is_byte = |element: &Element<'_>| element.word.len() <= "0xff".len();
    if elements.iter().all(is_byte) { 1 } else { 4 }
}

fn literal(word: &str) -> Option<u64> {
    let word = word.replace(['_', '\''], "");
    let word = word.strip_suffix("u32").unwrap_or(&word);
    let word = word.trim_end_matches(['u', 'U', 'l', 'L']);
    match after_prefix(word) {
        Some(digits) => hex_value(digits),
        // C would read a leading zero as octal, and whoever typed it probably meant hex.
        None if word.len() > 1 && word.starts_with('0') => None,
        None => word.parse().ok(),
    }
}
