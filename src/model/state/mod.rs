//! The state in force at a draw.

mod changes;
mod gather;
mod labels;
mod part;
mod pointed;
mod rays;
mod snapshot;
mod succession;
#[cfg(test)]
mod tests;
mod values;
mod vertices;

pub(crate) use changes::History;
pub(crate) use labels::Labels;
pub(crate) use part::{Content, Group, MAX_REGISTERS, Name, Origin, Part, Snapshot, Usage};
pub(crate) use snapshot::{Detail, Sieve};
pub(crate) use succession::Succession;
pub(crate) use values::{Change, Datum, Entry};
