//! Between stored bytes and the values that a shader sees.

use half::f16;

use super::{Channel, ChannelType, Encoding, Format, NumberClass};

/// The widest texel, with room to load eight bytes from any of its channels.
type Padded = [u8; 40];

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
        let texel = padded(bytes.get(..facts.block_bytes.into())?);
        match facts.encoding {
            Encoding::Channels => {
                let one = match facts.class {
                    NumberClass::Float => 1_f32.to_bits(),
                    _ => 1,
                };
                let mut values = [0, 0, 0, one];
                for channel in &facts.channels {
                    values[channel.component.places()].fill(channel.dword(channel.read(&texel)));
                }
                Some(values)
            }
            Encoding::SharedExponent => Some(unpack_shared_exponent(&texel).map(f32::to_bits)),
            _ => None,
        }
    }

    /// As [`Self::unpack`], but as numbers, with all the precision of 64-bit channels.
    pub fn unpack_numbers(self, bytes: &[u8]) -> Option<[f64; 4]> {
        let texel = padded(bytes.get(..self.block_bytes() as usize)?);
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
        let bytes = bytes.get_mut(..facts.block_bytes.into())?;
        let mut texel = padded(bytes);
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
                texel[..4].copy_from_slice(&pack_shared_exponent(colors).to_le_bytes());
            }
            _ => return None,
        }
        bytes.copy_from_slice(&texel[..bytes.len()]);
        Some(())
    }
}

#[inline]
fn padded(bytes: &[u8]) -> Padded {
    let mut texel = [0; size_of::<Padded>()];
    texel[..bytes.len()].copy_from_slice(bytes);
    texel
}

impl Channel {
    /// The largest value that its bits can hold.
    #[inline]
    fn ones(self) -> u64 {
        u64::MAX >> (64 - self.bits)
    }

    #[inline]
    fn window(self, texel: &Padded) -> u64 {
        let first = usize::from(self.start / 8);
        u64::from_le_bytes(std::array::from_fn(|at| texel[first + at]))
    }

    #[inline]
    fn read(self, texel: &Padded) -> u64 {
        self.window(texel) >> (self.start % 8) & self.ones()
    }

    #[inline]
    fn write(self, stored: u64, texel: &mut Padded) {
        let shift = self.start % 8;
        let others = self.window(texel) & !(self.ones() << shift);
        let window = others | (stored & self.ones()) << shift;
        texel[usize::from(self.start / 8)..][..8].copy_from_slice(&window.to_le_bytes());
    }

    #[inline]
    fn signed(self, stored: u64) -> i64 {
        let unused = 64 - self.bits;
        (stored << unused) as i64 >> unused
    }

    #[inline]
    fn dword(self, stored: u64) -> u32 {
        match (self.kind, self.bits) {
            // A float goes through untouched, so that a NaN keeps its bits.
            (ChannelType::Uint | ChannelType::Raw, _) | (ChannelType::Float, 32) => stored as u32,
            (ChannelType::Sint, _) => self.signed(stored) as u32,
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

    #[inline]
    fn stored(self, value: u32) -> u64 {
        let largest_signed = (self.ones() / 2) as i64;
        let clamp_signed = |number: i64| number.clamp(-largest_signed - 1, largest_signed) as u64;
        let float = f64::from(f32::from_bits(value));
        // A cast to an integer turns NaN into 0, as the hardware does.
        let nearest = |number: f64| number.round_ties_even() as i64;
        match (self.kind, self.bits) {
            (ChannelType::Uint, _) => u64::from(value).min(self.ones()),
            (ChannelType::Sint, _) => clamp_signed((value as i32).into()),
            (ChannelType::Raw, _) | (ChannelType::Float, 32) => value.into(),
            (ChannelType::Unorm, _) => nearest(float.clamp(0.0, 1.0) * self.ones() as f64) as u64,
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

fn unpack_shared_exponent(texel: &Padded) -> [f32; 4] {
    let bits = crate::spec::dword(texel, 0);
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
