//! Definitions as JSON Lines.

use serde_json::{Value, json};

use super::{engines, fixed_length, position, type_name};
use crate::analysis::catalog::{Body, Item};
use crate::render::json::{Hex, write_line};
use crate::spec::{Enum, Member, Type};

/// One line; with `is_full`, it has the fields or values too.
pub(crate) fn write(item: &Item<'_>, is_full: bool, out: &mut Vec<u8>) {
    let mut line = json!({"name": item.name, "kind": item.category.name()});
    if let Some(offset) = item.offset() {
        line["offset"] = json!(Hex(offset.into()));
    }
    match item.body {
        Body::Layout(layout) => {
            if let Some(header) = layout.header {
                line["opcode"] = json!(Hex(header.opcode.into()));
                line["opcode_mask"] = json!(Hex(header.opcode_mask.into()));
                line["bias"] = json!(header.length_field.map(|_| header.bias));
                line["engines"] = json!(engines(header.engines));
            }
            line["dwords"] = json!(fixed_length(layout));
            line["partial"] = json!(layout.partial);
            if is_full {
                line["fields"] = members(&layout.members, 0);
            }
        }
        Body::Register { dwords, .. } => {
            line["dwords"] = json!(dwords);
            line["partial"] = json!(true);
            if is_full {
                line["fields"] = json!([]);
            }
        }
        Body::Enum(listed) if is_full => line["values"] = values(listed),
        Body::Enum(_) => {}
    }
    write_line(&line, out);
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
            let (dword, bits) = position(start, field.width);
            let mut object = json!({"name": field.name, "type": type_name(field), "dword": dword, "bits": bits, "start": start, "width": field.width});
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
