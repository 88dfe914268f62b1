//! Render target writes, without blending or tests.

use super::Ports;
use super::instruction::Call;
use super::texel::{Color, Position, View};
use crate::eu::alu::FloatFormat;
use crate::eu::operand::{lane_mask, lanes_of};
use crate::eu::outcome::Cause;
use crate::hw::surface::{NumberClass, Surface};
use crate::isa::message::{Binding, TargetColors, TargetWrite};

const HEADER_BYTES: usize = 64;
/// The dword of a header whose low half has a bit for each pixel that is still alive.
const HEADER_PIXEL_MASK: usize = 15;

impl Ports<'_> {
    pub(super) fn write_target(
        &mut self,
        write: &TargetWrite,
        call: &mut Call<'_>,
    ) -> Result<(), Cause> {
        let Some(entry) = write.entry else {
            return Ok(());
        };
        let pixels = call.thread.pixels.ok_or(Cause::Invalid)?;
        let bound = self.bind(Binding::Entry(entry), View::Target, true)?;
        bound.check_texels()?;
        let size = usize::from(write.color_bytes);
        let (lanes, lane_bytes, row_bytes) = match write.colors {
            TargetColors::PerLane(lanes) => {
                (lanes.into(), size, call.row_bytes(lanes.into(), size))
            }
            TargetColors::Replicated => (16, 0, size),
            TargetColors::Other => return Err(Cause::Unsupported("a dual-source write")),
        };
        let start = if write.header { HEADER_BYTES } else { 0 };
        if call.payload.len() > start + (4 * row_bytes).next_multiple_of(call.register_bytes) {
            return Err(Cause::Unsupported("a write of depth, stencil or coverage"));
        }
        let first = call.control.first;
        let mut enabled = call.enabled.possible() & lane_mask(lanes) & pixels.covered >> first;
        if write.header {
            let alive = call.header_dword(HEADER_PIXEL_MASK).masked(0xffff).value();
            enabled &= alive.ok_or(Cause::UnknownMessage)? as u32 >> (first % 16);
        }
        let disabled = self
            .work
            .disabled_channels
            .get(usize::from(entry))
            .copied()
            .unwrap_or(0);
        let samples = pixels
            .sample
            .map_or(0..bound.surface.samples, |sample| sample..sample + 1);
        self.extra_cost += u64::from(enabled.count_ones()) * samples.len() as u64;
        for lane in lanes_of(enabled) {
            let color = [0, 1, 2, 3].map(|channel| {
                let word = call
                    .payload
                    .word(start + channel * row_bytes + lane * lane_bytes, size);
                let value = call.if_certain(lane, word).value()?;
                Some(if size == 2 {
                    widen(value, bound.surface.format.class())
                } else {
                    value as u32
                })
            });
            let stored = to_stored(&bound.surface, color, disabled);
            let pixel = (first + lane) as u32;
            let [x, y] = pixels.subspans[pixel as usize / 4].map(u32::from);
            for sample in samples.clone() {
                let at = Position {
                    x: x + pixel % 2,
                    y: y + pixel / 2 % 2,
                    layer: pixels.layer,
                    level: 0,
                    sample,
                };
                self.write_texel(&bound, at, stored);
            }
        }
        Ok(())
    }
}

/// The dword that a colour of 16 bits stands for.
fn widen(value: u64, class: NumberClass) -> u32 {
    match class {
        NumberClass::Float => (FloatFormat::HALF.widen(value) as f32).to_bits(),
        NumberClass::Signed => value as i16 as u32,
        NumberClass::Unsigned => value as u32,
    }
}

/// What each of the surface's own channels gets, or `None` if it is not written.
fn to_stored(surface: &Surface, color: Color, disabled: u8) -> [Option<Option<u32>>; 4] {
    let sources = surface.unselect_channels([0, 1, 2, 3]);
    sources.map(|source| {
        source
            .filter(|source| disabled >> source & 1 == 0)
            .map(|source| color[source as usize])
    })
}
