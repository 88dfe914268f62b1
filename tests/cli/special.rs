//! Ray tracing, video and OpenCL in `draws`, `shaders`, `state` and `info`.

use serde_json::{Value, json};

use crate::aub_writer::Trace;
use crate::{run, run_on};

const RAYS: &str = "traces/dg2-vk-rt.aub.zst";
const VIDEO: &str = "traces/tgl-vk-video.aub.zst";
const OPENCL: &str = "traces/neo-dg2.aub.zst";

fn rows(arguments: &[&str]) -> Vec<Value> {
    run(&[arguments, &["--format=json"]].concat()).json_lines()
}

fn column(rows: &[Value], key: &str) -> Value {
    rows.iter()
        .map(|row| row[key].clone())
        .filter(|value| !value.is_null())
        .collect()
}

#[test]
fn a_direct_and_an_indirect_trace_have_their_launch_size() {
    assert_eq!(
        column(&rows(&["draws", RAYS]), "launch"),
        json!([[41, 25, 1], [54, 19, 3]])
    );
}

#[test]
fn each_ray_shader_is_listed_under_its_stage() {
    let shaders = rows(&["shaders", "--disasm", "--draw=28", RAYS]);
    for (constant, stage) in [
        // The ray generation shader uses its constant after the trace, in the part that resumes.
        (1001_f32, "resume"),
        (1002.0, "miss"),
        (1003.0, "miss"),
        (1004.0, "closest hit"),
        (1005.0, "any hit or intersection"),
        (1006.0, "any hit or intersection"),
        (1007.0, "callable"),
    ] {
        let bits = format!("{:#010x}", constant.to_bits());
        let has_it = |shader: &&Value| shader["listing"].as_str().unwrap().contains(&bits);
        assert!(
            shaders
                .iter()
                .filter(has_it)
                .any(|shader| shader["stage"] == stage),
            "{constant}"
        );
    }
    assert!(
        shaders
            .iter()
            .any(|shader| shader["stage"] == "ray generation")
    );
}

#[test]
fn shader_tables_end_where_the_program_ended_them() {
    let brief = &rows(&["state", "--brief", "--draw=30", RAYS])[0];
    let tables = brief["shader_tables"].as_array().unwrap();
    assert_eq!(
        column(tables, "address"),
        json!(["0x440040000", "0x4400400c0", "0x440040040", "0x440040140"])
    );
    assert_eq!(column(tables, "entries"), json!([1, 2, 2, 1]));
}

#[test]
fn a_frame_is_one_row_however_many_slices_it_has() {
    let frames = rows(&["draws", VIDEO]);
    assert_eq!(column(&frames, "kind"), json!(["video", "video", "video"]));
    for (index, frame) in frames.iter().enumerate() {
        assert_eq!(
            (&frame["codec"], &frame["size"]),
            (&json!("H.264"), &json!([240, 144]))
        );
        let with_role = |role: &str| {
            let surfaces = frame["surfaces"].as_array().unwrap().iter();
            Vec::from_iter(surfaces.filter(|surface| surface["role"] == role))
        };
        assert_eq!(with_role("reference picture").len(), index);
        assert_eq!(
            with_role("bitstream")[0]["address"],
            format!("0x54004{index}000")
        );
    }
}

#[test]
fn what_a_frame_writes_is_unknown_and_the_next_reads_it() {
    let briefs = rows(&["state", "--brief", "--draw=0-1", VIDEO]);
    let (picture, reference) = (&briefs[0]["bindings"][0], &briefs[1]["bindings"][1]);
    assert_eq!(
        (&reference["address"], &reference["writers"]),
        (&picture["address"], &json!([0]))
    );
    let dump = run(&[
        "dump",
        VIDEO,
        picture["address"].as_str().unwrap(),
        "--draw=1",
    ]);
    assert!((dump.stdout + &dump.stderr).contains("draw 0 may have written it"));
}

/// A command of `dwords` in all, with `body` behind its header.
fn command(opcode: u32, dwords: usize, body: &[u32]) -> Vec<u32> {
    let mut command = [&[opcode << 16 | (dwords as u32 - 2)], body].concat();
    command.resize(dwords, 0);
    command
}

fn frames_of(commands: &[Vec<u32>]) -> Vec<Value> {
    const VIDEO_ENGINE: u32 = 0x1c_0000;
    let mut trace = Trace::tiger_lake();
    trace.write(
        0x10_0000,
        &[commands.concat(), vec![Trace::BATCH_END]].concat(),
    );
    trace.submit_to(VIDEO_ENGINE, 0, 0x10_0000);
    run_on(trace.bytes, &["draws", "--format=json", "-"]).json_lines()
}

#[test]
fn hevc_counts_its_size_in_coding_blocks() {
    let (select, slice) = (command(0x7380, 7, &[]), command(0x73a0, 3, &[]));
    let picture = command(0x7390, 41, &[67 << 16 | 119, 1]);
    let frames = frames_of(&[
        select.clone(),
        picture,
        slice.clone(),
        slice.clone(),
        select,
        slice,
    ]);
    assert_eq!(column(&frames, "codec"), json!(["HEVC", "HEVC"]));
    assert_eq!(frames[0]["size"], json!([1920, 1088]));
}

#[test]
fn the_tiles_of_av1_make_one_frame() {
    let tile = |column: u32| {
        let picture = command(0x71b0, 51, &[719 << 16 | 1279]);
        [
            command(0x7180, 7, &[2 << 5]),
            picture,
            command(0x7195, 6, &[0, column]),
            command(0x71a0, 3, &[]),
        ]
        .concat()
    };
    let frames = frames_of(&[tile(0), tile(10), tile(0), tile(10)]);
    assert_eq!(column(&frames, "codec"), json!(["AV1", "AV1"]));
    assert_eq!(frames[1]["size"], json!([1280, 720]));
}

#[test]
fn each_dispatch_has_its_kernels_name() {
    let names = column(&rows(&["draws", OPENCL]), "kernel");
    assert_eq!(
        names.as_array().unwrap()[..4],
        ["saxpy", "slm_reverse", "collatz", "sample"]
    );
    let two_in_one_submission = column(&rows(&["draws", "--submission=6", OPENCL]), "kernel");
    assert_eq!(
        two_in_one_submission,
        json!(["FillBufferMiddle", "FillBufferRightLeftover"])
    );
    assert_eq!(rows(&["shaders", OPENCL])[2]["kernel"], "collatz");
}

#[test]
fn a_kernels_arguments_tell_pointers_from_numbers() {
    let text = run(&["state", "--brief", "--draw=0", OPENCL]).exits(0);
    assert!(
        text.contains("pointer 0xd556aa7e0000, pointer 0xd556aa7d0000, 2.5, 45"),
        "{text}"
    );
}

#[test]
fn info_names_the_driver() {
    for (file, driver) in [
        (OPENCL, "compute-runtime 22.43.24595"),
        ("traces/tgl-gl.aub.zst", "Mesa Iris 25.0.7-2~bpo12+1"),
        (VIDEO, "Mesa Anv 25.0.7-2~bpo12+1"),
    ] {
        assert_eq!(rows(&["info", file])[0]["driver"], driver);
    }
}
