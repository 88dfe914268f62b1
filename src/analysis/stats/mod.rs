//! Where the commands, repeated state, stalls and shader instructions of a capture lie.

mod repeats;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::AddAssign;

use super::both::both;
use super::passes::Passes;
use super::shaders::{Inventory, Order, Program};
use super::{Selection, Span};
use crate::fault::Fault;
use crate::hw::barriers::{Barrier, BarrierFields, Cache, Stall};
use crate::machine::{Command, Decoder, Event, Walker};
use repeats::Repeats;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Tally {
    pub commands: u64,
    pub bytes: u64,
    pub draws: u64,
    pub state_commands: u64,
    /// State commands that set what was in force already.
    pub unchanged: u64,
    pub barriers: u64,
    /// Barriers that make the command streamer wait for all earlier work.
    pub stalls: u64,
    /// The instructions of each draw's kernels, summed.
    pub shader_cost: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.commands += other.commands;
        self.bytes += other.bytes;
        self.draws += other.draws;
        self.state_commands += other.state_commands;
        self.unchanged += other.unchanged;
        self.barriers += other.barriers;
        self.stalls += other.stalls;
        self.shader_cost += other.shader_cost;
    }
}

/// One of the things that a barrier does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum BarrierAction {
    /// By [`Stall::name`].
    Stall(&'static str),
    Flush(Cache),
    Invalidate(Cache),
}

pub(crate) struct Stats<'d> {
    pub total: Tally,
    /// Each pass with a selected command, by its number. A command belongs to the pass of the next work.
    pub passes: BTreeMap<usize, Tally>,
    /// By name, those that are sent again most often first. `None` stands for all that no definition matches.
    pub commands: Vec<(Option<&'d str>, Tally)>,
    pub barriers: BTreeMap<BarrierAction, u64>,
    /// The costliest first.
    pub programs: Vec<Program>,
}

struct Counter<'d> {
    /// For each piece of work with the commands that lead up to it, and then for those after the last.
    steps: Vec<Tally>,
    /// By layout id, and then one for unknown commands.
    commands: Vec<Tally>,
    barrier_fields: BarrierFields,
    barriers: BTreeMap<BarrierAction, u64>,
    inventory: Inventory<'d>,
}

impl<'d> Stats<'d> {
    /// Counts the commands that `selection` admits, and that lie in `only_passes` if that is given.
    pub fn of(
        decoder: &'d Decoder,
        passes: &Passes,
        selection: &Selection,
        only_passes: Option<Span>,
    ) -> Self {
        let pass_of_step = pass_of_step(passes);
        let is_counted = |step: usize| {
            // What follows the last work goes with it.
            let pass = pass_of_step.get(step).or(pass_of_step.last());
            only_passes.is_none_or(|span| pass.is_some_and(|pass| span.contains(*pass as u64)))
        };
        Counter::of(decoder, selection, is_counted).finish(passes, decoder)
    }

    /// Finds the passes on one thread while it counts on another, for a selection that does not depend on them.
    pub fn with_passes(
        decoder: &'d Decoder,
        selection: &Selection,
        on_fault: &mut dyn FnMut(&Fault),
    ) -> (Self, Passes) {
        let (passes, counter) = both(
            || Passes::of(decoder, on_fault),
            || Counter::of(decoder, selection, |_| true),
        );
        (counter.finish(&passes, decoder), passes)
    }

    /// The sums of [`Self::passes`], by the number of their frame.
    pub fn frames(&self, passes: &Passes) -> Vec<(u64, Tally)> {
        let sums = passes.frames.iter().map(|frame| {
            let mut sum = Tally::default();
            self.passes
                .range(frame.passes.clone())
                .for_each(|(_, tally)| sum += *tally);
            (frame.number, sum)
        });
        sums.filter(|(_, sum)| sum.commands > 0).collect()
    }
}

fn pass_of_step(passes: &Passes) -> Vec<usize> {
    let mut pass_of_step = vec![0; passes.resources.survey.steps.len()];
    for (number, pass) in passes.list.iter().enumerate() {
        pass.steps
            .iter()
            .for_each(|step| pass_of_step[*step as usize] = number);
    }
    pass_of_step
}

