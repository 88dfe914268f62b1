//! Answers drawn from events, as plain data. Nothing here prints.

mod condition;
mod names;
mod selection;

pub(crate) use condition::Condition;
pub(crate) use names::suggestion;
pub(crate) use selection::{Selection, Span};
