//! A line of JSON for each difference, and for each draw that only one capture has.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::value::{Json, write_value};
use crate::analysis::diff::{Diff, Difference, Finding, Topic};
use crate::model::Draw;
use crate::render::json::{Hex, write_line};
use crate::render::{Palette, draws};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Row {
    pub draw_a: Option<u64>,
    pub draw_b: Option<u64>,
    section: &'static str,
    pub state: String,
    pub field: Option<String>,
    a: Value,
    b: Value,
    pub text_a: String,
    pub text_b: String,
    address_a: Option<Hex>,
    address_b: Option<Hex>,
    pub draws: u64,
    /// It lies after the draws, and not at or before them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    after: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    instructions: Option<Vec<Value>>,
}

pub(crate) fn write_json(diff: &Diff<'_>, out: &mut impl Write) -> io::Result<()> {
    let mut text = Vec::new();
    for row in rows(diff) {
        text.clear();
        write_line(&row, &mut text);
        out.write_all(&text)?;
    }
    Ok(())
}

pub(crate) fn rows(diff: &Diff<'_>) -> impl Iterator<Item = Row> {
    diff.findings.iter().flat_map(|finding| {
        let (draws, differences) = match finding {
            Finding::Unpaired(side, draw) => return vec![unpaired(*side, draw)],
            Finding::Changed(draws, differences) => {
                (draws.each_ref().map(|draw| Some(draw.number)), differences)
            }
            Finding::AtEnd(draws, differences) => (*draws, differences),
        };
        let rows = diff.differences[differences.clone()]
            .iter()
            .map(|difference| Row {
                after: matches!(finding, Finding::AtEnd(..)),
                instructions: diff
                    .wants_listings
                    .then(|| instructions(difference))
                    .flatten(),
                ..changed(draws, difference)
            });
        rows.collect()
    })
}

fn unpaired(side: usize, draw: &Draw<'_>) -> Row {
    let sides = [0, 1].map(|own| (own == side).then_some(draw));
    let [draw_a, draw_b] = sides.map(|draw| Some(draw?.number));
    let [a, b] = sides.map(|draw| draw.map(draws::summary).into());
    let [text_a, text_b] = sides.map(|draw| draw.map_or("none".into(), draws::summary));
    let [address_a, address_b] = sides.map(|draw| Some(Hex(draw?.address)));
    Row {
        draw_a,
        draw_b,
        section: "draw",
        state: draw.command.into(),
        field: None,
        a,
        b,
        text_a,
        text_b,
        address_a,
        address_b,
        draws: 1,
        after: false,
        instructions: None,
    }
}

fn changed([draw_a, draw_b]: [Option<u64>; 2], difference: &Difference<'_>) -> Row {
    let section = match difference.topic {
        Topic::Barrier => "barriers",
        Topic::DepthOperation => "depth operations",
        Topic::State(section) => section.title(),
    };
    let [a, b] = difference
        .values
        .each_ref()
        .map(|value| to_value(&Json(value)));
    let [text_a, text_b] = difference.values.each_ref().map(|value| {
        let mut text = Vec::new();
        write_value(value, &Palette::default(), &mut text);
        String::from_utf8_lossy(&text).into_owned()
    });
    let [address_a, address_b] = difference.addresses.map(|address| address.map(Hex));
    Row {
        draw_a,
        draw_b,
        section,
        state: difference.name.to_string(),
        field: difference.field.clone(),
        a,
        b,
        text_a,
        text_b,
        address_a,
        address_b,
        draws: difference.pairs,
        after: false,
        instructions: None,
    }
}

/// It goes through text, since `json!` would widen a float of 0.1 to 0.10000000149.
fn to_value(value: &impl Serialize) -> Value {
    let mut text = Vec::new();
    write_line(value, &mut text);
    serde_json::from_slice(&text).unwrap_or_default()
}

fn instructions(difference: &Difference<'_>) -> Option<Vec<Value>> {
    let changed = difference.listing()?.into_iter().filter_map(|line| {
        let side = ["a", "b"][line.side?];
        Some(json!({"side": side, "offset": line.offset, "text": line.text}))
    });
    Some(changed.collect())
}
