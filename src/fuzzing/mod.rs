//! Entry points for the targets in `fuzz/` and for the tests that damage each format.
//!
//! Each takes any bytes, and panics only on a bug.

mod answers;
mod interpreter;
mod printable;
#[cfg(test)]
mod sample_tests;
#[cfg(test)]
mod seeds;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::io;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use crate::analysis::Selection;
use crate::analysis::hang::{Registers, hangs, with_work};
use crate::analysis::report::{Log, Report};
use crate::capture::dump::KernelLog;
use crate::capture::{Bytes, Input};
use crate::device::{Device, Generation};
use crate::isa::Isa;
use crate::render::classic::{self, Classic, DumpWriter, Options};
use crate::render::{Compact, Destination, JsonLines, Notice, Palette, hang, report, stream};
use crate::{Capture, Decoder, Definitions, OpenOptions, Source};
use printable::assert_printable;

/// What the first byte of a bare batch or kernel chooses from.
const PLATFORMS: [&str; 15] = [
    "tgl", "lnl", "brw", "g4x", "ilk", "snb", "ivb", "hsw", "bdw", "skl", "icl", "dg2", "pvc",
    "ptl", "cri",
];
const BATCH_ADDRESS: u64 = 0x10_0000;
/// Calls that multiply are within the limits for millions of commands, which would only slow the search.
const MAX_OUTPUT_BYTES: usize = 512 << 10;
/// Each input gets one of the classic text, JSON, and compact text with or without the analyses. Most faults lie in the
/// readers, which so get several times as many inputs.
const CHOICES: usize = 4;
const WITH_ANALYSES: usize = 3;

/// Decodes and analyses an AUB trace or a hang dump, packed or not.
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

/// Reads text as a decoder's output, as rows of hex, as a kernel log and as a compiler's log.
pub fn text(bytes: &[u8]) {
    let device = PLATFORMS[0].parse().expect("a platform");
    decode_file(bytes, OpenOptions::new().device(device));
    decode_file(
        bytes,
        OpenOptions::new().device(device).bare_batch(BATCH_ADDRESS),
    );

    let mut out = Vec::new();
    if let Some(log) = KernelLog::read(&Input::from(Bytes::from(bytes.to_vec()))) {
        let definitions = built_in(Generation::GEN12);
        let with_suggestion = |hang| {
            let suggestion = crate::analysis::hang::suggestion(&hang, &definitions);
            (hang, suggestion)
        };
        let hangs = Vec::from_iter(log.hangs.into_iter().map(with_suggestion));
        hang::write_log_text(&hangs, &Palette::default(), &mut out).expect("a vector takes all");
        hangs
            .iter()
            .for_each(|hang| hang::write_log_json(hang, &mut out));
    }
    let (first_half, second_half) = bytes.split_at(bytes.len() / 2);
    let [old, new] = [first_half, second_half].map(|half| Log::read(half).programs);
    if let Ok(changes) = Report::of(&old, &new, &Default::default()) {
        let detail = report::Detail {
            programs: true,
            unchanged: true,
        };
        report::write_text(&changes, detail, &mut out).expect("a vector takes all");
    }
    assert_printable(&out);
}

/// Disassembles, measures, traces and runs all but the first byte.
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
        interpreter::trace_and_run(device, code);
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
        decode(
            &Decoder::with_definitions(capture, definitions),
            choice_for(bytes),
        );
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
    decode_file_as(bytes, options, choice_for(bytes))
}

/// Nearly any change to the bytes makes another choice.
fn choice_for(bytes: &[u8]) -> usize {
    (rustc_hash::FxBuildHasher.hash_one(bytes) >> 32) as usize
}

fn decode_file_as(bytes: &[u8], options: OpenOptions, choice: usize) -> Option<Outcome> {
    let opened = options.open_bytes("input", bytes.to_vec());
    let mut capture = opened
        .inspect_err(|error| assert_printable(error.to_string().as_bytes()))
        .ok()?;
    capture.list_every_buffer();
    Some(decode(&with_built_in(capture), choice))
}

fn with_built_in(capture: Capture) -> Decoder {
    let definitions = built_in(capture.device().generation());
    Decoder::with_definitions(capture, definitions)
}

fn built_in(generation: Generation) -> Definitions {
    static LOADED: Mutex<BTreeMap<Generation, Definitions>> = Mutex::new(BTreeMap::new());
    let load =
        || Definitions::load(generation, &[Source::BuiltIn]).expect("the built-in definitions");
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    loaded.entry(generation).or_insert_with(load).clone()
}

/// One format of the decode and, unless that is very long, the analyses.
fn decode(decoder: &Decoder, choice: usize) -> Outcome {
    let (mut outcome, palette) = (Outcome::default(), Palette::default());
    let (all, one, out) = (Selection::everything(), NonZeroUsize::MIN, &mut outcome);
    let options = Options {
        surfaces: true,
        vertices: true,
        ..Options::default()
    };
    classic::write_banner(decoder, &palette, &mut out.text);
    let written = match choice % CHOICES {
        0 => stream(decoder, all, one, || Classic::new(options), out),
        1 => stream(decoder, all, one, || JsonLines { surfaces: true }, out),
        _ => stream(decoder, all, one, || Compact::new(Palette::default()), out),
    };
    let is_short = written.is_ok();
    if is_short && choice % CHOICES == WITH_ANALYSES {
        answers::assert_answers_agree(decoder, decoder, BATCH_ADDRESS);
    }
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
