//! Between stored bytes and the values that a shader sees.

use half::f16;

use super::{Channel, ChannelType, Encoding, Format, NumberClass};

/// The bits of the widest texel. No channel crosses from one half to the other.
type Bits = [u128; 2];

const SHARED_MANTISSA_BITS: i32 = 9;
const SMALL_FLOAT_BIAS: i32 = 15;

impl Format {
    /// Whether [`Self::unpack`] and [`Self::pack`] work on it.
    #[inline]
    pub fn is_plain(self) -> bool {
        matches!(
            self.encoding(),
            Encoding::Channels | Encoding::SharedExponent
        )
    }

    /// The texel at the start of `bytes` as red, green, blue and alpha, each a dword of [`Self::class`].
    ///
    /// A missing colour is 0, and a missing alpha is 1. `None` if the format is not plain or `bytes` is too short.
    #[inline]
    pub fn unpack(self, bytes: &[u8]) -> Option<[u32; 4]> {
        let facts = self.facts();
        let texel = load(bytes, facts.block_bytes.into())?;
        match facts.encoding {
            Encoding::Channels => {
                let one = match facts.class {
                    NumberClass::Float => 1_f32.to_bits(),
                    _ => 1,
                };
                let mut values = [0, 0, 0, one];
                for channel in &facts.channels {
                    let (places, value) = (
                        channel.component.places(),
                        channel.dword(channel.read(&texel)),
                    );
                    match places.len() {
                        1 => values[places.start] = value,
                        _ => values[places].fill(value),
                    }
                }
                Some(values)
            }
            Encoding::SharedExponent => Some(unpack_shared_exponent(&texel).map(f32::to_bits)),
            _ => None,
        }
    }

    /// As [`Self::unpack`], but as numbers, with all the precision of 64-bit channels.
    pub fn unpack_numbers(self, bytes: &[u8]) -> Option<[f64; 4]> {
        let texel = load(bytes, self.block_bytes() as usize)?;
        match self.encoding() {
            Encoding::Channels => {
                let mut values = [0.0, 0.0, 0.0, 1.0];
                for channel in self.channels() {
                    values[channel.component.places()].fill(channel.number(channel.read(&texel)));
                }
                Some(values)
            }
            Encoding::SharedExponent => Some(unpack_shared_exponent(&texel).map(f64::from)),
            _ => None,
        }
    }

    /// Stores red, green, blue and alpha, each a dword of [`Self::class`], at the start of `bytes`.
    ///
    /// Values are clamped to the channel's range and rounded to the nearest. Padding keeps what `bytes` held. `None`
    /// if the format is not plain or `bytes` is too short.
    #[inline]
    pub fn pack(self, values: [u32; 4], bytes: &mut [u8]) -> Option<()> {
        self.pack_some(values.map(Some), bytes)
    }

    /// As [`Self::pack`], but a channel whose value is `None` keeps what `bytes` held.
    #[inline]
    pub fn pack_some(self, values: [Option<u32>; 4], bytes: &mut [u8]) -> Option<()> {
        let facts = self.facts();
        let size = usize::from(facts.block_bytes);
        let mut texel = load(bytes, size)?;
        match facts.encoding {
            Encoding::Channels => {
                for channel in &facts.channels {
                    if let Some(value) = values[channel.component.places().start] {
                        channel.write(channel.stored(value), &mut texel);
                    }
                }
            }
            Encoding::SharedExponent => {
                let old = unpack_shared_exponent(&texel);
                let colors = [0, 1, 2].map(|at| values[at].map_or(old[at], f32::from_bits));
                texel[0] = texel[0] >> 32 << 32 | u128::from(pack_shared_exponent(colors));
            }
            _ => return None,
        }
        match bytes.first_chunk_mut().filter(|_| size <= 16) {
            Some(first) => *first = texel[0].to_le_bytes(),
            None => {
                bytes[..size].copy_from_slice(&texel.map(u128::to_le_bytes).as_flattened()[..size])
            }
        }
        Some(())
    }
}

