//! Inputs of every kind, and what happens to damaged ones.

use std::fs;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::aub_writer::Trace;
use crate::{Run, aubscope, run, run_on};

const TRACE: &str = "traces/tgl-gl.aub.zst";
const DRAW: [u32; 7] = [0x7b00_0005, 0, 3, 0, 1, 0, 0];

fn unpacked() -> Vec<u8> {
    let path = format!("{}/{TRACE}", env!("CARGO_MANIFEST_DIR"));
    zstd::decode_all(fs::File::open(path).unwrap()).unwrap()
}

/// Its decode is far longer than a pipe holds.
fn long_trace() -> Vec<u8> {
    let mut trace = Trace::tiger_lake();
    for _ in 0..100 {
        trace.run(0x10000, &DRAW.repeat(400));
    }
    trace.bytes
}

/// All that `script` writes to a terminal, with the binary as `$AUBSCOPE` and a scratch file as `$FILE`.
/// Once that shows `cue`, `act` gets the file and the keyboard.
fn on_terminal(script: &str, cue: &str, act: impl FnOnce(&fs::File, &mut dyn Write)) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, long_trace()).unwrap();
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new("/bin/sh");
    command.args(["-c", &format!("{script}; echo \"status $?.\"")]);
    command.cwd(env!("CARGO_MANIFEST_DIR"));
    command.env("AUBSCOPE", env!("CARGO_BIN_EXE_aubscope"));
    command.env("AUBSCOPE_XML", "builtin");
    command.env("FILE", file.path());
    command.env("TERM", "xterm");
    let mut shell = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let (mut screen, mut keys) = (
        pty.master.try_clone_reader().unwrap(),
        pty.master.take_writer().unwrap(),
    );
    let (mut shown, mut bytes, mut act) = (String::new(), [0; 4096], Some(act));
    while let Ok(count @ 1..) = screen.read(&mut bytes) {
        shown += &String::from_utf8_lossy(&bytes[..count]);
        if let Some(act) = act.take_if(|_| shown.contains(cue)) {
            act(file.as_file(), &mut keys);
        }
    }
    shell.wait().unwrap();
    shown
}

#[test]
fn a_decode_read_back_has_the_draws_of_its_trace() {
    let work = |run: Run| -> Vec<_> {
        let keys = [
            "address",
            "submission",
            "vertices",
            "instances",
            "groups",
            "target",
        ];
        let rows = run.json_lines().into_iter();
        rows.map(|row| keys.map(|key| row[key].clone())).collect()
    };
    let expected = work(run(&["draws", "--format=json", TRACE]));
    assert_eq!(expected.len(), 6);
    for colour in ["--color=never", "--color=always"] {
        let text = run(&[colour, "--expand=surfaces", TRACE]).exits(0);
        assert_eq!(
            work(run_on(text, &["draws", "--format=json", "-"])),
            expected
        );
    }
}

#[test]
fn the_walk_goes_on_behind_a_command_whose_last_dword_the_text_lacks() {
    let text = "0x00001000:  0x78180000:  3DSTATE_SAMPLE_MASK\n0x00001000:  0x78180000 : Dword 0\n\
                0x00001008:  0x05000000:  MI_BATCH_BUFFER_END\n";
    assert!(
        run_on(text, &["-"])
            .refusal()
            .contains("name the platform with --gen")
    );
    let run = run_on(text, &["--gen=tgl", "-"]);
    assert!(
        run.stderr
            .contains("line 1: of 1 command from here on, the text lacks")
    );
    let decode = run.exits(0);
    assert!(decode.contains("MI_BATCH_BUFFER_END") && !decode.contains("Dword 1"));
}

#[test]
fn hex_text_is_a_batch_or_a_kernel() {
    let decode = run_on(
        "0000: 69040302 05000000\n",
        &["--raw", "--gen=skl", "--headers", "-"],
    )
    .exits(0);
    assert!(decode.contains("0x00000004:  0x05000000:  MI_BATCH_BUFFER_END"));
    let array = "{ 0x00030061, 0x01054aa0, 0x00000000, 0x3f000000 },\n";
    assert!(
        run_on(array, &["disasm", "--gen=tgl"])
            .exits(0)
            .starts_with("mov(8)")
    );
}

