//! The state with which drivers draw rectangles to copy, clear and generate, with no tests and no blending.

mod blend;
mod depth;
mod fast_clear;
mod payload;
mod shading;
mod vertex_shader;

use std::ops::Range;

pub(crate) use blend::BlendFields;
pub(crate) use depth::{DepthClearFields, DepthWrites, Written};
pub(crate) use fast_clear::fast_clear_scale;
pub(crate) use payload::PayloadLayout;
pub(crate) use shading::Shading;
pub(crate) use vertex_shader::VertexShading;

use super::fetch::FetchFields;
use super::hardware::Hardware;
use super::pipeline::Location;
use super::pointers::{BufferKind, Pointer, PointerReader, buffers};
use super::state_fields::{InForce, StateField};
use depth::DepthFields;
use shading::ShadingFields;
use vertex_shader::VertexShaderFields;

/// What a rectangle needs that aubscope does not model. It goes on from "it needs".
pub(crate) type Unmodelled = &'static str;

/// What the pixel pipeline does with a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Shade,
    /// Marks blocks as standing for the clear colour. Each pixel of the rectangle covers many of the target.
    FastClear,
    /// Writes out what cleared and compressed blocks stand for.
    Resolve,
    /// Marks blocks as not compressed, which a driver does before it first uses them.
    ResetAux,
}

/// How fetched vertices become pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rasterization {
    /// The element and component that the instance's number replaces.
    pub instance_id: Option<(usize, usize)>,
    pub vertex_id: Option<(usize, usize)>,
    pub ignores_layer: bool,
    /// Added to each position.
    pub origin: [i32; 2],
    /// The columns and rows that may be drawn.
    pub bounds: [Range<u32>; 2],
}

pub(crate) struct RectangleFields {
    /// Flags that no driver's rectangle sets.
    unmodelled: Vec<(StateField, Unmodelled)>,
    fast_clear: StateField,
    resolve: StateField,
    /// A flag, an element and a component.
    instance_id: [StateField; 3],
    vertex_id: [StateField; 3],
    ignores_layer: StateField,
    /// The origin, first and last pixel along each axis.
    drawing_rectangle: [[StateField; 3]; 2],
    pub fetch: Option<FetchFields>,
    vertex_buffer: Option<PointerReader>,
    depth: DepthFields,
    vertex_shader: VertexShaderFields,
    shading: ShadingFields,
    pub blend: Option<BlendFields>,
}

#[rustfmt::skip]
const UNMODELLED: [(&str, &[&str], Unmodelled); 10] = [
    ("3DSTATE_VF", &["Component Packing Enable"], "packed vertex components"),
    ("3DSTATE_HS", &["Enable"], "tessellation"),
    ("3DSTATE_GS", &["Enable"], "a geometry shader"),
    ("3DSTATE_STREAMOUT", &["SO Function Enable"], "stream output"),
    ("3DSTATE_STREAMOUT", &["Rendering Disable"], "stream output"),
    ("3DSTATE_CLIP", &["Clip Enable"], "clipping"),
    ("3DSTATE_SF", &["Viewport Transform Enable"], "a viewport"),
    ("3DSTATE_RASTER", &["Scissor Rectangle Enable"], "a scissor"),
    ("3DSTATE_PRIMITIVE_REPLICATION", &["Replication Count"], "replicated primitives"),
    ("3DSTATE_DEPTH_BOUNDS", &["Depth Bounds Test Enable"], "a depth test"),
];

