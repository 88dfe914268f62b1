//! The GuC's latest messages to the kernel, which are an Xe dump's only record of a page fault.

use crate::capture::PAGE_MASK;
use crate::capture::dump::page_fault::faulting_class;
use crate::capture::dump::{Access, FaultSource, PageFault, Queue};

/// The descriptors before the two rings.
const DESCRIPTOR_DWORDS: usize = 1024;
/// The high half of an event from the GuC. The low half is its action.
const EVENT: u32 = 0x9000;
const SCHEDULING_CHANGED: u32 = 0x1002;
const CONTEXT_RESET: u32 = 0x1008;
const DEREGISTERED: u32 = 0x4600;
const MEMORY_ERROR: u32 = 0x6000;
const PAGE_FAULT: u32 = 0x6002;

/// The two rings between the kernel and the GuC. Sizes and positions count dwords.
#[derive(Default)]
pub(in crate::capture::dump) struct Channel {
    to_guc_size: Option<usize>,
    from_guc_size: Option<usize>,
    /// Where the GuC would write its next message.
    from_guc_end: Option<usize>,
    is_from_guc: bool,
    pub(super) bytes: Vec<u8>,
}

impl Channel {
    /// Takes a line of the section, with its key in lower case.
    pub(super) fn entry(&mut self, key: &str, value: &str) {
        match (key, self.is_from_guc) {
            _ if key.starts_with("h2g ctb") => self.is_from_guc = false,
            _ if key.starts_with("g2h ctb") => self.is_from_guc = true,
            ("size", false) => self.to_guc_size = value.parse().ok(),
            ("size", true) => self.from_guc_size = value.parse().ok(),
            // The tail comes second, and also covers what the kernel had not yet read.
            ("head (memory)" | "tail (memory)", true) => self.from_guc_end = value.parse().ok(),
            _ => {}
        }
    }

    /// The ring from the GuC, oldest dword first.
    fn history(&self) -> Option<Vec<u32>> {
        let rings = self.bytes.as_chunks().0.get(DESCRIPTOR_DWORDS..)?;
        let ring = rings.get(self.to_guc_size?..)?.get(..self.from_guc_size?)?;
        let (newer, older) = ring.split_at_checked(self.from_guc_end?)?;
        let dwords = older.iter().chain(newer);
        Some(dwords.map(|bytes| u32::from_le_bytes(*bytes)).collect())
    }

    /// The fault that ended `queue`. The kernel serves most faults, so only the last one before
    /// the queue's memory error counts. A fault names no queue, but an address space and an engine class.
    pub(super) fn fatal_fault(&self, queue: &Queue) -> Option<PageFault> {
        let (guc_id, history) = (queue.guc_id?, self.history()?);
        let own_space = queue.contexts.first().and_then(|context| context.space_id);
        let (mut latest, mut latest_of_class) = (None, None);
        let (mut fatal, mut is_id_free) = (None, false);
        for (action, payload) in events(&history) {
            match (action, payload) {
                (PAGE_FAULT, &[engine, space, low, high])
                    if own_space.is_none_or(|own| own == space >> 12) =>
                {
                    let address = (u64::from(high) << 32 | u64::from(low)) & !PAGE_MASK;
                    latest = Some(PageFault {
                        access: Access::numbered(low & 3),
                        ..PageFault::at(Some(address), FaultSource::GucMessages)
                    });
                    if faulting_class(engine >> 25 & 7) == queue.class {
                        latest_of_class = latest;
                    }
                }
                (DEREGISTERED, &[id, ..]) if id == guc_id => {
                    (is_id_free, latest, latest_of_class) = (true, None, None);
                }
                (SCHEDULING_CHANGED | CONTEXT_RESET | MEMORY_ERROR, &[id, ..]) if id == guc_id => {
                    // An id is given out again, and what came before was an earlier queue's.
                    if std::mem::take(&mut is_id_free) {
                        fatal = None;
                    }
                    if action == MEMORY_ERROR && fatal.is_none() {
                        let unplaced = PageFault::at(None, FaultSource::GucMessages);
                        fatal = latest_of_class.or(latest).or(Some(unplaced));
                    }
                }
                _ => {}
            }
        }
        fatal
    }
}

/// The action and payload of each event. A message is a dword whose low half is its length, then
/// that many dwords. The oldest may be partly overwritten, so what is no event is stepped over.
fn events(mut dwords: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    std::iter::from_fn(move || {
        loop {
            let (header, rest) = dwords.split_first()?;
            dwords = rest;
            let length = (header & 0xffff) as usize;
            if length <= 0xff
                && let Some(([first, payload @ ..], later)) = rest.split_at_checked(length)
                && first >> 16 == EVENT
            {
                dwords = later;
                return Some((first & 0xffff, payload));
            }
        }
    })
}
