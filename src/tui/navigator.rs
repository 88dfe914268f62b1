//! Moving through whichever of the two trees is on the screen: that of frames, or that of submissions.

use super::frames::{Frames, Node};
use super::index::Direction;
use super::outline::Outline;
use super::rows::Rows;
use super::tree::{Filter, Tree};

pub(super) struct Navigator {
    pub tree: Tree,
    pub outline: Outline,
    pub shows_frames: bool,
    /// The lines that the tree had when it was last drawn.
    pub height: usize,
}

impl Navigator {
    pub fn new(filter: Filter) -> Self {
        Self {
            tree: Tree::new(filter),
            outline: Outline::default(),
            shows_frames: false,
            height: 0,
        }
    }

    /// The frames, if their tree is the one on the screen.
    pub fn frames<'r>(&self, rows: &'r Rows<'_>) -> Option<&'r Frames> {
        rows.frames.as_ref().filter(|_| self.shows_frames)
    }

    pub fn selected(&self) -> Node {
        if self.shows_frames {
            self.outline.selected()
        } else {
            Node::Row(self.tree.selected)
        }
    }

    /// The row that stands for the selection.
    pub fn row(&self, rows: &Rows<'_>) -> usize {
        let frames = self.frames(rows);
        frames.map_or(self.tree.selected, |frames| frames.row_of(self.selected()))
    }

    /// The first row that lies past the selection or, with `includes_it`, within it. A frame or pass stands before all its rows.
    pub fn next_row(&self, rows: &Rows<'_>, includes_it: bool) -> usize {
        match (self.frames(rows), self.selected()) {
            (Some(frames), node @ (Node::Frame(_) | Node::Pass(_) | Node::Rest)) => {
                frames.rows_of(node).start
            }
            _ => self.row(rows) + usize::from(!includes_it),
        }
    }

    /// Changes trees, and keeps the place.
    pub fn switch(&mut self, rows: &Rows<'_>, shows_frames: bool) {
        if shows_frames != self.shows_frames {
            let row = self.row(rows);
            (self.shows_frames, self.tree.filter) = (shows_frames, Filter::Everything);
            self.reveal(rows, Node::Row(row));
        }
    }

    /// Selects `node`, and opens the folds and lifts the filter that hide it. Frames and passes are in their own tree only.
    pub fn reveal(&mut self, rows: &Rows<'_>, node: Node) {
        if !matches!(node, Node::Row(_)) {
            (self.shows_frames, self.tree.filter) = (true, Filter::Everything);
        }
        match (self.frames(rows), node) {
            (Some(frames), _) => self.outline.reveal(frames, node, self.height),
            (None, Node::Row(row)) => self.tree.reveal(&rows.index, row, self.height),
            (None, _) => {}
        }
    }

    pub fn step(&mut self, rows: &Rows<'_>, direction: Direction) {
        if self.shows_frames {
            self.outline.step(direction, 1);
        } else {
            self.tree.step(&rows.index, direction, 1);
        }
        self.window(rows);
    }

    pub fn scroll(&mut self, rows: &Rows<'_>, direction: Direction, lines: usize) {
        if self.shows_frames {
            self.outline.scroll(direction, lines);
        } else {
            self.tree.scroll(&rows.index, direction, lines);
        }
    }

    /// The nodes on the screen, and the line of the selected one.
    pub fn window(&mut self, rows: &Rows<'_>) -> (Vec<Node>, usize) {
        if self.shows_frames {
            return self.outline.window(self.height);
        }
        let shown = self.tree.window(&rows.index, self.height);
        (shown.into_iter().map(Node::Row).collect(), self.tree.line)
    }

    pub fn select_line(&mut self, rows: &Rows<'_>, line: usize) {
        if self.shows_frames {
            self.outline.select_line(line);
        } else if let Some(&row) = self.tree.window(&rows.index, self.height).get(line) {
            (self.tree.selected, self.tree.line) = (row, line);
        }
    }

    /// Whether `node` is folded; `None` if nothing lies below it.
    pub fn folding(&self, rows: &Rows<'_>, node: Node) -> Option<bool> {
        match node {
            Node::Row(_) if self.shows_frames => None,
            Node::Row(row) => {
                let folds = rows.index.shape(row)?.folds();
                folds.then(|| self.tree.is_folded(&rows.index, row))
            }
            _ => Some(self.outline.is_folded(node)),
        }
    }

    /// Folds or unfolds the selection.
    pub fn set_folded(&mut self, rows: &Rows<'_>, is_folded: bool) {
        match self.frames(rows) {
            Some(frames) => self.outline.set_folded(frames, is_folded),
            None => self
                .tree
                .set_folded(&rows.index, self.tree.selected, is_folded),
        }
    }

    pub fn toggle_all(&mut self, rows: &Rows<'_>) {
        match self.frames(rows) {
            Some(frames) => self.outline.toggle_all(frames),
            None => self.tree.toggle_all(&rows.index),
        }
    }

    /// The nearest node above the selection that shows.
    pub fn parent(&self, rows: &Rows<'_>) -> Option<Node> {
        if let Some(frames) = self.frames(rows) {
            return frames.parent(self.selected());
        }
        let (index, filter) = (&rows.index, self.tree.filter);
        let shows = |row: &usize| index.shape(*row).is_some_and(|shape| filter.passes(shape));
        index
            .ancestors(self.tree.selected)
            .find(shows)
            .map(Node::Row)
    }

    /// The selection's place, and the number of places.
    pub fn position(&self, rows: &Rows<'_>) -> (usize, usize) {
        if self.shows_frames {
            (self.outline.cursor, self.outline.len())
        } else {
            (self.tree.selected, rows.index.rows())
        }
    }
}
