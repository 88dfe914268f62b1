//! `aubscope record`, on the stand-in, with a small driver of our own.

#![cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;

use crate::{Run, aubscope, run};

const DRIVERS: [&str; 2] = ["--kmd=i915", "--kmd=xe"];
/// Where the driver's first batch lies. Each later one is 8 bytes further on.
const BATCHES: u64 = 0x10_0000;

static DRIVER: LazyLock<PathBuf> = LazyLock::new(|| {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("driver");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/record/driver.c");
    // Tests that each have a process of their own must never find it half written.
    let draft = program.with_extension(process::id().to_string());
    let mut compiler = process::Command::new("cc");
    assert!(
        compiler
            .args(["-pthread", source, "-o"])
            .arg(&draft)
            .status()
            .unwrap()
            .success()
    );
    fs::rename(draft, &program).unwrap();
    program
});

struct Recording {
    folder: TempDir,
    trace: String,
}

impl Recording {
    fn new(name: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let trace = folder.path().join(name).to_str().unwrap().to_owned();
        Self { folder, trace }
    }

    /// Records the driver on Tiger Lake, and gives the recorder's run too.
    fn of(kmd: &str, steps: &str) -> (Self, Run) {
        let recording = Self::new("trace.aub");
        let run = Run::of(aubscope().args(recording.arguments(&["--stand-in=tgl", kmd], steps)));
        (recording, run)
    }

    fn arguments<'a>(&'a self, flags: &[&'a str], steps: &'a str) -> Vec<&'a str> {
        let program = ["--", DRIVER.to_str().unwrap(), "open", "0"];
        [
            &["record", "-o", &self.trace],
            flags,
            &program,
            &steps.split(' ').collect::<Vec<_>>(),
        ]
        .concat()
    }

    fn dword(&self, submission: u32, address: u64) -> Option<u32> {
        let (submission, address) = (format!("--submission={submission}"), format!("{address:x}"));
        let dump = run(&["dump", &self.trace, &address, "--bytes=4", &submission]);
        (dump.status == 0).then(|| {
            let word = dump.stdout.split_whitespace().last().unwrap();
            u32::from_str_radix(word.trim_start_matches("0x"), 16).unwrap()
        })
    }
}

/// The engine and the batch's address of each submission, in a trace that must decode with no fault.
fn submissions(trace: &str) -> Vec<(String, u64)> {
    let decode = run(&[trace, "--format=json", "--only=MI_BATCH_BUFFER_END"]);
    assert_eq!((decode.status, decode.stderr.as_str()), (0, ""));
    let engine_and_address = |end: &serde_json::Value| {
        let address = end["address"].as_str().unwrap().trim_start_matches("0x");
        (
            end["engine"].as_str().unwrap().to_owned(),
            u64::from_str_radix(address, 16).unwrap(),
        )
    };
    decode.json_lines().iter().map(engine_and_address).collect()
}

fn on_rcs(numbers: impl IntoIterator<Item = u64>) -> Vec<(String, u64)> {
    numbers
        .into_iter()
        .map(|number| ("rcs".into(), BATCHES + 8 * number))
        .collect()
}

