//! The commands that the command streamer carries out by itself.
//!
//! Their layout hardly changes between generations, so they are read without the definitions, and a walk can follow a
//! batch whatever genxml is loaded.

use super::alu::{AluInstruction, Atomic};
use super::registers::Register;
use crate::capture::Space;
use crate::device::{Engine, Generation};
use crate::spec::dword;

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
/// The size of a performance counter report, in the smallest format that drivers use.
const PERF_REPORT_DWORDS: u32 = 64;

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

#[derive(Clone, Copy, Debug)]
struct Reader<'a> {
    bytes: &'a [u8],
    generation: Generation,
    engine: Engine,
}

impl<'a> Reader<'a> {
    fn dword(self, index: usize) -> u32 {
        dword(self.bytes, index)
    }

    fn qword(self, index: usize) -> u64 {
        u64::from(self.dword(index + 1)) << 32 | u64::from(self.dword(index))
    }

    fn flag(self, bit: u32) -> bool {
        self.dword(0) & 1 << bit != 0
    }

    /// A flag that older generations leave reserved, or use for something else.
    fn flag_from(self, generation: Generation, bit: u32) -> bool {
        self.generation >= generation && self.flag(bit)
    }

    /// Addresses take two dwords from Gen8.
    fn is_wide(self) -> bool {
        self.generation >= Generation::GEN8
    }

    fn operand(self, index: usize, is_ggtt: bool) -> Operand {
        let address = if self.is_wide() {
            self.qword(index)
        } else {
            self.dword(index).into()
        };
        Operand {
            space: if is_ggtt { Space::Ggtt } else { Space::Ppgtt },
            address: address & !3,
        }
    }

    /// The register in dword `index`, which counts from the engine's base if the header has `relative_bit`.
    fn register(self, index: usize, relative_bit: u32) -> Register {
        let is_relative = self.flag_from(Generation::GEN11, relative_bit);
        Register::in_command(self.dword(index), is_relative, self.engine, self.generation)
    }

