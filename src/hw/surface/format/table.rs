//! What each format number stores. The numbers' names are in `spec`.

use super::ChannelType::{
    Fixed, Float, Raw, Sint, Snorm, Srgb, Sscaled, Ufloat, Uint, Unorm, Uscaled,
};
use super::Component::{
    Alpha as A, Blue as B, Green as G, Intensity as I, Luminance as L, Red as R, Unused as X,
};
use super::{ChannelType, Component, Compression, Encoding, Facts, YuvOrder};

/// Components and their widths, from the lowest bit up; then each format that has them, with their one type.
type Family = (&'static [(Component, u8)], &'static [(u16, ChannelType)]);

#[rustfmt::skip]
const FAMILIES: &[Family] = &[
    (&[(R, 32), (G, 32), (B, 32), (A, 32)], &[
        (0x000, Float), (0x001, Sint), (0x002, Uint), (0x003, Unorm), (0x004, Snorm),
        (0x007, Sscaled), (0x008, Uscaled), (0x020, Fixed),
    ]),
    (&[(R, 64), (G, 64)], &[(0x005, Float), (0x021, Raw)]),
    (&[(R, 32), (G, 32), (B, 32), (X, 32)], &[(0x006, Float)]),
    (&[(R, 32), (G, 32), (B, 32)], &[
        (0x040, Float), (0x041, Sint), (0x042, Uint), (0x043, Unorm), (0x044, Snorm),
        (0x045, Sscaled), (0x046, Uscaled), (0x050, Fixed),
    ]),
    (&[(R, 16), (G, 16), (B, 16), (A, 16)], &[
        (0x080, Unorm), (0x081, Snorm), (0x082, Sint), (0x083, Uint), (0x084, Float),
        (0x093, Sscaled), (0x094, Uscaled),
    ]),
    (&[(R, 32), (G, 32)], &[
        (0x085, Float), (0x086, Sint), (0x087, Uint), (0x08b, Unorm), (0x08c, Snorm),
        (0x095, Sscaled), (0x096, Uscaled), (0x0a0, Fixed),
    ]),
    (&[(L, 32), (A, 32)], &[(0x08a, Float)]),
    (&[(R, 64)], &[(0x08d, Float), (0x0a1, Raw)]),
    (&[(R, 16), (G, 16), (B, 16), (X, 16)], &[(0x08e, Unorm), (0x08f, Float)]),
    (&[(A, 32), (X, 32)], &[(0x090, Float)]),
    (&[(L, 32), (X, 32)], &[(0x091, Float)]),
    (&[(I, 32), (X, 32)], &[(0x092, Float)]),
    (&[(B, 8), (G, 8), (R, 8), (A, 8)], &[(0x0c0, Unorm), (0x0c1, Srgb)]),
    (&[(R, 10), (G, 10), (B, 10), (A, 2)], &[
        (0x0c2, Unorm), (0x0c3, Srgb), (0x0c4, Uint), (0x1b3, Snorm), (0x1b4, Uscaled),
        (0x1b5, Sscaled), (0x1b6, Sint),
    ]),
    (&[(R, 8), (G, 8), (B, 8), (A, 8)], &[
        (0x0c7, Unorm), (0x0c8, Srgb), (0x0c9, Snorm), (0x0ca, Sint), (0x0cb, Uint),
        (0x0f4, Sscaled), (0x0f5, Uscaled),
    ]),
    (&[(R, 16), (G, 16)], &[
        (0x0cc, Unorm), (0x0cd, Snorm), (0x0ce, Sint), (0x0cf, Uint), (0x0d0, Float),
        (0x0f6, Sscaled), (0x0f7, Uscaled),
    ]),
    (&[(B, 10), (G, 10), (R, 10), (A, 2)], &[
        (0x0d1, Unorm), (0x0d2, Srgb), (0x1b7, Snorm), (0x1b8, Uscaled), (0x1b9, Sscaled),
        (0x1ba, Uint), (0x1bb, Sint),
    ]),
    (&[(R, 32)], &[
        (0x0d6, Sint), (0x0d7, Uint), (0x0d8, Float), (0x0f1, Unorm), (0x0f2, Snorm),
        (0x0f8, Sscaled), (0x0f9, Uscaled), (0x1b2, Fixed),
    ]),
    (&[(L, 32)], &[(0x0dd, Unorm), (0x0e4, Float)]),
    (&[(A, 32)], &[(0x0de, Unorm), (0x0e5, Float)]),
    (&[(L, 16), (A, 16)], &[(0x0df, Unorm), (0x0f0, Float)]),
    (&[(I, 24), (X, 8)], &[(0x0e0, Unorm)]),
    (&[(L, 24), (X, 8)], &[(0x0e1, Unorm)]),
    (&[(A, 24), (X, 8)], &[(0x0e2, Unorm)]),
    (&[(I, 32)], &[(0x0e3, Float)]),
    (&[(B, 8), (G, 8), (R, 8), (X, 8)], &[(0x0e9, Unorm), (0x0ea, Srgb)]),
    (&[(R, 8), (G, 8), (B, 8), (X, 8)], &[(0x0eb, Unorm), (0x0ec, Srgb)]),
    (&[(B, 10), (G, 10), (R, 10), (X, 2)], &[(0x0ee, Unorm)]),
    (&[(R, 10), (G, 10), (B, 10), (X, 2)], &[(0x0f3, Uscaled)]),
    (&[(B, 5), (G, 6), (R, 5)], &[(0x100, Unorm), (0x101, Srgb)]),
    (&[(B, 5), (G, 5), (R, 5), (A, 1)], &[(0x102, Unorm), (0x103, Srgb)]),
    (&[(B, 4), (G, 4), (R, 4), (A, 4)], &[(0x104, Unorm), (0x105, Srgb)]),
    (&[(R, 8), (G, 8)], &[
        (0x106, Unorm), (0x107, Snorm), (0x108, Sint), (0x109, Uint), (0x11c, Sscaled),
        (0x11d, Uscaled),
    ]),
    (&[(R, 16)], &[
        (0x10a, Unorm), (0x10b, Snorm), (0x10c, Sint), (0x10d, Uint), (0x10e, Float),
        (0x11e, Sscaled), (0x11f, Uscaled),
    ]),
    (&[(I, 16)], &[(0x111, Unorm), (0x115, Float)]),
    (&[(L, 16)], &[(0x112, Unorm), (0x116, Float)]),
    (&[(A, 16)], &[(0x113, Unorm), (0x117, Float)]),
    (&[(L, 8), (A, 8)], &[(0x114, Unorm), (0x118, Srgb), (0x126, Uint), (0x127, Sint)]),
    (&[(B, 5), (G, 5), (R, 5), (X, 1)], &[(0x11a, Unorm), (0x11b, Srgb)]),
    (&[(A, 1), (B, 5), (G, 5), (R, 5)], &[(0x124, Unorm)]),
    (&[(A, 4), (B, 4), (G, 4), (R, 4)], &[(0x125, Unorm)]),
    (&[(R, 8)], &[
        (0x140, Unorm), (0x141, Snorm), (0x142, Sint), (0x143, Uint), (0x149, Sscaled),
        (0x14a, Uscaled),
    ]),
    (&[(A, 8)], &[(0x144, Unorm)]),
    (&[(I, 8)], &[(0x145, Unorm), (0x154, Uint), (0x155, Sint)]),
    (&[(L, 8)], &[(0x146, Unorm), (0x14c, Srgb), (0x152, Uint), (0x153, Sint)]),
    (&[(R, 8), (G, 8), (B, 8)], &[
        (0x193, Unorm), (0x194, Snorm), (0x195, Sscaled), (0x196, Uscaled), (0x1a8, Srgb),
        (0x1c8, Uint), (0x1c9, Sint),
    ]),
    (&[(R, 64), (G, 64), (B, 64), (A, 64)], &[(0x197, Float), (0x1bc, Raw)]),
    (&[(R, 64), (G, 64), (B, 64)], &[(0x198, Float), (0x1bd, Raw)]),
    (&[(R, 16), (G, 16), (B, 16)], &[
        (0x19b, Float), (0x19c, Unorm), (0x19d, Snorm), (0x19e, Sscaled), (0x19f, Uscaled),
        (0x1b0, Uint), (0x1b1, Sint),
    ]),
    (&[(R, 11), (G, 11), (B, 10)], &[(0x0d3, Ufloat)]),
];

