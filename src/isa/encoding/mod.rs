//! Where each generation keeps each field of a native, 128-bit instruction.

mod gen12;
mod gen6;
mod gen8;
mod xe2;

pub(super) use gen6::{GEN6, GEN7, GEN7_5};
pub(super) use gen8::{GEN8, GEN9, GEN11};
pub(super) use gen12::{GEN12, GEN12_5};
pub(super) use xe2::{XE_HPC, XE2, XE3};

use super::bits::{ABSENT, Choice, Field, Fields, bit, bits, choice};
use super::compaction::Compaction;
use super::instruction::{
    Condition, DataType, MathFunction, PredicateMode, Region, RegisterFile, SyncFunction,
    ThreadControl,
};
use super::message::SharedFunctions;
use super::opcode::OpcodeTable;
use super::scoreboard::Pattern;

/// These two lie in the same place in every generation, compacted or not.
pub(super) const OPCODE: Field = bits(6, 0);
pub(super) const COMPACTED: Field = bit(29);

#[derive(Clone, Copy, Debug)]
pub(super) struct Encoding {
    pub opcodes: OpcodeTable,
    pub control: Control,
    pub align1: Operands,
    pub align16: Option<Operands>,
    pub ternary_align1: Option<Operands>,
    pub ternary_align16: Option<Operands>,
    pub systolic: Option<Systolic>,
    pub split_send: Option<SplitSend>,
    pub send: SendControl,
    pub jumps: Jumps,
    /// Whether a logic instruction's negate bit means a bitwise not.
    pub logic_inverts: bool,
    /// Whether doubles run out of order, in the math unit.
    pub doubles_in_math_unit: bool,
    /// Whether the scalar register has taken the stack pointer's number.
    pub has_scalar_register: bool,
    /// Types that a table shared with other generations names, and that this one lacks.
    pub missing_types: &'static [DataType],
    pub compaction: &'static Compaction,
    pub shared_functions: &'static SharedFunctions,
}

