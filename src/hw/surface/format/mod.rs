//! Formats of texels and vertex elements.

mod convert;
mod table;

use std::fmt;
use std::sync::OnceLock;

pub(crate) use convert::linear_to_srgb;

/// A surface or vertex format, by the hardware's number. One that is not known is [`Encoding::Opaque`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Format(u16);

/// How a format's bytes stand for values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// Each of [`Format::channels`] has bits of its own.
    Channels,
    /// Three 9-bit mantissas with one 5-bit exponent.
    SharedExponent,
    /// Blocks of pixels, whose channels decode to this type.
    Compressed(Compression, ChannelType),
    /// Two pixels share their chroma.
    Yuv(YuvOrder),
    /// A plane of luma, and one of chroma at half the size: NV12 and P016.
    Planar,
    /// Bytes with no meaning here.
    Opaque,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    Bc1,
    Bc1Opaque,
    Bc2,
    Bc3,
    Bc4,
    Bc5,
    Bc6,
    Bc7,
    Etc1,
    Etc2,
    Etc2Punchthrough,
    Etc2Alpha,
    EacRed,
    EacRedGreen,
    Fxt1,
    Astc,
}

/// The order of the four bytes of two pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum YuvOrder {
    Yuyv,
    Yvyu,
    Uyvy,
    Vyuy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Channel {
    pub component: Component,
    pub kind: ChannelType,
    /// Its first bit in the texel.
    pub start: u8,
    pub bits: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Component {
    Red,
    Green,
    Blue,
    Alpha,
    /// Read as red, green and blue.
    Luminance,
    /// Read as all four.
    Intensity,
    Unused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChannelType {
    /// From 0 to 1.
    Unorm,
    /// From -1 to 1.
    Snorm,
    /// From 0 to 1, stored through the sRGB curve.
    Srgb,
    Uint,
    Sint,
    /// An unsigned integer that is read as a float.
    Uscaled,
    /// A signed integer that is read as a float.
    Sscaled,
    /// Signed, with 16 bits of fraction.
    Fixed,
    Float,
    /// A float with a 5-bit exponent and no sign.
    Ufloat,
    /// Bits that are passed on as they are.
    Raw,
}

/// What the dwords of an unpacked texel hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberClass {
    Float,
    Unsigned,
    Signed,
}

/// All that is known of one format.
struct Facts {
    encoding: Encoding,
    class: NumberClass,
    /// A block's width and height in pixels.
    block: [u8; 2],
    block_bytes: u8,
    channels: Vec<Channel>,
}

/// A format number has ten bits.
const NUMBERS: usize = 1 << 10;

/// By number, with one more for all that are too large. Working out all at once would be a tenth of the start-up.
static FACTS: [OnceLock<Facts>; NUMBERS + 1] = [const { OnceLock::new() }; NUMBERS + 1];

impl Facts {
    /// `parts` lists each channel's component, width and type, from the lowest bit up.
    fn of_channels(parts: impl Iterator<Item = (Component, u8, ChannelType)>) -> Self {
        let mut channels = Vec::new();
        let mut end = 0_u16;
        for (component, bits, kind) in parts {
            if component != Component::Unused {
                channels.push(Channel {
                    component,
                    kind,
                    start: end as u8,
                    bits,
                });
            }
            end += u16::from(bits);
        }
        Self {
            encoding: Encoding::Channels,
            class: match channels.first().map(|channel| channel.kind) {
                Some(ChannelType::Uint | ChannelType::Raw) => NumberClass::Unsigned,
                Some(ChannelType::Sint) => NumberClass::Signed,
                _ => NumberClass::Float,
            },
            block: [1, 1],
            block_bytes: (end / 8) as u8,
            channels,
        }
    }

    fn of_blocks(encoding: Encoding, block: [u8; 2], block_bytes: u8) -> Self {
        Self {
            encoding,
            class: NumberClass::Float,
            block,
            block_bytes,
            channels: Vec::new(),
        }
    }
}

impl Format {
    pub const R32G32B32A32_FLOAT: Self = Self(0x000);
    pub const R32G32B32A32_UINT: Self = Self(0x002);
    pub const R32G32B32_UINT: Self = Self(0x042);
    pub const R32G32_UINT: Self = Self(0x087);
    pub const R32_FLOAT_X8X24_TYPELESS: Self = Self(0x088);
    #[cfg(test)]
    pub const R8G8B8A8_UNORM: Self = Self(0x0c7);
    pub const R16G16_UNORM: Self = Self(0x0cc);
    pub const R32_UINT: Self = Self(0x0d7);
    pub const R32_FLOAT: Self = Self(0x0d8);
    pub const R24_UNORM_X8_TYPELESS: Self = Self(0x0d9);
    pub const R8G8_UNORM: Self = Self(0x106);
    pub const R16_UNORM: Self = Self(0x10a);
    pub const R16_UINT: Self = Self(0x10d);
    pub const R8_UNORM: Self = Self(0x140);
    pub const R8_UINT: Self = Self(0x143);
    pub const PLANAR_420_8: Self = Self(0x1a5);
    pub const PLANAR_420_16: Self = Self(0x1a6);
    /// Untyped bytes.
    #[cfg(test)]
    pub const RAW: Self = Self(0x1ff);

    pub fn from_number(number: u32) -> Self {
        Self(number.min(NUMBERS as u32) as u16)
    }

    /// A format of unsigned integers with texels of this size, for work that only moves bytes, as the blitter's does.
    pub fn of_size(bytes: u32) -> Option<Self> {
        Some(match bytes {
            1 => Self::R8_UINT,
            2 => Self::R16_UINT,
            4 => Self::R32_UINT,
            8 => Self::R32G32_UINT,
            12 => Self::R32G32B32_UINT,
            16 => Self::R32G32B32A32_UINT,
            _ => return None,
        })
    }

    /// Such as `R8G8B8A8_UNORM`.
    pub fn name(self) -> Option<&'static str> {
        crate::spec::Enum::surface_format_name(self.0.into())
    }

    #[inline]
    fn facts(self) -> &'static Facts {
        FACTS[usize::from(self.0)].get_or_init(|| table::look_up(self.0))
    }

    #[inline]
    pub fn encoding(self) -> Encoding {
        self.facts().encoding
    }

    #[inline]
    pub fn class(self) -> NumberClass {
        self.facts().class
    }

    /// The width and height of a block in pixels: 1 by 1 unless the format is compressed.
    #[inline]
    pub fn block(self) -> [u32; 2] {
        self.facts().block.map(u32::from)
    }

    /// The size of a texel, or of a compressed block. Zero if it is not known, or less than a byte.
    #[inline]
    pub fn block_bytes(self) -> u32 {
        self.facts().block_bytes.into()
    }

    /// From the lowest bit up, without padding. Empty unless the encoding is [`Encoding::Channels`].
    #[inline]
    pub fn channels(self) -> &'static [Channel] {
        &self.facts().channels
    }

    /// Which of red, green, blue and alpha come from the stored bytes when a texel is unpacked.
    pub fn components(self) -> [bool; 4] {
        if self.encoding() == Encoding::SharedExponent {
            return [true, true, true, false];
        }
        let mut stored = [false; 4];
        for channel in self.channels() {
            stored[channel.component.places()].fill(true);
        }
        stored
    }

    pub fn is_srgb(self) -> bool {
        let is_srgb = |channel: &Channel| channel.kind == ChannelType::Srgb;
        matches!(self.encoding(), Encoding::Compressed(_, ChannelType::Srgb))
            || self.channels().iter().any(is_srgb)
    }
}

impl Component {
    /// Which of red, green, blue and alpha it is read as. It is written from the first of them.
    #[inline]
    pub fn places(self) -> std::ops::Range<usize> {
        match self {
            Self::Red => 0..1,
            Self::Green => 1..2,
            Self::Blue => 2..3,
            Self::Alpha => 3..4,
            Self::Luminance => 0..3,
            Self::Intensity => 0..4,
            Self::Unused => 0..0,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => write!(f, "{:#x}", self.0),
        }
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
