//! The flags that all subcommands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, ColorChoice, ValueEnum};

use crate::analysis::{Condition, Span};
use crate::device::{Device, Engine};
use crate::render::Listings;

/// Flags that may stand before or after a subcommand.
#[derive(Debug, Args)]
pub(super) struct Flags {
    /// Decode for this GPU: a platform (tgl), a generation (12.5, xe2) or a PCI id (0x9a49)
    #[arg(
        long = "gen",
        global = true,
        value_name = "PLATFORM",
        help_heading = "Input"
    )]
    pub device: Option<Device>,

    /// Definitions: a folder of genxml, a Mesa checkout, one file, a Mesa driver library, or "builtin"
    #[arg(long, global = true, value_name = "PATH", help_heading = "Input")]
    pub xml: Option<PathBuf>,

    /// The file is a bare batch buffer, at this GPU address; needs --gen
    #[arg(long, global = true, value_name = "ADDRESS", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "0", value_parser = address, help_heading = "Input")]
    pub raw: Option<u64>,

    /// Run no shader: what shaders write is then unknown, and commands that they generate are missing
    #[arg(long, global = true, help_heading = "Input")]
    pub no_execute: bool,

    /// Only these submissions, counted from 0
    #[arg(long, global = true, value_name = "N[-M]", help_heading = "Selection")]
    pub submission: Option<Span>,

    /// Only these draws, counted from 0, each with the commands since the draw before
    #[arg(long, global = true, value_name = "N[-M]", help_heading = "Selection")]
    pub draw: Option<Span>,

    /// Only the draws of these frames, as `passes` numbers them
    #[arg(
        long,
        global = true,
        value_name = "N[-M]",
        conflicts_with = "draw",
        help_heading = "Selection"
    )]
    pub frame: Option<Span>,

    /// Only this engine, such as rcs, bcs or ccs0
    #[arg(long, global = true, help_heading = "Selection")]
    pub engine: Option<Engine>,

    /// Only commands, or state, with these names; * and ? are wildcards
    #[arg(
        long,
        global = true,
        value_name = "GLOB",
        value_delimiter = ',',
        help_heading = "Selection"
    )]
    pub only: Vec<String>,

    /// Only commands, draws or state with a field that passes, such as 'Instance Count > 1'; may be repeated
    #[arg(
        long = "where",
        global = true,
        value_name = "FIELD OP VALUE",
        help_heading = "Selection"
    )]
    pub conditions: Vec<Condition>,

    /// How to print
    #[arg(
        long,
        global = true,
        default_value = "classic",
        ignore_case = true,
        help_heading = "Output"
    )]
    pub format: Format,

    /// A line for each command, without its fields
    #[arg(long, global = true, help_heading = "Output")]
    pub headers: bool,

    /// Also print surface states, vertex data, or both
    #[arg(
        long,
        global = true,
        value_name = "WHAT",
        value_delimiter = ',',
        ignore_case = true,
        help_heading = "Output"
    )]
    pub expand: Vec<Expand>,

    /// Print vertex data, this many rows of each buffer
    #[arg(long, global = true, value_name = "N", help_heading = "Output")]
    pub max_vbo_lines: Option<u64>,

    /// Print a kernel's listing each time that a command points to it, the first time, or never
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "all",
        ignore_case = true,
        help_heading = "Output"
    )]
    pub listings: Listings,

    /// Print every command at address 0, so that two decodes can be compared
    #[arg(long, global = true, help_heading = "Output")]
    pub no_offsets: bool,

    /// In a hang dump, decode every captured buffer, not only what the engine ran
    #[arg(long, global = true, help_heading = "Output")]
    pub all_bb: bool,

    /// Write each kernel that the decode meets to STAGE_0xADDRESS.bin in the current folder
    #[arg(long, global = true, help_heading = "Output")]
    pub kernels: bool,

    /// When to use colour; by itself, always
    #[arg(long, global = true, value_name = "WHEN", num_args = 0..=1, require_equals = true, ignore_case = true)]
    #[arg(
        default_value = "auto",
        default_missing_value = "always",
        help_heading = "Output"
    )]
    pub color: ColorChoice,

    /// Write to the terminal directly, and not through $PAGER or less
    #[arg(long, global = true, help_heading = "Output")]
    pub no_pager: bool,

    /// Threads that render the decode [default: one for each core, at most 4]
    #[arg(long, global = true, value_name = "N", help_heading = "Output")]
    pub threads: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// Text, in aubinator's layout for the decode
    #[value(alias = "text")]
    Classic,
    /// A line for each command, with its non-zero fields
    Compact,
    /// JSON Lines
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Expand {
    Surfaces,
    Vertices,
    All,
}

impl ValueEnum for Listings {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::All, Self::Once, Self::None]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::All => "all",
            Self::Once => "once",
            Self::None => "none",
        }))
    }
}

impl Flags {
    pub fn expands(&self, what: Expand) -> bool {
        self.expand
            .iter()
            .any(|asked| *asked == what || *asked == Expand::All)
    }
}

/// A GPU address. It is hex with or without `0x`, as every tool prints addresses.
pub(super) fn address(text: &str) -> Result<u64, String> {
    let digits = text
        .trim()
        .trim_start_matches("0x")
        .trim_start_matches("0X")
        .replace('_', "");
    u64::from_str_radix(&digits, 16).map_err(|_| "expected a hex address such as 0x12300000".into())
}
