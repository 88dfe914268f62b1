//! What a message asks for, in terms that are the same for every shared function and generation.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    Memory(MemoryRequest),
    Sampler(SamplerRequest),
    TargetWrite(TargetWrite),
    TargetRead(Binding),
    Fence,
    Barrier,
    /// Rows of dwords for each lane's URB entry, after a row of the entries' handles. The offset is in bytes.
    UrbWrite {
        offset: i32,
    },
    /// Any other message to the URB.
    Urb,
    Interpolate,
    TraceRays,
    /// A message with no effect on memory, such as the one that only ends a thread.
    Other,
}

/// Where a message's addresses point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    /// An index into the binding table.
    Entry(u8),
    /// An entry whose index is in a register that has not been read.
    AnyEntry,
    /// The offset of a surface state in the bindless heap, unless it is in a register that has not been read.
    Bindless(Option<u32>),
    /// Likewise in the surface state heap. Compilers reach scratch space in this way, and tables of descriptors.
    InHeap(Option<u32>),
    /// Addresses are pointers. Those of 32 bits count from the general state base.
    Stateless,
    /// Like `Stateless`, unless the message's header names the thread's scratch space.
    StatelessOrScratch,
    /// The group's shared local memory.
    Shared,
    /// The thread's own scratch space.
    Scratch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MemoryRequest {
    pub(crate) action: Action,
    pub(crate) binding: Binding,
    pub(crate) shape: Shape,
    pub(crate) layout: Layout,
    pub(crate) address_bytes: u8,
    /// The bytes in one unit of an address.
    pub(crate) address_unit: u8,
    /// Added to each address, in bytes.
    pub(crate) offset: i32,
    /// The size of one element in memory.
    pub(crate) memory_bytes: u8,
    /// The size of one element in a register, where a smaller one is padded with zeros.
    pub(crate) register_bytes: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Load,
    Store,
    Atomic(Atomic),
}

/// Which elements a message moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Each lane has an address, and moves those of the elements there whose bits are set.
    Lanes { elements: u64 },
    /// One address for all lanes, with this many consecutive elements.
    Block { elements: u16 },
    /// Each lane has a texel's coordinates, and moves those of its channels whose bits are set.
    Texels { channels: u8 },
    /// Media blocks, 2D blocks and other shapes that have no description here.
    Other,
}

/// How a message's payloads hold its addresses and data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// The first payload holds the addresses, and the second the data.
    Split,
    /// The payloads count as one: a header if any, addresses for this many lanes, then data. A block's address is in
    /// the header.
    Joined { header: bool, lanes: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Atomic {
    Load,
    Store,
    Increment,
    Decrement,
    /// Returns the new value, where all others return the old one.
    PreDecrement,
    Add,
    Subtract,
    ReverseSubtract,
    SignedMin,
    SignedMax,
    UnsignedMin,
    UnsignedMax,
    And,
    Or,
    Xor,
    CompareExchange,
    FloatAdd,
    FloatSubtract,
    FloatMin,
    FloatMax,
    FloatCompareExchange,
    /// An operation that has no description here.
    Other,
}

impl Atomic {
    /// How many values each lane sends.
    pub(crate) fn operands(self) -> usize {
        match self {
            Self::Load | Self::Increment | Self::Decrement | Self::PreDecrement => 0,
            Self::CompareExchange | Self::FloatCompareExchange => 2,
            _ => 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SamplerRequest {
    pub(crate) operation: SamplerOperation,
    pub(crate) binding: Binding,
    pub(crate) sampler: u8,
    pub(crate) header: bool,
    /// `None` for the modes that do not give each lane its own parameters.
    pub(crate) lanes: Option<u8>,
    pub(crate) parameter_bytes: u8,
    pub(crate) result_bytes: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SamplerOperation {
    /// A texel by its coordinates and level.
    Load,
    LoadLevelZero,
    /// A level's width, height and depth, and the number of levels.
    Size,
    SampleCount,
    /// One sample of a multisampled surface. Its number comes first, then this many bytes of control bits.
    LoadSample {
        control_bytes: u8,
    },
    /// The control bits that say where a compressed pixel's samples lie.
    LoadControl,
    /// Anything that goes through a sampler's filters.
    Filter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TargetWrite {
    /// `None` for the null render target.
    pub(crate) entry: Option<u8>,
    pub(crate) colors: TargetColors,
    pub(crate) header: bool,
    pub(crate) color_bytes: u8,
    /// A second alpha value stands before the colours. A header says so itself.
    pub(crate) has_source_alpha: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TargetColors {
    /// A colour for each of this many lanes.
    PerLane(u8),
    /// One colour for 16 lanes.
    Replicated,
    /// Two colours for each lane, and the kinds that have no description here.
    Other,
}