/// The sides that an ASTC block can have, by the three bits that its format number has for each.
const ASTC_SIDES: [u8; 8] = [4, 5, 6, 0, 8, 0, 10, 12];

pub(super) fn look_up(number: u16) -> Facts {
    let of_one_type = FAMILIES.iter().find_map(|(components, members)| {
        let (_, kind) = members.iter().find(|(member, _)| *member == number)?;
        let channels = components.iter().map(|&(component, bits)| match kind {
            // Alpha is never sRGB.
            Srgb if component == A => (component, bits, Unorm),
            _ => (component, bits, *kind),
        });
        Some(Facts::of_channels(channels))
    });
    of_one_type
        .or_else(|| Some(Facts::of_channels(mixed(number)?.iter().copied())))
        .or_else(|| compressed(number))
        .unwrap_or_else(|| other(number))
}

/// Formats whose channels differ in type, or that repeat another's layout for a special use.
#[rustfmt::skip]
fn mixed(number: u16) -> Option<&'static [(Component, u8, ChannelType)]> {
    Some(match number {
        0x088 => &[(R, 32, Float), (X, 32, Raw)],
        0x089 => &[(X, 32, Raw), (G, 8, Uint), (X, 24, Raw)],
        0x097 => &[(R, 32, Float), (G, 32, Float)],
        0x0c5 => &[(R, 10, Snorm), (G, 10, Snorm), (B, 10, Snorm), (A, 2, Unorm)],
        0x0d5 => &[(R, 10, Ufloat), (G, 10, Ufloat), (B, 10, Ufloat), (A, 2, Unorm)],
        0x0d9 => &[(R, 24, Unorm), (X, 8, Raw)],
        0x0da => &[(X, 24, Raw), (G, 8, Uint)],
        0x0e6 => &[(X, 8, Raw), (B, 8, Unorm), (G, 8, Snorm), (R, 8, Snorm)],
        0x0e7 => &[(A, 8, Unorm), (X, 8, Raw), (G, 8, Snorm), (R, 8, Snorm)],
        0x0e8 => &[(B, 8, Unorm), (X, 8, Raw), (G, 8, Snorm), (R, 8, Snorm)],
        0x119 => &[(R, 5, Snorm), (G, 5, Snorm), (B, 6, Unorm)],
        0x150 => &[(G, 8, Unorm)],
        _ => return None,
    })
}

