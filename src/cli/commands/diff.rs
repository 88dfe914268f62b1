//! `aubscope diff`

use std::path::PathBuf;

use crate::analysis::diff::diff;
use crate::cli::session::require_present;
use crate::cli::{Failure, Session};
use crate::render;

const EXAMPLES: &str = "\
--draw, --submission and --engine choose draws in each capture; --only and --where choose state by
the command that set it. The exit status is 1 if there is a difference.

Examples:
  aubscope diff good.aub bad.aub
  aubscope diff good.aub bad.aub --draw 100-200 --only '*DEPTH*'";

/// What differs between two captures, draw by draw, wherever their buffers lie
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The first capture; - is standard input
    a: PathBuf,

    /// The second capture
    b: PathBuf,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        if self.a.as_os_str() == "-" && self.b == self.a {
            return Err(Failure::refused(
                "only one of the two captures can be standard input",
            ));
        }
        let decoders = [&session.open(&self.a)?, &session.open(&self.b)?];
        let selections = [
            &session.unchecked_selection(decoders[0])?,
            &session.unchecked_selection(decoders[1])?,
        ];
        // What only one capture has is a difference.
        require_present(selections[0], decoders[0])
            .or_else(|refusal| require_present(selections[1], decoders[1]).map_err(|_| refusal))?;
        let diff = diff(decoders, selections);

        for (decoder, faults) in decoders.iter().zip(&diff.faults) {
            for fault in faults {
                session.fault(decoder.capture(), fault);
            }
        }
        let [a, b] = decoders.map(|decoder| decoder.generation());
        if a != b {
            session.warn(format_args!(
                "comparing {a} with {b}: registers, cache policies and state that only one of them has are left out"
            ));
        }
        if diff.draws == [0, 0] {
            session.warn("neither capture has a draw, so nothing was compared");
        }
        if diff.gaps.registers {
            session.warn_of_register_limit();
        }
        for (decoder, draw) in decoders.iter().zip(diff.lacks_memory) {
            let Some(draw) = draw else { continue };
            let message = format!(
                "{}: from draw {draw} on, some state lies in memory that was not captured, so it was not compared",
                decoder.capture().name()
            );
            // Where the other capture has all its state, a broken pointer may be the very difference.
            if diff.lacks_memory.contains(&None) && !decoder.capture().is_partial() {
                session.incomplete(message);
            } else {
                session.warn(message);
            }
        }
        if diff.gaps.definitions {
            session.warn(format!(
                "the definitions know some of these commands only in part, so addresses in them count as differences \
                 and what they point to was not compared; {}",
 session.definitions_advice,
            ));
        }
        if !diff.findings.is_empty() {
            session.answer_no();
        }
        if session.is_json() {
            render::diff::write_json(&diff, &mut session.out)?;
        } else {
            render::diff::write_text(&diff, decoders, &session.palette(), &mut session.out)?;
        }
        Ok(())
    }
}
