//! The part of a capture that the user asks for.

use std::fmt;
use std::str::FromStr;

use super::Condition;
use super::filter::{Filter, Subject};
use crate::capture::Submission;
use crate::device::Engine;
use crate::hw::Hardware;
use crate::machine::{Command, Event, Walker};
use crate::model::state::Part;
use crate::spec::{Definitions, Layout, Record};

/// `N`, `N-M`, or `N-` for all from N on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub first: u64,
    pub last: u64,
}

impl Span {
    pub fn contains(self, number: u64) -> bool {
        (self.first..=self.last).contains(&number)
    }

    /// Why it holds none of `count` things called `noun`, if that is so.
    pub fn absence(self, noun: &str, count: u64) -> Option<String> {
        let first = self.first;
        match count.checked_sub(1) {
            Some(last) if first <= last => None,
            Some(last) => Some(format!(
                "there is no {noun} {first}; they run from 0 to {last}"
            )),
            None => Some(format!("there is no {noun} at all")),
        }
    }
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| {
            text.trim()
                .parse::<u64>()
                .map_err(|_| "expected a number such as 3, or a range such as 3-5".to_owned())
        };
        let span = match text.split_once('-') {
            Some((first, "")) => Self {
                first: number(first)?,
                last: u64::MAX,
            },
            Some((first, last)) => Self {
                first: number(first)?,
                last: number(last)?,
            },
            None => Self {
                first: number(text)?,
                last: number(text)?,
            },
        };
        if span.first > span.last {
            Err("the range ends before it starts".into())
        } else {
            Ok(span)
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.last {
            last if last == self.first => write!(f, "{last}"),
            u64::MAX => write!(f, "{}-", self.first),
            last => write!(f, "{}-{last}", self.first),
        }
    }
}

/// Everything, until it is narrowed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    pub submissions: Option<Span>,
    /// Draw N stands for all that runs after draw N-1, through draw N.
    pub draws: Option<Span>,
    pub engine: Option<Engine>,
    pub subject: Subject,
    filter: Filter,
}

impl Selection {
    pub fn everything() -> &'static Self {
        static EVERYTHING: std::sync::LazyLock<Selection> =
            std::sync::LazyLock::new(Selection::default);
        &EVERYTHING
    }

    /// Keeps what one of `globs` names, in any letter case. Returns a complaint about each glob that names nothing.
    pub fn keep_named(&mut self, globs: &[String], hardware: &Hardware) -> Vec<String> {
        self.filter.keep_named(globs, self.subject, hardware)
    }

    /// Keeps what passes `condition`.
    pub fn keep_where(&mut self, condition: Condition, hardware: &Hardware) -> Result<(), String> {
        self.filter.keep_where(condition, self.subject, hardware)
    }

    /// Whether nothing from `event` on can be selected.
    #[inline]
    pub fn is_past(&self, event: &Event<'_>) -> bool {
        match event {
            Event::Submission(submission) => self
                .submissions
                .is_some_and(|span| submission.number > span.last),
            Event::Command(command) => self
                .draws
                .is_some_and(|span| command.draws_before > span.last),
            _ => false,
        }
    }

    /// Whether `event`, the latest of `walker`, is selected. Other events go with the commands around them.
    #[inline]
    pub fn admits(&self, event: &Event<'_>, walker: &Walker<'_>) -> bool {
        match event {
            Event::Command(command) => self.admits_command(command),
            _ => {
                let in_submission = walker
                    .submission()
                    .map_or(self.submissions.is_none(), |submission| {
                        self.admits_submission(submission)
                    });
                in_submission
                    && self.filter.is_empty()
                    && self.draws.is_none_or(|span| span.contains(walker.draws()))
            }
        }
    }

    pub fn admits_submission(&self, submission: &Submission) -> bool {
        self.admits_place(submission.number, submission.engine)
    }

    #[inline]
    pub fn admits_command(&self, command: &Command<'_>) -> bool {
        self.spans(command) && self.filter.admits_command(command)
    }

    /// Whether `command`, the latest of `walker`, is a selected draw. Filters also see the state that it uses.
    #[inline]
    pub fn admits_draw<'d>(&self, command: &Command<'d>, walker: &mut Walker<'d>) -> bool {
        command.draw_kind.is_some()
            && self.spans(command)
            && (self.filter.is_empty() || self.filter.admits_draw(command, walker))
    }

    /// Whether it admits `command`, which set the `record` that `draw` uses. It is taken to stand with that draw.
    pub fn admits_setting(
        &self,
        command: Option<&Layout>,
        record: Record<'_>,
        draw: &Command<'_>,
    ) -> bool {
        self.spans(draw) && self.filter.admits_setting(command, record)
    }

    /// Whether it chooses by names or fields.
    pub fn has_filters(&self) -> bool {
        !self.filter.is_empty()
    }

    pub fn admits_part(&self, part: &Part<'_>, definitions: &Definitions) -> bool {
        self.filter.admits_part(part, definitions)
    }

    /// Whether `command` lies in the selected submissions, engine and draws.
    #[inline]
    pub fn spans(&self, command: &Command<'_>) -> bool {
        self.admits_place(command.submission, command.engine)
            && self
                .draws
                .is_none_or(|span| span.contains(command.draws_before))
    }

    #[inline]
    fn admits_place(&self, submission: u64, engine: Engine) -> bool {
        self.submissions
            .is_none_or(|span| span.contains(submission))
            && self.engine.is_none_or(|wanted| wanted == engine)
    }

    /// Why a submission, draw or engine that was asked for is not there, if that is so. It walks until it finds all three.
    pub fn absence(&self, mut walker: Walker<'_>) -> Option<String> {
        let mut met = Met::default();
        while !self.lies_within(&met) {
            match walker.next() {
                Some(Event::Submission(submission)) => {
                    met.submissions += 1;
                    if !met.engines.contains(&submission.engine) {
                        met.engines.push(submission.engine);
                    }
                }
                Some(_) => met.draws = walker.draws(),
                None => return self.absence_from(&met),
            }
        }
        None
    }

    fn lies_within(&self, met: &Met) -> bool {
        self.submissions
            .is_none_or(|span| span.first < met.submissions)
            && self.draws.is_none_or(|span| span.first < met.draws)
            && self
                .engine
                .is_none_or(|engine| met.engines.contains(&engine))
    }

    fn absence_from(&self, met: &Met) -> Option<String> {
        let no_submission = self
            .submissions
            .and_then(|span| span.absence("submission", met.submissions));
        let no_draw = self.draws.and_then(|span| span.absence("draw", met.draws));
        let idle = self.engine.filter(|engine| !met.engines.contains(engine));
        no_submission.or(no_draw).or_else(|| {
            let used = Vec::from_iter(met.engines.iter().map(Engine::to_string)).join(", ");
            Some(format!(
                "nothing runs on {}; the engines in use are: {used}",
                idle?
            ))
        })
    }
}

/// What a walk has met so far.
#[derive(Default)]
struct Met {
    submissions: u64,
    draws: u64,
    engines: Vec<Engine>,
}
