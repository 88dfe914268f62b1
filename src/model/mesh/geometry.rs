//! One instance of a mesh as points, lines and triangles.

use rustc_hash::FxHashMap;

use super::buffers::Gap;
use super::vertices::{Mesh, Vertex, VertexCounts, instances_of};
use crate::hw::{Assembly, Primitive};
use crate::machine::Memory;

/// In one instance. The largest real draws have a few million.
const MAX_VERTICES: u64 = 1 << 26;

/// Why a draw has no shapes to show. Each text goes on from "draw N".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoGeometry {
    #[error("fetches no attribute, so its shader makes or loads the positions")]
    NoAttribute,
    #[error("has no element {0} that reads a buffer")]
    NoSuchElement(u32),
    #[error("has a topology that is not known")]
    NoTopology,
    #[error("has {0} vertices in an instance, and the limit is {MAX_VERTICES}")]
    TooLarge(u64),
}

/// Which part of a mesh to take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Choice {
    /// By default it is each batch's first.
    pub instance: Option<u32>,
    /// The element that holds the position. The capture does not say, so by default it is the first.
    pub position: Option<u32>,
}

#[derive(Debug, Default)]
pub(crate) struct Geometry {
    /// The element that the points come from.
    pub position: u32,
    pub points: Vec<[f32; 3]>,
    /// The corners of each shape are places in `points`.
    pub dots: Vec<u32>,
    pub lines: Vec<[u32; 2]>,
    pub triangles: Vec<[u32; 3]>,
    /// How many shapes are left out since a corner is unknown, and the first cause.
    pub unknown: u64,
    pub gap: Option<Gap>,
    /// How many are left out since a corner is infinite or not a number.
    pub not_finite: u64,
}

#[derive(Clone, Copy)]
enum Corner {
    Point(u32),
    Unknown,
    NotFinite,
}

impl Geometry {
    pub fn of(
        mesh: &Mesh<'_>,
        choice: Choice,
        memory: &mut Memory<'_>,
    ) -> Result<Self, NoGeometry> {
        let topology = mesh.topology.ok_or(NoGeometry::NoTopology)?;
        let assembly = Assembly::of(topology.number).ok_or(NoGeometry::NoTopology)?;
        let total = mesh.batches.iter().map(|own| u64::from(own.count)).sum();
        if total > MAX_VERTICES {
            return Err(NoGeometry::TooLarge(total));
        }
        // The other attributes are not read at all.
        let mut mesh = mesh.clone();
        mesh.attributes = vec![mesh.attributes[position_of(&mesh, choice)?]];
        let mut geometry = Self {
            position: mesh.attributes[0].number,
            ..Self::default()
        };
        for batch in &mesh.batches {
            if let Some(instance) = instances_of(batch, choice.instance).next() {
                for run in geometry.add_points(&mesh, batch, instance, memory) {
                    let shapes = assembly.join(&run);
                    shapes.into_iter().for_each(|shape| geometry.add(shape));
                }
            }
        }
        Ok(geometry)
    }

    /// Adds each vertex once, however often it is fetched. Returns the runs between restarts.
    fn add_points(
        &mut self,
        mesh: &Mesh<'_>,
        batch: &VertexCounts,
        instance: u32,
        memory: &mut Memory<'_>,
    ) -> Vec<Vec<Corner>> {
        let (mut runs, mut run) = (Vec::new(), Vec::new());
        let mut by_index = FxHashMap::default();
        for position in 0..batch.count {
            let Some(vertex) = mesh.vertex(batch, instance, position, memory) else {
                runs.push(std::mem::take(&mut run));
                continue;
            };
            run.push(match vertex.index {
                Ok(index) => *by_index
                    .entry(index)
                    .or_insert_with(|| self.corner(&vertex)),
                Err(_) => self.corner(&vertex),
            });
        }
        runs.push(run);
        runs
    }

    fn corner(&mut self, vertex: &Vertex) -> Corner {
        let (None, Ok(numbers)) = (vertex.gap(), &vertex.attributes[0]) else {
            self.gap = self.gap.take().or_else(|| vertex.gap().cloned());
            return Corner::Unknown;
        };
        let point = [0, 1, 2].map(|axis| numbers.get(axis).map_or(0.0, |own| own.to_float()));
        if !point.iter().all(|value| value.is_finite()) {
            return Corner::NotFinite;
        }
        Corner::Point(self.add_point(point))
    }

    fn add_point(&mut self, point: [f32; 3]) -> u32 {
        self.points.push(point);
        self.points.len() as u32 - 1
    }

    /// `None` if the shape is left out, which is counted.
    fn places<const N: usize>(&mut self, corners: [Corner; N]) -> Option<[u32; N]> {
        let mut places = [0; N];
        for (place, corner) in places.iter_mut().zip(corners) {
            match corner {
                Corner::Point(own) => *place = own,
                Corner::Unknown => {
                    self.unknown += 1;
                    return None;
                }
                Corner::NotFinite => {
                    self.not_finite += 1;
                    return None;
                }
            }
        }
        Some(places)
    }

    fn add(&mut self, shape: Primitive<Corner>) {
        match shape {
            Primitive::Point(corner) => {
                let dot = self.places([corner]);
                self.dots.extend(dot.map(|[place]| place));
            }
            Primitive::Line(corners) => {
                let line = self.places(corners);
                self.lines.extend(line);
            }
            Primitive::Triangle(corners) => {
                let triangle = self.places(corners);
                self.triangles.extend(triangle);
            }
            Primitive::Rectangle(corners) => {
                if let Some([a, b, c]) = self.places(corners) {
                    let [p, q, r] = [a, b, c].map(|place| self.points[place as usize]);
                    let d = self.add_point([0, 1, 2].map(|axis| p[axis] - q[axis] + r[axis]));
                    self.triangles.extend([[a, b, c], [a, c, d]]);
                }
            }
        }
    }
}

/// The position's place among the attributes.
fn position_of(mesh: &Mesh<'_>, choice: Choice) -> Result<usize, NoGeometry> {
    let find = |number: u32| mesh.attributes.iter().position(|own| own.number == number);
    match choice.position {
        Some(number) => find(number).ok_or(NoGeometry::NoSuchElement(number)),
        None if mesh.attributes.is_empty() => Err(NoGeometry::NoAttribute),
        None if mesh.has_vertex_shader => Ok(0),
        None => Ok(find(1).unwrap_or(0)),
    }
}
