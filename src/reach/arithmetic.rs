//! The integer instructions that compilers make handles and addresses with. The result of any other is unknown.

use std::ops::Range;

use super::expression::{Graph, Id, Node, Operator};
use super::flow::Tracer;
use super::registers::{self, ACCUMULATORS, ADDRESS, GENERAL};
use crate::isa::instruction::{
    Condition, DataType, Instruction, Location, Operand, Region, Register, Value,
};
use crate::isa::opcode::Operation;

/// The low and the high dword of a value.
pub(super) type Pair = [Id; 2];

const UNKNOWN: Pair = [Id::UNKNOWN; 2];

/// With up to this many channels, an instruction works on several scalars at once. Wider ones have a lane for each
/// invocation, and what differs between those is not followed.
const MOST_SCALARS: usize = 4;

fn is_signed(data_type: DataType) -> bool {
    use DataType::{B, D, Q, W};
    matches!(data_type, B | W | D | Q)
}

pub(super) fn is_integer(data_type: DataType) -> bool {
    use DataType::{UB, UD, UQ, UW};
    is_signed(data_type) || matches!(data_type, UB | UW | UD | UQ)
}

/// Whether the result has the bits of a source, so that its type does not matter.
fn only_copies(instruction: &Instruction, data_type: DataType) -> bool {
    let is_unchanged = |source: &Operand| {
        source.data_type == data_type
            && !matches!(source.value, Value::Register(register) if register.negate)
    };
    instruction.opcode.operation == Operation::Move
        && instruction.sources.iter().flatten().all(is_unchanged)
}

impl Tracer {
    pub(super) fn destination_span(&self, instruction: &Instruction) -> Range<usize> {
        let Some((register, data_type)) = destination(instruction) else {
            return 0..0;
        };
        if matches!(register.location, Location::Indirect { .. }) {
            return GENERAL..self.registers.bytes();
        }
        let last = register
            .region
            .element(usize::from(instruction.channels).saturating_sub(1));
        let bytes = match instruction.opcode.operation {
            Operation::Systolic | Operation::SystolicWide => 8 * self.isa.register_bytes(),
            _ => (last + 1) * usize::from(data_type.size()),
        };
        registers::locate(self.isa, register.location).map_or(0..0, |start| start..start + bytes)
    }

    pub(super) fn compute(&mut self, instruction: &Instruction) {
        let carry = self.carry(instruction);
        let condition = self.condition(instruction);
        let span = self.destination_span(instruction);
        match destination(instruction) {
            Some((register, data_type)) if is_followed(instruction, register, data_type) => {
                self.compute_lanes(instruction, span, register.region, data_type);
            }
            _ => self.registers.fill(span, Id::UNKNOWN),
        }
        if let Some(carry) = carry {
            self.registers.fill(ACCUMULATORS, carry);
        }
        self.set_flags(instruction, condition);
    }

    /// What an instruction leaves in the accumulators besides its result, if anything.
    fn carry(&mut self, instruction: &Instruction) -> Option<Id> {
        match instruction.opcode.operation {
            Operation::AddWithCarry => {
                let [[a, _], [b, _], _] = self.common_sources(instruction, false);
                let carry = self.graph.carry(a, b);
                Some(self.graph.with_constant(Operator::And, carry, 1))
            }
            Operation::SubtractWithBorrow => Some(Id::INDEX),
            _ => (instruction.options.writes_accumulator).then_some(Id::UNKNOWN),
        }
    }

    fn compute_lanes(
        &mut self,
        instruction: &Instruction,
        span: Range<usize>,
        region: Region,
        data_type: DataType,
    ) {
        if span.is_empty() {
            return;
        }
        let (lanes, size) = (usize::from(instruction.channels), data_type.size());
        let is_wide = size == 8;
        let mut results = [UNKNOWN; 32];
        if lanes <= MOST_SCALARS || only_copies(instruction, data_type) {
            for (lane, result) in results.iter_mut().enumerate().take(lanes) {
                let sources = self.sources(instruction, lane, is_wide);
                *result = self.graph.result(instruction, sources, is_wide);
            }
        } else {
            let sources = self.common_sources(instruction, is_wide);
            results.fill(self.graph.result(instruction, sources, is_wide));
        }
        let may_keep =
            instruction.predicate.is_some() && instruction.opcode.operation != Operation::Select;
        for (lane, [low, high]) in results.into_iter().enumerate().take(lanes) {
            let place = span.start + region.element(lane) * usize::from(size);
            self.write(place, size.min(4), low, may_keep);
            if is_wide {
                self.write(place + 4, 4, high, may_keep);
            }
        }
    }

    fn write(&mut self, place: usize, size: u8, value: Id, may_keep: bool) {
        let old = self.registers.get(place);
        let mut new = match size {
            4 => value,
            _ => self.graph.insert(old, value, place % 4, size),
        };
        if may_keep {
            new = self.graph.either(old, new);
        }
        self.registers.set(place, new);
    }

