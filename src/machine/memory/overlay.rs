//! Lays what the GPU wrote over the capture's bytes, within one page.
//!
//! It goes back in time from the reader's moment, and each byte takes the first write that it meets. So work is run
//! only while some byte that it may have written is still open.

use std::ops::Range;

use super::contents::{Contents, Span};
use crate::capture::{PAGE_MASK, PAGE_SIZE, View};
use crate::eu::ByteMask;
use crate::machine::decoder::Decoder;
use crate::machine::journal::{Key, Region, RegionKind, Store, Time, Traffic, Write};
use crate::machine::runs::Run;
use crate::machine::value::{Known, NotRun, Source, Unknown};

/// How much of what the GPU wrote a read takes into account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::machine) enum Depth {
    /// What commands and the blitter wrote.
    Stores,
    /// Also what shaders may have written, as unknown.
    Footprints,
    /// Also what shaders wrote, by running them.
    Shaders,
}

impl Depth {
    #[inline]
    pub(super) fn sees(self, traffic: Traffic) -> bool {
        match self {
            Self::Stores => traffic.has_stores,
            Self::Footprints | Self::Shaders => traffic.has_writes,
        }
    }
}

/// The reader's place in the walk.
#[derive(Clone, Copy)]
pub(super) struct Moment<'d> {
    pub decoder: &'d Decoder,
    pub view: View,
    pub now: Time,
    pub forced: Option<Write>,
}

impl<'d> Moment<'d> {
    /// `captured` is what the capture holds at `key`, and ends within its page.
    pub fn overlay(self, depth: Depth, key: Key, captured: Contents<'d>) -> Contents<'d> {
        let first = (key.address & PAGE_MASK) as usize;
        let wanted = first..first + captured.bytes.len();
        let mut open = ByteMask::NONE;
        open.insert(wanted.clone());
        let mut overlay = Overlay {
            moment: self,
            depth,
            page: key.at(key.address & !PAGE_MASK),
            wanted,
            open,
            captured,
            written: Vec::new(),
            standing: None,
        };
        overlay.go_back();
        overlay.finish()
    }
}

struct Overlay<'d> {
    moment: Moment<'d>,
    depth: Depth,
    page: Key,
    /// All ranges and masks count bytes of the page.
    wanted: Range<usize>,
    /// The bytes that no later write has settled.
    open: ByteMask,
    captured: Contents<'d>,
    written: Vec<Span>,
    /// Of the submission that was looked at last, by its first time.
    standing: Option<(Time, Standing)>,
}

/// What has become of the page since some submission.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Same,
    /// The trace has given some of its bytes new values.
    Changed,
    /// The address led to other memory then.
    Elsewhere,
}

impl<'d> Overlay<'d> {
    fn go_back(&mut self) {
        let mut stores = self.stores();
        let mut work = self.latest_work(self.moment.now);
        while !self.open.is_empty() {
            let work_time = work.as_ref().map(|(write, _)| write.time);
            if let Some((address, store)) = stores.pop_if(|(_, store)| Some(store.time) > work_time)
            {
                self.apply_store(address, store);
            } else if let Some((write, regions)) = work {
                self.apply_work(write, &regions);
                work = self.latest_work(write.time);
            } else {
                break;
            }
        }
    }

    /// The last store to each wanted dword, the latest last.
    fn stores(&self) -> Vec<(u64, Store)> {
        let Range { start, end } = self.addresses(&self.wanted);
        let entries = self.moment.decoder.journal.entries();
        let stores = entries.stores(self.page.at(start & !3), end, self.moment.now);
        let mut stores: Vec<_> = stores
            .map(|(address, store)| (address, store.clone()))
            .collect();
        stores.sort_unstable_by_key(|(_, store)| store.time);
        stores
    }

    fn latest_work(&self, before: Time) -> Option<(Write, Vec<Region>)> {
        if self.page.is_global || self.open.is_empty() {
            return None;
        }
        let is_wanted = |region: &Region| {
            let is_seen = self.depth != Depth::Stores || region.kind == RegionKind::Blit;
            is_seen && !self.open_in(region).is_empty()
        };
        let entries = self.moment.decoder.journal.entries();
        let found = entries.latest_work(self.addresses(&self.wanted), before, is_wanted);
        match self
            .moment
            .forced
            .filter(|forced| forced.time < before && self.depth == Depth::Shaders)
        {
            Some(forced)
                if found
                    .as_ref()
                    .is_none_or(|(write, _)| write.time < forced.time) =>
            {
                Some((forced, Vec::new()))
            }
            _ => found,
        }
    }

    fn apply_store(&mut self, address: u64, Store { time, value }: Store) {
        if self.standing_since(time) == Standing::Elsewhere {
            return;
        }
        let offset = (address & PAGE_MASK) as usize;
        let source = value.source.map(|source| source.max(Source::Streamer));
        for (at, byte) in (offset..).zip(value.bits.to_le_bytes()) {
            if self.open.contains(at) {
                self.settle(at..at + 1, Some(&[byte]), source.clone());
            }
        }
    }

