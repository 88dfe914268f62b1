//! The vertices that a draw fetches.

use std::fmt;

use super::error::{Unavailable, Unknown};
use crate::hw::Number;
use crate::machine::Memory;
use crate::model::mesh::{self, Choice, Geometry};

/// A draw's vertices as its vertex shader is given them, from [`Draw::mesh`](super::Draw::mesh).
///
/// ```
/// # use aubscope::{Capture, Decoder};
/// let decoder = Decoder::new(Capture::open("traces/tgl-gl.aub.zst")?)?;
/// let mut mesh = decoder.draw(1).ok_or("no such draw")?.mesh()?;
/// assert_eq!(mesh.attributes()[0].format, "R32G32B32_FLOAT");
///
/// let first = mesh.vertices().next().ok_or("no vertices")?;
/// assert_eq!(first.attributes[0], Ok(vec![-0.75, -0.5, 0.0]));
/// assert_eq!(mesh.shapes(None, None)?.triangles, [[0, 1, 2]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Mesh<'d> {
    mesh: mesh::Mesh<'d>,
    memory: Memory<'d>,
    draw: u64,
}

/// A vertex element that reads a buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attribute {
    /// Its number among all the draw's vertex elements.
    pub element: u32,
    /// Such as `R32G32B32_FLOAT`.
    pub format: String,
    /// How many numbers each vertex has for it.
    pub components: usize,
}

/// One vertex of one instance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// With the first instance added.
    pub instance: u32,
    /// With the base vertex added.
    pub index: Result<u32, Unknown>,
    /// In the order of [`Mesh::attributes`]. One that lies past the end of its buffer reads as zeros.
    pub attributes: Vec<Result<Vec<f64>, Unknown>>,
}

/// One instance of a mesh as points, lines and triangles. Their corners are places in `positions`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shapes {
    /// The x, y and z of each vertex.
    pub positions: Vec<[f32; 3]>,
    /// Those of a topology of points.
    pub points: Vec<u32>,
    /// Those of a topology of lines.
    pub lines: Vec<[u32; 2]>,
    /// Those of any other topology.
    pub triangles: Vec<[u32; 3]>,
    /// How many shapes are left out, since a corner is unknown or not finite.
    pub left_out: u64,
}

impl<'d> Mesh<'d> {
    pub(super) fn new(mesh: mesh::Mesh<'d>, memory: Memory<'d>, draw: u64) -> Self {
        Self { mesh, memory, draw }
    }

    /// What each vertex has.
    pub fn attributes(&self) -> Vec<Attribute> {
        let attributes = self.mesh.attributes.iter().map(|attribute| Attribute {
            element: attribute.number,
            format: attribute.element.format.to_string(),
            components: attribute.components(),
        });
        attributes.collect()
    }

    /// Every vertex of every instance in the order of fetching, with restarts left out. It streams.
    pub fn vertices(&mut self) -> impl Iterator<Item = Vertex> {
        self.vertices_of(None)
    }

    /// The same for one instance, whose number has the first instance added; `None` stands for all.
    pub fn vertices_of(&mut self, instance: Option<u32>) -> impl Iterator<Item = Vertex> {
        let wide = |number| match number {
            Number::Integer(number) => number as f64,
            Number::Float(number) => number.into(),
            Number::Double(number) => number,
        };
        let vertices = self.mesh.vertices(instance, &mut self.memory);
        vertices.map(move |(_, vertex)| {
            let attributes = vertex.attributes.into_iter().map(|numbers| match numbers {
                Ok(numbers) => Ok(numbers.into_iter().map(wide).collect()),
                Err(gap) => Err(Unknown::since(gap)),
            });
            Vertex {
                instance: vertex.instance,
                index: vertex.index.map_err(Unknown::since),
                attributes: attributes.collect(),
            }
        })
    }

    /// Whether it draws the instance with this number, which has the first instance added.
    pub fn has_instance(&self, instance: u32) -> bool {
        self.mesh.has_instance(instance)
    }

    /// The shapes of one instance, by default the first. `position` is the element that holds it, by default the first.
    ///
    /// # Errors
    ///
    /// If there is no such instance or element, the topology is unknown, or an instance has more than 2²⁶ vertices.
    pub fn shapes(
        &mut self,
        instance: Option<u32>,
        position: Option<u32>,
    ) -> Result<Shapes, Unavailable> {
        if let Some(absent) = instance.filter(|own| !self.has_instance(*own)) {
            return Err(Unavailable::because(format_args!(
                "draw {} has no instance {absent}",
                self.draw
            )));
        }
        let geometry = Geometry::of(&self.mesh, Choice { instance, position }, &mut self.memory)
            .map_err(|why| Unavailable::because(format_args!("draw {} {why}", self.draw)))?;
        Ok(Shapes {
            positions: geometry.points,
            points: geometry.dots,
            lines: geometry.lines,
            triangles: geometry.triangles,
            left_out: geometry.unknown + geometry.not_finite,
        })
    }
}

impl fmt::Debug for Mesh<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the mesh of draw {}", self.draw)
    }
}
