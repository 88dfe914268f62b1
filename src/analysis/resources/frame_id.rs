//! Finds the driver's count of frames in memory.
//!
//! It lies at the start of the page to which Mesa points the writes that it needs only for their side effects.

use crate::capture::{PAGE_MASK, PAGE_SIZE, Space, frame_in};
use crate::hw::streamer::Operation;
use crate::machine::{Command, Memory};

/// Mesa makes such a write at its first full flush. A capture that has this many others is another driver's.
const MOST_WRITES_TRIED: u32 = 256;

#[derive(Default)]
pub(super) struct FrameId {
    page: Option<u64>,
    writes_tried: u32,
    current: Option<u64>,
}

impl FrameId {
    pub fn current(&self) -> Option<u64> {
        self.current
    }

    #[inline]
    pub fn look_for(&mut self, command: &Command<'_>, memory: &mut Memory<'_>) {
        if self.page.is_some() || self.writes_tried == MOST_WRITES_TRIED {
            return;
        }
        let operation = Operation::decode(
            &command.bytes,
            memory.decoder().generation(),
            command.engine,
        );
        if let Some(Operation::PostSync(write)) = operation
            && write.to.space == Space::Ppgtt
        {
            self.writes_tried += 1;
            let page = write.to.address & !PAGE_MASK;
            self.current = count_at(page, memory);
            self.page = self.current.map(|_| page);
        }
    }

    /// Call it as each submission starts. One from another process keeps the count before it.
    pub fn read(&mut self, memory: &mut Memory<'_>) {
        self.current = self
            .page
            .and_then(|page| count_at(page, memory))
            .or(self.current);
    }
}

fn count_at(page: u64, memory: &mut Memory<'_>) -> Option<u64> {
    frame_in(&memory.read(Space::Ppgtt, page, PAGE_SIZE))
}
