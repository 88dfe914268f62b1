mod logs;

use serde_json::{Value, json};

use crate::hang_dumps::{NO_MEMORY, TGL, XE, text_of};
use crate::{run, run_on};

fn answer(text: String) -> Value {
    let ran = run_on(text, &["hang", "--format", "json", "-"]);
    assert_eq!(
        (ran.status, &*ran.stderr, ran.json_lines().len()),
        (0, "", 1)
    );
    ran.json_lines().remove(0)
}

#[test]
fn the_answer_fits_one_screen() {
    insta::assert_snapshot!(run(&["hang", TGL]).exits(0));
}

#[test]
fn acthd_moved_just_past_the_draw_still_blames_it() {
    let cases = [
        (TGL, "fffe ffddd200", "fffe ffddd21c", "0xfffeffddd200"),
        (XE, "fffefffa0be0", "fffefffa0bfc", "0xfffefffa0be0"),
    ];
    for (name, at, past, address) in cases {
        let (clean, moved) = (text_of(name), text_of(name).replace(at, past));
        assert_ne!(clean, moved);
        for line in [answer(clean), answer(moved)] {
            assert_eq!(
                ["engine", "ipehr", "command", "address", "certainty"]
                    .map(|key| line[key].as_str().unwrap()),
                ["rcs", "0x7b000005", "3DPRIMITIVE", address, "confirmed"]
            );
        }
    }
}

#[test]
fn without_memory_it_blames_nothing_and_says_how_to_capture_it() {
    let line = answer(text_of(NO_MEMORY));
    assert_eq!(
        json!([line["command"], line["address"], line["ipehr_command"]]),
        json!([null, null, "3DPRIMITIVE"])
    );
    assert!(
        line["missing"]
            .to_string()
            .contains("INTEL_DEBUG=capture-all")
    );
}

#[test]
fn a_page_fault_gives_its_address() {
    let text = text_of(TGL)
        .replace(
            "ERROR: 0x00000000\n",
            "FAULT_TLB_DATA: 0x0000000f 0x12345678\n",
        )
        .replace("  IPEIR:", "  FAULT_REG: 0x00000001\n  IPEIR:");
    assert_eq!(answer(text)["fault_address"], "0xf12345678000");
}

#[test]
fn an_xe_dump_with_no_engine_block_names_the_class_of_its_queue() {
    let line =
        answer("**** Xe Device Coredump ****\nPCI ID: 0x64a0\nGuC ID: 5\n\tName: bcs5\n".into());
    assert_eq!(
        json!([line["engine"], line["engine_inferred"], line["acthd"]]),
        json!(["bcs", true, null])
    );
}

#[test]
fn an_engine_that_did_not_hang_and_a_trace_are_no_answer() {
    let other = run(&["hang", "--engine", "bcs", "--format", "json", TGL]);
    assert!(other.stderr.contains("does not show bcs as hung"));
    assert_eq!(other.exits(1), "");
    assert!(
        run(&["hang", "traces/tgl-tri.aub.zst"])
            .refusal()
            .contains("records no hang")
    );
}

#[test]
fn a_paste_that_ends_before_its_engines_still_names_the_process() {
    let text = "GPU HANG: ecode 11:4:a8fffffd, in player [26]\nPCI ID: 0x4571\n";
    let ran = run_on(text.to_owned(), &["hang", "-"]);
    assert_eq!(ran.status, 1);
    assert!(ran.stdout.ends_with("Process    player [26]\n"));
    assert!(ran.stderr.contains("give the whole file"));
}

#[test]
fn the_next_command_reads_the_dump_in_the_same_way() {
    let dump = crate::hang_dumps::text_of(crate::hang_dumps::TGL);
    let text = crate::run_on(dump, &["hang", "--gen=rkl", "--xml=builtin", "-"]).exits(0);
    assert!(
        text.ends_with("aubscope state --draw 3 --gen rkl --xml builtin FILE\n"),
        "{text}"
    );
}

#[test]
fn advice_fits_the_engine() {
    let missing =
        |name: &str| answer(text_of(NO_MEMORY).replace("rcs", name))["missing"].to_string();
    let (compute, video) = (missing("ccs"), missing("vcs"));
    assert!(compute.contains("compute-runtime") && !compute.contains("INTEL_DEBUG"));
    let dispatch = answer(text_of(NO_MEMORY).replace("0x7b000005", "0x72080026"));
    assert!(dispatch["missing"].to_string().contains("compute-runtime"));
    assert!(video.contains("media driver") && !video.contains("INTEL_DEBUG"));
}

#[test]
fn a_video_hang_names_its_codec_and_speaks_of_no_draw() {
    let batch: [u32; 8] = [
        0x7380_0000,
        1 << 5 | 1,
        0x1300_0002,
        0,
        0,
        0,
        0x0500_0000,
        0,
    ];
    let dwords = batch.into_iter().chain(std::iter::repeat(0)).take(1024);
    let rows = dwords
        .enumerate()
        .map(|(index, dword)| format!("{:08x} :  {dword:08x}\n", 4 * index));
    let dump = format!(
        "PCI ID: 0x9a49\nvcs0 command stream:\n  ACTHD: 0x00001018\n  IPEHR: 0x13000002\n  hung: 1\n\
         vcs0 --- batch = 0x00001000\n{}",
        rows.collect::<String>()
    );
    let text = run_on(dump, &["hang", "--xml=builtin", "-"]).exits(0);
    assert!(
        text.contains("VP9 encode") && text.contains("bitstream"),
        "{text}"
    );
    assert!(!text.to_lowercase().contains("draw"), "{text}");
}

#[test]
fn an_instdone_of_zero_is_said_to_be_ignored() {
    let text = text_of(TGL).replace("  IPEIR:", "  ROW_INSTDONE[1][0]: 0x00000000\n  IPEIR:");
    assert_eq!(
        answer(text.clone())["ignored_registers"],
        json!(["ROW_INSTDONE[1][0]"])
    );
    let shown = run_on(text, &["hang", "-"]).exits(0);
    assert!(shown.contains("ignored as all zero: ROW_INSTDONE[1][0]"));
}
