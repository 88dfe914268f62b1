//! Gen12 and Gen12.5.

use super::*;
use crate::isa::bits::zeros;
use crate::isa::instruction::DataType::*;
use crate::isa::opcode::opcodes_of;
use crate::isa::{compaction, message, scoreboard};

#[rustfmt::skip]
const REGISTER_TYPES: Meanings<DataType> = &[
    Some(UB), Some(UW), Some(UD), Some(UQ), Some(B), Some(W), Some(D), Some(Q),
    Some(BF8), Some(HF), Some(F), Some(DF), Some(HF8), Some(BF), Some(TF32),
];
#[rustfmt::skip]
const IMMEDIATE_TYPES: Meanings<DataType> = &[
    Some(UV), Some(UW), Some(UD), Some(UQ), Some(V), Some(W), Some(D), Some(Q),
    Some(VF), Some(HF), Some(F), Some(DF), None, Some(BF),
];
#[rustfmt::skip]
const TERNARY_TYPES: Meanings<DataType> = &[
    Some(UB), Some(UW), Some(UD), Some(UQ), Some(B), Some(W), Some(D), Some(Q),
    None, Some(HF), Some(F), Some(DF), None, Some(BF), None, Some(NF),
];
/// The register types, below two bits that narrow a byte to four or two bits.
#[rustfmt::skip]
const SYSTOLIC_TYPES: Meanings<DataType> = &[
    Some(UB), Some(UW), Some(UD), Some(UQ), Some(B), Some(W), Some(D), Some(Q),
    Some(BF8), Some(HF), Some(F), Some(DF), Some(HF8), Some(BF), Some(TF32), None,
    Some(U4), None, None, None, Some(S4), None, None, None,
    None, None, None, None, None, None, None, None,
    Some(U2), None, None, None, Some(S2),
];

const FILES: Meanings<Storage> = &[ARF, GRF];
const FILES_OR_IMMEDIATE: Meanings<Storage> = &[ARF, GRF, IMMEDIATE, IMMEDIATE];
const TERNARY_VERTICAL_STRIDES: Meanings<u8> = &[Some(0), Some(1), Some(4), Some(8)];

pub(super) const CONTROL: Control = Control {
    align16: ABSENT,
    no_mask: bit(31),
    no_dependency_clear: ABSENT,
    no_dependency_check: ABSENT,
    scoreboard: bits(15, 8),
    scoreboard_patterns: scoreboard::SIXTEEN_TOKENS,
    thread_control: choice(
        &[bit(32)],
        &[Some(ThreadControl::Normal), Some(ThreadControl::Atomic)],
    ),
    channels: choice(&[bits(18, 16)], CHANNELS),
    first_channel: &[bits(21, 19), zeros(2)],
    predicate: bits(27, 24),
    align1_predicates: ALIGN1_PREDICATES,
    predicate_inverted: bit(28),
    flag: &[bits(23, 22)],
    ternary_flag: &[bits(23, 22)],
    condition: bits(95, 92),
    saturate: bit(34),
    writes_accumulator: bit(33),
    branch_control: bit(33),
    breakpoint: bit(30),
};

pub(super) const DESTINATION: OperandFields = OperandFields {
    storage: choice(&[bit(50)], FILES),
    data_type: choice(&[bits(39, 36)], REGISTER_TYPES),
    number: bits(63, 56),
    offset: &[bits(55, 51)],
    macro_accumulator: bits(54, 51),
    indirect: Some(IndirectFields {
        enabled: bit(35),
        address: bits(63, 60),
        offset: &[bits(59, 50)],
    }),
    region: RegionFields::Stride(choice(&[bits(49, 48)], DESTINATION_STRIDES)),
    ..PLAIN
};

