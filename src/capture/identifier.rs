//! The block in which Mesa describes itself, at the start of the buffer that it uses for workarounds.

const IDENTIFIER: [u64; 4] = [
    0xffee_ddcc_bbaa_9988,
    0x7766_5544_3322_1100,
    0xffee_ddcc_bbaa_9988,
    0x7766_5544_3322_1100,
];
const FRAME_BLOCK: u32 = 3;

/// The number of the frame in progress, if `page` starts with the block. Only anv counts it up, as it presents.
pub(crate) fn frame_in(page: &[u8]) -> Option<u64> {
    let mut blocks = page.strip_prefix(IDENTIFIER.map(u64::to_le_bytes).as_flattened())?;
    loop {
        let (kind, rest) = blocks.split_first_chunk()?;
        let (length, body) = rest.split_first_chunk()?;
        if u32::from_le_bytes(*kind) == FRAME_BLOCK {
            return body.first_chunk().copied().map(u64::from_le_bytes);
        }
        blocks = body.get((u32::from_le_bytes(*length) as usize).checked_sub(8)?..)?;
    }
}