#[test]
fn a_refusal_says_what_the_file_is() {
    let elf = [&b"\x7fELF"[..], &[0; 60]].concat();
    let twice = zstd::encode_all(&zstd::encode_all(&b"inner"[..], 1).unwrap()[..], 1).unwrap();
    let cases: [(&[u8], &[&str], &str); 9] = [
        (&elf, &["-"], "an ELF file"),
        (&elf, &["--raw", "--gen=tgl", "-"], "an ELF file"),
        (&elf, &["disasm", "--gen=tgl"], "an ELF file"),
        (&twice, &["-"], "packed twice"),
        (&[0; 64], &["-"], "nothing but zero bytes"),
        (
            b"69040302 05000000",
            &["-"],
            "hex numbers, and does not say what they are; for a bare batch buffer use --raw",
        ),
        (b"Native code for x", &["-"], "`aubscope report`"),
        (&unpacked(), &["--raw", "--gen=tgl", "-"], "leave out --raw"),
        (
            &[&b"junk"[..], &unpacked()].concat(),
            &["-"],
            "an AUB trace whose first 4 bytes",
        ),
    ];
    for (input, arguments, cause) in cases {
        let refusal = run_on(input, arguments).refusal();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_librarys_errors_name_no_flag() {
    for bytes in [&b"words"[..], b"PK\x03\x04", &Trace::new(0xffff).bytes] {
        let error = aubscope::OpenOptions::new()
            .open_bytes("file", bytes.into())
            .unwrap_err();
        assert!(!error.to_string().contains(" -"), "{error}");
    }
}

#[test]
fn a_failed_checksum_is_reported_once_however_early_a_query_stops() {
    let mut packed = with_checksum(&unpacked());
    *packed.last_mut().unwrap() ^= 1;
    for query in [
        &["state", "--draw=0"][..],
        &["draws", "--draw=0"],
        &["check", "--submission=0"],
        &["--draw=0"],
        &["info"],
    ] {
        let run = run_on(packed.clone(), &[query, &["-"]].concat());
        assert_eq!(
            (
                run.status,
                run.stderr.matches("zstd stream is corrupt").count()
            ),
            (1, 1),
            "{query:?}"
        );
    }
}

/// Three draws with 6 MiB between them, which is more than is unpacked on opening.
fn spread_trace() -> Vec<u8> {
    let mut trace = Trace::tiger_lake();
    for page in 1..=3 {
        trace.run(0x10000, &DRAW);
        trace.write_bytes(page << 30, &vec![page as u8; 6 << 20]);
    }
    trace.bytes
}

fn with_checksum(bytes: &[u8]) -> Vec<u8> {
    let mut packer = zstd::bulk::Compressor::new(1).unwrap();
    packer.include_checksum(true).unwrap();
    packer.compress(bytes).unwrap()
}

/// In zstd's seekable format, with frames that cut through records.
fn seekable(bytes: &[u8]) -> Vec<u8> {
    let (mut file, mut sizes) = (Vec::new(), Vec::new());
    for chunk in bytes.chunks(1_000_001) {
        let frame = with_checksum(chunk);
        sizes.extend([frame.len() as u32, chunk.len() as u32]);
        file.extend(frame);
    }
    let count = sizes.len() as u32 / 2;
    let table = [&[0x184d_2a5e, count * 8 + 9], &sizes[..], &[count]].concat();
    file.extend(table.into_iter().flat_map(u32::to_le_bytes));
    file.extend([0, 0xb1, 0xea, 0x92, 0x8f]);
    file
}

fn run_on_file(bytes: &[u8], arguments: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("trace"), bytes).unwrap();
    Run::of(aubscope().current_dir(&folder).args(arguments).arg("trace"))
}

#[test]
fn a_trace_reads_the_same_however_it_is_packed_and_damaged() {
    let sound = spread_trace();
    let (start, end) = sound.split_at(sound.len() / 2);
    let shifted = [start, b"out of step", end].concat();
    for (trace, status, draws) in [(&sound[..], 0, 3), (start, 1, 2), (&shifted, 1, 3)] {
        let plain = run_on_file(trace, &["draws"]);
        let found = plain.stdout.matches("3 vertices").count();
        assert_eq!((plain.status, found), (status, draws));
        for packed in [with_checksum(trace), seekable(trace)] {
            let run = run_on_file(&packed, &["draws"]);
            assert_eq!((&run.stdout, &run.stderr), (&plain.stdout, &plain.stderr));
        }
    }
}

#[test]
fn a_frame_that_was_read_in_part_is_verified_after_the_output() {
    let trace = spread_trace();
    let mut packed = with_checksum(&trace);
    *packed.last_mut().unwrap() ^= 1;
    for query in ["--submission=0", "--submission=0-2"] {
        let run = run_on_file(&packed, &["draws", query]);
        assert!(run.stdout.contains("3 vertices"));
        assert_eq!(
            (run.status, run.stderr.matches("is corrupt").count()),
            (1, 1)
        );
    }
    // A query does not depend on a frame that it never reads.
    let both = [with_checksum(&trace), packed].concat();
    run_on_file(&both, &["draws", "--submission=0"]).exits(0);
    run_on_file(&both, &["draws"]).exits(1);
}

#[test]
fn a_pipe_is_decoded_while_it_is_still_open() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_aubscope"))
        .args(["--xml=builtin", "--headers", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let writer = std::thread::spawn(move || {
        input.write_all(&long_trace()).unwrap();
        input
    });
    let (mut output, mut start) = (child.stdout.take().unwrap(), [0; 10_000]);
    output.read_exact(&mut start).unwrap();
    assert!(String::from_utf8_lossy(&start).contains("3DPRIMITIVE"));
    let reader = std::thread::spawn(move || std::io::copy(&mut output, &mut std::io::sink()));
    drop(writer.join().unwrap());
    assert!(child.wait().unwrap().success() && reader.join().unwrap().is_ok());
}

#[test]
fn what_a_corrupt_stream_unpacks_to_is_not_blamed() {
    let mut packed = Vec::new();
    let mut encoder = bzip2::read::BzEncoder::new(&b"no capture"[..], bzip2::Compression::fast());
    encoder.read_to_end(&mut packed).unwrap();
    // This is in the block's checksum.
    packed[11] ^= 1;
    let refusal = run_on(packed, &["-"]).refusal();
    assert!(
        refusal.contains("bzip2 stream is corrupt") && !refusal.contains("--raw"),
        "{refusal}"
    );
}

#[test]
fn only_the_contexts_of_a_group_that_have_work_are_submissions() {
    let mut trace = Trace::tiger_lake();
    trace.write(0x10000, &[Trace::BATCH_END]);
    trace.submit_to(Trace::RENDER, 0, 0x10000);
    // The second element of the queue names the first context again.
    trace.record(0xf703, &[Trace::RENDER + 0x518, 2 << 16, !0, 0, 0x19], &[]);
    trace.submit_to(Trace::RENDER, 1, 0x10000);
    let info = run_on(trace.bytes, &["info", "--format=json", "-"]).json_lines();
    assert_eq!(info[0]["submissions"], 2);
}

#[test]
fn a_stream_of_some_size_needs_no_temporary_folder() {
    let mut trace = Trace::tiger_lake();
    trace
        .write_bytes(1 << 30, &vec![1; 5 << 20])
        .run(0x10000, &DRAW);
    let mut command = aubscope();
    command.env("TMPDIR", "/nonexistent").args(["draws", "-"]);
    assert!(
        Run::of(command.write_stdin(trace.bytes))
            .exits(0)
            .contains("3 vertices")
    );
}

#[test]
fn a_file_that_is_recorded_again_ends_the_run_with_a_message() {
    for threads in ["--threads=1", "--threads=4"] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, long_trace()).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_aubscope"));
        command.args(["--xml=builtin", threads]).arg(file.path());
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdout
            .as_mut()
            .unwrap()
            .read_exact(&mut [0; 10_000])
            .unwrap();
        file.as_file().set_len(0).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("changed while it was being read")
        );
    }
}

