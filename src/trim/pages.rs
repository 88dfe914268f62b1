//! The pages that one submission needs.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::capture::{Capture, PAGE_MASK, PAGE_SIZE, Space, View};

/// Above the memory of any one submission. It bounds the time that damaged sizes and page tables can cost.
pub(super) const MAX_BYTES: u64 = 32 << 30;
/// A buffer is taken to have ended after this many pages in a row that the capture lacks. Drivers often give the largest size for "no limit".
const MAX_ABSENT_PAGES: u32 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Keep {
    /// The page is mapped, and reads as unknown.
    Mapping,
    Contents,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PageAddress {
    pub is_global: bool,
    pub address: u64,
}

impl PageAddress {
    pub fn space(self) -> Space {
        if self.is_global {
            Space::Ggtt
        } else {
            Space::Ppgtt
        }
    }
}

#[derive(Default)]
pub(super) struct Wanted {
    /// Draw after draw asks for the same ranges, so they become pages only at the end.
    ranges: FxHashSet<(Keep, PageAddress, u64)>,
    /// By page of the PPGTT, the bytes that are state or code.
    state: FxHashMap<u64, FxHashSet<Range<usize>>>,
}

impl Wanted {
    /// Addresses have no sign extension.
    pub fn add(&mut self, keep: Keep, space: Space, bytes: Range<u64>) {
        let (is_global, address) = (space == Space::Ggtt, bytes.start & !PAGE_MASK);
        self.ranges
            .insert((keep, PageAddress { is_global, address }, bytes.end));
    }

    /// Views read state and code as they stand, even where a shader's pointer might have led to them.
    pub fn add_state(&mut self, address: u64, bytes: usize) {
        let end = address.saturating_add(bytes as u64);
        self.add(Keep::Contents, Space::Ppgtt, address..end);
        for page in (address & !PAGE_MASK..end).step_by(PAGE_SIZE) {
            let part = address.saturating_sub(page) as usize..PAGE_SIZE.min((end - page) as usize);
            self.state.entry(page).or_default().insert(part);
        }
    }

    /// The bytes of a page that were added as state.
    pub fn state_in(&self, page: PageAddress) -> impl Iterator<Item = Range<usize>> {
        let parts = self.state.get(&page.address).filter(|_| !page.is_global);
        parts.into_iter().flatten().cloned()
    }

    /// `None` if they pass [`MAX_BYTES`].
    pub fn pages(&self, capture: &Capture, view: &View) -> Option<BTreeMap<PageAddress, Keep>> {
        let mut ranges = Vec::from_iter(self.ranges.iter().copied());
        ranges.sort_unstable();
        let (mut pages, mut done) = (BTreeMap::new(), None);
        for (keep, mut page, end) in ranges {
            if let Some((_, next)) = done.filter(|(kind, _)| *kind == (keep, page.is_global)) {
                page.address = page.address.max(next);
            }
            let (end, mut absent) = (end.min(view.address_mask()), 0);
            while page.address < end && absent < MAX_ABSENT_PAGES {
                absent = if is_present(capture, view, page) {
                    0
                } else {
                    absent + 1
                };
                // The pages with contents come later, and so win.
                pages.insert(page, keep);
                page.address += PAGE_SIZE as u64;
                if pages.len() as u64 * PAGE_SIZE as u64 > MAX_BYTES {
                    return None;
                }
            }
            done = Some(((keep, page.is_global), page.address));
        }
        Some(pages)
    }
}

/// Whether the capture maps the page or, if it has no page tables, holds any of it.
pub(super) fn is_present(capture: &Capture, view: &View, page: PageAddress) -> bool {
    match capture.maps(view, page.address) {
        Some(_) => capture
            .translate(view, page.space(), page.address)
            .is_some(),
        None => {
            capture.page(view, page.space(), page.address).is_some()
                || capture
                    .next_held(view, page.space(), page.address, PAGE_SIZE)
                    .is_some()
        }
    }
}
