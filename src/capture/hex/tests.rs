use proptest::prelude::*;

use super::*;

const BATCH: [u32; 6] = [0x6904_0302, 0x7a00_0004, 0x0010_0000, 0, 0, 0x0500_0000];

fn bytes(dwords: &[u32]) -> Vec<u8> {
    dwords
        .iter()
        .flat_map(|dword| dword.to_le_bytes())
        .collect()
}

#[test]
fn every_spelling_gives_the_same_dwords() {
    let spellings = [
        "69040302 7a000004 00100000 00000000 00000000 05000000",
        "0x69040302\n0x7a000004\n0x100000\n0x0\n0x0\n0x5000000\n",
        "A batch that hangs:\r\n\r\n0000: 69040302 7A000004 00100000 00000000\r\n0010: 00000000 05000000\r\nThanks",
        "[0000] 69040302 7a000004 00100000 00000000\n[0010] 00000000 05000000\n",
        "00000000 :  69040302\n00000004 :  7a000004\n00000008 :  00100000\n0000000c :  00000000\n00000010 :  00000000\n00000014 :  05000000\n",
        "0x7f10 <batch>:\t0x69040302\t0x7a000004\t0x00100000\t0x00000000\n0x7f20 <batch+16>:\t0x00000000\t0x05000000\n",
        "00000000: 0203 0469 0400 007a 0000 1000 0000 0000  ...i...z........\n00000010: 0000 0000 0000 0005                      ........\n",
        "00000000: 69040302 7a000004 00100000 00000000  ...i...z........\n00000010: 00000000 05000000                    ........\n",
        "00000000  02 03 04 69 04 00 00 7a  00 00 10 00 00 00 00 00  |...i...z........|\n00000010  00 00 00 00 00 00 00 05                           |........|\n00000018\n",
        "00000000: 02030469 0400007a 00001000 00000000  ...i...z........\n00000010: 00000000 00000005                    ........\n",
        "020304690400007a000010000000000000000000\n00000005\n",
        "0000000 0302 6904 0004 7a00 0000 0010 0000 0000\n0000010 0000 0000 0000 0500\n0000018\n",
        "0000000 69040302 7a000004 00100000 00000000\n0000020 00000000 05000000\n0000030\n",
        "00000000 69040302 7a000004 00100000 00000000\n00000010 00000000 05000000\n",
        "020304690400007a00001000\n000000000000000000000005\n",
        "#include <stdint.h>\nstatic const uint32_t batch[6] = {\n\t0x69040302, /* 0x1, */\n\t0x7a000004u, 0x100000, 0, 0x0, // two\n\t0x05000000,\n};\nint count = 6;\n",
        "   { 0x69040302, 0x7a000004, 0x00100000, 0x00000000 },\n   { 0x00000000, 0x05000000 },\n",
        "unsigned char batch_bin[] = {\n  0x02, 0x03, 0x04, 0x69, 0x04, 0x00, 0x00, 0x7a, 0x00, 0x00, 0x10, 0x00,\n  0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5\n};\nunsigned int batch_bin_len = 24;\n",
        "const BATCH: [u32; 6] = [0x6904_0302, 0x7a00_0004, 0x10_0000, 0, 0, 0x0500_0000];",
    ];
    for text in spellings {
        assert!(is_text(text.as_bytes()));
        assert_eq!(parse(text.as_bytes()), Ok(bytes(&BATCH)), "{text}");
    }
    assert!(!is_text(&bytes(&BATCH)));
}

#[test]
fn characters_that_look_like_numbers_are_not_read() {
    assert_eq!(parse(b"00000000: 6162 3031  ab01\n"), Ok(b"ab01".into()));
}

#[test]
fn a_star_repeats_the_row_above() {
    let text = b"[0000] 00000001 00000002\n*\n[0018] 05000000\n";
    assert_eq!(parse(text), Ok(bytes(&[1, 2, 1, 2, 1, 2, 0x0500_0000])));
}

#[test]
fn what_cannot_be_read_is_refused_with_its_line() {
    let refusals = [
        (
            "0000: 69040302\n0020: 05000000\n",
            "line 2: \"0020\" is not the offset",
        ),
        (
            "69040302 7a00004 05000000\n",
            "line 1: \"7a00004\" is not a hex number",
        ),
        (
            "69040302 7a000004\n7a000004 0500000g\n",
            "line 2: \"0500000g\" is not a hex number",
        ),
        ("69040302\n...\n05000000\n", "line 2: \"...\" is not a row"),
        (
            "u32 a[] = {\n0x1,\nMI_NOOP };",
            "line 3: \"MI_NOOP\" is not a number",
        ),
        ("char a[] = { 0x100 };", "line 1: \"0x100\" does not fit"),
        (
            "u32 a[] = { 0x1 };\nu32 b[] = { 0x2 };",
            "line 2: a second array",
        ),
        ("Dear all,\n", "it is text, but"),
    ];
    for (text, message) in refusals {
        let error = parse(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn rows_of_any_length_keep_their_dwords(dwords in prop::collection::vec(any::<u32>(), 1..40), each in 1..9usize) {
        let row = |(number, row): (usize, &[u32])| {
            let words: Vec<String> = row.iter().map(|dword| format!("{dword:08x}")).collect();
            format!("{:04x}: {}\n", number * each * 4, words.join(" "))
        };
        let text: String = dwords.chunks(each).enumerate().map(row).collect();
        prop_assert_eq!(parse(text.as_bytes()), Ok(bytes(&dwords)));
    }

    #[test]
    fn no_text_spells_more_than_it_may(text in "(0x|0|1f|00000000|é|[ \n:*,=\\[\\]{}/#|<])*") {
        prop_assert!(parse(text.as_bytes()).map_or(true, |bytes| bytes.len() <= MAX_BYTES + text.len() * 8));
    }
}
