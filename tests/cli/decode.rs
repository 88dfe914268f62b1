//! The main job, its flags and its environment.

use std::io::Read;
use std::process::Stdio;

use crate::aub_writer::Trace;
use crate::{Run, aubscope, run, run_on};

const TRI: &str = "traces/tgl-tri.aub.zst";
const GL: &str = "traces/tgl-gl.aub.zst";
const VK: &str = "traces/lnl-vk.aub.zst";
const BATCH: u64 = 0x10_0000;

fn with_environment(name: &str, value: &str, arguments: &[&str]) -> String {
    Run::of(aubscope().env(name, value).args(arguments)).exits(0)
}

fn count(text: &str, wanted: &str) -> usize {
    text.matches(wanted).count()
}

/// Without the spaces that pad a command's name.
fn trimmed(text: &str) -> String {
    text.lines()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect()
}

#[test]
fn commands_with_what_they_point_to() {
    let only = "--only=*_POINTERS_PS,*_CONSTANT_PS,*SCISSOR*,3DSTATE_VS,*INDEX_BUFFER,3DPRIMITIVE";
    insta::assert_snapshot!(trimmed(
        &run(&["--draw=3", "--expand=all", only, GL]).exits(0)
    ));
}

#[test]
fn headers_follow_a_secondary_command_buffer_both_times() {
    insta::assert_snapshot!(trimmed(
        &run(&[
            "--headers",
            "--only=MI_BATCH*,3DPRIMITIVE,3DMESH*,*WALKER,EXECUTE*",
            VK
        ])
        .exits(0)
    ));
}

#[test]
fn compact_lines() {
    insta::assert_snapshot!(run(&["--format=compact", "--draw=3", GL]).exits(0));
}

#[test]
fn what_the_program_asked_for_can_be_read() {
    let text = run(&["--expand", "all", GL]).exits(0);
    let wanted = [
        "    Base Vertex Location: -5\n",
        "    Instance Count: 7\n",
        "    Texture LOD Bias: -1.500000\n",
        "    Scissor Rectangle X Max: 107\n",
        "    Scissor Rectangle Y Max: 65\n",
        "    Depth Test Function: 4 (LEQUAL)\n",
        "    Width: 63\n",
        "    Thread Group ID X Dimension: 5\n",
        "  5   6   7   7   6   8   8   9  10  10   9  11 ",
        " 0.875",
        "Referenced SIMD8 geometry shader:\n",
    ];
    for line in wanted {
        assert!(text.contains(line), "{line}");
    }
}

#[test]
fn json_has_typed_values_and_arrays_for_groups() {
    let draws = run(&["--format=json", "--where", "base vertex location < 0", GL]).json_lines();
    assert_eq!(draws.len(), 1);
    assert_eq!(draws[0]["address"], "0xfffeffddd200");
    assert_eq!(draws[0]["fields"]["Base Vertex Location"], -5);
    assert_eq!(draws[0]["fields"]["Predicate Enable"], false);

    let buffers = run(&[
        "--format=json",
        "--draw=3",
        "--only=3dstate_vertex_buffers",
        GL,
    ])
    .json_lines();
    assert_eq!(
        buffers[0]["fields"]["Vertex Buffer State"]
            .as_array()
            .unwrap()
            .len(),
        7
    );
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    for file in [GL, VK] {
        let on = |threads| run(&["--expand=all", "--color", "--threads", threads, file]).exits(0);
        assert!(on("1") == on("5"), "{file}");
    }
}

#[test]
fn a_rewritten_kernel_or_state_is_never_shown_stale() {
    let mut trace = Trace::tiger_lake();
    let mut vertex_shader = [0; 9];
    (vertex_shader[0], vertex_shader[1], vertex_shader[7]) = (0x7810_0007, 0x4000, 1);
    // `mov(8) g2<1>UD` of an immediate, then a send that ends the thread.
    let kernel = |value| {
        [
            0x0003_0061,
            0x0205_4220,
            0,
            value,
            0x0003_0131,
            4,
            0x6000_7f0c,
            0,
        ]
    };
    for value in [0x11, 0x22, 0x11] {
        trace.write(0x4000, &kernel(value)).write(0x40, &[value; 6]);
        trace.run(BATCH, &[&vertex_shader[..], &[0x780e_0000, 0x41]].concat());
    }
    let text = run_on(trace.bytes, &["-"]).exits(0);
    let shown = |part: &str, value: &str| {
        (
            count(part, &format!("0x000000{value}UD")),
            count(part, &format!(":  0x000000{value} : Dword")),
        )
    };
    let parts: Vec<&str> = text.split("Submission ").skip(1).collect();
    assert_eq!(
        parts
            .iter()
            .map(|part| shown(part, "11"))
            .collect::<Vec<_>>(),
        [(1, 6), (0, 0), (1, 6)]
    );
    assert_eq!(shown(parts[1], "22"), (1, 6));
}

