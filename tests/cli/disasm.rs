//! `aubscope disasm`

use crate::{run, run_on};

/// `mov(8) g1<1>F 0.5F` on Gen12.
const MOV: [u8; 16] = 0x3f000000_00000000_01054aa0_00030061_u128.to_le_bytes();

#[test]
fn a_kernel_is_listed_from_a_file_a_pipe_or_an_archive() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kernel.bin");
    std::fs::write(&path, MOV).unwrap();
    let listing = run(&["disasm", "--gen=tgl", path.to_str().unwrap()]).exits(0);
    assert_eq!(
        listing,
        "mov(8)          g1<1>F          0x3f000000F      /* 0.5F */     { align1 1Q };\n"
    );
    assert_eq!(run_on(MOV, &["disasm", "--gen=tgl"]).exits(0), listing);
    let packed = zstd::encode_all(&MOV[..], 1).unwrap();
    assert_eq!(
        run_on(packed, &["--gen=12", "disasm", "-"]).exits(0),
        listing
    );
}

#[test]
fn invalid_bytes_are_placed_and_the_rest_is_listed() {
    let run = run_on(
        [&MOV[..], &0x7f_u128.to_le_bytes(), &MOV, &[1, 2]].concat(),
        &["disasm", "--gen=tgl"],
    );
    assert!(
        run.stderr
            .contains("-: offset 0x10: no Gen12 instruction (2 such in all)"),
        "{}",
        run.stderr
    );
    assert_eq!(run.exits(1).matches("mov(8)").count(), 2);
}

#[test]
fn json_has_a_line_for_each_instruction() {
    let run = run_on(
        [&MOV[..], &[1, 2]].concat(),
        &["disasm", "--gen=tgl", "--format=json"],
    );
    let expected = [
        serde_json::json!({
            "offset": 0,
            "code": "61000300a04a0501000000000000003f",
            "opcode": "mov",
            "text": "mov(8) g1<1>F 0x3f000000F /* 0.5F */ { align1 1Q };",
        }),
        serde_json::json!({"offset": 16, "code": "0102", "opcode": null, "text": "(invalid) offset 0x0010: 01 02"}),
    ];
    assert_eq!((run.status, run.json_lines()), (1, expected.into()));
}

#[test]
fn what_cannot_be_listed_is_refused_with_the_cause() {
    let refusal = |input: &[u8], arguments: &[&str]| run_on(input, arguments).refusal();
    assert!(refusal(&MOV, &["disasm"]).contains("--gen"));
    assert!(refusal(&MOV, &["disasm", "--gen=ilk"]).contains("not supported on Gen5"));
    assert!(refusal(&[], &["disasm", "--gen=tgl"]).contains("-: it is empty"));
    assert!(refusal(&[], &["disasm", "--gen=tgl", "absent.bin"]).contains("absent.bin: "));
    assert!(
        refusal(&[], &["disasm", "--gen=tgl", "traces/tgl-tri.aub.zst"])
            .contains("aubscope shaders --disasm")
    );
}
