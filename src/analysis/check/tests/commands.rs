//! The file, the flow of batches, and single commands.

use super::*;

#[test]
fn damaged_file() {
    let mut trace = Scene::new().run();
    trace.bytes.truncate(trace.bytes.len() - 6);
    assert_finds(
        findings(&trace.decoder()),
        "error damaged-file file offset 0x",
    );
}

#[test]
fn bad_context() {
    let mut trace = Trace::tiger_lake();
    for (register, value) in [(0x2510, 0x7019), (0x2514, 0), (0x2550, 1)] {
        trace.record(0xf703, &[register, 2 << 16, !0, 0, value], &[]);
    }
    assert_finds(findings(&trace.decoder()), "error bad-context");
}

#[test]
fn unknown_opcode() {
    assert_finds(
        Scene::new().then(&[0x79ff_0000, 0]).findings(),
        "error unknown-opcode unknown instruction 79ff0000",
    );
    let mut video = Trace::tiger_lake();
    video
        .write(BATCH, &[0x73ff_0000, 0, Trace::BATCH_END])
        .submit_to(0x1c_0000, 0, BATCH);
    assert_finds(findings(&video.decoder()), "warning unknown-opcode");
}

#[test]
fn wrong_length() {
    for (header, message) in [
        (
            0x7a00_0003,
            "PIPE_CONTROL: its header says 5 dwords, but it must have 6",
        ),
        (
            0x7808_0004,
            "3DSTATE_VERTEX_BUFFERS: its header says 6 dwords, but it must have 1 plus a multiple of 4",
        ),
        (
            0x1100_0002,
            "MI_LOAD_REGISTER_IMM: its header says 4 dwords, but it must have 3 plus a multiple of 2",
        ),
        (
            0x1040_0001,
            "MI_STORE_DATA_IMM: its header says 3 dwords, but it must have at least 4",
        ),
        (
            0x0e40_0004,
            "MI_SEMAPHORE_WAIT: its header says 6 dwords, but it must have 4 to 5",
        ),
    ] {
        assert_finds(
            Scene::new().then(&command(header, &[])).findings(),
            &format!("error wrong-length {message}"),
        );
    }
    assert_clean(Scene::new().then(&command(0x1040_0009, &[])).findings());
    assert_clean(findings(&decoder(bare("ivb", &command(0x7a00_0002, &[])))));
}

#[test]
fn unended_batch() {
    let mut trace = Trace::tiger_lake();
    trace.write(BATCH, &[0; 8]).submit(BATCH);
    assert_finds(findings(&trace.decoder()), "error unended-batch");
}

#[test]
fn endless_loop() {
    assert_finds(
        Scene::new().then(&Trace::jump(BATCH, 0)).findings(),
        "error endless-loop",
    );
    let wait = command(0x0e00_c002, &[(2, HEAP)]);
    assert_finds(
        Scene::new()
            .then(&wait)
            .then(&Trace::jump(BATCH, 0))
            .findings(),
        "warning endless-loop",
    );
}

#[test]
fn limit_reached() {
    let mut trace = Trace::tiger_lake();
    // MI_MODE lets a second-level batch call another.
    trace.run(BATCH + 0x1000, &[0x1100_0001, 0x209c, 0x1000_1000]);
    for level in 0..9 {
        let call = Trace::jump(BATCH + 16 * (level + 1), 1 << 22);
        trace.write(
            BATCH + 16 * level,
            &[&call[..], &[Trace::BATCH_END]].concat(),
        );
    }
    assert_finds(
        findings(&trace.submit(BATCH).decoder()),
        "error limit-reached",
    );
}

#[test]
fn must_be_one_and_must_be_zero() {
    let xml = r#"<genxml name="Test" gen="12">
      <instruction name="3DSTATE_TEST" opcode="0x79fe" length="2" length_bits="8">
        <field dword="1" bits="1:0" type="mbo"/>
        <field dword="1" bits="4:4" name="Legacy" type="mbz"/>
      </instruction>
      <instruction name="3DSTATE_VF_STATISTICS" opcode="0x680b" length="1">
        <field dword="0" bits="0:0" name="Statistics Enable" type="mbz"/>
      </instruction>
    </genxml>"#;
    let check = |dwords: &[u32]| {
        let definitions = Definitions::from_text(Generation::GEN12, xml).unwrap();
        findings(&Decoder::with_definitions(bare("tgl", dwords), definitions))
    };
    assert_clean(check(&[0x79fe_0000, 3]));
    assert_finds(
        check(&[0x79fe_0000, 1]),
        "error must-be-one 3DSTATE_TEST: bits 1:0 of dword 1 must be one",
    );
    assert_finds(
        check(&[0x79fe_0000, 0x13]),
        "error must-be-zero 3DSTATE_TEST: Legacy must be zero",
    );
    // The built-in definitions know this bit as a working one.
    assert_finds(check(&[0x680b_0001]), "warning must-be-zero");
}

#[test]
fn reserved_bits() {
    assert_finds(
        Scene::new().set("topology", 1, 0x104).findings(),
        "warning reserved-bits 3DSTATE_VF_TOPOLOGY: dword 1 sets bits 0x00000100",
    );
}

#[test]
fn invalid_enum() {
    assert_finds(
        Scene::new().set("topology", 1, 0x1f).findings(),
        "error invalid-enum 3DSTATE_VF_TOPOLOGY: Primitive Topology Type is 31",
    );
    assert_finds(
        Scene::new().set("elements", 2, 0x1116_0000).findings(),
        "error invalid-enum 3DSTATE_VERTEX_ELEMENTS: Component 3 Control is 6",
    );
    assert_finds(
        Scene::new().write(SURFACE, &[0x3f << 18]).findings(),
        "warning invalid-enum 3DSTATE_BINDING_TABLE_POINTERS_VS: in RENDER_SURFACE_STATE, Surface Format is 63",
    );
}
