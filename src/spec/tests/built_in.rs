//! The definitions in `genxml/`.

use super::*;
use crate::spec::library::Library;
use crate::spec::merge::Merged;

fn built_in(generation: Generation) -> Definitions {
    Definitions::load(generation, &[Source::BuiltIn]).unwrap()
}

#[test]
fn no_field_overlaps_another_or_passes_the_end() {
    for generation in Generation::ALL {
        let merged = Merged::load(&Library::built_in(), generation)
            .unwrap()
            .unwrap();
        assert_eq!(lint::slips(&merged), [""; 0], "{generation}");
    }
}

#[test]
fn every_command_is_found_by_its_own_opcode_on_its_own_engines() {
    let classes = [
        (Engines::RENDER, EngineClass::Render),
        (Engines::BLITTER, EngineClass::Copy),
        (Engines::VIDEO, EngineClass::Video),
        (Engines::VIDEO_ENHANCE, EngineClass::VideoEnhance),
    ];
    for generation in Generation::ALL {
        let definitions = built_in(generation);
        for layout in definitions.layouts() {
            let Some(header) = layout.header else {
                continue;
            };
            for (_, class) in classes
                .iter()
                .filter(|(engine, _)| header.engines.overlaps(*engine))
            {
                let found = definitions.instruction(header.opcode, *class).unwrap();
                assert_eq!(found.name, layout.name, "{generation}");
            }
        }
    }
}

#[test]
fn a_header_that_only_a_video_engine_runs_gives_its_class() {
    let cases = [
        (0x6800_0100, Some(EngineClass::Video)),        // MFX_WAIT
        (0x7000_0003, Some(EngineClass::Video)),        // MFX_PIPE_MODE_SELECT
        (0x7380_0005, Some(EngineClass::Video)),        // HCP_PIPE_MODE_SELECT
        (0x7402_0011, Some(EngineClass::VideoEnhance)), // VEBOX_STATE
        (0x7000_0007, None),                            // MEDIA_VFE_STATE
        (0x7002_0002, None),                            // MEDIA_INTERFACE_DESCRIPTOR_LOAD
        (0x7105_000d, None),                            // GPGPU_WALKER
        (0x1300_0003, None),                            // MI_FLUSH_DW
        (0x7380_f005, None),                            // Not a command: reserved bits are set.
    ];
    let definitions = built_in(GEN);
    for (header, class) in cases {
        assert_eq!(definitions.video_class(header), class, "{header:#x}");
    }
}

#[test]
fn a_video_command_gives_its_codec_and_picture_size() {
    let definitions = built_in(GEN);
    assert_eq!(
        lines(&definitions, "HCP_PIPE_MODE_SELECT", &[0x7380_0005, 0x21])[1..],
        ["Codec Select: 1 (Encode)", "Codec Standard Select: 1 (VP9)"]
    );
    assert_eq!(
        lines(
            &definitions,
            "AVP_PIC_STATE",
            &[0x71b0_0031, 1079 << 16 | 1919]
        )[1..],
        ["Frame Width: 1919", "Frame Height: 1079"]
    );
}

#[test]
fn an_unknown_header_implies_the_length_of_its_type() {
    let length = |header, class| implied_length(header, class, GEN);
    assert_eq!(length(0x8000_0105, EngineClass::Render), Some(7));
    assert_eq!(length(0x7001_0105, EngineClass::Video), Some(0x107));
    assert_eq!(length(0x73ff_0105, EngineClass::Render), Some(0x107));
    assert_eq!(length(0x7208_0105, EngineClass::Render), Some(7));
    assert_eq!(length(0xe000_0000, EngineClass::Render), None);
}

#[test]
fn haswell_and_broadwell_have_the_layouts_of_gen9_only_where_theirs_are_the_same() {
    let slot = |generation, layout: &str, field: &str| {
        let slot = built_in(generation).layout(layout)?.slot(&[field])?;
        Some((slot.start / 32, slot.width))
    };
    let generations = [Generation::GEN7_5, Generation::GEN8, Generation::GEN9];
    let across = |layout, field| generations.map(|generation| slot(generation, layout, field));
    assert_eq!(
        across("RENDER_SURFACE_STATE", "Surface Base Address"),
        [Some((1, 32)), Some((8, 64)), Some((8, 64))]
    );
    assert_eq!(
        across("STATE_BASE_ADDRESS", "Bindless Surface State Size"),
        [None, None, Some((18, 20))]
    );
    assert_eq!(
        across("3DSTATE_PS_EXTRA", "Pixel Shader Valid"),
        [None, Some((1, 1)), Some((1, 1))]
    );
}
