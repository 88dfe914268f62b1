//! `aubscope draws`

use std::io::Write;
use std::path::PathBuf;

use crate::cli::{Failure, Session};
use crate::machine::Event;
use crate::render::{draws, json};

const EXAMPLES: &str = "\
Examples:
  aubscope draws trace.aub
  aubscope draws trace.aub --submission 3 --where 'Instance Count > 1'
  aubscope draws trace.aub --where 'Depth Test Enable = true' --where 'Cull Mode = NONE'
  aubscope draws trace.aub --format json | jq 'select(.kind == \"dispatch\") | .groups'";

/// A row for each draw, mesh draw, dispatch, blit and video frame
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
        let mut walker = decoder.events();
        let (is_json, mut text) = (session.is_json(), Vec::new());
        if !is_json {
            draws::write_heading(&session.palette(), &mut text);
            session.out.write_all(&text)?;
        }
        while let Some(event) = walker.next().filter(|event| !selection.is_past(event)) {
            if let Event::Fault(fault) = &event {
                session.fault(decoder.capture(), fault);
            } else if let Event::Command(command) = &event
                && selection.admits_draw(command, &mut walker)
                && let Some(draw) = walker.draw(command)
            {
                text.clear();
                if is_json {
                    json::write_line(&draws::Json(&draw), &mut text);
                } else {
                    draws::write_row(&draw, &mut text);
                }
                session.out.write_all(&text)?;
            }
        }
        Ok(())
    }
}
