//! The sampler's messages that filter nothing: texel fetches and size queries.

use super::Ports;
use super::instruction::Call;
use super::texel::{Bound, Color, Position, View};
use crate::eu::alu::{FloatFormat, Rounding};
use crate::eu::operand::{lane_mask, lanes_of};
use crate::eu::outcome::Cause;
use crate::hw::surface::{ChannelSelect, NumberClass, Surface, SurfaceKind};
use crate::isa::Isa;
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

/// Which of a message's parameters give a texel.
#[derive(Clone, Copy)]
struct Fetch {
    coordinates: [usize; 3],
    level: Option<usize>,
    sample: Option<usize>,
}

impl Fetch {
    /// `None` for an operation that reads no texel.
    fn of(request: &SamplerRequest, isa: Isa) -> Option<Self> {
        let (coordinates, level, sample) = match request.operation {
            SamplerOperation::Load if isa.verx10() < 90 => ([0, 2, 3], Some(1), None),
            SamplerOperation::Load => ([0, 1, 3], Some(2), None),
            SamplerOperation::LoadLevelZero => ([0, 1, 2], None, None),
            // The control bits are passed over, since a surface is taken by its logical contents.
            SamplerOperation::LoadSample { control_bytes } => {
                let u = 1 + usize::from(control_bytes / request.parameter_bytes);
                ([u, u + 1, u + 2], None, Some(0))
            }
            _ => return None,
        };
        Some(Self {
            coordinates,
            level,
            sample,
        })
    }
}

/// Where a message holds each lane's parameters.
struct Parameters {
    start: usize,
    row_bytes: usize,
    size: usize,
}

impl Parameters {
    /// Those that the message leaves out are zero.
    #[inline]
    fn read(&self, call: &Call<'_>, lane: usize, index: usize) -> Option<u32> {
        let row = self.start + index * self.row_bytes;
        if row >= call.payload.len() {
            return Some(0);
        }
        let value = call
            .payload
            .word(row + lane * self.size, self.size)
            .value()?;
        Some(match self.size {
            2 => value as i16 as u32,
            _ => value as u32,
        })
    }
}

impl Ports<'_> {
    pub(super) fn sample(
        &mut self,
        request: &SamplerRequest,
        call: &mut Call<'_>,
    ) -> Result<(), Cause> {
        if request.operation == SamplerOperation::Filter {
            return Err(Cause::Unsupported("texture filtering"));
        }
        let lanes = request
            .lanes
            .ok_or(Cause::Unsupported("this sampler mode"))?;
        let lanes = usize::from(lanes);
        let bound = self.bind(request.binding, View::Texture, false)?;
        let fetch = Fetch::of(request, self.work.kernel.isa);
        if fetch.is_some() {
            bound.check_texels()?;
        }
        let options = match request.header {
            true => Options::read(call)?,
            false => Options::default(),
        };
        let parameters = Parameters {
            start: usize::from(request.header) * call.register_bytes,
            row_bytes: call.row_bytes(lanes, request.parameter_bytes.into()),
            size: request.parameter_bytes.into(),
        };
        let size = usize::from(request.result_bytes);
        let row_bytes = call.row_bytes(lanes, size);
        let halves_floats =
            size == 2 && fetch.is_some() && bound.surface.format.class() == NumberClass::Float;
        let enabled = call.enabled.possible() & lane_mask(lanes);
        self.extra_cost += u64::from(enabled.count_ones());
        for lane in lanes_of(enabled) {
            let parameter = |index| parameters.read(call, lane, index);
            let mut color = match (fetch, request.operation) {
                (Some(fetch), _) => self.fetch(&bound, fetch, &options, parameter),
                (_, SamplerOperation::Size) => size_of(&bound.surface, parameter(0)),
                (_, SamplerOperation::LoadControl) => uncompressed_control(bound.surface.samples),
                _ => [Some(bound.surface.samples), None, None, None],
            };
            if halves_floats {
                color = color.map(|value| value.map(halve));
            } else if size == 2 && request.operation == SamplerOperation::LoadControl {
                let [low, high, ..] = color;
                color = [
                    low,
                    low.map(|bits| bits >> 16),
                    high,
                    high.map(|bits| bits >> 16),
                ];
            }
            for (row, channel) in lanes_of(!options.skipped_channels & 0xf).enumerate() {
                let word = call.if_certain(lane, color[channel].map(u64::from).into());
                call.respond(row * row_bytes + lane * size, size, word);
            }
        }
        Ok(())
    }

    #[inline]
    fn fetch(
        &mut self,
        bound: &Bound,
        fetch: Fetch,
        options: &Options,
        parameter: impl Fn(usize) -> Option<u32>,
    ) -> Color {
        let moved = [0, 1, 2].map(|axis| {
            Some(parameter(fetch.coordinates[axis])?.wrapping_add_signed(options.offsets[axis]))
        });
        let [level, sample] =
            [fetch.level, fetch.sample].map(|index| index.map_or(Some(0), &parameter));
        let (Some(at), Some(sample)) = (bound.position(moved, level), sample) else {
            return [None; 4];
        };
        let (surface, stored) = (
            &bound.surface,
            self.read_texel(bound, Position { sample, ..at }),
        );
        if surface.channel_selects == ChannelSelect::IDENTITY {
            return stored;
        }
        let selected = surface.select_channels(stored.map(|value| value.unwrap_or(0)));
        [0, 1, 2, 3].map(|channel| match surface.channel_selects[channel] {
            ChannelSelect::Stored(index) => stored[usize::from(index % 4)],
            _ => Some(selected[channel]),
        })
    }
}

fn halve(single: u32) -> u32 {
    FloatFormat::HALF.narrow(f32::from_bits(single).into(), Rounding::NearestEven) as u32
}

/// The control bits of a pixel whose samples each lie in their own place.
fn uncompressed_control(samples: u32) -> Color {
    let [low, high] = match samples {
        2 => [0x2, 0],
        4 => [0xe4, 0],
        8 => [0xfa_c688, 0],
        16 => [0x7654_3210, 0xfedc_ba98],
        _ => [0, 0],
    };
    [low, high, 0, 0].map(Some)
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
