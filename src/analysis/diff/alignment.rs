//! Pairs two sequences of draws so that the pairs are as alike as they can be.
//!
//! Draws are alike by degrees, so this is a heaviest common subsequence, which takes quadratic time.
//! Long sequences are therefore cut at draws that plainly match, and else aligned a window at a time.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::hw::DrawKind;

/// Sequences up to this long are aligned exactly.
const WINDOW: usize = 256;

/// Hashes of one draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Digest {
    pub kind: DrawKind,
    /// Its counts and target size.
    pub shape: u64,
    pub shaders: u64,
    /// What is new since the draw before. A lasting difference between captures does not alter it.
    pub news: u64,
    /// All that is compared.
    pub state: u64,
}

/// A position in each sequence, or in only one.
pub(super) type Step = (Option<usize>, Option<usize>);

/// What must be equal for two draws to plainly match, the strictest first.
const ANCHORS: [fn(&Digest) -> u64; 4] = [
    |draw| draw.news ^ draw.shape,
    |draw| draw.state,
    |draw| draw.shaders ^ draw.shape,
    |draw| draw.shape,
];

fn likeness(a: &Digest, b: &Digest) -> u16 {
    if a.kind != b.kind {
        return 0;
    }
    let weights = [
        (a.shape == b.shape, 3),
        (a.shaders == b.shaders, 2),
        (a.news == b.news, 2),
        (a.state == b.state, 3),
    ];
    weights.into_iter().fold(1, |sum, (is_same, weight)| {
        sum + u16::from(is_same) * weight
    })
}

pub(super) fn align(a: &[Digest], b: &[Digest]) -> Vec<Step> {
    let mut aligner = Aligner {
        a,
        b,
        steps: Vec::with_capacity(a.len().max(b.len())),
        scores: Vec::new(),
    };
    aligner.align(0..a.len(), 0..b.len(), &ANCHORS);
    aligner.steps
}

struct Aligner<'a> {
    a: &'a [Digest],
    b: &'a [Digest],
    steps: Vec<Step>,
    scores: Vec<u16>,
}

impl Aligner<'_> {
    fn align(&mut self, mut a: Range<usize>, mut b: Range<usize>, keys: &[fn(&Digest) -> u64]) {
        let is_same = |(a, b): &(usize, usize)| self.a[*a].state == self.b[*b].state;
        let head = a.clone().zip(b.clone()).take_while(is_same).count();
        let ends = a.clone().skip(head).rev().zip(b.clone().skip(head).rev());
        let tail = ends.take_while(is_same).count();
        self.pair(a.start, b.start, head);
        (a, b) = (a.start + head..a.end - tail, b.start + head..b.end - tail);
        let (end_a, end_b) = (a.end, b.end);
        match keys.split_first() {
            Some((key, weaker)) if a.len().max(b.len()) > WINDOW => {
                for (in_a, in_b) in self.anchors(a.clone(), b.clone(), *key) {
                    self.align(a.start..in_a, b.start..in_b, weaker);
                    self.pair(in_a, in_b, 1);
                    (a.start, b.start) = (in_a + 1, in_b + 1);
                }
                self.align(a, b, weaker);
            }
            _ => self.align_by_windows(a, b),
        }
        self.pair(end_a, end_b, tail);
    }

    fn pair(&mut self, a: usize, b: usize, count: usize) {
        self.steps
            .extend((0..count).map(|offset| (Some(a + offset), Some(b + offset))));
    }

    /// Draws whose key is as frequent on both sides are matched in turn. This is the longest run of
    /// such matches that do not cross.
    fn anchors(
        &self,
        a: Range<usize>,
        b: Range<usize>,
        key: fn(&Digest) -> u64,
    ) -> Vec<(usize, usize)> {
        let mut places: FxHashMap<_, (usize, Vec<usize>)> = FxHashMap::default();
        let key = |draw: &Digest| (draw.kind, key(draw));
        for in_b in b.clone().rev() {
            places.entry(key(&self.b[in_b])).or_default().1.push(in_b);
        }
        for draw in &self.a[a.clone()] {
            places.entry(key(draw)).and_modify(|(count, _)| *count += 1);
        }
        places.retain(|_, (count, in_b)| *count == in_b.len());
        let matches = a
            .clone()
            .filter_map(|in_a| Some((in_a, places.get_mut(&key(&self.a[in_a]))?.1.pop()?)));
        let chain = longest_rising(&matches.collect::<Vec<_>>());

        // A few chance matches far apart would leave more draws unpaired than they pair.
        let (mut from, mut unpaired) = ((a.start, b.start), 0);
        for &to in chain.iter().chain([&(a.end, b.end)]) {
            unpaired += (to.0 - from.0).abs_diff(to.1 - from.1);
            from = to;
        }
        if unpaired - a.len().abs_diff(b.len()) > 2 * chain.len() {
            Vec::new()
        } else {
            chain
        }
    }

    /// Only the first half of each window's result is kept, since the rest depends on what follows it.
    fn align_by_windows(&mut self, mut a: Range<usize>, mut b: Range<usize>) {
        while !a.is_empty() && !b.is_empty() {
            let (rows, columns) = (a.len().min(WINDOW), b.len().min(WINDOW));
            let (in_a, in_b) = (&self.a[a.start..][..rows], &self.b[b.start..][..columns]);
            let at = |row: usize, column: usize| row * (columns + 1) + column;
            let scores = &mut self.scores;
            scores.clear();
            scores.resize((rows + 1) * (columns + 1), 0);
            for row in (0..rows).rev() {
                for column in (0..columns).rev() {
                    let paired =
                        scores[at(row + 1, column + 1)] + likeness(&in_a[row], &in_b[column]);
                    scores[at(row, column)] = paired
                        .max(scores[at(row + 1, column)])
                        .max(scores[at(row, column + 1)]);
                }
            }
            let kept =
                |length: usize, whole: usize| if length == whole { length } else { length / 2 };
            let (mut row, mut column) = (0, 0);
            while row < kept(rows, a.len()) && column < kept(columns, b.len()) {
                let (best, likeness) =
                    (scores[at(row, column)], likeness(&in_a[row], &in_b[column]));
                let may_skip_a = best == scores[at(row + 1, column)];
                // On a tie, the side with draws to spare gives one up.
                let prefers_b =
                    best == scores[at(row, column + 1)] && b.len() - column > a.len() - row;
                let (takes_a, takes_b) =
                    match likeness > 0 && best == scores[at(row + 1, column + 1)] + likeness {
                        true => (true, true),
                        false => (may_skip_a && !prefers_b, !may_skip_a || prefers_b),
                    };
                self.steps.push((
                    takes_a.then_some(a.start + row),
                    takes_b.then_some(b.start + column),
                ));
                (row, column) = (row + usize::from(takes_a), column + usize::from(takes_b));
            }
            (a.start, b.start) = (a.start + row, b.start + column);
        }
        self.steps.extend(a.map(|in_a| (Some(in_a), None)));
        self.steps.extend(b.map(|in_b| (None, Some(in_b))));
    }
}

/// The longest subsequence whose second numbers rise, by patience sorting.
fn longest_rising(matches: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let (mut ends, mut earlier) = (Vec::<usize>::new(), Vec::with_capacity(matches.len()));
    for (index, (_, second)) in matches.iter().enumerate() {
        let length = ends.partition_point(|end| matches[*end].1 < *second);
        earlier.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |index| earlier[*index]);
    let mut chain: Vec<_> = backwards.map(|index| matches[index]).collect();
    chain.reverse();
    chain
}
