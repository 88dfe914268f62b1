//! `--only` and `--where`: choosing commands, draws and state by their names and fields.

use super::glob::Glob;
use super::{Condition, suggestion};
use crate::hw::{GROUP_FIELDS, Hardware, Section, VERTEX_FIELDS, common_name, loads_registers};
use crate::machine::{Command, Walker};
use crate::model::state::{Content, Datum, Detail, Part, Usage};
use crate::spec::{Definitions, FieldValue, Kind, Layout, Record};

/// What a subcommand shows, and so what its filters can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Subject {
    #[default]
    Commands,
    /// Draws, with the commands, structs and registers that are in force at them.
    State,
    CommandsAndState,
}

impl Subject {
    fn sees(self, layout: &Layout, hardware: &Hardware) -> bool {
        match (self, layout.kind) {
            (Self::Commands, kind) => kind == Kind::Instruction,
            (Self::State, Kind::Instruction) => {
                let meaning = hardware.meaning(layout);
                meaning.home.is_some() || meaning.work.is_some() || loads_registers(layout)
            }
            _ => true,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Commands => "command",
            Self::State | Self::CommandsAndState => "command, struct or register",
        }
    }

    /// Why a filter that fits only `unseen` could never pass.
    fn blindness(self, unseen: &Layout) -> String {
        match self {
            Self::State => format!(
                "{} neither draws nor sets state; the plain decode can filter by it",
                unseen.name
            ),
            _ => format!(
                "{} is not a command; `draws`, `state` and `shaders` can filter by it",
                unseen.name
            ),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Filter {
    /// By layout id.
    named: Option<Vec<bool>>,
    /// Some draw's own command is named, so the names choose among those and not among state.
    names_draws: bool,
    tests: Vec<Test>,
}

#[derive(Clone, Debug)]
struct Test {
    condition: Condition,
    /// By layout id, whether it has the field.
    applies: Vec<bool>,
    /// The field is one of a draw's own command.
    is_about_draws: bool,
}

impl Test {
    #[inline]
    fn passes(&self, record: Record<'_>) -> bool {
        self.applies[record.layout.id] && self.condition.holds(record)
    }

    /// A draw's own command may have fields that the hardware ignores.
    fn passes_draw(&self, record: Record<'_>, hardware: &Hardware) -> bool {
        let Some(fields) = &hardware.meaning(record.layout).work else {
            return self.passes(record);
        };
        let is_heeded =
            |field: &FieldValue<'_>| fields.heeds(field, record.bytes, hardware.generation());
        self.applies[record.layout.id] && self.condition.holds_among(record, &is_heeded)
    }

    fn passes_part(&self, part: &Part<'_>) -> bool {
        match &part.content {
            Content::Counts(..) => part.content.values().iter().any(|(label, value)| {
                matches!(value, Datum::Number(count) if self.condition.holds_for(label, *count))
            }),
            content => record_of(content).is_some_and(|record| self.passes(record)),
        }
    }
}

fn record_of<'a>(content: &'a Content<'_>) -> Option<Record<'a>> {
    match content {
        Content::Record { layout, bytes } => Some(Record::new(layout, bytes)),
        Content::Register {
            layout: Some(layout),
            value: Ok(value),
        } => Some(Record::new(layout, value)),
        _ => None,
    }
}

impl Filter {
    pub fn is_empty(&self) -> bool {
        self.named.is_none() && self.tests.is_empty()
    }

    /// Keeps what one of `globs` names. Returns a complaint about each glob that names nothing.
    pub fn keep_named(
        &mut self,
        globs: &[String],
        subject: Subject,
        hardware: &Hardware,
    ) -> Vec<String> {
        let mut named = vec![false; hardware.definitions().layouts().len()];
        let mut complaints = Vec::new();
        let globs = Vec::from_iter(
            globs
                .iter()
                .map(|glob| glob.trim())
                .filter(|glob| !glob.is_empty()),
        );
        if globs.is_empty() {
            complaints.push("no command is named".into());
        }
        for glob in globs {
            match layouts_named(glob, subject, hardware) {
                Ok(layouts) => layouts.iter().for_each(|layout| named[layout.id] = true),
                Err(complaint) => complaints.push(complaint),
            }
        }
        for (is_named, was_named) in named.iter_mut().zip(self.named.iter().flatten()) {
            *is_named &= was_named;
        }
        let mut layouts = hardware.definitions().layouts();
        self.names_draws = subject == Subject::State
            && layouts.any(|layout| named[layout.id] && hardware.meaning(layout).work.is_some());
        self.named = Some(named);
        complaints
    }

    pub fn keep_where(
        &mut self,
        condition: Condition,
        subject: Subject,
        hardware: &Hardware,
    ) -> Result<(), String> {
        let layouts = || hardware.definitions().layouts();
        let applies = Vec::from_iter(layouts().map(|layout| condition.applies_to(layout)));
        let (seen, unseen): (Vec<&Layout>, Vec<&Layout>) = layouts()
            .filter(|layout| applies[layout.id])
            .partition(|layout| subject.sees(layout, hardware));
        if let ([], [first, ..]) = (&seen[..], &unseen[..]) {
            return Err(subject.blindness(first));
        }
        condition.verify(
            subject.noun(),
            layouts().filter(|layout| subject.sees(layout, hardware)),
        )?;
        let is_draw = |layout: &&Layout| hardware.meaning(layout).work.is_some();
        // The hull shader has an instance count too, which is meant only if its command is named.
        let is_count =
            (VERTEX_FIELDS.iter().chain(&GROUP_FIELDS)).any(|count| condition.is_about(count));
        let names_other = self.named.is_some()
            && !self.names_draws
            && seen.iter().any(|layout| self.names(layout));
        let is_about_draws = seen.iter().all(is_draw) || is_count && !names_other;
        self.tests.push(Test {
            condition,
            applies,
            is_about_draws,
        });
        Ok(())
    }

    #[inline]
    pub fn admits_command(&self, command: &Command<'_>) -> bool {
        self.is_empty()
            || command.record().is_some_and(|record| {
                self.names(record.layout) && self.tests.iter().all(|test| test.passes(record))
            })
    }

    /// `record` is what `command` set, or what it points to.
    pub fn admits_setting(&self, command: Option<&Layout>, record: Record<'_>) -> bool {
        (self.named.is_none() || command.is_some_and(|layout| self.names(layout)))
            && self.tests.iter().all(|test| test.passes(record))
    }

    pub fn admits_part(&self, part: &Part<'_>, definitions: &Definitions) -> bool {
        self.names_part(part, definitions) && self.tests.iter().all(|test| test.passes_part(part))
    }

    /// Whether each test is passed by `draw`, the latest command of `walker`, or by some state that it uses.
    pub fn admits_draw<'d>(&self, draw: &Command<'d>, walker: &mut Walker<'d>) -> bool {
        let (Some(record), hardware) = (draw.record(), walker.decoder().hardware()) else {
            return false;
        };
        let names_state = self.named.is_some() && !self.names_draws;
        if self.names_draws && !self.names(record.layout) {
            return false;
        }
        let is_open = |test: &&Test| names_state || !test.passes_draw(record, hardware);
        let open = Vec::from_iter(self.tests.iter().filter(is_open));
        if open.is_empty() && !names_state {
            return true;
        }
        let is_direct = hardware
            .meaning(record.layout)
            .work
            .as_ref()
            .is_some_and(|fields| fields.has_own_counts(record.bytes));
        if is_direct && !names_state && open.iter().any(|test| test.is_about_draws) {
            return false;
        }
        let Some(snapshot) = walker.snapshot(draw, Detail::default()) else {
            return false;
        };
        let is_own_command = |part: &Part<'_>| {
            part.section == Section::Draw && matches!(part.content, Content::Record { .. })
        };
        let used = Vec::from_iter(
            snapshot
                .parts
                .iter()
                .filter(|part| part.usage == Usage::Used && !is_own_command(part)),
        );
        let is_named =
            |part: &Part<'_>| !names_state || self.names_part(part, hardware.definitions());
        let passes = |test: &Test| {
            let is_looked_at = |part: &Part<'_>| match test.is_about_draws {
                true => part.section == Section::Draw,
                false => is_named(part),
            };
            test.is_about_draws && test.passes_draw(record, hardware)
                || used
                    .iter()
                    .any(|part| is_looked_at(part) && test.passes_part(part))
        };
        used.iter().any(|part| is_named(part)) && open.into_iter().all(passes)
    }

