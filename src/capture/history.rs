//! The writes to one page that is written in pieces.

use std::ops::Range;

use smallvec::SmallVec;

use super::units::{Epoch, PAGE_SIZE};

/// Partial writes that may pile up on a page before the dead ones are left behind.
pub(super) const MIN_PILE: u16 = 32;

/// One write, cut to a page. An empty one is a barrier: what follows it repeats all that is still live.
#[derive(Clone, Copy)]
pub(super) struct Write {
    pub source: u64,
    pub epoch: Epoch,
    pub start: u16,
    pub end: u16,
}

impl Write {
    pub fn whole(source: u64, epoch: Epoch) -> Self {
        Self {
            source,
            epoch,
            start: 0,
            end: PAGE_SIZE as u16,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }

    pub fn covers(self, range: &Range<usize>) -> bool {
        usize::from(self.start) <= range.start && range.end <= self.end.into()
    }

    /// Where in the file the byte at `offset` in the page is.
    pub fn source_of(self, offset: usize) -> usize {
        self.source as usize + offset - usize::from(self.start)
    }
}

#[derive(Default)]
pub(super) struct History {
    writes: SmallVec<[Write; 1]>,
    /// How far back a reader may have to look, and how far that was after the last barrier.
    pile: u16,
    live: u16,
}

impl History {
    /// Those up to and with `epoch`, oldest first.
    pub fn until(&self, epoch: Epoch) -> &[Write] {
        &self.writes[..self.writes.partition_point(|write| write.epoch <= epoch)]
    }

    pub fn push(&mut self, write: Write) {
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
