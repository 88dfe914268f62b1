//! The differences between two generations' definitions, as text or JSON Lines.

use serde_json::{Value, json};

use super::{json, position, repetition, size, type_name};
use crate::analysis::catalog::{
    Difference, FieldDifference, Item, PlacedField, Sides, ValueDifference,
};
use crate::render::json::write_line;
use crate::render::{Palette, Text};
use crate::spec::Definitions;
use crate::text::counted;

/// Tab-separated cells for [`columns`](crate::render::columns).
pub(crate) fn write_text(
    differences: &[Difference<'_>],
    [old, new]: [&Definitions; 2],
    palette: &Palette,
    out: &mut Vec<u8>,
) {
    for (mark, side) in [("---", old), ("+++", new)] {
        out.display(format_args!(
            "{mark} {} ({})\n",
            side.generation(),
            side.source()
        ));
    }
    for difference in differences {
        write_difference(difference, palette, out);
    }
    if differences.is_empty() {
        out.str("No differences\n");
        return;
    }
    let count = |change| {
        differences
            .iter()
            .filter(|difference| word(difference.item) == change)
            .count()
    };
    out.display(format_args!(
        "\n{}: {} added, {} removed, {} changed\n",
        counted(differences.len() as u64, "definition"),
        count("added"),
        count("removed"),
        count("changed"),
    ));
}

fn write_difference(difference: &Difference<'_>, palette: &Palette, out: &mut Vec<u8>) {
    let item = difference.item.latest();
    out.display(format_args!(
        "{} {} ",
        mark(difference.item),
        item.category.name()
    ));
    palette.emphasis.write(&item.name, out);
    out.display(format_args!(", {}", transition(difference.item, size)));
    if item.header().is_some() {
        let opcode =
            |item: &Item<'_>| format!("{:#010x}", item.header().unwrap_or_default().opcode);
        out.display(format_args!(
            ", opcode {}",
            transition(difference.item, opcode)
        ));
    }
    if item.offset().is_some() {
        let offset = |item: &Item<'_>| format!("{:#x}", item.offset().unwrap_or_default());
        out.display(format_args!(
            ", at offset {}",
            transition(difference.item, offset)
        ));
    }
    if difference.is_partial {
        out.str(" (not all of its fields are defined)");
    }
    out.push(b'\n');
    for FieldDifference { field, values } in &difference.fields {
        out.display(format_args!(
            "    {} {}\t{}\t{}\n",
            mark(*field),
            transition(*field, place),
            transition(*field, |placed| placed.field.name.clone()),
            transition(*field, described_type),
        ));
        write_values(values, "\t\t  ", out);
    }
    write_values(&difference.values, "    ", out);
}

fn write_values(values: &[ValueDifference<'_>], indent: &str, out: &mut Vec<u8>) {
    for ValueDifference { value, name } in values {
        out.display(format_args!(
            "{indent}{} {value} = {}\n",
            mark(*name),
            transition(*name, str::to_owned)
        ));
    }
}

fn place(placed: PlacedField<'_>) -> String {
    let (dword, bits) = position(placed.start, placed.field.width);
    format!("dword {dword} {bits}")
}

fn described_type(placed: PlacedField<'_>) -> String {
    match placed.repeat {
        Some(repeat) => format!(
            "{} [{}]",
            type_name(placed.field),
            repetition(repeat.count, repeat.size)
        ),
        None => type_name(placed.field),
    }
}

/// `OLD -> NEW`, or one of them if there is only one or they read the same.
fn transition<T: Copy>(sides: Sides<T>, text: impl Fn(T) -> String) -> String {
    let latest = text(sides.latest());
    match sides.before().map(text) {
        Some(old) if old != latest => format!("{old} -> {latest}"),
        _ => latest,
    }
}

fn mark<T>(sides: Sides<T>) -> char {
    match sides {
        Sides::Removed(_) => '-',
        Sides::Added(_) => '+',
        Sides::Changed(..) => '~',
    }
}

fn word<T>(sides: Sides<T>) -> &'static str {
    match sides {
        Sides::Removed(_) => "removed",
        Sides::Added(_) => "added",
        Sides::Changed(..) => "changed",
    }
}

pub(crate) fn write_json(difference: &Difference<'_>, out: &mut Vec<u8>) {
    let item = difference.item.latest();
    let mut line = sides_json(difference.item, json::outline);
    line["name"] = json!(item.name);
    line["kind"] = json!(item.category.name());
    let field_json = |FieldDifference { field, values }: &FieldDifference<'_>| {
        let mut object = sides_json(*field, |placed| json::placed_field(&placed));
        object["values"] = values_json(values);
        object
    };
    line["fields"] = difference.fields.iter().map(field_json).collect();
    line["values"] = values_json(&difference.values);
    write_line(&line, out);
}

fn values_json(values: &[ValueDifference<'_>]) -> Value {
    let value_json = |ValueDifference { value, name }: &ValueDifference<'_>| {
        let mut object = sides_json(*name, Value::from);
        object["value"] = json!(value);
        object
    };
    values.iter().map(value_json).collect()
}

fn sides_json<T: Copy>(sides: Sides<T>, to_json: impl Fn(T) -> Value) -> Value {
    json!({"change": word(sides), "old": sides.before().map(&to_json), "new": sides.after().map(&to_json)})
}
