//! Brings the result's memory up to date with the original's, before each submission.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::TrimError;
use super::output::Output;
use super::pages::{Keep, PageAddress, Wanted, is_present};
use crate::capture::writer::Sink;
use crate::capture::{Capture, Epoch, PAGE_SIZE, Page, Physical, Pool, Submission, View};
use crate::device::Engine;
use crate::hw::streamer::Operand;
use crate::machine::{Decoder, Memory};

/// Where the search for room for a new batch starts. It is low enough for every generation.
const FIRST_OWN_ADDRESS: u64 = 0x7000_0000;
const OWN_ADDRESS_STEP: u64 = 1 << 24;
/// Stands for the memory of new batches, which the original lacks.
const OWN_POOL: Pool = Pool::Flat(u16::MAX);

pub(super) struct Copier<'s, 'd, W> {
    capture: &'d Capture,
    output: Output<'s, W>,
    copied: FxHashMap<Physical, Copied>,
    own_bytes: u64,
}

/// A page of the original that is in the result.
struct Copied {
    epoch: Epoch,
    /// The bytes of it that have been written.
    written: Range<usize>,
    /// Those bytes, where the format wants them again for each submission.
    bytes: Vec<u8>,
}

impl<'s, 'd, W: Write> Copier<'s, 'd, W> {
    pub fn new(decoder: &'d Decoder, sink: &'s mut Sink<W>) -> Self {
        let capture = decoder.capture();
        Self {
            capture,
            output: Output::new(capture, sink),
            copied: FxHashMap::default(),
            own_bytes: 0,
        }
    }

    /// Gives the dwords that are unknown and had to be written all the same, as a page can have no hole.
    pub fn copy(
        &mut self,
        pages: &BTreeMap<PageAddress, Keep>,
        wanted: &Wanted,
        view: View,
        engine: Engine,
        memory: &mut Memory<'d>,
    ) -> Result<Vec<Operand>, TrimError> {
        self.output.enter(view, engine);
        let mut unknown = Vec::new();
        for (&page, &keep) in pages {
            let physical = self.capture.translate(&view, page.space(), page.address);
            self.output.map(page, physical);
            if let (Keep::Contents, Some(physical)) = (keep, physical) {
                let read = || KnownPage::read(page, wanted, memory);
                let dword = |offset: usize| Operand {
                    space: page.space(),
                    address: page.address + offset as u64,
                };
                unknown.extend(
                    self.copy_page(page.address, physical, view.epoch, read)
                        .into_iter()
                        .map(dword),
                );
                self.output.drain()?;
            }
        }
        Ok(unknown)
    }

    /// Gives the offsets of the unknown dwords among those that it wrote.
    fn copy_page(
        &mut self,
        address: u64,
        physical: Physical,
        epoch: Epoch,
        read: impl FnOnce() -> KnownPage,
    ) -> Vec<usize> {
        let earlier = self.copied.get_mut(&physical);
        let before = earlier.as_ref().map(|earlier| earlier.written.clone());
        // What the GPU has written since then, it writes in the result too.
        if let Some(earlier) =
            earlier.filter(|earlier| is_unchanged(self.capture, physical, earlier.epoch, epoch))
        {
            earlier.epoch = epoch;
            self.output
                .write(address, physical, earlier.written.start, &earlier.bytes);
            return Vec::new();
        }
        let page = read();
        let written = hull(page.known_range(), before.clone().unwrap_or_default());
        let bytes = &page.bytes[written.clone()];
        match before {
            Some(_) => self.output.write(address, physical, written.start, bytes),
            None => self
                .output
                .write_first(address, physical, written.start, bytes),
        }
        let mut unknown: Vec<usize> = written
            .clone()
            .filter(|offset| !page.is_known[*offset])
            .map(|offset| offset & !3)
            .collect();
        unknown.dedup();
        let bytes = if self.output.is_forgetful() {
            bytes.to_vec()
        } else {
            Vec::new()
        };
        self.copied.insert(
            physical,
            Copied {
                epoch,
                written,
                bytes,
            },
        );
        unknown
    }

