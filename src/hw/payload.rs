//! Where a 3D stage's threads find their push constants and inline data.

use super::hardware::Hardware;
use super::stage::Stage;
use super::state_fields::{InForce, StateField};
use crate::device::Generation;

const START: &str = "Dispatch GRF Start Register For URB Data";

pub(crate) struct PayloadFields {
    generation: Generation,
    /// For the stages up to the geometry shader: the low bits of the first register, and the high bits with their shift.
    starts: [(StateField, StateField, u32); 4],
    /// For each of the fragment stage's kernels: its offset and its first register.
    fragment_starts: [(StateField, StateField); 3],
    task: MeshFields,
    mesh: MeshFields,
}

struct MeshFields {
    has_local_ids: StateField,
    has_inline_data: StateField,
    simd_size: StateField,
    indirect_data: StateField,
}

/// What a task or mesh shader's threads start with.
pub(crate) struct MeshPayload {
    /// The first dword of the first register, from which a kernel loads its push constants.
    pub indirect_data_offset: Option<u32>,
    pub inline_register: Option<usize>,
}

impl PayloadFields {
    pub fn bind(hardware: &Hardware) -> Self {
        let field = |command: &str, name: &str| hardware.state_field(command, &[name]);
        let start = |command: &str, high_bits: &str, shift| {
            let high = field(command, &format!("{START} {high_bits}"));
            (field(command, START), high, shift)
        };
        let fragment_start = |number| {
            let start = format!("Dispatch GRF Start Register For Constant/Setup Data {number}");
            let pointer = format!("Kernel Start Pointer {number}");
            (field("3DSTATE_PS", &pointer), field("3DSTATE_PS", &start))
        };
        let mesh = |command: &str| MeshFields {
            has_local_ids: field(command, "Emit Local ID X"),
            has_inline_data: field(command, "Emit Inline Parameter"),
            simd_size: field(command, "SIMD Size"),
            indirect_data: field(&format!("{command}_DATA"), "Indirect Data Start Address"),
        };
        Self {
            generation: hardware.generation(),
            starts: [
                start("3DSTATE_VS", "[5]", 5),
                start("3DSTATE_HS", "[5]", 5),
                start("3DSTATE_DS", "[5]", 5),
                start("3DSTATE_GS", "[5:4]", 4),
            ],
            fragment_starts: [0, 1, 2].map(fragment_start),
            task: mesh("3DSTATE_TASK_SHADER"),
            mesh: mesh("3DSTATE_MESH_SHADER"),
        }
    }

    /// The register from which the constant buffers lie end to end, for the kernel at offset `kernel`.
    pub fn first_constant_register(
        &self,
        stage: Stage,
        kernel: u64,
        state: &impl InForce,
    ) -> Option<usize> {
        if stage == Stage::Fragment {
            // A pointer that is not in use may repeat one that is, but then it names no register.
            let starts = self.fragment_starts.iter();
            let mut own = starts.filter(|(pointer, _)| pointer.read(state) == Some(kernel));
            let start = own.find_map(|(_, start)| start.read(state).filter(|start| *start > 0))?;
            return Some(start as usize);
        }
        let index = Stage::CLASSIC.iter().position(|own| *own == stage)?;
        let (low, high, shift) = self.starts.get(index)?;
        Some((low.read(state)? | high.read(state).unwrap_or(0) << shift) as usize)
    }

    pub fn mesh_payload(&self, stage: Stage, state: &impl InForce) -> MeshPayload {
        const SIMD32: u64 = 2;
        let fields = if stage == Stage::Task {
            &self.task
        } else {
            &self.mesh
        };
        let is_wide =
            fields.simd_size.read(state) == Some(SIMD32) && self.generation < Generation::XE2;
        let id_registers = usize::from(fields.has_local_ids.is_set(state)) << usize::from(is_wide);
        MeshPayload {
            indirect_data_offset: fields.indirect_data.read(state).map(|offset| offset as u32),
            inline_register: fields
                .has_inline_data
                .is_set(state)
                .then_some(1 + id_registers),
        }
    }
}
