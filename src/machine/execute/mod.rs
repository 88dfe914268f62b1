//! Runs a piece of work when something reads what it may have written.

mod blit;
mod dispatch;
mod environment;
mod rectangle;
mod runner;

pub(crate) use dispatch::ReadyDispatch;
