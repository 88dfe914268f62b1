//! The state at a draw, as text and as JSON.

use std::ops::Range;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::dump::dwords;
use super::json::{Hex, Single, write_line};
use super::mesh::Components;
use super::{Palette, Text, draws, write_value};
use crate::model::draw::Draw;
use crate::model::state::{Change, Content, Datum, Entry, Labels, Origin, Part, Snapshot, Usage};
use crate::spec::dword;

/// Data of these magnitudes is printed as floats, with every digit that tells two apart.
const LIKELY_FLOATS: Range<f32> = 1e-9..1e9;

/// Which parts and values to write.
#[derive(Clone, Copy)]
pub(crate) struct Filter<'a> {
    /// Set if only the values that changed are wanted.
    pub changes: Option<&'a Labels>,
    pub admits: &'a dyn Fn(&Part<'_>) -> bool,
}

impl<'a> Filter<'a> {
    fn apply<'d>(
        self,
        snapshot: &'a Snapshot<'d>,
    ) -> impl Iterator<Item = (&'a Part<'d>, Vec<Entry<'a>>)> {
        let admitted = snapshot.parts.iter().filter(move |part| {
            !(self.only_changes() && part.is_unchanged()) && (self.admits)(part)
        });
        admitted.filter_map(move |part| match self.changes {
            Some(labels) => Some((part, labels.changed_entries(part)))
                .filter(|(_, entries)| !entries.is_empty()),
            None => Some((part, part.entries())),
        })
    }

    fn only_changes(self) -> bool {
        self.changes.is_some()
    }
}

/// Two lines: where the draw is, and what it asks for.
pub(super) fn write_title(draw: &Draw<'_>, palette: &Palette, out: &mut Vec<u8>) {
    let title = format!(
        "Draw {}: {} at {:#010x}, submission {} on {}",
        draw.number, draw.command, draw.address, draw.submission, draw.engine
    );
    palette.batch.write(&title, out);
    out.str("\n").str(&draws::summary(draw)).str("\n");
}

pub(crate) fn write_text(
    snapshot: &Snapshot<'_>,
    filter: Filter<'_>,
    palette: &Palette,
    out: &mut Vec<u8>,
) {
    let draw = &snapshot.draw;
    write_title(draw, palette, out);
    let mut parts = filter.apply(snapshot).peekable();
    match (filter.only_changes(), snapshot.previous) {
        (false, _) => {}
        (true, Some(previous)) if parts.peek().is_none() => {
            _ = out.str("No change since draw ").decimal(previous).str("\n")
        }
        (true, Some(previous)) => _ = out.str("Changes since draw ").decimal(previous).str("\n"),
        (true, None) => _ = out.str("The first draw on its context, so all is new\n"),
    }
    let mut section = None;
    for (part, entries) in parts {
        if section.replace(part.section) != Some(part.section) {
            palette
                .command
                .write(&format!("== {} ==", part.section.title()), out.str("\n"));
            out.str("\n");
        }
        write_heading(part, draw.submission, palette, out);
        out.str("\n");
        if let Some(values) = decoded(part).filter(|_| !filter.only_changes()) {
            for (number, value) in values.iter().enumerate() {
                out.display(format_args!("    Value {number}: {value}\n"));
            }
            continue;
        }
        for entry in entries {
            write_entry(&entry, filter.only_changes(), draw.submission, palette, out);
            out.str("\n");
        }
    }
}

/// One value with no line end, and if `with_past` what it was before it changed. `submission` is the draw's.
pub(crate) fn write_entry(
    entry: &Entry<'_>,
    with_past: bool,
    submission: u64,
    palette: &Palette,
    out: &mut Vec<u8>,
) {
    out.str("    ")
        .str(&entry.label)
        .str(": ")
        .str(&palette.value.open);
    write_datum(&entry.value, palette, out);
    out.str(&palette.value.close);
    if let (true, Change::From(before)) = (with_past, &entry.change) {
        write_datum(before, palette, out.str(", was "));
    }
    if let Some(origin) = entry.kept_from {
        write_place(origin, submission, out.str(", set at "));
    }
}

/// The values of a vertex attribute, by its format.
fn decoded(part: &Part<'_>) -> Option<Vec<Components>> {
    match &part.content {
        Content::Data(bytes) => Some(Components::all(&part.element?, bytes)),
        _ => None,
    }
}

/// A part's name, where it lies and what set it, with no line end. `submission` is the draw's.
pub(crate) fn write_heading(
    part: &Part<'_>,
    submission: u64,
    palette: &Palette,
    out: &mut Vec<u8>,
) {
    let name = part.name.to_string();
    palette.emphasis.write(&name, out);
    if let Some(address) = part.address {
        out.str(" at ").hex(address);
    }
    out.str(", set ");
    if !name.contains(part.set_by.command) {
        out.str("by ").str(part.set_by.command).str(" ");
    }
    write_place(part.set_by, submission, out.str("at "));
    if part.set_by.is_doubtful {
        out.str(", which may be skipped");
    }
    if let Some(writer) = part.written_by {
        out.display(format_args!(", written by {writer}"));
    }
    out.str(match part.usage {
        Usage::Used => "",
        Usage::Unused => " (unused)",
        Usage::Guessed => " (may be unused)",
    });
}

