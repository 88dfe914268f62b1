//! Helpers for unit tests.

mod aub_writer;
pub(crate) mod fixtures;

use proptest::test_runner::{Config, RngSeed};

pub(crate) use aub_writer::Trace;

use crate::capture::writer::{page_tables, records};
use crate::{Capture, Decoder, Definitions, Source};

/// Property tests run the same cases every time.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Decodes with the built-in definitions, whatever is installed.
pub(crate) fn decoder(capture: Capture) -> Decoder {
    let definitions = Definitions::load(capture.device().generation(), &[Source::BuiltIn]).unwrap();
    Decoder::with_definitions(capture, definitions)
}

/// One of the files in `traces/`.
pub(crate) fn sample(name: &str) -> Decoder {
    decoder(Capture::open(format!("{}/traces/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

impl Trace {
    pub(crate) fn decoder(&self) -> Decoder {
        decoder(
            crate::OpenOptions::new()
                .open_bytes("test.aub", self.bytes.clone())
                .unwrap(),
        )
    }
}
