//! Runs a dispatch.

use crate::eu::Outcome;
use crate::machine::value::NotRun;
use crate::machine::work::Work;

pub(super) fn run(_work: &mut Work<'_, '_>) -> Result<Outcome, NotRun> {
    Err(NotRun::Needs("a compute pipeline"))
}
