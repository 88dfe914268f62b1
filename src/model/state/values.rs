//! The named values of a part, and how each has changed.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::part::{Content, Origin, Part};
use crate::hw::{GROUP_FIELDS, VERTEX_FIELDS, Width};
use crate::machine::{Kernel, Unknown};
use crate::model::draw::{Counted, Shape};
use crate::model::referent::Shader;
use crate::spec::{FieldValue, Record, Value};

/// Dwords of plain data in one value: a register's worth.
const ROW_DWORDS: usize = 8;

/// One `Name: value` line.
pub(crate) struct Entry<'a> {
    pub label: String,
    pub value: Datum<'a>,
    pub change: Change<'a>,
    /// The command that set it, if that is not the part's.
    pub kept_from: Option<Origin<'a>>,
}

pub(crate) enum Change<'a> {
    Same,
    /// The draw before had no such value, or there is no draw before.
    New,
    From(Datum<'a>),
}

#[derive(Clone)]
pub(crate) enum Datum<'a> {
    Field(FieldValue<'a>),
    Number(i64),
    Dwords(&'a [u8]),
    /// Dwords that a shader reads, which are often floats.
    Data(&'a [u8]),
    /// Shown by its SHA-1.
    Code(&'a Kernel),
    Text(&'static str),
    Unknown(&'a Unknown),
}

impl Datum<'_> {
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Field(a), Self::Field(b)) => match (a.value(), b.value()) {
                (Value::Wide(a), Value::Wide(b)) => a == b,
                _ => a.raw() == b.raw(),
            },
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Dwords(a), Self::Dwords(b)) | (Self::Data(a), Self::Data(b)) => a == b,
            (Self::Code(a), Self::Code(b)) => a.code() == b.code(),
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Unknown(_), Self::Unknown(_)) => true,
            _ => false,
        }
    }
}

impl Part<'_> {
    /// Its values in the decode's order, those of nested structs among them.
    pub fn entries(&self) -> Vec<Entry<'_>> {
        let before = self
            .before
            .as_deref()
            .map(Content::values)
            .unwrap_or_default();
        let mut entries = Vec::new();
        for (position, (label, value)) in self.content.values().into_iter().enumerate() {
            // A part keeps its shape as a rule, and only data is long.
            let earlier = match value {
                Datum::Dwords(_) | Datum::Data(_) => before.get(position),
                _ => before
                    .get(position)
                    .into_iter()
                    .chain(&before)
                    .find(|(known, _)| *known == label),
            };
            let change = match earlier.filter(|(known, _)| *known == label) {
                Some((_, earlier)) if earlier.is_same(&value) => Change::Same,
                Some((_, earlier)) => Change::From(earlier.clone()),
                None => Change::New,
            };
            entries.push(self.entry(label, value, change));
        }
        entries
    }

    pub(super) fn entry<'a>(
        &'a self,
        label: String,
        value: Datum<'a>,
        change: Change<'a>,
    ) -> Entry<'a> {
        let kept_from = match &value {
            Datum::Field(field) => self
                .kept
                .iter()
                .find(|(bits, _)| bits.contains(&field.start)),
            _ => None,
        };
        Entry {
            label,
            value,
            change,
            kept_from: kept_from.map(|(_, origin)| *origin),
        }
    }
}

impl Content<'_> {
    /// Each value with its label, which is unique.
    pub fn values(&self) -> Vec<(String, Datum<'_>)> {
        let mut values = Vec::new();
        match self {
            Self::Record { layout, bytes } => {
                add_fields(Record::new(layout, bytes), &mut values);
                if layout.partial {
                    add_rows(bytes, Datum::Dwords, &mut values);
                }
            }
            Self::Register {
                layout,
                value: Ok(value),
            } => {
                values.push(("Value".into(), Datum::Dwords(value)));
                if let Some(layout) = layout {
                    add_fields(Record::new(layout, value), &mut values);
                }
            }
            Self::Register {
                value: Err(cause), ..
            } => values.push(("Value".into(), Datum::Unknown(cause))),
            Self::Unknown(cause) => values.push(("Contents".into(), Datum::Unknown(cause))),
            Self::Counts(shape, counted) => add_counts(*shape, *counted, &mut values),
            Self::Shader(shader) => add_shader(shader, &mut values),
            Self::Data(bytes) => add_rows(bytes, Datum::Data, &mut values),
            Self::Missing => values.push(("Contents".into(), Datum::Text("not in the capture"))),
        }
        values
    }
}

