//! What a queue's saved context images tell of it. Linux 6.12 prints none of this.

use crate::capture::PAGE_MASK;
use crate::capture::aub::is_context_image;
use crate::capture::dump::{BufferKind, HangDump, QueueContext};

/// A saved register: the dword of the image that names it, and its offset within the engine.
type Saved = (usize, u32);

const RING_START: Saved = (0x08, 0x038);
const BATCH_HIGH: Saved = (0x0c, 0x168);
const BATCH_LOW: Saved = (0x0e, 0x140);
const SPACE_ID: Saved = (0x2e, 0x278);

pub(super) fn complete_queue(dump: &mut HangDump) {
    let Some(mut queue) = dump.queue.take() else {
        return;
    };
    let images = dump.buffers.iter();
    let images = images.filter(|buffer| buffer.kind == BufferKind::Context);
    for (context, image) in queue.contexts.iter_mut().zip(images) {
        if is_context_image(dump.bytes(image)) {
            complete(context, dump.bytes(image));
        }
    }
    dump.queue = Some(queue);
}

fn complete(context: &mut QueueContext, image: &[u8]) {
    let dword = |index: usize| Some(u32::from_le_bytes(*image.as_chunks().0.get(index)?));
    let saved = |(index, offset): Saved| {
        let is_named = dword(index)? & 0x7ff == offset;
        dword(index + 1).filter(|_| is_named)
    };
    if context.ring_address.is_none() && !context.has_indirect_ring {
        let start = saved(RING_START).map(|start| u64::from(start) & !PAGE_MASK);
        context.ring_address = start.filter(|start| *start != 0);
    }
    context.space_id = saved(SPACE_ID)
        .map(|id| id & 0xf_ffff)
        .filter(|id| *id != 0);
    // Bit 0 is set while a batch runs.
    let running = saved(BATCH_LOW).filter(|low| low & 1 != 0);
    context.batch_pointer = saved(BATCH_HIGH)
        .zip(running)
        .map(|(high, low)| u64::from(high) << 32 | u64::from(low & !3));
}
