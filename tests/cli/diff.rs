//! `aubscope diff`

use serde_json::json;

use crate::aub_writer::Trace;
use crate::{run, run_on};

const GL: &str = "traces/tgl-gl.aub.zst";
const CHANGED: &str = "traces/tgl-gl-changed.aub.zst";

#[test]
fn the_depth_function_and_the_shader_are_all_that_differs() {
    insta::assert_snapshot!(run(&["diff", GL, CHANGED]).exits(1));
}

#[test]
fn a_capture_equals_itself() {
    for capture in [
        GL,
        "traces/lnl-vk.aub.zst",
        "traces/constructed-i915-tgl-linux5.15.txt",
    ] {
        assert_eq!(
            run(&["diff", capture, capture, "--format=json"]).exits(0),
            ""
        );
    }
}

#[test]
fn json_has_a_line_for_each_difference() {
    let lines = run(&["diff", GL, CHANGED, "--format=json"]).json_lines();
    let keys = [
        "draw_a", "draw_b", "state", "field", "a", "b", "text_b", "draws",
    ];
    let expected = json!([
        1,
        1,
        "3DSTATE_WM_DEPTH_STENCIL",
        "Depth Test Function",
        4,
        5,
        "5 (GREATER)",
        3
    ]);
    assert_eq!(
        (lines.len(), json!(keys.map(|key| &lines[0][key]))),
        (4, expected)
    );
}

#[test]
fn a_draw_that_one_side_lacks_has_a_null_number_there() {
    let lines = run(&["diff", "traces/tgl-tri.aub.zst", GL, "--format=json"]).json_lines();
    let only_in_b = lines.iter().filter(|line| line["draw_a"].is_null());
    assert_eq!(
        only_in_b.map(|line| &line["draw_b"]).collect::<Vec<_>>(),
        [0, 2, 3, 4, 5]
    );
}

#[test]
fn only_draws_that_follow_each_other_are_shortened_together() {
    let trace = |counts: &[u32]| {
        let draws: Vec<u32> = counts
            .iter()
            .flat_map(|count| [0x7b00_0005, 0, *count, 0, 1, 0, 0])
            .collect();
        Trace::tiger_lake().run(0x1000, &draws).bytes.clone()
    };
    let a = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&a, trace(&[1, 2])).unwrap();
    let b = trace(&[9, 9, 9, 9, 9, 9, 1, 8, 2]);
    let text = run_on(b, &["diff", a.path().to_str().unwrap(), "-"]).exits(1);
    assert!(
        text.contains("  and 2 more, through draw 5\nDraw 7, only in B: "),
        "{text}"
    );
}

#[test]
fn selections_narrow_the_comparison() {
    assert!(
        run(&["diff", GL, CHANGED, "--draw", "0"])
            .exits(0)
            .contains("No difference in 1 draw\n")
    );
    let text = run(&["diff", GL, CHANGED, "--only", "3DSTATE_PS"]).exits(1);
    assert!(
        text.contains("fragment shader") && !text.contains("Depth"),
        "{text}"
    );
}

#[test]
fn a_hang_dump_matches_the_trace_that_it_was_made_from() {
    let text = run(&["diff", GL, "traces/constructed-i915-tgl-linux5.15.txt"]).exits(1);
    assert!(
        text.ends_with("No difference in 4 paired draws; 2 draws only in A\n"),
        "{text}"
    );
}

#[test]
fn two_generations_are_compared_with_a_warning() {
    let run = run(&["diff", GL, "traces/lnl-vk.aub.zst"]);
    assert!(
        run.stderr.contains("comparing Gen12 with Xe2"),
        "{}",
        run.stderr
    );
    assert!(!run.exits(1).contains("MOCS"));
}

#[test]
fn a_selected_draw_needs_to_be_in_only_one_capture() {
    let short = "traces/tgl-tri.aub.zst";
    let text = run(&["diff", short, GL, "--draw=5"]).exits(1);
    assert!(text.contains("Draw 5, only in B"), "{text}");
    let refusal = run(&["diff", short, GL, "--draw=6"]).refusal();
    assert!(refusal.contains("there is no draw 6"), "{refusal}");
}

