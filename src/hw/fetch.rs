//! Vertex fetch: which bytes of which buffers make up a vertex.

use super::hardware::Hardware;
use super::state_fields::{InForce, StateCommand, StateField};
use super::surface::{ChannelType, Format, NumberClass};
use crate::device::Generation;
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

/// One component of an attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Integer(i64),
    Float(f32),
    Double(f64),
}

impl Number {
    pub fn to_float(self) -> f32 {
        match self {
            Self::Integer(number) => number as f32,
            Self::Float(number) => number,
            Self::Double(number) => number as f32,
        }
    }
}

impl VertexElement {
    /// Whether it reads its buffer, rather than only making constants.
    pub fn reads_memory(&self) -> bool {
        self.is_valid && self.components.contains(&ComponentControl::Source)
    }

    /// The components that its format stores, as the vertex gets them from `stored`.
    ///
    /// `None` if the format is not one of numbers.
    pub fn decode(&self, stored: &[u8]) -> Option<Vec<Number>> {
        let (format, channels) = (self.format, self.format.channels());
        let count = format.components().iter().rposition(|stored| *stored)? + 1;
        let values = format.unpack_numbers(stored)?.into_iter().take(count);
        // These doubles are passed on as pairs of dwords, which is what the controls then count.
        if channels.iter().any(|own| own.kind == ChannelType::Raw) {
            return Some(values.map(Number::Double).collect());
        }
        let controlled = |(value, control): (f64, _)| match (control, format.class()) {
            (ComponentControl::Source, NumberClass::Float) => Some(Number::Float(value as f32)),
            (ComponentControl::Source, _) => Some(Number::Integer(value as i64)),
            (ComponentControl::Zero, NumberClass::Float) => Some(Number::Float(0.0)),
            (ComponentControl::Zero, _) => Some(Number::Integer(0)),
            (ComponentControl::FloatOne, _) => Some(Number::Float(1.0)),
            (ComponentControl::IntegerOne, _) => Some(Number::Integer(1)),
            (ComponentControl::Nothing | ComponentControl::Id, _) => None,
        };
        Some(values.zip(self.components).map_while(controlled).collect())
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
    /// From Gen7.5: whether an indexed draw restarts, whether another one does, and the index at which.
    indexed_restart: StateField,
    sequential_restart: StateField,
    restart_index: StateField,
    /// Before that, the index with all its bits set restarts.
    fixed_restart: StateField,
    /// Drivers for Gen4 give their vertex buffers no end.
    pub buffers_have_ends: bool,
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
        let restart = |name: &str| hardware.state_field("3DSTATE_VF", &[name]);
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
            indexed_restart: restart("Indexed Draw Cut Index Enable"),
            sequential_restart: restart("Sequential Draw Cut Index Enable"),
            restart_index: restart("Cut Index"),
            fixed_restart: hardware.state_field("3DSTATE_INDEX_BUFFER", &["Cut Index Enable"]),
            buffers_have_ends: hardware.generation() >= Generation::GEN5,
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

    /// The index that ends a strip and fetches nothing. `index_bytes` is `None` for a draw with no indices.
    pub fn restart(&self, index_bytes: Option<u8>, state: &impl InForce) -> Option<u32> {
        let flag = match index_bytes {
            Some(bytes) if self.fixed_restart.is_set(state) => {
                return Some(u32::MAX >> (32 - 8 * u32::from(bytes)));
            }
            Some(_) => self.indexed_restart,
            None => self.sequential_restart,
        };
        let index = self.restart_index.read(state)? as u32;
        flag.is_set(state).then_some(index)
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
