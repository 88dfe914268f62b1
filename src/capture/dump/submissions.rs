//! A dump as submissions, so that it is walked as a trace is.
//!
//! Each busy engine gives its saved context image, for the state that its batch inherits, and then
//! its ring or batch.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ring::Ring;
use super::{Buffer, BufferKind, Driver, EngineState, HangDump};
use crate::capture::aub::is_context_image;
use crate::capture::extents::{Extent, Extents};
use crate::capture::index::{ADDRESS_MASK, Entry, FIRST_WIDE_SPACE, Index};
use crate::capture::mapping::Mapping;
use crate::capture::pages::Epoch;
use crate::capture::{PAGE_SIZE, Pool, Space, Start, Stop, Submission, View};
use crate::device::{Engine, EngineClass, Generation};
use crate::fault::{Fault, Place};

const GLOBAL: u16 = 0;

/// The submissions of `dump`, after its damage, and the memory that they see.
pub(in crate::capture) fn index(dump: &HangDump, generation: Generation) -> (Index, Extents) {
    let sole_process = if dump.address_mask() > ADDRESS_MASK {
        FIRST_WIDE_SPACE
    } else {
        GLOBAL + 1
    };
    let mut plan = Plan {
        dump,
        generation,
        index: Index::default(),
        extents: Vec::new(),
        processes: FxHashMap::default(),
        sole_process,
        last_space: sole_process,
    };
    for problem in &dump.problems {
        let place = Place::Line(problem.line as u64);
        plan.index
            .report(Fault::in_file(place, problem.message.clone()));
    }
    plan.place_buffers();
    match dump.driver {
        Driver::I915 => plan.submit_i915(),
        Driver::Xe => plan.submit_xe(),
    }
    // Gen6 and Gen7 processes often share the global space, and a dump does not say when.
    let extents = Extents::new(plan.extents, generation < Generation::GEN8);
    (plan.index, extents)
}

/// Adds a submission for each buffer that may hold commands and that none starts in yet.
pub(in crate::capture) fn list_other_buffers(dump: &HangDump, index: &mut Index) {
    let mut by_engine: FxHashMap<Option<Engine>, Submission> = FxHashMap::default();
    let mut listed = FxHashSet::default();
    for entry in &index.entries {
        let Entry::Submission(submission) = entry else {
            continue;
        };
        if let Start::Buffer { buffer, .. } = submission.start {
            listed.insert(buffer);
        } else {
            by_engine.entry(None).or_insert(**submission);
            by_engine.insert(Some(submission.engine), **submission);
        }
    }
    for (number, buffer) in dump.buffers.iter().enumerate() {
        let may_hold_commands = matches!(
            buffer.kind,
            BufferKind::User | BufferKind::WorkaroundBatch | BufferKind::Other
        );
        if may_hold_commands
            && !listed.contains(&number)
            && let Some(ran) = by_engine.get(&buffer.engine).or(by_engine.get(&None))
            && let Some(start) = listing(dump, number, 0)
        {
            // They follow what ran, in its context, so that their pointers have its bases.
            index.submit(ran.engine, ran.context, start, ran.view);
            index.stop_latest_at(ran.stop);
        }
    }
}

/// The buffer with this number, from `offset` on, unless it has nothing there.
fn listing(dump: &HangDump, number: usize, offset: usize) -> Option<Start> {
    let buffer = dump.buffers.get(number)?;
    let (start, length) = (buffer.span().start, dump.bytes(buffer).len());
    (offset < length).then(|| Start::Buffer {
        space: space_of(buffer),
        address: start + offset as u64,
        end: start + length as u64,
        buffer: number,
    })
}

fn space_of(buffer: &Buffer) -> Space {
    if buffer.global {
        Space::Ggtt
    } else {
        Space::Ppgtt
    }
}

struct Plan<'a> {
    dump: &'a HangDump,
    generation: Generation,
    index: Index,
    extents: Vec<Extent>,
    /// Under i915 each engine may have run another process.
    processes: FxHashMap<Engine, u16>,
    /// The space of Xe's one process, and of i915's buffers of no engine.
    sole_process: u16,
    last_space: u16,
}

/// What the submissions of one engine share.
#[derive(Clone, Copy)]
struct Run {
    engine: Engine,
    context: u64,
    view: View,
    stop: Option<Stop>,
}

