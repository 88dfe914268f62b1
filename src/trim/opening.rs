//! The commands that bring a new context to the state of the original's.

use super::pages::Wanted;
use super::uses::Uses;
use crate::hw::encode::{Commands, PipelineSelect};
use crate::hw::registers::SET_PREDICATE_RESULT;
use crate::hw::{DrawKind, Section};
use crate::machine::{Setting, State, Walker};
use crate::spec::Record;

/// A context's state, but for the loads of registers whose values are unknown.
pub(super) struct Opening {
    pub commands: Commands,
    pub unknown_registers: Vec<u32>,
    /// The predicate that skips commands, which must not skip those that set the state. `Some(None)` is unknown.
    pub skipping: Option<Option<u32>>,
}

impl Opening {
    /// Takes the state that work of these `kinds` needs, and adds what it points to to `wanted`.
    pub fn of(
        walker: &mut Walker<'_>,
        kinds: &[DrawKind],
        commands: Commands,
        wanted: &mut Wanted,
    ) -> Self {
        let mut opening = Self {
            commands,
            unknown_registers: Vec::new(),
            skipping: None,
        };
        let state = walker.state();
        // Some registers say how the pointers of later commands are meant.
        opening.add_registers(state);
        let settings = needed_settings(state, kinds);
        opening.add_settings(state, &settings);
        let (hardware, file) = (state.hardware, state.file);
        for (_, setting) in &settings {
            let record = Record::new(hardware.layout(setting.layout), setting.bytes(file));
            let mut referents = Vec::new();
            walker.referents_now(record, &mut referents);
            Uses {
                wanted,
                memory: walker.memory(),
            }
            .add_command(record, &referents);
        }
        opening
    }

    fn add_registers(&mut self, state: State<'_, '_>) {
        for (key, value, _) in state.registers.iter() {
            match (key, value.known()) {
                (SET_PREDICATE_RESULT, value) => self.skipping = Some(value),
                (_, Some(value)) => self.commands.load_register(key, value),
                (_, None) => self.unknown_registers.push(key),
            }
        }
    }

    /// The heaps come first, since pointers count from them. Each pipeline is selected while it is given its state.
    fn add_settings(&mut self, state: State<'_, '_>, settings: &[(Section, Setting)]) {
        let select = settings
            .iter()
            .find_map(|(_, setting)| PipelineSelect::decode(setting.bytes(state.file)));
        let is_for_other = |section: Section| {
            select.is_some_and(|select| {
                if select.is_3d() {
                    section == Section::Compute
                } else {
                    section.is_3d()
                }
            })
        };
        self.add_some(state, settings, |section| section == Section::Context);
        if let Some(select) =
            select.filter(|_| settings.iter().any(|(section, _)| is_for_other(*section)))
        {
            self.commands.bytes.extend(select.opposite().0);
            self.add_some(state, settings, is_for_other);
            self.commands.bytes.extend(select.0);
        }
        self.add_some(state, settings, |section| {
            section != Section::Context && !is_for_other(section)
        });
    }

    fn add_some(
        &mut self,
        state: State<'_, '_>,
        settings: &[(Section, Setting)],
        is_wanted: impl Fn(Section) -> bool,
    ) {
        let wanted: Vec<&Setting> = settings
            .iter()
            .filter(|(section, _)| is_wanted(*section))
            .map(|(_, setting)| setting)
            .collect();
        // One command may have made several settings: the same for several stages, or one with each of its structs.
        for together in wanted.chunk_by(|a, b| a.time == b.time) {
            let first = together[0];
            match first
                .site
                .layout
                .map(|id| id as usize)
                .filter(|id| *id != first.layout)
            {
                Some(command) => {
                    let structs: Vec<&[u8]> = together
                        .iter()
                        .map(|setting| setting.bytes(state.file))
                        .collect();
                    self.commands
                        .add_list(state.hardware.layout(command), &structs.concat());
                }
                None => self.commands.bytes.extend(first.bytes(state.file)),
            }
        }
    }
}

/// In the order in which they were made, but for the choice of pipeline, which is first.
fn needed_settings(state: State<'_, '_>, kinds: &[DrawKind]) -> Vec<(Section, Setting)> {
    let needed = state.settings.iter().filter_map(|(_, setting)| {
        let meaning = state
            .hardware
            .meaning(state.hardware.layout(setting.layout));
        // A depth clear is kept as a setting too, and must not run twice.
        let section = meaning
            .home
            .filter(|_| !meaning.is_work(setting.bytes(state.file), state.pipeline))?
            .section;
        let is_needed =
            section == Section::Context || kinds.iter().any(|kind| section.serves(*kind));
        is_needed.then(|| (section, setting.clone()))
    });
    let mut settings: Vec<_> = needed.collect();
    settings.sort_by_key(|(_, setting)| {
        (
            PipelineSelect::decode(setting.bytes(state.file)).is_none(),
            setting.time,
        )
    });
    settings
}
