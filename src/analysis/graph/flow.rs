//! Passes and the resources between them, as a graph with no cycles: each write makes a new node for its resource.

use rustc_hash::FxHashMap;

use crate::analysis::passes::Passes;

/// A pass with more inputs from outside the graph than this gets one node for them all.
const MAX_SINGLE_INPUTS: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Flow {
    pub nodes: Vec<FlowNode>,
    pub edges: Vec<FlowEdge>,
}

/// Numbers are indices of passes and resources.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum FlowNode {
    Pass(usize),
    /// As one pass leaves it.
    Written(usize),
    /// What no earlier pass of the graph writes.
    Inputs(Vec<usize>),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct FlowEdge {
    pub from: usize,
    pub to: usize,
    pub kind: FlowKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FlowKind {
    Writes,
    Reads,
    /// The pass writes over what is there, and may keep a part of it.
    Continues,
}

impl Flow {
    /// `numbers` are indices of passes, in order.
    pub fn of(passes: &Passes, numbers: impl Iterator<Item = usize>) -> Self {
        let mut flow = Self::default();
        // For each resource, the node that stands for its contents so far.
        let mut latest = FxHashMap::default();
        for number in numbers {
            let pass = &passes.list[number];
            if pass.writes.is_empty() && pass.purpose.is_some() {
                continue;
            }
            let node = flow.add(FlowNode::Pass(number));
            // Vertices, indices and uniforms that no work makes would only hide how passes depend on each other.
            let is_shown = |input: &usize| {
                let resource = &passes.resources.list[*input];
                resource.image.is_some()
                    || resource.is_drawn
                    || pass.is_compute
                    || pass.purpose.is_some()
            };
            let (known, outside): (Vec<_>, Vec<_>) = passes
                .inputs(pass)
                .filter(is_shown)
                .partition(|input| latest.contains_key(input));
            known
                .iter()
                .for_each(|input| flow.link(latest[input], node, FlowKind::Reads));
            let is_few = outside.len() <= MAX_SINGLE_INPUTS;
            for inputs in outside.chunks(if is_few { 1 } else { outside.len() }) {
                let source = flow.add(FlowNode::Inputs(inputs.to_vec()));
                flow.link(source, node, FlowKind::Reads);
                latest.extend(is_few.then_some((inputs[0], source)));
            }
            for &resource in &pass.writes {
                let written = flow.add(FlowNode::Written(resource));
                flow.link(node, written, FlowKind::Writes);
                latest
                    .insert(resource, written)
                    .inspect(|earlier| flow.link(*earlier, node, FlowKind::Continues));
            }
        }
        flow
    }

    fn add(&mut self, node: FlowNode) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn link(&mut self, from: usize, to: usize, kind: FlowKind) {
        self.edges.push(FlowEdge { from, to, kind });
    }
}
