//! The fragment shader's threads for a list of rectangles.
//!
//! Pixels are shaded in subspans of 2 by 2. Each thread takes the next few of a rectangle, row by row.

use std::ops::Range;

use super::vertices::Rectangle;
use crate::device::Generation;
use crate::eu::{Groups, Launch, Pixels, Tracked};
use crate::hw::rectangle::{PayloadLayout, Shading};

pub(super) struct Threads<'a> {
    layout: PayloadLayout,
    shading: &'a Shading,
    parts: Vec<Part<'a>>,
}

/// The threads of one rectangle.
struct Part<'a> {
    rectangle: &'a Rectangle,
    /// The numbers of its threads among those of all rectangles.
    threads: Range<u64>,
    /// Its columns and rows of subspans.
    subspans: [Range<u32>; 2],
    /// All that is the same for each of its threads.
    payload: Tracked,
}

impl<'a> Threads<'a> {
    pub fn new(
        generation: Generation,
        shading: &'a Shading,
        constants: &[Option<u8>],
        rectangles: &'a [Rectangle],
    ) -> Self {
        let layout = PayloadLayout(generation);
        let is_drawn = |rectangle: &&Rectangle| !rectangle.area.iter().any(Range::is_empty);
        let mut end = 0;
        let parts = rectangles.iter().filter(is_drawn).map(|rectangle| {
            let subspans =
                (rectangle.area.clone()).map(|span| span.start / 2..span.end.div_ceil(2));
            let count = subspans[0].len() as u64 * subspans[1].len() as u64;
            let samples = u64::from(shading.shaded_samples.unwrap_or(1));
            let start = end;
            end += count.div_ceil((shading.lanes / 4).into()) * samples;
            Part {
                rectangle,
                threads: start..end,
                subspans,
                payload: shared_payload(layout, shading, constants, rectangle),
            }
        });
        Self {
            layout,
            shading,
            parts: parts.collect(),
        }
    }

    fn pixels(&self, part: &Part<'_>, thread: u64) -> Pixels {
        let samples = u64::from(self.shading.shaded_samples.unwrap_or(1));
        let mut pixels = Pixels {
            layer: part.rectangle.layer,
            sample: self
                .shading
                .shaded_samples
                .map(|_| (thread % samples) as u32),
            ..Pixels::default()
        };
        let ([columns, rows], [across, down]) = (&part.subspans, &part.rectangle.area);
        let each = self.shading.lanes / 4;
        let (first, row_length) = (thread / samples * u64::from(each), columns.len() as u64);
        let mut column = columns.start + (first % row_length) as u32;
        let mut row = rows.start + (first / row_length) as u32;
        for subspan in 0..each {
            let (x, y) = (2 * column, 2 * row);
            pixels.subspans[subspan as usize] = [x as u16, y as u16];
            for pixel in 0..4 {
                let is_covered =
                    across.contains(&(x + pixel % 2)) && down.contains(&(y + pixel / 2));
                pixels.covered |= u32::from(is_covered) << (4 * subspan + pixel);
            }
            column += 1;
            if column == columns.end {
                (column, row) = (columns.start, row + 1);
            }
        }
        pixels
    }

    fn payload(&self, part: &Part<'_>, pixels: &Pixels) -> Tracked {
        let (layout, lanes) = (self.layout, self.shading.lanes as usize);
        let mut payload = part.payload.clone();
        for (index, [x, y]) in pixels.subspans[..lanes / 4].iter().enumerate() {
            payload.set_dword(layout.subspan(index), u32::from(*x) | u32::from(*y) << 16);
        }
        let samples = pixels.sample.unwrap_or(0) as u16 * 0x1111;
        for half in 0..lanes.div_ceil(16) {
            let covered = pixels.covered >> (16 * half) & 0xffff;
            payload.set_dword(layout.coverage(half), covered << 16 | covered);
            payload.set_bytes(layout.samples(half), &samples.to_le_bytes());
        }
        payload
    }
}

/// Each thread is a group of its own.
impl Groups for Threads<'_> {
    fn count(&self) -> u64 {
        self.parts.last().map_or(0, |part| part.threads.end)
    }

    fn launch(&self, group: u64, threads: &mut Vec<Launch>) {
        let part = &self.parts[self.parts.partition_point(|part| part.threads.end <= group)];
        let pixels = self.pixels(part, group - part.threads.start);
        threads.push(Launch {
            payload: self.payload(part, &pixels),
            dispatch_mask: match self.shading.runs_helpers {
                true => whole_subspans(pixels.covered),
                false => pixels.covered,
            },
            pixels: Some(pixels),
        });
    }
}

/// All lanes of the subspans in which any is set.
fn whole_subspans(lanes: u32) -> u32 {
    ((lanes | lanes >> 1 | lanes >> 2 | lanes >> 3) & 0x1111_1111) * 0xf
}

/// The interpolated inputs, which lie between the header and the constants, stay unknown.
fn shared_payload(
    layout: PayloadLayout,
    shading: &Shading,
    constants: &[Option<u8>],
    rectangle: &Rectangle,
) -> Tracked {
    let mut payload = Tracked::zeros(layout.header_bytes(shading.lanes));
    for place in layout.layers(shading.lanes) {
        payload.set_bytes(place, &(rectangle.layer as u16).to_le_bytes());
    }
    let start = shading.first_input_register * layout.register_bytes();
    for (place, byte) in (start..).zip(constants) {
        if let Some(byte) = byte {
            payload.set_bytes(place, &[*byte]);
        }
    }
    let start = start + constants.len().next_multiple_of(layout.register_bytes());
    let attributes = rectangle.elements.iter().skip(shading.attributes.start);
    for (index, value) in attributes
        .take(shading.attributes.len())
        .flatten()
        .enumerate()
    {
        let (place, slopes) = layout.component(index);
        if let Some(value) = value {
            payload.set_dword(start + place, *value);
            slopes
                .into_iter()
                .for_each(|slope| payload.set_dword(start + slope, 0));
        }
    }
    payload
}
