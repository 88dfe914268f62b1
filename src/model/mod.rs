//! A piece of work as views present it: its counts, its state, and what its commands point to.
//!
//! All of it is read from the machine on request, so a view that asks for nothing pays nothing.

pub(crate) mod bindings;
pub(crate) mod draw;
#[cfg(test)]
mod draw_tests;
mod follow;
pub(crate) mod kernel_names;
pub(crate) mod mesh;
mod pointed;
#[cfg(test)]
mod pointer_tests;
pub(crate) mod purpose;
pub(crate) mod rays;
mod referent;
mod registers;
pub(crate) mod shaders;
pub(crate) mod special;
pub(crate) mod state;

pub(crate) use draw::Draw;
pub(crate) use referent::*;
