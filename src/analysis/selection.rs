//! The part of a capture that the user asks for.

use std::fmt;
use std::str::FromStr;

use globset::GlobBuilder;

use super::{Condition, suggestion};
use crate::capture::Submission;
use crate::device::Engine;
use crate::machine::{Command, Event, Walker};
use crate::model::state::{Content, Part};
use crate::spec::{Definitions, Kind, Layout, Record};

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
    /// By layout id.
    commands: Option<Vec<bool>>,
    conditions: Vec<Condition>,
}

impl Selection {
    /// Keeps the commands whose names match one of `globs`, in any letter case.
    /// Returns a complaint about each glob that matches none.
    pub fn keep_named(&mut self, globs: &[String], definitions: &Definitions) -> Vec<String> {
        let mut kept = vec![false; definitions.layouts().len()];
        let mut keep = |glob: &str| {
            let matcher = GlobBuilder::new(glob)
                .case_insensitive(true)
                .build()
                .map_err(|error| error.to_string())?
                .compile_matcher();
            // Whether a draw is extended is no concern of someone who asks for draws.
            let matches = |layout: &&Layout| {
                matcher.is_match(&layout.name)
                    || layout.name == "3DPRIMITIVE_EXTENDED" && matcher.is_match("3DPRIMITIVE")
            };
            match commands(definitions)
                .filter(matches)
                .map(|layout| kept[layout.id] = true)
                .count()
            {
                0 => Err(format!(
                    "{} has no command {glob}{}",
                    definitions.generation(),
                    suggestion(
                        glob,
                        commands(definitions).map(|layout| layout.name.as_str())
                    )
                )),
                _ => Ok(()),
            }
        };
        let globs = globs
            .iter()
            .map(|glob| glob.trim())
            .filter(|glob| !glob.is_empty());
        let complaints = match globs.clone().next() {
            Some(_) => globs.filter_map(|glob| keep(glob).err()).collect(),
            None => vec!["no command is named".into()],
        };
        self.narrow(definitions, |layout| kept[layout.id]);
        complaints
    }

    /// Keeps the commands that pass `condition`.
    pub fn keep_where(
        &mut self,
        condition: Condition,
        definitions: &Definitions,
    ) -> Result<(), String> {
        condition.verify(commands(definitions))?;
        self.narrow(definitions, |layout| condition.applies_to(layout));
        self.conditions.push(condition);
        Ok(())
    }

    fn narrow(&mut self, definitions: &Definitions, keep: impl Fn(&Layout) -> bool) {
        let kept = self
            .commands
            .get_or_insert_with(|| vec![true; definitions.layouts().len()]);
        definitions
            .layouts()
            .for_each(|layout| kept[layout.id] = kept[layout.id] && keep(layout));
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
                    && self.commands.is_none()
                    && self.draws.is_none_or(|span| span.contains(walker.draws()))
            }
        }
    }

    pub fn admits_submission(&self, submission: &Submission) -> bool {
        self.admits_place(submission.number, submission.engine)
    }

    #[inline]
    pub fn admits_command(&self, command: &Command<'_>) -> bool {
        self.admits_place(command.submission, command.engine)
            && self
                .draws
                .is_none_or(|span| span.contains(command.draws_before))
            && self.admits_record(command.layout, command.record())
    }

    /// Whether it admits `command`, which set the `record` that `draw` uses. It is taken to stand with that draw.
    pub fn admits_setting(
        &self,
        command: Option<&Layout>,
        record: Record<'_>,
        draw: &Command<'_>,
    ) -> bool {
        self.admits_place(draw.submission, draw.engine)
            && self
                .draws
                .is_none_or(|span| span.contains(draw.draws_before))
            && self.admits_record(command, Some(record))
    }

    /// Whether it chooses commands by their names or fields.
    pub fn has_filters(&self) -> bool {
        self.commands.is_some()
    }

    /// Whether it admits the command that set `part`.
    pub fn admits_part(&self, part: &Part<'_>, definitions: &Definitions) -> bool {
        let record = match &part.content {
            Content::Record { layout, bytes } if part.address.is_none() => {
                Some(Record::new(layout, bytes))
            }
            _ => None,
        };
        !self.has_filters()
            || self.admits_record(
                definitions
                    .layout(part.set_by.command)
                    .map(|layout| &**layout),
                record,
            )
    }

    #[inline]
    fn admits_record(&self, command: Option<&Layout>, record: Option<Record<'_>>) -> bool {
        let is_kept = |kept: &Vec<bool>| command.is_some_and(|layout| kept[layout.id]);
        let holds = |condition: &Condition| record.is_some_and(|record| condition.holds(record));
        self.commands.as_ref().is_none_or(is_kept) && self.conditions.iter().all(holds)
    }

    #[inline]
    fn admits_place(&self, submission: u64, engine: Engine) -> bool {
        self.submissions
            .is_none_or(|span| span.contains(submission))
            && self.engine.is_none_or(|wanted| wanted == engine)
    }

    /// Why a submission, draw or engine that was asked for is not there, if that is so. It walks until it finds all three.
    pub fn absence(&self, walker: Walker<'_>) -> Option<String> {
        let (mut submissions, mut draws, mut engines) = (0, 0, Vec::new());
        let complaint = |submissions: u64, draws: u64, engines: &[Engine]| {
            let lacks = |span: Option<Span>, count: u64| span.filter(|span| span.first >= count);
            (
                lacks(self.submissions, submissions),
                lacks(self.draws, draws),
                self.engine.filter(|engine| !engines.contains(engine)),
            )
        };
        let mut events = walker;
        while complaint(submissions, draws, &engines) != (None, None, None) {
            match events.next() {
                Some(Event::Submission(submission)) => {
                    submissions += 1;
                    if !engines.contains(&submission.engine) {
                        engines.push(submission.engine);
                    }
                }
                Some(_) => draws = events.draws(),
                None => break,
            }
        }
        let missing = |what: &str, span: Span, count: u64| match count.checked_sub(1) {
            Some(last) => format!(
                "there is no {what} {}; they run from 0 to {last}",
                span.first
            ),
            None => format!("there is no {what} at all"),
        };
        match complaint(submissions, draws, &engines) {
            (Some(span), ..) => Some(missing("submission", span, submissions)),
            (_, Some(span), _) => Some(missing("draw", span, draws)),
            (.., Some(engine)) => {
                let used: Vec<String> = engines.iter().map(Engine::to_string).collect();
                Some(format!(
                    "nothing runs on {engine}; the engines in use are: {}",
                    used.join(", ")
                ))
            }
            _ => None,
        }
    }
}

fn commands(definitions: &Definitions) -> impl Iterator<Item = &Layout> {
    definitions
        .layouts()
        .filter(|layout| layout.kind == Kind::Instruction)
}
