mod owner;

use super::*;
use crate::capture::dump::MovedOn;
use crate::capture::dump::tests::writer::{I915, bytes_of, xe_job};
use crate::testing::{Trace, decoder};
use crate::{Event, OpenOptions};

const TGL: u16 = 0x9a49;
const RING: u64 = 0x2_0000;
const BATCH: u64 = 0x10_0000;
const OTHER: u64 = 0x20_0000;
const END: u32 = Trace::BATCH_END;
const DRAW: [u32; 7] = [0x7b00_0005, 0, 3, 0, 1, 0, 0];
const FLUSH: [u32; 6] = [0x7a00_0004, 0, 0, 0, 0, 0];

fn open(text: String) -> Decoder {
    decoder(
        OpenOptions::new()
            .open_bytes("dump", text.into_bytes())
            .unwrap(),
    )
}

/// A ring that jumps to `batch` and then flushes, with the parser in the batch.
fn stopped_in(batch: &[u32], acthd: u64, ipehr: u32) -> I915 {
    let registers = [
        ("START", RING),
        ("HEAD", 12),
        ("TAIL", 40),
        ("ACTHD", acthd),
        ("IPEHR", ipehr.into()),
    ];
    I915::new(TGL, &registers)
        .with("ring", RING, &[&Trace::jump(BATCH, 0)[..], &FLUSH].concat())
        .with("batch", BATCH, batch)
}

fn only_hang(decoder: &Decoder) -> Hang<'_> {
    let mut found = hangs(decoder, &mut |fault| panic!("{fault}"));
    assert_eq!(found.len(), 1);
    found.remove(0)
}

/// The blamed address, the certainty and the draw.
fn answer(text: String) -> (Option<u64>, &'static str, Option<u64>) {
    let decoder = open(text);
    let hang = only_hang(&decoder);
    (
        hang.blamed.map(|command| command.address),
        hang.verdict.certainty(),
        hang.draw,
    )
}

#[test]
fn acthd_may_lie_at_inside_or_just_past_the_command() {
    let batch = [&FLUSH[..], &DRAW, &FLUSH, &[END]].concat();
    for offset in [24, 32, 52] {
        let dump = stopped_in(&batch, BATCH + offset, DRAW[0]);
        assert_eq!(answer(dump.0), (Some(BATCH + 24), "confirmed", Some(0)));
    }
}

#[test]
fn a_draw_that_the_parser_has_not_executed_is_not_named() {
    let dump = stopped_in(
        &[&DRAW[..], &FLUSH, &DRAW, &[END]].concat(),
        BATCH + 52,
        FLUSH[0],
    );
    assert_eq!(answer(dump.0), (Some(BATCH + 28), "confirmed", Some(0)));
}

#[test]
fn of_two_commands_with_one_header_the_earlier_is_only_likely() {
    let batch = [&DRAW[..], &DRAW, &[END]].concat();
    assert_eq!(
        answer(stopped_in(&batch, BATCH + 28, DRAW[0]).0),
        (Some(BATCH), "likely", Some(0))
    );
    assert_eq!(
        answer(stopped_in(&batch, BATCH + 32, DRAW[0]).0),
        (Some(BATCH + 28), "confirmed", Some(1))
    );
}

#[test]
fn nothing_is_blamed_when_ipehr_fits_neither_command() {
    let dump = stopped_in(&[&DRAW[..], &FLUSH, &[END]].concat(), BATCH + 52, DRAW[0]);
    assert_eq!(answer(dump.0), (None, "unknown", Some(0)));
}

#[test]
fn acthd_past_a_jump_or_at_its_target_blames_the_jump() {
    let jump = Trace::jump(OTHER, 0);
    for acthd in [BATCH + 12, OTHER] {
        let dump = stopped_in(&jump, acthd, jump[0]).with("user", OTHER, &[END]);
        assert_eq!(answer(dump.0), (Some(BATCH), "confirmed", None));
    }
}

#[test]
fn a_command_behind_a_missing_batch_is_found_by_its_header() {
    let dump = stopped_in(&Trace::jump(0x7000_0000, 0), OTHER + 52, DRAW[0]).with(
        "user",
        OTHER,
        &[&FLUSH[..], &DRAW].concat(),
    );
    assert_eq!(answer(dump.0), (Some(OTHER + 24), "likely", None));
}

#[test]
fn a_batch_that_is_called_twice_counts_both_runs() {
    let call = Trace::jump(OTHER, 1 << 22);
    let dump = stopped_in(&[&call[..], &call, &[END]].concat(), OTHER + 28, DRAW[0]);
    let decoder = open(dump.with("user", OTHER, &[&DRAW[..], &[END]].concat()).0);
    assert_eq!(only_hang(&decoder).runs, 2);
}

