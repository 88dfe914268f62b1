//! `aubscope check`

use std::io::Write;
use std::path::PathBuf;

use crate::analysis::check::{Checker, Rule, Severity, Summary};
use crate::cli::{Failure, Session};
use crate::render::check::{write_json, write_summary, write_text};

/// Find what is wrong in the command stream; exits 1 on an error
#[derive(Debug, clap::Args)]
#[command(after_help = help())]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,

    /// List every finding, without folding equal ones into one line
    #[arg(long)]
    all: bool,

    /// Leave out these rules
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    ignore: Vec<Rule>,

    /// Exit 1 on a warning too
    #[arg(long)]
    deny_warnings: bool,
}

fn help() -> String {
    let names = Rule::NAMED.map(|(_, name)| name);
    let rows: Vec<String> = names.chunks(5).map(|row| row.join(", ")).collect();
    format!(
        "Rules:\n  {}\n\nExamples:\n  aubscope check trace.aub\n  aubscope check --ignore reserved-bits --format json trace.aub",
        rows.join(",\n  ")
    )
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let decoder = session.open(&self.file)?;
        let selection = session.selection(&decoder)?;
        let (palette, mut checker) = (session.palette(), Checker::new(&decoder, &selection));
        let (mut summary, mut line) = (Summary::default(), Vec::new());
        for finding in checker
            .by_ref()
            .filter(|finding| !self.ignore.contains(&finding.rule))
        {
            summary.count(&finding);
            if finding.severity == Severity::Error || self.deny_warnings {
                session.answer_no();
            }
            line.clear();
            if session.is_json() {
                write_json(&finding, &mut line);
            } else if self.all {
                write_text(&finding, 1, "  ", &palette, &mut line);
            } else {
                summary.fold(finding);
                continue;
            }
            session.out.write_all(&line)?;
        }
        for fault in checker.unchecked() {
            session.fault(decoder.capture(), fault);
        }
        if checker.checked() == 0 {
            let name = decoder.capture().name();
            session.incomplete(format_args!("{name}: there was no command to check"));
        }
        if !session.is_json() {
            write_summary(&summary, checker.checked(), &palette, &mut session.out)?;
        }
        Ok(())
    }
}
