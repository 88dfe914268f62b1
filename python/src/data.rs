//! Surfaces and meshes as the bytes of NumPy arrays, in the machine's own byte order.

use aubscope::{Binding, Draw, Role};
use pyo3::prelude::*;
use serde_json::json;

use crate::{UnavailableError, UnknownError};

/// A damaged count can ask for 2⁶⁴ vertices, and an array holds them all at once.
const MAX_TABLE_BYTES: u64 = 1 << 30;

pub fn unavailable(reason: impl ToString) -> PyErr {
    UnavailableError::new_err(reason.to_string())
}

pub fn unknown(cause: aubscope::Unknown) -> PyErr {
    UnknownError::new_err(cause.to_string())
}

#[pyclass(frozen, module = "aubscope._native")]
pub struct Surface(pub aubscope::Surface);

#[pymethods]
impl Surface {
    fn describe(&self) -> String {
        let (surface, [width, height]) = (self.0, self.0.size());
        let row = json!({
            "address": format!("{:#x}", surface.address()),
            "width": width,
            "height": height,
            "first_level": surface.levels().start,
            "levels": surface.levels().len(),
            "first_layer": surface.layers().start,
            "layers": surface.layers().len(),
            "samples": surface.samples(),
            "format": surface.format(),
            "tiling": surface.tiling(),
        });
        row.to_string()
    }
}

pub fn binding(binding: &Binding) -> (String, Option<Surface>) {
    let index = match binding.role() {
        Role::RenderTarget(index) | Role::Vertices(index) => Some(index),
        _ => None,
    };
    let row = json!({
        "role": binding.role().name(),
        "index": index,
        "stage": binding.stage(),
        "address": format!("{:#x}", binding.address()),
        "bytes": binding.size(),
        "reads": binding.is_read(),
        "writes": binding.is_written(),
    });
    (row.to_string(), binding.surface().map(Surface))
}

#[pyclass(frozen, module = "aubscope._native")]
pub struct Texels(pub aubscope::Texels);

#[pymethods]
impl Texels {
    fn size(&self) -> (u32, u32) {
        self.0.size().into()
    }

    fn doubts(&self) -> Vec<String> {
        let causes = self.0.unknown().into_iter();
        let mut doubts = Vec::from_iter(
            causes.map(|(cause, count)| format!("{count} texels or blocks are {cause}")),
        );
        if self.0.may_be_compressed() {
            doubts.push("the dump does not say whether this memory is compressed".into());
        }
        doubts
    }

    fn stored(&self) -> PyResult<Vec<u8>> {
        self.0.bytes().map_err(unknown)
    }

    fn colors(&self) -> PyResult<Vec<u8>> {
        let colors = self.0.colors().map_err(unavailable)?.into_iter();
        Ok(colors
            .flat_map(|color| color.unwrap_or([f32::NAN; 4]))
            .flat_map(f32::to_ne_bytes)
            .collect())
    }

    fn picture(&self) -> PyResult<Vec<u8>> {
        Ok(self.0.picture().map_err(unavailable)?.into_flattened())
    }
}

/// The attributes as JSON; a row of doubles for each vertex, with its instance, its index and then its attributes; and why the first NaN is one.
pub type Vertices = (String, Vec<u8>, Option<String>);

pub fn vertices(draw: &Draw<'_>, instance: Option<u32>) -> PyResult<Vertices> {
    let mut mesh = draw.mesh().map_err(unavailable)?;
    let sets = draw.vertex_counts().map_err(unknown)?.into_iter();
    let count = sets.map(|set| {
        u64::from(set.count) * u64::from(if instance.is_some() { 1 } else { set.instances })
    });
    let (attributes, mut table, mut cause) = (mesh.attributes(), Vec::new(), None);
    let columns = 2 + attributes
        .iter()
        .map(|own| own.components as u64)
        .sum::<u64>();
    let bytes = count
        .fold(0, u64::saturating_add)
        .saturating_mul(columns * size_of::<f64>() as u64);
    let refusal = match instance {
        Some(absent) if !mesh.has_instance(absent) => Some(format!("has no instance {absent}")),
        _ if bytes > MAX_TABLE_BYTES => Some(format!(
            "has {bytes} bytes of vertices, and the limit is 1 GiB"
        )),
        _ => None,
    };
    if let Some(refusal) = refusal {
        return Err(unavailable(format_args!(
            "draw {} {refusal}",
            draw.number()
        )));
    }
    for vertex in mesh.vertices_of(instance) {
        let mut add = |numbers: Result<Vec<f64>, aubscope::Unknown>, width: usize| {
            let mut numbers = numbers
                .map_err(|own| _ = cause.get_or_insert(own))
                .unwrap_or_default();
            numbers.resize(width, f64::NAN);
            table.extend(numbers.into_iter().flat_map(f64::to_ne_bytes));
        };
        add(Ok(vec![vertex.instance.into()]), 1);
        add(vertex.index.map(|index| vec![index.into()]), 1);
        for (numbers, attribute) in vertex.attributes.into_iter().zip(&attributes) {
            add(numbers, attribute.components);
        }
    }
    let rows = attributes.iter().map(
        |own| json!({"element": own.element, "format": own.format, "components": own.components}),
    );
    Ok((
        serde_json::Value::from_iter(rows).to_string(),
        table,
        cause.map(|cause| cause.to_string()),
    ))
}

/// The positions, the corners of the points, lines and triangles, and how many shapes are left out.
pub type Shapes = (Vec<u8>, Vec<u8>, Vec<u8>, Vec<u8>, u64);

pub fn shapes(shapes: &aubscope::Shapes) -> Shapes {
    let bytes = |corners: &[u32]| {
        corners
            .iter()
            .flat_map(|corner| corner.to_ne_bytes())
            .collect()
    };
    let positions = shapes
        .positions
        .as_flattened()
        .iter()
        .flat_map(|number| number.to_ne_bytes());
    (
        positions.collect(),
        bytes(&shapes.points),
        bytes(shapes.lines.as_flattened()),
        bytes(shapes.triangles.as_flattened()),
        shapes.left_out,
    )
}
