//! Interface descriptors, and the walkers that dispatch them.

use super::{BufferKind, Pointer, PointerReader, Repeats, Structs};
use crate::hw::binder::{Binder, Bound};
use crate::hw::pipeline::{Base, Location};
use crate::hw::shaders::StageFields;
use crate::hw::stage::Stage;

/// The hardware holds this many.
const MAX_DESCRIPTORS: u64 = 64;

/// The pointers of an interface descriptor, in memory or within a walker.
pub fn descriptor(binder: Binder<'_>) -> Bound<PointerReader> {
    let stage = Stage::Compute;
    let fields = StageFields::bind(binder, stage)?;
    // Xe3P's walker has neither, as its kernels find all their surfaces and samplers by themselves.
    let samplers = binder.optional("Sampler State Pointer");
    let table = binder.optional("Binding Table Pointer");
    Ok(Box::new(move |bytes, found| {
        let own = Some(fields.state(bytes));
        for kernel in fields.kernels(bytes) {
            found(Pointer::Kernel(stage, kernel));
        }
        if let Some(offset) = samplers.read(bytes) {
            let at = Location::InHeap(Base::Dynamic, offset);
            found(Pointer::Samplers { stage, at, own });
        }
        if let Some(offset) = table.read(bytes) {
            found(Pointer::BindingTable { stage, offset, own });
        }
    }))
}

/// The pointer of `MEDIA_INTERFACE_DESCRIPTOR_LOAD`.
pub fn descriptors(binder: Binder<'_>) -> Bound<PointerReader> {
    let layout = binder.other("INTERFACE_DESCRIPTOR_DATA")?.layout;
    let (layout, bytes_each) = (layout.id, layout.byte_length().max(4) as u64);
    let offset = binder.field("Interface Descriptor Data Start Address")?;
    let length = binder.field("Interface Descriptor Total Length")?;
    Ok(Box::new(move |bytes, found| {
        let count = (length.read(bytes) / bytes_each).min(MAX_DESCRIPTORS) as u32;
        found(Pointer::Structs(Structs {
            layout,
            at: Location::InHeap(Base::Dynamic, offset.read(bytes)),
            repeats: Repeats::Descriptors { count },
        }));
    }))
}

pub fn curbe(binder: Binder<'_>) -> Bound<PointerReader> {
    let names = ["CURBE Data Start Address", "CURBE Total Data Length"];
    data(binder, BufferKind::Curbe, Base::Dynamic, names)
}

/// A walker's push constants, at an offset from `base`.
pub fn indirect_data(binder: Binder<'_>, base: Base) -> Bound<PointerReader> {
    let names = ["Indirect Data Start Address", "Indirect Data Length"];
    data(binder, BufferKind::IndirectData, base, names)
}

/// The pointers of a walker that has its interface descriptor within it.
pub fn walker(binder: Binder<'_>) -> Bound<PointerReader> {
    let descriptor = descriptor(binder)?;
    let data = indirect_data(binder, Base::General).ok();
    Ok(Box::new(move |bytes, found| {
        descriptor(bytes, found);
        if let Some(data) = &data {
            data(bytes, found);
        }
    }))
}

fn data(
    binder: Binder<'_>,
    kind: BufferKind,
    base: Base,
    [offset, length]: [&str; 2],
) -> Bound<PointerReader> {
    let (offset, length) = (binder.field(offset)?, binder.field(length)?);
    Ok(Box::new(move |bytes, found| {
        let size = length.read(bytes);
        if size != 0 {
            let at = Location::InHeap(base, offset.read(bytes));
            found(Pointer::Buffer { kind, at, size });
        }
    }))
}
