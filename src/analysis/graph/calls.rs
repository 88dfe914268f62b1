//! Which batch runs which, and what each holds, as a tree for each engine.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Tally, Weight};
use crate::analysis::Selection;
use crate::device::Engine;
use crate::fault::Fault;
use crate::machine::{Command, Event, JumpKind, Walker};

/// Batches that return by a jump could nest without end. Beyond this they count as part of their caller.
const MAX_HEIGHT: u8 = 8;

/// All the runs of a ring or batch from one caller.
#[derive(Default)]
pub(super) struct Runs {
    /// With what it calls.
    pub total: Tally,
    /// Jumps that led on to another buffer and never came back.
    pub chains: u64,
    /// By layout id; `None` where no definition matches.
    pub commands: FxHashMap<Option<usize>, Tally>,
    /// By address.
    pub callees: FxHashMap<u64, Runs>,
    /// The levels of callees.
    height: u8,
}

impl Runs {
    fn is_empty(&self) -> bool {
        self.commands.is_empty() && self.callees.is_empty()
    }

    fn absorb(&mut self, mut other: Self) {
        if self.commands.len() + self.callees.len() < other.commands.len() + other.callees.len() {
            std::mem::swap(self, &mut other);
        }
        self.total += other.total;
        self.chains += other.chains;
        self.height = self.height.max(other.height);
        for (kind, tally) in other.commands {
            *self.commands.entry(kind).or_default() += tally;
        }
        for (address, runs) in other.callees {
            self.callees.entry(address).or_default().absorb(runs);
        }
    }

    /// Adds one run of the batch at `address`.
    fn call(&mut self, address: u64, mut run: Self) {
        if run.is_empty() {
            return;
        }
        run.total.calls = 1;
        self.total.weight += run.total.weight;
        self.height = self.height.max(run.height.saturating_add(1));
        self.callees.entry(address).or_default().absorb(run);
    }
}

/// What has run of one buffer since a jump led into it.
struct Stretch {
    address: u64,
    run: Runs,
    /// The address behind the jump that left it.
    resumes_at: Option<u64>,
}

/// A running ring or batch, as the hardware sees it: a chain of buffers.
///
/// Vulkan runs a secondary command buffer by chaining to it and chaining back. Whether a chained
/// jump is such a call shows only when a later one leads to just behind it.
struct Frame {
    first: Stretch,
    chained: Vec<Stretch>,
    /// For each `resumes_at`, how many of `chained` there were at its jump.
    returns: FxHashMap<u64, usize>,
}

impl Stretch {
    fn at(address: u64) -> Self {
        Self {
            address,
            run: Runs::default(),
            resumes_at: None,
        }
    }
}

impl Frame {
    fn at(address: u64) -> Self {
        Self {
            first: Stretch::at(address),
            chained: Vec::new(),
            returns: FxHashMap::default(),
        }
    }

    fn running(&mut self) -> &mut Stretch {
        self.chained.last_mut().unwrap_or(&mut self.first)
    }

    fn chain(&mut self, behind: u64, target: u64) {
        if let Some(kept) = self.returns.remove(&target) {
            let callee = self.join_from(kept);
            let caller = self.running();
            caller.resumes_at = None;
            match callee {
                Some(callee) if callee.run.height < MAX_HEIGHT => {
                    caller.run.call(callee.address, callee.run);
                }
                Some(callee) => caller.run.absorb(callee.run),
                None => {}
            }
        } else if target != behind {
            self.returns.insert(behind, self.chained.len());
            self.running().resumes_at = Some(behind);
            self.chained.push(Stretch::at(target));
        }
    }

    /// Takes the chained buffers from `start` on, as one batch.
    fn join_from(&mut self, start: usize) -> Option<Stretch> {
        let stretches = self.chained.drain(start.min(self.chained.len())..);
        stretches
            .inspect(|stretch| {
                stretch.resumes_at.and_then(|at| self.returns.remove(&at));
            })
            .reduce(Self::join)
    }

    fn join(mut batch: Stretch, next: Stretch) -> Stretch {
        batch.run.chains += u64::from(!next.run.is_empty());
        batch.run.absorb(next.run);
        batch
    }

    fn finish(self) -> Stretch {
        self.chained.into_iter().fold(self.first, Self::join)
    }
}

#[derive(Default)]
pub(super) struct Calls {
    /// The runs of each engine's ring, in the order of their first submissions.
    pub engines: Vec<(Engine, Runs)>,
    /// The layout ids of the commands that drew.
    pub draw_kinds: FxHashSet<usize>,
}

pub(super) fn collect(
    mut walker: Walker<'_>,
    selection: &Selection,
    weight: Weight,
    report: &mut dyn FnMut(&Fault),
) -> Calls {
    let mut stack = Stack::default();
    while let Some(event) = walker.next().filter(|event| !selection.is_past(event)) {
        match &event {
            Event::Submission(submission) => stack.begin(Some(submission.engine)),
            Event::Command(command) => {
                let counted = selection
                    .admits_command(command)
                    .then(|| weight.of(command));
                stack.run(command, counted);
            }
            Event::Fault(fault) => report(fault),
            _ => {}
        }
    }
    stack.begin(None);
    stack.calls
}

#[derive(Default)]
struct Stack {
    calls: Calls,
    engine: Option<Engine>,
    /// The ring first.
    frames: Vec<Frame>,
}

impl Stack {
    /// Ends the running submission.
    fn begin(&mut self, next: Option<Engine>) {
        self.return_to(0);
        let ring = self.frames.pop().map(|ring| ring.finish().run);
        let engine = std::mem::replace(&mut self.engine, next);
        if let Some((engine, mut ring)) = engine.zip(ring.filter(|ring| !ring.is_empty())) {
            ring.total.calls = 1;
            let engines = &mut self.calls.engines;
            match engines.iter_mut().find(|(known, _)| *known == engine) {
                Some((_, runs)) => runs.absorb(ring),
                None => engines.push((engine, ring)),
            }
        }
    }

    fn return_to(&mut self, depth: usize) {
        while self.frames.len() > depth + 1
            && let Some(callee) = self.frames.pop().map(Frame::finish)
            && let Some(caller) = self.frames.last_mut()
        {
            caller.running().run.call(callee.address, callee.run);
        }
    }

    fn run(&mut self, command: &Command<'_>, counted: Option<u64>) {
        let depth = usize::from(command.depth);
        self.return_to(depth);
        self.frames
            .resize_with(depth + 1, || Frame::at(command.address));
        let frame = &mut self.frames[depth];
        if let Some(weight) = counted {
            let run = &mut frame.running().run;
            let kind = command.layout.map(|layout| layout.id);
            *run.commands.entry(kind).or_default() += Tally { weight, calls: 1 };
            run.total.weight += weight;
            self.calls.draw_kinds.extend(command.draw_kind.and(kind));
        }
        if let Some(jump) = command.jump.filter(|jump| jump.kind == JumpKind::Chain) {
            let behind = command.address.wrapping_add(command.bytes.len() as u64);
            frame.chain(behind, jump.target);
        }
    }
}
