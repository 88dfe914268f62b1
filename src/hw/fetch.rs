//! Vertex fetch: which bytes of which buffers make up a vertex.

use super::hardware::Hardware;
use super::state_fields::{InForce, StateCommand, StateField};
use super::surface::Format;
use crate::spec::Slot;

/// One `VERTEX_ELEMENT_STATE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct VertexElement {
    pub is_valid: bool,
    pub buffer: u32,
    pub offset: u32,
    pub format: Format,
    pub components: [ComponentControl; 4],
}

/// What one component of an attribute is filled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ComponentControl {
    Nothing,
    Source,
    Zero,
    FloatOne,
    IntegerOne,
    /// The id of the vertex, instance or primitive.
    Id,
}

impl VertexElement {
    /// Whether it reads its buffer, rather than only making constants.
    pub fn reads_memory(&self) -> bool {
        self.is_valid && self.components.contains(&ComponentControl::Source)
    }
}

pub(crate) struct FetchFields {
    pub elements: StateCommand,
    /// The id of the layout of one element.
    pub element_layout: usize,
    element_bytes: usize,
    valid: Slot,
    buffer_index: Slot,
    offset: Slot,
    format: Slot,
    controls: [Slot; 4],
    pub buffers: StateCommand,
    pub indices: StateCommand,
    /// A flag and a step rate for each element, from Gen8.
    element_instancing: [StateField; 2],
    /// The same for each buffer, before that.
    buffer_instancing: [StateField; 2],
}

impl FetchFields {
    /// `None` if the definitions know vertex elements only by name.
    pub fn bind(hardware: &Hardware) -> Option<Self> {
        let element = hardware.binder("VERTEX_ELEMENT_STATE")?;
        let field = |name: &str| element.field(name).ok();
        let [x, y, z, w] = [0, 1, 2, 3].map(|axis| field(&format!("Component {axis} Control")));
        let instancing = |command: &str, flag: &str| {
            [flag, "Instance Data Step Rate"].map(|name| hardware.state_field(command, &[name]))
        };
        Some(Self {
            elements: hardware.state_command("3DSTATE_VERTEX_ELEMENTS"),
            element_layout: element.layout.id,
            element_bytes: Some(element.layout.byte_length()).filter(|bytes| *bytes > 0)?,
            valid: field("Valid")?,
            buffer_index: field("Vertex Buffer Index")?,
            offset: field("Source Element Offset")?,
            format: field("Source Element Format")?,
            controls: [x?, y?, z?, w?],
            buffers: hardware.state_command("VERTEX_BUFFER_STATE"),
            indices: hardware.state_command("3DSTATE_INDEX_BUFFER"),
            element_instancing: instancing("3DSTATE_VF_INSTANCING", "Instancing Enable"),
            buffer_instancing: instancing("VERTEX_BUFFER_STATE", "Buffer Access Type"),
        })
    }

    /// The elements in force, in order; `None` if none were ever set.
    pub fn elements(&self, state: &impl InForce) -> Option<impl Iterator<Item = VertexElement>> {
        let entries = self.elements.bytes(state)?.get(4..)?;
        Some(
            entries
                .chunks_exact(self.element_bytes)
                .map(|bytes| self.element(bytes)),
        )
    }

    /// How many instances share one row of the element's buffer; `None` if it has a row for each vertex.
    pub fn step_rate(
        &self,
        number: u32,
        element: &VertexElement,
        state: &impl InForce,
    ) -> Option<u32> {
        let rate = |[flag, rate]: [StateField; 2], index: u32| {
            flag.read_element(index.into(), state)
                .filter(|flag| *flag != 0)?;
            Some(rate.read_element(index.into(), state)? as u32)
        };
        rate(self.element_instancing, number)
            .or_else(|| rate(self.buffer_instancing, element.buffer))
    }

    fn element(&self, bytes: &[u8]) -> VertexElement {
        VertexElement {
            is_valid: self.valid.is_set(bytes),
            buffer: self.buffer_index.read(bytes) as u32,
            offset: self.offset.read(bytes) as u32,
            format: Format::from_number(self.format.read(bytes) as u32),
            components: self.controls.map(|control| match control.read(bytes) {
                0 => ComponentControl::Nothing,
                1 => ComponentControl::Source,
                2 => ComponentControl::Zero,
                3 => ComponentControl::FloatOne,
                4 => ComponentControl::IntegerOne,
                _ => ComponentControl::Id,
            }),
        }
    }
}
