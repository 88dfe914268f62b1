//! Definitions as JSON Lines.

use serde_json::{Value, json};

use super::{engines, position, type_name};
use crate::analysis::catalog::{Body, FieldMatch, Item, PlacedField};
use crate::render::json::{Hex, write_line};
use crate::spec::{Definitions, Enum, Field, Member, Origin, Source, Type};

/// One line; with `is_full`, it has the fields or values too.
pub(crate) fn write(item: &Item<'_>, definitions: &Definitions, is_full: bool, out: &mut Vec<u8>) {
    let mut line = outline(item);
    if let Body::Layout(layout) = item.body {
        let sources = match layout.origin {
            Origin::Source => vec![definitions.source()],
            Origin::BuiltIn => vec![&Source::BuiltIn],
            Origin::Both => vec![definitions.source(), &Source::BuiltIn],
        };
        line["sources"] = sources.iter().map(ToString::to_string).collect();
    }
    match item.body {
        _ if !is_full => {}
        Body::Layout(layout) => line["fields"] = members(&layout.members, 0),
        Body::Register { .. } => line["fields"] = json!([]),
        Body::Enum(listed) => line["values"] = values(listed),
    }
    write_line(&line, out);
}

/// One line, whose fields are those that matched.
pub(crate) fn write_field_match(FieldMatch { item, fields }: &FieldMatch<'_>, out: &mut Vec<u8>) {
    let mut line = outline(item);
    line["fields"] = fields.iter().map(placed_field).collect();
    write_line(&line, out);
}

/// All but the fields and values.
pub(super) fn outline(item: &Item<'_>) -> Value {
    let mut object = json!({"name": item.name, "kind": item.category.name()});
    if let Some(offset) = item.offset() {
        object["offset"] = json!(Hex(offset.into()));
    }
    if let Some(header) = item.header() {
        object["opcode"] = json!(Hex(header.opcode.into()));
        object["opcode_mask"] = json!(Hex(header.opcode_mask.into()));
        object["bias"] = json!(header.length_field.map(|_| header.bias));
        object["engines"] = json!(engines(header.engines));
    }
    let is_partial = match item.body {
        Body::Layout(layout) => layout.partial,
        Body::Register { .. } => true,
        Body::Enum(_) => return object,
    };
    object["dwords"] = json!(item.dwords());
    object["partial"] = json!(is_partial);
    object
}

pub(super) fn placed_field(placed: &PlacedField<'_>) -> Value {
    let mut object = field_outline(placed.field, placed.start);
    if let Some(repeat) = placed.repeat {
        object["group"] = json!({"count": repeat.count, "width": repeat.size});
    }
    object
}

fn field_outline(field: &Field, start: u32) -> Value {
    let (dword, bits) = position(start, field.width);
    json!({"name": field.name, "type": type_name(field), "dword": dword, "bits": bits, "start": start, "width": field.width})
}

fn members(members: &[Member], base: u32) -> Value {
    members
        .iter()
        .map(|one| member(one, base.saturating_add(one.start())))
        .collect()
}

fn member(member: &Member, start: u32) -> Value {
    match member {
        Member::Group(group) => json!({
            "type": "group",
            "dword": start / 32,
            "start": start,
            "width": group.size,
            "count": group.count,
            "fields": members(&group.members, start),
        }),
        Member::Field(field) => {
            let mut object = field_outline(field, start);
            if let Some(default) = field.default {
                object["default"] = json!(default);
            }
            if let Some(listed) = &field.values {
                object["values"] = values(listed);
            }
            if let Type::Struct(inner) = &field.ty {
                object["fields"] = members(&inner.members, start);
            }
            object
        }
    }
}

fn values(listed: &Enum) -> Value {
    listed
        .values
        .iter()
        .map(|(value, name)| json!({"value": value, "name": name}))
        .collect()
}
