//! What differs between two captures, as text and as JSON.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};
use sha1::{Digest, Sha1};

use super::json::{Hex, write_line};
use super::state::{self, write_datum};
use super::{Palette, Text, columns, draws};
use crate::analysis::diff::{Diff, Difference, Finding, Value};
use crate::machine::Decoder;
use crate::model::draw::Draw;
use crate::text::counted;

const SIDES: [&str; 2] = ["A", "B"];
/// In text, of one run of data; of one part's runs; and of a run of unpaired draws.
const MAX_SHOWN_DWORDS: usize = 3;
const MAX_SHOWN_RUNS: usize = 4;
const MAX_SHOWN_DRAWS: usize = 4;

pub(crate) fn write_text(
    diff: &Diff<'_>,
    decoders: [&Decoder; 2],
    palette: &Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    for side in 0..2 {
        let (decoder, draws) = (decoders[side], counted(diff.draws[side], "draw"));
        writeln!(
            out,
            "{}: {} ({}, {draws})",
            SIDES[side],
            decoder.capture().name(),
            decoder.generation()
        )?;
    }
    let is_same_run = |one: &Finding<'_>, next: &Finding<'_>| match (one, next) {
        (Finding::Unpaired(side, draw), Finding::Unpaired(next_side, next)) => {
            side == next_side && draw.number + 1 == next.number
        }
        _ => false,
    };
    let (mut text, mut was_unpaired) = (Vec::new(), false);
    for run in diff.findings.chunk_by(is_same_run) {
        text.clear();
        let is_unpaired = matches!(run[0], Finding::Unpaired(..));
        if !(std::mem::replace(&mut was_unpaired, is_unpaired) && is_unpaired) {
            text.str("\n");
        }
        match &run[0] {
            Finding::Unpaired(side, _) => write_unpaired(SIDES[*side], run, palette, &mut text),
            Finding::Changed(draws, differences) => {
                write_changed(draws, differences, palette, &mut text)
            }
        }
        let mut table = columns(&mut *out);
        table.write_all(&text)?;
        table.flush()?;
    }
    writeln!(out, "\n{}", verdict(diff))
}

fn verdict(diff: &Diff<'_>) -> String {
    if diff.findings.is_empty() {
        return format!("No difference in {}", counted(diff.pairs, "draw"));
    }
    let pairs = counted(diff.pairs, "paired draw");
    let mut verdict = match diff.differing_pairs {
        0 => format!("No difference in {pairs}"),
        differing => format!("Differences in {differing} of {pairs}"),
    };
    for (side, draws) in SIDES
        .iter()
        .zip(diff.draws)
        .filter(|(_, draws)| *draws > diff.pairs)
    {
        verdict += &format!("; {} only in {side}", counted(draws - diff.pairs, "draw"));
    }
    verdict
}

