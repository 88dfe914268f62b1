//! Render target writes, without blending or tests.

use std::rc::Rc;

use super::Ports;
use super::instruction::Call;
use super::row::Row;
use super::texel::{Bound, Positions, View};
use crate::eu::alu::FloatFormat;
use crate::eu::inputs::Pixels;
use crate::eu::operand::{lane_mask, lanes_of};
use crate::eu::outcome::Cause;
use crate::hw::surface::NumberClass;
use crate::isa::message::{Binding, TargetColors, TargetWrite};

const HEADER_BYTES: usize = 64;
/// The dword of a header whose low half has a bit for each pixel that is still alive.
const HEADER_PIXEL_MASK: usize = 15;

/// Where a message holds the values for one surface.
struct Output {
    bound: Rc<Bound>,
    /// For each of the surface's own channels that is written, the offset of the first lane's value.
    rows: [Option<usize>; 4],
    /// `None` if one value stands for all lanes.
    lanes: Option<usize>,
    size: usize,
}

impl Ports<'_> {
    pub(super) fn write_target(
        &mut self,
        write: &TargetWrite,
        call: &mut Call<'_>,
    ) -> Result<(), Cause> {
        let pixels = call.thread.pixels.ok_or(Cause::Invalid)?;
        let size = usize::from(write.color_bytes);
        let (lanes, row_bytes) = match write.colors {
            TargetColors::PerLane(lanes) => (lanes.into(), call.row_bytes(lanes.into(), size)),
            TargetColors::Replicated => (16, size),
            TargetColors::Other => return Err(Cause::Unsupported("a dual-source write")),
        };
        let start = if write.header { HEADER_BYTES } else { 0 };
        let mut end = start + (4 * row_bytes).next_multiple_of(call.register_bytes);
        let mut extra_row = |bound: &Option<Rc<Bound>>, size: usize| {
            let output = Output {
                bound: bound.clone()?,
                rows: [Some(end), None, None, None],
                lanes: Some(lanes),
                size,
            };
            end += call.row_bytes(lanes, size);
            Some(output)
        };
        let (depth, stencil) = (extra_row(&self.depth, 4), extra_row(&self.stencil, 1));
        if call.payload.len() > end {
            return Err(Cause::Unsupported(
                "a write of coverage or of a second alpha",
            ));
        }
        let color = match write.entry {
            Some(entry) => {
                let bound = self.bind(Binding::Entry(entry), View::Target, true)?;
                let rows = self.written_channels(&bound, entry);
                let rows = rows.map(|channel| Some(start + channel? * row_bytes));
                Some(Output {
                    bound,
                    rows,
                    lanes: (write.colors != TargetColors::Replicated).then_some(lanes),
                    size,
                })
            }
            None => None,
        };
        let enabled = living_lanes(write, call, pixels)? & lane_mask(lanes);
        for output in [color, depth, stencil].iter().flatten() {
            output.bound.check_texels()?;
            self.write_pixels(output, call, pixels, enabled);
        }
        Ok(())
    }

    /// For each of the surface's own channels, the channel of the shader's colour that goes there.
    fn written_channels(&self, bound: &Bound, entry: u8) -> [Option<usize>; 4] {
        let disabled = self.wiring.disabled_channels.get(usize::from(entry));
        let disabled = disabled.copied().unwrap_or(0);
        let channels = bound.surface.unselect_channels([0, 1, 2, 3]);
        channels
            .map(|channel| Some(channel.filter(|channel| disabled >> channel & 1 == 0)? as usize))
    }

    fn write_pixels(&mut self, output: &Output, call: &Call<'_>, pixels: Pixels, enabled: u32) {
        let surface = &output.bound.surface;
        let mut colors = [None; 4];
        for (color, start) in colors.iter_mut().zip(output.rows) {
            *color = start.map(|start| output.read(call, start));
        }
        let mut positions = Positions {
            x: Row::ZERO,
            y: Row::ZERO,
            layer: Row::all(pixels.layer),
            level: Row::ZERO,
            sample: Row::ZERO,
        };
        for lane in lanes_of(enabled) {
            let pixel = call.control.first + lane;
            let [x, y] = pixels.subspans[pixel / 4];
            positions.x.values[lane] = u32::from(x) + pixel as u32 % 2;
            positions.y.values[lane] = u32::from(y) + pixel as u32 / 2 % 2;
        }
        let samples = pixels
            .sample
            .map_or(0..surface.samples, |sample| sample..sample + 1);
        self.extra_cost += u64::from(enabled.count_ones()) * samples.len() as u64;
        for sample in samples {
            positions.sample = Row::all(sample);
            self.write_texels(
                &output.bound,
                &output.bound.places(&positions, enabled),
                &colors,
            );
        }
    }
}

impl Output {
    fn read(&self, call: &Call<'_>, start: usize) -> Row {
        let mut row = Row::read(call.payload, start, self.size, self.lanes.unwrap_or(1));
        if self.lanes.is_none() {
            row = row.get(0).map_or(Row::UNKNOWN, Row::all);
        }
        if self.size == 2 {
            let class = self.bound.surface.format.class();
            row = row.map(|value| widen(value.into(), class));
        }
        row.unknown |= call.enabled.unknown;
        row
    }
}

/// The message's lanes whose pixels are covered and have not been discarded.
fn living_lanes(write: &TargetWrite, call: &Call<'_>, pixels: Pixels) -> Result<u32, Cause> {
    let first = call.control.first;
    let covered = call.enabled.possible() & pixels.covered >> first;
    if !write.header {
        return Ok(covered);
    }
    let alive = call.header_dword(HEADER_PIXEL_MASK).masked(0xffff).value();
    Ok(covered & alive.ok_or(Cause::UnknownMessage)? as u32 >> (first % 16))
}

/// The dword that a colour of 16 bits stands for.
fn widen(value: u64, class: NumberClass) -> u32 {
    match class {
        NumberClass::Float => (FloatFormat::HALF.widen(value) as f32).to_bits(),
        NumberClass::Signed => value as i16 as u32,
        NumberClass::Unsigned => value as u32,
    }
}
