use std::io::Read;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::seeds::{GENXML, Scene, legacy_aub, texts, trimmed_work};
use super::*;
use crate::capture::dump::tests::writer::{I915, bytes_of};
use crate::testing::{Trace, seeded};

static SCENES: LazyLock<[Scene; 2]> = LazyLock::new(Scene::all);

/// Lengths, jumps, stores and addresses at their extremes.
const DWORDS: [u32; 10] = [
    0,
    1,
    !0,
    0xffff_fffc,
    0x8000_0000,
    0x1880_0101,
    0x18c0_0101,
    0x1000_03ff,
    0xf706_ffff,
    BATCH_ADDRESS as u32,
];
const PLACES: [u64; 10] = [
    0,
    0,
    12,
    24,
    0xffc,
    0x1000,
    0x3f_fffc,
    0xffff_ffff,
    (1 << 48) - 4,
    !0,
];
const WORDS: [&str; 10] = [
    "",
    "\n",
    "0",
    "ffffffff",
    "fffffffc",
    "4294967295",
    "z",
    "s8W-!",
    "\x1b[2J",
    "\"/>",
];

fn seeds_of(make: fn(&Scene) -> Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    any::<Index>().prop_map(move |which| make(which.get(&*SCENES)))
}

/// Overwrites dwords, counted from the end since a bare batch has a byte before its own.
fn with_other_dwords(seeds: impl Strategy<Value = Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let edits = prop::collection::vec(
        (
            any::<Index>(),
            prop_oneof![select(&DWORDS[..]), any::<u32>()],
        ),
        1..40,
    );
    (seeds, edits).prop_map(|(mut bytes, edits)| {
        for (place, dword) in edits {
            *place.get_mut(bytes.as_rchunks_mut().1) = dword.to_le_bytes();
        }
        bytes
    })
}

/// Half of the edits go to the first lines, which hold a dump's registers.
fn with_other_words(seeds: impl Strategy<Value = Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let edits = prop::collection::vec((any::<Index>(), any::<bool>(), select(&WORDS[..])), 1..12);
    (seeds, edits).prop_map(|(mut text, edits)| {
        for (place, is_early, word) in edits {
            let at = place.index(if is_early {
                text.len().min(400)
            } else {
                text.len()
            });
            text.splice(at..text.len().min(at + word.len().max(1)), word.bytes());
        }
        text
    })
}

fn packed(bytes: &[u8]) -> [Vec<u8>; 3] {
    let all = |mut encoder: Box<dyn Read + '_>| {
        let mut packed = Vec::new();
        encoder.read_to_end(&mut packed).map(|_| packed).unwrap()
    };
    [
        all(Box::new(flate2::read::GzEncoder::new(
            bytes,
            flate2::Compression::fast(),
        ))),
        all(Box::new(liblzma::read::XzEncoder::new(bytes, 0))),
        zstd::encode_all(bytes, 1).unwrap(),
    ]
}

/// Refused, or decoded with an error.
fn is_reported(bytes: &[u8]) -> bool {
    decode_file(bytes, OpenOptions::new()).is_none_or(|outcome| outcome.errors > 0)
}

#[test]
fn the_seeds_decode_without_error_as_far_as_their_draws() {
    let files = SCENES
        .iter()
        .flat_map(|scene| [scene.aub(), scene.i915(), scene.xe()]);
    for file in files.chain([legacy_aub()]).chain(packed(&legacy_aub())) {
        let outcome = decode_file_as(&file, OpenOptions::new(), WITH_ANALYSES).unwrap();
        assert_eq!(outcome.errors, 0);
        assert!(
            String::from_utf8(outcome.text)
                .unwrap()
                .contains("(draw 0)")
        );
    }
    let definitions = Definitions::from_text(Generation::GEN12, GENXML).unwrap();
    assert_eq!(definitions.layout("ENTRY").unwrap().length, 2);
}

#[test]
fn control_characters_of_either_range_are_noticed() {
    let passes =
        |text: &str| std::panic::catch_unwind(|| assert_printable(text.as_bytes())).is_ok();
    assert_eq!(
        ["Intel®\tArc\n", "\x1b[2J and some more text", "\u{9b}"].map(passes),
        [true, false, false]
    );
}

