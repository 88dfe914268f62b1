//! Frames, passes and work, tied to the rows that they lie in.

use std::ops::Range;

use super::index::{Direction, Index};
use crate::analysis::passes::Passes;

/// One line of either tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// By its place among the frames, which need not be its number.
    Frame(usize),
    Pass(usize),
    /// A draw or an operation on the depth buffer, by its place among the survey's steps.
    Step(usize),
    /// The commands that follow the last step.
    Rest,
    Row(usize),
}

pub(super) struct Frames {
    pub passes: Passes,
    /// For each step, its row and its pass.
    step_rows: Vec<usize>,
    step_passes: Vec<usize>,
    rows: usize,
}

impl Frames {
    /// `index` is complete.
    pub fn new(passes: Passes, index: &Index) -> Self {
        let after = |start| {
            index.find(start..usize::MAX, Direction::Forward, |shape| {
                shape.is_work()
            })
        };
        let mut step_rows = Vec::from_iter(std::iter::successors(after(0), |row| after(row + 1)));
        // The two walks meet the same work, unless the file changed between them.
        let steps = passes.resources.survey.steps.len();
        step_rows.resize(steps, index.rows().saturating_sub(1));
        let mut step_passes = vec![0; steps];
        for (number, pass) in passes.list.iter().enumerate() {
            for step in &pass.steps {
                step_passes[*step as usize] = number;
            }
        }
        Self {
            passes,
            step_rows,
            step_passes,
            rows: index.rows(),
        }
    }

    pub fn roots(&self) -> impl Iterator<Item = Node> + use<> {
        let rest = (!self.rows_of(Node::Rest).is_empty()).then_some(Node::Rest);
        (0..self.passes.frames.len()).map(Node::Frame).chain(rest)
    }

    pub fn children(&self, node: Node) -> Vec<Node> {
        match node {
            Node::Frame(frame) => {
                let passes = self.passes.frames[frame].passes.clone();
                passes.map(Node::Pass).collect()
            }
            Node::Pass(pass) => {
                let steps = self.passes.list[pass].steps.iter();
                steps.map(|step| Node::Step(*step as usize)).collect()
            }
            Node::Step(_) | Node::Rest => self.rows_of(node).map(Node::Row).collect(),
            Node::Row(_) => Vec::new(),
        }
    }

    pub fn parent(&self, node: Node) -> Option<Node> {
        match node {
            Node::Frame(_) | Node::Rest => None,
            Node::Pass(pass) => {
                let frames = &self.passes.frames;
                Some(Node::Frame(
                    frames.partition_point(|frame| frame.passes.end <= pass),
                ))
            }
            Node::Step(step) => Some(Node::Pass(self.step_passes[step])),
            Node::Row(row) => match self.step_rows.partition_point(|own| *own < row) {
                step if step < self.step_rows.len() => Some(Node::Step(step)),
                _ => Some(Node::Rest),
            },
        }
    }

    /// The nodes above `node`, the nearest first.
    pub fn ancestors(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(self.parent(node), |node| self.parent(*node))
    }

    /// From the first row below `node` to the last. A step has all that follows the step before it, and ends in itself.
    pub fn rows_of(&self, node: Node) -> Range<usize> {
        let start_of = |step: usize| step.checked_sub(1).map_or(0, |own| self.step_rows[own] + 1);
        match (node, self.steps_of(node)) {
            (Node::Row(row), _) => row..row + 1,
            (_, Some([first, last])) => start_of(first)..self.step_rows[last] + 1,
            (_, None) => start_of(self.step_rows.len())..self.rows,
        }
    }

    /// The row that stands for `node`, which is that of its first work.
    pub fn row_of(&self, node: Node) -> usize {
        match self.steps_of(node) {
            Some([first, _]) => self.step_rows[first],
            None => self.rows_of(node).start,
        }
    }

    /// The step whose command is `row`.
    pub fn step_at(&self, row: usize) -> Option<usize> {
        self.step_rows.binary_search(&row).ok()
    }

    /// The node of the frame with this number.
    pub fn frame(&self, number: u64) -> Option<Node> {
        let mut frames = self.passes.frames.iter();
        frames.position(|own| own.number == number).map(Node::Frame)
    }

    /// The first and the last step of a frame, pass or step.
    fn steps_of(&self, node: Node) -> Option<[usize; 2]> {
        let passes = match node {
            Node::Frame(frame) => self.passes.frames[frame].passes.clone(),
            Node::Pass(pass) => pass..pass + 1,
            Node::Step(step) => return Some([step; 2]),
            Node::Rest | Node::Row(_) => return None,
        };
        let passes = &self.passes.list[passes];
        let last = passes.iter().filter_map(|pass| pass.steps.last()).max()?;
        Some([*passes.first()?.steps.first()? as usize, *last as usize])
    }
}
