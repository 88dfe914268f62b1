//! The commands in force on each context.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::gather::Gatherer;
use super::rules::{CONSTANT_STAGES, Effect, Key, Rules};
use super::{Content, Kept, MAX_REGISTERS, Name, Origin, Snapshot};
use crate::analysis::Contexts;
use crate::analysis::draws::{Draw, DrawTracker};
use crate::spec::{Layout, dword};
use crate::walk::{Command, Cursor, Decoder, Event, Stage, Walker};

/// Where `3DSTATE_CONSTANT_ALL` has its stages, its buffers, and the flag that keeps the other buffers.
const CONSTANT_STAGES_SHIFT: u32 = 8;
const CONSTANT_BUFFERS_SHIFT: u32 = 16;
const KEEPS_OTHER_BUFFERS: u32 = 1 << 31;

#[derive(Clone)]
pub(super) struct Setting<'d> {
    pub origin: Origin<'d>,
    /// Later commands have higher ones.
    pub serial: u64,
    pub held: Held<'d>,
}

#[derive(Clone)]
pub(super) enum Held<'d> {
    Record(Stored<'d>),
    /// A stage's push constants. Index 0 of its key holds them all, and index 1 + N a later update of buffer N.
    Constants(Stage, Stored<'d>),
    Register(Option<u32>),
}

#[derive(Clone)]
pub(super) struct Stored<'d> {
    pub layout: &'d Layout,
    pub bytes: Cow<'d, [u8]>,
    pub kept: Vec<Kept<'d>>,
}

#[derive(Clone)]
struct History<'d> {
    now: Setting<'d>,
    /// The last setting that a draw met before `now` was made.
    before: Option<Setting<'d>>,
}

/// A draw that ran.
#[derive(Clone)]
struct Moment<'d> {
    draw: Draw<'d>,
    command: Command<'d>,
    serial: u64,
    cursor: Cursor,
}

#[derive(Clone, Default)]
struct Context<'d> {
    settings: Arc<BTreeMap<Key, History<'d>>>,
    /// How many different ones it has loaded.
    registers: usize,
    latest: Option<Arc<Moment<'d>>>,
    previous: Option<Arc<Moment<'d>>>,
}

/// Follows the state that events set. It is cheap to clone, so a copy can be kept beside a [`Cursor`].
#[derive(Clone)]
pub(crate) struct StateTracker<'d> {
    rules: Arc<Rules<'d>>,
    draws: DrawTracker<'d>,
    contexts: Contexts<Context<'d>>,
    reads_vertices: bool,
    serial: u64,
}

impl<'d> StateTracker<'d> {
    pub fn new(decoder: &'d Decoder) -> Self {
        Self {
            rules: Arc::new(Rules::new(decoder.definitions())),
            draws: DrawTracker::new(decoder),
            contexts: Contexts::default(),
            reads_vertices: false,
            serial: 0,
        }
    }

    /// Makes snapshots hold the indices and attributes of each draw's first vertices.
    pub fn with_vertex_data(self) -> Self {
        Self {
            reads_vertices: true,
            ..self
        }
    }

