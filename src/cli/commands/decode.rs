//! The main job: every command of a capture, as text or JSON.

use std::env;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::capture::{Capture, kernel_dump_path};
use crate::cli::args::{Expand, Format};
use crate::cli::{Failure, Session};
use crate::render::classic::{self, Accumulate, Classic, Options};
use crate::render::{Compact, Destination, JsonLines, Notice, Palette, stream};
use crate::text::printable;

/// The scout cannot feed more, and each has a cache of its own.
const DEFAULT_MAX_THREADS: NonZeroUsize = NonZeroUsize::new(8).unwrap();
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
        for complaint in selection.keep_named(&names, decoder.definitions()) {
            session.warn(format_args!("INTEL_DECODE_FILTERS: {complaint}"));
        }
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
    let out = &mut Terminal {
        session,
        capture: decoder.capture(),
    };
    if format == Format::Classic {
        let mut banner = Vec::new();
        classic::write_banner(&decoder, &palette, &mut banner);
        out.text(&banner)?;
    }
    match format {
        Format::Classic if accumulates => stream(
            &decoder,
            &selection,
            NonZeroUsize::MIN,
            || Accumulate::new(Classic::new(options)),
            out,
        ),
        Format::Classic => stream(&decoder, &selection, threads, || Classic::new(options), out),
        Format::Compact => stream(
            &decoder,
            &selection,
            threads,
            || Compact::new(palette.clone()),
            out,
        ),
        Format::Json => stream(&decoder, &selection, threads, || JsonLines, out),
    }?;
    Ok(())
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
        let named = switches
            .into_iter()
            .filter(|(known, _)| name == *known || name == "all");
        if named
            .map(|(_, switch)| *switch = !word.starts_with('-'))
            .count()
            == 0
        {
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
    fn text(&mut self, text: &[u8]) -> io::Result<()> {
        self.session.out.write_all(text)?;
        self.session.out.flush()
    }

    fn notice(&mut self, notice: Notice) {
        self.session.notice(self.capture, notice);
    }
}
