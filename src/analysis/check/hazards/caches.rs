//! How far the barriers so far have brought the writes of earlier draws.

use super::writes::Write;
use crate::device::Generation;
use crate::hw::barriers::{Barrier, Cache};
use crate::hw::coherence::ReadPath;

/// Each number is that of the first draw that came too late for the step.
#[derive(Default)]
pub(super) struct Caches {
    flushed_before: [u64; Cache::COUNT],
    /// Later work also waited for these flushes.
    settled_before: [u64; Cache::COUNT],
    invalidated_before: [u64; Cache::COUNT],
    stalled_before: u64,
    is_filled: [bool; Cache::COUNT],
}

/// The steps that are missing between a write and a read.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Lacking {
    pub flush: Option<Cache>,
    pub stall: bool,
    pub invalidation: Option<Cache>,
}

impl Caches {
    /// Takes in a barrier that comes before draw number `next_draw`.
    pub fn apply(&mut self, barrier: &Barrier, next_draw: u64) {
        for cache in &barrier.flushes {
            self.flushed_before[*cache as usize] = next_draw;
        }
        for cache in &barrier.invalidates {
            self.invalidated_before[*cache as usize] = next_draw;
            self.is_filled[*cache as usize] = false;
        }
        if barrier.stalls.iter().any(|stall| stall.awaits_flushes()) {
            self.stall(next_draw);
        }
    }

    pub fn stall(&mut self, next_draw: u64) {
        self.settled_before = self.flushed_before;
        self.stalled_before = next_draw;
    }

    /// Takes note that work has read through `path`.
    pub fn fill(&mut self, path: ReadPath) {
        if let Some(cache) = path.stale_cache() {
            self.is_filled[cache as usize] = true;
        }
    }

    /// `None` if a read through `reader` now sees `write`.
    pub fn lacking(
        &self,
        write: &Write,
        reader: ReadPath,
        generation: Generation,
    ) -> Option<Lacking> {
        let flushes = write.path.flushes(generation);
        let has_reached = |before: &[u64]| {
            flushes
                .iter()
                .any(|cache| write.draw < before[*cache as usize])
        };
        let is_flushed = has_reached(&self.flushed_before);
        let has_waited = if is_flushed {
            has_reached(&self.settled_before)
        } else {
            write.draw < self.stalled_before
        };
        let lacking = Lacking {
            flush: flushes.first().copied().filter(|_| !is_flushed),
            stall: !has_waited && reader.needs_stall(),
            invalidation: reader
                .stale_cache()
                .filter(|cache| self.may_be_stale(*cache, write)),
        };
        (lacking != Lacking::default()).then_some(lacking)
    }

    fn may_be_stale(&self, cache: Cache, write: &Write) -> bool {
        // Around its own work, a driver can count on a cache that nothing has filled since it was invalidated.
        let is_known_empty = write.is_drivers && !self.is_filled[cache as usize];
        write.draw >= self.invalidated_before[cache as usize] && !is_known_empty
    }
}
