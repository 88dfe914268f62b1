//! Which engines hung.

use super::{BufferKind, EngineState, Evidence, HangDump};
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

/// Xe lists every engine that the failed queue may run on, busy with other work or not.
pub(super) fn judge_xe(dump: &mut HangDump) {
    let found: Vec<Option<Evidence>> = (dump.engines.iter())
        .map(|state| state.hung.or_else(|| evidence_on_xe(dump, state)))
        .collect();
    let strongest = found.iter().flatten().min().copied();
    for (index, state) in dump.engines.iter_mut().enumerate() {
        state.hung = match strongest {
            Some(_) => found[index].filter(|_| found[index] == strongest),
            None => (index == 0).then_some(Evidence::FirstOfClass),
        };
        if state.hung.is_some() {
            state.process.clone_from(&dump.process);
        }
    }
}

fn evidence_on_xe(dump: &HangDump, state: &EngineState) -> Option<Evidence> {
    let is_in_batch = |acthd: u64| {
        let mut buffers = dump.buffers.iter();
        buffers.any(|buffer| buffer.kind == BufferKind::Batch && buffer.span().contains(&acthd))
    };
    if dump.engines.len() == 1 || dump.is_own(state) == Some(true) {
        Some(Evidence::RanTheQueue)
    } else if dump.moved_on(state).is_some() {
        None
    } else if (state.acthd()).is_some_and(|acthd| is_in_batch(dump.masked(acthd))) {
        Some(Evidence::InTheBatch)
    } else {
        has_pending_work(state).then_some(Evidence::PendingWork)
    }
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
