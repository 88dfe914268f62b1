//! `aubscope stats`

use std::io::Write;
use std::path::PathBuf;

use crate::analysis::Span;
use crate::analysis::passes::Passes;
use crate::analysis::stats::Stats;
use crate::cli::{Failure, Session};
use crate::machine::Decoder;
use crate::render::stats as render;

const EXAMPLES: &str = "\
Examples:
  aubscope stats trace.aub
  aubscope stats trace.aub --by frame
  aubscope stats trace.aub --frame 3 --by pass
  aubscope stats trace.aub --pass 12 --top 30";

/// Count commands, state that is sent again unchanged, stalls and the cost of shaders
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,

    /// Only these passes, as `passes` numbers them
    #[arg(long, value_name = "N[-M]")]
    pass: Option<Span>,

    /// A row for each frame or pass, in the place of the summary
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    by: Option<Unit>,

    /// The rows in each list of the summary's text
    #[arg(long, value_name = "N", default_value_t = 10, conflicts_with = "by")]
    top: usize,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Unit {
    Frame,
    Pass,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let decoder = session.open(&self.file)?;
        let (stats, passes) = self.count(&decoder, session)?;
        let stretches = self.by.map(|unit| match unit {
            Unit::Frame => render::by_frame(&stats, &passes),
            Unit::Pass => render::by_pass(&stats, &passes),
        });
        let name = decoder.capture().name();
        if stretches.as_ref().is_some_and(Vec::is_empty) {
            session.warn(format_args!("{name}: no pass is selected"));
        }
        if stats
            .programs
            .iter()
            .any(|program| program.kernel.is_none())
        {
            session.warn(format_args!(
                "{name}: the cost leaves out shaders whose code cannot be read"
            ));
        }
        let (palette, mut text) = (session.palette(), Vec::new());
        match (stretches, session.is_json()) {
            (Some(stretches), true) => render::write_stretches_json(&stretches, &mut text),
            (Some(stretches), false) => render::write_stretches(&stretches, &palette, &mut text),
            (None, true) => render::write_summary_json(&stats, &passes, &mut text),
            (None, false) => render::write_summary(&stats, &passes, self.top, &palette, &mut text),
        }
        Ok(session.out.write_all(&text)?)
    }

    fn count<'d>(
        &self,
        decoder: &'d Decoder,
        session: &mut Session,
    ) -> Result<(Stats<'d>, Passes), Failure> {
        let capture = decoder.capture();
        if self.pass.or(session.flags.frame).is_none() {
            let selection = session.selection(decoder)?;
            return Ok(Stats::with_passes(decoder, &selection, &mut |fault| {
                session.fault(capture, fault)
            }));
        }
        let passes = Passes::of(decoder, &mut |fault| session.fault(capture, fault));
        let selection = session.selection_among(&passes, decoder)?;
        if let Some(absence) = self
            .pass
            .and_then(|span| span.absence("pass", passes.list.len() as u64))
        {
            return Err(Failure::refused(format_args!(
                "{}: {absence}",
                capture.name()
            )));
        }
        Ok((Stats::of(decoder, &passes, &selection, self.pass), passes))
    }
}
