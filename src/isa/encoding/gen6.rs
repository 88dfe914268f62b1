//! Gen6, Gen7 and Gen7.5.

use super::*;
use crate::isa::bits::zeros;
use crate::isa::instruction::DataType::*;
use crate::isa::opcode::opcodes_of;
use crate::isa::{compaction, message};

#[rustfmt::skip]
const REGISTER_TYPES: Meanings<DataType> = &[
    Some(UD), Some(D), Some(UW), Some(W), Some(UB), Some(B), Some(DF), Some(F),
];
#[rustfmt::skip]
const IMMEDIATE_TYPES: Meanings<DataType> = &[
    Some(UD), Some(D), Some(UW), Some(W), Some(UV), Some(VF), Some(V), Some(F),
];
#[rustfmt::skip]
const TERNARY_TYPES: Meanings<DataType> = &[
    Some(F), Some(D), Some(UD), Some(DF),
];

pub(super) const CONTROL: Control = Control {
    align16: bit(8),
    no_mask: bit(9),
    no_dependency_clear: bit(10),
    no_dependency_check: bit(11),
    scoreboard: ABSENT,
    scoreboard_patterns: &[],
    thread_control: choice(
        &[bits(15, 14)],
        &[
            Some(ThreadControl::Normal),
            Some(ThreadControl::Atomic),
            Some(ThreadControl::Switch),
            Some(ThreadControl::NoPreempt),
        ],
    ),
    channels: choice(&[bits(23, 21)], CHANNELS),
    first_channel: &[bits(13, 12), zeros(3)],
    predicate: bits(19, 16),
    align1_predicates: ALIGN1_PREDICATES,
    predicate_inverted: bit(20),
    flag: &[bit(89)],
    ternary_flag: &[bit(33)],
    condition: bits(27, 24),
    saturate: bit(31),
    writes_accumulator: bit(28),
    branch_control: ABSENT,
    breakpoint: bit(30),
};

pub(super) const DESTINATION: OperandFields = OperandFields {
    storage: choice(&[bits(33, 32)], &[ARF, GRF, MRF]),
    data_type: choice(&[bits(36, 34)], REGISTER_TYPES),
    number: bits(60, 53),
    offset: &[bits(52, 48)],
    macro_accumulator: bits(51, 48),
    indirect: Some(IndirectFields {
        enabled: bit(63),
        address: bits(60, 58),
        offset: &[bits(57, 48)],
    }),
    region: RegionFields::Stride(choice(&[bits(62, 61)], DESTINATION_STRIDES)),
    ..PLAIN
};

pub(super) const SOURCE0: OperandFields = OperandFields {
    storage: choice(&[bits(38, 37)], &[ARF, GRF, MRF, IMMEDIATE]),
    data_type: choice(&[bits(41, 39)], REGISTER_TYPES),
    number: bits(76, 69),
    offset: &[bits(68, 64)],
    macro_accumulator: bits(67, 64),
    indirect: Some(IndirectFields {
        enabled: bit(79),
        address: bits(76, 74),
        offset: &[bits(73, 64)],
    }),
    region: RegionFields::Rows {
        vertical: choice(&[bits(88, 85)], VERTICAL_STRIDES),
        width: bits(84, 82),
        horizontal: bits(81, 80),
    },
    negate: bit(78),
    absolute: bit(77),
    immediate: Some(ImmediateFields {
        data_type: choice(&[bits(41, 39)], IMMEDIATE_TYPES),
        value: bits(127, 96),
        wide_value: &[bits(127, 96), bits(95, 64)],
    }),
};

pub(super) const SOURCE1: OperandFields = OperandFields {
    storage: choice(&[bits(43, 42)], &[ARF, GRF, MRF, IMMEDIATE]),
    data_type: choice(&[bits(46, 44)], REGISTER_TYPES),
    number: bits(108, 101),
    offset: &[bits(100, 96)],
    macro_accumulator: bits(99, 96),
    indirect: Some(IndirectFields {
        enabled: bit(111),
        address: bits(108, 106),
        offset: &[bits(105, 96)],
    }),
    region: RegionFields::Rows {
        vertical: choice(&[bits(120, 117)], VERTICAL_STRIDES),
        width: bits(116, 114),
        horizontal: bits(113, 112),
    },
    negate: bit(110),
    absolute: bit(109),
    immediate: Some(ImmediateFields {
        data_type: choice(&[bits(46, 44)], IMMEDIATE_TYPES),
        value: bits(127, 96),
        wide_value: &[],
    }),
};

pub(super) const WRITE_MASK: RegionFields = RegionFields::WriteMask(bits(51, 48));
pub(super) const SWIZZLE0: RegionFields = RegionFields::Swizzled {
    vertical: choice(&[bits(88, 85)], VERTICAL_STRIDES),
    swizzle: &[bits(83, 80), bits(67, 64)],
};
pub(super) const SWIZZLE1: RegionFields = RegionFields::Swizzled {
    vertical: choice(&[bits(120, 117)], VERTICAL_STRIDES),
    swizzle: &[bits(115, 112), bits(99, 96)],
};

