//! What lies at one address, and each use of it.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::json::Hex;
use super::resources::{self, line, usage_name};
use super::{Palette, columns};
use crate::analysis::resources::{
    Mention, Neighbour, Resources, Step, Thing, ThingKind, Touch, Whereabouts,
};
use crate::model::bindings::{Access, Object, Usage};
use crate::model::purpose::Purpose;
use crate::text::{counted, printable};

pub(crate) fn access_name(access: Access) -> &'static str {
    match (access.reads, access.writes) {
        (true, true) => "read and write",
        (true, false) => "read",
        (false, true) => "write",
        (false, false) => "point",
    }
}

fn command_name(name: Option<&str>) -> String {
    printable(name.unwrap_or("unknown").as_bytes())
}

fn thing_name(thing: &Thing<'_>) -> String {
    match thing.kind {
        ThingKind::Command(name) => format!("the {} command", command_name(name)),
        ThingKind::Kernel(stage) => format!("the {} shader", stage.name()),
        ThingKind::State(name) => format!("the {}", printable(name.as_bytes())),
        ThingKind::TableEntry(stage) => {
            format!("the {} shader's binding table entry", stage.name())
        }
        ThingKind::Value => format!("the value of {}", counted(thing.bytes, "byte")),
        ThingKind::Buffer(name) => format!("the {name}"),
    }
}

/// Such as `64 bytes into the surface at 0x1000`.
fn position(address: u64, start: u64, what: &str) -> String {
    match address.wrapping_sub(start) {
        0 => format!("the start of {what}"),
        offset => format!("{} into {what} at {start:#x}", counted(offset, "byte")),
    }
}

fn in_resource(found: &Whereabouts<'_>, holder: usize) -> String {
    let resource = &found.resources.list[holder];
    let what = if resource.image.is_some() {
        "the surface"
    } else {
        "the buffer"
    };
    format!(
        "{} ({})",
        position(found.address, resource.address, what),
        line(resource)
    )
}

fn beside(neighbour: &Neighbour<'_>, side: &str) -> String {
    let (resource, distance) = (neighbour.resource, counted(neighbour.distance, "byte"));
    let what = if resource.image.is_some() {
        "surface"
    } else {
        "buffer"
    };
    format!(
        "{distance} {side} the {what} at {:#x} ({})",
        resource.address,
        line(resource)
    )
}

/// What the address is in, or else what it is near, as phrases that go on from "it is".
pub(crate) fn phrases(found: &Whereabouts<'_>, farthest: u64) -> Vec<String> {
    let things = found
        .things
        .iter()
        .map(|thing| position(found.address, thing.address, &thing_name(thing)));
    let inside = Vec::from_iter(
        found
            .holders()
            .map(|holder| in_resource(found, holder))
            .chain(things),
    );
    if !inside.is_empty() {
        return inside;
    }
    let is_near = |neighbour: &Neighbour<'_>| neighbour.distance <= farthest;
    let below = found
        .below()
        .filter(is_near)
        .map(|neighbour| match neighbour.resource.bytes {
            Some(_) => beside(&neighbour, "past the end of"),
            None => beside(&neighbour, "past the start of"),
        });
    let above = found
        .above()
        .filter(is_near)
        .map(|neighbour| beside(&neighbour, "before"));
    below.into_iter().chain(above).collect()
}

/// How a step binds a resource, with the part of an image that it binds if that is not the whole.
fn binding(touch: &Touch, resources: &Resources) -> String {
    let mut text = match touch.stage {
        Some(stage) => format!("{} {}", stage.name(), usage_name(touch.usage)),
        None => usage_name(touch.usage),
    };
    let whole = resources.list[resources.owner(touch)].image;
    if let (Object::Image(view), Some(whole)) =
        (resources.survey.views[touch.view as usize].object, whole)
    {
        if view.address == whole.aux.address {
            return text + ", its compression data";
        }
        for (noun, first, count, all) in [
            ("level", view.first_level, view.levels, whole.levels),
            ("layer", view.first_layer, view.layers, whole.layers),
        ] {
            match count {
                _ if count >= all => {}
                1 => text += &format!(", {noun} {first}"),
                _ => {
                    text += &format!(
                        ", {noun}s {first}-{}",
                        first.saturating_add(count.saturating_sub(1))
                    )
                }
            }
        }
    }
    if touch.is_array {
        text += ", first of an array";
    }
    text
}

/// For a copy: where the other end is.
fn other_end(step: &Step, touch: &Touch, resources: &Resources) -> Option<String> {
    let survey = &resources.survey;
    let is_end = |other: &&Touch| match touch.access.writes {
        true => !other.access.writes && matches!(other.usage, Usage::Texture(_) | Usage::Blit),
        false => other.access.writes && matches!(touch.usage, Usage::Texture(_) | Usage::Blit),
    };
    let address = survey.views[survey.touches(step).iter().find(is_end)?.view as usize]
        .object
        .address();
    Some(format!(
        " {} {address:#x}",
        if touch.access.writes { "from" } else { "to" }
    ))
}

