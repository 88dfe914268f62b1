//! `aubscope trim`

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::aub_writer::Trace;
use crate::run;

const GL: &str = "traces/tgl-gl.aub.zst";
const BATCH_END: u32 = 0x0500_0000;

struct Trimmed {
    _folder: TempDir,
    path: String,
}

fn trim(file: &str, flags: &[&str]) -> Trimmed {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("small.aub").to_str().unwrap().to_owned();
    run(&[&["trim", file, "-o", &path], flags].concat()).exits(0);
    Trimmed {
        _folder: folder,
        path,
    }
}

fn trim_written(trace: &Trace, flags: &[&str]) -> Trimmed {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &trace.bytes).unwrap();
    trim(file.path().to_str().unwrap(), flags)
}

fn rows(arguments: &[&str]) -> Vec<Value> {
    run(&[arguments, &["--format=json"]].concat()).json_lines()
}

/// What each draw does, without where it stands.
fn work(file: &str, flags: &[&str]) -> Vec<[Value; 7]> {
    let keys = [
        "kind",
        "topology",
        "vertices",
        "instances",
        "groups",
        "executes",
        "purpose",
    ];
    let draws = rows(&[&["draws", file], flags].concat());
    draws
        .iter()
        .map(|draw| keys.map(|key| draw[key].clone()))
        .collect()
}

fn state(file: &str, draw: usize) -> BTreeMap<String, Value> {
    let parts = rows(&[
        "state",
        file,
        &format!("--draw={draw}"),
        "--expand=vertices",
    ]);
    let used = parts.iter().filter(|part| part["used"] == true);
    used.map(|part| (part["state"].to_string(), part["fields"].clone()))
        .collect()
}

fn dword(file: &str, address: u64, flags: &[&str]) -> Option<u32> {
    let address = format!("{address:#x}");
    let dump = run(&[&["dump", file, &address, "--bytes=4"], flags].concat());
    let word = dump
        .stdout
        .split_whitespace()
        .last()
        .filter(|_| dump.status == 0)?;
    u32::from_str_radix(word.trim_start_matches("0x"), 16).ok()
}

#[test]
fn each_draw_keeps_its_state_and_stands_alone() {
    for file in [GL, "traces/lnl-vk.aub.zst", "traces/recorded-lnl.aub.zst"] {
        for (draw, original) in work(file, &[]).into_iter().enumerate() {
            let small = trim(file, &[&format!("--draw={draw}")]);
            assert_eq!(work(&small.path, &[]), [original]);
            assert_eq!(
                state(&small.path, 0),
                state(file, draw),
                "{file}, draw {draw}"
            );
            run(&["check", &small.path]).exits(0);
            assert!(fs::metadata(&small.path).unwrap().len() < 256 << 10);
        }
    }
}

#[test]
fn a_frame_keeps_its_passes() {
    for file in [
        "traces/skl-vk-frames.aub.zst",
        "traces/lnl-vk-bindless.aub.zst",
    ] {
        let small = trim(file, &["--frame=2"]);
        let passes = |file: &str, flags: &[&str]| -> Vec<[Value; 3]> {
            let passes = rows(&[&["passes", file], flags].concat());
            passes
                .iter()
                // A buffer starts where its earliest use does, and that may lie in another frame.
                .map(|pass| {
                    [
                        pass["purpose"].clone(),
                        pass["reads"].as_array().unwrap().len().into(),
                        pass["writes"].clone(),
                    ]
                })
                .collect()
        };
        assert!(passes(file, &["--frame=2"]).len() > 5);
        assert_eq!(passes(&small.path, &[]), passes(file, &["--frame=2"]));
        assert_eq!(work(&small.path, &[]), work(file, &["--frame=2"]));
    }
}

#[test]
fn a_generated_draw_needs_no_generator() {
    let file = "traces/tgl-vk-generated.aub.zst";
    let draws = rows(&["draws", file]);
    let generated = draws
        .iter()
        .rfind(|draw| !draw["generated_by"].is_null())
        .unwrap();
    let flag = format!("--draw={}", generated["draw"]);
    assert_eq!(work(&trim(file, &[&flag]).path, &[]), work(file, &[&flag]));
}

