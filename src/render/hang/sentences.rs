//! The explanations that the text and the JSON share.

use crate::analysis::hang::{Hang, Inheritance, Loop, Spot, Verdict, Work};
use crate::capture::dump::{Driver, FaultSource, HangDump, MovedOn, NoMemory, PageFault, Queue};
use crate::device::EngineClass;
use crate::hw::hang::{SETS_BASES, Wait};
use crate::hw::names::FAULT_REGISTER;
use crate::render::whereabouts;

pub(super) const KERNELS_JOB: &str =
    "The job is the kernel's own, such as a copy or clear of memory; no process submitted it.";

pub(super) fn named(command: &Spot<'_>) -> String {
    match command.name() {
        Some(name) => format!("{name} at {:#010x}", command.address),
        None => format!(
            "the unknown command {:#010x} at {:#010x}",
            command.header(),
            command.address
        ),
    }
}

/// What the page of a fault is in, or near.
pub(super) fn fault_place(hang: &Hang<'_>) -> Vec<String> {
    const NEAR_MIB: u64 = 16;
    let Some(place) = &hang.fault_place else {
        return Vec::new();
    };
    let phrases = whereabouts::phrases(place, NEAR_MIB << 20);
    match phrases.is_empty() {
        true => vec![format!(
            "Nothing that the dump's work is known to use lies within {NEAR_MIB} MiB of it."
        )],
        false => phrases
            .iter()
            .map(|phrase| format!("It is {phrase}."))
            .collect(),
    }
}

pub(super) fn fault(fault: PageFault) -> String {
    let space = if fault.global { "global" } else { "process's" };
    let page = fault
        .address
        .map_or("a page that is not named".into(), |address| {
            format!("page {address:#010x} of the {space} address space")
        });
    let access = fault.access.map(|access| format!("{} at ", access.name()));
    let source = match fault.source {
        FaultSource::Register(value) => format!("{FAULT_REGISTER} {value:#010x}"),
        FaultSource::Headline => "stated by the kernel".into(),
        FaultSource::GucMessages => "from the GuC's messages".into(),
        FaultSource::KernelLog => "from the kernel log".into(),
    };
    format!("{}{page} ({source})", access.unwrap_or_default())
}

/// Why a command that only waits is seldom the cause.
pub(super) fn wait(wait: Wait, class: EngineClass) -> String {
    let earlier = match class {
        EngineClass::Render => "an earlier draw or dispatch",
        EngineClass::Compute => "an earlier dispatch",
        EngineClass::Copy => "an earlier copy or fill",
        EngineClass::Video => "the picture being coded: its bitstream, parameters or buffers",
        EngineClass::VideoEnhance => "the picture being processed",
        EngineClass::Other => "an earlier command",
    };
    match wait {
        Wait::EarlierWork => {
            format!("A flush waits for the work before it, so the cause is usually {earlier}.")
        }
        Wait::Semaphore => "A semaphore waits for a value in memory, so the cause is usually the work or thread that should have written it.".into(),
    }
}

fn endless_loop(
    Loop {
        jump,
        target,
        holds_acthd,
    }: Loop,
) -> String {
    let lead = if holds_acthd {
        "The batch spins in a loop"
    } else {
        "The batch has a loop that ACTHD is not in"
    };
    format!(
        "{lead}: the jump at {jump:#010x} goes back to {target:#010x}, and will until something else changes memory."
    )
}

/// Why the verdict is as sure as it is.
pub(super) fn grounds(hang: &Hang<'_>) -> String {
    match &hang.verdict {
        Verdict::At => "ACTHD lies in this command, and IPEHR is its header".into(),
        Verdict::Past => "ACTHD lies just past this command, and IPEHR is its header".into(),
        Verdict::OwnerUnproven => {
            "ACTHD and IPEHR agree on this command, but nothing shows that the registers are the failed queue's".into()
        }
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
            "the registers are another context's: the engine had moved on when they were read".into()
        }
    }
}

