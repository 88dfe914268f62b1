use serde_json::json;

use crate::aub_writer::Trace;
use crate::{Run, run, run_on};

/// 0x5000 holds 1 to 9 at submission 1, and floats at submission 2. 0x7008 holds one dword.
fn dump(arguments: &[&str]) -> Run {
    let mut trace = Trace::tiger_lake();
    trace.run(0x1000, &[]);
    trace
        .write(0x5000, &[1, 2, 3, 4, 5, 6, 7, 8, 9])
        .write(0x7008, &[0xabc])
        .submit(0x1000);
    trace.write(0x5000, &[0.875, -1.5, f32::INFINITY].map(f32::to_bits));
    trace.run(
        0x1000,
        &[0x1000_0002, 0x7008, 0, 0xdef, 0x7b00_0005, 0, 3, 0, 1, 0, 0],
    );
    run_on(trace.bytes, &[&["dump", "-"], arguments].concat())
}

#[test]
fn rows_have_eight_dwords() {
    assert_eq!(
        dump(&["5000", "--bytes=33", "--submission=1"]).exits(0),
        "PPGTT at submission 1 (rcs):\n\
         0x00005000:\t00000001 00000002 00000003 00000004 00000005 00000006 00000007 00000008\n\
         0x00005020:\t00000009\n"
    );
}

#[test]
fn the_last_submission_is_the_default() {
    assert_eq!(
        dump(&["0x5000", "--bytes=12", "--as=float", "--no-offsets"]).exits(0),
        "PPGTT at submission 2 (rcs):\n\t0.875000 -1.500000      inf\n"
    );
    let line = &dump(&["0x5000", "--bytes=12", "--as=float", "--format=json"]).json_lines()[0];
    assert_eq!(line["floats"], json!([0.875, -1.5, "inf"]));
}

#[test]
fn a_draw_sees_the_stores_before_it() {
    assert!(
        dump(&["0x7008", "--bytes=4"])
            .exits(0)
            .ends_with("00000abc\n")
    );
    assert!(
        dump(&["0x7008", "--bytes=4", "--draw=0"])
            .exits(0)
            .ends_with("00000def\n")
    );
}

#[test]
fn holes_are_said() {
    let asked = dump(&["0x5020", "--bytes=1G", "--format=json"]);
    let line = |address: &str, key: &str, value| json!({"submission": 2, "space": "ppgtt", "address": address, key: value});
    assert_eq!(
        asked.json_lines(),
        [
            line("0x5020", "dwords", json!([9])),
            line("0x5024", "missing", json!(0x1fe4)),
            line("0x7008", "dwords", json!([0xabc])),
            line("0x700c", "missing", json!((1 << 30) - 0x1fec)),
        ]
    );
    assert!(asked.stderr.contains("the first at 0x00005024"));
    asked.exits(1);
    assert!(
        dump(&["0x5020"])
            .exits(0)
            .ends_with("0x00005024:\t252 bytes are not in the capture\n")
    );
}

#[test]
fn an_address_that_nothing_holds_is_no_empty_success() {
    let early = dump(&["0x5000", "--submission=0"]);
    assert!(
        early
            .stderr
            .contains("no selected submission holds memory at 0x00005000")
    );
    assert_eq!(early.exits(1), "");
    dump(&["0xffffffffffffffff"]).exits(1);
    assert!(
        dump(&["0x5000", "--bytes=65G"])
            .refusal()
            .contains("from 1 to 64G")
    );
    assert!(
        dump(&["0x5000", "--submission=3"])
            .refusal()
            .contains("no submission 3")
    );
}

#[test]
fn the_ring_is_found_in_the_ggtt() {
    assert!(
        dump(&["0x2000", "--bytes=8"])
            .exits(0)
            .ends_with("GGTT at submission 2 (rcs):\n0x00002000:\t18800101 00001000\n")
    );
    dump(&["0x2000", "--space=ppgtt"]).exits(1);
}

#[test]
fn real_captures_show_their_commands() {
    for file in [
        "traces/lnl-vk.aub.zst",
        "traces/constructed-i915-tgl-linux5.15.txt",
    ] {
        let draw = &run(&["--only=3DPRIMITIVE", "--format=json", file]).json_lines()[0];
        let submission = draw["submission"].to_string();
        let text = run(&[
            "dump",
            file,
            draw["address"].as_str().unwrap(),
            "--submission",
            &submission,
        ])
        .exits(0);
        assert!(text.lines().nth(1).unwrap().contains(":\t7b00"), "{text}");
    }
}

#[test]
fn floats_keep_to_their_columns_and_never_pass_for_zero() {
    let floats = [0.0, -0.5, 1e-7, -3e38, f32::NAN];
    let batch: Vec<u8> = floats.into_iter().flat_map(f32::to_le_bytes).collect();
    let arguments = [
        "dump",
        "--raw",
        "--gen=tgl",
        "-",
        "0",
        "--as=float",
        "--bytes=20",
    ];
    assert_eq!(
        run_on(batch, &arguments).exits(0).lines().last(),
        Some("0x00000000:\t     0.000000     -0.500000   1.000000e-7  -3.000000e38           NaN")
    );
}
