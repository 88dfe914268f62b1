//! Which engines hung.

use super::{EngineState, Evidence, HangDump, Queue};
use crate::device::Engine;

type Test<'a> = (Evidence, &'a dyn Fn(&EngineState) -> bool);

/// `named` are the engines in the kernel's reason, and `active` those with an active process.
pub(super) fn judge_i915(dump: &mut HangDump, named: &[Engine], active: &[Engine]) {
    let is_alone = dump.engines.len() == 1;
    let tests: [Test; 5] = [
        (Evidence::Flagged, &|state| state.hung.is_some()),
        (Evidence::NamedInReason, &|state| {
            named.contains(&state.engine)
        }),
        (Evidence::ActiveProcess, &|state| {
            active.contains(&state.engine)
        }),
        (Evidence::PendingWork, &has_pending_work),
        (Evidence::OnlyEngine, &|_| is_alone),
    ];
    mark(&mut dump.engines, &tests);
}

/// Xe lists every engine that the failed queue may run on, so its ring tells them apart.
pub(super) fn judge_xe(dump: &mut HangDump) {
    if dump.engines.iter().any(|state| state.hung.is_some()) {
        return;
    }
    let rings: Vec<u64> = dump.queue.iter().flat_map(Queue::ring_addresses).collect();
    let is_alone = dump.engines.len() == 1;
    let ran_the_queue = |state: &EngineState| {
        is_alone
            || state
                .ring_start()
                .is_some_and(|start| rings.contains(&start))
    };
    let tests: [Test; 2] = [
        (Evidence::RanTheQueue, &ran_the_queue),
        (Evidence::PendingWork, &has_pending_work),
    ];
    mark(&mut dump.engines, &tests);
}

/// The first test that any engine passes decides.
fn mark(engines: &mut [EngineState], tests: &[Test]) {
    if let Some((evidence, test)) = tests.iter().find(|(_, test)| engines.iter().any(test)) {
        for state in engines.iter_mut().filter(|state| test(state)) {
            state.hung = Some(*evidence);
        }
    }
}

fn has_pending_work(state: &EngineState) -> bool {
    let ring_is_busy = state
        .head()
        .zip(state.tail())
        .is_some_and(|(head, tail)| head != tail);
    // Sequence numbers wrap.
    let is_behind = |done: u64| {
        state
            .requests
            .iter()
            .any(|seqno| seqno.wrapping_sub(done as u32) as i32 > 0)
    };
    ring_is_busy || state.register("SEQNO").is_some_and(is_behind)
}
