//! The vertex shader with which a driver picks the layer that a rectangle goes to.

use std::ops::Range;

use super::Unmodelled;
use crate::hw::hardware::Hardware;
use crate::hw::shaders::StageFields;
use crate::hw::stage::Stage;
use crate::hw::state_fields::{InForce, StateCommand, StateField};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct VertexShading {
    /// From the instruction base.
    pub kernel_offset: u64,
    /// The register where the push constants start. A register for each component of the elements follows them.
    pub first_input_register: usize,
    pub elements: Range<usize>,
}

impl VertexShading {
    /// Holds a handle for each lane, which names its vertex's outputs.
    pub const HANDLE_REGISTER: usize = 1;
}

pub(super) struct VertexShaderFields {
    command: StateCommand,
    stage: Option<StageFields>,
    first_input_register: StateField,
    /// The first pair of elements, and how many pairs are read.
    pairs: [StateField; 2],
}

impl VertexShaderFields {
    pub fn bind(hardware: &Hardware) -> Self {
        let field = |name: &str| hardware.state_field("3DSTATE_VS", &[name]);
        let binder = hardware.binder("3DSTATE_VS");
        Self {
            command: hardware.state_command("3DSTATE_VS"),
            stage: binder.and_then(|binder| StageFields::bind(binder, Stage::Vertex).ok()),
            first_input_register: field("Dispatch GRF Start Register For URB Data"),
            pairs: ["Offset", "Length"].map(|part| field(&format!("Vertex URB Entry Read {part}"))),
        }
    }

    /// `None` if no vertex shader runs.
    pub fn read(&self, state: &impl InForce) -> Result<Option<VertexShading>, Unmodelled> {
        const NO_STATE: Unmodelled = "vertex shader state that the capture lacks";
        let (stage, bytes) = (self.stage.zip(self.command.bytes(state))).ok_or(NO_STATE)?;
        let Some(&kernel) = stage.kernels(bytes).first() else {
            return Ok(None);
        };
        kernel.width.simd().ok_or("a vec4 vertex shader")?;
        let number = |field: StateField| Ok(field.read(state).ok_or(NO_STATE)? as u8 as usize);
        let [first, count]: [Result<_, Unmodelled>; 2] = self.pairs.map(number);
        let (first, count) = (2 * first?, 2 * count?);
        Ok(Some(VertexShading {
            kernel_offset: kernel.offset,
            first_input_register: number(self.first_input_register)?,
            elements: first..first + count,
        }))
    }
}
