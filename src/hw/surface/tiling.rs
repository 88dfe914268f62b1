//! Tilings: where each byte lies inside a tile.

use std::fmt;

use crate::device::Generation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tiling {
    Linear,
    X,
    Y,
    /// For stencil, before Gen12.
    W,
    Yf,
    Ys,
    Tile4,
    Tile64,
}

impl Tiling {
    /// Whether a tile's shape depends on the surface. These tilings align levels to whole tiles, and have a mip tail.
    pub(super) fn is_standard(self) -> bool {
        matches!(self, Self::Yf | Self::Ys | Self::Tile64)
    }

    /// The tiling that a two-bit tile mode stands for, with the tiled resource mode of Gen9 to Gen12.
    pub(in crate::hw) fn from_modes(
        generation: Generation,
        tile_mode: u32,
        resource_mode: u32,
    ) -> Self {
        let has_tile4 = generation >= Generation::GEN12_5;
        match (tile_mode, resource_mode) {
            (0, _) => Self::Linear,
            (1, _) if has_tile4 => Self::Tile64,
            (1, _) => Self::W,
            (2, _) => Self::X,
            _ if has_tile4 => Self::Tile4,
            (_, 1) => Self::Yf,
            (_, 2) => Self::Ys,
            _ => Self::Y,
        }
    }
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Linear => "linear",
            Self::X => "X",
            Self::Y => "Y",
            Self::W => "W",
            Self::Yf => "Yf",
            Self::Ys => "Ys",
            Self::Tile4 => "Tile4",
            Self::Tile64 => "Tile64",
        })
    }
}

/// What picks the shape of a tile.
#[derive(Clone, Copy)]
pub(super) struct TileUse {
    pub generation: Generation,
    pub tiling: Tiling,
    pub block_bytes: u32,
    pub is_3d: bool,
    /// The samples that have layers of their own. Interleaved ones count as 1.
    pub samples: u32,
}

/// The shape of a tile: which bits of an offset into it come from which coordinate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    /// In bytes.
    pub x: Axis,
    pub y: Axis,
    /// The slices of a 3D surface, or the samples of a multisampled one, that share a tile.
    pub z: Axis,
    pub size_log2: u32,
}

impl Tile {
    /// `None` for a linear surface, and for a use that the tiling does not have.
    pub fn new(usage: TileUse) -> Option<Self> {
        let pattern = pattern(usage)?;
        let bits_of = |letter| {
            let places = pattern.bytes().enumerate();
            places.fold(0, |mask, (bit, at)| mask | u32::from(at == letter) << bit)
        };
        let size_log2 = pattern.len() as u32;
        // In Yf and Ys, samples take over the highest bits.
        let sample_bits = match usage.tiling {
            Tiling::Yf | Tiling::Ys => (usage.samples - 1) << (size_log2 - usage.samples.ilog2()),
            _ => 0,
        };
        Some(Self {
            x: Axis::new(bits_of(b'x') & !sample_bits),
            y: Axis::new(bits_of(b'y') & !sample_bits),
            z: Axis::new(bits_of(b'z') | sample_bits),
            size_log2,
        })
    }
}

/// One coordinate's share of the offsets in a tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    mask: u32,
    pub length_log2: u32,
    /// The offsets of a coordinate's low five bits, and of its next five.
    offsets: [[u16; 32]; 2],
}

impl Axis {
    fn new(mask: u32) -> Self {
        let high_mask = (0..5).fold(mask, |rest, _| rest & rest.wrapping_sub(1));
        let count_within = |mask: u32| {
            let mut next = 0_u32;
            std::array::from_fn(|_| {
                let current = next;
                // With the bits outside the mask set, the carry jumps over them.
                next = (next | !mask).wrapping_add(1) & mask;
                current as u16
            })
        };
        Self {
            mask,
            length_log2: mask.count_ones(),
            offsets: [count_within(mask & !high_mask), count_within(high_mask)],
        }
    }

    pub fn length(&self) -> u32 {
        1 << self.length_log2
    }

    /// How many consecutive coordinates have consecutive offsets.
    pub fn run_length(&self) -> u32 {
        1 << self.mask.trailing_ones()
    }

    /// What `coordinate` adds to the offset within its tile.
    #[inline]
    pub fn offset(&self, coordinate: u64) -> u64 {
        let [low, high] = &self.offsets;
        u64::from(low[coordinate as usize % 32] | high[coordinate as usize / 32 % 32])
    }
}

