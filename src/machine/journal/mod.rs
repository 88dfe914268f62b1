//! All that the GPU writes in the course of a capture, each write with its time.
//!
//! The machine is deterministic, so every walker makes the same writes. The first to get there records them, and all
//! read memory as of their own time. That is why a saved cursor need not carry a copy of memory.

mod changes;
mod regions;
mod write;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard};

use crossbeam_utils::CachePadded;
use rustc_hash::FxHashSet;

pub(crate) use write::{Footprint, Region, RegionKind, Time};
pub(super) use write::{Key, Store, Write};

use super::value::Dword;
use crate::capture::{Capture, Epoch, PAGE_MASK, PAGE_SIZE, Physical, View};
use crate::eu::ByteMask;
use changes::Changes;
use regions::{Regions, latest};

#[derive(Default)]
pub(super) struct Journal {
    entries: CachePadded<RwLock<Entries>>,
    /// Everything up to this time is in `entries`.
    recorded: CachePadded<AtomicU64>,
    /// The length of [`Entries::touched`]. Every thread reads it at every draw, so it lies apart from what changes that often.
    touched: CachePadded<AtomicUsize>,
    changes: Mutex<Changes>,
}

#[derive(Default)]
pub(super) struct Entries {
    /// Each submission's first time and its view of memory.
    submissions: Vec<(Time, View)>,
    stores: BTreeMap<Key, Vec<Store>>,
    /// Where each store went, in order of time.
    log: Vec<(Time, Key)>,
    regions: Regions,
    /// By the address that a pointer leads to.
    pointers: BTreeMap<u64, Vec<PointerHolder>>,
    /// The pages that stores or pointers lead to, by address alone.
    marked_pages: FxHashSet<u64>,
    /// Each page and region when it is first written, so that readers can tell what their caches miss.
    touched: Vec<Range<u64>>,
}

/// Work that may store through some pointers.
#[derive(Clone)]
pub(super) struct PointerHolder {
    pub write: Write,
    pub pointers: Arc<[Range<u64>]>,
}

/// What the GPU writes to a page at any time.
#[derive(Clone, Copy, Default)]
pub(super) struct Traffic {
    /// Commands or the blitter write it, or it may get generated commands.
    pub has_stores: bool,
    /// That, or shaders write it.
    pub has_writes: bool,
}

impl Journal {
    pub fn entries(&self) -> RwLockReadGuard<'_, Entries> {
        self.entries.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Some walker has already been past this time.
    #[inline]
    pub fn recorded(&self) -> Time {
        Time(self.recorded.load(Ordering::Acquire))
    }

    /// It grows whenever [`Entries::traffic`] may answer differently.
    #[inline]
    pub fn version(&self) -> usize {
        self.touched.load(Ordering::Acquire)
    }

    pub fn add_submission(&self, time: Time, view: View) {
        self.record(time, |entries| entries.submissions.push((time, view)));
    }

    #[inline]
    pub fn add_store(&self, time: Time, key: Key, value: &Dword) {
        self.record(time, |entries| entries.add_store(time, key, value));
    }

    pub fn add_work(&self, write: Write, footprint: &Footprint) {
        self.record(write.time, |entries| entries.add_work(write, footprint));
    }

    #[inline]
    fn record(&self, time: Time, add: impl FnOnce(&mut Entries)) {
        if time <= self.recorded() {
            return;
        }
        let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have got here while this one waited.
        if time > self.recorded() {
            add(&mut entries);
            if entries.touched.len() != self.version() {
                self.touched.store(entries.touched.len(), Ordering::Release);
            }
            self.recorded.store(time.0, Ordering::Release);
        }
    }

    /// See [`Changes::between`].
    pub fn changes(
        &self,
        capture: &Capture,
        page: Physical,
        bytes: Range<usize>,
        epochs: (Epoch, Epoch),
    ) -> Option<ByteMask> {
        let mut changes = self.changes.lock().unwrap_or_else(PoisonError::into_inner);
        changes.between(capture, page, bytes, epochs)
    }
}

