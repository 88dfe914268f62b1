//! The `aubscope` command.

// It takes memory in huge pages. With the system's allocator, page faults make a decode a fifth slower.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    aubscope::cli::main()
}