    /// Each source, if it is the same in the first lane and the last.
    pub(super) fn common_sources(&mut self, instruction: &Instruction, is_wide: bool) -> [Pair; 3] {
        let last_lane = usize::from(instruction.channels).saturating_sub(1);
        let first = self.sources(instruction, 0, is_wide);
        let last = self.sources(instruction, last_lane, is_wide);
        let common = |a, b, otherwise| if a == b { a } else { otherwise };
        std::array::from_fn(|index| {
            let ([a, b], [c, d]) = (first[index], last[index]);
            [common(a, c, Id::UNKNOWN), common(b, d, Id::UNKNOWN)]
        })
    }

    /// The high dwords of narrower sources are filled in only if `is_wide`.
    fn sources(&mut self, instruction: &Instruction, lane: usize, is_wide: bool) -> [Pair; 3] {
        instruction.sources.map(|source| match source {
            Some(source) => self.source(source, lane, is_wide),
            None => UNKNOWN,
        })
    }

    fn source(&mut self, operand: Operand, lane: usize, is_wide: bool) -> Pair {
        let data_type = operand.data_type;
        let register = match operand.value {
            Value::Register(register) if !register.absolute => register,
            Value::Immediate(bits) if !matches!(data_type, DataType::UV | DataType::V) => {
                let dwords = [bits as u32, (bits >> 32) as u32];
                let dwords = dwords.map(|dword| self.graph.constant(dword));
                return self.graph.widen(dwords, 0, data_type, is_wide);
            }
            _ => return UNKNOWN,
        };
        let (dwords, byte) = self.read(register, usize::from(data_type.size()), lane);
        let value = self.graph.widen(dwords, byte, data_type, is_wide);
        match (register.negate, register.invert) {
            (true, _) => self.graph.negate(value, is_wide),
            (_, true) => value.map(|half| self.graph.not(half)),
            _ => value,
        }
    }

    /// The two dwords at a lane's element, and the byte of the first at which it starts.
    fn read(&mut self, register: Register, size: usize, lane: usize) -> (Pair, usize) {
        let pair_at = |place| [place, place + 4].map(|place| self.registers.get(place));
        let Location::Indirect { address, offset } = register.location else {
            let start = registers::locate(self.isa, register.location);
            let place = start.map(|start| start + register.region.element(lane) * size);
            return place.map_or((UNKNOWN, 0), |place| (pair_at(place), place % 4));
        };
        // Compilers broadcast one lane's value in this way, so the first two lanes stand for all.
        let pointer = self.registers.get(ADDRESS + 2 * usize::from(address));
        let start = self.graph.constant_part(pointer) as usize & 0xffff;
        match start.checked_add_signed(offset.into()) {
            Some(start) if size >= 4 && register.region == Region::SCALAR => {
                let (first, second) = (pair_at(GENERAL + start), pair_at(GENERAL + start + size));
                let either = |half: usize| self.graph.either(first[half], second[half]);
                ([0, 1].map(either), 0)
            }
            _ => (UNKNOWN, 0),
        }
    }
}

fn destination(instruction: &Instruction) -> Option<(Register, DataType)> {
    let operand = instruction.destination?;
    match operand.value {
        Value::Register(register) => Some((register, operand.data_type)),
        Value::Immediate(_) => None,
    }
}

fn is_followed(instruction: &Instruction, register: Register, data_type: DataType) -> bool {
    let has_integers = instruction
        .operands()
        .all(|operand| is_integer(operand.data_type));
    let stride = register.region.element(1) * usize::from(data_type.size());
    (has_integers || only_copies(instruction, data_type))
        && !instruction.saturate
        && !instruction.options.align16
        && (stride >= 4 || instruction.channels == 1)
        && matches!(register.location, Location::Direct { .. })
        && !matches!(
            instruction.opcode.operation,
            Operation::Systolic | Operation::SystolicWide
        )
}

