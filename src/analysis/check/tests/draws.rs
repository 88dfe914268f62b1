//! What draws use.

use super::*;

#[test]
fn misaligned_pointer() {
    for (scene, message) in [
        (
            Scene::new().set("vs", 1, KERNEL + 8),
            "3DSTATE_VS: Kernel Start Pointer is 8 past a multiple of 64",
        ),
        (
            Scene::new().set("indices", 2, INDICES + 1),
            "3DSTATE_INDEX_BUFFER: the index buffer is not aligned",
        ),
        (
            Scene::new().write(TABLE, &[SURFACE + 32]),
            "3DSTATE_BINDING_TABLE_POINTERS_VS: VS binding table entry 0 is 32 past",
        ),
    ] {
        assert_finds(
            scene.findings(),
            &format!("error misaligned-pointer {message}"),
        );
    }
}

#[test]
fn unmapped_pointer() {
    for (scene, message) in [
        (
            Scene::new().set("vs", 1, NOWHERE),
            "3DSTATE_VS: the SIMD8 vertex shader is not mapped (0x41000000)",
        ),
        (
            Scene::new().set("viewport", 1, NOWHERE),
            "3DSTATE_VIEWPORT_STATE_POINTERS_CC: CC_VIEWPORT is",
        ),
        (
            Scene::new().set("buffers", 2, NOWHERE),
            "3DSTATE_VERTEX_BUFFERS: vertex buffer 0 is",
        ),
        (
            Scene::new().set("indices", 2, NOWHERE),
            "3DSTATE_INDEX_BUFFER: the index buffer is",
        ),
        (
            Scene::new().write(TABLE, &[NOWHERE]),
            "3DSTATE_BINDING_TABLE_POINTERS_VS: the surface state of",
        ),
        (
            Scene::new().then(&command(0x7a00_0004, &[(1, 1 << 14), (2, NOWHERE)])),
            "PIPE_CONTROL: its Address is",
        ),
        (
            Scene::new().then(&command(0x1200_0002, &[(1, 0x2358), (2, NOWHERE)])),
            "MI_STORE_REGISTER_MEM: its Memory Address is",
        ),
        (
            Scene::new().then(&command(0x1000_0002, &[(1, NOWHERE)])),
            "MI_STORE_DATA_IMM: its Address is",
        ),
        (
            Scene::new().then(&Trace::jump(NOWHERE.into(), 0)),
            "a jump leads here",
        ),
    ] {
        assert_finds(
            scene.findings(),
            &format!("error unmapped-pointer {message}"),
        );
    }
}

#[test]
fn a_pointer_that_nothing_uses_may_lead_nowhere() {
    assert_clean(
        Scene::new()
            .set("vs", 1, NOWHERE)
            .set("vs", 7, 0)
            .findings(),
    );
    assert_clean(
        Scene::new()
            .set("indices", 2, NOWHERE)
            .set("draw", 1, 0)
            .findings(),
    );
    assert_clean(
        Scene::new()
            .set("buffers", 2, NOWHERE)
            .set("elements", 2, 0x2222_0000)
            .findings(),
    );
    assert_clean(
        Scene::new()
            .set("ps", 1, NOWHERE)
            .set("ps", 6, 1)
            .findings(),
    );
    assert_clean(
        Scene::new()
            .then(&command(0x7a00_0004, &[(2, NOWHERE)]))
            .findings(),
    );
    assert_clean(
        Scene::new()
            .then(&command(0x7823_0000, &[(1, NOWHERE)]))
            .findings(),
    );
}

#[test]
fn missing_memory() {
    let scene = Scene::new().write(0x5000, &[0]).set("viewport", 1, 0x5800);
    assert_finds(
        scene.findings(),
        "warning missing-memory 3DSTATE_VIEWPORT_STATE_POINTERS_CC: the trace does not hold CC_VIEWPORT",
    );
    // The GPU may have filled a buffer.
    assert_clean(
        Scene::new()
            .write(0x5000, &[0])
            .set("buffers", 2, HEAP + 0x5800)
            .findings(),
    );
}

#[test]
fn index_range() {
    assert_finds(
        Scene::new().set("draw", 3, 1).findings(),
        "error index-range 3DPRIMITIVE: it reads 6 indices from index 1, but the index buffer holds 6",
    );
    assert_clean(
        Scene::new()
            .set("draw", 3, 1)
            .set("draw", 0, 0x7b00_0405)
            .findings(),
    );
    assert_clean(
        Scene::new()
            .set("indices", 2, 0)
            .set("indices", 4, 0)
            .findings(),
    );
}

