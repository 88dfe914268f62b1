//! `aubscope run`

use serde_json::{Value, json};

use crate::{Run, run, run_on};

/// Its draw 0 is `y[i] = 2.5 * x[i] + y[i]`, on `x[i] = i` and `y[i] = 1000 + i / 2`, in 37 groups of 45.
const OPENCL: &str = "traces/neo-dg2.aub.zst";

/// On Gen12: put 0x3f000000 into a register, load from the address there, and end.
const STRAY_LOAD: [u128; 3] = [
    0x3f000000_00000000_01054aa0_00030061,
    0x011a0000_cdfa0114_0a0c0000_00000031,
    0x00000000_7000010c_00000004_00000031,
];

fn saxpy(flags: &[&str]) -> Run {
    run(&[&["run", OPENCL, "--draw=0"], flags].concat())
}

fn with_kernel(words: &[u128], flags: &[&str]) -> Run {
    let code = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let arguments = ["run", "traces/tgl-gl.aub.zst", "--draw=5", "--kernel=-"];
    run_on(code, &[&arguments, flags].concat())
}

fn of_type(run: &Run, kind: &str) -> Vec<Value> {
    let mut lines = run.json_lines();
    lines.retain(|line| line["type"] == kind);
    lines
}

#[test]
fn a_buffer_is_printed_as_hex_and_then_as_floats() {
    let text = saxpy(&["--groups=1"]).exits(0);
    let lines = Vec::from_iter(text.lines());
    assert_eq!(
        lines[..2],
        [
            "Draw 0: 1x1x1 groups",
            "local size: 45x1x1, in 2 threads of SIMD32"
        ]
    );
    assert_eq!(
        lines[3],
        "buf[0]: 16384 bytes at 0xd556aa7d0000, 180 bytes written through binding table entry 1"
    );
    assert!(lines[4].starts_with("0xd556aa7d0000:\t447a0000 447ac000 "));
    assert!(lines[11].starts_with("0xd556aa7d0000:\t  1000.000000   1003.000000 "));
    let bare = saxpy(&["--groups=1", "--no-offsets"]).exits(0);
    assert!(bare.contains("\n\t1000.000000 1003.000000 "), "{bare}");
}

#[test]
fn json_has_each_value_and_the_counters() {
    let run = saxpy(&["--format=json"]);
    let rows = of_type(&run, "row");
    let dwords = rows
        .iter()
        .flat_map(|row| row["dwords"].as_array().unwrap());
    let floats = Vec::from_iter(dwords.map(|dword| f32::from_bits(dword.as_u64().unwrap() as u32)));
    let expected = Vec::from_iter((0..37 * 45).map(|index| 1000.0 + 3.0 * index as f32));
    assert_eq!(floats[..37 * 45], expected);
    assert_eq!(
        floats[37 * 45],
        1000.0 + 37.0 * 45.0 / 2.0,
        "what is not written keeps its value"
    );
    let counters = &of_type(&run, "counters")[0];
    assert_eq!(counters["threads"], 37 * 2);
    assert_eq!(counters["bytes_written"], 37 * 45 * 4);
    assert_eq!(counters["lanes_active"], 45.0 / 64.0);
    assert_eq!(counters["opcodes"]["mad"], 37 * 2 * 2);
    assert_eq!(counters["messages"]["end of thread"], 37 * 2);
}

#[test]
fn the_listing_counts_each_instruction() {
    let run = saxpy(&["--groups=3", "--disasm", "--format=json"]);
    let instructions = of_type(&run, "instruction");
    assert_eq!(instructions.len(), 26);
    assert!(
        instructions
            .iter()
            .all(|instruction| instruction["runs"] == 6)
    );
    let text = saxpy(&["--groups=3", "--disasm"]).exits(0);
    assert!(
        text.contains("\n         6    50%  0x0128  mad(16) g17<1>F "),
        "{text}"
    );
}

#[test]
fn steps_follow_one_thread() {
    let text = saxpy(&["--step=2,1"]).exits(0);
    // The thread has invocations 122 to 134.
    assert!(text.contains("\n        g15 = 1366.0 1369.0 "), "{text}");
    assert!(text.contains(" 1402.0 - - -\n"), "{text}");
    assert_eq!(
        of_type(&saxpy(&["--step=2,1", "--format=json"]), "step").len(),
        26
    );
}

#[test]
fn images_and_writes_through_pointers_are_named() {
    let output = |draw| run(&["run", "traces/lnl-vk-compute.aub.zst", draw]).exits(0);
    assert!(
        output("--draw=37")
            .contains("a 36x20 R8G8B8A8_UINT image at 0x4402e0000, 2880 bytes written")
    );
    assert!(output("--draw=34").contains("written through pointers\n"));
}

#[test]
fn a_page_fault_names_its_address_and_instruction() {
    let run = with_kernel(&STRAY_LOAD, &["--format=json"]);
    let expected = "draw 5: group 0, thread 0: page fault: the instruction at 0x10 reads 0x3f000000, \
                    which is not mapped: send(1) g10UD";
    assert!(run.stderr.contains(expected), "{}", run.stderr);
    let faults = of_type(&run, "fault");
    assert_eq!(
        (&faults[0]["offset"], &faults[0]["address"]),
        (&json!(16), &json!("0x3f000000"))
    );
    assert_eq!((run.status, faults.len()), (1, 1));
}

#[test]
fn a_kernel_with_no_end_stops() {
    let run = with_kernel(&STRAY_LOAD[..1], &[]);
    assert!(
        run.stderr.contains("leads out of the kernel"),
        "{}",
        run.stderr
    );
    run.exits(1);
}

#[test]
fn a_huge_dispatch_stops_at_the_budget() {
    let run = saxpy(&["--groups=4294967295,4294967295,4294967295", "--budget=1000"]);
    assert!(
        run.stderr
            .contains("is past the budget of 1000 instructions"),
        "{}",
        run.stderr
    );
    assert!(run.exits(1).contains("447a0000"));
}

#[test]
fn what_cannot_be_computed_is_unknown_with_its_cause() {
    let run = run(&["run", OPENCL, "--draw=4"]);
    assert!(
        run.stderr.contains("needs texture filtering"),
        "{}",
        run.stderr
    );
    assert!(run.exits(1).contains(":\t???????? ????????"));
}

#[test]
fn what_is_no_dispatch_is_refused() {
    let refusal = |arguments: &[&str]| run(&[&["run"], arguments].concat()).refusal();
    assert!(refusal(&[OPENCL]).contains("name one dispatch with --draw N"));
    assert!(refusal(&[OPENCL, "--draw=0-1"]).contains("name one dispatch"));
    assert!(refusal(&[OPENCL, "--draw=99"]).contains("there is no draw 99"));
    assert!(refusal(&["traces/tgl-gl.aub.zst", "--draw=1"]).contains("draw 1 is not a dispatch"));
    assert!(
        refusal(&["traces/constructed-i915-tgl-linux5.15.txt", "--draw=0"])
            .contains("a hang dump's memory")
    );
    assert!(
        saxpy(&["--step=37,0"])
            .refusal()
            .contains("has 37 groups of 2 threads")
    );
    assert!(
        saxpy(&["--groups=1,2,3,4"])
            .refusal()
            .contains("expected up to three counts")
    );
    assert!(
        saxpy(&["--kernel", OPENCL])
            .refusal()
            .contains("not a bare kernel")
    );
    assert!(with_kernel(&[], &[]).refusal().contains("it is empty"));
}
