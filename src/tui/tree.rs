//! Which rows show, which is selected, and where on the screen it stands.

use std::collections::HashSet;
use std::iter::successors;

use super::index::{Direction, Index, Kind, Shape};

/// Rows kept in sight beyond the selection.
pub(super) const MARGIN: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filter {
    Everything,
    /// With submissions and problems.
    Draws,
    /// What `--only`, `--where` and `--engine` admit, or the same filters typed at the prompt.
    Selection,
}

impl Filter {
    pub fn passes(self, shape: Shape) -> bool {
        match self {
            Self::Everything => true,
            Self::Draws => matches!(shape.kind, Kind::Submission | Kind::Draw | Kind::Problem),
            Self::Selection => shape.is_admitted,
        }
    }
}

pub(super) struct Tree {
    pub selected: usize,
    /// The selection's line on the screen.
    pub line: usize,
    pub filter: Filter,
    /// Submissions are folded unless they are exceptions.
    folds_submissions: bool,
    exceptions: HashSet<usize>,
}

impl Tree {
    pub fn new(filter: Filter) -> Self {
        Self {
            selected: 0,
            line: 0,
            filter,
            folds_submissions: false,
            exceptions: HashSet::new(),
        }
    }

    pub fn is_folded(&self, index: &Index, row: usize) -> bool {
        index.shape(row).is_some_and(|shape| {
            let by_default = self.folds_submissions && shape.kind == Kind::Submission;
            shape.folds()
                && self.filter.passes(shape)
                && by_default != self.exceptions.contains(&row)
        })
    }

    pub fn set_folded(&mut self, index: &Index, row: usize, is_folded: bool) {
        if self.is_folded(index, row) != is_folded && !self.exceptions.remove(&row) {
            self.exceptions.insert(row);
        }
    }

    /// Folds every submission, or unfolds everything.
    pub fn toggle_all(&mut self, index: &Index) {
        self.folds_submissions = !self.folds_submissions;
        self.exceptions.clear();
        self.settle(index);
    }

    /// Selects `row`, opening the folds and lifting the filter that hide it.
    pub fn reveal(&mut self, index: &Index, row: usize, height: usize) {
        if index
            .shape(row)
            .is_some_and(|shape| !self.filter.passes(shape))
        {
            self.filter = Filter::Everything;
        }
        for parent in index.ancestors(row) {
            self.set_folded(index, parent, false);
        }
        let on_screen = self.window(index, height).binary_search(&row);
        (self.selected, self.line) = (row, on_screen.unwrap_or(height / 2));
    }

    /// Moves the selection to the nearest row that shows.
    pub fn settle(&mut self, index: &Index) {
        let passes = |shape| self.filter.passes(shape);
        let near = index
            .find(self.selected..usize::MAX, Direction::Forward, passes)
            .or_else(|| index.neighbour(self.selected, Direction::Backward, passes));
        if let Some(row) = near {
            self.selected = self.shown_for(index, row);
        }
    }

    /// Moves the selection by `count` rows while the screen stands still.
    pub fn step(&mut self, index: &Index, direction: Direction, count: usize) {
        self.scroll(index, direction, count);
        self.line = direction.apply(self.line, count);
    }

    /// Moves the rows under the selection.
    pub fn scroll(&mut self, index: &Index, direction: Direction, count: usize) {
        let reached = self.beyond(index, direction).take(count).last();
        self.selected = reached.unwrap_or(self.selected);
    }

    /// The rows on a screen of `height` lines.
    pub fn window(&mut self, index: &Index, height: usize) -> Vec<usize> {
        let Some(others) = height.checked_sub(1).filter(|_| index.rows() > 0) else {
            return Vec::new();
        };
        let margin = MARGIN.min(others / 2);
        let below: Vec<usize> = self
            .beyond(index, Direction::Forward)
            .take(others)
            .collect();
        let line = self.line.clamp(margin, others - margin);
        let mut rows: Vec<usize> = self
            .beyond(index, Direction::Backward)
            .take(line.max(others - below.len()))
            .collect();
        self.line = rows.len();
        rows.reverse();
        rows.push(self.selected);
        rows.extend(below);
        rows.truncate(height);
        rows
    }

    /// The rows that show past the selection, the nearest first.
    fn beyond(&self, index: &Index, direction: Direction) -> impl Iterator<Item = usize> {
        let passes = |shape| self.filter.passes(shape);
        let next = move |&row: &usize| match direction {
            Direction::Forward if self.is_folded(index, row) => {
                index.find(index.children(row).end..usize::MAX, direction, passes)
            }
            Direction::Forward => index.neighbour(row, direction, passes),
            Direction::Backward => {
                Some(self.shown_for(index, index.neighbour(row, direction, passes)?))
            }
        };
        successors(next(&self.selected), next)
    }

    /// The outermost fold that hides `row`, or else the row itself.
    fn shown_for(&self, index: &Index, row: usize) -> usize {
        if !self.folds_submissions && self.exceptions.is_empty() {
            return row;
        }
        let folds = index
            .ancestors(row)
            .filter(|parent| self.is_folded(index, *parent));
        folds.last().unwrap_or(row)
    }
}
