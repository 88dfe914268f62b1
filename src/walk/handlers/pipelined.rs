//! Gen4 and Gen5 keep each fixed-function unit's state in memory.

use std::sync::Arc;

use super::shaders::{StageFields, WidthRule};
use super::{Binder, Bound, Executed, Handler, allows};
use crate::capture::Space;
use crate::memory::Memory;
use crate::spec::{Layout, Slot};
use crate::walk::follow::{Count, Follower};
use crate::walk::state::{Base, Stage, StageState, State};
use crate::walk::{Command, Missing, Role, Width};

/// A unit's title, its name in the command, its struct, its stage, and its viewport's pointer and struct.
type Row = (
    &'static str,
    &'static str,
    &'static str,
    Option<Stage>,
    Option<(&'static str, &'static str)>,
);

const UNITS: [Row; 6] = [
    ("VS", "VS", "VS_STATE", Some(Stage::Vertex), None),
    ("GS", "GS", "GS_STATE", Some(Stage::Geometry), None),
    (
        "Clip",
        "CLIP",
        "CLIP_STATE",
        Some(Stage::Clip),
        Some(("Clipper Viewport State Pointer", "CLIP_VIEWPORT")),
    ),
    (
        "SF",
        "SF",
        "SF_STATE",
        Some(Stage::Setup),
        Some(("Setup Viewport State Offset", "SF_VIEWPORT")),
    ),
    ("WM", "WM", "WM_STATE", Some(Stage::Fragment), None),
    (
        "CC",
        "Color Calc",
        "COLOR_CALC_STATE",
        None,
        Some(("CC Viewport State Pointer", "CC_VIEWPORT")),
    ),
];

struct Units(Vec<Unit>);

struct Unit {
    title: &'static str,
    pointer: Slot,
    enable: Option<Slot>,
    layout: Arc<Layout>,
    stage: Option<StageFields>,
    samplers: Option<(Slot, Arc<Layout>)>,
    viewport: Option<(Slot, Arc<Layout>)>,
}

pub(super) fn units(command: Binder<'_>) -> Bound {
    let unit = |(title, name, layout, stage, viewport): Row| {
        let layout = command.structure(layout)?;
        let binder = command.within(&layout);
        let pointed = |(pointer, target)| Ok((binder.field(pointer)?, binder.structure(target)?));
        let stage = stage.map(|stage| match stage {
            Stage::Fragment => StageFields::fragment(binder),
            Stage::Vertex => StageFields::single(
                binder,
                stage,
                binder.optional("Enable"),
                WidthRule::Fixed(Width::Vec4),
            ),
            _ => StageFields::single(binder, stage, None, WidthRule::Fixed(Width::Unknown)),
        });
        Ok(Unit {
            title,
            pointer: command.field(&format!("Pointer to {name} State"))?,
            enable: command.optional(&format!("{title} Enable")),
            stage: stage.transpose()?,
            samplers: pointed(("Sampler State Pointer", "SAMPLER_STATE")).ok(),
            viewport: viewport.map(pointed).transpose()?,
            layout: layout.clone(),
        })
    };
    Ok(Box::new(Units(
        UNITS.into_iter().map(unit).collect::<Bound<_>>()?,
    )))
}

impl Handler for Units {
    fn track(
        &self,
        Executed { bytes, .. }: Executed<'_>,
        state: &mut State,
        memory: &mut Memory<'_>,
    ) {
        for unit in &self.0 {
            let Some(fields) = &unit.stage else { continue };
            let address = state
                .base(Base::General)
                .wrapping_add(unit.pointer.read(bytes));
            if !allows(unit.enable, bytes) {
                state.set_stage(fields.stage, StageState::default());
            } else if let Some(unit) =
                memory.read_exact(Space::Ppgtt, address, unit.layout.byte_length())
            {
                state.set_stage(fields.stage, fields.state(&unit));
            }
        }
    }

    fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        for unit in self
            .0
            .iter()
            .filter(|unit| allows(unit.enable, &command.bytes))
        {
            let address = follower.address(Base::General, unit.pointer.read(&command.bytes));
            let block = follower.block(
                Role::Unit(unit.title),
                &unit.layout,
                address,
                unit.layout.byte_length(),
            );
            follower.add(block.clone(), Missing::State(&unit.layout.name), address);
            if let Some(block) = block {
                unit.follow(&block.bytes, follower);
            }
        }
    }
}

impl Unit {
    fn follow<'d>(&'d self, bytes: &[u8], follower: &mut Follower<'d, '_>) {
        if let Some(fields) = &self.stage {
            fields.follow_kernels(bytes, follower);
            if let Some((pointer, layout)) = &self.samplers {
                follower.samplers(
                    fields.stage,
                    layout,
                    Base::General,
                    pointer.read(bytes),
                    Some(fields.state(bytes)),
                );
            }
        }
        if let Some((pointer, layout)) = self
            .viewport
            .as_ref()
            .filter(|(pointer, _)| pointer.is_set(bytes))
        {
            let address = follower.address(Base::General, pointer.read(bytes));
            follower.array(
                layout,
                address,
                Count::ONE,
                Role::Element,
                Missing::State(&layout.name),
            );
        }
    }
}
