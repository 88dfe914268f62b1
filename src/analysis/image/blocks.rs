//! Compressed blocks to pixels.

use crate::hw::surface::{ChannelType, Compression};

/// Red, green, blue and alpha. sRGB values stay as they are stored.
pub(super) type Color = [f32; 4];

/// What an ASTC decoder without high dynamic range gives for a texel that needs it.
const ASTC_ERROR_COLOR: [u8; 4] = [255, 0, 255, 255];

pub(super) fn can_decode(compression: Compression) -> bool {
    compression != Compression::Fxt1
}

/// Which of red, green, blue and alpha a block holds.
pub(super) fn components(compression: Compression) -> [bool; 4] {
    match compression {
        Compression::Bc4 | Compression::EacRed => [true, false, false, false],
        Compression::Bc5 | Compression::EacRedGreen => [true, true, false, false],
        _ => [true; 4],
    }
}

/// Fills `pixels` row by row. One that cannot be decoded is `None`.
pub(super) fn decode(
    (compression, kind): (Compression, ChannelType),
    size: [u32; 2],
    block: &[u8],
    pixels: &mut [Option<Color>],
) {
    use texture2ddecoder as etc;
    let is_signed = matches!(kind, ChannelType::Snorm | ChannelType::Float);
    let colors = match compression {
        Compression::Bc1 => from_rgba(bcdec_rs::bc1, block),
        Compression::Bc1Opaque => {
            from_rgba(bcdec_rs::bc1, block).map(|[r, g, b, _]| [r, g, b, 1.0])
        }
        Compression::Bc2 => from_rgba(bcdec_rs::bc2, block),
        Compression::Bc3 => from_rgba(bcdec_rs::bc3, block),
        Compression::Bc4 => from_floats(bcdec_rs::bc4_float, 1, block, is_signed),
        Compression::Bc5 => from_floats(bcdec_rs::bc5_float, 2, block, is_signed),
        Compression::Bc6 => from_floats(bcdec_rs::bc6h_float, 3, block, is_signed),
        Compression::Bc7 => from_rgba(bcdec_rs::bc7, block),
        Compression::Etc1 => from_bgra(etc::decode_etc1_block, block),
        Compression::Etc2 => from_bgra(etc::decode_etc2_rgb_block, block),
        Compression::Etc2Punchthrough => from_bgra(etc::decode_etc2_rgba1_block, block),
        Compression::Etc2Alpha => from_bgra(etc::decode_etc2_rgba8_block, block),
        Compression::EacRed | Compression::EacRedGreen => from_eac(block, is_signed),
        Compression::Astc => return decode_astc(kind, size, block, pixels),
        Compression::Fxt1 => return pixels.fill(None),
    };
    pixels.copy_from_slice(&colors.map(Some));
}

fn from_bytes(color: [u8; 4]) -> Color {
    color.map(|byte| f32::from(byte) / 255.0)
}

fn from_rgba(decode: fn(&[u8], &mut [u8], usize), block: &[u8]) -> [Color; 16] {
    let mut pixels = [[0; 4]; 16];
    decode(block, pixels.as_flattened_mut(), 16);
    pixels.map(from_bytes)
}

fn from_bgra(decode: fn(&[u8], &mut [u32]), block: &[u8]) -> [Color; 16] {
    let mut pixels = [0; 16];
    decode(block, &mut pixels);
    pixels.map(|pixel| {
        let [blue, green, red, alpha] = pixel.to_le_bytes();
        from_bytes([red, green, blue, alpha])
    })
}

fn from_floats(
    decode: fn(&[u8], &mut [f32], usize, bool),
    channels: usize,
    block: &[u8],
    is_signed: bool,
) -> [Color; 16] {
    let mut values = [0.0; 48];
    decode(block, &mut values, 4 * channels, is_signed);
    std::array::from_fn(|pixel| {
        let mut color = [0.0, 0.0, 0.0, 1.0];
        color[..channels].copy_from_slice(&values[pixel * channels..][..channels]);
        color
    })
}

/// The high eight bits of an EAC channel decode like ETC2's alpha. The crate's own EAC decoder misreads the indices.
fn from_eac(block: &[u8], is_signed: bool) -> [Color; 16] {
    let mut colors = [[0.0, 0.0, 0.0, 1.0]; 16];
    for (channel, mut half) in block.as_chunks::<8>().0.iter().copied().enumerate() {
        if is_signed {
            half[0] ^= 0x80;
        }
        let values = from_bgra(texture2ddecoder::decode_etc2_a8_block, &half);
        for (color, [.., value]) in colors.iter_mut().zip(values) {
            color[channel] = match is_signed {
                true => ((value * 255.0 - 128.0) / 127.0).max(-1.0),
                false => value,
            };
        }
    }
    colors
}

fn decode_astc(kind: ChannelType, size: [u32; 2], block: &[u8], pixels: &mut [Option<Color>]) {
    pixels.fill(None);
    let Ok(block) = block.try_into() else {
        return;
    };
    let footprint = astc_decode::Footprint::new(size[0], size[1]);
    let is_valid = astc_decode::astc_decode_block(block, footprint, |x, y, color| {
        if kind != ChannelType::Float || color != ASTC_ERROR_COLOR {
            pixels[(y * size[0] + x) as usize] = Some(from_bytes(color));
        }
    });
    if !is_valid {
        pixels.fill(None);
    }
}
