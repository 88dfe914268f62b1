//! Reading captures.

pub(crate) mod dump;
mod input;
mod spool;
mod text;
mod unpack;

pub(crate) use input::{Input, kernel_dump_path};
pub(crate) use spool::{Bytes, Spool};
pub(crate) use text::printable;
