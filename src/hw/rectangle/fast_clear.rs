//! The size of what a fast clear marks.

use crate::device::Generation;
use crate::hw::surface::{Surface, Tiling};

/// How many of the target's pixels, across and down, each pixel of a fast clear's rectangle stands for.
pub(crate) fn fast_clear_scale(target: &Surface) -> Option<[u32; 2]> {
    let generation = target.generation;
    let is_xe2 = generation >= Generation::XE2;
    if target.samples > 1 {
        let across = match target.samples {
            8 => 2,
            16 => 1,
            _ => 8,
        };
        return Some(if is_xe2 { [across * 8, 4] } else { [across, 2] });
    }
    let pixels_in = |bytes: u32| bytes.checked_div(target.format.block_bytes());
    let part_of_tile = |parts: u32| Some(target.tile_size()?.map(|side| side / parts));
    match (generation, target.tiling) {
        _ if is_xe2 => Some([pixels_in(64)?, 4]),
        (Generation::GEN12_5, Tiling::Tile4) => Some([pixels_in(1024)?, 16]),
        (Generation::GEN12_5, Tiling::Tile64) => part_of_tile(2),
        (Generation::GEN12, Tiling::Y) => Some([pixels_in(256)?, 16]),
        (Generation::GEN12, Tiling::Ys) => part_of_tile(4),
        (Generation::GEN9 | Generation::GEN11, Tiling::Y) => Some([pixels_in(256)?, 32]),
        _ => None,
    }
}