    /// Takes in `event`, the latest of `walker`, and describes it if it is a draw. It must be given every event.
    #[inline]
    pub fn feed(&mut self, event: &Event<'d>, walker: &mut Walker<'d>) -> Option<Draw<'d>> {
        let draw = self.draws.feed(event, walker);
        self.serial += 1;
        match (event, draw) {
            (Event::Submission(submission), _) => self.contexts.switch_to(submission.context),
            (Event::Command(command), Some(draw)) => {
                let context = &mut self.contexts.running;
                context.previous = context.latest.replace(Arc::new(Moment {
                    draw,
                    command: command.clone(),
                    serial: self.serial,
                    cursor: walker.save(),
                }));
            }
            (Event::Command(command), None) => self.track(command),
            _ => {}
        }
        draw
    }

    /// The state at the latest event; `None` unless that was a draw.
    pub fn snapshot(&self, walker: &mut Walker<'d>) -> Option<Snapshot<'d>> {
        Some(self.unordered_snapshot(|_| true, walker)?.by_section())
    }

    /// As [`Self::snapshot`], but quicker: its parts are not sorted, and it has only the registers at wanted offsets.
    pub fn unordered_snapshot(
        &self,
        wants_register: impl Fn(u32) -> bool,
        walker: &mut Walker<'d>,
    ) -> Option<Snapshot<'d>> {
        let latest = self.latest()?;
        let is_wanted = |key: Key, held: &Held<'_>| {
            !matches!(held, Held::Register(_)) || wants_register(key.index())
        };
        Some(self.gather(latest, latest, is_wanted, walker))
    }

    /// As [`Self::snapshot`], but of only the commands that decide which kernels run, which is much quicker.
    pub fn snapshot_of_shaders(&self, walker: &mut Walker<'d>) -> Option<Snapshot<'d>> {
        let latest = self.latest()?;
        let is_wanted = |_, held: &Held<'_>| matches!(held, Held::Record(stored) if self.rules.layouts[stored.layout.id].bears_on_shaders);
        Some(self.gather(latest, latest, is_wanted, walker).by_section())
    }

    fn latest(&self) -> Option<&Moment<'d>> {
        self.contexts
            .running
            .latest
            .as_deref()
            .filter(|latest| latest.serial == self.serial)
    }

    /// As [`Self::snapshot`], with each part compared with what it held at the draw before on this context.
    pub fn snapshot_with_changes(&self, walker: &mut Walker<'d>) -> Option<Snapshot<'d>> {
        let mut snapshot = self.snapshot(walker)?;
        if let Context {
            latest: Some(latest),
            previous: Some(previous),
            ..
        } = &self.contexts.running
        {
            let here = walker.save();
            walker.resume(previous.cursor.clone());
            let earlier = self
                .gather(previous, latest, |_, _| true, walker)
                .parts
                .into_iter();
            walker.resume(here);
            let mut earlier: FxHashMap<_, _> =
                earlier.map(|part| (part.name, part.content)).collect();
            let Draw { work, source, .. } = previous.draw;
            earlier.insert(Name::COUNTS, Content::Counts(work, source));
            for part in &mut snapshot.parts {
                part.before = earlier.remove(&part.name).map(Box::new);
            }
            snapshot.previous = Some(previous.draw.number);
        }
        Some(snapshot)
    }

    /// The state at `moment`, where `walker` stands, of the pipeline that `viewer` runs on.
    fn gather(
        &self,
        moment: &Moment<'d>,
        viewer: &Moment<'d>,
        is_wanted: impl Fn(Key, &Held<'d>) -> bool,
        walker: &mut Walker<'d>,
    ) -> Snapshot<'d> {
        let settings = self
            .contexts
            .running
            .settings
            .iter()
            .filter_map(|(key, history)| {
                let setting = Some(&history.now).filter(|now| now.serial < moment.serial);
                Some((
                    *key,
                    setting
                        .or(history.before.as_ref())
                        .filter(|setting| is_wanted(*key, &setting.held))?,
                ))
            });
        let draw = Draw {
            kind: viewer.draw.kind,
            ..moment.draw
        };
        let mut in_force = Vec::with_capacity(self.contexts.running.settings.len());
        in_force.extend(settings);
        let gatherer = Gatherer::new(&self.rules, in_force, &moment.command, draw, walker);
        Snapshot {
            lacks_registers: self.contexts.running.registers > MAX_REGISTERS,
            ..gatherer.finish(self.reads_vertices)
        }
    }

    #[inline]
    fn track(&mut self, command: &Command<'d>) {
        let Some(layout) = command.layout else { return };
        let (rules, bytes) = (&*self.rules, &command.bytes);
        let rule = &rules.layouts[layout.id];
        let mut writer = Writer {
            context: &mut self.contexts.running,
            rules,
            origin: Origin::of(command),
            serial: self.serial,
        };
        let stored = || Stored {
            layout,
            bytes: bytes.clone(),
            kept: Vec::new(),
        };
        match (&rule.effect, rules.vertex_buffer) {
            (Effect::None, _) => {
                for &(offset, value) in self.draws.loads() {
                    writer.register(offset, value);
                }
            }
            (Effect::Indexed(index), _) => {
                writer.record(rule.key.at(index.read(bytes) as u32), stored())
            }
            (Effect::VertexBuffers, Some((layout, index))) => {
                for bytes in entries(bytes, layout) {
                    let key = rules.layouts[layout.id].key.at(index.read(&bytes) as u32);
                    writer.record(
                        key,
                        Stored {
                            layout,
                            bytes,
                            kept: Vec::new(),
                        },
                    );
                }
            }
            (Effect::Whole | Effect::VertexBuffers, _) => writer.record(rule.key, stored()),
            (Effect::Constants, _) => {
                if let Some(stage) = rule.stage {
                    writer.set(rule.key, Held::Constants(stage, stored()));
                }
            }
            (Effect::AllConstants, _) => {
                let (stages, flags) = (dword(bytes, 0) >> CONSTANT_STAGES_SHIFT, dword(bytes, 1));
                let indices = match flags & KEEPS_OTHER_BUFFERS {
                    0 => 1,
                    _ => (flags >> CONSTANT_BUFFERS_SHIFT & 0xf) << 1,
                };
                for stage in (0..CONSTANT_STAGES.len()).filter(|stage| stages >> stage & 1 != 0) {
                    for index in (0..5).filter(|index| indices >> index & 1 != 0) {
                        writer.set(
                            rules.constants[stage].at(index),
                            Held::Constants(CONSTANT_STAGES[stage], stored()),
                        );
                    }
                }
            }
        }
    }
}

