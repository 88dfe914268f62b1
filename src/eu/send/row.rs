//! A dword for each lane of a message. Texels are worked on in such rows, which is far faster than lane by lane.

use crate::eu::operand::{MAX_LANES, lanes_of};
use crate::eu::tracked::{Tracked, Word};

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) values: [u32; MAX_LANES],
    /// The lanes whose values mean nothing.
    pub(super) unknown: u32,
}

impl Row {
    pub(super) const ZERO: Self = Self::all(0);
    pub(super) const UNKNOWN: Self = Self {
        unknown: u32::MAX,
        ..Self::ZERO
    };

    pub(super) const fn all(value: u32) -> Self {
        Self {
            values: [value; MAX_LANES],
            unknown: 0,
        }
    }

    /// Reads `lanes` elements of `size` bytes, which lie end to end from `start` on. It keeps the low dword of each.
    pub(super) fn read(source: &Tracked, start: usize, size: usize, lanes: usize) -> Self {
        let mut row = Self::ZERO;
        let bytes = start..start + size * lanes;
        let is_known = |unknown: &[u8]| unknown.iter().fold(0, |any, bits| any | bits) == 0;
        if size == 4 && source.unknown.get(bytes.clone()).is_some_and(is_known) {
            for (value, dword) in row.values.iter_mut().zip(source.bytes[bytes].as_chunks().0) {
                *value = u32::from_le_bytes(*dword);
            }
        } else {
            for lane in 0..lanes {
                let value = source.word(start + lane * size, size).value();
                row.set(lane, value.map(|value| value as u32));
            }
        }
        row
    }

    /// Writes the lanes in `mask` as elements of `size` bytes from `start` on.
    pub(super) fn write(&self, target: &mut Tracked, start: usize, size: usize, mask: u32) {
        let leading = mask.trailing_ones() as usize;
        if size == 4 && leading == mask.count_ones() as usize && self.unknown & mask == 0 {
            let bytes = start..start + 4 * leading;
            let dwords = target.bytes[bytes.clone()].as_chunks_mut().0;
            for (dword, value) in dwords.iter_mut().zip(self.values) {
                *dword = value.to_le_bytes();
            }
            return target.unknown[bytes].fill(0);
        }
        for lane in lanes_of(mask) {
            let word = Word::from(self.get(lane).map(u64::from));
            target.set_word(start + lane * size, size, word);
        }
    }

    #[inline]
    pub(super) fn get(&self, lane: usize) -> Option<u32> {
        (self.unknown >> lane & 1 == 0).then_some(self.values[lane])
    }

    #[inline]
    pub(super) fn set(&mut self, lane: usize, value: Option<u32>) {
        self.values[lane] = value.unwrap_or(0);
        self.unknown = self.unknown & !(1 << lane) | u32::from(value.is_none()) << lane;
    }

    pub(super) fn map(mut self, function: impl Fn(u32) -> u32) -> Self {
        for value in &mut self.values {
            *value = function(*value);
        }
        self
    }
}
