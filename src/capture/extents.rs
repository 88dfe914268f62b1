//! The memory of a hang dump or bare batch: whole buffers that never change, with no page tables.

use std::ops::Range;

use super::index::{Space, View, address_mask};
use super::mapping::Mapping;
use super::pages::{PAGE_MASK, PAGE_SIZE, Page, Pool};

/// The bytes in `source` lie at `address` of the pool [`Pool::Flat`] with the number `space`.
pub(super) struct Extent {
    pub space: u16,
    pub address: u64,
    pub source: Range<usize>,
}

impl Extent {
    fn end(&self) -> u64 {
        self.address + self.source.len() as u64
    }
}

#[derive(Default)]
pub(super) struct Extents {
    /// By space and address, and none overlaps another.
    sorted: Vec<Extent>,
    /// The address of each, in order.
    starts: Vec<u64>,
    /// Whether an address that one space lacks is sought in the other.
    are_spaces_aliased: bool,
}

impl Extents {
    /// Where extents overlap, the one that starts lower shows.
    pub fn new(mut extents: Vec<Extent>, are_spaces_aliased: bool) -> Self {
        for extent in &mut extents {
            extent.address &= address_mask(extent.space);
        }
        extents.sort_by_key(|extent| (extent.space, extent.address));
        let mut sorted: Vec<Extent> = Vec::new();
        for mut extent in extents {
            if let Some(last) = sorted.last().filter(|last| last.space == extent.space) {
                let hidden = last.end().saturating_sub(extent.address);
                extent.address += hidden;
                extent.source.start += hidden as usize;
            }
            if !extent.source.is_empty() {
                sorted.push(extent);
            }
        }
        let mut starts = Vec::from_iter(sorted.iter().map(|extent| extent.address));
        starts.sort_unstable();
        Self {
            sorted,
            starts,
            are_spaces_aliased,
        }
    }

    /// The unbroken part of a page that holds `address`. The page may have others.
    pub fn page<'a>(
        &self,
        contents: &'a [u8],
        view: &View,
        space: Space,
        address: u64,
    ) -> Option<Page<'a>> {
        let other = match space {
            Space::Ggtt => view.process,
            Space::Ppgtt => view.global,
        };
        let extent = self.holder(view.mapping(space), address).or_else(|| {
            self.holder(other, address)
                .filter(|_| self.are_spaces_aliased)
        })?;
        let first = extent.address.max(address & !PAGE_MASK);
        let start = (first & PAGE_MASK) as usize;
        let rest = contents
            .get(extent.source.clone())?
            .get((first - extent.address) as usize..)?;
        let bytes = &rest[..rest.len().min(PAGE_SIZE - start)];
        Some(Page::Whole { start, bytes })
    }

    /// Whether an extent of any space starts within `addresses`.
    pub fn has_start_in(&self, addresses: Range<u64>) -> bool {
        let first = self
            .starts
            .partition_point(|start| *start < addresses.start);
        self.starts
            .get(first)
            .is_some_and(|start| addresses.contains(start))
    }

    fn holder(&self, mapping: Mapping, address: u64) -> Option<&Extent> {
        let Mapping::Flat(Pool::Flat(space)) = mapping else {
            return None;
        };
        let after = self
            .sorted
            .partition_point(|extent| (extent.space, extent.address) <= (space, address));
        self.sorted[..after]
            .last()
            .filter(|extent| extent.space == space && address < extent.end())
    }
}
