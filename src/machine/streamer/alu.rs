//! The command streamer's arithmetic, on values whose halves may each be unknown.

use super::step::{Running, Step};
use crate::hw::registers::general_register;
use crate::hw::streamer::{Operand, alu_instructions};
use crate::hw::{AluInstruction, AluOperand, AluOperation};
use crate::machine::effect::Effect;
use crate::machine::value::{Dword, Qword, Unknown, bits_of, value_of};

/// The ALU's own registers. Drivers load them anew in each command.
struct Alu {
    sources: [Qword; 2],
    accumulator: Qword,
    zero_flag: Dword,
    carry_flag: Dword,
    undefined: Dword,
}

impl Step<'_, '_> {
    pub(super) fn math(&mut self, instructions: &[u8], running: &Running) {
        let mut alu = Alu::new(Dword::unknown(Unknown::Undefined(running.site.address)));
        for instruction in alu_instructions(instructions) {
            let result = self.alu_step(instruction, &mut alu, running);
            self.effects
                .push(Effect::Alu(instruction, result.as_ref().map(value_of)));
        }
    }

    /// Returns the value that the instruction gave.
    fn alu_step(
        &mut self,
        instruction: AluInstruction,
        alu: &mut Alu,
        running: &Running,
    ) -> Option<Qword> {
        let (to, value) = match instruction {
            AluInstruction::Nothing(_) => return None,
            AluInstruction::Undefined(_) => {
                *alu = Alu::new(alu.undefined.clone());
                return None;
            }
            AluInstruction::Compute(operation) => return Some(alu.compute(operation)),
            AluInstruction::Move {
                to,
                from,
                is_inverted,
            } => {
                let flipped = if is_inverted { u32::MAX } else { 0 };
                (
                    to,
                    self.operand(from, alu).map(|half| Dword {
                        bits: half.bits ^ flipped,
                        ..half
                    }),
                )
            }
            AluInstruction::LoadIndirect { to, address } => {
                match value_of(&self.operand(address, alu)) {
                    Ok(address) => (
                        to,
                        [0, 4]
                            .map(|offset| self.load(Operand::in_ppgtt(address & !3).plus(offset))),
                    ),
                    Err(cause) => (to, both(&Dword::unknown(cause))),
                }
            }
            AluInstruction::StoreIndirect { address, from } => {
                let value = self.operand(from, alu);
                let to = match value_of(&self.operand(address, alu)) {
                    Ok(address) => Operand::in_ppgtt(address & !3),
                    Err(cause) => return Some(both(&Dword::unknown(cause))),
                };
                for (offset, half) in [0, 4].into_iter().zip(value.clone()) {
                    self.store(to.plus(offset), half, running);
                }
                return Some(value);
            }
        };
        match to {
            AluOperand::General(number) => {
                self.set_wide_register(general_register(number), value.clone(), running)
            }
            AluOperand::SourceA => alu.sources[0] = value.clone(),
            AluOperand::SourceB => alu.sources[1] = value.clone(),
            AluOperand::Accumulator => alu.accumulator = value.clone(),
            AluOperand::ZeroFlag | AluOperand::CarryFlag | AluOperand::Zero => {}
        }
        Some(value)
    }

    fn operand(&self, operand: AluOperand, alu: &Alu) -> Qword {
        match operand {
            AluOperand::General(number) => self.general_register(number),
            AluOperand::SourceA => alu.sources[0].clone(),
            AluOperand::SourceB => alu.sources[1].clone(),
            AluOperand::Accumulator => alu.accumulator.clone(),
            AluOperand::ZeroFlag => both(&alu.zero_flag),
            AluOperand::CarryFlag => both(&alu.carry_flag),
            AluOperand::Zero => both(&Dword::of(0)),
        }
    }
}

impl Alu {
    fn new(undefined: Dword) -> Self {
        Self {
            sources: [both(&undefined), both(&undefined)],
            accumulator: both(&undefined),
            zero_flag: undefined.clone(),
            carry_flag: undefined.clone(),
            undefined,
        }
    }

    fn compute(&mut self, operation: AluOperation) -> Qword {
        let [a, b] = &self.sources;
        let all = || a.iter().chain(b);
        let Some((result, carries)) = operation.apply(bits_of(a), bits_of(b)) else {
            let cause = Dword::derived(0, all().chain([&self.undefined]));
            (self.accumulator, self.zero_flag, self.carry_flag) =
                (both(&cause), cause.clone(), cause);
            return self.accumulator.clone();
        };
        let half = |index: usize| {
            let (bits, own) = ((result >> (32 * index)) as u32, [&a[index], &b[index]]);
            let deciding = |bits: u32| own.into_iter().find(|half| half.known() == Some(bits));
            match (operation, deciding(0), deciding(u32::MAX)) {
                // Drivers mask off the half of a register that they never loaded.
                (AluOperation::And, Some(half), _) | (AluOperation::Or, _, Some(half)) => {
                    half.clone()
                }
                (AluOperation::And | AluOperation::Or | AluOperation::Xor, ..) => {
                    Dword::derived(bits, own)
                }
                (AluOperation::Add | AluOperation::Subtract, ..) if index == 0 => {
                    Dword::derived(bits, own)
                }
                _ => Dword::derived(bits, all()),
            }
        };
        let flag = |is_set: bool| if is_set { u32::MAX } else { 0 };
        let accumulator = [half(0), half(1)];
        self.zero_flag = match accumulator
            .iter()
            .find(|half| half.known().is_some_and(|bits| bits != 0))
        {
            Some(half) => Dword::derived(0, [half]),
            None => Dword::derived(flag(result == 0), &accumulator),
        };
        self.carry_flag = Dword::derived(flag(carries), all());
        self.accumulator = accumulator.clone();
        accumulator
    }
}

fn both(half: &Dword) -> Qword {
    [half.clone(), half.clone()]
}