/// What else bears on the answer.
pub(super) fn notes(dump: &HangDump, hang: &Hang<'_>, work: Option<&Work<'_>>) -> Vec<String> {
    let (state, mut notes) = (hang.state, Vec::new());
    if dump.is_kernels_job() {
        notes.push(KERNELS_JOB.into());
    }
    // FAULT_REG may be left over from earlier work.
    let is_fatal = |fault: PageFault| !matches!(fault.source, FaultSource::Register(_));
    if dump.page_fault(state).is_some_and(is_fatal) {
        notes.push("The page fault is the likely cause. A shader's fault leaves the parser at whichever command waits for it.".into());
    } else {
        notes.extend(hang.wait().map(|kind| wait(kind, hang.work_class())));
    }
    notes.extend(hang.endless_loop.map(endless_loop));
    if let Some(pointer) = dump.saved_batch_pointer().filter(|_| hang.has_moved_on()) {
        let place = hang
            .saved_at
            .as_ref()
            .map_or(format!("{pointer:#010x}"), named);
        notes.push(format!(
            "When the context was last switched out, its batch had got to {place}."
        ));
    }
    let spins = hang.endless_loop.is_some_and(|found| found.holds_acthd);
    if hang.runs > 1 && !spins {
        notes.push(format!(
            "The command at ACTHD runs {} times in this submission. The dump does not say which run hung; the first is shown.",
            hang.runs
        ));
    }
    if hang.in_ring == Some(true) && state.head() == state.tail() {
        notes.push("HEAD has reached TAIL: the ring has no command left to run.".into());
    }
    if let Some(address) = hang.ipehr_in_ring {
        let reading = if hang.ipehr_name().is_none() {
            ": the engine seems to have run through garbage"
        } else {
            ""
        };
        notes.push(format!(
            "The ring holds IPEHR's value only at {address:#010x}{reading}."
        ));
    }
    if let Some(wait) = state.waits_for().filter(|_| !hang.has_moved_on()) {
        notes.push(format!(
            "The ring's control register shows a wait for {wait}."
        ));
    }
    notes.extend(work.and_then(|work| match work.inheritance {
        Inheritance::Nothing => None,
        Inheritance::FromImage => Some("Some of the draw's state comes from the saved context image, which may be older than the batch.".into()),
        Inheritance::UnknownBases => Some(format!("The dump holds no {SETS_BASES}, so shaders and state are sought at a base of 0 and may be wrong.")),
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
    missing.push(lacked);
    missing.extend(how_to_capture(dump, hang.work_class()));
    missing
}

/// The advice depends on which driver submits this class of work.
fn how_to_capture(dump: &HangDump, class: EngineClass) -> Vec<String> {
    const MESA: &str = "With Mesa, run the program with INTEL_DEBUG=capture-all.";
    const COMPUTE: &str = "compute-runtime (OpenCL, Level Zero, SYCL) marks buffers only for a debugger. To see its commands, record a trace: run the program with NEOReadDebugKeys=1 SetCommandStreamReceiver=3.";
    const VIDEO: &str = "For VA-API and Quick Sync, the media driver chooses the buffers to save; Mesa's settings reach only Vulkan Video.";
    let flag = match dump.driver {
        Driver::I915 => "submitted with EXEC_OBJECT_CAPTURE",
        Driver::Xe => "bound with DRM_XE_VM_BIND_FLAG_DUMPABLE",
    };
    let rule = match dump.no_memory {
        Some(NoMemory::NotInFile) => return vec!["Keep the whole dump next time.".into()],
        Some(NoMemory::NoAddressSpace | NoMemory::OutOfMemory | NoMemory::Errno(_)) => {
            return Vec::new();
        }
        Some(NoMemory::NothingDumpable) => None,
        None => Some(format!("The kernel saves only buffers {flag}.")),
    };
    let advice: &[&str] = match class {
        EngineClass::Render => &[MESA],
        // Mesa marks its batches, so a process with nothing marked is not Mesa's.
        EngineClass::Compute | EngineClass::Copy if rule.is_none() => &[COMPUTE],
        EngineClass::Compute | EngineClass::Copy => &[COMPUTE, MESA],
        EngineClass::Video | EngineClass::VideoEnhance => &[VIDEO],
        EngineClass::Other => &[],
    };
    let advice = advice.iter().map(|sentence| (*sentence).to_owned());
    rule.into_iter().chain(advice).collect()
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
