use super::*;
use crate::device::Generation;

const BATCH: &str = "rcs0 command stream:\nrcs0 --- batch = 0x00000001 00002000\n";

#[test]
fn every_era_gives_the_same_facts() {
    for (name, acthd, evidence) in [
        (
            "i915-skl-linux4.15.txt.zst",
            0xfffe_fffd_cb30,
            Evidence::NamedInReason,
        ),
        (
            "i915-tgl-linux5.15.txt",
            0xfffe_ffdd_d200,
            Evidence::Flagged,
        ),
        (
            "i915-dg2-guc-linux6.8.txt",
            0xfffe_fff8_0058,
            Evidence::Flagged,
        ),
    ] {
        let dump = parsed(&sample(name));
        let engine = &dump.engines[0];
        assert_eq!(dump.problems, []);
        assert_eq!(
            (engine.acthd(), engine.bbaddr()),
            (Some(acthd), Some(acthd | 1))
        );
        assert_eq!((engine.hung, engine.in_ring()), (Some(evidence), false));
        assert_eq!(
            (engine.ring_start(), engine.ring_size()),
            (Some(0x12_0000), Some(0x4000))
        );
        assert_eq!(engine.process.as_ref().unwrap().to_string(), "scene [4242]");
        let batch = dump
            .buffers
            .iter()
            .find(|buffer| buffer.kind == BufferKind::Batch)
            .unwrap();
        let at = (acthd - batch.address.unwrap()) as usize;
        assert_eq!(
            dump.bytes(batch)[at..at + 4],
            engine.ipehr().unwrap().to_le_bytes()
        );
    }
}

#[test]
fn an_old_dump_is_judged_by_its_requests() {
    let dump = parsed(&hex_era());
    assert_eq!(dump.problems, []);
    let hung: Vec<_> = dump.engines.iter().map(|state| state.hung).collect();
    assert_eq!(hung, [None, Some(Evidence::PendingWork), None]);
    let render = &dump.engines[1];
    assert_eq!((render.head(), render.in_ring()), (Some(0x20), true));
    let kinds: Vec<_> = dump
        .instdone(render)
        .iter()
        .map(|&(kind, _)| kind)
        .collect();
    assert_eq!(kinds, [Instdone::Engine, Instdone::SliceCommon]);
    assert!(dump.buffers[0].global);
    assert_eq!(dump.bytes(&dump.buffers[0]), page());
    assert_eq!(dump.bytes(&dump.buffers[1])[12..], [4, 0, 0, 0]);
}

#[test]
fn a_block_gives_requests_and_fault() {
    let dump = parsed(
        "GPU HANG: ecode 9:1:0x00000000, in a [b] c [7], hang on vcs2
FAULT_TLB_DATA: 0x0000001f 0x00012345
vcs2 command stream:
  HEAD:  0x00000150 [0x00000140]
  TAIL:  0x00000160 [0x00000150, 0x00000168]
  batch: [0x00000001_00002000, 0x00000001_00003000]
  FAULT_REG: 0x00000801
  ELSP[0]:  pid 7, seqno        2:0000001a!+, prio 0, head 00000140, tail 00000168
",
    );
    let engine = &dump.engines[0];
    assert_eq!(dump.device.unwrap().generation(), Generation::GEN9);
    assert_eq!(dump.process.as_ref().unwrap().name, "a [b] c");
    assert_eq!(
        (engine.engine.to_string(), engine.hung),
        ("vcs1".into(), Some(Evidence::NamedInReason))
    );
    assert_eq!(
        (engine.request_head, engine.request_tail),
        (Some(0x140), Some(0x168))
    );
    assert_eq!(engine.requests, [0x1a]);
    let fault = dump.page_fault(engine).unwrap();
    assert_eq!(
        (fault.address, fault.global),
        (Some(0xf000_1234_5000), true)
    );
}

