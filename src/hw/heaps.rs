//! The fields that place the heaps.

use super::binder::{Binder, Bound};
use super::pipeline::Base;
use crate::spec::Slot;

/// A heap's address in `STATE_BASE_ADDRESS`, and the flag that makes the hardware take it.
#[derive(Clone, Copy)]
pub(super) struct HeapFields {
    address: Slot,
    modify: Slot,
}

impl HeapFields {
    pub fn bind(binder: Binder<'_>, base: Base) -> Bound<Self> {
        let heap = match base {
            Base::General => "General State",
            Base::Surface => "Surface State",
            Base::Dynamic => "Dynamic State",
            Base::IndirectObject => "Indirect Object",
            Base::Instruction => "Instruction",
            Base::BindlessSurface => "Bindless Surface State",
        };
        Ok(Self {
            address: binder.field(&format!("{heap} Base Address"))?,
            modify: binder.field(&format!("{heap} Base Address Modify Enable"))?,
        })
    }

    pub fn read(self, bytes: &[u8]) -> Option<u64> {
        self.modify.is_set(bytes).then(|| self.address.read(bytes))
    }
}
