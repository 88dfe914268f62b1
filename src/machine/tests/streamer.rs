//! Registers, arithmetic, predicates and loops.

use proptest::prelude::*;

use super::*;
use crate::FaultKind;
use crate::testing::fixtures::{DATA, draw, load, load_from};
use crate::testing::seeded;

const DG2: u16 = 0x56a0;
const GPR: [u32; 3] = [0x2600, 0x2608, 0x2610];
const PREDICATE_RESULT: u32 = 0x2418;
const PREDICATED: u32 = 1 << 15;
const PREDICATED_DRAW: [u32; 7] = [0x7b00_0105, 0, 3, 0, 1, 0, 0];
/// `MI_SET_PREDICATE`.
const SKIP_IF_CLEAR: [u32; 1] = [0x0080_0003];
const SKIP_NOTHING: [u32; 1] = [0x0080_0000];

const ADD: u32 = 0x100;
const SUBTRACT: u32 = 0x101;
const AND: u32 = 0x102;
const ACCUMULATOR: u32 = 0x31;
const ZERO_FLAG: u32 = 0x32;
const CARRY_FLAG: u32 = 0x33;

fn load_wide(register: u32, value: u64) -> [u32; 5] {
    [
        0x1100_0003,
        register,
        value as u32,
        register + 4,
        (value >> 32) as u32,
    ]
}

/// `MI_MATH` that combines general registers 0 and 1, and keeps `result` in register `to`.
fn math(operation: u32, result: u32, to: u32) -> [u32; 5] {
    let instruction = |opcode: u32, first: u32, second: u32| opcode << 20 | first << 10 | second;
    [
        0x0d00_0003,
        instruction(0x80, 0x20, 0),
        instruction(0x80, 0x21, 1),
        operation << 20,
        instruction(0x180, to, result),
    ]
}

fn copy_register(from: u32, to: u32) -> [u32; 3] {
    [0x1500_0001, from, to]
}

fn on_dg2(commands: &[&[u32]]) -> Decoder {
    let mut trace = Trace::new(DG2);
    trace
        .write(DATA.into(), &[5, 6])
        .run(BATCH, &commands.concat())
        .decoder()
}

/// Both halves of general register 2 at the end.
fn result(commands: &[&[u32]]) -> [Known<u32>; 2] {
    let decoder = on_dg2(commands);
    let mut walker = decoder.events();
    walker.by_ref().for_each(drop);
    [0, 4].map(|half| walker.state().register(GPR[2] + half).value())
}

fn runs(decoder: &Decoder) -> Vec<Option<bool>> {
    let draws = commands(decoder).filter(|command| command.draw().is_some());
    draws.map(|draw| draw.executes.ok()).collect()
}

fn faults(decoder: &Decoder) -> Vec<FaultKind> {
    let faults = decoder.events().filter_map(|event| match event {
        Event::Fault(fault) => Some(fault.kind()),
        _ => None,
    });
    faults.collect()
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn the_alu_agrees_with_rust(a: u64, b: u64, shift in prop::sample::select(vec![0_u64, 1, 2, 4, 8, 16, 32])) {
        let flag = |is_set: bool| if is_set { u64::MAX } else { 0 };
        for (operation, b, kept, expected) in [
            (ADD, b, ACCUMULATOR, a.wrapping_add(b)),
            (ADD, b, CARRY_FLAG, flag(a.checked_add(b).is_none())),
            (SUBTRACT, b, ACCUMULATOR, a.wrapping_sub(b)),
            (SUBTRACT, b, CARRY_FLAG, flag(a < b)),
            (SUBTRACT, a, ZERO_FLAG, u64::MAX),
            (AND, b, ACCUMULATOR, a & b),
            (0x103, b, ACCUMULATOR, a | b),
            (0x104, b, ACCUMULATOR, a ^ b),
            (0x105, shift, ACCUMULATOR, a << shift),
            (0x106, shift, ACCUMULATOR, a >> shift),
            (0x107, shift, ACCUMULATOR, (a.cast_signed() >> shift).cast_unsigned()),
        ] {
            let found = result(&[&load_wide(GPR[0], a), &load_wide(GPR[1], b), &math(operation, kept, 2)]);
            prop_assert_eq!(found, [Ok(expected as u32), Ok((expected >> 32) as u32)]);
        }
    }
}

#[test]
fn only_the_half_that_depends_on_an_unknown_is_unknown() {
    let (low_only, mask) = (load(GPR[0], 0x1234), load_wide(GPR[1], 0xff));
    assert_eq!(
        result(&[&low_only, &mask, &math(AND, ACCUMULATOR, 2)]),
        [Ok(0x34), Ok(0)]
    );
    let sum = result(&[&low_only, &mask, &math(ADD, ACCUMULATOR, 2)]);
    assert_eq!(sum, [Ok(0x1333), Err(Unknown::NeverSet(GPR[0] + 4))]);
}

#[test]
fn a_shift_that_the_hardware_lacks_is_unknown() {
    let [low, _] = result(&[
        &load_wide(GPR[0], 1),
        &load_wide(GPR[1], 3),
        &math(0x105, ACCUMULATOR, 2),
    ]);
    assert!(matches!(low, Err(Unknown::Undefined(_))));
}

#[test]
fn an_atomic_changes_memory_and_returns_the_old_value() {
    let increment_returning = [0x1781_0501, DATA, 0];
    let [new, _] = result(&[&increment_returning, &load_from(GPR[2], DATA)]);
    let [old, _] = result(&[&increment_returning, &copy_register(0x2620, GPR[2])]);
    assert_eq!((old, new), (Ok(5), Ok(6)));
}

