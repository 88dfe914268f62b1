use super::*;

#[test]
fn enter_follows_a_pointer_to_state_and_on_to_its_memory() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    rig.press(":0xfffeffddd054\n");
    let before = rig.screen();
    assert_has(rig.press("\n").cursor(), "SCISSOR_RECT 0  at 0x");
    assert_has(rig.pane(), "Scissor Rectangle X Max: 107");
    assert_has(rig.press("\n").pane(), "memory  at 0x");
    assert_has(rig.press("\x7f").cursor(), "SCISSOR_RECT 0");
    assert_has(rig.press("kk").cursor(), "Scissor Rect Pointer: 0x");
    assert_has(rig.press("\n").cursor(), "SCISSOR_RECT 0");
    assert_eq!(rig.press("\x7f\x7f").screen(), before);
}

#[test]
fn enter_follows_a_pointer_to_a_kernel() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press("/instructions 37,\n").selected(), "3DSTATE_PS");
    assert_has(rig.press("\n").cursor(), "fragment shader SIMD8");
    assert_has(rig.pane(), "mul(8)");
}

#[test]
fn enter_follows_a_pointer_to_a_buffer() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    let indices = "      5      6      7      7      6      8      8      9\n";
    assert_has(rig.press(":draw 3\nk").pane(), indices);
    assert_has(rig.press("\n").screen(), "┏ 1 Fields");
    assert!(rig.pane().starts_with("index buffer  at 0x"));
    assert_has(rig.pane(), indices);
    assert_has(
        rig.press("f").pane(),
        ": 0x00060005 0x00070007 0x00080006 0x00090008\n",
    );
    assert_lacks(rig.press("j").pane(), "0x00060005");
    assert_has(rig.press("g").pane(), "0x00060005");
}

#[test]
fn memory_that_was_opened_is_watched_as_the_selection_moves() {
    let mut trace = Trace::tiger_lake();
    trace.write(0x5000, &[0x1111]).run(0x1_0000, &[]);
    let decoder = trace.write(0x5000, &[0x2222]).run(0x1_0000, &[]).decoder();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press(":memory 5000\n").pane(), "0x00005000: 0x00001111");
    assert_has(rig.press("\t}").pane(), "0x00005000: 0x00002222");
}

#[test]
fn the_state_marks_what_changed_and_leads_to_what_set_it() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press(":draw 3\n2").pane(), "Changed since draw 2");
    assert_has(
        rig.press("\t/depth test function\n").cursor(),
        "*   Depth Test Function: 4 (LEQUAL), was ",
    );
    assert_has(
        rig.press("{").cursor(),
        "3DSTATE_WM_DEPTH_STENCIL, set at 0xfffeffddd0",
    );
    assert_has(rig.press("\n").selected(), "3DSTATE_WM_DEPTH_STENCIL");
    assert_has(rig.press("\x7f").selected(), "draw 3");
    assert_has(rig.cursor(), "3DSTATE_WM_DEPTH_STENCIL, set at");
}

#[test]
fn the_state_opens_at_what_the_selected_command_set() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_has(
        rig.press(":draw 3\nk2\t").cursor(),
        "3DSTATE_INDEX_BUFFER, set at 0xfffeffddd1ec",
    );
    assert_has(rig.press("\tk\t").cursor(), "3DSTATE_VF_STATISTICS");
}

#[test]
fn a_match_that_would_be_cut_off_is_scrolled_into_sight() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_has(
        rig.resize(80, 24).press(":draw 3\n3\t/ eot\n").cursor(),
        " EOT",
    );
}

#[test]
fn only_changes_can_be_shown() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press(":draw 3\n2").pane(), "STATE_BASE_ADDRESS");
    assert_lacks(rig.press("c").pane(), "STATE_BASE_ADDRESS");
    assert_has(rig.pane(), "*   Instance Count: 7, was 1");
}

#[test]
fn one_field_can_be_watched_from_draw_to_draw() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_has(
        rig.press(":draw 3\n2\t/type: 4 (trilist)\n").cursor(),
        "Primitive Topology Type",
    );
    assert_has(
        rig.press("]").cursor(),
        "Primitive Topology Type: 34 (PATCHLIST_3)",
    );
    assert_has(
        rig.press("[[").cursor(),
        "Primitive Topology Type: 15 (RECTLIST)",
    );
}

#[test]
fn the_shaders_are_those_of_the_draw() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press(":draw 5\n3").pane(), "compute shader SIMD16");
    assert_has(rig.press("[\t}}").cursor(), "tessellation control shader");
    assert_has(
        rig.press(":submission 1\n").pane(),
        "This submission has no draw",
    );
}

#[test]
fn zeros_can_be_hidden_and_dwords_shown() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press(":draw 3\n").pane(), "Start Vertex Location: 0");
    assert_lacks(rig.press("0").pane(), "Start Vertex Location");
    assert_has(
        rig.press("x").pane(),
        "0xfffeffddd218:  0xfffffffb : Dword 6\n  Base Vertex Location: -5",
    );
}

#[test]
fn a_submissions_page_leads_to_its_draws() {
    let decoder = tgl_gl();
    assert_has(Rig::new(&decoder).press("\tG\n").selected(), "draw 3");
}
