//! A reader of GPU memory, with a cache of its own.

use std::borrow::Cow;
use std::ops::Range;

use prefetch_index::prefetch_index;

use super::contents::Contents;
use super::overlay::{Depth, Moment};
use crate::capture::{PAGE_MASK, PAGE_SIZE, Page, Space, View};
use crate::machine::decoder::Decoder;
use crate::machine::journal::{Key, Time, Traffic, Write};
use crate::machine::kernel::KernelCache;
use crate::machine::value::{Dword, Source, Unknown};

/// Translations kept at first. A draw touches a few dozen pages, and most readers live for one draw.
const FEW_LINES: usize = 256;
/// Those kept once as many have been pushed out. In a game, that saves three in five walks of the page tables.
const MANY_LINES: usize = 4096;
/// If the journal has more new places than this, emptying the cache is quicker than searching it.
const MAX_PLACES_SEARCHED: usize = 32;

pub(crate) struct Memory<'d> {
    pub(super) decoder: &'d Decoder,
    view: Option<View>,
    address_mask: u64,
    /// What the GPU wrote before this time shows.
    pub(super) now: Time,
    /// Work that counts as having written everything; see [`Self::after`].
    forced: Option<Write>,
    /// Whether one page may be held in several runs, of which a line has only one.
    has_gaps: bool,
    /// Counting it up retires the whole cache at no cost.
    era: u64,
    /// Its length is a power of two.
    cache: Box<[Line<'d>]>,
    evictions: usize,
    /// See [`Self::changing_reads`].
    changing_reads: u64,
    /// The journal's version that the cache takes into account.
    version: usize,
    /// The kernels met in this era that nothing writes to, and the addresses between which they lie.
    pub(super) kernels: (KernelCache, Range<u64>),
    /// See [`Self::note_pages`].
    noted: Option<Vec<(Space, u64)>>,
}

struct Line<'d> {
    /// The era, the page's number and its space.
    key: (u64, u64, Space),
    page: Option<Page<'d>>,
    traffic: Traffic,
}

impl Line<'_> {
    fn empty(count: usize) -> Box<[Self]> {
        let line = |_| Self {
            key: (0, 0, Space::Ggtt),
            page: None,
            traffic: Traffic::default(),
        };
        (0..count).map(line).collect()
    }

    fn holds(&self, offset: usize) -> bool {
        matches!(self.page, Some(Page::Whole { start, bytes }) if offset.wrapping_sub(start) < bytes.len())
    }
}

impl<'d> Memory<'d> {
    /// Holds nothing until it is given a view.
    pub(in crate::machine) fn new(decoder: &'d Decoder) -> Self {
        Self {
            decoder,
            view: None,
            address_mask: u64::MAX,
            now: Time::default(),
            forced: None,
            has_gaps: decoder.capture.is_partial(),
            era: 1,
            cache: Line::empty(FEW_LINES),
            evictions: 0,
            changing_reads: 0,
            version: decoder.journal.version(),
            kernels: Default::default(),
            noted: None,
        }
    }

    /// Another reader of the same moment, which stays there when the walk goes on.
    pub fn frozen(&self) -> Self {
        Self {
            view: self.view,
            address_mask: self.address_mask,
            now: self.now,
            forced: self.forced,
            ..Self::new(self.decoder)
        }
    }

    /// A reader of the moment at which `write` is done. It runs that work whether or not it seems to write what is read.
    pub(in crate::machine) fn after(&self, write: Write, now: Time) -> Self {
        Self {
            now,
            forced: Some(write),
            ..self.frozen()
        }
    }

    /// Switches to one submission's memory at `now`.
    pub(in crate::machine) fn enter(&mut self, view: View, now: Time) {
        if self.view != Some(view) {
            self.view = Some(view);
            self.address_mask = view.address_mask();
            self.forget();
        }
        self.now = now;
        self.catch_up();
    }

    #[inline]
    pub(in crate::machine) fn set_time(&mut self, now: Time) {
        self.now = now;
    }

