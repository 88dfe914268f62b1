//! Where a surface's levels, layers, samples and texels lie in memory.
//!
//! All of them are placed on one plane of blocks, whose rows are `pitch` bytes long and which is cut into tiles.

mod slice;

use std::ops::Range;

pub(crate) use slice::{Run, Slice};

use super::description::{SampleLayout, Surface, SurfaceError, SurfaceKind, minify};
use super::mip_tail;
use super::tiling::{Tile, TileUse, Tiling};
use crate::device::Generation;

/// The first level of a view and its count of levels have four bits each.
const MAX_LEVELS: usize = 32;
/// Larger than the state or the blitter can express, and small enough that no sum below overflows.
const MAX_SIDE: u32 = 1 << 17;
const MAX_BYTES: u64 = 1 << 38;
/// W tiles hold 64 by 64 bytes, but their pitch counts them as 128 by 32.
const W_TILE_PITCH: u32 = 128;

/// A surface whose state has been checked, with the place of each of its levels.
#[derive(Clone, Debug)]
pub(crate) struct SurfaceLayout {
    surface: Surface,
    arrangement: Arrangement,
    block_bytes: u32,
    tile: Option<Tile>,
    /// From one row of tiles, or of a linear surface's blocks, to the next.
    band_bytes: u64,
    /// From level 0 to the view's last.
    levels: Vec<Level>,
}

/// How layers follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Arrangement {
    /// Each layer holds all levels, and lies `qpitch` rows under the one before.
    Stacked,
    /// Everything is in one row: buffers, and linear 1D surfaces from Gen9 on.
    Row,
    /// Each level holds all its slices, with twice as many side by side as the level before: 3D before Gen9.
    Volume,
}

#[derive(Clone, Copy, Debug)]
struct Level {
    /// In blocks.
    size: [u32; 2],
    /// Its size with all interleaved samples, rounded up to the alignment.
    padded: [u32; 2],
    /// Its first layer's x in bytes, y and z.
    origin: [u64; 3],
    layers: u32,
}

impl Surface {
    /// Checks the state, and places the levels. A buffer is a single row of its elements.
    pub fn layout(&self) -> Result<SurfaceLayout, SurfaceError> {
        SurfaceLayout::new(self)
    }

    /// The memory from the surface's address to the end of its view, in whole tiles. `None` if it is null or damaged.
    pub fn byte_range(&self) -> Option<Range<u64>> {
        Some(self.address..self.view_range()?.end)
    }

    /// The memory from the first to the last tile of the view's levels and layers. `None` if it is null or damaged.
    pub fn view_range(&self) -> Option<Range<u64>> {
        if self.is_buffer() {
            return Some(self.address..self.address.checked_add(self.buffer_bytes())?);
        }
        match self.planes() {
            Some([luma, chroma]) => Some(span(luma.view_range()?, chroma.view_range()?)),
            None => self.layout().ok()?.view_range(),
        }
    }

    /// The width and height of a tile in blocks. `None` if it has no tiles.
    pub fn tile_size(&self) -> Option<[u32; 2]> {
        self.check_fields().ok()?;
        let tile = Tile::new(self.tile_use())?;
        Some([tile.x.length() / self.format.block_bytes(), tile.y.length()])
    }

    fn interleaved_samples(&self) -> u32 {
        match self.sample_layout {
            SampleLayout::Interleaved => self.samples,
            SampleLayout::Layers => 1,
        }
    }

    fn tile_use(&self) -> TileUse {
        TileUse {
            generation: self.generation,
            tiling: self.tiling,
            block_bytes: self.format.block_bytes(),
            is_3d: self.kind == SurfaceKind::ThreeD,
            samples: self.samples / self.interleaved_samples(),
        }
    }

    fn arrangement(&self) -> Arrangement {
        let is_old = self.generation < Generation::GEN9;
        match self.kind {
            SurfaceKind::Buffer | SurfaceKind::Scratch => Arrangement::Row,
            SurfaceKind::OneD if !is_old && self.tiling == Tiling::Linear => Arrangement::Row,
            SurfaceKind::ThreeD if is_old => Arrangement::Volume,
            SurfaceKind::Cube if self.generation < Generation::GEN5 => Arrangement::Volume,
            _ => Arrangement::Stacked,
        }
    }

    /// The width and height of `level` in blocks, with all interleaved samples, rounded up to `alignment`.
    pub(super) fn padded_size(&self, level: u32, alignment: [u32; 2]) -> [u32; 2] {
        let spread = sample_spread(self.interleaved_samples());
        let (size, block) = ([self.width, self.height], self.format.block());
        [0, 1].map(|axis| {
            let pixels = match self.interleaved_samples() {
                1 => size[axis],
                _ => size[axis].next_multiple_of(2) * spread[axis],
            };
            let blocks = minify(pixels, level).div_ceil(block[axis]);
            blocks.next_multiple_of(alignment[axis].max(1))
        })
    }

