//! Writers that turn events and the results of analyses into text. They read no files.

pub(crate) mod barriers;
pub(crate) mod brief;
mod cells;
pub(crate) mod check;
pub(crate) mod classic;
mod columns;
mod compact;
pub(crate) mod diff;
pub(crate) mod disasm;
pub(crate) mod draws;
pub(crate) mod dump;
pub(crate) mod flow;
pub(crate) mod graph;
pub(crate) mod hang;
pub(crate) mod image;
pub(crate) mod info;
pub(crate) mod json;
mod json_referents;
mod json_stream;
pub(crate) mod mesh;
mod palette;
pub(crate) mod passes;
pub(crate) mod remarks;
pub(crate) mod report;
pub(crate) mod resources;
pub(crate) mod run;
pub(crate) mod shaders;
pub(crate) mod spec;
mod special;
pub(crate) mod state;
pub(crate) mod stats;
mod stream;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod value;
pub(crate) mod whereabouts;

pub(crate) use columns::columns;
pub(crate) use compact::Compact;
pub(crate) use json_stream::JsonLines;
pub(crate) use palette::{Look, Paint, Palette};
pub(crate) use stream::{Destination, EventWriter, Notice, Output, stream};
pub(crate) use text::{Listings, Sink, Text};
pub(crate) use value::{write_label, write_value};
