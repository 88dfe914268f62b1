//! A surface as plain data, whichever state described it.

use std::ops::Range;

use super::format::{Encoding, Format, NumberClass};
use super::tiling::Tiling;
use crate::device::Generation;

/// An image or buffer in memory, and the part of it that one piece of state makes visible: its *view*.
///
/// Levels and layers count from the start of the image, so a shader's level 0 is [`Self::first_level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Surface {
    pub generation: Generation,
    pub kind: SurfaceKind,
    pub address: u64,
    pub format: Format,
    /// Of level 0, in pixels. A buffer has [`Self::elements`] instead.
    pub width: u32,
    pub height: u32,
    /// The slices of level 0 of a 3D surface, and otherwise 1.
    pub depth: u32,
    /// How many elements of [`Self::pitch`] bytes a buffer holds, and otherwise 0.
    pub elements: u64,
    /// Whether a shader addresses it with an array index.
    pub is_array: bool,
    pub first_layer: u32,
    /// The view's array layers or 3D slices. Each face of a cube is a layer.
    pub layers: u32,
    /// How many slices of a 3D surface can be rendered to.
    pub target_layers: u32,
    pub first_level: u32,
    pub levels: u32,
    pub samples: u32,
    pub sample_layout: SampleLayout,
    /// Bytes from one row of blocks, or one element of a buffer, to the next.
    pub pitch: u32,
    /// Rows of blocks from one layer to the next. From Gen9 on, a linear 1D surface counts texels instead.
    pub qpitch: u32,
    /// What each level's width and height are rounded up to, in blocks.
    pub alignment: [u32; 2],
    pub tiling: Tiling,
    /// From this level on, all share one tile. Only Yf, Ys and Tile64 have such a tail.
    pub mip_tail_start: u32,
    /// Before Gen7, level 1 may lie to the right of level 0 instead of under it.
    pub levels_to_the_right: bool,
    /// Where the image starts, in pixels from the address.
    pub offset: [u32; 2],
    /// Where a planar format's chroma starts, in luma pixels from the address.
    pub chroma_offset: [u32; 2],
    /// What a shader sees as red, green, blue and alpha.
    pub channel_selects: [ChannelSelect; 4],
    pub aux: Aux,
    pub clear_color: ClearColor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SurfaceKind {
    OneD,
    TwoD,
    ThreeD,
    Cube,
    Buffer,
    /// A buffer with one element for each thread.
    Scratch,
    /// Reads give zero, and writes are dropped.
    Null,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SampleLayout {
    /// Each sample has a layer to itself, as in colour surfaces.
    Layers,
    /// The samples of a pixel lie side by side, as in depth and stencil buffers.
    Interleaved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ChannelSelect {
    Zero,
    One,
    /// The stored red, green, blue or alpha, as 0 to 3.
    Stored(u8),
}

impl ChannelSelect {
    pub const IDENTITY: [Self; 4] = [
        Self::Stored(0),
        Self::Stored(1),
        Self::Stored(2),
        Self::Stored(3),
    ];
}

/// The data beside a surface that says which of its blocks are cleared or compressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Aux {
    pub mode: AuxMode,
    /// Zero where the hardware finds the data by itself, as it does for colour compression from Gen12 on.
    pub address: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum AuxMode {
    /// From Xe2 on the page tables turn compression on, so a surface with no mode may still be compressed.
    #[default]
    None,
    /// An append counter, which leaves the surface's bytes as they are.
    Append,
    /// Blocks may stand for the clear colour.
    FastClear,
    /// Blocks may be compressed, or stand for the clear colour.
    Lossless,
    /// Samples may share storage.
    Multisample,
    HierarchicalDepth,
    Media,
}

impl AuxMode {
    /// Whether the surface's own bytes may differ from its texels on real hardware.
    pub fn hides_texels(self) -> bool {
        !matches!(self, Self::None | Self::Append)
    }
}

/// What a fast-cleared block stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ClearColor {
    None,
    /// Red, green, blue and alpha, as [`Format::pack`] takes them.
    Inline([u32; 4]),
    /// The address of four such dwords.
    At(u64),
}

/// Why a surface's texels cannot be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SurfaceError {
    #[error("it is a null surface")]
    Null,
    #[error("its format, {0}, has no texels of whole bytes")]
    Format(Format),
    #[error("its size, {0}x{1}, is not one that the hardware takes")]
    Size(u32, u32),
    #[error("its pitch of {pitch} bytes is less than a row's {row} bytes")]
    ShortPitch { pitch: u32, row: u64 },
    #[error("its pitch of {pitch} bytes is no multiple of a tile's {tile} bytes")]
    RaggedPitch { pitch: u32, tile: u32 },
    #[error("its layers are {qpitch} rows apart, but {rows} rows high")]
    ShortQPitch { qpitch: u32, rows: u32 },
    #[error("it spans more than 256 GiB, or runs past the last address")]
    TooLarge,
    #[error("{0} is not a layout that aubscope knows")]
    Layout(&'static str),
}

impl Surface {
    /// A single 2D image, such as the blitter reads and writes. `pitch` is in bytes.
    pub fn plain(
        generation: Generation,
        address: u64,
        format: Format,
        [width, height]: [u32; 2],
        pitch: u32,
        tiling: Tiling,
    ) -> Self {
        Self {
            generation,
            kind: SurfaceKind::TwoD,
            address,
            format,
            width,
            height,
            depth: 1,
            elements: 0,
            is_array: false,
            first_layer: 0,
            layers: 1,
            target_layers: 1,
            first_level: 0,
            levels: 1,
            samples: 1,
            sample_layout: SampleLayout::Layers,
            pitch,
            qpitch: 0,
            alignment: [4, 4],
            tiling,
            mip_tail_start: u32::MAX,
            levels_to_the_right: false,
            offset: [0, 0],
            chroma_offset: [0, 0],
            channel_selects: ChannelSelect::IDENTITY,
            aux: Aux::default(),
            clear_color: ClearColor::None,
        }
    }

    /// The same state as the pixel pipeline reads it: the field that counts a texture's levels picks one level.
    pub fn as_render_target(self) -> Self {
        Self {
            first_level: self.levels.saturating_sub(1),
            levels: 1,
            layers: match self.kind {
                SurfaceKind::ThreeD => self.target_layers,
                _ => self.layers,
            },
            ..self
        }
    }

    /// How far past [`ClearColor::At`] the sampler finds the clear value in this surface's own format.
    pub fn packed_clear_offset(&self) -> u64 {
        let has_wide_channels = self
            .format
            .channels()
            .first()
            .is_some_and(|channel| channel.bits == 32);
        let is_gen12_depth =
            self.generation == Generation::GEN12 && self.format == Format::R24_UNORM_X8_TYPELESS;
        if has_wide_channels || is_gen12_depth {
            0
        } else {
            16
        }
    }

    pub fn is_buffer(&self) -> bool {
        matches!(self.kind, SurfaceKind::Buffer | SurfaceKind::Scratch)
    }

    /// A buffer's size, against which the hardware checks accesses. Zero for any other surface.
    pub fn buffer_bytes(&self) -> u64 {
        self.elements.saturating_mul(self.pitch.into())
    }

    /// The width, height and depth of `level` in pixels.
    pub fn level_size(&self, level: u32) -> [u32; 3] {
        [self.width, self.height, self.depth].map(|size| minify(size, level))
    }

    pub fn view_levels(&self) -> Range<u32> {
        self.first_level..self.first_level.saturating_add(self.levels)
    }

    /// The view's layers at `level`. Those of a 3D surface halve with each level.
    pub fn view_layers(&self, level: u32) -> Range<u32> {
        let end = self.first_layer.saturating_add(self.layers);
        match self.kind {
            SurfaceKind::ThreeD => self.first_layer..end.min(minify(self.depth, level)),
            _ => self.first_layer..end,
        }
    }

    /// The luma and the interleaved chroma of a planar surface, each as a surface of its own.
    pub fn planes(&self) -> Option<[Self; 2]> {
        let Encoding::Planar = self.format.encoding() else {
            return None;
        };
        let [luma, chroma] = match self.format.block_bytes() {
            1 => [Format::R8_UNORM, Format::R8G8_UNORM],
            _ => [Format::R16_UNORM, Format::R16G16_UNORM],
        };
        let [x, y] = self.chroma_offset;
        Some([
            Self {
                format: luma,
                ..*self
            },
            Self {
                format: chroma,
                width: self.width.div_ceil(2),
                height: self.height.div_ceil(2),
                offset: [x / 2, y],
                ..*self
            },
        ])
    }

    /// What a shader that reads `stored` sees, after the channel selects.
    #[inline]
    pub fn select_channels(&self, stored: [u32; 4]) -> [u32; 4] {
        self.channel_selects.map(|select| match select {
            ChannelSelect::Zero => 0,
            ChannelSelect::One if self.format.class() == NumberClass::Float => 1_f32.to_bits(),
            ChannelSelect::One => 1,
            ChannelSelect::Stored(index) => stored[usize::from(index % 4)],
        })
    }

    /// Where a shader's red, green, blue and alpha go when it writes: the channel selects, run backwards.
    ///
    /// A stored channel that no select names is `None`, and is not written.
    #[inline]
    pub fn unselect_channels(&self, written: [u32; 4]) -> [Option<u32>; 4] {
        let mut stored = [None; 4];
        for (select, value) in self.channel_selects.into_iter().zip(written) {
            if let ChannelSelect::Stored(index) = select {
                stored[usize::from(index % 4)].get_or_insert(value);
            }
        }
        stored
    }
}

/// The size at `level` of what is `size` at level 0.
#[inline]
pub(super) fn minify(size: u32, level: u32) -> u32 {
    size.checked_shr(level).unwrap_or(0).max(1)
}
