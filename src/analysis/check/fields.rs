//! Rules on the bits of one command or struct, compiled to masks once for each layout and length.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Rule, SecondOpinion, Severity};
use crate::spec::{Enum, FieldValue, Layout, Record, Slot, Type, dword};

/// Only inline data runs longer.
const MAX_CHECKED_BYTES: usize = 2048;

/// How the names end of the fields whose listed values are all that the hardware has. Other
/// lists in genxml are flags, special cases of a number, or only what Mesa uses.
#[rustfmt::skip]
const CLOSED_ENUMS: &[&str] = &[
    "Primitive Topology Type", "Output Topology", "Index Format", "Source Element Format",
    "Component 0 Control", "Component 1 Control", "Component 2 Control", "Component 3 Control",
    "Dispatch Mode", "Partitioning", "TE Domain", "Clip Mode", "Provoking Vertex Select", "Fill Mode",
    "Force Rendering", "Forced Sample Count", "Number of Multisamples", "Early Depth/Stencil Control",
    "Force Kill Pixel Enable", "Force Thread Dispatch Enable", "Position XY Offset Select",
    "Position ZW Interpolation Mode", "Blend Factor", "Blend Function", "Color Clamp Range",
    "Surface Type", "Surface Format", "Channel Select Red", "Channel Select Green", "Channel Select Blue",
    "Channel Select Alpha", "Mode Filter", "Address Control Mode", "Pipeline Selection", "SIMD Size",
];

pub(super) struct Flaw {
    pub rule: Rule,
    pub severity: Severity,
    pub message: String,
}

pub(super) struct FieldRules {
    second: SecondOpinion,
    /// By layout id and length in bytes.
    tests: FxHashMap<(usize, usize), Vec<Test>>,
}

enum Test {
    Fixed {
        slot: Slot,
        ones: bool,
        severity: Severity,
        label: String,
    },
    Listed {
        slot: Slot,
        values: Vec<Arc<Enum>>,
        label: String,
    },
    /// Bits below a pointer that no field has.
    Aligned {
        index: usize,
        mask: u32,
        alignment: u32,
        label: String,
    },
    Reserved {
        index: usize,
        mask: u32,
    },
}

