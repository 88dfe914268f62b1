//! `RENDER_SURFACE_STATE` to a [`Surface`].

use super::description::{
    Aux, AuxMode, ChannelSelect, ClearColor, SampleLayout, Surface, SurfaceKind,
};
use super::fields::{CommonFields, Optional, implied_qpitch};
use super::format::{Encoding, Format, NumberClass};
use super::tiling::Tiling;
use crate::device::Generation;
use crate::spec::Definitions;

const COLORS: [&str; 4] = ["Red", "Green", "Blue", "Alpha"];

/// The fields of one generation's surface state.
#[derive(Clone, Debug)]
pub(crate) struct SurfaceDecoder {
    byte_length: usize,
    common: CommonFields,
    format: Optional,
    is_array: Optional,
    tile_mode: Optional,
    resource_mode: Optional,
    is_tiled: Optional,
    walks_down: Optional,
    alignment: [Optional; 2],
    has_one_level_spacing: Optional,
    samples_log2: Optional,
    is_interleaved: Optional,
    levels: Optional,
    first_level: Optional,
    offset: [Optional; 2],
    chroma_offset: [Optional; 2],
    channel_selects: [Optional; 4],
    aux_mode: Optional,
    aux_address: Optional,
    is_media_compressed: Optional,
    clear_color: [Optional; 4],
    has_clear_address: Optional,
    clear_address: Optional,
}

impl SurfaceDecoder {
    /// `None` if the definitions lack surface state.
    pub fn bind(definitions: &Definitions) -> Option<Self> {
        let layout = definitions.layout("RENDER_SURFACE_STATE")?;
        let field = |name: &str| Optional::bind(layout, &[name]);
        Some(Self {
            byte_length: layout.byte_length(),
            common: CommonFields::bind(definitions.generation(), layout)?,
            format: field("Surface Format"),
            is_array: field("Surface Array"),
            tile_mode: field("Tile Mode"),
            resource_mode: field("Tiled Resource Mode"),
            is_tiled: field("Tiled Surface"),
            walks_down: field("Tile Walk"),
            alignment: ["Surface Horizontal Alignment", "Surface Vertical Alignment"].map(field),
            has_one_level_spacing: field("Surface Array Spacing"),
            samples_log2: field("Number of Multisamples"),
            is_interleaved: field("Multisampled Surface Storage Format"),
            levels: field("MIP Count / LOD"),
            first_level: field("Surface Min LOD"),
            offset: ["X Offset", "Y Offset"].map(field),
            chroma_offset: ["X", "Y"].map(|axis| {
                let names =
                    ["U or UV", "UV"].map(|plane| format!("{axis} Offset for {plane} Plane"));
                Optional::bind(layout, &[&names[0], &names[1]])
            }),
            channel_selects: COLORS.map(|color| field(&format!("Shader Channel Select {color}"))),
            aux_mode: Optional::bind(layout, &["Auxiliary Surface Mode", "MCS Enable"]),
            aux_address: field("Auxiliary Surface Base Address"),
            is_media_compressed: field("Memory Compression Enable"),
            clear_color: COLORS.map(|color| field(&format!("{color} Clear Color"))),
            has_clear_address: field("Clear Value Address Enable"),
            clear_address: field("Clear Value Address"),
        })
    }

    /// How much of a surface state must be known to describe the surface. Gen9 ends it with the clear colour.
    pub fn bytes_before_clear_color(&self) -> usize {
        const FOUR_DWORDS: usize = 16;
        match self.generation() {
            Generation::GEN9 => self.byte_length().saturating_sub(FOUR_DWORDS),
            _ => self.byte_length(),
        }
    }

    /// The size of one surface state.
    pub fn byte_length(&self) -> usize {
        self.byte_length
    }

    /// The surface as the sampler and the data port see it. See [`Surface::as_render_target`] for the other view.
    pub fn decode(&self, bytes: &[u8]) -> Surface {
        let format = Format::from_number(self.format.read(bytes));
        let mut surface = self.common.decode(bytes, format, self.tiling(bytes));
        if self.channel_selects[0].exists() {
            surface.channel_selects = self.channel_selects.map(|field| select(field.read(bytes)));
        }
        if surface.is_buffer() {
            return as_buffer(surface);
        }
        if surface.kind == SurfaceKind::Cube {
            surface.layers = surface.layers.saturating_mul(6);
        }
        surface.is_array = self.is_array.is_set(bytes);
        surface.first_level = self.first_level.read(bytes);
        surface.levels = self.levels.count(bytes);
        surface.samples = 1 << self.samples_log2.read(bytes).min(7);
        if self.is_interleaved.is_set(bytes) || !self.is_interleaved.exists() {
            surface.sample_layout = SampleLayout::Interleaved;
        }
        surface.alignment = self.alignment(bytes, &surface);
        surface.qpitch = self.qpitch(bytes, &surface);
        surface.offset = self.offset(bytes);
        // A planar surface keeps its chroma offset where others describe their auxiliary data.
        if format.encoding() == Encoding::Planar {
            surface.chroma_offset = self.chroma_offset.map(|field| field.read(bytes));
        } else {
            surface.aux = self.aux(bytes, surface.samples);
        }
        if self.is_media_compressed.is_set(bytes) {
            surface.aux.mode = AuxMode::Media;
        } else if surface.aux.mode.hides_texels() {
            surface.clear_color = self.clear_color(bytes, format);
        }
        surface
    }

