//! What the browser keeps of a whole capture: a byte for each row, and a checkpoint for each block of rows.
//!
//! A row is an event, and its number is its position in the walk.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::analysis::Selection;
use crate::fault::Fault;
use crate::machine::{Cursor, Decoder, Event, JumpKind, Walker};

/// Reading a row walks on from the start of its block.
const BLOCK_ROWS: usize = 4096;
/// Where the file is mostly memory, rows come slowly. The screen does not wait longer for a full block.
const BLOCK_PATIENCE: Duration = Duration::from_millis(20);

/// The place before a row.
#[derive(Clone)]
pub(super) struct Checkpoint {
    pub row: usize,
    pub cursor: Cursor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Submission,
    Comment,
    Problem,
    Command,
    /// A jump that returns, so that the batch's rows lie below it.
    Call,
    /// A clear or resolve of the depth buffer, which is work with no number.
    DepthOperation,
    Draw,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Submission => "submission",
            Self::Comment => "comment",
            Self::Problem => "problem",
            Self::Command => "command",
            Self::Call => "batch",
            Self::DepthOperation => "depth operation",
            Self::Draw => "draw",
        }
    }
}

/// By [`Kind`].
type Counts = [usize; Kind::Draw as usize + 1];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn apply(self, position: usize, distance: usize) -> usize {
        match self {
            Self::Forward => position.saturating_add(distance),
            Self::Backward => position.saturating_sub(distance),
        }
    }
}

/// All that moving through the tree needs to know of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub kind: Kind,
    /// 0 for a submission and what lies between submissions.
    pub level: u8,
    /// It passes the filters.
    pub is_admitted: bool,
}

impl Shape {
    /// `event` is the latest of `walker`.
    fn of<'d>(
        event: &Event<'d>,
        walker: &mut Walker<'d>,
        previous: Option<Self>,
        selection: &Selection,
    ) -> Self {
        let level_if = |is_inside: bool| match previous {
            Some(shape) if is_inside => shape.level + u8::from(shape.folds()),
            _ => 0,
        };
        let (kind, level, is_admitted) = match event {
            Event::Submission(submission) => {
                (Kind::Submission, 0, selection.admits_submission(submission))
            }
            Event::Comment(_) => {
                let in_listing = walker
                    .submission()
                    .is_some_and(|submission| !submission.is_executed());
                (Kind::Comment, level_if(in_listing), false)
            }
            Event::Fault(fault) => (Kind::Problem, level_if(fault.submission().is_some()), true),
            Event::Command(command) => {
                let kind = match command.jump {
                    Some(jump) if jump.kind == JumpKind::Call => Kind::Call,
                    _ if command.draw_kind.is_some() => Kind::Draw,
                    _ if walker.work(command).is_some() => Kind::DepthOperation,
                    _ => Kind::Command,
                };
                let is_admitted =
                    selection.admits_command(command) || selection.admits_draw(command, walker);
                (kind, command.depth + 1, is_admitted)
            }
        };
        Self {
            kind,
            level,
            is_admitted,
        }
    }

    pub fn is_work(self) -> bool {
        matches!(self.kind, Kind::Draw | Kind::DepthOperation)
    }

    pub fn folds(self) -> bool {
        matches!(self.kind, Kind::Submission | Kind::Call)
    }
}

/// Consecutive rows.
pub(super) struct Block {
    checkpoint: Checkpoint,
    before: Counts,
    /// The few that occur, so that a scan can pass over a block without reading its rows.
    shapes: Vec<Shape>,
    /// Positions in `shapes`.
    rows: Vec<u8>,
    first_error: Option<Fault>,
    errors: usize,
    is_last: bool,
}

impl Block {
    fn push(&mut self, shape: Shape) {
        let known = self.shapes.iter().position(|known| *known == shape);
        self.rows.push(known.unwrap_or(self.shapes.len()) as u8);
        if known.is_none() {
            self.shapes.push(shape);
        }
    }

    fn start(&self) -> usize {
        self.checkpoint.row
    }

    fn end(&self) -> usize {
        self.start() + self.rows.len()
    }

    /// Those of `rows` that lie in this block.
    fn shapes_of(&self, rows: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, Shape)> {
        (rows.start.max(self.start())..rows.end.min(self.end())).map(|row| {
            let position = self.rows[row - self.start()];
            (row, self.shapes[usize::from(position)])
        })
    }

    fn rows_of(&self, kind: Kind) -> impl Iterator<Item = usize> {
        self.shapes_of(0..usize::MAX)
            .filter_map(move |(row, shape)| (shape.kind == kind).then_some(row))
    }
}

