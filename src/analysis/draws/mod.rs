//! What each draw, mesh draw, dispatch and blit asks for.

#[cfg(test)]
pub(super) mod fixtures;
mod overwritten;
mod rules;
mod streamer;
#[cfg(test)]
mod tests;
mod tracker;

pub(crate) use tracker::DrawTracker;

use crate::device::Engine;
use crate::walk::DrawKind;

/// The fields of `3DPRIMITIVE` that an indirect draw takes from elsewhere.
pub(super) const VERTEX_FIELDS: [&str; 5] = [
    "Vertex Count Per Instance",
    "Start Vertex Location",
    "Instance Count",
    "Start Instance Location",
    "Base Vertex Location",
];
/// The same of a dispatch.
pub(super) const GROUP_FIELDS: [&str; 3] = [
    "Thread Group ID X Dimension",
    "Thread Group ID Y Dimension",
    "Thread Group ID Z Dimension",
];

/// One draw. A value is `None` where the capture cannot tell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Draw<'d> {
    pub number: u64,
    pub submission: u64,
    pub engine: Engine,
    pub kind: DrawKind,
    pub command: &'d str,
    pub address: u64,
    pub work: Work<'d>,
    pub source: Source,
    /// The GPU may skip it.
    pub is_predicated: bool,
    /// Of render target 0, or else of the depth buffer.
    pub target: Option<Size>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Work<'d> {
    Vertices(Vertices<'d>),
    /// A dispatch or a mesh draw.
    Groups(Groups),
    Blit(Option<Area>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Vertices<'d> {
    pub topology: Option<Topology<'d>>,
    pub is_indexed: bool,
    /// Vertices or indices in each instance.
    pub count: Option<u32>,
    /// The first vertex, or the first index.
    pub first: Option<u32>,
    pub instances: Option<u32>,
    pub first_instance: Option<u32>,
    pub base_vertex: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Topology<'d> {
    pub number: u8,
    pub name: Option<&'d str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Groups {
    pub counts: [Option<u32>; 3],
    pub local: LocalSize,
}

/// The shape of one group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct LocalSize {
    /// The hardware is told this only from Gen12.5, and not by every driver.
    pub dimensions: Option<[u32; 3]>,
    pub invocations: Option<u32>,
    pub simd: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    pub width: u32,
    pub height: u32,
}

/// What a blit writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub size: Size,
    /// The width counts bytes, not pixels.
    pub is_in_bytes: bool,
}

/// Where the counts come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Command,
    Registers,
    /// The command runs once for each set of arguments in a buffer. The counts are the first set's.
    Buffer {
        sets: Option<u32>,
    },
}
