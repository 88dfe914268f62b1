//! The commands that the command streamer carries out by itself.
//!
//! Their layout hardly changes between generations, so they are read without the definitions, and a walk can follow a
//! batch whatever genxml is loaded.

mod reader;

use super::alu::{AluInstruction, Atomic};
use super::registers::Register;
use crate::capture::Space;
use crate::device::{Engine, Generation};
use crate::spec::dword;
use reader::Reader;

/// Bits 31:23 of a header.
pub(super) mod opcode {
    pub const SET_PREDICATE: u32 = 0x01;
    pub const BATCH_BUFFER_END: u32 = 0x0a;
    pub const PREDICATE: u32 = 0x0c;
    pub const MATH: u32 = 0x1a;
    pub const SEMAPHORE_WAIT: u32 = 0x1c;
    pub const STORE_DATA_IMM: u32 = 0x20;
    pub const LOAD_REGISTER_IMM: u32 = 0x22;
    pub const STORE_REGISTER_MEM: u32 = 0x24;
    pub const FLUSH_DW: u32 = 0x26;
    pub const REPORT_PERF_COUNT: u32 = 0x28;
    pub const LOAD_REGISTER_MEM: u32 = 0x29;
    pub const LOAD_REGISTER_REG: u32 = 0x2a;
    pub const COPY_MEM_MEM: u32 = 0x2e;
    pub const ATOMIC: u32 = 0x2f;
    pub const BATCH_BUFFER_START: u32 = 0x31;
    pub const CONDITIONAL_BATCH_BUFFER_END: u32 = 0x36;
}

/// Bits 31:16 of a header.
const PIPE_CONTROL: u32 = 0x7a00;

/// An address in one of the two address spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operand {
    pub space: Space,
    pub address: u64,
}

impl Operand {
    pub fn in_ppgtt(address: u64) -> Self {
        let space = Space::Ppgtt;
        Self { space, address }
    }

    pub fn plus(self, bytes: u64) -> Self {
        let address = self.address.wrapping_add(bytes);
        Self { address, ..self }
    }
}

/// What one command tells the command streamer to do.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Operation<'a> {
    LoadImmediate(Loads<'a>),
    LoadFromMemory {
        to: Register,
        from: Operand,
    },
    CopyRegister {
        to: Register,
        from: Register,
    },
    StoreRegister {
        to: Operand,
        from: Register,
        is_predicated: bool,
    },
    /// The data starts at dword 3 of the command.
    StoreImmediate {
        to: Operand,
        data: &'a [u8],
    },
    CopyMemory {
        to: Operand,
        from: Operand,
    },
    Atomic(Operand, Atomic),
    /// The bytes of its ALU instructions.
    Math(&'a [u8]),
    Predicate(PredicateUpdate),
    SetPredicate(SkipRule),
    Jump(JumpRequest),
    End {
        is_predicated: bool,
    },
    /// The batch goes on if the comparison holds.
    EndUnless {
        test: MemoryTest,
        ends_all_levels: bool,
    },
    /// The engine waits until the comparison holds.
    Wait(MemoryTest),
    PostSync(PostSync),
}

/// The register loads of `MI_LOAD_REGISTER_IMM`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loads<'a> {
    command: Reader<'a>,
    /// The bits of each register that the command leaves as they are.
    pub kept_bits: u32,
}

impl Loads<'_> {
    /// Each register with its value.
    pub fn iter(self) -> impl Iterator<Item = (Register, u32)> {
        let command = self.command;
        let indices = (2..command.bytes.len() / 4).step_by(2);
        indices.map(move |index| (command.register(index - 1, 19), command.dword(index)))
    }
}

