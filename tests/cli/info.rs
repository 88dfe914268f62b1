use serde_json::json;

use crate::aub_writer::Trace;
use crate::{run, run_on};

#[test]
fn a_trace_is_summed_up() {
    let text = run(&["info", "traces/tgl-gl.aub.zst"]).exits(0);
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for fact in [
        "Writer: Mesa",
        "PCI id: 0x9a49",
        "Definitions: builtin",
        "Submissions: 4",
        "Draws: 6 (5 of vertices, 1 dispatch)",
        " 3DPRIMITIVE 5 ",
    ] {
        assert!(words.contains(fact), "{fact} in {text}");
    }
}

#[test]
fn counts_agree_with_the_decode_under_any_selection() {
    for flag in [
        "--engine=rcs",
        "--submission=1",
        "--draw=2-5",
        "--only=MI_*",
    ] {
        let arguments = [flag, "--format=json", "traces/lnl-vk.aub.zst"];
        let commands = run(&arguments).json_lines();
        let info = &run(&[&["info"], &arguments[..]].concat()).json_lines()[0];
        assert_eq!(info["commands"], commands.len());
        assert_eq!(
            info["draws"],
            commands
                .iter()
                .filter(|line| line.get("draw").is_some())
                .count()
        );
        for row in info["command_counts"].as_array().unwrap() {
            assert_eq!(
                row["count"],
                commands
                    .iter()
                    .filter(|line| line["command"] == row["command"])
                    .count()
            );
        }
    }
}

#[test]
fn counters_are_found_on_any_engine_and_by_either_half() {
    const RELATIVE: u32 = 1 << 19;
    let store = |flags: u32, register: u32| [0x1200_0002 | flags, register, 0, 0];
    let mut trace = Trace::tiger_lake();
    let depth_count = [0x7a00_0004, 2 << 14, 0, 0, 0, 0];
    let load = [0x1100_0001, 0x2310, 0];
    trace.run(
        0x1000,
        &[
            &store(0, 0x2338)[..],
            &store(0, 0x233c),
            &store(0, 0x2600),
            &depth_count,
            &load,
        ]
        .concat(),
    );
    let copy = [
        &store(RELATIVE, 0x35c)[..],
        &[0x1500_0001, 0x2_235c, 0x2_2600, Trace::BATCH_END],
    ]
    .concat();
    trace.write(0x2000, &copy).submit_to(Trace::COPY, 0, 0x2000);

    let info = &run_on(trace.bytes.clone(), &["info", "--format=json", "-"]).json_lines()[0];
    assert_eq!(
        info["counters"],
        json!([
            {"counter": "CL_INVOCATION_COUNT", "samples": 1, "sampled_by": ["MI_STORE_REGISTER_MEM"]},
            {"counter": "PS_DEPTH_COUNT", "samples": 1, "sampled_by": ["PIPE_CONTROL"]},
            {"counter": "TIMESTAMP", "samples": 2, "sampled_by": ["MI_LOAD_REGISTER_REG", "MI_STORE_REGISTER_MEM"]},
        ])
    );
    assert_eq!(info["engines"][1]["engine"], "bcs");

    let decode = run_on(trace.bytes, &["-"]).exits(0);
    for line in [
        "register CL_INVOCATION_COUNT (0x233c), upper half",
        "register TIMESTAMP (0x2235c), upper half",
        "register CS_GPR0 (0x22600)",
    ] {
        assert!(decode.contains(line), "{line} in {decode}");
    }
}

#[test]
fn a_hang_dump_names_its_linux_version() {
    let info = &run(&[
        "info",
        "--format=json",
        "traces/constructed-i915-skl-linux4.15.txt.zst",
    ])
    .json_lines()[0];
    assert_eq!(
        [&info["format"], &info["linux"]],
        ["i915 error state", "4.15.0"]
    );
}

#[test]
fn damage_is_reported_beside_the_counts() {
    let mut trace = Trace::tiger_lake();
    trace.run(0x1000, &[0x79ff_0000, 0]);
    let info = run_on(trace.bytes, &["info", "-"]);
    assert!(info.stderr.contains("unknown instruction 79ff0000"));
    assert!(info.exits(1).contains("(unknown)"));
}

#[test]
fn no_selection_hides_damage_on_the_way_to_it() {
    let mut trace = Trace::tiger_lake();
    trace.run(0x1000, &[0x79ff_0000, 0]).run(0x2000, &[0]);
    for subcommand in ["info", "draws", "shaders", "graph"] {
        for selection in ["--only=3DPRIMITIVE", "--submission=1"] {
            let run = run_on(trace.bytes.clone(), &[subcommand, selection, "-"]);
            let is_said = run.stderr.contains("unknown instruction 79ff0000");
            assert_eq!((is_said, run.status), (true, 1), "{subcommand} {selection}");
        }
    }
}
