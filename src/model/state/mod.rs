//! The state in force at a draw.

mod changes;
mod gather;
mod part;
mod pointed;
mod rays;
mod snapshot;
#[cfg(test)]
mod tests;
mod values;
mod vertices;

pub(crate) use changes::History;
pub(crate) use part::{Content, MAX_REGISTERS, Name, Origin, Part, Snapshot, Usage};
pub(crate) use snapshot::Detail;
pub(crate) use values::{Change, Datum, Entry};
