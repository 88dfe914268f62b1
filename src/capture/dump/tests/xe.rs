use super::*;
use crate::device::EngineClass;

#[test]
fn the_batch_holds_ipehr_at_acthd() {
    let dump = parsed(&sample("xe-lnl-linux6.17.txt.zst"));
    assert_eq!(
        (dump.driver, dump.no_memory, &dump.problems[..]),
        (Driver::Xe, None, &[][..])
    );
    assert_eq!(dump.engines[0].acthd(), Some(0xfffe_fffa_0be0));
    let batch = dump
        .buffers
        .iter()
        .find(|buffer| buffer.kind == BufferKind::Batch)
        .unwrap();
    assert_eq!(batch.address, Some(dump.batch_addresses[0]));
    assert_eq!(
        dump.bytes(batch)[0xbe0..0xbe4],
        dump.engines[0].ipehr().unwrap().to_le_bytes()
    );
}

#[test]
fn missing_memory_has_a_cause() {
    let text = sample("xe-lnl-no-memory.txt");
    for (entry, cause) in [
        ("[0].error: -19", NoMemory::NothingDumpable),
        ("[0].error: 0", NoMemory::NoAddressSpace),
        ("[0].error: -12", NoMemory::OutOfMemory),
        ("", NoMemory::NotInFile),
    ] {
        assert_eq!(
            parsed(&text.replace("[0].error: -19", entry)).no_memory,
            Some(cause)
        );
    }
}

#[test]
fn the_queues_ring_picks_the_engine() {
    let dump = parsed(&xe_parallel());
    assert_eq!(
        (dump.device.unwrap().platform(), &dump.problems[..]),
        ("lnl", &[][..])
    );
    let [idle, hung] = &dump.engines[..] else {
        panic!()
    };
    assert_eq!((idle.hung, hung.hung), (None, Some(Evidence::RanTheQueue)));
    assert_eq!(hung.engine.to_string(), "vcs2.tile1");
    assert_eq!((hung.acthd(), hung.ipehr()), (Some(0x8000_0000_1044), None));
    let queue = dump.queue.as_ref().unwrap();
    assert_eq!(
        (queue.class, queue.contexts.len()),
        (Some(EngineClass::Video), 2)
    );
    assert_eq!(
        (queue.contexts[0].ring_address, queue.contexts[0].seqno),
        (Some(0x1f_c000), Some(-127))
    );
}

#[test]
fn each_mapping_has_contents_or_a_reason() {
    let dump = parsed(&xe_parallel());
    let found: Vec<_> = dump
        .buffers
        .iter()
        .map(|buffer| {
            (
                buffer.kind,
                buffer.address.unwrap(),
                buffer.contents.clone(),
            )
        })
        .collect();
    assert_eq!(
        found,
        [
            (BufferKind::Context, 0x20_1000, Ok(0..4)),
            (BufferKind::Batch, 0x8000_0000_1000, Ok(4..4100)),
            (BufferKind::User, 0, Err(NoContents::Errno(-14))),
            (BufferKind::User, 0x1_0000, Err(NoContents::Sparse)),
        ]
    );
    assert_eq!(dump.bytes(&dump.buffers[0]), 0x7a00_0004_u32.to_le_bytes());
}

#[test]
fn data_must_match_its_length() {
    let dump = parsed(
        "[1000].length: 0xffffffffffffffff\n[1000].data: zz\n[2000].length: 0x4\n[2000].data: zz\n[3000].length: 0x4\n",
    );
    assert_eq!(
        problems(&dump),
        [
            "line 2: the data of [1000] is cut short; 8 bytes were kept",
            "line 4: the data of [2000] is longer than its stated length; 4 bytes were kept",
            "line 5: the data of [3000] is missing",
        ]
    );
}
