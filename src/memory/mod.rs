//! What a GPU address held at one submission.

mod stores;

use std::borrow::Cow;

pub(crate) use stores::{MAX_STORED_DWORDS, MAX_STORED_PAGES, Stores};

use crate::capture::{Capture, PAGE_MASK, PAGE_SIZE, Page, Space, View};

/// Translations kept. A draw touches a few dozen pages.
const CACHED_PAGES: usize = 256;

/// A reader of GPU memory, with a cache of its own.
pub(crate) struct Memory<'c> {
    capture: &'c Capture,
    view: Option<View>,
    address_mask: u64,
    /// Whether one page may be held in several runs, of which a line has only one.
    has_gaps: bool,
    /// Counts changes of view, which retires the whole cache at no cost.
    era: u64,
    cache: Box<[Line<'c>; CACHED_PAGES]>,
    pub stores: Stores,
}

struct Line<'c> {
    key: (u64, u64, Space),
    page: Option<Page<'c>>,
}

impl Line<'_> {
    fn holds(&self, offset: usize) -> bool {
        matches!(self.page, Some(Page::Whole { start, bytes }) if offset.wrapping_sub(start) < bytes.len())
    }
}

impl<'c> Memory<'c> {
    /// Holds nothing until it is given a view.
    pub fn new(capture: &'c Capture) -> Self {
        let cache = Box::new(std::array::from_fn(|_| Line {
            key: (0, 0, Space::Ggtt),
            page: None,
        }));
        Self {
            capture,
            view: None,
            address_mask: u64::MAX,
            has_gaps: capture.is_partial(),
            era: 0,
            cache,
            stores: Stores::default(),
        }
    }

    /// Switches to one submission's memory, with `stores` laid over it.
    pub fn enter(&mut self, view: View, stores: Stores) {
        if self.view != Some(view) {
            self.view = Some(view);
            self.address_mask = view.address_mask();
            self.era += 1;
        }
        self.stores = stores;
    }

    /// Changes whenever any address might read differently.
    pub fn version(&self) -> (u64, u64) {
        (self.era, self.stores.fingerprint())
    }

    /// `address` without its sign extension.
    #[inline]
    pub fn masked(&self, address: u64) -> u64 {
        address & self.address_mask
    }

    /// As many of the `length` bytes at `address` as the capture holds. They are copied only
    /// if they cross a page edge, or lie in a page that was written in pieces or stored to.
    #[inline]
    pub fn read(&mut self, space: Space, address: u64, length: usize) -> Cow<'c, [u8]> {
        match self.at_hand(space, address).get(..length) {
            Some(bytes) => Cow::Borrowed(bytes),
            None => self.gather(space, address, length),
        }
    }

    /// The rest of the page from `address` if the cache has it as a slice of the file, as it has for nearly every read.
    #[inline]
    fn at_hand(&self, space: Space, address: u64) -> &'c [u8] {
        let address = self.masked(address);
        match self.cache[line_of(address)] {
            Line {
                key,
                page: Some(Page::Whole { start, bytes }),
            } if key == (self.era, address >> 12, space) && !self.stores.may_touch(address) => {
                let offset = (address & PAGE_MASK) as usize;
                bytes.get(offset.wrapping_sub(start)..).unwrap_or_default()
            }
            _ => &[],
        }
    }

    #[inline(never)]
    fn gather(&mut self, space: Space, address: u64, length: usize) -> Cow<'c, [u8]> {
        let mut bytes = self.read_in_page(space, address, length);
        while bytes.len() < length {
            let more = self.read_in_page(
                space,
                address.wrapping_add(bytes.len() as u64),
                length - bytes.len(),
            );
            if more.is_empty() {
                break;
            }
            bytes.to_mut().extend_from_slice(&more);
        }
        bytes
    }

    /// All `length` bytes, or nothing.
    #[inline]
    pub fn read_exact(
        &mut self,
        space: Space,
        address: u64,
        length: usize,
    ) -> Option<Cow<'c, [u8]>> {
        Some(self.read(space, address, length)).filter(|bytes| bytes.len() == length)
    }

    #[inline]
    pub fn dword(&mut self, space: Space, address: u64) -> Option<u32> {
        Some(u32::from_le_bytes(
            *self.read(space, address, 4).first_chunk()?,
        ))
    }

    #[inline]
    pub fn holds(&mut self, space: Space, address: u64) -> bool {
        !self.read(space, address, 1).is_empty()
    }

    /// Whether the process's page tables map `address`; `None` if the capture has no tables.
    pub fn maps(&self, address: u64) -> Option<bool> {
        self.capture.maps(&self.view?, self.masked(address))
    }

    /// Makes later reads in this submission see `value`. `address` is a multiple of 4.
    pub fn store(&mut self, space: Space, address: u64, value: u32) {
        self.stores
            .store(self.canonical(space), self.masked(address), value);
    }

    #[inline]
    fn read_in_page(&mut self, space: Space, address: u64, length: usize) -> Cow<'c, [u8]> {
        let address = self.masked(address);
        let key = (self.era, address >> 12, space);
        let line = &mut self.cache[line_of(address)];
        let offset = (address & PAGE_MASK) as usize;
        if line.key != key || self.has_gaps && !line.holds(offset) {
            *line = Line {
                key,
                page: self
                    .view
                    .and_then(|view| self.capture.page(&view, space, address)),
            };
        }
        let mut bytes = match &line.page {
            Some(Page::Whole { start, bytes }) => {
                Cow::Borrowed(part(bytes, offset.wrapping_sub(*start), length))
            }
            Some(Page::Pieced { start, bytes }) => {
                Cow::Owned(part(bytes, offset.wrapping_sub(*start), length).to_vec())
            }
            None => Cow::Borrowed(&[][..]),
        };
        self.stores
            .patch(self.canonical(space), address, &mut bytes);
        bytes
    }

    /// Where the two spaces are one, a store through either shows in both.
    #[inline]
    fn canonical(&self, space: Space) -> Space {
        match space {
            Space::Ggtt
                if self
                    .view
                    .as_ref()
                    .is_some_and(|view| view.global != view.process) =>
            {
                Space::Ggtt
            }
            _ => Space::Ppgtt,
        }
    }
}

/// Heaps lie at multiples of 4 GiB, so the high bits join the index.
#[inline]
fn line_of(address: u64) -> usize {
    (address >> 12 ^ address >> 20 ^ address >> 29) as usize % CACHED_PAGES
}

#[inline]
fn part(page: &[u8], offset: usize, length: usize) -> &[u8] {
    debug_assert!(page.len() <= PAGE_SIZE);
    let rest = page.get(offset..).unwrap_or_default();
    &rest[..length.min(rest.len())]
}
