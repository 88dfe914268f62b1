//! The kernels, binding tables and samplers of the 3D stages.

use super::{Pointer, PointerReader};
use crate::hw::binder::{Binder, Bound, Optional};
use crate::hw::pipeline::{Base, Location};
use crate::hw::shaders::StageFields;
use crate::hw::stage::Stage;
use crate::spec::Slot;

/// An offset for each of some stages. Before Gen7 one command sets several.
pub(in crate::hw) struct StagePointers(Vec<StagePointer>);

struct StagePointer {
    stage: Stage,
    offset: Slot,
    /// On Gen6 the command says which of its pointers count.
    change: Optional,
}

impl StagePointers {
    pub fn binding_tables(binder: Binder<'_>, stages: &[Stage]) -> Bound<Self> {
        Self::bind(binder, stages, "Binding Table")
    }

    fn bind(binder: Binder<'_>, stages: &[Stage], what: &str) -> Bound<Self> {
        let pointer = |&stage: &Stage| {
            Ok(StagePointer {
                stage,
                offset: binder.field(&format!("Pointer to {} {what}", stage.unit()))?,
                change: binder.optional(&format!("{} {what} Change", stage.unit())),
            })
        };
        stages.iter().map(pointer).collect::<Bound<_>>().map(Self)
    }

    pub fn changed(&self, bytes: &[u8]) -> impl Iterator<Item = (Stage, u64)> {
        self.0
            .iter()
            .filter(|pointer| pointer.change.is_set_or_absent(bytes))
            .map(|pointer| (pointer.stage, pointer.offset.read(bytes)))
    }
}

pub fn kernels(binder: Binder<'_>, stage: Stage) -> Bound<PointerReader> {
    let fields = StageFields::bind(binder, stage)?;
    Ok(Box::new(move |bytes, found| {
        for kernel in fields.kernels(bytes) {
            found(Pointer::Kernel(stage, kernel));
        }
    }))
}

pub fn binding_tables(binder: Binder<'_>, stages: &[Stage]) -> Bound<PointerReader> {
    let tables = StagePointers::binding_tables(binder, stages)?;
    binder.other("RENDER_SURFACE_STATE")?;
    Ok(Box::new(move |bytes, found| {
        for (stage, offset) in tables.changed(bytes) {
            let own = None;
            found(Pointer::BindingTable { stage, offset, own });
        }
    }))
}

pub fn samplers(binder: Binder<'_>, stages: &[Stage]) -> Bound<PointerReader> {
    let samplers = StagePointers::bind(binder, stages, "Sampler State")?;
    binder.other("SAMPLER_STATE")?;
    Ok(Box::new(move |bytes, found| {
        for (stage, offset) in samplers.changed(bytes) {
            let (at, own) = (Location::InHeap(Base::Dynamic, offset), None);
            found(Pointer::Samplers { stage, at, own });
        }
    }))
}
