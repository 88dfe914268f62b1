//! Turns the commands in force into parts, following their pointers.

use std::borrow::Cow;

use super::rules::{Key, Need, Rules};
use super::tracker::{Held, Setting, Stored, entries};
use super::{Content, Name, Origin, Part, Section, Snapshot, Usage};
use crate::analysis::draws::{Draw, Source, Work};

use crate::spec::Slot;
use crate::walk::{BufferKind, Command, DrawKind, Referent, Stage, Walker};

const LOAD_ONE_REGISTER: u32 = 0x1100_0001;
const VERTEX_STAGES: [Stage; 4] = [
    Stage::Vertex,
    Stage::TessControl,
    Stage::TessEval,
    Stage::Geometry,
];
const MESH_STAGES: [Stage; 2] = [Stage::Task, Stage::Mesh];

pub(super) struct Gatherer<'g, 'd> {
    pub rules: &'g Rules<'d>,
    /// In order of their keys.
    settings: Vec<(Key, &'g Setting<'d>)>,
    pub command: &'g Command<'d>,
    pub walker: &'g mut Walker<'d>,
    pub snapshot: Snapshot<'d>,
    pub found: Vec<Referent<'d>>,
    /// A bit for each vertex buffer that is read, and the number of vertex elements, if those are known.
    fetched: Option<(u64, u32)>,
}

/// What the parts behind one command have in common.
#[derive(Clone, Copy)]
pub(super) struct Site<'d> {
    pub section: Section,
    pub stage: Option<Stage>,
    pub origin: Origin<'d>,
}

impl<'g, 'd> Gatherer<'g, 'd> {
    pub fn new(
        rules: &'g Rules<'d>,
        settings: Vec<(Key, &'g Setting<'d>)>,
        command: &'g Command<'d>,
        draw: Draw<'d>,
        walker: &'g mut Walker<'d>,
    ) -> Self {
        let snapshot = Snapshot {
            draw,
            parts: Vec::with_capacity(2 * settings.len()),
            idle_stages: Vec::new(),
            previous: None,
            unbound: Vec::new(),
            lacks_registers: false,
        };
        Self {
            rules,
            settings,
            command,
            walker,
            snapshot,
            found: Vec::new(),
            fetched: None,
        }
    }

