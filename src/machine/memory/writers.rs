//! Which work a range of memory owes its contents to, found without running any.

use std::ops::Range;

use super::overlay::Depth;
use super::reader::Memory;
use crate::capture::Space;
use crate::machine::journal::Region;
use crate::machine::value::{Unknown, Writer};

/// Enough for one writer of each level of an image.
const MOST_WRITERS: usize = 32;

impl Memory<'_> {
    /// The latest work to have written each part of `range`, the earliest first.
    pub fn writers(&mut self, range: Range<u64>) -> Vec<Writer> {
        let (mut writers, mut covered) = (Vec::new(), Vec::<Range<u64>>::new());
        let within = |region: &Region| region.start.max(range.start)..region.end.min(range.end);
        let mut before = self.now;
        while writers.len() < MOST_WRITERS && !range.is_empty() {
            let shows = |region: &Region| {
                let own = within(region);
                !covered
                    .iter()
                    .any(|later| later.start <= own.start && own.end <= later.end)
            };
            let latest = self
                .decoder
                .journal
                .entries()
                .latest_work(range.clone(), before, shows);
            let Some((write, regions)) = latest else {
                break;
            };
            if !regions
                .iter()
                .any(|region| self.is_still_written(within(region).start))
            {
                break;
            }
            writers.push(write.writer);
            covered.extend(regions.iter().map(within));
            before = write.time;
        }
        writers.reverse();
        writers
    }

    /// False once the trace has put something else at `address`.
    fn is_still_written(&mut self, address: u64) -> bool {
        let contents = self.contents_to(Depth::Footprints, Space::Ppgtt, address, 1);
        matches!(contents.source(0..1), Err(Unknown::Work(_)))
    }
}
