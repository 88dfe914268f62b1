//! The hashes of a draw's parts, added up by group so that only the groups that change are hashed again.

use std::num::Wrapping;

use rustc_hash::FxHashSet;

use super::view::View;
use crate::hw::Hardware;
use crate::model::state::{Content, Group};

/// The hashes of some parts, added up.
#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    pub hash: Wrapping<u64>,
    pub shaders: Wrapping<u64>,
    /// How many of the parts cannot be told, and how many the capture lacks.
    pub unknown: u32,
    pub missing: u32,
}

impl Sum {
    pub fn of(hash: u64) -> Self {
        Self {
            hash: Wrapping(hash),
            ..Self::default()
        }
    }

    pub fn add(&mut self, other: Self) {
        self.hash += other.hash;
        self.shaders += other.shaders;
        self.unknown += other.unknown;
        self.missing += other.missing;
    }

    fn remove(&mut self, other: Self) {
        self.hash -= other.hash;
        self.shaders -= other.shaders;
        self.unknown -= other.unknown;
        self.missing -= other.missing;
    }
}

/// Those of the latest draw.
pub(super) struct Sums {
    pub total: Sum,
    /// Each group's sum, and the hashes of the parts that a view had of it.
    groups: Vec<(Sum, Vec<u64>)>,
    /// All those hashes.
    present: FxHashSet<u64>,
}

impl Sums {
    pub fn new(hardware: &Hardware) -> Self {
        Self {
            total: Sum::default(),
            groups: vec![Default::default(); Group::count(hardware)],
            present: FxHashSet::default(),
        }
    }

    /// Moves on to the draw of `view`. Returns the sum of the hashes in it that the draw before did not have.
    pub fn advance(&mut self, view: &View<'_>) -> Wrapping<u64> {
        let hashes = view.counted().map(|(_, item)| item.hash);
        let news = hashes
            .filter(|hash| !self.present.contains(hash))
            .map(Wrapping)
            .sum();
        match &view.snapshot.renewed {
            Some(renewed) => renewed.iter().for_each(|group| self.clear(*group)),
            None => self.clear_all(),
        }
        for (part, item) in view.counted() {
            let is_shader = matches!(part.content, Content::Shader(_));
            let is_unknown = matches!(
                part.content,
                Content::Unknown(_) | Content::Register { value: Err(_), .. }
            );
            let sum = Sum {
                shaders: Wrapping(if is_shader { item.hash } else { 0 }),
                unknown: is_unknown.into(),
                missing: item.is_missing.into(),
                ..Sum::of(item.hash)
            };
            self.add(part.group, sum);
            self.groups[part.group.index()].1.push(item.hash);
            self.present.insert(item.hash);
        }
        news
    }

    pub fn add(&mut self, group: Group, sum: Sum) {
        self.total.add(sum);
        self.groups[group.index()].0.add(sum);
    }

    fn clear(&mut self, group: Group) {
        let (sum, hashes) = &mut self.groups[group.index()];
        self.total.remove(std::mem::take(sum));
        hashes
            .drain(..)
            .for_each(|hash| _ = self.present.remove(&hash));
    }

    fn clear_all(&mut self) {
        self.total = Sum::default();
        self.present.clear();
        for (sum, hashes) in &mut self.groups {
            *sum = Sum::default();
            hashes.clear();
        }
    }
}
