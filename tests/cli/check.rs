use serde_json::json;

use crate::aub_writer::Trace;
use crate::{run, run_on};

const BATCH: u64 = 0x10_0000;
const BAD_TOPOLOGY: [u32; 2] = [0x784b_0000, 0x1f];
const RESERVED_BIT: [u32; 2] = [0x784b_0000, 0x104];

fn trace(batches: &[&[u32]]) -> Vec<u8> {
    let mut trace = Trace::tiger_lake();
    for batch in batches {
        trace.run(BATCH, batch);
    }
    trace.bytes
}

#[test]
fn a_sound_trace_has_no_findings() {
    let file = "traces/lnl-vk.aub.zst";
    assert_eq!(
        run(&["check", file]).exits(0),
        "0 errors and 0 warnings in 486 commands\n"
    );
    assert_eq!(run(&["check", "--format=json", file]).exits(0), "");
}

#[test]
fn only_an_error_fails() {
    assert!(
        run_on(trace(&[&RESERVED_BIT]), &["check", "-"])
            .exits(0)
            .starts_with("warning  reserved-bits")
    );
    let found = run_on(
        trace(&[&[], &BAD_TOPOLOGY]),
        &["check", "--format=json", "-"],
    );
    assert_eq!(
        found.json_lines(),
        [json!({
            "rule": "invalid-enum", "severity": "error", "submission": 1, "address": "0x100000",
            "message": "3DSTATE_VF_TOPOLOGY: Primitive Topology Type is 31, which is none of its values",
            "command": "3DSTATE_VF_TOPOLOGY", "draw": null, "writer": null, "location": null,
        })]
    );
    assert_eq!(found.status, 1);
}

#[test]
fn repeats_fold_unless_all_are_asked_for() {
    let input = trace(&[&BAD_TOPOLOGY.repeat(5000)]);
    let text = run_on(input.clone(), &["check", "-"]).exits(1);
    assert!(
        text.ends_with("values [first of 5000]\n5000 errors and 0 warnings in 5003 commands\n"),
        "{text}"
    );
    assert_eq!(text.lines().count(), 2);
    assert_eq!(
        run_on(input, &["check", "--all", "-"])
            .exits(1)
            .lines()
            .count(),
        5001
    );
}

#[test]
fn a_flood_of_different_findings_is_cut_short_and_counted() {
    let batch: Vec<u32> = (1..=100)
        .flat_map(|bits| [0x784b_0000, bits << 8])
        .collect();
    let text = run_on(trace(&[&batch]), &["check", "-"]).exits(0);
    assert_eq!(text.lines().count(), 22);
    assert!(text.contains("and 80 more; --all lists each"), "{text}");
}

#[test]
fn rules_and_parts_can_be_left_out() {
    let input = trace(&[&BAD_TOPOLOGY, &[]]);
    run_on(input.clone(), &["check", "--ignore", "Invalid_Enum", "-"]).exits(0);
    run_on(input.clone(), &["check", "--submission=1", "-"]).exits(0);
    run_on(input, &["check", "--submission=0", "-"]).exits(1);
    assert!(
        run(&["check", "--ignore=wrong-lenght", "-"])
            .refusal()
            .contains("did you mean wrong-length?")
    );
}

#[test]
fn a_batch_that_a_dump_lacks_is_not_passed_in_silence() {
    let run = run(&["check", "traces/constructed-xe-lnl-no-memory.txt"]);
    assert!(run.stderr.contains("batch is not in the capture"));
    assert!(run.stderr.contains("there was no command to check"));
    assert_eq!(run.exits(1), "0 errors and 0 warnings in 0 commands\n");
}

#[test]
fn a_warning_fails_if_warnings_are_denied() {
    let input = trace(&[&RESERVED_BIT]);
    run_on(input.clone(), &["check", "--deny-warnings", "-"]).exits(1);
    run_on(
        input,
        &["check", "--deny-warnings", "--ignore=reserved-bits", "-"],
    )
    .exits(0);
}

#[test]
fn a_missing_barrier_names_the_reader_and_the_writer() {
    let found = run(&[
        "check",
        "--format=json",
        "traces/lnl-vk-frames-hazard-sample.aub.zst",
    ]);
    let pairs: Vec<_> = found
        .json_lines()
        .iter()
        .map(|row| json!([row["rule"], row["writer"], row["draw"]]))
        .collect();
    assert_eq!(
        json!(pairs),
        json!([(7, 8), (19, 20), (31, 32)].map(|(writer, reader)| (
            "missing-barrier",
            writer,
            reader
        )))
    );
    assert_eq!(found.status, 1);
}
