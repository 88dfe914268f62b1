//! `aubscope shaders`

use std::fs;

use serde_json::{Value, json};
use sha1::{Digest, Sha1};

use crate::aub_writer::Trace;
use crate::{run, run_on};

const TRACE: &str = "traces/tgl-gl.aub.zst";
const INDEXED_FS: &str = "8ce0b1d4cd6baa0c569593fcd9bb980f0293ad32";

/// What Mesa 25.0.7's compiler logged while the trace was made: the start of the SHA-1, stage,
/// width, bytes, instructions, loops and sends.
const LOGGED: [&str; 14] = [
    "4c9348bc vertex 8 208 14 0 2",
    "04455912 fragment 8 96 8 0 1",
    "3702b39c fragment 16 160 12 0 1",
    "161c7997 vertex 8 320 27 0 2",
    "2843b0d9 fragment 8 464 37 1 2",
    "8ce0b1d4 fragment 16 560 41 1 2",
    "ad3a5828 fragment 32 1024 77 1 4",
    "17751bc5 vertex 8 144 10 0 1",
    "3b90f0ae tessellation control 8 448 25 0 4",
    "96ef29a5 tessellation evaluation 8 208 18 0 1",
    "1f74ba74 geometry 8 880 60 0 8",
    "becfe280 fragment 8 240 21 0 1",
    "0a20bb6e fragment 16 304 25 0 1",
    "fdac62b9 compute 16 624 36 0 8",
];

/// Gen12 instructions.
const MOV: u128 = 0x00000000_00100204_01050aa0_00030061;
const END: u128 = 0x00c40000_58007724_00000004_00030032;
const DRAW: [u32; 7] = [0x7b00_0005, 4, 3, 0, 1, 0, 0];

/// A kernel of `length` instructions.
pub fn kernel(length: usize) -> Vec<u8> {
    let mut words = vec![MOV; length - 1];
    words.push(END);
    words.into_iter().flat_map(u128::to_le_bytes).collect()
}

/// `3DSTATE_VS` with its kernel at `address`, and a draw of `vertices`.
pub fn draw_with(address: u32, vertices: u32) -> Vec<u32> {
    let mut draw = DRAW;
    draw[2] = vertices;
    [&[0x7810_0007, address, 0, 0, 0, 0, 0, 5, 0][..], &draw].concat()
}

fn kernels(arguments: &[&str]) -> Vec<Value> {
    let run = run(&[&["shaders", "--format=json"], arguments].concat());
    assert_eq!((run.status, &*run.stderr), (0, ""));
    run.json_lines()
}

