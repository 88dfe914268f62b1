//! Every analysis and its writers, on samples whose commands and state are damaged.

use std::ops::Range;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::answers::assert_answers_agree;
use crate::OpenOptions;
use crate::machine::{Decoder, Event};
use crate::model::Referent;
use crate::testing::{decoder, seeded};

const PLATFORMS: [&str; 8] = ["ilk", "hsw", "bdw", "skl", "tgl", "dg2", "lnl", "ptl"];
const EXTREMES: [u32; 6] = [0, 1, 0xffff, 0x8000_0000, 0xffff_fffc, !0];

static SAMPLES: LazyLock<[Sample; 2]> =
    LazyLock::new(|| ["tgl-gl.aub.zst", "lnl-vk.aub.zst"].map(Sample::load));

struct Sample {
    bytes: Vec<u8>,
    decoder: Decoder,
    /// Where the file has its commands, and the state that they point to.
    places: Vec<Range<usize>>,
    /// Its commands as one batch.
    batch: Vec<u8>,
}

impl Sample {
    fn load(name: &str) -> Self {
        let path = format!("{}/traces/{name}", env!("CARGO_MANIFEST_DIR"));
        let bytes = zstd::decode_all(std::fs::File::open(path).unwrap()).unwrap();
        let decoder = decoder(OpenOptions::new().open_bytes(name, bytes.clone()).unwrap());
        let (mut places, mut batch, mut found) = (Vec::new(), Vec::new(), Vec::new());
        let mut note = |part: &[u8]| {
            let start = memchr::memmem::find(&bytes, part).filter(|_| part.len() >= 4);
            places.extend(start.map(|start| start..start + part.len()));
        };
        let mut walker = decoder.events();
        while let Some(event) = walker.next() {
            let Event::Command(command) = event else {
                continue;
            };
            note(&command.bytes);
            if !command.starts_or_ends_batch() {
                batch.extend_from_slice(&command.bytes);
            }
            walker.referents(&command, &mut found);
            for referent in found.drain(..) {
                match referent {
                    Referent::State(block) => note(&block.bytes),
                    Referent::TableEntry(entry) => entry
                        .surface
                        .iter()
                        .for_each(|surface| note(&surface.bytes)),
                    Referent::Shader(shader) => {
                        shader.kernel.iter().for_each(|kernel| note(kernel.code()))
                    }
                    _ => {}
                }
            }
        }
        drop((walker, found));
        Self {
            bytes,
            decoder,
            places,
            batch,
        }
    }
}

/// A place, a dword within it, and what that becomes.
type Edit = (Index, Index, u32);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let value = prop_oneof![select(&EXTREMES[..]), any::<u32>()];
    prop::collection::vec((any::<Index>(), any::<Index>(), value), 1..80)
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_answers_about_a_damaged_trace_agree(which: Index, edits in edits(), address: u64) {
        let sample = which.get(&*SAMPLES);
        let mut bytes = sample.bytes.clone();
        for (place, dword, value) in edits {
            *dword.get_mut(bytes[place.get(&sample.places).clone()].as_chunks_mut().0) = value.to_le_bytes();
        }
        let capture = OpenOptions::new().open_bytes("damaged", bytes).unwrap();
        let damaged = Decoder::with_definitions(capture, sample.decoder.definitions().clone());
        assert_answers_agree(&sample.decoder, &damaged, address);
    }

    #[test]
    fn the_answers_about_a_damaged_batch_agree(which: Index, platform in select(&PLATFORMS[..]), edits in edits(), address in 0..0x4000_u64) {
        let sample = which.get(&*SAMPLES);
        let mut bytes = sample.batch.clone();
        for (_, dword, value) in edits {
            *dword.get_mut(bytes.as_chunks_mut().0) = value.to_le_bytes();
        }
        let options = OpenOptions::new().device(platform.parse().unwrap()).bare_batch(0x1000);
        let damaged = decoder(options.open_bytes("damaged", bytes).unwrap());
        assert_answers_agree(&sample.decoder, &damaged, address);
    }
}
