//! The sampler's messages that filter nothing: texel fetches and size queries.

use super::Ports;
use super::instruction::Call;
use super::row::Row;
use super::texel::{Bound, Colors, View};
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
    lanes: usize,
}

impl Parameters {
    /// Those that the message leaves out are zero.
    fn read(&self, call: &Call<'_>, index: usize) -> Row {
        let start = self.start + index * self.row_bytes;
        if start >= call.payload.len() {
            return Row::ZERO;
        }
        let row = Row::read(call.payload, start, self.size, self.lanes);
        match self.size {
            2 => row.map(|value| value as i16 as u32),
            _ => row,
        }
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
        let fetch = Fetch::of(request, self.wiring.isa);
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
            lanes,
        };
        let size = usize::from(request.result_bytes);
        let enabled = call.enabled.possible() & lane_mask(lanes);
        self.extra_cost += u64::from(enabled.count_ones());
        let parameter = |index| parameters.read(call, index);
        let surface = &bound.surface;
        let mut colors = match (fetch, request.operation) {
            (Some(fetch), _) => self.fetch(&bound, fetch, &options, parameter, enabled),
            (_, SamplerOperation::Size) => sizes(surface, &parameter(0), enabled),
            (_, SamplerOperation::LoadControl) => uncompressed_control(surface.samples, size),
            _ => [
                Row::all(surface.samples),
                Row::UNKNOWN,
                Row::UNKNOWN,
                Row::UNKNOWN,
            ],
        };
        if size == 2 && fetch.is_some() && surface.format.class() == NumberClass::Float {
            colors = colors.map(|row| row.map(halve));
        }
        let row_bytes = call.row_bytes(lanes, size);
        for (row, channel) in lanes_of(!options.skipped_channels & 0xf).enumerate() {
            call.respond_row(row * row_bytes, size, colors[channel], enabled);
        }
        Ok(())
    }

    fn fetch(
        &mut self,
        bound: &Bound,
        fetch: Fetch,
        options: &Options,
        parameter: impl Fn(usize) -> Row,
        enabled: u32,
    ) -> Colors {
        let moved = |axis: usize| {
            parameter(fetch.coordinates[axis])
                .map(|value| value.wrapping_add_signed(options.offsets[axis]))
        };
        let level = fetch.level.map_or(Row::ZERO, &parameter);
        let mut positions = bound.positions([moved(0), moved(1), moved(2)], level);
        if let Some(index) = fetch.sample {
            positions.sample = parameter(index);
        }
        let stored = self.read_texels(bound, &bound.places(&positions, enabled), enabled);
        let selects = bound.surface.channel_selects;
        if selects == ChannelSelect::IDENTITY {
            return stored;
        }
        let constants = bound.surface.select_channels([0; 4]);
        std::array::from_fn(|channel| match selects[channel] {
            ChannelSelect::Stored(index) => stored[usize::from(index % 4)],
            _ => Row::all(constants[channel]),
        })
    }
}

fn halve(single: u32) -> u32 {
    FloatFormat::HALF.narrow(f32::from_bits(single).into(), Rounding::NearestEven) as u32
}

/// The control bits of a pixel whose samples each lie in their own place, in channels of `size` bytes.
fn uncompressed_control(samples: u32, size: usize) -> Colors {
    let [low, high] = match samples {
        2 => [0x2, 0],
        4 => [0xe4, 0],
        8 => [0xfa_c688, 0],
        16 => [0x7654_3210, 0xfedc_ba98],
        _ => [0, 0],
    };
    match size {
        2 => [low, low >> 16, high, high >> 16].map(Row::all),
        _ => [low, high, 0, 0].map(Row::all),
    }
}

fn sizes(surface: &Surface, levels: &Row, enabled: u32) -> Colors {
    let mut sizes = [Row::ZERO; 4];
    for lane in lanes_of(enabled) {
        for (row, value) in sizes.iter_mut().zip(size_of(surface, levels.get(lane))) {
            row.set(lane, value);
        }
    }
    sizes
}

/// The width, height and depth or layers of a level, and the number of levels.
fn size_of(surface: &Surface, level: Option<u32>) -> [Option<u32>; 4] {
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
