//! Definitions as text, in tab-separated cells for [`columns`](crate::render::columns).

use super::{engines, position, repetition, size, type_name};
use crate::analysis::catalog::{Body, FieldMatch, Item};
use crate::render::{Palette, Text};
use crate::spec::{Definitions, Enum, Field, Layout, Member, Origin, Source, Type};

/// A longer enum that has a name of its own is not repeated at each field.
const MAX_INLINE_VALUES: usize = 64;

pub(crate) fn write_list(items: &[&Item<'_>], palette: &Palette, out: &mut Vec<u8>) {
    palette
        .emphasis
        .write("Kind\tName\tOpcode or offset\tSize", out);
    for item in items {
        let number = match item.body {
            Body::Layout(Layout {
                header: Some(header),
                ..
            }) => format!("{:#010x}", header.opcode),
            _ => item
                .offset()
                .map(|offset| format!("{offset:#x}"))
                .unwrap_or_default(),
        };
        out.display(format_args!(
            "\n{}\t{}\t{number}\t{}",
            item.category.name(),
            item.name,
            size(item)
        ));
    }
    out.push(b'\n');
}

pub(crate) fn write_field_list(matches: &[FieldMatch<'_>], palette: &Palette, out: &mut Vec<u8>) {
    palette
        .emphasis
        .write("Kind\tName\tDword\tBits\tField\tType", out);
    for FieldMatch { item, fields } in matches {
        for placed in fields {
            let (dword, bits) = position(placed.start, placed.field.width);
            out.display(format_args!(
                "\n{}\t{}\t{dword}\t{bits}\t{}\t{}",
                item.category.name(),
                item.name,
                placed.field.name,
                type_name(placed.field)
            ));
        }
    }
    out.push(b'\n');
}

/// `advice` says how to get the fields that a layout leaves out.
pub(crate) fn write_item(
    item: &Item<'_>,
    definitions: &Definitions,
    advice: &str,
    palette: &Palette,
    out: &mut Vec<u8>,
) {
    palette.emphasis.write(&item.name, out);
    out.display(format_args!(
        ": {} {}, {}",
        definitions.generation(),
        item.category.name(),
        size(item)
    ));
    if let Some(offset) = item.offset() {
        out.display(format_args!(", at offset {offset:#x}"));
    }
    out.push(b'\n');
    match item.body {
        Body::Layout(layout) => {
            write_layout(layout, definitions, palette, out);
            if layout.partial {
                out.display(format_args!(
                    "\nSome or all of its fields are left out; for those, {advice}.\n"
                ));
            }
        }
        Body::Register { .. } => _ = out.str("The definitions give it no fields.\n"),
        Body::Enum(listed) => {
            palette.emphasis.write("\nValue\tHex\tName", out);
            for (value, name) in &listed.values {
                out.display(format_args!("\n{value}\t{value:#x}\t{name}"));
            }
            out.push(b'\n');
        }
    }
}

fn write_layout(layout: &Layout, definitions: &Definitions, palette: &Palette, out: &mut Vec<u8>) {
    if let Some(header) = layout.header {
        out.display(format_args!(
            "Opcode:\t{:#010x} under the mask {:#010x}\n",
            header.opcode, header.opcode_mask
        ));
        if header.length_field.is_some() {
            out.display(format_args!("Length:\tDWord Length + {}\n", header.bias));
        }
        out.display(format_args!(
            "Engines:\t{}\n",
            engines(header.engines).join(", ")
        ));
    }
    if !layout.other_lengths.is_empty() && !layout.is_open_ended() && !layout.partial {
        let lengths: Vec<String> = layout.other_lengths.iter().map(u32::to_string).collect();
        out.display(format_args!(
            "Also sent as:\t{} dwords\n",
            lengths.join(" or ")
        ));
    }
    let source = match layout.origin {
        Origin::Source => definitions.source().to_string(),
        Origin::BuiltIn => Source::BuiltIn.to_string(),
        Origin::Both => format!(
            "{}, with additions from {}",
            definitions.source(),
            Source::BuiltIn
        ),
    };
    out.display(format_args!("Definitions:\t{source}\n"));
    if !layout.members.is_empty() {
        out.push(b'\n');
        palette.emphasis.write("Dword\tBits\tField\tType", out);
        out.push(b'\n');
        write_members(&layout.members, 0, 0, out);
    }
}

/// A group's members stand where its first element has them.
fn write_members(members: &[Member], base: u32, depth: usize, out: &mut Vec<u8>) {
    let indent = "  ".repeat(depth);
    for member in members {
        let start = base.saturating_add(member.start());
        match member {
            Member::Field(field) => write_field(field, start, depth, out),
            Member::Group(group) => {
                let (dword, bits) = position(start, group.size);
                let repetition = repetition(group.count, group.size);
                out.display(format_args!(
                    "{dword}\t{bits}\t{indent}[{repetition}]\tgroup\n"
                ));
                write_members(&group.members, start, depth + 1, out);
            }
        }
    }
}

fn write_field(field: &Field, start: u32, depth: usize, out: &mut Vec<u8>) {
    let (dword, bits) = position(start, field.width);
    out.display(format_args!(
        "{dword}\t{bits}\t{}{}\t{}",
        "  ".repeat(depth),
        field.name,
        type_name(field)
    ));
    if let Some(default) = field.default {
        out.display(format_args!(", default {default}"));
    }
    out.push(b'\n');
    match (&field.ty, field.values.as_deref()) {
        (Type::Struct(inner), _) => write_members(&inner.members, start, depth + 1, out),
        (_, Some(Enum { name, values }))
            if values.len() > MAX_INLINE_VALUES && !name.is_empty() =>
        {
            out.display(format_args!(
                "\t\t\t  {} values: see the enum {name}\n",
                values.len()
            ));
        }
        (_, Some(listed)) => {
            for (value, name) in &listed.values {
                out.display(format_args!("\t\t\t  {value} = {name}\n"));
            }
        }
        (_, None) => {}
    }
}
