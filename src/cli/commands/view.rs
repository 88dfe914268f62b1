//! `aubscope view`

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use clap::Parser;

use crate::analysis::Selection;
use crate::cli::args::Flags;
use crate::cli::{Failure, Session};
use crate::machine::Decoder;
use crate::tui;

const EXAMPLES: &str = "\
Examples:
  aubscope view trace.aub                 Press ? for the keys, and q to quit
  aubscope view --draw 3 trace.aub.zst    Open at a draw; --frame and --submission do likewise
  aubscope view --only 'PIPE_CONTROL,3DPRIMITIVE' trace.aub
                                          Start with only these in the tree; o shows the rest
  aubscope view error.txt                 A hang dump opens at the command to blame";

/// Browse a capture in the terminal
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        if !io::stdout().is_terminal()
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb")
        {
            return Err(Failure::refused(
                "view needs a terminal that can move its cursor; over ssh give ssh -t, and for text leave out \"view\"",
            ));
        }
        if session.is_json() {
            return Err(Failure::refused(
                "view has no JSON form; leave out \"view\" to decode as JSON",
            ));
        }
        let decoder = Arc::new(session.open(&self.file)?);
        // These say where to open, and the browser finds them without keeping the first screen waiting.
        let flags = &mut session.flags;
        let places = [
            flags.draw.take(),
            flags.submission.take(),
            flags.frame.take(),
        ];
        let [draw, submission, frame] = places.map(|span| Some(span?.first));
        let is_narrowed =
            flags.engine.is_some() || !flags.only.is_empty() || !flags.conditions.is_empty();
        let options = tui::Options {
            is_coloured: session.is_coloured(),
            filter: is_narrowed
                .then(|| session.selection(&decoder))
                .transpose()?,
            draw,
            submission,
            frame,
        };
        let selector = Box::new(|flags: &[String]| select(flags, &decoder, session));
        let errors = tui::browse(&decoder, options, selector).map_err(|error| {
            Failure::refused(format_args!("view cannot use the terminal: {error}"))
        })?;
        if let Some((first, count)) = errors {
            session.fault(decoder.capture(), &first);
            if count > 1 {
                session.incomplete(format_args!(
                    "and {} more; `aubscope check --all` lists them",
                    count - 1
                ));
            }
        }
        Ok(())
    }
}

/// Filters that are typed in the browser.
#[derive(Parser)]
#[command(no_binary_name = true)]
struct Typed {
    #[command(flatten)]
    flags: Flags,
}

/// Reads typed filters as the command line's own are read. The error fits on one line.
fn select(flags: &[String], decoder: &Decoder, session: &mut Session) -> Result<Selection, String> {
    let typed = Typed::try_parse_from(flags).map_err(|error| {
        let cause = std::error::Error::source(&error).map(ToString::to_string);
        cause.unwrap_or_else(|| error.kind().to_string())
    })?;
    let own = std::mem::replace(&mut session.flags, typed.flags);
    let selection = session.unchecked_selection(decoder);
    session.flags = own;
    selection.map_err(|failure| match failure {
        Failure::Refused(message) => message,
        Failure::Output(error) => error.to_string(),
    })
}
