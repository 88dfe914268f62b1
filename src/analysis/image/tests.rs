use proptest::prelude::*;
use proptest::sample::select;

use super::picture::PictureError;
use super::texels::{Gap, TexelError};
use super::{Look, Part, Picture, Texels};
use crate::device::Generation;
use crate::hw::surface::{ChannelSelect, Format, Surface, Tiling};
use crate::testing::seeded;

fn formats() -> impl Iterator<Item = Format> {
    (0..1024).map(Format::from_number)
}

fn linear(name: &str, size: [u32; 2], pitch: u32) -> Surface {
    let format = formats().find(|format| format.name() == Some(name));
    Surface::plain(
        Generation::GEN12,
        0,
        format.unwrap(),
        size,
        pitch,
        Tiling::Linear,
    )
}

/// Memory that holds `bytes` at address 0, and nothing behind them.
fn read(surface: &Surface, part: Part, bytes: &[u8]) -> Result<Texels<&'static str>, TexelError> {
    Texels::read(surface, part, |address, buffer| {
        let held = bytes.get(address as usize..).unwrap_or_default();
        let count = held.len().min(buffer.len());
        buffer[..count].copy_from_slice(&held[..count]);
        let gap = Gap {
            bytes: count..buffer.len(),
            cause: "past the end",
        };
        Vec::from_iter((count < buffer.len()).then_some(gap))
    })
}

fn picture(surface: &Surface, look: Look, bytes: &[u8]) -> Picture {
    Picture::new(&read(surface, Part::default(), bytes).unwrap(), look).unwrap()
}

fn pixels(name: &str, size: [u32; 2], bytes: &[u8]) -> Vec<[u8; 4]> {
    picture(&linear(name, size, 64), Look::default(), bytes).pixels
}

fn greys(picture: &Picture) -> Vec<u8> {
    picture.pixels.iter().map(|pixel| pixel[0]).collect()
}

