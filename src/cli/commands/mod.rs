//! One module for each subcommand: its arguments, and the calls that join an analysis to its writer.

mod barriers;
mod check;
pub(super) mod decode;
mod diff;
mod disasm;
mod draws;
mod dump;
mod graph;
mod hang;
mod image;
mod info;
mod manual;
mod mesh;
mod one_draw;
mod passes;
mod record;
mod report;
mod resources;
mod run;
mod shaders;
mod spec;
mod state;
mod stats;
mod trim;
#[cfg(feature = "tui")]
mod view;

use super::{Failure, Session};

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    Info(info::Arguments),
    Draws(draws::Arguments),
    Passes(passes::Arguments),
    Resources(resources::Arguments),
    State(state::Arguments),
    Diff(diff::Arguments),
    Check(check::Arguments),
    Barriers(barriers::Arguments),
    Stats(stats::Arguments),
    Hang(hang::Arguments),
    Dump(dump::Arguments),
    Run(run::Arguments),
    Mesh(mesh::Arguments),
    Image(image::Arguments),
    Shaders(shaders::Arguments),
    Report(report::Arguments),
    Graph(graph::Arguments),
    #[cfg(feature = "tui")]
    View(view::Arguments),
    Record(record::Arguments),
    Trim(trim::Arguments),
    Spec(spec::Arguments),
    Disasm(disasm::Arguments),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    /// `definition` makes the whole command line, which two of the subcommands print.
    pub fn run(
        self,
        definition: fn() -> clap::Command,
        session: &mut Session,
    ) -> Result<(), Failure> {
        match self {
            Self::Info(arguments) => arguments.run(session),
            Self::Image(arguments) => arguments.run(session),
            Self::Draws(arguments) => arguments.run(session),
            Self::Passes(arguments) => arguments.run(session),
            Self::Resources(arguments) => arguments.run(session),
            Self::State(arguments) => arguments.run(session),
            Self::Diff(arguments) => arguments.run(session),
            Self::Check(arguments) => arguments.run(session),
            Self::Barriers(arguments) => arguments.run(session),
            Self::Stats(arguments) => arguments.run(session),
            Self::Hang(arguments) => arguments.run(session),
            Self::Dump(arguments) => arguments.run(session),
            Self::Run(arguments) => arguments.run(session),
            Self::Mesh(arguments) => arguments.run(session),
            Self::Shaders(arguments) => arguments.run(session),
            Self::Report(arguments) => arguments.run(session),
            Self::Graph(arguments) => arguments.run(session),
            #[cfg(feature = "tui")]
            Self::View(arguments) => arguments.run(session),
            Self::Record(arguments) => arguments.run(session),
            Self::Trim(arguments) => arguments.run(session),
            Self::Spec(arguments) => arguments.run(session),
            Self::Disasm(arguments) => arguments.run(session),
            Self::Completions(arguments) => arguments.run(definition(), session),
            Self::Man(arguments) => arguments.run(definition(), session),
        }
    }
}
