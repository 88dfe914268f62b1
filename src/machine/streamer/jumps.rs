//! Jumps, calls and ends, with their conditions, and the loops that they make.

use rpds::HashTrieMapSync;
use rustc_hash::FxBuildHasher;

use super::step::Step;
use crate::device::Generation;
use crate::fault::FaultKind;
use crate::hw::registers::PREDICATE_RESULT_1;
use crate::hw::streamer::{JumpRequest, Operand, is_batch_end};
use crate::machine::effect::Effect;
use crate::machine::event::{Jump, JumpKind};
use crate::machine::flow::{Batch, Doubt, Problem, Visit};
use crate::machine::settings::Site;
use crate::machine::value::{Dword, Known, Unknown, value_of};

/// The hardware has three levels.
const MAX_DEPTH: usize = 8;
/// Different chained jumps in one batch, each of which is remembered.
const MAX_CHAINS: usize = 1 << 21;
/// Unknown conditions whose paths have yet to meet. Past this, the first lasts until its batch ends.
const MAX_DOUBTS: usize = 16;
/// How far ahead a jump may lead for the commands that it passes over to be listed.
const MAX_SKIPPED_BYTES: u64 = 1 << 20;

impl Step<'_, '_> {
    /// Carries out the jump at `address`, and narrows `executes` by the jump's own condition.
    pub(super) fn jump(
        &mut self,
        request: JumpRequest,
        address: u64,
        executes: &mut Known<bool>,
    ) -> (Jump, Result<(), Problem>) {
        let target = match request.is_indirect {
            true => value_of(&self.general_register(0)).map(|address| address & !3),
            false => Ok(request.to.address),
        };
        let is_taken = self.decide(request.is_predicated, executes);
        self.streamer.tally.decisions += u64::from(request.is_indirect);
        let to = Operand {
            address: self.memory.masked(*target.as_ref().unwrap_or(&0)),
            ..request.to
        };
        let kind = self.kind_of(request);
        let mut jump = Jump {
            kind: JumpKind::NotTaken,
            space: to.space,
            target: to.address,
            is_predicated: request.is_predicated,
            is_indirect: request.is_indirect,
        };
        let result = match (is_taken, target) {
            (Ok(false), _) => Ok(()),
            (Ok(true), Ok(_))
                if request.is_predicated && kind == JumpKind::Chain && self.is_just_ahead(to) =>
            {
                self.streamer.flow.skipped_until = Some(to.address);
                Ok(())
            }
            (Ok(true), Ok(_)) => {
                jump.kind = kind;
                match kind {
                    JumpKind::Call => self.call(address, to),
                    _ => self.chain(address, to),
                }
            }
            (Ok(true), Err(cause)) => Err(self.jump_to_nowhere(address, kind, cause, executes)),
            // A call comes back, so what follows it runs in either case.
            (Err(_), _) if kind == JumpKind::Call => Ok(()),
            (Err(_), target) => {
                self.doubt(address, target.ok().map(|_| to));
                Ok(())
            }
        };
        (jump, result)
    }

    pub(super) fn end(&mut self, is_predicated: bool, address: u64, executes: &mut Known<bool>) {
        match self.decide(is_predicated, executes) {
            Ok(true) => self.streamer.flow.end_batch(),
            Ok(false) => {}
            Err(_) => self.doubt(address, None),
        }
    }

    pub(super) fn end_if(&mut self, ends: Known<bool>, ends_all_levels: bool, address: u64) {
        self.streamer.tally.decisions += u64::from(ends.is_ok());
        match ends {
            Ok(true) if ends_all_levels => self.streamer.flow.end_all_batches(),
            Ok(true) => self.streamer.flow.end_batch(),
            Ok(false) => {}
            Err(_) => self.doubt(address, None),
        }
        self.effects.push(Effect::End(ends));
    }

    /// Whether a jump or an end takes effect.
    fn decide(&mut self, is_predicated: bool, executes: &mut Known<bool>) -> Known<bool> {
        let is_taken = match self.decoder.generation() {
            _ if !is_predicated => return Ok(true),
            generation if generation >= Generation::GEN12_5 => {
                self.streamer.skipping.clone().map(|skips| !skips)
            }
            _ => self.flag(PREDICATE_RESULT_1),
        };
        self.streamer.tally.decisions += u64::from(is_taken.is_ok());
        *executes = is_taken.clone();
        is_taken
    }

    /// Whether nothing but whole commands lies between here and `to`, so that they can be shown as skipped.
    ///
    /// That way a draw keeps its number, whichever way its condition goes.
    fn is_just_ahead(&mut self, to: Operand) -> bool {
        let Some((space, mut address)) = self.streamer.flow.position() else {
            return false;
        };
        if space != to.space || to.address.wrapping_sub(address) > MAX_SKIPPED_BYTES {
            return false;
        }
        while address < to.address {
            let header = self.memory.dword(space, address);
            let length = header.and_then(|header| {
                let layout = self
                    .decoder
                    .definitions()
                    .instruction(header, self.streamer.class)?;
                (!is_batch_end(header)).then(|| layout.instruction_length(header))
            });
            let Some(dwords) = length else { return false };
            address += 4 * u64::from(dwords);
        }
        address == to.address && self.memory.holds(space, address)
    }

    fn kind_of(&self, request: JumpRequest) -> JumpKind {
        match self.streamer.flow.depth() {
            0 => JumpKind::Call,
            1 if request.is_second_level => JumpKind::Call,
            // In a second-level batch the flag only says that the jump stays at that level, unless nesting is on.
            _ if request.is_second_level && self.streamer.pipeline.has_nested_batches => {
                JumpKind::Call
            }
            _ => JumpKind::Chain,
        }
    }

