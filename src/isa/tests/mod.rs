mod arbitrary;
mod instructions;
mod intel_forms;
mod kernels;

use super::*;

fn isa(platform: &str) -> Isa {
    Isa::for_device(platform.parse().unwrap()).unwrap()
}

/// Lays instructions end to end, each as long as its compaction bit says.
fn code(words: &[u128]) -> Vec<u8> {
    let size = |word: u128| if COMPACTED.is_set(word) { 8 } else { 16 };
    words
        .iter()
        .flat_map(|&word| word.to_le_bytes().into_iter().take(size(word)))
        .collect()
}

#[track_caller]
fn assert_texts(platform: &str, cases: &[(u128, &str)]) {
    for &(word, expected) in cases {
        let text = listing(platform, &code(&[word]));
        assert_eq!(
            text.split_whitespace().collect::<Vec<_>>().join(" "),
            expected
        );
    }
}

fn listing(platform: &str, code: &[u8]) -> String {
    let mut out = Vec::new();
    isa(platform).write_listing(code, &mut out);
    String::from_utf8(out).unwrap()
}