    fn apply_work(&mut self, write: Write, regions: &[Region]) {
        let standing = self.standing_since(write.time);
        let is_reused =
            |region: &Region| standing == Standing::Changed && region.kind == RegionKind::Image;
        if standing == Standing::Elsewhere {
            return;
        } else if regions.iter().any(is_reused) {
            return self.open = ByteMask::NONE;
        } else if self.open.is_empty() {
            return;
        }
        let Moment { decoder, now, .. } = self.moment;
        let stop = match (write.can_run, self.depth) {
            (false, _) => Some(Unknown::of_work(write.writer, NotRun::NotRasterised)),
            (true, Depth::Footprints) => Some(Unknown::of_work(write.writer, NotRun::TurnedOff)),
            (true, _) => match &*(decoder.runner)(decoder, write, now) {
                Ok(run) => {
                    self.apply_run(write, run);
                    run.stop.clone()
                }
                Err(cause) => Some(cause.clone()),
            },
        };
        let Some(cause) = stop else { return };
        for region in regions {
            for bytes in self.open_in(region).runs() {
                self.settle(bytes, None, Err(cause.clone()));
            }
        }
    }

    fn apply_run(&mut self, write: Write, run: &Run) {
        let pages = &run.outcome.pages;
        let Ok(index) = pages.binary_search_by_key(&self.page.address, |page| page.address) else {
            return;
        };
        let (written, page) = (&pages[index].written, &pages[index].page);
        for bytes in both(&both(&self.open, written), &page.unknown).runs() {
            self.settle(bytes, None, Err(run.cause.clone()));
        }
        for bytes in both(&self.open, written).runs() {
            self.settle(
                bytes.clone(),
                Some(&page.bytes[bytes]),
                Ok(Source::Work(write.writer)),
            );
        }
    }

    /// Also closes the bytes that the trace has given new values since `time`, as no earlier write can show there.
    fn standing_since(&mut self, time: Time) -> Standing {
        let Moment { decoder, view, .. } = self.moment;
        let Some((start, then)) = decoder.journal.entries().submission_at(time) else {
            return Standing::Elsewhere;
        };
        match self.standing {
            _ if then == view => Standing::Same,
            Some((known, standing)) if known == start => standing,
            _ => {
                let standing = self.compare_with(then);
                self.standing = Some((start, standing));
                standing
            }
        }
    }

    fn compare_with(&mut self, then: View) -> Standing {
        let Moment { decoder, view, .. } = self.moment;
        let translate = |view: &View| {
            decoder
                .capture
                .translate(view, self.page.space(), self.page.address)
        };
        // Only a trace tells when its memory changes, so in other captures a write lasts for one submission.
        let Some(page) = translate(&view)
            .filter(|page| translate(&then) == Some(*page) && !decoder.capture.is_partial())
        else {
            return Standing::Elsewhere;
        };
        let epochs = (then.epoch, view.epoch);
        let Some(changed) =
            decoder
                .journal
                .changes(&decoder.capture, page, self.wanted.clone(), epochs)
        else {
            return Standing::Same;
        };
        changed.runs().for_each(|bytes| self.open.remove(bytes));
        Standing::Changed
    }

    fn settle(&mut self, bytes: Range<usize>, values: Option<&[u8]>, source: Known<Source>) {
        self.open.remove(bytes.clone());
        let bytes = bytes.start - self.wanted.start..bytes.end - self.wanted.start;
        if let Some(values) = values {
            self.captured.bytes.to_mut()[bytes.clone()].copy_from_slice(values);
        }
        self.written.push(Span { bytes, source });
    }

    fn finish(mut self) -> Contents<'d> {
        if self.written.is_empty() {
            return self.captured;
        }
        self.written.sort_unstable_by_key(|span| span.bytes.start);
        let below = self.captured.source(0..self.wanted.len());
        let mut contents = Contents {
            bytes: self.captured.bytes,
            ..Contents::default()
        };
        let mut done = 0;
        for span in self.written {
            contents.add_span(span.bytes.start - done, below.clone());
            contents.add_span(span.bytes.len(), span.source);
            done = span.bytes.end;
        }
        contents.add_span(self.wanted.len() - done, below);
        contents
    }

    fn addresses(&self, bytes: &Range<usize>) -> Range<u64> {
        self.page.address + bytes.start as u64..self.page.address + bytes.end as u64
    }

    fn open_in(&self, region: &Region) -> ByteMask {
        let offset = |address: u64| {
            address
                .saturating_sub(self.page.address)
                .min(PAGE_SIZE as u64) as usize
        };
        let mut bytes = ByteMask::NONE;
        bytes.insert(offset(region.start)..offset(region.end));
        both(&bytes, &self.open)
    }
}

fn both(a: &ByteMask, b: &ByteMask) -> ByteMask {
    ByteMask(std::array::from_fn(|word| a.0[word] & b.0[word]))
}