impl RectangleFields {
    pub fn bind(hardware: &Hardware) -> Self {
        let field = |command: &str, name: &str| hardware.state_field(command, &[name]);
        let system_value = |value: &str| {
            ["Enable", "Element Offset", "Component Number"]
                .map(|part| field("3DSTATE_VF_SGVS", &format!("{value} {part}")))
        };
        let drawing_axis = |axis: &str| {
            [
                format!("Drawing Rectangle Origin {axis}"),
                format!("Clipped Drawing Rectangle {axis} Min"),
                format!("Clipped Drawing Rectangle {axis} Max"),
            ]
            .map(|name| field("3DSTATE_DRAWING_RECTANGLE", &name))
        };
        let vertex_buffer = hardware.binder("VERTEX_BUFFER_STATE");
        Self {
            unmodelled: Vec::from(
                UNMODELLED
                    .map(|(command, names, what)| (hardware.state_field(command, names), what)),
            ),
            fast_clear: field("3DSTATE_PS", "Render Target Fast Clear Enable"),
            resolve: hardware.state_field(
                "3DSTATE_PS",
                &["Render Target Resolve Type", "Render Target Resolve Enable"],
            ),
            instance_id: system_value("InstanceID"),
            vertex_id: system_value("VertexID"),
            ignores_layer: field("3DSTATE_CLIP", "Force Zero RTA Index Enable"),
            drawing_rectangle: ["X", "Y"].map(drawing_axis),
            fetch: FetchFields::bind(hardware),
            vertex_buffer: vertex_buffer.and_then(|binder| buffers::vertex_buffer(binder).ok()),
            depth: DepthFields::bind(hardware),
            vertex_shader: VertexShaderFields::bind(hardware),
            shading: ShadingFields::bind(hardware),
            blend: BlendFields::bind(hardware),
        }
    }

    pub fn operation(&self, state: &impl InForce) -> Operation {
        match (self.fast_clear.is_set(state), self.resolve.is_set(state)) {
            (false, false) => Operation::Shade,
            (true, false) => Operation::FastClear,
            (false, true) => Operation::Resolve,
            (true, true) => Operation::ResetAux,
        }
    }

    pub fn rasterization(&self, state: &impl InForce) -> Result<Rasterization, Unmodelled> {
        if let Some((_, what)) = self.unmodelled.iter().find(|(flag, _)| flag.is_set(state)) {
            return Err(what);
        }
        let place = |[flag, element, component]: [StateField; 3]| {
            let place = (
                element.read(state)? as usize,
                component.read(state)? as usize,
            );
            flag.is_set(state).then_some(place)
        };
        let [x, y] = self.drawing_rectangle.map(|axis| drawing_axis(axis, state));
        Ok(Rasterization {
            instance_id: place(self.instance_id),
            vertex_id: place(self.vertex_id),
            ignores_layer: self.ignores_layer.is_set(state),
            origin: [x, y].map(|[origin, ..]| (origin as i16).into()),
            bounds: [x, y].map(|[_, first, last]| first.into()..u32::from(last) + 1),
        })
    }

    /// `None` if no vertex shader runs.
    pub fn vertex_shading(
        &self,
        state: &impl InForce,
    ) -> Result<Option<VertexShading>, Unmodelled> {
        self.vertex_shader.read(state)
    }

    /// `None` if no fragment shader runs.
    pub fn shading(&self, state: &impl InForce) -> Result<Option<Shading>, Unmodelled> {
        self.shading.read(state)
    }

    pub fn depth_writes(&self, state: &impl InForce) -> Result<DepthWrites, Unmodelled> {
        self.depth.writes(state)
    }

    /// `None` if the capture does not give it. A null buffer is empty.
    pub fn vertex_buffer(&self, index: u32, state: &impl InForce) -> Option<VertexBuffer> {
        let bytes = self.fetch.as_ref()?.buffers.element(index.into(), state)?;
        let mut buffer = VertexBuffer::default();
        self.vertex_buffer.as_ref()?(bytes, &mut |pointer| {
            if let Pointer::Buffer {
                kind: BufferKind::Vertices { pitch, .. },
                at: Location::Address(address),
                size,
            } = pointer
            {
                buffer = VertexBuffer {
                    address,
                    size,
                    pitch,
                };
            }
        });
        Some(buffer)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct VertexBuffer {
    pub address: u64,
    pub size: u64,
    pub pitch: u32,
}

/// A capture that starts after the driver set up its context has no drawing rectangle. Drivers leave it wide open.
fn drawing_axis([origin, first, last]: [StateField; 3], state: &impl InForce) -> [u16; 3] {
    let read = || Some([origin.read(state)?, first.read(state)?, last.read(state)?]);
    read().map_or([0, 0, u16::MAX], |values| values.map(|value| value as u16))
}
