use std::fs;

use crate::{Run, aubscope, run, run_on};

pub const TGL: &str = "traces/constructed-i915-tgl-linux5.15.txt";
pub const XE: &str = "traces/constructed-xe-lnl-linux6.17.txt.zst";
pub const NO_MEMORY: &str = "traces/constructed-xe-lnl-no-memory.txt";

pub fn text_of(name: &str) -> String {
    let bytes = fs::read(format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    String::from_utf8(zstd::decode_all(&*bytes).unwrap_or(bytes)).unwrap()
}

fn marked(text: &str) -> Vec<&str> {
    text.lines()
        .filter(|line| line.contains("(ACTHD)"))
        .map(str::trim_end)
        .collect()
}

#[test]
fn every_dialect_marks_the_command_at_acthd() {
    for (name, line) in [
        (TGL, "0xfffeffddd200 (ACTHD):  0x7b000005:  3DPRIMITIVE"),
        (XE, "0xfffefffa0be0 (ACTHD):  0x7b000005:  3DPRIMITIVE"),
        (
            "traces/constructed-i915-skl-linux4.15.txt.zst",
            "0xfffefffdcb30 (ACTHD):  0x7b000005:  3DPRIMITIVE",
        ),
        (
            "traces/constructed-i915-dg2-guc-linux6.8.txt",
            "0xfffefff80058 (ACTHD):  0x72080025:  COMPUTE_WALKER",
        ),
    ] {
        assert_eq!(marked(&run(&[name]).exits(0)), [line]);
    }
}

#[test]
fn the_other_formats_mark_it_too() {
    let compact = run(&["--format", "compact", TGL]).exits(0);
    assert!(
        matches!(marked(&compact)[..], [line] if line.starts_with("0 rcs 0xfffeffddd200 (ACTHD)  3DPRIMITIVE"))
    );
    let mut lines = run(&["--format", "json", TGL]).json_lines();
    lines.retain(|line| line["acthd"] == true);
    assert!(matches!(&lines[..], [line] if line["address"] == "0xfffeffddd200"));
}

#[test]
fn a_dump_with_no_memory_still_prints_its_registers_by_field() {
    let text = run(&[NO_MEMORY]).exits(0);
    assert!(text.contains("  IPEHR: 0x7b000005\n") && text.contains("    CS Done: false\n"));
    assert!(text.contains("Batch at 0xfffefffa0000 unavailable\n"));
}

#[test]
fn damage_is_reported_by_line_and_the_rest_is_decoded() {
    let text = text_of(TGL);
    let ran = run_on(&text[..text.find("rcs0 --- user").unwrap() + 200], &["-"]);
    assert!(
        ran.stderr
            .contains("line 33: the data of user at 0xfffdf000 is cut short"),
        "{}",
        ran.stderr
    );
    assert_eq!(marked(&ran.exits(1)).len(), 1);

    let padded = run_on(text + &"\0".repeat(5000), &["-"]);
    assert!(padded.stderr.contains("skipped the 5000 bytes"));
    assert_eq!(marked(&padded.exits(1)).len(), 1);
}

#[test]
fn rows_that_are_missing_within_a_page_are_unknown_and_not_zero() {
    let rows =
        "00000000 :  18800000\n00000004 :  00001010\n00000010 :  00000000\n00000018 :  05000000\n";
    let ran = run_on(
        format!("PCI ID: 0x0046\nrender ring --- gtt_offset = 0x00001000\n{rows}"),
        &["--headers", "-"],
    );
    assert!(
        ran.stderr
            .contains("address 0x00001014: the batch at 0x00001010 runs out")
    );
    assert_eq!(ran.exits(1).matches("MI_NOOP").count(), 1);
}

#[test]
fn all_bb_adds_the_other_buffers_but_no_draw_or_fault() {
    let decode = |more: &[&str]| run(&[&["--format", "compact", TGL], more].concat()).exits(0);
    let (plain, all) = (decode(&[]), decode(&["--all-bb"]));
    let added = all.strip_prefix(&plain).unwrap();
    assert!(added.starts_with("1 rcs 0xfffdf000") && !added.contains("(draw"));
}

#[test]
fn kernels_are_written_without_replacing_any_file() {
    const NAME: &str = "VS_0x00000000fffef240.bin";
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(NAME), text_of(TGL)).unwrap();
    let files = || {
        Run::of(
            aubscope()
                .current_dir(&folder)
                .args(["--kernels", "--draw", "3", NAME]),
        )
        .exits(0);
        let entries = fs::read_dir(&folder).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        names
    };
    let expected = [
        "FS16_0x00000000fffef580.bin",
        "FS32_0x00000000fffef7c0.bin",
        "FS8_0x00000000fffef380.bin",
        NAME,
        "VS_0x00000000fffef240_1.bin",
    ];
    assert_eq!(files(), expected);
    assert_eq!(files(), expected);
    assert_eq!(
        fs::read_to_string(folder.path().join(NAME)).unwrap(),
        text_of(TGL)
    );
    let listing =
        Run::of(
            aubscope()
                .current_dir(&folder)
                .args(["disasm", "--gen", "tgl", expected[4]]),
        );
    assert!(
        listing
            .exits(0)
            .trim_end()
            .lines()
            .last()
            .unwrap()
            .contains("EOT")
    );
}

#[test]
fn a_cards_folder_stands_for_its_dump() {
    let card = tempfile::tempdir().unwrap();
    fs::write(card.path().join("error"), text_of(TGL)).unwrap();
    assert_eq!(
        marked(&Run::of(aubscope().arg(card.path())).exits(0)).len(),
        1
    );
    fs::write(card.path().join("error"), "No error state collected\n").unwrap();
    assert!(
        Run::of(aubscope().arg(card.path()))
            .refusal()
            .contains("holds no hang")
    );
}

#[test]
fn a_wrapping_that_is_not_unpacked_is_named_with_the_way_out() {
    let tar = format!("{:257}ustar", "trace.aub");
    for (head, command) in [("PK\x03\x04", "unzip -p"), (&tar, "tar -xOf")] {
        let ran = run_on(head.to_owned(), &["hang", "-"]);
        assert_eq!(ran.status, 2);
        assert!(ran.stderr.contains(&format!("{command} FILE | aubscope -")));
    }
}
