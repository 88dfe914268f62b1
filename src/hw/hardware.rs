//! One generation's definitions, with what they mean.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use super::binder::Binder;
use super::commands::{self, Meaning};
use super::places::{self, Home, Place};
use super::stage::Stage;
use super::state_fields::{StateCommand, StateField};
use super::surface::SurfaceDecoder;
use super::{guards, registers, work};
use crate::device::Generation;
use crate::memo::Memo;
use crate::spec::{Definitions, Enum, Layout};

pub(crate) struct Hardware {
    definitions: Definitions,
    /// By layout id.
    homes: Vec<Option<Home>>,
    /// By layout id. Each is bound when it is first needed, which keeps start-up short.
    meanings: Vec<OnceLock<Meaning>>,
    setting_count: usize,
    constants: [Option<Place>; Stage::COUNT],
    /// By position in a context's row.
    constants_stages: Vec<Option<Stage>>,
    stage_commands: [StateCommand; Stage::COUNT],
    surface_state: Option<Arc<Layout>>,
    sampler_state: Option<Arc<Layout>>,
    surfaces: OnceLock<Option<SurfaceDecoder>>,
    topologies: OnceLock<Option<Arc<Enum>>>,
    masked_registers: OnceLock<Vec<u32>>,
    bound: Memo,
}

impl Hardware {
    pub fn new(definitions: Definitions) -> Self {
        let (homes, setting_count) = places::homes(&definitions);
        let mut constants = [None; Stage::COUNT];
        for stage in Stage::CLASSIC {
            let layout = definitions.layout(&places::constants_command(stage));
            constants[stage as usize] = layout.and_then(|layout| homes[layout.id]?.place);
        }
        let stage_at = |position: usize| {
            let is_there = |stage: &Stage| {
                constants[*stage as usize].is_some_and(|place: Place| place.contains(position))
            };
            Stage::CLASSIC.into_iter().find(is_there)
        };
        let mut stage_commands = [StateCommand::default(); Stage::COUNT];
        for stage in Stage::OF_VERTEX_DRAW.into_iter().chain(Stage::OF_MESH_DRAW) {
            let layout = commands::stage_command(stage, definitions.generation())
                .and_then(|name| definitions.layout(name));
            stage_commands[stage as usize] =
                StateCommand(layout.and_then(|layout| homes[layout.id]?.place));
        }
        Self {
            stage_commands,
            constants_stages: (0..setting_count).map(stage_at).collect(),
            meanings: homes.iter().map(|_| OnceLock::new()).collect(),
            homes,
            setting_count,
            constants,
            surface_state: definitions.layout("RENDER_SURFACE_STATE").cloned(),
            sampler_state: definitions.layout("SAMPLER_STATE").cloned(),
            surfaces: OnceLock::new(),
            topologies: OnceLock::new(),
            masked_registers: OnceLock::new(),
            bound: Memo::default(),
            definitions,
        }
    }

    #[inline]
    pub fn definitions(&self) -> &Definitions {
        &self.definitions
    }

    #[inline]
    pub fn generation(&self) -> Generation {
        self.definitions.generation()
    }

    /// The layout with this id, which must come from these definitions.
    #[inline]
    pub fn layout(&self, id: usize) -> &Layout {
        self.definitions.layout_by_id(id)
    }

    #[inline]
    pub fn meaning(&self, layout: &Layout) -> &Meaning {
        self.meanings[layout.id].get_or_init(|| {
            let definitions = &self.definitions;
            Meaning::bind(
                Binder {
                    definitions,
                    layout,
                },
                self.homes[layout.id],
            )
        })
    }

    /// A set of fields, such as [`TargetFields`](super::TargetFields). `bind` runs once for each type.
    pub fn bound<T: Any + Send + Sync>(&self, bind: fn(&Self) -> T) -> Arc<T> {
        self.bound.get_or_make(|| bind(self))
    }

    /// The length of a context's row of settings.
    pub fn setting_count(&self) -> usize {
        self.setting_count
    }

    /// Where a stage's push constants are kept.
    pub fn constants(&self, stage: Stage) -> Option<Place> {
        self.constants[stage as usize]
    }

    /// The stage whose push constants are kept at `position` and around it.
    #[inline]
    pub fn constants_stage(&self, position: usize) -> Option<(Stage, Place)> {
        let stage = (*self.constants_stages.get(position)?)?;
        Some((stage, self.constants(stage)?))
    }

    /// The command that gives a 3D stage its kernels.
    pub fn stage_command(&self, stage: Stage) -> StateCommand {
        self.stage_commands[stage as usize]
    }

    pub fn surface_state(&self) -> Option<&Layout> {
        self.surface_state.as_deref()
    }

    pub fn sampler_state(&self) -> Option<&Layout> {
        self.sampler_state.as_deref()
    }

    pub fn surfaces(&self) -> Option<&SurfaceDecoder> {
        let bind = || SurfaceDecoder::bind(&self.definitions);
        self.surfaces.get_or_init(bind).as_ref()
    }

    pub fn topology_name(&self, number: u8) -> Option<&str> {
        let bind = || work::topology_names(self.binder("3DPRIMITIVE")?);
        let names = self.topologies.get_or_init(bind).as_ref()?;
        names.name_of(number.into())
    }

    /// Whether the upper half of a value for the register says which bits of its lower half to write.
    pub fn is_masked_register(&self, key: u32) -> bool {
        let defined = self.masked_registers.get_or_init(|| {
            let registers = self
                .definitions
                .layouts()
                .filter(|layout| layout.length == 1);
            let offset_if_masked = |layout: &Layout| {
                layout
                    .mmio_offset
                    .filter(|_| guards::has_write_mask(layout, 0))
            };
            registers.filter_map(offset_if_masked).collect()
        });
        registers::is_known_to_be_masked(key) || defined.contains(&key)
    }

    pub(super) fn binder(&self, name: &str) -> Option<Binder<'_>> {
        Binder::named(&self.definitions, name).ok()
    }

    /// The state command called `name`.
    pub(super) fn state_command(&self, name: &str) -> StateCommand {
        let layout = self.definitions.layout(name);
        StateCommand(layout.and_then(|layout| self.homes[layout.id]?.place))
    }

    /// The first of `fields` that the state command called `command` has.
    pub(super) fn state_field(&self, command: &str, fields: &[&str]) -> StateField {
        StateField::new(self.state_command(command), self.binder(command), fields)
    }
}
