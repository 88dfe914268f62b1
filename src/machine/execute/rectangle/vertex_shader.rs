//! Runs a vertex shader on the three vertices of a rectangle.

use super::Rectangles;
use super::vertices::Element;
use crate::eu::{self, Groups, Kernel, Launch, Tracked, Work};
use crate::hw::InForce;
use crate::hw::rectangle::{Unmodelled, VertexShading};
use crate::isa::Accesses;

/// More than the outputs of one vertex can fill.
const ENTRY_BYTES: u16 = 1024;
const ELEMENT_BYTES: u16 = 16;
/// A driver's own shader has a few dozen instructions.
const BUDGET: u64 = 10_000;

pub(super) struct VertexShader {
    shading: VertexShading,
    kernel: Kernel,
}

struct OneThread(Launch);

impl Groups for OneThread {
    fn count(&self) -> u64 {
        1
    }

    fn launch(&self, _: u64, threads: &mut Vec<Launch>) {
        threads.push(self.0.clone());
    }
}

impl<State: InForce> Rectangles<'_, State> {
    pub(super) fn vertex_shader(&self) -> Result<Option<VertexShader>, Unmodelled> {
        let Some(shading) = self.fields.vertex_shading(self.state)? else {
            return Ok(None);
        };
        let (kernel, accesses) = self.kernel(shading.kernel_offset)?;
        // The environment has only the fragment shader's surfaces.
        if accesses != Accesses::default() || !self.vertex_constants.is_empty() {
            return Err("a vertex shader that uses memory");
        }
        Ok(Some(VertexShader { shading, kernel }))
    }

    /// Turns the elements of three vertices into their outputs.
    pub(super) fn shade_vertices(
        &self,
        shader: &VertexShader,
        vertices: &[Vec<Element>; 3],
    ) -> Result<[Vec<Element>; 3], Unmodelled> {
        let thread = OneThread(Launch {
            payload: payload(&shader.shading, vertices, self.isa.register_bytes()),
            dispatch_mask: 0b111,
            pixels: None,
        });
        let outcome = eu::run(Work {
            budget: BUDGET,
            ..Work::new(&shader.kernel, &thread, self.environment)
        });
        if !outcome.is_complete() {
            return Err("a vertex shader that does not run to its end");
        }
        let last = outcome
            .urb
            .keys()
            .map(|address| address % ENTRY_BYTES)
            .max();
        let count = last.map_or(0, |last| last / ELEMENT_BYTES + 1);
        let element = |start: u16| [0, 4, 8, 12].map(|at| *outcome.urb.get(&(start + at))?);
        Ok([0, 1, 2].map(|lane| {
            let starts = (0..count).map(|number| lane * ENTRY_BYTES + number * ELEMENT_BYTES);
            starts.map(element).collect()
        }))
    }
}

fn payload(
    shading: &VertexShading,
    vertices: &[Vec<Element>; 3],
    register_bytes: usize,
) -> Tracked {
    let mut payload = Tracked::zeros(register_bytes);
    for (lane, vertex) in vertices.iter().enumerate() {
        let mut set =
            |register, value| payload.set_dword(register * register_bytes + 4 * lane, value);
        set(
            VertexShading::HANDLE_REGISTER,
            lane as u32 * u32::from(ENTRY_BYTES),
        );
        let read = vertex
            .iter()
            .take(shading.elements.end)
            .skip(shading.elements.start);
        for (register, component) in (shading.first_input_register..).zip(read.flatten()) {
            if let Some(value) = component {
                set(register, *value);
            }
        }
    }
    payload
}
