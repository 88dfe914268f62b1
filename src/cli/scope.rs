//! Which subcommands each global flag means something to. The others keep it out of their help, and warn or refuse if it is given.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use super::args::Format;
use crate::analysis::Subject;

const READS_NO_CAPTURE: [&str; 5] = ["record", "spec", "disasm", "completions", "man"];

fn applies(flag: &Arg, subcommand: &str) -> bool {
    let reads_capture = !READS_NO_CAPTURE.contains(&subcommand);
    let prints_results = !matches!(subcommand, "record" | "completions" | "man");
    let selects = reads_capture && subcommand != "hang";
    let selects_commands = selects && !matches!(subcommand, "passes" | "resources");
    match flag.get_long().unwrap_or_default() {
        "threads" => subcommand == "run",
        "submission" | "frame" | "engine" | "where" | "only" if subcommand == "run" => false,
        "frame" if matches!(subcommand, "image" | "mesh") => false,
        "engine" | "where" | "only" | "format" | "all-bb" if subcommand == "trim" => false,
        "gen" | "color" | "no-pager" | "format" => prints_results,
        "xml" => reads_capture || subcommand == "spec",
        "raw" | "no-execute" | "all-bb" | "engine" => reads_capture,
        "submission" | "draw" | "frame" => selects,
        "where" => selects_commands,
        "only" => selects_commands || subcommand == "spec",
        "expand" => subcommand == "state",
        "no-offsets" => matches!(subcommand, "dump" | "run"),
        _ => false,
    }
}

fn global_flags(root: &Command) -> impl Iterator<Item = &Arg> {
    root.get_arguments().filter(|flag| flag.is_global_set())
}

pub(super) fn hide_idle_flags(root: Command) -> Command {
    let flags: Vec<Arg> = global_flags(&root).cloned().collect();
    // A subcommand's own copy of a flag takes the place of the global one.
    root.mut_subcommands(|subcommand| {
        let name = subcommand.get_name().to_owned();
        subcommand.args(
            flags
                .iter()
                .map(|flag| flag.clone().hide(!applies(flag, &name))),
        )
    })
}

/// What `--only` and `--where` look at in the subcommand that was given.
pub(super) fn subject(matches: &ArgMatches) -> Subject {
    match matches.subcommand_name() {
        Some("draws" | "state" | "shaders" | "report" | "dump") => Subject::State,
        Some("diff") => Subject::CommandsAndState,
        _ => Subject::Commands,
    }
}

/// Unfiltered output would pass for filtered, so a filter that means nothing to the subcommand is an error.
pub(super) fn refusal(root: &Command, matches: &ArgMatches) -> Option<String> {
    let subcommand = matches.subcommand_name()?;
    let idle = global_flags(root).find(|flag| {
        matches!(flag.get_long(), Some("only" | "where"))
            && matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
            && !applies(flag, subcommand)
    })?;
    Some(format!(
        "{subcommand} cannot filter with --{}",
        idle.get_long()?
    ))
}

/// A warning for each flag that was given and will change nothing, but for those that scripts give to every run.
pub(super) fn warnings(root: &Command, matches: &ArgMatches) -> Vec<String> {
    let is_classic = matches.get_one("format") == Some(&Format::Classic);
    let is_json = matches.get_one("format") == Some(&Format::Json);
    let idle_for = |flag: &Arg| match (matches.subcommand_name(), flag.get_long()?) {
        (_, "xml" | "color" | "no-pager" | "threads" | "only" | "where") => None,
        (Some(subcommand), _) => (!applies(flag, subcommand)).then_some(subcommand),
        (None, "expand") if is_json => None,
        (None, "headers" | "expand" | "max-vbo-lines" | "no-offsets" | "listings")
            if !is_classic =>
        {
            Some("this --format")
        }
        (None, _) => None,
    };
    global_flags(root)
        .filter(|flag| {
            matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
        })
        .filter_map(|flag| {
            Some(format!(
                "--{} has no effect on {}",
                flag.get_long()?,
                idle_for(flag)?
            ))
        })
        .collect()
}