impl Plan<'_> {
    fn place_buffers(&mut self) {
        for buffer in &self.dump.buffers {
            if let (Some(address), Ok(source)) = (buffer.address, buffer.contents.clone()) {
                let space = match buffer.engine {
                    _ if buffer.global => GLOBAL,
                    Some(engine) => self.process_on(engine),
                    None => self.sole_process,
                };
                self.extents.push(Extent {
                    space,
                    address,
                    source,
                });
            }
        }
    }

    fn process_on(&mut self, engine: Engine) -> u16 {
        if self.dump.driver == Driver::Xe {
            return self.sole_process;
        }
        *self.processes.entry(engine).or_insert_with(|| {
            self.last_space = self.last_space.saturating_add(1);
            self.last_space
        })
    }

    fn submit_i915(&mut self) {
        let dump = self.dump;
        let mut owned: FxHashMap<Engine, Vec<usize>> = FxHashMap::default();
        for (number, buffer) in dump.buffers.iter().enumerate() {
            if let Some(engine) = buffer.engine {
                owned.entry(engine).or_default().push(number);
            }
        }
        // A paste may have buffers and lack their engine's registers.
        let with_registers = dump.engines.iter().map(|state| (state.engine, Some(state)));
        let without = dump
            .buffers
            .iter()
            .filter_map(|buffer| Some((buffer.engine?, None)));
        let mut seen = FxHashSet::default();
        for (engine, state) in with_registers.chain(without) {
            if seen.insert(engine) {
                self.submit_engine(engine, state, &owned.remove(&engine).unwrap_or_default());
            }
        }
    }

    /// `owned` are the numbers of its buffers.
    fn submit_engine(&mut self, engine: Engine, state: Option<&EngineState>, owned: &[usize]) {
        let dump = self.dump;
        let of_kind = |kind: BufferKind| {
            let numbers = owned.iter().copied();
            numbers.filter(move |number| dump.buffers[*number].kind == kind)
        };
        let ring = || {
            let number = of_kind(BufferKind::Ring).next()?;
            Ring::new(dump, &dump.buffers[number], self.generation)
        };
        let run = Run {
            stop: state.and_then(|state| dump.stop(state)),
            ..Run::new(engine, &self.index)
        };
        let running = state.and_then(|state| ring()?.running_part(state));
        let (mut starts, reached) =
            running.map_or_else(Default::default, |(start, targets)| (vec![start], targets));
        let mut stale: Vec<u64> = ring().iter().flat_map(Ring::targets).collect();
        stale.sort_unstable();
        let reached = std::collections::BTreeSet::from_iter(reached);
        for batch in of_kind(BufferKind::Batch).map(|number| &dump.buffers[number]) {
            if reached.range(batch.span()).next().is_none() && batch.contents.is_ok() {
                starts.push(Start::Batch {
                    space: space_of(batch),
                    address: entry_point(batch, run.stop, &stale),
                });
            }
        }
        let has_user_buffers = of_kind(BufferKind::User).next().is_some();
        if starts.is_empty() && (has_user_buffers || state.is_some_and(|s| s.hung.is_some())) {
            starts.push(Start::Nowhere);
        }
        if !starts.is_empty() {
            self.submit(run, of_kind(BufferKind::Context).next(), &starts);
        }
    }

    /// Xe saves no ring. A parallel job has a batch and a context for each of its engines.
    fn submit_xe(&mut self) {
        let dump = self.dump;
        let mut hung: Vec<&EngineState> = (dump.engines.iter())
            .filter(|state| state.hung.is_some())
            .collect();
        hung.sort_by_key(|state| dump.context_run_by(state));
        let mut images = (0..dump.buffers.len())
            .filter(|number| dump.buffers[*number].kind == BufferKind::Context);
        let class = dump.queue.as_ref().and_then(|queue| queue.class);
        let batches = &dump.batch_addresses;
        for position in 0..batches.len().max(hung.len()).max(1) {
            // Newer kernels give one engine's registers, whichever of the batches it ran.
            let state = hung.get(position).or(hung.last()).copied();
            let unnamed = Engine::new(class.unwrap_or(EngineClass::Render), 0);
            let engine = state.map_or(unnamed, |state| state.engine);
            // Where the dump leaves open which engine ran the job, each is tried with it.
            let batch = batches.get(position).or(batches.last());
            let start = batch.map_or(Start::Nowhere, |address| Start::Batch {
                space: Space::Ppgtt,
                address: dump.masked(*address) & !3,
            });
            let run = Run {
                stop: state.and_then(|state| dump.stop(state)),
                ..Run::new(engine, &self.index)
            };
            self.submit(run, images.next(), &[start]);
        }
    }

    fn submit(&mut self, mut run: Run, image: Option<usize>, starts: &[Start]) {
        run.view.process = Mapping::Flat(Pool::Flat(self.process_on(run.engine)));
        if let Some(number) = image {
            self.submit_image(run, number);
        }
        for start in starts {
            self.index.submit(run.engine, run.context, *start, run.view);
            self.index.stop_latest_at(run.stop);
        }
    }

    fn submit_image(&mut self, mut run: Run, number: usize) {
        let buffer = &self.dump.buffers[number];
        let has_status_page =
            self.dump.driver == Driver::I915 && self.generation >= Generation::GEN8;
        let offset = if has_status_page {
            image_offset(self.dump.bytes(buffer))
        } else {
            0
        };
        let Some(start) = listing(self.dump, number, offset) else {
            return;
        };
        // An image whose address the dump omits lies at 0 of a space of its own.
        if let (None, Ok(source)) = (buffer.address, buffer.contents.clone()) {
            self.last_space = self.last_space.saturating_add(1);
            run.view.global = Mapping::Flat(Pool::Flat(self.last_space));
            self.extents.push(Extent {
                space: self.last_space,
                address: 0,
                source,
            });
        }
        self.index.submit(run.engine, run.context, start, run.view);
    }
}

impl Run {
    /// In a context that no submission in `index` has.
    fn new(engine: Engine, index: &Index) -> Self {
        Self {
            engine,
            context: index.entries.len() as u64,
            view: View::flat(Epoch::default(), Pool::Flat(GLOBAL)),
            stop: None,
        }
    }
}

/// The image follows a status page, before which older kernels put a page for the GuC.
fn image_offset(context: &[u8]) -> usize {
    let starts_image = |offset: &usize| context.get(*offset..).is_some_and(is_context_image);
    let offsets = [PAGE_SIZE, 2 * PAGE_SIZE];
    offsets.into_iter().find(starts_image).unwrap_or(PAGE_SIZE)
}

/// Where a batch object that the ring's running part does not lead to was entered: at the last of
/// the ring's sorted `targets` before ACTHD, or else at its start.
fn entry_point(batch: &Buffer, stop: Option<Stop>, targets: &[u64]) -> u64 {
    let span = batch.span();
    let limit = match stop {
        Some(Stop::Batch(address)) if span.contains(&address) => address,
        _ => span.start,
    };
    let before = &targets[..targets.partition_point(|target| *target <= limit)];
    before.last().map_or(0, |target| *target).max(span.start)
}
