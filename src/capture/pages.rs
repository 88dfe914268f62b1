//! Which bytes of the file each page of GPU memory held at each submission.
//!
//! Only offsets are kept, so building this never touches the data itself.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::trace_file::Source;

pub(crate) const PAGE_SIZE: usize = 4096;
pub(crate) const PAGE_MASK: u64 = PAGE_SIZE as u64 - 1;

/// Partial writes that may pile up on a page before the dead ones are left behind.
const MIN_PILE: u16 = 32;
const GROUP_PAGES: usize = 16;

/// A sparse range of addresses with contents of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pool {
    System,
    Local,
    GgttEntries,
    /// An address space that is captured as it is, with no page tables.
    Flat(u16),
}

/// An address in a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Physical {
    pub pool: Pool,
    pub address: u64,
}

impl Pool {
    pub fn at(self, address: u64) -> Physical {
        Physical {
            pool: self,
            address,
        }
    }
}

impl Physical {
    pub fn plus(self, bytes: u64) -> Self {
        self.pool.at(self.address.wrapping_add(bytes))
    }

    /// Its page's group, and that page's place in the group.
    fn group(self) -> (Self, usize) {
        let page = self.address / PAGE_SIZE as u64;
        (
            self.pool.at(page / GROUP_PAGES as u64),
            page as usize % GROUP_PAGES,
        )
    }

    fn in_page(self) -> usize {
        (self.address & PAGE_MASK) as usize
    }
}

/// A moment in a capture: how many submissions came before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Epoch(pub u32);

/// One write, cut to a page. An empty one is a barrier: what follows it repeats all that is still live.
#[derive(Clone, Copy)]
struct Write {
    source: u64,
    epoch: Epoch,
    start: u16,
    end: u16,
}

impl Write {
    fn range(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }

    fn covers(self, range: &Range<usize>) -> bool {
        usize::from(self.start) <= range.start && range.end <= self.end.into()
    }

    /// Where in the file the byte at `offset` in the page is.
    fn source_of(self, offset: usize) -> usize {
        self.source as usize + offset - usize::from(self.start)
    }
}

#[derive(Default)]
struct History {
    writes: SmallVec<[Write; 1]>,
    /// How far back a reader may have to look, and how far that was after the last barrier.
    pile: u16,
    live: u16,
}

impl History {
    fn push(&mut self, write: Write) {
        match self.writes.last_mut() {
            Some(last) if last.epoch == write.epoch && write.covers(&last.range()) => *last = write,
            _ => {
                self.writes.push(write);
                self.pile += 1;
            }
        }
        if write.covers(&(0..PAGE_SIZE)) {
            (self.pile, self.live) = (1, 1);
        } else if self.pile >= MIN_PILE.max(2 * self.live) {
            self.restate(write.epoch);
        }
    }

    /// Repeats the writes that still show, so that a ring tail rewritten a million times costs each reader a few steps.
    fn restate(&mut self, epoch: Epoch) {
        let mut hidden = [false; PAGE_SIZE];
        let mut live: Vec<Write> = Vec::new();
        for write in self.writes.iter().rev().take(self.pile.into()) {
            if hidden[write.range()].contains(&false) {
                hidden[write.range()].fill(true);
                live.push(Write { epoch, ..*write });
            }
        }
        self.writes
            .truncate(self.writes.partition_point(|write| write.epoch < epoch));
        self.writes.push(Write {
            source: 0,
            epoch,
            start: 0,
            end: 0,
        });
        self.writes.extend(live.iter().rev().copied());
        (self.pile, self.live) = (live.len() as u16, live.len() as u16);
    }
}

/// The written part of one page.
pub(crate) enum Page<'a> {
    /// One write holds it all, so it is a slice of the file.
    Whole { start: usize, bytes: &'a [u8] },
    /// A copy: of several writes laid over each other, with zeros between them, or of a file that is not held whole.
    Pieced { start: usize, bytes: Vec<u8> },
}

#[derive(Default)]
pub(crate) struct Pages {
    /// For each group of neighbours, 1 more than the place of each in `histories`, or else 0.
    ///
    /// Pages are written in runs, so most of them find their group in the processor's cache.
    groups: FxHashMap<Physical, [u32; GROUP_PAGES]>,
    histories: Vec<History>,
}

impl Pages {
    /// Records that from `epoch` on, the bytes of the file in `source` lie at `at`. Epochs must not decrease.
    pub fn write(&mut self, mut at: Physical, mut source: Range<usize>, epoch: Epoch) {
        while !source.is_empty() {
            let start = at.in_page();
            let length = source.len().min(PAGE_SIZE - start);
            let write = Write {
                source: source.start as u64,
                epoch,
                start: start as u16,
                end: (start + length) as u16,
            };
            self.history_mut(at).push(write);
            source.start += length;
            at = at.plus(length as u64);
        }
    }

    /// How many pages have been written.
    pub fn len(&self) -> usize {
        self.histories.len()
    }

    fn history_mut(&mut self, at: Physical) -> &mut History {
        let (group, member) = at.group();
        let number = &mut self.groups.entry(group).or_default()[member];
        if *number == 0 {
            self.histories.push(History::default());
            *number = self.histories.len() as u32;
        }
        &mut self.histories[*number as usize - 1]
    }

    /// All writes to the page that holds `at`, oldest first.
    fn writes(&self, at: Physical) -> &[Write] {
        let (group, member) = at.group();
        match self.groups.get(&group).map_or(0, |numbers| numbers[member]) {
            0 => &[],
            number => &self.histories[number as usize - 1].writes,
        }
    }

