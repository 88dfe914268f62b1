//! The stretches of memory that work may have written, found by address.

use std::collections::BTreeMap;
use std::ops::Range;

use super::write::{Region, Time, Write};

/// Each distinct region once, with all who wrote it. A frame's draws mostly write the same few.
#[derive(Default)]
pub(super) struct Regions {
    /// Regions of about one length stand together, so that a search need look only that far back.
    writes: BTreeMap<(u32, Region), Vec<Write>>,
    /// A bit for each size class in use.
    classes: u64,
}

impl Regions {
    /// Returns whether the region is new.
    pub fn add(&mut self, region: Region, write: Write) -> bool {
        let class = (region.end - region.start).ilog2();
        self.classes |= 1 << class;
        let writes = self.writes.entry((class, region)).or_default();
        writes.push(write);
        writes.len() == 1
    }

    pub fn overlapping(&self, range: Range<u64>) -> impl Iterator<Item = (&Region, &[Write])> {
        let classes = (0..u64::BITS - self.classes.leading_zeros())
            .filter(|class| self.classes & 1 << class != 0);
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