    /// Takes note of the places that the journal has gained.
    #[inline]
    pub(in crate::machine) fn catch_up(&mut self) {
        if self.version != self.decoder.journal.version() {
            self.drop_touched_lines();
        }
    }

    #[cold]
    fn drop_touched_lines(&mut self) {
        let entries = self.decoder.journal.entries();
        let touched = entries.touched_since(self.version);
        self.version += touched.len();
        if touched.len() > MAX_PLACES_SEARCHED {
            return self.forget();
        }
        for range in touched {
            let pages = range.start >> 12..=(range.end - 1) >> 12;
            let count = self.cache.len();
            let drop_if_touched = |line: &mut Line<'_>| {
                if pages.contains(&line.key.1) {
                    line.key.0 = 0;
                }
            };
            if pages.end() - pages.start() < count as u64 {
                let indices = pages.clone().map(|page| line_of(page << 12, count));
                indices.for_each(|index| drop_if_touched(&mut self.cache[index]));
            } else {
                self.cache.iter_mut().for_each(drop_if_touched);
            }
            if range.start < self.kernels.1.end && self.kernels.1.start < range.end {
                self.kernels = Default::default();
            }
        }
    }

    /// From now on, takes note of each page the first time that it is read.
    pub fn note_pages(&mut self) {
        self.forget();
        self.noted = Some(Vec::new());
    }

    /// The addresses of the pages that have been noted since the last call.
    pub fn take_noted_pages(&mut self) -> Vec<(Space, u64)> {
        self.noted.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// It counts reads of pages that the GPU writes. Any other read gives the same throughout a submission, until [`Self::version`] changes.
    #[inline]
    pub fn changing_reads(&self) -> u64 {
        self.changing_reads
    }

    /// It changes when the GPU is found to write more pages.
    pub fn version(&self) -> usize {
        self.version
    }

    fn forget(&mut self) {
        self.era += 1;
        self.kernels = Default::default();
    }

    /// `address` without its sign extension.
    #[inline]
    pub fn masked(&self, address: u64) -> u64 {
        address & self.address_mask
    }

    pub fn decoder(&self) -> &'d Decoder {
        self.decoder
    }

    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    /// As many of the `length` bytes at `address` as are there, with no shader run. They are copied only
    /// if they cross a page edge, or lie in a page that was written in pieces or stored to.
    #[inline]
    pub fn read(&mut self, space: Space, address: u64, length: usize) -> Cow<'d, [u8]> {
        match self.at_hand(space, address, Depth::Stores).get(..length) {
            Some(bytes) => Cow::Borrowed(bytes),
            None => self.gather(space, address, length),
        }
    }

    /// All `length` bytes, or nothing.
    #[inline]
    pub fn read_exact(
        &mut self,
        space: Space,
        address: u64,
        length: usize,
    ) -> Option<Cow<'d, [u8]>> {
        Some(self.read(space, address, length)).filter(|bytes| bytes.len() == length)
    }

    #[inline]
    pub fn dword(&mut self, space: Space, address: u64) -> Option<u32> {
        Some(u32::from_le_bytes(
            *self.read(space, address, 4).first_chunk()?,
        ))
    }

    /// Whether the capture holds the byte at `address`, or commands or the blitter wrote it.
    #[inline]
    pub fn holds(&mut self, space: Space, address: u64) -> bool {
        let byte = self.read(space, address, 1);
        // Whoever asks will most likely read it next.
        prefetch_index(&byte, 0);
        !byte.is_empty()
    }

    /// Whether the capture holds the byte at `address`, or any work may have written it. It runs no shader.
    #[inline]
    pub fn may_hold(&mut self, space: Space, address: u64) -> bool {
        self.holds(space, address) || self.may_be_written(space, address)
    }

    #[cold]
    fn may_be_written(&mut self, space: Space, address: u64) -> bool {
        self.line(space, self.masked(address)).traffic.has_writes && {
            let contents = self.contents_to(Depth::Footprints, space, address, 1);
            contents.held() == 1
        }
    }

    /// Whether the process's page tables map `address`; `None` if the capture has no tables.
    pub fn maps(&self, address: u64) -> Option<bool> {
        self.decoder.capture.maps(&self.view?, self.masked(address))
    }

    /// The `length` bytes at `address` as the GPU would find them, running whatever work may have written them.
    #[inline]
    pub fn contents(&mut self, space: Space, address: u64, length: usize) -> Contents<'d> {
        match self.untouched(space, address, length) {
            Some(bytes) => Contents::of(bytes.into(), Source::Capture),
            None => self.contents_to(Depth::Shaders, space, address, length),
        }
    }

    /// The `length` bytes at `address`, if they are at hand in a trace and the GPU never writes near them.
    #[inline]
    pub fn untouched(&self, space: Space, address: u64, length: usize) -> Option<&'d [u8]> {
        let bytes = self.at_hand(space, address, Depth::Shaders).get(..length)?;
        (!self.has_gaps && self.forced.is_none()).then_some(bytes)
    }

    /// One dword of [`Self::contents`].
    pub fn value(&mut self, space: Space, address: u64) -> Dword {
        self.contents(space, address, 4).dword(0)
    }

    pub(in crate::machine) fn contents_to(
        &mut self,
        depth: Depth,
        space: Space,
        address: u64,
        length: usize,
    ) -> Contents<'d> {
        let mut contents = Contents::default();
        while contents.bytes.len() < length {
            let done = contents.bytes.len();
            contents.append(self.in_page(
                depth,
                space,
                address.wrapping_add(done as u64),
                length - done,
            ));
        }
        contents
    }

    /// Whether the GPU never stores to the page that holds `address`, so that the capture's bytes there are final.
    #[inline]
    pub(in crate::machine) fn is_plain(&mut self, space: Space, address: u64) -> bool {
        !self.line(space, self.masked(address)).traffic.has_stores
    }

    /// Where a store to `address` is kept. Where the two spaces are one, a store through either shows in both.
    #[inline]
    pub(in crate::machine) fn key(&self, space: Space, address: u64) -> Key {
        let are_apart = self
            .view
            .as_ref()
            .is_some_and(|view| view.global != view.process);
        Key {
            is_global: space == Space::Ggtt && are_apart,
            address: self.masked(address),
        }
    }

    /// The rest of the page from `address` if the cache has it as a slice of the file, as it has for nearly every read.
    #[inline]
    pub(in crate::machine) fn at_hand(&self, space: Space, address: u64, depth: Depth) -> &'d [u8] {
        let address = self.masked(address);
        match self.cache[line_of(address, self.cache.len())] {
            Line {
                key,
                page: Some(Page::Whole { start, bytes }),
                traffic,
            } if key == (self.era, address >> 12, space) && !depth.sees(traffic) => {
                let offset = (address & PAGE_MASK) as usize;
                bytes.get(offset.wrapping_sub(start)..).unwrap_or_default()
            }
            _ => &[],
        }
    }

    #[inline(never)]
    fn gather(&mut self, space: Space, address: u64, length: usize) -> Cow<'d, [u8]> {
        let mut bytes: Cow<'d, [u8]> = Cow::default();
        while bytes.len() < length {
            let (at, left) = (
                address.wrapping_add(bytes.len() as u64),
                length - bytes.len(),
            );
            let more = match self.is_plain(space, at) {
                true => self.captured(space, self.masked(at), left),
                false => self.in_page(Depth::Stores, space, at, left).into_usable(),
            };
            if more.is_empty() {
                break;
            } else if bytes.is_empty() {
                bytes = more;
            } else {
                bytes.to_mut().extend_from_slice(&more);
            }
        }
        bytes
    }

    /// At least one of the `length` bytes at `address`, and none past the end of its page.
    fn in_page(&mut self, depth: Depth, space: Space, address: u64, length: usize) -> Contents<'d> {
        let address = self.masked(address);
        let length = length.min(PAGE_SIZE - (address & PAGE_MASK) as usize);
        // A dump's memory is shown as it is. Its stores only help to follow its commands.
        let is_final = self.decoder.capture.dump().is_some() && depth != Depth::Stores;
        let source = if is_final {
            Source::Dump
        } else {
            Source::Capture
        };
        let mut contents = Contents::of(self.captured(space, address, length), source);
        if contents.bytes.is_empty() {
            let length = self.hole_length(space, address, length);
            contents.bytes = vec![0; length].into();
            contents.add_span(length, Err(Unknown::NotCaptured(address)));
        }
        let is_written = depth.sees(self.line(space, address).traffic) || self.forced.is_some();
        self.changing_reads += u64::from(is_written);
        match self.view {
            Some(view) if is_written && !is_final => {
                let moment = Moment {
                    decoder: self.decoder,
                    view,
                    now: self.now,
                    forced: self.forced,
                };
                moment.overlay(depth, self.key(space, address), contents)
            }
            _ => contents,
        }
    }

    /// How many of the `length` bytes from `address`, which the capture lacks, it lacks too.
    fn hole_length(&mut self, space: Space, address: u64, length: usize) -> usize {
        if self.has_gaps {
            let next = self.view.and_then(|view| {
                self.decoder
                    .capture
                    .next_held(&view, space, address, length)
            });
            return next.map_or(length, |next| (next - address) as usize);
        }
        let offset = (address & PAGE_MASK) as usize;
        match self.line(space, address).page {
            Some(Page::Whole { start, .. } | Page::Pieced { start, .. }) if start > offset => {
                length.min(start - offset)
            }
            _ => length,
        }
    }

    /// What the capture itself holds from `address`, within one page.
    #[inline]
    fn captured(&mut self, space: Space, address: u64, length: usize) -> Cow<'d, [u8]> {
        let offset = (address & PAGE_MASK) as usize;
        match &self.line(space, address).page {
            Some(Page::Whole { start, bytes }) => {
                Cow::Borrowed(part(bytes, offset.wrapping_sub(*start), length))
            }
            Some(Page::Pieced { start, bytes }) => {
                Cow::Owned(part(bytes, offset.wrapping_sub(*start), length).to_vec())
            }
            None => Cow::default(),
        }
    }

    #[inline]
    fn line(&mut self, space: Space, address: u64) -> &Line<'d> {
        let key = (self.era, address >> 12, space);
        let line = &self.cache[line_of(address, self.cache.len())];
        if line.key != key || self.has_gaps && !line.holds((address & PAGE_MASK) as usize) {
            self.evictions += usize::from(line.key.0 == self.era);
            self.fill_line(space, address);
        }
        &self.cache[line_of(address, self.cache.len())]
    }

    #[inline(never)]
    fn fill_line(&mut self, space: Space, address: u64) {
        if self.evictions >= MANY_LINES && self.cache.len() < MANY_LINES {
            self.cache = Line::empty(MANY_LINES);
        }
        if let Some(noted) = &mut self.noted {
            noted.push((space, address & !PAGE_MASK));
        }
        let Decoder {
            capture, journal, ..
        } = self.decoder;
        self.cache[line_of(address, self.cache.len())] = Line {
            key: (self.era, address >> 12, space),
            page: self
                .view
                .and_then(|view| capture.page(&view, space, address)),
            traffic: journal.entries().traffic(address),
        };
    }
}

/// Heaps lie at multiples of 4 GiB, so the high bits join the index.
#[inline]
fn line_of(address: u64, lines: usize) -> usize {
    (address >> 12 ^ address >> 20 ^ address >> 29) as usize & (lines - 1)
}

#[inline]
fn part(page: &[u8], offset: usize, length: usize) -> &[u8] {
    let rest = page.get(offset..).unwrap_or_default();
    &rest[..length.min(rest.len())]
}
