//! The tree of frames, passes, draws and commands: which of them show, and which is selected.

use rustc_hash::FxHashSet;

use super::frames::{Frames, Node};
use super::index::Direction;
use super::tree::MARGIN;

#[derive(Default)]
pub(super) struct Outline {
    unfolded: FxHashSet<Node>,
    /// The nodes that show, in order.
    nodes: Vec<Node>,
    /// Places in `nodes`: the selection, and the first line of the screen.
    pub cursor: usize,
    top: usize,
}

impl Outline {
    /// Frames show their passes, and passes are folded.
    pub fn new(frames: &Frames) -> Self {
        let mut outline = Self {
            unfolded: frames.roots().filter(|node| *node != Node::Rest).collect(),
            ..Self::default()
        };
        outline.list(frames);
        outline
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn selected(&self) -> Node {
        self.nodes.get(self.cursor).copied().unwrap_or(Node::Row(0))
    }

    pub fn is_folded(&self, node: Node) -> bool {
        !matches!(node, Node::Row(_)) && !self.unfolded.contains(&node)
    }

    /// Folds or unfolds the selected node.
    pub fn set_folded(&mut self, frames: &Frames, is_folded: bool) {
        if is_folded {
            self.unfolded.remove(&self.selected());
        } else {
            self.unfolded.insert(self.selected());
        }
        self.list(frames);
    }

    /// Folds everything or, if all is folded, goes back to frames and their passes.
    pub fn toggle_all(&mut self, frames: &Frames) {
        let selected = self.selected();
        let root = frames.ancestors(selected).last().unwrap_or(selected);
        if self.unfolded.is_empty() {
            *self = Self::new(frames);
        } else {
            self.unfolded.clear();
            self.list(frames);
        }
        self.cursor = self.place(root);
    }

    /// Selects `node`, and opens the folds that hide it. Work is selected as a step, and not as that step's last command.
    pub fn reveal(&mut self, frames: &Frames, node: Node, height: usize) {
        let node = match node {
            Node::Row(row) => frames.step_at(row).map_or(node, Node::Step),
            _ => node,
        };
        let before = self.unfolded.len();
        self.unfolded.extend(frames.ancestors(node));
        if self.unfolded.len() > before {
            self.list(frames);
        }
        self.cursor = self.place(node);
        if !(self.top..self.top + height).contains(&self.cursor) {
            self.top = self.cursor.saturating_sub(height / 2);
        }
    }

    pub fn step(&mut self, direction: Direction, count: usize) {
        self.cursor = direction
            .apply(self.cursor, count)
            .min(self.len().saturating_sub(1));
    }

    /// Moves the nodes under the selection.
    pub fn scroll(&mut self, direction: Direction, count: usize) {
        self.top = direction.apply(self.top, count);
        self.step(direction, count);
    }

    /// Goes to the nearest frame or pass that shows. False if there is none that way.
    pub fn step_to_pass(&mut self, direction: Direction) -> bool {
        let is_wanted =
            |place: &usize| matches!(self.nodes[*place], Node::Frame(_) | Node::Pass(_));
        let found = match direction {
            Direction::Forward => (self.cursor + 1..self.len()).find(is_wanted),
            Direction::Backward => (0..self.cursor).rfind(is_wanted),
        };
        self.cursor = found.unwrap_or(self.cursor);
        found.is_some()
    }

    /// The nodes on a screen of `height` lines, and the line of the selected one.
    pub fn window(&mut self, height: usize) -> (Vec<Node>, usize) {
        let others = height.saturating_sub(1);
        let margin = MARGIN.min(others / 2);
        let highest = self.cursor.saturating_sub(margin);
        let lowest = (self.cursor + margin).saturating_sub(others);
        self.top = self
            .top
            .clamp(lowest, highest)
            .min(self.len().saturating_sub(height.max(1)));
        let nodes = self.nodes.iter().skip(self.top).take(height);
        (nodes.copied().collect(), self.cursor - self.top)
    }

    /// Selects the node on a line of the screen, if there is one.
    pub fn select_line(&mut self, line: usize) {
        if self.top + line < self.len() {
            self.cursor = self.top + line;
        }
    }

    fn place(&self, node: Node) -> usize {
        self.nodes.iter().position(|own| *own == node).unwrap_or(0)
    }

    fn list(&mut self, frames: &Frames) {
        self.nodes.clear();
        frames.roots().for_each(|root| self.add(frames, root));
    }

    fn add(&mut self, frames: &Frames, node: Node) {
        self.nodes.push(node);
        if self.unfolded.contains(&node) {
            for child in frames.children(node) {
                self.add(frames, child);
            }
        }
    }
}
