//! The stretches of memory that work may have written, found by address.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::write::{Region, Time, Write};

/// Memory is divided into zones of 16 MiB. Most hold no region, and the others few sizes of them.
const ZONE_BITS: u32 = 24;

/// Each distinct region once, with all who wrote it. A frame's draws mostly write the same few.
#[derive(Default)]
pub(super) struct Regions {
    /// Regions of about one length stand together, so that a search need look only that far back.
    writes: BTreeMap<(u32, Region), Vec<Write>>,
    /// A bit for each size class in use.
    classes: u64,
    /// The same for each zone, but only of regions that are smaller than one.
    small_classes: FxHashMap<u64, u64>,
}

impl Regions {
    /// Returns whether the region is new.
    pub fn add(&mut self, region: Region, write: Write) -> bool {
        let class = (region.end - region.start).ilog2();
        self.classes |= 1 << class;
        let writes = self.writes.entry((class, region)).or_default();
        writes.push(write);
        let is_new = writes.len() == 1;
        if is_new && class < ZONE_BITS {
            for end in [region.start, region.end - 1] {
                *self.small_classes.entry(end >> ZONE_BITS).or_default() |= 1 << class;
            }
        }
        is_new
    }

    /// A bit for each size class that may have a region in `range`.
    fn classes_in(&self, range: &Range<u64>) -> u64 {
        let zone = range.start >> ZONE_BITS;
        if range.end.saturating_sub(1) >> ZONE_BITS != zone {
            return self.classes;
        }
        let large = self.classes >> ZONE_BITS << ZONE_BITS;
        large | self.small_classes.get(&zone).copied().unwrap_or(0)
    }

    pub fn overlapping(&self, range: Range<u64>) -> impl Iterator<Item = (&Region, &[Write])> {
        let wanted = self.classes_in(&range);
        let classes = (wanted.trailing_zeros()..u64::BITS - wanted.leading_zeros())
            .filter(move |class| wanted & 1 << class != 0);
        classes.flat_map(move |class| {
            let longest = u64::MAX >> (63 - class);
            let first = Region::first_at(range.start.saturating_sub(longest));
            let near = self
                .writes
                .range((class, first)..(class, Region::first_at(range.end)));
            near.filter(move |((_, region), _)| region.end > range.start)
                .map(|((_, region), writes)| (region, writes.as_slice()))
        })
    }
}

/// The last of `items`, which are in order of time, that came before `time`.
pub(super) fn latest<T>(items: &[T], time: Time, time_of: impl Fn(&T) -> Time) -> Option<&T> {
    items[..items.partition_point(|item| time_of(item) < time)].last()
}
