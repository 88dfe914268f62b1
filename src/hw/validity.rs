//! Which lengths and values a command may have, where the definitions do not say.

use smallvec::SmallVec;

use crate::device::Generation;
use crate::spec::{Group, Layout, Member, Slot};

/// Commands with optional dwords, and the fewest and most that they have on any generation.
const LENGTH_RANGES: &[(&str, u32, u32)] = &[
    ("MI_ATOMIC", 3, 11),
    ("MI_CONDITIONAL_BATCH_BUFFER_END", 2, 4),
    ("MI_FLUSH_DW", 3, 5),
    ("MI_SEMAPHORE_WAIT", 4, 5),
    ("MI_STORE_DATA_IMM", 4, u32::MAX),
    ("MI_STORE_DATA_INDEX", 3, 4),
    ("XY_FAST_COLOR_BLT", 7, 16),
];

/// The other MI commands serve the kernel and the display, in too many forms to hold them to one.
const MI_OF_ONE_LENGTH: &str = "MI_BATCH_BUFFER_START MI_COPY_MEM_MEM MI_LOAD_REGISTER_IMM MI_LOAD_REGISTER_MEM \
    MI_LOAD_REGISTER_REG MI_REPORT_PERF_COUNT MI_STORE_REGISTER_MEM";

/// Commands that end in inline data or a table, which some definitions leave out.
const OPEN_ENDED: &str = "MEDIA_OBJECT MEDIA_OBJECT_EX MEDIA_OBJECT_GRPID MEDIA_OBJECT_PRT MEDIA_OBJECT_WALKER \
    COMPUTE_WALKER_2 XY_TEXT_IMMEDIATE_BLT XY_FULL_IMMEDIATE_PATTERN_BLT XY_FULL_MONO_SRC_IMMEDIATE_PATTERN_BLT \
    XY_MONO_SRC_COPY_IMMEDIATE_BLT XY_PAT_BLT_IMMEDIATE XY_PAT_CHROMA_BLT_IMMEDIATE \
    3DSTATE_SAMPLER_PALETTE_LOAD0 3DSTATE_SAMPLER_PALETTE_LOAD1 3DSTATE_BINDING_TABLE_EDIT_VS \
    3DSTATE_BINDING_TABLE_EDIT_HS 3DSTATE_BINDING_TABLE_EDIT_DS 3DSTATE_BINDING_TABLE_EDIT_GS \
    3DSTATE_BINDING_TABLE_EDIT_PS 3DSTATE_GATHER_CONSTANT_VS 3DSTATE_GATHER_CONSTANT_HS 3DSTATE_GATHER_CONSTANT_DS \
    3DSTATE_GATHER_CONSTANT_GS 3DSTATE_GATHER_CONSTANT_PS";

/// The fields whose listed values are all that the hardware has.
///
/// Other lists in genxml are flags, special cases of a number, or only what Mesa uses.
#[rustfmt::skip]
const CLOSED_LISTS: &[&str] = &[
    "Pipeline Selection", "SIMD Size", "Dispatch Mode",
    "Primitive Topology Type", "Output Topology", "Index Format", "Source Element Format",
    "Component 0 Control", "Component 1 Control", "Component 2 Control", "Component 3 Control",
    "Partitioning", "TE Domain", "Clip Mode", "Force Rendering", "FrontFace Fill Mode", "BackFace Fill Mode",
    "Front Face Fill Mode", "Back Face Fill Mode", "Triangle Fan Provoking Vertex Select",
    "Line Strip/List Provoking Vertex Select", "Triangle Strip/List Provoking Vertex Select",
    "Forced Sample Count", "Number of Multisamples", "Early Depth/Stencil Control", "Force Kill Pixel Enable",
    "Force Thread Dispatch Enable", "Position XY Offset Select", "Position ZW Interpolation Mode",
    "Source Blend Factor", "Destination Blend Factor", "Source Alpha Blend Factor", "Destination Alpha Blend Factor",
    "Color Blend Function", "Alpha Blend Function", "Color Clamp Range",
    "Surface Type", "Surface Format", "Depth Buffer Surface Format", "Shader Channel Select Red",
    "Shader Channel Select Green", "Shader Channel Select Blue", "Shader Channel Select Alpha",
    "Min Mode Filter", "Mag Mode Filter", "Mip Mode Filter",
    "TCX Address Control Mode", "TCY Address Control Mode", "TCZ Address Control Mode",
];

/// Outside the 3D pipeline's commands, the pointers that have no flags below them on any generation.
#[rustfmt::skip]
const PLAIN_POINTERS: &[&str] = &[
    "Batch Buffer Start Address", "Memory Address", "Source Memory Address", "Destination Memory Address",
    "Kernel Start Pointer", "Sampler State Pointer", "Binding Table Pointer", "Scratch Space Base Pointer",
    "Border Color Pointer", "System Instruction Pointer",
];