    /// The start of `bytes` that this submission does not use.
    pub fn free_address(&self, pages: &BTreeMap<PageAddress, Keep>, view: View, bytes: u64) -> u64 {
        let is_free = |address: u64| {
            let is_used = |is_global| {
                pages
                    .range(
                        PageAddress { is_global, address }..PageAddress {
                            is_global,
                            address: address + bytes,
                        },
                    )
                    .next()
                    .is_some()
            };
            !is_used(false)
                && !is_used(true)
                && !is_present(
                    self.capture,
                    &view,
                    PageAddress {
                        is_global: false,
                        address,
                    },
                )
        };
        let mut candidates = (0..super::pages::MAX_BYTES / PAGE_SIZE as u64)
            .map(|step| FIRST_OWN_ADDRESS + step * OWN_ADDRESS_STEP);
        candidates
            .find(|address| is_free(*address))
            .unwrap_or(FIRST_OWN_ADDRESS)
    }

    /// Puts bytes that the original lacks at the start of a page.
    pub fn add_own(&mut self, address: u64, bytes: &[u8]) {
        for (address, bytes) in (address..).step_by(PAGE_SIZE).zip(bytes.chunks(PAGE_SIZE)) {
            let physical = OWN_POOL.at(self.own_bytes);
            self.own_bytes += PAGE_SIZE as u64;
            self.output.map(
                PageAddress {
                    is_global: false,
                    address,
                },
                Some(physical),
            );
            self.output.write_first(address, physical, 0, bytes);
        }
    }

    pub fn submit(
        &mut self,
        submission: &Submission,
        engine: Engine,
        ring: Vec<u8>,
    ) -> Result<(), TrimError> {
        self.output.submit(submission, engine, ring)
    }

    pub fn finish(mut self) -> Result<(), TrimError> {
        Ok(self.output.drain()?)
    }
}

/// Whether the trace gives a page the same bytes at both moments.
fn is_unchanged(capture: &Capture, physical: Physical, then: Epoch, now: Epoch) -> bool {
    fn parts<'p>(page: &'p Option<Page<'_>>) -> (usize, &'p [u8]) {
        match page {
            Some(Page::Whole { start, bytes }) => (*start, bytes),
            Some(Page::Pieced { start, bytes }) => (*start, bytes),
            None => (0, &[]),
        }
    }
    capture.epochs_written(physical, then, now).is_empty()
        || parts(&capture.physical_page(physical, then))
            == parts(&capture.physical_page(physical, now))
}

/// A page of the original, with zeros for the bytes that are unknown.
struct KnownPage {
    bytes: [u8; PAGE_SIZE],
    is_known: [bool; PAGE_SIZE],
}

impl KnownPage {
    fn read(page: PageAddress, wanted: &Wanted, memory: &mut Memory<'_>) -> Self {
        let mut known = Self {
            bytes: [0; PAGE_SIZE],
            is_known: [false; PAGE_SIZE],
        };
        let contents = memory.contents(page.space(), page.address, PAGE_SIZE);
        for span in contents.spans.iter().filter(|span| span.source.is_ok()) {
            known.set(span.bytes.start, &contents.bytes[span.bytes.clone()]);
        }
        for part in wanted.state_in(page) {
            if known.is_known[part.clone()].contains(&false) {
                known.set(
                    part.start,
                    &memory.read(page.space(), page.address + part.start as u64, part.len()),
                );
            }
        }
        known
    }

    fn set(&mut self, offset: usize, bytes: &[u8]) {
        self.bytes[offset..][..bytes.len()].copy_from_slice(bytes);
        self.is_known[offset..][..bytes.len()].fill(true);
    }

    /// From the first byte that is known through the last.
    fn known_range(&self) -> Range<usize> {
        let first = self.is_known.iter().position(|is_known| *is_known);
        let last = self.is_known.iter().rposition(|is_known| *is_known);
        first
            .zip(last)
            .map_or(0..0, |(first, last)| first..last + 1)
    }
}

fn hull(a: Range<usize>, b: Range<usize>) -> Range<usize> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b,
        (_, true) => a,
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}
