//! Takes the snapshot of a draw, and compares it with that of the draw before.

use rustc_hash::FxHashMap;

use super::gather::{Gatherer, Site};
use super::part::{Content, MAX_REGISTERS, Name, Origin, Snapshot, Usage};
use crate::hw::registers::identify;
use crate::hw::{BufferKind, DrawKind, Need, Section, Sets, Stage};
use crate::machine::{self, Command, Setting, Walker};
use crate::model::draw::{Counted, Draw};
use crate::model::referent::Referent;

/// What a snapshot holds besides the state that commands set.
#[derive(Clone, Copy, Default)]
pub(crate) struct Detail {
    /// The indices and attributes of the draw's first vertices.
    pub vertex_data: bool,
}

/// Takes a command that a draw uses, with its position among the settings. What that points to is still listed.
pub(crate) type Sieve<'s, 'd> = &'s mut dyn FnMut(Name<'d>, usize, &Setting);

impl<'d> Walker<'d> {
    /// As [`snapshot`](Self::snapshot), in no order, for a caller that keeps track of registers and commands itself and so pays only for those that change.
    pub(crate) fn sifted_snapshot(
        &mut self,
        command: &Command<'d>,
        detail: Detail,
        sieve: Sieve<'_, 'd>,
    ) -> Option<Snapshot<'d>> {
        self.snapshot_for(command.draw_kind?, command, detail, Some(sieve))
    }

    /// The state at `command`, the latest one, if it is a draw.
    pub(crate) fn snapshot(
        &mut self,
        command: &Command<'d>,
        detail: Detail,
    ) -> Option<Snapshot<'d>> {
        self.snapshot_for(command.draw_kind?, command, detail, None)
    }

    /// The state at `command` of the pipeline that draws of `kind` run on.
    fn snapshot_for(
        &mut self,
        kind: DrawKind,
        command: &Command<'d>,
        detail: Detail,
        mut sieve: Option<Sieve<'_, 'd>>,
    ) -> Option<Snapshot<'d>> {
        let mut work = self.work(command)?;
        let draw = Draw {
            kind,
            ..Draw::of(&mut work)?
        };
        let mut gatherer = Gatherer::new(work, draw);
        gatherer.add_draw();
        gatherer.add_settings(&mut sieve);
        if detail.vertex_data {
            gatherer.add_vertex_data();
        }
        if sieve.is_some() {
            return Some(gatherer.snapshot);
        }
        gatherer.add_registers();
        Some(gatherer.snapshot.by_section())
    }
}

impl<'d> Snapshot<'d> {
    /// Gives each part what it held at draw `previous`. `walker` is moved there.
    pub fn compare_with(&mut self, previous: u64, walker: &mut Walker<'d>, detail: Detail) {
        let command = walker.seek_draw(previous);
        let Some(earlier) =
            command.and_then(|command| walker.snapshot_for(self.draw.kind, &command, detail, None))
        else {
            return;
        };
        let counts = Content::Counts(earlier.draw.shape, earlier.draw.counted);
        let mut contents: FxHashMap<_, _> = earlier
            .parts
            .into_iter()
            .map(|part| (part.name, part.content))
            .collect();
        contents.insert(Name::COUNTS, counts);
        for part in &mut self.parts {
            part.before = contents.remove(&part.name).map(Box::new);
        }
        self.previous = Some(previous);
    }
}

impl<'w, 'd> Gatherer<'w, 'd> {
    fn add_draw(&mut self) {
        let (command, hardware) = (self.work.command, self.work.state.hardware);
        let Some(layout) = command.layout else { return };
        let site = Site {
            section: Section::Draw,
            stage: None,
            origin: Origin::of(machine::Site::of(command), hardware),
        };
        let bytes = command.bytes.clone();
        self.add(
            site,
            Name::plain(&layout.name, None),
            None,
            Content::Record { layout, bytes },
        );
        let Draw {
            shape,
            counted,
            counts_from,
            ..
        } = self.snapshot.draw;
        if counted != Counted::Command {
            self.add(site, Name::COUNTS, None, Content::Counts(shape, counted))
                .written_by = counts_from;
        }
        self.follow(self.work.meaning, &command.bytes);
        let section = Section::Compute;
        self.add_found(Site { section, ..site });
        self.add_rays(Site { section, ..site });
    }

    fn add_settings(&mut self, sieve: &mut Option<Sieve<'_, 'd>>) {
        let state = self.work.state;
        let constants = Stage::CLASSIC.map(|stage| (stage, state.hardware.constants(stage)));
        let mut stages_done = Vec::new();
        for (position, setting) in state.settings.iter() {
            match constants
                .iter()
                .find(|(_, place)| place.is_some_and(|place| place.contains(position)))
            {
                Some((stage, _)) if stages_done.contains(stage) => {}
                Some((stage, _)) => {
                    stages_done.push(*stage);
                    self.add_constants(*stage, sieve.is_none());
                }
                None => self.add_setting(position, setting, sieve),
            }
        }
    }