fn compressed(number: u16) -> Option<Facts> {
    use Compression::*;
    let (compression, kind, bytes) = match number {
        0x180 => (Bc1Opaque, Srgb, 8),
        0x191 => (Bc1Opaque, Unorm, 8),
        0x186 => (Bc1, Unorm, 8),
        0x18b => (Bc1, Srgb, 8),
        0x187 => (Bc2, Unorm, 16),
        0x18c => (Bc2, Srgb, 16),
        0x188 => (Bc3, Unorm, 16),
        0x18d => (Bc3, Srgb, 16),
        0x189 => (Bc4, Unorm, 8),
        0x199 => (Bc4, Snorm, 8),
        0x18a => (Bc5, Unorm, 16),
        0x19a => (Bc5, Snorm, 16),
        0x1a1 => (Bc6, Float, 16),
        0x1a4 => (Bc6, Ufloat, 16),
        0x1a2 => (Bc7, Unorm, 16),
        0x1a3 => (Bc7, Srgb, 16),
        0x1a9 => (Etc1, Unorm, 8),
        0x1aa => (Etc2, Unorm, 8),
        0x1af => (Etc2, Srgb, 8),
        0x1c0 => (Etc2Punchthrough, Unorm, 8),
        0x1c1 => (Etc2Punchthrough, Srgb, 8),
        0x1c2 => (Etc2Alpha, Unorm, 16),
        0x1c3 => (Etc2Alpha, Srgb, 16),
        0x1ab => (EacRed, Unorm, 8),
        0x1ad => (EacRed, Snorm, 8),
        0x1ac => (EacRedGreen, Unorm, 16),
        0x1ae => (EacRedGreen, Snorm, 16),
        0x192 => (Fxt1, Unorm, 16),
        0x200..=0x23f => (Astc, Srgb, 16),
        0x240..=0x27f => (Astc, Unorm, 16),
        0x340..=0x37f => (Astc, Float, 16),
        _ => return None,
    };
    let block = match compression {
        Astc => [number >> 3, number].map(|bits| ASTC_SIDES[usize::from(bits % 8)]),
        Fxt1 => [8, 4],
        _ => [4, 4],
    };
    let encoding = Encoding::Compressed(compression, kind);
    (!block.contains(&0)).then(|| Facts::of_blocks(encoding, block, bytes))
}

fn other(number: u16) -> Facts {
    let (encoding, bytes) = match number {
        0x0ed => (Encoding::SharedExponent, 4),
        0x182 => (Encoding::Yuv(YuvOrder::Yuyv), 2),
        0x183 => (Encoding::Yuv(YuvOrder::Vyuy), 2),
        0x18f => (Encoding::Yuv(YuvOrder::Yvyu), 2),
        0x190 => (Encoding::Yuv(YuvOrder::Uyvy), 2),
        0x1a5 => (Encoding::Planar, 1),
        0x1a6 => (Encoding::Planar, 2),
        // Untyped bytes, and indices into a palette.
        0x1ff | 0x147 | 0x148 | 0x14b | 0x14d..=0x14f => (Encoding::Opaque, 1),
        0x10f | 0x110 | 0x122 | 0x123 => (Encoding::Opaque, 2),
        _ => (Encoding::Opaque, 0),
    };
    Facts::of_blocks(encoding, [1, 1], bytes)
}
