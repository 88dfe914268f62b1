//! The library's public view of the model and the analyses. Each item here is a promise, so the types behind it stay private.

mod answers;
mod binding;
mod draw;
mod error;
mod memory;
mod mesh;
mod shader;
mod state;
mod verdicts;

pub use crate::model::mesh::VertexCounts;
pub use answers::{Answer, Pass, Resource};
pub use binding::{Binding, Role, Surface};
pub use draw::{Draw, Draws};
pub use error::{Unavailable, Unknown};
pub use memory::{Contents, Memory, Texels};
pub use mesh::{Attribute, Mesh, Shapes, Vertex};
pub use shader::{Shader, disassemble};
pub use state::StatePart;
pub use verdicts::{Comparison, Difference, Finding, Hang};
