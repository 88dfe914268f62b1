//! Gen8, Gen9 and Gen11.

use super::*;
use crate::isa::bits::zeros;
use crate::isa::instruction::DataType::*;
use crate::isa::opcode::opcodes_of;
use crate::isa::{compaction, message};

#[rustfmt::skip]
const REGISTER_TYPES: Meanings<DataType> = &[
    Some(UD), Some(D), Some(UW), Some(W), Some(UB), Some(B), Some(DF), Some(F),
    Some(UQ), Some(Q), Some(HF),
];
#[rustfmt::skip]
const IMMEDIATE_TYPES: Meanings<DataType> = &[
    Some(UD), Some(D), Some(UW), Some(W), Some(UV), Some(VF), Some(V), Some(F),
    Some(UQ), Some(Q), Some(DF), Some(HF),
];
#[rustfmt::skip]
const TERNARY_TYPES: Meanings<DataType> = &[
    Some(F), Some(D), Some(UD), Some(DF), Some(HF),
];
/// The first source's type, below a bit that picks F or HF in mixed-precision code.
#[rustfmt::skip]
const MIXED_TYPES: Meanings<DataType> = &[
    Some(F), Some(D), Some(UD), Some(DF), Some(F), None, None, None,
    Some(HF), Some(D), Some(UD), Some(DF), Some(HF),
];
#[rustfmt::skip]
const GEN11_REGISTER_TYPES: Meanings<DataType> = &[
    Some(UD), Some(D), Some(UW), Some(W), Some(UB), Some(B), Some(UQ), Some(Q),
    Some(HF), Some(F), Some(DF), Some(NF),
];
#[rustfmt::skip]
const GEN11_IMMEDIATE_TYPES: Meanings<DataType> = &[
    Some(UD), Some(D), Some(UW), Some(W), Some(UV), Some(V), Some(UQ), Some(Q),
    Some(HF), Some(F), Some(DF), Some(VF),
];

const CONTROL: Control = Control {
    no_mask: bit(34),
    no_dependency_clear: bit(9),
    no_dependency_check: bit(10),
    first_channel: &[bits(13, 11), zeros(2)],
    flag: &[bits(33, 32)],
    ternary_flag: &[bits(33, 32)],
    branch_control: bit(28),
    ..gen6::CONTROL
};

const DESTINATION: OperandFields = OperandFields {
    storage: choice(&[bits(36, 35)], &[ARF, GRF]),
    data_type: choice(&[bits(40, 37)], REGISTER_TYPES),
    indirect: Some(IndirectFields {
        enabled: bit(63),
        address: bits(60, 57),
        offset: &[bit(47), bits(56, 48)],
    }),
    ..gen6::DESTINATION
};

const SOURCE0: OperandFields = OperandFields {
    storage: choice(&[bits(42, 41)], &[ARF, GRF, None, IMMEDIATE]),
    data_type: choice(&[bits(46, 43)], REGISTER_TYPES),
    indirect: Some(IndirectFields {
        enabled: bit(79),
        address: bits(76, 73),
        offset: &[bit(95), bits(72, 64)],
    }),
    immediate: Some(ImmediateFields {
        data_type: choice(&[bits(46, 43)], IMMEDIATE_TYPES),
        value: bits(127, 96),
        wide_value: &[bits(127, 96), bits(95, 64)],
    }),
    ..gen6::SOURCE0
};

const SOURCE1: OperandFields = OperandFields {
    storage: choice(&[bits(90, 89)], &[ARF, GRF, None, IMMEDIATE]),
    data_type: choice(&[bits(94, 91)], REGISTER_TYPES),
    indirect: Some(IndirectFields {
        enabled: bit(111),
        address: bits(108, 105),
        offset: &[bit(121), bits(104, 96)],
    }),
    immediate: Some(ImmediateFields {
        data_type: choice(&[bits(94, 91)], IMMEDIATE_TYPES),
        value: bits(127, 96),
        wide_value: &[],
    }),
    ..gen6::SOURCE1
};