fn write_place(origin: Origin<'_>, submission: u64, out: &mut Vec<u8>) {
    out.hex(origin.address);
    if origin.submission != submission {
        out.str(" in submission ").decimal(origin.submission);
    }
}

/// A value as the decode would print it.
pub(crate) fn write_datum(datum: &Datum<'_>, palette: &Palette, out: &mut Vec<u8>) {
    match datum {
        Datum::Field(field) => write_value(field, palette, out),
        Datum::Number(count) => _ = out.decimal(*count),
        Datum::Dwords(bytes) => {
            for (index, dword) in dwords(bytes).enumerate() {
                out.str(if index == 0 { "" } else { " " }).hex(dword);
            }
        }
        Datum::Data(bytes) => {
            for (index, dword) in dwords(bytes).enumerate() {
                out.str(if index == 0 { "" } else { " " });
                write_data(dword, out);
            }
        }
        Datum::Code(kernel) => _ = out.display(kernel.sha1()),
        Datum::Text(text) => _ = out.str(text),
        Datum::Unknown(cause) => _ = out.display(format_args!("unknown, since {cause}")),
    }
}

/// A dword that a shader reads, as a float if it looks like one.
pub(super) fn write_data(dword: u32, out: &mut Vec<u8>) {
    match f32::from_bits(dword) {
        _ if dword == 0 => out.str("0"),
        float if LIKELY_FLOATS.contains(&float.abs()) => out.display(format_args!("{float:?}")),
        _ => out.hex(dword),
    };
}

/// A line for each part.
pub(crate) fn write_json(snapshot: &Snapshot<'_>, filter: Filter<'_>, out: &mut Vec<u8>) {
    for (part, entries) in filter.apply(snapshot) {
        write_line(
            &Line {
                draw: snapshot.draw.number,
                previous: snapshot.previous,
                part,
                entries,
                with_changes: filter.only_changes(),
            },
            out,
        );
    }
}

pub(crate) struct Line<'a> {
    draw: u64,
    previous: Option<u64>,
    part: &'a Part<'a>,
    entries: Vec<Entry<'a>>,
    with_changes: bool,
}

impl<'a> Line<'a> {
    /// With all its values, and no changes.
    pub fn of(draw: u64, part: &'a Part<'a>) -> Self {
        Self {
            draw,
            previous: None,
            part,
            entries: part.entries(),
            with_changes: false,
        }
    }
}

impl Serialize for Line<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { part, entries, .. } = self;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("draw", &self.draw)?;
        map.serialize_entry("section", part.section.title())?;
        map.serialize_entry("state", &format_args!("{}", part.name))?;
        map.serialize_entry("command", part.set_by.command)?;
        map.serialize_entry("address", &Hex(part.set_by.address))?;
        map.serialize_entry("submission", &part.set_by.submission)?;
        map.serialize_entry("location", &part.address.map(Hex))?;
        let is_used = (part.usage != Usage::Guessed).then_some(part.usage == Usage::Used);
        map.serialize_entry("used", &is_used)?;
        map.serialize_entry("captured", &!matches!(part.content, Content::Missing))?;
        map.serialize_entry("fields", &Values(entries, |entry| Some(&entry.value)))?;
        if let Some(values) = decoded(part) {
            map.serialize_entry("values", &values)?;
        }
        if let Content::Unknown(cause)
        | Content::Register {
            value: Err(cause), ..
        } = &part.content
        {
            map.serialize_entry("unknown", &format_args!("{cause}"))?;
        }
        if self.with_changes {
            map.serialize_entry("previous_draw", &self.previous)?;
            let before = Values(entries, |entry| match &entry.change {
                Change::From(before) => Some(before),
                _ => None,
            });
            map.serialize_entry("before", &before)?;
        }
        map.end()
    }
}

struct Values<'a>(&'a [Entry<'a>], fn(&'a Entry<'a>) -> Option<&'a Datum<'a>>);

impl Serialize for Values<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(
            self.0
                .iter()
                .filter_map(|entry| Some((&entry.label, Json(self.1(entry)?)))),
        )
    }
}

pub(super) struct Json<'a>(pub &'a Datum<'a>);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Datum::Field(field) => Single(field).serialize(serializer),
            Datum::Number(count) => serializer.serialize_i64(*count),
            Datum::Dwords(bytes) | Datum::Data(bytes) if bytes.len() == 4 => {
                serializer.serialize_u32(dword(bytes, 0))
            }
            Datum::Dwords(bytes) | Datum::Data(bytes) => serializer.collect_seq(dwords(bytes)),
            Datum::Code(kernel) => kernel.sha1().serialize(serializer),
            Datum::Text(text) => serializer.serialize_str(text),
            Datum::Unknown(_) => serializer.serialize_str("unknown"),
        }
    }
}
