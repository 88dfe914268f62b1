//! `--where 'FIELD OP VALUE'`: a test on a command's fields.

use std::cmp::Ordering;
use std::str::FromStr;

use super::suggestion;
use crate::hw::short_value_name;
use crate::spec::{Field, FieldValue, Layout, Record, Value};
use crate::text::parse_integer;

/// Each operator with the orderings that satisfy it; the longer spellings first.
const OPERATORS: [(&str, &[Ordering]); 7] = [
    ("!=", &[Ordering::Less, Ordering::Greater]),
    ("<=", &[Ordering::Less, Ordering::Equal]),
    (">=", &[Ordering::Greater, Ordering::Equal]),
    ("==", &[Ordering::Equal]),
    ("=", &[Ordering::Equal]),
    ("<", &[Ordering::Less]),
    (">", &[Ordering::Greater]),
];

#[derive(Clone, Debug)]
pub(crate) struct Condition {
    name: String,
    /// As in `Buffer[2]`. Without them any element may match.
    indices: Vec<u32>,
    accepted: &'static [Ordering],
    operand: Operand,
}

#[derive(Clone, Debug)]
enum Operand {
    Integer(i128),
    Real(f64),
    /// Stands for a different number in each field.
    Name(String),
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let malformed = || {
            "expected FIELD OP VALUE, such as 'Instance Count > 1', with OP one of = != < > <= >="
                .to_owned()
        };
        let (field, rest) = text.split_at(text.find(['=', '!', '<', '>']).ok_or_else(malformed)?);
        let (value, accepted) = OPERATORS
            .iter()
            .find_map(|(sign, accepted)| Some((rest.strip_prefix(sign)?, *accepted)))
            .ok_or_else(malformed)?;
        let unquoted = |text: &str| text.trim().trim_matches(['"', '\'']).to_owned();
        let (mut name, value, mut indices) = (unquoted(field), unquoted(value), Vec::new());
        while let Some((stem, index)) = name
            .strip_suffix(']')
            .and_then(|name| name.rsplit_once('['))
            .and_then(|(stem, index)| Some((stem, index.parse().ok()?)))
        {
            indices.insert(0, index);
            name = stem.to_owned();
        }
        if name.is_empty() || value.is_empty() {
            return Err(malformed());
        }
        Ok(Self {
            name,
            indices,
            accepted,
            operand: Operand::new(value),
        })
    }
}

impl Operand {
    fn new(text: String) -> Self {
        match (
            parse_integer(&text),
            text.parse(),
            text.to_ascii_lowercase().parse::<bool>(),
        ) {
            (Some(number), ..) if text.starts_with('-') => {
                Self::Integer(number.cast_signed().into())
            }
            (Some(number), ..) => Self::Integer(number.into()),
            (_, Ok(number), _) => Self::Real(number),
            (.., Ok(flag)) => Self::Integer(flag.into()),
            _ => Self::Name(text),
        }
    }
}

impl Condition {
    /// Whether `layout` has the field at all.
    pub fn applies_to(&self, layout: &Layout) -> bool {
        layout
            .declared_fields()
            .iter()
            .any(|field| self.names(field))
    }

