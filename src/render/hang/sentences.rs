//! The explanations that the text and the JSON share.

use super::named;
use crate::analysis::hang::{Hang, Inheritance, Verdict, Work};
use crate::capture::dump::{Driver, HangDump, MovedOn, Queue};

/// Why the verdict is as sure as it is.
pub(super) fn grounds(hang: &Hang<'_>) -> String {
    match &hang.verdict {
        Verdict::At => "ACTHD lies in this command, and IPEHR is its header".into(),
        Verdict::Past => "ACTHD lies just past this command, and IPEHR is its header".into(),
        Verdict::Twins(next) => format!(
            "IPEHR is also the header of the next command, {}; hardware leaves ACTHD past a command, so the earlier one is blamed",
            named(next)
        ),
        Verdict::OffTheWalk => {
            "the memory at ACTHD holds IPEHR's header there, but no captured batch leads to it"
                .into()
        }
        Verdict::Disagree => {
            "IPEHR is the header of neither the command at ACTHD nor the one before it".into()
        }
        Verdict::NotReached => {
            "no captured batch leads to ACTHD, and the memory there does not hold IPEHR".into()
        }
        Verdict::NoMemory => {
            "the dump lacks the memory at ACTHD, and IPEHR alone may be garbage".into()
        }
        Verdict::NoRegisters => "the dump lacks ACTHD or IPEHR for this engine".into(),
        Verdict::MovedOn(MovedOn::Idle) => {
            "the engine was idle or already reset when its registers were read".into()
        }
        Verdict::MovedOn(MovedOn::OtherContext) => {
            "the registers are another context's: their ring is not that of the failed work".into()
        }
    }
}

/// What else bears on the answer.
pub(super) fn notes(dump: &HangDump, hang: &Hang<'_>, work: Option<&Work<'_>>) -> Vec<String> {
    let (state, mut notes) = (hang.state, Vec::new());
    if dump.is_kernels_job() {
        notes.push("The job is the kernel's own, such as a copy or clear of memory; no process submitted it.".into());
    }
    if hang.blames_a_flush() {
        notes.push("A flush waits for the work before it, so the cause is usually an earlier draw or dispatch.".into());
    }
    if hang.runs > 1 {
        notes.push(format!(
            "The command at ACTHD runs {} times in this submission. The dump does not say which run hung; the first is shown.",
            hang.runs
        ));
    }
    if hang.in_ring == Some(true) && state.head() == state.tail() {
        notes.push("HEAD has reached TAIL: the ring has no command left to run.".into());
    }
    if let Some(address) = hang.ipehr_in_ring {
        let reading = if hang.ipehr_name.is_none() {
            ": the engine seems to have run through garbage"
        } else {
            ""
        };
        notes.push(format!(
            "The ring holds IPEHR's value only at {address:#010x}{reading}."
        ));
    }
    if let Some(wait) = state.waits_for() {
        notes.push(format!(
            "The ring's control register shows a wait for {wait}."
        ));
    }
    notes.extend(work.and_then(|work| match work.inheritance {
        Inheritance::Nothing => None,
        Inheritance::FromImage => Some("Some of the draw's state comes from the saved context image, which may be older than the batch.".into()),
        Inheritance::UnknownBases => Some("The dump holds no STATE_BASE_ADDRESS, so shaders and state are sought at a base of 0 and may be wrong.".into()),
    }));
    notes
}

/// The memory whose lack limits the answer, and how to capture it next time.
pub(super) fn missing(dump: &HangDump, hang: &Hang<'_>, work: Option<&Work<'_>>) -> Vec<String> {
    let mut missing = Vec::new();
    let lacks_place = matches!(hang.verdict, Verdict::NoMemory);
    if lacks_place && hang.state.in_ring() {
        missing.push(match dump.driver {
            Driver::I915 => "The ring, which i915 saves: keep the whole file next time.".into(),
            Driver::Xe => "The ring: Xe does not save it.".into(),
        });
    }
    let lacked = match dump.no_memory {
        _ if dump.is_kernels_job() => return missing,
        Some(why) => format!("All process memory: {why}."),
        None if lacks_place && !hang.state.in_ring() => "The batch that ACTHD lies in.".into(),
        None if hang.lacks_batch => "A batch that runs before this point.".into(),
        // With unknown bases, memory is sought in the wrong places.
        None if work.is_some_and(|work| {
            work.lacks_memory && work.inheritance != Inheritance::UnknownBases
        }) =>
        {
            "Some of the draw's shaders or state.".into()
        }
        None => return missing,
    };
    let flag = match dump.driver {
        Driver::I915 => "submitted with EXEC_OBJECT_CAPTURE",
        Driver::Xe => "bound with DRM_XE_VM_BIND_FLAG_DUMPABLE",
    };
    missing.push(lacked);
    missing.push(format!(
        "The kernel saves only buffers {flag}. With Mesa, run the program with INTEL_DEBUG=capture-all, and keep the whole dump."
    ));
    missing
}

pub(super) fn queue(queue: &Queue) -> String {
    let context = queue.contexts.first();
    let parts = [
        queue.name.clone(),
        queue.guc_id.map(|id| format!("GuC id {id}")),
        context.and_then(|context| Some(format!("last job started {}", context.start_seqno?))),
        context.and_then(|context| Some(format!("last job finished {}", context.seqno?))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
