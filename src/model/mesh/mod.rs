//! The vertices that a draw fetches, and the shapes that they make.

mod buffers;
mod geometry;
#[cfg(test)]
mod tests;
mod vertices;

pub(crate) use buffers::{Attribute, Gap};
pub(crate) use geometry::{Choice, Geometry};
pub use vertices::VertexCounts;
pub(crate) use vertices::{Mesh, Vertex};
