//! The state that dispatches, task shaders and mesh shaders are launched with.

use super::descriptor::KIB;
use super::hardware::Hardware;
use super::stage::Stage;
use super::state_fields::{InForce, StateCommand, StateField};
use super::work::{LocalFields, LocalSize};
use crate::device::Generation;

/// The state commands of the compute and mesh pipelines.
pub(crate) struct LaunchFields {
    generation: Generation,
    /// They load the interface descriptors and the push constants of dispatches before Gen12.5.
    pub descriptors: StateCommand,
    pub curbe: StateCommand,
    scratch_size: StateField,
    scratch_address: StateField,
    scratch_surface: StateField,
    task: MeshStageFields,
    mesh: MeshStageFields,
}

struct MeshStageFields {
    shader: StateCommand,
    data: StateCommand,
    local: Option<LocalFields>,
}

/// Where each thread of a dispatch spills registers to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Scratch {
    /// Before Gen12.5. The offset counts from the general state base.
    Plain { offset: u64, bytes_each: u64 },
    /// The offsets from the surface state base at which a scratch surface's state may lie.
    ///
    /// The hardware only hands a number to the kernel, so its unit is the driver's choice.
    Surface(Vec<u64>),
}

impl LaunchFields {
    pub fn bind(hardware: &Hardware) -> Self {
        let mesh_stage = |shader: &str, data: &str| MeshStageFields {
            shader: hardware.state_command(shader),
            data: hardware.state_command(data),
            local: hardware.binder(shader).map(LocalFields::bind),
        };
        Self {
            generation: hardware.generation(),
            descriptors: hardware.state_command("MEDIA_INTERFACE_DESCRIPTOR_LOAD"),
            curbe: hardware.state_command("MEDIA_CURBE_LOAD"),
            scratch_size: hardware.state_field("MEDIA_VFE_STATE", &["Per Thread Scratch Space"]),
            scratch_address: hardware
                .state_field("MEDIA_VFE_STATE", &["Scratch Space Base Pointer"]),
            scratch_surface: hardware.state_field("CFE_STATE", &["Scratch Space Buffer"]),
            task: mesh_stage("3DSTATE_TASK_SHADER", "3DSTATE_TASK_SHADER_DATA"),
            mesh: mesh_stage("3DSTATE_MESH_SHADER", "3DSTATE_MESH_SHADER_DATA"),
        }
    }

    /// The shape of a group of the task or mesh shader.
    pub fn local_size(&self, stage: Stage, state: &impl InForce) -> LocalSize {
        let fields = self.mesh_stage(stage);
        let read = || Some(fields.local.as_ref()?.read(fields.shader.bytes(state)?));
        read().unwrap_or_default()
    }

    /// The command that gives the task or mesh shader its push constants.
    pub fn mesh_data(&self, stage: Stage) -> StateCommand {
        self.mesh_stage(stage).data
    }

    /// `None` if the capture does not say.
    pub fn scratch(&self, state: &impl InForce) -> Option<Scratch> {
        if let Some(number) = self.scratch_surface.read(state) {
            // The unit is 64 bytes, or 16 in Mesa before Xe2.
            let mut offsets = vec![number * 64];
            if self.generation < Generation::XE2 && number != 0 {
                offsets.push(number * 16);
            }
            return Some(Scratch::Surface(offsets));
        }
        let code = u8::try_from(self.scratch_size.read(state)?).ok()?;
        let offset = self.scratch_address.read(state)?;
        let bytes_each = match self.generation {
            _ if offset == 0 && code == 0 => 0,
            Generation::GEN7 => (u64::from(code) + 1) * KIB,
            Generation::GEN7_5 => (2 * KIB).checked_shl(code.into())?,
            _ => KIB.checked_shl(code.into())?,
        };
        Some(Scratch::Plain { offset, bytes_each })
    }

    fn mesh_stage(&self, stage: Stage) -> &MeshStageFields {
        match stage {
            Stage::Task => &self.task,
            _ => &self.mesh,
        }
    }
}