/// The texel of `size` bytes at the start of `bytes`, perhaps with what follows it.
#[inline]
fn load(bytes: &[u8], size: usize) -> Option<Bits> {
    // A copy of a length that is not constant would be a call, for each texel.
    if let Some(first) = bytes.first_chunk().filter(|_| size <= 16) {
        return Some([u128::from_le_bytes(*first), 0]);
    }
    let mut halves = [[0; 16]; 2];
    halves.as_flattened_mut()[..size].copy_from_slice(bytes.get(..size)?);
    Some(halves.map(u128::from_le_bytes))
}

impl Channel {
    /// The largest value that its bits can hold.
    #[inline]
    fn ones(self) -> u64 {
        u64::MAX >> (64 - self.bits)
    }

    #[inline]
    fn read(self, texel: &Bits) -> u64 {
        (texel[usize::from(self.start / 128)] >> (self.start % 128)) as u64 & self.ones()
    }

    #[inline]
    fn write(self, stored: u64, texel: &mut Bits) {
        let (half, shift) = (&mut texel[usize::from(self.start / 128)], self.start % 128);
        *half =
            *half & !(u128::from(self.ones()) << shift) | u128::from(stored & self.ones()) << shift;
    }

    #[inline]
    fn signed(self, stored: u64) -> i64 {
        let unused = 64 - self.bits;
        (stored << unused) as i64 >> unused
    }

    /// What a shader sees of the bits `stored`.
    #[inline]
    pub fn dword(self, stored: u64) -> u32 {
        match (self.kind, self.bits) {
            // A float goes through untouched, so that a NaN keeps its bits.
            (ChannelType::Uint | ChannelType::Raw, _) | (ChannelType::Float, 32) => stored as u32,
            (ChannelType::Sint, _) => self.signed(stored) as u32,
            (ChannelType::Unorm, ..=24) => {
                (stored as u32 as f32 / self.ones() as u32 as f32).to_bits()
            }
            _ => (self.number(stored) as f32).to_bits(),
        }
    }

    fn number(self, stored: u64) -> f64 {
        let largest = self.ones() as f64;
        let largest_signed = (self.ones() / 2) as f64;
        match (self.kind, self.bits) {
            (ChannelType::Unorm, _) => stored as f64 / largest,
            (ChannelType::Srgb, _) => srgb_to_linear(stored as f64 / largest),
            (ChannelType::Snorm, _) => (self.signed(stored) as f64 / largest_signed).max(-1.0),
            (ChannelType::Uint | ChannelType::Uscaled, _) => stored as f64,
            (ChannelType::Sint | ChannelType::Sscaled, _) => self.signed(stored) as f64,
            (ChannelType::Fixed, _) => self.signed(stored) as f64 / 65536.0,
            (ChannelType::Float, 16) => f16::from_bits(stored as u16).to_f64(),
            (ChannelType::Float, 32) => f32::from_bits(stored as u32).into(),
            // Vertex fetch passes doubles through as raw bits.
            (ChannelType::Float | ChannelType::Raw, _) => f64::from_bits(stored),
            // These are half floats without the sign and the lowest bits.
            (ChannelType::Ufloat, _) => f16::from_bits((stored as u16) << (15 - self.bits)).into(),
        }
    }