    pub fn finish(mut self, reads_vertices: bool) -> Snapshot<'d> {
        self.find_idle_stages();
        self.fetched = self.fetched_buffers();
        self.add_draw();
        for position in 0..self.settings.len() {
            let (key, setting) = self.settings[position];
            match &setting.held {
                Held::Record(stored) => self.add_record(key, setting.origin, stored),
                Held::Constants(stage, _)
                    if position == 0 || self.settings[position - 1].0.at(0) != key.at(0) =>
                {
                    self.add_constants(*stage, position);
                }
                Held::Constants(..) => {}
                Held::Register(value) => self.add_register(key.index(), *value, setting.origin),
            }
        }
        if reads_vertices {
            self.add_vertex_data();
        }
        self.snapshot
    }

    pub fn stored(&self, key: Key) -> Option<(&'g Stored<'d>, Origin<'d>)> {
        let position = self
            .settings
            .binary_search_by_key(&key, |(key, _)| *key)
            .ok()?;
        let setting = self.settings[position].1;
        match &setting.held {
            Held::Record(stored) => Some((stored, setting.origin)),
            _ => None,
        }
    }

    fn find_idle_stages(&mut self) {
        let state = self.walker.state();
        let idle = &mut self.snapshot.idle_stages;
        match self.snapshot.draw.kind {
            DrawKind::Draw => idle.extend(MESH_STAGES),
            DrawKind::Mesh => idle.extend(VERTEX_STAGES),
            _ => return,
        }
        let stages = VERTEX_STAGES
            .into_iter()
            .chain(MESH_STAGES)
            .chain([Stage::Clip, Stage::Fragment]);
        idle.extend(stages.filter(|stage| {
            state
                .stage(*stage)
                .is_some_and(|stage| stage.kernel.is_none())
        }));
        for (_, setting) in &self.settings {
            if let Held::Record(stored) = &setting.held
                && let Some((stage, flag)) = self.rules.layouts[stored.layout.id].switch
                && !flag.is_set(&stored.bytes)
            {
                idle.push(stage);
            }
        }
    }

    pub fn is_idle(&self, stage: Option<Stage>) -> bool {
        stage.is_some_and(|stage| self.snapshot.idle_stages.contains(&stage))
    }

    fn fetched_buffers(&self) -> Option<(u64, u32)> {
        let fields = self.rules.fetch.as_ref()?;
        let (mut buffers, mut count) = (0, 0);
        for element in entries(&self.stored(fields.elements)?.0.bytes, fields.element) {
            if fields.reads_memory(&element) {
                buffers |= 1 << (fields.buffer_index.read(&element) % 64);
            }
            count += 1;
        }
        Some((buffers, count))
    }

    fn is_needed(&self, need: Need, index: u32) -> bool {
        match need {
            Need::Always => true,
            Need::Indices => {
                matches!(self.snapshot.draw.work, Work::Vertices(vertices) if vertices.is_indexed)
            }
            Need::VertexBuffer => self
                .fetched
                .is_none_or(|(buffers, _)| buffers >> (index % 64) & 1 != 0),
            Need::VertexElement => self.fetched.is_none_or(|(_, count)| index < count),
            Need::StreamOutput => {
                let is_on =
                    |(key, flag): (Key, Slot)| Some(flag.is_set(&self.stored(key)?.0.bytes));
                self.rules.stream_output.and_then(is_on).unwrap_or(false)
            }
        }
    }

    pub fn add(
        &mut self,
        site: Site<'d>,
        name: Name<'d>,
        address: Option<u64>,
        content: Content<'d>,
    ) -> &mut Part<'d> {
        let is_bypassed = self.snapshot.draw.kind == DrawKind::Mesh
            && matches!(site.section, Section::VertexFetch | Section::StreamOutput);
        let usage = if is_bypassed || self.is_idle(site.stage) {
            Usage::Unused
        } else {
            Usage::Used
        };
        let (last, parts) = (self.snapshot.parts.len(), &mut self.snapshot.parts);
        parts.push(Part {
            section: site.section,
            name,
            set_by: site.origin,
            kept: Vec::new(),
            address,
            usage,
            content,
            before: None,
        });
        &mut parts[last]
    }

    fn add_draw(&mut self) {
        let Some(layout) = self.command.layout else {
            return;
        };
        let mut site = Site {
            section: Section::Draw,
            stage: None,
            origin: Origin::of(self.command),
        };
        let bytes = self.command.bytes.clone();
        self.add(
            site,
            Name::plain(&layout.name, None),
            None,
            Content::Record { layout, bytes },
        );
        let Draw { work, source, .. } = self.snapshot.draw;
        if source != Source::Command {
            self.add(site, Name::COUNTS, None, Content::Counts(work, source));
        }
        site.section = Section::Compute;
        self.walker.referents_now(self.command, &mut self.found);
        self.add_found(site);
    }

    fn add_record(&mut self, key: Key, origin: Origin<'d>, stored: &Stored<'d>) {
        let (layout, rule) = (stored.layout, &self.rules.layouts[stored.layout.id]);
        let site = Site {
            section: rule.section,
            stage: rule.stage,
            origin,
        };
        if !site.section.serves(self.snapshot.draw.kind) {
            return;
        }
        if let Some(fields) = self
            .rules
            .fetch
            .as_ref()
            .filter(|fields| fields.elements == key)
        {
            for (index, bytes) in (0..).zip(entries(&stored.bytes, fields.element)) {
                let layout = fields.element;
                self.add(
                    site,
                    Name::plain(&layout.name, Some(index)),
                    None,
                    Content::Record { layout, bytes },
                );
            }
            return;
        }
        let is_needed = self.is_needed(rule.need, key.index());
        let name = Name::plain(&layout.name, rule.is_array.then_some(key.index()));
        let part = self.add(
            site,
            name,
            None,
            Content::Record {
                layout,
                bytes: stored.bytes.clone(),
            },
        );
        part.kept.clone_from(&stored.kept);
        if !is_needed {
            part.usage = Usage::Unused;
        }
        // What an unused pointer leads to may long since have been freed.
        if part.usage == Usage::Used {
            self.follow(stored);
            self.add_found(site);
        }
    }

    fn follow(&mut self, stored: &Stored<'d>) {
        let command = Command {
            layout: Some(stored.layout),
            bytes: stored.bytes.clone(),
            ..*self.command
        };
        self.walker.referents_now(&command, &mut self.found);
    }

    /// The settings from `position` on start with `stage`'s constants.
    fn add_constants(&mut self, stage: Stage, position: usize) {
        let section = Section::of_stage(stage);
        if !section.serves(self.snapshot.draw.kind) {
            return;
        }
        let (mut buffers, mut whole_serial) = ([None; 4], 0);
        let place = self.settings[position].0.at(0);
        for index in position..self.settings.len() {
            let (key, setting) = self.settings[index];
            let (Held::Constants(_, stored), true) = (&setting.held, key.at(0) == place) else {
                break;
            };
            let (layout, only) = (stored.layout, key.index().checked_sub(1));
            if only.is_none() {
                whole_serial = setting.serial;
            } else if setting.serial < whole_serial {
                continue;
            }
            let site = Site {
                section,
                stage: Some(stage),
                origin: setting.origin,
            };
            let is_shared = self.rules.layouts[layout.id].stage.is_none();
            let name = Name::Plain {
                stage: is_shared.then_some(stage),
                stem: &layout.name,
                index: only,
            };
            self.add(
                site,
                name,
                None,
                Content::Record {
                    layout,
                    bytes: stored.bytes.clone(),
                },
            );
            self.follow(stored);
            for (number, slot) in (0..)
                .zip(&mut buffers)
                .filter(|(number, _)| only.is_none_or(|only| only == *number))
            {
                *slot = self.found.iter().find_map(|referent| match referent {
                    Referent::Buffer(buffer)
                        if buffer.kind == (BufferKind::Constants { index: number }) =>
                    {
                        Some((site, *buffer))
                    }
                    _ => None,
                });
            }
            self.add_found(site);
        }
        if !self.is_idle(Some(stage)) {
            // The hardware joins them end to end, so their order matters and their numbers do not.
            for (index, (site, buffer)) in (0..).zip(buffers.into_iter().flatten()) {
                self.add_data(site, "push constants", Some(index), buffer);
            }
        }
    }

    fn add_register(&mut self, offset: u32, value: Option<u32>, origin: Origin<'d>) {
        // The walker names the registers that a command loads, so it is shown a load of this one.
        let bytes = [LOAD_ONE_REGISTER, offset, 0].map(u32::to_le_bytes);
        let load = Command {
            layout: self.rules.load_register,
            bytes: Cow::Owned(bytes.concat()),
            ..*self.command
        };
        self.walker.referents_now(&load, &mut self.found);
        let (name, layout) = match self.found.pop() {
            Some(Referent::Register(access)) => (
                access.name,
                access.layout.filter(|layout| layout.length == 1),
            ),
            _ => (None, None),
        };
        let site = Site {
            section: Section::Registers,
            stage: None,
            origin,
        };
        let value = value.map(u32::to_le_bytes);
        self.add(
            site,
            Name::Register { offset, name },
            None,
            Content::Register { layout, value },
        );
    }
}
