use proptest::prelude::*;
use ratatui::style::{Color, Modifier};

use super::*;
use crate::tui::help::HELP;

#[test]
fn the_first_screen_has_the_engine_and_the_first_commands() {
    let decoder = tgl_gl();
    let rig = Rig::new(&decoder);
    assert_has(rig.screen(), "4 submissions, 6 draws");
    assert_has(rig.selected(), "▾ Submission 0 on rcs  4 draws");
    assert_has(rig.tree(), "0xfffeffddc018     PIPELINE_SELECT");
}

#[test]
fn a_blits_row_has_its_name_once() {
    let blit = [0x5080_0008, 0, 0, 4 << 16 | 8, 0, 0, 0, 0, 0, 0];
    let decoder = Trace::tiger_lake().run(0x10_0000, &blit).decoder();
    let row = Rig::new(&decoder).press("]").selected();
    assert_eq!(row.matches("XY_FAST_COPY_BLT").count(), 1);
    assert_has(row, "draw 0  8x4 pixels");
}

#[test]
fn a_small_terminal_has_the_pane_under_the_tree() {
    let decoder = tgl_gl();
    insta::assert_snapshot!(
        Rig::new(&decoder)
            .resize(80, 24)
            .press("0:draw 3\n")
            .screen()
    );
}

#[test]
fn resizing_keeps_the_selection_and_the_cursor_in_sight() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    rig.press(":draw 3\n\tG");
    for (width, height) in [(80, 24), (60, 12), (250, 80)] {
        assert_has(rig.resize(width, height).selected(), "draw 3");
        assert_has(rig.cursor(), "Base Vertex Location: -5");
    }
}

#[test]
fn every_key_is_explained_in_80_columns() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    let shown = rig.resize(80, 24).press("?").screen() + &rig.press("G").screen();
    for (keys, meaning) in HELP.iter().flat_map(|(_, keys)| *keys) {
        assert_has(shown.clone(), &format!(" {keys} "));
        assert_has(shown.clone(), meaning);
    }
    assert_has(rig.press("\x1b").selected(), "Submission 0");
}

#[test]
fn without_colour_draws_matches_and_the_selection_still_stand_out() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    rig.press(":draw 3\nk3/index_buffer\n");
    let cells = rig.terminal.backend().buffer().content();
    assert!(
        cells
            .iter()
            .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
    );
    assert_eq!(rig.cell_of("● 3DPRIMITIVE").modifier, Modifier::BOLD);
    assert_eq!(rig.cell_of("0xfffeffddd1ec").modifier, Modifier::REVERSED);
    assert!(
        rig.cell_of("INDEX_BUFFER  MOCS")
            .modifier
            .contains(Modifier::UNDERLINED)
    );
}

#[test]
fn in_colour_only_a_match_has_a_background() {
    let decoder = tgl_gl();
    let mut rig = Rig::with(
        &decoder,
        Options {
            is_coloured: true,
            ..Options::default()
        },
    );
    assert_eq!(
        rig.press(":draw 3\nk").cell_of("● 3DPRIMITIVE").fg,
        Color::Magenta
    );
    let has_background = |rig: &Rig<'_>| {
        rig.terminal
            .backend()
            .buffer()
            .content()
            .iter()
            .any(|cell| cell.bg != Color::Reset)
    };
    assert!(!has_background(&rig));
    assert!(has_background(rig.press("/mocs\n")));
    assert!(!has_background(rig.press("\x1b")));
}

#[test]
fn a_comment_stays_text() {
    let comment = "遊戲 \x1b[2J".repeat(40);
    let mut trace = Trace::tiger_lake();
    let decoder = trace
        .record(0xf708, &[0], comment.as_bytes())
        .run(0x1_0000, &[])
        .decoder();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press("g").selected(), "\\u{1b}[2J");
    assert_has(rig.selected(), "…");
    assert_lacks(rig.screen(), "\x1b");
}

proptest! {
    #![proptest_config(crate::testing::seeded(24))]

    #[test]
    fn any_keys_at_any_size_leave_a_shown_row_selected(
        keys in "([jkhl\\]\\[{}eEgGdocp0xfz1-7vVyrtanN*#\n\t\x7f\x1b⇟⇞-]|/a\n|:0xffffffffffffffff\n|\\?){40}",
        (width, height) in (0..130_u16, 0..30_u16),
        blocks in 0..3_usize,
    ) {
        static DECODER: std::sync::LazyLock<Decoder> = std::sync::LazyLock::new(|| sample("lnl-vk.aub.zst"));
        let mut rig = Rig::unindexed(&DECODER, Options::default());
        rig.index(blocks).resize(width, height).press(&keys).index(usize::MAX);
        let (tree, index) = (&rig.browser.navigator.tree, &rig.browser.rows.index);
        prop_assert!(tree.filter.passes(index.shape(tree.selected).unwrap()));
        prop_assert!(index.ancestors(tree.selected).all(|row| !tree.is_folded(index, row)));
    }
}
