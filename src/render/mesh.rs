//! A draw's vertices as a table, as JSON and as Wavefront OBJ.

use std::fmt;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::Text;
use super::json::write_line;
use crate::hw::{Number, VertexElement};
use crate::model::mesh::{Attribute, Geometry, Mesh, Vertex};
use crate::text::counted;

/// The table streams, so its columns are as wide as most floats and not as its widest cell.
const NUMBER_COLUMNS: usize = 13;
const COUNT_COLUMNS: usize = 8;

/// A number with the fewest digits that tell it from its neighbours.
struct Shortest(Number);

impl fmt::Display for Shortest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Number::Integer(number) => f.pad(itoa::Buffer::new().format(number)),
            Number::Float(number) => f.pad(zmij::Buffer::new().format(number)),
            Number::Double(number) => f.pad(zmij::Buffer::new().format(number)),
        }
    }
}

impl Serialize for Shortest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Number::Integer(number) => serializer.serialize_i64(number),
            Number::Float(number) if number.is_finite() => serializer.serialize_f32(number),
            Number::Double(number) if number.is_finite() => serializer.serialize_f64(number),
            // JSON has no such numbers, and null stands for what is unknown.
            _ => serializer.collect_str(self),
        }
    }
}

/// The components of one attribute.
pub(super) struct Components(Vec<Shortest>);

impl Components {
    fn of(numbers: &[Number]) -> Self {
        Self(numbers.iter().copied().map(Shortest).collect())
    }

    /// The values in `bytes`, where each is padded to whole dwords.
    pub fn all(element: &VertexElement, bytes: &[u8]) -> Vec<Self> {
        let each = element.format.block_bytes().next_multiple_of(4).max(4);
        let values = bytes.chunks(each as usize);
        let decoded = values.filter_map(|stored| element.decode(stored));
        decoded.map(|numbers| Self::of(&numbers)).collect()
    }
}