impl<'d> Origin<'d> {
    pub(super) fn of(command: &Command<'d>) -> Self {
        Self {
            command: command.name().unwrap_or_default(),
            address: command.address,
            submission: command.submission,
        }
    }
}

/// The structs that follow a command's header. `layout` is not empty.
pub(super) fn entries<'d>(
    command: &Cow<'d, [u8]>,
    layout: &Layout,
) -> impl Iterator<Item = Cow<'d, [u8]>> {
    let size = layout.byte_length();
    (0..command.len().saturating_sub(4) / size).map(move |index| {
        let range = 4 + index * size..4 + (index + 1) * size;
        match command {
            Cow::Borrowed(bytes) => Cow::Borrowed(&bytes[range]),
            Cow::Owned(bytes) => Cow::Owned(bytes[range].to_vec()),
        }
    })
}

/// Applies one command to its context.
struct Writer<'t, 'd> {
    context: &'t mut Context<'d>,
    rules: &'t Rules<'d>,
    origin: Origin<'d>,
    serial: u64,
}

impl<'d> Writer<'_, 'd> {
    fn set(&mut self, key: Key, held: Held<'d>) {
        let now = Setting {
            origin: self.origin,
            serial: self.serial,
            held,
        };
        let latest_draw = self
            .context
            .latest
            .as_ref()
            .map_or(0, |latest| latest.serial);
        let settings = Arc::make_mut(&mut self.context.settings);
        match settings.get_mut(&key) {
            Some(history) if history.now.serial > latest_draw => history.now = now,
            Some(history) => history.before = Some(std::mem::replace(&mut history.now, now)),
            None => _ = settings.insert(key, History { now, before: None }),
        }
    }

    fn record(&mut self, key: Key, mut new: Stored<'d>) {
        let guards = &self.rules.layouts[new.layout.id].guards;
        if guards.iter().any(|guard| !guard.writes(&new.bytes))
            && let Some(History {
                now:
                    Setting {
                        origin,
                        held: Held::Record(old),
                        ..
                    },
                ..
            }) = self.context.settings.get(&key)
        {
            let mut bytes = new.bytes.to_vec();
            for guard in guards
                .iter()
                .filter(|guard| !guard.writes(&new.bytes) && guard.writes(&old.bytes))
            {
                guard.keep(&old.bytes, &mut bytes);
                for bits in &guard.bits {
                    let earlier = old.kept.iter().find(|(kept, _)| kept == bits);
                    new.kept
                        .push((bits.clone(), earlier.map_or(*origin, |(_, origin)| *origin)));
                }
            }
            new.bytes = bytes.into();
        }
        self.set(key, Held::Record(new));
    }

    fn register(&mut self, offset: u32, mut value: Option<u32>) {
        let key = Key::register(offset);
        if !self.context.settings.contains_key(&key) {
            self.context.registers += 1;
            if self.context.registers > MAX_REGISTERS {
                return;
            }
        }
        if let Some(new) = &mut value
            && self.rules.masked_registers.contains(&offset)
        {
            let old = match self
                .context
                .settings
                .get(&key)
                .map(|history| &history.now.held)
            {
                Some(Held::Register(Some(old))) => *old,
                _ => 0,
            };
            let mask = *new >> 16;
            *new = old & !mask | *new & (mask | 0xffff_0000);
        }
        self.set(key, Held::Register(value));
    }
}
