//! The video engine.

mod commands;
mod frame;

pub(crate) use commands::VideoWork;
pub(super) use commands::{VideoProgress, index_field, is_piece, is_state, update};
pub(crate) use frame::{VideoFields, VideoFrame, VideoRole};
