use proptest::prelude::*;
use proptest::sample::select;

use crate::device::Generation;
use crate::hw::surface::{Format, SampleLayout, Surface, SurfaceError, SurfaceKind, Tiling};
use crate::testing::seeded;

const BASE: u64 = 0x10_0000;

fn plain(tiling: Tiling, block_bytes: u32, size: [u32; 2], pitch: u32) -> Surface {
    let format = Format::of_size(block_bytes).unwrap();
    Surface::plain(Generation::GEN12, BASE, format, size, pitch, tiling)
}

fn offset(surface: &Surface, level: u32, layer: u32, x: u32, y: u32, sample: u32) -> u64 {
    let layout = surface.layout().unwrap();
    layout.address(level, layer, x, y, sample).unwrap() - BASE
}

#[test]
fn each_tiling_places_a_byte_where_the_manuals_say() {
    let at = |tiling, x, y| offset(&plain(tiling, 1, [1024, 512], 2048), 0, 0, x, y, 0);
    assert_eq!(at(Tiling::Linear, 5, 3), 3 * 2048 + 5);
    assert_eq!(at(Tiling::X, 513, 9), 4 * 4096 + 4096 + 512 + 1);
    assert_eq!(at(Tiling::Y, 17, 33), 16 * 4096 + 512 + 16 + 1);
    assert_eq!(at(Tiling::Tile4, 16, 4), 64 + 256);
    assert_eq!(at(Tiling::Tile4, 64, 8), 512 + 1024);
    assert_eq!(at(Tiling::W, 9, 66), 16 * 4096 + 512 + 8 + 1);
    assert_eq!(at(Tiling::Yf, 64, 16), 4096 + 256);
    assert_eq!(at(Tiling::Ys, 128, 128), 0xc000);
    assert_eq!(at(Tiling::Tile64, 128, 32), 0x3000);
}

#[test]
fn level_two_lies_right_of_level_one() {
    let surface = Surface {
        levels: 4,
        layers: 2,
        qpitch: 40,
        ..plain(Tiling::Linear, 1, [21, 21], 100)
    };
    let starts = [0, 1, 2, 3].map(|level| offset(&surface, level, 0, 0, 0, 0));
    assert_eq!(starts, [0, 2400, 2412, 3212]);
    assert_eq!(offset(&surface, 1, 1, 0, 0, 0), 6400);
    assert_eq!(surface.byte_range(), Some(BASE..BASE + 7314));
    let one_level = Surface {
        first_level: 1,
        levels: 1,
        layers: 1,
        ..surface
    };
    assert_eq!(one_level.view_range(), Some(BASE + 2400..BASE + 3310));
}

#[test]
fn a_mip_tail_halves_its_tile_again_and_again() {
    let surface = Surface {
        levels: 7,
        mip_tail_start: 0,
        ..plain(Tiling::Ys, 4, [64, 64], 512)
    };
    let starts = [0, 1, 2, 3, 4, 5].map(|level| offset(&surface, level, 0, 0, 0, 0));
    assert_eq!(starts, [32768, 16384, 8192, 4096, 2048, 1536]);
    assert_eq!(surface.byte_range(), Some(BASE..BASE + 65536));
}

#[test]
fn interleaved_samples_come_in_squares_of_four_pixels() {
    let surface = Surface {
        samples: 8,
        sample_layout: SampleLayout::Interleaved,
        ..plain(Tiling::Linear, 1, [4, 4], 100)
    };
    let samples = [0, 1, 2, 3, 4].map(|sample| offset(&surface, 0, 0, 1, 1, sample));
    assert_eq!(samples, [101, 103, 301, 303, 105]);
    assert_eq!(offset(&surface, 0, 0, 2, 2, 0), 408);
}

#[test]
fn old_volumes_put_the_slices_of_a_level_side_by_side() {
    let surface = Surface {
        generation: Generation::GEN8,
        kind: SurfaceKind::ThreeD,
        depth: 8,
        layers: 8,
        levels: 2,
        ..plain(Tiling::Linear, 1, [8, 8], 100)
    };
    assert_eq!(offset(&surface, 0, 3, 0, 0, 0), 2400);
    assert_eq!(offset(&surface, 1, 3, 0, 0, 0), 6804);
}

