//! The first walk over a capture, which sums up each draw in a few hashes.
//!
//! A draw's hash is the sum of its parts' hashes, so what stays as it is need not be hashed again.

use std::num::Wrapping;
use std::sync::Arc;

use super::actions::ActionLog;
use super::alignment::{Digest, hash};
use super::canonical::Canonicalizer;
use super::findings::Gaps;
use super::sums::{Sum, Sums};
use super::view::{View, identity, is_blank};
use crate::analysis::Selection;
use crate::fault::Fault;
use crate::hw::comparison::Actions;
use crate::machine::{Command, Decoder, Effect, Event, Setting, Time, Walker};
use crate::model::draw::{Draw, Shape};
use crate::model::state::{Content, Detail, Group, MAX_REGISTERS, Name, Sieve, Succession};
use crate::spec::Record;

#[derive(Default)]
pub(super) struct Survey<'d> {
    /// The selected ones.
    pub draws: Vec<Surveyed>,
    /// One for each of them.
    pub digests: Vec<Digest>,
    pub actions: ActionLog<'d>,
    pub faults: Vec<Fault>,
    pub gaps: Gaps<'d>,
}

pub(super) struct Surveyed {
    pub number: u64,
    /// How many of the survey's actions come before it.
    pub actions_end: usize,
}

impl<'d> Survey<'d> {
    pub fn of(
        decoders: [&'d Decoder; 2],
        side: usize,
        selection: &Selection,
        detail: Detail,
    ) -> Self {
        let (decoder, hardware) = (decoders[side], decoders[side].hardware());
        let mut surveyor = Surveyor {
            walker: decoder.events(),
            selection,
            detail,
            canonicalizer: Canonicalizer::new(decoders, side),
            actions: hardware.bound(Actions::bind),
            settings: vec![(None, 0); Group::count(hardware)],
            registers: None,
            succession: Succession::default(),
            sums: Sums::new(hardware),
            survey: Self::default(),
        };
        while let Some(event) = surveyor
            .walker
            .next()
            .filter(|event| !selection.is_past(event))
        {
            match event {
                Event::Command(command) => surveyor.take(&command),
                Event::Submission(_) => surveyor.registers = None,
                Event::Fault(fault) => surveyor.survey.faults.push(fault),
                Event::Comment(_) => {}
            }
        }
        surveyor.survey
    }
}

struct Surveyor<'s, 'd> {
    walker: Walker<'d>,
    selection: &'s Selection,
    detail: Detail,
    canonicalizer: Canonicalizer,
    actions: Arc<Actions>,
    /// By group: the time of the latest setting that was hashed, and its hash.
    settings: Vec<(Option<Time>, u64)>,
    /// `None` once they may have changed.
    registers: Option<Sum>,
    succession: Succession,
    sums: Sums,
    survey: Survey<'d>,
}

impl<'d> Surveyor<'_, 'd> {
    fn take(&mut self, command: &Command<'d>) {
        let is_compared = |effect: &Effect| matches!(effect, Effect::Load(register, _) if self.canonicalizer.compares_register(register.key));
        if self.walker.effects().iter().any(is_compared) {
            self.registers = None;
        }
        let Some(submission) = self.walker.submission() else {
            return;
        };
        if let Some((number, _)) = command.draw() {
            let is_in_span = self
                .selection
                .draws
                .is_none_or(|span| span.contains(number));
            if is_in_span && self.selection.admits_submission(submission) {
                self.add_draw(command);
            }
        // The ring belongs to the kernel or the recorder, and not to the driver.
        } else if command.depth > 0
            && submission.is_executed()
            && self.selection.admits_command(command)
        {
            self.add_other(command);
        }
    }

    fn add_other(&mut self, command: &Command<'d>) {
        let Some(layout) = command.layout.filter(|_| !command.is_skipped()) else {
            return;
        };
        let (log, canonicalizer) = (&mut self.survey.actions, &mut self.canonicalizer);
        if self.walker.work(command).is_some() {
            let state = self.actions.depth_operation_state;
            log.add_depth_operation(command, &state, self.walker.state(), canonicalizer);
        } else if self
            .walker
            .decoder()
            .hardware()
            .meaning(layout)
            .home
            .is_some()
        {
            // State is compared at the draws that use it.
        } else if self.actions.is_barrier(layout) && !canonicalizer.is_across_generations() {
            log.add_barrier(command, canonicalizer);
        } else if !self.actions.is_plumbing(layout) {
            self.survey.gaps.commands.insert(&layout.name);
        }
    }