fn add_fields<'a>(record: Record<'a>, values: &mut Vec<(String, Datum<'a>)>) {
    let first = values.len();
    add_nested_fields(record, "", "", values);
    // Where names still repeat, the later fields say where they lie.
    let mut labels = FxHashSet::default();
    let mut is_new = |label: &str| labels.insert(FxBuildHasher.hash_one(label));
    for (label, value) in &mut values[first..] {
        if let (false, Datum::Field(field)) = (is_new(label), value) {
            let in_dword = format!("{label} (dword {})", field.start / 32);
            *label = match is_new(&in_dword) {
                true => in_dword,
                false => format!("{label} (bit {})", field.start),
            };
        }
    }
}

fn add_nested_fields<'a>(
    record: Record<'a>,
    prefix: &str,
    indices: &str,
    values: &mut Vec<(String, Datum<'a>)>,
) {
    for field in record.fields().filter(|field| !field.is_length_of(record)) {
        let own = field.indices().iter().map(|index| format!("[{index}]"));
        let indices: String = std::iter::once(indices.to_owned()).chain(own).collect();
        let Some(nested) = field.nested() else {
            values.push((
                format!("{prefix}{}{indices}", field.name()),
                Datum::Field(field),
            ));
            continue;
        };
        // An element of an array may hold the same struct several times, as a declaration does for each stream.
        let is_twin = |other: FieldValue<'_>| {
            let is_same_struct = other
                .nested()
                .is_some_and(|other| other.layout.id == nested.layout.id);
            is_same_struct && other.name() != field.name()
        };
        if !indices.is_empty() && field.indices().is_empty() && record.fields().any(is_twin) {
            add_nested_fields(
                nested,
                &format!("{prefix}{} ", field.name()),
                &indices,
                values,
            );
        } else {
            add_nested_fields(nested, prefix, &indices, values);
        }
    }
}

fn add_rows<'a>(
    bytes: &'a [u8],
    datum: fn(&'a [u8]) -> Datum<'a>,
    values: &mut Vec<(String, Datum<'a>)>,
) {
    for (first, row) in (0..).step_by(ROW_DWORDS).zip(bytes.chunks(4 * ROW_DWORDS)) {
        let last = first + row.len().div_ceil(4) - 1;
        values.push((format!("Dwords {first}-{last}"), datum(row)));
    }
}

/// By the names of a direct draw's fields.
fn add_counts(shape: Shape<'_>, counted: Counted, values: &mut Vec<(String, Datum<'_>)>) {
    let mut add = |label: &str, count: Option<i64>| {
        values.push((
            label.into(),
            count.map_or(Datum::Text("unknown"), Datum::Number),
        ));
    };
    match shape {
        Shape::Vertices(vertices) => {
            let unsigned = [
                vertices.count,
                vertices.first,
                vertices.instances,
                vertices.first_instance,
            ];
            let counts = unsigned.map(|count| count.map(i64::from)).into_iter();
            for (label, count) in VERTEX_FIELDS
                .into_iter()
                .zip(counts.chain([vertices.base_vertex.map(i64::from)]))
            {
                add(label, count);
            }
        }
        Shape::Groups(groups) => {
            for (label, count) in GROUP_FIELDS.into_iter().zip(groups.counts) {
                add(label, count.map(i64::from));
            }
        }
        Shape::Blit(_) => {}
    }
    if let Counted::Buffer { sets } = counted {
        add("Sets", sets.map(i64::from));
    }
}

fn add_shader<'a>(shader: &'a Shader, values: &mut Vec<(String, Datum<'a>)>) {
    let mut add = |label: &str, value: Datum<'a>| values.push((label.into(), value));
    match shader.width {
        Width::Simd(simd) => add("SIMD Width", Datum::Number(simd.into())),
        Width::Vec4 => add("SIMD Width", Datum::Text("vec4")),
        Width::Unknown => {}
    }
    match shader
        .kernel
        .as_ref()
        .filter(|kernel| !kernel.code().is_empty())
    {
        Some(kernel) => {
            add(
                "Instructions",
                Datum::Number(kernel.statistics().instructions as i64),
            );
            add("Bytes", Datum::Number(kernel.code().len() as i64));
            add("SHA-1", Datum::Code(kernel));
        }
        None => add("Code", Datum::Text("not available")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::Generation;
    use crate::spec::{Definitions, Source};

    #[test]
    fn no_two_fields_of_any_command_or_struct_share_a_label() {
        for generation in [
            Generation::GEN7_5,
            Generation::GEN9,
            Generation::GEN12,
            Generation::XE2,
            Generation::XE3P,
        ] {
            let definitions = Definitions::load(generation, &[Source::BuiltIn]).unwrap();
            for layout in definitions.layouts() {
                let bytes = vec![0; layout.byte_length() + 64].into();
                let content = Content::Record { layout, bytes };
                let mut labels = FxHashSet::default();
                for (label, _) in content.values() {
                    assert!(
                        labels.insert(label.clone()),
                        "{} has {label} twice",
                        layout.name
                    );
                }
            }
        }
    }
}
