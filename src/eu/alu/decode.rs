//! Turns a decoded instruction into the sources, formula and destinations of an [`Alu`].

use super::float::FloatOperation;
use super::integer::IntegerOperation;
use super::number::{FloatFormat, Rounding, Test};
use super::{Alu, FlagRule, Formula, Output};
use crate::eu::operand::{Operand, Place};
use crate::eu::outcome::Cause;
use crate::eu::registers::{self, ACCUMULATORS, CHANNEL_ENABLE, GENERAL, INSTRUCTION_POINTER};
use crate::isa::Isa;
use crate::isa::instruction::{
    ArchitectureRegister, Condition, DataType, Function, Instruction, Location, MathFunction,
    Region, Register, Value,
};
use crate::isa::opcode::Operation;

impl Alu {
    pub(in crate::eu) fn decode(isa: Isa, instruction: &Instruction) -> Result<Self, Cause> {
        let decoder = Decoder {
            isa,
            instruction,
            operation: instruction.opcode.operation,
            lanes: instruction.channels.into(),
        };
        if decoder.operation == Operation::ScatteredMove {
            return Err(Cause::Unsupported(instruction.opcode.mnemonic));
        }
        let mut destination = instruction
            .destination
            .as_ref()
            .ok_or(Cause::Invalid)
            .and_then(|destination| Operand::decode(isa, destination, decoder.lanes, true))?;
        let mut sources = decoder.sources(&destination)?;
        let has_hf8 = sources
            .iter()
            .chain([&destination])
            .any(|operand| operand.data_type == DataType::HF8);
        let is_float = sources
            .iter()
            .any(|source| FloatFormat::of(source.data_type).is_some());
        let is_copy = decoder.is_copy(&sources, &destination);
        let formula = match is_float && !is_copy {
            _ if has_hf8 => Some(Formula::Unknown("the HF8 type")),
            true => decoder.float_operation().map(Formula::Float),
            false => decoder.integer_operation().map(Formula::Integer),
        }
        .unwrap_or(Formula::Unknown(instruction.opcode.mnemonic));
        if is_float && is_copy {
            sources
                .iter_mut()
                .chain([&mut destination])
                .for_each(Operand::take_as_bits);
        }
        let selects = decoder.operation == Operation::Select && instruction.condition.is_none();
        if selects {
            sources.push(Operand::new(Place::Constant(0), DataType::UD));
        }
        let reads = |start: usize| {
            sources
                .iter()
                .any(|source| source.starts_in(start..start + 4))
        };
        let mut alu = Self {
            reads_position: reads(CHANNEL_ENABLE) || reads(INSTRUCTION_POINTER),
            accumulated: decoder.accumulated(formula, &destination)?.map(Box::new),
            result: Output {
                formula,
                destination,
            },
            sources,
            saturate: instruction.saturate,
            flag: decoder.flag_rule()?,
            selects,
            writable: match decoder.register(None).map(|register| register.region) {
                Ok(Region::WriteMask(mask)) => u32::from(mask & 0xf) * 0x1111_1111,
                _ => u32::MAX,
            },
            only_wraps: false,
            quick: None,
        };
        alu.only_wraps = alu.needs_only_wrapping();
        alu.quick = alu.quick_kind();
        Ok(alu)
    }
}

struct Decoder<'a> {
    isa: Isa,
    instruction: &'a Instruction,
    operation: Operation,
    lanes: usize,
}