fn write_unpaired(side: &str, run: &[Finding<'_>], palette: &Palette, out: &mut Vec<u8>) {
    let draws = run.iter().filter_map(|finding| match finding {
        Finding::Unpaired(_, draw) => Some(draw),
        Finding::Changed(..) => None,
    });
    for draw in draws.clone().take(MAX_SHOWN_DRAWS) {
        palette
            .emphasis
            .write(&format!("Draw {}, only in {side}", draw.number), out);
        out.str(": ").str(&draws::summary(draw)).str("\n");
    }
    if let Some(last) = draws.skip(MAX_SHOWN_DRAWS).last() {
        out.str("  and ")
            .decimal(run.len() - MAX_SHOWN_DRAWS)
            .str(" more, through draw ")
            .decimal(last.number)
            .str("\n");
    }
}

fn write_changed(
    [a, b]: &[Draw<'_>; 2],
    differences: &[Difference<'_>],
    palette: &Palette,
    out: &mut Vec<u8>,
) {
    let title = match a.number == b.number {
        true => format!("Draw {}", a.number),
        false => format!("Draw {} of A, {} of B", a.number, b.number),
    };
    palette.emphasis.write(&title, out);
    out.str(": ").str(&draws::summary(a)).str("\n");
    for part in differences.chunk_by(|one, next| one.name == next.name) {
        let is_data = part
            .iter()
            .any(|difference| matches!(difference.values[0], Value::Data(_)));
        let shown = if is_data && part.len() > MAX_SHOWN_RUNS + 1 {
            MAX_SHOWN_RUNS
        } else {
            part.len()
        };
        for difference in &part[..shown] {
            out.str("  ").display(difference.name).str("\t");
            if let Some(field) = &difference.field {
                out.str(field).str(": ");
            }
            write_value(&difference.values[0], palette, out);
            write_value(&difference.values[1], palette, out.str(" -> "));
            if difference.pairs > 1 {
                out.str("  [").decimal(difference.pairs).str(" draws]");
            }
            out.str("\n");
        }
        if shown < part.len() {
            out.str("  ")
                .display(part[0].name)
                .str("\tand ")
                .decimal(part.len() - shown)
                .str(" more runs of dwords\n");
        }
    }
}

fn write_value(value: &Value<'_>, palette: &Palette, out: &mut Vec<u8>) {
    match value {
        Value::Kernel(kernel) => {
            let instructions = counted(kernel.statistics().instructions as u64, "instruction");
            out.display(format_args!("{instructions} ({:.8})", kernel.sha1()));
        }
        Value::Code(code) => {
            _ = out.display(format_args!("{} bytes ({:.8})", code.len(), digest(code)))
        }
        Value::Data(bytes) if bytes.len() > 4 * MAX_SHOWN_DWORDS => {
            write_value(
                &Value::Data(bytes[..4 * MAX_SHOWN_DWORDS].to_vec()),
                palette,
                out,
            );
            out.str(" ...");
        }
        _ => match value.datum() {
            Some(datum) => write_datum(&datum, palette, out),
            None => _ = out.str("none"),
        },
    }
}

fn digest(code: &[u8]) -> String {
    Sha1::digest(code)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

pub(crate) fn write_json(diff: &Diff<'_>, out: &mut impl Write) -> io::Result<()> {
    let mut text = Vec::new();
    for finding in &diff.findings {
        text.clear();
        match finding {
            Finding::Unpaired(side, draw) => write_line(&Unpaired(*side, draw), &mut text),
            Finding::Changed(draws, differences) => {
                for difference in differences {
                    write_line(&Changed(draws, difference), &mut text);
                }
            }
        }
        out.write_all(&text)?;
    }
    Ok(())
}

/// Writes `keys` with the value of each side.
fn both<M: SerializeMap, T: Serialize>(
    map: &mut M,
    keys: [&str; 2],
    value: impl Fn(usize) -> T,
) -> Result<(), M::Error> {
    (0..2).try_for_each(|side| map.serialize_entry(keys[side], &value(side)))
}

struct Unpaired<'a>(usize, &'a Draw<'a>);

impl Serialize for Unpaired<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let draw = |side: usize| (side == self.0).then_some(self.1);
        let mut map = serializer.serialize_map(None)?;
        both(&mut map, ["draw_a", "draw_b"], |side| {
            draw(side).map(|draw| draw.number)
        })?;
        map.serialize_entry("section", "draw")?;
        map.serialize_entry("state", self.1.command)?;
        map.serialize_entry("field", &())?;
        both(&mut map, ["a", "b"], |side| draw(side).map(draws::summary))?;
        both(&mut map, ["text_a", "text_b"], |side| {
            draw(side).map_or("none".into(), draws::summary)
        })?;
        both(&mut map, ["address_a", "address_b"], |side| {
            draw(side).map(|draw| Hex(draw.address))
        })?;
        map.serialize_entry("draws", &1)?;
        map.end()
    }
}

struct Changed<'a>(&'a [Draw<'a>; 2], &'a Difference<'a>);

impl Serialize for Changed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(draws, difference) = self;
        let mut map = serializer.serialize_map(None)?;
        both(&mut map, ["draw_a", "draw_b"], |side| draws[side].number)?;
        map.serialize_entry("section", difference.section.title())?;
        map.serialize_entry("state", &format_args!("{}", difference.name))?;
        map.serialize_entry("field", &difference.field)?;
        both(&mut map, ["a", "b"], |side| Json(&difference.values[side]))?;
        both(&mut map, ["text_a", "text_b"], |side| {
            let mut text = Vec::new();
            write_value(&difference.values[side], &Palette::default(), &mut text);
            String::from_utf8_lossy(&text).into_owned()
        })?;
        both(&mut map, ["address_a", "address_b"], |side| {
            difference.addresses[side].map(Hex)
        })?;
        map.serialize_entry("draws", &difference.pairs)?;
        map.end()
    }
}

struct Json<'a>(&'a Value<'a>);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Code(code) => digest(code).serialize(serializer),
            value => value
                .datum()
                .as_ref()
                .map(state::Json)
                .serialize(serializer),
        }
    }
}
