//! Reading the next command's bytes from the ring or the running batch.

use std::borrow::Cow;

use super::step::Step;
use crate::capture::Space;
use crate::machine::flow::Ring;
use crate::machine::memory::Depth;
use crate::machine::value::Source;

/// A command's bytes, as far as memory holds them.
pub(super) struct Fetched<'d> {
    pub bytes: Cow<'d, [u8]>,
    pub source: Source,
}

impl<'d> Step<'_, 'd> {
    /// The next `length` bytes, or as many as there are.
    #[inline]
    pub(super) fn peek(&mut self, length: usize) -> Fetched<'d> {
        let Some(batch) = self.streamer.flow.batches.last() else {
            return self.peek_ring(length);
        };
        match self
            .memory
            .at_hand(batch.space, batch.next, Depth::Stores)
            .get(..length)
        {
            Some(bytes) if batch.generated.is_empty() => Fetched {
                bytes: bytes.into(),
                source: Source::Capture,
            },
            _ => self.peek_slowly(
                batch.space,
                batch.next,
                batch.generated.contains(&batch.next),
                length,
            ),
        }
    }

    #[inline(never)]
    fn peek_slowly(
        &mut self,
        space: Space,
        address: u64,
        is_generated: bool,
        length: usize,
    ) -> Fetched<'d> {
        let depth = if is_generated {
            Depth::Shaders
        } else {
            Depth::Stores
        };
        let contents = self.memory.contents_to(depth, space, address, length);
        let sources = contents
            .spans
            .iter()
            .map(|span| span.source.clone().unwrap_or(Source::Streamer));
        Fetched {
            source: sources.max().unwrap_or_default(),
            bytes: contents.into_usable(),
        }
    }

    fn peek_ring(&mut self, length: usize) -> Fetched<'d> {
        let Ring {
            base,
            size,
            head,
            left,
        } = self.streamer.flow.ring;
        let length = length.min(left as usize);
        let before_wrap = length.min(size.saturating_sub(head) as usize);
        let mut bytes = self
            .memory
            .read(Space::Ggtt, base.wrapping_add(head.into()), before_wrap);
        if before_wrap < length && bytes.len() == before_wrap {
            let rest = self.memory.read(Space::Ggtt, base, length - before_wrap);
            bytes.to_mut().extend_from_slice(&rest);
        }
        let source = Source::Capture;
        Fetched { bytes, source }
    }

    /// Moves past `length` bytes.
    #[inline]
    pub(super) fn advance(&mut self, length: usize) {
        let flow = &mut self.streamer.flow;
        if let Some(batch) = flow.batches.last_mut() {
            batch.next = self.memory.masked(batch.next.wrapping_add(length as u64));
            return;
        }
        let ring = &mut flow.ring;
        let length = (length as u32).min(ring.left);
        ring.head = ring
            .head
            .wrapping_add(length)
            .checked_rem(ring.size)
            .unwrap_or(0);
        ring.left -= length;
    }
}