const ALIGN16: Operands = Operands {
    destination: OperandFields {
        offset: &[bit(52), zeros(4)],
        indirect: Some(IndirectFields {
            enabled: bit(63),
            address: bits(60, 57),
            offset: &[bit(47), bits(56, 52), zeros(4)],
        }),
        region: gen6::WRITE_MASK,
        ..DESTINATION
    },
    sources: &[
        OperandFields {
            offset: &[bit(68), zeros(4)],
            indirect: Some(IndirectFields {
                enabled: bit(79),
                address: bits(76, 73),
                offset: &[bit(95), bits(72, 68), zeros(4)],
            }),
            region: gen6::SWIZZLE0,
            ..SOURCE0
        },
        OperandFields {
            offset: &[bit(100), zeros(4)],
            indirect: Some(IndirectFields {
                enabled: bit(111),
                address: bits(108, 105),
                offset: &[bit(121), bits(104, 100), zeros(4)],
            }),
            region: gen6::SWIZZLE1,
            ..SOURCE1
        },
    ],
};

const TERNARY_ALIGN16: Operands = Operands {
    destination: OperandFields {
        data_type: choice(&[bits(48, 46)], TERNARY_TYPES),
        ..gen6::TERNARY_DESTINATION
    },
    sources: &[
        OperandFields {
            data_type: choice(&[bits(45, 43)], TERNARY_TYPES),
            offset: &[bits(75, 73), bit(84), zeros(1)],
            negate: bit(38),
            absolute: bit(37),
            ..gen6::TERNARY_SOURCES[0]
        },
        OperandFields {
            data_type: choice(&[bit(36), bits(45, 43)], MIXED_TYPES),
            offset: &[bits(96, 94), bit(105), zeros(1)],
            negate: bit(40),
            absolute: bit(39),
            ..gen6::TERNARY_SOURCES[1]
        },
        OperandFields {
            data_type: choice(&[bit(35), bits(45, 43)], MIXED_TYPES),
            offset: &[bits(117, 115), bit(126), zeros(1)],
            negate: bit(42),
            absolute: bit(41),
            ..gen6::TERNARY_SOURCES[2]
        },
    ],
};

const SPLIT_SEND: SplitSend = SplitSend {
    operands: Operands {
        destination: OperandFields {
            storage: choice(&[bit(35)], &[ARF, GRF]),
            number: bits(60, 53),
            offset: &[bit(52), zeros(4)],
            indirect: Some(IndirectFields {
                enabled: bit(63),
                address: bits(60, 57),
                offset: &[bit(62), bits(56, 52), zeros(4)],
            }),
            ..PLAIN
        },
        sources: &[
            OperandFields {
                number: bits(76, 69),
                offset: &[bit(68), zeros(4)],
                indirect: Some(IndirectFields {
                    enabled: bit(79),
                    address: bits(76, 73),
                    offset: &[bit(78), bits(72, 68), zeros(4)],
                }),
                ..PLAIN
            },
            OperandFields {
                storage: choice(&[bit(36)], &[ARF, GRF]),
                number: bits(51, 44),
                ..PLAIN
            },
        ],
    },
    descriptor_in_register: bit(77),
    extended_descriptor: &[bits(95, 80), zeros(6), bits(67, 64), zeros(6)],
    extended_in_register: bit(61),
    extended_subregister: bits(82, 80),
    bindless_offset: ABSENT,
    second_length: ABSENT,
    gather_offset: None,
    extended_beside_register: &[],
    always_bindless: None,
};

const GEN11_DESTINATION: OperandFields = OperandFields {
    data_type: choice(&[bits(40, 37)], GEN11_REGISTER_TYPES),
    ..DESTINATION
};
const GEN11_SOURCE0: OperandFields = OperandFields {
    data_type: choice(&[bits(46, 43)], GEN11_REGISTER_TYPES),
    immediate: Some(ImmediateFields {
        data_type: choice(&[bits(46, 43)], GEN11_IMMEDIATE_TYPES),
        value: bits(127, 96),
        wide_value: &[bits(127, 96), bits(95, 64)],
    }),
    ..SOURCE0
};
const GEN11_SOURCE1: OperandFields = OperandFields {
    data_type: choice(&[bits(94, 91)], GEN11_REGISTER_TYPES),
    immediate: Some(ImmediateFields {
        data_type: choice(&[bits(94, 91)], GEN11_IMMEDIATE_TYPES),
        value: bits(127, 96),
        wide_value: &[],
    }),
    ..SOURCE1
};

const TERNARY_VERTICAL_STRIDES: Meanings<u8> = &[Some(0), Some(2), Some(4), Some(8)];

