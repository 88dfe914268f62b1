//! Definitions as text or JSON: a line for each, or the whole layout of one.

pub(crate) mod json;
pub(crate) mod text;

use crate::spec::{Engines, Field, Layout, Type};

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

/// Its dwords, unless only the command in hand can tell.
fn fixed_length(layout: &Layout) -> Option<u32> {
    let least = layout
        .header
        .filter(|header| header.length_field.is_some())
        .map_or(0, |header| header.bias);
    Some(layout.length).filter(|length| !layout.is_open_ended() && *length >= least)
}
