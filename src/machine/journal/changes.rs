//! When a trace gave the bytes of a page new values, which ends what the GPU had written there.
//!
//! A recorder that saw no GPU writes the same old bytes again at each submission. Those are no change.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::capture::{Capture, Epoch, PAGE_SIZE, Page, Physical};
use crate::eu::ByteMask;

const DWORDS: usize = PAGE_SIZE / 4;
/// Unchanged dwords between two changed ones at most this far apart count as written too. New commands and structs
/// have zeros where the old ones had, and what the GPU stored in the old ones must not show through.
const MAX_GAP_DWORDS: usize = 16;

#[derive(Default)]
pub(super) struct Changes(FxHashMap<Physical, PageChanges>);

struct PageChanges {
    /// The versions after the first of these epochs, up to and with the second, have been compared.
    compared: (Epoch, Epoch),
    /// The epochs at which anything changed.
    any: Vec<Epoch>,
    /// The same for each dword. It is empty until something changes.
    by_dword: Vec<Vec<Epoch>>,
}

impl Changes {
    /// Which of `bytes` of the page at `page` changed after `since`, up to and with `until`.
    ///
    /// `None` if nothing in the whole page did.
    pub fn between(
        &mut self,
        capture: &Capture,
        page: Physical,
        bytes: Range<usize>,
        (since, until): (Epoch, Epoch),
    ) -> Option<ByteMask> {
        let changes = self.0.entry(page).or_insert_with(|| PageChanges::at(since));
        if since < changes.compared.0 {
            *changes = PageChanges::at(since);
        }
        changes.compare_up_to(until, capture, page);
        let has_change = |epochs: &[Epoch]| {
            let next = epochs.get(epochs.partition_point(|epoch| *epoch <= since));
            next.is_some_and(|epoch| *epoch <= until)
        };
        if !has_change(&changes.any) {
            return None;
        }
        let mut changed = ByteMask::NONE;
        for dword in bytes.start / 4..bytes.end.div_ceil(4) {
            if has_change(&changes.by_dword[dword]) {
                changed.insert(4 * dword..4 * dword + 4);
            }
        }
        Some(changed)
    }
}

impl PageChanges {
    fn at(epoch: Epoch) -> Self {
        Self {
            compared: (epoch, epoch),
            any: Vec::new(),
            by_dword: Vec::new(),
        }
    }

    fn compare_up_to(&mut self, until: Epoch, capture: &Capture, page: Physical) {
        let mut earlier = self.compared.1;
        if until <= earlier {
            return;
        }
        for epoch in capture.epochs_written(page, earlier, until) {
            let [old, new] = [earlier, epoch].map(|epoch| version(capture, page, epoch));
            if old != new {
                self.add(epoch, &old, &new);
            }
            earlier = epoch;
        }
        self.compared.1 = until;
    }

    fn add(&mut self, epoch: Epoch, old: &[u8; PAGE_SIZE], new: &[u8; PAGE_SIZE]) {
        self.any.push(epoch);
        self.by_dword.resize(DWORDS, Vec::new());
        let (old, new) = (old.as_chunks::<4>().0, new.as_chunks::<4>().0);
        let mut next_unmarked = None;
        for dword in (0..DWORDS).filter(|dword| old[*dword] != new[*dword]) {
            let gap_start = next_unmarked.filter(|start| dword - start <= MAX_GAP_DWORDS);
            for epochs in &mut self.by_dword[gap_start.unwrap_or(dword)..=dword] {
                epochs.push(epoch);
            }
            next_unmarked = Some(dword + 1);
        }
    }
}

/// A page as the trace had it. New memory holds zeros, so bytes that it had not written count as those.
fn version(capture: &Capture, page: Physical, epoch: Epoch) -> [u8; PAGE_SIZE] {
    let mut whole = [0; PAGE_SIZE];
    let mut fill =
        |start: usize, bytes: &[u8]| whole[start..][..bytes.len()].copy_from_slice(bytes);
    match capture.physical_page(page, epoch) {
        Some(Page::Whole { start, bytes }) => fill(start, bytes),
        Some(Page::Pieced { start, bytes }) => fill(start, &bytes),
        None => {}
    }
    whole
}
