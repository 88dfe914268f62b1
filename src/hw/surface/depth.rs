//! `3DSTATE_DEPTH_BUFFER` and `3DSTATE_STENCIL_BUFFER` to a [`Surface`] each.

use super::description::{AuxMode, SampleLayout, Surface, SurfaceKind};
use super::fields::{CommonFields, Optional, implied_qpitch};
use super::format::Format;
use super::tiling::Tiling;
use crate::device::Generation;
use crate::spec::Definitions;

/// The fields of one generation's depth and stencil commands.
#[derive(Clone, Debug)]
pub(crate) struct DepthDecoder {
    depth: BufferFields,
    stencil: Option<BufferFields>,
}

#[derive(Clone, Debug)]
struct BufferFields {
    common: CommonFields,
    format: Optional,
    level: Optional,
    tiled_mode: Optional,
    is_tiled: Optional,
    is_enabled: Optional,
    is_hierarchical: Optional,
    is_compressed: Optional,
    offset: [Optional; 2],
}

impl DepthDecoder {
    /// `None` if the definitions lack the depth buffer's fields.
    pub fn bind(definitions: &Definitions) -> Option<Self> {
        Some(Self {
            depth: BufferFields::bind(definitions, "3DSTATE_DEPTH_BUFFER")?,
            stencil: BufferFields::bind(definitions, "3DSTATE_STENCIL_BUFFER"),
        })
    }

    /// The level and layers that the command in `bytes` binds. `samples` comes from the multisample state.
    pub fn depth(&self, bytes: &[u8], samples: u32) -> Surface {
        let fields = &self.depth;
        let format = match fields.format.read(bytes) {
            0 => Format::R32_FLOAT_X8X24_TYPELESS,
            2 | 3 => Format::R24_UNORM_X8_TYPELESS,
            5 => Format::R16_UNORM,
            _ => Format::R32_FLOAT,
        };
        let mut surface = fields.decode(bytes, format, samples);
        let generation = surface.generation;
        surface.alignment = match (generation >= Generation::GEN12, format == Format::R16_UNORM) {
            (true, true) if generation == Generation::GEN12 && matches!(samples, 2 | 8) => [16, 4],
            (true, true) => [8, 8],
            (true, false) => [8, 4],
            (false, true) if generation >= Generation::GEN7 => [8, 4],
            _ if generation >= Generation::GEN6 => [4, 4],
            _ => [4, 2],
        };
        with_qpitch(surface)
    }

    /// The stencil buffer, which before Gen12 takes its size from the depth command. Its kind is null if it is off.
    pub fn stencil(&self, bytes: &[u8], depth_bytes: &[u8], samples: u32) -> Option<Surface> {
        let fields = self.stencil.as_ref()?;
        let own = fields.decode(bytes, Format::R8_UINT, samples);
        if fields.common.kind.exists() {
            return Some(Surface {
                alignment: [16, 8],
                ..own
            });
        }
        let shape = self.depth.decode(depth_bytes, Format::R8_UINT, samples);
        let is_on = match fields.is_enabled.exists() {
            true => fields.is_enabled.is_set(bytes),
            false => own.address != 0,
        };
        Some(with_qpitch(Surface {
            kind: if is_on { shape.kind } else { SurfaceKind::Null },
            address: own.address,
            pitch: own.pitch,
            qpitch: own.qpitch,
            aux: own.aux,
            tiling: Tiling::W,
            alignment: match own.generation >= Generation::GEN7 {
                true => [8, 8],
                false => [4, 2],
            },
            ..shape
        }))
    }
}

impl BufferFields {
    fn bind(definitions: &Definitions, command: &str) -> Option<Self> {
        let layout = definitions.layout(command)?;
        let field = |names: &[&str]| Optional::bind(layout, names);
        Some(Self {
            common: CommonFields::bind(definitions.generation(), layout)?,
            format: field(&["Surface Format"]),
            level: field(&["LOD", "Surf LOD"]),
            tiled_mode: field(&["Tiled Mode", "Tiled Resource Mode"]),
            is_tiled: field(&["Tiled Surface"]),
            is_enabled: field(&["Stencil Buffer Enable"]),
            is_hierarchical: field(&["Hierarchical Depth Buffer Enable"]),
            is_compressed: field(&[
                "Depth Buffer Compression Enable",
                "Stencil Compression Enable",
            ]),
            offset: ["Depth Coordinate Offset X", "Depth Coordinate Offset Y"]
                .map(|name| field(&[name])),
        })
    }

    fn decode(&self, bytes: &[u8], format: Format, samples: u32) -> Surface {
        let mut surface = self.common.decode(bytes, format, self.tiling(bytes));
        surface.first_level = self.level.read(bytes);
        surface.layers = surface.target_layers;
        surface.is_array = surface.layers > 1;
        surface.samples = samples.clamp(1, 16);
        surface.sample_layout = SampleLayout::Interleaved;
        surface.offset = self.offset.map(|field| field.read(bytes));
        if self.is_hierarchical.is_set(bytes) {
            surface.aux.mode = AuxMode::HierarchicalDepth;
        } else if self.is_compressed.is_set(bytes) {
            surface.aux.mode = AuxMode::Lossless;
        }
        surface
    }

    fn tiling(&self, bytes: &[u8]) -> Tiling {
        const Y_MAJOR: u32 = 3;
        let (generation, mode) = (self.common.generation, self.tiled_mode.read(bytes));
        if generation >= Generation::GEN12_5 {
            Tiling::from_modes(generation, mode, 0)
        } else if self.is_tiled.exists() && !self.is_tiled.is_set(bytes) {
            Tiling::Linear
        } else {
            Tiling::from_modes(generation, Y_MAJOR, mode)
        }
    }
}

fn with_qpitch(mut surface: Surface) -> Surface {
    if surface.generation < Generation::GEN8 {
        surface.qpitch = implied_qpitch(&surface);
    }
    surface
}
