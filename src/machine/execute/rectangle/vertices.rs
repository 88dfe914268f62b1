//! From a draw's vertices to its rectangles.

use std::ops::Range;

use super::Rectangles;
use crate::hw::rectangle::{Rasterization, Unmodelled};
use crate::hw::{ComponentControl, InForce, VertexElement};

/// Drivers draw one for each layer, of which a surface has 2,048 at most.
const MAX_RECTANGLES: u64 = 1 << 12;
const NO_ELEMENTS: Unmodelled = "vertex elements that the capture lacks";

/// A vertex's outputs are a header, the position, then attributes. With no shader its elements stand for them.
const POSITION: usize = 1;
const LAYER_IN_HEADER: usize = 1;

/// Four components, each a dword or unknown.
pub(super) type Element = [Option<u32>; 4];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rectangle {
    /// Its columns and rows.
    pub area: [Range<u32>; 2],
    pub layer: u32,
    /// A float's bits.
    pub depth: Option<u32>,
    /// A component in which the vertices differ is unknown, since nothing is interpolated here.
    pub elements: Vec<Element>,
}

impl Rectangle {
    fn new(vertices: &[Vec<Element>; 3], rules: &Rasterization) -> Result<Self, Unmodelled> {
        let [first, second, third] = vertices;
        let elements = Vec::from_iter((0..first.len()).map(|at| {
            let agree = |c: usize| first[at][c] == second[at][c] && first[at][c] == third[at][c];
            std::array::from_fn(|c| first[at][c].filter(|_| agree(c)))
        }));
        let [header, position]: [Element; 2] = *elements.first_chunk().ok_or(NO_ELEMENTS)?;
        let [x, y] = [0, 1].map(|axis| coordinates(vertices, axis));
        let (x, y) = (x?, y?);
        // The second vertex is the corner between the other two.
        if !(y[0] == y[1] && x[1] == x[2] || x[0] == x[1] && y[1] == y[2]) {
            return Err("a rectangle that is not upright");
        }
        let span = |axis: usize, [a, _, b]: [i32; 3]| {
            let Range { start, end } = rules.bounds[axis];
            let place = |edge: i32| {
                let moved = edge.saturating_add(rules.origin[axis]).max(0) as u32;
                moved.min(end).max(start)
            };
            place(a.min(b))..place(a.max(b))
        };
        Ok(Self {
            area: [span(0, x), span(1, y)],
            layer: match rules.ignores_layer {
                true => 0,
                false => header[LAYER_IN_HEADER].ok_or("a layer that is unknown")?,
            },
            depth: position[2],
            elements,
        })
    }

    /// Multiplies its edges by `factors`, but keeps them within `size`.
    pub fn scale(&mut self, factors: [u32; 2], size: [u32; 2]) {
        for (axis, span) in self.area.iter_mut().enumerate() {
            let scaled = |edge: u32| edge.saturating_mul(factors[axis]).min(size[axis]);
            *span = scaled(span.start)..scaled(span.end);
        }
    }
}

fn coordinates(vertices: &[Vec<Element>; 3], axis: usize) -> Result<[i32; 3], Unmodelled> {
    let mut coordinates = [0; 3];
    for (coordinate, vertex) in coordinates.iter_mut().zip(vertices) {
        let bits = vertex[POSITION][axis].ok_or("vertices whose values are unknown")?;
        let value = f32::from_bits(bits);
        if value.fract() != 0.0 {
            return Err("edges that lie within pixels");
        }
        *coordinate = value as i32;
    }
    Ok(coordinates)
}

impl<State: InForce> Rectangles<'_, State> {
    pub(super) fn assemble(&self) -> Result<Vec<Rectangle>, Unmodelled> {
        let rules = self.fields.rasterization(self.state)?;
        let count = self.vertices.len() as u32 / 3;
        if u64::from(count) * self.instances.len() as u64 > MAX_RECTANGLES {
            return Err("more than 4096 rectangles");
        }
        let fetch = self.fields.fetch.as_ref().ok_or(NO_ELEMENTS)?;
        let elements = Vec::from_iter(fetch.elements(self.state).ok_or(NO_ELEMENTS)?);
        let shader = self.vertex_shader()?;
        let mut rectangles = Vec::new();
        for instance in (0..self.instances.len() as u32).take_while(|_| count > 0) {
            for first in (0..count).map(|number| 3 * number) {
                let vertex = |corner| self.vertex(&elements, &rules, instance, first + corner);
                let mut vertices = [0, 1, 2].map(vertex);
                if let Some(shader) = &shader {
                    vertices = self.shade_vertices(shader, &vertices)?;
                }
                rectangles.push(Rectangle::new(&vertices, &rules)?);
            }
        }
        Ok(rectangles)
    }

    /// `instance` and `vertex` count from the draw's first.
    fn vertex(
        &self,
        elements: &[VertexElement],
        rules: &Rasterization,
        instance: u32,
        vertex: u32,
    ) -> Vec<Element> {
        let fetch = self.fields.fetch.as_ref();
        let mut values = Vec::from_iter((0..).zip(elements).map(|(number, element)| {
            let row = match fetch.and_then(|fetch| fetch.step_rate(number, element, self.state)) {
                Some(rate) => self.instances.start + instance.checked_div(rate).unwrap_or(0),
                None => self.vertices.start + vertex,
            };
            self.element(element, row)
        }));
        for (place, id) in [(rules.instance_id, instance), (rules.vertex_id, vertex)] {
            if let Some((element, component)) = place
                && let Some(element) = values.get_mut(element)
            {
                element[component % 4] = Some(id);
            }
        }
        values
    }

    fn element(&self, element: &VertexElement, row: u32) -> Element {
        let source = element
            .reads_memory()
            .then(|| self.source(element, row))
            .flatten();
        std::array::from_fn(|at| match element.components[at] {
            _ if !element.is_valid => None,
            ComponentControl::Source => source?[at],
            ComponentControl::Zero => Some(0),
            ComponentControl::FloatOne => Some(1_f32.to_bits()),
            ComponentControl::IntegerOne => Some(1),
            ComponentControl::Nothing | ComponentControl::Id => None,
        })
    }

    fn source(&self, element: &VertexElement, row: u32) -> Option<Element> {
        let buffer = self.fields.vertex_buffer(element.buffer, self.state)?;
        let offset = u64::from(row) * u64::from(buffer.pitch) + u64::from(element.offset);
        let length = u64::from(element.format.block_bytes());
        if offset + length > buffer.size {
            return Some([Some(0); 4]);
        }
        let bytes = self.read(buffer.address.wrapping_add(offset), length);
        let held = Vec::from_iter(bytes.iter().map(|byte| byte.unwrap_or(0)));
        let mut values = element.format.unpack(&held)?.map(Some);
        if element.format.channels().is_empty() && bytes.contains(&None) {
            return None;
        }
        for channel in element.format.channels() {
            let [start, bits] = [channel.start, channel.bits].map(usize::from);
            if bytes[start / 8..(start + bits).div_ceil(8)].contains(&None) {
                values[channel.component.places()].fill(None);
            }
        }
        Some(values)
    }
}