#[test]
fn a_texel_with_any_unknown_byte_is_transparent() {
    let surface = linear("B8G8R8A8_UNORM_SRGB", [3, 1], 12);
    let bytes = [1, 2, 3, 4, 5, 6];
    let texels = read(&surface, Part::default(), &bytes).unwrap();
    assert_eq!(texels.causes, [("past the end", 2)]);
    assert_eq!(texels.planes[0].bytes, [1, 2, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(
        picture(&surface, Look::default(), &bytes).pixels,
        [[3, 2, 1, 4], [0; 4], [0; 4]]
    );
}

#[test]
fn unknown_padding_is_no_unknown_texel() {
    let surface = Surface {
        tiling: Tiling::Y,
        ..linear("R8_UNORM", [2, 2], 128)
    };
    let texels = read(&surface, Part::default(), &Vec::from_iter(0..18)).unwrap();
    assert_eq!(texels.planes[0].bytes, [0, 1, 16, 17]);
    assert_eq!(texels.causes, []);
}

#[test]
fn floats_are_stretched_over_their_own_range_or_a_given_one() {
    let surface = linear("R32_FLOAT", [4, 1], 16);
    let bytes = [2.0, 4.0, 12.0, f32::INFINITY]
        .map(f32::to_le_bytes)
        .concat();
    let own = picture(&surface, Look::default(), &bytes);
    assert_eq!(own.range, Some([2.0, 12.0]));
    assert_eq!(greys(&own), [0, 51, 255, 255]);
    let look = Look {
        range: Some([0.0, 10.0]),
        ..Look::default()
    };
    assert_eq!(greys(&picture(&surface, look, &bytes)), [51, 102, 255, 255]);
}

#[test]
fn a_picture_follows_the_channel_selects() {
    let mut surface = linear("R8G8B8A8_UNORM", [1, 1], 4);
    surface.channel_selects.swap(0, 2);
    surface.channel_selects[3] = ChannelSelect::One;
    let shown = picture(&surface, Look::default(), &[1, 2, 3, 4]);
    assert_eq!(shown.pixels, [[3, 2, 1, 255]]);
}

#[test]
fn only_bc1_has_a_transparent_fourth_colour() {
    // Black and white in rising order, and every pixel takes colour 3.
    let colors = [0, 0, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff];
    assert_eq!(pixels("BC1_UNORM", [1, 1], &colors), [[0; 4]]);
    let with_alpha = [[200, 0, 0, 0, 0, 0, 0, 0], colors].concat();
    assert_eq!(
        pixels("BC3_UNORM", [1, 1], &with_alpha),
        [[170, 170, 170, 200]]
    );
}

#[test]
fn eac_reads_its_indices_from_the_high_end() {
    // Around 100, times 2, by the first table: index 7 adds 14, and index 0 takes 3 away.
    let block = [100, 0x20, 0xe0, 0, 0, 0, 0, 0];
    assert_eq!(
        pixels("EAC_R11", [2, 1], &block),
        [[128, 128, 128, 255], [94, 94, 94, 255]]
    );
}

#[test]
fn an_astc_block_is_its_colour_or_is_counted_as_invalid() {
    let one_color = [0xfc, 0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff];
    let blocks = [
        one_color,
        [10, 10, 20, 20, 30, 30, 255, 255],
        [0; 8],
        [0; 8],
    ]
    .concat();
    let surface = linear("ASTC_LDR_2D_5X4_U8SRGB", [7, 1], 32);
    let shown = picture(&surface, Look::default(), &blocks);
    assert_eq!(shown.pixels[4..], [[10, 20, 30, 255], [0; 4], [0; 4]]);
    assert_eq!(shown.undecodable, 2);
}

#[test]
fn video_formats_become_red_green_and_blue() {
    const RED: [u8; 4] = [254, 0, 0, 255];
    assert_eq!(pixels("YCRCB_NORMAL", [2, 1], &[81, 90, 81, 240]), [RED; 2]);
    assert_eq!(
        pixels("YCRCB_SWAPUVY", [2, 1], &[240, 81, 90, 81]),
        [RED; 2]
    );
    let nv12 = Surface {
        chroma_offset: [0, 3],
        ..linear("PLANAR_420_8", [2, 2], 2)
    };
    let shown = picture(&nv12, Look::default(), &[81, 81, 81, 81, 0, 0, 90, 240]);
    assert_eq!(shown.pixels, [RED; 4]);
}

#[test]
fn what_cannot_be_shown_is_refused_before_memory_is_read() {
    let error = |surface: Surface, part| {
        let texels = Texels::<()>::read(&surface, part, |_, _| unreachable!());
        texels.err().unwrap().to_string()
    };
    let level = Part {
        level: 2,
        ..Part::default()
    };
    assert_eq!(
        error(linear("R8_UNORM", [8, 8], 8), level),
        "it has no level 2: the last is 0"
    );
    assert_eq!(
        error(linear("R32G32_UINT", [16384; 2], 1 << 17), Part::default()),
        "one image of it holds 2147483648 bytes, and the limit is 1 GiB"
    );
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_bytes_in_any_format_make_a_picture(bytes: [u8; 32]) {
        for format in formats().filter(|format| format.block_bytes() > 0) {
            let surface = Surface::plain(Generation::GEN9, 0, format, [3, 3], 128, Tiling::Linear);
            let texels = read(&surface, Part::default(), &bytes.repeat(12)).unwrap();
            match Picture::new(&texels, Look::default()) {
                Ok(picture) => prop_assert_eq!(picture.pixels.len(), 9),
                Err(error) => prop_assert_eq!(error, PictureError::Format(format)),
            }
        }
    }

    #[test]
    fn untiling_gives_back_what_was_stored_texel_by_texel(
        tiling in select(vec![Tiling::Linear, Tiling::X, Tiling::Y, Tiling::W, Tiling::Yf, Tiling::Ys, Tiling::Tile4, Tiling::Tile64]),
        size in [1..300_u32, 1..150_u32],
        level in 0..5_u32,
    ) {
        let surface = Surface {
            levels: 5,
            mip_tail_start: 4,
            ..Surface::plain(Generation::GEN12, 0, Format::R8_UINT, size, 1024, tiling)
        };
        let layout = surface.layout().unwrap();
        let mut memory = vec![0; surface.byte_range().unwrap().end as usize];
        let [width, height, _] = surface.level_size(level);
        let stored: Vec<u8> = (0..width * height).map(|index| (index % 251) as u8).collect();
        for (index, value) in (0..).zip(&stored) {
            memory[layout.address(level, 0, index % width, index / width, 0).unwrap() as usize] = *value;
        }
        let texels = read(&surface, Part { level, ..Part::default() }, &memory).unwrap();
        prop_assert_eq!(&texels.planes[0].bytes, &stored);
    }
}
