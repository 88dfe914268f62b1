//! What a `send` asks of a shared function.

mod data_port;
mod functions;
mod lsc;
mod sampler;
mod template;
mod urb;

pub(super) use functions::{GEN6, GEN7, GEN8, GEN9, GEN12_5, SharedFunctions, XE2};
pub(super) use template::{Part, Template};

use super::bits::{Field, bits};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Message {
    pub(crate) target: &'static SharedFunction,
    pub(crate) descriptor: Descriptor,
    pub(crate) payloads: Payloads,
    pub(crate) end_of_thread: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Descriptor {
    Immediate(u32),
    /// Computed at run time, in this subregister of `a0`.
    Register(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Payloads {
    /// The dword is the instruction's last: the descriptor or its register, and the EOT bit.
    One { last_dword: u32 },
    Two {
        extended: Descriptor,
        /// The second payload's length, when `extended` is only a bindless surface offset.
        bindless_length: Option<u8>,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SharedFunction {
    pub(crate) name: &'static str,
    /// Applies when the instruction holds the descriptor.
    pub(super) descriptor: Template,
    /// Applies always.
    pub(super) summary: Template,
    role: Role,
}

#[derive(Clone, Copy, Debug)]
enum Role {
    Gateway,
    RenderCache {
        message_type: Field,
        null_target: Field,
    },
    DataCache,
    LoadStoreCache,
    Other,
}

const BINDING_TABLE_INDEX: Field = bits(7, 0);
const GATEWAY_OPERATION: Field = bits(2, 0);
const BARRIER: u32 = 4;
const PORT_OPERATION: Field = bits(18, 14);
const PORT_FENCE: u32 = 7;
const LSC_OPERATION: Field = bits(5, 0);

impl Descriptor {
    fn immediate(self) -> Option<u32> {
        match self {
            Self::Immediate(value) => Some(value),
            Self::Register(_) => None,
        }
    }
}

impl Message {
    pub(super) fn known_descriptor(&self) -> Option<u32> {
        self.descriptor.immediate()
    }

    pub(super) fn known_extended(&self) -> Option<u32> {
        match self.payloads {
            Payloads::One { .. } => None,
            Payloads::Two { extended, .. } => extended.immediate(),
        }
    }

    /// Both descriptors as templates see them. One that is in a register reads as zero.
    pub(super) fn descriptor_bits(&self) -> u128 {
        u128::from(self.known_extended().unwrap_or(0)) << 32
            | u128::from(self.known_descriptor().unwrap_or(0))
    }

    pub(crate) fn is_barrier(&self) -> bool {
        matches!(self.target.role, Role::Gateway)
            && GATEWAY_OPERATION.read(self.descriptor_bits()) == BARRIER
    }

    /// Whether it is a memory fence, from Gen7 on.
    pub(crate) fn is_fence(&self) -> bool {
        let descriptors = self.descriptor_bits();
        match self.target.role {
            Role::RenderCache { message_type, .. } => message_type.read(descriptors) == PORT_FENCE,
            Role::DataCache => PORT_OPERATION.read(descriptors) == PORT_FENCE,
            Role::LoadStoreCache => LSC_OPERATION.read(descriptors) == lsc::FENCE,
            Role::Gateway | Role::Other => false,
        }
    }

    /// The binding table index of the render target that this message writes.
    pub(crate) fn render_target(&self) -> Option<u8> {
        let Role::RenderCache {
            message_type,
            null_target,
        } = self.target.role
        else {
            return None;
        };
        let descriptors = self.descriptor_bits();
        let writes = message_type.read(descriptors) == data_port::RENDER_TARGET_WRITE
            && !null_target.is_set(descriptors);
        writes.then(|| BINDING_TABLE_INDEX.byte(descriptors))
    }
}
