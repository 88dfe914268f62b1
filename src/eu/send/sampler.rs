//! The sampler's messages that filter nothing: texel fetches and size queries.

use super::Ports;
use super::instruction::Call;
use super::texel::{Bound, Color, View};
use crate::eu::alu::{FloatFormat, Rounding};
use crate::eu::operand::{lane_mask, lanes_of};
use crate::eu::outcome::Cause;
use crate::hw::surface::{ChannelSelect, NumberClass, Surface, SurfaceKind};
use crate::isa::message::{SamplerOperation, SamplerRequest};

/// What a message's header asks for.
#[derive(Default)]
struct Options {
    /// Added to u, v and r.
    offsets: [i32; 3],
    /// A bit for each channel that is left out of the response.
    skipped_channels: u32,
}

impl Options {
    fn read(call: &Call<'_>) -> Result<Self, Cause> {
        const RESIDENCY: u32 = 1 << 23;
        let dword = call.header_dword(2).value().ok_or(Cause::UnknownMessage)? as u32;
        if dword & RESIDENCY != 0 {
            return Err(Cause::Unsupported("a query of sparse residency"));
        }
        Ok(Self {
            offsets: [8, 4, 0].map(|low| (dword as i32) << (28 - low) >> 28),
            skipped_channels: dword >> 12 & 0xf,
        })
    }
}

impl Ports<'_> {
    pub(super) fn sample(
        &mut self,
        request: &SamplerRequest,
        call: &mut Call<'_>,
    ) -> Result<(), Cause> {
        let fetches = match request.operation {
            SamplerOperation::Filter => return Err(Cause::Unsupported("texture filtering")),
            SamplerOperation::LoadMultisampled => {
                return Err(Cause::Unsupported("a multisampled fetch"));
            }
            SamplerOperation::Load | SamplerOperation::LoadLevelZero => true,
            SamplerOperation::Size | SamplerOperation::SampleCount => false,
        };
        let lanes = usize::from(
            request
                .lanes
                .ok_or(Cause::Unsupported("this sampler mode"))?,
        );
        let bound = self.bind(request.binding, View::Texture, false)?;
        if fetches {
            bound.check_texels()?;
        }
        let options = if request.header {
            Options::read(call)?
        } else {
            Options::default()
        };
        let start = usize::from(request.header) * call.register_bytes;
        let (size, result_size) = (
            usize::from(request.parameter_bytes),
            usize::from(request.result_bytes),
        );
        let (row_bytes, result_row_bytes) = (
            call.row_bytes(lanes, size),
            call.row_bytes(lanes, result_size),
        );
        let halves_floats =
            result_size == 2 && fetches && bound.surface.format.class() == NumberClass::Float;
        let enabled = call.enabled.possible() & lane_mask(lanes);
        self.extra_cost += u64::from(enabled.count_ones());
        for lane in lanes_of(enabled) {
            // Parameters that the message leaves out are zero.
            let [first, second, third, fourth] =
                [0, 1, 2, 3].map(|index| match start + index * row_bytes {
                    row if row < call.payload.len() => {
                        let value = call.payload.word(row + lane * size, size).value()?;
                        Some(if size == 2 {
                            value as i16 as u32
                        } else {
                            value as u32
                        })
                    }
                    _ => Some(0),
                });
            let color = match request.operation {
                SamplerOperation::Load => {
                    self.fetch(&bound, &options, [first, second, fourth], third)
                }
                SamplerOperation::LoadLevelZero => {
                    self.fetch(&bound, &options, [first, second, third], Some(0))
                }
                SamplerOperation::Size => size_of(&bound.surface, first),
                _ => [Some(bound.surface.samples), None, None, None],
            };
            for (row, channel) in lanes_of(!options.skipped_channels & 0xf).enumerate() {
                let value = color[channel].map(|value| match halves_floats {
                    true => FloatFormat::HALF
                        .narrow(f32::from_bits(value).into(), Rounding::NearestEven),
                    false => value.into(),
                });
                let word = call.if_certain(lane, value.into());
                call.respond(
                    row * result_row_bytes + lane * result_size,
                    result_size,
                    word,
                );
            }
        }
        Ok(())
    }

    fn fetch(
        &mut self,
        bound: &Bound,
        options: &Options,
        coordinates: [Option<u32>; 3],
        level: Option<u32>,
    ) -> Color {
        let moved = [0, 1, 2]
            .map(|axis| Some(coordinates[axis]?.wrapping_add_signed(options.offsets[axis])));
        let Some(at) = bound.position(moved, level) else {
            return [None; 4];
        };
        let (surface, stored) = (&bound.surface, self.read_texel(bound, at));
        let selected = surface.select_channels(stored.map(|value| value.unwrap_or(0)));
        [0, 1, 2, 3].map(|channel| match surface.channel_selects[channel] {
            ChannelSelect::Stored(index) => stored[usize::from(index % 4)],
            _ => Some(selected[channel]),
        })
    }
}

/// The width, height and depth or layers of a level, and the number of levels.
fn size_of(surface: &Surface, level: Option<u32>) -> Color {
    if surface.is_buffer() {
        return [u32::try_from(surface.elements).ok(), None, None, None];
    }
    if surface.kind == SurfaceKind::Null {
        return [Some(0); 4];
    }
    let Some(level) = level.filter(|&level| level < surface.levels) else {
        return [None, None, None, Some(surface.levels)];
    };
    let [width, height, depth] = surface.level_size(surface.first_level.saturating_add(level));
    let layers = if surface.is_array { surface.layers } else { 0 };
    let [second, third] = match surface.kind {
        SurfaceKind::OneD => [layers, 0],
        SurfaceKind::ThreeD => [height, depth],
        SurfaceKind::Cube => [height, layers / 6],
        _ => [height, layers],
    };
    [width, second, third, surface.levels].map(Some)
}
