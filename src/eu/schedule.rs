//! Runs all groups. The outcome is always that of running them one by one in order.
//!
//! Long work is tried on several cores, each with a stretch of groups and its own view of memory. A stretch is kept
//! if it read nothing that an earlier one of the same round wrote, and is otherwise run again in order.

use std::ops::Range;

use super::group::Runner;
use super::outcome::{Cause, Outcome};
use super::overlay::{Changes, Overlay};
use super::step::Observer;
use super::work::Work;

/// About how many instructions one core gets in one round. Shorter work is not worth a thread.
const STRETCH_COST: u64 = if cfg!(test) { 2_000 } else { 400_000 };

/// After this many groups have stopped, the rest are not started.
const MAX_STOPPED_GROUPS: usize = 64;

pub(crate) fn run(work: Work<'_>) -> Outcome {
    run_groups(work, None, &mut |_| {})
}

/// Also tells `progress` now and then how many groups have run.
pub(crate) fn run_with_progress(work: Work<'_>, progress: &mut dyn FnMut(u64)) -> Outcome {
    run_groups(work, None, progress)
}

/// Also tells `observer` of each instruction that its thread runs.
pub(crate) fn run_observed(work: Work<'_>, observer: &mut Observer<'_>) -> Outcome {
    run_groups(Work { cores: 1, ..work }, Some(observer), &mut |_| {})
}

fn run_groups(
    work: Work<'_>,
    mut observer: Option<&mut Observer<'_>>,
    progress: &mut dyn FnMut(u64),
) -> Outcome {
    let mut runner = Runner::new(work, Overlay::new(work.environment, None), work.budget);
    let (mut next, count) = (0, work.groups.count());
    let mut stopped = 0;
    // Groups run in order until this much is spent. It doubles whenever a round fails, which bounds the waste.
    let mut in_order_until = STRETCH_COST / 4;
    let mut reported = 0;
    while next < count && stopped < MAX_STOPPED_GROUPS {
        if work.cores > 1 && stopped == 0 && count - next > 1 && runner.spent >= in_order_until {
            let stretches = stretches(next..count, runner.spent / next, work.cores);
            next = run_round(work, &mut runner, &stretches);
            if stretches.last().is_some_and(|last| next < last.end) {
                in_order_until = runner.spent.saturating_mul(2);
            }
        } else {
            if let Err(stop) = runner.run_group(next, observer.as_deref_mut()) {
                runner.ports.memory.doubt_group();
                stop.add_to(&mut runner.ports.outcome.stops);
                stopped += 1;
                if matches!(
                    stop.cause,
                    Cause::Budget(_) | Cause::MemoryLimit(_) | Cause::Interrupted
                ) {
                    break;
                }
            }
            next += 1;
        }
        if runner.spent - reported >= STRETCH_COST {
            reported = runner.spent;
            progress(next);
        }
    }
    let (mut memory, outcome) = (runner.ports.memory, runner.ports.outcome);
    if !outcome.is_complete() {
        memory.doubt_atomics();
    }
    Outcome {
        pages: memory.into_pages(),
        ..outcome
    }
}

/// The groups that each core gets in the next round, of which there is at least one.
fn stretches(left: Range<u64>, group_cost: u64, cores: usize) -> Vec<Range<u64>> {
    let fair_share = (left.end - left.start).div_ceil(cores as u64);
    let length = (STRETCH_COST / group_cost.max(1)).clamp(1, fair_share);
    let starts = left.clone().step_by(length as usize).take(cores);
    starts
        .map(|start| start..left.end.min(start.saturating_add(length)))
        .collect()
}

/// What a stretch of groups did, all of which ran to their end.
struct Stretch {
    changes: Changes,
    outcome: Outcome,
    spent: u64,
}

/// Returns the first group that has still to run.
fn run_round(work: Work<'_>, runner: &mut Runner<'_>, stretches: &[Range<u64>]) -> u64 {
    // A group that waits for a store of another stretch would never end, so each gets only so much.
    let budget = runner.spent.max(STRETCH_COST).saturating_mul(4);
    let memory = &runner.ports.memory;
    let results: Vec<Option<Stretch>> = std::thread::scope(|scope| {
        let spawn = |groups: &Range<u64>| {
            let groups = groups.clone();
            std::thread::Builder::new()
                .spawn_scoped(scope, move || run_stretch(work, memory, groups, budget))
        };
        let others = Vec::from_iter(stretches[1..].iter().map(spawn));
        let first = run_stretch(work, memory, stretches[0].clone(), budget);
        let others = others.into_iter().map(|handle| {
            handle
                .ok()?
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        std::iter::once(first).chain(others).collect()
    });
    let mut next = stretches[0].start;
    let mut kept: Vec<Changes> = Vec::new();
    for (groups, stretch) in stretches.iter().zip(results) {
        let Some(stretch) = stretch.filter(|stretch| {
            runner.spent + stretch.spent <= work.budget
                && runner.ports.memory.has_room_for(&stretch.changes)
                && !kept
                    .iter()
                    .any(|earlier| stretch.changes.depend_on(earlier))
        }) else {
            break;
        };
        runner.spent += stretch.spent;
        runner.ports.memory.apply(&stretch.changes);
        runner.ports.outcome.append(stretch.outcome);
        kept.push(stretch.changes);
        next = groups.end;
    }
    next
}

fn run_stretch(
    work: Work<'_>,
    earlier: &Overlay<'_>,
    groups: Range<u64>,
    budget: u64,
) -> Option<Stretch> {
    let memory = Overlay::new(work.environment, Some(earlier));
    let mut runner = Runner::new(work, memory, budget.min(work.budget));
    for group in groups {
        runner.run_group(group, None).ok()?;
    }
    Some(Stretch {
        changes: runner.ports.memory.into_changes(),
        outcome: runner.ports.outcome,
        spent: runner.spent,
    })
}
