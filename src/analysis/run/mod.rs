//! What a dispatch did when it ran: the buffers that it wrote, and its counters.

mod buffers;
mod profile;

pub(crate) use buffers::{Buffer, Written};
pub(crate) use profile::{Line, Totals, listing};
