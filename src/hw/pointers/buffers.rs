//! Push constants, vertex and index buffers, and other plain data.

use super::{BufferKind, Pointer, PointerReader};
use crate::device::Generation;
use crate::hw::binder::{Binder, Bound, Optional};
use crate::hw::heaps::HeapFields;
use crate::hw::pipeline::{Base, Location};
use crate::hw::stage::Stage;
use crate::spec::Slot;

/// Constants are read in whole registers.
const REGISTER_BYTES: u64 = 32;
const SURFACE_STATE_BYTES: u64 = 64;

fn buffer(kind: BufferKind, address: u64, size: u64) -> Pointer {
    let at = Location::Address(address);
    Pointer::Buffer { kind, at, size }
}

struct ConstantFields {
    pointer: Slot,
    length: Slot,
    /// Gen6 has a flag for each buffer, and stores lengths less one.
    valid: Optional,
}

impl ConstantFields {
    fn bind(binder: Binder<'_>, stage: Stage, number: u32) -> Bound<Self> {
        let plain = format!("Constant Buffer {number}");
        let staged = format!("{} {plain}", stage.unit());
        let valid = match binder.generation() {
            Generation::GEN6 => Some(binder.field(&format!("Buffer {number} Valid"))?),
            _ => None,
        };
        Ok(Self {
            pointer: binder.any(&[
                &format!("Buffer[{number}]"),
                &format!("Pointer To {plain}"),
                &format!("Pointer to {plain}"),
                &format!("Pointer to {staged}"),
            ])?,
            length: binder.any(&[
                &format!("Read Length[{number}]"),
                &format!("{plain} Read Length"),
                &format!("{staged} Read Length"),
            ])?,
            valid: Optional(valid),
        })
    }

    fn size(&self, bytes: &[u8]) -> u64 {
        let registers = match self.valid.read(bytes) {
            Some(0) => 0,
            Some(_) => self.length.read(bytes).saturating_add(1),
            None => self.length.read(bytes),
        };
        registers.saturating_mul(REGISTER_BYTES)
    }
}

/// One stage's four constant buffers.
pub fn constants(binder: Binder<'_>, stage: Stage) -> Bound<PointerReader> {
    let buffers = (0..4).map(|number| ConstantFields::bind(binder, stage, number));
    let buffers = buffers.collect::<Bound<Vec<_>>>()?;
    Ok(Box::new(move |bytes, found| {
        for (index, fields) in (0..).zip(&buffers) {
            let (pointer, size) = (fields.pointer.read(bytes), fields.size(bytes));
            match (index, size) {
                (_, 0) => {}
                (0, _) => found(Pointer::FirstConstants { pointer, size }),
                _ => found(buffer(BufferKind::Constants { index }, pointer, size)),
            }
        }
    }))
}

/// `3DSTATE_CONSTANT_ALL` lists only the buffers in its mask.
pub fn all_constants(binder: Binder<'_>) -> Bound<PointerReader> {
    let entry = binder.other("3DSTATE_CONSTANT_ALL_DATA")?;
    let mask = binder.field("Pointer Buffer Mask")?;
    let pointer = entry.field("Pointer To Constant Buffer")?;
    let length = entry.field("Constant Buffer Read Length")?;
    Ok(Box::new(move |bytes, found| {
        let mask = mask.read(bytes);
        let indices = (0..4).filter(|index| mask & 1 << index != 0);
        for (index, entry) in indices.zip(bytes.as_chunks::<8>().0.iter().skip(1)) {
            let size = length.read(entry).saturating_mul(REGISTER_BYTES);
            if size != 0 {
                found(buffer(
                    BufferKind::Constants { index },
                    pointer.read(entry),
                    size,
                ));
            }
        }
    }))
}

pub fn shared_constants(binder: Binder<'_>) -> Bound<PointerReader> {
    let valid = binder.field("Valid")?;
    let address = binder.field("Buffer Starting Address")?;
    let last = binder.field("Buffer Length")?;
    Ok(Box::new(move |bytes, found| {
        if valid.is_set(bytes) {
            let pairs = last.read(bytes).saturating_add(1);
            let size = pairs.saturating_mul(2 * REGISTER_BYTES);
            found(buffer(
                BufferKind::SharedConstants,
                address.read(bytes),
                size,
            ));
        }
    }))
}

pub fn mesh_constants(binder: Binder<'_>, stage: Stage) -> Bound<PointerReader> {
    let offset = binder.field("Indirect Data Start Address")?;
    Ok(Box::new(move |bytes, found| {
        let at = Location::InHeap(Base::General, offset.read(bytes));
        found(Pointer::MeshConstants { stage, at });
    }))
}

