//! One image of a surface, read out of memory and untiled.

use std::ops::Range;

use crate::hw::surface::{ChannelSelect, Format, Slice, Surface, SurfaceError};

/// The size of the largest texture of four bytes a pixel that the hardware takes.
const MAX_BYTES: u64 = 1 << 30;

/// Which image of a surface. Levels and layers count from the start of the surface, not of its view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Part {
    pub level: u32,
    pub layer: u32,
    pub sample: u32,
}

/// Bytes that a read could not give, by their place in its buffer, and why.
pub(crate) struct Gap<Cause> {
    pub bytes: Range<usize>,
    pub cause: Cause,
}

/// Texels as they are stored, row after row with no padding.
pub(crate) struct Texels<Cause> {
    pub format: Format,
    pub channel_selects: [ChannelSelect; 4],
    /// In pixels.
    pub size: [u32; 2],
    /// The image, and behind it the chroma of a planar format.
    pub planes: Vec<Plane>,
    /// Each reason why blocks are unknown, and how many are.
    pub causes: Vec<(Cause, u64)>,
}

pub(crate) struct Plane {
    pub format: Format,
    /// In blocks.
    pub columns: usize,
    pub rows: usize,
    /// An unknown block is all zeros.
    pub bytes: Vec<u8>,
    /// For each block.
    pub is_unknown: Vec<bool>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TexelError {
    #[error(transparent)]
    Surface(#[from] SurfaceError),
    #[error("it is a buffer, and no image")]
    Buffer,
    #[error("it has no {what} {asked}: the last is {last}")]
    NoSuchPart {
        what: &'static str,
        asked: u32,
        last: u32,
    },
    #[error("one image of it holds {0} bytes, and the limit is 1 GiB")]
    TooLarge(u64),
}

impl<Cause: PartialEq> Texels<Cause> {
    /// `read` fills a buffer from an address, and returns the gaps that it had to leave.
    pub fn read(
        surface: &Surface,
        part: Part,
        mut read: impl FnMut(u64, &mut [u8]) -> Vec<Gap<Cause>>,
    ) -> Result<Self, TexelError> {
        if surface.is_buffer() {
            return Err(TexelError::Buffer);
        }
        let [width, height, _] = surface.level_size(part.level);
        let mut texels = Self {
            format: surface.format,
            channel_selects: surface.channel_selects,
            size: [width, height],
            planes: Vec::new(),
            causes: Vec::new(),
        };
        for plane in surface.planes().map_or(vec![*surface], Vec::from) {
            let layout = plane.layout()?;
            let slice = layout.slice(part.level, part.layer, part.sample);
            let slice = slice.ok_or_else(|| missing(surface, part))?;
            texels.add_plane(plane.format, &slice, &mut read)?;
        }
        Ok(texels)
    }

    /// Memory is read a row of tiles at a time, which is small enough to stay in the cache while it is untiled.
    fn add_plane(
        &mut self,
        format: Format,
        slice: &Slice<'_>,
        read: &mut impl FnMut(u64, &mut [u8]) -> Vec<Gap<Cause>>,
    ) -> Result<(), TexelError> {
        let mut plane = Plane::new(format, slice)?;
        let row_bytes = plane.row_bytes();
        let mut band = Vec::new();
        for rows in slice.bands() {
            let range = slice.range_of(0..slice.width, rows.clone());
            band.resize((range.end - range.start) as usize, 0);
            let mut gaps = Vec::new();
            for piece in pieces(slice, rows.clone(), &range, row_bytes) {
                let found = read(range.start + piece.start as u64, &mut band[piece.clone()]);
                gaps.extend(found.into_iter().map(|Gap { bytes, cause }| Gap {
                    bytes: piece.start + bytes.start..piece.start + bytes.end,
                    cause,
                }));
            }
            let gaps = self.number_causes(gaps);
            for y in rows {
                let mut at = y as usize * row_bytes;
                for run in slice.runs(y, 0..slice.width) {
                    let from = (run.address - range.start) as usize;
                    let source = from..from + run.length;
                    if gaps.is_empty() {
                        copy_run(&band[source], &mut plane.bytes[at..]);
                    } else {
                        self.copy_around_gaps(&band, source, &gaps, &mut plane, at);
                    }
                    at += run.length;
                }
            }
        }
        self.causes.retain(|(_, blocks)| *blocks > 0);
        plane.clear_partly_known_blocks(!self.causes.is_empty());
        self.planes.push(plane);
        Ok(())
    }

    /// Sorts the gaps, and replaces each cause by its place in [`Self::causes`].
    fn number_causes(&mut self, gaps: Vec<Gap<Cause>>) -> Vec<Gap<usize>> {
        let mut numbered = Vec::new();
        for Gap { bytes, cause } in gaps {
            let known = self.causes.iter().rposition(|(known, _)| *known == cause);
            let cause = known.unwrap_or_else(|| {
                self.causes.push((cause, 0));
                self.causes.len() - 1
            });
            numbered.push(Gap { bytes, cause });
        }
        numbered.sort_by_key(|gap| gap.bytes.start);
        numbered
    }

    fn copy_around_gaps(
        &mut self,
        band: &[u8],
        source: Range<usize>,
        gaps: &[Gap<usize>],
        plane: &mut Plane,
        at: usize,
    ) {
        let block_bytes = plane.format.block_bytes() as usize;
        let place = |byte: usize| at + byte - source.start;
        let first = gaps.partition_point(|gap| gap.bytes.end <= source.start);
        let mut next = source.start;
        for gap in (gaps[first..].iter()).take_while(|gap| gap.bytes.start < source.end) {
            let start = gap.bytes.start.max(next);
            plane.bytes[place(next)..place(start)].copy_from_slice(&band[next..start]);
            next = gap.bytes.end.clamp(start, source.end);
            let blocks = place(start) / block_bytes..place(next).div_ceil(block_bytes);
            for is_unknown in &mut plane.is_unknown[blocks] {
                self.causes[gap.cause].1 += u64::from(!*is_unknown);
                *is_unknown = true;
            }
        }
        plane.bytes[place(next)..place(source.end)].copy_from_slice(&band[next..source.end]);
    }
}

impl<Cause> Texels<Cause> {
    pub fn blocks(&self) -> u64 {
        let counts = self.planes.iter().map(|plane| plane.is_unknown.len());
        counts.sum::<usize>() as u64
    }

    pub fn is_all_unknown(&self) -> bool {
        self.unknown_blocks() == self.blocks()
    }

    pub fn unknown_blocks(&self) -> u64 {
        self.causes.iter().map(|(_, blocks)| blocks).sum()
    }
}

impl Plane {
    fn new(format: Format, slice: &Slice<'_>) -> Result<Self, TexelError> {
        let blocks = u64::from(slice.width) * u64::from(slice.height);
        let bytes = blocks * u64::from(format.block_bytes());
        if bytes > MAX_BYTES {
            return Err(TexelError::TooLarge(bytes));
        }
        Ok(Self {
            format,
            columns: slice.width as usize,
            rows: slice.height as usize,
            bytes: vec![0; bytes as usize],
            is_unknown: vec![false; blocks as usize],
        })
    }

    fn row_bytes(&self) -> usize {
        self.columns * self.format.block_bytes() as usize
    }

    fn clear_partly_known_blocks(&mut self, any_is_unknown: bool) {
        if !any_is_unknown {
            return;
        }
        let blocks = (self.bytes).chunks_exact_mut(self.format.block_bytes() as usize);
        for (block, is_unknown) in blocks.zip(&self.is_unknown) {
            // Pages that are never written take no memory.
            if *is_unknown && block.iter().any(|byte| *byte != 0) {
                block.fill(0);
            }
        }
    }

    /// The bytes of a block, unless it is unknown or past the edge.
    #[inline]
    pub fn block(&self, column: usize, row: usize) -> Option<&[u8]> {
        let (index, size) = (
            row * self.columns + column,
            self.format.block_bytes() as usize,
        );
        let is_known = column < self.columns && !*self.is_unknown.get(index)?;
        is_known.then(|| &self.bytes[index * size..][..size])
    }
}

/// Most tilings have runs of 16 bytes, and a copy of a constant length needs no call.
#[inline]
fn copy_run(run: &[u8], to: &mut [u8]) {
    match <&[u8; 16]>::try_from(run) {
        Ok(run) => to[..16].copy_from_slice(run),
        Err(_) => to[..run.len()].copy_from_slice(run),
    }
}

/// The parts of `band` that hold texels of `rows`. To read its padding would run work that wrote none of them.
fn pieces(
    slice: &Slice<'_>,
    rows: Range<u32>,
    band: &Range<u64>,
    row_bytes: usize,
) -> Vec<Range<usize>> {
    /// The size of the smallest tile, whose edge no run crosses.
    const TILE_BYTES: usize = 4096;
    let length = (band.end - band.start) as usize;
    if rows.len() * row_bytes == length {
        return Vec::from_iter(std::iter::once(0..length));
    }
    let runs = || {
        let runs = rows.clone().flat_map(|y| slice.runs(y, 0..slice.width));
        runs.map(|run| ((run.address - band.start) as usize, run.length))
    };
    let mut used = vec![0; length.div_ceil(TILE_BYTES)];
    runs().for_each(|(start, length)| used[start / TILE_BYTES] += length);
    let is_full = |start: &usize| used[start / TILE_BYTES] == TILE_BYTES;
    let tiles = (0..length)
        .step_by(TILE_BYTES)
        .filter(is_full)
        .map(|start| (start, TILE_BYTES));
    let rest = runs().filter(|(start, _)| !is_full(start));
    tiles
        .chain(rest)
        .map(|(start, length)| start..start + length)
        .collect()
}

fn missing(surface: &Surface, part: Part) -> TexelError {
    let levels = surface.view_levels().end;
    let (what, asked, count) = if part.level >= levels {
        ("level", part.level, levels)
    } else if part.sample >= surface.samples {
        ("sample", part.sample, surface.samples)
    } else {
        ("layer", part.layer, surface.view_layers(part.level).end)
    };
    TexelError::NoSuchPart {
        what,
        asked,
        last: count.saturating_sub(1),
    }
}
