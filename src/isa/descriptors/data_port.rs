//! The messages of the data ports that came before the load/store cache.

use super::{Descriptors, HEADER, consecutive};
use crate::isa::bits::{Field, bit, bits};
use crate::isa::message::{Action, Atomic, Binding, Layout, MemoryRequest, Request, Shape};

impl Descriptors<'_> {
    /// A message of dwords at 32-bit byte addresses, which the others vary.
    pub(super) fn port(self, action: Action, shape: Shape, lanes: u8) -> MemoryRequest {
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

    pub(super) fn read_only_cache(self) -> MemoryRequest {
        match self.field(bits(18, 14)) {
            0 => self.oword_block(Action::Load, 16),
            1 => self.oword_block(Action::Load, 1),
            3 => self.scattered_dwords(Action::Load),
            // From Gen12.5 this port also takes the stores that bypass compression.
            8.. if self.isa.verx10 >= 125 => self.port(Action::Store, Shape::Other, 0),
            _ => self.port(Action::Load, Shape::Other, 0),
        }
    }

    pub(super) fn data_cache0(self) -> Request {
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

    pub(super) fn data_cache1(self) -> MemoryRequest {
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

fn by_pointer(request: MemoryRequest) -> MemoryRequest {
    MemoryRequest {
        binding: Binding::Stateless,
        address_bytes: 8,
        ..request
    }
}
