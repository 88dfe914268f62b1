//! Entry points for the targets in `fuzz/` and for the tests that damage each format.
//!
//! Each takes any bytes, and panics only on a bug.

#[cfg(test)]
mod seeds;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use crate::analysis::Selection;
use crate::analysis::hang::{Registers, hangs, with_work};
use crate::device::{Device, Generation};
use crate::isa::Isa;
use crate::render::classic::{self, Classic, DumpWriter, Options};
use crate::render::{Compact, Destination, JsonLines, Notice, Palette, hang, stream};
use crate::{Capture, Decoder, Definitions, OpenOptions, Source};

/// What the first byte of a bare batch or kernel chooses from.
const PLATFORMS: [&str; 15] = [
    "tgl", "lnl", "brw", "g4x", "ilk", "snb", "ivb", "hsw", "bdw", "skl", "icl", "dg2", "pvc",
    "ptl", "cri",
];
const BATCH_ADDRESS: u64 = 0x10_0000;
/// Calls that multiply are within the limits for millions of commands, which would only slow the search.
const MAX_OUTPUT_BYTES: usize = 2 << 20;

/// Decodes an AUB trace or a hang dump, packed or not.
pub fn capture(bytes: &[u8]) {
    decode_file(bytes, OpenOptions::new());
}

/// Decodes all but the first byte as a bare batch.
pub fn batch(bytes: &[u8]) {
    if let Some((device, batch)) = device_and_rest(bytes) {
        decode_file(
            batch,
            OpenOptions::new().device(device).bare_batch(BATCH_ADDRESS),
        );
    }
}

/// Disassembles and measures all but the first byte.
pub fn kernel(bytes: &[u8]) {
    if let Some((device, code)) = device_and_rest(bytes)
        && let Some(isa) = Isa::for_device(device)
    {
        let mut listing = Vec::new();
        isa.write_listing(code, &mut listing);
        assert_printable(&listing);
        let extent = isa.kernel_extent(code);
        assert!(extent.len <= extent.padded_len && extent.padded_len <= code.len());
        isa.resources(code);
        isa.statistics(code);
    }
}

/// Loads Gen12 genxml, and decodes by it a batch with every command that it defines.
pub fn genxml(bytes: &[u8]) {
    let definitions =
        match Definitions::from_text(Generation::GEN12, &String::from_utf8_lossy(bytes)) {
            Ok(definitions) => definitions,
            Err(error) => return assert_printable(error.to_string().as_bytes()),
        };
    let mut batch = Vec::new();
    let headers = definitions
        .layouts()
        .filter_map(|layout| Some((layout, layout.header?)));
    // The text's own come first. Jumps and ends would hide the rest.
    for (layout, header) in headers
        .filter(|(layout, _)| !layout.name.starts_with("MI_BATCH"))
        .take(32)
    {
        let first = header.opcode | 7 & !header.opcode_mask;
        let rest = layout.instruction_length(first).saturating_sub(1).min(256);
        batch.extend(first.to_le_bytes());
        batch.extend((0..rest).flat_map(|index| index.wrapping_sub(1).to_le_bytes()));
    }
    let device = PLATFORMS[0].parse().expect("a platform");
    if let Ok(capture) = OpenOptions::new()
        .device(device)
        .bare_batch(0)
        .open_bytes("batch", batch)
    {
        decode(&Decoder::with_definitions(capture, definitions));
    }
}

fn device_and_rest(bytes: &[u8]) -> Option<(Device, &[u8])> {
    let (choice, rest) = bytes.split_first()?;
    let device = PLATFORMS[usize::from(*choice) % PLATFORMS.len()].parse();
    Some((device.expect("a platform"), rest))
}

/// What a decode came to.
#[derive(Default)]
struct Outcome {
    text: Vec<u8>,
    errors: usize,
}

impl Destination for Outcome {
    fn text(&mut self, pieces: &mut [io::IoSlice<'_>]) -> io::Result<()> {
        pieces
            .iter()
            .for_each(|piece| self.text.extend_from_slice(piece));
        if self.text.len() > MAX_OUTPUT_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(())
    }

    fn notice(&mut self, notice: Notice) {
        if let Notice::Fault(fault) = notice {
            assert_printable(fault.to_string().as_bytes());
            self.errors += usize::from(fault.is_error());
        }
    }
}

fn decode_file(bytes: &[u8], options: OpenOptions) -> Option<Outcome> {
    let opened = options.open_bytes("input", bytes.to_vec());
    let mut capture = opened
        .inspect_err(|error| assert_printable(error.to_string().as_bytes()))
        .ok()?;
    capture.list_every_buffer();
    Some(decode(&with_built_in(capture)))
}

fn with_built_in(capture: Capture) -> Decoder {
    static LOADED: Mutex<BTreeMap<Generation, Definitions>> = Mutex::new(BTreeMap::new());
    let generation = capture.device().generation();
    let load =
        || Definitions::load(generation, &[Source::BuiltIn]).expect("the built-in definitions");
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    let definitions = loaded.entry(generation).or_insert_with(load).clone();
    drop(loaded);
    Decoder::with_definitions(capture, definitions)
}

/// Every format of the decode and, for a dump, of `hang`.
fn decode(decoder: &Decoder) -> Outcome {
    let (mut outcome, palette) = (Outcome::default(), Palette::default());
    let (all, one) = (Selection::default(), NonZeroUsize::MIN);
    let options = Options {
        surfaces: true,
        vertices: true,
        ..Options::default()
    };
    classic::write_banner(decoder, &palette, &mut outcome.text);
    let is_short = stream(decoder, &all, one, || Classic::new(options), &mut outcome)
        .and_then(|()| {
            stream(
                decoder,
                &all,
                one,
                || Compact::new(Palette::default()),
                &mut outcome,
            )
        })
        .and_then(|()| {
            stream(
                decoder,
                &all,
                one,
                || JsonLines { surfaces: true },
                &mut outcome,
            )
        })
        .is_ok();
    if let Some(dump) = decoder.capture().dump().filter(|_| is_short) {
        let (registers, text) = (
            Registers {
                dump,
                definitions: decoder.definitions(),
            },
            &mut outcome.text,
        );
        DumpWriter {
            registers,
            palette: &palette,
            engine: None,
            with_fields: true,
        }
        .write_classic(text);
        let found = with_work(decoder, hangs(decoder, &mut |_| {}));
        hang::write_text(
            decoder.capture(),
            "input",
            registers,
            &found,
            &palette,
            text,
        )
        .expect("a vector takes all");
        for (hang, work) in &found {
            hang::write_json(registers, hang, work.as_ref(), text);
        }
    }
    assert_printable(&outcome.text);
    outcome
}

/// A fuzzer traces every comparison, so this makes none for each byte.
fn assert_printable(text: &[u8]) {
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
