use std::sync::LazyLock;

use proptest::prelude::*;

use crate::device::Generation;
use crate::hw::surface::{
    AuxMode, ChannelSelect, ClearColor, DepthDecoder, Format, SurfaceDecoder, SurfaceKind, Tiling,
};
use crate::spec::{Definitions, Source};
use crate::testing::seeded;

fn decoders(generation: Generation) -> (SurfaceDecoder, DepthDecoder) {
    let definitions = Definitions::load(generation, &[Source::BuiltIn]).unwrap();
    (
        SurfaceDecoder::bind(&definitions).unwrap(),
        DepthDecoder::bind(&definitions).unwrap(),
    )
}

fn bytes(dwords: &[u32]) -> Vec<u8> {
    dwords
        .iter()
        .flat_map(|dword| dword.to_le_bytes())
        .collect()
}

#[test]
fn the_same_bits_mean_another_tiling_and_alignment_from_gen12_5_on() {
    let state = bytes(&[
        3 << 29 | 0xc7 << 18 | 1 << 16 | 3 << 14 | 3 << 12, // A cube of RGBA8.
        25,
        49 << 16 | 49,
        1 << 21 | 255, // Two cubes.
        6 << 18,
        1 << 4 | 2, // Three levels from level 1.
        5,
        6 << 25 | 5 << 22 | 4 << 19 | 1 << 16,
        0x4000,
        0xffff_8000,
        1 << 10,
        0,
        0x7040,
    ]);
    let surface = decoders(Generation::GEN12).0.decode(&state);
    assert_eq!(surface.kind, SurfaceKind::Cube);
    assert_eq!(surface.format, Format::R8G8B8A8_UNORM);
    assert_eq!(surface.address, 0x8000_0000_4000);
    assert_eq!((surface.pitch, surface.qpitch), (256, 100));
    assert_eq!(
        (surface.view_levels(), surface.view_layers(1)),
        (1..4, 6..18)
    );
    assert_eq!(surface.as_render_target().view_levels(), 2..3);
    assert_eq!((surface.tiling, surface.alignment), (Tiling::Y, [16, 4]));
    assert_eq!(surface.channel_selects[3], ChannelSelect::One);
    assert_eq!(surface.select_channels([1, 2, 3, 4])[..3], [3, 2, 1]);
    assert_eq!(surface.aux.mode, AuxMode::Lossless);
    assert_eq!(surface.clear_color, ClearColor::At(0x7040));

    let later = decoders(Generation::GEN12_5).0.decode(&state);
    assert_eq!((later.tiling, later.alignment), (Tiling::Tile4, [32, 4]));
}

#[test]
fn a_buffer_spreads_its_size_over_three_fields() {
    let state = bytes(&[
        4 << 29 | 0x1ff << 18,
        0,
        2 << 16 | 3,
        1 << 21,
        0,
        0,
        0,
        0,
        64,
    ]);
    let surface = decoders(Generation::XE2).0.decode(&state);
    assert_eq!(surface.format, Format::RAW);
    assert_eq!(surface.byte_range(), Some(64..64 + (1 << 21) + 2 * 128 + 4));
}

#[test]
fn an_old_stencil_buffer_takes_its_size_from_the_depth_buffer() {
    let depth = bytes(&[0, 1 << 29 | 5 << 18 | 255, 0x1000, 0, 29 << 18 | 99 << 4]);
    let stencil = bytes(&[0, 1 << 31 | 255, 0x9000]);
    let decoder = decoders(Generation::GEN9).1;
    assert_eq!(decoder.depth(&depth, 1).format, Format::R16_UNORM);
    assert_eq!(decoder.depth(&depth, 1).byte_range(), Some(0x1000..0x3000));
    let surface = decoder.stencil(&stencil, &depth, 1).unwrap();
    assert_eq!((surface.width, surface.height), (100, 30));
    assert_eq!(surface.tiling, Tiling::W);
    assert_eq!(surface.byte_range(), Some(0x9000..0xb000));
}

static DECODERS: LazyLock<[(SurfaceDecoder, DepthDecoder); 3]> =
    LazyLock::new(|| [Generation::GEN9, Generation::GEN12, Generation::XE2].map(decoders));

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_state_is_refused_or_keeps_its_texels_in_its_range(mut dwords: [u32; 16], samples: u32) {
        // Most pitches would be refused at once.
        dwords[3] |= 0x3ff;
        let state = bytes(&dwords);
        for (surfaces, depths) in DECODERS.iter() {
            let texture = surfaces.decode(&state);
            let stencil = depths.stencil(&state, &state, samples).unwrap();
            for surface in [texture, texture.as_render_target(), depths.depth(&state, samples), stencil] {
                let (Ok(layout), Some(range)) = (surface.layout(), surface.byte_range()) else {
                    continue;
                };
                if let Some(address) = layout.address(surface.first_level, surface.first_layer, 0, 0, 0) {
                    prop_assert!(range.contains(&address));
                }
            }
        }
    }
}
