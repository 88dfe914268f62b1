use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;

static DUMPS: LazyLock<[String; 5]> = LazyLock::new(pastes::one_of_each_dialect);

const FRAGMENTS: [&str; 12] = [
    "",
    "\n",
    "z",
    "ffffffff",
    " --- ",
    "[",
    "]",
    ":",
    "é",
    "\x1b",
    "-2147483648",
    " = 0xffffffff ffffffff\n",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    /// Edits go by line, so that long data lines do not draw them all.
    #[test]
    fn a_damaged_dump_stays_consistent(
        which in 0..DUMPS.len(),
        edits in prop::collection::vec((any::<Index>(), any::<Index>(), 0..12_usize, prop::sample::select(&FRAGMENTS[..])), 1..30),
    ) {
        let mut lines: Vec<Vec<u8>> = DUMPS[which].lines().map(Vec::from).collect();
        for (line, column, removed, inserted) in edits {
            let line = line.get_mut(&mut lines);
            let at = column.index(line.len() + 1);
            line.splice(at..line.len().min(at + removed), inserted.bytes());
        }
        if let Some(dump) = parse(&lines.join(&b'\n')).unwrap() {
            for buffer in &dump.buffers {
                let kept = buffer.contents.as_ref().map_or(0, |range| range.len());
                prop_assert!(dump.bytes(buffer).len() == kept && kept as u64 <= buffer.size);
            }
            let names = dump.engines.iter().flat_map(|state| &state.registers).map(|register| register.name.clone());
            prop_assert!(!names.chain(problems(&dump)).chain(dump.reason.clone()).any(|text| text.contains(char::is_control)));
        }
    }

    #[test]
    fn a_cut_dump_keeps_only_true_bytes(which in 0..DUMPS.len(), end in any::<Index>()) {
        let text = DUMPS[which].as_bytes();
        if let Some(dump) = parse(&text[..end.index(text.len())]).unwrap() {
            let whole = parsed(&DUMPS[which]);
            prop_assert!(whole.contents.starts_with(&dump.contents));
        }
    }
}
