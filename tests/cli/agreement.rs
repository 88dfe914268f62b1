//! Every view reads one machine, so all must tell of the same draws, counts, state and bindings.

use serde_json::Value;

use super::*;

const SAMPLES: [&str; 2] = ["traces/tgl-gl.aub.zst", "traces/lnl-vk.aub.zst"];

fn rows(arguments: &[&str]) -> Vec<Value> {
    run(&[arguments, &["--format=json"]].concat()).json_lines()
}

fn column<'r>(rows: impl IntoIterator<Item = &'r Value>, key: &str) -> Vec<Value> {
    rows.into_iter().map(|row| row[key].clone()).collect()
}

fn at_draw<'r>(rows: &'r [Value], draw: &Value) -> impl Iterator<Item = &'r Value> {
    let number = draw["draw"].clone();
    rows.iter().filter(move |row| row["draw"] == number)
}

#[test]
fn all_views_have_the_same_draws() {
    for sample in SAMPLES {
        let (decode, draws, state) = (
            rows(&[sample]),
            rows(&["draws", sample]),
            rows(&["state", "--draw=0-", sample]),
        );
        let decoded: Vec<_> = decode
            .iter()
            .filter(|row| row.get("draw").is_some())
            .collect();
        let own_commands: Vec<_> = state
            .iter()
            .filter(|row| row["section"] == "draw" && row["state"] == row["command"])
            .collect();
        for key in ["draw", "address", "command", "submission"] {
            assert_eq!(
                column(decoded.iter().copied(), key),
                column(&draws, key),
                "{key}"
            );
            assert_eq!(
                column(own_commands.iter().copied(), key),
                column(&draws, key),
                "{key}"
            );
        }
        let in_passes = rows(&["passes", sample])
            .into_iter()
            .flat_map(|pass| pass["draws"].as_array().unwrap().clone());
        let mut in_passes: Vec<Value> = in_passes.collect();
        in_passes.sort_by_key(Value::as_u64);
        assert_eq!(in_passes, column(&draws, "draw"));
    }
}

#[test]
fn the_state_at_a_draw_is_what_the_decode_last_showed() {
    for sample in SAMPLES {
        let (decode, state) = (
            rows(&["--expand=surfaces", sample]),
            rows(&["state", "--draw=0-", sample]),
        );
        let (programs, mut surfaces, mut shaders) = (rows(&["shaders", sample]), 0, 0);
        for part in state.iter().filter(|part| part["used"] == true) {
            let is_setter = |row: &&Value| {
                (&row["address"], &row["submission"]) == (&part["address"], &part["submission"])
            };
            let setter = decode.iter().find(is_setter).unwrap();
            assert_eq!(setter["command"], part["command"]);
            let pointed = || {
                setter["points_to"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .find(|to| to["address"] == part["location"])
            };
            if let Some(sha1) = part["fields"].get("SHA-1") {
                assert_eq!(pointed().unwrap()["sha1"], *sha1);
                let runs_it = |program: &Value| {
                    program["sha1"] == *sha1
                        && program["draws"].as_array().unwrap().contains(&part["draw"])
                };
                assert!(programs.iter().any(runs_it));
                shaders += 1;
            } else if let (Some(address), Some(surface)) = (
                part["fields"].get("Surface Base Address"),
                part["location"].as_str().and_then(|_| pointed()),
            ) {
                assert_eq!(surface["fields"]["Surface Base Address"], *address);
                surfaces += 1;
            }
        }
        assert!(surfaces > 0 && shaders > 0);
    }
}

#[test]
fn every_render_target_is_a_resource_that_its_draw_writes() {
    for sample in SAMPLES {
        let resources = rows(&["resources", sample]);
        let draws = rows(&["draws", sample]);
        let with_target: Vec<_> = draws
            .iter()
            .filter(|draw| {
                draw["target"].is_array() && draw["purpose"].is_null() && draw["vertices"] != 0
            })
            .collect();
        assert!(!with_target.is_empty());
        for draw in with_target {
            let is_target = |resource: &Value| {
                resource["writers"]
                    .as_array()
                    .unwrap()
                    .contains(&draw["draw"])
                    && (&resource["width"], &resource["height"])
                        == (&draw["target"][0], &draw["target"][1])
            };
            assert!(resources.iter().any(is_target), "{draw}");
        }
    }
}

#[test]
fn a_count_that_the_command_streamer_copies_is_the_same_in_every_view() {
    let copy_over_count = [0x1700_0003, 0x400, 0, 0x404, 0];
    let indirect_draw = [
        0x1480_0002,
        0x2434,
        0x400,
        0,
        0x7b00_0405,
        0,
        0,
        0,
        0,
        0,
        0,
        0x0500_0000,
    ];
    let mut dwords: Vec<u32> = [&copy_over_count[..], &indirect_draw].concat();
    dwords.resize(0x100, 0);
    dwords.extend([5, 6]);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        Vec::from_iter(dwords.into_iter().flat_map(u32::to_le_bytes)),
    )
    .unwrap();
    let view = |arguments: &[&str]| rows(&[arguments, &["--raw", "--gen=tgl"]].concat());
    let path = file.path().to_str().unwrap();

    let draw = &view(&["draws", path])[0];
    let state = view(&["state", "--draw=0", path]);
    let counts = at_draw(&state, draw)
        .find(|part| part["state"] == "counts")
        .unwrap();
    assert_eq!(draw["vertices"], 6);
    assert_eq!(counts["fields"]["Vertex Count Per Instance"], 6);
    assert_eq!(view(&[path])[1]["registers"][0]["value"], "0x6");
    assert_eq!(
        view(&["dump", "--draw=0", "--bytes=4", path, "0x400"])[0]["dwords"][0],
        6
    );
}

#[test]
fn all_views_know_what_a_fast_clear_wrote_though_only_later_work_tells_its_colour() {
    let (trace, target) = ("traces/dg2-vk-frames.aub.zst", "0xeffefff50000");
    let folder = tempfile::tempdir().unwrap();
    let texels = folder.path().join("texels.bin");
    run(&[
        "image",
        trace,
        target,
        "--draw=3",
        "--after",
        "-o",
        texels.to_str().unwrap(),
    ])
    .exits(0);
    let first = u32::from_le_bytes(*std::fs::read(texels).unwrap().first_chunk().unwrap());
    for moment in [&["--draw=3", "--after"][..], &["--draw=4"]] {
        let dump = run(&[&["dump", trace, target, "--bytes=4"], moment].concat()).exits(0);
        assert!(
            dump.contains(&format!("{first:08x}")) && dump.ends_with("from draw 3\n"),
            "{dump}"
        );
    }
}