#[test]
fn each_queue_is_a_context_on_its_own_engine() {
    for kmd in DRIVERS {
        let steps = "submit 1 queue 0 submit 1 queue 1 submit 1 queue 2 submit 1 queue 3 submit 1 queue 4 submit 1";
        let recording = Recording::new("trace.aub.zst");
        run(&recording.arguments(&["--stand-in=mtl", kmd], steps)).exits(0);
        let engines: Vec<String> = submissions(&recording.trace)
            .into_iter()
            .map(|(engine, _)| engine)
            .collect();
        assert_eq!(engines, ["rcs", "rcs", "bcs", "vcs", "vecs", "ccs0"]);
        let info = run(&["info", &recording.trace, "--format=json"]).exits(0);
        assert!(info.contains(r#""contexts":2"#), "{info}");
    }
}

#[test]
fn each_submission_sees_memory_as_it_was_then() {
    for (kmd, kind) in DRIVERS
        .into_iter()
        .flat_map(|kmd| [(kmd, "buffer"), (kmd, "user")])
    {
        let steps =
            format!("{kind} 0x800000 3 store 4096 7 submit 1 store 4096 0 store 8200 9 submit 1");
        let (recording, run) = Recording::of(kmd, &steps);
        run.exits(0);
        let at = |submission| {
            [0x80_0800, 0x80_1000, 0x80_2008].map(|address| recording.dword(submission, address))
        };
        assert_eq!([at(0), at(1)], [[0, 7, 0].map(Some), [0, 0, 9].map(Some)]);
    }
}

#[test]
fn a_freed_buffer_goes_and_its_successor_starts_from_zeros() {
    for kmd in DRIVERS {
        let (recording, run) = Recording::of(
            kmd,
            "buffer 0x800000 2 store 8 7 submit 1 free buffer 0x800000 1 submit 1",
        );
        run.exits(0);
        assert_eq!(
            [recording.dword(0, 0x80_0008), recording.dword(1, 0x80_0008)],
            [Some(7), Some(0)]
        );
        assert_eq!(
            [recording.dword(0, 0x80_1000), recording.dword(1, 0x80_1000)],
            [Some(0), None]
        );
    }
}

#[test]
fn zeros_and_unchanged_pages_take_little_room() {
    for kmd in DRIVERS {
        let (recording, run) = Recording::of(
            kmd,
            "buffer 0x800000 1024 store 0 1 store 4096 2 store 8192 3 submit 20",
        );
        run.exits(0);
        // The batch's page changes each time. The 4 MiB buffer is written once, at under 64 bytes for a page of zeros.
        assert!(fs::metadata(&recording.trace).unwrap().len() < (20 + 3) * 4400 + 1024 * 64);
    }
}

#[test]
fn unreadable_memory_is_reported_once_and_left_out() {
    for kmd in DRIVERS {
        let (recording, run) =
            Recording::of(kmd, "user 0x800000 1 hide user 0x900000 1 hide submit 3");
        assert_eq!(
            (run.status, run.stderr.matches("cannot read").count()),
            (0, 1),
            "{}",
            run.stderr
        );
        assert_eq!(submissions(&recording.trace), on_rcs(0..3));
        assert_eq!(recording.dword(0, 0x80_0000), None);
    }
}

#[test]
fn memory_that_becomes_unreadable_does_not_stay_as_it_was() {
    for kmd in DRIVERS {
        let steps = "user 0x800000 1 store 0 7 submit 1 store 0 8 hide submit 1";
        let (recording, run) = Recording::of(kmd, steps);
        run.exits(0);
        let values = [0, 1].map(|submission| recording.dword(submission, 0x80_0000));
        assert_eq!(values, [Some(7), None]);
    }
}

#[test]
fn a_submission_that_the_kernel_refuses_is_not_recorded() {
    for kmd in DRIVERS {
        let (recording, run) = Recording::of(kmd, "submit 1 refused submit 1");
        assert_eq!((run.status, run.stderr.as_str()), (0, ""));
        assert_eq!(submissions(&recording.trace), on_rcs([0, 2]));
    }
}

#[test]
fn threads_lose_no_submission() {
    for kmd in DRIVERS {
        let (recording, run) = Recording::of(kmd, "threads 4");
        run.exits(0);
        let mut found = submissions(&recording.trace);
        found.sort();
        assert_eq!(found, on_rcs(0..100));
    }
}

#[test]
fn a_forked_child_goes_on_with_its_parents_queue() {
    for kmd in DRIVERS {
        let (recording, run) = Recording::of(kmd, "submit 1 fork submit 2");
        run.exits(0);
        assert_eq!(submissions(&recording.trace), on_rcs([0, 1, 2, 1, 2]));
    }
}

#[test]
fn the_programs_of_a_script_share_a_trace_and_its_streams_and_status_pass_through() {
    let recording = Recording::new("trace.aub.zst");
    let script = r#""$0" open 0 submit 2; read line; echo "out $line"; echo err >&2; "$0" open 0 submit 1; exit 7"#;
    let arguments = [
        "record",
        "-o",
        &recording.trace,
        "--stand-in=lnl",
        "/bin/sh",
        "-c",
        script,
    ];
    let run = Run::of(aubscope().args(arguments).arg(&*DRIVER).write_stdin("in\n"));
    assert_eq!(
        (run.status, &*run.stdout, &*run.stderr),
        (7, "out in\n", "err\n")
    );
    assert_eq!(submissions(&recording.trace), on_rcs([0, 1, 0]));
}

#[test]
fn a_crash_keeps_all_that_came_before() {
    let (recording, run) = Recording::of(DRIVERS[0], "submit 3 crash");
    run.exits(128 + 11);
    assert_eq!(submissions(&recording.trace), on_rcs(0..3));
}

#[test]
fn a_signal_to_the_recorder_ends_the_program_and_keeps_the_trace() {
    let recording = Recording::new("trace.aub.zst");
    let mut recorder = process::Command::new(env!("CARGO_BIN_EXE_aubscope"));
    recorder.args(recording.arguments(&["--stand-in=lnl"], "submit 2 wait"));
    let mut recorder = recorder.stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(recorder.stdout.take().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    let kill = format!("kill -TERM {}", recorder.id());
    process::Command::new("/bin/sh")
        .args(["-c", &kill])
        .status()
        .unwrap();
    let status = recorder.wait().unwrap();
    assert_eq!((status.code(), status.signal()), (Some(128 + 15), None));
    assert_eq!(submissions(&recording.trace), on_rcs(0..2));
}

#[test]
fn gpus_of_one_kind_share_a_trace_and_another_kind_gets_its_own() {
    let recording = Recording::new("trace.aub.zst");
    let run = run(&recording.arguments(
        &["--stand-in=tgl,lnl,tgl"],
        "submit 1 open 1 submit 2 open 2 submit 1",
    ));
    assert!(
        run.status == 0
            && run
                .stderr
                .contains("trace-64a0.aub.zst has the 2 submissions"),
        "{}",
        run.stderr
    );
    assert_eq!(submissions(&recording.trace), on_rcs([0, 3]));
    let second = recording.folder.path().join("trace-64a0.aub.zst");
    assert_eq!(submissions(second.to_str().unwrap()), on_rcs([1, 2]));
}

#[test]
fn the_trace_of_a_second_gpu_replaces_no_input() {
    let recording = Recording::new("trace.aub");
    let input = recording.folder.path().join("trace-64a0.aub");
    fs::write(&input, "before").unwrap();
    let steps = format!("submit 1 open 1 submit 1 --scene={}", input.display());
    let run = run(&recording.arguments(&["--stand-in=tgl,lnl"], &steps));
    assert!(run.refusal().contains("is an input"));
    assert_eq!(fs::read(input).unwrap(), b"before");
    assert_eq!(submissions(&recording.trace), on_rcs([0]));
}

#[test]
fn a_run_that_cannot_start_leaves_the_output_as_it_was() {
    let recording = Recording::new("trace.aub");
    fs::write(&recording.trace, "before").unwrap();
    let refusal = |arguments: &[&str]| {
        run(&[&["record", "-o", &recording.trace], arguments].concat()).refusal()
    };
    assert!(
        refusal(&["--stand-in=tgl", "/no/such/program"]).contains("cannot run /no/such/program")
    );
    assert!(refusal(&["--stand-in=tgl", "/bin/cat", &recording.trace]).contains("is an input"));
    assert!(refusal(&["--stand-in=skl", "--kmd=xe", "/bin/true"]).contains("use --kmd=i915"));
    assert!(refusal(&["--stand-in=hsw", "/bin/true"]).contains("only for skl, "));
    assert_eq!(fs::read(&recording.trace).unwrap(), b"before");
}

#[test]
fn a_recording_that_lacks_the_chosen_frames_stays_whole() {
    let recording = Recording::new("trace.aub");
    let run = run(&recording.arguments(&["--stand-in=tgl", "--frames=5"], "submit 2"));
    assert!(run.refusal().contains("holds the whole recording"));
    assert_eq!(submissions(&recording.trace), on_rcs(0..2));
}

#[test]
fn only_the_chosen_frames_are_kept() {
    let steps = "buffer 0x800000 1 frame 0 draw 3 frame 1 draw 6 frame 2 draw 9 frame 3 draw 12 frame 4 draw 15";
    let vertices = |frames: &str| {
        let recording = Recording::new("trace.aub.zst");
        run(&recording.arguments(&["--stand-in=tgl", frames], steps)).exits(0);
        let draws = run(&["draws", &recording.trace, "--format=json"]).json_lines();
        Vec::from_iter(draws.iter().filter_map(|draw| draw["vertices"].as_u64()))
    };
    assert_eq!(vertices("--frames=0"), [3]);
    assert_eq!(vertices("--frames=1-2"), [6, 9]);
}

#[test]
fn a_program_that_uses_no_gpu_gets_a_warning() {
    let recording = Recording::new("trace.aub");
    let run = run(&["record", "-o", &recording.trace, "/bin/true"]);
    assert!(
        run.status == 0 && run.stderr.contains("use --stand-in"),
        "{}",
        run.stderr
    );
    assert!(!Path::new(&recording.trace).exists());
}

#[test]
fn a_full_disk_is_an_error_and_the_program_runs_on() {
    let steps = ["open", "0", "buffer", "0x800000", "100000", "submit", "2"];
    let mut command = aubscope();
    command.args([
        "record",
        "-o",
        "/dev/full",
        "--stand-in=tgl",
        "/bin/sh",
        "-c",
        r#""$@" && echo done"#,
        "sh",
    ]);
    let run = Run::of(command.arg(&*DRIVER).args(steps));
    assert!(
        run.stderr.contains("cannot write /dev/full"),
        "{}",
        run.stderr
    );
    assert_eq!(run.exits(2), "done\n");
}