#[test]
fn selections_use_the_numbers_of_every_other_view() {
    let lines = run(&["--format=json", "--submission=1-2", "--engine=RCS", GL]).json_lines();
    let mut submissions: Vec<_> = lines
        .iter()
        .map(|line| line["submission"].as_u64().unwrap())
        .collect();
    submissions.dedup();
    assert!(!submissions.is_empty() && submissions.iter().all(|number| (1..=2).contains(number)));

    let lines = run(&["--format=json", "--draw=3", GL]).json_lines();
    assert_eq!(lines[0]["draw"], serde_json::Value::Null);
    assert_eq!(lines.last().unwrap()["draw"], 3);
}

#[test]
fn a_condition_finds_an_address_in_either_form() {
    const HIGH: u64 = 0xfffe_0000_1000;
    let mut trace = Trace::tiger_lake();
    trace.write(HIGH, &[Trace::BATCH_END]);
    trace.run(BATCH, &Trace::jump(0xffff << 48 | HIGH, 0));
    let found = |condition: &str| {
        let arguments = ["--format=json", "--where", condition, "-"];
        run_on(trace.bytes.clone(), &arguments).json_lines().len()
    };
    assert_eq!(found("Batch Buffer Start Address = 0xfffe00001000"), 1);
    assert_eq!(found("Batch Buffer Start Address = 0xfffffffe00001000"), 1);
    assert_eq!(found("Batch Buffer Start Address > 0xfffe00001000"), 0);
}

#[test]
fn asking_for_what_is_not_there_is_refused_with_help() {
    let cases = [
        ("--only=3DPRIMITVE", "did you mean 3DPRIMITIVE"),
        ("--where=Instance Cuont > 1", "did you mean Instance Count"),
        ("--only=,", "no command is named"),
        ("--draw=99", "tgl-tri.aub.zst"),
        ("--engine=vcs", "vcs"),
        ("--gen=nope", "nope"),
        ("--xml=docs", "docs: holds no genxml"),
    ];
    for (flag, wanted) in cases {
        let message = run(&[flag, TRI]).refusal();
        assert!(message.contains(wanted), "{message}");
    }
}

#[test]
fn gen_overrides_the_trace_and_rescues_an_unknown_device() {
    assert!(
        run(&["--gen=skl", "--headers", TRI])
            .stdout
            .contains("Decoding as:      Skylake")
    );
    let bytes = Trace::new(0xdead).run(BATCH, &[]).bytes.clone();
    assert!(run_on(bytes.clone(), &["-"]).refusal().contains("--gen"));
    assert!(
        run_on(bytes, &["--gen=tgl", "-"])
            .exits(0)
            .contains("MI_BATCH_BUFFER_END")
    );
}

#[test]
fn no_offsets_puts_commands_at_zero() {
    let text = run(&["--no-offsets", "--only=3DPRIMITIVE", TRI]).exits(0);
    assert!(text.contains("\n0x00000000:  0x7b000005:  3DPRIMITIVE"));
    assert!(text.contains("\n0x00000008:  0x00000003 : Dword 2\n"));
}

#[test]
fn max_vbo_lines_gives_that_many_rows() {
    let rows = |limit: &str| {
        let text = run(&[
            "--draw=3",
            "--only=3DSTATE_VERTEX_BUFFERS",
            "--max-vbo-lines",
            limit,
            GL,
        ])
        .exits(0);
        text.rsplit("vertex buffer ")
            .next()
            .unwrap()
            .lines()
            .count()
            - 1
    };
    assert_eq!([rows("0"), rows("1"), rows("2")], [0, 1, 2]);
}

#[test]
fn colour_comes_only_on_request_when_piped() {
    assert!(!run(&[TRI]).exits(0).contains('\x1b'));
    assert!(with_environment("NO_COLOR", "1", &["--color", TRI]).contains("\x1b[35mtrue\x1b[0m"));
}

