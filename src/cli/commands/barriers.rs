//! `aubscope barriers`

use std::io::Write;
use std::path::PathBuf;

use crate::analysis::barriers::Gaps;
use crate::cli::{Failure, Session};
use crate::render::barriers::{write_json, write_text};

const EXAMPLES: &str = "\
Examples:
  aubscope barriers trace.aub
  aubscope barriers trace.aub --draw 322     Those between draws 321 and 322
  aubscope barriers trace.aub --format json | jq 'select(.flushes | index(\"depth\"))'";

/// Each flush, stall and invalidation in words, between the draws that it separates
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let decoder = session.open(&self.file)?;
        let selection = session.selection(&decoder)?;
        let (palette, mut text, mut is_empty) = (session.palette(), Vec::new(), true);
        for gap in Gaps::new(&decoder, &selection) {
            text.clear();
            match gap {
                Ok(gap) if session.is_json() => write_json(&gap, &mut text),
                Ok(gap) => write_text(&gap, &palette, &mut text),
                Err(fault) => session.fault(decoder.capture(), &fault),
            }
            is_empty &= text.is_empty();
            session.out.write_all(&text)?;
        }
        if is_empty && !session.is_json() {
            writeln!(session.out, "No barriers")?;
        }
        Ok(())
    }
}
