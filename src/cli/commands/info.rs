//! `aubscope info`

use std::path::PathBuf;

use crate::analysis::info::Info;
use crate::cli::{Failure, Session};
use crate::render::info::{write_json, write_text};

/// Sum up a capture: device, writer, engines, submissions, draws, counters and commands
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  aubscope info trace.aub\n  aubscope info --submission 2 --format json trace.aub"
)]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let decoder = session.open(&self.file)?;
        let selection = session.selection(&decoder)?;
        let info = Info::gather(&decoder, &selection, |fault| {
            session.fault(decoder.capture(), fault)
        });
        if session.is_json() {
            write_json(&info, &decoder, &mut session.out)?;
        } else {
            write_text(&info, &decoder, &session.palette(), &mut session.out)?;
        }
        Ok(())
    }
}