    /// The bits that stand for a shader's `value`.
    #[inline]
    pub fn stored(self, value: u32) -> u64 {
        let largest_signed = (self.ones() / 2) as i64;
        let clamp_signed = |number: i64| number.clamp(-largest_signed - 1, largest_signed) as u64;
        let float = f64::from(f32::from_bits(value));
        // A cast to an integer turns NaN into 0, as the hardware does.
        let nearest = |number: f64| number.round_ties_even() as i64;
        match (self.kind, self.bits) {
            (ChannelType::Uint, _) => u64::from(value).min(self.ones()),
            (ChannelType::Sint, _) => clamp_signed((value as i32).into()),
            (ChannelType::Raw, _) | (ChannelType::Float, 32) => value.into(),
            (ChannelType::Unorm, _) => {
                nearest_dword(float.clamp(0.0, 1.0) * self.ones() as f64).into()
            }
            (ChannelType::Srgb, _) => nearest(linear_to_srgb(float) * self.ones() as f64) as u64,
            (ChannelType::Snorm, _) => {
                nearest(float.clamp(-1.0, 1.0) * largest_signed as f64) as u64
            }
            (ChannelType::Uscaled, _) => (nearest(float).max(0) as u64).min(self.ones()),
            (ChannelType::Sscaled, _) => clamp_signed(nearest(float)),
            (ChannelType::Fixed, _) => clamp_signed(nearest(float * 65536.0)),
            (ChannelType::Float, 16) => f16::from_f32(f32::from_bits(value)).to_bits().into(),
            (ChannelType::Float, _) => float.to_bits(),
            (ChannelType::Ufloat, _) => pack_unsigned_float(float, i32::from(self.bits) - 5),
        }
    }
}

/// Rounds a number that a dword can hold, and turns NaN into 0. `round_ties_even` would be a call on x86-64's baseline.
#[inline]
fn nearest_dword(number: f64) -> u32 {
    /// From here on, doubles have no fraction, so the addition does the rounding.
    const ALL_WHOLE: f64 = (1_u64 << 52) as f64;
    (number + ALL_WHOLE - ALL_WHOLE) as u32
}

fn srgb_to_linear(encoded: f64) -> f64 {
    if encoded <= 0.04045 {
        encoded / 12.92
    } else {
        ((encoded + 0.055) / 1.055).powf(2.4)
    }
}

/// The sRGB curve, clamped to the range from 0 to 1.
pub(crate) fn linear_to_srgb(linear: f64) -> f64 {
    let linear = linear.clamp(0.0, 1.0);
    if linear <= 0.003_130_8 {
        linear * 12.92
    } else {
        1.055 * linear.powf(1.0 / 2.4) - 0.055
    }
}

/// The exponent of the greatest power of two that is not above a positive `value`.
fn exponent_of(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7ff) as i32 - 1023
}

/// Rounds toward zero, so that no finite value becomes infinite.
fn pack_unsigned_float(value: f64, mantissa_bits: i32) -> u64 {
    let infinity = 0x1f << mantissa_bits;
    if value.is_nan() {
        return infinity | 1;
    }
    if value == f64::INFINITY {
        return infinity;
    }
    let value = value.max(0.0);
    let exponent = exponent_of(value).max(1 - SMALL_FLOAT_BIAS);
    // A normal number's leading one carries into the exponent, which makes up for the 1 taken off below.
    let mantissa = (value * 2_f64.powi(mantissa_bits - exponent)) as u64;
    let biased = (exponent + SMALL_FLOAT_BIAS - 1) as u64;
    ((biased << mantissa_bits) + mantissa).min(infinity - 1)
}

fn shared_step(exponent: i32) -> f32 {
    2_f32.powi(exponent - SMALL_FLOAT_BIAS - SHARED_MANTISSA_BITS)
}

fn unpack_shared_exponent(texel: &Bits) -> [f32; 4] {
    let bits = texel[0] as u32;
    let step = shared_step((bits >> 27) as i32);
    let [red, green, blue] = [0, 9, 18].map(|shift| (bits >> shift & 0x1ff) as f32 * step);
    [red, green, blue, 1.0]
}

fn pack_shared_exponent(colors: [f32; 3]) -> u32 {
    let limit = 511.0 * shared_step(31);
    let colors = colors.map(|color| if color > 0.0 { color.min(limit) } else { 0.0 });
    let greatest = colors.into_iter().fold(0.0, f32::max);
    let mantissa = |color: f32, exponent| (color / shared_step(exponent)).round() as u32;
    let mut exponent = (exponent_of(greatest.into()) + 1 + SMALL_FLOAT_BIAS).max(0);
    if mantissa(greatest, exponent) > 0x1ff {
        exponent += 1;
    }
    let [red, green, blue] = colors.map(|color| mantissa(color, exponent));
    red | green << 9 | blue << 18 | (exponent as u32) << 27
}
