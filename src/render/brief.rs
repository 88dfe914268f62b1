//! A draw on one screen, as rows that the command and the browser both show, and as JSON.

use serde_json::{Value, json};

use super::json::{Hex, write_line};
use super::resources::{image_line, usage_name};
use super::state::{write_data, write_title};
use super::{Palette, Text, draws};
use crate::analysis::brief::{Argument, Brief, Topic, Use};
use crate::analysis::shaders::Pressure;
use crate::hw::Width;
use crate::hw::rays::RayStage;
use crate::machine::{Known, Writer};
use crate::model::Shader;
use crate::model::bindings::{Access, Binding, Object, Usage};
use crate::model::purpose::Purpose;
use crate::model::rays::TableContents;
use crate::text::counted;

/// A group shows this many rows, and counts the rest.
const MAX_GROUP_ROWS: usize = 24;
const GROUP_WIDTH: usize = 10;

/// One line.
pub(crate) struct Row {
    /// Such as `Targets`. The rows of a group stand together.
    pub group: &'static str,
    /// Such as `render target 0`.
    pub label: String,
    /// Where the thing lies.
    pub address: Option<u64>,
    pub text: String,
}

impl Row {
    fn words(group: &'static str, label: &str, text: String) -> Self {
        Self {
            group,
            label: label.into(),
            address: None,
            text,
        }
    }
}

/// All below the draw's title and summary.
pub(crate) fn rows(brief: &Brief<'_>) -> Vec<Row> {
    let mut rows = Vec::new();
    for group in ["Targets", "Textures", "Images", "Buffers"] {
        let own = brief
            .uses
            .iter()
            .filter(|used| group_of(&used.binding) == group);
        rows.extend(own.map(use_row));
    }
    if brief.untold.is_any() {
        let text = format!(
            "its shaders may {} memory that only run time tells",
            verbs(brief.untold)
        );
        rows.push(Row::words("Unknown", "", text));
    }
    for (label, arguments) in ["inline data", "push constants"]
        .iter()
        .zip(&brief.arguments)
    {
        rows.extend(
            arguments
                .as_ref()
                .map(|arguments| Row::words("Arguments", label, argument_list(arguments))),
        );
    }
    match &brief.shader_tables {
        Some(Ok(tables)) => rows.extend(tables.iter().map(table_row)),
        Some(Err(cause)) => rows.push(Row::words("Tables", "", format!("unknown, since {cause}"))),
        None => {}
    }
    rows.extend(
        brief
            .shaders
            .iter()
            .map(|(stage, shader)| shader_row(*stage, shader)),
    );
    let switch = |(topic, words): &(Topic, Vec<String>)| {
        Row::words("State", &topic_name(*topic), words.join("; "))
    };
    rows.extend(brief.switches.iter().map(switch));
    rows
}

fn group_of(binding: &Binding) -> &'static str {
    match (binding.usage, binding.object) {
        (usage, _) if usage.is_target() => "Targets",
        (Usage::Texture(_), _) => "Textures",
        (_, Object::Image(_)) => "Images",
        (_, Object::Buffer { .. }) => "Buffers",
    }
}

fn verbs(access: Access) -> &'static str {
    match (access.reads, access.writes) {
        (true, true) => "read and write",
        (_, true) => "write",
        _ => "read",
    }
}

fn use_label(binding: &Binding) -> String {
    let usage = usage_name(binding.usage);
    match binding.stage {
        Some(stage) => format!("{} {usage}", stage.unit()),
        None => usage,
    }
}

fn object_words(object: &Object) -> String {
    match object {
        Object::Image(image) => {
            let mut words = image_line(image);
            for (first, noun) in [(image.first_level, "level"), (image.first_layer, "layer")] {
                if first > 0 {
                    words += &format!(", from {noun} {first}");
                }
            }
            words
        }
        Object::Buffer {
            bytes: Some(bytes), ..
        } => counted(*bytes, "byte"),
        Object::Buffer { bytes: None, .. } => "size unknown".into(),
    }
}

