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

pub(super) fn definition() -> clap::Command {
    super::scope::hide_idle_flags(CommandLine::command())
}