impl Graph {
    fn result(&mut self, instruction: &Instruction, sources: [Pair; 3], is_wide: bool) -> Pair {
        use Operation as Op;
        let [a, b, c] = sources;
        let is_unsigned = instruction.sources[0].is_some_and(|a| a.data_type == DataType::UD);
        let low = |graph: &mut Self, operator| [graph.binary(operator, a[0], b[0]), Id::INDEX];
        let both =
            |graph: &mut Self, operator| [0, 1].map(|at| graph.binary(operator, a[at], b[at]));
        match (instruction.opcode.operation, instruction.condition) {
            (Op::Move, _) => a,
            (Op::Add | Op::AddWithCarry, _) => self.add(a, b, is_wide),
            (Op::Add3, _) => {
                let sum = self.add(a, b, is_wide);
                self.add(sum, c, is_wide)
            }
            (Op::Multiply | Op::MultiplyAccumulateLow, _) => low(self, Operator::Multiply),
            (Op::MultiplyAccumulateHigh, _) if is_unsigned => low(self, Operator::MultiplyHigh),
            (Op::MultiplyAdd, _) => {
                let product = self.binary(Operator::Multiply, b[0], c[0]);
                self.add(a, [product, Id::INDEX], is_wide)
            }
            (Op::And, _) => both(self, Operator::And),
            (Op::Or, _) => both(self, Operator::Or),
            (Op::Xor, _) => both(self, Operator::Xor),
            (Op::ShiftLeft, _) if is_wide => self.shift_wide(a, b[0]),
            (Op::ShiftLeft, _) => low(self, Operator::ShiftLeft),
            (Op::ShiftRight | Op::ArithmeticShiftRight, _) if has_wide_source(instruction) => {
                UNKNOWN
            }
            (Op::ShiftRight, _) => low(self, Operator::ShiftRight),
            (Op::ArithmeticShiftRight, _) => low(self, Operator::ShiftRightSigned),
            (Op::Compare, _) => [self.comparison(instruction, a[0], b[0]), Id::INDEX],
            (Op::Select, Some(Condition::Less)) if is_unsigned => low(self, Operator::Minimum),
            (Op::Select | Op::ConditionalSelect, _) => [0, 1].map(|at| self.either(a[at], b[at])),
            (Op::MultiplyAccumulateHigh | Op::ExtractBits, _) => [Id::INDEX; 2],
            _ => UNKNOWN,
        }
    }

    /// All ones if the sum of `a` and `b` overflows.
    fn carry(&mut self, a: Id, b: Id) -> Id {
        let sum = self.binary(Operator::Add, a, b);
        self.binary(Operator::Less, sum, a)
    }

    fn add(&mut self, a: Pair, b: Pair, is_wide: bool) -> Pair {
        let low = self.binary(Operator::Add, a[0], b[0]);
        if !is_wide {
            return [low, Id::UNKNOWN];
        }
        let (high, carry) = (
            self.binary(Operator::Add, a[1], b[1]),
            self.carry(a[0], b[0]),
        );
        [low, self.binary(Operator::Subtract, high, carry)]
    }

    fn negate(&mut self, value: Pair, is_wide: bool) -> Pair {
        let [low, high] = value.map(|half| self.binary(Operator::Subtract, Id::ZERO, half));
        if !is_wide {
            return [low, Id::UNKNOWN];
        }
        let borrow = self.binary(Operator::Less, Id::ZERO, value[0]);
        [low, self.binary(Operator::Add, high, borrow)]
    }

    fn shift_wide(&mut self, [low, high]: Pair, count: Id) -> Pair {
        match self.node(count) {
            Node::Constant(count @ 1..32) => {
                let crossing = self.with_constant(Operator::ShiftRight, low, 32 - count);
                let [low, high] =
                    [low, high].map(|half| self.with_constant(Operator::ShiftLeft, half, count));
                [low, self.binary(Operator::Or, high, crossing)]
            }
            Node::Constant(32) => [Id::ZERO, low],
            _ => [Id::INDEX; 2],
        }
    }

    /// The element that starts at `byte` of `dwords`, extended by its sign or by zeros.
    fn widen(&mut self, dwords: Pair, byte: usize, data_type: DataType, is_wide: bool) -> Pair {
        let shift_down = match is_signed(data_type) {
            true => Operator::ShiftRightSigned,
            false => Operator::ShiftRight,
        };
        let low = match u32::from(data_type.size()) {
            8 => return dwords,
            4 => dwords[0],
            size => {
                let above = 4_u32.saturating_sub(byte as u32 + size);
                let top = self.with_constant(Operator::ShiftLeft, dwords[0], 8 * above);
                self.with_constant(shift_down, top, 32 - 8 * size)
            }
        };
        match (is_wide, is_signed(data_type)) {
            (true, true) => [low, self.with_constant(shift_down, low, 31)],
            (true, false) => [low, Id::ZERO],
            (false, _) => [low, Id::UNKNOWN],
        }
    }

    /// `dword` with `size` bytes from `byte` on replaced by the low bytes of `value`.
    fn insert(&mut self, dword: Id, value: Id, byte: usize, size: u8) -> Id {
        let (mask, shift) = ((1 << (8 * size)) - 1, 8 * byte as u32);
        let kept = self.with_constant(Operator::And, dword, !(mask << shift));
        let value = self.with_constant(Operator::And, value, mask);
        let value = self.with_constant(Operator::ShiftLeft, value, shift);
        self.binary(Operator::Or, kept, value)
    }
}

fn has_wide_source(instruction: &Instruction) -> bool {
    instruction.sources[0].is_some_and(|source| source.data_type.size() == 8)
}