    fn check_fields(&self) -> Result<(), SurfaceError> {
        let counts = [self.depth, self.layers, self.levels, self.samples];
        let others = [self.first_layer, self.alignment[0], self.alignment[1]];
        let sides = 1..=MAX_SIDE;
        if self.kind == SurfaceKind::Null {
            Err(SurfaceError::Null)
        } else if self.format.block_bytes() == 0 {
            Err(SurfaceError::Format(self.format))
        } else if !sides.contains(&self.width) || !sides.contains(&self.height) {
            Err(SurfaceError::Size(self.width, self.height))
        } else if !counts.iter().all(|count| sides.contains(count))
            || others.iter().any(|value| *value > MAX_SIDE)
            || self.view_levels().end as usize > MAX_LEVELS
            || self.address > u64::MAX / 2
        {
            Err(SurfaceError::TooLarge)
        } else if !matches!(self.samples, 1 | 2 | 4 | 8 | 16) {
            Err(SurfaceError::Layout("this number of samples"))
        } else if self.levels_to_the_right && self.view_levels().end > 1 {
            Err(SurfaceError::Layout("a mip chain that runs to the right"))
        } else {
            Ok(())
        }
    }
}

impl SurfaceLayout {
    fn new(surface: &Surface) -> Result<Self, SurfaceError> {
        surface.check_fields()?;
        let mut layout = Self {
            surface: *surface,
            arrangement: surface.arrangement(),
            block_bytes: surface.format.block_bytes(),
            tile: None,
            band_bytes: surface.pitch.into(),
            levels: Vec::new(),
        };
        if surface.is_buffer() {
            layout.place_elements();
        } else {
            layout.cut_into_tiles()?;
            layout.place_levels()?;
            layout.check_spacing()?;
        }
        match layout.view_range() {
            Some(range) if range.end - surface.address > MAX_BYTES => Err(SurfaceError::TooLarge),
            _ => Ok(layout),
        }
    }

    fn place_elements(&mut self) {
        let size = [u32::try_from(self.surface.elements).unwrap_or(u32::MAX), 1];
        self.levels.push(Level {
            size,
            padded: size,
            origin: [0; 3],
            layers: 1,
        });
    }

    fn cut_into_tiles(&mut self) -> Result<(), SurfaceError> {
        let Surface { tiling, pitch, .. } = self.surface;
        if tiling == Tiling::Linear {
            return Ok(());
        }
        let tile = Tile::new(self.surface.tile_use())
            .ok_or(SurfaceError::Layout("this tiling with this size of texel"))?;
        let tile_pitch = match tiling {
            Tiling::W => W_TILE_PITCH,
            _ => tile.x.length(),
        };
        if pitch % tile_pitch != 0 {
            return Err(SurfaceError::RaggedPitch {
                pitch,
                tile: tile_pitch,
            });
        }
        self.band_bytes = u64::from(pitch / tile_pitch) << tile.size_log2;
        self.tile = Some(tile);
        Ok(())
    }

    fn place_levels(&mut self) -> Result<(), SurfaceError> {
        let surface = &self.surface;
        let (alignment, tail_start) = match self.tile {
            Some(Tile { x, y, .. }) if surface.tiling.is_standard() => (
                [x.length() / self.block_bytes, y.length()],
                surface.mip_tail_start,
            ),
            _ => (surface.alignment, u32::MAX),
        };
        let block = surface.format.block();
        let bytes = |blocks: u32| u64::from(blocks) * u64::from(self.block_bytes);
        let mut x = bytes(surface.offset[0] / block[0]);
        let mut y = u64::from(surface.offset[1] / block[1]);
        for index in 0..surface.view_levels().end {
            let [width, height, depth] = surface.level_size(index);
            let padded = surface.padded_size(index, alignment);
            let layers = match surface.kind {
                SurfaceKind::ThreeD => depth,
                _ => surface.first_layer + surface.layers,
            };
            let [slot_x, slot_y, slot_z] = match index.checked_sub(tail_start) {
                None => [0; 3],
                Some(slot) => mip_tail::slot(surface.tile_use(), slot)
                    .ok_or(SurfaceError::Layout("a mip tail with this many levels"))?
                    .map(u64::from),
            };
            self.levels.push(Level {
                size: [width.div_ceil(block[0]), height.div_ceil(block[1])],
                padded,
                origin: [x + slot_x, y + slot_y, slot_z],
                layers,
            });
            let rows = u64::from(padded[1]);
            match self.arrangement {
                _ if index >= tail_start => {}
                Arrangement::Row => x += bytes(padded[0]),
                Arrangement::Volume => y += rows * u64::from(layers).div_ceil(1 << index),
                // Level 2 lies to the right of level 1, and every other level under the one before.
                Arrangement::Stacked if index == 1 => x += bytes(padded[0]),
                Arrangement::Stacked => y += rows,
            }
        }
        Ok(())
    }

