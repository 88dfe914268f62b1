//! A dump's lines, without the quoting, indentation and line endings of a paste.

use crate::text::without_colours;

/// Only data lines are longer than this.
const TEXT_LIMIT: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub(super) number: usize,
    pub(super) bytes: &'a [u8],
}

impl Line<'_> {
    /// The line as text with single spaces, unless it is too long to be anything but data.
    pub(super) fn words(&self) -> Option<String> {
        (self.bytes.len() <= TEXT_LIMIT).then(|| {
            without_colours(&String::from_utf8_lossy(self.bytes))
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        })
    }

    /// Removes up to `most` quote marks and counts them. Wrapped ascii85 may start with one too.
    pub(super) fn unquoted(mut self, most: usize) -> (Self, usize) {
        let mut depth = 0;
        while let Some(rest) = self.bytes.strip_prefix(b">").filter(|_| depth < most) {
            self.bytes = rest.trim_ascii_start();
            depth += 1;
        }
        (self, depth)
    }
}

/// Yields the lines that are not blank.
#[derive(Clone, Debug)]
pub(super) struct Lines<'a> {
    rest: &'a [u8],
    number: usize,
    quote_depth: usize,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a [u8], quote_depth: usize) -> Self {
        let rest = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        Self {
            rest,
            number: 0,
            quote_depth,
        }
    }

    /// How many bytes are not yet read.
    pub(super) fn left(&self) -> usize {
        self.rest.len()
    }

    /// Takes the next line only if it is `wanted`.
    pub(super) fn next_if(&mut self, wanted: impl FnOnce(&Line<'a>) -> bool) -> Option<Line<'a>> {
        let mut ahead = self.clone();
        let line = ahead.next().filter(wanted)?;
        *self = ahead;
        Some(line)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        while !self.rest.is_empty() {
            let end = memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len());
            let (bytes, rest) = self.rest.split_at(end);
            self.rest = rest
                .strip_prefix(b"\r\n")
                .or(rest.get(1..))
                .unwrap_or_default();
            self.number += 1;
            let (line, _) = Line {
                number: self.number,
                bytes: bytes.trim_ascii(),
            }
            .unquoted(self.quote_depth);
            if !line.bytes.is_empty() {
                return Some(line);
            }
        }
        None
    }
}
