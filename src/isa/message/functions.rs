//! The shared functions of each generation, by their id (SFID).

use super::template::{Names, Part::*, Template, extended};
use super::{Role, SharedFunction, data_port, lsc, sampler, urb};
use crate::isa::bits::{ABSENT, bit, bits};

pub(in crate::isa) type SharedFunctions = [SharedFunction; 16];

const GATEWAY_OPERATIONS: Names = &[
    (0, "open"),
    (1, "close"),
    (2, "forward msg"),
    (3, "get timestamp"),
    (4, "barrier msg"),
    (5, "update state"),
    (6, "mmio read/write"),
];

const GATEWAY: Template = &[Name(" (", &[bits(2, 0)], &[GATEWAY_OPERATIONS]), Text(")")];

const RAY_TRACING: Template = &[
    Name(" SIMD", &[bit(8)], &[&[(0, "8"), (1, "16")]]),
    Text(","),
];

const LENGTHS: Template = &[
    IfDescriptor(&[Decimal(" mlen ", bits(28, 25))]),
    IfExtended(&[Decimal(" ex_mlen ", extended(10, 6))]),
    IfDescriptor(&[Decimal(" rlen ", bits(24, 20))]),
];

const fn function(name: &'static str, descriptor: Template) -> SharedFunction {
    SharedFunction {
        name,
        descriptor,
        summary: LENGTHS,
        role: Role::Other,
    }
}

const fn cached(name: &'static str, descriptor: Template) -> SharedFunction {
    SharedFunction {
        summary: lsc::SURFACE,
        role: Role::LoadStoreCache,
        ..function(name, descriptor)
    }
}

const fn data_cache(descriptor: Template) -> SharedFunction {
    SharedFunction {
        role: Role::DataCache,
        ..function("data", descriptor)
    }
}

const fn render(descriptor: Template, role: Role) -> SharedFunction {
    SharedFunction {
        role,
        ..function("render", descriptor)
    }
}

const fn with(
    mut functions: SharedFunctions,
    changes: &[(usize, SharedFunction)],
) -> SharedFunctions {
    let mut row = 0;
    while row < changes.len() {
        functions[changes[row].0] = changes[row].1;
        row += 1;
    }
    functions
}

const GEN9_TARGETS: Role = Role::RenderCache {
    message_type: bits(17, 14),
    null_target: extended(20, 20),
};

pub(in crate::isa) static GEN6: SharedFunctions = with(
    [function("reserved", &[]); 16],
    &[
        (0, function("null", &[])),
        (2, function("sampler", sampler::GEN6)),
        (
            3,
            SharedFunction {
                role: Role::Gateway,
                ..function("gateway", GATEWAY)
            },
        ),
        (4, function("dp_sampler", data_port::GEN6_READ_ONLY)),
        (
            5,
            render(
                data_port::GEN6_RENDER,
                Role::RenderCache {
                    message_type: bits(16, 13),
                    null_target: ABSENT,
                },
            ),
        ),
        (6, function("urb", urb::GEN6)),
        (7, function("thread_spawner", &[])),
        (8, function("vme", &[])),
        (9, function("const", data_port::GEN6_READ_ONLY)),
    ],
);

pub(in crate::isa) static GEN7: SharedFunctions = with(
    GEN6,
    &[
        (2, function("sampler", sampler::GEN7)),
        (4, function("dp_sampler", data_port::GEN7_READ_ONLY)),
        (
            5,
            render(
                data_port::GEN7_RENDER,
                Role::RenderCache {
                    message_type: bits(17, 14),
                    null_target: ABSENT,
                },
            ),
        ),
        (6, function("urb", urb::GEN7)),
        (9, function("const", data_port::GEN7_READ_ONLY)),
        (10, data_cache(data_port::GEN7_CACHE0)),
        (11, function("pixel interp", sampler::PIXEL_INTERPOLATOR)),
        (12, function("dp data 1", data_port::CACHE1)),
        (13, function("cre", &[])),
    ],
);

pub(in crate::isa) static GEN8: SharedFunctions = with(
    GEN7,
    &[
        (6, function("urb", urb::GEN8)),
        (10, data_cache(data_port::GEN8_CACHE0)),
    ],
);

pub(in crate::isa) static GEN9: SharedFunctions = with(
    GEN8,
    &[
        (4, function("dp_sampler", data_port::GEN9_READ_ONLY)),
        (5, render(data_port::GEN9_RENDER, GEN9_TARGETS)),
        (9, function("const", data_port::GEN9_READ_ONLY)),
    ],
);

pub(in crate::isa) static GEN12_5: SharedFunctions = with(
    GEN9,
    &[
        (1, cached("ugml", lsc::GEN12_5)),
        (8, function("rt accel", RAY_TRACING)),
        (13, cached("tgm", lsc::GEN12_5)),
        (14, cached("slm", lsc::GEN12_5)),
        (15, cached("ugm", lsc::GEN12_5)),
    ],
);

pub(in crate::isa) static XE2: SharedFunctions = with(
    GEN12_5,
    &[
        (1, function("reserved", &[])),
        (2, function("sampler", sampler::XE2)),
        (5, render(data_port::XE2_RENDER, GEN9_TARGETS)),
        (6, cached("urb", lsc::XE2_URB)),
        (13, cached("tgm", lsc::XE2)),
        (14, cached("slm", lsc::XE2)),
        (15, cached("ugm", lsc::XE2)),
    ],
);