#[test]
fn in_the_ring_acthd_is_an_offset_with_a_wrap_count() {
    // Gen5: a jump with its flags in the low byte, MI_FLUSH and MI_NOOP, across the ring's end.
    let mut ring = vec![0; 1024];
    ring[1021..].copy_from_slice(&[0x1880_0180, BATCH as u32, 0x0200_0000]);
    for tail in [0, 8] {
        let registers = [
            ("HEAD", 0x940_0000),
            ("TAIL", tail),
            ("ACTHD", 0x940_0000),
            ("IPEHR", 0x200_0000),
            ("BBADDR", BATCH + 28),
        ];
        let dump = I915::new(0x0046, &registers)
            .with("gtt_offset", BATCH, &[0x7b00_3c04, 3, 0, 1, 0, 0, END])
            .with("ringbuffer", RING, &ring);
        let decoder = open(dump.0);
        let hang = only_hang(&decoder);
        assert!(hang.wait() == Some(Wait::EarlierWork) && hang.has_left_batch);
        assert_eq!((hang.batch, hang.draw), (Some(BATCH), Some(0)));
        assert_eq!(hang.blamed.unwrap().address, RING + 4092);
    }
}

#[test]
fn a_batch_that_has_not_started_is_not_taken_for_an_earlier_one_at_its_address() {
    let jump = Trace::jump(BATCH, 0);
    let ring = [&jump[..], &[0x0100_0000], &FLUSH, &jump, &[0]].concat();
    let registers = [
        ("HEAD", 40),
        ("TAIL", 56),
        ("ACTHD", 40),
        ("IPEHR", FLUSH[0].into()),
    ];
    let dump = I915::new(TGL, &registers).with("ring", RING, &ring).with(
        "batch",
        BATCH,
        &[&DRAW[..], &[END]].concat(),
    );
    assert_eq!(answer(dump.0), (Some(RING + 16), "confirmed", None));
}

#[test]
fn the_kernels_workaround_after_a_batch_is_not_taken_for_the_batch() {
    const DG2: u16 = 0x56a0;
    const WORKAROUND: u64 = 0x9000;
    let global_jump = [0x1880_0001, WORKAROUND as u32, 0];
    let ring = [&Trace::jump(BATCH, 0)[..], &global_jump, &FLUSH].concat();
    // As in a GuC capture, nothing says where the request starts.
    let registers = [
        ("HEAD", 48),
        ("TAIL", 56),
        ("ACTHD", 48),
        ("IPEHR", FLUSH[0].into()),
    ];
    let dump = I915::new(DG2, &registers)
        .with("ring", RING, &ring)
        .with("HW context", WORKAROUND, &[END])
        .with("batch", BATCH, &[&DRAW[..], &[END]].concat());
    let decoder = open(dump.0);
    let hang = only_hang(&decoder);
    assert_eq!((hang.batch, hang.draw), (Some(BATCH), Some(0)));
    assert_eq!(hang.blamed.unwrap().address, RING + 24);
}

#[test]
fn registers_that_were_read_too_late_blame_nothing() {
    let batch = [&DRAW[..], &[END]].concat();
    let stuck = [("ACTHD", BATCH + 28), ("IPEHR", DRAW[0].into())];
    let zeros = ["START", "HEAD", "TAIL", "CTL", "ACTHD", "IPEHR"].map(|name| (name, 0));
    let i915 = |registers: &[(&str, u64)]| {
        let dump = I915::new(TGL, registers).with("ring", RING, &Trace::jump(BATCH, 0));
        dump.with("batch", BATCH, &batch).0
    };
    let started_at = |ring: u64| [&stuck[..], &[("RING_START", ring)]].concat();
    let xe = |ring: u64| {
        xe_job(TGL, BATCH, &started_at(ring), &[(BATCH, bytes_of(&batch))])
            .replace("rcs3\n", "rcs3\n\tHW Ring address: 0x00020000\n")
    };
    assert_eq!(answer(xe(RING)), (Some(BATCH), "confirmed", Some(0)));
    for (text, why) in [
        (i915(&zeros), MovedOn::Idle),
        (i915(&started_at(OTHER)), MovedOn::OtherContext),
        (xe(OTHER), MovedOn::OtherContext),
    ] {
        let decoder = open(text);
        let hang = only_hang(&decoder);
        assert!(matches!(hang.verdict, Verdict::MovedOn(found) if found == why));
        assert_eq!(
            (hang.stop, hang.in_ring, hang.draw, hang.batch),
            (None, None, None, Some(BATCH))
        );
    }
}

#[test]
fn the_one_engine_of_a_parallel_job_may_have_run_its_second_batch() {
    let registers = [("ACTHD", OTHER + 28), ("IPEHR", DRAW[0].into())];
    let batch = bytes_of(&[&DRAW[..], &[END]].concat());
    let text = xe_job(
        TGL,
        BATCH,
        &registers,
        &[(BATCH, batch.clone()), (OTHER, batch)],
    );
    let text = text.replace("**** HW", "batch_addr[1]: 0x00200000\n**** HW");
    assert_eq!(answer(text), (Some(OTHER), "confirmed", Some(1)));
}

#[test]
fn xe_in_its_unsaved_ring_still_names_the_last_draw() {
    let registers = [
        ("RING_START", RING),
        ("RING_HEAD", 0x80),
        ("ACTHD", 0x80),
        ("IPEHR", FLUSH[0].into()),
        ("RING_BBADDR", BATCH + 60),
    ];
    let batch = bytes_of(&[&DRAW[..], &DRAW, &[END]].concat());
    assert_eq!(
        answer(xe_job(TGL, BATCH, &registers, &[(BATCH, batch)])),
        (None, "unknown", Some(1))
    );
}

