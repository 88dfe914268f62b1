use crossterm::event::MouseButton;

use super::*;

/// Two submissions. The first calls a batch between its two draws.
fn nested_trace() -> Decoder {
    let first = [&draw(3)[..], &Trace::jump(0x2_0000, SECOND_LEVEL), &draw(5)].concat();
    Trace::tiger_lake()
        .write(0x2_0000, &[&draw(4)[..], &[Trace::BATCH_END]].concat())
        .run(0x1_0000, &first)
        .run(0x3_0000, &draw(6))
        .decoder()
}

#[test]
fn lines_pages_and_ends() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    let mut row_after = |keys| rig.press(keys).browser.navigator.tree.selected;
    assert_eq!(
        ["k", "jj↓", "↑", "⇟", "\x04", "⇞", "\x15", " b"].map(&mut row_after),
        [0, 3, 2, 47, 70, 25, 2, 2]
    );
    assert_eq!(["G", "j", "g"].map(&mut row_after), [345, 345, 0]);
}

#[test]
fn brackets_step_between_draws_and_braces_between_submissions() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press("]]]").selected(), "draw 2");
    assert_has(rig.press("[").selected(), "draw 1");
    assert_has(rig.press("[[").footer(), "no earlier draw");
    assert_has(rig.press("}}").selected(), "Submission 2 on rcs");
    assert_has(rig.press("{").selected(), "Submission 1 on rcs");
    assert_has(rig.press("e").footer(), "no more problems");
}

#[test]
fn the_wheel_moves_what_is_under_it_and_a_click_selects() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    let click = MouseEventKind::Down(MouseButton::Left);
    assert_eq!(
        rig.mouse(MouseEventKind::ScrollDown, 5, 5)
            .browser
            .navigator
            .tree
            .selected,
        3
    );
    assert_has(rig.mouse(click, 5, 7).selected(), "STATE_BASE_ADDRESS");
    assert_has(rig.selected(), "STATE_BASE_ADDRESS");
    assert_has(rig.mouse(click, 93, 1).screen(), "└ State at draw 0 ─");
    assert_has(rig.pane(), "STATE_BASE_ADDRESS, set at");
    rig.mouse(MouseEventKind::ScrollDown, 100, 5);
    rig.mouse(MouseEventKind::ScrollDown, 100, 5);
    assert_lacks(rig.pane(), "STATE_BASE_ADDRESS");
    assert_has(rig.selected(), "STATE_BASE_ADDRESS");
}

#[test]
fn a_fold_hides_its_batch_in_both_directions() {
    let decoder = nested_trace();
    let mut rig = Rig::new(&decoder);
    assert_has(
        rig.press("]jh").selected(),
        "▸ MI_BATCH_BUFFER_START  calls 0x00020000  1 draw",
    );
    assert_lacks(rig.tree(), "draw 1");
    assert_has(rig.press("j").selected(), "draw 2");
    assert_has(rig.press("k").selected(), "calls 0x00020000");
    assert_has(rig.press("lj").selected(), "draw 1");
    assert_has(
        rig.press("h").selected(),
        "▾ MI_BATCH_BUFFER_START  calls 0x00020000",
    );
}

#[test]
fn a_jump_opens_the_folds_in_its_way() {
    let decoder = nested_trace();
    let mut rig = Rig::new(&decoder);
    let folded = "▸ Submission 0 on rcs  3 draws\n▸ Submission 1 on rcs  1 draw";
    assert_eq!(rig.press("]-").tree().trim_end(), folded);
    assert_has(rig.press(":draw 1\n").selected(), "0x00020000");
    assert_has(rig.tree(), "▸ Submission 1");
}

#[test]
fn enter_goes_into_a_batch_and_backspace_returns() {
    let decoder = nested_trace();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press("]jh\n").selected(), "0x00020000");
    assert_has(rig.selected(), "draw 1");
    assert_has(rig.press("\x7f").selected(), "calls 0x00020000");
    assert_has(rig.press("\x08").footer(), "nothing to return to");
}

#[test]
fn only_draws_can_be_shown() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_eq!(rig.press("d").tree().trim_end().lines().count(), 4 + 6);
    assert_has(rig.press("jj").selected(), "draw 1");
    assert_has(rig.press("d").selected(), "draw 1");
    assert_has(rig.tree(), "3DSTATE_");
}

#[test]
fn the_command_lines_selection_is_a_filter_that_can_be_lifted() {
    let decoder = tgl_gl();
    let mut selection = Selection::default();
    selection.keep_named(&["media_*".into()], decoder.hardware());
    let mut rig = Rig::with(
        &decoder,
        Options {
            filter: Some(selection),
            ..Options::default()
        },
    );
    assert_eq!(rig.tree().matches(" MEDIA_").count(), 4);
    assert_lacks(rig.tree(), "PIPE_CONTROL");
    assert_has(rig.press("o").tree(), "PIPE_CONTROL");
    assert_has(rig.press("o:draw 0\n").selected(), "draw 0");
}

#[test]
fn rows_read_the_same_from_either_side_of_a_checkpoint() {
    let decoder = long_trace();
    let mut rig = Rig::new(&decoder);
    rig.press(":draw 50\n");
    for number in (43..50).rev() {
        let wanted = format!("draw {number}  ");
        assert_has(rig.press("[").selected(), &wanted);
        assert_has(
            rig.pane(),
            &format!("Vertex Count Per Instance: {}\n", number + 1),
        );
    }
}

#[test]
fn quitting_and_suspending_are_left_to_the_terminal() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    let mut request = |keys| rig.press(keys).request;
    assert_eq!(
        ["q", "\x03", ":q\n"].map(&mut request),
        [Some(Request::Quit); 3]
    );
    assert_eq!(["?q", "/q", "\x03"].map(&mut request), [None; 3]);
    assert_eq!(
        ["\x1a", "m"].map(&mut request),
        [Some(Request::Suspend), Some(Request::Mouse(false))]
    );
}