    fn memory_interface(self) -> Option<Operation<'a>> {
        let is_ggtt = self.flag(22);
        let after = |dwords: usize| self.bytes.get(4 * dwords..).unwrap_or_default();
        let has = |generation: Generation| self.generation >= generation;
        Some(match self.dword(0) >> 23 {
            opcode::BATCH_BUFFER_START => Operation::Jump(self.jump()),
            opcode::BATCH_BUFFER_END => Operation::End {
                is_predicated: self.flag_from(Generation::GEN12_5, 15),
            },
            opcode::CONDITIONAL_BATCH_BUFFER_END if self.flag_from(Generation::GEN6, 21) => {
                self.conditional_end()
            }
            opcode::LOAD_REGISTER_IMM => Operation::LoadImmediate(self.loads()),
            opcode::LOAD_REGISTER_MEM => Operation::LoadFromMemory {
                to: self.register(1, 19),
                from: self.operand(2, is_ggtt),
            },
            opcode::LOAD_REGISTER_REG => Operation::CopyRegister {
                to: self.register(2, 19),
                from: self.register(1, 18),
            },
            opcode::STORE_REGISTER_MEM => Operation::StoreRegister {
                to: self.operand(2, is_ggtt),
                from: self.register(1, 19),
                is_predicated: self.flag_from(Generation::GEN7_5, 21),
            },
            // All the data counts, whatever Store Qword says.
            opcode::STORE_DATA_IMM => Operation::StoreImmediate {
                to: self.operand(if self.is_wide() { 1 } else { 2 }, is_ggtt),
                data: after(3),
            },
            opcode::COPY_MEM_MEM if has(Generation::GEN7_5) => Operation::CopyMemory {
                to: self.operand(1, self.flag(21)),
                from: self.operand(if self.is_wide() { 3 } else { 2 }, is_ggtt),
            },
            opcode::ATOMIC if self.is_wide() => {
                Operation::Atomic(self.operand(1, is_ggtt), Atomic::decode(self.bytes))
            }
            opcode::MATH if has(Generation::GEN7_5) => Operation::Math(after(1)),
            opcode::PREDICATE if has(Generation::GEN7) => Operation::Predicate(self.predicate()),
            opcode::SET_PREDICATE if has(Generation::GEN7_5) => {
                Operation::SetPredicate(self.skip_rule())
            }
            // With bit 16 it polls a register, and with bit 17 it takes its number from one.
            opcode::SEMAPHORE_WAIT if self.is_wide() && !self.flag(16) && !self.flag(17) => {
                Operation::Wait(self.memory_test(self.dword(0) >> 12 & 7, false))
            }
            opcode::FLUSH_DW if has(Generation::GEN6) => Operation::PostSync(self.flush()?),
            opcode::REPORT_PERF_COUNT if has(Generation::GEN7) => {
                let to = self.operand(1, self.dword(1) & 1 != 0);
                Operation::PostSync(PostSync {
                    to: Operand {
                        address: to.address & !0x3f,
                        ..to
                    },
                    dwords: PERF_REPORT_DWORDS,
                    value: Written::Counter(Counter::PerformanceReport),
                })
            }
            _ => return None,
        })
    }

    fn jump(self) -> JumpRequest {
        JumpRequest {
            to: Operand {
                space: if self.flag(8) {
                    Space::Ppgtt
                } else {
                    Space::Ggtt
                },
                address: self.qword(1) & !3,
            },
            is_second_level: self.flag_from(Generation::GEN7_5, 22),
            is_predicated: self.flag_from(Generation::GEN7_5, 15),
            is_indirect: self.flag_from(Generation::GEN12_5, 18),
        }
    }

    fn conditional_end(self) -> Operation<'a> {
        let comparison = match self.generation >= Generation::GEN12 {
            true => self.dword(0) >> 12 & 7,
            false => 0,
        };
        Operation::EndUnless {
            test: self.memory_test(comparison, self.flag_from(Generation::GEN9, 19)),
            ends_all_levels: !self.flag_from(Generation::GEN12, 18),
        }
    }

    fn memory_test(self, comparison: u32, is_masked: bool) -> MemoryTest {
        MemoryTest {
            at: self.operand(2, self.flag(22)),
            is_masked,
            comparison,
            number: self.dword(1),
        }
    }

    fn loads(self) -> Loads<'a> {
        let kept_bytes = [8, 9, 10, 11].map(|bit| if self.flag(bit) { 0xff } else { 0 });
        Loads {
            command: self,
            kept_bits: u32::from_le_bytes(kept_bytes),
        }
    }

    fn predicate(self) -> PredicateUpdate {
        let header = self.dword(0);
        PredicateUpdate {
            test: match header & 3 {
                0 => PredicateTest::Constant(true),
                1 => PredicateTest::Constant(false),
                2 => PredicateTest::SourcesEqual,
                _ => PredicateTest::DeltasEqual,
            },
            combine: [Combine::Set, Combine::And, Combine::Or, Combine::Xor]
                [header as usize >> 3 & 3],
            load: match header >> 6 & 3 {
                2 => PredicateLoad::Plain,
                3 => PredicateLoad::Inverted,
                _ => PredicateLoad::Keep,
            },
        }
    }

    fn skip_rule(self) -> SkipRule {
        let second = Register::second_predicate_result(self.generation);
        match self.dword(0) & 0xf {
            0 => SkipRule::Constant(false),
            3 if self.generation == Generation::GEN7_5 => SkipRule::Constant(true),
            1 => SkipRule::IfBit(second, false),
            2 => SkipRule::IfBit(second, true),
            3 => SkipRule::IfBit(super::registers::PREDICATE_RESULT, false),
            4 => SkipRule::IfBit(super::registers::PREDICATE_RESULT, true),
            15 => SkipRule::Constant(true),
            _ => SkipRule::BySlices,
        }
    }

    fn flush(self) -> Option<PostSync> {
        let operation = self.dword(0) >> 14 & 3;
        // Bit 21 sends the write to the status page, which nothing here reads back.
        if operation == 0 || self.flag(21) {
            return None;
        }
        let to = self.operand(1, self.dword(1) & 4 != 0);
        let data = if self.is_wide() { 3 } else { 2 };
        let is_immediate = operation == 1;
        let is_short = is_immediate && self.bytes.len() / 4 == data + 1;
        Some(PostSync {
            to: Operand {
                address: to.address & !7,
                ..to
            },
            dwords: if is_short { 1 } else { 2 },
            value: Written::of_operation(operation.into(), self.qword(data)),
        })
    }

    fn pipe_control(self) -> Option<PostSync> {
        const TO_STATUS_PAGE_OR_REGISTER: u32 = 1 << 21 | 1 << 23;
        let flags = self.dword(1);
        let operation = flags >> 14 & 3;
        if self.generation < Generation::GEN7
            || operation == 0
            || flags & TO_STATUS_PAGE_OR_REGISTER != 0
        {
            return None;
        }
        let data = if self.is_wide() { 4 } else { 3 };
        Some(PostSync {
            to: self.operand(2, flags & 1 << 24 != 0),
            dwords: 2,
            value: Written::of_operation(operation.into(), self.qword(data)),
        })
    }
}
