use super::*;
use crate::device::EngineClass;
use crate::{Event, OpenOptions};

const BATCH_END: [u8; 4] = 0x0500_0000_u32.to_le_bytes();

fn device(name: &str) -> Device {
    name.parse().unwrap()
}

/// Each submission's engine, and the address of each command outside the ring.
fn walk(trace: Vec<u8>) -> Vec<(String, Vec<u64>)> {
    let capture = OpenOptions::new().open_bytes("written", trace).unwrap();
    let definitions =
        crate::Definitions::load(capture.device().generation(), &[crate::Source::BuiltIn]).unwrap();
    let mut submissions: Vec<(String, Vec<u64>)> = Vec::new();
    for event in crate::Decoder::with_definitions(capture, definitions).events() {
        match event {
            Event::Submission(submission) => {
                submissions.push((submission.engine().to_string(), Vec::new()))
            }
            Event::Command(command) if command.address() < FIRST_CONTEXT => {
                submissions.last_mut().unwrap().1.push(command.address())
            }
            Event::Fault(fault) => panic!("{fault}"),
            _ => {}
        }
    }
    submissions
}

#[test]
fn each_way_of_submitting_reaches_its_engine() {
    for (name, engine) in [
        ("skl", "vecs"),
        ("0x9a49", "vcs1"),
        ("pvc", "ccs2.tile1"),
        ("cri", "bcs"),
    ] {
        let mut writer = Writer::new(device(name), Tool::Record, "test");
        let (space, buffer) = (writer.new_space(), writer.allocate(PAGE));
        writer.map(space, 0x7000, buffer, PAGE);
        writer.write(buffer, &[BATCH_END, BATCH_END].concat());
        let context = writer.new_context(engine.parse().unwrap(), space);
        writer.submit(context, 0x7000);
        writer.submit(context, 0x7004);
        assert_eq!(
            walk(writer.bytes),
            [(engine.into(), vec![0x7000]), (engine.into(), vec![0x7004])]
        );
    }
}

#[test]
fn fresh_zeros_read_as_zeros_across_page_tables() {
    let mut writer = Writer::new(device("tgl"), Tool::Record, "test");
    let (space, buffer) = (writer.new_space(), writer.allocate(4 * PAGE));
    let start = (2 << 20) - 2 * PAGE;
    writer.map(space, start, buffer, 4 * PAGE);
    let before = writer.bytes.len();
    writer.write_fresh_zeros(buffer, 3 * PAGE);
    assert!(writer.bytes.len() - before < 128);
    writer.write(buffer + 3 * PAGE, &BATCH_END);
    let context = writer.new_context(Engine::new(EngineClass::Render, 0), space);
    writer.submit(context, start);
    // A zero is an `MI_NOOP`.
    let every_dword: Vec<u64> = (start..=start + 3 * PAGE).step_by(4).collect();
    assert_eq!(walk(writer.bytes)[0].1, every_dword);
}

#[test]
fn the_seek_table_leads_to_frames_that_unpack_alone() {
    let pieces = [vec![1; 3 << 20], vec![2; 10], vec![3; 20]];
    let mut sink = Sink::new(Vec::new(), Packing::Zstd).unwrap();
    pieces
        .iter()
        .for_each(|piece| sink.take(&mut piece.clone()).unwrap());
    let file = sink.finish().unwrap();
    assert_eq!(zstd::decode_all(&file[..]).unwrap(), pieces.concat());

    let (rest, footer) = file.split_at(file.len() - 9);
    assert_eq!(footer, [2, 0, 0, 0, 0, 0xb1, 0xea, 0x92, 0x8f]);
    let sizes: Vec<usize> = rest[rest.len() - 16..]
        .as_chunks()
        .0
        .iter()
        .map(|size| u32::from_le_bytes(*size) as usize)
        .collect();
    assert_eq!((sizes[1], sizes[3]), (3 << 20, 30));
    let mut second = file[sizes[0]..][..sizes[2]].to_vec();
    assert_eq!(zstd::decode_all(&second[..]).unwrap(), pieces[1..].concat());
    *second.last_mut().unwrap() ^= 1;
    assert!(zstd::decode_all(&second[..]).is_err());
}