#[cfg(feature = "tui")]
#[test]
fn the_browser_gives_back_the_terminal_when_its_file_shrinks_or_a_read_faults() {
    let check = r#"status=$?; [ "$(stty -g)" = "$before" ] && echo restored; (exit $status)"#;
    let script = format!(r#"before=$(stty -g); "$AUBSCOPE" view "$FILE"; {check}"#);
    let shown = on_terminal(&script, "3DPRIMITIVE", |file, keys| {
        file.set_len(0).unwrap();
        keys.write_all(b"G").unwrap();
    });
    let (_, after) = shown.rsplit_once("\x1b[?1049l").unwrap();
    for words in ["changed while it was being read", "restored", "status 1."] {
        assert!(after.contains(words), "{after}");
    }
}

#[test]
fn a_pager_may_be_a_shell_command_and_its_failure_loses_nothing() {
    let with = |pager: &str, arguments: &str| {
        let script = format!(r#"PAGER='{pager}' "$AUBSCOPE" --color=never {arguments}"#);
        on_terminal(&script, "", |_, _| {})
    };
    let shown = with("tr a-z A-Z | cat", &format!("draws {TRACE}"));
    assert!(
        shown.contains("12 INDICES") && shown.ends_with("status 0.\r\n"),
        "{shown}"
    );
    let commands = run(&["--headers", TRACE]).exits(0).matches("\n0x").count();
    for pager in ["false", "no-such-pager", "cat >/dev/null; exit 3"] {
        let shown = with(pager, &format!("--headers {TRACE}"));
        assert_eq!(shown.matches("\n0x").count(), commands, "{pager}");
        assert!(shown.contains("warning: the pager") && shown.ends_with("status 0.\r\n"));
    }
    let shown = with("head -n 1", r#""$FILE""#);
    assert_eq!(shown.lines().skip(1).collect::<Vec<_>>(), ["status 0."]);
}

#[test]
fn a_failed_write_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let trace = format!("{}/{TRACE}", env!("CARGO_MANIFEST_DIR"));
    let script = r#"ulimit -f 0; exec "$0" --xml=builtin --kernels --headers "$1""#;
    let mut command = assert_cmd::Command::new("/bin/sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_aubscope"), &trace]);
    let run = Run::of(command.env_clear().current_dir(&folder));
    assert!(run.stderr.contains("cannot write "), "{}", run.stderr);
    assert_eq!((run.status, fs::read_dir(&folder).unwrap().count()), (1, 0));
}