    /// Refuses rows and layers that would lie on top of each other.
    fn check_spacing(&self) -> Result<(), SurfaceError> {
        let Surface { pitch, qpitch, .. } = self.surface;
        let Level { size, layers, .. } = self.levels[0];
        let row = u64::from(size[0]) * u64::from(self.block_bytes);
        let is_one_row = self.arrangement == Arrangement::Row
            || (self.tile.is_none() && size[1] == 1 && layers == 1 && self.levels.len() == 1);
        if row > pitch.into() && !is_one_row {
            return Err(SurfaceError::ShortPitch { pitch, row });
        }
        let layers_in_a_tile = self.tile.map_or(1, |tile| tile.z.length());
        let is_layered = layers * self.surface.tile_use().samples > layers_in_a_tile;
        if self.arrangement == Arrangement::Stacked && is_layered && qpitch < size[1] {
            return Err(SurfaceError::ShortQPitch {
                qpitch,
                rows: size[1],
            });
        }
        Ok(())
    }

    /// Levels and layers count from the start of the image. `None` for one that lies past the view's last.
    #[inline]
    pub fn slice(&self, level: u32, layer: u32, sample: u32) -> Option<Slice<'_>> {
        let (surface, place) = (&self.surface, self.levels.get(level as usize)?);
        if layer >= place.layers || sample >= surface.samples {
            return None;
        }
        let is_interleaved = surface.interleaved_samples() > 1;
        let index = match is_interleaved {
            true => u64::from(layer),
            false => u64::from(layer) * u64::from(surface.samples) + u64::from(sample),
        };
        let [mut x, mut y, z] = place.origin;
        let (block_bytes, qpitch) = (u64::from(self.block_bytes), u64::from(surface.qpitch));
        let mut base = surface.address;
        match (self.arrangement, &self.tile) {
            (Arrangement::Row, _) => x += index * qpitch * block_bytes,
            (Arrangement::Volume, _) => {
                x += index % (1 << level) * u64::from(place.padded[0]) * block_bytes;
                y += (index >> level) * u64::from(place.padded[1]);
            }
            (Arrangement::Stacked, None) => y += index * qpitch,
            (Arrangement::Stacked, Some(tile)) => {
                y += ((z + index) >> tile.z.length_log2) * qpitch;
                base += tile.z.offset(z + index);
            }
        }
        Some(Slice {
            layout: self,
            width: place.size[0],
            height: place.size[1],
            origin: [x, y],
            base,
            sample: is_interleaved.then_some(sample),
        })
    }

    /// The address of the texel, or compressed block, at `x` and `y`. `None` if it is out of bounds.
    #[cfg(test)]
    pub fn address(&self, level: u32, layer: u32, x: u32, y: u32, sample: u32) -> Option<u64> {
        let slice = self.slice(level, layer, sample)?;
        (x < slice.width && y < slice.height).then(|| slice.address(x, y))
    }

    /// Whether a texel's bytes may lie apart, as those of three channels do in a tile. Then only runs can find them.
    pub fn splits_texels(&self) -> bool {
        self.tile
            .is_some_and(|tile| tile.x.run_length() % self.block_bytes != 0)
    }

    fn view_range(&self) -> Option<Range<u64>> {
        let surface = &self.surface;
        let ends = surface.view_levels().flat_map(|level| {
            let layers = surface.view_layers(level);
            let last = layers.end.saturating_sub(1).max(layers.start);
            [
                self.slice(level, layers.start, 0),
                self.slice(level, last, surface.samples - 1),
            ]
        });
        ends.flatten().map(|slice| slice.byte_range()).reduce(span)
    }
}

/// How many interleaved samples of a pixel lie side by side, and how many under each other.
#[inline]
fn sample_spread(samples: u32) -> [u32; 2] {
    match samples {
        2 => [2, 1],
        4 => [2, 2],
        8 => [4, 2],
        16 => [4, 4],
        _ => [1, 1],
    }
}

fn span(a: Range<u64>, b: Range<u64>) -> Range<u64> {
    a.start.min(b.start)..a.end.max(b.end)
}
