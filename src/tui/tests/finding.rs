use super::*;

#[test]
fn a_draws_number_leads_to_its_fields() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press(":draw 3\n").selected(), "0xfffeffddd200");
    assert_has(rig.pane(), "Base Vertex Location: -5");
    for (typed, wanted) in [
        (":D 1\n", "draw 1"),
        (":draw last\n", "draw 5"),
        (":2\n", "draw 2"),
        (":submission 2\n", "Submission 2"),
        (": s0 \n", "Submission 0"),
    ] {
        assert_has(rig.press(typed).selected(), wanted);
    }
    assert_has(rig.press("\x7f\x7f").selected(), "draw 2");
}

#[test]
fn a_jump_that_cannot_be_made_says_why() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    for (typed, wanted) in [
        (":draw 6\n", "there is no draw 6; they run from 0 to 5"),
        (
            ":submission 9\n",
            "there is no submission 9; they run from 0 to 3",
        ),
        (":draw -1\n", "expected a number from 0"),
        (":0xzz\n", "expected a hex address"),
        (":frame 9\n", "there is no frame 9; they run from 0 to"),
        (":zoom 1\n", "there is no :zoom"),
    ] {
        assert_has(rig.press(typed).footer(), wanted);
        assert_eq!(rig.browser.navigator.tree.selected, 0);
    }
}

#[test]
fn an_address_leads_to_the_command_that_holds_it_or_else_to_memory() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press(":0xFFFFfffeffddd208:\n").selected(), "draw 3");
    // Submissions 0 and 2 have their batches at one address.
    assert_has(
        rig.press(":s 2\njjj:0xfffeffddc000\n").screen(),
        "┏ Submission 2 on rcs ━",
    );

    let decoder = Trace::tiger_lake()
        .write(0x5000, &[0x3f60_0000])
        .run(0x1_0000, &[])
        .decoder();
    let mut rig = Rig::new(&decoder);
    assert_has(
        rig.press(":0x5000\n").pane(),
        "0x00005000: 0x3f600000         --",
    );
    assert_has(rig.press("f").pane(), "0x00005000:          0.875");
    assert_has(
        rig.press(":memory 9000000\n").pane(),
        "holds no memory at 0x09000000",
    );
}

#[test]
fn a_search_reads_names_fields_and_state_in_any_letter_case() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press("/gpgpu_walker\n").selected(), "5x3x2 groups");
    assert_has(rig.pane(), "Thread Group ID X Dimension: 5");
    assert_has(rig.press("/INSTANCE count: 7\n").selected(), "draw 3");
    assert_has(rig.footer(), "passed the end");
    assert_has(
        rig.press("/lod bias: -1.5\n").selected(),
        "3DSTATE_SAMPLER_STATE_POINTERS_PS",
    );
    assert_has(rig.press("\t").cursor(), "Texture LOD Bias: -1.500000");
    assert_has(
        rig.press("/no such thing\n").footer(),
        "\"no such thing\" is not found",
    );
}

#[test]
fn n_repeats_a_search_either_way_and_goes_round() {
    let decoder = tgl_gl();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press("n").footer(), "nothing has been searched for");
    for (typed, draw) in [
        ("/3dprimitive\n", 0),
        ("n", 1),
        ("/\n", 2),
        ("NNN", 4),
        ("n", 0),
        ("*", 1),
        ("#", 0),
    ] {
        assert_has(rig.press(typed).selected(), &format!("draw {draw}"));
    }
    assert_eq!(rig.press(":d 1\n/↑").footer(), "/3dprimitive");
}

#[test]
fn a_search_finds_the_nearest_match_across_its_steps() {
    let decoder = long_trace();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.press(":d 60\n/per instance: 6\n").selected(), "draw 60");
    assert_has(rig.press("NN").selected(), "draw 5 ");
    assert_has(rig.press("N").selected(), "draw 68");
}

