//! The `aubscope` command: arguments, pager, colour and exit status.

mod args;
mod command_line;
mod commands;
mod console;
mod definitions;
mod output;
mod pager;
mod progress;
mod scope;
mod session;
mod watch;

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use clap::FromArgMatches;

use crate::analysis::suggestion;
use crate::text::printable_path;
use command_line::CommandLine;
use console::Console;
use session::Session;

/// Why a subcommand stopped.
#[derive(Debug)]
enum Failure {
    /// Bad usage, or input that cannot be read at all.
    Refused(String),
    /// Results could not be written.
    Output(io::Error),
}

impl Failure {
    fn refused(message: impl Display) -> Self {
        Self::Refused(message.to_string())
    }
}

/// Errors in reading are given their file's name where they happen, so a bare one comes from writing.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Runs the command on this process's arguments.
pub fn main() -> ExitCode {
    let (definition, matches) = command_line::parse();
    let CommandLine {
        file,
        more,
        command,
        flags,
    } = CommandLine::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // Under `ulimit -f` a write then fails like any other, and its file is cleared away.
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    let out = Console::new(!flags.no_pager);
    let mut session = Session::new(flags, out);
    for warning in scope::warnings(&definition, &matches) {
        session.warn(warning);
    }
    let refusal = scope::refusal(&definition, &matches);
    session.subject = scope::subject(&matches);
    let outcome = match command {
        _ if refusal.is_some() => Err(Failure::refused(refusal.unwrap_or_default())),
        Some(_) if file.is_some() => Err(Failure::refused("the file goes after the subcommand")),
        None if !more.is_empty() => {
            let word = printable_path(&file.unwrap_or_default());
            let names = definition.get_subcommands().map(clap::Command::get_name);
            Err(Failure::refused(format_args!(
                "one capture is decoded at a time, and {word} is no subcommand{}",
                suggestion(&word, names)
            )))
        }
        None => commands::decode::run(file, &mut session),
        Some(command) => command.run(command_line::definition, &mut session),
    };
    session.finish(outcome).into()
}
