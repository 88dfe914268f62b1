//! The call graph as DOT, in gprof2dot's style, and as JSON Lines.

use std::io::{self, Write};
use std::ops::Range;

use serde_json::json;

use super::json::{Hex, write_line};
use crate::analysis::graph::{Graph, Node, Subject};
use crate::text::{counted, printable};

/// Hue in degrees, saturation and lightness, for a share of nothing and of everything.
const COLDEST: [f64; 3] = [240.0, 0.8, 0.25];
const HOTTEST: [f64; 3] = [0.0, 1.0, 0.5];
/// White text cannot be read on these shares' colours.
const YELLOW_SHARES: Range<f64> = 0.62..0.84;
/// Graphviz refuses a quoted string of more than 16 KiB, and names come from the input.
const MAX_NAME_CHARACTERS: usize = 200;

/// `capture` is the name of the file.
pub(crate) fn write_dot(graph: &Graph<'_>, capture: &str, out: &mut impl Write) -> io::Result<()> {
    let font = "fontname=Arial, fontsize=10";
    writeln!(out, "digraph {{")?;
    // Left to right, since long command names fit in a column but not in a row.
    writeln!(
        out,
        "\tgraph [{font}, rankdir=LR, ranksep=1, nodesep=0.125, labelloc=t, labeljust=l, label=\"{}\"];",
        caption(graph, capture)
    )?;
    writeln!(
        out,
        "\tnode [{font}, shape=box, style=filled, fontcolor=white, width=0, height=0];"
    )?;
    writeln!(out, "\tedge [{font}];")?;
    for (index, node) in graph.nodes.iter().enumerate() {
        let share = graph.share(node.total.weight);
        writeln!(
            out,
            "\tn{index} [label=\"{}\\n{}\\n({})\\n{}×\", color=\"{}\"{}];",
            quotable(&name(node)),
            percent(share),
            percent(graph.share(node.own)),
            node.total.calls,
            heat(share),
            if YELLOW_SHARES.contains(&share) {
                ", fontcolor=black"
            } else {
                ""
            }
        )?;
    }
    for edge in &graph.edges {
        let share = graph.share(edge.tally.weight);
        let (colour, width) = (heat(share), (4.0 * share).max(0.5));
        writeln!(
            out,
            "\tn{} -> n{} [label=\"{}\\n{}×\", color=\"{colour}\", fontcolor=\"{colour}\", penwidth={width:.2}, labeldistance={width:.2}, arrowsize={:.2}];",
            edge.from,
            edge.to,
            percent(share),
            edge.tally.calls,
            0.5 * width.sqrt()
        )?;
    }
    writeln!(out, "}}")
}

fn caption(graph: &Graph<'_>, capture: &str) -> String {
    let (whole, weight) = (graph.whole, graph.options.weight.name());
    let mut caption = format!(
        "{}\\lShares of {whole} {weight}: counts, not time\\lEach box: total share, (self share), calls\\l",
        quotable(capture)
    );
    if graph.hidden_nodes + graph.hidden_edges > 0 {
        caption += &format!(
            "Left out: {} below {}%, {} below {}% or without a node\\l",
            counted(graph.hidden_nodes as u64, "node"),
            graph.options.node_threshold,
            counted(graph.hidden_edges as u64, "edge"),
            graph.options.edge_threshold
        );
    }
    caption
}

fn name(node: &Node<'_>) -> String {
    let called = |level: usize| if level > 1 { "called " } else { "" };
    let other = |is_all: bool| if is_all { "" } else { "other " };
    let name = match node.subject {
        Subject::Engine(engine) => format!("engine {engine}"),
        Subject::Batch { level, address } => format!("{}batch {address:#010x}", called(level)),
        Subject::Batches {
            level,
            count,
            is_all,
        } => format!("{count} {}{}batches", other(is_all), called(level)),
        Subject::Commands { count, is_all } => format!("{count} {}kinds of command", other(is_all)),
        Subject::Command(name) => printable(name.unwrap_or("unknown command").as_bytes()),
    };
    match node.chains {
        0 => name,
        chains => format!("{name} (+{chains} chained)"),
    }
}

/// Text for a label, where backslashes start escapes and ampersands start entities.
pub(super) fn quotable(text: &str) -> String {
    let excess = text.chars().count().saturating_sub(MAX_NAME_CHARACTERS);
    let mut quotable = String::from(if excess > 0 { "…" } else { "" });
    for character in text.chars().skip(excess) {
        match character {
            '"' | '\\' => quotable.extend(['\\', character]),
            '&' => quotable += "&amp;",
            _ => quotable.push(character),
        }
    }
    quotable
}

fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

/// From dark blue through green to red.
fn heat(share: f64) -> String {
    let [hue, saturation, lightness] =
        std::array::from_fn(|axis| COLDEST[axis] + share * (HOTTEST[axis] - COLDEST[axis]));
    let reach = saturation * lightness.min(1.0 - lightness);
    let [red, green, blue] = [0.0, 8.0, 4.0].map(|phase: f64| {
        let turn = (phase + hue / 30.0) % 12.0;
        let level = lightness - reach * (turn - 3.0).min(9.0 - turn).clamp(-1.0, 1.0);
        (level * 255.0).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A line for the whole, then one for each node and each edge.
pub(crate) fn write_json(graph: &Graph<'_>, out: &mut Vec<u8>) {
    let whole = json!({
        "type": "graph",
        "weight": graph.options.weight.name(),
        "total": graph.whole,
        "hidden_nodes": graph.hidden_nodes,
        "hidden_edges": graph.hidden_edges,
    });
    write_line(&whole, out);
    for (index, node) in graph.nodes.iter().enumerate() {
        let (kind, address) = match node.subject {
            Subject::Engine(_) => ("engine", None),
            Subject::Batch { address, .. } => ("batch", Some(Hex(address))),
            Subject::Batches { .. } => ("batches", None),
            Subject::Command(_) => ("command", None),
            Subject::Commands { .. } => ("commands", None),
        };
        let line = json!({
            "type": "node",
            "id": index,
            "kind": kind,
            "name": name(node),
            "address": address,
            "total": node.total.weight,
            "self": node.own,
            "calls": node.total.calls,
            "chained": node.chains,
        });
        write_line(&line, out);
    }
    for edge in &graph.edges {
        let line = json!({
            "type": "edge",
            "from": edge.from,
            "to": edge.to,
            "total": edge.tally.weight,
            "calls": edge.tally.calls,
        });
        write_line(&line, out);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heat_has_gprof2dots_colours() {
        assert_eq!(
            [0.0, 0.0245, 0.25, 0.5, 0.75, 1.0].map(heat),
            [
                "#0d0d73", "#0d1776", "#0c9393", "#0ab60a", "#dada06", "#ff0000"
            ]
        );
    }

    #[test]
    fn a_name_cannot_leave_its_label() {
        assert_eq!(quotable(r#"a"]\N&lt;"#), r#"a\"]\\N&amp;lt;"#);
        assert_eq!(
            quotable(&"é".repeat(20_000)),
            format!("…{}", "é".repeat(MAX_NAME_CHARACTERS))
        );
    }
}
