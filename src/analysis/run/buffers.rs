//! Sorts the bytes that a run wrote into buffers, and those into rows.

use std::ops::Range;

use smallvec::SmallVec;

use crate::eu::{Environment, Outcome, PAGE_BYTES, Page, SurfaceName, WrittenPage};
use crate::hw::surface::Surface;
use crate::spec::dword;

const ROW_BYTES: usize = 32;

/// A surface that was written, or a stretch of memory that was written through pointers.
pub(crate) struct Buffer {
    pub addresses: Range<u64>,
    pub surface: Option<(SurfaceName, Surface)>,
}

impl Buffer {
    /// An image's bytes are tiled and packed, so rows of dwords would say little.
    pub fn image(&self) -> Option<&Surface> {
        let (_, surface) = self.surface.as_ref()?;
        (!surface.is_buffer()).then_some(surface)
    }
}

/// Up to eight dwords, at least one of which was written.
pub(crate) struct Row {
    pub address: u64,
    /// `None` for one that is unknown.
    pub dwords: SmallVec<[Option<u32>; 8]>,
}

/// What a run wrote, over what was there before.
pub(crate) struct Written<'a> {
    pub outcome: &'a Outcome,
    pub before: &'a dyn Environment,
}

impl Written<'_> {
    /// By rising address.
    pub fn buffers(&self) -> Vec<Buffer> {
        let mut buffers: Vec<Buffer> = Vec::new();
        for (name, surface) in &self.outcome.written_surfaces {
            if let Some(addresses) = surface.byte_range()
                && buffers.iter().all(|other| other.addresses != addresses)
                && self.bytes_within(&addresses) > 0
            {
                let surface = Some((*name, *surface));
                buffers.push(Buffer { addresses, surface });
            }
        }
        let stretches = self.stretches_outside(&buffers);
        buffers.extend(stretches.into_iter().map(|addresses| Buffer {
            addresses,
            surface: None,
        }));
        buffers.sort_by_key(|buffer| buffer.addresses.start);
        buffers
    }

    /// Writes that lie in no surface count as one stretch while less than a page lies between them.
    fn stretches_outside(&self, surfaces: &[Buffer]) -> Vec<Range<u64>> {
        let mut stretches: Vec<Range<u64>> = Vec::new();
        for page in &self.outcome.pages {
            let mut rest = page.written.clone();
            for surface in surfaces {
                rest.remove(within(page, &surface.addresses));
            }
            for run in rest.runs() {
                let run = page.address + run.start as u64..page.address + run.end as u64;
                match stretches.last_mut() {
                    Some(last) if run.start - last.end < PAGE_BYTES as u64 => last.end = run.end,
                    _ => stretches.push(run),
                }
            }
        }
        stretches
    }

    /// How many of these bytes were written.
    pub fn bytes_within(&self, addresses: &Range<u64>) -> u64 {
        let in_page = |page: &WrittenPage| {
            let part = within(page, addresses);
            let overlap = |run: Range<usize>| {
                run.end
                    .min(part.end)
                    .saturating_sub(run.start.max(part.start))
            };
            page.written.runs().map(overlap).sum::<usize>() as u64
        };
        self.pages(addresses).iter().map(in_page).sum()
    }

    /// Whether any byte was written with an unknown value.
    pub fn has_unknown(&self) -> bool {
        let mut pages = self.outcome.pages.iter();
        pages.any(|page| !page.page.unknown.is_empty())
    }

    pub fn rows(&self, addresses: &Range<u64>) -> impl Iterator<Item = Row> {
        let pages = self.pages(addresses).iter();
        pages.flat_map(move |page| self.rows_of(page, within(page, addresses)))
    }

    fn pages(&self, addresses: &Range<u64>) -> &[WrittenPage] {
        let pages = &self.outcome.pages;
        let first =
            pages.partition_point(|page| page.address + PAGE_BYTES as u64 <= addresses.start);
        let count = pages[first..].partition_point(|page| page.address < addresses.end);
        &pages[first..][..count]
    }

    fn rows_of(&self, written: &WrittenPage, part: Range<usize>) -> Vec<Row> {
        // Threads that did not run might have written any of the other bytes.
        let before = self
            .before
            .page(written.address)
            .filter(|_| self.outcome.is_complete());
        let mut page = before.unwrap_or_else(Page::unknown);
        page.copy_from(&written.page, &written.written);
        let value = |at: usize| {
            let is_unknown = (at..at + 4).any(|byte| page.unknown.contains(byte));
            (!is_unknown).then(|| dword(&page.bytes, at / 4))
        };
        let row = |start: usize| {
            let bytes = start.max(part.start)..(start + ROW_BYTES).min(part.end);
            let first = bytes.start / 4 * 4;
            bytes
                .clone()
                .any(|byte| written.written.contains(byte))
                .then(|| Row {
                    address: written.address + first as u64,
                    dwords: (first..bytes.end).step_by(4).map(value).collect(),
                })
        };
        (0..PAGE_BYTES).step_by(ROW_BYTES).filter_map(row).collect()
    }
}

/// The offsets in `page` of those of `addresses` that lie in it.
fn within(page: &WrittenPage, addresses: &Range<u64>) -> Range<usize> {
    let offset =
        |address: u64| address.saturating_sub(page.address).min(PAGE_BYTES as u64) as usize;
    offset(addresses.start)..offset(addresses.end)
}
