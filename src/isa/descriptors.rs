//! Reads a message's descriptors as a [`Request`].

use super::message::{
    Action, Atomic, Binding, Layout, MemoryRequest, Request, SamplerOperation, SamplerRequest,
    Shape, TargetColors, TargetWrite,
};
use super::message::{Cache, LSC_FENCE, Message, Payloads, Unit};
use crate::isa::Isa;
use crate::isa::bits::{Field, bit, bits, gather, gather_signed};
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

/// The data ports that came before the load/store cache.
impl Descriptors<'_> {
    /// A message of dwords at 32-bit byte addresses, which the others vary.
    fn port(self, action: Action, shape: Shape, lanes: u8) -> MemoryRequest {
        const NOT_COHERENT: u32 = 253;
        let header = self.is_set(HEADER);
        // Mesa reaches scratch space as stateless memory, with the thread's share of it named in a header.
        let may_be_scratch = header && self.field(bits(7, 0)) == NOT_COHERENT;
        MemoryRequest {
            action,
            binding: match may_be_scratch {
                true => Binding::StatelessOrScratch,
                false => self.indexed_binding(),
            },
            shape,
            layout: Layout::Joined { header, lanes },
            address_bytes: 4,
            address_unit: 1,
            offset: 0,
            memory_bytes: 4,
            register_bytes: 4,
        }
    }

    fn lanes_by(self, is_wide: Field) -> u8 {
        if self.is_set(is_wide) { 16 } else { 8 }
    }

    fn oword_block(self, action: Action, address_unit: u8) -> MemoryRequest {
        let shape = match self.field(bits(10, 8)) {
            0 => Shape::Block { elements: 4 },
            size @ 2..=5 => Shape::Block {
                elements: 2 << size,
            },
            _ => Shape::Other,
        };
        MemoryRequest {
            address_unit,
            ..self.port(action, shape, 0)
        }
    }

    fn hword_block(self, action: Action, size: Field) -> MemoryRequest {
        let elements = 8 << self.field(size);
        self.port(action, Shape::Block { elements }, 0)
    }

    fn scattered_dwords(self, action: Action) -> MemoryRequest {
        MemoryRequest {
            address_unit: 4,
            ..self.port(action, consecutive(1), self.lanes_by(bit(8)))
        }
    }

    fn scattered_bytes(self, action: Action, is_wide: Field) -> MemoryRequest {
        let memory_bytes = 1 << self.field(bits(11, 10));
        MemoryRequest {
            memory_bytes,
            register_bytes: memory_bytes.max(4),
            ..self.port(action, consecutive(1), self.lanes_by(is_wide))
        }
    }

    /// The descriptor has a bit for each channel that is left out.
    fn channels(self) -> u8 {
        !self.field(bits(11, 8)) as u8 & 0xf
    }

    fn untyped(self, action: Action) -> MemoryRequest {
        let elements = self.channels().into();
        match self.field(bits(13, 12)) {
            1 => self.port(action, Shape::Lanes { elements }, 16),
            2 => self.port(action, Shape::Lanes { elements }, 8),
            _ => self.port(action, Shape::Other, 0),
        }
    }

    fn integer_atomic(self) -> Action {
        use Atomic::*;
        const OPERATIONS: [Atomic; 16] = [
            Other,
            And,
            Or,
            Xor,
            Store,
            Increment,
            Decrement,
            Add,
            Subtract,
            ReverseSubtract,
            SignedMax,
            SignedMin,
            UnsignedMax,
            UnsignedMin,
            CompareExchange,
            PreDecrement,
        ];
        Action::Atomic(OPERATIONS[self.field(bits(11, 8)) as usize])
    }

    fn float_atomic(self) -> Action {
        Action::Atomic(match self.field(bits(10, 8)) {
            1 => Atomic::FloatMax,
            2 => Atomic::FloatMin,
            3 => Atomic::FloatCompareExchange,
            4 => Atomic::FloatAdd,
            _ => Atomic::Other,
        })
    }

    fn untyped_atomic(self, action: Action, memory_bytes: u8) -> MemoryRequest {
        let lanes = if self.is_set(bit(12)) { 8 } else { 16 };
        MemoryRequest {
            memory_bytes,
            ..self.port(action, consecutive(1), lanes)
        }
    }

    fn read_only_cache(self) -> MemoryRequest {
        match self.field(bits(18, 14)) {
            0 => self.oword_block(Action::Load, 16),
            1 => self.oword_block(Action::Load, 1),
            3 => self.scattered_dwords(Action::Load),
            // From Gen12.5 this port also takes the stores that bypass compression.
            8.. if self.isa.verx10 >= 125 => self.port(Action::Store, Shape::Other, 0),
            _ => self.port(Action::Load, Shape::Other, 0),
        }
    }

    fn data_cache0(self) -> Request {
        use Action::{Load, Store};
        if self.is_set(bit(18)) {
            let action = if self.is_set(bit(17)) { Store } else { Load };
            return Request::Memory(MemoryRequest {
                binding: Binding::Scratch,
                address_bytes: 0,
                offset: self.field(bits(11, 0)) as i32 * 32,
                ..self.hword_block(action, bits(13, 12))
            });
        }
        let is_hwords = self.isa.verx10 >= 125 && self.is_set(bit(13));
        Request::Memory(match self.field(bits(17, 14)) {
            0 => self.oword_block(Load, 16),
            1 if !is_hwords => self.oword_block(Load, 1),
            3 => self.scattered_dwords(Load),
            4 => self.scattered_bytes(Load, bit(8)),
            1 | 2 | 5 => self.port(Load, Shape::Other, 0),
            6 => self.port(Action::Atomic(Atomic::Other), Shape::Other, 0),
            7 => return Request::Fence,
            8 => self.oword_block(Store, 16),
            11 => self.scattered_dwords(Store),
            12 => self.scattered_bytes(Store, bit(8)),
            _ => self.port(Store, Shape::Other, 0),
        })
    }

    fn data_cache1(self) -> MemoryRequest {
        use Action::{Load, Store};
        let has_halves = self.isa.verx10 >= 120;
        let typed = |action, channels| self.port(action, Shape::Texels { channels }, 8);
        let pointer_atomic = |action, memory_bytes: u8| MemoryRequest {
            memory_bytes,
            register_bytes: memory_bytes.max(4),
            ..by_pointer(self.port(action, consecutive(1), 8))
        };
        match self.field(bits(18, 14)) {
            1 => self.untyped(Load),
            2 => self.untyped_atomic(self.integer_atomic(), 4),
            3 if has_halves => self.untyped_atomic(self.integer_atomic(), 2),
            4 | 14 => self.port(Load, Shape::Other, 0),
            5 => typed(Load, self.channels()),
            6 => typed(self.integer_atomic(), 1),
            9 => self.untyped(Store),
            10 => self.port(Store, Shape::Other, 0),
            13 => typed(Store, self.channels()),
            16 => self.scattered_by_pointer(Load),
            17 => by_pointer(self.untyped(Load)),
            18 if self.is_set(bit(12)) => pointer_atomic(self.integer_atomic(), 8),
            18 => pointer_atomic(self.integer_atomic(), 4),
            19 if has_halves => pointer_atomic(self.integer_atomic(), 2),
            20 => self.block_by_pointer(Load),
            21 => self.block_by_pointer(Store),
            25 => by_pointer(self.untyped(Store)),
            26 => self.scattered_by_pointer(Store),
            27 => self.untyped_atomic(self.float_atomic(), 4),
            28 if has_halves => self.untyped_atomic(self.float_atomic(), 2),
            29 => pointer_atomic(self.float_atomic(), 4),
            30 if has_halves => pointer_atomic(self.float_atomic(), 2),
            _ => self.port(Action::Atomic(Atomic::Other), Shape::Other, 0),
        }
    }

    fn scattered_by_pointer(self, action: Action) -> MemoryRequest {
        let vector = |bytes| MemoryRequest {
            memory_bytes: bytes,
            register_bytes: bytes,
            ..self.port(
                action,
                consecutive(1 << self.field(bits(11, 10))),
                self.lanes_by(bit(12)),
            )
        };
        by_pointer(match self.field(bits(9, 8)) {
            0 => self.scattered_bytes(action, bit(12)),
            1 => vector(4),
            2 => vector(8),
            _ => self.port(action, Shape::Other, 0),
        })
    }

    fn block_by_pointer(self, action: Action) -> MemoryRequest {
        by_pointer(match (self.field(bits(12, 11)), self.field(bits(10, 8))) {
            (0 | 1, _) => self.oword_block(action, 1),
            (3, size @ 1..=4) => {
                let elements = 4 << size;
                self.port(action, Shape::Block { elements }, 0)
            }
            _ => self.port(action, Shape::Other, 0),
        })
    }
}