impl<'d> Counter<'d> {
    /// `is_counted` is given the number of the piece of work that a command leads up to.
    fn of(decoder: &'d Decoder, selection: &Selection, is_counted: impl Fn(usize) -> bool) -> Self {
        let (mut counter, mut repeats) = (Self::new(decoder), Repeats::default());
        let (mut walker, mut step) = (decoder.events(), Tally::default());
        while let Some(event) = walker.next().filter(|event| !selection.is_past(event)) {
            match &event {
                Event::Submission(submission) => repeats.enter(submission.context),
                Event::Command(command) => {
                    let is_repeat = repeats.is_repeat(command, walker.state());
                    if selection.admits_command(command) && is_counted(counter.steps.len()) {
                        step += counter.count(command, is_repeat, &mut walker);
                    }
                    if walker.work(command).is_some() {
                        counter.steps.push(std::mem::take(&mut step));
                    }
                }
                _ => {}
            }
        }
        counter.steps.push(step);
        counter
    }

    fn new(decoder: &Decoder) -> Self {
        Self {
            steps: Vec::new(),
            commands: vec![Tally::default(); decoder.definitions().layouts().len() + 1],
            barrier_fields: BarrierFields::bind(decoder.hardware()),
            barriers: BTreeMap::new(),
            inventory: Inventory::default(),
        }
    }

    #[inline]
    fn count(
        &mut self,
        command: &Command<'d>,
        is_repeat: Option<bool>,
        walker: &mut Walker<'d>,
    ) -> Tally {
        let mut tally = Tally {
            commands: 1,
            bytes: command.bytes.len() as u64,
            draws: command.draw_kind.is_some().into(),
            state_commands: is_repeat.is_some().into(),
            unchanged: (is_repeat == Some(true)).into(),
            ..Tally::default()
        };
        if let Some(layout) = command.layout.filter(|_| !command.is_skipped()) {
            if let Some(barrier) = self.barrier_fields.read(layout, &command.bytes) {
                tally.barriers = 1;
                tally.stalls = barrier.stalls.contains(&Stall::CommandStreamer).into();
                self.count_actions(&barrier);
            } else if let Some((number, _)) = command.draw()
                && let Some(mut work) = walker.work(command)
            {
                tally.shader_cost = self.inventory.add_draw(number, &mut work);
            }
        }
        let unknown = self.commands.len() - 1;
        self.commands[command.layout.map_or(unknown, |layout| layout.id)] += tally;
        tally
    }

    fn count_actions(&mut self, barrier: &Barrier) {
        let stalls = barrier
            .stalls
            .iter()
            .map(|stall| BarrierAction::Stall(stall.name()));
        let flushes = barrier.flushes.iter().copied().map(BarrierAction::Flush);
        let invalidations = barrier
            .invalidates
            .iter()
            .copied()
            .map(BarrierAction::Invalidate);
        for action in stalls.chain(flushes).chain(invalidations) {
            *self.barriers.entry(action).or_default() += 1;
        }
    }

    fn finish(self, passes: &Passes, decoder: &'d Decoder) -> Stats<'d> {
        let (pass_of_step, mut tallies) = (
            pass_of_step(passes),
            vec![Tally::default(); passes.list.len()],
        );
        for (pass, step) in pass_of_step
            .iter()
            .chain(pass_of_step.last())
            .zip(self.steps)
        {
            tallies[*pass] += step;
        }
        let names = decoder
            .definitions()
            .layouts()
            .map(|layout| Some(layout.name.as_str()));
        let named = names.chain([None]).zip(self.commands);
        let mut commands = Vec::from_iter(named.filter(|(_, tally)| tally.commands > 0));
        commands.sort_by_key(|(name, tally)| (Reverse((tally.unchanged, tally.commands)), *name));
        let mut total = Tally::default();
        commands.iter().for_each(|(_, tally)| total += *tally);
        let mut programs = self.inventory.programs;
        Order::Cost.sort(&mut programs);
        Stats {
            total,
            passes: tallies
                .into_iter()
                .enumerate()
                .filter(|(_, tally)| tally.commands > 0)
                .collect(),
            commands,
            barriers: self.barriers,
            programs,
        }
    }
}
