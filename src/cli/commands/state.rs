//! `aubscope state`

use std::io::{self, Write};
use std::path::PathBuf;

use crate::analysis::brief::Brief;
use crate::analysis::{Selection, Span};
use crate::cli::args::Expand;
use crate::cli::session::require_present;
use crate::cli::{Failure, Session};
use crate::machine::{Command, Decoder, Event, Walker};
use crate::model::state::{Content, Detail, History, Part, Snapshot};
use crate::render::state::{self, Filter};
use crate::render::{Notice, Palette, brief};

const EXAMPLES: &str = "\
--draw N or --frame N is required. A range gives each of its draws in turn; --submission and --engine narrow it.
--only and --where choose parts by their names and fields. --expand vertices adds vertex data.

Examples:
  aubscope state trace.aub --draw 3
  aubscope state trace.aub --draw 3 --brief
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

    /// One screen: targets, textures and who wrote them, buffers, shaders, and the state that is on
    #[arg(long, conflicts_with = "changed")]
    brief: bool,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        if session.flags.draw.is_none() && session.flags.frame.is_none() {
            return Err(Failure::refused(
                "name a draw with --draw N; `aubscope draws` lists them",
            ));
        }
        let decoder = session.open(&self.file)?;
        // Checking that the draw exists would walk to it twice.
        let selection = session.unchecked_selection(&decoder)?;
        let span = selection.draws.unwrap_or(Span {
            first: 0,
            last: u64::MAX,
        });
        let mut printer = Printer::new(&self, &decoder, &selection, session);
        let (mut walker, mut has_met_a_draw) = (decoder.events(), false);
        while walker.draws() <= span.last
            && let Some(event) = walker.next().filter(|event| !selection.is_past(event))
        {
            match &event {
                Event::Fault(fault) => session.fault(decoder.capture(), fault),
                Event::Command(command)
                    if command.draw_kind.is_some() && selection.spans(command) =>
                {
                    has_met_a_draw = true;
                    match self.brief {
                        true => printer.brief(command, &mut walker, session)?,
                        false => printer.snapshot(command, &mut walker, session)?,
                    }
                }
                _ => {}
            }
        }
        if !has_met_a_draw {
            require_present(&selection, &decoder)?;
            let name = decoder.capture().name();
            return Err(Failure::refused(format_args!(
                "{name}: --submission and --engine leave nothing of draw {span}"
            )));
        }
        Ok(())
    }
}

/// Writes one draw after another.
struct Printer<'a, 'd> {
    selection: &'a Selection,
    only_changes: bool,
    detail: Detail,
    palette: Palette,
    history: History<'d>,
    /// It visits the work that wrote a draw's inputs.
    behind: Walker<'d>,
    text: Vec<u8>,
}

impl<'a, 'd> Printer<'a, 'd> {
    fn new(
        arguments: &Arguments,
        decoder: &'d Decoder,
        selection: &'a Selection,
        session: &Session,
    ) -> Self {
        Self {
            selection,
            only_changes: arguments.changed,
            detail: Detail {
                vertex_data: session.flags.expands(Expand::Vertices),
            },
            palette: session.palette(),
            history: History::new(decoder.events()),
            behind: decoder.events(),
            text: Vec::new(),
        }
    }

    /// Empties the text. An empty line parts each draw's from that of the one before.
    fn start(&mut self, is_json: bool) {
        let needs_gap = !is_json && !self.text.is_empty();
        self.text.clear();
        self.text.extend(needs_gap.then_some(b'\n'));
    }

    fn brief(
        &mut self,
        command: &Command<'d>,
        walker: &mut Walker<'d>,
        session: &mut Session,
    ) -> io::Result<()> {
        if self.selection.admits_draw(command, walker)
            && let Some(draw) = Brief::of(command, walker, &mut self.behind)
        {
            self.start(session.is_json());
            match session.is_json() {
                true => brief::write_json(&draw, &mut self.text),
                false => brief::write_text(&draw, &self.palette, &mut self.text),
            }
            session.out.write_all(&self.text)?;
        }
        Ok(())
    }

    fn snapshot(
        &mut self,
        command: &Command<'d>,
        walker: &mut Walker<'d>,
        session: &mut Session,
    ) -> io::Result<()> {
        let snapshot = match self.only_changes {
            true => self.history.changes(command, walker, self.detail),
            false => walker.snapshot(command, self.detail),
        };
        let Some(snapshot) = snapshot else {
            return Ok(());
        };
        self.start(session.is_json());
        let (decoder, selection) = (walker.decoder(), self.selection);
        let admits = |part: &Part<'_>| selection.admits_part(part, decoder.definitions());
        let filter = Filter {
            changes: self.only_changes.then(|| self.history.labels()),
            admits: &admits,
        };
        match session.is_json() {
            true => state::write_json(&snapshot, filter, &mut self.text),
            false => state::write_text(&snapshot, filter, &self.palette, &mut self.text),
        }
        session.out.write_all(&self.text)?;
        report_gaps(&snapshot, decoder, session);
        if self.only_changes {
            self.history.remember(snapshot);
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