#[test]
fn aubinators_variables_override_the_flags() {
    let headers = run(&["--headers", GL]).exits(0);
    assert_eq!(with_environment("INTEL_DECODE", "-full", &[GL]), headers);
    assert!(!headers.contains("Dword") && !headers.contains("descriptor"));
    assert!(
        with_environment("INTEL_DECODE", "surfaces, vb-data", &[GL])
            == run(&["--expand=all", GL]).exits(0)
    );

    let filtered = with_environment(
        "INTEL_DECODE_FILTERS",
        "3DPRIMITIVE,GPGPU_WALKER",
        &["--headers", GL],
    );
    assert_eq!(
        (count(&filtered, "3DPRIMITIVE"), count(&filtered, ":  0x")),
        (5, 6)
    );
    // Its triangle. The depth operation before that is empty, and so no work.
    assert_eq!(
        count(
            &with_environment("INTEL_DECODE", "accumulate", &["--headers", TRI]),
            "----\n"
        ),
        1
    );
}

#[test]
fn a_selected_draw_accumulates_what_came_before_the_selection() {
    let blocks = |arguments: &[&str]| -> Vec<String> {
        let text = with_environment("INTEL_DECODE", "accumulate -full", arguments);
        text.split("----\n").skip(1).map(String::from).collect()
    };
    let selected = blocks(&["--draw=3", GL]);
    assert!(selected.len() == 1 && selected[0].contains("STATE_BASE_ADDRESS"));
    assert!(blocks(&[GL]).contains(&selected[0]));
}

#[test]
fn a_command_known_only_by_name_prints_its_dwords_and_the_advice_once() {
    let object = [0x7100_0004, 0, 0, 0, 0, 0xabcd];
    let bytes = Trace::tiger_lake()
        .run(BATCH, &[object, object].concat())
        .bytes
        .clone();
    let done = run_on(bytes, &["-"]);
    assert_eq!(count(&done.stderr, "--xml"), 1, "{}", done.stderr);
    assert_eq!(count(&done.exits(0), "0x0000abcd : Dword 5"), 2);
}

#[test]
fn damage_is_placed_and_the_rest_still_decodes() {
    let mut trace = Trace::tiger_lake();
    trace
        .run(
            BATCH,
            &[&[0xe000_0000][..], &Trace::jump(0x9000, 0)].concat(),
        )
        .run(BATCH, &[]);
    trace.write(BATCH, &[0; 8]);
    trace.bytes.pop();
    let done = run_on(trace.bytes, &["--headers", "-"]);
    insta::assert_snapshot!(format!("{}\n{}", trimmed(&done.stdout), done.stderr));
    assert_eq!(done.status, 1);
}

#[test]
fn a_missing_or_foreign_file_is_refused_by_name() {
    for file in ["nowhere.aub", "Cargo.toml"] {
        assert!(
            run(&[file])
                .refusal()
                .starts_with(&format!("aubscope: {file}: "))
        );
    }
}

fn spawn(stdout: Stdio) -> std::process::Child {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_aubscope"));
    command
        .args(["--xml=builtin", GL])
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    command
        .stdout(stdout)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = spawn(Stdio::piped());
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 16])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let output = spawn(full.into()).wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        output
            .stderr
            .starts_with(b"aubscope: cannot write the output")
    );
}

#[test]
fn padding_is_printed_whole_and_a_longer_run_of_zeros_folds() {
    let decode = |zeros: usize| {
        let mut trace = Trace::tiger_lake();
        trace.run(0x1_0000, &vec![0; zeros]);
        let text = run_on(trace.bytes, &["--headers", "-"]).exits(0);
        let printed = text
            .lines()
            .filter(|line| line.starts_with("0x0001") && line.contains("MI_NOOP"));
        (printed.count(), text.contains("1017 more zero dwords"))
    };
    assert_eq!([decode(1024), decode(1025)], [(1024, false), (8, true)]);
}

#[test]
fn listings_are_printed_each_time_once_or_never() {
    let decode =
        |flags: &[&str]| run(&[flags, &["traces/tgl-vk-frames.aub.zst"]].concat()).exits(0);
    let counts = |text: &str| {
        ["\nReferenced ", " EOT", ", listed above"].map(|mark| text.matches(mark).count())
    };
    let [kernels, ends, _] = counts(&decode(&[]));
    assert_eq!(kernels, ends);
    assert_eq!(counts(&decode(&["--listings=none"])), [kernels, 0, 0]);
    let once = decode(&["--listings=once", "--threads=1"]);
    let named = once
        .lines()
        .filter_map(|line| line.strip_prefix("  kernel ")?.get(..40));
    let distinct = std::collections::BTreeSet::from_iter(named).len();
    assert!(distinct > 10 && distinct < kernels);
    assert_eq!(counts(&once), [kernels, distinct, kernels - distinct]);
    assert!(once == decode(&["--listings=once", "--threads=4"]));
}
