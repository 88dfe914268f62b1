//! Arbitrary bytes, on every generation.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Words with few bits set pass the checks for reserved values, and so reach the formatter.
fn word() -> impl Strategy<Value = u128> {
    let sparse =
        (any::<[u128; 2]>(), 0..128_u128).prop_map(|([a, b], opcode)| a & b & !0x7f | opcode);
    prop_oneof![any::<u128>(), sparse]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_byte_is_accounted_for(
        words in prop::collection::vec(word(), 0..100),
        tail in prop::collection::vec(any::<u8>(), 0..24),
    ) {
        let bytes = [code(&words), tail].concat();
        for isa in Generation::ALL.into_iter().filter_map(Isa::new).chain([Isa::XE_HPC]) {
            let (mut offset, mut invalid) = (0, 0);
            for item in isa.instructions(&bytes) {
                prop_assert_eq!(item.offset, offset);
                prop_assert!(!item.bytes.is_empty());
                offset += item.bytes.len();
                invalid += usize::from(item.instruction.is_none());
            }
            prop_assert_eq!(offset, bytes.len());

            let mut out = Vec::new();
            let listed = isa.write_listing(&bytes, &mut out);
            prop_assert_eq!(String::from_utf8_lossy(&out).matches("(invalid)").count(), listed.count);
            let listed_bytes: Vec<&[u8]> = isa.texts(&bytes).map(|(item, ..)| item.bytes).collect();
            prop_assert_eq!(&listed_bytes.concat(), &bytes);
            prop_assert!(out.iter().all(|byte| matches!(byte, b'\n' | b' '..=b'~')));
            prop_assert_eq!(isa.statistics(&bytes).invalid, invalid);
            let extent = isa.kernel_extent(&bytes);
            prop_assert!(extent.len <= extent.padded_len && extent.padded_len <= bytes.len());
        }
    }
}
