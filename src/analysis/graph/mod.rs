//! The call graph of a capture: engines, batches, the batches that they call, and kinds of command.

mod calls;
mod flow;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::AddAssign;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Selection;
use crate::device::Engine;
use crate::fault::Fault;
use crate::machine::{Command, Decoder};
use calls::{Calls, Runs};
pub(crate) use flow::{Flow, FlowKind, FlowNode};

/// What a share is a share of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weight {
    Commands,
    Bytes,
    Draws,
}

impl Weight {
    pub const ALL: [Self; 3] = [Self::Commands, Self::Bytes, Self::Draws];

    pub fn name(self) -> &'static str {
        match self {
            Self::Commands => "commands",
            Self::Bytes => "bytes",
            Self::Draws => "draws",
        }
    }

    fn of(self, command: &Command<'_>) -> u64 {
        match self {
            Self::Commands => 1,
            Self::Bytes => command.bytes.len() as u64,
            Self::Draws => command.draw_kind.is_some().into(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub weight: u64,
    pub calls: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.weight += other.weight;
        self.calls += other.calls;
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub weight: Weight,
    /// In percent. Batches and commands below it are grouped, and a group below it is left out.
    pub node_threshold: f64,
    pub edge_threshold: f64,
    /// The most batches of one engine and level that get a node each.
    pub max_batches: usize,
    /// The most kinds of command that get a node each, not counting draws.
    pub max_commands: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject<'d> {
    Engine(Engine),
    /// Level 1 is called from the ring.
    Batch {
        level: usize,
        address: u64,
    },
    /// The batches of a level that have no node of their own; `is_all` if none has.
    Batches {
        level: usize,
        count: usize,
        is_all: bool,
    },
    /// `None` stands for all that no definition matches.
    Command(Option<&'d str>),
    /// The kinds of command that have no node of their own.
    Commands {
        count: usize,
        is_all: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Node<'d> {
    pub subject: Subject<'d>,
    /// With all that it calls.
    pub total: Tally,
    /// The weight of the commands that lie in it.
    pub own: u64,
    pub chains: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// Indices of nodes.
    pub from: usize,
    pub to: usize,
    pub tally: Tally,
}

#[derive(Clone, Debug)]
pub(crate) struct Graph<'d> {
    pub options: Options,
    /// The weight of all that was selected.
    pub whole: u64,
    pub nodes: Vec<Node<'d>>,
    pub edges: Vec<Edge>,
    /// How many the thresholds left out.
    pub hidden_nodes: usize,
    pub hidden_edges: usize,
}

impl<'d> Graph<'d> {
    pub fn of(
        decoder: &'d Decoder,
        selection: &Selection,
        options: Options,
        report: &mut dyn FnMut(&Fault),
    ) -> Self {
        let Calls {
            engines,
            draw_kinds,
        } = calls::collect(decoder.events(), selection, options.weight, report);
        let mut builder = Builder {
            graph: Self {
                options,
                whole: engines.iter().map(|(_, runs)| runs.total.weight).sum(),
                nodes: Vec::new(),
                edges: Vec::new(),
                hidden_nodes: 0,
                hidden_edges: 0,
            },
            edges: BTreeMap::new(),
            commands: BTreeMap::new(),
        };
        for (engine, ring) in &engines {
            builder.add_engine(*engine, ring);
        }
        let layouts = decoder.definitions().layouts();
        let names = layouts.map(|layout| (layout.id, &*layout.name)).collect();
        builder.add_commands(&names, &draw_kinds);
        builder.pruned()
    }

    /// `weight` as a fraction of the whole.
    pub fn share(&self, weight: u64) -> f64 {
        weight as f64 / self.whole.max(1) as f64
    }

    fn reaches(&self, weight: u64, percent: f64) -> bool {
        weight as f64 * 100.0 >= percent * self.whole.max(1) as f64
    }
}

/// Commands of one kind, by the node that they lie in.
type Holders = BTreeMap<usize, Tally>;

struct Builder<'d> {
    graph: Graph<'d>,
    edges: BTreeMap<(usize, usize), Tally>,
    /// By layout id.
    commands: BTreeMap<Option<usize>, Holders>,
}

impl<'d> Builder<'d> {
    fn add_node(&mut self, subject: Subject<'d>) -> usize {
        self.graph.nodes.push(Node {
            subject,
            total: Tally::default(),
            own: 0,
            chains: 0,
        });
        self.graph.nodes.len() - 1
    }

    fn credit(&mut self, index: usize, runs: &Runs) {
        let node = &mut self.graph.nodes[index];
        node.total += runs.total;
        node.chains += runs.chains;
        for (&kind, &tally) in &runs.commands {
            node.own += tally.weight;
            *self
                .commands
                .entry(kind)
                .or_default()
                .entry(index)
                .or_default() += tally;
        }
    }

    fn add_engine(&mut self, engine: Engine, ring: &Runs) {
        let root = self.add_node(Subject::Engine(engine));
        self.credit(root, ring);
        let mut callers = vec![(root, ring)];
        for level in 1.. {
            let calls = || {
                callers.iter().flat_map(|&(caller, runs)| {
                    let callees = runs.callees.iter();
                    callees.map(move |(&address, runs)| (caller, address, runs))
                })
            };
            let mut weights = FxHashMap::default();
            for (_, address, runs) in calls() {
                *weights.entry(address).or_default() += runs.total.weight;
            }
            if weights.is_empty() {
                return;
            }
            let nodes = self.add_batches(level, weights);
            let mut callees = Vec::new();
            for (caller, address, runs) in calls() {
                let callee = nodes[&address];
                self.credit(callee, runs);
                *self.edges.entry((caller, callee)).or_default() += runs.total;
                callees.push((callee, runs));
            }
            callers = callees;
        }
    }

    /// Gives each address its node. Drivers use thousands of buffers in turn, each with a tiny
    /// share; leaving those out would leave nothing between an engine and its commands.
    fn add_batches(&mut self, level: usize, weights: FxHashMap<u64, u64>) -> FxHashMap<u64, usize> {
        let Options {
            node_threshold,
            max_batches,
            ..
        } = self.graph.options;
        let heaviest_first: BTreeSet<(Reverse<u64>, u64)> = weights
            .into_iter()
            .map(|(address, weight)| (Reverse(weight), address))
            .collect();
        let mut single = heaviest_first
            .iter()
            .take(max_batches)
            .take_while(|(Reverse(weight), _)| self.graph.reaches(*weight, node_threshold))
            .count();
        // A group of one says less than the batch itself.
        single += usize::from(heaviest_first.len() == single + 1);
        let others = Subject::Batches {
            level,
            count: heaviest_first.len() - single,
            is_all: single == 0,
        };
        let mut group = None;
        let ranked = heaviest_first.into_iter().enumerate();
        ranked
            .map(|(rank, (_, address))| {
                let node = if rank < single {
                    self.add_node(Subject::Batch { level, address })
                } else {
                    *group.get_or_insert_with(|| self.add_node(others))
                };
                (address, node)
            })
            .collect()
    }

    /// A driver's state takes some sixty kinds of command with much the same share, which no screen holds.
    fn add_commands(&mut self, names: &FxHashMap<usize, &'d str>, draw_kinds: &FxHashSet<usize>) {
        let name = |kind: Option<usize>| names.get(&kind?).copied();
        let weight = |holders: &Holders| holders.values().map(|tally| tally.weight).sum::<u64>();
        let mut kinds: Vec<_> = std::mem::take(&mut self.commands).into_iter().collect();
        kinds.sort_by_cached_key(|(kind, holders)| (Reverse(weight(holders)), name(*kind)));
        let (mut room, all, mut others) =
            (self.graph.options.max_commands, kinds.len(), Vec::new());
        for (kind, holders) in kinds {
            let is_draw = kind.is_some_and(|id| draw_kinds.contains(&id));
            let threshold = self.graph.options.node_threshold;
            if (is_draw || room > 0) && self.graph.reaches(weight(&holders), threshold) {
                room -= usize::from(!is_draw);
                self.add_leaf(Subject::Command(name(kind)), holders);
            } else {
                others.push((kind, holders));
            }
        }
        let subject = match *others {
            [] => return,
            [(kind, _)] => Subject::Command(name(kind)),
            _ => Subject::Commands {
                count: others.len(),
                is_all: others.len() == all,
            },
        };
        self.add_leaf(subject, others.into_iter().flat_map(|(_, holders)| holders));
    }

    fn add_leaf(
        &mut self,
        subject: Subject<'d>,
        holders: impl IntoIterator<Item = (usize, Tally)>,
    ) {
        let index = self.add_node(subject);
        for (holder, tally) in holders {
            let node = &mut self.graph.nodes[index];
            node.total += tally;
            node.own += tally.weight;
            *self.edges.entry((holder, index)).or_default() += tally;
        }
    }

    /// A node that stays keeps its heaviest edge from a caller, so that nothing floats.
    fn pruned(self) -> Graph<'d> {
        let Self {
            mut graph, edges, ..
        } = self;
        let mut renumbered = Vec::new();
        for node in std::mem::take(&mut graph.nodes) {
            let stays = graph.reaches(node.total.weight, graph.options.node_threshold);
            renumbered.push(stays.then_some(graph.nodes.len()));
            graph.nodes.extend(stays.then_some(node));
        }
        let between_kept = |(&(from, to), &tally): (&(usize, usize), &Tally)| {
            let (from, to) = renumbered[from].zip(renumbered[to])?;
            Some(Edge { from, to, tally })
        };
        let mut kept: Vec<Edge> = edges.iter().filter_map(between_kept).collect();
        kept.sort_by_key(|edge| (edge.to, Reverse(edge.tally.weight)));
        let mut reached = FxHashSet::default();
        kept.retain(|edge| {
            reached.insert(edge.to)
                || graph.reaches(edge.tally.weight, graph.options.edge_threshold)
        });
        graph.hidden_nodes = renumbered.len() - graph.nodes.len();
        graph.hidden_edges = edges.len() - kept.len();
        graph.edges = kept;
        graph
    }
}
