//! Bytes and words of which each bit is known or unknown.

use std::ops::Range;

/// Up to eight bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Word {
    pub(super) bits: u64,
    /// A set bit says that the same bit of `bits` means nothing.
    pub(super) unknown: u64,
}

impl Word {
    pub(super) const ZERO: Self = Self::known(0);
    pub(super) const UNKNOWN: Self = Self {
        bits: 0,
        unknown: u64::MAX,
    };

    pub(super) const fn known(bits: u64) -> Self {
        Self { bits, unknown: 0 }
    }

    pub(super) fn value(self) -> Option<u64> {
        (self.unknown == 0).then_some(self.bits)
    }

    /// Makes the bits outside `mask` known zeros.
    pub(super) fn masked(self, mask: u64) -> Self {
        Self {
            bits: self.bits & mask,
            unknown: self.unknown & mask,
        }
    }
}

impl From<Option<u64>> for Word {
    fn from(value: Option<u64>) -> Self {
        value.map_or(Self::UNKNOWN, Self::known)
    }
}

/// The bits of a word of 1 to 8 bytes.
pub(super) fn ones(bytes: usize) -> u64 {
    u64::MAX >> (64 - 8 * bytes)
}

/// Bytes that grow as they are written. All that has not been written is unknown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tracked {
    pub(super) bytes: Vec<u8>,
    /// As long as `bytes`, with a set bit for each unknown one.
    pub(super) unknown: Vec<u8>,
}

impl Tracked {
    /// Known zeros.
    pub(crate) fn zeros(len: usize) -> Self {
        Self {
            bytes: vec![0; len],
            unknown: vec![0; len],
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn set_bytes(&mut self, offset: usize, bytes: &[u8]) {
        let range = offset..offset + bytes.len();
        self.grow_to(range.end);
        self.bytes[range.clone()].copy_from_slice(bytes);
        self.unknown[range].fill(0);
    }

    pub(crate) fn set_dword(&mut self, offset: usize, value: u32) {
        self.set_bytes(offset, &value.to_le_bytes());
    }

    /// Writes a dword of which only the bits in `known` are known.
    pub(crate) fn set_bits(&mut self, offset: usize, value: u32, known: u32) {
        let word = Word {
            bits: value.into(),
            unknown: (!known).into(),
        };
        self.set_word(offset, 4, word);
    }

    pub(crate) fn set_unknown(&mut self, range: Range<usize>) {
        self.grow_to(range.end);
        self.unknown[range].fill(0xff);
    }

    /// Appends a part of `other`, which may reach past its end.
    pub(crate) fn extend_from(&mut self, other: &Self, range: Range<usize>) {
        let end = self.len() + range.len();
        let held = range.start.min(other.len())..range.end.min(other.len());
        self.bytes.extend_from_slice(&other.bytes[held.clone()]);
        self.unknown.extend_from_slice(&other.unknown[held]);
        self.grow_to(end);
    }

    /// Appends unknown bytes until it is at least `len` long.
    pub(crate) fn grow_to(&mut self, len: usize) {
        if len > self.len() {
            self.bytes.resize(len, 0);
            self.unknown.resize(len, 0xff);
        }
    }

    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.unknown.clear();
    }

    /// Reads 1 to 8 bytes.
    #[inline]
    pub(super) fn word(&self, offset: usize, size: usize) -> Word {
        let range = offset..offset + size;
        match (self.bytes.get(range.clone()), self.unknown.get(range)) {
            (Some(bytes), Some(unknown)) => Word {
                bits: from_bytes(bytes),
                unknown: from_bytes(unknown),
            },
            _ => Word::UNKNOWN.masked(ones(size)),
        }
    }

    /// Writes 1 to 8 bytes.
    #[inline]
    pub(super) fn set_word(&mut self, offset: usize, size: usize, word: Word) {
        self.grow_to(offset + size);
        to_bytes(word.bits, &mut self.bytes[offset..][..size]);
        to_bytes(word.unknown, &mut self.unknown[offset..][..size]);
    }
}

/// Reads at most eight bytes, the lowest first.
#[inline]
pub(super) fn from_bytes(bytes: &[u8]) -> u64 {
    // A copy of a length that is not constant would be a call, and dwords are by far the commonest.
    match bytes.try_into() {
        Ok(dword) => u32::from_le_bytes(dword).into(),
        Err(_) => bytes
            .iter()
            .rfold(0, |value, &byte| value << 8 | u64::from(byte)),
    }
}

/// Writes at most eight bytes, the lowest first.
#[inline]
pub(super) fn to_bytes(value: u64, bytes: &mut [u8]) {
    if let Ok(dword) = <&mut [u8; 4]>::try_from(&mut *bytes) {
        *dword = (value as u32).to_le_bytes();
        return;
    }
    for (byte, new) in bytes.iter_mut().zip(value.to_le_bytes()) {
        *byte = new;
    }
}