impl Decoder<'_> {
    fn math(&self) -> Option<MathFunction> {
        match self.instruction.function? {
            Function::Math(function) => Some(function),
            _ => None,
        }
    }

    fn test(&self) -> Option<Test> {
        Test::of(self.instruction.condition?)
    }

    /// A source, or with `None` the destination.
    fn register(&self, source: Option<usize>) -> Result<Register, Cause> {
        let operand = source.map_or(self.instruction.destination, |index| {
            self.instruction.sources[index]
        });
        match operand.map(|operand| operand.value) {
            Some(Value::Register(register)) => Ok(register),
            _ => Err(Cause::Invalid),
        }
    }

    fn source(&self, index: usize) -> Result<Operand, Cause> {
        let source = self.instruction.sources[index]
            .as_ref()
            .ok_or(Cause::Invalid)?;
        Operand::decode(self.isa, source, self.lanes, false)
    }

    /// Floats of a source that the instruction picks itself, whatever the region says.
    fn picked(&self, index: usize, element: impl Fn(usize) -> usize) -> Result<Operand, Cause> {
        Operand::register(
            self.isa,
            &self.register(Some(index))?,
            DataType::F,
            self.lanes,
            false,
            element,
        )
    }

    fn sources(&self, destination: &Operand) -> Result<Vec<Operand>, Cause> {
        let coefficient = |element: usize| self.picked(0, move |_| element);
        // A plane's second source has eight values of u, eight of v, and so on in turn.
        let coordinate =
            |axis: usize| self.picked(1, move |lane| lane / 8 * 16 + axis * 8 + lane % 8);
        let sources = match (self.operation, self.math()) {
            (Operation::Line, _) => vec![coefficient(0), self.source(1), coefficient(3)],
            (Operation::Plane, _) => {
                vec![
                    coefficient(0),
                    coordinate(0),
                    coefficient(1),
                    coordinate(1),
                    coefficient(3),
                ]
            }
            (Operation::MoveIndexed, _) if self.has_plain_indices() => vec![self.indexed_source()],
            (Operation::Dot2, _) => self.components(0..4),
            (Operation::Dot3, _) => self.components(0..6),
            (Operation::Dot4, _) => self.components(0..8),
            (Operation::DotHomogeneous, _) => self.components((0..6).chain([7])),
            (Operation::MultiplyAccumulate, _) => vec![
                self.accumulator(destination),
                self.source(0),
                self.source(1),
            ],
            (_, Some(function)) if !function.has_two_sources() => {
                vec![self.source(0)]
            }
            _ => {
                let count = self.instruction.sources.iter().flatten().count();
                (0..count.max(1)).map(|index| self.source(index)).collect()
            }
        };
        sources.into_iter().collect()
    }

    /// Whether it is a `movi` whose lanes take their addresses from `a0` in order.
    fn has_plain_indices(&self) -> bool {
        let indices = self.instruction.sources[1];
        self.operation == Operation::MoveIndexed
            && indices.is_none_or(|operand| {
                operand.architecture_kind() == Some(ArchitectureRegister::Null)
            })
    }

    /// The source of a `movi`, which has an address for each lane whatever its region says.
    fn indexed_source(&self) -> Result<Operand, Cause> {
        let register = Register {
            region: Region::AddressedRows {
                width: 1,
                horizontal: 0,
            },
            ..self.register(Some(0))?
        };
        let data_type = self.source(0)?.data_type;
        Operand::register(self.isa, &register, data_type, self.lanes, false, |_| 0)
    }

    /// The operands of a dot product. Number 2n is component n of the first source, and 2n + 1 that of the second.
    fn components(&self, numbers: impl Iterator<Item = usize>) -> Vec<Result<Operand, Cause>> {
        let component = |number: usize| {
            let region = self.register(Some(number % 2))?.region;
            self.picked(number % 2, |lane| region.element(lane / 4 * 4 + number / 2))
        };
        numbers.map(component).collect()
    }

    /// The accumulator that is used without being named. Its elements line up with the destination's.
    fn accumulator(&self, destination: &Operand) -> Result<Operand, Cause> {
        let register = self.register(None)?;
        let start = match register.location {
            Location::Direct { offset, .. } => ACCUMULATORS + usize::from(offset),
            _ => ACCUMULATORS,
        };
        let offset = |lane| start + register.region.element(lane) * destination.size;
        let place = Place::direct(self.lanes, GENERAL - destination.size, offset)?;
        Ok(Operand::new(place, destination.data_type))
    }

    /// Whether it moves bits as they are, even those of a NaN or a denormal.
    fn is_copy(&self, sources: &[Operand], destination: &Operand) -> bool {
        (matches!(self.operation, Operation::Move | Operation::Select) || self.has_plain_indices())
            && self.instruction.condition.is_none()
            && !self.instruction.saturate
            && sources
                .iter()
                .all(|source| source.data_type == destination.data_type && !source.has_modifier())
    }

    /// From Xe-HPC on no bit asks for it, and the instructions that have a use for the accumulator always write it.
    fn writes_accumulator(&self) -> bool {
        let has_second_result = matches!(
            self.operation,
            Operation::AddWithCarry
                | Operation::SubtractWithBorrow
                | Operation::MultiplyAccumulateHigh
        );
        self.instruction.options.writes_accumulator
            || has_second_result && self.isa.is_xe_hpc_or_later()
    }

    fn accumulated(
        &self,
        formula: Formula,
        destination: &Operand,
    ) -> Result<Option<Output>, Cause> {
        if self.math() == Some(MathFunction::QuotientAndRemainder) {
            return self.remainder(destination).map(Some);
        }
        let formula = match self.operation {
            Operation::AddWithCarry => Formula::Integer(IntegerOperation::Carry),
            Operation::SubtractWithBorrow => Formula::Integer(IntegerOperation::Borrow),
            _ if !self.writes_accumulator() => return Ok(None),
            Operation::MultiplyAccumulateHigh => Formula::Integer(IntegerOperation::Multiply),
            _ => formula,
        };
        let destination = self.accumulator(destination)?;
        Ok(Some(Output {
            formula,
            destination,
        }))
    }

    /// The remainders go to the registers that follow the quotients.
    fn remainder(&self, quotient: &Operand) -> Result<Output, Cause> {
        let Place::Linear { start, step } = quotient.place else {
            return Err(Cause::Invalid);
        };
        let distance =
            (self.lanes * quotient.size.max(step)).next_multiple_of(self.isa.register_bytes());
        let last = registers::file_bytes(self.isa) - quotient.size;
        let place = Place::direct(self.lanes, last, |lane| start + distance + lane * step)?;
        Ok(Output {
            formula: Formula::Integer(IntegerOperation::Remainder),
            destination: Operand::new(place, quotient.data_type),
        })
    }

    fn flag_rule(&self) -> Result<Option<FlagRule>, Cause> {
        // The flag says that the result is final, so the kernel skips the steps that would refine it.
        if self.math().is_some_and(MathFunction::is_macro) {
            return Ok(Some(FlagRule::Always));
        }
        Ok(match (self.operation, self.instruction.condition) {
            (_, None) | (Operation::Select | Operation::ConditionalSelect, _) => None,
            (Operation::Compare | Operation::CompareNan, _) => Some(FlagRule::AnyBit),
            (_, Some(Condition::Overflow)) => Some(FlagRule::Overflow),
            _ => Some(FlagRule::Result(self.test().ok_or(Cause::Invalid)?)),
        })
    }

    fn integer_operation(&self) -> Option<IntegerOperation> {
        use IntegerOperation::*;
        Some(match self.operation {
            Operation::Move => Move,
            Operation::MoveIndexed if self.has_plain_indices() => Move,
            Operation::Select if self.instruction.condition.is_none() => Select,
            Operation::Select => Extreme(self.test()?),
            Operation::ConditionalSelect => SelectByThird(self.test()?),
            Operation::Compare | Operation::CompareNan => Compare(self.test()?),
            Operation::Not => Not,
            Operation::And => And,
            Operation::Or => Or,
            Operation::Xor => Xor,
            Operation::ShiftLeft => ShiftLeft,
            Operation::ShiftRight => ShiftRight,
            Operation::ArithmeticShiftRight => ShiftRightSigned,
            Operation::RotateLeft => RotateLeft,
            Operation::RotateRight => RotateRight,
            Operation::Add | Operation::AddWithCarry => Add,
            Operation::Add3 => AddThree,
            Operation::SubtractWithBorrow => Subtract,
            Operation::Average => Average,
            // These finish a product whose first part a `mul` left in the accumulator, so their own sources give it
            // whole. Without its write to the accumulator, `mach` gives the low half.
            Operation::MultiplyAccumulateHigh if self.writes_accumulator() => MultiplyHigh,
            Operation::Multiply
            | Operation::MultiplyAccumulateLow
            | Operation::MultiplyAccumulateHigh => Multiply,
            Operation::MultiplyAdd | Operation::MultiplyAccumulate => MultiplyAdd,
            Operation::Dot4Accumulate => DotOfBytes,
            Operation::ReverseBits => ReverseBits,
            Operation::ExtractBits => ExtractBits,
            Operation::BitMask => MaskOfBits,
            Operation::InsertBits => InsertBits,
            Operation::CountBits => CountBits,
            Operation::LeadingZeros => LeadingZeros,
            Operation::FirstBitHigh => FirstHighBit,
            Operation::FirstBitLow => FirstLowBit,
            _ => match self.instruction.function? {
                Function::Boolean(table) => Boolean(table),
                Function::Math(MathFunction::Quotient | MathFunction::QuotientAndRemainder) => {
                    Quotient
                }
                Function::Math(MathFunction::Remainder) => Remainder,
                _ => return None,
            },
        })
    }

    fn float_operation(&self) -> Option<FloatOperation> {
        use FloatOperation::*;
        Some(match self.operation {
            Operation::Move => Move,
            Operation::MoveIndexed if self.has_plain_indices() => Move,
            Operation::Select if self.instruction.condition.is_none() => Select,
            Operation::Select => Extreme(self.test()?),
            Operation::ConditionalSelect => SelectByThird(self.test()?),
            Operation::Compare => Compare(self.test()?),
            Operation::CompareNan => CompareNumbers(self.test()?),
            Operation::Add => Add,
            Operation::Multiply => Multiply,
            Operation::MultiplyAdd | Operation::MultiplyAccumulate => MultiplyAdd,
            Operation::Interpolate => Blend,
            Operation::Line
            | Operation::Plane
            | Operation::Dot2
            | Operation::Dot3
            | Operation::Dot4
            | Operation::DotHomogeneous => SumOfProducts,
            Operation::Fraction => Fraction,
            Operation::RoundToEven => Round(Rounding::NearestEven),
            Operation::RoundUp => Round(Rounding::Up),
            Operation::RoundDown => Round(Rounding::Down),
            Operation::RoundToZero => Round(Rounding::TowardZero),
            _ => match self.math()? {
                MathFunction::Inverse => Inverse,
                MathFunction::Log => Log,
                MathFunction::Exp => Exp,
                MathFunction::Sqrt | MathFunction::InverseSqrtMacro => Sqrt,
                MathFunction::InverseSqrt => InverseSqrt,
                MathFunction::Sin => Sin,
                MathFunction::Cos => Cos,
                MathFunction::Divide | MathFunction::InverseMacro => Divide,
                MathFunction::Pow => Pow,
                MathFunction::Quotient
                | MathFunction::Remainder
                | MathFunction::QuotientAndRemainder => return None,
            },
        })
    }
}
