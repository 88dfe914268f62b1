//! Bytes of memory, each known or not.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;

use crate::machine::value::{Dword, Known, Source, Unknown};

/// A stretch of bytes with one source, or unknown for one reason.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Span {
    pub bytes: Range<usize>,
    pub source: Known<Source>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Contents<'d> {
    /// As many as were asked for. Those that are unknown mean nothing.
    pub bytes: Cow<'d, [u8]>,
    /// In order, and together they cover all the bytes.
    pub spans: SmallVec<[Span; 1]>,
}

impl<'d> Contents<'d> {
    #[inline]
    pub(super) fn of(bytes: Cow<'d, [u8]>, source: Source) -> Self {
        let span = Span {
            bytes: 0..bytes.len(),
            source: Ok(source),
        };
        let spans = SmallVec::from_buf_and_len([span], usize::from(!bytes.is_empty()));
        Self { bytes, spans }
    }

    /// The stretches that are unknown, and why.
    pub fn gaps(&self) -> impl Iterator<Item = (Range<usize>, &Unknown)> {
        let spans = self.spans.iter();
        spans.filter_map(|span| Some((span.bytes.clone(), span.source.as_ref().err()?)))
    }

    /// All the bytes, unless any is unknown.
    pub fn known(&self) -> Known<&[u8]> {
        match self.gaps().next() {
            Some((_, cause)) => Err(cause.clone()),
            None => Ok(&self.bytes),
        }
    }

    /// How many bytes come before the first that neither the capture holds nor the GPU wrote.
    pub fn held(&self) -> usize {
        let hole = self
            .gaps()
            .find(|(_, cause)| matches!(cause, Unknown::NotCaptured(_)));
        hole.map_or(self.bytes.len(), |(bytes, _)| bytes.start)
    }

    /// Where the bytes in `range` come from, taken together.
    #[inline]
    pub fn source(&self, range: Range<usize>) -> Known<Source> {
        match &*self.spans {
            [
                Span {
                    source: Ok(Source::Capture),
                    ..
                },
            ] => Ok(Source::Capture),
            _ => self.source_of_spans(range),
        }
    }

    fn source_of_spans(&self, range: Range<usize>) -> Known<Source> {
        let first = self
            .spans
            .partition_point(|span| span.bytes.end <= range.start);
        let mut spans = self.spans[first..]
            .iter()
            .take_while(|span| span.bytes.start < range.end);
        spans.try_fold(Source::Capture, |latest, span| {
            Ok(latest.max(span.source.clone()?))
        })
    }

    /// The dword with this index, which must lie within it.
    pub fn dword(&self, index: usize) -> Dword {
        Dword {
            bits: crate::spec::dword(&self.bytes, index),
            source: self.source(4 * index..4 * index + 4),
        }
    }

    /// The bytes up to the first that is unknown even on the path that the walk takes.
    pub(in crate::machine) fn into_usable(self) -> Cow<'d, [u8]> {
        let gap = self
            .gaps()
            .find(|(_, cause)| !matches!(cause, Unknown::Conditional(_)));
        let length = gap.map_or(self.bytes.len(), |(bytes, _)| bytes.start);
        self.into_first(length)
    }

    /// The first `length` bytes, whether or not they are known.
    pub fn into_first(self, length: usize) -> Cow<'d, [u8]> {
        match self.bytes {
            Cow::Borrowed(bytes) => Cow::Borrowed(&bytes[..length]),
            Cow::Owned(mut bytes) => {
                bytes.truncate(length);
                Cow::Owned(bytes)
            }
        }
    }

    pub(super) fn append(&mut self, later: Self) {
        if self.bytes.is_empty() {
            return *self = later;
        }
        self.bytes.to_mut().extend_from_slice(&later.bytes);
        for span in later.spans {
            self.add_span(span.bytes.len(), span.source);
        }
    }

    /// Says where the `length` bytes after the last span come from.
    pub(super) fn add_span(&mut self, length: usize, source: Known<Source>) {
        let start = self.spans.last().map_or(0, |last| last.bytes.end);
        let is_hole = |source: &Known<Source>| matches!(source, Err(Unknown::NotCaptured(_)));
        match self.spans.last_mut() {
            _ if length == 0 => {}
            Some(last) if last.source == source || is_hole(&last.source) && is_hole(&source) => {
                last.bytes.end += length
            }
            _ => self.spans.push(Span {
                bytes: start..start + length,
                source,
            }),
        }
    }
}
