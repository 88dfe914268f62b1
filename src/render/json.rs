//! Fields and addresses as JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};
use smallvec::SmallVec;

use crate::spec::{FieldValue, Record, Value};

/// An address, as a `"0x…"` string: many JSON readers cannot hold 64-bit numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hex(pub u64);

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:#x}", self.0))
    }
}

/// A record's fields by name. A repeated field is an array, nested as its groups are; a struct is an object.
pub(crate) struct Fields<'a>(pub Record<'a>);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut named: Vec<(&str, SmallVec<[FieldValue<'_>; 1]>)> = Vec::new();
        for field in self.0.fields() {
            match named.iter_mut().find(|(name, _)| *name == field.name()) {
                Some((_, elements)) => elements.push(field),
                None => named.push((field.name(), [field].into())),
            }
        }
        let repeated = self.0.layout.open_group_names();
        let mut map = serializer.serialize_map(None)?;
        for (name, elements) in &named {
            match &**elements {
                [field] if field.indices().is_empty() && !repeated.contains(name) => {
                    map.serialize_entry(name, &Single(field))?
                }
                _ => map.serialize_entry(name, &Elements { elements, depth: 0 })?,
            }
        }
        map.end()
    }
}

/// Fields of one name whose first `depth` indices agree.
struct Elements<'a> {
    elements: &'a [FieldValue<'a>],
    depth: usize,
}

impl Serialize for Elements<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let depth = self.depth + 1;
        let has_more = |field: &FieldValue<'_>| field.indices().len() > depth;
        let rows = self.elements.chunk_by(|a, b| {
            has_more(a) && has_more(b) && a.indices()[self.depth] == b.indices()[self.depth]
        });
        serializer.collect_seq(rows.map(|row| match row {
            [field] if !has_more(field) => Element::Single(Single(field)),
            elements => Element::Row(Elements { elements, depth }),
        }))
    }
}

#[derive(serde::Serialize)]
#[serde(untagged)]
enum Element<'a> {
    Single(Single<'a>),
    Row(Elements<'a>),
}

/// One field's value.
pub(crate) struct Single<'a>(pub &'a FieldValue<'a>);

impl Serialize for Single<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.value() {
            Value::Unsigned(number) => serializer.serialize_u64(number),
            Value::Signed(number) => serializer.serialize_i64(number),
            Value::Bool(flag) => serializer.serialize_bool(flag),
            Value::Float(number) if number.is_finite() => serializer.serialize_f32(number),
            // JSON has no number for these, and null would lose which it is.
            Value::Float(number) => serializer.collect_str(&number),
            Value::Address(address) => Hex(address).serialize(serializer),
            Value::Wide(bytes) => serializer.collect_str(&super::value::Wide(bytes)),
            Value::Struct(record) => Fields(record).serialize(serializer),
        }
    }
}

/// The names of a record's enumerated values, by field name. A repeated field has an array, and a struct an object.
pub(super) struct Names<'a>(pub Record<'a>);

impl Names<'_> {
    pub fn to_map(&self) -> serde_json::Map<String, serde_json::Value> {
        let mut names = serde_json::Map::new();
        let repeated = self.0.layout.open_group_names();
        for field in self.0.fields() {
            let name: serde_json::Value = match field.nested() {
                Some(nested) => Names(nested).to_map().into(),
                None if field.has_named_values() => field.value_name().into(),
                None => continue,
            };
            if field.indices().is_empty() && !repeated.contains(&field.name()) {
                names.insert(field.name().into(), name);
            } else if let Some(elements) = names
                .entry(field.name())
                .or_insert_with(|| Vec::<()>::new().into())
                .as_array_mut()
            {
                elements.push(name);
            }
        }
        names.retain(|_, name| name.as_object().is_none_or(|nested| !nested.is_empty()));
        names
    }
}

impl Serialize for Names<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_map().serialize(serializer)
    }
}

/// Appends `value` and a line end.
pub(crate) fn write_line(value: &impl Serialize, out: &mut Vec<u8>) {
    // A vector takes all that it is given, and every key here is a string.
    let _ = serde_json::to_writer(&mut *out, value);
    out.push(b'\n');
}