/// `MI_PREDICATE` compares, combines that with the old result, and then loads the new one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PredicateUpdate {
    pub test: PredicateTest,
    pub combine: Combine,
    pub load: PredicateLoad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PredicateTest {
    Constant(bool),
    /// It also keeps the difference of the sources in `MI_PREDICATE_DATA`.
    SourcesEqual,
    /// The difference of the sources is the one that was kept.
    DeltasEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Combine {
    Set,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PredicateLoad {
    Keep,
    Plain,
    Inverted,
}

/// When `MI_SET_PREDICATE` makes the commands after it do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SkipRule {
    Constant(bool),
    /// If bit 0 of the register at this offset has this value.
    IfBit(u32, bool),
    /// It depends on how many slices the GPU has turned on.
    BySlices,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct JumpRequest {
    pub to: Operand,
    pub is_second_level: bool,
    pub is_predicated: bool,
    /// The target is in general purpose register 0, and not in the command.
    pub is_indirect: bool,
}

/// A comparison of a dword in memory with a number in the command.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryTest {
    pub at: Operand,
    /// The first dword there is a mask, and the second is what is compared.
    pub is_masked: bool,
    comparison: u32,
    number: u32,
}

impl MemoryTest {
    /// `None` for a reserved comparison.
    pub fn holds(self, value: u32) -> Option<bool> {
        let order = value.cmp(&self.number);
        Some(match self.comparison {
            0 => order.is_gt(),
            1 => order.is_ge(),
            2 => order.is_lt(),
            3 => order.is_le(),
            4 => order.is_eq(),
            5 => order.is_ne(),
            _ => return None,
        })
    }
}

/// A write that the hardware makes once earlier work is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PostSync {
    pub to: Operand,
    pub dwords: u32,
    pub value: Written,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Written {
    Immediate(u64),
    Counter(Counter),
}

/// What the hardware measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counter {
    DepthCount,
    Timestamp,
    PerformanceReport,
}

impl Written {
    /// By the number of a post-sync operation, which is not 0.
    pub(super) fn of_operation(operation: u64, immediate: u64) -> Self {
        match operation {
            1 => Self::Immediate(immediate),
            2 => Self::Counter(Counter::DepthCount),
            _ => Self::Counter(Counter::Timestamp),
        }
    }
}

impl Counter {
    pub fn name(self) -> &'static str {
        match self {
            Self::DepthCount => "PS_DEPTH_COUNT",
            Self::Timestamp => "TIMESTAMP",
            Self::PerformanceReport => "OA_REPORT",
        }
    }
}

impl<'a> Operation<'a> {
    /// `None` for every command that the command streamer only passes on.
    #[inline]
    pub fn decode(bytes: &'a [u8], generation: Generation, engine: Engine) -> Option<Self> {
        let header = dword(bytes, 0);
        let command = Reader {
            bytes,
            generation,
            engine,
        };
        match header >> 29 {
            0 if header >> 23 != 0 => command.memory_interface(),
            _ if header >> 16 == PIPE_CONTROL => command.pipe_control().map(Self::PostSync),
            _ => None,
        }
    }

    /// The memory that it reads or writes.
    pub fn operands(self) -> impl Iterator<Item = Operand> {
        let (first, second) = match self {
            Self::LoadFromMemory { from: at, .. }
            | Self::StoreRegister { to: at, .. }
            | Self::StoreImmediate { to: at, .. }
            | Self::Atomic(at, _)
            | Self::EndUnless {
                test: MemoryTest { at, .. },
                ..
            }
            | Self::Wait(MemoryTest { at, .. })
            | Self::PostSync(PostSync { to: at, .. }) => (Some(at), None),
            Self::CopyMemory { to, from } => (Some(from), Some(to)),
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }
}

/// The instructions in the bytes of [`Operation::Math`].
pub(crate) fn alu_instructions(bytes: &[u8]) -> impl Iterator<Item = AluInstruction> {
    let words = bytes.as_chunks().0.iter();
    words.map(|word| AluInstruction::decode(u32::from_le_bytes(*word)))
}

/// Whether a command for the pipelines also writes memory through the command streamer.
#[inline]
pub(crate) fn has_post_sync(bytes: &[u8], generation: Generation, engine: Engine) -> bool {
    dword(bytes, 0) >> 16 == PIPE_CONTROL && Operation::decode(bytes, generation, engine).is_some()
}

/// Whether the command is for the 3D, compute or video pipelines, and so cannot move the command streamer.
#[inline]
pub(crate) fn is_for_pipelines(header: u32) -> bool {
    header >> 29 == 3
}

pub(crate) fn is_batch_end(header: u32) -> bool {
    header >> 23 == opcode::BATCH_BUFFER_END
}

/// Whether this is `MI_FLUSH_DW`, which the render and compute engines lack.
pub(crate) fn is_flush_dw(header: u32) -> bool {
    header >> 23 == opcode::FLUSH_DW
}
