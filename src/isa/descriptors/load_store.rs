//! The messages of the load/store cache.

use super::{Descriptors, FIRST_SPECIAL_ENTRY, consecutive};
use crate::isa::bits::{Field, bit, bits, gather_signed};
use crate::isa::message::{
    Action, Atomic, Binding, Cache, LSC_FENCE, Layout, MemoryRequest, Request, Shape,
};

impl Descriptors<'_> {
    pub(super) fn load_store(self, cache: Cache) -> Request {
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
