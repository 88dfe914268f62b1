//! A line of JSON for each difference, and for each draw that only one capture has.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;

use super::value::{Json, write_value};
use crate::analysis::diff::{Diff, Difference, Finding, Topic};
use crate::model::Draw;
use crate::render::json::{Hex, write_line};
use crate::render::{Palette, draws};

pub(crate) fn write_json(diff: &Diff<'_>, out: &mut impl Write) -> io::Result<()> {
    let mut text = Vec::new();
    for finding in &diff.findings {
        let (draws, differences) = match finding {
            Finding::Unpaired(side, draw) => {
                write_line(&Unpaired(*side, draw), &mut text);
                ([None; 2], 0..0)
            }
            Finding::Changed(draws, differences) => (
                draws.each_ref().map(|draw| Some(draw.number)),
                differences.clone(),
            ),
            Finding::AtEnd(draws, differences) => (*draws, differences.clone()),
        };
        for difference in &diff.differences[differences] {
            write_line(
                &Changed {
                    draws,
                    difference,
                    is_after: matches!(finding, Finding::AtEnd(..)),
                    wants_listing: diff.wants_listings,
                },
                &mut text,
            );
        }
        out.write_all(&text)?;
        text.clear();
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

struct Changed<'a> {
    draws: [Option<u64>; 2],
    difference: &'a Difference<'a>,
    /// It lies after the draws, and not at or before them.
    is_after: bool,
    wants_listing: bool,
}

impl Serialize for Changed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let difference = self.difference;
        let mut map = serializer.serialize_map(None)?;
        both(&mut map, ["draw_a", "draw_b"], |side| self.draws[side])?;
        let section = match difference.topic {
            Topic::Barrier => "barriers",
            Topic::DepthOperation => "depth operations",
            Topic::State(section) => section.title(),
        };
        map.serialize_entry("section", section)?;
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
        if self.is_after {
            map.serialize_entry("after", &true)?;
        }
        if let Some(lines) = self.wants_listing.then(|| difference.listing()).flatten() {
            let changed = lines.iter().filter_map(|line| {
                let side = ["a", "b"][line.side?];
                Some(json!({"side": side, "offset": line.offset, "text": line.text}))
            });
            map.serialize_entry("instructions", &changed.collect::<Vec<_>>())?;
        }
        map.end()
    }
}