/// The load/store cache.
impl Descriptors<'_> {
    fn load_store(self, cache: Cache) -> Request {
        let operation = self.field(bits(5, 0));
        if operation == LSC_FENCE {
            return Request::Fence;
        }
        if cache == Cache::Urb {
            let (_, offset) = self.load_store_binding(cache);
            let is_plain_store = operation == 4 && !self.is_set(bit(15));
            return match is_plain_store {
                true => Request::UrbWrite { offset },
                false => Request::Urb,
            };
        }
        let action = match operation {
            0..=3 | 27 | 30 | 49 => Action::Load,
            8..=26 => Action::Atomic(LSC_ATOMICS[operation as usize - 8]),
            _ => Action::Store,
        };
        let (memory_bytes, register_bytes) = match self.field(bits(11, 9)) {
            size @ 0..=3 => (1 << size, 1 << size),
            4 => (1, 4),
            5 => (2, 4),
            _ => (0, 4),
        };
        let (binding, offset) = self.load_store_binding(cache);
        Request::Memory(MemoryRequest {
            action,
            binding,
            shape: match memory_bytes {
                0 => Shape::Other,
                _ => self.load_store_shape(cache, operation),
            },
            layout: Layout::Split,
            address_bytes: 1 << self.field(bits(8, 7)),
            address_unit: 1,
            offset,
            memory_bytes,
            register_bytes,
        })
    }

    fn load_store_shape(self, cache: Cache, operation: u32) -> Shape {
        let mask = self.field(bits(15, 12)) as u8;
        let count = [1, 2, 3, 4, 8, 16, 32, 64][self.field(bits(14, 12)) as usize];
        match (cache, operation) {
            (Cache::Typed, 2 | 6 | 32) => Shape::Texels { channels: mask },
            (Cache::Typed, 8..=26) => Shape::Texels { channels: 1 },
            (Cache::Typed, _) => Shape::Other,
            (_, 0 | 4 | 28) if self.is_set(bit(15)) => Shape::Block {
                elements: count as u16,
            },
            (_, 0 | 4 | 28) => consecutive(count),
            (_, 2 | 6 | 32) => Shape::Lanes {
                elements: mask.into(),
            },
            (_, 8..=26) => consecutive(1),
            _ => Shape::Other,
        }
    }

    /// Also returns the offset that Xe2 and later add to each address.
    fn load_store_binding(self, cache: Cache) -> (Binding, i32) {
        let has_offset = self.isa.verx10 >= 200 && cache != Cache::Typed;
        let offset = |fields: &[Field], word: Option<u32>| match word {
            Some(word) if has_offset => gather_signed(fields, word.into()),
            _ => 0,
        };
        let immediate = self.message.known_extended();
        let beside_register = self.instruction.extended_descriptor_bits;
        let surface_offset = offset(&[bits(31, 19), bits(15, 12)], Some(beside_register));
        match self.field(bits(30, 29)) {
            0 if cache == Cache::Shared => (Binding::Shared, offset(&[bits(31, 12)], immediate)),
            0 => (Binding::Stateless, offset(&[bits(31, 12)], immediate)),
            1 => (Binding::Bindless(self.state_offset()), surface_offset),
            2 => (Binding::InHeap(self.state_offset()), surface_offset),
            _ => {
                let binding = match self.extended.map(|extended| (extended >> 24) as u8) {
                    None => Binding::AnyEntry,
                    Some(entry @ ..FIRST_SPECIAL_ENTRY) => Binding::Entry(entry),
                    Some(_) => Binding::Stateless,
                };
                (binding, offset(&[bits(23, 12)], immediate))
            }
        }
    }
}

const LSC_ATOMICS: [Atomic; 19] = {
    use Atomic::*;
    [
        Increment,
        Decrement,
        Load,
        Store,
        Add,
        Subtract,
        SignedMin,
        SignedMax,
        UnsignedMin,
        UnsignedMax,
        CompareExchange,
        FloatAdd,
        FloatSubtract,
        FloatMin,
        FloatMax,
        FloatCompareExchange,
        And,
        Or,
        Xor,
    ]
};

fn consecutive(count: u32) -> Shape {
    Shape::Lanes {
        elements: u64::MAX >> (64 - count),
    }
}

fn by_pointer(request: MemoryRequest) -> MemoryRequest {
    MemoryRequest {
        binding: Binding::Stateless,
        address_bytes: 8,
        ..request
    }
}
