//! Messages to the load/store cache (LSC), from Gen12.5 on.

use super::template::{Names, Part::*, Template, extended};
use crate::isa::bits::{bit, bits};

pub(in crate::isa) const FENCE: u32 = 31;
const LOADS: &[u32] = &[0, 1, 2, 3, 27];
const WITH_COMPONENT_MASK: &[u32] = &[2, 6];

const OPERATIONS: Names = &[
    (0, "load"),
    (1, "load_strided"),
    (2, "load_cmask"),
    (3, "load_block2d"),
    (4, "store"),
    (5, "store_strided"),
    (6, "store_cmask"),
    (7, "store_block2d"),
    (8, "atomic_inc"),
    (9, "atomic_dec"),
    (10, "atomic_load"),
    (11, "atomic_store"),
    (12, "atomic_add"),
    (13, "atomic_sub"),
    (14, "atomic_min"),
    (15, "atomic_max"),
    (16, "atomic_umin"),
    (17, "atomic_umax"),
    (18, "atomic_cmpxchg"),
    (19, "atomic_fadd"),
    (20, "atomic_fsub"),
    (21, "atomic_fmin"),
    (22, "atomic_fmax"),
    (23, "atomic_fcmpxchg"),
    (24, "atomic_and"),
    (25, "atomic_or"),
    (26, "atomic_xor"),
    (27, "load_status"),
    (28, "store_uncompressed"),
    (29, "ccs_update"),
    (30, "read_state_info"),
    (31, "fence"),
];

const ADDRESS_SIZES: Names = &[(1, "a16"), (2, "a32"), (3, "a64")];

const DATA_SIZES: Names = &[
    (0, "d8"),
    (1, "d16"),
    (2, "d32"),
    (3, "d64"),
    (4, "d8u32"),
    (5, "d16u32"),
    (6, "d16bf32"),
];

const VECTOR_SIZES: Names = &[
    (0, "V1"),
    (1, "V2"),
    (2, "V3"),
    (3, "V4"),
    (4, "V8"),
    (5, "V16"),
    (6, "V32"),
    (7, "V64"),
];

const SURFACE_KINDS: Names = &[(0, "flat"), (1, "bss"), (2, "ss"), (3, "bti")];

const FENCE_SCOPES: Names = &[
    (0, "threadgroup"),
    (1, "local"),
    (2, "tile"),
    (3, "gpu"),
    (4, "all_gpu"),
    (5, "system_release"),
    (6, "system_acquire"),
];

const FLUSHES: Names = &[
    (0, "none"),
    (1, "evict"),
    (2, "invalidate"),
    (3, "discard"),
    (4, "clean"),
    (5, "l3only"),
    (6, "none_6"),
];

const FENCE_ROUTES: Names = &[(0, "normal_routing"), (1, "route_to_lsc")];

const LOAD_CACHING: Names = &[
    (0, "L1STATE_L3MOCS"),
    (1, "L1UC_L3UC"),
    (2, "L1UC_L3C"),
    (3, "L1C_L3UC"),
    (4, "L1C_L3C"),
    (5, "L1S_L3UC"),
    (6, "L1S_L3C"),
    (7, "L1IAR_L3C"),
];

const STORE_CACHING: Names = &[
    (0, "L1STATE_L3MOCS"),
    (1, "L1UC_L3UC"),
    (2, "L1UC_L3WB"),
    (3, "L1WT_L3UC"),
    (4, "L1WT_L3WB"),
    (5, "L1S_L3UC"),
    (6, "L1S_L3WB"),
    (7, "L1WB_L3WB"),
];

const XE2_LOAD_CACHING: Names = &[
    (0, "L1STATE_L3MOCS"),
    (2, "L1UC_L3UC"),
    (4, "L1UC_L3C"),
    (5, "L1UC_L3CC"),
    (6, "L1C_L3UC"),
    (8, "L1C_L3C"),
    (9, "L1C_L3CC"),
    (10, "L1S_L3UC"),
    (12, "L1S_L3C"),
    (14, "L1IAR_L3IAR"),
];

const OPERATION: Template = &[
    Name(" ( ", &[bits(5, 0)], &[OPERATIONS]),
    Name(", ", &[bits(8, 7)], &[ADDRESS_SIZES]),
];

const DATA: Template = &[
    Name(", ", &[bits(11, 9)], &[DATA_SIZES]),
    Switch {
        on: bits(5, 0),
        cases: &[(WITH_COMPONENT_MASK, &[Components(", ", bits(15, 12))])],
        otherwise: &[
            Name(", ", &[bits(14, 12)], &[VECTOR_SIZES]),
            Flag(", transpose", bit(15)),
        ],
    },
];

const FENCE_OPTIONS: Template = &[
    Name(", ", &[bits(11, 9)], &[FENCE_SCOPES]),
    Name(", ", &[bits(14, 12)], &[FLUSHES]),
    Name(", ", &[bit(18)], &[FENCE_ROUTES]),
];

const STORE_CACHE: Template = &[Name(", ", &[bits(19, 17)], &[STORE_CACHING])];

const CACHE: Template = &[Switch {
    on: bits(5, 0),
    cases: &[(LOADS, &[Name(", ", &[bits(19, 17)], &[LOAD_CACHING])])],
    otherwise: STORE_CACHE,
}];

const XE2_CACHE: Template = &[Switch {
    on: bits(5, 0),
    cases: &[(LOADS, &[Name(", ", &[bits(19, 16)], &[XE2_LOAD_CACHING])])],
    otherwise: STORE_CACHE,
}];

const LENGTHS: Template = &[
    Decimal(" dst_len = ", bits(24, 20)),
    Decimal(", src0_len = ", bits(28, 25)),
    Text(","),
];

const SURFACE_KIND: Template = &[Name(" ", &[bits(30, 29)], &[SURFACE_KINDS]), Text(" )")];

pub(super) const GEN12_5: Template = &[
    Group(OPERATION),
    Switch {
        on: bits(5, 0),
        cases: &[(&[FENCE], FENCE_OPTIONS)],
        otherwise: &[Group(DATA), Group(CACHE)],
    },
    Group(LENGTHS),
    IfExtended(&[Decimal(" src1_len = ", extended(9, 6))]),
    Group(SURFACE_KIND),
];

pub(super) const XE2: Template = &[
    Group(OPERATION),
    Switch {
        on: bits(5, 0),
        cases: &[(&[FENCE], FENCE_OPTIONS)],
        otherwise: &[Group(DATA), Group(XE2_CACHE)],
    },
    Group(LENGTHS),
    IfExtended(&[Decimal(" src1_len = ", extended(10, 6))]),
    Group(SURFACE_KIND),
];

pub(super) const XE2_URB: Template = &[
    Group(OPERATION),
    Switch {
        on: bits(5, 0),
        cases: &[(&[FENCE], FENCE_OPTIONS)],
        otherwise: &[Group(DATA), Group(XE2_CACHE)],
    },
    Group(LENGTHS),
    Decimal(" src1_len = ", extended(10, 6)),
    Group(SURFACE_KIND),
];

/// What the extended descriptor says of the surface.
pub(super) const SURFACE: Template = &[
    Switch {
        on: bits(30, 29),
        cases: &[
            (&[0], &[Decimal(" base_offset ", extended(31, 12))]),
            (
                &[3],
                &[
                    Decimal(" BTI ", extended(31, 24)),
                    Decimal("  base_offset ", extended(23, 12)),
                ],
            ),
        ],
        otherwise: &[Decimal(" surface_state_index ", extended(31, 6))],
    },
    Text(" "),
];