    fn add_setting(
        &mut self,
        position: usize,
        setting: &Setting,
        sieve: &mut Option<Sieve<'_, 'd>>,
    ) {
        let state = self.work.state;
        let layout = state.hardware.layout(setting.layout);
        let meaning = state.hardware.meaning(layout);
        let Some(home) = meaning
            .home
            .filter(|home| home.section.serves(self.snapshot.draw.kind))
        else {
            return;
        };
        let site = Site {
            section: home.section,
            stage: if let Need::Stage(stage) = home.need {
                Some(stage)
            } else {
                None
            },
            origin: Origin::of(setting.site, state.hardware),
        };
        let index = match meaning.sets {
            Sets::Element(place, _) => Some((position - place.first) as u32),
            _ => None,
        };
        let is_needed = self.is_needed(home.need, index.unwrap_or(0));
        match sieve {
            Some(_) if !is_needed || self.usage_at(site) != Usage::Used => return,
            // Inline data may hold addresses, which only memory can tell.
            Some(sieve) if meaning.descriptor.is_none() => {
                sieve(Name::plain(&layout.name, index), position, setting);
                if meaning.has_pointers() {
                    self.follow(meaning, setting.bytes(state.file));
                    self.add_found(site);
                }
                return;
            }
            _ if self.add_vertex_elements(position, setting, site).is_some() => return,
            _ => {}
        }
        let bytes = setting.lasting_bytes(state.file);
        let part = self.add(
            site,
            Name::plain(&layout.name, index),
            None,
            Content::Record { layout, bytes },
        );
        let kept = setting.kept().iter();
        part.kept = kept
            .map(|(bits, site)| (bits.clone(), Origin::of(*site, state.hardware)))
            .collect();
        if !is_needed {
            part.usage = Usage::Unused;
        }
        // What an unused pointer leads to may long since have been freed.
        if part.usage == Usage::Used {
            self.follow(meaning, setting.bytes(state.file));
            self.add_found(site);
        }
    }

    /// Each element is a part of its own. Returns `None` if `setting` is another command.
    fn add_vertex_elements(
        &mut self,
        position: usize,
        setting: &Setting,
        site: Site<'d>,
    ) -> Option<()> {
        let fields = self.fetch.as_ref().as_ref().filter(|fields| {
            fields
                .elements
                .place()
                .is_some_and(|place| place.first == position)
        })?;
        let state = self.work.state;
        let layout = state.hardware.layout(fields.element_layout);
        for (index, bytes) in
            (0..).zip(setting.bytes(state.file)[4..].chunks_exact(layout.byte_length()))
        {
            let bytes = bytes.to_vec().into();
            self.add(
                site,
                Name::plain(&layout.name, Some(index)),
                None,
                Content::Record { layout, bytes },
            );
        }
        Some(())
    }

    fn add_constants(&mut self, stage: Stage, with_commands: bool) {
        let (state, section) = (self.work.state, Section::of_stage(stage));
        if !section.serves(self.snapshot.draw.kind) {
            return;
        }
        let site_of = |setting: &Setting| Site {
            section,
            stage: Some(stage),
            origin: Origin::of(setting.site, state.hardware),
        };
        for (only, setting) in state.constant_settings(stage) {
            let layout = state.hardware.layout(setting.layout);
            let meaning = state.hardware.meaning(layout);
            self.snapshot
                .unbound
                .extend(meaning.unbound().map(|missing| (&*layout.name, missing)));
            if !with_commands {
                continue;
            }
            let name = Name::Plain {
                stage: matches!(meaning.sets, Sets::SharedConstants).then_some(stage),
                stem: &layout.name,
                index: only,
            };
            let bytes = setting.lasting_bytes(state.file);
            self.add(
                site_of(setting),
                name,
                None,
                Content::Record { layout, bytes },
            );
        }
        if self.is_idle(Some(stage)) {
            return;
        }
        // The hardware joins them end to end, so their order matters and their numbers do not.
        for (index, (pointer, setting)) in
            (0..).zip(state.constant_buffers(stage).into_iter().flatten())
        {
            self.follow_pointer(pointer);
            if let Some(Referent::Buffer(buffer)) = self.found.pop() {
                self.add_data(
                    site_of(setting),
                    BufferKind::Curbe.name(),
                    Some(index),
                    buffer,
                );
            }
        }
    }

    fn add_registers(&mut self) {
        let state = self.work.state;
        self.snapshot.lacks_registers = state.registers.iter().len() > MAX_REGISTERS;
        for (offset, value, site) in state.registers.iter().take(MAX_REGISTERS) {
            let identity = identify(offset, state.hardware.definitions());
            let site = Site {
                section: Section::Registers,
                stage: None,
                origin: Origin::of(*site, state.hardware),
            };
            let name = Name::Register {
                offset,
                name: identity.map(|identity| identity.name),
            };
            let content = Content::Register {
                layout: identity
                    .and_then(|identity| identity.layout)
                    .filter(|layout| layout.length == 1),
                value: value.value().map(u32::to_le_bytes),
            };
            self.add(site, name, None, content).written_by = value
                .source
                .as_ref()
                .ok()
                .and_then(|source| source.writer());
        }
    }
}
