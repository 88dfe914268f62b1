use serde_json::{Value, json};

use crate::hang_dumps::{NO_MEMORY, TGL, text_of};
use crate::run_on;

/// The given keys of each hang.
fn answers(log: &str, keys: &[&str]) -> Value {
    let ran = run_on(
        log.to_owned(),
        &["hang", "--xml=builtin", "--format=json", "-"],
    );
    assert_eq!((ran.status, &*ran.stderr), (0, ""), "{log}");
    let row = |line: Value| keys.iter().map(|key| line[key].clone()).collect::<Value>();
    ran.json_lines().into_iter().map(row).collect()
}

/// What Xe logs of a fault, with `prefix` before each message.
fn xe_fault(prefix: &str, card: &str, guc_id: u32) -> String {
    let start = format!("{prefix}xe 0000:{card}:00.0: [drm] Tile0: GT0:");
    format!(
        "{start} \n\tASID: 77\n\tFaulted Address: 0x00007123456{guc_id:02}000\n\tFaultType: 0\n\
         \tAccessType: 1\n\tFaultLevel: 1\n\tEngineClass: 0 rcs\n\tEngineInstance: 0\n\
         {start} Fault response: Unsuccessful -ENOENT\n\
         {start} Engine memory CAT error [18]: class=rcs, logical_mask: 0x1, guc_id={guc_id}\n\
         {start} Engine reset: engine_class=rcs, logical_mask: 0x1, guc_id={guc_id}, state=0x249\n"
    )
}

fn xe_timeout(prefix: &str, card: &str, guc_id: u32, process: &str) -> String {
    format!(
        "{prefix}xe 0000:{card}:00.0: [drm] Tile0: GT0: Timedout job: seqno=9, lrc_seqno=9, \
         guc_id={guc_id}, flags=0x20 in {process}\n"
    )
}

#[test]
fn every_way_to_save_a_log_gives_the_same_hang() {
    for prefix in [
        "",
        "[  812.104466] ",
        "<6>[812.104466] ",
        "[Fri Jan  2 10:00:00 2026] ",
        "Jan 02 10:00:00 box kernel: ",
        "2026-01-02T10:00:00.123456+01:00 box kernel: [  812.104466] ",
        "> > ",
    ] {
        let log = xe_fault(prefix, "03", 40) + &xe_timeout(prefix, "03", 40, "VM::Worker 1 [100]");
        let every_line = log.replace("\n\t", &format!("\n{prefix}\t"));
        let escaped = log.replace("\n\t", "#012#011");
        for log in [&log, &every_line, &escaped, &log.replace('\n', "\r\n\r\n")] {
            let keys = ["engine", "process", "pid", "fault_address", "fault_access"];
            assert_eq!(
                answers(log, &keys),
                json!([["rcs", "VM::Worker 1", 100, "0x712345640000", "write"]]),
                "{log}"
            );
        }
    }
}

#[test]
fn the_hangs_of_several_cards_and_queues_stay_apart() {
    let log = [
        xe_fault("[1.0] ", "03", 10),
        xe_fault("[1.1] ", "04", 10).replace("45610", "45699"),
        xe_timeout("[2.0] ", "03", 11, "other [3]"),
        xe_timeout("[2.1] ", "03", 10, "first [1]"),
        xe_timeout("[2.2] ", "04", 10, "second [2]"),
        xe_timeout("[2.3] ", "04", 10, "second [2]"),
        xe_fault("[500.0] ", "03", 10),
        xe_timeout("[900.0] ", "03", 10, "much later [4]"),
    ];
    assert_eq!(
        answers(&log.concat(), &["pid", "fault_address"]),
        json!([
            [1, "0x712345610000"],
            [2, "0x712345699000"],
            [3, null],
            [null, "0x712345610000"],
            [4, null]
        ])
    );
}

#[test]
fn i915s_messages_come_in_either_order() {
    let log = "\
[10.1] i915 0000:00:02.0: [drm] Resetting rcs0 for preemption time out
[10.1] i915 0000:00:02.0: [drm] Web Content[7] context reset due to GPU hang
[10.2] i915 0000:00:02.0: [drm] GPU HANG: ecode 9:1:85dffffb, in Web Content [7]
[14.1] i915 0000:00:02.0: [drm] GPU HANG: ecode 12:4:28fffffd, in player [8]
[14.1] i915 0000:00:02.0: [drm] Resetting vcs1 for stopped heartbeat on vcs1
[14.2] i915 0000:00:02.0: [drm] Resetting chip for stopped heartbeat on vcs1
[14.3] i915 0000:00:02.0: [drm] player[8] context reset due to GPU hang
[99.0] i915 0000:00:02.0: [drm] a:b[9] context reset due to GPU hang
";
    assert_eq!(
        answers(log, &["line", "engine", "process", "reason"]),
        json!([
            [1, "rcs", "Web Content", "preemption time out"],
            [4, "vcs1", "player", "stopped heartbeat on vcs1"],
            [8, null, "a:b", null]
        ])
    );
}

