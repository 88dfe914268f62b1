//! The walk: a cursor with memory to read.

use super::cursor::{Cursor, RecentDraws};
use super::decoder::Decoder;
use super::effect::Effect;
use super::event::{Command, Event};
use super::journal::{Time, Write};
use super::memory::Memory;
use super::settings::{Change, Site};
use super::state::State;
use super::streamer::{Headers, Running, Step, place_submission};
use super::value::Writer;
use super::work::{Footprints, Work};
use crate::capture::{Entry, Stop, Submission};
use crate::hw::{Meaning, Pipeline};
use crate::spec::Layout;
use crate::text::printable;

/// A look-ahead stops where the count of commands is a multiple of this, so that its result does not depend on where it began.
const LOOK_AHEAD_WINDOW: u64 = 1 << 14;
/// The time from one checkpoint to the next. Walking it takes a fraction of a millisecond.
const CHECKPOINT_INTERVAL: u64 = 4096;

/// An iterator over a capture's [`Event`]s, from [`Decoder::events`].
pub struct Walker<'d> {
    decoder: &'d Decoder,
    cursor: Cursor,
    memory: Memory<'d>,
    headers: Headers<'d>,
    effects: Vec<Effect>,
    footprints: Footprints,
    /// The pipeline at the next work, and the times between which that holds.
    ahead: (Pipeline, std::ops::Range<Time>),
    next_checkpoint: Time,
    /// The journal is known to hold everything up to this time.
    recorded: Time,
}

impl Decoder {
    /// Every submission, command and fault, in the order that the GPU meets them.
    pub fn events(&self) -> Walker<'_> {
        Walker::new(self)
    }

    /// Sees to it that a walk has come well past draw `number`. Call it before reading a surface there.
    ///
    /// Only later work tells the colour of a fast clear, and the machine looks no further than a walk has come.
    pub(crate) fn learn_clear_colors(&self, number: u64) {
        const DRAWS_AHEAD: u64 = 10_000;
        self.events().seek_draw(number.saturating_add(DRAWS_AHEAD));
    }

    /// What the capture itself holds for `submission`, with nothing that the GPU wrote.
    pub(crate) fn captured_memory(&self, submission: &Submission) -> Memory<'_> {
        let mut memory = Memory::new(self);
        memory.enter(submission.view, Time::default());
        memory
    }
}

impl<'d> Walker<'d> {
    pub(super) fn new(decoder: &'d Decoder) -> Self {
        Self {
            decoder,
            cursor: Cursor::default(),
            memory: Memory::new(decoder),
            headers: Headers::new(),
            effects: Vec::new(),
            footprints: Footprints::default(),
            ahead: Default::default(),
            next_checkpoint: Time(CHECKPOINT_INTERVAL),
            recorded: Time::default(),
        }
    }

