use super::*;

pub(super) fn one_of_each_dialect() -> [String; 5] {
    let plain = format!(
        "Time: 1 s 2 us\nrcs0 command stream:\nrcs0 --- user = 0x00000000 00002000\n~{}\ni915.reset=1\n",
        ascii85(&page().repeat(3))
    );
    [
        hex_era(),
        plain,
        sample("i915-dg2-guc-linux6.8.txt"),
        xe_parallel(),
        sample("xe-lnl-no-memory.txt"),
    ]
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn wrapped(line: &str, width: usize) -> String {
    match line.len() {
        0..200 => line.to_owned(),
        _ => line
            .as_bytes()
            .chunks(width)
            .map(|piece| str::from_utf8(piece).unwrap())
            .collect::<Vec<_>>()
            .join("\n"),
    }
}

#[test]
fn a_paste_reads_like_the_clean_file() {
    for text in one_of_each_dialect() {
        let clean = parsed(&text);
        for (name, paste) in [
            ("crlf", text.replace('\n', "\r\n")),
            (
                "colours",
                text.replace("ACTHD", "\x1b[01;31m\x1b[KACTHD\x1b[m"),
            ),
            ("cr", text.replace('\n', "\r")),
            ("bom", format!("\u{feff}{text}")),
            ("no last newline", text.trim_end().to_owned()),
            ("spaces", text.replace('\t', "    ")),
            ("blank lines", text.replace('\n', " \n\n")),
            ("indented", each_line(&text, |line| format!("    {line}"))),
            ("quoted", each_line(&text, |line| format!("> >{line}"))),
            ("wrapped", each_line(&text, |line| wrapped(line, 76))),
            (
                "wrapped and quoted",
                each_line(&each_line(&text, |line| wrapped(line, 61)), |line| {
                    format!("> {line}")
                }),
            ),
            (
                "mail",
                format!(
                    "From: a@example.org\nSubject: GPU HANG: ecode 1\n\nSee the command stream:\n```\n{text}```\n-- \nA\n"
                ),
            ),
        ] {
            let dump = parsed(&paste);
            assert_eq!(format!("{dump:?}"), format!("{clean:?}"), "{name}");
            assert!(*dump.contents == *clean.contents, "{name}");
        }
    }
}

#[test]
fn letter_case_does_not_matter_outside_ascii85() {
    for text in [hex_era().to_uppercase(), hex_era().to_lowercase()] {
        let dump = parsed(&text);
        assert_eq!(
            (dump.pci_id, dump.engines[1].acthd()),
            (Some(0x42), Some(0x40_0020))
        );
        assert_eq!(
            (dump.buffers[0].kind, dump.bytes(&dump.buffers[0])),
            (BufferKind::Batch, &page()[..])
        );
    }
}

#[test]
fn the_first_lines_may_be_missing() {
    let text = xe_parallel();
    let dump = parsed(&text[text.find("vcs2 (physical)").unwrap()..]);
    assert_eq!(
        (dump.driver, dump.device, dump.buffers.len()),
        (Driver::Xe, None, 3)
    );
}

#[test]
fn only_the_first_of_two_dumps_is_read() {
    for text in one_of_each_dialect() {
        let dump = parsed(&text.repeat(2));
        assert_eq!(dump.engines, parsed(&text).engines);
        assert!(matches!(&problems(&dump)[..], [one] if one.contains("a second dump")));
    }
}

#[test]
fn other_files_are_not_dumps() {
    for text in [
        &b""[..],
        b"Kernel: 6.8\nPCI ID: 0x9a49\n",
        &page(),
        b"**** AMDGPU Device Coredump ****\n",
    ] {
        assert!(parse(text).unwrap().is_none());
    }
    assert!(matches!(
        parse(b"No error state collected\r\n"),
        Err(DumpError::NoHang)
    ));
}

#[test]
fn a_kernel_log_is_told_from_a_dump_and_may_stand_above_one() {
    for log in [
        "[ 175.9] i915 0000:00:02.0: [drm] GPU HANG: ecode 11:4:50141414, in a [1]\n",
        "xe 0000:64:00.0: [drm] Xe device coredump has been created\n",
    ] {
        assert!(matches!(parse(log.as_bytes()), Err(DumpError::KernelLog)));
        assert_eq!(parsed(&format!("{log}{}", hex_era())).engines.len(), 3);
    }
}

#[test]
fn control_characters_are_stored_escaped() {
    let dump = parsed("**** Xe Device Coredump ****\nProcess: \x1b[2J\x07 [5]\n");
    assert_eq!(dump.process.unwrap().to_string(), r"\u{1b}[2J\u{7} [5]");
}