#[test]
fn a_fault_is_found_before_gen8_and_in_a_guc_capture() {
    for (text, address) in [
        (
            "PCI ID: 0x0166\nrender command stream:\nFAULT_REG: 0x00345003",
            Some(0x34_5000),
        ),
        (
            "PCI ID: 0x0166\nrender command stream:\nFAULT_REG: 0x00345002",
            None,
        ),
        (
            "global --- GuC Error Capture on ccs0 command stream:\nGEN12_FAULT_TLB_DATA0:  0x00000002\n\
             GEN12_FAULT_TLB_DATA1:  0x00000001\nFAULT_REG:  0x00000001",
            Some(0x1000_0000_2000),
        ),
    ] {
        let dump = parsed(text);
        assert_eq!(
            dump.page_fault(&dump.engines[0])
                .and_then(|fault| fault.address),
            address
        );
    }
}

#[test]
fn a_missing_guc_node_still_names_the_engine() {
    let dump = parsed("Platform: ALDERLAKE_P\n  Missing GuC capture node for bcs0\n  hung: 1\n");
    assert_eq!(dump.device.unwrap().platform(), "adl");
    assert_eq!(
        (dump.engines[0].hung, dump.engines[0].acthd()),
        (Some(Evidence::Flagged), None)
    );
}

#[test]
fn a_register_cut_short_is_not_a_smaller_number() {
    for value in ["0x0000fffe ffdd", "0x0000fffe_", "0x0000f", "0x0000fffefff"] {
        let dump = parsed(&format!("rcs0 command stream:\n  ACTHD: {value}"));
        assert_eq!(dump.engines[0].acthd(), None);
        assert_eq!(
            problems(&dump),
            ["line 2: the value of ACTHD is cut or damaged"]
        );
    }
}

#[test]
fn damaged_data_keeps_its_start() {
    let packed = ascii85(&zlib(&page()));
    for (data, why) in [
        (format!("~{}x", ascii85(&page()[..400])), "stray 'x'"),
        (
            format!("~{}uuuuu", ascii85(&page()[..400])),
            "above 32 bits",
        ),
        (format!("~{}", ascii85(&page()[..400])), "cut short"),
        (format!(":{}", &packed[..1000]), "cut short"),
        (
            format!(":{}!!!!\"!!!!\"", &packed[..packed.len() - 10]),
            "corrupt",
        ),
    ] {
        let dump = parsed(&format!("{BATCH}{data}\ni915.reset=1\n"));
        assert_eq!(dump.bytes(&dump.buffers[0])[..400], page()[..400]);
        assert!(
            matches!(&problems(&dump)[..], [one] if one.starts_with("line 3") && one.contains(why)),
            "{why}"
        );
    }
}

#[test]
fn missing_rows_leave_a_gap_and_not_zeros() {
    let rows = hex_rows(&page());
    let rows: Vec<&str> = rows.lines().collect();
    let dump = parsed(&format!(
        "{BATCH}{}\n[...]\nsnip\n{}",
        rows[..4].join("\n"),
        rows[8..].join("\n")
    ));
    assert_eq!(
        problems(&dump),
        ["line 9: the rows of batch at 0x100002000 jump from offset 0x10 to 0x20"]
    );
    assert_eq!(dump.bytes(&dump.buffers[0]), &page()[..16]);
    assert_eq!(
        (dump.buffers[1].address, dump.bytes(&dump.buffers[1])),
        (Some(0x1_0000_2020), &page()[32..])
    );
}

#[test]
fn what_has_lost_its_header_is_reported() {
    let dump = parsed(&format!(
        "  ACTHD: 0x00000010\n~{}\n{BATCH}",
        ascii85(&page())
    ));
    let lines: Vec<_> = dump.problems.iter().map(|problem| problem.line).collect();
    assert_eq!(lines, [1, 2, 4]);
    assert_eq!(dump.buffers[0].contents, Err(NoContents::NotInFile));
}

#[test]
fn inflation_stops_at_the_limits() {
    let buffer = format!("{BATCH}:{}\n", ascii85(&zlib(&vec![0; 1 << 20])));
    let limits = Limits {
        buffer: 5000,
        dump: 8000,
    };
    let dump = parse_within(buffer.repeat(2).as_bytes(), limits)
        .unwrap()
        .unwrap();
    assert_eq!((dump.buffers[0].size, dump.buffers[1].size), (5000, 3000));
    assert_eq!(
        problems(&dump)
            .iter()
            .filter(|problem| problem.contains("over the limit"))
            .count(),
        2
    );
}
