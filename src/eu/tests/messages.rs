//! Loads, stores, atomics, barriers, texel fetches and render target writes.

use super::*;
use crate::eu::outcome::MessageKind;
use crate::hw::surface::{Format, SampleLayout, SurfaceKind, Tiling};

const RGBA8_UNORM: u32 = 0xc7;
const R32_UINT: u32 = 0xd7;
const R32_FLOAT: u32 = 0xd8;

/// A linear image of 4 by 2 texels of four bytes, at the start of the buffer.
fn image(platform: &str, format: u32) -> Surface {
    let generation = platform.parse::<crate::Device>().unwrap().generation();
    Surface::plain(
        generation,
        BUFFER,
        Format::from_number(format),
        [4, 2],
        16,
        Tiling::Linear,
    )
}

fn buffer(bytes: u64) -> Surface {
    Surface {
        kind: SurfaceKind::Buffer,
        elements: bytes,
        pitch: 1,
        ..image("tgl", 0x1ff)
    }
}

fn bound(platform: &str, text: &str, surface: Surface) -> Setup {
    Setup {
        surfaces: vec![surface],
        ..Setup::new(platform, text)
    }
}

#[test]
fn past_a_buffer_reads_give_zero_and_writes_are_dropped() {
    let text = "
        shl(8) g10 g1 2
        send.data1(8) g20 g10 null 0x02106e00 0
        add(8) g21 g20 1
        send.data1(8) null g10 g21 0x02026e00 0x40";
    let ran = bound("tgl", text, buffer(12))
        .with_memory(&[5, 6, 7, 8])
        .run();
    assert_eq!(ran.known("g20"), [5, 6, 7, 0, 0, 0, 0, 0]);
    assert_eq!(ran.written(4), [Some(6), Some(7), Some(8), None]);
    let counters = &ran.outcome.counters;
    assert_eq!((counters.bytes_read, counters.bytes_written), (12, 12));
    assert_eq!(
        Vec::from_iter(counters.messages()),
        [
            (MessageKind::Load, 1),
            (MessageKind::Store, 1),
            (MessageKind::EndOfThread, 1)
        ]
    );
}

#[test]
fn an_unmapped_address_is_a_fault_with_its_instruction() {
    let text = "
        mov(1) g10:UQ 0x100ff8:UQ nomask
        send.ugm(1) g20 g10 null 0x0210b580 0 nomask";
    let ran = Setup::new("dg2", text).run();
    use LaneValue::{Bits, Unknown};
    assert_eq!(ran.values("g20")[..4], [Bits(0), Bits(0), Unknown, Unknown]);
    let fault = ran.outcome.faults[0];
    assert_eq!(
        (fault.offset, fault.cause),
        (16, Cause::UnmappedRead(0x10_1000))
    );
}

#[test]
fn a_store_to_an_unknown_address_stops_and_casts_doubt_on_the_group() {
    let text = "
        shl(8) g10 g1 2
        send.data1(8) null g10 g1 0x02026e00 0x40
        send.data1(8) null g99 g1 0x02026e00 0x40";
    let ran = bound("tgl", text, buffer(64)).run();
    assert_eq!(ran.stop(), Some(Cause::UnknownAddress));
    assert_eq!(ran.written(2), [None, None]);
}

#[test]
fn atomics_take_the_lanes_in_order() {
    let text = "mov(8) g10 0 \n send.ugm(8) g20 g10 g1 0x6210050c 0x40";
    let ran = bound("dg2", text, buffer(4)).with_memory(&[100]).run();
    assert_eq!(ran.known("g20"), [100, 100, 101, 103, 106, 110, 115, 121]);
    assert_eq!(ran.written(1), [Some(128)]);
}

#[test]
fn a_barrier_lets_a_thread_see_what_a_later_one_shared() {
    let text = "
        shl(1) g10 g0.2 2
        add(1) g11 g0.2 70
        send.slm(1) null g10 g11 0x02000504 0x40
        send.gateway(1) null g0 null 0x02000004 0 nomask
        sync.bar(1)
        xor(1) g12 g10 4
        send.slm(1) g13 g12 null 0x02100500 0
        send.ugm(1) null g10 g13 0x62000504 0x40";
    let ran = Setup {
        threads: 2,
        ..bound("dg2", text, buffer(8))
    }
    .run();
    assert_eq!(ran.written(2), [Some(71), Some(70)]);
}

