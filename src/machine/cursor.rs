//! A place in a walk.

use rpds::HashTrieMapSync;

use super::flow::{Flow, Problem};
use super::journal::Time;
use super::registers::Registers;
use super::settings::Settings;
use super::value::Known;
use crate::capture::Submission;
use crate::device::EngineClass;
use crate::hw::Pipeline;

/// A place in a walk. Cloning it copies nothing that grows.
#[derive(Clone, Default)]
pub(crate) struct Cursor {
    pub(super) streamer: Streamer,
    /// The running context's.
    pub(super) settings: Settings,
    /// See [`Walker::save_without_settings`](super::Walker::save_without_settings).
    pub(super) lacks_settings: bool,
    pub(super) recent_draws: RecentDraws,
    other_contexts: HashTrieMapSync<u64, Context>,
    pub(super) next_entry: usize,
}

/// The part of a cursor that decides which command comes next. A look-ahead copies only this.
#[derive(Clone)]
pub(super) struct Streamer {
    pub submission: Option<Submission>,
    /// What kind of engine the submission's commands are for, which a trace may file under another.
    pub class: EngineClass,
    pub flow: Flow,
    pub pipeline: Pipeline,
    pub registers: Registers,
    /// Whether a predicate makes commands do nothing.
    pub skipping: Known<bool>,
    /// Found at the latest command, and yielded next.
    pub pending: Option<Box<Problem>>,
    pub time: Time,
    /// The time of the latest command, if it is work. Memory is shown as that work finds it.
    pub work_time: Option<Time>,
    pub draws: u64,
    pub tally: Tally,
    /// A submission has reached a limit, so later ones are given less.
    pub has_run_away: bool,
}

/// What one submission has done so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub commands: u64,
    pub stores: u64,
    /// How often a value decided what runs next.
    pub decisions: u64,
    /// Unknown commands in a row, and zero dwords in a row.
    pub unknown_run: u32,
    pub zero_run: u32,
}

/// The numbers of a context's last two draws.
#[derive(Clone, Copy, Default)]
pub(super) struct RecentDraws {
    pub latest: Option<u64>,
    pub previous: Option<u64>,
}

/// A hardware context while another runs.
#[derive(Clone, Default)]
struct Context {
    pipeline: Pipeline,
    registers: Registers,
    settings: Settings,
    recent_draws: RecentDraws,
}

impl Default for Streamer {
    fn default() -> Self {
        Self {
            submission: None,
            class: EngineClass::Render,
            flow: Flow::default(),
            pipeline: Pipeline::default(),
            registers: Registers::default(),
            skipping: Ok(false),
            pending: None,
            time: Time::default(),
            work_time: None,
            draws: 0,
            tally: Tally::default(),
            has_run_away: false,
        }
    }
}

impl Streamer {
    /// Memory shows what was written before this time.
    #[inline]
    pub fn moment(&self) -> Time {
        self.work_time.unwrap_or(self.time.next())
    }
}

impl Cursor {
    /// How many draws lie before this place.
    pub fn draws(&self) -> u64 {
        self.streamer.draws
    }

    /// The submission that this place is in.
    pub fn submission(&self) -> Option<&Submission> {
        self.streamer.submission.as_ref()
    }

    pub(super) fn without_settings(&self) -> Self {
        Self {
            streamer: self.streamer.clone(),
            settings: Settings::default(),
            lacks_settings: true,
            other_contexts: self.other_contexts.clone(),
            ..*self
        }
    }

    /// What the context with this id has set, if it has run.
    pub(super) fn pipeline_of(&self, id: u64) -> Option<&Pipeline> {
        match self.submission() {
            Some(running) if running.context == id => Some(&self.streamer.pipeline),
            _ => self
                .other_contexts
                .get(&id)
                .map(|context| &context.pipeline),
        }
    }

    pub(super) fn begin(&mut self, submission: Submission, class: EngineClass) {
        let running = self.submission().map(|running| running.context);
        if let Some(running) = running.filter(|running| *running != submission.context) {
            let next = self.other_contexts.get(&submission.context).cloned();
            let previous = self.switch_to(next.unwrap_or_default());
            self.other_contexts.remove_mut(&submission.context);
            self.other_contexts.insert_mut(running, previous);
        }
        let streamer = &mut self.streamer;
        (streamer.submission, streamer.class) = (Some(submission), class);
        (streamer.flow, streamer.tally) = (Flow::new(submission.start), Tally::default());
        (streamer.time, streamer.work_time) = (streamer.time.next(), None);
        streamer.skipping = Ok(false);
    }

    fn switch_to(&mut self, next: Context) -> Context {
        use std::mem::replace;
        Context {
            pipeline: replace(&mut self.streamer.pipeline, next.pipeline),
            registers: replace(&mut self.streamer.registers, next.registers),
            settings: replace(&mut self.settings, next.settings),
            recent_draws: replace(&mut self.recent_draws, next.recent_draws),
        }
    }
}