impl FieldRules {
    pub fn new(second: SecondOpinion) -> Self {
        Self {
            second,
            tests: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn flaws(&mut self, layout: &Layout, bytes: &[u8]) -> impl Iterator<Item = Flaw> {
        let length = bytes.len().min(MAX_CHECKED_BYTES);
        let tests = self
            .tests
            .entry((layout.id, length))
            .or_insert_with(|| compile(layout, self.second.of(layout), length));
        tests
            .iter()
            .filter(|test| test.fails(bytes))
            .map(|test| test.flaw(bytes))
    }
}

impl Test {
    #[inline]
    fn fails(&self, bytes: &[u8]) -> bool {
        match self {
            Self::Fixed {
                slot, ones: true, ..
            } => slot.read(bytes).count_ones() != slot.width,
            Self::Fixed { slot, .. } => slot.is_set(bytes),
            Self::Listed { slot, values, .. } => {
                // Drivers leave a field that is not in use at 0, listed or not.
                let value = slot.read(bytes);
                value != 0 && values.iter().all(|values| values.name_of(value).is_none())
            }
            Self::Aligned { index, mask, .. } | Self::Reserved { index, mask } => {
                dword(bytes, *index) & mask != 0
            }
        }
    }

    #[cold]
    fn flaw(&self, bytes: &[u8]) -> Flaw {
        let (rule, severity, message) = match self {
            Self::Fixed {
                ones: true,
                severity,
                label,
                ..
            } => (Rule::MustBeOne, *severity, format!("{label} must be one")),
            Self::Fixed {
                severity, label, ..
            } => (Rule::MustBeZero, *severity, format!("{label} must be zero")),
            Self::Listed { slot, label, .. } => (
                Rule::InvalidEnum,
                Severity::Error,
                format!(
                    "{label} is {}, which is none of its values",
                    slot.read(bytes)
                ),
            ),
            Self::Aligned {
                index,
                mask,
                alignment,
                label,
            } => (
                Rule::MisalignedPointer,
                Severity::Error,
                format!(
                    "{label} is {} past a multiple of {alignment}",
                    dword(bytes, *index) & mask
                ),
            ),
            Self::Reserved { index, mask } => (
                Rule::ReservedBits,
                Severity::Warning,
                format!(
                    "dword {index} sets bits {:#010x}, which no field has",
                    dword(bytes, *index) & mask
                ),
            ),
        };
        Flaw {
            rule,
            severity,
            message,
        }
    }
}

#[cold]
fn compile(layout: &Layout, second: Option<&Layout>, length: usize) -> Vec<Test> {
    let blank = vec![0; length];
    let fields = leaves(Record::new(layout, &blank));
    let others = second
        .map(|layout| leaves(Record::new(layout, &blank)))
        .unwrap_or_default();
    let is_3d = ["3DSTATE_", "3DPRIMITIVE", "3DMESH_", "STATE_BASE_ADDRESS"]
        .iter()
        .any(|start| layout.name.starts_with(start));

    let mut unused = vec![u32::MAX; length / 4];
    if let Some((header, first)) = layout.header.zip(unused.first_mut()) {
        *first &= !header.opcode_mask;
    }
    for field in fields.iter().chain(&others) {
        // Above an address lies its sign extension.
        let end = if matches!(field.field.ty, Type::Address) {
            field.end().next_multiple_of(32)
        } else {
            field.end()
        };
        for bit in field.start..end {
            if let Some(unused) = unused.get_mut(bit as usize / 32) {
                *unused &= !(1 << (bit % 32));
            }
        }
    }

    let mut tests = Vec::new();
    for field in fields
        .iter()
        .filter(|field| field.end() - field.start == field.field.width)
    {
        let slot = Slot::new(field.start, field.field.width.min(64));
        let twin = others
            .iter()
            .find(|other| other.start == field.start && other.field.width == field.field.width);
        let (index, label) = (field.start as usize / 32, field.label());
        match field.field.ty {
            Type::MustBeOne | Type::MustBeZero => {
                // Mesa also marks working fields this way, to keep its own drivers off them.
                let is_working = twin.is_some_and(|twin| {
                    !matches!(twin.field.ty, Type::MustBeOne | Type::MustBeZero)
                });
                tests.push(Test::Fixed {
                    slot,
                    ones: matches!(field.field.ty, Type::MustBeOne),
                    severity: if is_working {
                        Severity::Warning
                    } else {
                        Severity::Error
                    },
                    label: if field.name().is_empty() {
                        bits_in_words(slot)
                    } else {
                        label
                    },
                });
            }
            Type::Address | Type::Offset
                if !layout.partial && (is_3d || has_plain_low_bits(field.name())) =>
            {
                let alignment: u32 = 1 << (field.start % 32);
                if let Some(unused) = unused
                    .get_mut(index)
                    .filter(|unused| **unused & (alignment - 1) != 0)
                {
                    tests.push(Test::Aligned {
                        index,
                        mask: *unused & (alignment - 1),
                        alignment,
                        label,
                    });
                    *unused &= !(alignment - 1);
                }
            }
            // Gen5 has a mode that genxml lacks.
            _ if layout.name == "CLIP_STATE" => {}
            _ if field.field.values.is_some()
                && CLOSED_ENUMS.iter().any(|end| field.name().ends_with(end)) =>
            {
                let lists = [field]
                    .into_iter()
                    .chain(twin)
                    .filter_map(|field| field.field.values.clone());
                tests.push(Test::Listed {
                    slot,
                    values: lists.collect(),
                    label,
                });
            }
            _ => {}
        }
    }
    // Elsewhere, other drivers use fields that genxml has never had.
    if is_3d && !layout.partial && layout.name != "STATE_BASE_ADDRESS" {
        let reserved = unused
            .into_iter()
            .enumerate()
            .filter(|(_, mask)| *mask != 0);
        tests.extend(reserved.map(|(index, mask)| Test::Reserved { index, mask }));
    }
    tests
}

/// Other addresses may have flags below them that the definitions leave out.
fn has_plain_low_bits(name: &str) -> bool {
    name.contains("Pointer")
        || name.ends_with("Memory Address")
        || name == "Batch Buffer Start Address"
}

/// Every field that is no struct, at any depth.
fn leaves(record: Record<'_>) -> Vec<FieldValue<'_>> {
    let expanded = record
        .all_fields()
        .flat_map(|field| field.nested().map_or_else(|| vec![field], leaves));
    expanded.collect()
}

fn bits_in_words(Slot { start, width, .. }: Slot) -> String {
    let (index, low) = (start / 32, start % 32);
    match width {
        1 => format!("bit {low} of dword {index}"),
        _ => format!("bits {}:{low} of dword {index}", low + width - 1),
    }
}
