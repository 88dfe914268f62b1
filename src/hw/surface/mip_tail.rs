//! Mip tails: the fixed places of a surface's smallest levels inside the one tile that they share.

use super::tiling::{TileUse, Tiling};
use crate::device::Generation;

/// Where each level of a tail starts in a 64 KiB tile, as x in bytes, y and z: for small, middling and large blocks.
type Slots = [&'static [[u16; 3]]; 3];

/// For blocks of 1, of 2 or 4, and of 8 or 16 bytes.
#[rustfmt::skip]
const FLAT: Slots = [
    &[
        [128, 0, 0], [0, 128, 0], [64, 0, 0], [0, 64, 0], [32, 0, 0], [16, 32, 0], [0, 48, 0], [0, 32, 0],
        [16, 16, 0], [16, 0, 0], [0, 16, 0], [0, 0, 0], [0, 4, 0], [0, 8, 0], [0, 12, 0],
    ],
    &[
        [256, 0, 0], [0, 64, 0], [128, 0, 0], [0, 32, 0], [64, 0, 0], [32, 16, 0], [0, 24, 0], [0, 16, 0],
        [32, 8, 0], [32, 0, 0], [0, 8, 0], [0, 0, 0], [0, 4, 0], [16, 0, 0], [16, 4, 0],
    ],
    &[
        [512, 0, 0], [0, 32, 0], [256, 0, 0], [0, 16, 0], [128, 0, 0], [64, 8, 0], [0, 12, 0], [0, 8, 0],
        [64, 4, 0], [64, 0, 0], [0, 4, 0], [0, 0, 0], [16, 0, 0], [32, 0, 0], [48, 0, 0],
    ],
];

/// This and the next two are for blocks of 1 or 2, of 4, and of 8 or 16 bytes.
#[rustfmt::skip]
const GEN9_VOLUME: Slots = [
    &[
        [32, 0, 0], [0, 16, 0], [0, 0, 16], [16, 0, 0], [0, 8, 0], [0, 0, 8], [0, 4, 4], [0, 4, 0],
        [0, 0, 7], [0, 0, 6], [0, 0, 5], [0, 0, 4], [0, 0, 3], [0, 0, 2], [0, 0, 1], [0, 0, 0],
    ],
    &[
        [64, 0, 0], [0, 16, 0], [0, 0, 8], [32, 0, 0], [0, 8, 0], [0, 0, 4], [16, 4, 0], [0, 4, 0],
        [16, 0, 3], [16, 0, 2], [16, 0, 1], [16, 0, 0], [0, 0, 3], [0, 0, 2], [0, 0, 1], [0, 0, 0],
    ],
    &[
        [128, 0, 0], [0, 8, 0], [0, 0, 8], [64, 0, 0], [0, 4, 0], [0, 0, 4], [48, 0, 0], [32, 0, 0],
        [16, 0, 3], [16, 0, 2], [16, 0, 1], [16, 0, 0], [0, 0, 3], [0, 0, 2], [0, 0, 1], [0, 0, 0],
    ],
];

/// Gen11 and Gen12.
#[rustfmt::skip]
const YS_VOLUME: Slots = [
    &[
        [32, 0, 0], [0, 16, 0], [0, 0, 16], [16, 0, 0], [0, 8, 0], [8, 0, 8], [0, 4, 8], [0, 0, 8],
        [8, 4, 0], [8, 0, 0], [0, 4, 0], [4, 0, 4], [0, 0, 4], [4, 0, 0], [0, 0, 0],
    ],
    &[
        [64, 0, 0], [0, 16, 0], [0, 0, 8], [32, 0, 0], [0, 8, 0], [16, 0, 4], [0, 4, 4], [0, 0, 4],
        [16, 4, 0], [16, 0, 0], [0, 4, 0], [8, 0, 2], [0, 0, 2], [8, 0, 0], [0, 0, 0],
    ],
    &[
        [128, 0, 0], [0, 8, 0], [0, 0, 8], [64, 0, 0], [0, 4, 0], [32, 0, 4], [0, 2, 4], [0, 0, 4],
        [32, 2, 0], [32, 0, 0], [0, 2, 0], [16, 0, 2], [0, 0, 2], [16, 0, 0], [0, 0, 0],
    ],
];

/// From Gen12.5 on.
#[rustfmt::skip]
const TILE64_VOLUME: Slots = [
    &[
        [32, 0, 0], [0, 16, 0], [0, 0, 16], [16, 0, 0], [0, 8, 0], [0, 4, 8], [0, 0, 12], [0, 0, 8],
        [0, 4, 4], [0, 4, 0], [0, 0, 4], [0, 0, 0], [0, 0, 1], [0, 0, 2], [0, 0, 3],
    ],
    &[
        [64, 0, 0], [0, 16, 0], [0, 0, 8], [32, 0, 0], [0, 8, 0], [16, 0, 4], [0, 4, 4], [0, 0, 4],
        [16, 4, 0], [16, 0, 0], [0, 4, 0], [0, 0, 0], [0, 0, 1], [0, 0, 2], [0, 0, 3],
    ],
    &[
        [128, 0, 0], [0, 8, 0], [0, 0, 8], [64, 0, 0], [0, 4, 0], [32, 0, 4], [16, 0, 4], [0, 0, 4],
        [48, 0, 0], [32, 0, 0], [16, 0, 0], [0, 0, 0], [0, 0, 1], [0, 0, 2], [0, 0, 3],
    ],
];

/// A 4 KiB tile has no room for the first slots.
const SLOTS_TOO_LARGE_FOR_YF: usize = 4;

/// Gen9 fills the slots of a 2D tail from this one on in reverse.
const GEN9_REVERSED_FROM: usize = 11;

/// Where the tail's level number `index` starts, as x in bytes, y and z. `None` if the tail has no room for it.
pub(super) fn slot(usage: TileUse, index: u32) -> Option<[u32; 3]> {
    let is_gen9 = usage.generation < Generation::GEN11;
    let [small, middling, large] = match usage.tiling {
        _ if !usage.is_3d => FLAT,
        Tiling::Tile64 => TILE64_VOLUME,
        _ if is_gen9 => GEN9_VOLUME,
        _ => YS_VOLUME,
    };
    let slots = match (usage.is_3d, usage.block_bytes) {
        (_, 1) | (true, 2) => small,
        (_, 2 | 4) => middling,
        _ => large,
    };
    let mut index = index as usize;
    if usage.tiling == Tiling::Yf {
        index += SLOTS_TOO_LARGE_FOR_YF;
    }
    if is_gen9 && !usage.is_3d && (GEN9_REVERSED_FROM..slots.len()).contains(&index) {
        index = slots.len() - 1 - (index - GEN9_REVERSED_FROM);
    }
    Some(slots.get(index)?.map(u32::from))
}