fn use_row(Use { binding, writers }: &Use) -> Row {
    let mut text = object_words(&binding.object);
    if binding.is_array {
        text += ", the first of an array";
    }
    if binding.access.writes && !binding.usage.is_target() {
        text += &format!(", to {}", verbs(binding.access));
    }
    if !writers.is_empty() {
        text += &format!("; written by {}", writer_list(writers));
    }
    Row {
        group: group_of(binding),
        label: use_label(binding),
        address: Some(binding.object.address()),
        text,
    }
}

/// Such as `draw 317 (upload), draws 318-326 (copy)`.
fn writer_list(writers: &[(Writer, Option<Purpose>)]) -> String {
    let runs = writers.chunk_by(|(earlier, purpose), (later, next_purpose)| {
        purpose == next_purpose
            && earlier
                .draw()
                .is_some_and(|number| later.draw() == Some(number + 1))
    });
    let words = runs.map(|run| {
        let who = match run {
            [(Writer::Draw(first), _), .., (Writer::Draw(last), _)] => {
                format!("draws {first}-{last}")
            }
            _ => run[0].0.to_string(),
        };
        match run[0].1 {
            Some(purpose) => format!("{who} ({})", purpose.name()),
            None => who,
        }
    });
    Vec::from_iter(words).join(", ")
}

fn argument_list(arguments: &Known<Vec<Argument>>) -> String {
    let arguments = match arguments {
        Ok(arguments) => arguments,
        Err(cause) => return format!("unknown, since {cause}"),
    };
    let mut text = Vec::new();
    for run in arguments.chunk_by(|a, b| a == b) {
        text.str(if text.is_empty() { "" } else { ", " });
        match run[0] {
            Argument::Pointer(address) => _ = text.str("pointer ").hex(address),
            Argument::Dword(small @ ..0x1_0000) => _ = text.decimal(small),
            Argument::Dword(bits) => write_data(bits, &mut text),
        }
        if run.len() > 1 {
            text.display(format_args!(" ({} times)", run.len()));
        }
    }
    String::from_utf8_lossy(&text).into_owned()
}

fn table_row(contents: &TableContents) -> Row {
    let mut text = match contents.entries {
        1 => "1 entry".into(),
        entries => format!("{entries} entries of {} bytes", contents.table.stride),
    };
    if let Some(cause) = &contents.unknown {
        text += &format!("; the rest is unknown, since {cause}");
    }
    Row {
        group: "Tables",
        label: contents.table.name().into(),
        address: Some(contents.table.address),
        text,
    }
}

fn stage_name(ray_stage: Option<RayStage>, shader: &Shader) -> &'static str {
    ray_stage.map_or(shader.stage.name(), RayStage::name)
}

fn shader_row(ray_stage: Option<RayStage>, shader: &Shader) -> Row {
    let mut facts = match shader.width {
        Width::Simd(channels) => vec![format!("SIMD{channels}")],
        Width::Vec4 => vec!["vec4".into()],
        Width::Unknown => Vec::new(),
    };
    match &shader.kernel {
        Some(kernel) => {
            let (counts, pressure) = (kernel.statistics(), Pressure::of(kernel));
            facts.push(counted(counts.instructions as u64, "instruction"));
            facts.push(counted(counts.sends as u64, "send"));
            for (count, noun) in [
                (counts.loops, "loop"),
                (pressure.spills, "spill"),
                (pressure.fills, "fill"),
            ] {
                facts.extend((count > 0).then(|| counted(count as u64, noun)));
            }
            facts.push(format!("SHA-1 {:.12}", kernel.sha1()));
        }
        None => facts.push("its code cannot be read".into()),
    }
    Row {
        group: "Shaders",
        label: stage_name(ray_stage, shader).into(),
        address: Some(shader.address),
        text: facts.join(", "),
    }
}

fn topic_name(topic: Topic) -> String {
    match topic {
        Topic::Viewport => "viewport".into(),
        Topic::Raster => "raster".into(),
        Topic::Depth => "depth".into(),
        Topic::Stencil => "stencil".into(),
        Topic::Coverage => "coverage".into(),
        Topic::Blend(target) => format!("blend {target}"),
    }
}

