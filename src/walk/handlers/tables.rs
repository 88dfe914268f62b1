//! Binding tables and samplers of the 3D stages.

use std::sync::Arc;

use super::{Binder, Bound, Executed, Handler, allows};
use crate::memory::Memory;
use crate::spec::{Layout, Slot};
use crate::walk::follow::Follower;
use crate::walk::state::{Base, Stage, State};
use crate::walk::{Command, Referent};

struct StagePointers {
    pointers: Vec<StagePointer>,
    element: Arc<Layout>,
}

struct StagePointer {
    stage: Stage,
    offset: Slot,
    /// Gen6 sets three stages at once, and says which.
    change: Option<Slot>,
}

impl StagePointers {
    fn bind(binder: Binder<'_>, stages: &[Stage], what: &str, element: &str) -> Bound<Self> {
        let pointer = |&stage: &Stage| {
            let offset = binder.field(&format!("Pointer to {} {what}", stage.unit()))?;
            Ok(StagePointer {
                stage,
                offset,
                change: binder.optional(&format!("{} {what} Change", stage.unit())),
            })
        };
        Ok(Self {
            pointers: stages.iter().map(pointer).collect::<Bound<_>>()?,
            element: binder.structure(element)?,
        })
    }

    fn changed(&self, bytes: &[u8]) -> impl Iterator<Item = (Stage, u64)> {
        self.pointers
            .iter()
            .filter(|pointer| allows(pointer.change, bytes))
            .map(|pointer| (pointer.stage, pointer.offset.read(bytes)))
    }
}

struct BindingTables(StagePointers);

pub(super) fn binding_tables(binder: Binder<'_>, stages: &[Stage]) -> Bound {
    Ok(Box::new(BindingTables(StagePointers::bind(
        binder,
        stages,
        "Binding Table",
        "RENDER_SURFACE_STATE",
    )?)))
}

impl Handler for BindingTables {
    fn track(&self, _: Executed<'_>, state: &mut State, _: &mut Memory<'_>) {
        if let Some(address) = state.take_displaced_surface_base() {
            state.bases[Base::Surface as usize] = address;
        }
    }

    fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        for (stage, offset) in self.0.changed(&command.bytes) {
            if self.0.pointers.len() > 1 {
                follower.found.push(Referent::TableHeading(stage));
            }
            follower.binding_table(
                stage,
                &self.0.element,
                offset,
                follower.at_draw.stage(stage),
            );
        }
    }

    fn looks_ahead(&self) -> bool {
        true
    }
}

struct Samplers(StagePointers);

pub(super) fn samplers(binder: Binder<'_>, stages: &[Stage]) -> Bound {
    Ok(Box::new(Samplers(StagePointers::bind(
        binder,
        stages,
        "Sampler State",
        "SAMPLER_STATE",
    )?)))
}

impl Handler for Samplers {
    fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        for (stage, offset) in self.0.changed(&command.bytes) {
            follower.samplers(
                stage,
                &self.0.element,
                Base::Dynamic,
                offset,
                follower.at_draw.stage(stage),
            );
        }
    }

    fn looks_ahead(&self) -> bool {
        true
    }
}
