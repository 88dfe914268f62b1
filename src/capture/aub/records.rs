//! The slow part of indexing, which needs no lock: finding the next records in the file.

use std::ops::Range;

use prefetch_index::prefetch_index;

use super::record::{self, Record, Target};
use crate::capture::pages::{PAGE_MASK, PAGE_SIZE};
use crate::capture::spool::Window;
use crate::capture::trace_file::TraceFile;

/// Readers wait while records are added to the index, so few are added at once.
const MOST_WRITES: usize = 64;
/// Headers that are fetched from memory side by side.
const FETCHED_AHEAD: usize = 16;

/// Some records that are at hand, and ready to be replayed: memory writes, and perhaps one more of any kind.
pub(in crate::capture) struct Records<'a> {
    pub(super) writes: Vec<MemoryWrites>,
    /// The file from the first record on. If that one is damaged, all the rest of the file.
    rest: Window<'a>,
    /// Where in `rest` the record after the writes is, if it belongs to these.
    other: Option<usize>,
}

/// One record, or a run of them that each write the whole of the next page.
pub(super) struct MemoryWrites {
    pub target: Target,
    /// Of the first.
    pub address: u64,
    /// Where the first one's data is in the file.
    pub data: Range<usize>,
    /// Of one record.
    pub length: usize,
    pub count: usize,
}

impl MemoryWrites {
    fn goes_on_with(&self, next: &Self) -> bool {
        let is_page =
            |writes: &Self| writes.data.len() == PAGE_SIZE && writes.address & PAGE_MASK == 0;
        (next.target, next.length) == (self.target, self.length)
            && is_page(self)
            && is_page(next)
            && next.address == self.address.wrapping_add((self.count * PAGE_SIZE) as u64)
    }
}

impl<'a> Records<'a> {
    /// Those that start at `offset`. `None` at the file's end.
    pub fn read(file: &'a TraceFile, offset: usize) -> Option<Self> {
        let mut rest = file.rest(offset, 1);
        while let Err(error) = record::parse(&rest) {
            let more = file.rest(offset, error.wanted());
            if more.len() <= rest.len() {
                break;
            }
            rest = more;
        }
        let (mut writes, mut done, mut other) = (Vec::<MemoryWrites>::new(), 0, None);
        for number in 0..MOST_WRITES {
            match record::parse(&rest[done..]) {
                Ok((
                    Record::MemoryWrite {
                        target,
                        address,
                        data,
                    },
                    length,
                )) => {
                    if number % FETCHED_AHEAD == 0 {
                        fetch_headers(&rest[done..], length);
                    }
                    let start = offset + (data.as_ptr().addr() - rest.as_ptr().addr());
                    let data = start..start + data.len();
                    let next = MemoryWrites {
                        target,
                        address,
                        data,
                        length,
                        count: 1,
                    };
                    match writes.last_mut() {
                        Some(last) if last.goes_on_with(&next) => last.count += 1,
                        _ => writes.push(next),
                    }
                    done += length;
                }
                // More of the file may make it whole.
                Err(_) if done > 0 => break,
                _ => {
                    other = Some(done);
                    break;
                }
            }
        }
        (!rest.is_empty()).then_some(Self {
            writes,
            rest,
            other,
        })
    }

    /// The file from the record after the writes on.
    pub(super) fn other(&self) -> Option<&[u8]> {
        Some(&self.rest[self.other?..])
    }
}

/// Each header is a cache miss. Pages come in runs, so later headers most likely lie `length` apart.
fn fetch_headers(rest: &[u8], length: usize) {
    /// The end of a memory write's fields, which may lie in the next cache line.
    const LAST_BYTE: usize = 19;
    let length = length.min(2 * PAGE_SIZE);
    // The processor fetches nothing from pages that are not mapped yet, and a real read maps them.
    std::hint::black_box(rest.get(2 * FETCHED_AHEAD * length).copied());
    for ahead in FETCHED_AHEAD..2 * FETCHED_AHEAD {
        prefetch_index(rest, ahead * length);
        prefetch_index(rest, ahead * length + LAST_BYTE);
    }
}