// The entry points assert that what they print is plain text.
proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_damaged_trace_prints_only_text(bytes in with_other_dwords(prop_oneof![4 => seeds_of(Scene::aub), 1 => Just(legacy_aub())])) {
        capture(&bytes);
    }

    #[test]
    fn a_damaged_error_state_prints_only_text(text in with_other_words(seeds_of(Scene::i915))) {
        capture(&text);
    }

    #[test]
    fn any_ring_registers_and_addresses_print_only_text(
        dumps in prop::collection::vec((select(&[0x0046_u16, 0x0162, 0x9a49][..]), prop::array::uniform10(select(&PLACES[..]))), 8)
    ) {
        for (pci_id, [start, head, tail, control, acthd, pointer, ring, batch, target, request]) in dumps {
            let registers = [("START", start), ("TAIL", tail), ("CTL", control), ("ACTHD", acthd), ("BBADDR", pointer), ("IPEHR", 0x1880_0101)];
            let mut dump = I915::new(pci_id, &registers);
            dump.0 += &format!("  HEAD: {:#010x} [{:#010x}]\n", head as u32, request as u32);
            let jump = Trace::jump(target, 0);
            let dump = dump.with_rows("ring", ring, &bytes_of(&jump.repeat(2))).with_rows("batch", batch, &bytes_of(&jump));
            prop_assert!(decode_file(dump.0.as_bytes(), OpenOptions::new()).is_some());
        }
    }

    #[test]
    fn a_damaged_devcoredump_prints_only_text(text in with_other_words(seeds_of(Scene::xe))) {
        capture(&text);
    }

    #[test]
    fn a_damaged_batch_prints_only_text_on_any_platform(mut bytes in with_other_dwords(seeds_of(Scene::batch)), platform: u8) {
        bytes[0] = platform;
        batch(&bytes);
    }

    #[test]
    fn a_damaged_kernel_prints_only_text(bytes in with_other_dwords(seeds_of(|scene| scene.kernels().last().unwrap()))) {
        kernel(&bytes);
    }

    #[test]
    fn damaged_logs_and_listings_print_only_text(bytes in with_other_words(select(texts()))) {
        text(&bytes);
    }

    #[test]
    fn damaged_genxml_prints_only_text(text in with_other_words(Just(GENXML.into()))) {
        genxml(&text);
    }

    #[test]
    fn a_damaged_archive_prints_only_text(bytes in with_other_dwords((seeds_of(Scene::aub), any::<Index>()).prop_map(|(bytes, how)| how.get(&packed(&bytes)).clone()))) {
        capture(&bytes);
    }

    #[test]
    fn a_cut_archive_is_always_reported(bytes in seeds_of(Scene::xe), end: Index) {
        for archive in packed(&bytes) {
            prop_assert!(is_reported(&archive[..end.index(archive.len())]));
        }
    }

    #[test]
    fn a_trace_cut_within_a_dword_is_always_reported(bytes in seeds_of(Scene::aub), end: Index) {
        prop_assert!(is_reported(&bytes[..end.index(bytes.len()) | 1]));
    }
}

#[test]
#[ignore = "writes the seeds to fuzz/corpus"]
fn seed_the_corpora() {
    let each = |make: fn(&Scene) -> Vec<u8>| SCENES.iter().map(make);
    let corpora: [(&str, Vec<Vec<u8>>); 6] = [
        (
            "aub",
            each(Scene::aub)
                .chain(trimmed_work())
                .chain([legacy_aub()])
                .chain(packed(&legacy_aub()))
                .collect(),
        ),
        (
            "dump",
            each(Scene::i915)
                .chain(each(Scene::xe))
                .chain(crate::capture::dump::tests::small_dumps())
                .collect(),
        ),
        ("batch", each(Scene::batch).collect()),
        ("kernel", SCENES.iter().flat_map(Scene::kernels).collect()),
        ("genxml", vec![GENXML.into()]),
        ("text", texts()),
    ];
    for (target, seeds) in corpora {
        let folder = format!("{}/fuzz/corpus/{target}", env!("CARGO_MANIFEST_DIR"));
        std::fs::create_dir_all(&folder).unwrap();
        assert!(!seeds.is_empty());
        for (number, seed) in seeds.iter().enumerate() {
            std::fs::write(format!("{folder}/seed-{number}"), seed).unwrap();
        }
    }
}
