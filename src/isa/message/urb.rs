//! Messages to the unified return buffer (URB), until Xe2 moved them to the LSC's format.

use super::template::{Names, Part::*, Template};
use crate::isa::bits::{bit, bits};

const OPERATIONS: Names = &[
    (0, "write HWord"),
    (1, "write OWord"),
    (2, "read HWord"),
    (3, "read OWord"),
    (4, "atomic mov"),
    (5, "atomic inc"),
    (6, "atomic add"),
    (7, "SIMD8 write"),
    (8, "SIMD8 read"),
    (9, "fence"),
];

pub(super) const GEN6: Template = &[
    Decimal(" offset ", bits(9, 4)),
    Name(" ", &[bits(3, 0)], &[&[(0, "urb_write"), (1, "ff_sync")]]),
    Flag(" interleave", bit(10)),
    Flag(" transpose", bit(11)),
    Flag(" allocate", bit(13)),
    Flag(" used", bit(14)),
    Flag(" complete", bit(15)),
];

pub(super) const GEN7: Template = &[
    Decimal(" offset ", bits(13, 3)),
    Name(" ", &[bits(2, 0)], &[OPERATIONS]),
    Flag(" per-slot", bit(16)),
    Flag(" interleave", bit(14)),
    Flag(" complete", bit(15)),
];

pub(super) const GEN8: Template = &[
    Decimal(" offset ", bits(14, 4)),
    Name(" ", &[bits(3, 0)], &[OPERATIONS]),
    Flag(" per-slot", bit(17)),
    Switch {
        on: bits(3, 0),
        cases: &[(&[7, 8], &[Flag(" masked", bit(15))]), (&[9], &[])],
        otherwise: &[Flag(" interleave", bit(15))],
    },
];
