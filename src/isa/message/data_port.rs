//! Messages to the data ports that came before the load/store cache, and to render targets.

use super::template::{Names, Part::*, Template};
use crate::isa::bits::{ABSENT, bit, bits};

pub(super) const GEN6_READ_ONLY: Template = &[
    Decimal(" (bti ", bits(7, 0)),
    Decimal(", msg_ctrl ", bits(12, 8)),
    Decimal(", msg_type ", bits(16, 13)),
    Decimal(", write_commit ", bit(17)),
    Text(")"),
];

const READ_ONLY: Template = &[
    Decimal(" (bti ", bits(7, 0)),
    Decimal(", msg_ctrl ", bits(13, 8)),
    Decimal(", msg_type ", bits(18, 14)),
];
pub(super) const GEN7_READ_ONLY: Template = &[
    Group(READ_ONLY),
    Decimal(", write_commit ", ABSENT),
    Text(")"),
];
pub(super) const GEN9_READ_ONLY: Template = &[Group(READ_ONLY), Text(")")];

pub(super) const RENDER_TARGET_WRITE: u32 = 12;

const GEN6_RENDER_TYPES: Names = &[
    (0, "OWORD block read"),
    (1, "RT UNORM read"),
    (2, "OWORD dual block read"),
    (4, "media block read"),
    (5, "OWORD unaligned block read"),
    (6, "DWORD scattered read"),
    (7, "DWORD atomic write"),
    (8, "OWORD block write"),
    (9, "OWORD dual block write"),
    (10, "media block write"),
    (11, "DWORD scattered write"),
    (12, "RT write"),
    (13, "streamed VB write"),
    (14, "RT UNORM write"),
];

const GEN7_RENDER_TYPES: Names = &[
    (4, "media block read"),
    (5, "typed surface read"),
    (6, "typed atomic op"),
    (7, "memory fence"),
    (10, "media block write"),
    (12, "RT write"),
    (13, "typed surface write"),
];

const GEN9_RENDER_TYPES: Names = &[(12, "RT write"), (13, "RT read")];

const WRITE_KINDS: Names = &[
    (0, "SIMD16"),
    (1, "SIMD16/RepData"),
    (2, "SIMD8/DualSrcLow"),
    (3, "SIMD8/DualSrcHigh"),
    (4, "SIMD8"),
    (5, "SIMD8/ImageWrite"),
    (7, "SIMD16/RepData-111"),
];

const XE2_WRITE_KINDS: Names = &[(0, "SIMD16"), (1, "SIMD32"), (2, "SIMD16/DualSrc")];

const WRITE_FLAGS: Template = &[Flag(" Hi", bit(11)), Flag(" LastRT", bit(12))];
const WRITE: Template = &[
    Name(" ", &[bits(10, 8)], &[WRITE_KINDS]),
    Group(WRITE_FLAGS),
];
// Mesa's syntax has a decimal number after this "0x".
const RENDER_CONTROL: Template = &[Decimal(" MsgCtrl = 0x", bits(13, 8))];

pub(super) const GEN6_RENDER: Template = &[
    Name(" ", &[bits(16, 13)], &[GEN6_RENDER_TYPES]),
    Switch {
        on: bits(16, 13),
        cases: &[(
            &[RENDER_TARGET_WRITE],
            &[Group(WRITE), Flag(" WriteCommit", bit(17))],
        )],
        otherwise: &[Decimal(" MsgCtrl = 0x", bits(12, 8))],
    },
    Decimal(" Surface = ", bits(7, 0)),
];

pub(super) const GEN7_RENDER: Template = &[
    Name(" ", &[bits(17, 14)], &[GEN7_RENDER_TYPES]),
    Switch {
        on: bits(17, 14),
        cases: &[(&[RENDER_TARGET_WRITE], WRITE)],
        otherwise: RENDER_CONTROL,
    },
    Decimal(" Surface = ", bits(7, 0)),
];

pub(super) const GEN9_RENDER: Template = &[
    Name(" ", &[bits(17, 14)], &[GEN9_RENDER_TYPES]),
    Switch {
        on: bits(17, 14),
        cases: &[(
            &[RENDER_TARGET_WRITE],
            &[Group(WRITE), Flag(" CoarseWrite", bit(18))],
        )],
        otherwise: RENDER_CONTROL,
    },
    Decimal(" Surface = ", bits(7, 0)),
];

pub(super) const XE2_RENDER: Template = &[
    Name(" ", &[bits(17, 14)], &[GEN9_RENDER_TYPES]),
    Switch {
        on: bits(17, 14),
        cases: &[(
            &[RENDER_TARGET_WRITE],
            &[
                Name(" ", &[bits(10, 8)], &[XE2_WRITE_KINDS]),
                Group(WRITE_FLAGS),
                Flag(" CoarseWrite", bit(18)),
            ],
        )],
        otherwise: RENDER_CONTROL,
    },
    Decimal(" Surface = ", bits(7, 0)),
];