#[test]
fn a_long_search_can_be_cancelled() {
    let decoder = long_trace();
    let mut rig = Rig::new(&decoder);
    for cancel in ["\x1b", "\x03"] {
        assert_has(
            rig.hurry("/per instance: 100\n").footer(),
            "searching 1%; Esc cancels",
        );
        assert_eq!(rig.hurry(cancel).finish_work().footer(), "cancelled");
        assert_eq!(
            (rig.browser.navigator.tree.selected, rig.request),
            (0, None)
        );
    }
}

#[test]
fn jumps_and_searches_wait_for_the_index() {
    let decoder = long_trace();
    for (typed, wanted) in [
        (":draw 50\n", "draw 50"),
        ("/per instance: 12\n", "draw 11"),
        ("G", "MI_NOOP"),
    ] {
        let mut rig = Rig::unindexed(&decoder, Options::default());
        assert_has(rig.screen(), "indexing");
        assert_has(rig.index(1).selected(), "Submission 0");
        assert_has(rig.screen(), "indexing row 4096");
        assert_has(rig.press(typed).footer(), "Esc cancels");
        assert_has(rig.index(usize::MAX).selected(), wanted);
        assert_lacks(rig.screen(), "indexing");
    }
}

#[test]
fn it_opens_where_it_is_asked_to() {
    let decoder = tgl_gl();
    let at = |draw, submission| {
        Rig::with(
            &decoder,
            Options {
                draw,
                submission,
                ..Options::default()
            },
        )
    };
    assert_has(at(Some(4), None).selected(), "draw 4");
    assert_has(at(None, Some(3)).selected(), "Submission 3");
    assert_has(at(Some(40), None).footer(), "there is no draw 40");
}

#[test]
fn a_hang_dump_opens_at_the_blamed_command() {
    let decoder = sample("constructed-i915-tgl-linux5.15.txt");
    let hangs = crate::analysis::hang::hangs(&decoder, &mut |_| {});
    let address = format!("{:#x}", hangs[0].blamed.as_ref().unwrap().address);
    let mut rig = Rig::new(&decoder);
    assert_has(rig.selected(), &address);
    assert_has(rig.selected(), "HUNG");
    assert_has(rig.pane(), "rcs hung in this command (confirmed)");
    assert_has(rig.press("gH").selected(), &address);
}

#[test]
fn a_problem_is_marked_where_it_occurs() {
    let commands = [
        &draw(3)[..],
        &Trace::jump(0x66_0000, SECOND_LEVEL),
        &draw(4),
    ]
    .concat();
    let decoder = Trace::tiger_lake().run(0x1_0000, &commands).decoder();
    let mut rig = Rig::new(&decoder);
    assert_has(rig.screen(), "1 submission, 2 draws, 1 problem");
    assert_has(rig.selected(), "Submission 0 on rcs  2 draws  1 problem");
    assert_has(
        rig.press("]e").selected(),
        "0x00660000     ✗ a jump leads here",
    );
    assert_has(rig.press("k").selected(), "calls 0x00660000  1 problem");
    assert_eq!(rig.browser.rows.index.errors().unwrap().1, 1);
}

#[test]
fn what_check_finds_is_marked_on_its_command() {
    let store_to_nowhere = [0x1000_0002, 0x66_0000, 0, 1];
    let decoder = Trace::tiger_lake()
        .run(0x1_0000, &store_to_nowhere)
        .decoder();
    let mut rig = Rig::unindexed(&decoder, Options::default());
    assert_has(rig.index(1).screen(), "0 draws, finding frames");
    assert_has(rig.press("e").footer(), "Esc cancels");
    assert_has(rig.index(usize::MAX).screen(), "0 draws, 1 finding");
    assert_has(rig.selected(), "MI_STORE_DATA_IMM  ✗ unmapped-pointer");
    assert_has(rig.pane(), "unmapped-pointer: ");
}

#[test]
fn it_opens_past_the_writers_comments() {
    let mut trace = Trace::tiger_lake();
    for _ in 0..60 {
        trace.record(0xf708, &[0], b"a comment");
    }
    let decoder = trace.run(0x1_0000, &[NOOP; 60]).decoder();
    let rig = Rig::new(&decoder);
    assert_has(rig.selected(), "Submission 0");
    assert_eq!(rig.tree().matches("a comment").count(), 2);
}
