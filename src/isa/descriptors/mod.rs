//! Reads a message's descriptors as a [`Request`].

mod data_port;
mod load_store;

use super::message::{
    Action, Atomic, Binding, Request, SamplerOperation, SamplerRequest, Shape, TargetColors,
    TargetWrite,
};
use super::message::{Message, Payloads, Unit};
use crate::isa::Isa;
use crate::isa::bits::{Field, bit, bits, gather};
use crate::isa::instruction::Instruction;

const HEADER: Field = bit(19);
const FIRST_SPECIAL_ENTRY: u8 = 240;

/// A message with the values of its descriptors.
#[derive(Clone, Copy)]
pub(crate) struct Descriptors<'a> {
    pub(crate) isa: Isa,
    pub(crate) instruction: &'a Instruction,
    pub(crate) message: &'a Message,
    pub(crate) descriptor: u32,
    /// `None` if it is in a register that has not been read.
    pub(crate) extended: Option<u32>,
}

/// How many registers a message sends in each payload, and how many come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lengths {
    pub(crate) first: u8,
    pub(crate) second: u8,
    pub(crate) response: u8,
}

impl Descriptors<'_> {
    pub(crate) fn lengths(self) -> Lengths {
        let second = match (
            self.instruction.second_payload_length,
            self.message.payloads,
        ) {
            (Some(length), _) => length,
            (None, Payloads::One { .. }) => 0,
            (None, Payloads::Two { .. }) => self.extended_field(bits(10, 6)) as u8,
        };
        Lengths {
            first: self.field(bits(28, 25)) as u8,
            second,
            response: self.field(bits(24, 20)) as u8,
        }
    }

    pub(crate) fn request(self) -> Request {
        const BARRIER: u32 = 4;
        match self.message.target.unit {
            Unit::Sampler => Request::Sampler(self.sampler()),
            Unit::Gateway if self.field(bits(2, 0)) == BARRIER => Request::Barrier,
            Unit::RenderCache => self.render_cache(),
            Unit::ReadOnlyCache => Request::Memory(self.read_only_cache()),
            Unit::DataCache0 => self.data_cache0(),
            Unit::DataCache1 => Request::Memory(self.data_cache1()),
            Unit::LoadStore(cache) => self.load_store(cache),
            Unit::Urb => self.urb(),
            Unit::PixelInterpolator => Request::Interpolate,
            // Some compilers end a thread with an empty message to the dispatcher.
            Unit::RayTracing if self.field(bits(18, 8)) != 0 || !self.message.end_of_thread => {
                Request::TraceRays
            }
            Unit::RayTracing | Unit::Gateway | Unit::Other => Request::Other,
        }
    }

    fn field(self, field: Field) -> u32 {
        field.read(self.descriptor.into())
    }

    fn is_set(self, field: Field) -> bool {
        self.field(field) != 0
    }

    fn extended_field(self, field: Field) -> u32 {
        let extended = match self.message.payloads {
            Payloads::One { .. } => self.instruction.extended_descriptor_bits,
            Payloads::Two { .. } => self.extended.unwrap_or(0),
        };
        field.read(extended.into())
    }

    /// The offset in its heap of the surface state that the extended descriptor names.
    fn state_offset(self) -> Option<u32> {
        let is_offset = self.instruction.second_payload_length.is_some();
        // Otherwise the top 20 bits count surface states of 64 bytes.
        let offset = |extended: u32| match is_offset {
            true => extended & !0x3f,
            false => extended >> 12 << 6,
        };
        self.extended.map(offset)
    }

    /// The binding of every message but the LSC's.
    fn indexed_binding(self) -> Binding {
        match self.field(bits(7, 0)) as u8 {
            entry @ ..FIRST_SPECIAL_ENTRY => Binding::Entry(entry),
            251 => Binding::Scratch,
            252 => Binding::Bindless(self.state_offset()),
            254 => Binding::Shared,
            _ => Binding::Stateless,
        }
    }

    fn sampler(self) -> SamplerRequest {
        let is_xe2 = self.isa.verx10 >= 200;
        let code = match self.isa.verx10 {
            ..70 => self.field(bits(15, 12)),
            70..200 => self.field(bits(16, 12)),
            200.. => gather(&[bit(31), bits(16, 12)], self.descriptor.into()) as u32,
        };
        let lanes = match self.field(bits(18, 17)) {
            width @ (1 | 2) => Some((width * if is_xe2 { 16 } else { 8 }) as u8),
            _ => None,
        };
        SamplerRequest {
            operation: match code {
                7 => SamplerOperation::Load,
                10 => SamplerOperation::Size,
                11 => SamplerOperation::SampleCount,
                26 => SamplerOperation::LoadLevelZero,
                28 => SamplerOperation::LoadSample { control_bytes: 8 },
                29 => SamplerOperation::LoadControl,
                30 => SamplerOperation::LoadSample { control_bytes: 4 },
                31 => SamplerOperation::LoadSample { control_bytes: 0 },
                _ => SamplerOperation::Filter,
            },
            binding: self.indexed_binding(),
            sampler: self.field(bits(11, 8)) as u8,
            header: self.is_set(HEADER),
            lanes,
            parameter_bytes: if self.is_set(bit(29)) { 2 } else { 4 },
            result_bytes: if self.is_set(bit(30)) { 2 } else { 4 },
        }
    }

    fn urb(self) -> Request {
        const SIMD8_WRITE: u32 = 7;
        let has_masks_or_offsets = self.is_set(bit(15)) || self.is_set(bit(17));
        match self.field(bits(3, 0)) {
            SIMD8_WRITE if self.isa.verx10 >= 80 && !has_masks_or_offsets => Request::UrbWrite {
                offset: 16 * self.field(bits(14, 4)) as i32,
            },
            _ => Request::Urb,
        }
    }

    fn render_cache(self) -> Request {
        let version = self.isa.verx10;
        let code = self.field(if version < 70 {
            bits(16, 13)
        } else {
            bits(17, 14)
        });
        let other = |action| Request::Memory(self.port(action, Shape::Other, 0));
        match code {
            12 => Request::TargetWrite(self.target_write()),
            13 if version >= 90 => Request::TargetRead(self.indexed_binding()),
            7 if version >= 70 => Request::Fence,
            6 if version >= 70 => other(Action::Atomic(Atomic::Other)),
            ..7 => other(Action::Load),
            _ => other(Action::Store),
        }
    }

    fn target_write(self) -> TargetWrite {
        let is_null = self.isa.verx10 >= 90 && self.extended_field(bit(20)) != 0;
        TargetWrite {
            entry: (!is_null).then(|| self.field(bits(7, 0)) as u8),
            colors: match (self.field(bits(10, 8)), self.isa.verx10) {
                (0, _) => TargetColors::PerLane(16),
                (1, 200..) => TargetColors::PerLane(32),
                (1 | 7, ..200) => TargetColors::Replicated,
                (4, ..200) => TargetColors::PerLane(8),
                _ => TargetColors::Other,
            },
            header: self.is_set(HEADER),
            color_bytes: if self.is_set(bit(30)) { 2 } else { 4 },
            has_source_alpha: self.extended_field(bit(15)) != 0,
        }
    }
}

fn consecutive(count: u32) -> Shape {
    Shape::Lanes {
        elements: u64::MAX >> (64 - count),
    }
}
