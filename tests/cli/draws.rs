//! `aubscope draws`

use serde_json::json;

use crate::aub_writer::Trace;
use crate::{run, run_on};

const GL: &str = "traces/tgl-gl.aub.zst";

#[test]
fn a_row_for_each_draw() {
    insta::assert_snapshot!(run(&["draws", GL]).exits(0));
}

#[test]
fn json_gives_what_the_program_asked_for() {
    let lines = run(&["draws", GL, "--format", "json"]).json_lines();
    let indexed = json!({
        "draw": 3, "submission": 0, "engine": "rcs", "kind": "draw", "command": "3DPRIMITIVE",
        "address": "0xfffeffddd200", "vertices": 12, "instances": 7, "base_vertex": -5, "indexed": true,
        "topology": "TRILIST", "first_vertex": 0, "first_instance": 0, "target": [160, 120],
        "indirect": false, "predicated": false, "kernel": null, "launch": null, "executes": true, "purpose": null,
        "work": null, "generated_by": null, "counts_from": null, "unknown": null,
    });
    assert_eq!(lines[3], indexed);
    assert_eq!(lines[5]["groups"], json!([5, 3, 2]));
    assert_eq!(lines[5]["local_invocations"], 16 * 4);
}

#[test]
fn mesh_draws_and_indirect_dispatches_have_their_groups() {
    let lines = run(&["draws", "traces/lnl-vk.aub.zst", "--format", "json"]).json_lines();
    let groups = |draw: usize| {
        json!([
            lines[draw]["kind"],
            lines[draw]["groups"],
            lines[draw]["indirect"]
        ])
    };
    assert_eq!(groups(7), json!(["mesh", [6, 1, 1], false]));
    assert_eq!(groups(14), json!(["dispatch", [7, 5, 3], false]));
    assert_eq!(groups(15), json!(["dispatch", [9, 4, 2], true]));
}

#[test]
fn selected_draws_keep_their_numbers_and_earlier_state() {
    let lines = run(&[
        "draws",
        GL,
        "--format=json",
        "--where",
        "Instance Count > 1",
    ])
    .json_lines();
    assert_eq!(
        json!([lines.len(), lines[0]["draw"], lines[0]["topology"]]),
        json!([1, 3, "TRILIST"])
    );
}

#[test]
fn a_hang_dump_has_the_draws_of_its_batch() {
    let dump = "traces/constructed-i915-tgl-linux5.15.txt";
    assert!(
        run(&["draws", dump])
            .exits(0)
            .contains("12 indices, 7 instances, base vertex -5")
    );
}

#[test]
fn damage_is_reported_and_unknown_counts_are_said_to_be() {
    let mut trace = Trace::tiger_lake();
    let commands = [
        &[0x7b00_0405, 0, 0, 0, 0, 0, 0][..],
        &Trace::jump(0x7000_0000, 0),
    ]
    .concat();
    let run = run_on(trace.run(0x1000, &commands).bytes.clone(), &["draws", "-"]);
    assert!(run.stderr.contains("0x70000000"), "{}", run.stderr);
    assert!(run.exits(1).contains("unknown vertices"));
}

#[test]
fn a_count_that_transform_feedback_wrote_is_unknown() {
    let done = run(&["draws", "traces/tgl-gl-feedback.aub.zst", "--draw=2"]);
    let row = done.exits(0);
    assert!(
        row.contains("unknown vertices, indirect (draw 0 may have written it"),
        "{row}"
    );
}
