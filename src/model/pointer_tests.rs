//! What lies behind a command's pointers.

use super::*;
use crate::machine::Event;
use crate::testing::Trace;
use crate::testing::fixtures::BATCH;

const HEAP: u64 = 0x2_0000_0000;
const DRAW: [u32; 7] = [0x7b00_0005, 0, 3, 0, 1, 0, 0];
const SCISSOR_AT_64: [u32; 2] = [0x780f_0000, 64];

fn dynamic_base(address: u64) -> [u32; 22] {
    let mut command = [0; 22];
    (command[0], command[6], command[7]) =
        (0x6101_0014, address as u32 | 1, (address >> 32) as u32);
    command
}

fn viewports(count: u32) -> [u32; 4] {
    [0x7812_0002, 0, 0, count - 1]
}

/// Everything that the commands called `name` point to.
fn referents(trace: &Trace, name: &str) -> Vec<String> {
    let decoder = trace.decoder();
    let (mut walker, mut found) = (decoder.events(), Vec::new());
    while let Some(event) = walker.next() {
        match event {
            Event::Command(command) if command.name() == Some(name) => {
                walker.referents(&command, &mut found)
            }
            _ => {}
        }
    }
    let describe = |referent: Referent<'_>| match referent {
        Referent::State(block) => format!(
            "{} at {:#x}{}",
            block.layout.name,
            block.address,
            if block.is_guess { "?" } else { "" }
        ),
        Referent::Unavailable { address, .. } => format!("nothing at {address:#x}"),
        Referent::Buffer(buffer) => format!(
            "{:?}, {} bytes at {:#x}",
            buffer.kind, buffer.size, buffer.address
        ),
        Referent::Register(access) => format!(
            "{:#x} = {:x?}",
            access.offset,
            access.value.ok().map(|(value, _)| value)
        ),
        Referent::Arguments(arguments) => format!("arguments at {:#x}", arguments.address),
        Referent::TableEntry(entry) => format!("entry {}", entry.index),
        _ => "other".into(),
    };
    found.into_iter().map(describe).collect()
}

fn with_heap() -> Trace {
    let mut trace = Trace::tiger_lake();
    trace.write(HEAP, &[0; 256]);
    trace
}

fn scissors(trace: &Trace) -> Vec<String> {
    referents(trace, "3DSTATE_SCISSOR_STATE_POINTERS")
}

#[test]
fn a_count_comes_from_the_state_in_force_at_the_draw() {
    let batch = [
        &dynamic_base(HEAP)[..],
        &viewports(1),
        &SCISSOR_AT_64,
        &viewports(2),
        &DRAW,
        &viewports(5),
    ];
    assert_eq!(
        scissors(with_heap().run(BATCH, &batch.concat())),
        ["SCISSOR_RECT at 0x200000040", "SCISSOR_RECT at 0x200000048"]
    );
}

#[test]
fn a_count_that_the_trace_does_not_give_is_a_guess() {
    let batch = [&dynamic_base(HEAP)[..], &SCISSOR_AT_64, &DRAW].concat();
    assert_eq!(
        scissors(with_heap().run(BATCH, &batch)),
        ["SCISSOR_RECT at 0x200000040?"]
    );
}

#[test]
fn each_context_keeps_its_own_bases() {
    let mut trace = with_heap();
    trace.run(BATCH, &[&dynamic_base(HEAP)[..], &viewports(1)].concat());
    let elsewhere = [
        &dynamic_base(0x9000_0000)[..],
        &viewports(1),
        &SCISSOR_AT_64,
        &[Trace::BATCH_END],
    ];
    trace
        .write(BATCH, &elsewhere.concat())
        .submit_to(Trace::RENDER, 1, BATCH);
    trace.run(BATCH, &SCISSOR_AT_64);
    assert_eq!(
        scissors(&trace),
        ["nothing at 0x90000040", "SCISSOR_RECT at 0x200000040"]
    );
}

#[test]
fn a_pointer_whose_valid_bit_is_clear_is_not_followed() {
    let batch = [
        &dynamic_base(HEAP)[..],
        &[0x780e_0000, 64, 0x780e_0000, 128 | 1],
    ]
    .concat();
    assert_eq!(
        referents(with_heap().run(BATCH, &batch), "3DSTATE_CC_STATE_POINTERS"),
        ["COLOR_CALC_STATE at 0x200000080"]
    );
}

#[test]
fn constant_all_numbers_its_buffers_by_the_mask() {
    assert_eq!(
        referents(
            with_heap().run(BATCH, &[0x786d_0002, 8 << 16, 0x40 | 2, 2]),
            "3DSTATE_CONSTANT_ALL"
        ),
        ["Constants { index: 3 }, 64 bytes at 0x200000040"]
    );
}

