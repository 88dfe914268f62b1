//! `aubscope report`

use std::path::{Path, PathBuf};

use crate::analysis::diff::align;
use crate::analysis::report::{Lines, Log, MAX_MEASURES, Options, Programs, Report};
use crate::analysis::shaders::Program;
use crate::capture::Input;
use crate::cli::args::Flags;
use crate::cli::{Failure, Session};
use crate::machine::Decoder;
use crate::render::report::{Detail, write_json, write_text};
use crate::text::printable_path;

const EXAMPLES: &str = "\
Examples:
  aubscope report before.aub after.aub
  aubscope report -c -m inst,cycles before.txt after.txt.zst    Two runs of shader-db
  aubscope report -s -S 'FS SIMD16' before.log after.log        Two INTEL_DEBUG=fs logs";

/// Show which shaders a change helped or hurt, as shader-db's report.py does
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// Before the change: a capture, shader-db's output, or a compiler's INTEL_DEBUG log; - is standard input
    old: PathBuf,

    /// After the change
    new: PathBuf,

    /// Only these figures, such as instructions,sends; bytes and constants are shown only if named
    #[arg(short, long, value_name = "NAMES", value_delimiter = ',')]
    measurements: Vec<String>,

    /// Only the totals, with no line for each shader
    #[arg(short, long)]
    summary_only: bool,

    /// Only the totals of figures that changed
    #[arg(short, long)]
    changes_only: bool,

    /// Only this stage, such as 'FS SIMD16', or FS for every width
    #[arg(short = 'S', long)]
    stage: Option<String>,

    /// Count shaders whose number of loops changed, too
    #[arg(long)]
    ignore_loops: bool,

    /// Exit with status 1 if any shader is hurt in a figure that is reported
    #[arg(long)]
    fail_on_hurt: bool,
}

enum Side {
    Capture(Box<Decoder>, Vec<Program>),
    Log(Programs),
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        if self.old == Path::new("-") && self.new == self.old {
            return Err(Failure::refused(
                "only one of the two sides can be standard input",
            ));
        }
        let sides = [
            Side::open(&self.old, session)?,
            Side::open(&self.new, session)?,
        ];
        let names = [&self.old, &self.new].map(|path| printable_path(path));
        let [old, new] = match &sides {
            [Side::Capture(a, old), Side::Capture(b, new)] => {
                let aligned = align(a, b).into_iter();
                Programs::paired(old, new, aligned.filter_map(|pair| pair.a.zip(pair.b)))
            }
            [Side::Log(_), Side::Log(_)] if selects(&session.flags) => {
                return Err(Failure::refused(
                    "a log has no submissions, draws or commands to select; --stage selects shaders",
                ));
            }
            _ => sides.map(Side::into_named),
        };
        let options = Options {
            measures: self.measurements,
            stage: self.stage,
            ignores_loops: self.ignore_loops,
        };
        let report = Report::of(&old, &new, &options).map_err(Failure::refused)?;
        warn_of_gaps(&report, &names, session);
        if self.fail_on_hurt && report.is_any_hurt() {
            session.answer_no();
        }
        let detail = Detail {
            programs: !self.summary_only,
            unchanged: !self.changes_only,
        };
        if session.is_json() {
            return Ok(write_json(&report, detail, &mut session.out)?);
        }
        Ok(write_text(&report, detail, &mut session.out)?)
    }
}

fn selects(flags: &Flags) -> bool {
    let places = flags.submission.is_some() || flags.draw.is_some() || flags.engine.is_some();
    places || !flags.only.is_empty() || !flags.conditions.is_empty()
}

impl Side {
    fn open(path: &Path, session: &mut Session) -> Result<Self, Failure> {
        let (name, input) = (printable_path(path), session.read(path)?);
        if session.flags.raw.is_none() && !input.is_capture() {
            let programs = read_log(&name, &input, session)?;
            input
                .mapped
                .inspect(|file| session.out.watch().release(file));
            return Ok(Self::Log(programs));
        }
        let decoder = session.open_input(path, input)?;
        let programs = super::shaders::programs(&decoder, true, session)?;
        if programs.iter().all(|program| program.kernel.is_none()) {
            return Err(Failure::refused(format_args!(
                "{name}: it has no kernel to compare"
            )));
        }
        Ok(Self::Capture(Box::new(decoder), programs))
    }

    fn into_named(self) -> Programs {
        match self {
            Self::Capture(_, programs) => Programs::named(&programs),
            Self::Log(programs) => programs,
        }
    }
}

fn read_log(name: &str, input: &Input, session: &mut Session) -> Result<Programs, Failure> {
    if input.bytes.is_empty() && input.cut.is_none() {
        return Err(Failure::refused(format_args!("{name}: it is empty")));
    }
    let log = Log::read(&input.bytes);
    if let Some(cut) = &input.cut {
        session.incomplete(format_args!("{name}: {cut}"));
    }
    let place = |lines: Lines| match lines.count {
        0 => None,
        1 => Some(format!("{name}: line {}", lines.first)),
        count => Some(format!(
            "{name}: line {} and {} more",
            lines.first,
            count - 1
        )),
    };
    if let Some(place) = place(log.damaged) {
        session.incomplete(format_args!(
            "{place}: a figure is not a number or has no shader's name, and is left out"
        ));
    }
    if let Some(place) = place(log.repeats) {
        session.warn(format_args!(
            "{place}: an earlier line has the same name and stage but other figures; the last one counts"
        ));
    }
    if log.programs.has_too_many_measures {
        session.incomplete(format_args!(
            "{name}: figures beyond the limit of {MAX_MEASURES} kinds are left out"
        ));
    }
    if log.programs.is_empty() && input.is_transcript() {
        return Err(Failure::refused(format_args!(
            "{name}: it is a text of decoded commands with no compiler's statistics; \
             add the stages to INTEL_DEBUG, as in bat,vs,fs,cs"
        )));
    }
    if log.programs.is_empty() {
        return Err(Failure::refused(format_args!(
            "{name}: no shader lines: it is neither a capture nor UTF-8 text with lines such as \
             \"NAME - FS SIMD16 shader: 41 inst, 1 loops\" or \"Native code for …\""
        )));
    }
    Ok(log.programs)
}

fn warn_of_gaps(report: &Report<'_>, [old, new]: &[String; 2], session: &mut Session) {
    if report.shared_programs == 0 {
        session.warn(format_args!("{old} and {new} have no shader in common"));
    }
    if !report.unmatched_measures.is_empty() {
        let measures = report.unmatched_measures.join(", ");
        session.warn(format_args!(
            "only one of {old} and {new} has these figures, which are left out: {measures}"
        ));
    }
    for outcome in report
        .outcomes
        .iter()
        .filter(|outcome| outcome.one_sided > 0)
    {
        session.warn(format_args!(
            "shaders that have {} on one side only are left out of that figure: {}",
            outcome.measure, outcome.one_sided
        ));
    }
}
