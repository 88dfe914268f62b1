//! Definitions as text or JSON: a line for each, the whole layout of one, or how two generations differ.

pub(crate) mod diff;
pub(crate) mod json;
pub(crate) mod text;

use crate::analysis::catalog::{Body, Item};
use crate::spec::{Engines, Field, Type};
use crate::text::counted;

/// A field's type, as genxml spells it.
fn type_name(field: &Field) -> String {
    match &field.ty {
        Type::Uint => "uint".into(),
        Type::Int => "int".into(),
        Type::Bool => "bool".into(),
        Type::Float => "float".into(),
        Type::Address => "address".into(),
        Type::Offset => "offset".into(),
        Type::MustBeOne => "mbo".into(),
        Type::MustBeZero => "mbz".into(),
        Type::UnsignedFixed { fraction } => {
            format!("u{}.{fraction}", field.width.saturating_sub(*fraction))
        }
        Type::SignedFixed { integer, fraction } => format!("s{integer}.{fraction}"),
        Type::Enum => field
            .values
            .as_ref()
            .map(|values| values.name.clone())
            .unwrap_or_default(),
        Type::Struct(layout) => layout.name.clone(),
    }
}

/// The dword of bit `start`, and `HI:LO` counted from that dword's first bit, as Intel's manuals count.
fn position(start: u32, width: u32) -> (u32, String) {
    let low = start % 32;
    (
        start / 32,
        format!("{}:{low}", low.saturating_add(width - 1)),
    )
}

fn engines(engines: Engines) -> Vec<&'static str> {
    let listed = Engines::NAMED
        .iter()
        .filter(|(_, engine)| engines.overlaps(*engine));
    listed.map(|(name, _)| *name).collect()
}

fn size(item: &Item<'_>) -> String {
    match (&item.body, item.dwords()) {
        (Body::Enum(listed), _) => counted(listed.values.len() as u64, "value"),
        (_, Some(dwords)) => counted(dwords.into(), "dword"),
        (_, None) => "variable length".into(),
    }
}

/// How a group of `count` elements of `size` bits repeats.
fn repetition(count: Option<u32>, size: u32) -> String {
    let count = count.map_or("to the end".into(), |count| counted(count.into(), "time"));
    let step = match size % 32 {
        0 => counted(u64::from(size / 32), "dword"),
        _ => counted(size.into(), "bit"),
    };
    format!("{step}, repeated {count}")
}
