//! Surfaces as messages name them, and the texels that their lanes read and write.
//!
//! A compressed surface is taken by its logical contents: its bytes are read and written as if it were not compressed.

use std::rc::Rc;

use super::Ports;
use super::row::Row;
use crate::eu::inputs::SurfaceName;
use crate::eu::operand::{MAX_LANES, lanes_of};
use crate::eu::outcome::Cause;
use crate::eu::tracked::Word;
use crate::hw::surface::{Channel, Format, Slice, Surface, SurfaceKind, SurfaceLayout};
use crate::isa::message::Binding;

/// Red, green, blue and alpha.
pub(super) type Colors = [Row; 4];

const MAX_TEXEL_BYTES: usize = 16;

/// The same state describes one set of levels and layers to the sampler, and another as a render target.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum View {
    Texture,
    Target,
}

pub(super) struct Bound {
    pub(super) surface: Surface,
    layout: Option<SurfaceLayout>,
}

/// Which texel each lane means. Levels and layers count from the start of the view.
pub(super) struct Positions {
    pub(super) x: Row,
    pub(super) y: Row,
    pub(super) layer: Row,
    pub(super) level: Row,
    pub(super) sample: Row,
}

/// Where each lane's texel lies.
pub(super) struct Places {
    pub(super) addresses: [u64; MAX_LANES],
    /// The lanes whose texels are in bounds.
    pub(super) inside: u32,
    /// The lanes whose positions are unknown.
    pub(super) unknown: u32,
}

impl Bound {
    pub(super) fn new(surface: Surface) -> Rc<Self> {
        let layout = surface.layout().ok();
        Rc::new(Self { surface, layout })
    }

    /// Fails unless its texels can be found. A null surface has none, and passes.
    pub(super) fn check_layout(&self) -> Result<(), Cause> {
        match &self.layout {
            _ if self.surface.kind == SurfaceKind::Null => Ok(()),
            Some(layout) if layout.splits_texels() => {
                Err(Cause::Unsupported("tiled texels of three channels"))
            }
            Some(_) => Ok(()),
            None => Err(Cause::UnknownSurface),
        }
    }

    /// Also fails unless they can be converted.
    pub(super) fn check_texels(&self) -> Result<(), Cause> {
        let format = self.surface.format;
        let is_wide = |channel: &Channel| channel.start % 32 + channel.bits > 32;
        if self.surface.kind == SurfaceKind::Null {
            Ok(())
        } else if !format.is_plain() || format.block_bytes() as usize > MAX_TEXEL_BYTES {
            Err(Cause::Unsupported(
                "texels of a block-compressed, YUV or raw format",
            ))
        } else if format.channels().iter().any(is_wide) {
            Err(Cause::Unsupported("texels with channels of 64 bits"))
        } else {
            self.check_layout()
        }
    }

    /// The texels that a shader's coordinates mean. Those that the kind of surface has no use for may be unknown.
    pub(super) fn positions(&self, [u, v, r]: [Row; 3], level: Row) -> Positions {
        let if_array = |layer| {
            if self.surface.is_array {
                layer
            } else {
                Row::ZERO
            }
        };
        let (y, layer, level) = match self.surface.kind {
            SurfaceKind::OneD => (Row::ZERO, if_array(v), level),
            SurfaceKind::TwoD => (v, if_array(r), level),
            SurfaceKind::ThreeD | SurfaceKind::Cube => (v, r, level),
            SurfaceKind::Buffer | SurfaceKind::Scratch | SurfaceKind::Null => {
                (Row::ZERO, Row::ZERO, Row::ZERO)
            }
        };
        Positions {
            x: u,
            y,
            layer,
            level,
            sample: Row::ZERO,
        }
    }

    /// Finds the texels of the lanes in `mask`.
    pub(super) fn places(&self, at: &Positions, mask: u32) -> Places {
        let Positions {
            x,
            y,
            layer,
            level,
            sample,
        } = at;
        let unknown =
            mask & (x.unknown | y.unknown | layer.unknown | level.unknown | sample.unknown);
        let mut places = Places {
            addresses: [0; MAX_LANES],
            inside: 0,
            unknown,
        };
        // Nearly always, all lanes mean the same slice.
        let (mut latest, mut slice) = (None, None);
        for lane in lanes_of(mask & !unknown) {
            let wanted = (level.values[lane], layer.values[lane], sample.values[lane]);
            if latest != Some(wanted) {
                (latest, slice) = (Some(wanted), self.slice(wanted));
            }
            let (x, y) = (x.values[lane], y.values[lane]);
            if let Some(slice) = &slice
                && x < slice.width
                && y < slice.height
            {
                places.addresses[lane] = slice.address(x, y);
                places.inside |= 1 << lane;
            }
        }
        places
    }

