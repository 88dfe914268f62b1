//! Runs the threads of one group, in turns, until all have ended.

use super::alu::Workspace;
use super::inputs::Launch;
use super::kernel::Effect;
use super::outcome::{Cause, Incident};
use super::overlay::{MAX_TOUCHED_MIB, Overlay};
use super::send::Ports;
use super::step::{Observer, Step};
use super::thread::Thread;
use super::work::Work;

/// A thread runs this many instructions before the next has a turn, so that one may wait for another's store.
const TURN: u64 = 1 << 14;

/// What starting a thread takes from the budget, in instructions. It takes about as long as that many.
const LAUNCH_COST: u64 = 16;

/// Runs groups one after another.
pub(super) struct Runner<'a> {
    work: Work<'a>,
    pub(super) ports: Ports<'a>,
    /// How much of the budget is used.
    pub(super) spent: u64,
    budget: u64,
    threads: Vec<Thread>,
    launches: Vec<Launch>,
    workspace: Box<Workspace>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(work: Work<'a>, memory: Overlay<'a>, budget: u64) -> Self {
        Self {
            work,
            ports: Ports::new(work.wiring(), memory),
            spent: 0,
            budget,
            threads: Vec::new(),
            launches: Vec::new(),
            workspace: Box::default(),
        }
    }

    pub(super) fn run_group(
        &mut self,
        group: u64,
        mut observer: Option<&mut Observer<'_>>,
    ) -> Result<(), Incident> {
        let count = self.launch(group);
        // How many barriers every thread that has not ended has reached.
        let passed = |threads: &[Thread]| {
            let running = threads[..count].iter().filter(|thread| !thread.has_ended);
            running.map(|thread| thread.barriers).min()
        };
        self.check_limits()
            .map_err(|cause| self.ports.incident(cause))?;
        while let Some(passed) = passed(&self.threads) {
            for index in 0..count {
                self.ports.place.thread = index;
                let observer = observer
                    .as_deref_mut()
                    .filter(|observer| (observer.group, observer.thread) == (group, index));
                self.take_turn(index, passed, observer)
                    .and_then(|()| self.check_limits())
                    .map_err(|cause| self.ports.incident(cause))?;
            }
        }
        self.ports.outcome.counters.groups += 1;
        Ok(())
    }

    /// Returns how many threads the group has.
    fn launch(&mut self, group: u64) -> usize {
        self.launches.clear();
        self.work.groups.launch(group, &mut self.launches);
        let count = self.launches.len();
        if self.threads.len() < count {
            self.threads.resize_with(count, Thread::default);
        }
        for (thread, launch) in self.threads.iter_mut().zip(&self.launches) {
            thread.start(self.work.kernel.isa, launch, self.work.float_control);
        }
        self.ports.start_group(group);
        self.ports.outcome.counters.threads += count as u64;
        self.spent += LAUNCH_COST * count.max(1) as u64;
        count
    }

    fn check_limits(&mut self) -> Result<(), Cause> {
        self.spent += self.ports.take_extra_cost();
        if self.spent > self.budget {
            Err(Cause::Budget(self.work.budget))
        } else if self.ports.memory.is_over_limit() {
            Err(Cause::MemoryLimit(MAX_TOUCHED_MIB))
        } else {
            Ok(())
        }
    }

    fn take_turn(
        &mut self,
        index: usize,
        passed_barriers: u64,
        mut observer: Option<&mut Observer<'_>>,
    ) -> Result<(), Cause> {
        let (kernel, thread, ports) = (self.work.kernel, &mut self.threads[index], &mut self.ports);
        // One more than the budget allows, so that going past it shows.
        let end = self.spent + TURN.min((self.budget - self.spent).saturating_add(1));
        while self.spent < end && !thread.has_ended {
            thread.resume();
            let at = thread.next;
            let instruction = kernel.instructions.get(at).ok_or(Cause::LeftKernel)?;
            let control = &instruction.control;
            let mask = thread.execution_mask(control);
            ports.place.instruction = at;
            thread.next += 1;
            match &instruction.effect {
                Effect::Nothing => {}
                Effect::Alu(alu) => {
                    if alu.reads_position {
                        thread.expose_position(control, kernel.offsets.pointer_to(at));
                    }
                    if let Some(cause) = alu.run(thread, control, mask, &mut self.workspace)? {
                        ports.note_unknown(cause);
                    }
                }
                Effect::Systolic(systolic) => {
                    systolic.run(thread, control, mask);
                    self.spent += systolic.cost();
                }
                Effect::Flow(flow) => flow.run(thread, control, &kernel.offsets)?,
                Effect::Send(send) => ports.send(send, thread, control, mask)?,
                Effect::AwaitBarrier if thread.barriers > passed_barriers => {
                    thread.next = at;
                    break;
                }
                Effect::AwaitBarrier => {}
                Effect::Stop(cause) => return Err(*cause),
            }
            self.spent += 1;
            ports.outcome.counters.runs[at] += 1;
            if !matches!(instruction.effect, Effect::Nothing) {
                ports.outcome.counters.active_lanes[at] += u64::from(mask.count_ones());
            }
            if let Some(observer) = &mut observer
                && !(observer.on_step)(Step::after(kernel, at, thread, mask))
            {
                return Err(Cause::Interrupted);
            }
        }
        Ok(())
    }
}
