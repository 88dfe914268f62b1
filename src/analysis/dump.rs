//! GPU memory at one moment.

use std::borrow::Cow;

use super::Selection;
use crate::capture::{Capture, PAGE_MASK, Page, Space, Start, Submission};
use crate::memory::{Memory, Stores};
use crate::walk::{Decoder, Event};

pub(crate) const ROW_BYTES: u64 = 32;

/// A moment in a capture, and an address space.
pub(crate) struct Moment {
    pub submission: Submission,
    /// Without one, it is the start of the submission.
    pub draw: Option<u64>,
    pub space: Space,
    stores: Stores,
}

impl Moment {
    /// The last selected moment at which one of `spaces` holds `address`; failing that, the last of all.
    pub fn find(
        decoder: &Decoder,
        selection: &Selection,
        spaces: &[Space],
        address: u64,
    ) -> Option<Self> {
        // Earlier spaces are preferred whenever they hold it, so they rank first.
        let mut best: Option<(usize, Self)> = None;
        let mut consider = |submission: Submission, draw: Option<u64>, memory: &mut Memory<'_>| {
            let holder = spaces
                .iter()
                .position(|space| memory.holds(*space, address));
            let rank = holder.unwrap_or(spaces.len());
            if let Some(&space) = spaces.get(holder.unwrap_or(0))
                && best.as_ref().is_none_or(|(known, _)| rank <= *known)
            {
                best = Some((
                    rank,
                    Self {
                        submission,
                        draw,
                        space,
                        stores: memory.stores.clone(),
                    },
                ));
            }
        };
        if selection.draws.is_some() {
            let mut walker = decoder.events();
            while let Some(event) = walker.next().filter(|event| !selection.is_past(event)) {
                if let (Event::Command(command), Some(&submission)) = (&event, walker.submission())
                    && let Some((draw, _)) =
                        command.draw().filter(|_| selection.admits_command(command))
                {
                    consider(submission, Some(draw), walker.memory());
                }
            }
        } else {
            let (capture, last) = (
                decoder.capture(),
                selection.submissions.map_or(u64::MAX, |span| span.last),
            );
            let mut memory = Memory::new(capture);
            for submission in capture
                .submissions()
                .take_while(|submission| submission.number <= last)
            {
                if selection.admits_submission(&submission) {
                    memory.enter(submission.view, Stores::default());
                    consider(submission, None, &mut memory);
                }
            }
        }
        best.map(|(_, moment)| moment)
    }

    /// The `length` bytes at `address`, rounded up to whole dwords and cut at the end of the address space.
    pub fn rows<'c>(&self, capture: &'c Capture, address: u64, length: u64) -> Rows<'c> {
        let mut memory = Memory::new(capture);
        memory.enter(self.submission.view, self.stores.clone());
        let next = memory.masked(address);
        let buffers = capture.dump().into_iter().flat_map(|dump| &dump.buffers);
        let mut starts: Vec<u64> = buffers
            .filter_map(|buffer| Some(memory.masked(buffer.address?)))
            .collect();
        if let Start::Batch { address, .. } = self.submission.start {
            starts.push(address);
        }
        starts.sort_unstable();
        let end = next
            .saturating_add(length.div_ceil(4).saturating_mul(4))
            .min(self.submission.view.address_mask() + 1);
        Rows {
            capture,
            memory,
            submission: self.submission,
            space: self.space,
            starts,
            next,
            end,
        }
    }
}

pub(crate) enum Row<'c> {
    /// Whole dwords. Where memory ends within the last, the rest of it is zero.
    Data { address: u64, bytes: Cow<'c, [u8]> },
    /// The capture holds none of these bytes.
    Hole { address: u64, length: u64 },
}

pub(crate) struct Rows<'c> {
    capture: &'c Capture,
    memory: Memory<'c>,
    submission: Submission,
    space: Space,
    /// Where the buffers of a dump or bare batch begin, in order.
    starts: Vec<u64>,
    next: u64,
    end: u64,
}

impl Rows<'_> {
    /// The first address after `address`, which is not held, where memory may begin.
    fn candidate_after(&self, address: u64) -> u64 {
        let written = match self
            .capture
            .page(&self.submission.view, self.space, address)
        {
            Some(Page::Whole { start, .. } | Page::Pieced { start, .. }) => {
                Some((address & !PAGE_MASK) + start as u64)
            }
            None => None,
        };
        let buffer = self
            .starts
            .get(self.starts.partition_point(|start| *start <= address));
        let later = written
            .into_iter()
            .chain(buffer.copied())
            .filter(|start| *start > address);
        later.fold((address | PAGE_MASK) + 1, u64::min)
    }
}

impl<'c> Iterator for Rows<'c> {
    type Item = Row<'c>;

    fn next(&mut self) -> Option<Row<'c>> {
        let address = self.next;
        let wanted = self
            .end
            .checked_sub(address)
            .filter(|left| *left > 0)?
            .min(ROW_BYTES);
        let mut bytes = self.memory.read(self.space, address, wanted as usize);
        if bytes.is_empty() {
            while self.next < self.end && !self.memory.holds(self.space, self.next) {
                self.next = self.candidate_after(self.next).min(self.end);
            }
            return Some(Row::Hole {
                address,
                length: self.next - address,
            });
        }
        let whole = bytes.len().next_multiple_of(4);
        if whole != bytes.len() {
            bytes.to_mut().resize(whole, 0);
        }
        self.next += whole as u64;
        Some(Row::Data { address, bytes })
    }
}