    fn generation(&self) -> Generation {
        self.common.generation
    }

    fn tiling(&self, bytes: &[u8]) -> Tiling {
        match (self.is_tiled.is_set(bytes), self.walks_down.is_set(bytes)) {
            (true, true) => Tiling::Y,
            (true, false) => Tiling::X,
            (false, _) => Tiling::from_modes(
                self.generation(),
                self.tile_mode.read(bytes),
                self.resource_mode.read(bytes),
            ),
        }
    }

    fn alignment(&self, bytes: &[u8], surface: &Surface) -> [u32; 2] {
        let [across, down] = self.alignment.map(|field| field.read(bytes) % 4);
        let (block, block_bytes) = (surface.format.block(), surface.format.block_bytes());
        let in_blocks = |pixels: [u32; 2]| [0, 1].map(|axis| pixels[axis].div_ceil(block[axis]));
        let is_linear_1d = surface.kind == SurfaceKind::OneD && surface.tiling == Tiling::Linear;
        match self.generation() {
            // The field counts bytes, except for texels of three channels.
            _ if self.generation() >= Generation::GEN12_5 && block_bytes.is_power_of_two() => {
                [((16 << across) / block_bytes).max(1), 2 << down]
            }
            _ if self.generation() >= Generation::GEN12_5 => [16 << across, 2 << down],
            _ if self.generation() >= Generation::GEN9 && is_linear_1d => [64, 1],
            _ if self.generation() >= Generation::GEN9 => [2 << across, 2 << down],
            Generation::GEN8 => in_blocks([2 << across, 2 << down]),
            _ => in_blocks([4 << across, 2 << down]),
        }
    }

    fn qpitch(&self, bytes: &[u8], surface: &Surface) -> u32 {
        let is_3d_stencil = surface.kind == SurfaceKind::ThreeD && surface.tiling == Tiling::W;
        match self.generation() {
            // The sampler doubles the slice number of a W-tiled volume.
            Generation::GEN9 | Generation::GEN11 if is_3d_stencil => {
                surface.qpitch.saturating_mul(2)
            }
            generation if generation >= Generation::GEN9 => surface.qpitch,
            Generation::GEN8 => surface.qpitch / surface.format.block()[1],
            _ if self.has_one_level_spacing.is_set(bytes) => {
                surface.padded_size(0, surface.alignment)[1]
            }
            _ => implied_qpitch(surface),
        }
    }

    fn offset(&self, bytes: &[u8]) -> [u32; 2] {
        let [x, y] = self.offset.map(|field| field.read(bytes));
        let y_unit = match self.generation() >= Generation::GEN8 {
            true => 4,
            false => 2,
        };
        [x.saturating_mul(4), y.saturating_mul(y_unit)]
    }

    fn aux(&self, bytes: &[u8], samples: u32) -> Aux {
        let is_xe2 = self.generation() >= Generation::XE2;
        let mode = match (is_xe2, self.aux_mode.read(bytes)) {
            (_, 0) => return Aux::default(),
            (true, 1) | (false, 2) => AuxMode::Append,
            (false, 3) => AuxMode::HierarchicalDepth,
            _ if samples > 1 => AuxMode::Multisample,
            (false, 1) => AuxMode::FastClear,
            _ => AuxMode::Lossless,
        };
        Aux {
            mode,
            address: self.aux_address.address(bytes),
        }
    }

    fn clear_color(&self, bytes: &[u8], format: Format) -> ClearColor {
        if self.has_clear_address.is_set(bytes) {
            return ClearColor::At(self.clear_address.address(bytes));
        }
        if !self.clear_color[0].exists() {
            return ClearColor::None;
        }
        // Before Gen9 each channel is one bit, for 0 or 1.
        let is_bit_for_float =
            self.generation() < Generation::GEN9 && format.class() == NumberClass::Float;
        ClearColor::Inline(self.clear_color.map(|field| match field.read(bytes) {
            1 if is_bit_for_float => 1_f32.to_bits(),
            value => value,
        }))
    }
}

fn select(value: u32) -> ChannelSelect {
    match value {
        1 => ChannelSelect::One,
        4..=7 => ChannelSelect::Stored(value as u8 - 4),
        _ => ChannelSelect::Zero,
    }
}

/// The number of a buffer's last element is spread over the fields for width, height and depth.
fn as_buffer(state: Surface) -> Surface {
    let height_bits = match state.generation >= Generation::GEN7 {
        true => 14,
        false => 13,
    };
    let [low, middle, high] = [state.width, state.height, state.layers].map(|n| u64::from(n - 1));
    let last = (low % 128) | (middle % (1 << height_bits)) << 7 | high << (7 + height_bits);
    Surface {
        kind: state.kind,
        elements: last + 1,
        channel_selects: state.channel_selects,
        ..Surface::plain(
            state.generation,
            state.address,
            state.format,
            [1, 1],
            state.pitch,
            Tiling::Linear,
        )
    }
}
