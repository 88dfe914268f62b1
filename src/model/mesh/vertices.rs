//! Which vertices a draw fetches, with its indices, base vertex, restarts and instances applied.

use super::buffers::{Attribute, Buffer, Gap};
use crate::hw::{DrawKind, FetchFields, Number, Stage};
use crate::machine::{Memory, Unknown, Work, Writer};
use crate::model::draw::{Draw, Shape, Topology, Vertices};
use crate::spec::Slot;

/// Why a draw has no vertices to show. Each text goes on from "draw N".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoMesh {
    #[error("is a {}, which fetches no vertices", .0.name())]
    OtherWork(DrawKind),
    #[error("runs a mesh shader, which makes its own vertices")]
    MeshShader,
    #[error("has counts that are unknown, since {0}")]
    UnknownCounts(Unknown),
    #[error("has vertex elements that the capture or the definitions do not give")]
    NoElements,
}

/// One set of a draw's counts. Only a draw that takes them from a buffer has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexCounts {
    /// Whether it reads an index buffer.
    pub is_indexed: bool,
    /// Vertices or indices in each instance, restarts included.
    pub count: u32,
    /// The first vertex, or the first index.
    pub first: u32,
    /// How many instances it draws.
    pub instances: u32,
    /// The first instance.
    pub first_instance: u32,
    /// What is added to each index.
    pub base_vertex: i32,
}

impl VertexCounts {
    /// `None` if a count that matters is unknown.
    pub(crate) fn of(counts: Vertices<'_>) -> Option<Self> {
        Some(Self {
            is_indexed: counts.is_indexed,
            count: counts.count?,
            first: counts.first?,
            instances: counts.instances?,
            first_instance: counts.first_instance?,
            base_vertex: if counts.is_indexed {
                counts.base_vertex?
            } else {
                0
            },
        })
    }

    /// The row of its buffer that an attribute with this step rate has for `instance`, which counts from 0.
    pub(crate) fn instance_row(&self, instance: u32, step_rate: u32) -> u32 {
        let steps = instance.checked_div(step_rate).unwrap_or(0);
        self.first_instance.wrapping_add(steps)
    }
}

/// All that decides which bytes a draw fetches. The bytes themselves are read on request.
#[derive(Clone)]
pub(crate) struct Mesh<'d> {
    pub topology: Option<Topology<'d>>,
    pub attributes: Vec<Attribute>,
    pub batches: Vec<VertexCounts>,
    pub indices: Option<Buffer>,
    /// Without one, element 0 is the vertex's header and element 1 its position.
    pub has_vertex_shader: bool,
    restart: Option<u32>,
}

/// One vertex of one instance.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Vertex {
    /// With the first instance added.
    pub instance: u32,
    /// With the base vertex added.
    pub index: Result<u32, Gap>,
    /// In the order of [`Mesh::attributes`].
    pub attributes: Vec<Result<Vec<Number>, Gap>>,
    /// The latest work that wrote any of it.
    pub written_by: Option<Writer>,
    /// An attribute lies past the end of its buffer, and so reads as zeros.
    pub is_outside: bool,
}

impl Vertex {
    /// Why the first of its unknown values is so.
    pub fn gap(&self) -> Option<&Gap> {
        let mut gaps = self.attributes.iter().filter_map(|own| own.as_ref().err());
        self.index.as_ref().err().or_else(|| gaps.next())
    }
}

impl<'d> Mesh<'d> {
    /// `draw` describes `work`.
    pub fn of(work: &mut Work<'_, 'd>, draw: &Draw<'d>) -> Result<Self, NoMesh> {
        let Shape::Vertices(counts) = draw.shape else {
            return Err(match draw.kind {
                DrawKind::Mesh => NoMesh::MeshShader,
                kind => NoMesh::OtherWork(kind),
            });
        };
        let batches = batches(draw).ok_or_else(|| NoMesh::UnknownCounts(draw.why_unknown()))?;
        let has_vertex_shader = work.stage(Stage::Vertex).is_some();
        let (fields, state) = (work.fields(FetchFields::bind), &work.state);
        let fields = fields.as_ref().as_ref().ok_or(NoMesh::NoElements)?;
        let indices = Buffer::of_indices(fields, state).filter(|_| counts.is_indexed);
        Ok(Self {
            topology: counts.topology,
            attributes: Attribute::all(fields, state).ok_or(NoMesh::NoElements)?,
            batches,
            indices,
            has_vertex_shader,
            restart: fields.restart(indices.map(|buffer| buffer.pitch as u8), state),
        })
    }

