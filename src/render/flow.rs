//! Passes and the resources between them, as DOT and as JSON Lines.

use std::io::{self, Write};

use serde_json::json;

use super::graph::quotable;
use super::json::{Hex, write_line};
use super::passes::{draws_cell, name, tally};
use super::resources::{line, size_and_format};
use crate::analysis::graph::{Flow, FlowKind, FlowNode};
use crate::analysis::passes::Passes;

const APPLICATION: &str = "shape=box, style=filled, fillcolor=\"#0d0d73\", fontcolor=white";
const DRIVER: &str = "shape=box, style=filled, fillcolor=\"#d9d9d9\"";
const RESOURCE: &str = "shape=box, style=rounded";
const INPUT: &str = "shape=box, style=rounded, color=\"#808080\", fontcolor=\"#606060\"";

fn label(node: &FlowNode, passes: &Passes) -> Vec<String> {
    let resources = &passes.resources.list;
    match node {
        FlowNode::Pass(number) => {
            let pass = &passes.list[*number];
            let draws = draws_cell(pass, passes);
            let noun = match passes
                .steps(pass)
                .filter(|step| step.kind.is_some())
                .count()
            {
                0 => "",
                1 => "draw ",
                _ => "draws ",
            };
            vec![
                format!("pass {number}: {}", name(pass)),
                format!("{noun}{draws}"),
            ]
        }
        FlowNode::Inputs(inputs) if inputs.len() > 1 => {
            tally(inputs.iter().map(|input| &resources[*input]))
        }
        FlowNode::Written(_) | FlowNode::Inputs(_) => {
            let resource = &resources[held(node)[0]];
            let what = resource
                .image
                .as_ref()
                .map_or_else(|| line(resource), size_and_format);
            vec![what, format!("{:#x}", resource.address)]
        }
    }
}

/// The indices of the resources that a node stands for.
fn held(node: &FlowNode) -> &[usize] {
    match node {
        FlowNode::Pass(_) => &[],
        FlowNode::Written(resource) => std::slice::from_ref(resource),
        FlowNode::Inputs(inputs) => inputs,
    }
}

pub(crate) fn write_dot(
    flow: &Flow,
    passes: &Passes,
    title: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    let font = "fontname=Arial, fontsize=10";
    let legend = "Dark: the application's passes. Grey: the driver's. Dashed: a pass draws over what is there.";
    writeln!(out, "digraph {{")?;
    writeln!(
        out,
        "\tgraph [{font}, ranksep=0.25, nodesep=0.2, labelloc=t, labeljust=l, label=\"{}\\l{legend}\\l\"];",
        quotable(title)
    )?;
    writeln!(out, "\tnode [{font}, width=0, height=0];")?;
    writeln!(out, "\tedge [arrowsize=0.6];")?;
    for (index, node) in flow.nodes.iter().enumerate() {
        let style = match node {
            FlowNode::Pass(number) if passes.list[*number].purpose.is_none() => APPLICATION,
            FlowNode::Pass(_) => DRIVER,
            FlowNode::Written(_) => RESOURCE,
            FlowNode::Inputs(_) => INPUT,
        };
        writeln!(
            out,
            "\tn{index} [label=\"{}\", {style}];",
            label(node, passes).join("\\n")
        )?;
    }
    for edge in &flow.edges {
        let style = if edge.kind == FlowKind::Continues {
            " [style=dashed]"
        } else {
            ""
        };
        writeln!(out, "\tn{} -> n{}{style};", edge.from, edge.to)?;
    }
    writeln!(out, "}}")
}

/// A line for each node, then one for each edge.
pub(crate) fn write_json(flow: &Flow, passes: &Passes, out: &mut Vec<u8>) {
    for (index, node) in flow.nodes.iter().enumerate() {
        let (kind, pass) = match node {
            FlowNode::Pass(number) => ("pass", Some(number)),
            FlowNode::Written(_) => ("resource", None),
            FlowNode::Inputs(_) => ("inputs", None),
        };
        let addresses = held(node)
            .iter()
            .map(|resource| Hex(passes.resources.list[*resource].address));
        let line = json!({
            "type": "node",
            "id": index,
            "kind": kind,
            "name": label(node, passes).join(", "),
            "pass": pass,
            "addresses": Vec::from_iter(addresses),
        });
        write_line(&line, out);
    }
    for edge in &flow.edges {
        let kind = match edge.kind {
            FlowKind::Writes => "writes",
            FlowKind::Reads => "reads",
            FlowKind::Continues => "continues",
        };
        write_line(
            &json!({"type": "edge", "from": edge.from, "to": edge.to, "kind": kind}),
            out,
        );
    }
}