    /// Refuses a field or value name that none of `layouts` has, which could only give empty output.
    pub fn verify<'a>(
        &self,
        noun: &str,
        layouts: impl Iterator<Item = &'a Layout>,
    ) -> Result<(), String> {
        let all: Vec<&Field> = layouts.flat_map(Layout::declared_fields).collect();
        let fields: Vec<&Field> = all
            .iter()
            .copied()
            .filter(|field| self.names(field))
            .collect();
        if fields.is_empty() {
            return Err(format!(
                "no {noun} has a field \"{}\"{}",
                self.name,
                suggestion(&self.name, all.iter().map(|field| field.name.as_str()))
            ));
        }
        match &self.operand {
            Operand::Name(name)
                if fields
                    .iter()
                    .all(|field| named_value(field, name).is_none()) =>
            {
                let known = fields
                    .iter()
                    .flat_map(|field| field.values.iter().flat_map(|values| &values.values));
                Err(format!(
                    "\"{}\" has no value called {name}{}",
                    self.name,
                    suggestion(name, known.map(|(_, name)| name.as_str()))
                ))
            }
            _ => Ok(()),
        }
    }

    /// Whether any field of that name passes, in `record` or a struct within it.
    pub fn holds(&self, record: Record<'_>) -> bool {
        self.holds_among(record, &|_| true)
    }

    /// The same, for only the fields that `counts` accepts.
    pub fn holds_among(
        &self,
        record: Record<'_>,
        counts: &dyn Fn(&FieldValue<'_>) -> bool,
    ) -> bool {
        self.holds_within(record, &[], counts)
    }

    /// Whether a number that stands for the field called `name` passes.
    pub fn holds_for(&self, name: &str, number: i64) -> bool {
        let order = match self.operand {
            Operand::Integer(operand) => Some(i128::from(number).cmp(&operand)),
            Operand::Real(operand) => (number as f64).partial_cmp(&operand),
            Operand::Name(_) => None,
        };
        self.is_about(name) && self.accepts(order)
    }

    pub fn is_about(&self, field: &str) -> bool {
        same_words(field, &self.name)
    }

    fn holds_within(
        &self,
        record: Record<'_>,
        outer: &[u32],
        counts: &dyn Fn(&FieldValue<'_>) -> bool,
    ) -> bool {
        record.all_fields().any(|field| match field.nested() {
            Some(nested) => self.holds_within(nested, &[outer, field.indices()].concat(), counts),
            None => {
                self.is_meant(&field, outer) && counts(&field) && self.accepts(self.compare(&field))
            }
        })
    }

    fn accepts(&self, order: Option<Ordering>) -> bool {
        order.is_some_and(|order| self.accepted.contains(&order))
    }

    fn names(&self, field: &Field) -> bool {
        same_words(&field.name, &self.name)
            || field.name.ends_with(']') && same_words(&field.name, &self.label())
    }

    /// A few fields have brackets in their own names.
    fn is_meant(&self, field: &FieldValue<'_>, outer: &[u32]) -> bool {
        let is_element =
            self.indices.is_empty() || outer.iter().chain(field.indices()).eq(&self.indices);
        self.names(field.field) && (is_element || field.name().ends_with(']'))
    }

    fn label(&self) -> String {
        self.indices.iter().fold(self.name.clone(), |label, index| {
            format!("{label}[{index}]")
        })
    }

    fn compare(&self, field: &FieldValue<'_>) -> Option<Ordering> {
        let number = match (field.value(), &self.operand) {
            (Value::Float(number), Operand::Real(operand)) => {
                return number.partial_cmp(&(*operand as f32));
            }
            (Value::Float(number), Operand::Integer(operand)) => {
                return number.partial_cmp(&(*operand as f32));
            }
            (Value::Address(address), &Operand::Integer(operand @ 0..)) => {
                let operand = without_sign_extension(operand as u64);
                return Some(without_sign_extension(address).cmp(&operand));
            }
            (Value::Wide(bytes), _) if bytes.iter().skip(8).any(|byte| *byte != 0) => i128::MAX,
            (Value::Signed(number), _) => i128::from(number),
            _ => i128::from(field.raw()),
        };
        match &self.operand {
            Operand::Integer(operand) => Some(number.cmp(operand)),
            Operand::Real(operand) => (number as f64).partial_cmp(operand),
            Operand::Name(name) => Some(number.cmp(&named_value(field.field, name)?.into())),
        }
    }
}

/// Commands hold addresses with bit 47 repeated above it, and the decode prints their own addresses without.
fn without_sign_extension(address: u64) -> u64 {
    match address.cast_signed() >> 47 {
        -1 => address & (u64::MAX >> 16),
        _ => address,
    }
}

fn named_value(field: &Field, typed: &str) -> Option<u64> {
    let matches = |name: &str| same_words(name, typed) || same_words(short_value_name(name), typed);
    field
        .values
        .as_ref()?
        .values
        .iter()
        .find(|(_, name)| matches(name))
        .map(|(value, _)| *value)
}

/// Equal but for letter case, spaces, underscores, and the stray `=` that ends one of Mesa's names.
fn same_words(a: &str, b: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes()
            .filter(|byte| !matches!(byte, b' ' | b'_' | b'='))
            .map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}