    /// The index at `position` of `batch` as it is stored, and the work that wrote it.
    #[inline]
    pub fn stored_index(
        &self,
        batch: &VertexCounts,
        position: u32,
        memory: &mut Memory<'_>,
    ) -> Result<(u32, Option<Writer>), Gap> {
        let row = batch.first.wrapping_add(position);
        if !batch.is_indexed {
            return Ok((row, None));
        }
        let buffer = self.indices.ok_or(Gap::NoIndexBuffer)?;
        let stored = buffer.read(row, 0, buffer.pitch, memory)?;
        let index = Slot::new(0, 32).read(&stored.bytes) as u32;
        Ok((index, stored.source.writer()))
    }

    /// The vertex that a stored index names; `None` for a restart.
    pub fn vertex_number(&self, batch: &VertexCounts, stored: u32) -> Option<u32> {
        (Some(stored) != self.restart).then(|| stored.wrapping_add_signed(batch.base_vertex))
    }

    /// What `instance`, counted from 0, fetches at `position` of `batch`; `None` for a restart.
    pub fn vertex(
        &self,
        batch: &VertexCounts,
        instance: u32,
        position: u32,
        memory: &mut Memory<'_>,
    ) -> Option<Vertex> {
        let (index, written_by) = match self.stored_index(batch, position, memory) {
            Ok((stored, writer)) => (Ok(self.vertex_number(batch, stored)?), writer),
            Err(gap) => (Err(gap), None),
        };
        let mut vertex = Vertex {
            instance: batch.first_instance.wrapping_add(instance),
            index,
            attributes: Vec::with_capacity(self.attributes.len()),
            written_by,
            is_outside: false,
        };
        for attribute in &self.attributes {
            let row = match attribute.step_rate {
                Some(rate) => Ok(batch.instance_row(instance, rate)),
                None => vertex.index.clone(),
            };
            let stored = row.and_then(|row| attribute.read(row, memory));
            if let Ok(stored) = &stored {
                vertex.written_by = vertex.written_by.max(stored.source.writer());
                vertex.is_outside |= stored.is_outside;
            }
            let numbers = stored.and_then(|stored| attribute.decode(&stored));
            vertex.attributes.push(numbers);
        }
        Some(vertex)
    }

    /// Every vertex in the order of fetching, each with the number of its batch. `only` picks one instance.
    pub fn vertices(
        &self,
        only: Option<u32>,
        memory: &mut Memory<'_>,
    ) -> impl Iterator<Item = (usize, Vertex)> {
        let batches = self.batches.iter().enumerate();
        let places = batches.flat_map(move |(number, batch)| {
            let instances = instances_of(batch, only);
            instances
                .flat_map(move |instance| (0..batch.count).map(move |at| (number, instance, at)))
        });
        places.filter_map(|(number, instance, position)| {
            let vertex = self.vertex(&self.batches[number], instance, position, memory)?;
            Some((number, vertex))
        })
    }

    /// Whether any batch draws the instance with this number.
    pub fn has_instance(&self, number: u32) -> bool {
        let mut batches = self.batches.iter();
        batches.any(|batch| !instances_of(batch, Some(number)).is_empty())
    }
}

/// The instances of `batch` that fetch anything, counted from 0. `only` has the first instance added.
pub(super) fn instances_of(batch: &VertexCounts, only: Option<u32>) -> std::ops::Range<u32> {
    match only.map(|number| number.wrapping_sub(batch.first_instance)) {
        _ if batch.count == 0 => 0..0,
        None => 0..batch.instances,
        Some(instance) if instance < batch.instances => instance..instance + 1,
        Some(_) => 0..0,
    }
}

fn batches(draw: &Draw<'_>) -> Option<Vec<VertexCounts>> {
    let batch = |shape: &Shape<'_>| match shape {
        Shape::Vertices(counts) => VertexCounts::of(*counts),
        _ => None,
    };
    draw.sets()?.iter().map(batch).collect()
}
