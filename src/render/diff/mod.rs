//! What differs between two captures, as text and as JSON.

mod json;
mod text;
mod value;

pub(crate) use json::{Row, rows, write_json};
pub(crate) use text::write_text;
