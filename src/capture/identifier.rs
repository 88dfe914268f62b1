//! The block in which Mesa describes itself, at the start of the buffer that it uses for workarounds.

const IDENTIFIER: [u64; 4] = [
    0xffee_ddcc_bbaa_9988,
    0x7766_5544_3322_1100,
    0xffee_ddcc_bbaa_9988,
    0x7766_5544_3322_1100,
];
const DRIVER_BLOCK: u32 = 2;
const FRAME_BLOCK: u32 = 3;
/// Mesa's first submission already has the block, so a capture that lacks it this far in is another driver's.
const SEARCHED_BYTES: usize = 256 << 20;

/// The number of the frame in progress, if `page` starts with the block. Only anv counts it up, as it presents.
pub(crate) fn frame_in(page: &[u8]) -> Option<u64> {
    let body = block(page, FRAME_BLOCK)?;
    body.first_chunk().copied().map(u64::from_le_bytes)
}

/// Such as `Mesa Iris 25.0.7`, if the block lies in `capture`, which is all of its bytes.
pub(crate) fn driver_in(capture: &[u8]) -> Option<String> {
    let searched = &capture[..capture.len().min(SEARCHED_BYTES)];
    let identifier = IDENTIFIER.map(u64::to_le_bytes);
    let mut starts = memchr::memmem::find_iter(searched, identifier.as_flattened());
    let body = starts.find_map(|start| block(&capture[start..], DRIVER_BLOCK))?;
    let text = crate::text::printable(body.split(|byte| *byte == 0).next()?);
    // A release has no commit to name after this word.
    Some(format!(
        "Mesa {}",
        text.trim_end().trim_end_matches(" build")
    ))
}

fn block(page: &[u8], wanted: u32) -> Option<&[u8]> {
    let mut blocks = page.strip_prefix(IDENTIFIER.map(u64::to_le_bytes).as_flattened())?;
    loop {
        let (kind, rest) = blocks.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let (body, rest) =
            rest.split_at_checked((u32::from_le_bytes(*length) as usize).checked_sub(8)?)?;
        if u32::from_le_bytes(*kind) == wanted {
            return Some(body);
        }
        blocks = rest;
    }
}
