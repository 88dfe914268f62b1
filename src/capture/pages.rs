//! Which bytes of the file each page of GPU memory held at each submission.
//!
//! Only offsets are kept, so building this never touches the data itself.

use std::borrow::Cow;
use std::num::NonZeroU64;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::history::{History, Write};
use super::trace_file::Source;
pub(crate) use super::units::{Epoch, PAGE_MASK, PAGE_SIZE};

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

/// The written part of one page.
pub(crate) enum Page<'a> {
    /// One write holds it all, so it is a slice of the file.
    Whole { start: usize, bytes: &'a [u8] },
    /// A copy: of several writes laid over each other, with zeros between them, or of a file that is not held whole.
    Pieced { start: usize, bytes: Vec<u8> },
}

/// Neighbouring pages. Traces write whole pages in long runs, and one entry for 16 of those makes indexing twice as quick.
#[derive(Default)]
struct Group {
    /// Those at which any page was written whole, and for each where all pages then lay in the file.
    epochs: SmallVec<[Epoch; 4]>,
    sources: Vec<[Option<NonZeroU64>; GROUP_PAGES]>,
    /// For each page, 1 more than its place in [`Pages::histories`], or else 0. From its first write on, that history counts.
    histories: [u32; GROUP_PAGES],
}

impl Group {
    /// The last write of the whole page up to and with `epoch`.
    fn whole(&self, member: usize, epoch: Epoch) -> Option<Write> {
        let last = self
            .epochs
            .partition_point(|own| *own <= epoch)
            .checked_sub(1)?;
        Some(Write::whole(self.sources[last][member]?.get() - 1, epoch))
    }

    #[inline]
    fn write(&mut self, member: usize, write: Write, histories: &mut Vec<History>) {
        if self.histories[member] == 0 {
            if write.covers(&(0..PAGE_SIZE)) {
                return self.write_whole(member, write);
            }
            let mut history = History::default();
            if let Some(whole) = self.whole(member, write.epoch) {
                history.push(whole);
            }
            histories.push(history);
            self.histories[member] = histories.len() as u32;
        }
        histories[self.histories[member] as usize - 1].push(write);
    }

    #[inline]
    fn write_whole(&mut self, member: usize, write: Write) {
        if self.epochs.last() != Some(&write.epoch) {
            self.epochs.push(write.epoch);
            let before = self.sources.last().copied().unwrap_or_default();
            // Many groups are written only once.
            self.sources.reserve_exact(self.sources.is_empty().into());
            self.sources.push(before);
        }
        if let Some(sources) = self.sources.last_mut() {
            sources[member] = NonZeroU64::new(write.source + 1);
        }
    }
}