impl Entries {
    fn add_store(&mut self, time: Time, key: Key, value: &Dword) {
        let submitted = self.submissions.last().map_or(Time(0), |(time, _)| *time);
        let stores = self.stores.entry(key).or_default();
        // Drivers write the same value to one scratch address with nearly every flush.
        let is_repeat = stores.last().is_some_and(|last| {
            last.time > submitted
                && last.value == *value
                && !was_written_since(&self.regions, key, last.time)
        });
        if !is_repeat {
            let value = value.clone();
            stores.push(Store { time, value });
            self.log.push((time, key));
            self.mark_page(key.address);
        }
    }

    fn add_work(&mut self, write: Write, footprint: &Footprint) {
        for region in &footprint.regions {
            if self.regions.add(*region, write) {
                self.touched.push(region.start..region.end);
            }
        }
        let Some(pointers) = &footprint.pointers else {
            return;
        };
        for pointer in pointers.iter() {
            let pointers = pointers.clone();
            let holders = self.pointers.entry(pointer.start).or_default();
            holders.push(PointerHolder { write, pointers });
            self.mark_page(pointer.start);
        }
    }

    fn mark_page(&mut self, address: u64) {
        let page = address & !PAGE_MASK;
        if self.marked_pages.insert(page) {
            self.touched.push(page..page + PAGE_SIZE as u64);
        }
    }

    pub fn touched_since(&self, version: usize) -> &[Range<u64>] {
        &self.touched[version..]
    }

    pub fn traffic(&self, address: u64) -> Traffic {
        let page = address & !PAGE_MASK;
        let is_marked = self.marked_pages.contains(&page);
        let mut traffic = Traffic {
            has_stores: is_marked,
            has_writes: is_marked,
        };
        for (region, _) in self.regions.overlapping(page..page + PAGE_SIZE as u64) {
            traffic.has_writes = true;
            traffic.has_stores |= region.kind == RegionKind::Blit;
        }
        traffic
    }

    /// The submission that `time` lies in: its first time and its view.
    pub fn submission_at(&self, time: Time) -> Option<(Time, View)> {
        latest(&self.submissions, time.next(), |(start, _)| *start).copied()
    }

    /// For each dword from `first` up to the address `end`, the last store before `time`.
    pub fn stores(&self, first: Key, end: u64, time: Time) -> impl Iterator<Item = (u64, &Store)> {
        let stores = self.stores.range(first..first.at(end));
        stores.filter_map(move |(key, stores)| {
            Some((key.address, latest(stores, time, |store| store.time)?))
        })
    }

    /// The last work before `time` that may have written a wanted region within `range`, with those regions.
    pub fn latest_work(
        &self,
        range: Range<u64>,
        time: Time,
        is_wanted: impl Fn(&Region) -> bool,
    ) -> Option<(Write, Vec<Region>)> {
        let mut found: Option<(Write, Vec<Region>)> = None;
        for (region, writes) in self.regions.overlapping(range) {
            let Some(write) =
                latest(writes, time, |write| write.time).filter(|_| is_wanted(region))
            else {
                continue;
            };
            match &mut found {
                Some((newest, _)) if newest.time > write.time => {}
                Some((newest, regions)) if newest.time == write.time => regions.push(*region),
                _ => found = Some((*write, vec![*region])),
            }
        }
        found
    }

    /// The last work before `time` that may store through a pointer to exactly `address`.
    pub fn pointer_holder(&self, address: u64, time: Time) -> Option<&PointerHolder> {
        latest(self.pointers.get(&address)?, time, |holder| {
            holder.write.time
        })
    }

    /// Whether any dword that commands store to differs between the two times.
    pub fn stores_differ(&self, earlier: Time, later: Time) -> bool {
        let first = self.log.partition_point(|(time, _)| *time < earlier);
        let mut between = self.log[first..]
            .iter()
            .take_while(|(time, _)| *time < later);
        between.any(|(_, key)| {
            let stores = self.stores.get(key).map_or(&[][..], Vec::as_slice);
            let value_at =
                |time: Time| latest(stores, time, |store| store.time).map(|store| &store.value);
            value_at(earlier) != value_at(later)
        })
    }
}

fn was_written_since(regions: &Regions, key: Key, time: Time) -> bool {
    let mut overlapping = regions.overlapping(key.address..key.address + 4);
    overlapping.any(|(_, writes)| writes.last().is_some_and(|write| write.time > time))
}