fn hash(bytes: &[u8]) -> String {
    Sha1::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

#[test]
fn every_kernel_has_the_compilers_own_figures() {
    let describe = |line: &Value| {
        let [sha1, stage] = ["sha1", "stage"].map(|key| line[key].as_str().unwrap());
        let figures =
            ["simd", "bytes", "instructions", "loops", "sends"].map(|key| line[key].to_string());
        format!("{sha1:.8} {stage} {}", figures.join(" "))
    };
    let found: Vec<String> = kernels(&[TRACE]).iter().map(describe).collect();
    for logged in LOGGED {
        assert_eq!(
            found.iter().filter(|line| *line == logged).count(),
            1,
            "{logged} in {found:#?}"
        );
    }
}

#[test]
fn a_dispatch_shows_its_work_group() {
    let table = run(&["shaders", "--draw=5", TRACE]).exits(0);
    let expected = "\
SHA-1                                     Stage    SIMD  Bytes  Instructions  Loops  Sends  Register  Spills  Fills  Draws
fdac62b90a61e39fa6d6c804b3b78b6c022bf64c  compute  16    624    36            0      8      29        0       0      5

Compute       Local size  Threads  Shared memory  Scratch  Barrier  Push constants  Draws
fdac62b90a61  64          4        1024           0        yes      128             5
";
    assert_eq!(table, expected);
}

#[test]
fn a_hang_dump_has_kernels_and_a_later_walker_gives_the_groups_shape() {
    let line = kernels(&["traces/constructed-i915-dg2-guc-linux6.8.txt"]).remove(0);
    let expected = json!([{
        "local_size": [16, 4, 1],
        "local_invocations": 64,
        "threads": 4,
        "shared_memory_bytes": 1024,
        "scratch_bytes": 0,
        "barrier": true,
        "push_constant_bytes": 0,
        "draws": [0],
    }]);
    assert_eq!(
        (&line["dispatches"], &line["uses_barrier"]),
        (&expected, &json!(true))
    );
}

/// What `key` is for each way that a trace's only kernel is dispatched.
fn dispatched(mut trace: Trace, commands: &[u32], key: &str) -> Vec<Value> {
    trace.write_bytes(0x8000, &kernel(2)).run(0x1000, commands);
    let lines = run_on(trace.bytes, &["shaders", "--format=json", "-"]).json_lines();
    let dispatches = lines[0]["dispatches"].as_array().unwrap();
    dispatches
        .iter()
        .map(|dispatch| dispatch[key].clone())
        .collect()
}

/// A command of `length` dwords, which are 0 but for `set`.
fn command(opcode: u32, length: usize, set: &[(usize, u32)]) -> Vec<u32> {
    let mut dwords = vec![0; length];
    dwords[0] = opcode << 16 | (length as u32 - 2);
    set.iter().for_each(|&(index, value)| dwords[index] = value);
    dwords
}

#[test]
fn scratch_comes_from_the_front_end_before_gen12_5() {
    let mut trace = Trace::tiger_lake();
    trace.write(0x4000, &[0x8000, 0, 0, 0, 0, 0, 1, 0]);
    let load = command(0x7002, 4, &[(2, 32), (3, 0x4000)]);
    let dispatch = |scratch| {
        [
            command(0x7000, 9, &[(1, scratch)]),
            load.clone(),
            command(0x7105, 15, &[]),
        ]
    };
    let commands = [0, 0x10_0000, 0x10_0003].map(dispatch).concat().concat();
    assert_eq!(
        dispatched(trace, &commands, "scratch_bytes"),
        [0, 1024, 8192]
    );
}

#[test]
fn scratch_comes_from_a_surface_in_either_drivers_unit_from_gen12_5() {
    let mut trace = Trace::new(0x5690);
    let surface = |pitch: u32| [&[6 << 29, 0, 0, pitch - 1][..], &[0; 12]].concat();
    trace
        .write(0x4000, &surface(2048))
        .write(0x5000, &surface(4096));
    let dispatch = |pointer: u32| {
        [
            command(0x7200, 6, &[(1, pointer << 10)]),
            command(0x7208, 39, &[(18, 0x8000)]),
        ]
    };
    let commands = [0x4000 / 64, 0x5000 / 16, 0x123]
        .map(dispatch)
        .concat()
        .concat();
    assert_eq!(
        dispatched(trace, &commands, "scratch_bytes"),
        [json!(2048), json!(4096), Value::Null]
    );
}

#[test]
fn old_generations_say_why_they_have_no_kernels() {
    let batch: Vec<u8> = [
        command(0x7810, 6, &[]),
        command(0x7b00, 6, &[]),
        vec![Trace::BATCH_END],
    ]
    .concat()
    .into_iter()
    .flat_map(u32::to_le_bytes)
    .collect();
    for (platform, cause) in [
        ("ilk", "Gen5 kernels cannot be read"),
        ("snb", "3DSTATE_VS only by name"),
    ] {
        let run = run_on(batch.clone(), &["shaders", "--raw", "--gen", platform, "-"]);
        assert!(run.stderr.contains(cause), "{}", run.stderr);
        assert_eq!(run.exits(1), "");
    }
}

#[test]
fn a_kernel_is_its_code_wherever_that_lies() {
    let mut trace = Trace::tiger_lake();
    trace
        .write_bytes(0x8000, &kernel(2))
        .write_bytes(0x9000, &kernel(2));
    trace.run(
        0x1000,
        &[draw_with(0x8000, 3), draw_with(0x9000, 3)].concat(),
    );
    trace.write_bytes(0x9000, &kernel(3));
    trace.run(0x1000, &[&DRAW[..], &draw_with(0x8000, 3)].concat());
    let lines = run_on(trace.bytes, &["shaders", "--format=json", "-"]).json_lines();
    let found: Vec<_> = lines
        .iter()
        .map(|line| json!([line["sha1"], line["draws"]]))
        .collect();
    assert_eq!(
        found,
        [
            json!([hash(&kernel(2)), [0, 1, 3]]),
            json!([hash(&kernel(3)), [2]])
        ]
    );
}

#[test]
fn a_missing_or_unended_kernel_is_listed_and_reported() {
    let mut trace = Trace::tiger_lake();
    trace.write_bytes(0x8000, &[MOV, 0].map(u128::to_le_bytes).concat());
    trace.run(
        0x1000,
        &[draw_with(0x8000, 3), draw_with(0x9000, 3)].concat(),
    );
    let run = run_on(trace.bytes, &["shaders", "-"]);
    assert!(
        run.stderr
            .contains("draw 0, address 0x00008000: the VS SIMD8 kernel has no end of thread")
    );
    assert!(
        run.stderr
            .contains("draw 1, address 0x00009000: the VS SIMD8 kernel is not in the capture")
    );
    assert!(run.exits(1).contains("(not read, at 0x00009000)"));
}

#[test]
fn a_missing_kernel_fails_only_the_forms_that_need_its_code() {
    let mut trace = Trace::tiger_lake();
    trace.run(0x1000, &draw_with(0x9000, 3));
    for (form, status) in [
        ("--format=text", 0),
        ("--format=json", 0),
        ("--disasm", 1),
        ("--shader-db", 1),
        ("--emit=c", 1),
    ] {
        let run = run_on(trace.bytes.clone(), &["shaders", form, "-"]);
        let is_said = run.stderr.contains("is not in the capture");
        assert_eq!((is_said, run.status), (true, status), "{form}");
    }
}

#[test]
fn shader_db_lines_leave_out_what_a_binary_cannot_tell() {
    let lines = run(&["shaders", "--shader-db", TRACE]).exits(0);
    assert!(lines.contains(
        "draw3 - FS SIMD16 shader: 41 inst, 1 loops, 2 sends, compacted 720 to 560 bytes.\n"
    ));
    assert!(
        run(&["shaders", "--shader-db", "--format=json", TRACE])
            .refusal()
            .contains("own formats")
    );
}

#[test]
fn saved_binaries_hash_to_their_names_and_list_alike() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("new/kernels");
    let save = || run(&["shaders", "--disasm", "--out", out.to_str().unwrap(), TRACE]).exits(0);
    let text = save();
    let binary = fs::read(out.join(format!("{INDEXED_FS}.bin"))).unwrap();
    let listing = fs::read_to_string(out.join(format!("{INDEXED_FS}.asm"))).unwrap();
    assert_eq!(hash(&binary), INDEXED_FS);
    assert!(listing.contains("while(16)") && text.contains(&listing));
    assert!(
        run_on(binary, &["disasm", "--gen=tgl"])
            .exits(0)
            .starts_with(&listing)
    );
    assert_eq!(save(), text);
}