#[test]
fn descriptors_are_counted_in_bytes_and_lie_32_apart() {
    let batch = [&dynamic_base(HEAP)[..], &[0x7002_0002, 0, 64, 128]].concat();
    let mut found = referents(
        with_heap().run(BATCH, &batch),
        "MEDIA_INTERFACE_DESCRIPTOR_LOAD",
    );
    found.retain(|referent| referent != "other");
    assert_eq!(
        found,
        [
            "INTERFACE_DESCRIPTOR_DATA at 0x200000080",
            "INTERFACE_DESCRIPTOR_DATA at 0x2000000a0"
        ]
    );
}

#[test]
fn a_stream_output_buffer_is_named_while_it_is_on() {
    let buffer = |enable: u32| [0x7860_0006, enable << 31, 0x3000, 0, 15, 0, 0, 0];
    assert_eq!(
        referents(
            with_heap().run(BATCH, &[buffer(1), buffer(0)].concat()),
            "3DSTATE_SO_BUFFER_INDEX_0"
        ),
        [r#"Named { name: "stream output buffer", is_written: true }, 64 bytes at 0x3000"#]
    );
}

#[test]
fn each_register_of_a_load_gets_its_own_value() {
    assert_eq!(
        referents(
            with_heap().run(BATCH, &[0x1100_0003, 0x2500, 9, 0x2504, 4]),
            "MI_LOAD_REGISTER_IMM"
        ),
        ["0x2500 = Some(9)", "0x2504 = Some(4)"]
    );
}

#[test]
fn indirect_arguments_lie_a_stride_apart_while_one_is_enabled() {
    const LUNAR_LAKE: u16 = 0x64a0;
    let two_draws = [0x7c00_0004, 2, 0, 0, 0x4000, 0];
    let stride = |enable: u32| [0x6005_0000 | enable << 8, 48 << 2];
    let batch = [&stride(1)[..], &two_draws, &stride(0), &two_draws].concat();
    let mut trace = Trace::new(LUNAR_LAKE);
    trace.write(0x4000, &[0; 16]).run(BATCH, &batch);
    assert_eq!(
        referents(&trace, "EXECUTE_INDIRECT_DRAW"),
        [0x4000, 0x4030, 0x4000, 0x4010].map(|address| format!("arguments at {address:#x}"))
    );
}

/// How many entries are found of a table at `offset`, for a kernel whose one message names `surface`.
fn compute_table_entries(offset: u32, hint: u32, surface: u32) -> usize {
    // A send to the sampler that ends the thread.
    let kernel = [0x0003_0131, 4, 0x2000_7f0c | surface << 17, 0];
    let descriptor = [0x4000, 0, 0, 0, offset | hint, 0, 0, 0];
    let mut trace = Trace::tiger_lake();
    trace
        .write(0, &[0; 256])
        .write(0x4000, &kernel)
        .write(0x5000, &descriptor)
        .run(BATCH, &[0x7002_0002, 0, 32, 0x5000]);
    let found = referents(&trace, "MEDIA_INTERFACE_DESCRIPTOR_LOAD");
    found.iter().filter(|it| it.starts_with("entry")).count()
}

#[test]
fn a_table_at_the_start_of_its_pool_is_found_if_the_kernel_uses_it() {
    const STATELESS: u32 = 255;
    assert_eq!(compute_table_entries(0, 0, 2), 3);
    assert_eq!(compute_table_entries(0, 0, STATELESS), 0);
}

#[test]
fn a_compute_table_may_be_longer_than_its_descriptor_can_say() {
    assert_eq!(compute_table_entries(64, 31, 39), 40);
    assert_eq!(compute_table_entries(64, 31, 2), 31);
}

#[test]
fn constant_buffer_0_is_relative_unless_the_driver_or_the_pointer_says_otherwise() {
    let place = |setting: &[u32], pointer: u64| {
        let (low, high) = (pointer as u32, (pointer >> 32) as u32);
        let constants = [0x7815_0009, 1, 0, low, high, 0, 0, 0, 0, 0, 0];
        let mut trace = with_heap();
        trace.write(0x8000, &[0; 8]);
        trace.run(BATCH, &[&dynamic_base(HEAP), setting, &constants].concat());
        let found = referents(&trace, "3DSTATE_CONSTANT_VS").concat();
        found.replace("Constants { index: 0 }, 32 bytes at ", "")
    };
    let absolute = |is_on: u32| [0x1100_0001, 0x20d8, 1 << 20 | is_on << 4];
    assert_eq!(place(&[], 0x40), "0x200000040");
    assert_eq!(place(&absolute(1), 0x40), "0x40");
    assert_eq!(place(&absolute(0), 0x8000), "0x200008000");
    assert_eq!(place(&[], 0x8000), "0x8000");
    assert_eq!(place(&[], 0x7_0000_0000), "0x700000000");
}
