//! How long each command may be. genxml's `length` is only typical, so the exceptions are listed here.

use smallvec::SmallVec;

use crate::device::Generation;
use crate::spec::{Engines, Group, Layout, Member};

/// Commands with optional dwords, and the fewest and most that they have on any generation.
const RANGES: &[(&str, u32, u32)] = &[
    ("MI_ATOMIC", 3, 11),
    ("MI_CONDITIONAL_BATCH_BUFFER_END", 2, 4),
    ("MI_FLUSH_DW", 3, 5),
    ("MI_SEMAPHORE_WAIT", 4, 5),
    ("MI_STORE_DATA_IMM", 4, u32::MAX),
    ("MI_STORE_DATA_INDEX", 3, 4),
    ("XY_FAST_COLOR_BLT", 7, 16),
];

/// The other MI commands serve the kernel and the display, in too many forms to hold them to one.
const FIXED_MI: &[&str] = &[
    "MI_BATCH_BUFFER_START",
    "MI_COPY_MEM_MEM",
    "MI_LOAD_REGISTER_IMM",
    "MI_LOAD_REGISTER_MEM",
    "MI_LOAD_REGISTER_REG",
    "MI_REPORT_PERF_COUNT",
    "MI_STORE_REGISTER_MEM",
];

/// Parts of the names of commands that end in inline data or a table, which definitions often leave out.
const OPEN_ENDED: &[&str] = &[
    "MEDIA_OBJECT",
    "IMMEDIATE",
    "PALETTE_LOAD",
    "_EDIT_",
    "GATHER_CONSTANT",
    "DX9_CONSTANT",
    "COMPUTE_WALKER_2",
];

pub(super) enum Length {
    Any,
    OneOf(SmallVec<[u32; 2]>),
    Between(u32, u32),
    /// `fixed` dwords and any number of elements.
    Elements {
        fixed: u32,
        each: u32,
    },
}

/// Whether a header belongs to the pipeline that media and video commands share.
pub(super) fn is_media(header: u32) -> bool {
    header >> 27 == 0b01110
}

impl Length {
    pub fn of(layout: &Layout, second: Option<&Layout>, generation: Generation) -> Self {
        let Some(header) = layout.header.filter(|header| header.length_field.is_some()) else {
            return Self::Any;
        };
        let name = layout.name.as_str();
        if let Some(&(_, least, most)) = RANGES.iter().find(|(known, ..)| *known == name) {
            return Self::Between(least, most);
        } else if name == "PIPE_CONTROL"
            && (Generation::GEN6..Generation::GEN8).contains(&generation)
        {
            // Its immediate data is one dword or two.
            return Self::Between(4, 5);
        } else if header.engines == Engines::VIDEO && is_media(header.opcode)
            || name.starts_with("MI_") && !FIXED_MI.contains(&name)
            || OPEN_ENDED.iter().any(|part| name.contains(part))
        {
            return Self::Any;
        }

        let opinions = || second.into_iter().chain([layout]);
        if let Some(open) = opinions().find(|layout| layout.is_open_ended()) {
            return match open.members.last() {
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
            };
        }
        let mut lengths: SmallVec<[u32; 2]> = opinions().map(|layout| layout.length).collect();
        lengths.dedup();
        // A definition that gives no length comes out shorter than any such command can be.
        if lengths.iter().any(|length| *length < header.bias.max(2)) {
            return Self::Any;
        }
        Self::OneOf(lengths)
    }

    #[inline]
    pub fn complaint(&self, dwords: u32) -> Option<String> {
        let wanted = match *self {
            Self::OneOf(ref lengths) if !lengths.contains(&dwords) => lengths
                .iter()
                .map(u32::to_string)
                .collect::<Vec<_>>()
                .join(" or "),
            Self::Between(least, u32::MAX) if dwords < least => format!("at least {least}"),
            Self::Between(least, most) if !(least..=most).contains(&dwords) => {
                format!("{least} to {most}")
            }
            Self::Elements { fixed, each }
                if dwords < fixed || !(dwords - fixed).is_multiple_of(each) =>
            {
                format!("{fixed} plus a multiple of {each}")
            }
            _ => return None,
        };
        Some(format!(
            "its header says {dwords} dwords, but it must have {wanted}"
        ))
    }
}
