//! Takes the snapshot of a draw, and compares it with that of the draw before.

use rustc_hash::FxHashMap;

use super::gather::{Gatherer, Site};
use super::part::{Content, Group, MAX_REGISTERS, Name, Origin, Snapshot, Usage};
use super::succession::Succession;
use crate::hw::registers::identify;
use crate::hw::{BufferKind, DrawKind, Need, Section, Sets, Stage};
use crate::machine::{self, Command, Setting, Time, Walker};
use crate::model::draw::{Counted, Draw};
use crate::model::referent::Referent;

/// What a snapshot holds besides the state that commands set.
#[derive(Clone, Copy, Default)]
pub(crate) struct Detail {
    /// The indices and attributes of the draw's first vertices.
    pub vertex_data: bool,
}

/// Takes a command that a draw uses. What that points to is still listed.
pub(crate) type Sieve<'s, 'd> = &'s mut dyn FnMut(Name<'d>, Group, &Setting);

impl<'d> Walker<'d> {
    /// As [`snapshot`](Self::snapshot), less the groups of parts that are plainly as in the last of `succession`.
    ///
    /// With a `sieve` it has no commands or registers either, and is in no order.
    pub(crate) fn next_snapshot(
        &mut self,
        command: &Command<'d>,
        detail: Detail,
        succession: &mut Succession,
        sieve: Option<Sieve<'_, 'd>>,
    ) -> Option<Snapshot<'d>> {
        self.snapshot_for(command.draw_kind?, command, detail, succession, sieve)
    }

    /// The state at `command`, the latest one, if it is a draw.
    pub(crate) fn snapshot(
        &mut self,
        command: &Command<'d>,
        detail: Detail,
    ) -> Option<Snapshot<'d>> {
        self.next_snapshot(command, detail, &mut Succession::default(), None)
    }

    /// The state at `command` of the pipeline that draws of `kind` run on.
    fn snapshot_for(
        &mut self,
        kind: DrawKind,
        command: &Command<'d>,
        detail: Detail,
        succession: &mut Succession,
        mut sieve: Option<Sieve<'_, 'd>>,
    ) -> Option<Snapshot<'d>> {
        let mut work = self.work(command)?;
        let draw = Draw {
            kind,
            ..Draw::of(&mut work)?
        };
        let mut gatherer = Gatherer::new(work, draw);
        let is_whole = succession.advance(&gatherer.work, gatherer.needs);
        gatherer.snapshot.renewed = (!is_whole).then(Vec::new);
        gatherer.renew(Group::DRAW);
        gatherer.add_draw();
        gatherer.add_settings(succession, &mut sieve);
        if detail.vertex_data {
            gatherer.group = Group::DRAW;
            gatherer.add_vertex_data();
        }
        if sieve.is_some() {
            return Some(gatherer.snapshot);
        }
        if succession.take_registers(gatherer.work.state.registers) || is_whole {
            gatherer.renew(Group::REGISTERS);
            gatherer.add_registers();
        }
        Some(gatherer.snapshot.by_section())
    }
}

impl<'d> Snapshot<'d> {
    /// Gives each part what it held at draw `previous`. `walker` is moved there.
    pub fn compare_with(&mut self, previous: u64, walker: &mut Walker<'d>, detail: Detail) {
        let (command, first) = (walker.seek_draw(previous), &mut Succession::default());
        let Some(earlier) = command
            .and_then(|command| walker.snapshot_for(self.draw.kind, &command, detail, first, None))
        else {
            return;
        };
        let parts = earlier.parts.into_iter();
        self.compare_with_parts(&earlier.draw, parts.map(|part| (part.name, part.content)));
    }

    /// The same, given that draw and at least those of its parts that this snapshot has.
    pub(super) fn compare_with_parts(
        &mut self,
        earlier: &Draw<'d>,
        parts: impl IntoIterator<Item = (Name<'d>, Content<'d>)>,
    ) {
        let mut contents = FxHashMap::from_iter(parts);
        contents.insert(
            Name::COUNTS,
            Content::Counts(earlier.shape, earlier.counted),
        );
        for part in &mut self.parts {
            part.before = contents.remove(&part.name).map(Box::new);
        }
        self.previous = Some(earlier.number);
    }
}

impl<'w, 'd> Gatherer<'w, 'd> {
    /// The parts that are added next are all that `group` has.
    fn renew(&mut self, group: Group) {
        self.group = group;
        if let Some(renewed) = &mut self.snapshot.renewed {
            renewed.push(group);
        }
    }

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

    fn add_settings(&mut self, succession: &mut Succession, sieve: &mut Option<Sieve<'_, 'd>>) {
        let state = self.work.state;
        for (position, setting) in state.settings.iter() {
            // A stage's constants are several settings, of which the first stands for all.
            let stage = state.hardware.constants_stage(position);
            let time = match stage {
                None => setting.time,
                Some((stage, place))
                    if (place.first..position)
                        .all(|earlier| state.settings.get(earlier).is_none()) =>
                {
                    let times = state
                        .constant_settings(stage)
                        .map(|(_, setting)| setting.time);
                    times.fold(setting.time, Time::max)
                }
                Some(_) => continue,
            };
            let group = Group::of_setting(stage.map_or(position, |(_, place)| place.first));
            if succession.is_settled(group, time) {
                continue;
            }
            self.renew(group);
            let changing_reads = self.work.memory.changing_reads();
            match stage {
                Some((stage, _)) => self.add_constants(stage, sieve.is_none()),
                None => self.add_setting(position, setting, sieve),
            }
            if self.work.memory.changing_reads() == changing_reads {
                succession.settle(group, time);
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
                sieve(Name::plain(&layout.name, index), self.group, setting);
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