/// For each bit of an offset into a tile, from bit 0 up, the coordinate whose next bit it takes.
fn pattern(usage: TileUse) -> Option<&'static str> {
    if usage.tiling.is_standard() && !matches!(usage.block_bytes, 1 | 2 | 4 | 8 | 16) {
        return None;
    }
    Some(match usage.tiling {
        Tiling::Linear => return None,
        Tiling::X => "xxxxxxxxxyyy",
        Tiling::Y => "xxxxyyyyyxxx",
        Tiling::W => "xyxyxyyyyxxx",
        Tiling::Tile4 => "xxxxyyxxyxyy",
        Tiling::Yf => &ys_pattern(usage)[..12],
        Tiling::Ys => ys_pattern(usage),
        Tiling::Tile64 if usage.generation >= Generation::XE2 => xe2_tile64_pattern(usage),
        Tiling::Tile64 => tile64_pattern(usage),
    })
}

fn ys_pattern(usage: TileUse) -> &'static str {
    let is_gen9 = usage.generation < Generation::GEN11;
    match (usage.is_3d, usage.block_bytes) {
        (false, 1) => "xxxxyyyyyxyxyxyx",
        (false, 2 | 4) => "xxxxyyyxyxyxyxyx",
        (false, _) => "xxxxyyxxyxyxyxyx",
        (true, 1 | 2) if is_gen9 => "xxxxyyzzzyzyxzyx",
        (true, 4) if is_gen9 => "xxxxyyzzyxzyxzyx",
        (true, _) if is_gen9 => "xxxxyyzzxxzyxzyx",
        (true, 1 | 2) => "xxzzyyxzyxzyxzyx",
        (true, 4) => "xxxzyyxzyxzyxzyx",
        (true, _) => "xxxxyzxzyxzyxzyx",
    }
}

fn tile64_pattern(usage: TileUse) -> &'static str {
    match (usage.is_3d, usage.samples, usage.block_bytes) {
        (true, _, 1) => "xxxxyyxzyzyyxzzz",
        (true, _, 2) => "xxxxyyxzyzxyyzzz",
        (true, _, 4) => "xxxxyyxzyzxyxyzz",
        (true, _, _) => "xxxxyyxzyzxxxyzz",
        (_, 1, 1) => "xxxxyyxxyxyyxyyy",
        (_, 1, 2 | 4) => "xxxxyyxxyxyyxxyy",
        (_, 1, _) => "xxxxyyxxyxyyxxxy",
        (_, 2, 1) => "xxxxyyxzyxyyxyyy",
        (_, 2, 2 | 4) => "xxxxyyxzyxyyxxyy",
        (_, 2, _) => "xxxxyyxzyxyyxxxy",
        // A tile holds four samples at most. The others lie in further layers.
        (_, _, 1) => "xxxxyyxzzxyyxyyy",
        (_, _, 2 | 4) => "xxxxyyxzzxyyxxyy",
        (_, _, _) => "xxxxyyxzzxyyxxxy",
    }
}

fn xe2_tile64_pattern(usage: TileUse) -> &'static str {
    match (usage.is_3d, usage.samples, usage.block_bytes) {
        (true, _, 1 | 2) => "xxxxyyxxzzyyyzzz",
        (true, _, 4) => "xxxxyyxxzzyyxyzz",
        (true, _, _) => "xxxxyyxxzzyxxyzz",
        (_, 1, _) | (_, 2, 8) => tile64_pattern(usage),
        (_, 2, 1) => "xxxxyyxxzxyyyyyy",
        (_, 2, 2 | 4) => "xxxxyyxxzxyyxyyy",
        (_, 2, _) => "xxxxyyxxzxyyxxxy",
        (_, 4, 1) => "xxxxyyxxzzyyxyyy",
        (_, 4, 2 | 4) => "xxxxyyxxzzyyxxyy",
        (_, 4, _) => "xxxxyyxxzzyyxxxy",
        (_, 8, 1 | 2) => "xxxxyyxzzzxyxyyy",
        (_, 8, _) => "xxxxyyxzzzxyxxyy",
        (_, _, 1) => "xxxxyyzzzzxyxyyy",
        (_, _, 16) => "xxxxyyzzzzxyxxxy",
        (_, _, _) => "xxxxyyzzzzxyxxyy",
    }
}