pub fn bindless_surfaces(binder: Binder<'_>) -> Bound<PointerReader> {
    const MAX_HEAP_BYTES: u64 = 1 << 32;
    let heap = HeapFields::bind(binder, Base::BindlessSurface)?;
    let last = binder.field("Bindless Surface State Size")?;
    Ok(Box::new(move |bytes, found| {
        if let Some(address) = heap.read(bytes).filter(|address| *address != 0) {
            // Most drivers count surface states here, but anv's direct descriptors count bytes.
            let count = last.read(bytes).saturating_add(1);
            let size = match count.saturating_mul(SURFACE_STATE_BYTES) {
                size @ ..=MAX_HEAP_BYTES => size,
                _ => count,
            };
            found(buffer(BufferKind::BindlessSurfaces, address, size));
        }
    }))
}

/// Where a vertex or index buffer lies.
#[derive(Clone, Copy)]
pub(in crate::hw) struct ExtentFields {
    start: Slot,
    size: SizeField,
}

#[derive(Clone, Copy)]
enum SizeField {
    Bytes(Slot),
    /// Before Gen8: the address of its last byte.
    LastByte(Slot),
    /// Gen4: the highest index, or 0 for no bound.
    LastIndex(Slot),
}

impl ExtentFields {
    pub fn bind(binder: Binder<'_>) -> Bound<Self> {
        let size = if let Ok(last) = binder.any(&["End Address", "Buffer Ending Address"]) {
            SizeField::LastByte(last)
        } else if let Ok(last) = binder.field("Max Index") {
            SizeField::LastIndex(last)
        } else {
            SizeField::Bytes(binder.field("Buffer Size")?)
        };
        let start = binder.field("Buffer Starting Address")?;
        Ok(Self { start, size })
    }

    fn pointer(self, kind: BufferKind, pitch: u64, bytes: &[u8]) -> Pointer {
        let start = self.start.read(bytes);
        let size = match self.size {
            SizeField::Bytes(size) => size.read(bytes),
            SizeField::LastByte(last) => last.read(bytes).saturating_add(1).saturating_sub(start),
            SizeField::LastIndex(last) => last.read(bytes).saturating_add(1).saturating_mul(pitch),
        };
        buffer(kind, start, size)
    }
}

/// The pointer of one `VERTEX_BUFFER_STATE`.
pub fn vertex_buffer(binder: Binder<'_>) -> Bound<PointerReader> {
    let extent = ExtentFields::bind(binder)?;
    let index = binder.field("Vertex Buffer Index")?;
    let pitch = binder.field("Buffer Pitch")?;
    let null = binder.optional("Null Vertex Buffer");
    Ok(Box::new(move |bytes, found| {
        if !null.is_set(bytes) {
            let (index, pitch) = (index.read(bytes) as u32, pitch.read(bytes) as u32);
            found(extent.pointer(BufferKind::Vertices { index, pitch }, pitch.into(), bytes));
        }
    }))
}

pub fn vertex_buffers(binder: Binder<'_>) -> Bound<PointerReader> {
    let entry = binder.other("VERTEX_BUFFER_STATE")?;
    let (entry_bytes, each) = (entry.layout.byte_length().max(4), vertex_buffer(entry)?);
    Ok(Box::new(move |bytes, found| {
        for entry in bytes.get(4..).unwrap_or_default().chunks_exact(entry_bytes) {
            each(entry, found);
        }
    }))
}

pub fn indices(binder: Binder<'_>) -> Bound<PointerReader> {
    let extent = ExtentFields::bind(binder)?;
    let format = binder.field("Index Format")?;
    Ok(Box::new(move |bytes, found| {
        let bytes_each = 1 << format.read(bytes).min(2);
        found(extent.pointer(BufferKind::Indices { bytes_each }, bytes_each.into(), bytes));
    }))
}

pub fn stream_output(binder: Binder<'_>) -> Bound<PointerReader> {
    let enable = binder.field("SO Buffer Enable")?;
    let address = binder.field("Surface Base Address")?;
    let last_dword = binder.field("Surface Size")?;
    let keeps_offset = binder.optional("Stream Output Buffer Offset Address Enable");
    let offset_address = binder.optional("Stream Output Buffer Offset Address");
    Ok(Box::new(move |bytes, found| {
        let written = |name| BufferKind::Named {
            name,
            is_written: true,
        };
        if !enable.is_set(bytes) {
            return;
        }
        let size = last_dword.read(bytes).saturating_add(1).saturating_mul(4);
        found(buffer(
            written("stream output buffer"),
            address.read(bytes),
            size,
        ));
        if keeps_offset.is_set(bytes) {
            let address = offset_address.read_or_zero(bytes);
            found(buffer(written("stream output offset"), address, 4));
        }
    }))
}
