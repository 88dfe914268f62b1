use proptest::prelude::*;

use crate::capture::{Capture, Entry, OpenOptions, Page, Space, Start};
use crate::device::EngineClass;

const END: u32 = 0x0500_0000;
const DRAW: [u32; 7] = [0x7b00_0005, 0, 3, 0, 1, 0, 0];

/// A command as Mesa prints it, with a field under each dword.
fn command(address: u64, dwords: &[u32]) -> String {
    let heading = format!("{address:#010x}:  {:#010x}:  {:80}\n", dwords[0], "NAME");
    heading + &block(address, dwords)
}

fn block(address: u64, dwords: &[u32]) -> String {
    let line = |(index, value): (u64, &u32)| {
        let address = address + 4 * index;
        format!("{address:#010x}:  {value:#010x} : Dword {index}\n    Field: {value}\n")
    };
    (0..).zip(dwords).map(line).collect()
}

/// Commands that follow each other from `address`.
fn batch(mut address: u64, commands: &[&[u32]]) -> String {
    let mut text = String::new();
    for dwords in commands {
        text += &command(address, dwords);
        address += 4 * dwords.len() as u64;
    }
    text
}

fn open(text: &str) -> Capture {
    let options = OpenOptions::new().device("tgl".parse().unwrap());
    options.open_bytes("text", text.into()).unwrap()
}

/// The dwords that a submission holds from `address` on, within one run.
fn held(capture: &Capture, submission: usize, address: u64) -> Vec<u32> {
    let view = capture.submissions().nth(submission).unwrap().view;
    let Some(Page::Whole { start, bytes }) = capture.page(&view, Space::Ppgtt, address) else {
        return Vec::new();
    };
    let dwords = bytes[(address & 0xfff) as usize - start..].as_chunks().0;
    dwords.iter().copied().map(u32::from_le_bytes).collect()
}

fn faults(capture: &Capture) -> Vec<(bool, String)> {
    let entries = (0..).map_while(|position| capture.entry(position));
    let faults = entries.filter_map(|entry| match entry {
        Entry::Fault(fault) => Some((fault.is_error(), fault.to_string())),
        _ => None,
    });
    faults.collect()
}

#[test]
fn a_surface_is_whole_without_its_reserved_dwords() {
    let surface = |dwords: &[u32]| {
        let pointer = command(0x1000, &[0x782a_0000, 0x20]) + "pointer 0: 0x00000040\n";
        let text = pointer + &block(0x40, dwords) + &command(0x1008, &[END]);
        held(&open(&text), 0, 0x40)
    };
    assert_eq!(surface(&[7; 14]), [&[7; 14][..], &[0; 2]].concat());
    assert_eq!(surface(&[7; 16]), [7; 16]);
    assert_eq!(surface(&[7; 13]), [7; 13]);
}

#[test]
fn a_flag_next_to_a_short_length_field_swallows_no_command() {
    let video_flush = [0x1300_0082, 0, 0, 0];
    let capture = open(&batch(0x1000, &[&video_flush, &video_flush, &[END]]));
    assert_eq!(
        (held(&capture, 0, 0x1000).len(), faults(&capture)),
        (9, vec![])
    );
}

#[test]
fn what_surrounds_the_lines_changes_nothing() {
    let clean = batch(0xffff_fffe_ffdd_c000, &[&DRAW, &[END]]);
    let each_line = |change: fn(&str) -> String| clean.lines().map(change).collect::<String>();
    for text in [
        clean.clone(),
        clean.to_uppercase(),
        each_line(|line| format!("{line}\r\n\r\n")),
        each_line(|line| format!("\x1b[0;44m\x1b[1;37m{line}\x1b[0m\n")),
        each_line(|line| format!("> 12-25 19:00:01.5 I MESA : {line}\n60 frames\n")),
        each_line(|line| format!("loading...{}\n", line.replace("  ", " "))),
    ] {
        let capture = open(&text);
        assert_eq!(
            held(&capture, 0, 0xfffe_ffdd_c000),
            [&DRAW[..], &[END]].concat(),
            "{text}"
        );
        assert_eq!(
            (capture.submissions().count(), faults(&capture)),
            (1, vec![])
        );
    }
}

#[test]
fn state_becomes_memory_and_a_register_does_not() {
    let text = [
        command(0x1000, &[0x1100_0001, 0xb134, 7]),
        "register L3ALLOC (0xb134): 0x7\n".into(),
        block(0xb134, &[7]),
        command(0x100c, &[0x7823_0000, 0x8000]),
        "CC_VIEWPORT 0\n".into(),
        block(0x8000, &[1, 2]),
        command(0x1014, &[END]),
    ];
    let capture = open(&text.concat());
    assert_eq!(held(&capture, 0, 0x8000), [1, 2]);
    assert!(held(&capture, 0, 0xb134).is_empty());
}

#[test]
fn binding_tables_and_indices_lie_where_the_decoder_read_them() {
    let text = [
        batch(
            0x1000,
            &[
                &[0x7919_0002, 0x5_0800, 1, 0],
                &[0x1100_0001, 0x7008, 0x0400_0400],
                &[0x782a_0000, 0x20],
            ],
        ),
        "pointer 0: 0x00000040\npointer 1: 00000003 <not valid>\n".into(),
        command(0x1024, &[0x780a_0003, 1 << 8, 0x9000, 0, 8]),
        "60\n  5   6   7   8 \n".into(),
        command(0x1038, &[END]),
    ];
    let capture = open(&text.concat());
    assert_eq!(held(&capture, 0, 0x1_0005_0100), [0x40, 3]);
    assert_eq!(held(&capture, 0, 0x9000), [6 << 16 | 5, 8 << 16 | 7]);
}

