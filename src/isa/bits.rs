//! Bit fields, written high bit first as in Intel's manuals.

/// A run of at most 32 bits in one half of a 128-bit word. Shifting whole words makes compaction a third longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Field {
    low: u8,
    width: u8,
    mask: u32,
}

/// One value whose bits lie in several runs, most significant first.
pub(super) type Fields = &'static [Field];

/// A field that this generation lacks. It reads as zero.
pub(super) const ABSENT: Field = zeros(0);

pub(super) const fn bits(high: u8, low: u8) -> Field {
    assert!(high / 64 == low / 64);
    let width = high - low + 1;
    Field {
        low,
        width,
        mask: u32::MAX >> (32 - width),
    }
}

pub(super) const fn bit(position: u8) -> Field {
    bits(position, position)
}

/// Bits of a value that are not encoded because they are always zero.
pub(super) const fn zeros(width: u8) -> Field {
    Field {
        low: 0,
        width,
        mask: 0,
    }
}

impl Field {
    #[inline]
    pub(super) fn read(self, word: u128) -> u32 {
        let half = if self.is_in_high_half() {
            word >> 64
        } else {
            word
        };
        (half as u64 >> (self.low % 64)) as u32 & self.mask
    }

    /// Reads a field of at most eight bits.
    #[inline]
    pub(super) fn byte(self, word: u128) -> u8 {
        self.read(word) as u8
    }

    #[inline]
    pub(super) fn is_set(self, word: u128) -> bool {
        self.read(word) != 0
    }

    /// Whether a 64-bit immediate would lie over this field.
    #[inline]
    pub(super) fn is_in_high_half(self) -> bool {
        self.low >= 64
    }

    #[inline]
    pub(super) fn write(self, word: &mut u128, value: u32) {
        let placed = |bits: u32| {
            let half = u128::from(u64::from(bits) << (self.low % 64));
            if self.is_in_high_half() {
                half << 64
            } else {
                half
            }
        };
        *word = *word & !placed(self.mask) | placed(value & self.mask);
    }
}

pub(super) fn width(fields: &[Field]) -> u32 {
    fields.iter().map(|field| u32::from(field.width)).sum()
}

#[inline]
pub(super) fn gather(fields: &[Field], word: u128) -> u64 {
    fields.iter().fold(0, |value, field| {
        value << field.width | u64::from(field.read(word))
    })
}

/// Reads a two's complement value of at most 32 bits.
pub(super) fn gather_signed(fields: &[Field], word: u128) -> i32 {
    let unused = 32 - width(fields);
    (gather(fields, word) as i32)
        .wrapping_shl(unused)
        .wrapping_shr(unused)
}

#[inline]
pub(super) fn scatter(fields: &[Field], word: &mut u128, mut value: u64) {
    for field in fields.iter().rev() {
        field.write(word, value as u32);
        value >>= field.width;
    }
}

/// A field and the meaning of each of its values. `None` and missing entries are reserved.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice<T: 'static> {
    fields: Fields,
    meanings: &'static [Option<T>],
}

pub(super) const fn choice<T>(fields: Fields, meanings: &'static [Option<T>]) -> Choice<T> {
    Choice { fields, meanings }
}

impl<T: Copy> Choice<T> {
    #[inline]
    pub(super) fn read(&self, word: u128) -> Option<T> {
        *self.meanings.get(gather(self.fields, word) as usize)?
    }
}
