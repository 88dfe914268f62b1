//! `aubscope stats`

use serde_json::{Value, json};

use crate::aub_writer::Trace;
use crate::{run, run_on};

const FRAMES: &str = "traces/tgl-vk-frames.aub.zst";
const DRAW: [u32; 7] = [0x7b00_0005, 0, 3, 0, 1, 0, 0];

fn summary(trace: &Trace, flags: &[&str]) -> Value {
    let arguments = [&["stats", "--format=json", "-"], flags].concat();
    run_on(trace.bytes.clone(), &arguments)
        .json_lines()
        .remove(0)
}

fn topology(number: u32) -> [u32; 2] {
    [0x784b_0000, number]
}

#[test]
fn state_is_unchanged_only_against_its_own_place_and_context() {
    let buffer = |index: u32| [0x7808_0003, index << 26 | 1 << 14, 0x1000, 0, 64];
    let mut trace = Trace::tiger_lake();
    let first = [&topology(4)[..], &buffer(0), &buffer(1), &DRAW];
    let second = [
        &topology(4)[..],
        &topology(5),
        &topology(4),
        &buffer(0),
        &DRAW,
    ];
    trace.run(0x1_0000, &[first.concat(), second.concat()].concat());
    trace.write(0x2_0000, &[&topology(4)[..], &[Trace::BATCH_END]].concat());
    trace.submit_to(Trace::RENDER, 1, 0x2_0000).submit(0x2_0000);
    let counts = |flags: &[&str]| {
        let summary = summary(&trace, flags);
        json!([summary["state_commands"], summary["unchanged"]])
    };
    assert_eq!(counts(&[]), json!([9, 3]));
    assert_eq!(counts(&["--draw=1"]), json!([4, 2]));
    assert_eq!(counts(&["--submission=1"]), json!([1, 0]));
}

#[test]
fn a_stall_is_a_barrier_that_holds_up_the_command_streamer() {
    let barrier = |flags: u32| [0x7a00_0004, flags, 0, 0, 0, 0];
    let (flush_targets, stall) = (1 << 12, 1 << 20);
    let mut trace = Trace::tiger_lake();
    trace.run(
        0x1_0000,
        &[barrier(flush_targets), barrier(flush_targets | stall)].concat(),
    );
    let summary = summary(&trace, &[]);
    assert_eq!(
        (&summary["barriers"], &summary["stalls"]),
        (&json!(2), &json!(1))
    );
    assert_eq!(
        summary["barrier_counts"][1],
        json!({"action": "flush", "what": "render target", "count": 2})
    );
}

#[test]
fn frames_and_passes_add_up_to_the_capture() {
    let rows =
        |flags: &[&str]| run(&[&["stats", "--format=json", FRAMES], flags].concat()).json_lines();
    let (whole, info) = (
        &rows(&[])[0],
        &run(&["info", "--format=json", FRAMES]).json_lines()[0],
    );
    assert_eq!(
        (&whole["commands"], &whole["draws"]),
        (&info["commands"], &info["draws"])
    );
    for key in ["commands", "draws", "unchanged", "stalls", "shader_cost"] {
        for unit in ["--by=frame", "--by=pass"] {
            let sum: u64 = rows(&[unit])
                .iter()
                .map(|row| row[key].as_u64().unwrap())
                .sum();
            assert_eq!(whole[key], sum, "{key} {unit}");
        }
        assert_eq!(
            rows(&["--pass=4"])[0][key],
            rows(&["--by=pass"])[4][key],
            "{key}"
        );
    }
    let costs = Vec::from_iter(
        whole["shaders"]
            .as_array()
            .unwrap()
            .iter()
            .map(|shader| shader["cost"].as_u64().unwrap()),
    );
    assert!(costs.iter().rev().is_sorted());
    assert_eq!(whole["shader_cost"], costs.iter().sum::<u64>());
}

#[test]
fn a_pass_that_is_not_there_is_refused() {
    assert!(
        run(&["stats", "--pass=999", FRAMES])
            .refusal()
            .contains("there is no pass 999")
    );
}