pub(super) const SOURCE0: OperandFields = OperandFields {
    storage: choice(&[bit(46), bit(66)], FILES_OR_IMMEDIATE),
    data_type: choice(&[bits(43, 40)], REGISTER_TYPES),
    number: bits(79, 72),
    offset: &[bits(71, 67)],
    macro_accumulator: bits(70, 67),
    indirect: Some(IndirectFields {
        enabled: bit(80),
        address: bits(79, 76),
        offset: &[bits(75, 66)],
    }),
    region: RegionFields::Rows {
        vertical: choice(&[bits(87, 84)], VERTICAL_STRIDES),
        width: bits(83, 81),
        horizontal: bits(65, 64),
    },
    negate: bit(45),
    absolute: bit(44),
    immediate: Some(ImmediateFields {
        data_type: choice(&[bits(43, 40)], IMMEDIATE_TYPES),
        value: bits(127, 96),
        wide_value: &[bits(95, 64), bits(127, 96)],
    }),
};

pub(super) const SOURCE1: OperandFields = OperandFields {
    storage: choice(&[bit(47), bit(98)], FILES_OR_IMMEDIATE),
    data_type: choice(&[bits(91, 88)], REGISTER_TYPES),
    number: bits(111, 104),
    offset: &[bits(103, 99)],
    macro_accumulator: bits(102, 99),
    indirect: Some(IndirectFields {
        enabled: bit(112),
        address: bits(111, 108),
        offset: &[bits(107, 98)],
    }),
    region: RegionFields::Rows {
        vertical: choice(&[bits(119, 116)], VERTICAL_STRIDES),
        width: bits(115, 113),
        horizontal: bits(97, 96),
    },
    negate: bit(121),
    absolute: bit(120),
    immediate: Some(ImmediateFields {
        data_type: choice(&[bits(91, 88)], IMMEDIATE_TYPES),
        value: bits(127, 96),
        wide_value: &[],
    }),
};

// Bit 39 says whether all four types are floats.
pub(super) const TERNARY_DESTINATION: OperandFields = OperandFields {
    data_type: choice(&[bits(39, 36)], TERNARY_TYPES),
    indirect: None,
    region: RegionFields::Stride(choice(&[bit(48)], TERNARY_DESTINATION_STRIDES)),
    ..DESTINATION
};

pub(super) const TERNARY_SOURCES: [OperandFields; 3] = [
    OperandFields {
        data_type: choice(&[bit(39), bits(42, 40)], TERNARY_TYPES),
        indirect: None,
        region: RegionFields::Strides {
            vertical: Some(choice(&[bit(43), bit(35)], TERNARY_VERTICAL_STRIDES)),
            horizontal: bits(65, 64),
        },
        immediate: Some(ImmediateFields {
            data_type: choice(&[bit(39), bits(42, 40)], TERNARY_TYPES),
            value: bits(79, 64),
            wide_value: &[],
        }),
        ..SOURCE0
    },
    OperandFields {
        storage: choice(&[bit(98)], FILES),
        data_type: choice(&[bit(39), bits(90, 88)], TERNARY_TYPES),
        number: bits(111, 104),
        offset: &[bits(103, 99)],
        macro_accumulator: bits(102, 99),
        region: RegionFields::Strides {
            vertical: Some(choice(&[bit(91), bit(83)], TERNARY_VERTICAL_STRIDES)),
            horizontal: bits(97, 96),
        },
        negate: bit(87),
        absolute: bit(86),
        ..PLAIN
    },
    OperandFields {
        storage: choice(&[bit(47), bit(114)], FILES_OR_IMMEDIATE),
        data_type: choice(&[bit(39), bits(82, 80)], TERNARY_TYPES),
        number: bits(127, 120),
        offset: &[bits(119, 115)],
        macro_accumulator: bits(118, 115),
        indirect: None,
        region: RegionFields::Strides {
            vertical: None,
            horizontal: bits(113, 112),
        },
        negate: bit(85),
        absolute: bit(84),
        immediate: Some(ImmediateFields {
            data_type: choice(&[bit(39), bits(82, 80)], TERNARY_TYPES),
            value: bits(127, 112),
            wide_value: &[],
        }),
    },
];

const PACKED: RegionFields = RegionFields::Fixed(Region::Rows {
    vertical: 1,
    width: 1,
    horizontal: 0,
});

pub(super) const SYSTOLIC_DESTINATION: OperandFields = OperandFields {
    region: RegionFields::Fixed(Region::Stride(1)),
    ..TERNARY_DESTINATION
};

