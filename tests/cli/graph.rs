//! `aubscope graph`

use serde_json::Value;

use crate::aub_writer::Trace;
use crate::{run, run_on};

const SECOND_LEVEL: u32 = 1 << 22;
const END: u32 = Trace::BATCH_END;
const DRAW: [u32; 7] = [0x7b00_0005, 4, 3, 0, 1, 0, 0];

/// Each node as `name total self calls`, and each edge as `from > to total calls`.
fn parts(lines: &[Value]) -> Vec<String> {
    let name = |id: &Value| {
        let node = lines.iter().find(|line| line["id"] == *id).unwrap();
        node["name"].as_str().unwrap()
    };
    let describe = |line: &Value| {
        let (total, calls) = (&line["total"], &line["calls"]);
        match line["type"].as_str()? {
            "node" => Some(format!(
                "{} {total} {} {calls}",
                name(&line["id"]),
                line["self"]
            )),
            "edge" => Some(format!(
                "{} > {} {total} {calls}",
                name(&line["from"]),
                name(&line["to"])
            )),
            _ => None,
        }
    };
    lines.iter().filter_map(describe).collect()
}

fn graph(trace: &Trace, flags: &[&str]) -> Vec<String> {
    let run = run_on(
        trace.bytes.clone(),
        &[&["graph", "--format=json", "-"], flags].concat(),
    );
    assert_eq!(run.status, 0, "{}", run.stderr);
    parts(&run.json_lines())
}

#[track_caller]
fn assert_has(parts: &[String], expected: &[&str]) {
    for part in expected {
        assert!(
            parts.iter().any(|found| found == part),
            "{part} is not in {parts:#?}"
        );
    }
}

/// One draw in a batch, which twice calls a batch of two.
fn with_calls() -> Trace {
    let (mut trace, call) = (Trace::tiger_lake(), Trace::jump(0x2000, SECOND_LEVEL));
    trace.write(0x2000, &[&DRAW[..], &DRAW, &[END]].concat());
    trace.run(0x1000, &[&call[..], &DRAW, &call].concat());
    trace
}

#[test]
fn a_total_includes_callees_and_self_does_not() {
    let expected = [
        "engine rcs 12 2 1",
        "batch 0x00001000 10 4 1",
        "called batch 0x00002000 6 6 2",
        "3DPRIMITIVE 5 5 5",
        "batch 0x00001000 > called batch 0x00002000 6 2",
        "called batch 0x00002000 > 3DPRIMITIVE 4 4",
    ];
    assert_has(&graph(&with_calls(), &[]), &expected);
}

#[test]
fn the_weight_picks_the_measure() {
    let weighed = |weight| graph(&with_calls(), &["--weight", weight]);
    assert_has(&weighed("draws"), &["batch 0x00001000 5 1 1"]);
    assert_has(
        &weighed("bytes"),
        &["called batch 0x00002000 120 120 2", "3DPRIMITIVE 140 140 5"],
    );
}

#[test]
fn a_selection_counts_only_its_commands() {
    assert_eq!(
        graph(&with_calls(), &["--draw", "3-4", "--only", "3DPRIMITIVE"])[..4],
        [
            "engine rcs 2 0 1",
            "batch 0x00001000 2 0 1",
            "called batch 0x00002000 2 2 1",
            "3DPRIMITIVE 2 2 2"
        ]
    );
}

#[test]
fn a_chain_is_one_batch_unless_it_comes_back() {
    let mut trace = Trace::tiger_lake();
    trace.write(0x2000, &[&DRAW[..], &Trace::jump(0x3000, 0)].concat());
    trace.write(0x3000, &Trace::jump(0x100c, 0));
    trace.write(0x4000, &[0, END]);
    trace.run(
        0x1000,
        &[Trace::jump(0x2000, 0), Trace::jump(0x4000, 0)].concat(),
    );
    let expected = [
        "batch 0x00001000 (+1 chained) 7 4 1",
        "called batch 0x00002000 (+1 chained) 3 3 1",
    ];
    assert_has(&graph(&trace, &[]), &expected);
}

