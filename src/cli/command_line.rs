//! The whole command line: a file or a subcommand, and the flags.

use std::path::PathBuf;

use clap::{CommandFactory, Parser};

use super::args::Flags;
use super::commands::Command;

const EXAMPLES: &str = "\
Examples:
  aubscope trace.aub                      Every command, with the state that it points to
  aubscope --draw 3 --expand all trace.aub
                                          What leads up to one draw, with surfaces and vertices
  aubscope --only '3DSTATE_*VIEWPORT*' trace.aub.zst
  aubscope --raw --gen skl batch.bin      A bare batch buffer

Environment:
  INTEL_DECODE          aubinator's words, each set or with - cleared: color, full, offsets,
                        floats, surfaces, vb-data, accumulate, all
  INTEL_DECODE_FILTERS  Names of the commands to print, between commas
  AUBSCOPE_XML          Definitions, as for --xml
  PAGER, NO_COLOR

Exit status:
  0  Done, and the whole input was understood
  1  The output is incomplete, diff found a difference, or check found an error
  2  Bad usage, or the input or definitions cannot be read";

/// Decodes Intel GPU command streams: AUB traces, i915 error states and Xe devcoredumps.
#[derive(Debug, Parser)]
#[command(name = "aubscope", version, after_help = EXAMPLES, subcommand_precedence_over_arg = true, max_term_width = 100)]
#[command(override_usage = "aubscope [OPTIONS] <FILE>\n       aubscope [OPTIONS] <COMMAND>")]
pub(super) struct CommandLine {
    /// The capture to decode, plain or packed with gzip, zstd, xz or bzip2; - is standard input
    pub file: Option<PathBuf>,

    /// Taken only to answer a misspelt subcommand with a suggestion.
    #[arg(hide = true)]
    pub more: Vec<PathBuf>,

    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub flags: Flags,
}

/// The subcommands by the job that they help with.
const JOBS: [(&str, &[&str]); 7] = [
    ("Make a trace", &["record", "trim"]),
    ("See what it holds", &["info", "passes", "draws", "view"]),
    (
        "Find why a frame is wrong",
        &[
            "state",
            "image",
            "mesh",
            "dump",
            "resources",
            "barriers",
            "run",
        ],
    ),
    ("Find why a frame is slow", &["stats", "shaders", "graph"]),
    ("Explain a hang", &["hang"]),
    ("Guard a driver", &["check", "diff", "report"]),
    ("Look things up", &["spec", "disasm", "completions", "man"]),
];

pub(super) fn definition() -> clap::Command {
    let root = super::scope::hide_idle_flags(CommandLine::command());
    let list = subcommands_by_job(&root);
    // clap cannot group subcommands, so the help leaves out its own list and takes this one.
    root.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{list}\n{{all-args}}{{after-help}}"
    ))
}

fn subcommands_by_job(root: &clap::Command) -> String {
    let styles = root.get_styles();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let mut list = format!("{header}Commands:{header:#}\n");
    for (job, names) in JOBS {
        list += &format!(" {job}\n");
        for subcommand in names.iter().filter_map(|name| root.find_subcommand(name)) {
            let (name, about) = (
                subcommand.get_name(),
                subcommand.get_about().unwrap_or_default(),
            );
            list += &format!("  {literal}{name:13}{literal:#}{about}\n");
        }
    }
    list
}

/// Parses this process's arguments, or prints help or an error and exits.
pub(super) fn parse() -> (clap::Command, clap::ArgMatches) {
    // All that `definition` adds is for help, and it takes longer than the parsing does.
    let mut plain = CommandLine::command();
    let matches = plain
        .try_get_matches_from_mut(std::env::args_os())
        .unwrap_or_else(|_| {
            // Only here are subcommands hidden, since completions and the manual would leave them out.
            definition()
                .mut_subcommands(|subcommand| subcommand.hide(true))
                .get_matches()
        });
    (plain, matches)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_subcommand_is_listed_under_one_job() {
        for subcommand in CommandLine::command().get_subcommands() {
            let jobs = JOBS
                .iter()
                .filter(|(_, names)| names.contains(&subcommand.get_name()));
            assert_eq!(jobs.count(), 1, "{}", subcommand.get_name());
        }
    }
}
