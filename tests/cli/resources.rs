//! `resources`, on a small deferred renderer whose images each have a size of their own.

use serde_json::{Value, json};

use crate::{run, run_on};

const FRAMES: &str = "traces/tgl-vk-frames.aub.zst";

fn rows(arguments: &[&str]) -> Vec<Value> {
    run(&[arguments, &["--format", "json"]].concat()).json_lines()
}

/// For each image by its width, and for the one buffer that a shader writes: which of the program's seven draws of a
/// frame write it, and which only read it.
fn uses(trace: &str) -> Value {
    let draws = rows(&["draws", trace, "--frame", "1"]);
    let own = Vec::from_iter(
        draws
            .iter()
            .filter(|row| row["purpose"].is_null())
            .map(|row| &row["draw"]),
    );
    let mut uses = serde_json::Map::new();
    for resource in rows(&["resources", trace]) {
        let places = |key: &str| {
            let draws = resource[key].as_array().unwrap();
            Vec::from_iter((0..own.len()).filter(|place| draws.contains(own[*place])))
        };
        let (writers, mut readers) = (places("writers"), places("readers"));
        readers.retain(|reader| !writers.contains(reader));
        let name = match &resource["width"] {
            Value::Null if !writers.is_empty() => format!("{} bytes", resource["bytes"]),
            width if width.is_null() || writers.len() + readers.len() == 0 => continue,
            width => width.to_string(),
        };
        assert_eq!(uses.insert(name, json!([writers, readers])), None);
    }
    uses.into()
}

#[test]
fn tables_handles_and_pointers_lead_to_the_same_resources() {
    let expected = json!({
        "44": [[], [1, 2]],
        "288": [[0, 3], [6]],
        "160": [[1, 2], [3, 4]],
        "168": [[1, 2], [4]],
        "176": [[1, 2], [4]],
        "136": [[4], [6]],
        "240 bytes": [[5], [6]],
        "192": [[6], []],
    });
    for name in [
        "skl-vk-frames",
        "tgl-vk-frames",
        "dg2-vk-frames",
        "tgl-vk-bindless",
        "lnl-vk-bindless",
    ] {
        assert_eq!(uses(&format!("traces/{name}.aub.zst")), expected, "{name}");
    }
}

#[test]
fn an_address_is_found_with_or_without_its_sign() {
    for address in ["0xeffeffff0040", "0xffffeffeffff0040"] {
        let [picture] = &rows(&["resources", FRAMES, address])[..] else {
            panic!("{address}");
        };
        assert_eq!([&picture["width"], &picture["offset"]], [44, 64]);
        assert_eq!(picture["writers"], json!([0]));
        assert_eq!(picture["uses"][0]["work"], "upload");
        assert_eq!(picture["uses"].as_array().unwrap().len(), 7);
    }
}

#[test]
fn an_address_may_hold_a_command_or_a_kernel() {
    let what = |address| {
        let rows = rows(&["resources", FRAMES, address, "--frame", "1"]);
        json!([rows[0]["kind"], rows[0]["name"], rows[0]["offset"]])
    };
    assert_eq!(
        what("0xeffeffff9574"),
        json!(["command", "3DPRIMITIVE_EXTENDED", 4])
    );
    assert_eq!(what("0x300008c10"), json!(["shader", "compute", 16]));
}

#[test]
fn an_unused_address_gets_its_neighbours_and_status_1() {
    let done = run(&["resources", FRAMES, "0xeffeffe20100"]);
    let expected = "16 bytes past the end of the buffer at 0xeffeffe20000 (240 bytes, vertices)";
    assert!(done.stderr.contains(expected), "{}", done.stderr);
    assert_eq!(done.exits(1), "");
}

#[test]
fn a_hang_says_what_its_fault_is_in_or_near() {
    let dump =
        zstd::decode_all(&include_bytes!("../../traces/constructed-xe-lnl-linux6.17.txt.zst")[..])
            .unwrap();
    let place = |page: u64| {
        let start = "xe 0000:03:00.0: [drm] Tile0: GT0:";
        let log = format!(
            "{start} \n\tFaulted Address: {page:#018x}\n\tAccessType: 1\n\tEngineClass: 0 rcs\n\
             {start} Engine memory CAT error [18]: class=rcs, logical_mask: 0x1, guc_id=3\n"
        );
        let done = run_on(
            [log.as_bytes(), &dump].concat(),
            &["hang", "-", "--format", "json"],
        );
        done.json_lines()[0]["fault_place"][0]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let depth = "the surface at 0xfffeffe98000 (160x120 R24_UNORM_X8_TYPELESS, Tile4, HiZ).";
    assert_eq!(
        place(0xfffe_ffe9_9000),
        format!("It is 4096 bytes into {depth}")
    );
    assert_eq!(
        place(0xfffe_ffea_c000),
        format!("It is 0 bytes past the end of {depth}")
    );
    assert!(place(0x1000).starts_with("Nothing"));
}
