//! The `aubscope` command.

fn main() -> std::process::ExitCode {
    aubscope::cli::main()
}
