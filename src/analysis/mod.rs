//! Answers drawn from events, as plain data. Nothing here prints.

pub(crate) mod barriers;
mod both;
pub(crate) mod brief;
pub(crate) mod catalog;
pub(crate) mod check;
mod condition;
pub(crate) mod diff;
pub(crate) mod dump;
mod filter;
mod glob;
pub(crate) mod graph;
pub(crate) mod hang;
pub(crate) mod image;
pub(crate) mod info;
mod names;
pub(crate) mod passes;
pub(crate) mod report;
pub(crate) mod resources;
pub(crate) mod run;
mod selection;
pub(crate) mod shaders;
pub(crate) mod stats;

pub(crate) use condition::Condition;
pub(crate) use filter::Subject;
pub(crate) use names::suggestion;
pub(crate) use selection::{Selection, Span};
