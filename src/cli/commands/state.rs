//! `aubscope state`

use std::io::Write;
use std::path::PathBuf;

use crate::cli::args::Expand;
use crate::cli::session::require_present;
use crate::cli::{Failure, Session};
use crate::machine::{Decoder, Event};
use crate::model::state::{Content, Detail, Part, Snapshot};
use crate::render::Notice;
use crate::render::state::{self, Filter};

const EXAMPLES: &str = "\
--draw N is required. A range gives each of its draws in turn; --submission and --engine narrow it.
--only and --where choose parts by the command that set them. --expand vertices adds vertex data.

Examples:
  aubscope state trace.aub --draw 3
  aubscope state trace.aub --draw 3 --only '*DEPTH*'
  aubscope state trace.aub --draw 10-20 --changed";

/// All state in force at a draw, and the address that set each part
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,

    /// Only the values that differ from the draw before on the same context
    #[arg(long)]
    changed: bool,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let Some(span) = session.flags.draw else {
            return Err(Failure::refused(
                "name a draw with --draw N; `aubscope draws` lists them",
            ));
        };
        let decoder = session.open(&self.file)?;
        // Checking that the draw exists would walk to it twice.
        let selection = session.unchecked_selection(&decoder)?;
        let (mut walker, mut behind) = (decoder.events(), decoder.events());
        let detail = Detail {
            vertex_data: session.flags.expands(Expand::Vertices),
        };
        let (palette, mut text, mut shown) = (session.palette(), Vec::new(), 0);
        while walker.draws() <= span.last
            && let Some(event) = walker.next().filter(|event| !selection.is_past(event))
        {
            if let Event::Fault(fault) = &event {
                session.fault(decoder.capture(), fault);
            }
            let Event::Command(command) = &event else {
                continue;
            };
            let is_wanted = span.contains(command.draws_before)
                && walker
                    .submission()
                    .is_some_and(|submission| selection.admits_submission(submission));
            let Some(mut snapshot) = is_wanted
                .then(|| walker.snapshot(command, detail))
                .flatten()
            else {
                continue;
            };
            if let Some(previous) = walker.previous_draw().filter(|_| self.changed) {
                snapshot.compare_with(previous, &mut behind, detail);
            }
            let admits = |part: &Part<'_>| selection.admits_part(part, decoder.definitions());
            let filter = Filter {
                only_changes: self.changed,
                admits: &admits,
            };
            text.clear();
            if session.is_json() {
                state::write_json(&snapshot, filter, &mut text);
            } else {
                text.extend((shown > 0).then_some(b'\n'));
                state::write_text(&snapshot, filter, &palette, &mut text);
            }
            session.out.write_all(&text)?;
            report_gaps(&snapshot, &decoder, session);
            shown += 1;
        }
        if shown == 0 {
            require_present(&selection, &decoder)?;
            let name = decoder.capture().name();
            return Err(Failure::refused(format_args!(
                "{name}: --submission and --engine leave nothing of draw {span}"
            )));
        }
        Ok(())
    }
}

/// Says what `snapshot` leaves out.
fn report_gaps(snapshot: &Snapshot<'_>, decoder: &Decoder, session: &mut Session) {
    let is_partial =
        |part: &Part<'_>| matches!(part.content, Content::Record { layout, .. } if layout.partial);
    if snapshot.parts.iter().any(is_partial) {
        session.notice(decoder.capture(), Notice::PartialDefinition);
    }
    if snapshot.lacks_registers {
        session.warn_of_register_limit();
    }
    for &(command, missing) in &snapshot.unbound {
        session.notice(
            decoder.capture(),
            Notice::Unbound {
                command: command.into(),
                missing: missing.into(),
            },
        );
    }
}
