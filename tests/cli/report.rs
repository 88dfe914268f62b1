//! `aubscope report`

use std::io::Write;

use serde_json::json;

use crate::aub_writer::Trace;
use crate::shaders::{draw_with, kernel};
use crate::{Run, run, run_on};

const TRACE: &str = "traces/tgl-gl.aub.zst";
const CHANGED: &str = "traces/tgl-gl-changed.aub.zst";

const OLD: &str = "\
t/a - FS SIMD16 shader: 41 inst, 1 loops, 0:0 spills:fills, scheduled with mode top-down, compacted 720 to 560 bytes.
t/a - VS SIMD8 shader: 27 inst, 0 loops, 0:0 spills:fills, scheduled with mode top-down, compacted 448 to 320 bytes.
t/b - FS SIMD8 shader: 100 inst, 0 loops, 0:0 spills:fills, scheduled with mode top-down, compacted 16 to 16 bytes.
t/c - FS SIMD8 shader: 20000 inst, 0 loops, 0:0 spills:fills, scheduled with mode lifo, compacted 16 to 16 bytes.
t/b - FS SIMD32 shader: 9 inst, 0 loops, 0:0 spills:fills, scheduled with mode top-down, compacted 16 to 16 bytes.
Thread 0 took 1.50 seconds and compiled 3 shaders (not including SIMD16) with 1 GL context switches
Thread 1 took 0.50 seconds and compiled 2 shaders (not including SIMD16) with 1 GL context switches
";
const NEW: &str = "\
t/a - FS SIMD16 shader: 38 inst, 1 loops, 0:0 spills:fills, scheduled with mode top-down, compacted 720 to 512 bytes.
t/a - VS SIMD8 shader: 29 inst, 0 loops, 2:3 spills:fills, scheduled with mode lifo, compacted 448 to 320 bytes.
t/b - FS SIMD8 shader: 96 inst, 0 loops, 0:0 spills:fills, scheduled with mode top-down, compacted 16 to 16 bytes.
t/c - FS SIMD8 shader: 19999 inst, 0 loops, 0:0 spills:fills, scheduled with mode lifo, compacted 16 to 16 bytes.
t/d - CS SIMD8 shader: 9 inst, 0 loops, 0:0 spills:fills, scheduled with mode top-down, compacted 16 to 16 bytes.
Thread 0 took 2.25 seconds and compiled 5 shaders (not including SIMD16) with 1 GL context switches
";

fn report(old: impl Into<Vec<u8>>, new: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(new.as_ref()).unwrap();
    run_on(
        old,
        &[&["report", "-", file.path().to_str().unwrap()], flags].concat(),
    )
}

#[test]
fn logs_give_shader_dbs_layout() {
    let expected = "\
instructions helped:   t/c FS SIMD8:                                     20000 -> 19999 (<.01%) (scheduled: lifo)
instructions helped:   t/b FS SIMD8:                                     100 -> 96 (-4.00%) (scheduled: top-down)
instructions helped:   t/a FS SIMD16:                                    41 -> 38 (-7.32%) (scheduled: top-down)

instructions HURT:   t/a VS SIMD8:                                     27 -> 29 (7.41%) (spills: 0 -> 2; fills: 0 -> 3) (scheduled: top-down -> lifo)

spills HURT:   t/a VS SIMD8:                                     0 -> 2 (scheduled: top-down -> lifo)

LOST:   t/b FS SIMD32

GAINED: t/d CS SIMD8

total instructions in shared programs: 20168 -> 20162 (-0.03%)
instructions in affected programs: 20168 -> 20162 (-0.03%)
helped: 3
HURT: 1
helped stats (abs) min: 1 max: 4 x̄: 2.67 x̃: 3
helped stats (rel) min: <.01% max: 7.32% x̄: 3.77% x̃: 4.00%
HURT stats (abs)   min: 2 max: 2 x̄: 2.00 x̃: 2
HURT stats (rel)   min: 7.41% max: 7.41% x̄: 7.41% x̃: 7.41%
95% mean confidence interval for instructions value: -5.71 2.71
95% mean confidence interval for instructions %-change: -11.07% 9.11%
Inconclusive result (value mean confidence interval includes 0).

total spills in shared programs: 0 -> 2
spills in affected programs: 0 -> 2
helped: 0
HURT: 1

LOST:   1
GAINED: 1

Total CPU time (seconds): 2 -> 2.25 (12.50%)
";
    assert_eq!(
        report(OLD, NEW, &["-c", "-m", "inst,loops,SPILLS"]).exits(0),
        expected
    );
}

