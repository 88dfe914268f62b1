//! Texels as 8-bit pixels to look at.

use super::blocks::{self, Color};
use super::pixels;
use super::texels::Texels;
use crate::hw::surface::{ChannelSelect, ChannelType, Compression, Encoding, Format, NumberClass};

/// The side of the largest texture that the hardware takes.
const MAX_SIDE: u64 = 16384;
/// Colours take five times the memory of a picture.
const MAX_SIDE_OF_COLORS: u64 = 8192;

/// Choices about how texels become pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Look {
    /// The values that become black and white.
    pub range: Option<[f32; 2]>,
    /// Depth lies in a narrow band, so by default it is stretched as floats are.
    pub is_depth: bool,
    /// Leaves out alpha, so that only unknown texels are transparent.
    pub is_opaque: bool,
}

pub(crate) struct Picture {
    pub size: [u32; 2],
    /// Red, green, blue and alpha, top row first. An unknown pixel is transparent.
    pub pixels: Vec<[u8; 4]>,
    /// The values that became black and white, unless they are 0 and 1 by the format's nature.
    pub range: Option<[f32; 2]>,
    /// Pixels whose bytes are known, but no valid block of their format.
    pub undecodable: u64,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PictureError {
    #[error("aubscope makes no picture of the format {0}")]
    Format(Format),
    #[error("a picture of {0}x{1} is more than the limit of {2}x{2}")]
    TooLarge(u32, u32, u64),
}

impl Picture {
    pub fn new<Cause>(texels: &Texels<Cause>, look: Look) -> Result<Self, PictureError> {
        let ([width, _], count) = (texels.size, pixel_count(texels, MAX_SIDE)?);
        let stored = components(texels.format).ok_or(PictureError::Format(texels.format))?;
        let sources = sources(texels, stored, look);
        let range = look.range.or_else(|| natural_range(texels, sources, look));
        let [black, white] = range.unwrap_or([0.0, 1.0]);
        let mut picture = vec![[0; 4]; count];
        let undecodable = pixels::for_each(texels, |x, y, color| {
            let shade = |source| match source {
                ChannelSelect::Stored(_) => (value(source, color) - black) / (white - black),
                _ => value(source, color),
            };
            let [red, green, blue, alpha] = sources;
            let shades = [shade(red), shade(green), shade(blue), value(alpha, color)];
            // The cast clamps, and makes NaN black.
            picture[y * width as usize + x] = shades.map(|shade| (shade * 255.0 + 0.5) as u8);
        });
        Ok(Self {
            size: texels.size,
            pixels: picture,
            range,
            undecodable,
        })
    }
}

/// The colour of each pixel as its format gives it, top row first. `None` stands for unknown.
pub(crate) fn colors<Cause>(texels: &Texels<Cause>) -> Result<Vec<Option<Color>>, PictureError> {
    components(texels.format).ok_or(PictureError::Format(texels.format))?;
    let (width, mut colors) = (
        texels.size[0] as usize,
        vec![None; pixel_count(texels, MAX_SIDE_OF_COLORS)?],
    );
    pixels::for_each(texels, |x, y, color| colors[y * width + x] = Some(color));
    Ok(colors)
}

fn pixel_count<Cause>(texels: &Texels<Cause>, max_side: u64) -> Result<usize, PictureError> {
    let [width, height] = texels.size;
    match u64::from(width) * u64::from(height) {
        count if count <= max_side * max_side => Ok(count as usize),
        _ => Err(PictureError::TooLarge(width, height, max_side)),
    }
}

/// Which of red, green, blue and alpha the format holds. `None` if it cannot be decoded.
fn components(format: Format) -> Option<[bool; 4]> {
    match format.encoding() {
        Encoding::Channels | Encoding::SharedExponent => Some(format.components()),
        Encoding::Compressed(compression, _) => {
            blocks::can_decode(compression).then(|| blocks::components(compression))
        }
        Encoding::Yuv(_) | Encoding::Planar => Some([true, true, true, false]),
        Encoding::Opaque => None,
    }
}

/// Where the picture's red, green, blue and alpha come from.
fn sources<Cause>(texels: &Texels<Cause>, stored: [bool; 4], look: Look) -> [ChannelSelect; 4] {
    let held: Vec<u8> = (0..4).filter(|at| stored[usize::from(*at)]).collect();
    let mut sources = match (&held[..], texels.format.encoding()) {
        ([only], _) => {
            let grey = ChannelSelect::Stored(*only);
            [grey, grey, grey, ChannelSelect::One]
        }
        // These are red, green and blue already.
        (_, Encoding::Yuv(_) | Encoding::Planar) => ChannelSelect::IDENTITY,
        _ => texels.channel_selects.map(|select| match select {
            ChannelSelect::Stored(at) if held.contains(&at) => select,
            ChannelSelect::Stored(3) => ChannelSelect::One,
            ChannelSelect::Stored(_) => ChannelSelect::Zero,
            constant => constant,
        }),
    };
    // An integer has no scale on which it could mean opacity.
    if look.is_opaque || texels.format.class() != NumberClass::Float {
        sources[3] = ChannelSelect::One;
    }
    sources
}

#[inline]
fn value(source: ChannelSelect, color: Color) -> f32 {
    match source {
        ChannelSelect::Zero => 0.0,
        ChannelSelect::One => 1.0,
        ChannelSelect::Stored(at) => color[usize::from(at % 4)],
    }
}

fn natural_range<Cause>(
    texels: &Texels<Cause>,
    sources: [ChannelSelect; 4],
    look: Look,
) -> Option<[f32; 2]> {
    let kind = match texels.format.encoding() {
        Encoding::Channels => texels.format.channels().first()?.kind,
        Encoding::SharedExponent => ChannelType::Float,
        Encoding::Compressed(Compression::Astc, _) => return None,
        Encoding::Compressed(_, kind) => kind,
        _ => return None,
    };
    let is_depth = look.is_depth || texels.format == Format::R24_UNORM_X8_TYPELESS;
    match kind {
        ChannelType::Unorm | ChannelType::Srgb if !is_depth => None,
        ChannelType::Snorm => Some([-1.0, 1.0]),
        _ => Some(own_range(texels, sources)),
    }
}

/// The least and the greatest finite value among the colours.
fn own_range<Cause>(texels: &Texels<Cause>, sources: [ChannelSelect; 4]) -> [f32; 2] {
    let (mut least, mut greatest) = (f32::INFINITY, f32::NEG_INFINITY);
    pixels::for_each(texels, |_, _, color| {
        for source in &sources[..3] {
            let value = value(*source, color);
            if matches!(source, ChannelSelect::Stored(_)) && value.is_finite() {
                (least, greatest) = (least.min(value), greatest.max(value));
            }
        }
    });
    if least < greatest {
        [least, greatest]
    } else {
        // A single value has no range of its own.
        [least.min(0.0), greatest.max(1.0)]
    }
}
