//! A page of memory, and sets of its bytes.

use std::ops::Range;

pub(crate) const PAGE_BYTES: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Page {
    pub(crate) bytes: [u8; PAGE_BYTES],
    pub(crate) unknown: ByteMask,
}

impl Page {
    /// A page of which nothing is known.
    pub(crate) fn unknown() -> Box<Self> {
        Box::new(Self {
            bytes: [0; PAGE_BYTES],
            unknown: ByteMask::ALL,
        })
    }

    /// Makes `bytes` the known contents from `offset` on. They must fit.
    pub(crate) fn set(&mut self, offset: usize, bytes: &[u8]) {
        self.bytes[offset..][..bytes.len()].copy_from_slice(bytes);
        self.unknown.remove(offset..offset + bytes.len());
    }

    /// Takes the bytes in `chosen` from `other`.
    pub(crate) fn copy_from(&mut self, other: &Self, chosen: &ByteMask) {
        for run in chosen.runs() {
            self.bytes[run.clone()].copy_from_slice(&other.bytes[run]);
        }
        for ((own, other), chosen) in self.unknown.0.iter_mut().zip(other.unknown.0).zip(chosen.0) {
            *own = *own & !chosen | other & chosen;
        }
    }
}

/// A bit for each byte of a page, the first byte lowest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ByteMask(pub(crate) [u64; PAGE_BYTES / 64]);

impl ByteMask {
    pub(crate) const NONE: Self = Self([0; PAGE_BYTES / 64]);
    pub(crate) const ALL: Self = Self([u64::MAX; PAGE_BYTES / 64]);

    pub(crate) fn contains(&self, byte: usize) -> bool {
        self.0[byte / 64] >> (byte % 64) & 1 != 0
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    pub(crate) fn insert(&mut self, bytes: Range<usize>) {
        for (word, bits) in words(bytes) {
            self.0[word] |= bits;
        }
    }

    pub(crate) fn remove(&mut self, bytes: Range<usize>) {
        for (word, bits) in words(bytes) {
            self.0[word] &= !bits;
        }
    }

    /// Its stretches of consecutive bytes, in order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = self.next_from(end, true)?;
            end = self.next_from(start, false).unwrap_or(PAGE_BYTES);
            Some(start..end)
        })
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own |= other;
        }
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.0
            .iter()
            .zip(other.0)
            .any(|(own, other)| own & other != 0)
    }

    fn next_from(&self, start: usize, wanted: bool) -> Option<usize> {
        words(start..PAGE_BYTES).find_map(|(word, bits)| {
            let found = if wanted { self.0[word] } else { !self.0[word] } & bits;
            (found != 0).then(|| word * 64 + found.trailing_zeros() as usize)
        })
    }
}

/// The words of a mask that `bytes` reaches, each with its bits in that range.
fn words(bytes: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let below = |count: usize| {
        if count >= 64 {
            u64::MAX
        } else {
            (1 << count) - 1
        }
    };
    (bytes.start / 64..bytes.end.div_ceil(64)).map(move |word| {
        let first = word * 64;
        let bits = below(bytes.end - first) & !below(bytes.start.saturating_sub(first));
        (word, bits)
    })
}
