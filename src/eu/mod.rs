//! Runs a kernel on registers and on memory that it is handed: an interpreter for the execution units of Gen8 to Xe3.
//!
//! Decode the code once as a [`Kernel`], describe the threads as [`Work`], and [`run`] it. Memory is never changed:
//! the [`Outcome`] holds what the threads wrote. Each bit of a register and each byte of memory is known or unknown,
//! and only what depends on an unknown input becomes unknown.

mod alu;
mod flow;
mod group;
mod inputs;
mod kernel;
mod operand;
mod outcome;
mod overlay;
mod page;
mod registers;
mod schedule;
mod send;
mod step;
mod systolic;
#[cfg(test)]
mod tests;
mod thread;
mod tracked;
mod work;

pub(crate) use inputs::{Environment, Groups, Launch, Pixels, SurfaceName};
pub(crate) use kernel::Kernel;
pub(crate) use outcome::{Cause, Counters, Incident, Outcome, WrittenPage};
pub(crate) use page::{ByteMask, PAGE_BYTES, Page};
pub(crate) use schedule::{run, run_observed, run_with_progress};
pub(crate) use step::{LaneValue, Observer, Step, Written};
pub(crate) use tracked::Tracked;
pub(crate) use work::{DEFAULT_BUDGET, Work};