#[test]
fn each_thread_has_scratch_space_of_its_own() {
    let text = "
        mov(8) g10 0
        send.data1(8) g20 g10 null 0x02106efb 0
        send.data1(1) null g10 g0 0x02026efb 0x40";
    let mut setup = Setup {
        threads: 2,
        ..Setup::new("tgl", text)
    }
    .with(0, &[9]);
    setup.launch.dispatch_mask = 1;
    let mut seen = Vec::new();
    let on_step = &mut |step: Step| {
        seen.extend(step.written);
        true
    };
    let outcome = run_observed(
        setup.work(),
        &mut Observer {
            group: 0,
            thread: 1,
            on_step,
        },
    );
    assert_eq!(seen[1].values[0], LaneValue::Unknown);
    assert!(outcome.is_complete() && outcome.pages.is_empty());
}

#[test]
fn a_fetch_converts_texels_and_gives_zero_outside() {
    let text = "mov(8) g10 g1 \n mov(8) g11 1 \n send.sampler(8) g20 g10 null 0x0443a000 0";
    let texels = [0, 0, 0, 0, 0xff00_00ff, 0x00ff_0000, 0, 0xff];
    let ran = bound("tgl", text, image("tgl", RGBA8_UNORM))
        .with_memory(&texels)
        .run();
    let one = u64::from(1_f32.to_bits());
    assert_eq!(ran.known("g20"), [one, 0, 0, one, 0, 0, 0, 0]);
    assert_eq!(ran.known("g22"), [0, one, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn a_multisampled_fetch_reads_the_sample_that_it_names() {
    let text = "mov(8) g10 g1 \n mov(16) g13 0 \n send.sampler(8) g20 g10 null 0x0a13c000 0";
    let surface = Surface {
        samples: 2,
        sample_layout: SampleLayout::Layers,
        qpitch: 4,
        ..image("tgl", R32_UINT)
    };
    let ran = bound("tgl", text, surface)
        .with_memory(&Vec::from_iter(100..132))
        .run();
    assert_eq!(ran.known("g20")[..2], [100, 116]);
}

#[test]
fn filtering_makes_only_its_result_unknown() {
    let ran = bound(
        "tgl",
        "send.sampler(8) g20 g1 null 0x04420000 0",
        image("tgl", RGBA8_UNORM),
    )
    .run();
    assert_eq!(ran.values("g20"), [LaneValue::Unknown; 8]);
    assert_eq!(
        ran.outcome.unknown_inputs[0].cause,
        Cause::Unsupported("texture filtering")
    );
    assert!(ran.outcome.is_complete());
}

#[test]
fn gen9_reads_normalized_images_as_their_bits() {
    let red = |platform| {
        let text = "mov(16) g10 0 \n send.data1(8) g20 g10 null 0x04115e00 0";
        let setup = bound(platform, text, image(platform, RGBA8_UNORM));
        setup.with_memory(&[0x1122_33ff]).run().known("g20")[0]
    };
    assert_eq!(red("skl"), 0x1122_33ff);
    assert_eq!(red("icl"), u64::from(1_f32.to_bits()));
}

/// A fragment shader over the image's eight pixels, of which the last is not covered.
fn fragments(text: &str, target: Surface) -> Setup {
    let mut setup = bound("tgl", text, target);
    let mut subspans = [[0, 0]; 8];
    subspans[1] = [2, 0];
    setup.launch.pixels = Some(Pixels {
        subspans,
        covered: 0x7f,
        ..Pixels::default()
    });
    setup
}

#[test]
fn a_target_write_goes_to_the_covered_pixels() {
    let text = "mov(8) g10 g1 \n send.render(8) null g10 null 0x08031400 0";
    let ran = fragments(text, image("tgl", R32_UINT)).run();
    let expected = [0, 1, 4, 5, 2, 3, 6].map(Some);
    assert_eq!(ran.written(8), [&expected[..], &[None]].concat());
}

#[test]
fn a_disabled_channel_keeps_its_bits() {
    let text = "mov(32) g10:F 0x3f000000:F \n send.render(8) null g10 null 0x08031400 0";
    let setup = fragments(text, image("tgl", RGBA8_UNORM)).with_memory(&[0x1122_3344]);
    let ran = Ran::of(Work {
        disabled_channels: [0b0010; 8],
        ..setup.work()
    });
    assert_eq!(ran.written(1), [Some(0x8080_3380)]);
}

#[test]
fn a_computed_depth_goes_to_the_depth_surface() {
    let text = "mov(8) g14:F g1 \n send.render(8) null g10 null 0x0a031400 0x100000";
    let setup = fragments(text, buffer(0));
    let ran = Ran::of(Work {
        depth_output: Some(image("tgl", R32_FLOAT)),
        ..setup.work()
    });
    assert_eq!(
        ran.written(3),
        [0.0, 1.0, 4.0_f32].map(|depth| Some(depth.to_bits()))
    );
}
