//! `passes`, `--frame`, `graph --passes`, and the purposes of draws.

use serde_json::{Value, json};

use crate::aub_writer::Trace;
use crate::run;

const FRAMES: &str = "traces/tgl-vk-frames.aub.zst";

fn rows(arguments: &[&str]) -> Vec<Value> {
    let done = run(&[arguments, &["--format", "json"]].concat());
    assert_eq!(done.status, 0, "{}", done.stderr);
    done.json_lines()
}

/// The values under `keys`, for each row.
fn columns(rows: &[Value], keys: &[&str]) -> Value {
    let cells = |row: &Value| keys.iter().map(|key| row[key].clone()).collect::<Value>();
    rows.iter().map(cells).collect()
}

fn draws_for(work: &str, trace: &str) -> Value {
    let rows = rows(&["draws", trace]).into_iter();
    let own = rows.filter(|row| row["work"] == work);
    own.map(|row| row["draw"].clone()).collect()
}

#[test]
fn a_frame_has_the_programs_passes_and_the_drivers() {
    let expected = json!([
        ["depth clear", "clear", []],
        ["render", null, [14]],
        ["clear", "clear", [15]],
        ["clear", "clear", [16]],
        ["depth clear", "clear", [17]],
        ["render", null, [18, 19]],
        ["render", null, [20]],
        ["compute", null, [21]],
        ["compute", null, [22]],
        ["render", null, [23]],
        ["resolve", "resolve", [24]],
        ["readback", "copy", [25]],
    ]);
    let passes = rows(&["passes", FRAMES, "--frame", "2"]);
    assert_eq!(columns(&passes, &["work", "purpose", "draws"]), expected);
}

#[test]
fn each_platform_has_loading_and_three_frames_of_seven_draws() {
    for name in [
        "skl-vk-frames",
        "dg2-vk-frames",
        "tgl-vk-bindless",
        "lnl-vk-bindless",
    ] {
        let mut counts = [0; 4];
        for pass in rows(&["passes", &format!("traces/{name}.aub.zst")]) {
            let own = pass["draws"]
                .as_array()
                .filter(|_| pass["purpose"].is_null());
            counts[pass["frame"].as_u64().unwrap() as usize] += own.map_or(0, Vec::len);
        }
        assert_eq!(counts, [0, 7, 7, 7], "{name}");
    }
}

#[test]
fn the_drivers_shaders_and_empty_draws_are_named() {
    let dg2 = "traces/dg2-vk-frames.aub.zst";
    assert_eq!(
        draws_for("workaround", dg2),
        json!([6, 9, 13, 21, 24, 28, 36, 39, 43])
    );
    assert_eq!(
        draws_for("command generation", "traces/tgl-vk-generated.aub.zst"),
        json!([1, 2])
    );

    let rays = "traces/dg2-vk-rt.aub.zst";
    let builds = [1, 2]
        .into_iter()
        .chain(5..=12)
        .chain([14, 15])
        .chain(18..=25);
    assert_eq!(
        draws_for("acceleration structure build", rays),
        Value::from_iter(builds)
    );
    assert_eq!(draws_for("clear", rays), json!([3, 4, 16, 17]));
    assert_eq!(draws_for("copy", rays), json!([13, 26]));
}

#[test]
fn the_drivers_count_numbers_frames() {
    const BLOCK: u32 = 0x30_0000;
    const IDENTIFIER: [u32; 4] = [0xbbaa_9988, 0xffee_ddcc, 0x3322_1100, 0x7766_5544];
    let flush = [0x7a00_0004, 1 << 14, BLOCK + 0x100, 0, 0, 0];
    let draw = [0x7b00_0005, 0, 3, 0, 1, 0, 0];
    let mut trace = Trace::tiger_lake();
    for id in [5, 5, 6, 9] {
        let block = [IDENTIFIER, IDENTIFIER, [3, 16, id, 0]].concat();
        trace.write(BLOCK.into(), &block);
        trace.run(0x10_0000, &[&flush[..], &draw].concat());
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &trace.bytes).unwrap();
    let path = file.path().to_str().unwrap();
    let expected = json!([
        [5, "driver", [0, 1]],
        [6, "driver", [2]],
        [9, "driver", [3]]
    ]);
    assert_eq!(
        columns(
            &rows(&["passes", path]),
            &["frame", "frame_source", "draws"]
        ),
        expected
    );
    let refusal = run(&["draws", path, "--frame", "2"]).refusal();
    assert!(
        refusal.contains("there is no frame 2; they run from 5 to 9"),
        "{refusal}"
    );
}

#[test]
fn a_frame_selects_what_its_draws_do() {
    for subcommand in [&["draws"][..], &["shaders"], &["resources"], &["--headers"]] {
        let output =
            |selection: [&str; 2]| run(&[subcommand, &[FRAMES], &selection].concat()).exits(0);
        assert_eq!(
            output(["--frame", "1-2"]),
            output(["--draw", "2-25"]),
            "{subcommand:?}"
        );
    }
}

#[test]
fn the_graph_leads_from_each_writer_to_its_readers() {
    let graph = rows(&["graph", "--passes", FRAMES, "--frame", "1"]);
    let node = |name: &str| {
        let found = graph
            .iter()
            .find(|row| row["name"].as_str().is_some_and(|own| own.ends_with(name)));
        &found.unwrap()["id"]
    };
    let ends = |from: &Value, kind: &str| {
        let edges = graph
            .iter()
            .filter(|row| row["from"] == *from && row["kind"] == kind);
        Vec::from_iter(edges.map(|edge| &edge["to"]))
    };
    let targets = ends(node("draws 6-7"), "writes");
    assert_eq!(targets.len(), 3);
    assert_eq!(ends(targets[0], "reads"), [node("draw 8"), node("draw 9")]);
    assert_eq!(
        ends(ends(node("draw 3"), "writes")[0], "continues"),
        [node("draws 6-7")]
    );
}

#[test]
fn skipped_draws_are_those_that_draws_says_do_not_execute() {
    let trace = "traces/skl-vk-frames.aub.zst";
    let draws = run(&["draws", trace, "--format=json"]).json_lines();
    let expected = draws.iter().filter(|draw| draw["executes"] == false);
    let expected = Vec::from_iter(expected.map(|draw| &draw["draw"]));
    let passes = run(&["passes", trace, "--format=json"]).json_lines();
    let skipped = passes
        .iter()
        .flat_map(|pass| pass["skipped"].as_array().unwrap());
    assert!(!expected.is_empty());
    assert_eq!(Vec::from_iter(skipped), expected);
}
