//! Rules on the bits of one command or struct, compiled to masks once for each layout and length.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::finding::{Rule, Severity};
use crate::device::EngineClass;
use crate::hw::validity;
use crate::spec::{Definitions, Enum, FieldValue, Layout, Record, Slot, Source, Type, dword};

/// Only inline data runs longer.
const MAX_CHECKED_BYTES: usize = 2048;

pub(super) struct Flaw {
    pub rule: Rule,
    pub severity: Severity,
    pub message: String,
}

pub(super) struct FieldRules {
    /// The built-in definitions, where another source is in use.
    ///
    /// Each source has gaps and mistakes, so what either accepts is accepted.
    built_in: Option<Definitions>,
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
    pub fn new(definitions: &Definitions) -> Self {
        let built_in = match definitions.source() {
            Source::BuiltIn => None,
            Source::Path(_) => Definitions::load(definitions.generation(), &[]).ok(),
        };
        Self {
            built_in,
            tests: FxHashMap::default(),
        }
    }

    /// The built-in layout for the same command or struct, unless the built-in set is the one in use.
    pub fn second_opinion(&self, layout: &Layout) -> Option<&Layout> {
        counterpart(self.built_in.as_ref(), layout)
    }

    #[inline]
    pub fn flaws(&mut self, layout: &Layout, bytes: &[u8]) -> impl Iterator<Item = Flaw> {
        let length = bytes.len().min(MAX_CHECKED_BYTES);
        let tests = self.tests.entry((layout.id, length)).or_insert_with(|| {
            compile(layout, counterpart(self.built_in.as_ref(), layout), length)
        });
        tests
            .iter()
            .filter(|test| test.fails(bytes))
            .map(|test| test.flaw(bytes))
    }
}

fn counterpart<'a>(definitions: Option<&'a Definitions>, layout: &Layout) -> Option<&'a Layout> {
    let definitions = definitions?;
    let by_name = definitions.layout(&layout.name).map(|layout| &**layout);
    by_name.or_else(|| definitions.instruction(layout.header?.opcode, EngineClass::Render))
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
    let record = Record::new(layout, &blank);
    let fields = leaves(record);
    let mut others = Vec::from_iter(record.unlisted_fields());
    if let Some(second) = second {
        others.extend(leaves(Record::new(second, &blank)));
    }
    let mut spare = spare_bits(layout, fields.iter().chain(&others), length / 4);

    let mut tests = Vec::new();
    // The command may end within a field.
    for field in fields
        .iter()
        .filter(|field| field.end() - field.start == field.field.width)
    {
        let is_twin = |other: &&FieldValue<'_>| {
            other.start == field.start && other.field.width == field.field.width
        };
        let twins = others.iter().filter(is_twin);
        tests.extend(match field.field.ty {
            Type::MustBeOne | Type::MustBeZero => Some(fixed_test(field, twins)),
            Type::Address | Type::Offset if validity::must_be_aligned(layout, field.name()) => {
                alignment_test(field, &mut spare)
            }
            _ if validity::has_closed_list(layout, field.name()) => list_test(field, twins),
            _ => None,
        });
    }
    if validity::has_every_field(layout) {
        let reserved = spare.into_iter().enumerate().filter(|(_, mask)| *mask != 0);
        tests.extend(reserved.map(|(index, mask)| Test::Reserved { index, mask }));
    }
    tests
}

/// For each dword, the bits that belong neither to the opcode nor to any of `fields`.
fn spare_bits<'a>(
    layout: &Layout,
    fields: impl Iterator<Item = &'a FieldValue<'a>>,
    dwords: usize,
) -> Vec<u32> {
    let mut spare = vec![u32::MAX; dwords];
    if let Some((header, first)) = layout.header.zip(spare.first_mut()) {
        *first &= !header.opcode_mask;
    }
    for field in fields {
        let end = match field.field.ty {
            // Above an address lies its sign extension.
            Type::Address => field.end().next_multiple_of(32),
            _ => field.end(),
        };
        for bit in field.start..end {
            if let Some(dword) = spare.get_mut(bit as usize / 32) {
                *dword &= !(1 << (bit % 32));
            }
        }
    }
    spare
}

/// `twins` are the fields that the built-in set has at the same bits.
fn fixed_test<'a>(
    field: &FieldValue<'_>,
    mut twins: impl Iterator<Item = &'a FieldValue<'a>>,
) -> Test {
    let slot = Slot::new(field.start, field.field.width.min(64));
    // Mesa also marks working fields this way, to keep its own drivers off them.
    let is_working = twins.any(|twin| !matches!(twin.field.ty, Type::MustBeOne | Type::MustBeZero));
    Test::Fixed {
        slot,
        ones: matches!(field.field.ty, Type::MustBeOne),
        severity: Severity::error_if(!is_working),
        label: if field.name().is_empty() {
            bits_in_words(slot)
        } else {
            field.label()
        },
    }
}

/// Takes the bits below `pointer` out of `spare`, so that they are not reported twice.
fn alignment_test(pointer: &FieldValue<'_>, spare: &mut [u32]) -> Option<Test> {
    let (index, alignment) = (pointer.start as usize / 32, 1_u32 << (pointer.start % 32));
    let dword = spare.get_mut(index)?;
    let mask = *dword & (alignment - 1);
    *dword &= !mask;
    (mask != 0).then(|| Test::Aligned {
        index,
        mask,
        alignment,
        label: pointer.label(),
    })
}

fn list_test<'a>(
    field: &FieldValue<'_>,
    twins: impl Iterator<Item = &'a FieldValue<'a>>,
) -> Option<Test> {
    let mut values = vec![field.field.values.clone()?];
    values.extend(twins.filter_map(|twin| twin.field.values.clone()));
    Some(Test::Listed {
        slot: Slot::new(field.start, field.field.width.min(64)),
        values,
        label: field.label(),
    })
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