const ATOMICS: Names = &[
    (0, "cmpwr8b"),
    (1, "and"),
    (2, "or"),
    (3, "xor"),
    (4, "mov"),
    (5, "inc"),
    (6, "dec"),
    (7, "add"),
    (8, "sub"),
    (9, "revsub"),
    (10, "imax"),
    (11, "imin"),
    (12, "umax"),
    (13, "umin"),
    (14, "cmpwr"),
    (15, "predec"),
];

const FLOAT_ATOMICS: Names = &[(1, "fmax"), (2, "fmin"), (3, "fcmpwr"), (4, "fadd")];

const BLOCK_SIZES: Names = &[
    (0, "1-low"),
    (1, "1-high"),
    (2, "2"),
    (3, "4"),
    (4, "8"),
    (5, "16"),
];

const ATOMIC: Template = &[Name(" ", &[bits(11, 8)], &[ATOMICS])];
const ATOMIC_WIDTH: Template = &[
    Name("SIMD", &[bit(12)], &[&[(0, "16"), (1, "8")]]),
    Text(","),
];
const BLOCK: Template = &[
    Name("owords = ", &[bits(10, 8)], &[BLOCK_SIZES]),
    Decimal(", aligned = ", bits(12, 11)),
];

// Mesa's syntax spells type 11 this way.
const CACHE0_TYPES: Names = &[
    (0, "DC OWORD block read"),
    (1, "DC unaligned OWORD block read"),
    (2, "DC OWORD dual block read"),
    (3, "DC DWORD scattered read"),
    (4, "DC byte scattered read"),
    (5, "DC untyped surface read"),
    (6, "DC untyped atomic"),
    (7, "DC mfence"),
    (8, "DC OWORD block write"),
    (10, "DC OWORD dual block write"),
    (11, "DC DWORD scatterd write"),
    (12, "DC byte scattered write"),
    (13, "DC untyped surface write"),
];

const CACHE0_SURFACE: Template = &[
    Name(" (", &[bits(17, 14)], &[CACHE0_TYPES]),
    Decimal(", bti ", bits(7, 0)),
    Text(", "),
    Switch {
        on: bits(17, 14),
        cases: &[(&[6], ATOMIC), (&[0, 8], BLOCK)],
        otherwise: &[Decimal("", bits(13, 8))],
    },
    Text(")"),
];

const SCRATCH: Template = &[
    Name(
        " (DC scratch block ",
        &[bit(17)],
        &[&[(0, "read"), (1, "write")]],
    ),
    Name(
        ", hwords = ",
        &[bits(13, 12)],
        &[&[(0, "1"), (1, "2"), (2, "4"), (3, "8")]],
    ),
    Decimal(", offset = ", bits(11, 0)),
    Text(")"),
];

/// Mesa's syntax for Gen7 reads a scratch message, which has bit 18 set, as a surface message.
pub(super) const GEN7_CACHE0: Template = CACHE0_SURFACE;
pub(super) const GEN8_CACHE0: Template = &[Switch {
    on: bit(18),
    cases: &[(&[1], SCRATCH)],
    otherwise: CACHE0_SURFACE,
}];

const CACHE1_TYPES: Names = &[
    (1, "untyped surface read"),
    (2, "DC untyped atomic op"),
    (3, "DC untyped 4x2 atomic op"),
    (4, "DC media block read"),
    (5, "DC typed surface read"),
    (6, "DC typed atomic"),
    (7, "DC typed 4x2 atomic op"),
    (9, "DC untyped surface write"),
    (10, "DC media block write"),
    (11, "DC atomic counter op"),
    (12, "DC 4x2 atomic counter op"),
    (13, "DC typed surface write"),
    (16, "DC A64 scattered read"),
    (17, "DC A64 untyped surface read"),
    (18, "DC A64 untyped atomic op"),
    (19, "DC A64 untyped atomic half-integer op"),
    (20, "DC A64 oword block read"),
    (21, "DC A64 oword block write"),
    (25, "DC A64 untyped surface write"),
    (26, "DC A64 scattered write"),
    (27, "DC untyped atomic float op"),
    (29, "DC A64 untyped atomic float op"),
    (30, "DC A64 untyped atomic half-float op"),
];

const CHANNELS: Template = &[
    Name(
        "SIMD",
        &[bits(13, 12)],
        &[&[(0, "4x2"), (1, "16"), (2, "8")]],
    ),
    Hex(", Mask = 0x", bits(11, 8), 1),
];

pub(super) const CACHE1: Template = &[
    Name(" (", &[bits(18, 14)], &[CACHE1_TYPES]),
    Decimal(", Surface = ", bits(7, 0)),
    Text(", "),
    Switch {
        on: bits(18, 14),
        cases: &[
            (&[2, 6, 11], &[Group(ATOMIC_WIDTH), Group(ATOMIC)]),
            (&[3, 7, 12, 18, 19], ATOMIC),
            (&[1, 5, 9, 13, 17, 25], CHANNELS),
            (
                &[27, 29, 30],
                &[
                    Group(ATOMIC_WIDTH),
                    Name(" ", &[bits(11, 8)], &[FLOAT_ATOMICS]),
                ],
            ),
            (&[20, 21], BLOCK),
        ],
        otherwise: &[Hex("0x", bits(13, 8), 1)],
    },
    Text(")"),
];