#[test]
fn a_log_as_people_save_it_gives_the_same_report() {
    let clean = report(OLD, NEW, &[]).exits(0);
    let noisy = OLD.replace('\n', "\r\n\r\nWARNING: t/x - skipped\r\n");
    assert_eq!(report(noisy, NEW, &[]).exits(0), clean);
    let packed = zstd::encode_all(OLD.as_bytes(), 1).unwrap();
    assert_eq!(report(packed, NEW, &[]).exits(0), clean);
}

#[test]
fn flags_narrow_the_report() {
    let summary = report(OLD, NEW, &["-s", "-S", "fs", "-m", "bytes"]).exits(0);
    assert!(summary.starts_with("total bytes in shared programs: 592 -> 544 (-8.11%)\n"));
    assert!(summary.contains("LOST:   1\nGAINED: 0\n"));
    assert_eq!(
        report(OLD, OLD, &["--changes-only"]).exits(0),
        "No changes.\n\nTotal CPU time (seconds): 2 -> 2 (0.00%)\n"
    );
}

#[test]
fn json_has_changes_totals_and_a_summary() {
    let lines = report(OLD, NEW, &["--format=json", "-m", "fills"]).json_lines();
    assert_eq!(
        lines[..3],
        [
            json!({"type": "hurt", "name": "t/a", "stage": "VS SIMD8", "measure": "fills", "old": 0, "new": 3}),
            json!({"type": "lost", "name": "t/b", "stage": "FS SIMD32"}),
            json!({"type": "gained", "name": "t/d", "stage": "CS SIMD8"}),
        ]
    );
    assert_eq!(
        (&lines[3]["hurt"], &lines[4]["shared"]),
        (&json!(1), &json!(4))
    );
}

#[test]
fn what_cannot_be_compared_is_refused_with_the_cause() {
    assert!(report("", NEW, &[]).refusal().contains("-: it is empty"));
    for input in ["hello\n", "\0\u{1}"] {
        assert!(
            report(input, NEW, &[])
                .refusal()
                .contains("-: no shader lines")
        );
    }
    assert!(
        report(OLD, NEW, &["-m", "cycles"])
            .refusal()
            .contains("instructions, loops, spills")
    );
    assert!(
        report(OLD, NEW, &["-S", "FS SIMD17"])
            .refusal()
            .contains("did you mean FS SIMD16")
    );
    assert!(
        report(OLD, NEW, &["--draw", "1"])
            .refusal()
            .contains("a log has no")
    );
    assert!(
        run(&["report", "-", "-"])
            .refusal()
            .contains("only one of the two")
    );
}

#[test]
fn what_is_left_out_is_named() {
    let run = report(
        "a - VS shader: 4 inst, 9 cycles",
        "\na - VS shader: 5 inst, ? cycles",
        &[],
    );
    assert!(run.stderr.contains("line 2: a figure is not a number"));
    assert!(run.stderr.contains("left out: cycles"));
    assert!(run.exits(1).contains("4 -> 5 (25.00%)"));
}