pub(crate) fn write_text(brief: &Brief<'_>, palette: &Palette, out: &mut Vec<u8>) {
    write_title(&brief.draw, palette, out);
    let rows = rows(brief);
    let address_of = |row: &Row| {
        row.address
            .map_or(String::new(), |address| format!("{address:#010x}  "))
    };
    let label_width = rows
        .iter()
        .map(|row| row.label.len() + 2)
        .max()
        .unwrap_or(0);
    let address_width = rows
        .iter()
        .map(|row| address_of(row).len())
        .max()
        .unwrap_or(0);
    out.str(if rows.is_empty() { "" } else { "\n" });
    for group in rows.chunk_by(|a, b| a.group == b.group) {
        for (index, row) in group.iter().take(MAX_GROUP_ROWS).enumerate() {
            let title = if index == 0 { row.group } else { "" };
            palette
                .emphasis
                .write(&format!("{title:GROUP_WIDTH$}"), out);
            let width = if row.address.is_some() {
                address_width
            } else {
                0
            };
            out.display(format_args!(
                " {:label_width$}{:width$}{}\n",
                row.label,
                address_of(row),
                row.text
            ));
        }
        if let more @ 1.. = group.len().saturating_sub(MAX_GROUP_ROWS) {
            out.display(format_args!(
                "{:GROUP_WIDTH$} and {more} more, which --format json lists\n",
                ""
            ));
        }
    }
}

/// One line: the keys of a row of `draws`, and the lists.
pub(crate) fn write_json(brief: &Brief<'_>, out: &mut Vec<u8>) {
    let mut line = json!(draws::Json(&brief.draw));
    line["bindings"] = brief.uses.iter().map(use_json).collect();
    line["has_unknown_bindings"] = brief.untold.is_any().into();
    line["shaders"] = brief
        .shaders
        .iter()
        .map(|(stage, shader)| shader_json(*stage, shader))
        .collect();
    for (key, arguments) in ["inline_data", "push_constants"]
        .into_iter()
        .zip(&brief.arguments)
    {
        if let Some(arguments) = arguments {
            line[key] = arguments
                .as_ref()
                .map_or(Value::Null, |list| list.iter().map(argument_json).collect());
        }
    }
    if let Some(tables) = &brief.shader_tables {
        line["shader_tables"] = tables.as_ref().map_or(Value::Null, |tables| {
            tables.iter().map(table_json).collect()
        });
    }
    line["state"] = brief
        .switches
        .iter()
        .map(|(topic, words)| (topic_name(*topic), json!(words)))
        .collect();
    write_line(&line, out);
}

fn use_json(Use { binding, writers }: &Use) -> Value {
    json!({
        "usage": usage_name(binding.usage),
        "stage": binding.stage.map(|stage| stage.name()),
        "address": Hex(binding.object.address()),
        "description": object_words(&binding.object),
        "reads": binding.access.reads,
        "writes": binding.access.writes,
        "writers": Vec::from_iter(writers.iter().filter_map(|(writer, _)| writer.draw())),
    })
}

fn shader_json(ray_stage: Option<RayStage>, shader: &Shader) -> Value {
    json!({
        "stage": stage_name(ray_stage, shader),
        "simd": shader.width.simd(),
        "address": Hex(shader.address),
        "sha1": shader.kernel.as_ref().map(|kernel| kernel.sha1()),
        "instructions": shader.kernel.as_ref().map(|kernel| kernel.statistics().instructions),
    })
}

fn argument_json(argument: &Argument) -> Value {
    match *argument {
        Argument::Pointer(address) => json!(Hex(address)),
        Argument::Dword(bits) => bits.into(),
    }
}

fn table_json(contents: &TableContents) -> Value {
    json!({
        "table": contents.table.name(),
        "address": Hex(contents.table.address),
        "stride": contents.table.stride,
        "entries": contents.unknown.is_none().then_some(contents.entries),
    })
}
