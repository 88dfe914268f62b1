//! Definitions as text, in tab-separated cells for [`columns`](crate::render::columns).

use super::{engines, fixed_length, position, type_name};
use crate::analysis::catalog::{Body, Item};
use crate::render::{Palette, Text};
use crate::spec::{Definitions, Enum, Field, Layout, Member, Type};
use crate::text::counted;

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

pub(crate) fn write_item(
    item: &Item<'_>,
    definitions: &Definitions,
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
        Body::Layout(layout) => write_layout(layout, definitions, palette, out),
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
    out.display(format_args!("Definitions:\t{}\n", definitions.source()));
    if !layout.members.is_empty() {
        out.push(b'\n');
        palette.emphasis.write("Dword\tBits\tField\tType", out);
        out.push(b'\n');
        write_members(&layout.members, 0, 0, out);
    }
    if layout.partial {
        out.str("\nThe built-in definitions leave out some or all of its fields; for those, give --xml a Mesa checkout.\n");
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
                let count = group
                    .count
                    .map_or("to the end".into(), |count| counted(count.into(), "time"));
                let step = match group.size {
                    size if size % 32 == 0 => counted(u64::from(size / 32), "dword"),
                    size => counted(size.into(), "bit"),
                };
                out.display(format_args!(
                    "{dword}\t{bits}\t{indent}[{step}, repeated {count}]\tgroup\n"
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

fn size(item: &Item<'_>) -> String {
    match item.body {
        Body::Layout(layout) => fixed_length(layout).map_or("variable length".into(), |dwords| {
            counted(dwords.into(), "dword")
        }),
        Body::Register { dwords, .. } => counted(dwords.into(), "dword"),
        Body::Enum(listed) => counted(listed.values.len() as u64, "value"),
    }
}
