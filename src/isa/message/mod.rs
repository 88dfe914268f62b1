//! What a `send` asks of a shared function.

mod data_port;
mod functions;
mod lsc;
mod request;
mod sampler;
mod template;
mod urb;

pub(super) use functions::{GEN6, GEN7, GEN8, GEN9, GEN12_5, SharedFunctions, XE2};
pub(super) use lsc::FENCE as LSC_FENCE;
pub(crate) use request::*;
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
    pub(crate) unit: Unit,
}

/// The kinds of shared function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Sampler,
    Gateway,
    RenderCache,
    /// The constant cache, and the sampler's cache as a data port.
    ReadOnlyCache,
    DataCache0,
    DataCache1,
    LoadStore(Cache),
    Urb,
    PixelInterpolator,
    RayTracing,
    Other,
}

/// The shared functions that take the load/store cache's messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cache {
    Untyped,
    Typed,
    Shared,
    Urb,
}

impl Cache {
    pub(crate) fn reaches_memory(self) -> bool {
        matches!(self, Self::Untyped | Self::Typed)
    }
}

const GATEWAY_OPERATION: Field = bits(2, 0);
const BARRIER: u32 = 4;
const PORT_OPERATION: Field = bits(18, 14);
const RENDER_OPERATION: Field = bits(17, 14);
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
    pub(crate) fn known_descriptor(&self) -> Option<u32> {
        self.descriptor.immediate()
    }

    pub(crate) fn known_extended(&self) -> Option<u32> {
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
        self.target.unit == Unit::Gateway
            && GATEWAY_OPERATION.read(self.descriptor_bits()) == BARRIER
    }

    /// Whether it is a memory fence, from Gen7 on.
    pub(crate) fn is_fence(&self) -> bool {
        let descriptors = self.descriptor_bits();
        match self.target.unit {
            Unit::RenderCache => RENDER_OPERATION.read(descriptors) == PORT_FENCE,
            Unit::DataCache0 => PORT_OPERATION.read(descriptors) == PORT_FENCE,
            Unit::LoadStore(_) => LSC_OPERATION.read(descriptors) == lsc::FENCE,
            _ => false,
        }
    }

    pub(crate) fn has_computed_extended(&self) -> bool {
        matches!(self.payloads, Payloads::Two { .. }) && self.known_extended().is_none()
    }
}
