//! The kernels that a piece of work runs.

use super::follow::{Follower, pointers_in};
use super::referent::{Referent, Shader};
use crate::hw::{DrawKind, LaunchFields, Meaning, Pointer, Stage};
use crate::machine::Work;
use crate::spec::Layout;

#[derive(Default)]
pub(crate) struct Shaders<'d> {
    /// In pipeline order, and the narrowest first.
    pub shaders: Vec<Shader>,
    /// Commands whose kernels cannot be found, and the field or struct that the definitions lack.
    pub unbound: Vec<(&'d str, &'d str)>,
    /// A command that gives kernels, if the definitions know it only by name.
    pub undefined: Option<&'d str>,
}

impl<'d> Shaders<'d> {
    pub fn of(work: &mut Work<'_, 'd>) -> Self {
        let (mut shaders, state) = (Self::default(), work.state);
        let stages: &[Stage] = match work.kind() {
            Some(DrawKind::Draw) => &Stage::OF_VERTEX_DRAW,
            Some(DrawKind::Mesh) => &Stage::OF_MESH_DRAW,
            Some(DrawKind::Dispatch) => return Self::of_dispatch(work),
            _ => &[],
        };
        let mut commands = Vec::from_iter(
            stages
                .iter()
                .map(|stage| state.hardware.stage_command(*stage)),
        );
        // Before Gen6 one command gives every stage its kernels.
        commands.dedup();
        for setting in commands
            .into_iter()
            .filter_map(|command| state.setting(command))
        {
            let record = state.record(setting);
            let meaning = shaders.meaning_of(state.hardware.layout(setting.layout), work);
            shaders.add(meaning, record.bytes, work);
        }
        shaders
            .shaders
            .retain(|shader| !state.pipeline.is_off(shader.stage));
        shaders
    }

    fn of_dispatch(work: &mut Work<'_, 'd>) -> Self {
        let (mut shaders, state) = (Self::default(), work.state);
        let loader = state.setting(work.fields(LaunchFields::bind).descriptors);
        for layout in work
            .command
            .layout
            .into_iter()
            .chain(loader.map(|loader| state.hardware.layout(loader.layout)))
        {
            shaders.meaning_of(layout, work);
        }
        if let Some(descriptor) = work.descriptor() {
            shaders.add(descriptor.meaning, &descriptor.bytes, work);
        }
        shaders
    }

    /// Also takes note of what the definitions lack for it.
    fn meaning_of(&mut self, layout: &'d Layout, work: &Work<'_, 'd>) -> &'d Meaning {
        let meaning = work.state.hardware.meaning(layout);
        self.undefined = self.undefined.or(layout.partial.then_some(&*layout.name));
        self.unbound
            .extend(meaning.unbound().map(|missing| (&*layout.name, missing)));
        meaning
    }

    fn add(&mut self, meaning: &Meaning, bytes: &[u8], work: &mut Work<'_, 'd>) {
        let mut found = Vec::new();
        let mut follower = Follower::at(work, &mut found);
        let pointers = pointers_in(meaning, bytes).into_iter();
        pointers
            .filter(|pointer| matches!(pointer, Pointer::Kernel(..) | Pointer::Structs(_)))
            .for_each(|pointer| follower.follow(pointer));
        self.shaders
            .extend(found.into_iter().filter_map(|referent| match referent {
                Referent::Shader(shader) => Some(shader),
                _ => None,
            }));
    }
}
