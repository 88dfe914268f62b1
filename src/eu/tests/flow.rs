//! Which lanes run where.

use super::*;

/// What each of eight lanes has in `g10` at the end. It starts as 0.
fn counts(platform: &str, text: &str) -> Vec<u64> {
    let mut setup = Setup::new(platform, &format!("{text} \n mov(8) g40 g10")).with(10, &[0; 8]);
    setup.launch.dispatch_mask = 0xff;
    let ran = setup.run();
    assert_eq!(ran.stop(), None);
    ran.known("g40")
}

#[test]
fn if_and_else_divide_the_lanes() {
    let text = "
        cmp.l(8) null g1 3
        (+f0) if(8) @4 @5
        add(8) g10 g10 1
        else(8) @5 @5
        add(8) g10 g10 2
        endif(8) @6";
    assert_eq!(counts("tgl", text), [1, 1, 1, 2, 2, 2, 2, 2]);
}

#[test]
fn each_lane_leaves_a_loop_in_its_own_round() {
    let text = "
        cmp.ge(8) null g10 g1
        (+f0) break(8) @3 @3
        add(8) g10 g10 1
        while(8) @0";
    assert_eq!(counts("skl", text), [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn continue_skips_the_rest_of_one_round() {
    let text = "
        mov(8) g11 0
        add(8) g11 g11 1
        cmp.g(8) null g11 g1
        (+f0) cont(8) @5 @5
        add(8) g10 g10 g11
        cmp.l(8) null g11 4
        (+f0) while(8) @1";
    // A lane that goes on at the comparison takes part in it again.
    assert_eq!(counts("tgl", text), [0, 1, 3, 6, 10, 10, 10, 10]);
}

#[test]
fn goto_loops_and_skips() {
    let text = "
        cmp.z(8) null g1 0
        (+f0) goto(8) @5 @5
        add(8) g10 g10 2
        cmp.l(8) null g10 g1
        (+f0) goto(8) @5 @2
        join(8) @6";
    assert_eq!(counts("dg2", text), [0, 2, 2, 4, 4, 6, 6, 8]);
}

#[test]
fn halted_lanes_wait_at_the_last_halt() {
    let text = "
        cmp.l(8) null g1 2
        (+f0) halt(8) @3 @4
        add(8) g10 g10 5
        halt(8) @4 @4";
    assert_eq!(counts("tgl", text), [0, 0, 5, 5, 5, 5, 5, 5]);
}

#[test]
fn a_call_takes_only_its_lanes_and_returns() {
    let text = "
        cmp.ge(8) null g1 6
        (+f0) call(8) g20 @4
        add(8) g10 g10 1
        jmpi(1) @6 nomask
        add(8) g10 g10 10
        ret(8) g20";
    assert_eq!(counts("tgl", text), [1, 1, 1, 1, 1, 1, 11, 11]);
}

#[test]
fn a_branch_on_an_unknown_value_stops_the_group() {
    let ran = Setup::new(
        "tgl",
        "cmp.z(8) null g99 0 \n (+f0) if(8) @2 @2 \n endif(8) @3",
    )
    .run();
    let stop = ran.outcome.stops[0];
    assert_eq!((stop.offset, stop.cause), (16, Cause::UnknownBranch));
}

#[test]
fn an_endless_kernel_stops_at_the_budget() {
    let ran = Setup::new("tgl", "while(8) @0").run();
    assert_eq!(ran.stop(), Some(Cause::Budget(100_000)));
    assert!(ran.outcome.counters.instructions() <= 100_000);
}

#[test]
fn a_jump_out_of_the_kernel_stops() {
    assert_eq!(
        Setup::new("tgl", "jmpi(1) @70 nomask").run().stop(),
        Some(Cause::LeftKernel)
    );
}
