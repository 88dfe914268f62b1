//! What a command points to.

use std::borrow::Cow;
use std::sync::Arc;

use super::kernel::Kernel;
use super::registers::RegisterName;
use super::state::Stage;
use crate::spec::{Layout, Record};

/// One thing behind a command's pointers. Addresses are in the process's space.
#[derive(Clone)]
pub(crate) enum Referent<'d> {
    /// Before Gen7 one command sets every stage's binding table; this starts each.
    TableHeading(Stage),
    TableEntry(TableEntry<'d>),
    State(StateBlock<'d>),
    Shader(Shader),
    Buffer(Buffer),
    Register(RegisterAccess<'d>),
    Arguments(Arguments<'d>),
    /// The capture holds no memory where a pointer in use leads.
    Unavailable {
        what: Missing<'d>,
        address: u64,
    },
    /// The definitions lack this field or struct, so the command's pointers cannot be followed.
    Unbound(&'d str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Missing<'d> {
    BindingTable,
    Samplers,
    Descriptors,
    /// A struct, by name.
    State(&'d str),
    Arguments,
}

#[derive(Clone)]
pub(crate) struct TableEntry<'d> {
    pub stage: Stage,
    pub index: u32,
    /// From the surface state base.
    pub offset: u32,
    /// `None` if the entry is misaligned or leads nowhere.
    pub surface: Option<StateBlock<'d>>,
    /// The capture does not say that the table is this long.
    pub is_guess: bool,
}

/// A struct in memory.
#[derive(Clone)]
pub(crate) struct StateBlock<'d> {
    pub role: Role,
    pub address: u64,
    pub layout: &'d Layout,
    pub bytes: Cow<'d, [u8]>,
    /// The capture does not say that the array is this long.
    pub is_guess: bool,
}

impl StateBlock<'_> {
    pub fn record(&self) -> Record<'_> {
        Record::new(self.layout, &self.bytes)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The part of `BLEND_STATE` before its entries.
    Header,
    /// An element of an array, or a struct that stands alone as element 0.
    Element(u32),
    Sampler {
        stage: Stage,
        index: u32,
    },
    /// Behind a binding table entry.
    Surface,
    /// An interface descriptor, at `offset` in dynamic state.
    Descriptor {
        index: u32,
        offset: u64,
    },
    /// A fixed-function unit's state on Gen4 and Gen5, by aubinator's name for the unit.
    Unit(&'static str),
}

#[derive(Clone)]
pub(crate) struct Shader {
    pub stage: Stage,
    pub width: Width,
    pub address: u64,
    /// `None` if the capture holds no memory there, or on Gen4 and Gen5, whose code cannot be read.
    pub kernel: Option<Arc<Kernel>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Width {
    Simd(u8),
    /// Two vertices or objects of four channels each.
    Vec4,
    Unknown,
}

impl Width {
    /// The number of channels, unless it is vec4 or unknown.
    pub fn simd(self) -> Option<u8> {
        match self {
            Self::Simd(channels) => Some(channels),
            Self::Vec4 | Self::Unknown => None,
        }
    }
}

/// Plain data. Its bytes are read on request, through the walker's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Buffer {
    pub kind: BufferKind,
    pub address: u64,
    pub size: u64,
    /// Whether the capture holds its first byte.
    pub is_available: bool,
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
}

#[derive(Clone, Copy)]
pub(crate) struct RegisterAccess<'d> {
    pub direction: Direction,
    /// As the hardware resolves it, with the engine's base added where the command asks for that.
    pub offset: u32,
    pub name: Option<RegisterName<'d>>,
    /// The value loaded, where the command or the capture's memory gives it.
    pub value: Option<u64>,
    pub is_64_bit: bool,
    /// One command loads both dwords, and `value` holds them.
    pub has_both_halves: bool,
    /// Its fields, unless only the upper half is accessed.
    pub layout: Option<&'d Layout>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    /// The command writes the register.
    Load,
    /// The command reads it, into memory or another register.
    Store,
}

/// One set of an indirect draw's or dispatch's arguments.
#[derive(Clone)]
pub(crate) struct Arguments<'d> {
    pub index: u32,
    /// How many sets the command runs. Only the first few thousand are read.
    pub count: u64,
    pub address: u64,
    /// One for each dword, as the direct command names its fields.
    pub names: &'static [&'static str],
    pub bytes: Cow<'d, [u8]>,
}

impl Arguments<'_> {
    pub fn values(&self) -> impl Iterator<Item = (&'static str, i64)> {
        self.names
            .iter()
            .zip(self.bytes.as_chunks().0)
            .map(|(&name, &bytes)| {
                (
                    name,
                    if name == "Base Vertex Location" {
                        i32::from_le_bytes(bytes).into()
                    } else {
                        u32::from_le_bytes(bytes).into()
                    },
                )
            })
    }
}