// Bit 35 says whether all four types are floats.
const TERNARY_ALIGN1: Operands = Operands {
    destination: OperandFields {
        storage: choice(&[bit(36)], &[GRF, ARF]),
        data_type: choice(&[bit(35), bits(48, 46)], GEN11_REGISTER_TYPES),
        number: bits(63, 56),
        offset: &[bits(55, 52), zeros(1)],
        macro_accumulator: bits(55, 52),
        region: RegionFields::Stride(choice(&[bit(49)], TERNARY_DESTINATION_STRIDES)),
        ..PLAIN
    },
    sources: &[
        OperandFields {
            storage: choice(&[bit(43)], &[GRF, Some(Storage::ImmediateOrAccumulator)]),
            data_type: choice(&[bit(35), bits(66, 64)], GEN11_REGISTER_TYPES),
            number: bits(83, 76),
            offset: &[bits(75, 71)],
            macro_accumulator: bits(75, 72),
            indirect: None,
            region: RegionFields::Strides {
                vertical: Some(choice(&[bits(68, 67)], TERNARY_VERTICAL_STRIDES)),
                horizontal: bits(70, 69),
            },
            negate: bit(38),
            absolute: bit(37),
            immediate: Some(ImmediateFields {
                data_type: choice(&[bit(35), bits(66, 64)], GEN11_REGISTER_TYPES),
                value: bits(82, 67),
                wide_value: &[],
            }),
        },
        OperandFields {
            storage: choice(&[bit(44)], &[GRF, ARF]),
            data_type: choice(&[bit(35), bits(87, 85)], GEN11_REGISTER_TYPES),
            number: bits(104, 97),
            offset: &[bits(96, 92)],
            macro_accumulator: bits(96, 93),
            region: RegionFields::Strides {
                vertical: Some(choice(&[bits(89, 88)], TERNARY_VERTICAL_STRIDES)),
                horizontal: bits(91, 90),
            },
            negate: bit(40),
            absolute: bit(39),
            ..PLAIN
        },
        OperandFields {
            storage: choice(&[bit(45)], &[GRF, IMMEDIATE]),
            data_type: choice(&[bit(35), bits(108, 106)], GEN11_REGISTER_TYPES),
            number: bits(125, 118),
            offset: &[bits(117, 113)],
            macro_accumulator: bits(117, 114),
            indirect: None,
            region: RegionFields::Strides {
                vertical: None,
                horizontal: bits(112, 111),
            },
            negate: bit(42),
            absolute: bit(41),
            immediate: Some(ImmediateFields {
                data_type: choice(&[bit(35), bits(108, 106)], GEN11_REGISTER_TYPES),
                value: bits(124, 109),
                wide_value: &[],
            }),
        },
    ],
};

pub(in crate::isa) static GEN8: Encoding = Encoding {
    opcodes: opcodes_of(80),
    control: CONTROL,
    align1: Operands {
        destination: DESTINATION,
        sources: &[SOURCE0, SOURCE1],
    },
    align16: Some(ALIGN16),
    ternary_align1: None,
    ternary_align16: Some(TERNARY_ALIGN16),
    systolic: None,
    split_send: None,
    send: gen6::SEND,
    jumps: Jumps {
        lone_jip: &[bits(127, 96)],
        jip: &[bits(127, 96)],
        uip: &[bits(95, 64)],
        distance: &[bits(127, 96)],
        distance_source: 1,
        indexed_from_next: true,
        has_condition: false,
    },
    logic_inverts: true,
    doubles_in_math_unit: false,
    has_scalar_register: false,
    missing_types: &[],
    compaction: &compaction::GEN8,
    shared_functions: &message::GEN8,
};

pub(in crate::isa) static GEN9: Encoding = Encoding {
    opcodes: opcodes_of(90),
    split_send: Some(SPLIT_SEND),
    send: SendControl {
        extended_descriptor: &[
            bits(94, 91),
            bits(88, 85),
            bits(83, 80),
            bits(67, 64),
            zeros(16),
        ],
        no_source_dependency: bit(28),
        ..gen6::SEND
    },
    shared_functions: &message::GEN9,
    ..GEN8
};

pub(in crate::isa) static GEN11: Encoding = Encoding {
    opcodes: opcodes_of(110),
    align1: Operands {
        destination: GEN11_DESTINATION,
        sources: &[GEN11_SOURCE0, GEN11_SOURCE1],
    },
    align16: None,
    ternary_align1: Some(TERNARY_ALIGN1),
    ternary_align16: None,
    compaction: &compaction::GEN11,
    ..GEN9
};
