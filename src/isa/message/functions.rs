//! The shared functions of each generation, by their id (SFID).

use super::template::{Names, Part::*, Template, extended};
use super::{Cache, SharedFunction, Unit, data_port, lsc, sampler, urb};
use crate::isa::bits::{bit, bits};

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

const fn function(name: &'static str, unit: Unit, descriptor: Template) -> SharedFunction {
    SharedFunction {
        name,
        descriptor,
        summary: LENGTHS,
        unit,
    }
}

const fn cached(name: &'static str, cache: Cache, descriptor: Template) -> SharedFunction {
    SharedFunction {
        summary: lsc::SURFACE,
        ..function(name, Unit::LoadStore(cache), descriptor)
    }
}

const fn data_cache(descriptor: Template) -> SharedFunction {
    function("data", Unit::DataCache0, descriptor)
}

const fn render(descriptor: Template) -> SharedFunction {
    function("render", Unit::RenderCache, descriptor)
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

pub(in crate::isa) static GEN6: SharedFunctions = with(
    [function("reserved", Unit::Other, &[]); 16],
    &[
        (0, function("null", Unit::Other, &[])),
        (2, function("sampler", Unit::Sampler, sampler::GEN6)),
        (3, function("gateway", Unit::Gateway, GATEWAY)),
        (
            4,
            function("dp_sampler", Unit::ReadOnlyCache, data_port::GEN6_READ_ONLY),
        ),
        (5, render(data_port::GEN6_RENDER)),
        (6, function("urb", Unit::Urb, urb::GEN6)),
        (7, function("thread_spawner", Unit::Other, &[])),
        (8, function("vme", Unit::Other, &[])),
        (
            9,
            function("const", Unit::ReadOnlyCache, data_port::GEN6_READ_ONLY),
        ),
    ],
);

pub(in crate::isa) static GEN7: SharedFunctions = with(
    GEN6,
    &[
        (2, function("sampler", Unit::Sampler, sampler::GEN7)),
        (
            4,
            function("dp_sampler", Unit::ReadOnlyCache, data_port::GEN7_READ_ONLY),
        ),
        (5, render(data_port::GEN7_RENDER)),
        (6, function("urb", Unit::Urb, urb::GEN7)),
        (
            9,
            function("const", Unit::ReadOnlyCache, data_port::GEN7_READ_ONLY),
        ),
        (10, data_cache(data_port::GEN7_CACHE0)),
        (
            11,
            function(
                "pixel interp",
                Unit::PixelInterpolator,
                sampler::PIXEL_INTERPOLATOR,
            ),
        ),
        (
            12,
            function("dp data 1", Unit::DataCache1, data_port::CACHE1),
        ),
        (13, function("cre", Unit::Other, &[])),
    ],
);

pub(in crate::isa) static GEN8: SharedFunctions = with(
    GEN7,
    &[
        (6, function("urb", Unit::Urb, urb::GEN8)),
        (10, data_cache(data_port::GEN8_CACHE0)),
    ],
);

pub(in crate::isa) static GEN9: SharedFunctions = with(
    GEN8,
    &[
        (
            4,
            function("dp_sampler", Unit::ReadOnlyCache, data_port::GEN9_READ_ONLY),
        ),
        (5, render(data_port::GEN9_RENDER)),
        (
            9,
            function("const", Unit::ReadOnlyCache, data_port::GEN9_READ_ONLY),
        ),
    ],
);

pub(in crate::isa) static GEN12_5: SharedFunctions = with(
    GEN9,
    &[
        (1, cached("ugml", Cache::Untyped, lsc::GEN12_5)),
        // The thread spawner's place goes to the dispatcher of ray tracing shaders.
        (7, function("thread_spawner", Unit::RayTracing, &[])),
        (8, function("rt accel", Unit::RayTracing, RAY_TRACING)),
        (13, cached("tgm", Cache::Typed, lsc::GEN12_5)),
        (14, cached("slm", Cache::Shared, lsc::GEN12_5)),
        (15, cached("ugm", Cache::Untyped, lsc::GEN12_5)),
    ],
);

pub(in crate::isa) static XE2: SharedFunctions = with(
    GEN12_5,
    &[
        (1, function("reserved", Unit::Other, &[])),
        (2, function("sampler", Unit::Sampler, sampler::XE2)),
        (5, render(data_port::XE2_RENDER)),
        (6, cached("urb", Cache::Urb, lsc::XE2_URB)),
        (13, cached("tgm", Cache::Typed, lsc::XE2)),
        (14, cached("slm", Cache::Shared, lsc::XE2)),
        (15, cached("ugm", Cache::Untyped, lsc::XE2)),
    ],
);
