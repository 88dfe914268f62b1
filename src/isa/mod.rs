//! Disassembles the machine code of Intel's execution units (EUs), Gen6 to Xe3.

mod bits;
mod compaction;
mod decode;
mod descriptors;
mod encoding;
mod extent;
pub(crate) mod instruction;
pub(crate) mod message;
pub(crate) mod opcode;
mod operand;
mod resources;
pub(crate) mod scoreboard;
mod statistics;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use descriptors::{Descriptors, Lengths};
pub(crate) use extent::{KernelEnd, KernelExtent, MAX_KERNEL_BYTES};
pub(crate) use resources::{Accesses, Resources};
pub(crate) use statistics::Statistics;
pub(crate) use text::Invalid;

use crate::device::{Device, Generation};
use encoding::{COMPACTED, Encoding, OPCODE};
use instruction::Instruction;
use opcode::{Form, Opcode};

const NATIVE_BYTES: usize = 16;
const COMPACTED_BYTES: usize = 8;

/// The instruction set of one generation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Isa {
    encoding: &'static Encoding,
    verx10: u16,
}

/// An instruction, or bytes that are none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item<'a> {
    pub(crate) offset: usize,
    /// 8 or 16 bytes, or fewer where the code ends inside an instruction. Never empty.
    pub(crate) bytes: &'a [u8],
    pub(crate) instruction: Option<Instruction>,
}

impl Isa {
    /// Ponte Vecchio, which counts as Gen12.5 but has an encoding of its own.
    const XE_HPC: Self = Self {
        encoding: &encoding::XE_HPC,
        verx10: opcode::XE_HPC,
    };

    /// Returns `None` before Gen6.
    pub(crate) fn for_device(device: Device) -> Option<Self> {
        match device.is_xe_hpc() {
            true => Some(Self::XE_HPC),
            false => Self::new(device.generation()),
        }
    }

    /// Returns `None` before Gen6. Where the device is known, [`Self::for_device`] is exact.
    pub(crate) fn new(generation: Generation) -> Option<Self> {
        let encoding = match generation.verx10() {
            ..60 => return None,
            60..70 => &encoding::GEN6,
            70..75 => &encoding::GEN7,
            75..80 => &encoding::GEN7_5,
            80..90 => &encoding::GEN8,
            90..110 => &encoding::GEN9,
            110..120 => &encoding::GEN11,
            120..125 => &encoding::GEN12,
            125..200 => &encoding::GEN12_5,
            200..300 => &encoding::XE2,
            300.. => &encoding::XE3,
        };
        Some(Self {
            encoding,
            verx10: generation.verx10(),
        })
    }

    /// The version times ten. Xe-HPC lies between Gen12.5 and Xe2.
    pub(crate) fn verx10(self) -> u16 {
        self.verx10
    }

    pub(crate) fn is_xe_hpc_or_later(self) -> bool {
        self.verx10 >= opcode::XE_HPC
    }

    /// The size of a general register.
    pub(crate) fn register_bytes(self) -> usize {
        if self.is_xe_hpc_or_later() { 64 } else { 32 }
    }

    /// Decodes all of `code`. The items cover each byte once, in order.
    pub(crate) fn instructions(self, code: &[u8]) -> impl Iterator<Item = Item<'_>> {
        self.slots(code).map(move |slot| Item {
            offset: slot.offset,
            bytes: slot.bytes,
            instruction: self.decode(&slot),
        })
    }

    /// Splits `code` into instructions and finds their opcodes, which is far cheaper than decoding.
    fn slots(self, code: &[u8]) -> impl Iterator<Item = Slot<'_>> {
        let mut offset = 0;
        std::iter::from_fn(move || {
            let rest = code.get(offset..).filter(|rest| !rest.is_empty())?;
            let (size, word) = match (rest.first_chunk(), rest.first_chunk()) {
                (Some(&half), _) if COMPACTED.is_set(u64::from_le_bytes(half).into()) => {
                    (COMPACTED_BYTES, Some(u64::from_le_bytes(half).into()))
                }
                (_, Some(&whole)) => (NATIVE_BYTES, Some(u128::from_le_bytes(whole))),
                _ => (rest.len(), None),
            };
            let opcode = word.and_then(|word| self.encoding.opcodes[OPCODE.read(word) as usize]);
            let slot = Slot {
                offset,
                bytes: &rest[..size],
                word,
                opcode,
            };
            offset += size;
            Some(slot)
        })
    }

    fn decode(self, slot: &Slot<'_>) -> Option<Instruction> {
        decode::decode(self.encoding, slot.opcode?, slot.word?)
    }
}

/// The place of one instruction.
struct Slot<'a> {
    offset: usize,
    bytes: &'a [u8],
    /// `None` if the code ends inside the instruction.
    word: Option<u128>,
    opcode: Option<&'static Opcode>,
}

impl Slot<'_> {
    fn end(&self) -> usize {
        self.offset + self.bytes.len()
    }

    fn form(&self) -> Option<Form> {
        self.opcode.map(|opcode| opcode.form)
    }
}

/// What the interpreter's tests need to write instructions.
#[cfg(test)]
impl Isa {
    pub(crate) fn opcode_named(self, mnemonic: &str) -> Option<&'static Opcode> {
        let mut opcodes = self.encoding.opcodes.into_iter().flatten();
        opcodes.find(|opcode| opcode.mnemonic == mnemonic)
    }

    pub(crate) fn shared_function(
        self,
        unit: message::Unit,
    ) -> Option<&'static message::SharedFunction> {
        let mut functions = self.encoding.shared_functions.iter();
        functions.find(|function| function.unit == unit)
    }
}