    /// The page that holds `at`, as it was at `epoch`.
    pub fn page<'a>(&self, file: Source<'a>, at: Physical, epoch: Epoch) -> Option<Page<'a>> {
        let writes = self.showing(at, 0..PAGE_SIZE, epoch);
        let newest = *writes.first()?;
        let hull = writes.iter().fold(newest.range(), |hull, write| {
            hull.start.min(write.start.into())..hull.end.max(write.end.into())
        });
        if newest.covers(&hull) {
            let start = hull.start;
            return Some(
                match file.get(newest.source_of(start)..newest.source_of(hull.end))? {
                    Cow::Borrowed(bytes) => Page::Whole { start, bytes },
                    Cow::Owned(bytes) => Page::Pieced { start, bytes },
                },
            );
        }
        let mut bytes = vec![0; hull.len()];
        overlay(file, &writes, hull.start, &mut bytes)?;
        Some(Page::Pieced {
            start: hull.start,
            bytes,
        })
    }

    /// The epochs after `since`, up to and with `until`, at which the page that holds `at` was written.
    pub fn epochs_written(&self, at: Physical, since: Epoch, until: Epoch) -> Vec<Epoch> {
        let writes = self.writes(at);
        let first = writes.partition_point(|write| write.epoch <= since);
        let epochs = writes[first..].iter().map(|write| write.epoch);
        let mut epochs: Vec<Epoch> = epochs.take_while(|epoch| *epoch <= until).collect();
        epochs.dedup();
        epochs
    }

    /// `N` bytes within one page, if any of them was written.
    pub fn read<const N: usize>(
        &self,
        file: Source<'_>,
        at: Physical,
        epoch: Epoch,
    ) -> Option<[u8; N]> {
        let writes = self.showing(at, at.in_page()..at.in_page() + N, epoch);
        let mut bytes = [0; N];
        overlay(file, &writes, at.in_page(), &mut bytes)?;
        (!writes.is_empty()).then_some(bytes)
    }

    /// Where in the file the byte at `at` comes from.
    pub fn source(&self, at: Physical, epoch: Epoch) -> Option<usize> {
        Some(
            self.showing(at, at.in_page()..at.in_page() + 1, epoch)
                .first()?
                .source_of(at.in_page()),
        )
    }

    /// The writes that may show in `range` of a page, newest first.
    fn showing(&self, at: Physical, range: Range<usize>, epoch: Epoch) -> SmallVec<[Write; 4]> {
        let all = self.writes(at);
        let known = &all[..all.partition_point(|write| write.epoch <= epoch)];
        let mut showing = SmallVec::new();
        for write in known
            .iter()
            .rev()
            .take_while(|write| write.start != write.end)
        {
            if usize::from(write.start) < range.end && range.start < write.end.into() {
                showing.push(*write);
                if write.covers(&range) {
                    break;
                }
            }
        }
        showing
    }
}

/// Fills `bytes`, which begin at `start` in the page, from `writes`, newest first.
fn overlay(file: Source<'_>, writes: &[Write], start: usize, bytes: &mut [u8]) -> Option<()> {
    for write in writes.iter().rev() {
        let (from, to) = (
            start.max(write.start.into()),
            (start + bytes.len()).min(write.end.into()),
        );
        bytes[from - start..to - start]
            .copy_from_slice(&file.get(write.source_of(from)..write.source_of(to))?);
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        #[test]
        fn every_epoch_reads_as_a_plain_copy_would(
            writes in prop::collection::vec((0..PAGE_SIZE, prop_oneof![1..40usize, 1..5000usize], 0..3000usize, prop::bool::weighted(0.1)), 1..300)
        ) {
            let file: Vec<u8> = (0..8000u32).map(|i| (i * 7 % 255 + 1) as u8).collect();
            let (mut pages, mut copies) = (Pages::default(), vec![vec![0; 3 * PAGE_SIZE]]);
            for (address, length, source, submit) in writes {
                let epoch = copies.len() - 1;
                pages.write(Pool::System.at(address as u64), source..source + length, Epoch(epoch as u32));
                copies[epoch][address..address + length].copy_from_slice(&file[source..source + length]);
                if submit {
                    copies.push(copies[epoch].clone());
                }
            }
            for (epoch, copy) in copies.iter().enumerate() {
                let mut page = vec![0; PAGE_SIZE];
                match pages.page(Source::Slice(&file), Pool::System.at(0), Epoch(epoch as u32)).unwrap() {
                    Page::Whole { start, bytes } => page[start..][..bytes.len()].copy_from_slice(bytes),
                    Page::Pieced { start, bytes } => page[start..][..bytes.len()].copy_from_slice(&bytes),
                }
                prop_assert_eq!(&page, &copy[..PAGE_SIZE]);
            }
        }
    }

    #[test]
    fn a_dword_rewritten_at_every_submission_keeps_reads_short() {
        let mut pages = Pages::default();
        pages.write(Pool::System.at(0), 0..PAGE_SIZE, Epoch(0));
        (1..10_000).for_each(|epoch| pages.write(Pool::System.at(28), 8..12, Epoch(epoch)));
        assert!(
            pages
                .showing(Pool::System.at(0), 0..PAGE_SIZE, Epoch(9_000))
                .len()
                <= MIN_PILE.into()
        );
    }
}