const ALIGN16: Operands = Operands {
    destination: OperandFields {
        offset: &[bit(52), zeros(4)],
        indirect: Some(IndirectFields {
            enabled: bit(63),
            address: bits(60, 58),
            offset: &[bits(57, 52), zeros(4)],
        }),
        region: WRITE_MASK,
        ..DESTINATION
    },
    sources: &[
        OperandFields {
            offset: &[bit(68), zeros(4)],
            indirect: Some(IndirectFields {
                enabled: bit(79),
                address: bits(76, 74),
                offset: &[bits(73, 68), zeros(4)],
            }),
            region: SWIZZLE0,
            ..SOURCE0
        },
        OperandFields {
            offset: &[bit(100), zeros(4)],
            indirect: Some(IndirectFields {
                enabled: bit(111),
                address: bits(108, 106),
                offset: &[bits(105, 100), zeros(4)],
            }),
            region: SWIZZLE1,
            ..SOURCE1
        },
    ],
};

// Gen6 leaves the type fields zero, which reads as F.
pub(super) const TERNARY_DESTINATION: OperandFields = OperandFields {
    data_type: choice(&[bits(45, 44)], TERNARY_TYPES),
    number: bits(63, 56),
    offset: &[bits(55, 53), zeros(2)],
    region: RegionFields::WriteMask(bits(52, 49)),
    ..PLAIN
};

pub(super) const TERNARY_SOURCES: [OperandFields; 3] = [
    OperandFields {
        data_type: choice(&[bits(43, 42)], TERNARY_TYPES),
        number: bits(83, 76),
        offset: &[bits(75, 73), zeros(2)],
        region: RegionFields::SwizzledOrScalar {
            scalar: bit(64),
            swizzle: bits(72, 65),
        },
        negate: bit(37),
        absolute: bit(36),
        ..PLAIN
    },
    OperandFields {
        data_type: choice(&[bits(43, 42)], TERNARY_TYPES),
        number: bits(104, 97),
        offset: &[bits(96, 94), zeros(2)],
        region: RegionFields::SwizzledOrScalar {
            scalar: bit(85),
            swizzle: bits(93, 86),
        },
        negate: bit(39),
        absolute: bit(38),
        ..PLAIN
    },
    OperandFields {
        data_type: choice(&[bits(43, 42)], TERNARY_TYPES),
        number: bits(125, 118),
        offset: &[bits(117, 115), zeros(2)],
        region: RegionFields::SwizzledOrScalar {
            scalar: bit(106),
            swizzle: bits(114, 107),
        },
        negate: bit(41),
        absolute: bit(40),
        ..PLAIN
    },
];

pub(super) const SEND: SendControl = SendControl {
    descriptor: &[bits(126, 96)],
    end_of_thread: bit(127),
    extended_descriptor: &[],
    no_source_dependency: ABSENT,
    serialize: ABSENT,
};

const JUMPS: Jumps = Jumps {
    lone_jip: &[bits(63, 48), zeros(3)],
    jip: &[bits(111, 96), zeros(3)],
    uip: &[bits(127, 112), zeros(3)],
    distance: &[bits(111, 96), zeros(3)],
    distance_source: 1,
    indexed_from_next: true,
    has_condition: true,
};

pub(in crate::isa) static GEN6: Encoding = Encoding {
    opcodes: opcodes_of(60),
    control: CONTROL,
    align1: Operands {
        destination: DESTINATION,
        sources: &[SOURCE0, SOURCE1],
    },
    align16: Some(ALIGN16),
    ternary_align1: None,
    ternary_align16: Some(Operands {
        destination: OperandFields {
            storage: choice(&[bit(32)], &[GRF, MRF]),
            ..TERNARY_DESTINATION
        },
        sources: &TERNARY_SOURCES,
    }),
    systolic: None,
    split_send: None,
    send: SEND,
    jumps: JUMPS,
    logic_inverts: false,
    doubles_in_math_unit: false,
    has_scalar_register: false,
    missing_types: &[],
    compaction: &compaction::GEN6,
    shared_functions: &message::GEN6,
};

pub(in crate::isa) static GEN7: Encoding = Encoding {
    opcodes: opcodes_of(70),
    control: Control {
        first_channel: &[bits(13, 12), bit(47), zeros(2)],
        flag: &[bits(90, 89)],
        ternary_flag: &[bits(34, 33)],
        ..CONTROL
    },
    ternary_align16: Some(Operands {
        destination: TERNARY_DESTINATION,
        sources: &TERNARY_SOURCES,
    }),
    jumps: Jumps {
        lone_jip: JUMPS.jip,
        has_condition: false,
        ..JUMPS
    },
    compaction: &compaction::GEN7,
    shared_functions: &message::GEN7,
    ..GEN6
};

pub(in crate::isa) static GEN7_5: Encoding = Encoding {
    opcodes: opcodes_of(75),
    jumps: Jumps {
        distance: &[bits(127, 96)],
        ..GEN7.jumps
    },
    ..GEN7
};