pub(super) const SYSTOLIC_SOURCES: [OperandFields; 3] = [
    OperandFields {
        storage: choice(&[bit(66)], FILES),
        data_type: choice(&[bit(39), bits(42, 40)], REGISTER_TYPES),
        number: bits(79, 72),
        offset: &[bits(71, 67)],
        region: PACKED,
        ..PLAIN
    },
    OperandFields {
        storage: choice(&[bit(98)], FILES),
        data_type: choice(&[bits(87, 86), bit(39), bits(90, 88)], SYSTOLIC_TYPES),
        number: bits(111, 104),
        offset: &[bits(103, 99)],
        region: PACKED,
        ..PLAIN
    },
    OperandFields {
        storage: choice(&[bit(114)], FILES),
        data_type: choice(&[bits(85, 84), bit(39), bits(82, 80)], SYSTOLIC_TYPES),
        number: bits(127, 120),
        offset: &[bits(119, 115)],
        region: PACKED,
        ..PLAIN
    },
];

pub(super) const SYSTOLIC: Systolic = Systolic {
    operands: Operands {
        destination: SYSTOLIC_DESTINATION,
        sources: &SYSTOLIC_SOURCES,
    },
    depth: choice(&[bits(49, 48)], &[Some(16), Some(2), Some(4), Some(8)]),
    repeat_less_one: bits(45, 43),
};

pub(super) const SPLIT_SEND: SplitSend = SplitSend {
    operands: Operands {
        destination: OperandFields {
            storage: choice(&[bit(50)], FILES),
            number: bits(63, 56),
            ..PLAIN
        },
        sources: &[
            OperandFields {
                storage: choice(&[bit(66)], FILES),
                number: bits(79, 72),
                ..PLAIN
            },
            OperandFields {
                storage: choice(&[bit(98)], FILES),
                number: bits(111, 104),
                ..PLAIN
            },
        ],
    },
    descriptor_in_register: bit(48),
    extended_descriptor: &[
        bits(127, 124),
        bits(97, 96),
        bits(65, 64),
        bits(47, 35),
        bits(103, 99),
        zeros(6),
    ],
    extended_in_register: bit(49),
    extended_subregister: bits(42, 40),
    bindless_offset: bit(39),
    second_length: bits(103, 99),
    gather_offset: None,
    // Only the bit that asks for coarse pixel shading's level of detail.
    extended_beside_register: &[bit(35), zeros(11)],
    always_bindless: None,
};

pub(in crate::isa) static GEN12: Encoding = Encoding {
    opcodes: opcodes_of(120),
    control: CONTROL,
    align1: Operands {
        destination: DESTINATION,
        sources: &[SOURCE0, SOURCE1],
    },
    align16: None,
    ternary_align1: Some(Operands {
        destination: TERNARY_DESTINATION,
        sources: &TERNARY_SOURCES,
    }),
    ternary_align16: None,
    systolic: None,
    split_send: Some(SplitSend {
        bindless_offset: ABSENT,
        extended_beside_register: &[],
        ..SPLIT_SEND
    }),
    send: SendControl {
        descriptor: &[
            bits(123, 122),
            bits(71, 67),
            bits(55, 51),
            bits(121, 113),
            bits(91, 81),
        ],
        end_of_thread: bit(34),
        extended_descriptor: &[],
        no_source_dependency: ABSENT,
        serialize: bit(33),
    },
    jumps: Jumps {
        distance_source: 0,
        indexed_from_next: false,
        ..GEN8.jumps
    },
    logic_inverts: true,
    doubles_in_math_unit: false,
    has_scalar_register: false,
    missing_types: &[BF8, HF8, BF, TF32],
    compaction: &compaction::GEN12,
    shared_functions: &message::GEN9,
};

pub(in crate::isa) static GEN12_5: Encoding = Encoding {
    opcodes: opcodes_of(125),
    systolic: Some(SYSTOLIC),
    split_send: Some(SPLIT_SEND),
    // True of Meteor Lake and Arrow Lake; Alchemist has no doubles.
    doubles_in_math_unit: true,
    missing_types: &[],
    compaction: &compaction::GEN12_5,
    shared_functions: &message::GEN12_5,
    ..GEN12
};
