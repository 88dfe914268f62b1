//! Interface descriptors and the walkers that dispatch them.

use std::sync::Arc;

use super::draws::ArgumentBuffer;
use super::shaders::{StageFields, WidthRule};
use super::{Binder, Bound, Executed, Handler};
use crate::memory::Memory;
use crate::spec::{Layout, Slot};
use crate::walk::follow::Follower;
use crate::walk::state::{Base, Stage, State};
use crate::walk::{BufferKind, Command, Missing, Role, Width};

/// The hardware holds 64.
const MAX_DESCRIPTORS: u64 = 64;

/// An interface descriptor's fields, in memory or within a walker.
struct Descriptor {
    stage: StageFields,
    samplers: Slot,
    table: Slot,
    sampler: Arc<Layout>,
    surface: Arc<Layout>,
}

impl Descriptor {
    fn bind(binder: Binder<'_>) -> Bound<Self> {
        Ok(Self {
            stage: StageFields::single(
                binder,
                Stage::Compute,
                None,
                WidthRule::Fixed(Width::Unknown),
            )?,
            samplers: binder.field("Sampler State Pointer")?,
            table: binder.field("Binding Table Pointer")?,
            sampler: binder.structure("SAMPLER_STATE")?,
            surface: binder.structure("RENDER_SURFACE_STATE")?,
        })
    }

    fn follow<'d>(&'d self, bytes: &[u8], width: Width, follower: &mut Follower<'d, '_>) {
        let used = self.stage.state(bytes);
        follower.shader(Stage::Compute, width, used.kernel.unwrap_or(0));
        follower.samplers(
            Stage::Compute,
            &self.sampler,
            Base::Dynamic,
            self.samplers.read(bytes),
            Some(used),
        );
        follower.binding_table(
            Stage::Compute,
            &self.surface,
            self.table.read(bytes),
            Some(used),
        );
    }
}

/// Bytes at an offset in a heap.
struct Data {
    kind: BufferKind,
    base: Base,
    offset: Slot,
    length: Slot,
}

impl Data {
    fn indirect(binder: Binder<'_>, base: Base) -> Bound<Self> {
        let (offset, length) = (
            binder.field("Indirect Data Start Address")?,
            binder.field("Indirect Data Length")?,
        );
        Ok(Self {
            kind: BufferKind::IndirectData,
            base,
            offset,
            length,
        })
    }
}

impl Handler for Data {
    fn follow<'d>(&'d self, Command { bytes, .. }: &Command<'d>, follower: &mut Follower<'d, '_>) {
        if self.length.is_set(bytes) {
            follower.buffer(
                self.kind,
                follower.address(self.base, self.offset.read(bytes)),
                self.length.read(bytes),
            );
        }
    }
}

pub(super) fn curbe(binder: Binder<'_>) -> Bound {
    let (offset, length) = (
        binder.field("CURBE Data Start Address")?,
        binder.field("CURBE Total Data Length")?,
    );
    Ok(Box::new(Data {
        kind: BufferKind::Curbe,
        base: Base::Dynamic,
        offset,
        length,
    }))
}

struct Descriptors {
    offset: Slot,
    length: Slot,
    layout: Arc<Layout>,
    fields: Descriptor,
}

pub(super) fn descriptors(binder: Binder<'_>) -> Bound {
    let layout = binder.structure("INTERFACE_DESCRIPTOR_DATA")?;
    Ok(Box::new(Descriptors {
        offset: binder.field("Interface Descriptor Data Start Address")?,
        length: binder.field("Interface Descriptor Total Length")?,
        fields: Descriptor::bind(binder.within(&layout))?,
        layout,
    }))
}

impl Handler for Descriptors {
    fn follow<'d>(&'d self, Command { bytes, .. }: &Command<'d>, follower: &mut Follower<'d, '_>) {
        let size = self.layout.byte_length().max(4);
        let width = follower
            .at_draw
            .dispatch_simd
            .map_or(Width::Unknown, Width::Simd);
        for index in 0..(self.length.read(bytes) / size as u64).min(MAX_DESCRIPTORS) {
            let offset = self.offset.read(bytes).wrapping_add(index * size as u64);
            let address = follower.address(Base::Dynamic, offset);
            let block = follower.block(
                Role::Descriptor {
                    index: index as u32,
                    offset,
                },
                &self.layout,
                address,
                size,
            );
            follower.add(block.clone(), Missing::Descriptors, address);
            let Some(block) = block else { return };
            self.fields.follow(&block.bytes, width, follower);
        }
    }

    fn looks_ahead(&self) -> bool {
        true
    }
}

struct GpgpuWalker {
    width: WidthRule,
    /// From Gen8.
    data: Option<Data>,
}

pub(super) fn gpgpu_walker(binder: Binder<'_>) -> Bound {
    Ok(Box::new(GpgpuWalker {
        width: WidthRule::Log(binder.field("SIMD Size")?),
        data: Data::indirect(binder, Base::IndirectObject).ok(),
    }))
}

impl Handler for GpgpuWalker {
    fn track(&self, command: Executed<'_>, state: &mut State, _: &mut Memory<'_>) {
        state.dispatch_simd = self.width.read(command.bytes).simd();
    }

    fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        if let Some(data) = &self.data {
            data.follow(command, follower);
        }
    }
}

/// `COMPUTE_WALKER`, or `EXECUTE_INDIRECT_DISPATCH`, which embeds one.
struct ComputeWalker {
    width: WidthRule,
    descriptor: Descriptor,
    data: Data,
    arguments: Option<ArgumentBuffer>,
}

pub(super) fn compute_walker(binder: Binder<'_>) -> Bound {
    Ok(Box::new(ComputeWalker {
        width: WidthRule::Log(binder.field("SIMD Size")?),
        descriptor: Descriptor::bind(binder)?,
        data: Data::indirect(binder, Base::General)?,
        arguments: ArgumentBuffer::bind(binder).ok(),
    }))
}

impl Handler for ComputeWalker {
    fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        if let Some(arguments) = &self.arguments {
            arguments.follow(&command.bytes, super::draws::GROUP_COUNTS, follower);
        }
        self.descriptor
            .follow(&command.bytes, self.width.read(&command.bytes), follower);
        self.data.follow(command, follower);
    }
}