#[derive(Default)]
pub(crate) struct Pages {
    groups: FxHashMap<Physical, Group>,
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
            let (group, member) = at.group();
            self.groups
                .entry(group)
                .or_default()
                .write(member, write, &mut self.histories);
            source.start += length;
            at = at.plus(length as u64);
        }
    }

    /// The same for the whole pages from `at` on, which lie at `sources` in the file.
    pub fn write_pages(
        &mut self,
        mut at: Physical,
        sources: impl Iterator<Item = usize>,
        epoch: Epoch,
    ) {
        let mut sources = sources.peekable();
        while sources.peek().is_some() {
            let (group, first) = at.group();
            let group = self.groups.entry(group).or_default();
            for (member, source) in (first..GROUP_PAGES).zip(&mut sources) {
                group.write(
                    member,
                    Write::whole(source as u64, epoch),
                    &mut self.histories,
                );
                at = at.plus(PAGE_SIZE as u64);
            }
        }
    }

    /// How many pages have been written in pieces. Any other takes far more of the file than of the index.
    pub fn pieced_count(&self) -> usize {
        self.histories.len()
    }

    /// The writes of a page that is written in pieces, up to and with `epoch`, oldest first.
    fn pieces(&self, group: &Group, member: usize, epoch: Epoch) -> &[Write] {
        match group.histories[member] {
            0 => &[],
            number => self.histories[number as usize - 1].until(epoch),
        }
    }

    /// The page that holds `at`, as it was at `epoch`.
    pub fn page<'a>(&self, file: Source<'a>, at: Physical, epoch: Epoch) -> Option<Page<'a>> {
        let writes = self.showing(at, 0..PAGE_SIZE, epoch);
        let newest = writes.clone().next()?;
        let hull = writes.clone().fold(newest.range(), |hull, write| {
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
        overlay(file, writes, hull.start, &mut bytes)?;
        Some(Page::Pieced {
            start: hull.start,
            bytes,
        })
    }

    /// The epochs after `since`, up to and with `until`, at which the page that holds `at` was written.
    pub fn epochs_written(&self, at: Physical, since: Epoch, until: Epoch) -> Vec<Epoch> {
        let (group, member) = at.group();
        let Some(group) = self.groups.get(&group) else {
            return Vec::new();
        };
        let [first, end] =
            [since, until].map(|limit| group.epochs.partition_point(|epoch| *epoch <= limit));
        let source_before = |index: usize| group.sources[index.checked_sub(1)?][member];
        let wholes =
            (first..end).filter(|index| group.sources[*index][member] != source_before(*index));
        let mut epochs = Vec::from_iter(wholes.map(|index| group.epochs[index]));
        let pieces = self.pieces(group, member, until);
        let first = pieces.partition_point(|write| write.epoch <= since);
        epochs.extend(pieces[first..].iter().map(|write| write.epoch));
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
        let range = at.in_page()..at.in_page() + N;
        let writes = self.showing(at, range.clone(), epoch);
        let newest = writes.clone().next()?;
        if newest.covers(&range) {
            let bytes = file.get(newest.source_of(range.start)..newest.source_of(range.end))?;
            return bytes.first_chunk().copied();
        }
        let mut bytes = [0; N];
        overlay(file, writes, range.start, &mut bytes)?;
        Some(bytes)
    }

    /// Where in the file the byte at `at` comes from.
    pub fn source(&self, at: Physical, epoch: Epoch) -> Option<usize> {
        Some(
            self.showing(at, at.in_page()..at.in_page() + 1, epoch)
                .next()?
                .source_of(at.in_page()),
        )
    }

    /// The writes that may show in `range` of a page, newest first.
    #[inline]
    fn showing(
        &self,
        at: Physical,
        range: Range<usize>,
        epoch: Epoch,
    ) -> impl Iterator<Item = Write> + Clone {
        let (group, member) = at.group();
        let group = self.groups.get(&group);
        let pieces = group.map_or(&[][..], |group| self.pieces(group, member, epoch));
        let whole = group
            .filter(|_| pieces.is_empty())
            .and_then(|group| group.whole(member, epoch));
        let mut pieces = pieces
            .iter()
            .rev()
            .copied()
            .take_while(|write| write.start != write.end);
        let Range { start, end } = range;
        let overlaps =
            move |write: &Write| usize::from(write.start) < end && start < write.end.into();
        let newest = whole.or_else(|| pieces.find(overlaps));
        // Nothing shows through a write that covers the range.
        let mut last = newest;
        let older = std::iter::from_fn(move || {
            last = last
                .filter(|write| !write.covers(&range))
                .and_then(|_| pieces.find(overlaps));
            last
        });
        newest.into_iter().chain(older)
    }
}

/// Fills `bytes`, which begin at `start` in the page, from `writes`, newest first.
fn overlay(
    file: Source<'_>,
    writes: impl Iterator<Item = Write>,
    start: usize,
    bytes: &mut [u8],
) -> Option<()> {
    for write in SmallVec::<[Write; 8]>::from_iter(writes).iter().rev() {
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
            writes in prop::collection::vec((
                prop_oneof![(0..2 * PAGE_SIZE, prop_oneof![1..40usize, 1..5000usize]), (0..4usize, Just(PAGE_SIZE)).prop_map(|(page, length)| (page * PAGE_SIZE, length))],
                0..3000usize,
                prop::bool::weighted(0.1),
            ), 1..300)
        ) {
            let file: Vec<u8> = (0..8000u32).map(|i| (i * 7 % 255 + 1) as u8).collect();
            let (mut pages, mut copies) = (Pages::default(), vec![vec![0; 4 * PAGE_SIZE]]);
            for ((address, length), source, submit) in writes {
                let epoch = copies.len() - 1;
                pages.write(Pool::System.at(address as u64), source..source + length, Epoch(epoch as u32));
                copies[epoch][address..address + length].copy_from_slice(&file[source..source + length]);
                if submit {
                    copies.push(copies[epoch].clone());
                }
            }
            for address in (0..4 * PAGE_SIZE).step_by(PAGE_SIZE) {
                let (at, range) = (Pool::System.at(address as u64), address..address + PAGE_SIZE);
                let written = pages.epochs_written(at, Epoch(0), Epoch(u32::MAX));
                prop_assert!(written.is_sorted());
                for (epoch, copy) in (0..).map(Epoch).zip(&copies) {
                    let mut page = vec![0; PAGE_SIZE];
                    match pages.page(Source::Slice(&file), at, epoch) {
                        Some(Page::Whole { start, bytes }) => page[start..][..bytes.len()].copy_from_slice(bytes),
                        Some(Page::Pieced { start, bytes }) => page[start..][..bytes.len()].copy_from_slice(&bytes),
                        None => {}
                    }
                    prop_assert_eq!(&page, &copy[range.clone()]);
                    let before = &copies[epoch.0.saturating_sub(1) as usize];
                    prop_assert!(page == before[range.clone()] || written.contains(&epoch));
                }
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
                .count()
                <= crate::capture::history::MIN_PILE.into()
        );
    }
}