    #[inline]
    pub(crate) fn decoder(&self) -> &'d Decoder {
        self.decoder
    }

    /// The place after the latest event.
    pub(crate) fn save(&self) -> Cursor {
        self.cursor.clone()
    }

    /// The same, for a walk that never asks for [`Self::state`] and goes no further than this one will have gone.
    ///
    /// That walk keeps no settings, and this one need not copy those that it changes next. On two threads, settings then take two fifths less time.
    pub(crate) fn save_without_settings(&self) -> Cursor {
        self.cursor.without_settings()
    }

    /// The time of the latest event's last write.
    pub(super) fn time(&self) -> Time {
        self.cursor.streamer.time
    }

    /// The time as of which the latest command reads memory.
    pub(super) fn moment(&self) -> Time {
        self.cursor.streamer.moment()
    }

    /// Goes on from a place that any walker of the same decoder saved.
    pub(crate) fn resume(&mut self, cursor: Cursor) {
        if let Some(submission) = cursor.submission() {
            self.memory.enter(submission.view, cursor.streamer.moment());
        }
        self.effects.clear();
        self.footprints.forget_state();
        self.cursor = cursor;
    }

    /// Goes forward or back to just after draw `number`, and returns its command. Faults on the way are passed over.
    pub(crate) fn seek_draw(&mut self, number: u64) -> Option<Command<'d>> {
        self.rewind(|cursor| cursor.draws() <= number);
        self.find_map(|event| match event {
            Event::Command(command) if command.draw().is_some_and(|(own, _)| own == number) => {
                Some(command)
            }
            _ => None,
        })
    }

    /// The same for the work at `time`.
    pub(super) fn seek_work(&mut self, time: Time) -> Option<Command<'d>> {
        self.rewind(|cursor| cursor.streamer.time < time);
        loop {
            if let Event::Command(command) = self.next()?
                && self.cursor.streamer.work_time == Some(time)
            {
                return Some(command);
            }
        }
    }

    /// Moves to the latest known place for which `is_before` holds.
    fn rewind(&mut self, is_before: impl Fn(&Cursor) -> bool) {
        let checkpoints = self.decoder.checkpoints();
        let nearest = checkpoints[..checkpoints.partition_point(&is_before)].last();
        let is_nearer =
            nearest.is_some_and(|nearest| nearest.streamer.time > self.cursor.streamer.time);
        if is_nearer || !is_before(&self.cursor) {
            let nearest = nearest.cloned().unwrap_or_default();
            drop(checkpoints);
            self.resume(nearest);
        }
    }

    /// The submission that the latest event lies in.
    #[inline]
    pub(crate) fn submission(&self) -> Option<&Submission> {
        self.cursor.submission()
    }

    /// The kind of engine that the submission's commands are for, which a trace may file under another.
    pub(crate) fn engine_class(&self) -> crate::device::EngineClass {
        self.cursor.streamer.class
    }

    /// How many draws have been yielded.
    #[inline]
    pub(crate) fn draws(&self) -> u64 {
        self.cursor.draws()
    }

    /// Whether the running submission has no more commands.
    pub(crate) fn is_between_submissions(&self) -> bool {
        self.cursor.streamer.flow.position().is_none()
    }

    /// The number of the draw before the latest one on the running context.
    pub(crate) fn previous_draw(&self) -> Option<u64> {
        self.cursor.recent_draws.previous
    }

    /// The running context after the latest command.
    #[inline]
    pub(crate) fn state(&self) -> State<'_, 'd> {
        debug_assert!(!self.cursor.lacks_settings);
        state_of(&self.cursor, self.decoder)
    }

    #[inline]
    pub(crate) fn pipeline(&self) -> &Pipeline {
        &self.cursor.streamer.pipeline
    }

    /// Memory after the latest command or, if that is work, as the work finds it.
    #[inline]
    pub(crate) fn memory(&mut self) -> &mut Memory<'d> {
        &mut self.memory
    }

    /// Memory once `command`, the latest one, is done. If it is work, that is run when anything is read.
    pub(crate) fn memory_after(&mut self, command: &Command<'d>) -> Memory<'d> {
        match self.write_of(command) {
            Some(write) => self.memory.after(write, self.cursor.streamer.time.next()),
            None => self.memory.frozen(),
        }
    }

    /// What the command streamer did for the latest command.
    #[inline]
    pub(crate) fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// `command`, the latest one, if it is a draw or an operation on the depth buffer.
    #[inline]
    pub(crate) fn work<'w>(&'w mut self, command: &'w Command<'d>) -> Option<Work<'w, 'd>> {
        self.cursor.streamer.work_time?;
        Work::new(
            command,
            state_of(&self.cursor, self.decoder),
            &mut self.memory,
        )
    }

    /// Whether a hang dump's ACTHD lies in `command`, the latest one.
    #[inline]
    pub(crate) fn is_at_acthd(&self, command: &Command<'_>) -> bool {
        let stop = self.submission().and_then(|submission| submission.stop);
        stop.is_some_and(|stop| {
            matches!(stop, Stop::Ring(_)) == (command.depth == 0)
                && stop.address().wrapping_sub(command.address) < command.bytes.len() as u64
        })
    }

    /// The pipeline, the same again or else as it will be at the next work, and memory.
    ///
    /// Drivers set a pointer before the command that says how much lies behind it.
    #[inline]
    pub(crate) fn pipelines(&mut self, looks_ahead: bool) -> ([&Pipeline; 2], &mut Memory<'d>) {
        let looks_ahead = looks_ahead && self.cursor.streamer.work_time.is_none();
        if looks_ahead && !self.ahead.1.contains(&self.cursor.streamer.time) {
            self.look_ahead();
        }
        let now = &self.cursor.streamer.pipeline;
        (
            [now, if looks_ahead { &self.ahead.0 } else { now }],
            &mut self.memory,
        )
    }

    fn look_ahead(&mut self) {
        let here = &mut self.cursor.streamer;
        let (now, moment) = (here.time, here.moment());
        let left_in_window =
            here.tally.commands.next_multiple_of(LOOK_AHEAD_WINDOW) - here.tally.commands;
        self.ahead.0 = here.pipeline;
        let mut step = Step {
            decoder: self.decoder,
            streamer: here,
            memory: &mut self.memory,
            headers: &mut self.headers,
            effects: &mut Vec::new(),
        };
        if let Some(commands) = step.plain_way_to_work(&mut self.ahead.0, left_in_window) {
            self.ahead.1 = now..Time(now.0 + commands);
            return;
        }
        let mut streamer = step.streamer.clone();
        step.streamer = &mut streamer;
        while step.streamer.work_time.is_none()
            && !step
                .streamer
                .tally
                .commands
                .is_multiple_of(LOOK_AHEAD_WINDOW)
            && (step.plain_command().is_some() || step.next_event().is_some())
        {}
        self.memory.set_time(moment);
        self.ahead = (streamer.pipeline, now..streamer.time.next());
    }

    #[inline]
    fn step(&mut self) -> Step<'_, 'd> {
        Step {
            decoder: self.decoder,
            streamer: &mut self.cursor.streamer,
            memory: &mut self.memory,
            headers: &mut self.headers,
            effects: &mut self.effects,
        }
    }

    /// Puts the state that the latest command sets in force, which a look-ahead need not.
    #[inline(always)]
    fn keep_state(&mut self, layout: &Layout, meaning: &Meaning, bytes: &[u8], site: Site) {
        self.footprints.note_command(meaning);
        if meaning.home.is_some() && !self.cursor.lacks_settings {
            let change = Change {
                hardware: &self.decoder.hardware,
                file: self.decoder.capture.bytes(),
                site,
                time: self.cursor.streamer.time,
            };
            self.cursor.settings.apply(layout, meaning, bytes, &change);
        }
    }

    #[inline(always)]
    fn add_checkpoint_if_due(&mut self) {
        if self.cursor.streamer.time >= self.next_checkpoint && !self.cursor.lacks_settings {
            self.add_checkpoint();
        }
    }

    #[inline(never)]
    fn record_work(&mut self, command: &Command<'d>, meaning: &Meaning) {
        if let Some((number, _)) = command.draw() {
            let previous = self.cursor.recent_draws.latest;
            self.cursor.recent_draws = RecentDraws {
                latest: Some(number),
                previous,
            };
        }
        if command.is_skipped() || self.decoder.capture.dump().is_some() {
            return;
        }
        if !self.is_recorded()
            && let Some(write) = self.write_of(command)
            && let Some(mut work) = Work::new(
                command,
                state_of(&self.cursor, self.decoder),
                &mut self.memory,
            )
        {
            self.decoder
                .journal
                .add_work(write, self.footprints.of(&mut work));
        }
        self.memory.catch_up();
        if let Some(write) = meaning
            .work
            .as_ref()
            .and_then(|work| work.post_sync(&command.bytes))
        {
            let (site, doubt) = (Site::of(command), command.executes.clone().err());
            self.step().post_sync(write, &Running { site, doubt });
        }
    }

    /// Whether some walker has been past the latest command. One that follows another seldom has to ask.
    #[inline]
    fn is_recorded(&mut self) -> bool {
        let time = self.cursor.streamer.time;
        if self.recorded < time {
            self.recorded = self.decoder.journal.recorded();
        }
        time <= self.recorded
    }

    /// `None` unless `command`, the latest one, is work that may run.
    #[inline]
    fn write_of(&mut self, command: &Command<'d>) -> Option<Write> {
        let time = self
            .cursor
            .streamer
            .work_time
            .filter(|_| !command.is_skipped())?;
        Some(Write {
            time,
            writer: match command.draw() {
                Some((number, _)) => Writer::Draw(number),
                None => Writer::DepthClear {
                    before: command.draws_before,
                },
            },
            can_run: self.work(command)?.can_run(),
        })
    }

    #[cold]
    fn add_checkpoint(&mut self) {
        let mut checkpoints = self.decoder.checkpoints();
        let last = checkpoints.last().map_or(0, |last| last.streamer.time.0);
        let time = self.cursor.streamer.time.0;
        if time >= last + CHECKPOINT_INTERVAL {
            checkpoints.push(self.cursor.clone());
            self.next_checkpoint = Time(time + CHECKPOINT_INTERVAL);
        } else {
            self.next_checkpoint = Time(last + CHECKPOINT_INTERVAL);
        }
    }

    #[inline(never)]
    fn next_in_general(&mut self) -> Option<Event<'d>> {
        self.footprints.forget_state();
        let event = self.step().next_event();
        match &event {
            Some(Event::Command(
                command @ Command {
                    layout: Some(layout),
                    ..
                },
            )) => {
                let meaning = self.decoder.hardware.meaning(layout);
                if !command.is_skipped() {
                    self.keep_state(layout, meaning, &command.bytes, Site::of(command));
                }
                if self.cursor.streamer.work_time.is_some() {
                    self.record_work(command, meaning);
                }
                self.add_checkpoint_if_due();
            }
            Some(_) => {}
            None => return self.next_entry(),
        }
        event
    }

    /// The next of what the file lists between commands.
    #[cold]
    fn next_entry(&mut self) -> Option<Event<'d>> {
        let entry = self.decoder.capture.entry(self.cursor.next_entry)?;
        self.cursor.next_entry += 1;
        Some(match entry {
            Entry::Submission(submission) => Event::Submission(self.begin(*submission)),
            Entry::Comment(range) => Event::Comment(printable(
                self.decoder.capture.comment(range).trim_ascii_end(),
            )),
            Entry::Fault(fault) => Event::Fault(*fault),
        })
    }

    fn begin(&mut self, mut submission: Submission) -> Submission {
        let time = self.cursor.streamer.time.next();
        self.decoder.journal.add_submission(time, submission.view);
        self.memory.enter(submission.view, time);
        let class = place_submission(
            &mut submission,
            &self.cursor,
            self.decoder,
            &mut self.memory,
        );
        self.cursor.begin(submission, class);
        submission
    }
}

#[inline]
fn state_of<'s, 'd>(cursor: &'s Cursor, decoder: &'d Decoder) -> State<'s, 'd> {
    State {
        hardware: &decoder.hardware,
        pipeline: &cursor.streamer.pipeline,
        registers: &cursor.streamer.registers,
        settings: &cursor.settings,
        file: decoder.capture.bytes(),
    }
}

impl<'d> Iterator for Walker<'d> {
    type Item = Event<'d>;

    fn next(&mut self) -> Option<Event<'d>> {
        let Some(passed) = self.step().plain_command() else {
            return self.next_in_general();
        };
        self.keep_state(passed.layout, passed.meaning, passed.bytes, passed.site());
        if self.cursor.streamer.work_time.is_some() {
            self.record_work(&passed.command(), passed.meaning);
        }
        self.add_checkpoint_if_due();
        Some(Event::Command(passed.command()))
    }
}

impl std::fmt::Debug for Walker<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Walker")
            .field("submission", &self.submission())
            .field("draws", &self.draws())
            .finish_non_exhaustive()
    }
}
