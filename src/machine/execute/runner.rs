//! Walks to a piece of work, and hands it to the unit that runs its kind.

use std::cell::Cell;
use std::sync::Arc;

use super::environment::Surroundings;
use super::rectangle::ClearTexel;
use super::{blit, dispatch, rectangle};
use crate::capture::{Capture, Space};
use crate::eu::{Cause, Outcome};
use crate::hw::rectangle::{DepthClearFields, RectangleFields};
use crate::hw::surface::Surface;
use crate::hw::{DrawKind, Stage};
use crate::machine::decoder::Decoder;
use crate::machine::journal::{Time, Write};
use crate::machine::runs::{FirstRun, Marks, Run};
use crate::machine::value::{Known, NotRun, Unknown, Writer};
use crate::machine::walker::Walker;
use crate::machine::work::{Counts, Work};
use crate::spec::{Definitions, DefinitionsError};

/// A run may need an earlier one, and that another. With less stack than this left, it gets a new one.
const STACK_NEEDED: usize = 1 << 20;
const NEW_STACK: usize = 8 << 20;

impl Decoder {
    /// Decodes `capture` with the built-in definitions. [`LoadOptions`](crate::LoadOptions) finds an installed driver's.
    ///
    /// # Errors
    ///
    /// As for [`Definitions::load`].
    pub fn new(capture: Capture) -> Result<Self, DefinitionsError> {
        let definitions = Definitions::load(capture.device().generation(), &[])?;
        Ok(Self::with_definitions(capture, definitions))
    }

    /// Decodes `capture` with `definitions`, which should be for its device's generation.
    pub fn with_definitions(capture: Capture, definitions: Definitions) -> Self {
        Self::with_runner(capture, definitions, |decoder, write, now| {
            stacker::maybe_grow(STACK_NEEDED, NEW_STACK, || result_at(decoder, write, now))
        })
    }
}

/// Only the result of a fast clear depends on `now`.
fn result_at(decoder: &Decoder, write: Write, now: Time) -> Arc<Known<Run>> {
    let runs = &decoder.runs;
    let first = runs.first(write.time, || {
        let marks = Cell::new(None);
        let result = Arc::new(run(decoder, write, &|surface: &Surface, own_texel| {
            marks.set(Some(Marks {
                surface: *surface,
                own_texel,
                later: Default::default(),
                answers: Default::default(),
            }));
            own_texel
        }));
        let marks = marks.into_inner();
        FirstRun { result, marks }
    });
    let recolored = first.marks.as_ref().and_then(|marks| {
        let texel = rectangle::clear_texel_at(decoder, write.time, marks, now);
        (texel != marks.own_texel)
            .then(|| runs.recolored(write.time, texel, || run(decoder, write, &|_, _| texel)))
    });
    recolored.unwrap_or_else(|| first.result.clone())
}

fn run(decoder: &Decoder, write: Write, clear_texel: ClearTexel<'_>) -> Known<Run> {
    let not_run = |why: NotRun| Unknown::of_work(write.writer, why);
    let mut walker = Walker::new(decoder);
    let command = walker.seek_work(write.time);
    let work = command.as_ref().and_then(|command| walker.work(command));
    // Only a file that changes while it is open can lose a command.
    let mut work =
        work.ok_or_else(|| not_run(NotRun::Needs("a command that is no longer in the file")))?;
    let (outcome, unknown_source) = outcome_of(&mut work, clear_texel).map_err(not_run)?;
    let stop = outcome
        .stops
        .first()
        .map(|stop| not_run(NotRun::Stopped(*stop)));
    let cause = match unknown_source {
        Some(cause) => cause,
        None => cause_of_unknowns(&outcome, write.writer, &mut work)
            .or(stop.clone())
            .unwrap_or_else(|| {
                not_run(NotRun::Needs(
                    "a register or an input that the capture does not give",
                ))
            }),
    };
    Ok(Run {
        outcome,
        cause,
        stop,
    })
}