#[test]
fn a_dispatch_finds_what_an_earlier_one_wrote() {
    let file = "traces/tgl-vk-compute.aub.zst";
    let results =
        zstd::decode_all(&include_bytes!("../../traces/tgl-vk-compute.results.zst")[..]).unwrap();
    let results = String::from_utf8(results).unwrap();
    for shader in ["chain_second", "device_address", "texel_fetch"] {
        let line = results
            .lines()
            .find(|line| line.starts_with(shader))
            .unwrap();
        let words: Vec<&str> = line.split_whitespace().collect();
        let (flag, address) = (format!("--draw={}", words[1]), words[2]);
        let output = |file: &str, draw: &str| {
            run(&[
                "dump",
                file,
                address,
                "--bytes=256",
                "--after",
                draw,
                "--no-offsets",
            ])
            .exits(0)
        };
        let values = |dump: String| dump.lines().skip(1).map(str::to_owned).collect::<Vec<_>>();
        let expected = values(output(file, &flag));
        assert!(!expected.is_empty());
        assert_eq!(
            values(output(&trim(file, &[&flag]).path, "--draw=0")),
            expected,
            "{shader}"
        );
    }
}

#[test]
fn submissions_keep_their_addresses_and_inherit_their_state() {
    for file in ["traces/tgl-vk-frames.aub.zst", "traces/neo-dg2.aub.zst"] {
        let draws = rows(&["draws", file]);
        let flag = format!("--submission={}", draws.last().unwrap()["submission"]);
        let small = trim(file, &[&flag]);
        let addresses = |draws: Vec<Value>| {
            draws
                .iter()
                .map(|draw| draw["address"].clone())
                .collect::<Vec<_>>()
        };
        let kept = addresses(rows(&["draws", &small.path]));
        assert_eq!(kept, addresses(rows(&["draws", file, &flag])));
        assert_eq!(
            state(&small.path, kept.len() - 1),
            state(file, draws.len() - 1)
        );
    }
}

#[test]
fn a_hang_dump_becomes_a_trace() {
    for file in [
        "traces/constructed-i915-tgl-linux5.15.txt",
        "traces/constructed-xe-lnl-linux6.17.txt.zst",
    ] {
        let small = trim(file, &[]);
        assert_eq!(rows(&["info", &small.path])[0]["format"], "AUB trace");
        let shaders = |file: &str| {
            rows(&["shaders", file])
                .iter()
                .map(|shader| shader["sha1"].clone())
                .collect::<Vec<_>>()
        };
        assert!(!shaders(file).is_empty());
        assert_eq!(shaders(&small.path), shaders(file));
        assert_eq!(work(&small.path, &[]).len(), work(file, &[]).len());
    }
}

#[test]
fn a_batch_from_before_gen8_becomes_a_trace_of_its_time() {
    let batch = tempfile::NamedTempFile::new().unwrap();
    let draw = |vertices| [0x7b00_0005, 4, vertices, 0, 1, 0, 0];
    let dwords = [&draw(3)[..], &draw(6), &[BATCH_END, 0]].concat();
    fs::write(&batch, crate::records::to_bytes(&dwords)).unwrap();
    let small = trim(
        batch.path().to_str().unwrap(),
        &["--raw=0x1000", "--gen=ivb", "--draw=1"],
    );
    let draws = rows(&["draws", &small.path]);
    assert_eq!((draws.len(), &draws[0]["vertices"]), (1, &6.into()));
}

#[test]
fn what_was_stored_stays_known_and_what_was_measured_stays_unknown() {
    const DATA: u32 = 0x5000;
    let store = |address, value| [0x1000_0002, address, 0, value];
    let store_time = |address| [0x1200_0002, 0x2358, address, 0];
    let load = |address| [0x1480_0002, 0x2600, address, 0];
    let mut trace = Trace::new(0x9a49);
    trace.write(DATA.into(), &[1, 2, 3, 4]).write(0x9000, &[5]);
    trace.write(
        0x1000,
        &[&store(DATA, 7)[..], &store_time(DATA + 4), &[BATCH_END]].concat(),
    );
    trace.write(0x2000, &[&load(DATA + 12)[..], &[BATCH_END]].concat());
    trace.submit(0x1000).submit(0x2000);
    trace.write((DATA + 8).into(), &[8]).submit(0x2000);

    let small = trim_written(&trace, &["--submission=1-2"]);
    let at = |submission: &str| {
        [0, 4, 8, 0x4000].map(|offset| dword(&small.path, (DATA + offset).into(), &[submission]))
    };
    // The first commands make the second dword unknown, since a page of a trace can have no hole.
    assert_eq!(at("--submission=0"), [Some(7), Some(0), Some(3), None]);
    assert_eq!(at("--submission=1"), [Some(7), None, Some(8), None]);
}

