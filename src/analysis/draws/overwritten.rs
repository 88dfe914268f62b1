//! Memory that the GPU writes as it runs, where what the capture holds is out of date.

use std::ops::Range;

use rpds::{HashTrieMapSync, RedBlackTreeMapSync};

use crate::capture::Space;
use crate::memory::Memory;

#[derive(Clone, Copy, PartialEq)]
struct Write {
    value: Option<u32>,
    /// What the file held there at the time.
    captured: Option<u32>,
    submission: u64,
}

#[derive(Clone, Default)]
pub(super) struct Overwritten {
    submission: u64,
    /// What commands have stored.
    dwords: HashTrieMapSync<u64, Write>,
    /// What shaders and blits of this submission can have written: disjoint ranges, start to end.
    ranges: RedBlackTreeMapSync<u64, u64>,
}

impl Overwritten {
    pub fn begin(&mut self, submission: u64) {
        self.submission = submission;
        if !self.ranges.is_empty() {
            self.ranges = RedBlackTreeMapSync::default();
        }
    }

    /// The dword that a command reads at `address`, if that can be known.
    pub fn read(&self, memory: &mut Memory<'_>, space: Space, address: u64) -> Option<u32> {
        let address = memory.masked(address);
        if self
            .range_before(address)
            .is_some_and(|range| range.contains(&address))
        {
            return None;
        }
        let held = memory.dword(space, address);
        match self.dwords.get(&address) {
            Some(write) if write.submission == self.submission => write.value,
            // Either the file missed the write, or the program has put the old value back.
            Some(write) if held == write.captured && held != write.value => None,
            _ => held,
        }
    }

    pub fn store(
        &mut self,
        memory: &mut Memory<'_>,
        space: Space,
        address: u64,
        value: Option<u32>,
    ) {
        let address = memory.masked(address);
        let earlier = self.dwords.get(&address).copied();
        let captured = match earlier {
            Some(earlier) if earlier.submission == self.submission => earlier.captured,
            _ => {
                let stores = std::mem::take(&mut memory.stores);
                let captured = memory.dword(space, address);
                memory.stores = stores;
                captured
            }
        };
        let write = Write {
            value,
            captured,
            submission: self.submission,
        };
        if earlier != Some(write) {
            self.dwords.insert_mut(address, write);
        }
    }

    /// Makes `length` bytes unknown until the submission ends.
    pub fn expose(&mut self, start: u64, length: u64) {
        let mut exposed = start..start.saturating_add(length);
        while let Some(other) = self
            .range_before(exposed.end)
            .filter(|other| other.end >= exposed.start)
        {
            if other.start <= exposed.start && exposed.end <= other.end {
                return;
            }
            self.ranges.remove_mut(&other.start);
            exposed = exposed.start.min(other.start)..exposed.end.max(other.end);
        }
        self.ranges.insert_mut(exposed.start, exposed.end);
    }

    /// The last range that starts at or before `address`.
    fn range_before(&self, address: u64) -> Option<Range<u64>> {
        let (start, end) = self.ranges.range(..=address).next_back()?;
        Some(*start..*end)
    }
}
