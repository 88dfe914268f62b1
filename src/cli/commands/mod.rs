//! One module for each subcommand: its arguments, and the calls that join an analysis to its writer.

pub(super) mod decode;
pub(super) mod disasm;