    #[cold]
    fn jump_to_nowhere(
        &mut self,
        address: u64,
        kind: JumpKind,
        cause: Unknown,
        executes: &mut Known<bool>,
    ) -> Problem {
        if kind == JumpKind::Chain {
            self.streamer.flow.end_batch();
        }
        let message = format!("this jump is not followed, as its target is unknown: {cause}");
        *executes = Err(cause);
        Problem::new(FaultKind::NotComputed, address, message)
    }

    /// Takes note that the command at `address` may have gone to `target`, or ended the batch.
    #[cold]
    fn doubt(&mut self, address: u64, target: Option<Operand>) {
        let streamer = &mut *self.streamer;
        let Some(batch) = streamer.flow.batches.last() else {
            return;
        };
        if let Some(start) = target
            .map(|to| to.address)
            .filter(|start| (batch.entry..=address).contains(start))
        {
            return self.forget_loop(start, address);
        }
        let doubt = Doubt {
            command: address,
            time: streamer.time,
            target,
            depth: streamer.flow.depth(),
        };
        let doubts = &mut streamer.flow.doubts;
        if doubts.len() == MAX_DOUBTS {
            doubts.truncate(1);
            doubts[0].target = None;
        }
        doubts.push(doubt);
    }

    /// A loop that may have run again ends here all the same, but what it left in registers is unknown.
    fn forget_loop(&mut self, start: u64, end: u64) {
        let streamer = &mut *self.streamer;
        let submission = streamer.submission.map(|submission| submission.number);
        let is_in_loop = |site: &Site| {
            Some(site.submission) == submission && (start..end).contains(&site.address)
        };
        let before = streamer.registers.clone();
        for (key, _, site) in before.iter().filter(|(.., site)| is_in_loop(site)) {
            streamer
                .registers
                .set(key, Dword::unknown(Unknown::Conditional(end)), *site);
        }
    }

    fn call(&mut self, address: u64, to: Operand) -> Result<(), Problem> {
        let flow = &mut self.streamer.flow;
        let target = to.address;
        let problem = if flow
            .batches
            .iter()
            .any(|batch| batch.entered_from == Some(address) && batch.entry == target)
        {
            let message =
                format!("the call to {target:#010x} is part of a cycle: the batch calls itself");
            Problem::new(FaultKind::Cycle, address, message)
        } else if flow.batches.len() == MAX_DEPTH {
            let message = format!(
                "the call to {target:#010x} nests deeper than the limit of {MAX_DEPTH} batches"
            );
            Problem::new(FaultKind::Limit, address, message)
        } else {
            flow.batches.push(Batch::at(to, Some(address)));
            return Ok(());
        };
        // Going on after it would try every order of a batch's calls to itself.
        flow.end_all_batches();
        Err(problem)
    }

    fn chain(&mut self, address: u64, to: Operand) -> Result<(), Problem> {
        let streamer = &mut *self.streamer;
        let visit = Visit {
            time: streamer.time,
            registers: streamer.registers.fingerprint(),
            decisions: streamer.tally.decisions,
            generations: streamer.flow.generations,
        };
        let Some(batch) = streamer.flow.batches.last_mut() else {
            return Ok(());
        };
        let mut visits = batch
            .visits
            .take()
            .unwrap_or_else(|| HashTrieMapSync::new_with_hasher_and_ptr_kind(FxBuildHasher));
        let earlier = visits.get(&address).copied();
        visits.insert_mut(address, visit);
        let is_full = visits.size() > MAX_CHAINS;
        *batch = Batch {
            visits: Some(visits),
            ..Batch::at(to, Some(address))
        };
        match earlier {
            Some(earlier) if self.repeats(earlier, visit) => {
                Err(self.leave_cycle(address, to.address, earlier))
            }
            _ if is_full => {
                self.streamer.flow.leave();
                let message =
                    format!("this batch chains more often than the limit of {MAX_CHAINS} times");
                Err(Problem::new(FaultKind::Limit, address, message))
            }
            _ => Ok(()),
        }
    }

    /// Whether the next turn of a loop must go as the last one did: nothing was decided, or nothing has changed.
    fn repeats(&self, earlier: Visit, now: Visit) -> bool {
        earlier.decisions == now.decisions
            || (earlier.registers, earlier.generations) == (now.registers, now.generations)
                && !self
                    .decoder
                    .journal
                    .entries()
                    .stores_differ(earlier.time, now.time)
    }

    /// A loop whose only way out is an unknown condition is taken to end there.
    #[cold]
    fn leave_cycle(&mut self, address: u64, target: u64, earlier: Visit) -> Problem {
        let flow = &mut self.streamer.flow;
        let way_out = flow
            .doubts
            .iter()
            .find(|doubt| doubt.time > earlier.time)
            .copied();
        // In a dump, a batch that spins is what the user is looking for.
        let Some(way_out) = way_out.filter(|_| self.decoder.capture.dump().is_none()) else {
            flow.leave();
            let message = format!("the jump to {target:#010x} closes a cycle that would never end");
            return Problem::new(FaultKind::Cycle, address, message);
        };
        match (way_out.target, flow.batches.last_mut()) {
            (Some(to), Some(batch)) => {
                (batch.space, batch.entry, batch.next) = (to.space, to.address, to.address)
            }
            _ => flow.leave(),
        }
        let message = format!(
            "this loop ends on the unknown condition at {:#010x}, so its later turns are left out",
            way_out.command
        );
        Problem::new(FaultKind::NotComputed, address, message)
    }
}
