use ratatui::style::Color;

use super::*;
use crate::testing::fixtures::{BATCH, DATA, vertex_buffer};

/// How many colours the preview's cells have behind them.
fn colours(rig: &Rig<'_>) -> usize {
    let buffer = rig.terminal.backend().buffer();
    let backgrounds = rig
        .browser
        .areas
        .preview
        .positions()
        .map(|at| buffer[at].bg);
    let set = backgrounds.filter(|colour| *colour != Color::Reset);
    std::collections::HashSet::<Color>::from_iter(set).len()
}

#[test]
fn a_cleared_target_has_its_colour_and_a_drawn_one_is_unknown() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press(":draw 1\n5").preview(), "160x120, after the draw");
    assert_has(rig.preview(), "unknown: draw 1 may have written it");
    assert_has(rig.press("a").preview(), "last written by draw 0");
    let area = rig.browser.areas.preview;
    let cell = &rig.terminal.backend().buffer()[(area.x + 3, area.y + 8)];
    assert_eq!((cell.bg, colours(&rig)), (Color::Rgb(64, 128, 191), 1));
}

#[test]
fn a_mesh_is_drawn_in_its_own_shape_and_can_be_turned() {
    let corners = [0.0, 0.0, 1.0, 0.0, 0.0, 1.0].map(f32::to_bits);
    let two_floats = [0x7809_0001, 1 << 25 | 0x85 << 16, 0x1122_0000];
    let triangles = [0x784b_0000, 4];
    let commands = [
        &vertex_buffer(0, 8, DATA)[..],
        &two_floats,
        &triangles,
        &draw(3),
    ]
    .concat();
    let mut trace = Trace::tiger_lake();
    let decoder = trace
        .write(DATA.into(), &corners)
        .run(BATCH, &commands)
        .decoder();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press("]6").preview(), "3 vertices, 1 triangle");
    let widths = |rig: &Rig<'_>| {
        let text = rig.preview();
        let lines = text.lines().skip(1).filter(|line| !line.trim().is_empty());
        Vec::from_iter(lines.map(|line| line.trim().chars().count()))
    };
    let from_the_front = widths(&rig);
    assert!(from_the_front.is_sorted());
    assert!(
        from_the_front
            .last()
            .unwrap()
            .abs_diff(2 * from_the_front.len())
            <= 3
    );
    let from_the_side = widths(rig.press("rrrrrr"));
    assert!(from_the_side.iter().all(|width| *width <= 2));
}