#[test]
fn a_draw_runs_by_the_predicate_and_keeps_its_number() {
    let unless_equal = |value: u64| {
        [
            &load_wide(0x2400, value)[..],
            &load_wide(0x2408, 5),
            &[0x0600_00c2],
        ]
        .concat()
    };
    let commands: [&[u32]; 6] = [
        &PREDICATED_DRAW,
        &unless_equal(5),
        &PREDICATED_DRAW,
        &draw(3),
        &unless_equal(6),
        &PREDICATED_DRAW,
    ];
    assert_eq!(
        runs(&on_dg2(&commands)),
        [None, Some(false), Some(true), Some(true)]
    );
}

#[test]
fn skipped_commands_change_nothing() {
    let commands = |predicate: u32| {
        [
            &load(GPR[2], 1)[..],
            &load(PREDICATE_RESULT, predicate),
            &SKIP_IF_CLEAR,
            &load(GPR[2], 2),
            &SKIP_NOTHING,
        ]
        .concat()
    };
    assert_eq!(
        [0, 1].map(|predicate| result(&[&commands(predicate)])[0].clone()),
        [Ok(1), Ok(2)]
    );
}

#[test]
fn what_a_jump_passes_over_is_skipped_or_in_doubt() {
    for (predicate, expected) in [
        (load(PREDICATE_RESULT, 1), Some(false)),
        (load(PREDICATE_RESULT, 0), Some(true)),
        (load(GPR[0], 0), None),
    ] {
        let over = Trace::jump(BATCH + 4 * 15, PREDICATED);
        let decoder = on_dg2(&[
            &predicate,
            &SKIP_IF_CLEAR,
            &over,
            &SKIP_NOTHING,
            &draw(3),
            &SKIP_NOTHING,
            &draw(4),
        ]);
        assert_eq!(runs(&decoder), [expected, Some(true)]);
    }
}

/// It draws until register 0, which starts as `counter` sets it, has counted down to 0.
fn counting_loop(counter: &[u32]) -> Decoder {
    let body = BATCH + 4 * (counter.len() as u64 + 5);
    let until_zero = [
        &math(SUBTRACT, ZERO_FLAG, 2)[..],
        &math(SUBTRACT, ACCUMULATOR, 0),
        &copy_register(GPR[2], PREDICATE_RESULT),
    ]
    .concat();
    let (exit, again) = (Trace::jump(body + 4 * 28, PREDICATED), Trace::jump(body, 0));
    on_dg2(&[
        counter,
        &load_wide(GPR[1], 1),
        &draw(3),
        &until_zero,
        &SKIP_IF_CLEAR,
        &exit,
        &SKIP_NOTHING,
        &again,
        &SKIP_NOTHING,
        &draw(4),
    ])
}

#[test]
fn a_loop_runs_until_its_condition_ends_it() {
    let decoder = counting_loop(&load_wide(GPR[0], 5));
    assert_eq!(
        (runs(&decoder), faults(&decoder)),
        (vec![Some(true); 6], vec![])
    );
}

#[test]
fn a_loop_on_an_unknown_condition_is_left_with_a_warning() {
    let decoder = counting_loop(&[]);
    assert_eq!(faults(&decoder), [FaultKind::NotComputed]);
    assert_eq!(runs(&decoder), [Some(true), None, Some(true)]);
}

#[test]
fn a_loop_that_polls_unchanging_memory_is_a_cycle() {
    let go_on_while_above_4 = [0x1b20_0002, 4, DATA, 0];
    assert_eq!(
        faults(&on_dg2(&[&go_on_while_above_4, &Trace::jump(BATCH, 0)])),
        [FaultKind::Cycle]
    );
}

#[test]
fn a_conditional_end_compares_memory() {
    let go_on_above = |number: u32| [0x1b20_0002, number, DATA, 0];
    assert_eq!(
        runs(&on_dg2(&[
            &go_on_above(4),
            &draw(3),
            &go_on_above(5),
            &draw(3)
        ])),
        [Some(true)]
    );
}

#[test]
fn an_indirect_jump_goes_where_its_register_says() {
    let jump = Trace::jump(0, 1 << 18);
    let decoder = on_dg2(&[
        &load_wide(GPR[0], BATCH + 4 * 15),
        &jump,
        &draw(3),
        &draw(4),
    ]);
    assert_eq!(runs(&decoder).len(), 1);
    assert_eq!(
        faults(&on_dg2(&[&jump, &draw(3)])),
        [FaultKind::NotComputed]
    );
}

#[test]
fn what_a_wait_waits_for_is_unknown_after_it() {
    let wait_for = |number: u32| [0x0e00_c003, number, DATA, 0, 0];
    let read = load_from(GPR[2], DATA);
    assert_eq!(result(&[&wait_for(5), &read])[0], Ok(5));
    assert_eq!(
        result(&[&wait_for(9), &read])[0],
        Err(Unknown::Awaited(BATCH))
    );
}

#[test]
fn iris_keeps_its_compute_context_apart() {
    let decoder = crate::testing::sample("tgl-gl.aub.zst");
    let contexts: Vec<u64> = (decoder.events())
        .filter_map(|event| match event {
            Event::Submission(submission) => Some(submission.context),
            _ => None,
        })
        .collect();
    assert_eq!(
        contexts,
        [contexts[0], contexts[1], contexts[0], contexts[1]]
    );
    assert_ne!(contexts[0], contexts[1]);
}
