//! `aubscope view`

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use crate::cli::{Failure, Session};
use crate::tui;

const EXAMPLES: &str = "\
Examples:
  aubscope view trace.aub                 Press ? for the keys, and q to quit
  aubscope view --draw 3 trace.aub.zst    Open at a draw; --submission does likewise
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
        let [draw, submission] =
            [flags.draw.take(), flags.submission.take()].map(|span| Some(span?.first));
        let is_narrowed =
            flags.engine.is_some() || !flags.only.is_empty() || !flags.conditions.is_empty();
        let options = tui::Options {
            is_coloured: session.is_coloured(),
            filter: is_narrowed
                .then(|| session.selection(&decoder))
                .transpose()?,
            draw,
            submission,
        };
        let errors = tui::browse(&decoder, &options).map_err(|error| {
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
