//! What a command points to.

use std::borrow::Cow;
use std::sync::Arc;

use crate::hw::{BufferKind, RegisterName, Stage, Width};
use crate::machine::{Dword, Kernel, Known, Source};
use crate::spec::{Layout, Record};

/// One thing behind a command's pointers. Addresses are in the process's space.
#[derive(Clone)]
pub(crate) enum Referent<'d> {
    /// A binding table. Its entries follow.
    Table {
        stage: Stage,
        address: u64,
    },
    TableEntry(TableEntry<'d>),
    State(StateBlock<'d>),
    Shader(Shader),
    Buffer(Buffer),
    Register(RegisterAccess<'d>),
    Arguments(Arguments),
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
}

impl<'d> Missing<'d> {
    pub fn name(self) -> &'d str {
        match self {
            Self::BindingTable => "binding table",
            Self::Samplers => "samplers",
            Self::Descriptors => "interface descriptors",
            Self::State(name) => name,
        }
    }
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
    /// The part of a struct before its entries.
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

/// Plain data. Its bytes are read on request, through the walker's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Buffer {
    pub kind: BufferKind,
    pub address: u64,
    pub size: u64,
    /// Whether the capture holds its first byte, or the GPU may have written it.
    pub is_available: bool,
}

#[derive(Clone)]
pub(crate) struct RegisterAccess<'d> {
    pub direction: Direction,
    /// As the hardware resolves it, with the engine's base added where the command asks for that.
    pub offset: u32,
    pub name: Option<RegisterName<'d>>,
    /// The value loaded or read, and where it came from.
    pub value: Known<(u64, Source)>,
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

/// One set of the arguments that a draw or dispatch reads from a buffer.
#[derive(Clone)]
pub(crate) struct Arguments {
    pub index: u32,
    /// How many sets the command runs. Only the first few thousand are listed.
    pub count: Dword,
    pub address: u64,
    /// In the order of memory, each by the name of the direct command's field.
    pub values: Vec<(&'static str, Known<i64>)>,
    pub source: Known<Source>,
}
