//! The surfaces and buffers that a draw uses.

use std::fmt;

use crate::hw;
use crate::model::bindings::{self, Object, Usage};
use crate::render::resources::image_line;

/// A surface or buffer that a draw reads or writes, from [`Draw::bindings`](super::Draw::bindings).
#[derive(Clone, Copy, Debug)]
pub struct Binding(pub(super) bindings::Binding);

/// The way in which a draw gets at memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The render target with this index.
    RenderTarget(u8),
    /// The depth buffer.
    Depth,
    /// The stencil buffer.
    Stencil,
    /// Through the sampler.
    Texture,
    /// Through the data port: a storage image or buffer, or a uniform buffer that is not pushed.
    Storage,
    /// Through a shader's 64-bit address.
    Pointer,
    /// Pushed to a shader's registers.
    Constants,
    /// The vertex buffer with this index.
    Vertices(u8),
    /// The index buffer.
    Indices,
    /// The counts of an indirect draw or dispatch.
    Arguments,
    /// A stream output buffer.
    StreamOutput,
    /// The source or destination of a blit.
    Blit,
    /// A picture or bitstream of a video frame.
    Video,
}

impl Role {
    /// Its name in lower case, such as `render target`.
    pub fn name(self) -> &'static str {
        match self {
            Self::RenderTarget(_) => "render target",
            Self::Depth => "depth",
            Self::Stencil => "stencil",
            Self::Texture => "texture",
            Self::Storage => "storage",
            Self::Pointer => "pointer",
            Self::Constants => "constants",
            Self::Vertices(_) => "vertices",
            Self::Indices => "indices",
            Self::Arguments => "arguments",
            Self::StreamOutput => "stream output",
            Self::Blit => "blit",
            Self::Video => "video",
        }
    }
}

impl Binding {
    /// What the draw uses it as.
    pub fn role(&self) -> Role {
        match self.0.usage {
            Usage::RenderTarget(index) => Role::RenderTarget(index),
            Usage::Depth => Role::Depth,
            Usage::Stencil => Role::Stencil,
            Usage::Texture(_) => Role::Texture,
            Usage::Storage(_) => Role::Storage,
            Usage::Pointer => Role::Pointer,
            Usage::Constants => Role::Constants,
            Usage::Vertices(index) => Role::Vertices(index),
            Usage::Indices => Role::Indices,
            Usage::Arguments => Role::Arguments,
            Usage::StreamOutput => Role::StreamOutput,
            Usage::Blit => Role::Blit,
            Usage::Video(_) => Role::Video,
        }
    }

    /// The stage whose shader uses it; `None` for a fixed-function unit.
    pub fn stage(&self) -> Option<&'static str> {
        Some(self.0.stage?.name())
    }

    /// Whether the draw may read it.
    pub fn is_read(&self) -> bool {
        self.0.access.reads
    }

    /// Whether the draw may write it.
    pub fn is_written(&self) -> bool {
        self.0.access.writes
    }

    /// Its GPU address, with no sign extension.
    pub fn address(&self) -> u64 {
        self.0.object.address()
    }

    /// Its size in bytes. `None` behind a pointer that comes with no size, or if a surface's state is damaged.
    pub fn size(&self) -> Option<u64> {
        match self.0.object {
            Object::Buffer { bytes, .. } => bytes,
            Object::Image(surface) => surface.byte_range().map(|range| range.end - range.start),
        }
    }

    /// `None` for a buffer.
    pub fn surface(&self) -> Option<Surface> {
        self.0.object.image().copied().map(Surface)
    }
}

/// An image as one surface state shows it. [`Memory::texels`](super::Memory::texels) reads it.
///
/// It prints as a line such as `64x64 R8G8B8A8_UNORM, Y-tiled, CCS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surface(pub(super) hw::surface::Surface);

impl Surface {
    /// Its GPU address, with no sign extension.
    pub fn address(&self) -> u64 {
        self.0.address
    }

    /// The width and height of level 0, in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.0.width, self.0.height]
    }

    /// The mip levels that the draw sees.
    pub fn levels(&self) -> std::ops::Range<u32> {
        self.0.view_levels()
    }

    /// The array layers, cube faces or 3D slices that the draw sees at its first level.
    pub fn layers(&self) -> std::ops::Range<u32> {
        self.0.view_layers(self.0.first_level)
    }

    /// The samples of each pixel.
    pub fn samples(&self) -> u32 {
        self.0.samples
    }

    /// Such as `R8G8B8A8_UNORM`.
    pub fn format(&self) -> String {
        self.0.format.to_string()
    }

    /// Such as `linear`, `Y` or `Tile4`.
    pub fn tiling(&self) -> String {
        self.0.tiling.to_string()
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&image_line(&self.0))
    }
}