/// Walks the whole capture, handing over blocks for as long as `deliver` returns true.
pub(super) fn build(
    decoder: &Decoder,
    selection: &Selection,
    mut deliver: impl FnMut(Block) -> bool,
) {
    let (mut walker, mut counts, mut previous) = (decoder.events(), Counts::default(), None);
    loop {
        let (started, start) = (Instant::now(), counts.iter().sum());
        let mut block = Block {
            checkpoint: Checkpoint {
                row: start,
                cursor: walker.save(),
            },
            before: counts,
            shapes: Vec::new(),
            rows: Vec::new(),
            first_error: None,
            errors: 0,
            is_last: false,
        };
        while block.rows.len() < BLOCK_ROWS {
            let Some(event) = walker.next() else {
                block.is_last = true;
                break;
            };
            let shape = Shape::of(&event, &mut walker, previous, selection);
            block.push(shape);
            counts[shape.kind as usize] += 1;
            previous = Some(shape);
            if let Event::Fault(fault) = event
                && fault.is_error()
            {
                block.errors += 1;
                block.first_error.get_or_insert(fault);
            }
            if shape.level == 0 && block.rows.len() > 1 && started.elapsed() > BLOCK_PATIENCE {
                break;
            }
        }
        let is_last = block.is_last;
        if !deliver(block) || is_last {
            return;
        }
    }
}

/// What has arrived so far.
#[derive(Default)]
pub(super) struct Index {
    blocks: Vec<Block>,
}

impl Index {
    pub fn extend(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub fn rows(&self) -> usize {
        self.blocks.last().map_or(0, Block::end)
    }

    pub fn is_complete(&self) -> bool {
        self.blocks.last().is_some_and(|block| block.is_last)
    }

    /// The first fault that is the input's, and how many there are.
    pub fn errors(&self) -> Option<(Fault, usize)> {
        let blocks = || self.blocks.iter();
        let first = blocks().find_map(|block| block.first_error.clone())?;
        Some((first, blocks().map(|block| block.errors).sum()))
    }

    pub fn shape(&self, row: usize) -> Option<Shape> {
        Some(self.block(row)?.shapes_of(row..usize::MAX).next()?.1)
    }

    /// The nearest saved place at or before `row`.
    pub fn checkpoint(&self, row: usize) -> Option<&Checkpoint> {
        Some(&self.block(row)?.checkpoint)
    }

    /// The first of `rows`, or going backward the last, that is `wanted`.
    pub fn find(
        &self,
        rows: Range<usize>,
        direction: Direction,
        wanted: impl Fn(Shape) -> bool,
    ) -> Option<usize> {
        let later = &self.blocks[self.position(rows.start)..];
        let mut found = later[..later.partition_point(|block| block.start() < rows.end)]
            .iter()
            .filter(|block| block.shapes.iter().any(|shape| wanted(*shape)))
            .flat_map(|block| block.shapes_of(rows.clone()))
            .filter_map(|(row, shape)| wanted(shape).then_some(row));
        match direction {
            Direction::Forward => found.next(),
            Direction::Backward => found.next_back(),
        }
    }

    /// The nearest row past `row` that is `wanted`.
    pub fn neighbour(
        &self,
        row: usize,
        direction: Direction,
        wanted: impl Fn(Shape) -> bool,
    ) -> Option<usize> {
        let rows = match direction {
            Direction::Forward => row + 1..usize::MAX,
            Direction::Backward => 0..row,
        };
        self.find(rows, direction, wanted)
    }

    /// How many rows of `kind` lie before `row`.
    pub fn count_before(&self, kind: Kind, row: usize) -> usize {
        self.block(row).or(self.blocks.last()).map_or(0, |block| {
            let within = block.rows_of(kind).take_while(|found| *found < row);
            block.before[kind as usize] + within.count()
        })
    }

    pub fn count_in(&self, kind: Kind, rows: &Range<usize>) -> usize {
        self.count_before(kind, rows.end) - self.count_before(kind, rows.start)
    }

    pub fn total(&self, kind: Kind) -> usize {
        self.count_before(kind, usize::MAX)
    }

    /// The row of draw or submission `number`.
    pub fn nth(&self, kind: Kind, number: usize) -> Option<usize> {
        let before = |block: &Block| block.before[kind as usize];
        let after = self.blocks.partition_point(|block| before(block) <= number);
        let block = self.blocks.get(after.checked_sub(1)?)?;
        block.rows_of(kind).nth(number - before(block))
    }

    /// The rows below `row` in the tree.
    pub fn children(&self, row: usize) -> Range<usize> {
        let Some(parent) = self.shape(row).filter(|shape| shape.folds()) else {
            return row + 1..row + 1;
        };
        let end = self.neighbour(row, Direction::Forward, |shape| shape.level <= parent.level);
        row + 1..end.unwrap_or(self.rows())
    }

    /// The calls that lead to `row`, the innermost first, and then its submission.
    pub fn ancestors(&self, row: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parent(row), |row| self.parent(*row))
    }

    fn parent(&self, row: usize) -> Option<usize> {
        let level = self.shape(row)?.level;
        if level == 0 {
            return None;
        }
        self.neighbour(row, Direction::Backward, |shape| {
            shape.level < level && shape.folds()
        })
    }

    fn position(&self, row: usize) -> usize {
        self.blocks.partition_point(|block| block.end() <= row)
    }

    fn block(&self, row: usize) -> Option<&Block> {
        self.blocks.get(self.position(row))
    }
}