    fn slice(&self, (level, layer, sample): (u32, u32, u32)) -> Option<Slice<'_>> {
        let level = self.surface.first_level.checked_add(level)?;
        let layer = self.surface.first_layer.checked_add(layer)?;
        self.layout.as_ref()?.slice(level, layer, sample)
    }
}

/// Each lane's texel as it lies in memory: its first dwords in the first row, and so on.
#[derive(Clone, Copy)]
struct Stored {
    bits: [[u32; MAX_LANES]; MAX_TEXEL_BYTES / 4],
    unknown: [[u32; MAX_LANES]; MAX_TEXEL_BYTES / 4],
}

impl Stored {
    const ZERO: Self = Self {
        bits: [[0; MAX_LANES]; MAX_TEXEL_BYTES / 4],
        unknown: [[0; MAX_LANES]; MAX_TEXEL_BYTES / 4],
    };

    /// One channel of the lanes in `mask`, as a shader sees it.
    fn unpack(&self, channel: Channel, mask: u32) -> Row {
        let (dword, shift, own_bits) = place_of(channel);
        let mut row = Row::ZERO;
        for lane in lanes_of(mask) {
            row.values[lane] = channel.dword(((self.bits[dword][lane] & own_bits) >> shift).into());
            row.unknown |= u32::from(self.unknown[dword][lane] & own_bits != 0) << lane;
        }
        row
    }

    fn pack(&mut self, channel: Channel, row: &Row, mask: u32) {
        let (dword, shift, own_bits) = place_of(channel);
        for lane in lanes_of(mask) {
            let (bits, unknown) = (&mut self.bits[dword][lane], &mut self.unknown[dword][lane]);
            *bits =
                *bits & !own_bits | (channel.stored(row.values[lane]) as u32) << shift & own_bits;
            *unknown = *unknown & !own_bits | own_bits & (row.unknown >> lane & 1).wrapping_neg();
        }
    }

    /// For the formats whose channels share an exponent, and so have no bits of their own.
    fn unpack_whole(&self, format: Format, mask: u32) -> Colors {
        let mut colors = [Row::ZERO; 4];
        for lane in lanes_of(mask) {
            let values = format.unpack(&self.bits[0][lane].to_le_bytes());
            let values = values.filter(|_| self.unknown[0][lane] == 0);
            for (index, row) in colors.iter_mut().enumerate() {
                row.set(lane, values.map(|values| values[index]));
            }
        }
        colors
    }

    fn pack_whole(&mut self, format: Format, colors: &[Option<Row>; 4], mask: u32) {
        for lane in lanes_of(mask) {
            let values = colors.each_ref().map(|row| row.as_ref()?.get(lane));
            let mut bytes = [0; 4];
            let is_known = values[..3].iter().all(Option::is_some)
                && format.pack_some(values, &mut bytes).is_some();
            self.bits[0][lane] = u32::from_le_bytes(bytes);
            self.unknown[0][lane] = if is_known { 0 } else { u32::MAX };
        }
    }
}