    fn add_draw(&mut self, command: &Command<'d>) {
        let Some((view, news)) = self.advance(command) else {
            return;
        };
        let mut sum = self.sums.total;
        if !self.selection.has_filters() {
            sum.add(self.registers());
        }
        let (draw, gaps) = (&view.snapshot.draw, &mut self.survey.gaps);
        let is_partial = |content: &Content<'_>| matches!(content, Content::Record { layout, .. } if layout.partial);
        gaps.definitions |= view.counted().any(|(part, _)| is_partial(&part.content));
        if view.has_command {
            sum.hash += hash(view.executes());
            sum.unknown += u32::from(view.executes().is_none() || draw.unknown.is_some());
        }
        for (count, tally) in [
            (sum.missing, &mut gaps.missing),
            (sum.unknown, &mut gaps.unknown),
        ] {
            if count > 0 {
                tally.add(draw.number);
            }
        }
        gaps.registers |= view.snapshot.lacks_registers;
        gaps.definitions |= !view.snapshot.unbound.is_empty();
        self.add_digest(draw, sum, news);
    }

    fn add_digest(&mut self, draw: &Draw<'_>, sum: Sum, news: Wrapping<u64>) {
        let survey = &mut self.survey;
        let kind = hash(draw.kind);
        survey.digests.push(Digest {
            kind,
            outline: outline(draw),
            core: sum.shaders.0,
            news: news.0,
            whole: sum.hash.0.wrapping_add(kind),
        });
        survey.draws.push(Surveyed {
            number: draw.number,
            actions_end: survey.actions.len(),
        });
    }

    /// Brings the sums up to a draw. Returns a view of what may have changed, and the sum of the hashes that are new.
    fn advance(&mut self, command: &Command<'d>) -> Option<(View<'d>, Wrapping<u64>)> {
        let (mut news, mut commands, decoder) =
            (Wrapping(0), Vec::with_capacity(128), self.walker.decoder());
        let mut add = |name: Name<'d>, group: Group, setting: &Setting| {
            let (time, hash) = &mut self.settings[group.index()];
            if time.replace(setting.time) != Some(setting.time) {
                let layout = decoder.hardware().layout(setting.layout);
                self.survey.gaps.definitions |= layout.partial;
                let new = hash_setting(name, setting, decoder, &mut self.canonicalizer);
                if std::mem::replace(hash, new) != new {
                    news += new;
                }
            }
            commands.push((group, *hash));
        };
        // Filters judge whole parts.
        let sieve: Option<Sieve<'_, 'd>> = (!self.selection.has_filters()).then_some(&mut add);
        let snapshot =
            self.walker
                .next_snapshot(command, self.detail, &mut self.succession, sieve)?;
        let view = View::new(
            snapshot,
            self.selection,
            &mut self.canonicalizer,
            &mut self.walker,
        );
        news += self.sums.advance(&view);
        for (group, hash) in commands {
            self.sums.add(group, Sum::of(hash));
        }
        Some((view, news))
    }

    fn registers(&mut self) -> Sum {
        *self.registers.get_or_insert_with(|| {
            let (mut sum, registers) = (Sum::default(), self.walker.state().registers);
            self.survey.gaps.registers |= registers.iter().len() > MAX_REGISTERS;
            for (offset, value, _) in registers.iter().take(MAX_REGISTERS) {
                if self.canonicalizer.compares_register(offset) {
                    sum.hash += hash((offset, value.known()));
                    sum.unknown += u32::from(value.known().is_none());
                }
            }
            sum
        })
    }
}

fn hash_setting(
    name: Name<'_>,
    setting: &Setting,
    decoder: &Decoder,
    canonicalizer: &mut Canonicalizer,
) -> u64 {
    let (hardware, mut canonical) = (decoder.hardware(), Vec::new());
    let layout = hardware.layout(setting.layout);
    let record = Record::new(layout, setting.bytes(decoder.capture().bytes()));
    canonicalizer.write_record(record, false, &mut canonical);
    if is_blank(&canonical) {
        return 0;
    }
    hash((identity(name, layout, hardware), canonical))
}

/// What the program asked for, which no driver or generation changes.
fn outline(draw: &Draw<'_>) -> u64 {
    match draw.shape {
        Shape::Groups(groups) => hash((groups.counts, groups.local.invocations, draw.target)),
        shape => hash((shape, draw.target)),
    }
}