#[test]
fn the_batch_inherits_its_bases_from_the_context_image() {
    let mut bases = [0; 22];
    (bases[0], bases[10]) = (0x6101_0014, OTHER as u32 | 1);
    let vertex_shader = [0x7810_0007, 0x40, 0, 0, 0, 0, 0, 1, 0];
    let dump = || {
        stopped_in(
            &[&vertex_shader[..], &DRAW, &[END]].concat(),
            BATCH + 64,
            DRAW[0],
        )
    };
    let shader = |dump: I915| {
        let decoder = open(dump.0);
        let work = with_work(&decoder, vec![only_hang(&decoder)])
            .remove(0)
            .1
            .unwrap();
        (work.draw.number, work.shaders[0].address, work.inheritance)
    };
    assert_eq!(shader(dump()), (0, 0x40, Inheritance::UnknownBases));
    // Neither an unknown command nor a draw in the image counts.
    let image = [&[0; 1024][..], &[0xe000_0000], &bases, &DRAW, &[END]].concat();
    assert_eq!(
        shader(dump().with("HW context", 0x8000, &image)),
        (0, OTHER + 0x40, Inheritance::FromImage)
    );
    // Behind a page for the GuC, the status page may hold anything.
    let (guc_page, status_page, load) = ([0; 1024], [END; 1024], [0, 0x1100_0001, 0x2244, 0]);
    let image = [&guc_page[..], &status_page, &load, &bases, &[END]].concat();
    assert_eq!(
        shader(dump().with("HW context", 0x8000, &image)),
        (0, OTHER + 0x40, Inheritance::FromImage)
    );
}

#[test]
fn the_two_address_spaces_stay_apart_but_fill_each_others_gaps_before_gen8() {
    let ends = |pci_id: u16, jump: &[u32], batch: u64| {
        let dump = I915::new(pci_id, &[("HEAD", 16), ("TAIL", 16)])
            .with("ring", RING, jump)
            .with("batch", batch, &[END]);
        let decoder = open(dump.0);
        let is_end =
            |event: &Event<'_>| matches!(event, Event::Command(command) if command.header() == END);
        decoder.events().filter(is_end).count()
    };
    assert_eq!(ends(TGL, &Trace::jump(RING, 0), RING), 1);
    assert_eq!(ends(0x0162, &[0x1880_0100, RING as u32], RING), 1);
    assert_eq!(ends(0x0162, &[0x1880_0000, BATCH as u32], BATCH), 1);
}

#[test]
fn busy_units_are_gathered_over_slices_that_are_powered() {
    let registers = [
        ("INSTDONE", 0xffdf_fffe),
        ("SC_INSTDONE", 0xffff_ffff),
        ("ROW_INSTDONE[0][0]", 0),
        ("ROW_INSTDONE[0][1]", 0xfffe_ffff),
        ("ROW_INSTDONE[0][2]", 0xfffe_ff7f),
    ];
    let decoder = open(I915::new(TGL, &registers).0);
    let dump = decoder.capture().dump().unwrap();
    let busy = Registers {
        dump,
        definitions: decoder.definitions(),
    }
    .busy(&dump.engines[0])
    .unwrap();
    let found: Vec<_> = busy
        .into_iter()
        .map(|busy| (busy.registers.len(), busy.units.unwrap().join(", ")))
        .collect();
    assert_eq!(found, [(1, "CS".into()), (2, "EU00 SS0, EU00 SS1".into())]);
}

#[test]
fn a_batch_that_spins_is_a_finding_and_no_damage() {
    // The loop runs through two buffers, and the flush lies before it.
    let first = [&FLUSH[..], &DRAW, &Trace::jump(OTHER, 0)].concat();
    let second = [&[0][..], &Trace::jump(BATCH + 24, 0)].concat();
    for (acthd, holds_acthd) in [(BATCH + 28, true), (OTHER + 4, true), (BATCH + 4, false)] {
        let decoder = open(stopped_in(&first, acthd, 0).with("user", OTHER, &second).0);
        assert_eq!(
            only_hang(&decoder).endless_loop.unwrap().holds_acthd,
            holds_acthd
        );
    }
}

#[test]
fn addresses_have_57_bits_on_ponte_vecchio() {
    const HIGH: u64 = 1 << 56 | BATCH;
    const EXTENDED: u64 = 0xfe << 56 | HIGH;
    let memory = [
        (BATCH, bytes_of(&[&DRAW[..], &[END]].concat())),
        (HIGH, bytes_of(&[&FLUSH[..], &[END]].concat())),
        (OTHER, bytes_of(&Trace::jump(EXTENDED, 0))),
    ];
    let registers = [("ACTHD", EXTENDED + 24), ("IPEHR", FLUSH[0].into())];
    for batch in [EXTENDED, OTHER] {
        let text = xe_job(0x0bd5, batch, &registers, &memory);
        assert_eq!(answer(text), (Some(HIGH), "confirmed", None));
    }
}
