//! What commands and structs point to, as plain data. Following a pointer is left to those who have memory.

pub(super) mod buffers;
pub(super) mod compute;
pub(super) mod dynamic;
pub(super) mod tables;
pub(super) mod units;

pub(super) use tables::StagePointers;

use super::pipeline::Location;
use super::stage::{KernelStart, Stage, StageState};

/// Reads the pointers out of the bytes of one command or struct, and hands over each that is in use.
pub(super) type PointerReader = Box<dyn Fn(&[u8], &mut dyn FnMut(Pointer)) + Send + Sync>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Pointer {
    Structs(Structs),
    Kernel(Stage, KernelStart),
    BindingTable {
        stage: Stage,
        offset: u64,
        /// What the same command or struct says of the stage. Without it, the stage's own command counts.
        own: Option<StageState>,
    },
    Samplers {
        stage: Stage,
        at: Location,
        own: Option<StageState>,
    },
    Buffer {
        kind: BufferKind,
        at: Location,
        size: u64,
    },
    /// The first constant buffer, which is an address or an offset in dynamic state, as a register decides.
    FirstConstants {
        pointer: u64,
        size: u64,
    },
    /// A task or mesh shader's push constants, whose length is in the stage's own command.
    MeshConstants {
        stage: Stage,
        at: Location,
    },
}

/// A struct, or an array of them. They may hold pointers in their turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Structs {
    /// The id of their layout.
    pub layout: usize,
    pub at: Location,
    pub repeats: Repeats,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeats {
    Once,
    PerViewport,
    /// The struct has this many bytes of its own, and then an entry of this layout for each render target.
    PerRenderTarget {
        header_bytes: usize,
        entry: usize,
    },
    /// Interface descriptors, of which each dispatch picks one.
    Descriptors {
        count: u32,
    },
    /// A fixed-function unit's state on Gen4 and Gen5, by aubinator's name for the unit.
    Unit(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BufferKind {
    /// Push constants of a 3D stage.
    Constants {
        index: u32,
    },
    /// Gen4 and Gen5's one buffer for all stages.
    SharedConstants,
    /// Push constants that `MEDIA_CURBE_LOAD` loads.
    Curbe,
    /// Push constants of a walker, task or mesh shader.
    IndirectData,
    Vertices {
        index: u32,
        pitch: u32,
    },
    Indices {
        bytes_each: u8,
    },
    /// Surface states that shaders index by themselves.
    BindlessSurfaces,
    /// Any other buffer. Views show its name, address and size, and `check` wants it mapped.
    Named {
        name: &'static str,
        /// Whether draws write it, which makes its contents unknown after them.
        is_written: bool,
    },
}

impl BufferKind {
    /// What views call it, without its index.
    pub fn name(self) -> &'static str {
        match self {
            Self::Constants { .. } | Self::SharedConstants => "constant buffer",
            Self::Curbe => "push constants",
            Self::IndirectData => "indirect data",
            Self::Vertices { .. } => "vertex buffer",
            Self::Indices { .. } => "index buffer",
            Self::BindlessSurfaces => "bindless surface heap",
            Self::Named { name, .. } => name,
        }
    }

    pub fn index(self) -> Option<u32> {
        match self {
            Self::Constants { index } | Self::Vertices { index, .. } => Some(index),
            _ => None,
        }
    }

    pub fn is_written(self) -> bool {
        matches!(
            self,
            Self::Named {
                is_written: true,
                ..
            }
        )
    }

    /// Whether the hardware puts its contents in the registers of a shader.
    pub fn is_pushed(self) -> bool {
        matches!(
            self,
            Self::Constants { .. } | Self::SharedConstants | Self::Curbe | Self::IndirectData
        )
    }
}
