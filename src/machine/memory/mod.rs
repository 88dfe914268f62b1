//! What a GPU address holds at one point of a walk: the capture's bytes, under all that the GPU has written since.
//!
//! There are two kinds of read. [`Memory::read`] is for commands, state and kernels: it sees what commands and the
//! blitter wrote, and runs no shader. [`Memory::contents`] is for data: it also runs the work that may have written it.

mod contents;
mod kernels;
mod overlay;
mod reader;
mod writers;

pub(crate) use contents::Contents;
pub(super) use overlay::Depth;
pub(crate) use reader::Memory;
