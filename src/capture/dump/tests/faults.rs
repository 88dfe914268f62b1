use super::writer::{I915, bytes_of};
use super::*;

const QUEUE: u32 = 4;
const COMPUTE: u32 = 5 << 25;

fn event(action: u32, payload: &[u32]) -> Vec<u32> {
    let header = 0x1234_0000 | (payload.len() as u32 + 1);
    [&[header, 0x9000_0000 | action], payload].concat()
}

fn write_to(page: u32) -> Vec<u32> {
    event(0x6002, &[COMPUTE, 7 << 12, page | 1, 0x7123])
}

fn memory_error(guc_id: u32) -> Vec<u32> {
    event(0x6000, &[guc_id, 18])
}

/// The fault of a dump in whose ring of 64 dwords the GuC wrote `events`, from `start` on.
fn fault_after(events: &[Vec<u32>], start: usize) -> Option<PageFault> {
    let (mut ring, written) = ([0; 64], events.concat());
    for (index, dword) in written.iter().enumerate() {
        ring[(start + index) % 64] = *dword;
    }
    let data = ascii85(&bytes_of(&[&[0; 1024 + 16][..], &ring].concat()));
    let end = (start + written.len()) % 64;
    let dump = parsed(&format!(
        "**** Xe Device Coredump ****\n**** GuC CT ****\n\
         H2G CTB (all sizes in DW):\n\tsize: 16\n\ttail (memory): 3\n\
         G2H CTB (all sizes in DW):\n\tsize: 64\n\thead (memory): {end}\n\ttail (memory): {end}\n\
         [CTB].length: 0x1140\n[CTB].data: {data}\n\
         **** Contexts ****\nGuC ID: {QUEUE}\n\tName: ccs{QUEUE}\n"
    ));
    assert_eq!(problems(&dump), [""; 0]);
    dump.page_fault(&dump.engines[0])
}

#[test]
fn the_last_fault_before_the_queues_memory_error_counts_wherever_the_ring_wraps() {
    let served = (0..12).map(|_| write_to(0x1000)).collect::<Vec<_>>();
    let of_a_copy = event(0x6002, &[3 << 25, 7 << 12, 0x9000, 0]);
    let last = [
        write_to(0x2000),
        of_a_copy,
        memory_error(QUEUE),
        write_to(0x3000),
    ];
    for start in 0..64 {
        let fault = fault_after(&[&served[..], &last].concat(), start).unwrap();
        assert_eq!(
            (fault.address, fault.access),
            (Some(0x7123_0000_2000), Some(Access::Write))
        );
    }
}

#[test]
fn faults_that_were_served_or_were_another_queues_do_not_count() {
    assert_eq!(fault_after(&[write_to(0x1000)], 0), None);
    assert_eq!(fault_after(&[write_to(0x1000), memory_error(9)], 0), None);
    let mut events = vec![
        write_to(0x1000),
        memory_error(QUEUE),
        event(0x4600, &[QUEUE]),
    ];
    assert!(fault_after(&events, 0).is_some());
    // The id has gone to a new queue.
    events.push(event(0x1002, &[QUEUE, 1]));
    assert_eq!(fault_after(&events, 0), None);
}

#[test]
fn the_out_of_tree_i915_states_its_fault_and_lists_metadata() {
    let dump = I915::new(0x0bd5, &[]).with("batch", 0x1000, &[0x0500_0000]);
    let uuids = ["0b6f9a3e-1111-2222-3333-444455556666"; 40].join(", ");
    let remarks = format!("\ngtt_page_sizes = 0x00010000\nmetadata UUIDs: {uuids}\n:");
    let dump = parsed(&format!(
        "page fault @ 0xff00123456789000, rcs0 in solver [5]\n\
         Fault addr: 0xff001234_56789000\nFault access: 2\n{}",
        dump.0.replace("\n:", &remarks)
    ));
    let fault = dump.page_fault(&dump.engines[0]).unwrap();
    assert_eq!(
        (fault.address, fault.access),
        (Some(0x100_1234_5678_9000), Some(Access::Atomic))
    );
    assert_eq!(dump.process.as_ref().unwrap().to_string(), "solver [5]");
    assert_eq!(
        (dump.bytes(&dump.buffers[0]).len(), dump.problems.len()),
        (4096, 0)
    );

    let dump = parsed("GPU HANG: ecode 12:10:85dffffb, ccs2 in a [6]\nPCI ID: 0x56c0\n");
    assert_eq!(dump.process.unwrap().to_string(), "a [6]");
}

#[test]
fn a_gpu_before_gen4_is_named_as_too_old() {
    for (text, version) in [
        (I915::new(0x27a2, &[]).0, 3),
        (I915::new(0x3582, &[]).0, 2),
        (
            "GPU HANG: ecode 3:1:12345678\nrcs0 command stream:\n".into(),
            3,
        ),
    ] {
        assert!(
            matches!(parse(text.as_bytes()), Err(DumpError::TooOld(found)) if found == version)
        );
    }
}
