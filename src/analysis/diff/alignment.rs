//! Pairs two sequences of draws, barriers or instructions so that the pairs are as alike as they can be.
//!
//! They are alike by degrees, so this is a heaviest common subsequence, which takes quadratic time.
//! Long sequences are therefore cut at elements that plainly match, and else aligned a window at a time.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Sequences up to this long are aligned exactly.
const WINDOW: usize = 256;

/// Hashes of one element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Digest {
    /// Only elements of one kind are paired.
    pub kind: u64,
    /// Of a draw, its counts and target size.
    pub outline: u64,
    /// Of a draw, its shaders.
    pub core: u64,
    /// How it stands to the element before. A lasting difference between the sequences does not alter it.
    pub news: u64,
    /// All that is compared, the kind included.
    pub whole: u64,
}

/// A hash that may be summed with others. Fx alone is nearly linear, so two parts that swap values would cancel out.
pub(super) fn hash(value: impl Hash) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let fold = |bits: u64| {
        let product = u128::from(bits) * u128::from(ODD);
        product as u64 ^ (product >> 64) as u64
    };
    fold(fold(FxBuildHasher.hash_one(value) ^ ODD))
}

/// A position in each sequence, or in only one.
pub(super) type Step = (Option<usize>, Option<usize>);

/// What must be equal for two elements to plainly match, the strictest first.
const ANCHORS: [fn(&Digest) -> u64; 4] = [
    |digest| digest.news ^ digest.outline,
    |digest| digest.whole,
    |digest| digest.core ^ digest.outline,
    |digest| digest.outline,
];

fn likeness(a: &Digest, b: &Digest) -> u16 {
    if a.kind != b.kind {
        return 0;
    }
    let weights = [
        (a.outline == b.outline, 3),
        (a.core == b.core, 2),
        (a.news == b.news, 2),
        (a.whole == b.whole, 3),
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
        let is_same = |(a, b): &(usize, usize)| self.a[*a].whole == self.b[*b].whole;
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

    /// Elements whose key is as frequent on both sides are matched in turn. This is the longest run of
    /// such matches that do not cross.
    fn anchors(
        &self,
        a: Range<usize>,
        b: Range<usize>,
        key: fn(&Digest) -> u64,
    ) -> Vec<(usize, usize)> {
        let mut places: FxHashMap<_, (usize, Vec<usize>)> = FxHashMap::default();
        let key = |digest: &Digest| (digest.kind, key(digest));
        for in_b in b.clone().rev() {
            places.entry(key(&self.b[in_b])).or_default().1.push(in_b);
        }
        for digest in &self.a[a.clone()] {
            places
                .entry(key(digest))
                .and_modify(|(count, _)| *count += 1);
        }
        places.retain(|_, (count, in_b)| *count == in_b.len());
        let matches = a
            .clone()
            .filter_map(|in_a| Some((in_a, places.get_mut(&key(&self.a[in_a]))?.1.pop()?)));
        let chain = longest_rising(&matches.collect::<Vec<_>>());

        // A few chance matches far apart would leave more elements unpaired than they pair.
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
                // On a tie, the side with elements to spare gives one up.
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn digests(values: &[u64]) -> Vec<Digest> {
        let digest = |&value: &u64| Digest {
            kind: u64::from(value % 5 == 0),
            outline: value % 3,
            core: value % 7,
            news: value << 8,
            whole: value,
        };
        values.iter().map(digest).collect()
    }

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn every_draw_stands_once_in_order_and_kinds_never_mix(
            a in prop::collection::vec(0..400u64, 0..700),
            b in prop::collection::vec(0..400u64, 0..700),
        ) {
            let (a, b) = (digests(&a), digests(&b));
            let steps = align(&a, &b);
            prop_assert!(steps.iter().filter_map(|step| step.0).eq(0..a.len()));
            prop_assert!(steps.iter().filter_map(|step| step.1).eq(0..b.len()));
            for (in_a, in_b) in steps.iter().filter_map(|step| step.0.zip(step.1)) {
                prop_assert_eq!(a[in_a].kind, b[in_b].kind);
            }
        }

        #[test]
        fn removing_runs_leaves_the_rest_paired_exactly(
            a in prop::collection::vec(0..100_000u64, 1500..2000),
            first in 0..300usize,
            second in 800..1000usize,
            length in 1..450usize,
        ) {
            let b = [&a[..first], &a[first + length..second], &a[second + length..]].concat();
            let steps = align(&digests(&a), &digests(&b));
            let exact = steps.iter().filter_map(|step| step.0.zip(step.1)).filter(|(in_a, in_b)| a[*in_a] == b[*in_b]);
            prop_assert_eq!(exact.count(), b.len());
        }
    }
}
