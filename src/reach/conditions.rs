//! Flags that the push constants decide, so that a branch which no thread takes reaches nothing.

use super::arithmetic::is_integer;
use super::expression::{Graph, Id, Operator};
use super::flow::Tracer;
use super::registers::FLAGS;
use crate::isa::instruction::{
    ArchitectureRegister, Condition, DataType, Instruction, Operand, PredicateMode,
};
use crate::isa::opcode::Operation;

const LANES_PER_SUBREGISTER: usize = 16;

/// The places of the flag subregisters that hold an instruction's lanes.
fn flag_places(instruction: &Instruction) -> impl Iterator<Item = usize> + use<> {
    let flag = instruction.flag;
    let first_lane = usize::from(instruction.first_channel);
    let end_lane = first_lane + usize::from(instruction.channels);
    let start = 2 * usize::from(flag.register) + usize::from(flag.subregister);
    (first_lane / LANES_PER_SUBREGISTER..end_lane.div_ceil(LANES_PER_SUBREGISTER))
        .map(move |index| FLAGS.start + 4 * (start + index))
}

fn has_dwords(instruction: &Instruction) -> bool {
    let mut sources = instruction.sources.iter().flatten();
    sources.all(|source| is_integer(source.data_type) && source.data_type.size() <= 4)
}

impl Graph {
    /// All ones if the condition of a `cmp` holds.
    pub(super) fn comparison(&mut self, instruction: &Instruction, a: Id, b: Id) -> Id {
        let is_unsigned = instruction.sources[0].is_some_and(|a| a.data_type == DataType::UD);
        match instruction.condition {
            _ if !has_dwords(instruction) => Id::INDEX,
            Some(Condition::Less) if is_unsigned => self.binary(Operator::Less, a, b),
            Some(Condition::NotZero) => self.differs(a, b),
            Some(Condition::Zero) => {
                let differs = self.differs(a, b);
                self.not(differs)
            }
            _ => Id::INDEX,
        }
    }
}

impl Tracer {
    /// All ones if an instruction's predicate holds in every lane. `None` unless the first registers decide it.
    pub(super) fn predicate(&mut self, instruction: &Instruction) -> Option<Id> {
        let predicate = instruction.predicate?;
        let mut flags = flag_places(instruction).map(|place| self.registers.get(place));
        let flag = flags.next()?;
        let is_told = predicate.mode == PredicateMode::PerChannel
            && self.graph.is_settled(flag)
            && flags.all(|other| other == flag);
        is_told.then(|| match predicate.inverted {
            true => self.graph.not(flag),
            false => flag,
        })
    }

    /// What an instruction writes to its flag, if anything.
    pub(super) fn condition(&mut self, instruction: &Instruction) -> Option<Id> {
        let condition = instruction.condition?;
        let [[a, _], [b, _], _] = self.common_sources(instruction, false);
        Some(match (instruction.opcode.operation, condition) {
            _ if instruction.predicate.is_some() || !has_dwords(instruction) => Id::UNKNOWN,
            (Operation::Compare, _) => self.graph.comparison(instruction, a, b),
            (Operation::Move, Condition::NotZero) => self.graph.differs(a, Id::ZERO),
            _ => Id::UNKNOWN,
        })
    }

    pub(super) fn set_flags(&mut self, instruction: &Instruction, condition: Option<Id>) {
        let destination = instruction.destination.and_then(Operand::architecture_kind);
        if destination == Some(ArchitectureRegister::Flag) {
            return self.registers.fill(FLAGS, Id::UNKNOWN);
        }
        let Some(condition) = condition else { return };
        let starts_within = usize::from(instruction.first_channel) % LANES_PER_SUBREGISTER != 0;
        for place in flag_places(instruction) {
            let is_mixed = starts_within && self.registers.get(place) != condition;
            self.registers
                .set(place, if is_mixed { Id::UNKNOWN } else { condition });
        }
    }
}
