//! `aubscope resources`

use std::io::Write;
use std::path::PathBuf;

use serde_json::Value;

use crate::analysis::resources::{Resources, Survey, Whereabouts};
use crate::cli::args::address;
use crate::cli::{Failure, Session};
use crate::fault::Fault;
use crate::render::{json, resources, whereabouts};

const EXAMPLES: &str = "\
Examples:
  aubscope resources trace.aub
  aubscope resources trace.aub --draw 320        What one draw reads and writes
  aubscope resources trace.aub 0xfffefe400000    What lies there, who wrote it and who reads it

With an address, the exit status is 1 if nothing is known to use it.";

/// List surfaces and buffers with their writers and readers, or what lies at an address
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,

    /// A GPU address, in hex
    #[arg(value_parser = address)]
    address: Option<u64>,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let decoder = session.open(&self.file)?;
        let selection = session.selection(&decoder)?;
        let mut on_fault = |fault: &Fault| session.fault(decoder.capture(), fault);
        let Some(address) = self.address else {
            let all = Resources::of(Survey::of(&decoder, &selection, &mut on_fault));
            return match session.is_json() {
                true => write_rows(
                    all.list
                        .iter()
                        .map(|resource| resources::json(resource, &all)),
                    session,
                ),
                false => Ok(resources::write_table(
                    &all,
                    &session.palette(),
                    &mut session.out,
                )?),
            };
        };
        let found = Whereabouts::of(address, &decoder, &selection, &mut on_fault);
        if found.things.is_empty() && found.holders().next().is_none() {
            session.incomplete(format_args!(
                "{}: {}",
                decoder.capture().name(),
                whereabouts::absence(&found)
            ));
        }
        match session.is_json() {
            true => write_rows(whereabouts::json(&found).into_iter(), session),
            false => Ok(whereabouts::write_text(
                &found,
                &session.palette(),
                &mut session.out,
            )?),
        }
    }
}

fn write_rows(rows: impl Iterator<Item = Value>, session: &mut Session) -> Result<(), Failure> {
    let mut text = Vec::new();
    for row in rows {
        text.clear();
        json::write_line(&row, &mut text);
        session.out.write_all(&text)?;
    }
    Ok(())
}
