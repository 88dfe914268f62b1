//! One message of a kernel, with the expressions that give its descriptors and its address.

use super::expression::Id;
use crate::isa::instruction::Instruction;
use crate::isa::message::{Message, Request};
use crate::isa::{Descriptors, Isa};

/// A message that reaches memory.
#[derive(Clone, Debug)]
pub(super) struct Site {
    pub instruction: Instruction,
    pub message: Message,
    /// The descriptor and the extended descriptor.
    pub descriptors: [Id; 2],
    /// The low and high dword of the address that all lanes start from.
    pub address: [Id; 2],
    /// Zero if no thread sends it.
    pub is_reached: Id,
    /// Whether the address is a pointer of 64 bits, and no offset in a surface or heap.
    pub has_pointer: bool,
    /// False for one that is kept only for what it loads.
    pub is_reported: bool,
}

impl Site {
    pub fn request(&self, isa: Isa, values: [u32; 2]) -> Request {
        descriptors(isa, &self.instruction, &self.message, values).request()
    }
}

pub(super) fn descriptors<'a>(
    isa: Isa,
    instruction: &'a Instruction,
    message: &'a Message,
    [descriptor, extended]: [u32; 2],
) -> Descriptors<'a> {
    Descriptors {
        isa,
        instruction,
        message,
        descriptor,
        extended: Some(extended),
    }
}