/// The fields that say how an instruction executes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Control {
    pub align16: Field,
    pub no_mask: Field,
    pub no_dependency_clear: Field,
    pub no_dependency_check: Field,
    pub scoreboard: Field,
    pub scoreboard_patterns: &'static [Pattern],
    pub thread_control: Choice<ThreadControl>,
    pub channels: Choice<u8>,
    pub first_channel: Fields,
    pub predicate: Field,
    pub align1_predicates: &'static [PredicateMode],
    pub predicate_inverted: Field,
    /// The register, then one bit of subregister.
    pub flag: Fields,
    pub ternary_flag: Fields,
    /// Also the function of `math` and `sync`, and the target of a message.
    pub condition: Field,
    pub saturate: Field,
    pub writes_accumulator: Field,
    pub branch_control: Field,
    pub breakpoint: Field,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Operands {
    pub destination: OperandFields,
    pub sources: &'static [OperandFields],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct OperandFields {
    pub storage: Choice<Storage>,
    pub data_type: Choice<DataType>,
    pub number: Field,
    /// The subregister, in bytes.
    pub offset: Fields,
    /// The accumulator of an align1 macro step, which takes the subregister's place.
    pub macro_accumulator: Field,
    pub indirect: Option<IndirectFields>,
    pub region: RegionFields,
    pub negate: Field,
    pub absolute: Field,
    pub immediate: Option<ImmediateFields>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Storage {
    File(RegisterFile),
    Immediate,
    /// An immediate, unless the type is the accumulator's own.
    ImmediateOrAccumulator,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct IndirectFields {
    pub enabled: Field,
    pub address: Field,
    pub offset: Fields,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ImmediateFields {
    pub data_type: Choice<DataType>,
    pub value: Field,
    /// Empty where no 64-bit value fits.
    pub wide_value: Fields,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum RegionFields {
    Fixed(Region),
    Stride(Choice<u8>),
    WriteMask(Field),
    Rows {
        vertical: Choice<u8>,
        width: Field,
        horizontal: Field,
    },
    /// The width follows from the strides. With no vertical stride, a row is one element.
    Strides {
        vertical: Option<Choice<u8>>,
        horizontal: Field,
    },
    Swizzled {
        vertical: Choice<u8>,
        swizzle: Fields,
    },
    SwizzledOrScalar {
        scalar: Field,
        swizzle: Field,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Systolic {
    pub operands: Operands,
    pub depth: Choice<u8>,
    pub repeat_less_one: Field,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SendControl {
    pub descriptor: Fields,
    pub end_of_thread: Field,
    /// The extended descriptor of a message with one payload.
    pub extended_descriptor: Fields,
    /// These two take the place of the bit that enables writes to the accumulator.
    pub no_source_dependency: Field,
    pub serialize: Field,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SplitSend {
    pub operands: Operands,
    pub descriptor_in_register: Field,
    pub extended_descriptor: Fields,
    pub extended_in_register: Field,
    pub extended_subregister: Field,
    /// Set when the register holds only a bindless surface offset, and the instruction holds
    /// the second payload's length.
    pub bindless_offset: Field,
    pub second_length: Field,
    /// The scalar subregister of a gathered payload. It takes the second length's place.
    pub gather_offset: Option<Fields>,
    /// The bits of the extended descriptor that the instruction holds beside a register.
    pub extended_beside_register: Fields,
    /// The shared function for which `bindless_offset` is implied, and its bit is one more of
    /// `extended_beside_register`.
    pub always_bindless: Option<u32>,
}

/// Distances are signed, and in bytes once the implied zeros are added.
#[derive(Clone, Copy, Debug)]
pub(super) struct Jumps {
    pub lone_jip: Fields,
    pub jip: Fields,
    pub uip: Fields,
    /// The distance of `jmpi` and `call`, and which source holds it.
    pub distance: Fields,
    pub distance_source: usize,
    /// Whether `jmpi` counts from the instruction after it.
    pub indexed_from_next: bool,
    /// Whether a jump can hold a comparison of its own.
    pub has_condition: bool,
}

/// `bfn` keeps its truth table where other instructions have modifiers and the condition.
pub(super) const TRUTH_TABLE: Fields = &[bits(95, 92), bits(87, 84)];
pub(super) const BOOLEAN_CONDITION: Choice<Option<Condition>> = choice(
    &[bits(45, 44)],
    &[
        Some(None),
        Some(Some(Condition::Zero)),
        Some(Some(Condition::Greater)),
        Some(Some(Condition::Less)),
    ],
);

/// From value 1 on; 0 is no condition.
pub(super) const CONDITIONS: &[Condition] = {
    use Condition::*;
    &[
        Zero,
        NotZero,
        Greater,
        GreaterOrEqual,
        Less,
        LessOrEqual,
        RoundIncrement,
        Overflow,
        Unordered,
    ]
};

pub(super) const MATH_FUNCTIONS: &[(u32, MathFunction)] = {
    use MathFunction::*;
    &[
        (1, Inverse),
        (2, Log),
        (3, Exp),
        (4, Sqrt),
        (5, InverseSqrt),
        (6, Sin),
        (7, Cos),
        (9, Divide),
        (10, Pow),
        (11, QuotientAndRemainder),
        (12, Quotient),
        (13, Remainder),
        (14, InverseMacro),
        (15, InverseSqrtMacro),
    ]
};

pub(super) const SYNC_FUNCTIONS: &[(u32, SyncFunction)] = {
    use SyncFunction::*;
    &[
        (0, Nop),
        (2, AllReads),
        (3, AllWrites),
        (12, Flush),
        (13, Fence),
        (14, Barrier),
        (15, Host),
    ]
};

/// From value 1 on; 0 is no predicate.
const ALIGN1_PREDICATES: &[PredicateMode] = {
    use PredicateMode::*;
    &[
        PerChannel,
        AnyVertical,
        AllVertical,
        AnyOf(2),
        AllOf(2),
        AnyOf(4),
        AllOf(4),
        AnyOf(8),
        AllOf(8),
        AnyOf(16),
        AllOf(16),
        AnyOf(32),
        AllOf(32),
    ]
};

pub(super) const ALIGN16_PREDICATES: &[PredicateMode] = {
    use PredicateMode::*;
    &[
        PerChannel,
        Component(0),
        Component(1),
        Component(2),
        Component(3),
        AnyOf(4),
        AllOf(4),
    ]
};

/// The vertical stride that stands for an address per row.
pub(super) const PER_ROW: u8 = u8::MAX;
pub(super) const WIDTHS: &[u8] = &[1, 2, 4, 8, 16];
pub(super) const HORIZONTAL_STRIDES: &[u8] = &[0, 1, 2, 4];

type Meanings<T> = &'static [Option<T>];

const CHANNELS: Meanings<u8> = &[Some(1), Some(2), Some(4), Some(8), Some(16), Some(32)];
const DESTINATION_STRIDES: Meanings<u8> = &[Some(0), Some(1), Some(2), Some(4)];
const TERNARY_DESTINATION_STRIDES: Meanings<u8> = &[Some(1), Some(2)];
#[rustfmt::skip]
const VERTICAL_STRIDES: Meanings<u8> = &[
    Some(0), Some(1), Some(2), Some(4), Some(8), Some(16), Some(32), None,
    None, None, None, None, None, None, None, Some(PER_ROW),
];

const ARF: Option<Storage> = Some(Storage::File(RegisterFile::Architecture));
const GRF: Option<Storage> = Some(Storage::File(RegisterFile::General));
const MRF: Option<Storage> = Some(Storage::File(RegisterFile::Message));
const IMMEDIATE: Option<Storage> = Some(Storage::Immediate);

/// Whole general registers of unsigned dwords: what an operand is where no field says more.
const PLAIN: OperandFields = OperandFields {
    storage: choice(&[], &[GRF]),
    data_type: choice(&[], &[Some(DataType::UD)]),
    number: ABSENT,
    offset: &[],
    macro_accumulator: ABSENT,
    indirect: None,
    region: RegionFields::Fixed(Region::Payload),
    negate: ABSENT,
    absolute: ABSENT,
    immediate: None,
};
