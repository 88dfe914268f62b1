//! The command streamer: it fetches each command, carries out those that are meant for it, and finds the next.

mod alu;
mod contexts;
mod fetch;
mod generated;
mod headers;
mod jumps;
mod listing;
mod next;
mod operations;
mod plain;
mod step;

pub(super) use contexts::place_submission;
pub(super) use headers::Headers;
pub(super) use step::{Running, Step};