#[test]
fn calls_chains_and_a_rings_padding_belong_to_one_submission() {
    let text = [
        "PCI ID:           0x9a49\nApplication name: Gears\n".into(),
        command(0x1000, &[0x1880_0101, 0x2_0000, 0]),
        command(0x2_0000, &[0x18c0_0101, 0x3_0000, 0]),
        command(0x3_0000, &[END]),
        command(0x2_000c, &[0x1880_0101, 0x4_0000, 0]),
        command(0x4_0000, &[0x1880_0101, 0, 0]),
        "Secondary batch at 0x00000000 unavailable\n".into(),
        command(0x100c, &[0]),
    ];
    let capture = OpenOptions::new().open_bytes("text", text.concat().repeat(2).into());
    let capture = capture.unwrap();
    assert_eq!(capture.device().platform(), "tgl");
    assert_eq!(capture.origin().program.as_deref(), Some("Gears"));
    let ring = Start::Ring {
        base: 0x1000,
        size: 16,
        head: 0,
        length: 16,
    };
    let starts: Vec<Start> = capture.submissions().map(|one| one.start).collect();
    assert_eq!((starts, faults(&capture)), (vec![ring; 2], vec![]));
}

#[test]
fn a_drivers_notes_name_engine_and_context_and_no_memory_is_carried_over() {
    let note = |name| format!("  iris_fence.c:266: {name} batch [1] flush with  1576b (1.2%)\n");
    let first = batch(0x1000, &[&DRAW, &[END]]);
    let text = ["render", "blitter", "render"].map(note);
    let capture =
        open(&(text[0].clone() + &first + &text[1..].join(&command(0x1000, &[END])) + &first));
    let all: Vec<_> = capture.submissions().collect();
    assert_eq!(all[1].engine.class(), EngineClass::Copy);
    assert!(all[0].context == all[2].context && all[0].context != all[1].context);
    assert_eq!(held(&capture, 1, 0x1000), [END]);
}

#[test]
fn dwords_that_the_text_lacks_stay_missing_and_are_reported() {
    let capture = open(&(command(0x1000, &DRAW[..5]) + &command(0x101c, &[END])));
    assert_eq!(held(&capture, 0, 0x1000), DRAW[..5]);
    assert!(
        matches!(&faults(&capture)[..], [(false, words)] if words.starts_with("line 1: of 1 command "))
    );

    let whole = batch(0x1000, &[&DRAW, &DRAW, &[END]]);
    let headings = whole.lines().filter(|line| line.contains("NAME"));
    let capture = open(&headings.collect::<Vec<_>>().join("\n"));
    assert_eq!(
        (capture.submissions().count(), held(&capture, 0, 0x101c)),
        (1, vec![DRAW[0]])
    );
    assert!(matches!(&faults(&capture)[..], [(true, words)] if words.contains("of 2 commands")));

    let capture = open(&(command(0x1000, &DRAW) + &command(0x1100, &[END])));
    assert!(
        matches!(&faults(&capture)[..], [(true, words)] if words.contains("0x0000101c is missing"))
    );
}

#[test]
fn without_offsets_a_batch_lies_where_its_jump_leads() {
    let overrun = [&DRAW[..], &[END]].concat();
    let commands: [&[u32]; 4] = [&[0x1880_0101, 0x2_0000, 0], &overrun, &[END], &[0]];
    let text = commands.map(|dwords| command(0, dwords)).concat();
    let capture = open(&text);
    assert_eq!(
        (capture.submissions().count(), held(&capture, 0, 0x2_0000)),
        (1, overrun)
    );

    let options = OpenOptions::new().device(capture.device());
    let error = options.open_bytes("text", format!("----\n{text}").into());
    assert!(error.unwrap_err().to_string().contains("accumulate"));
}

#[test]
fn libdrm_prints_every_dword_alike() {
    let text = "0x00001000: HEAD 0x7a000001: PIPE_CONTROL\n0x00001004:      0x05000000:    flags\n\
                0x00001008:      0x00000007:\n0x0000100c: TAIL 0x05000000: MI_BATCH_BUFFER_END\n";
    assert_eq!(held(&open(text), 0, 0x1000), [0x7a00_0001, END, 7, END]);
}

proptest! {
    #![proptest_config(crate::testing::seeded(128))]

    #[test]
    fn any_lines_in_any_order_give_each_submission_its_first_command(
        commands in prop::collection::vec((
            prop_oneof![Just(0), 0..64u64, Just(u64::MAX >> 2)],
            prop::sample::select(&[0, END, DRAW[0], 0x1880_0101, 0x18c0_8101, 0x782a_0000, 0x7919_0002, 0x7000_ffff, !0][..]),
            prop::collection::vec(prop_oneof![Just(!0u32), 0..256u32], 0..6),
            prop::sample::select(&["", "pointer 4294967295: 0xffffffff\n", "descriptor 0: 00000000\n", "1 2\n"][..]),
        ), 1..20)
    ) {
        let print = |(at, header, body, below): &(u64, u32, Vec<u32>, &str)| {
            command((at * 4).min(u64::MAX - 27), &[&[*header], &body[..]].concat()) + below
        };
        let capture = open(&commands.iter().map(print).collect::<String>());
        for submission in capture.submissions() {
            let (space, address) = match submission.start {
                Start::Ring { base, .. } => (Space::Ggtt, base),
                Start::Batch { space, address } => (space, address),
                other => panic!("{other:?}"),
            };
            prop_assert!(capture.page(&submission.view, space, address).is_some());
        }
    }
}
