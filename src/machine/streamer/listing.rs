//! A buffer of a hang dump that is read as commands though no engine is known to have run it.
//!
//! It may be a context image or plain data, so nothing in it is a fault, a draw or a jump to take.

use super::step::Step;
use crate::capture::PAGE_SIZE;

/// Shorter runs of zeros show as `MI_NOOP`.
const MIN_PADDING: usize = 64;
/// After this much padding no more commands are expected.
const MAX_PADDING: usize = 16 * PAGE_SIZE;

impl Step<'_, '_> {
    /// Moves past zeros, with a remark on them, and ends the buffer at `end`.
    #[cold]
    pub(super) fn skip_padding(&mut self, end: u64) -> Option<String> {
        let (space, address) = self.streamer.flow.position()?;
        if address >= end || !self.memory.holds(space, address) {
            self.streamer.flow.leave();
            return None;
        }
        let left = usize::try_from(end - address).unwrap_or(usize::MAX);
        let mut zeros = |most: usize| {
            let bytes = self.memory.read(space, address, most.min(left));
            bytes.iter().take_while(|byte| **byte == 0).count() & !3
        };
        let length = match zeros(MIN_PADDING) {
            MIN_PADDING => zeros(MAX_PADDING),
            _ => return None,
        };
        let remark = format!("{length} zero bytes at {address:#010x}");
        if length == MAX_PADDING && length < left {
            self.streamer.flow.leave();
            return Some(remark + "; the rest of the buffer is skipped");
        }
        self.advance(length);
        Some(remark)
    }
}
