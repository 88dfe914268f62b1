//! `aubscope trim`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::analysis::Span;
use crate::capture::writer::{Packing, Sink};
use crate::cli::{Failure, Session};
use crate::fault::Fault;
use crate::machine::Decoder;
use crate::text::{counted, printable_path};
use crate::trim::{self, Cut, TrimError, Trimmed};

const EXAMPLES: &str = "\
Examples:
  aubscope trim game.aub.zst --draw 1204 -o bug.aub.zst
  aubscope trim game.aub.zst --frame 12 -o frame.aub
  aubscope trim error.txt -o hang.aub     A hang dump's batches, as a trace";

/// Write a small trace of some draws or submissions, with their state and memory
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,

    /// The trace to write; a name that ends in .zst packs it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let decoder = session.open(&self.file)?;
        let selection = session.selection(&decoder)?;
        let cut = match (selection.draws, selection.submissions) {
            (Some(_), Some(_)) => {
                return Err(Failure::refused("choose draws or submissions, not both"));
            }
            (Some(draws), None) => Cut::Draws(draws),
            (None, submissions) => Cut::Submissions(submissions.unwrap_or(Span {
                first: 0,
                last: u64::MAX,
            })),
        };
        let trimmed = write(&decoder, cut, &self.output, session)?;
        let draws = match trimmed.draws {
            Some(draws) if draws.first == draws.last => format!("draw {draws}"),
            Some(draws) => format!("draws {draws}"),
            None => "no draw".into(),
        };
        let (name, submissions) = (
            printable_path(&self.output),
            counted(trimmed.submissions, "submission"),
        );
        Ok(writeln!(
            session.out,
            "{name}: {submissions}, with {draws} of {}",
            decoder.capture().name()
        )?)
    }
}

/// Writes the cut to `path`, and warns of all in which it falls short of the original.
pub(super) fn write(
    decoder: &Decoder,
    cut: Cut,
    path: &Path,
    session: &mut Session,
) -> Result<Trimmed, Failure> {
    let (name, mut faults) = (decoder.capture().name(), Vec::new());
    let mut refusal = None;
    let written = session.write_file(path, |file| {
        let mut sink = Sink::new(file, Packing::for_path(path)?)?;
        match trim::trim(decoder, cut, &mut sink, &mut |fault: &Fault| {
            faults.push(fault.clone())
        }) {
            Ok(trimmed) => sink.finish().map(|_| trimmed),
            Err(TrimError::Write(error)) => Err(error),
            Err(error) => Err(io::Error::other(
                refusal.insert(format!("{name}: {error}")).clone(),
            )),
        }
    });
    faults
        .iter()
        .for_each(|fault| session.fault(decoder.capture(), fault));
    let trimmed = written.map_err(|failure| refusal.map_or(failure, Failure::Refused))?;
    if let Some(draw) = trimmed.untold_draw {
        session.warn(format_args!("{name}: draw {draw} reaches memory through addresses that only running it would tell, so some of that may be left out"));
    }
    if let Some(address) = trimmed.doubtful_command {
        session.warn(format_args!("{name}: the command at {address:#010x} may be jumped over, but always runs in the trimmed trace; --submission keeps the jump"));
    }
    Ok(trimmed)
}
