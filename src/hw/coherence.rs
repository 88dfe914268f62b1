//! What must lie between a write and a read of the same memory, for the read to see it.
//!
//! Each unit writes or reads through a cache of its own, and those meet only in L3. So the writer's cache must be
//! flushed, later work must wait for that, and the reader's cache must be invalidated.

use super::barriers::Cache;
use crate::device::Generation;

/// The unit through which work writes memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WritePath {
    RenderTarget,
    DepthOrStencil,
    /// A shader's stores and atomics.
    DataPort,
    StreamOutput,
}

/// The unit through which memory is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ReadPath {
    Sampler,
    /// A shader's loads.
    DataPort,
    PushConstants,
    /// Vertices and indices.
    VertexFetch,
    /// Register loads and copies.
    CommandStreamer,
    /// The arguments of a command that reads them from a buffer by itself.
    Arguments,
}

impl WritePath {
    /// Flushing any of these caches brings the write to L3. The first is the one that drivers choose.
    pub fn flushes(self, generation: Generation) -> &'static [Cache] {
        match self {
            Self::RenderTarget => &[Cache::RenderTarget],
            Self::DepthOrStencil => &[Cache::Depth],
            // Before Gen8, typed writes pass through the render target cache.
            Self::DataPort if generation < Generation::GEN8 => &[Cache::Data, Cache::RenderTarget],
            Self::DataPort if generation < Generation::GEN12 => &[Cache::Data],
            Self::DataPort => &[Cache::DataPort, Cache::UntypedDataPort, Cache::Data],
            Self::StreamOutput => &[],
        }
    }

    /// Whether `reader` shares the writer's cache, so that only the order of the work matters.
    pub fn is_coherent_with(self, reader: ReadPath) -> bool {
        (self, reader) == (Self::DataPort, ReadPath::DataPort)
    }
}

impl ReadPath {
    /// The cache that may hold what was there before the write.
    pub fn stale_cache(self) -> Option<Cache> {
        match self {
            Self::Sampler => Some(Cache::Texture),
            Self::PushConstants => Some(Cache::Constant),
            Self::VertexFetch => Some(Cache::VertexFetch),
            Self::DataPort | Self::CommandStreamer | Self::Arguments => None,
        }
    }

    /// Whether it is known to start before earlier work is done, unless a barrier stalls it.
    pub fn needs_stall(self) -> bool {
        // No public manual says whether arguments are read early, and iris sends no stall for them.
        self != Self::Arguments
    }
}
