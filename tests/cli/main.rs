//! Tests of the real binary. They need neither Mesa nor any file from outside the repository.

mod agreement;
#[path = "../../src/testing/aub_writer.rs"]
mod aub_writer;
mod barriers;
mod check;
mod decode;
mod diff;
mod disasm;
mod docs;
mod draws;
mod dump;
mod filters;
mod graph;
mod hang;
mod hang_dumps;
mod image;
mod info;
mod input;
mod large;
mod manual;
mod mesh;
#[path = "../../src/capture/writer/page_tables.rs"]
mod page_tables;
mod passes;
mod record;
#[path = "../../src/capture/writer/records.rs"]
mod records;
mod report;
mod resources;
mod run;
mod shaders;
mod spec;
mod special;
mod state;
mod stats;
mod trim;
#[cfg(feature = "tui")]
mod view;

use assert_cmd::Command;

/// The binary, in the repository's root, with the built-in definitions and no other setting.
fn aubscope() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aubscope"));
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command.env_clear().env("AUBSCOPE_XML", "builtin");
    command
}

/// What a run left behind.
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().expect("a signal ended the run"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Standard output, of a run that must have ended with `status`.
    #[track_caller]
    fn exits(self, status: i32) -> String {
        assert_eq!(self.status, status, "{}", self.stderr);
        self.stdout
    }

    /// Standard error, of a run that must have been refused.
    #[track_caller]
    fn refusal(self) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (2, ""));
        self.stderr
    }

    fn json_lines(&self) -> Vec<serde_json::Value> {
        let parse = |line| serde_json::from_str(line).unwrap();
        self.stdout.lines().map(parse).collect()
    }
}

fn run(arguments: &[&str]) -> Run {
    Run::of(aubscope().args(arguments))
}

/// Runs with `input` on standard input, which `arguments` name as `-`.
fn run_on(input: impl Into<Vec<u8>>, arguments: &[&str]) -> Run {
    Run::of(aubscope().args(arguments).write_stdin(input))
}