/// A blit also says why the unknown bytes that it copied are so.
fn outcome_of(
    work: &mut Work<'_, '_>,
    clear_texel: ClearTexel<'_>,
) -> Result<(Outcome, Option<Unknown>), NotRun> {
    if let Err(cause) = &work.command.executes {
        return Err(NotRun::UnknownInput(cause.clone()));
    }
    let outcome = match work.kind() {
        Some(DrawKind::Blit) => return blit::run(work),
        Some(DrawKind::Video) => return Err(NotRun::Needs("a video codec")),
        None => clear_depth(work, clear_texel)?,
        Some(_) if !work.memory.decoder().runs_shaders => return Err(NotRun::TurnedOff),
        Some(DrawKind::Dispatch) => dispatch::run(work)?,
        Some(_) => draw_rectangles(work, clear_texel)?,
    };
    Ok((outcome, None))
}

/// If unknown values came from what earlier work wrote, that work is to blame, however often they were copied since.
fn cause_of_unknowns(
    outcome: &Outcome,
    writer: Writer,
    work: &mut Work<'_, '_>,
) -> Option<Unknown> {
    let incident = *outcome.unknown_inputs.first().or(outcome.faults.first())?;
    if let Cause::UnknownMemory(address) = incident.cause
        && let Err(cause @ Unknown::Work(_)) =
            work.memory.contents(Space::Ppgtt, address, 1).source(0..1)
    {
        return Some(cause);
    }
    Some(Unknown::of_work(writer, NotRun::Tainted(incident)))
}

fn clear_depth(work: &mut Work<'_, '_>, clear_texel: ClearTexel<'_>) -> Result<Outcome, NotRun> {
    let fields = work.fields(DepthClearFields::bind);
    let fields = fields
        .as_ref()
        .as_ref()
        .ok_or(NotRun::UnknownInput(Unknown::NoField))?;
    let bytes = &work.command.bytes;
    let operation = work.meaning.depth_operation(bytes).unwrap_or_default();
    let surroundings = Surroundings::of(work, None);
    rectangle::clear_depth(
        fields,
        (bytes, operation),
        &work.state,
        &surroundings,
        clear_texel,
    )
    .map_err(NotRun::Needs)
}

fn draw_rectangles(
    work: &mut Work<'_, '_>,
    clear_texel: ClearTexel<'_>,
) -> Result<Outcome, NotRun> {
    let Some(Counts::Vertices {
        is_indexed: false,
        values,
    }) = work.counts()
    else {
        return Err(NotRun::Needs("indices"));
    };
    let [count, first, instances, first_instance, _] =
        values.map(|value| value.value().map_err(NotRun::UnknownInput));
    let (first, first_instance) = (first?, first_instance?);
    let stages = [Stage::Vertex, Stage::Fragment].map(|stage| work.stage(stage));
    let [vertex_constants, fragment_constants] = (stages.each_ref()).map(|stage| {
        stage
            .as_ref()
            .map(|stage| work.constants(stage))
            .unwrap_or_default()
    });
    let [_, fragment] = stages;
    let memory = std::cell::RefCell::new(work.memory.frozen());
    let rectangles = rectangle::Rectangles {
        generation: work.generation(),
        fields: &work.fields(RectangleFields::bind),
        state: &work.state,
        pipeline: work.state.pipeline,
        vertices: first..first.saturating_add(count?),
        instances: first_instance..first_instance.saturating_add(instances?),
        vertex_constants: &vertex_constants,
        fragment_constants: &fragment_constants,
        environment: &Surroundings::of(work, fragment.as_ref()),
        address_bits: work.memory.masked(u64::MAX).count_ones(),
        isa: work
            .memory
            .decoder()
            .isa
            .ok_or(NotRun::Needs("a GPU from before Gen9"))?,
        code: &|address| Some(memory.borrow_mut().kernel(address)?.code().to_vec()),
        clear_texel,
    };
    rectangles.run().map_err(NotRun::Needs)
}