/// One use of a resource: the draw, its access, how it binds the resource, and what work it is.
pub(crate) fn use_cells(step: &Step, touch: &Touch, resources: &Resources) -> [String; 4] {
    let number = step.draw().map_or_else(
        || format!("before {}", step.draws_before),
        |draw| draw.to_string(),
    );
    let work = match step.purpose {
        Some(purpose) => {
            purpose.name().to_owned() + &other_end(step, touch, resources).unwrap_or_default()
        }
        None => step.kind.map_or("", |kind| kind.name()).into(),
    };
    let access = access_name(touch.access).into();
    [number, access, binding(touch, resources), work]
}

fn write_uses(
    found: &Whereabouts<'_>,
    holder: usize,
    palette: &Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let (mut table, emphasis) = (columns(out), &palette.emphasis);
    writeln!(
        table,
        "{}Draw\tAccess\tAs\tWork{}",
        emphasis.open, emphasis.close
    )?;
    for (step, touch) in found.uses(holder) {
        writeln!(
            table,
            "{}",
            use_cells(step, touch, &found.resources).join("\t")
        )?;
    }
    table.flush()
}

fn write_mentions(
    mentions: &[Mention<'_>],
    palette: &Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let (mut table, emphasis) = (columns(out), &palette.emphasis);
    writeln!(
        table,
        "{}Next draw\tSubmission\tAccess\tCommand{}",
        emphasis.open, emphasis.close
    )?;
    for mention in mentions {
        let Mention {
            draws_before,
            submission,
            address,
            ..
        } = mention;
        let (access, name) = (access_name(mention.access), command_name(mention.command));
        writeln!(
            table,
            "{draws_before}\t{submission}\t{access}\t{name} at {address:#x}"
        )?;
    }
    table.flush()
}

pub(crate) fn write_text(
    found: &Whereabouts<'_>,
    palette: &Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut gap = "";
    for holder in found.holders() {
        writeln!(
            out,
            "{gap}{:#x} is {}.\n",
            found.address,
            in_resource(found, holder)
        )?;
        write_uses(found, holder, palette, out)?;
        gap = "\n";
    }
    for thing in &found.things {
        writeln!(
            out,
            "{gap}{:#x} is {}.\n",
            found.address,
            position(found.address, thing.address, &thing_name(thing))
        )?;
        write_mentions(&thing.mentions, palette, out)?;
        gap = "\n";
    }
    Ok(())
}

/// Says that nothing is known to lie at the address, and what is nearest.
pub(crate) fn absence(found: &Whereabouts<'_>) -> String {
    let mut text = match found.is_mapped {
        Some(false) => format!("{:#x} is not mapped, and nothing uses it", found.address),
        _ => format!("nothing is known to use {:#x}", found.address),
    };
    let near = phrases(found, u64::MAX);
    if !near.is_empty() {
        text += &format!("; it is {}", near.join(", and "));
    }
    text
}

/// A row for each resource and each other thing that holds the address.
pub(crate) fn json(found: &Whereabouts<'_>) -> Vec<Value> {
    let holders = found.holders().map(|holder| {
        let resource = &found.resources.list[holder];
        let uses = found.uses(holder).map(|(step, touch)| {
            json!({
                "draw": step.draw(),
                "next_draw": step.draws_before,
                "submission": step.submission,
                "reads": touch.access.reads,
                "writes": touch.access.writes,
                "as": binding(touch, &found.resources),
                "purpose": step.purpose.map(Purpose::class),
                "work": step.purpose.map(Purpose::name),
            })
        });
        let mut row = resources::json(resource, &found.resources);
        row["offset"] = (found.address - resource.address).into();
        row["uses"] = uses.collect();
        row
    });
    holders
        .chain(
            found
                .things
                .iter()
                .map(|thing| thing_json(thing, found.address)),
        )
        .collect()
}

fn thing_json(thing: &Thing<'_>, address: u64) -> Value {
    let (kind, name) = match thing.kind {
        ThingKind::Command(name) => ("command", name),
        ThingKind::Kernel(stage) => ("shader", Some(stage.name())),
        ThingKind::State(name) => ("state", Some(name)),
        ThingKind::TableEntry(stage) => ("binding table entry", Some(stage.name())),
        ThingKind::Value => ("value", None),
        ThingKind::Buffer(name) => ("buffer", Some(name)),
    };
    let uses = thing.mentions.iter().map(|mention| {
        json!({
            "command": mention.command,
            "address": Hex(mention.address),
            "next_draw": mention.draws_before,
            "submission": mention.submission,
            "reads": mention.access.reads,
            "writes": mention.access.writes,
        })
    });
    json!({
        "address": Hex(thing.address),
        "kind": kind,
        "name": name,
        "bytes": thing.bytes,
        "writers": [],
        "readers": [],
        "offset": address.wrapping_sub(thing.address),
        "uses": Vec::from_iter(uses),
    })
}
