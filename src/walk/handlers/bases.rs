//! The commands that place the heaps.

use super::{Binder, Bound, Executed, Handler, allows};
use crate::device::Generation;
use crate::memory::Memory;
use crate::spec::Slot;
use crate::walk::follow::Follower;
use crate::walk::state::{Base, RenderSurfaceBase, State};
use crate::walk::{BufferKind, Command};

const SURFACE_STATE_BYTES: u64 = 64;

/// An address, and the flag that makes the hardware take it.
struct Setting {
    address: Slot,
    modify: Slot,
}

impl Setting {
    fn bind(binder: Binder<'_>, heap: &str) -> Bound<Self> {
        Ok(Self {
            address: binder.field(&format!("{heap} Base Address"))?,
            modify: binder.field(&format!("{heap} Base Address Modify Enable"))?,
        })
    }

    fn read(&self, bytes: &[u8]) -> Option<u64> {
        self.modify.is_set(bytes).then(|| self.address.read(bytes))
    }
}

struct StateBases {
    bases: Vec<(Base, Setting)>,
    bindless: Option<(Setting, Slot)>,
}

pub(super) fn state_bases(binder: Binder<'_>) -> Bound {
    let heaps = [
        (Base::General, "General State", Generation::GEN4),
        (Base::Surface, "Surface State", Generation::GEN4),
        (Base::IndirectObject, "Indirect Object", Generation::GEN4),
        (Base::Instruction, "Instruction", Generation::GEN5),
        (Base::Dynamic, "Dynamic State", Generation::GEN6),
    ];
    let existing = heaps
        .into_iter()
        .filter(|(_, _, since)| binder.generation() >= *since);
    let bases = existing
        .map(|(base, heap, _)| Ok((base, Setting::bind(binder, heap)?)))
        .collect::<Bound<_>>()?;
    let bindless = Setting::bind(binder, "Bindless Surface State")
        .ok()
        .zip(binder.optional("Bindless Surface State Size"));
    Ok(Box::new(StateBases { bases, bindless }))
}

impl Handler for StateBases {
    fn track(&self, command: Executed<'_>, state: &mut State, _: &mut Memory<'_>) {
        for (base, setting) in &self.bases {
            if let Some(address) = setting.read(command.bytes) {
                state.bases[*base as usize] = address;
                if *base == Base::Surface {
                    state.take_displaced_surface_base();
                }
            }
        }
    }

    fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        if let Some((setting, last)) = &self.bindless
            && let Some(address) = setting.read(&command.bytes).filter(|address| *address != 0)
        {
            let size = last
                .read(&command.bytes)
                .saturating_add(1)
                .saturating_mul(SURFACE_STATE_BYTES);
            follower.buffer(BufferKind::BindlessSurfaces, address, size);
        }
    }
}

struct BindingTablePool {
    address: Slot,
    enable: Option<Slot>,
}

pub(super) fn binding_table_pool(binder: Binder<'_>) -> Bound {
    let enable = binder
        .optional("Binding Table Pool Enable")
        .filter(|_| binder.generation() < Generation::GEN12_5);
    Ok(Box::new(BindingTablePool {
        address: binder.field("Binding Table Pool Base Address")?,
        enable,
    }))
}

impl Handler for BindingTablePool {
    fn track(&self, Executed { bytes, .. }: Executed<'_>, state: &mut State, _: &mut Memory<'_>) {
        state.binding_table_pool = Some(self.address.read(bytes))
            .filter(|address| *address != 0 && allows(self.enable, bytes));
    }
}

struct PipelineSelect(Slot);

pub(super) fn pipeline_select(binder: Binder<'_>) -> Bound {
    Ok(Box::new(PipelineSelect(
        binder.field("Pipeline Selection")?,
    )))
}

impl Handler for PipelineSelect {
    fn track(&self, command: Executed<'_>, state: &mut State, _: &mut Memory<'_>) {
        let current = RenderSurfaceBase {
            address: state.base(Base::Surface),
            is_from_earlier_submission: false,
        };
        state.render_surface_base = self
            .0
            .is_set(command.bytes)
            .then(|| state.render_surface_base.unwrap_or(current));
    }
}
