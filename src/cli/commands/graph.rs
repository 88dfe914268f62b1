//! `aubscope graph`

use crate::cli::{Failure, Session};

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Arguments {}

impl Arguments {
    pub fn run(self, _: &mut Session) -> Result<(), Failure> {
        Err(Failure::refused("graph is not built yet"))
    }
}
