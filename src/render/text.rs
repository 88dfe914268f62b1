//! Numbers as text, straight into a byte buffer: `fmt` is several times slower at the millions that a decode prints.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;

use crate::machine::Kernel;

/// The fewest hex digits that an address or dword is printed with.
const MIN_HEX_DIGITS: usize = 8;

/// How often a decode prints a kernel's listing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Listings {
    #[default]
    All,
    Once,
    None,
}

/// A buffer for text that may grow too long to hold.
pub(crate) trait Sink {
    fn text(&mut self) -> &mut Vec<u8>;
    /// Passes the text on if there is much of it. False once no more is wanted.
    fn spill(&mut self) -> bool;
    /// Puts a kernel's listing behind the text so far.
    fn listing(&mut self, kernel: &Arc<Kernel>, listings: Listings);
}

/// Appending to a buffer, which cannot fail.
pub(crate) trait Text {
    fn str(&mut self, text: &str) -> &mut Self;
    fn decimal(&mut self, number: impl itoa::Integer) -> &mut Self;
    /// `0x%08x`
    fn hex(&mut self, number: impl Into<u64>) -> &mut Self;
    /// `text` after enough spaces to fill `width` columns.
    fn right_aligned(&mut self, text: &str, width: usize) -> &mut Self;
    /// For whatever is printed rarely.
    fn display(&mut self, value: impl Display) -> &mut Self;
}

impl Text for Vec<u8> {
    #[inline]
    fn str(&mut self, text: &str) -> &mut Self {
        self.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    fn decimal(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.str(itoa::Buffer::new().format(number))
    }

    #[inline]
    fn hex(&mut self, number: impl Into<u64>) -> &mut Self {
        let number = number.into();
        let mut low = *b"0x00000000";
        low[2..].copy_from_slice(&hex_digits(number as u32));
        if number >> 32 == 0 {
            self.extend_from_slice(&low);
            return self;
        }
        // A copy of a fixed size is a few moves and no call, so the upper digits are written left-aligned and then cut.
        let (count, start) = (hex_width(number) - MIN_HEX_DIGITS, self.len());
        let mut high = low;
        high[2..].copy_from_slice(&hex_digits((number >> (4 * count)) as u32));
        self.extend_from_slice(&high);
        self.truncate(start + 2 + count);
        self.extend_from_slice(&low[2..]);
        self
    }

    #[inline]
    fn right_aligned(&mut self, text: &str, width: usize) -> &mut Self {
        self.resize(self.len() + width.saturating_sub(text.len()), b' ');
        self.str(text)
    }

    fn display(&mut self, value: impl Display) -> &mut Self {
        // A vector takes all that it is given.
        let _ = write!(self, "{value}");
        self
    }
}

/// How many digits [`Text::hex`] prints.
#[inline]
fn hex_width(number: u64) -> usize {
    (16 - number.leading_zeros() as usize / 4).max(MIN_HEX_DIGITS)
}

#[inline]
pub(super) fn hex_digits(dword: u32) -> [u8; 8] {
    const PAIRS: [u16; 256] = {
        let (digits, mut pairs, mut byte) = (b"0123456789abcdef", [0; 256], 0);
        while byte < 256 {
            pairs[byte] = u16::from_le_bytes([digits[byte / 16], digits[byte % 16]]);
            byte += 1;
        }
        pairs
    };
    // They are joined in a register, since an array of pairs would go through memory.
    let pair = |shift: u32| u64::from(PAIRS[(dword >> shift & 0xff) as usize]);
    (pair(24) | pair(16) << 16 | pair(8) << 32 | pair(0) << 48).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn hex_agrees_with_fmt(number: u64, shift in 0..64u32) {
            let number = number >> shift;
            prop_assert_eq!(Vec::new().hex(number).clone(), format!("{number:#010x}").into_bytes());
        }
    }
}