#[test]
fn two_captures_are_paired_through_their_draws() {
    let text = run(&["report", TRACE, CHANGED]).exits(0);
    let changes: Vec<String> = (text.lines())
        .filter(|line| line.contains(" draw"))
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        changes,
        [
            "instructions HURT: draw3 FS SIMD16: 41 -> 58 (41.46%)",
            "instructions HURT: draw3 FS SIMD32: 77 -> 111 (44.16%)",
            "instructions HURT: draw3 FS SIMD8: 37 -> 54 (45.95%)",
            "sends HURT: draw3 FS SIMD8: 2 -> 3 (50.00%)",
            "sends HURT: draw3 FS SIMD16: 2 -> 3 (50.00%)",
            "sends HURT: draw3 FS SIMD32: 4 -> 6 (50.00%)",
        ]
    );
    assert!(text.contains("LOST:   0\nGAINED: 0\n"));
}

#[test]
fn saved_lines_stand_in_for_their_capture() {
    let saved = run(&["shaders", "--shader-db", TRACE]).exits(0);
    assert_eq!(
        run_on(saved, &["report", "-", CHANGED]).exits(0),
        run(&["report", TRACE, CHANGED]).exits(0)
    );
}

/// A trace with a draw for each length of vertex shader and count of vertices.
fn draws(draws: &[(usize, u32)]) -> Vec<u8> {
    let (mut trace, mut batch) = (Trace::tiger_lake(), Vec::new());
    for (address, &(length, vertices)) in (0x8000..).step_by(0x1000).zip(draws) {
        trace.write_bytes(address.into(), &kernel(length));
        batch.extend(draw_with(address, vertices));
    }
    trace.run(0x1000, &batch);
    trace.bytes
}

fn changes(old: &[(usize, u32)], new: &[(usize, u32)]) -> Vec<String> {
    let lines = report(draws(old), draws(new), &["--format=json", "-m", "inst"]).json_lines();
    let describe = |line: &serde_json::Value| {
        let (kind, name) = (line["type"].as_str()?, line["name"].as_str()?);
        Some(format!("{kind} {name} {} {}", line["old"], line["new"]))
    };
    lines.iter().filter_map(describe).collect()
}

#[test]
fn an_added_draw_does_not_shift_the_pairs() {
    assert_eq!(
        changes(
            &[(5, 3), (6, 30), (7, 300)],
            &[(9, 99), (5, 3), (4, 30), (7, 300)]
        ),
        ["helped draw1:2 6 4", "gained new/draw0 null null"]
    );
}

#[test]
fn a_kernel_that_becomes_two_is_in_two_pairs() {
    assert_eq!(
        changes(&[(5, 3), (5, 30), (5, 300)], &[(4, 3), (6, 30), (4, 300)]),
        ["helped draw0 5 4", "hurt draw1 5 6"]
    );
}

#[test]
fn a_kernel_that_only_moved_is_neither_lost_nor_gained() {
    assert_eq!(
        changes(
            &[(5, 3), (6, 30), (8, 9), (7, 300)],
            &[(6, 30), (7, 300), (5, 3)]
        ),
        ["lost old/draw2 null null"]
    );
}

#[test]
fn captures_are_given_no_cpu_time() {
    let file = "traces/tgl-tri.aub.zst";
    assert_eq!(run(&["report", "-c", file, file]).exits(0), "No changes.\n");
    let lines = run(&["report", "-c", "--format=json", file, file]).json_lines();
    assert_eq!(lines[0].get("seconds"), Some(&json!(null)));
}

#[test]
fn a_hurt_shader_fails_the_run_only_on_request() {
    let (old, new) = ("traces/tgl-gl.aub.zst", "traces/tgl-gl-changed.aub.zst");
    let status = |arguments: &[&str]| crate::run(&[&["report"], arguments].concat()).status;
    assert_eq!(status(&[old, new]), 0);
    assert_eq!(status(&["--fail-on-hurt", old, new]), 1);
    assert_eq!(status(&["--fail-on-hurt", "-m", "inst", new, old]), 0);
    assert_eq!(status(&["--fail-on-hurt", "--stage=VS", old, new]), 0);
}