#[test]
fn what_a_failed_queue_goes_on_logging_is_no_further_hang() {
    let late_response = "xe 0000:03:00.0: [drm] Fault response: Unsuccessful -EIO\n";
    let log = xe_fault("", "03", 40) + late_response;
    assert_eq!(
        answers(&log, &["fault_address"]),
        json!([["0x712345640000"]])
    );
    let log = "Fence expiration time out i915-0000:03:00.0:a[1]:2!\n\
               Fence expiration time out i915-0000:03:00.0:a[1]:4!\n\
               i915 0000:03:00.0: [drm] GPU HANG: ecode 12:1:85dffffb, in b [2]\n";
    assert_eq!(answers(log, &["process"]), json!([["a"], ["b"]]));
}

#[test]
fn an_error_code_gives_the_engine_and_suggests_a_command() {
    for (code, engine, command) in [
        ("9:1:85dffffb", json!("rcs"), json!("PIPE_CONTROL")),
        ("12:1:859ffffb", json!("rcs"), json!("PIPE_CONTROL")),
        ("9:0:0x84dffffa", json!("rcs"), json!("3DPRIMITIVE")),
        ("12:10:8dd7ffda", json!("ccs"), json!("COMPUTE_WALKER")),
        ("11:4:a8fffffd", json!("vcs"), json!("MI_FLUSH_DW")),
        ("12:1:0020fffe", json!("rcs"), json!(null)),
        ("12:0:00000000", json!(null), json!(null)),
        // With `0x`, the middle is no mask of classes.
        ("9:2:0xacdfbffd", json!(null), json!(null)),
    ] {
        assert_eq!(
            answers(
                &format!("GPU HANG: ecode {code}, in a [1]\n"),
                &["engine", "suggested_command", "command"]
            ),
            json!([[engine, command, null]]),
            "{code}"
        );
    }
}

#[test]
fn the_out_of_tree_driver_logs_a_fault_in_place_of_a_code() {
    let log = "i915 0000:3a:00.0: [drm] page fault @ 0x00ff123456789000, ccs1 in solver [5]\n";
    assert_eq!(
        answers(log, &["engine", "pid", "fault_address"]),
        json!([["ccs1", 5, "0xff123456789000"]])
    );
}

#[test]
fn the_answer_says_where_the_dump_is() {
    let log = xe_fault("[5.0] ", "03", 40)
        + &xe_timeout("[5.1] ", "03", 40, "solver [100]")
        + "[5.2] xe 0000:03:00.0: [drm] Xe device coredump has been created\n\
           [5.2] xe 0000:03:00.0: [drm] Check your /sys/class/drm/card1/device/devcoredump/data\n";
    insta::assert_snapshot!(run_on(log, &["hang", "-"]).exits(0));
}

#[test]
fn a_log_with_no_hang_is_no_answer() {
    let log = "[0.0] Linux version 6.12.0\n[1.0] usb 1-1: Resetting port for a while\n";
    let ran = run_on(log.to_owned(), &["hang", "-"]);
    assert!(ran.stderr.contains("tells of no hang"));
    assert_eq!(ran.exits(1), "");
}

#[test]
fn a_log_above_a_dump_adds_only_what_is_of_that_hang() {
    let dump = text_of(NO_MEMORY);
    let fault = |log: String| answers(&(log + &dump), &["fault_address"]);
    let (own, other) = (xe_fault("", "03", 3), xe_fault("", "03", 4));
    assert_eq!(fault(own.clone()), json!([["0x712345603000"]]));
    assert_eq!(fault(other), json!([[null]]));
    let reused_id = own + &xe_timeout("", "03", 3, "other [1]");
    assert_eq!(fault(reused_id), json!([[null]]));

    let dump = text_of(TGL);
    let log = format!(
        "[1.0] i915 0000:00:02.0: [drm] Resetting rcs0 for CS error\n[1.0] i915 0000:00:02.0: [drm] {}\n",
        dump.lines().next().unwrap()
    );
    assert_eq!(
        answers(&(log + &dump), &["reason", "command"]),
        json!([["CS error", "3DPRIMITIVE"]])
    );
}
