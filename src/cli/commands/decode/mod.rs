//! The main job: every command of a capture, as text or JSON.

mod kernels;

use std::env;
use std::io::{self, IoSlice};
use std::mem::{self, ManuallyDrop};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::analysis::hang::{self, Registers, Verdict};
use crate::capture::{Capture, kernel_dump_path};
use crate::cli::args::{Expand, Flags, Format};
use crate::cli::{Failure, Session};
use crate::machine::Decoder;
use crate::render::classic::{self, Accumulate, Classic, DumpWriter, Options};
use crate::render::{Compact, Destination, JsonLines, Notice, Palette, stream};
use crate::text::printable;

/// The first thread cannot feed more, and each has buffers and caches of its own.
const DEFAULT_MAX_THREADS: NonZeroUsize = NonZeroUsize::new(4).unwrap();
const MAX_THREADS: NonZeroUsize = NonZeroUsize::new(64).unwrap();

pub(in crate::cli) fn run(file: Option<PathBuf>, session: &mut Session) -> Result<(), Failure> {
    let no_file =
        || Failure::refused("name a capture to decode, or - for standard input; --help tells more");
    let decoder = session.open(&file.or_else(kernel_dump_path).ok_or_else(no_file)?)?;
    let (options, accumulates) = options(session);
    let mut selection = session.selection(&decoder)?;
    if let Some(names) = env::var("INTEL_DECODE_FILTERS")
        .ok()
        .filter(|names| !names.trim().is_empty() && !accumulates)
    {
        let names: Vec<String> = names
            .split(',')
            .map(|name| printable(name.trim().as_bytes()))
            .collect();
        for complaint in selection.keep_named(&names, decoder.hardware()) {
            session.warn(format_args!("INTEL_DECODE_FILTERS: {complaint}"));
        }
    }

    if session.flags.kernels {
        kernels::write(&decoder, &selection, session);
    }

    let cores = || {
        std::thread::available_parallelism()
            .map_or(NonZeroUsize::MIN, |cores| cores.min(DEFAULT_MAX_THREADS))
    };
    let (format, threads) = (
        session.flags.format,
        session.flags.threads.unwrap_or_else(cores).min(MAX_THREADS),
    );
    let palette = Palette::new(options.colour);
    let preamble = preamble(&decoder, &palette, options, &session.flags);
    warn_of_unreached_stops(&decoder, session);
    let out = &mut Terminal {
        session,
        capture: decoder.capture(),
    };
    out.text(&mut [IoSlice::new(&preamble)])?;
    let written = match format {
        Format::Classic if accumulates => stream(
            &decoder,
            &selection,
            threads,
            || Accumulate::new(Classic::new(options)),
            out,
        ),
        Format::Classic => stream(
            &decoder,
            &selection,
            threads,
            || ManuallyDrop::new(Classic::new(options)),
            out,
        ),
        Format::Compact => stream(
            &decoder,
            &selection,
            threads,
            || Compact::new(palette.clone()),
            out,
        ),
        Format::Json => stream(
            &decoder,
            &selection,
            threads,
            || JsonLines {
                surfaces: options.surfaces,
            },
            out,
        ),
    };
    // The process is about to end, and freeing the index piece by piece would take a twentieth of its time.
    mem::forget(decoder);
    Ok(written?)
}

/// The banner and, unless only some commands are asked for, a dump's registers and buffers.
fn preamble(decoder: &Decoder, palette: &Palette, options: Options, flags: &Flags) -> Vec<u8> {
    let mut text = Vec::new();
    if flags.format == Format::Classic {
        classic::write_banner(decoder, palette, &mut text);
    }
    let is_narrowed = flags.submission.or(flags.draw).is_some()
        || !flags.only.is_empty()
        || !flags.conditions.is_empty();
    if let Some(dump) = decoder.capture().dump().filter(|_| !is_narrowed) {
        let writer = DumpWriter {
            registers: Registers {
                dump,
                definitions: decoder.definitions(),
            },
            palette,
            engine: flags.engine,
            with_fields: options.full,
        };
        match flags.format {
            Format::Classic => writer.write_classic(&mut text),
            Format::Compact => writer.write_compact(&mut text),
            Format::Json => {}
        }
    }
    text
}

/// Says why a hung engine has no `(ACTHD)` mark though the dump holds that memory.
fn warn_of_unreached_stops(decoder: &Decoder, session: &mut Session) {
    for hang in hang::hangs(decoder, &mut |_| {}) {
        if matches!(hang.verdict, Verdict::OffTheWalk | Verdict::NotReached)
            && !session.flags.all_bb
        {
            session.warn(format_args!(
                "{}: the batches of {} do not lead to its ACTHD; try --all-bb or `aubscope hang`",
                decoder.capture().name(),
                hang.state.engine
            ));
        }
    }
}

/// The flags' choices, overridden by `INTEL_DECODE` as in aubinator; and whether that asks to accumulate.
fn options(session: &mut Session) -> (Options, bool) {
    let flags = &session.flags;
    let mut options = Options {
        colour: session.is_coloured(),
        full: !flags.headers,
        offsets: !flags.no_offsets,
        floats: true,
        surfaces: flags.expands(Expand::Surfaces),
        vertices: flags.expands(Expand::Vertices) || flags.max_vbo_lines.is_some(),
        max_vertex_rows: flags.max_vbo_lines,
        listings: flags.listings,
    };
    let mut accumulates = false;
    let words = env::var("INTEL_DECODE")
        .unwrap_or_default()
        .to_ascii_lowercase();
    for word in words.split([',', ' ']).filter(|word| !word.is_empty()) {
        let name = word.trim_start_matches(['+', '-']);
        let switches = [
            ("color", &mut options.colour),
            ("full", &mut options.full),
            ("offsets", &mut options.offsets),
            ("floats", &mut options.floats),
            ("surfaces", &mut options.surfaces),
            ("vb-data", &mut options.vertices),
            ("accumulate", &mut accumulates),
        ];
        let mut is_known = false;
        for (known, switch) in switches {
            if name == known || name == "all" {
                *switch = !word.starts_with('-');
                is_known = true;
            }
        }
        if !is_known {
            session.warn(format_args!(
                "INTEL_DECODE: {} is not one of the words that --help lists",
                printable(name.as_bytes())
            ));
        }
    }
    (options, accumulates)
}

struct Terminal<'a> {
    session: &'a mut Session,
    capture: &'a Capture,
}

impl Destination for Terminal<'_> {
    fn text(&mut self, pieces: &mut [IoSlice<'_>]) -> io::Result<()> {
        self.session.out.write_at_once(pieces)
    }

    fn notice(&mut self, notice: Notice) {
        self.session.notice(self.capture, notice);
    }
}