impl fmt::Display for Components {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, number) in self.0.iter().enumerate() {
            write!(f, "{}{number}", if position == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

impl Serialize for Components {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

/// An attribute's format and where it comes from.
pub(crate) fn attribute_line(attribute: &Attribute) -> String {
    let (number, element) = (attribute.number, attribute.element);
    let VertexElement {
        format,
        buffer,
        offset,
        ..
    } = element;
    let mut line = format!("Element {number}: {format}, buffer {buffer}, offset {offset}");
    match attribute.step_rate {
        None => {}
        Some(0) => line += ", one for all instances",
        Some(1) => line += ", one for each instance",
        Some(rate) => line += &format!(", one for every {rate} instances"),
    }
    line
}

/// The layout of the rows of one mesh.
pub(crate) struct Table {
    /// Each attribute's element number, and how many components it has.
    attributes: Vec<(u32, usize)>,
    has_batches: bool,
}

impl Table {
    pub fn new(mesh: &Mesh<'_>) -> Self {
        let attributes = mesh.attributes.iter();
        Self {
            attributes: attributes
                .map(|own| (own.number, own.components()))
                .collect(),
            has_batches: mesh.batches.len() > 1,
        }
    }

    /// The names of the columns, with no line end.
    pub fn write_heading(&self, out: &mut Vec<u8>) {
        if self.has_batches {
            out.right_aligned("Set ", COUNT_COLUMNS);
        }
        out.str("Instance ").right_aligned("Index", COUNT_COLUMNS);
        for (number, components) in &self.attributes {
            out.str(" ");
            for axis in ["x", "y", "z", "w"].iter().take(*components) {
                out.right_aligned(&format!("{number}.{axis}"), NUMBER_COLUMNS);
            }
        }
    }

    /// One vertex of batch number `batch`, with no line end.
    pub fn write_row(&self, batch: usize, vertex: &Vertex, out: &mut Vec<u8>) {
        if self.has_batches {
            out.right_aligned(&format!("{batch} "), COUNT_COLUMNS);
        }
        out.display(format_args!("{:COUNT_COLUMNS$} ", vertex.instance));
        match vertex.index {
            Ok(index) => out.display(format_args!("{index:COUNT_COLUMNS$}")),
            Err(_) => out.right_aligned("unknown", COUNT_COLUMNS),
        };
        for (numbers, (_, components)) in vertex.attributes.iter().zip(&self.attributes) {
            out.str(" ");
            for component in 0..*components {
                let cell = match numbers.as_ref().map(|numbers| numbers.get(component)) {
                    Ok(Some(number)) => &Shortest(*number) as &dyn fmt::Display,
                    Ok(None) => &"-",
                    Err(_) => &"unknown",
                };
                out.display(format_args!(" {cell:>width$}", width = NUMBER_COLUMNS - 1));
            }
        }
        if vertex.is_outside {
            out.str("  past the end of a buffer");
        }
    }
}

#[derive(Serialize)]
struct Row {
    draw: u64,
    set: usize,
    instance: u32,
    index: Option<u32>,
    attributes: Vec<Option<Components>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unknown: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    written_by: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    out_of_bounds: bool,
}

/// A line for one vertex of batch number `batch`.
pub(crate) fn write_json(draw: u64, batch: usize, vertex: &Vertex, out: &mut Vec<u8>) {
    let known = |numbers: &Result<Vec<_>, _>| numbers.as_deref().ok().map(Components::of);
    let row = Row {
        draw,
        set: batch,
        instance: vertex.instance,
        index: vertex.index.as_ref().ok().copied(),
        attributes: vertex.attributes.iter().map(known).collect(),
        unknown: vertex.gap().map(ToString::to_string),
        written_by: vertex.written_by.and_then(|writer| writer.draw()),
        out_of_bounds: vertex.is_outside,
    };
    write_line(&row, out);
}

/// What a geometry consists of, such as `24 vertices, 12 triangles`.
pub(crate) fn geometry_line(geometry: &Geometry) -> String {
    let mut line = match geometry.points.len() {
        1 => "1 vertex".to_owned(),
        count => format!("{count} vertices"),
    };
    for (count, noun) in [
        (geometry.triangles.len(), "triangle"),
        (geometry.lines.len(), "line"),
        (geometry.dots.len(), "point"),
    ] {
        if count > 0 {
            line += &format!(", {}", counted(count as u64, noun));
        }
    }
    line
}

/// A sentence for each reason that shapes are left out.
pub(crate) fn omissions(geometry: &Geometry) -> Vec<String> {
    let mut sentences = Vec::new();
    if let (1.., Some(gap)) = (geometry.unknown, &geometry.gap) {
        let shapes = counted(geometry.unknown, "shape");
        sentences.push(format!(
            "{shapes} left out, with a corner that is unknown, since {gap}"
        ));
    }
    if geometry.not_finite > 0 {
        let shapes = counted(geometry.not_finite, "shape");
        sentences.push(format!(
            "{shapes} left out, with a corner that is infinite or not a number"
        ));
    }
    sentences
}

pub(crate) fn write_obj(geometry: &Geometry, draw: u64, out: &mut impl Write) -> io::Result<()> {
    let position = geometry.position;
    writeln!(
        out,
        "# The positions are vertex element {position}, before any shader."
    )?;
    writeln!(out, "o draw_{draw}")?;
    for [x, y, z] in &geometry.points {
        writeln!(out, "v {x} {y} {z}")?;
    }
    // OBJ counts vertices from 1.
    for place in &geometry.dots {
        writeln!(out, "p {}", place + 1)?;
    }
    for [a, b] in &geometry.lines {
        writeln!(out, "l {} {}", a + 1, b + 1)?;
    }
    for [a, b, c] in &geometry.triangles {
        writeln!(out, "f {} {} {}", a + 1, b + 1, c + 1)?;
    }
    Ok(())
}
