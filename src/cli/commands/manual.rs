//! `aubscope completions` and `aubscope man`

use std::io::Write;
use std::path::PathBuf;

use clap_complete::Shell;

use crate::cli::{Failure, Session};
use crate::text::printable_path;

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  aubscope completions bash > ~/.local/share/bash-completion/completions/aubscope"
)]
pub(in crate::cli) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut definition: clap::Command, session: &mut Session) -> Result<(), Failure> {
        // The generator panics if its writer fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "aubscope", &mut script);
        Ok(session.out.write_all(&script)?)
    }
}

/// Print the manual page
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  aubscope man | man -l -\n  aubscope man --out ~/.local/share/man/man1"
)]
pub(in crate::cli) struct Man {
    /// Write the page, and one for each subcommand, into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Man {
    pub fn run(self, definition: clap::Command, session: &mut Session) -> Result<(), Failure> {
        let definition = definition.disable_help_subcommand(true);
        let Some(folder) = self.out else {
            return Ok(clap_mangen::Man::new(definition).render(&mut session.out)?);
        };
        std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(definition, &folder))
            .map_err(|error| Failure::refused(format_args!("{}: {error}", printable_path(&folder))))
    }
}
