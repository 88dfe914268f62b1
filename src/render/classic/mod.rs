//! aubinator's text, with its faults corrected.

mod accumulate;
mod buffers;
mod dump;
mod form;
mod records;
mod referents;
mod writer;

pub(crate) use accumulate::Accumulate;
pub(crate) use buffers::write_cell;
pub(crate) use dump::DumpWriter;
pub(crate) use referents::{with_register_fields, write_argument_values, write_title};
pub(crate) use writer::ACTHD_MARK;
pub(crate) use writer::{Classic, Options, write_banner};
