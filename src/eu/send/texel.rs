//! Surfaces as messages name them, and single texels of them.
//!
//! A compressed surface is taken by its logical contents: its bytes are read and written as if it were not compressed.

use std::rc::Rc;

use super::Ports;
use crate::eu::outcome::Cause;
use crate::eu::tracked::Word;
use crate::eu::work::SurfaceName;
use crate::hw::surface::{Channel, Format, Surface, SurfaceKind, SurfaceLayout};
use crate::isa::message::Binding;

/// Red, green, blue and alpha, each a dword or unknown.
pub(super) type Color = [Option<u32>; 4];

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

/// Which texel is meant. The level and layer count from the start of the view.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) x: u32,
    pub(super) y: u32,
    pub(super) layer: u32,
    pub(super) level: u32,
    pub(super) sample: u32,
}

impl Bound {
    pub(super) fn new(surface: Surface) -> Rc<Self> {
        let layout = surface.layout().ok();
        Rc::new(Self { surface, layout })
    }

    /// Fails unless its texels can be found and converted. A null surface has none, and passes.
    pub(super) fn check_texels(&self) -> Result<(), Cause> {
        let format = self.surface.format;
        match &self.layout {
            _ if self.surface.kind == SurfaceKind::Null => Ok(()),
            _ if !format.is_plain() || format.block_bytes() as usize > MAX_TEXEL_BYTES => Err(
                Cause::Unsupported("texels of a block-compressed, YUV or raw format"),
            ),
            Some(layout) if layout.splits_texels() => {
                Err(Cause::Unsupported("tiled texels of three channels"))
            }
            Some(_) => Ok(()),
            None => Err(Cause::UnknownSurface),
        }
    }

    /// The texel that a shader's coordinates mean. Those that the kind of surface has no use for may be unknown.
    pub(super) fn position(
        &self,
        [u, v, r]: [Option<u32>; 3],
        level: Option<u32>,
    ) -> Option<Position> {
        let if_array = |layer| {
            if self.surface.is_array {
                layer
            } else {
                Some(0)
            }
        };
        let (y, layer, level) = match self.surface.kind {
            SurfaceKind::OneD => (0, if_array(v)?, level?),
            SurfaceKind::TwoD => (v?, if_array(r)?, level?),
            SurfaceKind::ThreeD | SurfaceKind::Cube => (v?, r?, level?),
            SurfaceKind::Buffer | SurfaceKind::Scratch | SurfaceKind::Null => (0, 0, 0),
        };
        Some(Position {
            x: u?,
            y,
            layer,
            level,
            sample: 0,
        })
    }

    /// `None` if it is out of bounds.
    #[inline]
    pub(super) fn address(&self, at: Position) -> Option<u64> {
        let level = self.surface.first_level.checked_add(at.level)?;
        let layer = self.surface.first_layer.checked_add(at.layer)?;
        self.layout
            .as_ref()?
            .address(level, layer, at.x, at.y, at.sample)
    }
}

/// A texel's bytes as one number, with its unknown bits.
#[derive(Clone, Copy, Default)]
struct Stored {
    bits: u128,
    unknown: u128,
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
            let surface = self.work.environment.surface(name)?;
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

    /// A texel that is out of bounds reads as if all its bytes were zero.
    pub(super) fn read_texel(&mut self, bound: &Bound, at: Position) -> Color {
        let format = bound.surface.format;
        if bound.surface.kind == SurfaceKind::Null {
            return [Some(0); 4];
        }
        let stored = bound.address(at).map_or(Stored::default(), |address| {
            self.load_texel(address, format)
        });
        let Some(values) = format.unpack(&stored.bits.to_le_bytes()) else {
            return [None; 4];
        };
        let mut color = values.map(Some);
        if stored.unknown != 0 {
            if format.channels().is_empty() {
                return [None; 4];
            }
            for channel in format
                .channels()
                .iter()
                .filter(|channel| stored.unknown & bits_of(channel) != 0)
            {
                color[channel.component.places()].fill(None);
            }
        }
        color
    }

    /// The texel's bytes as they lie, a dword in each channel.
    pub(super) fn read_raw_texel(&mut self, bound: &Bound, at: Position) -> Color {
        let stored = bound.address(at).map_or(Stored::default(), |address| {
            self.load_texel(address, bound.surface.format)
        });
        [0, 32, 64, 96].map(|shift| {
            let is_known = (stored.unknown >> shift) as u32 == 0;
            is_known.then_some((stored.bits >> shift) as u32)
        })
    }

    /// Writes the channels that are `Some`. A texel that is out of bounds is dropped.
    pub(super) fn write_texel(
        &mut self,
        bound: &Bound,
        at: Position,
        color: [Option<Option<u32>>; 4],
    ) {
        let format = bound.surface.format;
        let Some(address) = bound.address(at) else {
            return;
        };
        let (mut kept, mut unknown) = (0, 0);
        for channel in format.channels() {
            match color[channel.component.places().start] {
                None => kept |= bits_of(channel),
                Some(None) => unknown |= bits_of(channel),
                Some(Some(_)) => {}
            }
        }
        // Channels that share an exponent have no bits of their own.
        if format.channels().is_empty() && color[..3].iter().any(|value| value.flatten().is_none())
        {
            unknown = u128::MAX;
        }
        let old = if kept == 0 {
            Stored::default()
        } else {
            self.load_texel(address, format)
        };
        let mut bytes = old.bits.to_le_bytes();
        if format
            .pack_some(color.map(Option::flatten), &mut bytes)
            .is_none()
        {
            unknown = u128::MAX;
        }
        let (bits, unknown) = (u128::from_le_bytes(bytes), unknown | old.unknown & kept);
        for (offset, size) in words_of(format) {
            let word = Word {
                bits: (bits >> (8 * offset)) as u64,
                unknown: (unknown >> (8 * offset)) as u64,
            };
            self.store_memory(address.wrapping_add(offset as u64), size, word, false);
        }
    }

    fn load_texel(&mut self, address: u64, format: Format) -> Stored {
        let mut stored = Stored::default();
        for (offset, size) in words_of(format) {
            let word = self.load_memory(address.wrapping_add(offset as u64), size);
            stored.bits |= u128::from(word.bits) << (8 * offset);
            stored.unknown |= u128::from(word.unknown) << (8 * offset);
        }
        stored
    }
}

/// The offsets and sizes of the dwords of a texel, of which the last may be short.
fn words_of(format: Format) -> impl Iterator<Item = (usize, usize)> {
    let size = format.block_bytes() as usize;
    (0..size)
        .step_by(4)
        .map(move |offset| (offset, (size - offset).min(4)))
}

fn bits_of(channel: &Channel) -> u128 {
    ((1 << channel.bits) - 1) << channel.start
}
