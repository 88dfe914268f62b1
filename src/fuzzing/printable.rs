//! The test that output is plain text.

/// A fuzzer traces every comparison, so this makes none for each byte.
pub(super) fn assert_printable(text: &[u8]) {
    const LEAD_OF_HIGH_CONTROLS: u8 = 0xc2;
    let mut occurs = [false; 256];
    let mut note = |bytes: &[u8]| {
        bytes
            .iter()
            .for_each(|byte| occurs[usize::from(*byte)] = true)
    };
    let (blocks, rest) = text.as_chunks::<16>();
    blocks.iter().for_each(|block| note(block));
    note(rest);
    let text = str::from_utf8(text).expect("output is UTF-8");
    let ascii = (0..128)
        .filter(|byte| occurs[usize::from(*byte)])
        .map(char::from);
    let high = memchr::memchr_iter(LEAD_OF_HIGH_CONTROLS, text.as_bytes())
        .filter_map(|at| text[at..].chars().next());
    let control = ascii
        .chain(high)
        .find(|character| character.is_control() && !"\n\t".contains(*character));
    assert_eq!(control, None, "a control character is printed raw");
}