/// The lengths that a command may have, in dwords.
pub(crate) enum Length {
    Any,
    OneOf(SmallVec<[u32; 2]>),
    Between(u32, u32),
    /// `fixed` dwords and any number of elements.
    Elements {
        fixed: u32,
        each: u32,
    },
}

impl Length {
    /// `opinions` are the command's layouts in each source, and what any of them allows is allowed.
    pub fn of(opinions: &[&Layout], generation: Generation) -> Self {
        let Some((layout, header)) = opinions
            .first()
            .and_then(|layout| Some((layout, layout.header?)))
        else {
            return Self::Any;
        };
        let name = layout.name.as_str();
        if let Some(&(_, least, most)) = LENGTH_RANGES.iter().find(|(known, ..)| *known == name) {
            return Self::Between(least, most);
        }
        if name == "PIPE_CONTROL" && (Generation::GEN6..Generation::GEN8).contains(&generation) {
            // Its immediate data is one dword or two.
            return Self::Between(4, 5);
        }
        let is_listed = |names: &str| names.split_whitespace().any(|listed| listed == name);
        let is_mi = header.opcode >> 29 == 0;
        if header.length_field.is_none()
            || header.engines.are_video()
            || is_mi && !is_listed(MI_OF_ONE_LENGTH)
            || is_listed(OPEN_ENDED)
        {
            return Self::Any;
        }
        if let Some(open) = opinions.iter().rev().find(|layout| layout.is_open_ended()) {
            return Self::of_list(open);
        }
        let known = opinions.iter().flat_map(|layout| layout.known_lengths());
        let mut lengths: SmallVec<[u32; 2]> = known.collect();
        lengths.sort_unstable();
        lengths.dedup();
        // A definition that gives no length comes out shorter than any such command can be.
        if lengths[0] < header.bias.max(2) {
            return Self::Any;
        }
        Self::OneOf(lengths)
    }

    fn of_list(layout: &Layout) -> Self {
        match layout.members.last() {
            Some(&Member::Group(Group {
                count: None,
                start,
                size,
                ..
            })) if start % 32 == 0 && size % 32 == 0 => Self::Elements {
                fixed: start / 32,
                each: size / 32,
            },
            _ => Self::Any,
        }
    }

    #[inline]
    pub fn allows(&self, dwords: u32) -> bool {
        match *self {
            Self::Any => true,
            Self::OneOf(ref lengths) => lengths.contains(&dwords),
            Self::Between(least, most) => (least..=most).contains(&dwords),
            Self::Elements { fixed, each } => {
                dwords >= fixed && (dwords - fixed).is_multiple_of(each)
            }
        }
    }
}

/// Whether a header belongs to the pipeline that media and video commands share.
pub(crate) fn is_media(header: u32) -> bool {
    header >> 27 == 0b01110
}

/// Whether the hardware has no values for the field but those that the definitions name.
pub(crate) fn has_closed_list(layout: &Layout, field: &str) -> bool {
    // Gen5 has a clip mode that genxml lacks.
    layout.name != "CLIP_STATE" && CLOSED_LISTS.contains(&field)
}

/// Whether the definitions have every field that drivers use. Elsewhere, some use fields that genxml has never had.
pub(crate) fn has_every_field(layout: &Layout) -> bool {
    let is_3d = |opcode: u32| matches!(opcode >> 24, 0x68 | 0x78 | 0x79 | 0x7b);
    !layout.partial && layout.header.is_some_and(|header| is_3d(header.opcode))
}

/// Whether the bits below a pointer that no field has must be zero, rather than being flags that genxml leaves out.
pub(crate) fn must_be_aligned(layout: &Layout, field: &str) -> bool {
    let is_plain = layout.name == "STATE_BASE_ADDRESS" || PLAIN_POINTERS.contains(&field);
    has_every_field(layout) || is_plain && !layout.partial
}

/// What a binding table entry must be a multiple of.
pub(crate) fn surface_state_alignment(generation: Generation) -> u32 {
    if generation >= Generation::GEN8 {
        64
    } else {
        32
    }
}

/// The address in a command that binds a depth, HiZ or stencil buffer. It is 0 if there is no such buffer.
pub(crate) fn depth_buffer_address(layout: &Layout) -> Option<Slot> {
    let binds_one = matches!(
        layout.name.as_str(),
        "3DSTATE_DEPTH_BUFFER" | "3DSTATE_HIER_DEPTH_BUFFER" | "3DSTATE_STENCIL_BUFFER"
    );
    binds_one
        .then(|| layout.slot(&["Surface Base Address"]))
        .flatten()
}
