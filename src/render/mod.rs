//! Writers that turn events and the results of analyses into text. They read no files.

pub(crate) mod classic;
mod compact;
pub(crate) mod json;
mod palette;
mod stream;
mod text;
mod value;

pub(crate) use compact::Compact;
pub(crate) use json::JsonLines;
pub(crate) use palette::{Paint, Palette};
pub(crate) use stream::{Destination, EventWriter, Notice, Output, stream};
pub(crate) use text::{Sink, Text};
pub(crate) use value::{write_label, write_value};
