//! Messages to the sampler and the pixel interpolator.

use super::template::{Names, Part::*, Template};
use crate::isa::bits::{bit, bits};

const TYPES: Names = &[
    (0, "sample"),
    (1, "sample_b"),
    (2, "sample_l"),
    (3, "sample_c"),
    (4, "sample_d"),
    (5, "sample_b_c"),
    (6, "sample_l_c"),
    (7, "ld"),
    (8, "gather4"),
    (9, "lod"),
    (10, "resinfo"),
    (11, "sampleinfo"),
    (12, "sample_killpix"),
    (16, "gather4_c"),
    (17, "gather4_po"),
    (18, "gather4_po_c"),
    (20, "sample_d_c"),
    (22, "sample_min"),
    (23, "sample_max"),
    (24, "sample_lz"),
    (25, "sample_c_lz"),
    (26, "ld_lz"),
    (28, "ld2dms_w"),
    (29, "ld_mcs"),
    (30, "ld2dms"),
    (31, "ld2dss"),
];

/// The types that Xe2 adds or changes.
const XE2_TYPES: Names = &[
    (13, "gather4_l"),
    (14, "gather4_b"),
    (15, "gather4_i"),
    (18, "sample_mlod"),
    (19, "sample_c_mlod"),
    (21, "gather4_i_c"),
    (23, "gather4_l_c"),
    (45, "gather4_po_l"),
    (46, "gather4_po_b"),
    (55, "gather4_po_l_c"),
];

const WIDTHS: Names = &[
    (0, "SIMD4x2"),
    (1, "SIMD8"),
    (2, "SIMD16"),
    (3, "SIMD32/64"),
    (5, "SIMD8H"),
    (6, "SIMD16H"),
];

const XE2_WIDTHS: Names = &[(1, "SIMD16"), (2, "SIMD32"), (5, "SIMD16H"), (6, "SIMD32H")];

const BINDINGS: Template = &[
    Decimal(" Surface = ", bits(7, 0)),
    Decimal(" Sampler = ", bits(11, 8)),
];

pub(super) const GEN6: Template = &[
    Name(" ", &[bits(15, 12)], &[TYPES]),
    Name(" ", &[bits(17, 16)], &[WIDTHS]),
    Group(BINDINGS),
];

pub(super) const GEN7: Template = &[
    Name(" ", &[bits(16, 12)], &[TYPES]),
    Name(" ", &[bit(29), bits(18, 17)], &[WIDTHS]),
    Flag(" HP", bit(30)),
    Group(BINDINGS),
];

pub(super) const XE2: Template = &[
    Name(" ", &[bit(31), bits(16, 12)], &[XE2_TYPES, TYPES]),
    Name(" ", &[bit(29), bits(18, 17)], &[XE2_WIDTHS]),
    Flag(" HP", bit(30)),
    Group(BINDINGS),
];

const LOCATIONS: Names = &[
    (0, "per_message_offset"),
    (1, "sample_position"),
    (2, "centroid"),
    (3, "per_slot_offset"),
];

pub(super) const PIXEL_INTERPOLATOR: Template = &[
    Name(" (", &[bit(14)], &[&[(0, "persp"), (1, "linear")]]),
    Name(", ", &[bits(13, 12)], &[LOCATIONS]),
    Hex(", 0x", bits(7, 0), 2),
    Text(")"),
];
