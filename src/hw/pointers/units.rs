//! Gen4 and Gen5 keep each fixed-function unit's state in memory.

use super::{Pointer, PointerReader, Repeats, Structs};
use crate::hw::binder::{Binder, Bound};
use crate::hw::pipeline::{Base, Location};
use crate::hw::shaders::StageFields;
use crate::hw::stage::Stage;

pub struct Unit {
    /// aubinator's name for it.
    title: &'static str,
    /// The field of `3DSTATE_PIPELINED_POINTERS` that points to its state.
    pointer: &'static str,
    pub state: &'static str,
    pub stage: Option<Stage>,
    /// The field of its state that points to a viewport, and that viewport's struct.
    viewport: Option<(&'static str, &'static str)>,
}

#[rustfmt::skip]
pub const UNITS: [Unit; 6] = [
    Unit { title: "VS", pointer: "Pointer to VS State", state: "VS_STATE", stage: Some(Stage::Vertex), viewport: None },
    Unit { title: "GS", pointer: "Pointer to GS State", state: "GS_STATE", stage: Some(Stage::Geometry), viewport: None },
    Unit { title: "Clip", pointer: "Pointer to CLIP State", state: "CLIP_STATE", stage: Some(Stage::Clip), viewport: Some(("Clipper Viewport State Pointer", "CLIP_VIEWPORT")) },
    Unit { title: "SF", pointer: "Pointer to SF State", state: "SF_STATE", stage: Some(Stage::Setup), viewport: Some(("Setup Viewport State Offset", "SF_VIEWPORT")) },
    Unit { title: "WM", pointer: "Pointer to WM State", state: "WM_STATE", stage: Some(Stage::Fragment), viewport: None },
    Unit { title: "CC", pointer: "Pointer to Color Calc State", state: "COLOR_CALC_STATE", stage: None, viewport: Some(("CC Viewport State Pointer", "CC_VIEWPORT")) },
];

/// The pointers of `3DSTATE_PIPELINED_POINTERS`.
pub fn all_units(binder: Binder<'_>) -> Bound<PointerReader> {
    let mut units = Vec::new();
    for unit in &UNITS {
        let layout = binder.other(unit.state)?.layout.id;
        let enable = binder.optional(&format!("{} Enable", unit.title));
        units.push((unit.title, layout, binder.field(unit.pointer)?, enable));
    }
    Ok(Box::new(move |bytes, found| {
        for &(title, layout, pointer, enable) in &units {
            if enable.is_set_or_absent(bytes) {
                found(Pointer::Structs(Structs {
                    layout,
                    at: Location::InHeap(Base::General, pointer.read(bytes)),
                    repeats: Repeats::Unit(title),
                }));
            }
        }
    }))
}

/// The pointers in one unit's state.
pub fn unit(binder: Binder<'_>, unit: &Unit) -> Bound<PointerReader> {
    let fields = match unit.stage {
        Some(stage) => Some(StageFields::bind(binder, stage)?),
        None => None,
    };
    let samplers = binder.optional("Sampler State Pointer");
    let viewport = match unit.viewport {
        Some((pointer, name)) => Some((binder.field(pointer)?, binder.other(name)?.layout.id)),
        None => None,
    };
    Ok(Box::new(move |bytes, found| {
        if let Some(fields) = fields {
            for kernel in fields.kernels(bytes) {
                found(Pointer::Kernel(fields.stage, kernel));
            }
            if let Some(offset) = samplers.read(bytes) {
                found(Pointer::Samplers {
                    stage: fields.stage,
                    at: Location::InHeap(Base::General, offset),
                    own: Some(fields.state(bytes)),
                });
            }
        }
        if let Some((pointer, layout)) = viewport.filter(|(pointer, _)| pointer.is_set(bytes)) {
            found(Pointer::Structs(Structs {
                layout,
                at: Location::InHeap(Base::General, pointer.read(bytes)),
                repeats: Repeats::Once,
            }));
        }
    }))
}