#[test]
fn vertex_range() {
    let ending_at = |last: u32| {
        let batch = [
            command(0x7808_0003, &[(1, 16), (2, 0x2000), (3, last)]),
            command(0x7809_0001, &[(1, 1 << 25), (2, 0x1111_0000)]),
            command(0x7b00_0005, &[(1, 4), (2, 3), (4, 1)]),
        ];
        findings(&decoder(bare("hsw", &batch.concat())))
    };
    assert_clean(ending_at(0x2000));
    assert_finds(
        ending_at(0x1000),
        "warning vertex-range 3DSTATE_VERTEX_BUFFERS: vertex buffer 0 starts past its End Address",
    );
}

#[test]
fn missing_state() {
    for (left_out, needed) in [
        ("bases", "STATE_BASE_ADDRESS"),
        ("indices", "3DSTATE_INDEX_BUFFER"),
        ("buffers", "vertex buffer 0"),
        ("table", "3DSTATE_BINDING_TABLE_POINTERS_VS"),
        ("ps", "3DSTATE_PS"),
    ] {
        assert_finds(
            Scene::new().without(&[left_out]).findings(),
            &format!("error missing-state 3DPRIMITIVE: it needs {needed},"),
        );
    }
    assert_clean(Scene::new().without(&["vs"]).set("draw", 2, 0).findings());
}

#[test]
fn state_belongs_to_its_context() {
    let draw = [
        Scene::new().without(&["indices"]).dwords(),
        vec![Trace::BATCH_END],
    ]
    .concat();
    let mut trace = Scene::new().run();
    trace.write(BATCH, &draw).submit_to(Trace::RENDER, 1, BATCH);
    assert_finds(
        findings(&trace.decoder()),
        "error missing-state 3DPRIMITIVE: it needs 3DSTATE_INDEX_BUFFER",
    );

    let mut trace = Scene::new().run();
    trace.run(BATCH, &command(0x7b00_0005, &[(1, 1 << 8), (2, 6), (4, 1)]));
    assert_clean(findings(&trace.decoder()));
}

#[test]
fn a_capture_may_begin_after_its_context_did() {
    assert_finds(
        Scene::new().without(&["rectangle", "bases"]).findings(),
        "warning missing-state",
    );
    let frame = || Scene::new().without(&["select", "bases"]);
    assert_finds(
        frame().findings(),
        "warning missing-state 3DPRIMITIVE: it needs STATE_BASE_ADDRESS",
    );
    assert_clean(findings(&decoder(bare("tgl", &frame().dwords()))));
    assert_clean(findings(&decoder(bare(
        "tgl",
        &Scene::new().without(&["vs"]).dwords(),
    ))));
}

#[test]
fn bases_from_another_hardware_context_are_not_trusted() {
    let mut trace = Scene::new().run();
    trace.run(
        BATCH,
        &command(0x6101_0014, &[(4, NOWHERE | 1), (10, HEAP | 1)]),
    );
    let again = Scene::new().without(&["select", "bases"]).dwords();
    assert_clean(findings(&trace.run(BATCH, &again).decoder()));
}

#[test]
fn a_frame_may_follow_the_start_of_a_compute_context() {
    let mut scene = Scene::new().without(&["select", "bases", "rectangle"]);
    scene.trace.run(
        BATCH,
        &command(
            0x6101_0014,
            &[(4, NOWHERE | 1), (6, HEAP | 1), (10, HEAP | 1)],
        ),
    );
    assert_clean(scene.findings());
}

#[test]
fn missing_state_is_said_once() {
    let again = command(0x7b00_0005, &[(2, 3), (4, 1)]);
    assert_finds(
        Scene::new().without(&["ps"]).then(&again).findings(),
        "error missing-state",
    );
    assert_finds(
        Scene::new().without(&["buffers"]).then(&again).findings(),
        "error missing-state",
    );
}

#[test]
fn undecodable_shader() {
    let start = "error undecodable-shader 3DSTATE_VS: the SIMD8 vertex shader has";
    assert_finds(
        Scene::new().write(KERNEL, &[0; 4]).findings(),
        &format!("{start} no end of thread"),
    );
    assert_finds(
        Scene::new()
            .write(KERNEL, &[0x2000_007f, 0, 0x2000_007f, 0])
            .findings(),
        &format!("{start} instructions that cannot be decoded"),
    );
}

#[test]
fn the_ignored_dword_of_a_vertex_header_needs_no_buffer() {
    let header_only = || {
        Scene::new()
            .without(&["buffers"])
            .set("elements", 2, 0x1222_0000)
    };
    assert_clean(header_only().set("vs", 7, 0).findings());
    assert_finds(
        header_only().findings(),
        "error missing-state 3DPRIMITIVE: it needs vertex buffer 0",
    );
}

#[test]
fn a_skipped_draw_needs_nothing() {
    let skipped = Scene::new().without(&["draw", "ps"]).then(&[0x0080_000f]);
    assert_clean(
        skipped
            .then(&command(0x7b00_0005, &[(2, 3), (4, 1)]))
            .findings(),
    );
}
