use proptest::prelude::*;

use crate::hw::surface::{ChannelType, Component, Encoding, Format};
use crate::testing::seeded;

fn all() -> impl Iterator<Item = Format> {
    (0..1024).map(Format::from_number)
}

fn named(name: &str) -> Format {
    all().find(|format| format.name() == Some(name)).unwrap()
}

fn packed(name: &str, values: [u32; 4]) -> u32 {
    let mut bytes = [0; 4];
    named(name).pack(values, &mut bytes).unwrap();
    u32::from_le_bytes(bytes)
}

fn floats(values: [f32; 4]) -> [u32; 4] {
    values.map(f32::to_bits)
}

#[test]
fn each_format_stores_what_its_name_says() {
    for format in all().filter(|format| format.encoding() == Encoding::Channels) {
        let name = format.name().unwrap();
        for channel in format.channels() {
            let letter = &format!("{:?}", channel.component)[..1];
            let kind = match channel.kind {
                ChannelType::Ufloat => "FLOAT".into(),
                ChannelType::Raw => "PASSTHRU".into(),
                kind => format!("{kind:?}").to_uppercase(),
            };
            let is_luma = name == "Y8_UNORM" && channel.component == Component::Green;
            let after = name.split_once(&format!("{letter}{}", channel.bits));
            assert!(
                is_luma || after.is_some_and(|(_, rest)| rest.contains(&kind)),
                "{name}: {channel:?}"
            );
        }
    }
    let sized = |name| (named(name).block(), named(name).block_bytes());
    assert_eq!(sized("R64G64B64_FLOAT"), ([1, 1], 24));
    assert_eq!(sized("BC1_UNORM"), ([4, 4], 8));
    assert_eq!(sized("ASTC_HDR_2D_10X6_FLT16"), ([10, 6], 16));
    assert_eq!(sized("ASTC_LDR_2D_12X10_U8SRGB"), ([12, 10], 16));
}

#[test]
fn only_formats_of_less_than_a_byte_have_no_size() {
    let sizeless = all().filter(|format| format.block_bytes() == 0);
    assert_eq!(
        sizeless.filter_map(Format::name).collect::<Vec<_>>(),
        [
            "R1_UNORM",
            "P2_UNORM_PALETTE0",
            "P2_UNORM_PALETTE1",
            "MONO8"
        ]
    );
}

#[test]
fn packing_clamps_and_rounds_to_the_nearest() {
    let color = floats([0.5, 2.0, -1.0, f32::NAN]);
    assert_eq!(packed("R8G8B8A8_UNORM", color), 0x0000_ff80);
    assert_eq!(packed("B8G8R8A8_UNORM", color), 0x0080_ff00);
    assert_eq!(packed("R8G8B8A8_SNORM", color), 0x0081_7f40);
    assert_eq!(packed("B5G6R5_UNORM", color), 16 << 11 | 63 << 5);
    assert_eq!(packed("R8G8B8A8_UNORM_SRGB", floats([0.5; 4])), 0x80bc_bcbc);
    assert_eq!(packed("R16G16_FLOAT", color), 0x4000_3800);
    assert_eq!(packed("R8G8_UINT", [300, 7, 0, 0]), 0x07ff);
    assert_eq!(packed("R8G8_SINT", [-300_i32 as u32, 300, 0, 0]), 0x7f80);
    assert_eq!(
        packed("R11G11B10_FLOAT", floats([1.0, 1e9, -1.0, 0.0])),
        0x3c0 | 0x7bf << 11
    );
    assert_eq!(
        packed("R9G9B9E5_SHAREDEXP", floats([1.0, 0.5, 0.0, 0.0])),
        256 | 128 << 9 | 16 << 27
    );
}

#[test]
fn unpacking_fills_in_missing_channels() {
    let unpacked = |name, bytes: &[u8]| named(name).unpack(bytes);
    assert_eq!(unpacked("R8_UINT", &[9]), Some([9, 0, 0, 1]));
    assert_eq!(unpacked("R8_SINT", &[0xff]), Some([u32::MAX, 0, 0, 1]));
    assert_eq!(
        unpacked("R8_SNORM", &[0x80]),
        Some(floats([-1.0, 0.0, 0.0, 1.0]))
    );
    assert_eq!(
        unpacked("L8A8_UNORM", &[51, 0]),
        Some(floats([0.2, 0.2, 0.2, 0.0]))
    );
    assert_eq!(
        unpacked("R32_SFIXED", &[0, 0x80, 1, 0]),
        Some(floats([1.5, 0.0, 0.0, 1.0]))
    );
    assert_eq!(unpacked("R16_UINT", &[9]), None);
    assert_eq!(unpacked("BC1_UNORM", &[0; 8]), None);
}

#[test]
fn a_channel_that_is_not_written_keeps_its_bits() {
    let mut bytes = [0xff; 2];
    named("B5G6R5_UNORM").pack_some([None, Some(0), None, None], &mut bytes);
    assert_eq!(u16::from_le_bytes(bytes), 0xf81f);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn what_was_unpacked_packs_to_the_same_values(bytes: [u8; 32]) {
        for format in all().filter(|format| format.is_plain()) {
            let values = format.unpack(&bytes).unwrap();
            let mut again = [0; 32];
            format.pack(values, &mut again).unwrap();
            let numbers = format.unpack_numbers(&bytes).unwrap();
            // A float cannot hold every 32-bit fraction, and a NaN has many spellings.
            let is_exact = format.channels().iter().all(|channel| {
                channel.bits < 32 || !matches!(channel.kind, ChannelType::Unorm | ChannelType::Snorm)
            });
            if is_exact && !numbers.iter().any(|number| number.is_nan()) {
                prop_assert_eq!(format.unpack(&again), Some(values), "{}", format);
            }
        }
    }
}