#[test]
fn damaged_state_is_refused() {
    let error = |surface: Surface| surface.layout().unwrap_err();
    assert_eq!(
        error(plain(Tiling::Linear, 4, [16, 16], 0)),
        SurfaceError::ShortPitch { pitch: 0, row: 64 }
    );
    assert!(matches!(
        error(plain(Tiling::Y, 4, [16, 16], 100)),
        SurfaceError::RaggedPitch { .. }
    ));
    let huge = Surface {
        layers: 2048,
        qpitch: 16384,
        ..plain(Tiling::Y, 16, [16384, 16384], 1 << 18)
    };
    assert_eq!(error(huge), SurfaceError::TooLarge);
    assert_eq!(huge.byte_range(), None);
}

/// Well-formed surfaces of every tiling, with room to spare between rows and layers.
fn surfaces() -> impl Strategy<Value = Surface> {
    let tilings = select(vec![
        (Generation::GEN7, Tiling::Y),
        (Generation::GEN8, Tiling::X),
        (Generation::GEN9, Tiling::Linear),
        (Generation::GEN9, Tiling::W),
        (Generation::GEN9, Tiling::Yf),
        (Generation::GEN9, Tiling::Ys),
        (Generation::GEN12, Tiling::Y),
        (Generation::GEN12, Tiling::Yf),
        (Generation::GEN12, Tiling::Ys),
        (Generation::GEN12_5, Tiling::Tile4),
        (Generation::GEN12_5, Tiling::Tile64),
        (Generation::XE2, Tiling::Tile64),
    ]);
    let shape = (1..70_u32, 1..40_u32, 1..4_u32, 0..5_u32, 0..5_u32, 0..5_u32);
    (tilings, shape).prop_map(|((generation, tiling), shape)| {
        let (width, height, layers, bytes_log2, samples_log2, variety) = shape;
        let mut surface = Surface {
            generation,
            layers,
            levels: width.max(height).ilog2() + 1,
            qpitch: 1024,
            ..plain(tiling, 1 << bytes_log2, [width, height], 16384)
        };
        match variety {
            0 => (surface.kind, surface.depth) = (SurfaceKind::ThreeD, layers),
            1 | 2 => (surface.samples, surface.levels) = (1 << samples_log2, 1),
            _ => {}
        }
        if variety == 2 {
            surface.sample_layout = SampleLayout::Interleaved;
        }
        // The tail starts at the first level that fits its first slot, whatever the tile's shape.
        let side = match (tiling, variety) {
            (Tiling::Yf, 0) => 2,
            (Tiling::Yf, _) | (_, 0) => 8,
            _ => 32,
        };
        let fits = |level: &u32| surface.level_size(*level).iter().all(|size| *size <= side);
        if surface.samples == 1 {
            surface.mip_tail_start = (0..).find(fits).unwrap();
        }
        surface
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_texel_reads_back_as_it_was_written(surface in surfaces()) {
        let layout = surface.layout().unwrap();
        let range = surface.view_range().unwrap();
        let block_bytes = u64::from(surface.format.block_bytes());
        let mut slices = Vec::new();
        for level in surface.view_levels() {
            for layer in surface.view_layers(level) {
                slices.extend((0..surface.samples).map(|sample| layout.slice(level, layer, sample).unwrap()));
            }
        }
        let mut starts = Vec::new();
        for slice in &slices {
            prop_assert_eq!(slice.bands().flatten().collect::<Vec<_>>(), (0..slice.height).collect::<Vec<_>>());
            for y in 0..slice.height {
                let mut done = 0;
                for run in slice.runs(y, 0..slice.width) {
                    prop_assert!(range.start <= run.address && run.address + run.length as u64 <= range.end);
                    if done % block_bytes == 0 {
                        prop_assert_eq!(run.address, slice.address((done / block_bytes) as u32, y));
                    }
                    done += run.length as u64;
                    starts.push((run.address, run.length as u64));
                }
                prop_assert_eq!(done, u64::from(slice.width) * block_bytes);
            }
        }
        starts.sort_unstable();
        prop_assert!(starts.windows(2).all(|pair| pair[0].0 + pair[0].1 <= pair[1].0), "texels overlap");
    }
}
