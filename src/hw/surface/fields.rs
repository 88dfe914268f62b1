//! The fields that surface state and the depth and stencil commands have in common.

use super::description::{Surface, SurfaceKind};
use super::format::Format;
use super::tiling::Tiling;
use crate::device::Generation;
use crate::spec::{Layout, Slot};

/// Addresses have 57 bits at most. The bits above repeat the highest.
const ADDRESS_BITS: u32 = 57;

/// A field that some generations lack, where it reads as zero.
#[derive(Clone, Copy, Debug)]
pub(super) struct Optional(Option<Slot>);

impl Optional {
    pub fn bind(layout: &Layout, names: &[&str]) -> Self {
        Self(layout.slot(names))
    }

    pub fn exists(self) -> bool {
        self.0.is_some()
    }

    pub fn read(self, bytes: &[u8]) -> u32 {
        self.0.map_or(0, |slot| slot.read(bytes) as u32)
    }

    pub fn is_set(self, bytes: &[u8]) -> bool {
        self.read(bytes) != 0
    }

    /// For a field that holds one less than a count.
    pub fn count(self, bytes: &[u8]) -> u32 {
        self.read(bytes).saturating_add(1)
    }

    /// An address, without its sign extension.
    pub fn address(self, bytes: &[u8]) -> u64 {
        let address = self.0.map_or(0, |slot| slot.read(bytes));
        let is_negative_48_bit = address >> 47 == u64::MAX >> 47;
        let bits = if is_negative_48_bit { 48 } else { ADDRESS_BITS };
        address % (1 << bits)
    }
}

#[derive(Clone, Debug)]
pub(super) struct CommonFields {
    pub generation: Generation,
    pub kind: Optional,
    address: Optional,
    pitch: Optional,
    qpitch: Optional,
    width: Optional,
    height: Optional,
    depth: Optional,
    first_layer: Optional,
    target_layers: Optional,
    mip_tail_start: Optional,
    levels_to_the_right: Optional,
}

impl CommonFields {
    pub fn bind(generation: Generation, layout: &Layout) -> Option<Self> {
        let field = |name| Optional::bind(layout, &[name]);
        let fields = Self {
            generation,
            kind: field("Surface Type"),
            address: field("Surface Base Address"),
            pitch: field("Surface Pitch"),
            qpitch: field("Surface QPitch"),
            width: field("Width"),
            height: field("Height"),
            depth: field("Depth"),
            first_layer: field("Minimum Array Element"),
            target_layers: field("Render Target View Extent"),
            mip_tail_start: field("Mip Tail Start LOD"),
            levels_to_the_right: field("MIP Map Layout Mode"),
        };
        (fields.address.exists() && fields.pitch.exists()).then_some(fields)
    }

    pub fn decode(&self, bytes: &[u8], format: Format, tiling: Tiling) -> Surface {
        let size = [self.width.count(bytes), self.height.count(bytes)];
        let (address, pitch) = (self.address.address(bytes), self.pitch.count(bytes));
        let mut surface = Surface {
            kind: self.kind(bytes),
            first_layer: self.first_layer.read(bytes),
            layers: self.depth.count(bytes),
            target_layers: self.target_layers.count(bytes),
            qpitch: self.qpitch.read(bytes).saturating_mul(4),
            mip_tail_start: self.mip_tail_start.read(bytes),
            levels_to_the_right: self.levels_to_the_right.is_set(bytes),
            ..Surface::plain(self.generation, address, format, size, pitch, tiling)
        };
        if surface.kind == SurfaceKind::ThreeD {
            surface.depth = surface.layers;
            surface.layers = surface.depth.saturating_sub(surface.first_layer).max(1);
        }
        surface
    }

    fn kind(&self, bytes: &[u8]) -> SurfaceKind {
        match self.kind.read(bytes) {
            0 => SurfaceKind::OneD,
            1 => SurfaceKind::TwoD,
            2 => SurfaceKind::ThreeD,
            3 => SurfaceKind::Cube,
            4 | 5 => SurfaceKind::Buffer,
            6 => SurfaceKind::Scratch,
            _ => SurfaceKind::Null,
        }
    }
}

/// Before Gen8 no field gives the distance between layers: each has room for a full mip chain.
pub(super) fn implied_qpitch(surface: &Surface) -> u32 {
    let rows = |level| surface.padded_size(level, surface.alignment)[1];
    let small_levels = match surface.generation >= Generation::GEN7 {
        true => 12,
        false => 11,
    };
    rows(0) + rows(1) + small_levels * surface.alignment[1]
}
