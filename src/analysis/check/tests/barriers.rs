//! Reads of what earlier work wrote, on a real frame with parts of its barriers taken out.

use super::*;
use crate::spec::dword;

const RENDER_TARGET_FLUSH: u32 = 1 << 12;
const DEPTH_FLUSH: u32 = 1;
const STALL: u32 = 1 << 20;
const TEXTURE_INVALIDATION: u32 = 1 << 10;
const VERTEX_INVALIDATION: u32 = 1 << 4;

/// The findings up to draw `reader` of the sample, once `bits` are cleared in every `PIPE_CONTROL` after draw `writer`.
fn without(bits: u32, writer: u64, reader: u64) -> Vec<String> {
    let open = |bytes| decoder(OpenOptions::new().open_bytes("frames", bytes).unwrap());
    let packed = include_bytes!("../../../../traces/tgl-vk-frames.aub.zst");
    let sound = open(zstd::decode_all(&packed[..]).unwrap());
    let file = sound.capture().bytes();
    let mut bytes = file.to_vec();
    for event in sound.events() {
        if let Event::Command(command) = event
            && command.name() == Some("PIPE_CONTROL")
            && (writer + 1..=reader).contains(&command.draws_before)
        {
            let flags = command.bytes.as_ptr().addr() - file.as_ptr().addr() + 4;
            bytes[flags..flags + 4]
                .copy_from_slice(&(dword(&command.bytes, 1) & !bits).to_le_bytes());
        }
    }
    let changed = open(bytes);
    let selection = Selection::default();
    let found = Checker::new(&changed, &selection).filter(|finding| finding.draw <= Some(reader));
    let describe = |finding: Finding<'_>| {
        format!(
            "{} at {}: {}",
            finding.severity.name(),
            finding.draw.unwrap(),
            finding.sentence()
        )
    };
    found.map(describe).collect()
}

#[test]
fn a_frame_with_all_its_barriers_is_clean() {
    assert_clean(findings(&sample("tgl-vk-frames.aub.zst")));
}

#[test]
fn each_step_between_a_render_target_and_the_sampler_is_needed() {
    for (bits, lacking) in [
        (RENDER_TARGET_FLUSH, "no render target cache flush"),
        (STALL, "no command streamer stall"),
        (TEXTURE_INVALIDATION, "no texture cache invalidation"),
        (
            u32::MAX,
            "no render target cache flush, no command streamer stall and no texture cache invalidation",
        ),
    ] {
        assert_finds(
            without(bits, 7, 8),
            &format!(
                "error at 8: 3DPRIMITIVE_EXTENDED: it samples a render target, with {lacking} since draw 7 wrote it"
            ),
        );
    }
}

#[test]
fn a_step_that_the_read_does_not_need_may_be_left_out() {
    assert_clean(without(DEPTH_FLUSH | VERTEX_INVALIDATION, 7, 8));
}

#[test]
fn vertices_that_a_shader_wrote_need_their_cache_invalidated() {
    assert_finds(
        without(VERTEX_INVALIDATION, 10, 11),
        "warning at 11: 3DPRIMITIVE_EXTENDED: it fetches vertices or indices from a shader's output, \
         with no vertex fetch cache invalidation since draw 10 wrote it",
    );
}

#[test]
fn a_sampled_depth_buffer_needs_its_own_cache_flushed() {
    let found = without(DEPTH_FLUSH, 0, 11);
    assert!(!found.is_empty());
    for finding in found {
        assert!(
            finding.contains("samples a depth or stencil buffer, with no depth cache flush since"),
            "{finding}"
        );
    }
}