#[test]
fn a_draw_that_a_jump_passes_over_stays_skipped_or_in_doubt() {
    const PREDICATED: u32 = 1 << 15;
    let draw = |vertices| [0x7b00_0005, 0, vertices, 0, 1, 0, 0];
    let (set_predicate, leave_it_unknown) = ([0x1100_0001, 0x241c, 1], [0; 3]);
    for (opening, executes) in [
        (set_predicate, Value::Bool(false)),
        (leave_it_unknown, Value::Null),
    ] {
        let mut trace = Trace::tiger_lake();
        let jump = Trace::jump(0x1000 + 4 * (3 + 7 + 3 + 7), PREDICATED);
        trace.run(
            0x1000,
            &[&opening[..], &draw(3), &jump, &draw(6), &draw(9)].concat(),
        );
        let draws = rows(&["draws", &trim_written(&trace, &["--draw=0-2"]).path]);
        let found: Vec<Value> = draws.iter().map(|draw| draw["executes"].clone()).collect();
        assert_eq!(found, [true.into(), executes, true.into()]);
    }
}

#[test]
fn of_a_large_vertex_buffer_only_the_fetched_rows_are_kept() {
    const BUFFER: u32 = 0x10_0000;
    let mut trace = Trace::tiger_lake();
    trace.write(BUFFER.into(), &Vec::from_iter(0..0x1_0000));
    let buffers = [0x7808_0003, 1 << 14 | 16, BUFFER, 0, 0x4_0000];
    let elements = [0x7809_0001, 1 << 25, 0x1111_0000];
    let draw = [0x7b00_0005, 0, 3, 0x2000, 1, 0, 0];
    trace.run(0x1000, &[&buffers[..], &elements, &draw].concat());
    let small = trim_written(&trace, &["--draw=0"]);
    let at = |offset: u32| dword(&small.path, (BUFFER + offset).into(), &[]);
    assert_eq!([at(0x2_0000), at(0x3_0000)], [Some(0x8000), None]);
}

#[test]
fn a_run_that_is_refused_writes_nothing() {
    let folder = TempDir::new().unwrap();
    let (input, output) = (
        folder.path().join("in.aub.zst"),
        folder.path().join("out.aub"),
    );
    let original = include_bytes!("../../traces/tgl-gl.aub.zst");
    fs::write(&input, original).unwrap();
    let [input, output] = [&input, &output].map(|path| path.to_str().unwrap());
    assert!(
        run(&["trim", input, "--draw=1", "-o", input])
            .refusal()
            .contains("is an input")
    );
    assert!(
        run(&["trim", input, "--draw=99", "-o", output])
            .refusal()
            .contains("99")
    );
    assert!(
        run(&["trim", input, "--draw=1", "-o", &format!("{output}.gz")])
            .refusal()
            .contains(".aub.zst")
    );
    let dump = "traces/constructed-xe-lnl-no-memory.txt";
    assert!(
        run(&["trim", dump, "-o", output])
            .refusal()
            .contains("none of the batches")
    );
    assert_eq!(fs::read(input).unwrap(), original);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_stored_samples_of_format_1_still_open() {
    let writer = |file: &str| rows(&["info", file])[0]["writer"].clone();
    let vertices = |file: &str| {
        rows(&["draws", file])
            .iter()
            .filter_map(|draw| draw["vertices"].as_u64())
            .collect::<Vec<_>>()
    };
    let (recorded, trimmed) = ("traces/recorded-lnl.aub.zst", "traces/trimmed-tgl.aub.zst");
    assert_eq!(writer(recorded), "aubscope record, format 1");
    assert_eq!(vertices(recorded), [3, 3, 18, 24, 30, 36]);
    assert_eq!(writer(trimmed), "aubscope trim, format 1");
    assert_eq!(vertices(trimmed), [12]);
    assert_eq!(state(trimmed, 0), state(GL, 3));
}
