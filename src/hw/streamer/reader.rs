//! Where each operand lies in the command streamer's own commands.

use super::{
    Combine, Counter, JumpRequest, Loads, MemoryTest, Operand, Operation, PostSync, PredicateLoad,
    PredicateTest, PredicateUpdate, SkipRule, Written, opcode,
};
use crate::capture::Space;
use crate::device::{Engine, Generation};
use crate::hw::alu::Atomic;
use crate::hw::registers::{PREDICATE_RESULT, Register};
use crate::spec::dword;

/// The size of a performance counter report, in the smallest format that drivers use.
const PERF_REPORT_DWORDS: u32 = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Reader<'a> {
    pub bytes: &'a [u8],
    pub generation: Generation,
    pub engine: Engine,
}

impl<'a> Reader<'a> {
    pub fn dword(self, index: usize) -> u32 {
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
    pub fn register(self, index: usize, relative_bit: u32) -> Register {
        let is_relative = self.flag_from(Generation::GEN11, relative_bit);
        Register::in_command(self.dword(index), is_relative, self.engine, self.generation)
    }

    pub fn memory_interface(self) -> Option<Operation<'a>> {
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
            3 => SkipRule::IfBit(PREDICATE_RESULT, false),
            4 => SkipRule::IfBit(PREDICATE_RESULT, true),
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

    pub fn pipe_control(self) -> Option<PostSync> {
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
