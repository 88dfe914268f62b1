//! Xe-HPC, Xe2 and Xe3, whose registers are 64 bytes wide.

use super::*;
use crate::isa::bits::zeros;
use crate::isa::opcode::{self, opcodes_of};
use crate::isa::{compaction, message, scoreboard};

#[rustfmt::skip]
const VERTICAL_STRIDES: Meanings<u8> = &[
    Some(0), Some(1), Some(2), Some(4), Some(8), Some(16), Some(32), Some(PER_ROW),
];

const CONTROL: Control = Control {
    scoreboard: bits(17, 8),
    scoreboard_patterns: scoreboard::THIRTY_TWO_TOKENS,
    channels: choice(&[bits(20, 18)], CHANNELS),
    first_channel: &[bits(25, 24), zeros(3)],
    predicate: bits(27, 26),
    align1_predicates: &[
        PredicateMode::PerChannel,
        PredicateMode::Any,
        PredicateMode::All,
    ],
    flag: &[bits(23, 21)],
    ternary_flag: &[bits(23, 21)],
    writes_accumulator: ABSENT,
    ..gen12::CONTROL
};

const ALIGN1: Operands = Operands {
    destination: OperandFields {
        offset: &[bits(55, 51), bit(33)],
        indirect: Some(IndirectFields {
            enabled: bit(35),
            address: bits(63, 60),
            offset: &[bits(59, 50), bit(33)],
        }),
        ..gen12::DESTINATION
    },
    sources: &[
        OperandFields {
            offset: &[bits(71, 67), bit(87)],
            indirect: Some(IndirectFields {
                enabled: bit(80),
                address: bits(79, 76),
                offset: &[bits(75, 66), bit(87)],
            }),
            region: RegionFields::Rows {
                vertical: choice(&[bits(86, 84)], VERTICAL_STRIDES),
                width: bits(83, 81),
                horizontal: bits(65, 64),
            },
            ..gen12::SOURCE0
        },
        OperandFields {
            offset: &[bits(103, 99), zeros(1)],
            indirect: Some(IndirectFields {
                enabled: bit(112),
                address: bits(111, 108),
                offset: &[bits(107, 98), zeros(1)],
            }),
            region: RegionFields::Rows {
                vertical: choice(&[bits(118, 116)], VERTICAL_STRIDES),
                width: bits(115, 113),
                horizontal: bits(97, 96),
            },
            ..gen12::SOURCE1
        },
    ],
};

const TERNARY: Operands = Operands {
    destination: OperandFields {
        offset: &[bits(55, 51), zeros(1)],
        ..gen12::TERNARY_DESTINATION
    },
    sources: &[
        OperandFields {
            offset: &[bits(71, 67), zeros(1)],
            ..gen12::TERNARY_SOURCES[0]
        },
        OperandFields {
            offset: &[bits(103, 99), zeros(1)],
            ..gen12::TERNARY_SOURCES[1]
        },
        OperandFields {
            offset: &[bits(119, 115), zeros(1)],
            ..gen12::TERNARY_SOURCES[2]
        },
    ],
};

const SYSTOLIC_OPERANDS: Operands = Operands {
    destination: OperandFields {
        offset: &[bits(55, 51), zeros(1)],
        ..gen12::SYSTOLIC_DESTINATION
    },
    sources: &[
        OperandFields {
            offset: &[bits(71, 67), zeros(1)],
            ..gen12::SYSTOLIC_SOURCES[0]
        },
        OperandFields {
            offset: &[bits(103, 99), zeros(1)],
            ..gen12::SYSTOLIC_SOURCES[1]
        },
        OperandFields {
            offset: &[bits(119, 115), zeros(1)],
            ..gen12::SYSTOLIC_SOURCES[2]
        },
    ],
};

/// The shared function that reads and writes untyped global memory (UGM).
const UNTYPED_MEMORY: u32 = 15;

const SPLIT_SEND: SplitSend = SplitSend {
    extended_beside_register: &[
        bits(127, 124),
        bits(97, 96),
        bits(65, 64),
        bits(47, 43),
        zeros(3),
        bits(39, 35),
        zeros(11),
    ],
    always_bindless: Some(UNTYPED_MEMORY),
    ..gen12::SPLIT_SEND
};

pub(in crate::isa) static XE2: Encoding = Encoding {
    opcodes: opcodes_of(200),
    control: CONTROL,
    align1: ALIGN1,
    ternary_align1: Some(TERNARY),
    systolic: Some(Systolic {
        operands: SYSTOLIC_OPERANDS,
        ..gen12::SYSTOLIC
    }),
    split_send: Some(SPLIT_SEND),
    send: SendControl {
        serialize: ABSENT,
        ..GEN12_5.send
    },
    doubles_in_math_unit: false,
    missing_types: &[DataType::NF, DataType::HF8],
    compaction: &compaction::XE2,
    shared_functions: &message::XE2,
    ..GEN12_5
};

pub(in crate::isa) static XE_HPC: Encoding = Encoding {
    opcodes: opcodes_of(opcode::XE_HPC),
    split_send: Some(gen12::SPLIT_SEND),
    compaction: &compaction::XE_HPC,
    shared_functions: &message::GEN12_5,
    ..XE2
};

pub(in crate::isa) static XE3: Encoding = Encoding {
    opcodes: opcodes_of(300),
    split_send: Some(SplitSend {
        gather_offset: Some(&[bits(103, 99), zeros(1)]),
        ..SPLIT_SEND
    }),
    has_scalar_register: true,
    missing_types: &[DataType::NF],
    ..XE2
};
