//! One 2D image of a surface, and the addresses of its texels.

use std::ops::Range;

use super::{MAX_BYTES, SurfaceLayout, sample_spread};

/// Bytes that follow each other both in memory and in a row of texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub address: u64,
    pub length: usize,
}

/// One sample of one layer of one level: a plain 2D image.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slice<'a> {
    pub(super) layout: &'a SurfaceLayout,
    /// In blocks.
    pub width: u32,
    pub height: u32,
    /// In bytes and rows.
    pub(super) origin: [u64; 2],
    /// The surface's address, and what this slice's depth within a tile adds to it.
    pub(super) base: u64,
    /// Set where samples are interleaved.
    pub(super) sample: Option<u32>,
}

impl Slice<'_> {
    /// The address of the block at `x` and `y`, which must be in bounds.
    #[inline]
    pub fn address(&self, x: u32, y: u32) -> u64 {
        self.row_address(y) + self.column_offset(self.column(x))
    }

    /// The pieces of memory that hold blocks `columns` of row `y`, from left to right.
    #[inline]
    pub fn runs(&self, y: u32, columns: Range<u32>) -> impl Iterator<Item = Run> {
        let row = self.row_address(y);
        let block_bytes = u64::from(self.layout.block_bytes);
        let tile_run = self.layout.tile.as_ref().map(|tile| tile.x.run_length());
        // Blocks that lie side by side on the plane are taken together.
        let is_dense = self.sample.is_none() && self.column_step() == block_bytes;
        let together = if is_dense { columns.len().max(1) } else { 1 };
        let mut firsts = columns.step_by(together);
        let mut bytes = 0..0;
        std::iter::from_fn(move || {
            if bytes.is_empty() {
                let start = self.column(firsts.next()?);
                bytes = start..start + together as u64 * block_bytes;
            }
            let start = bytes.start;
            bytes.start = match tile_run {
                Some(length) => bytes.end.min((start | u64::from(length - 1)) + 1),
                None => bytes.end,
            };
            Some(Run {
                address: row + self.column_offset(start),
                length: (bytes.start - start) as usize,
            })
        })
    }

    /// The memory from its first tile to its last.
    pub fn byte_range(&self) -> Range<u64> {
        self.range_of(0..self.width, 0..self.height)
    }

    /// The memory from the first to the last tile of a rectangle of blocks, which must be in bounds and not empty.
    pub fn range_of(&self, columns: Range<u32>, rows: Range<u32>) -> Range<u64> {
        let first = self.address(columns.start, rows.start);
        let last_byte =
            self.column(columns.end.saturating_sub(1)) + u64::from(self.layout.block_bytes) - 1;
        let last = self.row_address(rows.end.saturating_sub(1)) + self.column_offset(last_byte);
        let size_log2 = self.layout.tile.as_ref().map_or(0, |tile| tile.size_log2);
        let base = self.layout.surface.address;
        let tile_start = |address: u64| base + ((address - base) >> size_log2 << size_log2);
        tile_start(first)..tile_start(last) + (1 << size_log2)
    }

    /// Its rows, in groups that each lie in one row of tiles.
    pub fn bands(&self) -> impl Iterator<Item = Range<u32>> {
        let tile_rows_log2 = self.layout.tile.as_ref().map_or(0, |t| t.y.length_log2);
        let band_of = move |y: u32| self.row(y) >> tile_rows_log2;
        let mut next = 0;
        std::iter::from_fn(move || {
            let start = next;
            next = (start..self.height)
                .find(|y| band_of(*y) != band_of(start))
                .unwrap_or(self.height);
            (start < next).then_some(start..next)
        })
    }

    #[inline]
    fn column_step(&self) -> u64 {
        match self.layout.surface.is_buffer() {
            true => self.layout.surface.pitch.into(),
            false => self.layout.block_bytes.into(),
        }
    }

    /// Where block `x` starts in a row of the plane, in bytes.
    #[inline]
    fn column(&self, x: u32) -> u64 {
        self.origin[0] + self.among_samples(x, 0) * self.column_step()
    }

    #[inline]
    fn row(&self, y: u32) -> u64 {
        self.origin[1] + self.among_samples(y, 1)
    }

    /// Interleaved samples come in squares of 2 by 2 pixels. The bits of a sample's number step right and down in turn.
    #[inline]
    fn among_samples(&self, coordinate: u32, axis: usize) -> u64 {
        let coordinate = u64::from(coordinate);
        let Some(sample) = self.sample else {
            return coordinate;
        };
        let spread = u64::from(sample_spread(self.layout.surface.samples)[axis]);
        let square = u64::from((sample >> axis & 1) | (sample >> (axis + 2) & 1) << 1);
        (coordinate / 2 * spread + square) * 2 + coordinate % 2
    }

    #[inline]
    fn row_address(&self, y: u32) -> u64 {
        let row = self.row(y);
        let (band, within) = match &self.layout.tile {
            Some(tile) => (row >> tile.y.length_log2, tile.y.offset(row)),
            None => (row, 0),
        };
        // Only a layout that is about to be refused comes near the limit.
        let bands = band.saturating_mul(self.layout.band_bytes);
        self.base + bands.min(MAX_BYTES) + within
    }

    #[inline]
    fn column_offset(&self, byte: u64) -> u64 {
        match &self.layout.tile {
            Some(tile) => (byte >> tile.x.length_log2 << tile.size_log2) + tile.x.offset(byte),
            None => byte,
        }
    }
}