#[test]
fn a_secondary_command_buffer_is_a_called_batch() {
    let parts = parts(&run(&["graph", "--format=json", "traces/lnl-vk.aub.zst"]).json_lines());
    assert_has(&parts, &["called batch 0xeffefff30000 254 254 2"]);
}

#[test]
fn chains_that_come_back_nest_to_a_limit() {
    let mut trace = Trace::tiger_lake();
    let at = |level: u64| 0x10_0000 + 24 * level;
    let nested = (1..20_000)
        .flat_map(|level| [at(level + 1), at(level - 1) + 12].map(|to| Trace::jump(to, 0)));
    let code = [Trace::jump(at(1), 0), [END, 0, 0]]
        .into_iter()
        .chain(nested)
        .chain([Trace::jump(at(19_999) + 12, 0)]);
    trace
        .write(at(0), &code.flatten().collect::<Vec<_>>())
        .submit(at(0));
    let parts = graph(&trace, &["-n0"]);
    assert_has(&parts, &["engine rcs 40003 2 1"]);
    assert_eq!(
        parts
            .iter()
            .filter(|part| part.contains("> called batch"))
            .count(),
        8
    );
}

#[test]
fn many_small_batches_share_a_node_until_the_threshold_is_lowered() {
    let mut trace = Trace::tiger_lake();
    trace.run(0x1000, &[0; 99]);
    for index in 0..250 {
        trace.run(0x10_0000 + 64 * index, &DRAW);
    }
    let expected = [
        "batch 0x00001000 100 100 1",
        "250 other batches 500 500 250",
        "250 other batches > 3DPRIMITIVE 250 250",
    ];
    assert_has(&graph(&trace, &[]), &expected);
    assert_has(
        &graph(&trace, &["--max-batches=0"]),
        &["251 batches 600 600 251"],
    );
    let all = graph(&trace, &["-n0", "-e0"]);
    assert_eq!(
        all.iter()
            .filter(|part| part.starts_with("engine rcs > batch"))
            .count(),
        251
    );
}

#[test]
fn light_kinds_of_command_share_a_node_but_draws_keep_theirs() {
    let parts = graph(&with_calls(), &["--max-commands=0"]);
    assert_has(
        &parts,
        &["3DPRIMITIVE 5 5 5", "3 other kinds of command 7 7 7"],
    );
}

#[test]
fn thresholds_leave_no_node_floating() {
    assert_eq!(
        graph(
            &with_calls(),
            &["--weight=draws", "--node-thres=90", "--edge-thres=100%"]
        ),
        [
            "engine rcs 5 0 1",
            "batch 0x00001000 5 1 1",
            "3DPRIMITIVE 5 5 5",
            "engine rcs > batch 0x00001000 5 1",
            "batch 0x00001000 > 3DPRIMITIVE 1 1"
        ]
    );
    assert!(
        run(&["graph", "-n", "nan", "-"])
            .refusal()
            .contains("from 0 to 100")
    );
}

#[test]
fn dot_has_shares_calls_and_heat_and_says_what_it_counts() {
    let dot = run_on(with_calls().bytes, &["graph", "-"]).exits(0);
    for text in [
        "Shares of 12 commands: counts, not time",
        r##"n2 [label="called batch 0x00002000\n50.00%\n(50.00%)\n2×", color="#0ab60a"];"##,
        r##"n1 -> n2 [label="50.00%\n2×", color="#0ab60a", fontcolor="#0ab60a", penwidth=2.00"##,
    ] {
        assert!(dot.contains(text), "{text} is not in {dot}");
    }
}

#[test]
fn a_fault_is_reported_and_the_rest_is_drawn() {
    let mut trace = with_calls();
    trace.run(0x5000, &Trace::jump(0x9_0000, SECOND_LEVEL));
    let run = run_on(trace.bytes, &["graph", "-"]);
    assert!(run.stderr.contains("submission 1, address 0x00090000"));
    assert!(run.exits(1).contains("batch 0x00005000"));
}
