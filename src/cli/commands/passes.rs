//! `aubscope passes`

use std::io::Write;
use std::path::PathBuf;

use crate::analysis::passes::{Pass, Passes};
use crate::cli::{Failure, Session};
use crate::render::passes::{write_json, write_table};

const EXAMPLES: &str = "\
Examples:
  aubscope passes trace.aub
  aubscope passes trace.aub --frame 3
  aubscope passes trace.aub --draw 317        The pass that a draw is in";

/// List frames and their passes, with the driver's own work named
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let decoder = session.open(&self.file)?;
        let passes = Passes::of(&decoder, &mut |fault| {
            session.fault(decoder.capture(), fault)
        });
        let selection = session.selection_among(&passes, &decoder)?;
        let is_shown = |pass: &Pass| passes.is_selected(pass, &selection);
        if !passes.list.is_empty() && !passes.list.iter().any(is_shown) {
            session.warn(format_args!(
                "{}: no pass is selected",
                decoder.capture().name()
            ));
        }
        if session.is_json() {
            let mut text = Vec::new();
            write_json(&passes, is_shown, &mut text);
            return Ok(session.out.write_all(&text)?);
        }
        Ok(write_table(
            &passes,
            is_shown,
            &session.palette(),
            &mut session.out,
        )?)
    }
}
