//! Surfaces: their state, formats, tilings and layout.
//!
//! A [`SurfaceDecoder`] turns state into a [`Surface`]. Its [`SurfaceLayout`] gives the address of each texel, and its
//! [`Format`] converts between stored bytes and the values that a shader sees.

mod decode;
mod depth;
mod description;
mod fields;
mod format;
mod layout;
mod mip_tail;
#[cfg(test)]
mod tests;
mod tiling;

pub(crate) use decode::SurfaceDecoder;
pub(crate) use depth::DepthDecoder;
pub(crate) use description::{
    AuxMode, ChannelSelect, ClearColor, SampleLayout, Surface, SurfaceError, SurfaceKind,
};
pub(crate) use format::{
    Channel, ChannelType, Component, Compression, Encoding, Format, NumberClass, YuvOrder,
    linear_to_srgb,
};
pub(crate) use layout::{Run, Slice, SurfaceLayout};
pub(crate) use tiling::Tiling;