#[test]
fn saving_never_replaces_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join(format!("{INDEXED_FS}.bin"));
    let bytes = fs::read(format!("{}/{TRACE}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    fs::write(&input, &bytes).unwrap();
    let [folder, name] = [folder.path(), &input].map(|path| path.to_str().unwrap());
    let saved = run(&["shaders", "--out", folder, name]);
    assert!(saved.stderr.contains("is left as it is"));
    saved.exits(1);
    assert!(
        run(&["shaders", "--out", name, name])
            .refusal()
            .contains(name)
    );
    assert_eq!(fs::read(&input).unwrap(), bytes);
}

#[test]
fn c_arrays_hold_the_code() {
    let mut trace = Trace::tiger_lake();
    trace
        .write_bytes(0x8000, &kernel(2))
        .run(0x1000, &draw_with(0x8000, 3));
    let source = run_on(trace.bytes, &["shaders", "--emit=c", "-"]).exits(0);
    assert!(
        source.starts_with("#include <stdint.h>\n\n#if 0  /* BEGIN KERNEL ASSEMBLY */\n\nmov(8)")
    );
    let end = format!(
        "#endif /* END KERNEL ASSEMBLY */\nconst uint32_t gfx12_draw0_vs_simd8_code[] = {{\n    \
         0x00030061, 0x01050aa0, 0x00100204, 0x00000000,\n    \
         0x00030032, 0x00000004, 0x58007724, 0x00c40000,\n}};\n\
         const char *gfx12_draw0_vs_simd8_sha1 = \"{}\";\n",
        hash(&kernel(2))
    );
    assert!(source.ends_with(&end), "{source}");
    assert!(
        run(&["shaders", "--emit=c", "--prefix=a;b", TRACE])
            .refusal()
            .contains("underscores")
    );
}