#[test]
fn a_pointer_that_leads_nowhere_in_one_trace_is_not_taken_for_equality() {
    let folder = tempfile::tempdir().unwrap();
    let [sound, broken] = [0x40, 0x9040].map(|pointer: u32| {
        let mut trace = Trace::tiger_lake();
        trace.write(0x40, &[0; 6]).run(
            0x10_0000,
            &[0x780e_0000, pointer | 1, 0x7b00_0005, 0, 3, 0, 1, 0, 0],
        );
        let path = folder.path().join(format!("{pointer:x}.aub"));
        std::fs::write(&path, trace.bytes).unwrap();
        path.to_str().unwrap().to_owned()
    });
    let done = run(&["diff", &sound, &broken]);
    assert!(
        done.stderr.contains("9040.aub: from draw 0 on"),
        "{}",
        done.stderr
    );
    assert_eq!(
        (done.status, run(&["diff", &broken, &broken]).status),
        (1, 0)
    );
}

#[test]
fn a_pair_is_of_one_capture_or_of_two() {
    let fields = |arguments: &[&str]| {
        let lines = run(&[&["diff", "--format=json"], arguments].concat()).json_lines();
        Vec::from_iter(
            lines
                .iter()
                .map(|line| json!([line["draw_a"], line["draw_b"], line["field"]])),
        )
    };
    assert_eq!(
        fields(&[GL, CHANGED, "--pair=1:1"]),
        [json!([1, 1, "Depth Test Function"])]
    );
    let within = fields(&[GL, "--pair=3:1", "--only=3DPRIMITIVE"]);
    assert!(within.contains(&json!([3, 1, "Instance Count"])));
    assert!(
        run(&["diff", GL, "--pair=3:3"])
            .exits(0)
            .ends_with("No difference in 1 draw\n")
    );
}

#[test]
fn a_pair_must_name_two_draws_that_are_there() {
    for (arguments, cause) in [
        (&["--pair=1:6"][..], "there is no draw 6"),
        (&["--pair=1"], "two draw numbers"),
        (&["--pair=1:2", "--draw=1"], "names its own draws"),
        (&[], "<B>"),
    ] {
        let refusal = run(&[&["diff", GL], arguments].concat()).refusal();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_listed_instructions_account_for_a_kernels_growth() {
    let lines = run(&["diff", GL, CHANGED, "--disasm", "--format=json"]).json_lines();
    let instructions = lines[1]["instructions"].as_array().unwrap();
    let count = |side: &str| {
        instructions
            .iter()
            .filter(|line| line["side"] == side)
            .count()
    };
    assert_eq!(lines[1]["state"], "fragment shader SIMD8");
    // The new shader has a power and a sine in its last line, and is the same up to there.
    assert!(count("a") <= 4 && count("b") >= count("a") + 54 - 37);
    let text = run(&["diff", GL, CHANGED, "--disasm"]).exits(1);
    let added = text.lines().filter(|line| line.starts_with("  + "));
    assert!(added.clone().any(|line| line.contains("math sin(8)")));
    assert!(!added.into_iter().any(|line| line.contains("break(8)")));
}

#[test]
fn it_says_what_it_did_not_compare() {
    let load_unknown_count = [0x1500_0001, 0x2358, 0x2434];
    let (check, indirect) = ([0x0280_0000], [0x7b00_0405, 0, 0, 0, 0, 0, 0]);
    let mut trace = Trace::tiger_lake();
    trace.run(
        0x1000,
        &[&load_unknown_count[..], &check, &indirect].concat(),
    );
    let run = run_on(trace.bytes, &["diff", "-", "--pair=0:0"]);
    assert!(
        run.stderr
            .contains("in 1 draw, the GPU works out a value that cannot be told"),
        "{}",
        run.stderr
    );
    let text = run.exits(0);
    assert!(
        text.contains("Not compared: addresses") && text.contains("MI_ARB_CHECK"),
        "{text}"
    );
}
