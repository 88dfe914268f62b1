//! Stored texels of any format to colours.

use super::blocks::{self, Color};
use super::texels::{Plane, Texels};
use crate::hw::surface::{Encoding, Format, YuvOrder, linear_to_srgb};

/// Calls `visit` with the x, y and colour of each pixel that is known. Returns how many could not be decoded.
pub(super) fn for_each<Cause>(
    texels: &Texels<Cause>,
    mut visit: impl FnMut(usize, usize, Color),
) -> u64 {
    let [width, height] = texels.size.map(|side| side as usize);
    let block = texels.format.block();
    let [block_width, block_height] = block.map(|side| side as usize);
    let plane = &texels.planes[0];
    let is_srgb = texels.format.is_srgb();
    let mut pixels = vec![None; block_width * block_height];
    let mut undecodable = 0;
    for row in 0..plane.rows {
        for column in 0..plane.columns {
            let Some(bytes) = plane.block(column, row) else {
                continue;
            };
            let color = match texels.format.encoding() {
                Encoding::Yuv(order) => packed_yuv(plane, order, column, row),
                Encoding::Planar => planar_yuv(&texels.planes, column, row),
                Encoding::Compressed(compression, kind) => {
                    blocks::decode((compression, kind), block, bytes, &mut pixels);
                    for (index, color) in pixels.iter().enumerate() {
                        let x = column * block_width + index % block_width;
                        let y = row * block_height + index / block_width;
                        match color {
                            _ if x >= width || y >= height => {}
                            Some(color) => visit(x, y, *color),
                            None => undecodable += 1,
                        }
                    }
                    None
                }
                _ => plain(texels.format, is_srgb, bytes),
            };
            if let Some(color) = color {
                visit(column, row, color);
            }
        }
    }
    undecodable
}

#[inline]
fn plain(format: Format, is_srgb: bool, bytes: &[u8]) -> Option<Color> {
    let mut color = format.unpack_numbers(bytes)?;
    if is_srgb {
        // A picture holds sRGB values itself.
        for value in &mut color[..3] {
            *value = linear_to_srgb(*value);
        }
    }
    Some(color.map(|value| value as f32))
}

fn packed_yuv(plane: &Plane, order: YuvOrder, x: usize, y: usize) -> Option<Color> {
    let luma_at = usize::from(matches!(order, YuvOrder::Uyvy | YuvOrder::Vyuy));
    let byte = |x, at: usize| Some(f32::from(plane.block(x, y)?[at]) / 255.0);
    let even = x - x % 2;
    // The last pixel of a row of odd length has only half of its chroma.
    let second = match even + 1 < plane.columns {
        true => byte(even + 1, 1 - luma_at)?,
        false => NO_CHROMA,
    };
    let first = byte(even, 1 - luma_at)?;
    let (blue, red) = match order {
        YuvOrder::Yuyv | YuvOrder::Uyvy => (first, second),
        YuvOrder::Yvyu | YuvOrder::Vyuy => (second, first),
    };
    Some(from_yuv(byte(x, luma_at)?, blue, red))
}

fn planar_yuv(planes: &[Plane], x: usize, y: usize) -> Option<Color> {
    let at = |plane: &Plane, x, y| plain(plane.format, false, plane.block(x, y)?);
    let [luma, ..] = at(planes.first()?, x, y)?;
    let [blue, red, ..] = at(planes.get(1)?, x / 2, y / 2)?;
    Some(from_yuv(luma, blue, red))
}

const NO_CHROMA: f32 = 128.0 / 255.0;

/// Surface state does not name a colour space, so this takes the most common: BT.601 with limited range.
fn from_yuv(luma: f32, blue: f32, red: f32) -> Color {
    let luma = (luma * 255.0 - 16.0) / 219.0;
    let [blue, red] = [blue, red].map(|chroma| (chroma - NO_CHROMA) * 255.0 / 224.0);
    [
        luma + 1.402 * red,
        luma - 0.344_136 * blue - 0.714_136 * red,
        luma + 1.772 * blue,
        1.0,
    ]
}
