//! Telling apart the hardware contexts and engines that `intel_dump_gpu` records as one.
//!
//! It files all of a process's work on an engine under one context, and a second Vulkan queue under the render engine.
//! The first commands of a batch show what it is really for.

use crate::capture::{Space, Start, Submission};
use crate::device::EngineClass;
use crate::hw::streamer::{Operation, is_flush_dw};
use crate::hw::{Base, Pipeline, Workload, workload};
use crate::machine::cursor::Cursor;
use crate::machine::decoder::Decoder;
use crate::machine::memory::Memory;

/// How many commands are looked at.
const OPENING_COMMANDS: usize = 96;
/// Context ids are addresses of pages or small numbers, so these bits are free.
const COMPUTE_CONTEXT: u64 = 1 << 63;
const VIDEO_CONTEXT: u64 = 1 << 62;

/// Gives `submission` its true context, and returns the kind of engine that its commands are for.
///
/// `memory` stands at its start, and `cursor` before it.
pub(in crate::machine) fn place_submission(
    submission: &mut Submission,
    cursor: &Cursor,
    decoder: &Decoder,
    memory: &mut Memory<'_>,
) -> EngineClass {
    let class = submission.engine.class();
    if class != EngineClass::Render || !decoder.capture.origin().merges_contexts() {
        return class;
    }
    let (render, compute) = (submission.context, submission.context ^ COMPUTE_CONTEXT);
    let known = cursor.pipeline_of(render).or(cursor.pipeline_of(compute));
    let mut pipeline = known.copied().unwrap_or_default();
    let workload = opening_workload(submission, &mut pipeline, decoder, memory);
    // Only iris has a context for compute, and only iris puts its kernels at the bottom of the address space.
    let is_iris = pipeline.has_bases && pipeline.base(Base::Instruction) == 0;
    match workload {
        Some(Workload::Video(class)) => {
            submission.context ^= VIDEO_CONTEXT;
            return class;
        }
        Some(Workload::Compute) if is_iris => submission.context = compute,
        _ => {}
    }
    class
}

/// Reads on until a command shows the workload and `pipeline` has its bases.
fn opening_workload(
    submission: &Submission,
    pipeline: &mut Pipeline,
    decoder: &Decoder,
    memory: &mut Memory<'_>,
) -> Option<Workload> {
    let (mut space, mut address) = match submission.start {
        Start::Ring { base, head, .. } => (Space::Ggtt, base.wrapping_add(head.into())),
        Start::Batch { space, address } => (space, address),
        Start::Buffer { .. } | Start::Nowhere => return None,
    };
    let (mut found, mut has_flushed_dw) = (None, false);
    for _ in 0..OPENING_COMMANDS {
        let Some(header) = memory.dword(space, address) else {
            break;
        };
        if let Some(class) = decoder.definitions().video_class(header) {
            return found.or(Some(Workload::Video(class)));
        }
        let Some(layout) = decoder
            .definitions()
            .instruction(header, EngineClass::Render)
        else {
            break;
        };
        let (meaning, length) = (
            decoder.hardware.meaning(layout),
            4 * layout.instruction_length(header) as usize,
        );
        found = found.or_else(|| workload(header, meaning, has_flushed_dw));
        has_flushed_dw |= is_flush_dw(header);
        let bytes = memory.read(space, address, length);
        meaning.update(&bytes, pipeline);
        if found.is_some_and(|found| found != Workload::Compute || pipeline.has_bases) {
            break;
        }
        match Operation::decode(&bytes, decoder.generation(), submission.engine) {
            Some(Operation::Jump(jump)) if !jump.is_predicated => {
                (space, address) = (jump.to.space, jump.to.address)
            }
            Some(Operation::End { .. }) => break,
            _ => address = address.wrapping_add(length as u64),
        }
    }
    found
}