impl Ports<'_> {
    pub(super) fn bind(
        &mut self,
        binding: Binding,
        view: View,
        is_written: bool,
    ) -> Result<Rc<Bound>, Cause> {
        const MAX_KEPT: usize = 4096;
        let name = match binding {
            Binding::Entry(entry) => SurfaceName::Entry(entry),
            Binding::Bindless(Some(offset)) => SurfaceName::Bindless(offset),
            Binding::InHeap(Some(offset)) => SurfaceName::InHeap(offset),
            _ => return Err(Cause::UnknownSurface),
        };
        if self.surfaces.len() > MAX_KEPT {
            self.surfaces.clear();
        }
        let bound = self.surfaces.entry((name, view)).or_insert_with(|| {
            let surface = self.wiring.environment.surface(name)?;
            Some(Bound::new(match view {
                View::Texture => surface,
                View::Target => surface.as_render_target(),
            }))
        });
        let bound = bound.clone().ok_or(Cause::UnknownSurface)?;
        if is_written && !matches!(bound.surface.kind, SurfaceKind::Null | SurfaceKind::Scratch) {
            self.outcome
                .written_surfaces
                .entry(name)
                .or_insert(bound.surface);
        }
        Ok(bound)
    }

    /// Reads for the lanes in `mask`. A texel that is out of bounds reads as if all its bytes were zero.
    pub(super) fn read_texels(&mut self, bound: &Bound, places: &Places, mask: u32) -> Colors {
        let format = bound.surface.format;
        if bound.surface.kind == SurfaceKind::Null {
            return [Row::ZERO; 4];
        }
        let stored = self.load_texels(format, places);
        let mut colors = match format.unpack(&[0; MAX_TEXEL_BYTES]) {
            Some(_) if format.channels().is_empty() => stored.unpack_whole(format, mask),
            // These are the values of the channels that the format lacks.
            Some([red, green, blue, alpha]) => [
                Row::all(red),
                Row::all(green),
                Row::all(blue),
                Row::all(alpha),
            ],
            None => [Row::UNKNOWN; 4],
        };
        for channel in format.channels() {
            colors[channel.component.places()].fill(stored.unpack(*channel, mask));
        }
        colors
            .iter_mut()
            .for_each(|row| row.unknown |= places.unknown);
        colors
    }

    /// The texels' bytes as they lie, a dword in each channel.
    pub(super) fn read_raw_texels(&mut self, bound: &Bound, places: &Places) -> Colors {
        let stored = self.load_texels(bound.surface.format, places);
        std::array::from_fn(|dword| {
            let is_unknown = |lane: &usize| stored.unknown[dword][*lane] != 0;
            let lanes = lanes_of(places.inside).filter(is_unknown);
            Row {
                values: stored.bits[dword],
                unknown: lanes.fold(places.unknown, |mask, lane| mask | 1 << lane),
            }
        })
    }

    /// Writes the channels that are `Some`. A texel that is out of bounds is dropped.
    pub(super) fn write_texels(
        &mut self,
        bound: &Bound,
        places: &Places,
        colors: &[Option<Row>; 4],
    ) {
        if places.inside == 0 {
            return;
        }
        let format = bound.surface.format;
        let row_of = |channel: &Channel| colors[channel.component.places().start].as_ref();
        let mut stored = match format
            .channels()
            .iter()
            .all(|channel| row_of(channel).is_some())
        {
            true => Stored::ZERO,
            false => self.load_texels(format, places),
        };
        if format.channels().is_empty() {
            stored.pack_whole(format, colors, places.inside);
        }
        for channel in format.channels() {
            if let Some(row) = row_of(channel) {
                stored.pack(*channel, row, places.inside);
            }
        }
        for lane in lanes_of(places.inside) {
            for (offset, size) in words_of(format) {
                let word = Word {
                    bits: stored.bits[offset / 4][lane].into(),
                    unknown: stored.unknown[offset / 4][lane].into(),
                };
                let address = places.addresses[lane].wrapping_add(offset as u64);
                self.store_memory(address, size, word, false);
            }
        }
    }

    fn load_texels(&mut self, format: Format, places: &Places) -> Stored {
        let mut stored = Stored::ZERO;
        for (offset, size) in words_of(format) {
            for lane in lanes_of(places.inside) {
                let word =
                    self.load_memory(places.addresses[lane].wrapping_add(offset as u64), size);
                stored.bits[offset / 4][lane] = word.bits as u32;
                stored.unknown[offset / 4][lane] = word.unknown as u32;
            }
        }
        stored
    }
}

/// The offsets and sizes of the dwords of a texel, of which the last may be short.
fn words_of(format: Format) -> impl Iterator<Item = (usize, usize)> {
    let size = (format.block_bytes() as usize).min(MAX_TEXEL_BYTES);
    (0..size.div_ceil(4)).map(move |dword| (4 * dword, (size - 4 * dword).min(4)))
}

/// The dword of a texel that holds `channel`, the channel's first bit there, and its bits.
fn place_of(channel: Channel) -> (usize, u8, u32) {
    let shift = channel.start % 32;
    let own_bits = u32::MAX >> (32 - channel.bits) << shift;
    (usize::from(channel.start / 32), shift, own_bits)
}