    #[inline]
    fn names(&self, layout: &Layout) -> bool {
        self.named.as_ref().is_none_or(|named| named[layout.id])
    }

    /// A part goes by its own name, and by that of the command that set it.
    fn names_part(&self, part: &Part<'_>, definitions: &Definitions) -> bool {
        let own = match part.content {
            Content::Record { layout, .. } => Some(layout),
            Content::Register { layout, .. } => layout,
            _ => None,
        };
        self.named.is_none()
            || own.is_some_and(|layout| self.names(layout))
            || definitions
                .layout(part.set_by.command)
                .is_some_and(|layout| self.names(layout))
    }
}

fn layouts_named<'h>(
    glob: &str,
    subject: Subject,
    hardware: &'h Hardware,
) -> Result<Vec<&'h Layout>, String> {
    let (pattern, layouts) = (Glob::new(glob), || hardware.definitions().layouts());
    let (seen, unseen): (Vec<&Layout>, Vec<&Layout>) = layouts()
        .filter(|layout| {
            pattern.is_match(&layout.name) || pattern.is_match(common_name(&layout.name))
        })
        .partition(|layout| subject.sees(layout, hardware));
    match (seen.is_empty(), unseen.first()) {
        (false, _) => Ok(seen),
        (true, Some(first)) => Err(subject.blindness(first)),
        (true, None) => {
            let visible = layouts().filter(|layout| subject.sees(layout, hardware));
            let hint = suggestion(glob, visible.map(|layout| layout.name.as_str()));
            Err(format!(
                "{} has no {} {glob}{hint}",
                hardware.generation(),
                subject.noun()
            ))
        }
    }
}
