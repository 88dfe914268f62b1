//! `aubscope diff`

use std::path::PathBuf;

use crate::analysis::diff::{Diff, Tally, diff, diff_pair};
use crate::analysis::{Selection, Span};
use crate::cli::session::require_present;
use crate::cli::{Failure, Session};
use crate::machine::Decoder;
use crate::render;
use crate::text::counted;

const EXAMPLES: &str = "\
--draw, --submission and --engine choose draws in each capture; --only and --where choose state and
barriers by their command. The exit status is 1 if there is a difference.

Examples:
  aubscope diff good.aub bad.aub
  aubscope diff good.aub bad.aub --draw 100-200 --only '*DEPTH*'
  aubscope diff good.aub bad.aub --disasm
  aubscope diff trace.aub --pair 120:450    A good frame's draw against a bad one's";

/// What differs between two captures or two draws, wherever their buffers lie
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The first capture; - is standard input
    a: PathBuf,

    /// The second capture; with --pair it may be left out
    #[arg(required_unless_present = "pair")]
    b: Option<PathBuf>,

    /// Compare only draw N of the first capture with draw M of the second, or of the same
    #[arg(long, value_name = "N:M", value_parser = parse_pair)]
    pair: Option<[u64; 2]>,

    /// List the instructions in which shaders differ, ignoring renamed registers
    #[arg(long)]
    disasm: bool,
}

fn parse_pair(text: &str) -> Result<[u64; 2], &'static str> {
    let numbers = text
        .split_once(':')
        .and_then(|(a, b)| Some([a.trim().parse().ok()?, b.trim().parse().ok()?]));
    numbers.ok_or("expected two draw numbers, such as 12:40")
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        if self.a.as_os_str() == "-" && self.b.as_ref() == Some(&self.a) {
            return Err(Failure::refused(
                "only one of the two captures can be standard input",
            ));
        }
        let first = session.open(&self.a)?;
        let second = self.b.map(|path| session.open(&path)).transpose()?;
        let decoders = [&first, second.as_ref().unwrap_or(&first)];
        let selections = [
            &session.unchecked_selection(decoders[0])?,
            &session.unchecked_selection(decoders[1])?,
        ];
        let mut diff = match self.pair {
            Some(draws) => {
                require_pair(decoders, selections[0], draws)?;
                diff_pair(decoders, selections, draws)
            }
            None => {
                // What only one capture has is a difference.
                require_present(selections[0], decoders[0]).or_else(|refusal| {
                    require_present(selections[1], decoders[1]).map_err(|_| refusal)
                })?;
                diff(decoders, selections)
            }
        };
        diff.wants_listings = self.disasm;

        // Of two walks over one capture, the longer has met all the faults.
        if second.is_none() {
            diff.faults.sort_by_key(Vec::len);
            diff.faults[0].clear();
        }
        for (decoder, faults) in decoders.iter().zip(&diff.faults) {
            for fault in faults {
                session.fault(decoder.capture(), fault);
            }
        }
        warn_of_gaps(&diff, decoders, session);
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

fn require_pair(
    decoders: [&Decoder; 2],
    selection: &Selection,
    draws: [u64; 2],
) -> Result<(), Failure> {
    if selection.draws.is_some() || selection.submissions.is_some() || selection.engine.is_some() {
        return Err(Failure::refused(
            "--pair names its own draws, so no other flag can choose draws, submissions or an engine",
        ));
    }
    decoders
        .into_iter()
        .zip(draws)
        .try_for_each(|(decoder, draw)| {
            let (mut only, first, last) = (Selection::default(), draw, draw);
            only.draws = Some(Span { first, last });
            require_present(&only, decoder)
        })
}

fn warn_of_gaps(diff: &Diff<'_>, decoders: [&Decoder; 2], session: &mut Session) {
    let [a, b] = decoders.map(|decoder| decoder.generation());
    if a != b {
        session.warn(format_args!(
            "comparing {a} with {b}: registers, barriers, cache policies and state that only one of them has are left out"
        ));
    }
    if diff.draws == [0, 0] {
        session.warn("neither capture has a draw, so no state was compared");
    }
    let has_all_memory = diff.gaps.iter().any(|gaps| gaps.missing.draws == 0);
    for (decoder, gaps) in decoders.iter().zip(&diff.gaps) {
        let (capture, name) = (decoder.capture(), decoder.capture().name());
        let place = |tally: Tally| {
            let (first, draws) = (tally.first_draw?, counted(tally.draws, "draw"));
            Some(format!("{name}: from draw {first} on, in {draws}"))
        };
        if let Some(place) = place(gaps.missing) {
            let message = format!(
                "{place}, some state lies in memory that was not captured, so it was not compared"
            );
            // Where the other capture has all its state, a broken pointer may be the very difference.
            if has_all_memory && !capture.is_partial() {
                session.incomplete(message);
            } else {
                session.warn(message);
            }
        }
        if let Some(place) = place(gaps.unknown) {
            session.warn(format_args!(
                "{place}, the GPU works out a value that cannot be told, so it was not compared"
            ));
        }
        if gaps.registers {
            session.warn_of_register_limit();
        }
        if gaps.definitions {
            session.warn(format!(
                "the definitions know some of these commands only in part, so addresses in them count as differences \
                 and what they point to was not compared; {}",
                session.definitions_advice,
            ));
        }
    }
}
