//! Brings the result's memory up to date with the original's, before each submission.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::TrimError;
use super::output::Output;
use super::pages::{Keep, PageAddress, is_present};
use crate::capture::writer::Sink;
use crate::capture::{Capture, Epoch, PAGE_SIZE, Page, Physical, Pool, Submission, View};
use crate::device::Engine;
use crate::hw::streamer::Operand;
use crate::machine::{Contents, Decoder, Memory};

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
                self.copy_page(page, physical, view, memory, &mut unknown);
                self.output.drain()?;
            }
        }
        Ok(unknown)
    }

    fn copy_page(
        &mut self,
        page: PageAddress,
        physical: Physical,
        view: View,
        memory: &mut Memory<'d>,
        unknown: &mut Vec<Operand>,
    ) {
        let earlier = self.copied.get_mut(&physical);
        let written = earlier
            .as_ref()
            .map_or(0..0, |earlier| earlier.written.clone());
        // What the GPU has written since then, it writes in the result too.
        if let Some(earlier) = earlier
            .filter(|earlier| is_unchanged(self.capture, physical, earlier.epoch, view.epoch))
        {
            earlier.epoch = view.epoch;
            return self
                .output
                .write(page.address, physical, written.start, &earlier.bytes);
        }
        let contents = memory.contents(page.space(), page.address, PAGE_SIZE);
        let written = hull(known_bytes(&contents), written);
        let mut bytes = contents.bytes[written.clone()].to_vec();
        for (gap, _) in contents.gaps() {
            let gap = gap.start.max(written.start)..gap.end.min(written.end);
            if !gap.is_empty() {
                bytes[gap.start - written.start..gap.end - written.start].fill(0);
                let dword = |offset: usize| Operand {
                    space: page.space(),
                    address: page.address + offset as u64,
                };
                unknown.extend((gap.start & !3..gap.end).step_by(4).map(dword));
            }
        }
        if self.copied.contains_key(&physical) {
            self.output
                .write(page.address, physical, written.start, &bytes);
        } else {
            self.output
                .write_first(page.address, physical, written.start, &bytes);
        }
        if !self.output.is_forgetful() {
            bytes = Vec::new();
        }
        self.copied.insert(
            physical,
            Copied {
                epoch: view.epoch,
                written,
                bytes,
            },
        );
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

/// From the first byte that is known through the last.
fn known_bytes(contents: &Contents<'_>) -> Range<usize> {
    let known = contents.spans.iter().filter(|span| span.source.is_ok());
    known.fold(0..0, |known, span| hull(known, span.bytes.clone()))
}

fn hull(a: Range<usize>, b: Range<usize>) -> Range<usize> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b,
        (_, true) => a,
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}
